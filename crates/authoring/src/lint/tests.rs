use mudlark_muddl::Bundle;

use super::*;
use crate::fixture::{edited_lodge, source, world};

const BELL: &str = "class\tchime\nobject\tbell\tchime\t10\t0\n";
const A_BELL: &str = "bell\tyard\t0\t1\t2\n";
const TWO_ROOMS: &str = "yard\tstartrm\n\tYard.\norchard\n\tOrchard.\n";

fn codes(world: &World) -> String {
    lint(world, &[]).iter().map(|warning| warning.code).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn check(sections: &[(&str, &str)], expected: &str) {
    assert_eq!(codes(&world(sections)), expected);
}

/// Checks rules for the verb `ring`, written with spaces and separated by commas.
#[track_caller]
fn check_rules(rules: &str, expected: &str) {
    let line = |rule: &str| format!("action\tring\t{}\n", rule.replace(' ', "\t"));
    let words = BELL.to_owned() + &rules.split(", ").map(line).collect::<String>();
    check(&[("vocabulary", &words), ("objects", A_BELL)], expected);
}

#[test]
fn rules_that_never_match() {
    check_rules("chime none null null 0 0", "");
    check_rules("bell none null null 0 0", "never-matches");
    check_rules("none something null null 0 0", "never-matches");
    check_rules("anything none ifhere bell 0 0", "never-matches");
}

#[test]
fn a_rule_is_shadowed_by_one_that_is_as_wide_and_as_sure() {
    for first in ["none none null null", "something none null null", "chime none ifprop null"] {
        check_rules(&format!("{first} 0 0, chime none ifprop null 0 0"), "shadowed-rule");
    }
    check_rules("none none ifwiz null 0 0, chime chime ifwiz null 0 0", "shadowed-rule");
}

#[test]
fn a_rule_is_not_shadowed_by_one_that_may_pass_it_on() {
    for first in [
        "chime none ifprop null 1 0",
        "chime chime null null 0 0",
        "none chime null null 0 0",
        "none none inc null 0 0",
        "chime none ifr null 50 0",
        "chime none holdfirst null 0 0",
    ] {
        check_rules(&format!("{first}, chime none ifr null 50 0"), "");
    }
}

#[test]
fn a_shadowed_rule_points_at_both_lines() {
    let rule = "action\thum\tnone\tnone\tnull\tnull\t0\t0\n";
    let warnings = lint(&world(&[("vocabulary", &rule.repeat(2))]), &[]);
    let [later, earlier] = &warnings[0].excerpts[..] else { panic!("{warnings:?}") };
    assert_eq!(later.line, earlier.line + 1);
}

#[test]
fn props_out_of_range() {
    check_rules("chime none ifprop null 1 0", "");
    check_rules("chime none ifprop null 2 0", "prop-out-of-range");
    check_rules("none none set bell 2 0", "prop-out-of-range");
    check(&[("vocabulary", BELL), ("objects", "bell\tyard\t2\t1\t0\n")], "prop-out-of-range");
}

#[test]
fn texts_and_demons() {
    check_rules("none none null null 7 0 -3", "undefined-text undefined-demon");
    check(&[("text", "1\tOne.\n1\tWon.\n")], "duplicate-text unused-text");
    check(&[("demons", &"1\tgo\tnone\tnone\t5\n".repeat(2))], "duplicate-demon unused-demon");
    let hum = |values| format!("action\thum\tnone\tnone\tnull\tnull\t{values}\n");
    check(&[("vocabulary", &hum("0\t1")), ("text", "1\tOne.\n")], "silent-message");
    check(&[("vocabulary", &hum("1\t1")), ("text", "1\t?\n")], "missing-book");
}

#[test]
fn words() {
    check(&[("vocabulary", BELL)], "unused-object-word");
    check(&[("vocabulary", &format!("{BELL}syn\tbell\tgo\n"))], "hidden-word unused-object-word");
    check(&[("vocabulary", &BELL.replace("chime", "bell")), ("objects", A_BELL)], "hidden-word");
}

#[test]
fn the_originals_quirks() {
    let travel = ("travel", "yard\tn\torchard\tin\norchard\tn\tyard\tout\n");
    let fixed = ("objects", "bell\tyard\torchard\t0\t0\t0\nbell\tyard\tyard\t0\t0\t0\n");
    check(&[("rooms", TWO_ROOMS), ("vocabulary", BELL), fixed, travel], "leaking-fixture");
    let words = format!("{BELL}\tbox\tchime\t5\t0\n");
    let boxes = "box\tyard\t0\t0\t0\tcontains\t99\nbell\tbox\t0\t0\t0\nbox\tyard\t0\t0\t0\n";
    check(&[("vocabulary", &words), ("objects", boxes)], "inherited-weight");
}

#[test]
fn rooms_and_exits() {
    let check_travel =
        |lines, expected| check(&[("rooms", TWO_ROOMS), ("travel", lines)], expected);
    check_travel("", "unreachable-room no-way-out");
    check_travel("yard\tn\torchard\tin\n", "no-way-out");
    check_travel("yard\tn\torchard2\tin\norchard\tn\tyard\tout\n", "name-collision");
    check_travel("yard\tn\torchard\tin\n\t0\tin\norchard\tn\tyard\tout\n", "dead-exit");
    check(&[("rooms", "yard\tstartrm\tchain\tmoon\tcrater\n")], "chain-to-nowhere");
}

#[test]
fn a_key_behind_its_own_door_is_one_warning_in_a_muddl_world() {
    let source = "world w\ninclude library\ndoor gate, key peg\nthing peg in loft\n  \"A peg.\"\n\
        room yard \"Yard.\"\n  north to barn through gate\n\
        room barn \"Barn.\"\n  up to loft\nroom loft \"Loft.\"\n";
    let world = Bundle::from_files([("w.muddl", source)]).load(None).unwrap();
    assert_eq!(codes(&world), "unreachable-room");
}

#[test]
fn what_is_proved_impossible() {
    let summary = |old, new| {
        let warnings = lint_for(&edited_lodge(old, new), &[], &|code| code != "no-way-out");
        warnings.iter().map(|it| format!("{}: {}", it.code, it.message)).collect::<Vec<_>>()
    };
    assert_eq!(
        summary("key\tporch", "key\tcellar")[..2],
        [
            "unreachable-room: no player can reach `hall`: it needs the way from `porch`, which \
             needs `door` at prop 0, which needs `key`, which starts in `cellar`, and nobody can \
             get there first",
            "unreachable-room: no player can reach `cellar`: it lies beyond `hall`",
        ]
    );
    let never = summary("key\tporch\t0\t0\t1", "key\tporch\t0\t0\t1\t-1");
    assert!(
        never[0].ends_with("nothing ever creates `key`") && never[2].starts_with("never-created")
    );
    assert_eq!(
        summary("", ""),
        [
            "unscorable-treasure: `pearl` can never be scored: nothing lets a player take `pearl` out of `box`"
        ]
    );
}

#[test]
fn a_broken_rule_comes_before_a_copy_of_a_sound_one() {
    let sound = "chime none null null 0 0";
    check_rules(
        &format!("{sound}, {sound}, bell none null null 0 0"),
        "never-matches shadowed-rule",
    );
}

#[test]
fn line_ends_alone_are_not_a_fault() {
    let load = |text: String| Bundle::from_files([("WORLD.TXT", text)]).load(None).unwrap();
    assert_eq!(codes(&load(source(&[]))), "");
    assert_eq!(codes(&load(source(&[]).replace("0\t0\t24", "sunday\t0\t24"))), "not-1986");
}

#[test]
fn a_comment_allows_one_warning() {
    let check_words = |words: &str, expected| check(&[("vocabulary", words)], expected);
    let (bell, gong) = ("object\tbell\ttreasure\t1\t1", "object\tgong\ttreasure\t1\t1\n");
    for allowed in [
        format!(";allow(unused-object-word) for later\n{bell}\n"),
        format!("{bell}\t; allow(unused-object-word)\n"),
        format!("{bell}\n;allow(unused-object-word Bell)\n"),
    ] {
        check_words(&(allowed + gong), "unused-object-word");
    }
    check_words(&format!("{bell}\n{gong};allow(unused-object-word *)\n"), "");
    check_words(";allow(unused-txt)\n;allow players to swim\n", "unknown-code");
}

#[test]
fn every_lint_is_documented() {
    let manual = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/lints.md");
    let manual = std::fs::read_to_string(manual).unwrap();
    for code in Lint::CODES {
        assert!(manual.contains(&format!("| `{code}` |")), "{code}");
    }
}

#[test]
fn warnings_past_the_limit_are_cut_short_and_say_so() {
    let last_warning = |count| {
        let words = (0..count).map(|index| format!("object\tx{index}\tchime\t1\t0\n"));
        let words = format!("class\tchime\n{}", words.collect::<String>());
        let warnings = lint(&world(&[("vocabulary", &words)]), &[]);
        (warnings.len(), warnings.last().unwrap().code)
    };
    assert_eq!(last_warning(MOST_FINDINGS), (MOST_FINDINGS, "unused-object-word"));
    assert_eq!(last_warning(MOST_FINDINGS + 1), (MOST_FINDINGS + 1, "limit"));
}
