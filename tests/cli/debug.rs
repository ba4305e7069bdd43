//! `mudlark play --debug`.

use crate::support::{Sandbox, assert_shows, shared};

fn debug(sandbox: &Sandbox, world: &str, lines: &str) -> String {
    let output = sandbox.run_with_input(&["play", world, "--debug", "--seed", "1"], lines);
    output.success().to_owned()
}

#[test]
fn every_command_answers_and_nothing_is_stored() {
    let sandbox = Sandbox::orchard();
    let lines = "north\n/why\n/where\n/demons\n/route cellar\n/put shed\n/undo\n/give coin\n\
        drop coin\nsave\n/map\n/help\n/wyh\n/pause\nquit\n";
    let phrases = [
        "door#1 is in garden, at prop 2",
        "Room garden",
        "The world's demons",
        "north, down",
        "Potting shed.",
        "Undone: /put tester shed",
        "Walled garden.",
        "Plink!",
        "/route ROOM",
        "Did you mean /why?",
        "This game has no /pause",
    ];
    assert_shows(&debug(&sandbox, "orchard", lines), &phrases);
    assert!(!sandbox.path("data").exists());
}

#[test]
fn an_ordinary_game_has_none_of_this() {
    let arguments = ["play", "orchard", "--name", "ada", "--sex", "female"];
    let output = Sandbox::orchard().run_with_input(&arguments, "/why\n/put shed\n");
    assert_eq!(output.success().matches("There is no such command").count(), 2);
}

#[test]
fn a_recording_passes_and_replaces_only_its_own_file() {
    let sandbox = Sandbox::orchard();
    sandbox.write("mine.txt", "mine");
    let lines = "x pots\npick up key\nfrobnicate\nsay hello there\nexamine well\n/undo\n\n\
        /join bob male\nbob> fight tester\n/wait 9\n/record mine.txt\n/record a.txt\n\
        /expect key in @tester\n/record\n";
    let shown = debug(&sandbox, "orchard", lines);
    assert_shows(&shown, &["mine.txt: it already exists", "Recorded in", "Recorded in"]);
    assert!(!shown.contains("edited world"), "{shown}");
    assert_eq!(sandbox.read("mine.txt"), "mine");

    let script = sandbox.read("a.txt");
    let steps = ["/seed 1\n", "> get key\n", "bob> fight", "/wait 9\n", "/expect key in @tester\n"];
    assert_shows(&script, &steps);
    assert!(!script.contains("frobnicate") && !script.contains("> examine well"), "{script}");
    sandbox.run(&["run", "--world", "orchard", "a.txt"]).success();
}

#[test]
fn reloading_takes_up_edits_in_the_same_place_and_survives_a_broken_one() {
    let sandbox = Sandbox::orchard();
    let source = sandbox.read("orchard/ORCHAR.TXT");
    let mut game = sandbox.spawn(&["play", "orchard", "--debug"]);
    let mut expect = |lines: &str, phrase: &str| {
        let reply: String = game.reply(Some(lines)).collect();
        assert!(reply.contains(phrase), "{reply}");
    };
    expect("/put shed\nget rake", "You take the rake.");
    sandbox.write("orchard/ORCHAR.TXT", source.replace("n\tcellar", "n\tcelar"));
    expect("/reload", "there is no room `celar`");
    sandbox.write("orchard/ORCHAR.TXT", source.replace("Potting shed.", "Boathouse."));
    expect("/reload", "Boathouse.");
    expect("/where rake", "held by Tester");
    assert!(game.child.wait().unwrap().success());
}

#[test]
#[ignore = "needs ../shared"]
fn mud1_can_be_studied_and_recorded_across_a_chain() {
    let (sandbox, world) = (Sandbox::new(), shared("worlds/mud1"));
    let lines = "/route hall\n/give axe\ndrop axe\n/why\n/wait 100\n/why\n/put start\neast\n/where\n\
        /record a.txt\n";
    let phrases =
        ["steps:", "Rules for drop axe:", "  yes  ", "Changes:", "VALLEY.TXT:", "Recorded"];
    assert_shows(&debug(&sandbox, &world, lines), &phrases);
    sandbox.run(&["run", "--world", &world, "a.txt"]).success();
}
