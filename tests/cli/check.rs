//! `mudlark check`, and what a WORLD argument may be.

use serde_json::{Value, json};

use crate::support::{Output, Sandbox};
use crate::walk::MARSH;

fn json_of(output: &Output) -> Value {
    serde_json::from_str(&output.stdout).unwrap()
}

#[test]
fn a_sound_world_gets_its_census() {
    let sandbox = Sandbox::new();
    let output = sandbox.write("marsh.txt", MARSH).run(&["check", "marsh.txt"]);
    assert!(output.success().starts_with("The world marsh loads (1984 dialect).\n      4 rooms\n"));
    assert_eq!(output.stderr, "");
    let counts = json!({
        "rooms": 4, "objects": 6, "mobiles": 1, "classes": 1,
        "rules": 1, "exits": 9, "demons": 0, "texts": 0,
    });
    let report = json_of(&sandbox.run(&["check", ".", "--json"]));
    assert_eq!((&report["counts"], &report["diagnostics"]), (&counts, &json!([])));
}

#[test]
fn errors_go_to_standard_error_or_into_the_json() {
    let sandbox = Sandbox::new();
    sandbox.write("w/marsh.txt", MARSH.replace("\tcreek\t[", "\tcreak\t[").replace(".go", ".goo"));
    let output = sandbox.run(&["check", "w"]);
    assert!(output.failure().contains("marsh.txt:47:8\n") && !output.stderr.contains('\x1b'));
    assert!(output.stderr.ends_with("Found 2 errors.\n") && output.stdout.is_empty(), "{output:?}");

    let output = sandbox.run(&["check", "w", "--json"]);
    assert_eq!(output.failure(), "");
    let second = json!({
        "severity": "error", "code": "unknown-room", "file": "marsh.txt", "line": 47, "column": 8,
        "message": "there is no room `creak`", "help": "did you mean `creek`?",
    });
    let report = json_of(&output);
    assert_eq!((&report["counts"], &report["diagnostics"][1]), (&Value::Null, &second));
}

#[test]
fn warnings_fail_only_when_denied() {
    let sandbox = Sandbox::new();
    sandbox.write("marsh.txt", MARSH.replace("reedbed\tdeath", "reedbed\tdeath light"));
    let output = sandbox.run(&["check", "."]);
    assert!(
        output.success().contains("4 rooms") && output.stderr.contains("warning[ignored-text]")
    );
    assert!(sandbox.run(&["check", ".", "--deny", "warnings"]).failure().contains("ignored-text"));
}

#[test]
fn a_world_may_be_installed_and_may_be_picked_by_name() {
    let sandbox = Sandbox::new();
    assert!(sandbox.run(&["check", "mud1:valley"]).failure().contains("run `mudlark fetch mud1`"));
    sandbox.write("data/worlds/mud1/MUD.TXT", MARSH).write("data/worlds/mud1/VALLEY.TXT", MARSH);
    for (argument, name) in [
        ("mud1", "mud"),
        ("MUD1:Valley", "valley"),
        ("data/worlds:valley", "valley"),
        ("data/worlds/mud1/MUD.TXT:valley", "valley"),
    ] {
        let output = sandbox.run(&["check", argument]);
        assert!(output.success().starts_with(&format!("The world {name} ")), "{output:?}");
    }
    assert!(sandbox.run(&["check", "mud1:moon"]).failure().contains("it has: mud, valley"));
}

#[test]
fn a_world_that_is_not_there_is_named_in_either_form() {
    let sandbox = Sandbox::new();
    for argument in ["atlantis", "sunk/atlantis.txt"] {
        assert!(sandbox.run(&["check", argument]).failure().contains(argument));
        let report = json_of(&sandbox.run(&["check", argument, "--json"]));
        assert!(report["diagnostics"][0]["message"].as_str().unwrap().contains(argument));
    }
}
