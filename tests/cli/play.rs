//! `mudlark play`, fed from a pipe.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::support::{Sandbox, assert_shows, shared};

pub(crate) const ADA: [&str; 4] = ["--name", "ada", "--sex", "female"];

/// What Ada is shown for these lines.
#[track_caller]
pub(crate) fn play(sandbox: &Sandbox, arguments: &[&str], lines: &str) -> String {
    sandbox.run_with_input(&[&["play"], arguments, &ADA].concat(), lines).success().to_owned()
}

/// A sandbox with a new world, `orchard`, in which `fuse` is followed in two seconds by "Bang!".
pub(crate) fn orchard() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run(&["new", "orchard"]).success();
    let rules =
        "\tfuse\tnone\tnone\tnull\tnull\t0\t0\t-22\n\t$bang\tnone\tnone\tnull\tnull\t207\t0";
    edit(&sandbox, "@libact", &format!("{rules}\n@libact"));
    edit(&sandbox, "@libdmn", "@libdmn\n22\t$bang\tnone\tnone\t2");
    edit(&sandbox, "@libtxt", "@libtxt\n207\tBang!");
    sandbox
}

pub(crate) fn edit(sandbox: &Sandbox, old: &str, new: &str) {
    let world = fs::read_to_string(sandbox.path("orchard/ORCHAR.TXT")).unwrap();
    assert!(world.contains(old), "{old}");
    sandbox.write("orchard/ORCHAR.TXT", world.replace(old, new));
}

#[test]
fn a_pipe_answers_the_questions_and_gets_bare_text() {
    let output =
        Sandbox::new().run_with_input(&[], "\u{feff}Robin\r\nf\r\nsay hello there\r\n/map");
    let shown = output.success();
    assert_shows(shown, &["name? Robin\n", "*say hello there\nYou say \"hello there\"\n", "Heron"]);
    assert!(!shown.contains(|c: char| c.is_control() && c != '\n'), "{shown:?}");
}

#[test]
fn foreshore_takes_the_words_that_come_to_mind() {
    let steps = [
        ("look at nan", "Seventy years a mudlark"),
        ("take trowel and climb down", "glints"),
        ("get it", "DIG it out"),
        ("dig and get it", "You take the sixpence."),
        ("go up the steps", "That's the way."),
        ("n. drop it", "You have the knack!"),
        ("exit. w. get twine. n. w. get lamp", "You take the lantern."),
        ("switch the lantern on", "The flame catches"),
        ("d. w. climb up the ladder. get magnet", "You take the magnet."),
        ("turn lantern off", "You put out the flame."),
        ("attach magnet to string", "You tie the twine"),
        ("s. e. e. n. lower magnet into grating. get key", "You take the key."),
        ("s. e. e. n. n. enter 1234", "one particular year"),
        ("set tumblers to 1814", "gold medal"),
        ("s. s. e. open door with key", "the door swings open"),
    ];
    let (lines, replies): (Vec<_>, Vec<_>) = steps.into_iter().unzip();
    assert_shows(&play(&Sandbox::new(), &["--seed", "1"], &lines.join("\n")), &replies);
}

#[test]
fn a_seed_and_a_script_give_one_game() {
    let script = "w\nn\nn\nlook\nscore\n".repeat(20);
    let game = |seed| play(&Sandbox::new(), &["--seed", seed], &script);
    assert_eq!(game("1"), game("1"));
    assert_ne!(game("1"), game("2"));
}

#[test]
fn the_end_of_input_saves_and_new_starts_afresh() {
    let sandbox = Sandbox::new();
    play(&sandbox, &[], "get trowel\nd\ndig\nget sixpence\nu\nn\ndrop sixpence\n");
    let resumed = play(&sandbox, &[], "i\n");
    assert_shows(
        &resumed,
        &["from where you stopped", "Museum of Lost Things.", "You have: trowel."],
    );
    let afresh = play(&sandbox, &["--new"], "score\n");
    assert_shows(&afresh, &["Heron Stairs.", "trowel is here", "visit 2"]);
    assert!(!afresh.contains(" 0 points"), "{afresh}");
}

#[test]
fn a_closed_pipe_ends_the_game_quietly_and_saves_it() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(&[&["play"][..], &ADA].concat());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut keyboard = child.stdin.take().unwrap();
    keyboard.write_all(b"get trowel\n").unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap() == "You take the trowel."));
    drop(lines);
    // Another test's child may hold the pipe open for a moment, so one line may not be enough.
    while keyboard.write_all(b"look\n").is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]));
    assert_shows(&play(&sandbox, &[], "i\n"), &["You have: trowel."]);
}

