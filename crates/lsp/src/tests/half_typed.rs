//! Whatever is typed, each request is answered, with ranges that are in their files.

use std::cell::RefCell;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::*;

#[rustfmt::skip]
const SCRAPS: [&str; 28] = [
    "", "", "\"", "“", "\n", "\r", "\r\n", "\n  ", "\t", " ", ";", ":", ",", "/", "*", "\n*", "\n@",
    " @libdmn ", "\ninclude ", "-", "<", ".", "😀", "é", "\0", "\u{feff}", "\u{a0}", "qqblank",
];

#[rustfmt::skip]
const METHODS: [&str; 8] = [
    "completion", "definition", "documentHighlight", "documentSymbol", "hover", "prepareRename",
    "references", "rename",
];

fn survives(cases: u32, editor: Editor, file: &str, original: &str) {
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(1986),
        failure_persistence: None,
        ..Config::default()
    };
    let length = prop_oneof![4 => 0..3_usize, 2 => 0..40_usize, 1 => Just(usize::MAX)];
    let edits = prop::collection::vec((any::<Index>(), length, select(&SCRAPS[..])), 1..4);
    let editor = RefCell::new(editor);
    let outcome = TestRunner::new(config).run(&edits, |edits| {
        let (mut text, mut cursor) = (original.to_owned(), 0);
        for (at, length, scrap) in edits {
            let start = text.floor_char_boundary(at.index(text.len() + 1));
            text.replace_range(
                start..text.floor_char_boundary(start.saturating_add(length)),
                scrap,
            );
            cursor = start + scrap.len();
        }
        let lines: Vec<_> = text[..cursor].split('\n').collect();
        let character = lines[lines.len() - 1].encode_utf16().count();
        ask_all(
            editor.borrow_mut().type_in(file, &text),
            file,
            &text,
            Position { line: lines.len() - 1, character },
        );
        Ok(())
    });
    outcome.unwrap();
}

fn ask_all(editor: &mut Editor, file: &str, text: &str, position: Position) {
    let (text, path) = (Text::new(text.into()), editor.path(file));
    for method in METHODS {
        let answer =
            editor.request(method, file, json!({ "position": position, "newName": "fresh" }));
        assert!(answer.is_ok() || method.ends_with("ename"), "{answer:?}");
        assert_within(&answer.unwrap_or_default(), &text, &uri_of(&path));
    }
    let problems = crate::diagnostics::check(&editor.workspace.refresh()).remove(&path);
    assert_within(&problems.into(), &text, &uri_of(&path));

    let tokens = editor.request("semanticTokens/full", file, json!({})).unwrap();
    let tokens: Vec<_> = list(&tokens["data"]).map(|it| it.as_u64().unwrap() as usize).collect();
    let (mut line, mut start, mut end) = (0, 0, 0);
    for &[down, along, length, ..] in tokens.as_chunks::<5>().0 {
        (line, start) = (line + down, if down == 0 { start + along } else { along });
        assert!(down > 0 || start >= end, "tokens overlap on line {line}");
        end = start + length;
        assert!(end <= text.line(line).encode_utf16().count());
    }
}

/// Checks every range in an answer, but for those in other files.
fn assert_within(value: &Value, text: &Text, uri: &str) {
    if value.get("start").is_some() {
        let Range { start, end } = range_of(value);
        assert!(start <= end && end.line < text.line_count(), "{value}");
        assert!(end.character <= text.line(end.line).encode_utf16().count(), "{value}");
    } else if let Some(selection) = value.get("selectionRange").map(range_of) {
        // VS Code refuses a whole outline for the lack of either.
        let whole = range_of(&value["range"]);
        assert!(whole.start <= selection.start && selection.end <= whole.end, "{value}");
        assert_ne!(value["name"], "");
    }
    let is_here = value.get("uri").is_none_or(|it| it == uri);
    let fields = value.as_object().into_iter().flatten();
    let fields = fields.filter(|(key, _)| is_here && (!key.starts_with("file:") || *key == uri));
    fields.map(|it| it.1).chain(list(value)).for_each(|it| assert_within(it, text, uri));
}

#[test]
fn a_half_typed_muddl_file_is_survived() {
    survives(30, Editor::inn(), "inn.muddl", INN);
}

#[test]
fn a_half_typed_1986_file_is_survived() {
    survives(30, Editor::sample(), "SAMPLE.TXT", SAMPLE);
}

#[test]
fn a_problem_ends_with_its_line_though_an_include_lengthens_it() {
    let text = SAMPLE.replacen("@libtop", ":@libtop", 1);
    let top = Position { line: 0, character: 0 };
    ask_all(Editor::sample().type_in("SAMPLE.TXT", &text), "SAMPLE.TXT", &text, top);
}

#[test]
#[ignore = "takes minutes"]
fn slow_many_half_typed_files_are_survived() {
    survives(1500, Editor::inn(), "inn.muddl", INN);
    survives(1500, Editor::sample(), "SAMPLE.TXT", SAMPLE);
    survives(300, Editor::inn(), "below/cellar.muddl", CELLAR);
}

#[test]
fn a_position_beyond_the_file_is_survived() {
    let position = Position { line: usize::MAX, character: usize::MAX };
    let mut editor = Editor::inn();
    for method in METHODS {
        let answer = editor.request(method, "inn.muddl", json!({ "position": position }));
        assert_eq!(answer.is_err(), method.ends_with("ename"), "{method}");
    }
}
