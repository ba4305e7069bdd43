use super::*;

#[test]
fn undoing_any_line_leaves_the_game_as_if_it_had_not_been_typed() {
    let script =
        ["get coin", "fuse", "earn", "xyzzy", "kill rat", "2", "save", "3", "inv", "score"];
    for detour in ["n. get pick. s", "drop all", "perish", "/reset", "xyzzy", "earn. save"] {
        for stop in 0..5 {
            let (before, after) = script.split_at(stop);
            let [mut direct, mut undone] = [(); 2].map(|()| resume(&MemoryStorage::default()));
            direct.play(before);
            undone.play(before);
            assert_shows(&undone.play(&[detour, "/undo"]), &[&format!("Undone: {detour}\n")]);
            assert_eq!(undone.play(after), direct.play(after), "{detour} after {before:?}");
        }
    }
}

#[test]
fn only_a_line_that_reaches_the_game_is_a_step() {
    let mut run = resume(&MemoryStorage::default());
    run.play(&["n", "/map", "frobnicate", "/help", "/save here", "/restore nowhere", "5"]);
    assert_eq!(run.play(&["/undo"]).lines().take(2).collect::<Vec<_>>(), ["Undone: n", "Wharf."]);
    assert_shows(&run.play(&["/undo"]), &["nothing to undo"]);
}

#[test]
fn undo_reaches_back_a_hundred_commands() {
    let mut run = resume(&MemoryStorage::default());
    run.play(&["earn"; 103]);
    assert_shows(&run.play(&["/undo 97"]), &["Undone: 97 commands"]);
    assert_eq!(run.play(&["undo"; 4]).matches("Undone").count(), 3);
    assert_shows(&run.play(&["score"]), &["300"]);
    for bad in ["/undo 0", "/undo 101", "/undo that"] {
        assert_shows(&run.play(&[bad]), &["from 1 to 100"]);
    }
}

#[test]
fn undo_reaches_back_fifty_resets() {
    let mut run = resume(&MemoryStorage::default());
    run.play(&["/reset"; 51]);
    assert_shows(&run.play(&["/undo 100"]), &["Undone: 50 commands"]);
}

#[test]
fn the_map_outlasts_undo_death_and_a_reset() {
    let mut run = resume(&MemoryStorage::default());
    run.play(&["n", "up", "/undo 2", "perish", "yes", "/reset"]);
    assert_shows(&run.play(&["/map"]), &["+up", "north led to Shed"]);
}

#[test]
fn undoing_a_death_brings_back_the_stored_persona() {
    for at_the_question in [&["/undo"][..], &["undo"], &["/map", "/help", "/undo"], &["y", "/undo"]]
    {
        let data = MemoryStorage::default();
        let mut run = resume(&data);
        assert_shows(&run.play(&["earn", "get coin", "perish"]), &["type /undo", "Another go?"]);
        assert_eq!(stored_score(&data), None);
        assert_shows(&run.play(at_the_question), &["Undone: perish"]);
        assert_eq!(stored_score(&data), Some(100));
        assert_shows(&resume(&data).play(&["inv"]), &["carry on", "coin"]);
    }
}

#[test]
fn a_death_that_no_command_came_before_can_be_undone_again_and_again() {
    let (data, deadly) =
        (MemoryStorage::default(), ("null\tnull\t2\t0", "losestamina\tnull\t500\t0"));
    open(&data, edited_wharf(&[deadly]), ada()).play(&["fuse", "/pause"]);
    let mut run = open(&data, edited_wharf(&[deadly]), ada());
    for _ in 0..2 {
        assert_shows(&run.play(&["/map", "9", "/undo"]), &["Another go?", "Undone: your death"]);
    }
}

#[test]
fn undone_writing_leaves_the_stored_book() {
    let data = MemoryStorage::default();
    resume(&data).play(&["n", "write log, kept", "write log, regretted", "look", "/undo 2"]);
    let books = data.books().unwrap();
    assert!(matches!(&books[..], [(_, line)] if line.contains("kept")), "{books:?}");
}

#[test]
fn a_reset_puts_the_world_back_and_keeps_the_persona() {
    for ending in ["look", "s. s"] {
        let mut run = resume(&MemoryStorage::default());
        run.play(&["earn", "get coin", "n", "drop coin", ending]);
        assert_shows(&run.play(&["/reset", "score"]), &["Wharf.", "A coin glints.", "100"]);
    }
}

#[test]
fn a_restart_asks_and_then_keeps_only_the_saves() {
    let data = MemoryStorage::default();
    let mut run = resume(&data);
    run.play(&["earn", "get coin", "n", "/save rich"]);
    assert!(run.play(&["restart"]).ends_with("Begin again from nothing? (yes or no) "));
    assert_shows(&run.play(&["", "inv"]), &["as it was", "coin"]);
    assert!(run.play(&["s", "s", "restart", "no"]).ends_with("Another go? (yes or no) "));

    let shown = run.play(&["/restart", "yes", "/undo", "/map"]);
    assert_shows(&shown, &["Welcome, Ada.", "A coin glints.", "nothing to undo"]);
    assert!(!shown.contains("Shed") && stored_score(&data) == Some(0), "{shown}");
    assert_shows(&run.play(&["restore rich", "score"]), &["Shed.", "100"]);
}

#[test]
fn a_bare_word_is_the_worlds_if_it_has_a_use_for_it() {
    let verbs = "\tundo\tnone\tnone\tnull\tnull\t2\t0\n\trestore\t.resurrect\tnone\tnone\tnull\tnull\t0\t0\n\tfuse";
    let mut run = open(&MemoryStorage::default(), edited_wharf(&[("\tfuse", verbs)]), ada());
    assert_shows(&run.play(&["undo"]), &["Bang!"]);
    assert_shows(&run.play(&["earn", "save"]), &["Your persona is saved."]);
    assert_shows(&run.play(&["earn", "save and look"]), &["Your persona is saved.", "Wharf."]);
    assert_shows(&run.play(&["save my game", "RESTORE my game"]), &["Restored \"my game\""]);
    assert!(!run.play(&["/classic", "saves", "restart"]).contains("nothing"));
    assert_shows(&run.play(&["/classic", "converse", "restart"]), &["You say \"restart\""]);
}