#[test]
fn an_edited_world_keeps_what_fits_and_says_so() {
    let sandbox = orchard();
    play(&sandbox, &["orchard"], "x pots\nget key\nunlock door\nn\nget rake, basket\n");
    edit(&sandbox, "rake", "hoe");
    let resumed = play(&sandbox, &["orchard"], "i\n");
    assert_shows(&resumed, &["files have changed", "rake", "Potting shed.", "basket and key"]);
}

#[test]
fn a_line_that_is_too_long_or_not_text_does_no_harm() {
    let lines = [b"x".repeat(5000), b"\nsay \xff\x1b[2Jhi\0\nget trowel\n".to_vec()].concat();
    let output = Sandbox::new().run_with_input(&[&["play"][..], &ADA].concat(), lines);
    assert_shows(output.success(), &["too long", "You say", "You take the trowel."]);
    assert!(!output.stdout.contains(['\x1b', '\0']));
}

#[test]
fn a_damaged_store_is_named_and_left_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("data/solo.sqlite", "a shopping list, saved in the wrong place");
    assert_shows(sandbox.run(&[]).failure(), &["solo.sqlite is damaged", "left as it is"]);
    let kept = fs::read_to_string(sandbox.path("data/solo.sqlite")).unwrap();
    assert_eq!(kept, "a shopping list, saved in the wrong place");
}

#[test]
fn mud1_says_how_to_get_it() {
    assert_shows(Sandbox::new().run(&["play", "mud1"]).failure(), &["mudlark fetch mud1"]);
}

#[test]
#[ignore = "needs ../shared"]
fn mud1_chains_to_the_valley_and_resumes_there() {
    let (sandbox, mud1) = (Sandbox::new(), shared("worlds/mud1"));
    let there = play(&sandbox, &[&mud1], "map\ne\n");
    assert_shows(&there, &["Way Out", "Badly-paved road."]);
    assert!(!there.contains(|c: char| c.is_control() && c != '\n'), "{there:?}");
    let back = play(&sandbox, &[&mud1], "w\n");
    assert_shows(
        &back,
        &["from where you stopped", "Badly-paved road.", "Narrow road between lands."],
    );
}

#[test]
#[ignore = "needs ../shared"]
fn each_edition_of_mud1_has_a_game_of_its_own() {
    let sandbox = Sandbox::new();
    let (later, earlier) = (shared("worlds/mud1"), shared("worlds/mud1-1984"));
    play(&sandbox, &[&later], "w\nw\n");
    assert!(!play(&sandbox, &[&earlier], "").contains("from where you stopped"));
    let resumed = play(&sandbox, &[&later], "");
    assert_shows(&resumed, &["from where you stopped", "Road opposite cottage."]);
    assert!(!resumed.contains("have changed"));
}

#[test]
fn a_newcomer_is_told_the_goal_once() {
    let sandbox = Sandbox::new();
    let introduction = "\nYour goal: explore, find treasure, and drop it in the right place to score.\n\
        Points earn you titles, from forager all the way up to witch.\n\
        For help, type /help or the world's own HELP or INFO. If you are stuck, type /hint. To stop, type /pause.\n";
    assert_shows(&play(&sandbox, &[], ""), &[introduction, "Heron Stairs."]);
    assert!(!play(&sandbox, &[], "").contains("Your goal"));
}

#[test]
fn a_world_is_not_said_to_have_what_it_lacks() {
    let sandbox = orchard();
    assert_shows(&play(&sandbox, &["orchard"], ""), &["find out how to score with it.\nPoints"]);
    edit(&sandbox, "expdestroy", "destroy");
    let shown = play(&sandbox, &["orchard", "--data", "elsewhere"], "");
    assert_shows(&shown, &["Your goal: explore, and see what you can find.\n", "own HELP. If"]);
    assert!(!shown.contains("titles"), "{shown}");
}

#[test]
fn a_files_line_ends_are_mended_unless_play_is_classic() {
    let sandbox = orchard();
    edit(
        &sandbox,
        "Bang!",
        "Bang!\n208\tAn east-\n\twest  row -\n\tof north-\n\tand  \n\tsouth- \n\tfacing trees.",
    );
    edit(&sandbox, "@libact", "\tmuse\tnone\tnone\tnull\tnull\t208\t0\n@libact");
    let mended = "An east-west  row - of north- and south-facing trees.";
    let exact = "An east- west  row - of north- and   south-  facing trees.";
    assert_shows(&play(&sandbox, &["orchard"], "muse\n/classic\nmuse\n"), &[mended, exact]);
}
