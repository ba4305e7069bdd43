use std::fs;

use tempfile::TempDir;

use super::*;
use crate::fixtures::{Transcript, edited_wharf, wharf};

struct Run {
    solo: Solo,
    screen: Transcript,
}

fn ada() -> Options {
    Options { name: "ada".parse().ok(), sex: Some(Sex::Female), seed: Some(7), fresh: false }
}

impl Run {
    fn open(data: &TempDir, worlds: Worlds, options: Options) -> Result<Self, SoloError> {
        let mut screen = Transcript::default();
        Ok(Self { solo: Solo::open(data.path(), worlds, options, &mut screen)?, screen })
    }

    fn new(data: &TempDir) -> Self {
        Self::open(data, wharf(), ada()).unwrap()
    }

    /// Everything shown since the last call. A line that is a number is a wait in seconds.
    fn play(&mut self, lines: &[&str]) -> String {
        for line in lines {
            match line.parse() {
                Ok(seconds) => self.solo.pass_time(Duration::from_secs(seconds), &mut self.screen),
                Err(_) => self.solo.hear(line, &mut self.screen),
            }
            .unwrap();
        }
        self.screen.take()
    }
}

#[test]
fn the_player_is_asked_only_for_what_is_missing() {
    let data = TempDir::new().unwrap();
    let mut run = Run::open(&data, wharf(), Options::default()).unwrap();
    assert!(run.play(&[]).ends_with("What is your name? "));
    assert!(run.play(&["coin"]).starts_with("That name is a word"));
    assert!(run.play(&["Ada"]).ends_with("Are you male or female? "));
    assert!(run.play(&["f", "n", "/pause"]).contains("Welcome, Ada."));
    assert!(run.solo.is_over());

    let mut run = Run::open(&data, wharf(), Options::default()).unwrap();
    assert!(run.play(&[]).ends_with("What is your name? [Ada] "));
    assert!(run.play(&[""]).contains("Shed."));
}

#[test]
fn pausing_at_any_step_changes_nothing_that_follows() {
    let script = ["get coin", "fuse", "2", "xyzzy", "kill rat", "2", "save", "3", "inv", "/map"];
    for stop in 0..script.len() {
        let (before, after) = script.split_at(stop);
        let (unbroken, broken) = (TempDir::new().unwrap(), TempDir::new().unwrap());
        let mut run = Run::new(&unbroken);
        run.play(before);
        let expected = run.play(after);

        Run::new(&broken).play(&[before, &["/pause"]].concat());
        let mut run = Run::new(&broken);
        run.play(&[]);
        assert_eq!(run.play(after), expected, "paused after {before:?}");
    }
}

#[test]
fn the_game_saves_itself_each_minute_and_on_save() {
    for (lines, room) in [(["n", "59"], "Wharf."), (["n", "60"], "Shed."), (["n", "save"], "Shed.")]
    {
        let data = TempDir::new().unwrap();
        Run::new(&data).play(&lines);
        assert!(Run::new(&data).play(&[]).contains(room), "{lines:?}");
    }
}

#[test]
fn a_new_game_keeps_the_persona_and_the_books() {
    let data = TempDir::new().unwrap();
    Run::new(&data).play(&["earn", "get coin", "n", "write log, Ada was here", "/plain", "/pause"]);
    assert_eq!(Run::new(&data).play(&[]).matches("Ada was here").count(), 1);

    let mut run = Run::open(&data, wharf(), Options { fresh: true, ..ada() }).unwrap();
    assert!(run.play(&[]).contains("A coin glints.") && run.screen.layout.plain);
    assert!(run.play(&["score"]).contains("100"));
    assert_eq!(run.play(&["n"]).matches("Ada was here").count(), 1);
}

#[test]
fn the_world_outlasts_quitting_and_death() {
    let data = TempDir::new().unwrap();
    let mut run = Run::new(&data);
    run.play(&["earn", "get coin", "n", "quit"]);
    assert!(run.solo.is_over());

    let mut run = Run::new(&data);
    assert!(run.play(&["s"]).ends_with("Another go? (yes or no) "));
    assert!(run.play(&["yes", "n"]).contains("A coin glints."));
    assert!(run.play(&["score"]).contains("100"));
    assert!(run.play(&["perish", "yes"]).contains("Welcome, Ada."));
    assert!(run.play(&["s", "look"]).contains("This visit is over."));
    assert!(run.play(&["no"]).contains("The world is saved.") && run.solo.is_over());

    drop(run);
    let mut run = Run::new(&data);
    run.play(&["s", "/pause"]);
    assert!(run.solo.is_over());
}

