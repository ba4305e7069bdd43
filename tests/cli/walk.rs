//! `mudlark walk`.

use crate::support::{Output, Sandbox, shared};

/// From the seed 1, x is 700446 and then 2017459. These are 0 mod 3 and 1 mod 2, so the loose egg
/// is at the start and the nest in the creek.
pub(crate) const MARSH: &str = include_str!("worlds/marsh.txt");

fn walk(flags: &[&str], input: impl AsRef<[u8]>) -> Output {
    Sandbox::new().write("mud.txt", MARSH).run_with_input(&[&["walk"], flags].concat(), input)
}

#[test]
fn it_counts_the_objects_in_each_room_entered() {
    let output = walk(&[], "1\nSTART\nn s N\n");
    assert_eq!((output.success(), &*output.stderr), ("1 2 1 Reeds.\n", ""));
}

#[test]
fn the_seed_moves_objects_in_lists() {
    // From 2, x is 700891 and then 118315, so the egg is in the reeds.
    assert_eq!(walk(&[], "2\nstart\nn s\n").success(), "2 1 Sea wall.\n");
    assert_eq!(walk(&[], "2097171\nstart\nn s\n").success(), "2 1 Sea wall.\n");
}

#[test]
fn a_room_name_counts_to_six_characters_and_a_shared_title_is_followed() {
    assert_eq!(walk(&[], "1\nReedbeds\nsouth\n").success(), "2 Sea wall.\n");
    assert_eq!(walk(&[], "1\nhide\ns\n").success(), "2 Reeds.\n");
}

#[test]
fn a_tag_as_written_beats_its_synonyms() {
    assert_eq!(walk(&[], "1\ncreek\nn\n").success(), "1 Bird hide.\n");
    assert_eq!(walk(&[], "1\ncreek\nnorth\n").success(), "2 Sea wall.\n");
}

#[test]
fn brackets_are_part_of_a_tag() {
    assert_eq!(walk(&[], "1\nhide\n[e n w]\n").success(), "2 1 2 Reeds.\n");
    assert_eq!(
        walk(&[], "1\nstart\nn n e\n").failure(),
        "mudlark: step 3 is blocked: there is no way `e` from hide (Bird hide.); \
         its exits are: [e s w]\n"
    );
}

#[test]
fn each_open_reading_offers_the_other_answer() {
    let once = walk(&[], "1\nreedbed\nn\n");
    assert_eq!(once.success(), "1 Bird hide.\n");
    assert!(once.stderr.ends_with("`--repeats twice` the answer is:\n2 Bird hide.\n"), "{once:?}");
    assert_eq!(walk(&["--repeats", "twice"], "1\nreedbed\nn\n").success(), "2 Bird hide.\n");

    let first = walk(&[], "1\nstart\ne\n");
    assert_eq!(first.success(), "1 Reeds.\n");
    assert!(first.stderr.ends_with("`--exit last` the answer is:\n1 Bird hide.\n"), "{first:?}");
    assert_eq!(walk(&["--exit", "last"], "1\nstart\ne\n").success(), "1 Bird hide.\n");
    assert!(walk(&[], "1\nstart\ne n\n").stderr.contains("`--exit last` step 2 is blocked"));
    assert!(walk(&[], "1\nstart\ne [e\n").failure().contains("With `--exit last` the walk is not"));
}

#[test]
fn explain_shows_each_room_before_the_answer() {
    let expected = "\
Start in hide (Bird hide.)
  1. s -> creek (Reeds.): 2 (nest, heron)
  2. north -> start (Sea wall.): 2 (egg, gate)
2 2 Sea wall.
";
    assert_eq!(walk(&["--explain"], "1\nhide\ns north\n").success(), expected);
}

#[test]
fn pasted_and_windows_input_works() {
    let notepad = "\u{feff}1\r\nstart\r\nn s".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let pasted = "input data:\n\n  1 \n start\u{200b}\n n\u{a0}\n s\n\nanswer:\n0 0 Moon.".into();
    for input in [notepad, pasted, b"1\rstart\rn\xa0s\r\x1a".to_vec(), b"1 start n s".to_vec()] {
        assert_eq!(walk(&[], &input).success(), "1 2 Sea wall.\n");
    }
}

#[test]
fn bad_input_is_named() {
    for (input, complaint) in [
        ("", "there is no input"),
        ("start\nn\n", "the seed must be a whole number"),
        ("1\n", "there is no start room"),
        ("1\nstart\n", "there are no directions"),
        ("1\ncreak\nn\n", "has no room `creak`; did you mean `creek`?"),
        ("1\nstart\n\x1b[2J\n", "no way `\u{fffd}[2j`"),
    ] {
        let output = walk(&[], input);
        assert!(output.failure().contains(complaint) && output.stdout.is_empty(), "{output:?}");
    }
}

#[test]
fn without_a_world_it_uses_the_installed_one_or_says_how_to_get_it() {
    let sandbox = Sandbox::new();
    sandbox.write("input.txt", "1\nstart\nn\n");
    assert!(sandbox.run(&["walk", "input.txt"]).failure().contains("run `mudlark fetch mud1`"));
    sandbox.write("data/worlds/mud1/MUD.TXT", MARSH);
    assert_eq!(sandbox.run(&["walk", "input.txt"]).success(), "1 Reeds.\n");
    sandbox.write("Mud.txt", MARSH.replace("Reeds.", "Rushes."));
    assert_eq!(sandbox.run(&["walk", "input.txt"]).success(), "1 Rushes.\n");
}

#[test]
#[ignore = "needs ../shared"]
fn every_recorded_case_passes_on_mud1() {
    let cases = std::fs::read_to_string(shared("walk/cases.jsonl")).unwrap();
    let (sandbox, world) = (Sandbox::new(), shared("worlds/mud1"));
    assert_eq!(cases.lines().count(), 300);
    for case in cases.lines() {
        let case: serde_json::Value = serde_json::from_str(case).unwrap();
        let input = case["input"].as_str().unwrap();
        let output = sandbox.run_with_input(&["walk", "--world", &world], input);
        assert_eq!(output.success().trim_end(), case["answer"], "{input}");
        let other = output.stderr.split_once("`--repeats twice` the answer is:\n");
        let other = other.and_then(|(_, rest)| rest.lines().next());
        assert_eq!(other, case["answer_repeats_twice"].as_str(), "{input}");
    }
}
