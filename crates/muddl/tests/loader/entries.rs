//! `.muddl` files: what they load as, and what is said of their mistakes.

use std::fs;

use mudlark_muddl::{Bundle, Outcome, Prose, World};
use tempfile::TempDir;

use crate::files::write_zip;
use crate::{load, meaning, sole_error};

pub(crate) const PIER: &str = include_str!("pier.muddl");

const HOUSE: &str = "world house\ninclude library\nroom hall\n  north to study\n  thing brass_key\n  \
    container box\nroom study\n";

#[track_caller]
fn modern(text: impl AsRef<[u8]>) -> World {
    load([("w.muddl", text)]).unwrap_or_else(|error| panic!("{error}"))
}

/// What is added to the house, the line of it that is at fault, and part of what is said.
#[rustfmt::skip]
const MISTAKES: &[(&str, usize, &str)] = &[
    ("  scenery desk \"A desk.\n  scenery chair \"A chair.\"", 1, "this text is not closed"),
    ("  scenery desk A fine desk.", 1, "put it in quotes"),
    ("  scenery ruler \"A 12\" ruler.\"", 1, "write the quote before this as `\\\"`"),
    ("  scenery oak desk\non push oak_desk: \"No.\"", 1, "write `oak_desk`"),
    ("  up to wine_cellar\nroom wine-cellar", 2, "write `wine_cellar`"),
    ("  east to kitchn\n  up to kitchn\nroom kitchen", 1, "did you mean `kitchen`?"),
    ("  esat to hall", 1, "did you mean `east`?"),
    ("  east to hall through oak_dor\ndoor oak_door", 1, "did you mean `oak_door`?"),
    ("  east to hall through gate\ndoor gate, locked", 2, "give it `key THING`"),
    ("  east to hall through gate\ndoor gate, key brass key", 2, "join it with `_`"),
    ("  east to hall if chance 50", 1, "only a rule can ask `chance`"),
    ("room hall", 1, "there is already a room `hall`"),
    ("thing ring", 1, "this thing has no place"),
    ("thing ring in hall, carried", 1, "has a place already"),
    ("thing ring in brass_key", 1, "cannot hold things"),
    ("thing ring in hall\n  \"A ring.\"\n  \"Gold.\"", 3, "put `examine` before"),
    ("thing ring in hall\n  description \"Gold.\"", 2, "write `examine \"TEXT\"`"),
    ("thing ring in hall\n  on rub\n  \"Shiny.\"", 2, "indent what happens below it"),
    ("thing ring in hall\n   examine \"Gold.\"\n  \"A ring.\"", 3, "indentation matches no line"),
    ("thing ring in hall, states dull/shiny\n  on rub: now it is shinny", 2, "did you mean `shiny`?"),
    ("thing ring in hall, states a/b\n  when a \"A.\"\n  when a \"B.\"", 3, "already a text for"),
    ("on rub box: now it is shiny\non get box if it is shiny: \"Ooh.\"", 1, "no state `shiny`"),
    ("container a in b\ncontainer b in a", 1, "never in any room"),
    ("person butler in hall\non ask butler: \"Sir?\"", 1, "begin the entry with `thing`"),
    ("instead of taking box: \"No.\"", 1, "write `on VERB THING`"),
    ("# A remark", 1, "a comment begins with `;`"),
    ("// A remark", 1, "a comment begins with `;`"),
    ("on get box\nif you have brass_key: \"No.\"", 1, "indented further than this one"),
    ("on get box\n\"No.\"", 1, "indented further than this one"),
    ("on get box unless dark: \"No.\"", 1, "write `if not`"),
    ("on get box if player has brass_key: \"No.\"", 1, "write `you`"),
    ("on get box if you have the brass key: \"No.\"", 1, "name it in full: `brass_key`"),
    ("on get box if brass_key is in the study: \"No.\"", 1, "cannot ask which room"),
    ("on get box: now brass_key is hidden", 1, "`reveal` and `hide`"),
    ("on get box: go to study, \"Whoosh.\"", 1, "nothing can follow `go to`"),
    ("on get box: \"Heave.\", .get", 1, "runs before all else"),
    ("on get box: start alarm", 1, "there is no event `alarm`"),
    ("on get box\n  if dark: \"Where?\"\n  \"No.\"", 3, "begin it with `otherwise:`"),
    ("on look under box: \"Dust.\"", 1, "a verb is one word"),
    ("on ask box about weather: \"Hm.\"", 1, "a topic is a thing too"),
    ("on north: \"No.\"", 1, "among the room's exits"),
    ("  room attic\n    down to hall\non get box: go to attic", 1, "start it in column 1"),
    ("  east to hall through oak door\ndoor oak_door", 1, "name it in full: `oak_door`"),
    ("  thing ring\n  examine \"Gold.\"", 2, "indent it below the thing"),
    ("thing iron key in hall", 1, "write `iron_key`"),
    ("thing ring in brasskey", 1, "did you mean `brass_key`?"),
    ("thing cook's_hat in hall", 1, "`called \"NAME\"`"),
    ("container tin in hall, states shut/open", 1, "add `starts shut`"),
    ("lamp torch in hall, states off/on", 1, "alight in its first state"),
    ("thing hat in hall, wearable", 1, "begin its entry with `clothing`"),
    ("thing gem, nowhere\non rub box: reveal gem", 2, "`in ROOM, hidden`"),
    ("on pick up box: \"No.\"", 1, "a verb is one word"),
    ("thing radio in hall\n  on switch on: \"Click.\"", 2, "a verb is one word"),
    ("on get box if brass key is held: \"No.\"", 1, "name it in full: `brass_key`"),
    ("on get box: score 1 and hide it", 1, "write a comma"),
    ("on get box: score -1", 1, "write `lose POINTS`"),
    ("on get box: now you have brass_key", 1, "`reveal THING, try get THING`"),
    ("on get box\nreveal brass_key", 1, "indented further than this one"),
    ("on get box\n  end\n  on rub box: \"No.\"", 3, "a rule cannot come within another"),
    ("include atic\non get trunk: \"No.\"", 1, "there is no file `atic.muddl`"),
    ("include ../attic", 1, "not in the world's folder"),
    ("*text\n300 Hello.\nroom attic\n  down to hall", 3, "an entry cannot follow a `*section`"),
];

