mod companions;
mod going_back;
mod hints;
mod saves;
mod transfer;

use mudlark_muddl::Bundle;

use super::*;
use crate::MemoryStorage;
use crate::fixtures::{Run, ada, assert_shows, edited_wharf, wharf};

fn open(data: &MemoryStorage, worlds: Worlds, options: Options) -> Run<MemoryStorage> {
    Run::new(data.clone(), worlds, options).unwrap()
}

fn resume(data: &MemoryStorage) -> Run<MemoryStorage> {
    open(data, wharf(), ada())
}

fn real(path: &str, linked: &[&str]) -> Run<MemoryStorage> {
    let load = |name| crate::fixtures::world_at(path, name);
    let worlds = Worlds::new(load(None), linked.iter().map(|&name| load(Some(name))).collect());
    open(&MemoryStorage::default(), worlds, ada())
}

fn stored_score(data: &MemoryStorage) -> Option<i64> {
    data.account("ada".parse().unwrap()).unwrap().map(|account| account.persona.score)
}

#[test]
fn the_player_is_asked_only_for_what_is_missing() {
    let data = MemoryStorage::default();
    let mut run = open(&data, wharf(), Options::default());
    assert!(run.play(&[]).ends_with("What is your name? "));
    assert!(run.play(&["coin"]).starts_with("That name is a word"));
    assert!(run.play(&["Ada"]).ends_with("Are you male or female? "));
    assert!(run.play(&["f", "n", "/pause"]).contains("Welcome, Ada."));
    assert!(run.solo.is_over());

    let mut run = open(&data, wharf(), Options::default());
    assert!(run.play(&[]).ends_with("What is your name? [Ada] "));
    assert!(run.play(&[""]).contains("Shed."));
}

#[test]
fn pausing_at_any_step_changes_nothing_that_follows() {
    let script = ["get coin", "fuse", "2", "xyzzy", "kill rat", "2", "save", "3", "inv", "/map"];
    for stop in 0..script.len() {
        let (before, after) = script.split_at(stop);
        let (unbroken, broken) = (MemoryStorage::default(), MemoryStorage::default());
        let mut run = resume(&unbroken);
        run.play(before);
        let expected = run.play(after);

        resume(&broken).play(&[before, &["/pause"]].concat());
        let mut run = resume(&broken);
        run.play(&[]);
        assert_eq!(run.play(after), expected, "paused after {before:?}");
    }
}

#[test]
fn the_game_saves_itself_each_minute_and_on_save() {
    for (lines, room) in [(["n", "59"], "Wharf."), (["n", "60"], "Shed."), (["n", "save"], "Shed.")]
    {
        let data = MemoryStorage::default();
        resume(&data).play(&lines);
        assert!(resume(&data).play(&[]).contains(room), "{lines:?}");
    }
}

#[test]
fn a_new_game_keeps_the_persona_and_the_books() {
    let data = MemoryStorage::default();
    resume(&data).play(&["earn", "get coin", "n", "write log, Ada was here", "/plain", "/pause"]);
    assert_eq!(resume(&data).play(&[]).matches("Ada was here").count(), 1);

    let mut run = open(&data, wharf(), Options { fresh: true, ..ada() });
    assert!(run.play(&[]).contains("A coin glints.") && run.screen.layout.plain);
    assert!(run.play(&["score"]).contains("100"));
    assert_eq!(run.play(&["n"]).matches("Ada was here").count(), 1);
}

#[test]
fn the_world_outlasts_quitting_and_death() {
    let data = MemoryStorage::default();
    let mut run = resume(&data);
    run.play(&["earn", "get coin", "n", "quit"]);
    assert!(run.solo.is_over());

    let mut run = resume(&data);
    assert!(run.play(&["s"]).ends_with("Another go? (yes or no) "));
    assert!(run.play(&["yes", "n"]).contains("A coin glints."));
    assert!(run.play(&["score"]).contains("100"));
    assert!(run.play(&["perish", "yes"]).contains("Welcome, Ada."));
    assert!(run.play(&["s", "look"]).contains("This visit is over."));
    assert!(run.play(&["no"]).contains("The world is saved.") && run.solo.is_over());

    drop(run);
    let mut run = resume(&data);
    run.play(&["s", "/pause"]);
    assert!(run.solo.is_over());
}

#[test]
fn a_changed_world_keeps_what_still_fits() {
    let data = MemoryStorage::default();
    resume(&data).play(&["earn", "get coin", "xyzzy", "/pause"]);
    let mut run = open(&data, edited_wharf(&[("loft", "attic")]), ada());
    let shown = run.play(&["score", "inv"]);
    assert!(["files have changed", "100", "coin"].iter().all(|it| shown.contains(it)), "{shown}");
}

#[test]
fn a_world_that_has_grown_far_larger_still_resumes() {
    let data = MemoryStorage::default();
    resume(&data).play(&["n", "/pause"]);
    let hoard = format!("{}*travel", "coin\thold\t0\t0\t0\n0\tA coin glints.\n".repeat(100));
    let shown = open(&data, edited_wharf(&[("*travel", &hoard)]), ada()).play(&[]);
    assert!(shown.contains("Welcome back") && shown.contains("Shed."), "{shown}");
}
