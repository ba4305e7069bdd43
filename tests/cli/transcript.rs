//! `/transcript`, and the bare words for it.

use std::fs;

use crate::play::play;
use crate::support::{Sandbox, assert_shows, shared};

fn read(sandbox: &Sandbox, name: &str) -> String {
    fs::read_to_string(sandbox.path(name)).unwrap()
}

#[test]
fn it_holds_what_was_shown_and_typed_until_it_is_stopped() {
    let sandbox = Sandbox::new();
    let shown = play(&sandbox, &[], "/transcript \"My game.txt\"\nsay hi\n/transcript off\nd\n");
    let kept = read(&sandbox, "My game.txt");
    assert!(kept.ends_with("*say hi\nYou say \"hi\"\n*/transcript off\n"), "{kept}");
    assert_shows(&shown, &[&kept, "The transcript is finished", "glints"]);
}

#[test]
fn bare_words_switch_it_and_never_replace_a_file() {
    let sandbox = Sandbox::new();
    let shown = play(&sandbox, &[], "log\nsay one\nlog\nscript\nsay two\ntranscript on\nlog out\n");
    assert_shows(&shown, &["ada.log", "finished", "ada-2.log", "being kept already"]);
    assert!(read(&sandbox, "ada.log").ends_with("You say \"one\"\n*log\n"));
    assert_shows(&read(&sandbox, "ada-2.log"), &["two", "The game is saved."]);
    assert!(!sandbox.path("out").exists());
    assert!(play(&sandbox, &[], "/classic\nlog\n").contains("keeps no transcripts"));
}

#[test]
fn a_bad_name_is_explained_and_the_transcript_goes_on() {
    let sandbox = Sandbox::new();
    sandbox.write("notes.txt", "precious");
    let names = ["off", "first", "notes.txt", "nowhere/game.txt", "notes.txt/x", &"x".repeat(300)];
    let shown = play(&sandbox, &[], &names.map(|name| format!("/transcript {name}\n")).concat());
    let replies =
        ["No transcript", "kept in", "already exists", "no such folder", "xxx cannot be made"];
    assert_shows(&shown, &replies);
    assert_shows(&read(&sandbox, "first"), &replies[1..]);
    assert_eq!(read(&sandbox, "notes.txt"), "precious");
}

#[test]
#[ignore = "needs ../shared"]
fn mud1s_log_starts_one() {
    let sandbox = Sandbox::new();
    play(&sandbox, &[&shared("worlds/mud1")], "log\ne\n");
    assert_shows(&read(&sandbox, "ada.log"), &["*e\n", "foot-hills"]);
}