#[test]
fn one_mistake_gives_one_message_at_its_own_line() {
    for &(added, line, said) in MISTAKES {
        let error = load([("w.muddl", format!("{HOUSE}{added}\n"))]).map(drop).expect_err(added);
        let [only] = error.diagnostics() else { panic!("{added}\n{error}") };
        let told = format!("{}; {}", only.message, only.help.as_ref().unwrap());
        let is_there = only.excerpts[0].line == HOUSE.lines().count() + line;
        assert!(is_there && told.contains(said), "{added}\n{error}");
    }
}

#[test]
fn informs_punctuation_is_not_passed_over_in_silence() {
    let warnings = |rule: &str| modern(format!("{HOUSE}on get box: {rule}\n")).warnings().to_vec();
    assert!(warnings("hide it; score 5")[0].message.contains("`;` begins a comment"));
    assert!(warnings("\"No[if dark], never[end if].\"")[0].message.contains("as it is written"));
    assert_eq!(warnings("hide it ; score comes later"), []);
}

#[test]
fn a_world_without_the_library_is_told_only_that() {
    let without = |line| sole_error(load([("w.muddl", HOUSE.replace("include library", line))]));
    assert!(without("").ends_with("add the line `include library`"));
    assert!(without("include libary").ends_with("did you mean `library`?"));
}

#[test]
fn a_file_means_the_same_however_it_was_saved() {
    let clean = meaning(&modern(PIER));
    let utf16 = PIER.encode_utf16().flat_map(u16::to_le_bytes);
    let curly = PIER.replace("\"Roll up!\"", "“Roll up!”");
    for variant in [
        PIER.replace('\n', "\r\n").into_bytes(),
        PIER.replace('\n', "  \n").replace("gong.  ", "gong.").into_bytes(),
        PIER.replace("\n    if", "\n \tif").replace("thing ", "Thing\t").into_bytes(),
        format!("\u{feff}{}", curly.trim_end()).into_bytes(),
        [0xff, 0xfe].into_iter().chain(utf16).collect(),
    ] {
        assert!(meaning(&modern(&variant)) == clean, "{}", String::from_utf8_lossy(&variant));
    }
}

