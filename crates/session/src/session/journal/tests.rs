use mudlark_engine::{Attribute, Seat};

use super::*;
use crate::fixtures::{Run, ada, edited_wharf, wharf, wharf_named, world_at};
use crate::session::tests::{ADA, Play};
use crate::{MemoryStorage, Options, Storage, Worlds};

fn resume(data: &MemoryStorage) -> Run<MemoryStorage> {
    Run::new(data.clone(), wharf(), ada()).unwrap()
}

#[test]
fn a_journal_outlives_quitting_dying_and_a_new_game() {
    for ending in [&["quit"][..], &["perish", "no"], &["down", "s", "s", "no"], &["/pause"]] {
        let data = MemoryStorage::default();
        resume(&data).play(&[&["n", "up", "say ahoy"], ending].concat());
        for fresh in [false, true] {
            let mut run = Run::new(data.clone(), wharf(), Options { fresh, ..ada() }).unwrap();
            let shown = run.play(&["/plain on", "/map", "/recall", "/pause"]);
            assert!(shown.contains("up led to Loft") && shown.contains("ahoy"), "{shown}");
        }
        let stored = Journal::restore(&data.game(1).unwrap().journal, &wharf()).unwrap();
        assert!(stored.typed().take(3).eq(["n", "up", "say ahoy"]));
    }
}

#[test]
fn an_edited_world_keeps_what_still_fits() {
    let data = MemoryStorage::default();
    resume(&data).play(&["n", "up", "down", "s", "/pause"]);
    let mut run = Run::new(data, edited_wharf(&[("loft", "attic")]), ada()).unwrap();
    let shown = run.play(&["/plain", "/map"]);
    assert!(shown.contains("north led to Shed") && shown.contains("2 places"), "{shown}");
}