#[test]
fn a_changed_world_keeps_what_still_fits() {
    let data = TempDir::new().unwrap();
    Run::new(&data).play(&["earn", "get coin", "xyzzy", "/pause"]);
    let mut run = Run::open(&data, edited_wharf(&[("loft", "attic")]), ada()).unwrap();
    let shown = run.play(&["score", "inv"]);
    assert!(["files have changed", "100", "coin"].iter().all(|it| shown.contains(it)), "{shown}");
}

/// A world that is called `wharf` and starts in `start`, but has little else of the wharf's.
fn namesake() -> Worlds {
    let rooms = [("shed", "barn"), ("loft", "attic"), ("hold", "crypt"), ("river", "bog")];
    let titles = [("Wharf.", "Farm."), ("Shed.", "Barn."), ("Loft.", "Attic."), ("Hold.", "Pit.")];
    let objects = [("pick", "hoe"), ("plugh", "rake"), ("\trat\t", "\tcow\t"), ("\nrat", "\ncow")];
    edited_wharf(&[rooms.as_slice(), &titles, &objects].concat())
}

#[test]
fn unrelated_worlds_of_one_name_keep_a_game_each() {
    let data = TempDir::new().unwrap();
    let farm = |options| Run::open(&data, namesake(), options).unwrap();
    Run::new(&data).play(&["get coin", "n", "up", "/pause"]);
    let shown = farm(ada()).play(&["n", "/pause"]);
    assert!(shown.contains("different world called WHARF") && shown.contains("Farm."), "{shown}");
    assert!(farm(ada()).play(&[]).contains("Barn."));
    farm(Options { fresh: true, ..ada() }).play(&["/pause"]);
    assert!(farm(ada()).play(&[]).contains("Farm."));

    let shown = Run::new(&data).play(&["inv"]);
    assert!(shown.contains("Loft.") && shown.contains("coin"), "{shown}");
    assert!(!shown.contains("have changed") && !shown.contains("different world"), "{shown}");
}

#[test]
fn a_world_that_has_grown_far_larger_still_resumes() {
    let data = TempDir::new().unwrap();
    Run::new(&data).play(&["n", "/pause"]);
    let hoard = format!("{}*travel", "coin\thold\t0\t0\t0\n0\tA coin glints.\n".repeat(100));
    let shown = Run::open(&data, edited_wharf(&[("*travel", &hoard)]), ada()).unwrap().play(&[]);
    assert!(shown.contains("Welcome back") && shown.contains("Shed."), "{shown}");
}

#[test]
fn a_persona_is_played_in_one_place_at_a_time() {
    let data = TempDir::new().unwrap();
    let _first = Run::new(&data);
    let refusal = Run::open(&data, wharf(), ada()).err().unwrap().to_string();
    assert!(refusal.ends_with("Ada is being played somewhere else"), "{refusal}");
}

#[test]
fn an_unreadable_game_is_refused_and_kept() {
    let data = TempDir::new().unwrap();
    Run::new(&data).play(&["/pause"]);
    let path = data.path().join("solo.sqlite");
    rusqlite::Connection::open(&path).unwrap().execute("UPDATE games SET game = '{'", []).unwrap();
    let before = fs::read(&path).unwrap();
    assert!(matches!(Run::open(&data, wharf(), ada()), Err(SoloError::Unreadable(..))));
    assert!(fs::read(&path).unwrap() == before);
}

#[test]
fn a_pause_that_cannot_be_saved_leaves_the_game_on() {
    let data = TempDir::new().unwrap();
    let mut run = Run::new(&data);
    let rival = rusqlite::Connection::open(data.path().join("solo.sqlite")).unwrap();
    rival.execute_batch("BEGIN IMMEDIATE").unwrap();
    assert!(run.play(&["/pause"]).contains("still on") && !run.solo.is_over());
    drop(rival);
    assert!(run.play(&["/pause"]).contains("The game is saved."));
}

/// Each change to a stored format adds a store of its own making. None is ever replaced.
///
/// Each was left by `mudlark play --name ada --sex female --seed 7` on the wharf, given the lines
/// `earn`, `get coin`, `n`, `write log, Ada was here`, `up`, `fuse`, `kill rat` and `/pause`.
#[test]
fn every_versions_store_still_opens_and_knows_its_world() {
    let stores: [&[u8]; 2] = [
        include_bytes!("../../tests/solo-version-1.sqlite"),
        include_bytes!("../../tests/solo-version-2.sqlite"),
    ];
    for made in stores {
        let data = TempDir::new().unwrap();
        fs::write(data.path().join("solo.sqlite"), made).unwrap();
        let shown = Run::open(&data, namesake(), ada()).unwrap().play(&["/pause"]);
        assert!(shown.contains("different world"), "{shown}");

        let shown = Run::new(&data).play(&["score", "inv", "5", "flee down", "/map"]);
        for expected in ["Loft.", "100", "coin", "Bang!", "blow", "Ada was here", "Wharf"] {
            assert!(shown.contains(expected), "{expected}: {shown}");
        }
    }
}
