//! Which world a file is in, and its problems as it is edited.

use super::*;

const NONE: [&str; 0] = [];

#[test]
fn a_problem_comes_and_goes_with_unsaved_text_in_another_file() {
    let mut editor = Editor::inn();
    assert_eq!(editor.problems(), NONE);
    editor.open("below/cellar.muddl").replace("below/cellar.muddl", "room cellar", "room vault");
    assert_eq!(editor.problems(), ["unknown-room inn.muddl: down to «cellar» through hatch"]);
    editor.workspace.close(editor.path("below/cellar.muddl"));
    assert_eq!(editor.problems(), NONE);
}

#[test]
fn a_world_that_loads_is_linted() {
    let mut editor = Editor::sample();
    let before = editor.problems();
    editor.replace("SAMPLE.TXT", "\t201\tup", "\t299\tup");
    let mut after = editor.problems();
    after.retain(|it| !before.contains(it));
    assert_eq!(after, ["undefined-text SAMPLE.TXT: «299» up"]);
}

#[test]
fn an_included_file_that_is_opened_first_finds_its_world() {
    let mut editor = Editor::new();
    editor
        .save("inn.muddl", INN)
        .save("other.muddl", "world other\ninclude library\nroom taproom\n");
    editor.save("below/cellar.muddl", CELLAR).open("below/cellar.muddl");
    assert_eq!(editor.problems(), NONE);
    let found = editor.definition("below/cellar.muddl", "to tap|room");
    assert_eq!(found, "inn.muddl: room «taproom» \"Taproom.\", start");
}

#[test]
fn a_file_in_no_world_is_told_so_once_until_it_is_included() {
    let mut editor = Editor::inn();
    editor.type_in("new/loft.muddl", "room loft\n  east to taproom\n");
    editor.type_in("notes.txt", "Buy milk.\n");
    assert_eq!(editor.problems(), ["no-world new/loft.muddl: «»room loft"]);
    editor.replace("inn.muddl", "\nroom", "include new/loft\nroom");
    assert_eq!(editor.problems(), NONE);
}

#[test]
fn a_change_on_disk_is_noticed_and_nothing_else_is_read_again() {
    let mut editor = Editor::inn();
    let first = editor.workspace.refresh();
    assert!(std::sync::Arc::ptr_eq(&first, &editor.workspace.refresh()));
    editor.save("below/cellar.muddl", CELLAR.replace("ring bell", "ring gong!"));
    assert_eq!(
        editor.problems(),
        ["unknown-name below/cellar.muddl: on ring «gong»!: \"It booms.\""]
    );
}

#[test]
fn a_1986_world_stays_one_while_its_first_line_is_typed() {
    let mut editor = Editor::sample();
    editor.replace("SAMPLE.TXT", "*name", "hello\n*name");
    assert!(editor.problems()[0].ends_with("SAMPLE.TXT: «hello»"), "{:?}", editor.problems());
}

#[test]
fn positions_are_right_however_a_file_is_saved() {
    let line = "\u{feff}on\u{a0}ring bell\0: \"é\u{c}\", now bell is quiet";
    let text = format!("{line}\n{CELLAR}").replace('\n', "\r\n");
    let utf16: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1: Vec<_> = text.chars().skip(1).map(|it| it as u8).collect();
    for bytes in [text.as_bytes(), &utf16, &latin1] {
        let mut editor = Editor::inn();
        editor.save("below/cellar.muddl", bytes);
        let found = editor.references("inn.muddl", "states qu|iet");
        assert_eq!(found[0], "below/cellar.muddl: on ring bell\0: \"é \", now bell is «quiet»");
        let found = editor.references("inn.muddl", "now |bell is ringing");
        assert!(found[0].contains("ring «bell»\0:"), "{found:?}");
    }
    // An editor may pass the byte order mark on.
    let mut editor = Editor::inn();
    editor.type_in("below/cellar.muddl", &text.replace("quiet", "😀"));
    assert!(editor.problems()[0].ends_with("now bell is «😀»"), "{:?}", editor.problems());
    assert!(editor.definition("below/cellar.muddl", "now |bell").contains("instrument «bell»"));
    editor.type_in("below/cellar.muddl", &text.replace("bell\0", "gong\0"));
    assert!(editor.problems()[0].contains("«gong»\0"), "{:?}", editor.problems());
}

#[test]
fn columns_count_utf16_units() {
    let mut editor = Editor::inn();
    let at = editor.position("inn.muddl", "now |bell is ringing");
    assert_eq!(at.character, 37);
    let found = editor.references("inn.muddl", "now |bell is ringing");
    assert!(found.iter().any(|it| it.contains("Clañg!\", now «bell» is ringing")), "{found:?}");
}

#[test]
#[cfg(unix)]
fn uris_are_read_as_editors_write_them() {
    for uri in ["file:///a%20b/%c3%A9.muddl", "file:/a b/é.muddl"] {
        assert_eq!(path_of(uri), Some("/a b/é.muddl".into()));
    }
    assert_eq!(uri_of("/a b/é#.muddl".as_ref()), "file:///a%20b/%C3%A9%23.muddl");
    assert_eq!(path_of("untitled:Untitled-1"), None);
}