#[test]
fn a_world_that_is_missing_keeps_its_map() {
    let marsh = r#""marsh":{"rooms":["fen"],"ways":[],"here":null,"finds":["eel#1"]}"#;
    let journal = Journal::restore(&format!(r#"{{"worlds":{{{marsh}}}}}"#), &wharf()).unwrap();
    assert!(journal.store().contains(marsh));
}

#[test]
fn only_the_latest_typed_lines_are_kept() {
    let mut journal = Journal::default();
    for line in (0..1_000).map(|it| format!("say {it}")) {
        for line in [&*line, &line, " ", &"x".repeat(600)] {
            journal.note_typed(line, Mode::Shared);
        }
    }
    assert!(journal.typed().eq((936..1_000).map(|it| format!("say {it}"))));
}

/// Ada has been up to the loft and back.
fn toured(edits: &[(&str, &str)]) -> Play {
    let mut play = Play::new(&edited_wharf(edits));
    play.reply("n. up. down. s");
    play
}

fn room(play: &Play) -> String {
    let status = play.game.status(ADA).unwrap();
    status.world()[status.room()].name.clone()
}

#[test]
fn going_to_a_place_is_the_same_as_walking_there() {
    let walked = toured(&[]).reply("north. up");
    for line in ["/go loft", "/go to the LOFT", "go to loft", "walk back to the loft."] {
        assert_eq!(toured(&[]).reply(line), walked, "{line}");
    }
    let mut play = toured(&[]);
    assert!(play.reply("n. go to loft, then go to wharf and get coin").contains("take the coin"));
    assert_eq!(play.reply("/go wharf"), "You are there already.\n*");
}

#[test]
fn a_way_is_walked_backwards_if_exits_would_list_it() {
    let mut play = Play::new(&wharf());
    play.reply("n. up");
    play.reply("/go wharf");
    assert_eq!(room(&play), "start");

    let mut play = Play::new(&edited_wharf(&[("shed\tn\tstart\tsouth", "shed\t1\tsouth")]));
    play.reply("n. up");
    assert!(play.reply("/go wharf").contains("you can see no way back"));
    assert_eq!(room(&play), "shed");
}

#[test]
fn an_unseen_place_is_like_an_unknown_one() {
    let mut play = toured(&[]);
    for verb in ["/go", "go to"] {
        let unknown = play.reply(&format!("{verb} ocean")).replace("ocean", "river");
        assert_eq!(play.reply(&format!("{verb} river")), unknown);
    }
    let mut carried = Play::new(&wharf());
    carried.reply("xyzzy");
    assert!(carried.reply("/go wharf").starts_with("You have not yet walked a way"));
}

#[test]
fn a_player_is_asked_which_place_and_the_nearest_of_equals_is_taken() {
    let mut play = toured(&[("Shed.", "Low store."), ("Loft.", "High store.")]);
    assert!(play.reply("/go store").starts_with("Which do you mean: High store or Low store?"));
    play.reply("high store");
    assert_eq!(room(&play), "loft");

    let mut play = toured(&[("Shed.", "Store."), ("Loft.", "Store.")]);
    play.reply("/go store");
    assert_eq!(room(&play), "shed");
}

#[test]
fn a_journey_stops_at_a_surprise() {
    let north = "start\tn\tshed\tnorth";
    for (laden, reason, end) in [
        ("start\t1\tnorth", "did not take you on", "start"),
        ("start\t0\tnorth", "did not take you on", "start"),
        ("start\tn\tloft\tnorth", "not where that way led", "loft"),
        ("start\tn\thold\tnorth", "cannot see", "hold"),
    ] {
        let ways = format!("start\te\tshed\tnorth\n{}", laden.trim_start_matches("start"));
        let mut play = toured(&[(north, &ways)]);
        let shown = play.reply("get coin. go to loft. drop coin");
        assert!(shown.contains(reason) && !shown.contains("You drop"), "{shown}");
        assert_eq!(room(&play), end);
    }
    let mut play = toured(&[]);
    play.game.type_line(Seat(1), "kill ada");
    play.relay();
    assert_eq!(play.reply("/go loft"), "You stop, as you are in a fight.\n*");
}

#[test]
fn neither_a_crossing_nor_a_death_is_a_place_to_go_to() {
    let mut worlds = edited_wharf(&[("loft\tlight", "loft\tlight\tchain\tmarsh\tshed")]);
    worlds.linked.push(wharf_named("marsh").home);
    let data = MemoryStorage::default();
    let shown =
        Run::new(data.clone(), worlds, ada()).unwrap().play(&["n", "up", "/progress", "quit"]);
    assert!(
        shown.contains("In MARSH you have seen 1 of")
            && shown.contains("WHARF you have seen 2 of 3"),
        "{shown}"
    );
    assert!(!data.game(1).unwrap().journal.contains("loft"));

    let mut run = Run::new(MemoryStorage::default(), wharf(), ada()).unwrap();
    run.play(&["s", "yes", "/plain"]);
    assert!(run.play(&["/map"]).contains("south led to Certain death"));
    for place in ["/go river", "/go death"] {
        assert!(run.play(&[place]).starts_with("You have not been anywhere"));
    }
}

#[test]
fn progress_counts_what_the_engine_has_paid_for_once() {
    let toss = "\ttoss\ttreasure\tnone\texpinc\tnull\t1\t1\n\tfuse";
    for line in ["drop coin", "toss coin"] {
        let edits = [("shed\tlight", "shed\tlight\tsanctuary"), ("\tfuse", toss)];
        let data = MemoryStorage::default();
        let mut run = Run::new(data.clone(), edited_wharf(&edits), ada()).unwrap();
        let before = run.play(&["get coin", "drop coin", "get coin", "n", "/progress"]);
        assert!(before.contains("seen 2 of 4 rooms, and scored 0 of 1 treasures."), "{before}");
        run.play(&[line, "get coin", line, "quit"]);
        let after = Run::new(data, edited_wharf(&edits), ada()).unwrap().play(&["/progress"]);
        assert!(after.contains("scored 1 of 1") && after.contains("score is 100."), "{after}");
    }
}

#[test]
fn the_next_title_comes_at_the_score_that_is_promised() {
    let mut play = Play::new(&wharf());
    play.reply("n");
    for level in 1..=9 {
        let persona = play.game.status(ADA).unwrap().persona().clone();
        let next = persona.score_for_next_level().unwrap();
        let title = wharf().home.title(persona.sex, level).unwrap().to_owned();
        assert!(play.reply("/progress").contains(&format!("title of {title} needs {next},")));
        for (score, level) in [(next - 1, level - 1), (next, level)] {
            play.game.stage().set(ADA, Attribute::Score, score).unwrap();
            assert_eq!(play.game.status(ADA).unwrap().persona().level(), level);
        }
    }
    assert!(play.reply("/progress").contains("no higher title"));
}

#[test]
fn each_of_foreshores_seventeen_treasures_is_counted_when_it_is_banked() {
    let world = world_at("worlds/foreshore.muddl", None);
    let treasures = progress::treasures(&world, &mudlark_map::reachable(&world, &[]));
    let mut play = Play::new(&Worlds::new(Arc::clone(&world), Vec::new()));
    play.game.stage().put(ADA, "museum").unwrap();
    for (count, &treasure) in (1..).zip(&treasures) {
        let name = &*world[world[treasure].kind].name;
        play.game.stage().give(ADA, name).unwrap();
        let shown = play.reply(&format!("drop {name}")) + &play.reply("/progress");
        assert!(shown.contains(&format!("scored {count} of 17 ")), "{shown}");
    }
    assert_eq!(treasures.len(), 17);
}

#[test]
#[ignore = "needs ../shared"]
fn mud1_has_126_treasures() {
    let world = world_at("../shared/worlds/mud1", Some("mud"));
    let treasures = progress::treasures(&world, &mudlark_map::reachable(&world, &[]));
    let labels: Vec<_> = treasures.iter().map(|&it| world.object_label(it)).collect();
    assert_eq!(labels.len(), 126, "{labels:?}");
}
