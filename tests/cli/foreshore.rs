//! The bundled world, played by the scripts in the folder of the same name.
//!
//! In a script, the comment `#= phrase` says that the step before it shows someone that phrase.

use std::collections::BTreeSet;
use std::path::Path;

use mudlark_muddl::{Builtin, Bundle, World};
use serde_json::{Value, json};

use crate::support::Sandbox;

const WALKTHROUGH: &str = include_str!("foreshore/walkthrough.txt");

fn world() -> World {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("worlds/FORESH.TXT");
    Bundle::open(&file).unwrap().load(None).unwrap()
}

/// Everything that a step showed to anyone, on one line.
fn shown(record: &Value) -> String {
    let outputs = record["output"].as_object().unwrap().values();
    let words = outputs.flat_map(|output| output.as_str().unwrap().split_whitespace());
    words.collect::<Vec<_>>().join(" ")
}

/// Runs a script with these extra arguments, checks its `#=` lines, and returns its records.
#[track_caller]
pub(crate) fn check_script(sandbox: &Sandbox, arguments: &[&str], script: &str) -> Vec<Value> {
    let output = sandbox.run_with_input(&[&["run", "--json", "-"], arguments].concat(), script);
    let records: Vec<Value> =
        output.success().lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    for (line_before, line) in script.lines().enumerate() {
        let Some(phrase) = line.strip_prefix("#= ") else { continue };
        let record = records.iter().find(|record| record["line"] == line_before).unwrap();
        let shown = shown(record);
        assert!(shown.contains(phrase), "line {line_before} lacks `{phrase}`: {shown}");
    }
    records
}

#[track_caller]
fn play(script: &str) -> Vec<Value> {
    check_script(&Sandbox::new(), &[], script)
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
    assert!(directives.all(|line| ["seed", "join", "wait"].iter().any(|is| line.starts_with(is))));

    let world = world();
    let treasures: Vec<_> = (world.objects().iter())
        .filter(|(_, object)| object.mobile.is_none() && object.score_prop <= object.max_prop)
        .map(|(_, object)| (format!("{}#1", object.name), world[object.kind].value))
        .collect();
    assert_eq!(treasures.len(), 17, "the museum's catalogue and docs/foreshore.md list them");

    for seed in 1..=5 {
        let records = play(&WALKTHROUGH.replace("/seed 1", &format!("/seed {seed}")));
        for (name, _) in &treasures {
            let last = records.iter().rev().find_map(|record| record["objects"].get(name));
            assert_eq!(last.unwrap()["in"], json!(["galler"]), "{name}, seed {seed}");
        }
        let score = records.last().unwrap()["players"]["ada"]["score"].as_i64().unwrap();
        let worth: i32 = treasures.iter().map(|(_, value)| value).sum();
        assert!(score >= worth.into(), "{score} of {worth}, seed {seed}");
    }
}

#[test]
fn the_walkthrough_visits_every_room() {
    let records = play(WALKTHROUGH);
    let visited: BTreeSet<_> =
        records.iter().filter_map(|record| record["players"]["ada"]["room"].as_str()).collect();
    let world = world();
    let rooms = world.rooms().iter().map(|(_, room)| room.name.as_str());
    assert_eq!(rooms.filter(|room| !visited.contains(room)).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn the_tide_warns_before_it_floods_and_loses_nothing() {
    play(include_str!("foreshore/tide.txt"));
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
    let rules = include_str!("../../worlds/LIBWIZ.GET").lines().filter(|l| !l.starts_with(';'));
    let verbs: BTreeSet<_> = rules.filter_map(|rule| rule.split('\t').nth(1)).collect();
    let mut script = String::from("/join ada female\n/join bob male\n");
    for verb in verbs {
        // The engine itself guards attaching and detaching, and nobody can type a `$`.
        if !verb.starts_with('$') && !["attach", "detach"].contains(&verb) {
            script += &format!("ada> {verb} bob\n#= That takes a wizard.\n");
        }
    }
    play(&(script + "ada> sleep bob\n#= their own bedtimes\n"));
}