#[test]
fn a_text_flows_unless_its_quote_ends_a_line() {
    let world = modern(PIER);
    let gate = &world[world.room_named("gate").unwrap()];
    let described = "Turnstiles, and a smell of vinegar.\n\nThe pier is south.";
    assert_eq!(gate.description, Some(Prose::Flowing(described.into())));
    for prose in [
        Prose::Verbatim("NO DOGS\n  NO BALL GAMES".into()),
        Prose::Flowing("Splash! \"Again!\" cry the gulls.".into()),
        Prose::Flowing("Bong; bong!".into()),
    ] {
        assert!(world.texts().iter().any(|(_, text)| text.prose == prose), "{prose:?}");
    }
}

#[test]
fn the_way_back_is_added_only_where_it_is_plain_and_free() {
    let ways_from_attic = |exit: &str, own: &str| {
        let world = modern(format!("{HOUSE}  up {exit}\nroom attic\n  {own}\n"));
        let exits = world[world.room_named("attic").unwrap()].exits.iter().map(|&it| &world[it]);
        let moves = exits.filter(|it| matches!(it.outcome, Outcome::Move(_)));
        moves.map(|it| world[it.directions[0]].name.to_string()).collect::<Vec<_>>()
    };
    assert_eq!(ways_from_attic("to attic", "elsewhere \"Eaves.\""), ["down"]);
    assert_eq!(ways_from_attic("to attic", "west to study"), ["west"]);
    assert!(ways_from_attic("to attic", "down \"Too steep.\"").is_empty());
    assert!(ways_from_attic("to attic, one way", "").is_empty());
    assert!(ways_from_attic("to attic if you have box", "").is_empty());
}

#[test]
fn includes_come_from_subfolders_on_disk_and_in_a_zip() {
    let main = format!("{HOUSE}include upstairs/attic\n");
    let files: [(&str, &[u8]); 3] = [
        ("house.muddl", main.as_bytes()),
        ("upstairs/attic.muddl", b"room long_attic_one\ninclude eaves\n"),
        ("upstairs/eaves.muddl", b"room long_attic_two\n"),
    ];
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("upstairs")).unwrap();
    files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    write_zip(&folder.path().join("all.zip"), &files);
    for name in ["", "house.muddl", "all.zip"] {
        let world = Bundle::open(&folder.path().join(name)).unwrap().load(None).unwrap();
        let room = world.room_named("long_attic_two").unwrap();
        assert_eq!(world.locate(world[room].span).file, "upstairs/eaves.muddl");
    }
}

#[test]
fn a_state_by_number_must_be_one_that_the_thing_has() {
    let bell = "thing bell in hall, states still/ringing\n  on ring: now it is 2\n";
    let error = sole_error(load([("w.muddl", format!("{HOUSE}{bell}"))]));
    assert!(error.contains("0 to 1"), "{error}");
}

#[test]
fn many_verbs_with_many_branches_are_refused_within_the_memory_cap() {
    let verbs: Vec<_> = (0..20_000).map(|it| format!("v{it}")).collect();
    let rule = format!("on {}\n{}", verbs.join("/"), "  if dark: \"No.\"\n".repeat(20_000));
    let error = sole_error(load([("w.muddl", format!("{HOUSE}{rule}"))]));
    assert!(error.starts_with("limit: the entries come to more than"), "{error}");
}

#[test]
fn alternatives_that_multiply_are_refused() {
    let rule = format!("on get box if dark{}: \"No.\"", " and in hall/study".repeat(40));
    let error = sole_error(load([("w.muddl", format!("{HOUSE}{rule}\n"))]));
    assert!(error.starts_with("limit: the entries come to more than 4000000 parts"), "{error}");
}
