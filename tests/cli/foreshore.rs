//! The bundled world, played by the scripts in the folder of the same name.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use mudlark_muddl::{Builtin, Bundle, World};
use serde_json::{Value, json};

use crate::play;
use crate::support::{Sandbox, assert_shows};

const WALKTHROUGH: &str = include_str!("foreshore/walkthrough.txt");

fn world() -> World {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("worlds/foreshore.muddl");
    Bundle::open(&file).unwrap().load(None).unwrap()
}

/// Runs a script, which must meet its expectations.
#[track_caller]
fn play(script: &str) {
    let output = Sandbox::new().run_with_input(&["run", "--quiet", "-"], script);
    output.success();
    assert!(!output.stderr.contains(" 0 expectations"), "{output:?}");
}

/// The first world's entry in the coverage of these scripts.
fn coverage(scripts: &[PathBuf]) -> Value {
    let mut arguments = vec!["run", "--coverage", "--json"];
    arguments.extend(scripts.iter().map(|script| script.to_str().unwrap()));
    let mut report: Value = serde_json::from_str(Sandbox::new().run(&arguments).success()).unwrap();
    report["worlds"][0].take()
}

fn scripts_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/foreshore")
}

#[test]
fn it_is_the_default_world_and_checks_clean() {
    let checked = Sandbox::new().run(&["check", "--json", "--deny", "warnings"]);
    let report: Value = serde_json::from_str(checked.success()).unwrap();
    assert_eq!(report["diagnostics"], json!([]));
    assert!(report["counts"]["rooms"].as_u64().unwrap() >= 60, "{report}");
    assert!(report["counts"]["mobiles"].as_u64().unwrap() >= 5, "{report}");
}

#[test]
fn the_walkthrough_banks_every_treasure_whatever_the_dice() {
    let mut directives = WALKTHROUGH.lines().filter_map(|line| line.strip_prefix('/'));
    let is_fair =
        |line: &str| ["seed", "join", "wait", "expect"].iter().any(|it| line.starts_with(it));
    assert!(directives.all(is_fair));

    let world = world();
    let treasures: Vec<_> = (world.objects().iter())
        .filter(|(_, object)| object.mobile.is_none() && object.score_prop <= object.max_prop)
        .map(|(_, object)| format!("\n/expect {} in galler\n", object.name))
        .collect();
    assert_eq!(treasures.len(), 17, "the museum's catalogue and docs/foreshore.md list them");
    for banked in treasures {
        assert!(WALKTHROUGH.replace('\r', "").contains(&banked), "the walkthrough lacks {banked}");
    }
    for seed in 1..=5 {
        play(&WALKTHROUGH.replace("/seed 1", &format!("/seed {seed}")));
    }
}

#[test]
fn the_walkthrough_visits_every_room() {
    let rooms = &coverage(&[scripts_folder().join("walkthrough.txt")])["rooms"];
    assert_eq!(rooms["missed"], json!([]));
    assert_eq!(rooms["reached"], world().rooms().len());
}

#[test]
fn the_scripts_reach_nine_in_ten_of_the_worlds_own_rules() {
    let scripts = fs::read_dir(scripts_folder()).unwrap().map(|entry| entry.unwrap().path());
    let rules = &coverage(&scripts.collect::<Vec<_>>())["rules"];
    let [reached, total] = ["reached", "total"].map(|count| rules[count].as_u64().unwrap());
    assert!(total > 400 && reached * 10 >= total * 9, "{rules:#}");
}

#[test]
fn the_tide_warns_before_it_floods_and_loses_nothing() {
    play(include_str!("foreshore/tide.txt"));
}

#[test]
fn a_newcomer_may_wait_and_ask_about_anything() {
    play(include_str!("foreshore/newcomer.txt"));
    let shown = play::play(&Sandbox::new(), &[], "ask nan about the weather\n");
    assert_shows(&shown, &["Nobody here knows anything about \"weather\"."]);
}

/// Plays on from a store that release 0.1.0 left.
fn resume(store: &[u8], lines: &str) -> String {
    let shown = play::play(Sandbox::new().write("data/solo.sqlite", store), &[], lines);
    // Any loss would be listed between the two.
    assert_shows(&shown, &["still fits.\nWelcome back, Ada. You carry on"]);
    shown
}

/// Ada had dug up the sixpence, and carried it up the stairs.
#[test]
fn a_released_game_in_the_tutorial_opens_whole() {
    let shown = resume(include_bytes!("saves/tutorial.sqlite"), "wait\ni\nn\ndrop sixpence\n");
    assert_shows(
        &shown,
        &["That's the way.", "A moment goes by", "sixpence and trowel", "the knack"],
    );
}

/// Ada had banked two finds, put the comb in the satchel, and waited for the tide to turn.
#[test]
fn a_released_game_with_finds_opens_whole_and_they_are_ticked_off() {
    let lines =
        format!("score\nn\nx catalogue\ndrop treasure\nread catalogue\n{}", "i\n".repeat(80));
    let shown = resume(include_bytes!("saves/turning-tide.sqlite"), &lines);
    let ticks = ["[x] sixpence  [x] garnet    [ ] comb", "[x] comb      [ ] badge"];
    assert_shows(&shown, &["tide is coming in", "150 points", ticks[0], ticks[1], "rings twice"]);
    assert_eq!((shown.matches("[x]").count(), shown.matches("[ ]").count()), (5, 29));
}

/// Ada had played three quarters of the walkthrough, and had mended the coracle.
#[test]
fn a_released_game_near_its_end_opens_whole() {
    let shown = resume(include_bytes!("saves/late.sqlite"), "i\nscore\ne. e. e. e\nx coracle\n");
    assert_shows(&shown, &["You have: lantern.", "1525 points", "now watertight"]);
}

#[test]
fn wrong_turns_get_useful_replies() {
    play(include_str!("foreshore/wrong-turns.txt"));
}

#[test]
fn puzzles_yield_to_other_words() {
    play(include_str!("foreshore/other-words.txt"));
}

#[test]
fn scenery_can_be_examined_and_puzzles_have_hints() {
    play(include_str!("foreshore/sights.txt"));
}

#[test]
fn the_creatures_keep_their_habits() {
    play(include_str!("foreshore/creatures.txt"));
}

#[test]
fn the_library_reaches_every_built_in_that_makes_sense() {
    let world = world();
    let reached: BTreeSet<_> = world.rules().iter().filter_map(|(_, rule)| rule.builtin).collect();
    let missing = Builtin::ALL.iter().filter(|builtin| !reached.contains(builtin));
    let missing: Vec<_> = missing.map(|builtin| builtin.name()).collect();
    // Level titles run `.debug` without a rule.
    assert_eq!(missing, ["berserk", "crash", "ctrap", "debug", "p", "unveil"]);
}

#[test]
fn mortals_are_refused_every_wizards_verb() {
    let rules = include_str!("../../crates/muddl/library/LIBWIZ.GET")
        .lines()
        .filter(|l| !l.starts_with(';'));
    let verbs: BTreeSet<_> = rules.filter_map(|rule| rule.split('\t').nth(1)).collect();
    let mut script = String::from("/join ada female\n/join bob male\n");
    for verb in verbs {
        // The engine itself guards attaching and detaching, and nobody can type a `$`.
        if !verb.starts_with('$') && !["attach", "detach"].contains(&verb) {
            script += &format!("ada> {verb} bob\nada~ That takes a wizard.\n");
        }
    }
    play(&(script + "ada> sleep bob\nada~ their own bedtimes\n"));
}
