//! `.muddl` worlds as they are played and debugged, and the mistakes of 1986 ones.

use std::fs;

use serde_json::Value;

use crate::play;
use crate::support::{Sandbox, assert_shows};

const CLOAK: &str = include_str!("../../worlds/cloak.muddl");

const HOUSE: &str = r#"world house
include library
room great_hall "Hall."
  north to study through oak_door
  east to pantry through hatch
  down to cellar
  west to study if you have hat and bell is ringing else "Not yet."
  thing iron_key
  thing brass_key
  supporter table, examine "Deal."
  thing button on table, fixed
    on push: now trapdoor is open
  thing idol on table
    on get: "It is cursed."
  up to loft through trapdoor
  clothing hat
  thing bell, states still/ringing
    on ring: now it is ringing, after 2: now it is still
  scenery notice "It is a notice."
    on read: "KEEP OUT"
    on press: "It crackles."
room loft
door trapdoor, starts locked
room study "Study."
room pantry "Pantry."
room cellar "Cellar." dark
  scenery walls "Wet."
door oak_door, key iron_key
door hatch, key brass_key
on examine me: "Handsome."
*vocabulary
object big_gong $thing 100 0
*objects
big_gong great_hall 0 0 1
0 A gong.
"#;

/// Ada plays a script in a world, and it must meet its expectations.
#[track_caller]
fn check(world: &str, script: &str) {
    let (sandbox, script) = (Sandbox::new(), format!("/join ada female\n{script}\n"));
    sandbox.write("w.muddl", world).run(&["check", "w.muddl", "--deny", "warnings"]).success();
    sandbox.run_with_input(&["run", "--quiet", "--world", "w.muddl", "-"], script).success();
}

#[test]
fn a_new_world_is_one_short_file_that_can_be_won() {
    let sandbox = Sandbox::new();
    sandbox.run(&["new", "here/my_bay.muddl"]).success();
    assert_eq!(fs::read_dir(sandbox.path("here")).unwrap().count(), 1);
    assert!(sandbox.run(&["new", "here/my_bay.muddl"]).failure().contains("already exists"));
    let world = sandbox.read("here/my_bay.muddl");
    assert!(world.lines().count() <= 90 && world.contains("\nworld my_bay\n"));
    check(
        &world,
        "ada> search pots, get key, unlock door, north, get lamp, light it, down, get coin
        ada> up, south, throw coin
        ada~ Plink!
        ada~ you have 50 points",
    );
}

#[test]
fn cloak_of_darkness_follows_its_specification() {
    assert!(CLOAK.lines().count() <= 100);
    let finish = "ada> west, hang cloak on hook\nada> east, south, read message";
    check(
        CLOAK,
        &format!(
            "ada~ Roger Firth
            /expect velvet_cloak is worn
            ada> north, drop cloak
            ada~ rain has not finished
            ada~ no place to leave
            ada> south
            ada!~ sawdust
            ada> score, north
            /expect message is crisp
            {finish}
            ada~ You have won
            ada~ 2 points"
        ),
    );
    let ending = |blunders: &str, said: &str| {
        check(CLOAK, &format!("ada> south\n{blunders}\nada> north\n{finish}\nada~ {said}"));
    };
    ending("ada> jump", "You have won");
    ending("ada> jump\nada> read message", "You have lost");
    ending("ada> east", "You have lost");
    check(CLOAK, "ada> west, drop cloak, east, south, read message\nada~ won\nada~ 1 point");
    check(
        CLOAK,
        "ada> west, hang cloak on hook\nada> get cloak, hang cloak on hook\n/expect ada score 1",
    );
}

#[test]
fn an_ending_offers_to_undo_or_restart() {
    let lines = "w\ndrop cloak\ne\ns\nread message\nundo\nn\ns\nread message\nrestart\nyes\ni\n";
    let shown = play::play(Sandbox::new().write("c.muddl", CLOAK), &["c.muddl"], lines);
    let offer = "RESTART, UNDO your last move, or QUIT?";
    assert_shows(&shown, &["won", offer, "Opera House", offer, "November", "Worn: velvet cloak"]);
}

#[test]
fn each_door_has_its_own_key_and_its_own_two_rooms() {
    check(
        HOUSE,
        "ada> get iron key, unlock hatch with iron key
        ada~ doesn't fit
        ada> get brass key, unlock hatch
        /expect hatch is open
        /expect oak_door is locked
        ada> east
        ada~ The hatch stands open.
        ada!~ oak door
        ada> lock hatch, west
        ada~ The hatch is in the way.
        ada> open hatch with brass key, west
        /expect ada in great_hall
        /expect ada not in pantry",
    );
}

#[test]
fn things_are_worn_and_put_on_others_and_called_by_their_names() {
    check(
        HOUSE,
        "ada> wear hat
        /expect hat is worn
        ada> put hat on table
        ada~ You put the hat on the table.
        /expect hat is off
        ada> get key
        ada~ the iron key or the brass key
        ada> get gong
        ada~ You take the big gong.
        ada> examine me
        ada| Handsome.
        ada> down
        ada> examine walls
        ada~ need a light for that",
    );
}

#[test]
fn what_is_on_a_supporter_is_within_reach_of_every_rule() {
    check(
        HOUSE,
        "ada> get hat, put hat on table
        ada> examine table
        ada~ Deal.
        ada~ On the table:
        ada> wear hat
        /expect hat is worn
        ada> get idol from table
        ada| It is cursed.
        ada> get button from table
        /expect button in table
        ada> push button, up
        /expect ada in loft",
    );
}

const YARD: &str = r#"world yard
include library
room yard
  down to pit
  thing gate, fixed, key iron_key
  thing iron_key
  thing brass_key
  supporter stool
    on sit on it: "It holds."
  supporter bench
  container tin on bench, states open/shut, starts shut
  thing pin in tin
  thing cup on bench
  scenery well
    on look at it: "Deep."
  thing gull, roams 9
    on meeting if first time: after 2: score 1
  before any except go/look if gate is shut: "Hush."
room pit, dark
  container urn, fixed
  thing ash in urn
event drip every 20 if in pit: "Drip."
"#;

#[test]
fn what_is_written_plainly_plays_plainly() {
    check(
        YARD,
        "ada> sit on stool
        ada| It holds.
        ada> examine well
        ada| Deep.
        ada> down
        ada> search urn
        ada~ need a light
        ada> up, unlock gate, open gate
        ada~ open already
        ada> close gate
        /expect gate is shut",
    );
    let lines = "get key\nthe brass one\nopen tin\nget pin\nget all\n";
    let shown = play::play(Sandbox::new().write("y.muddl", YARD), &["y.muddl"], lines);
    assert_shows(
        &shown,
        &[
            "Say which.",
            "You take the brass key.",
            "*get pin\nYou take the pin from the tin.",
            "You take the cup from the bench.",
        ],
    );
    assert!(!shown.contains(": nothing") && !shown.contains(": something"), "{shown}");
}

#[test]
fn the_atlas_shows_no_name_that_the_loader_made_up() {
    let sandbox = Sandbox::new();
    sandbox.write("y.muddl", YARD).run(&["map", "y.muddl", "--output", "y.html"]).success();
    let page = sandbox.read("y.html");
    let (_, rest) = page.split_once("id=\"details\"").unwrap();
    let json = rest.split_once('>').unwrap().1.split("</script>").next().unwrap();
    let details: Value = serde_json::from_str(json).unwrap();
    let fields = [
        ("objects", "label"),
        ("classes", "name"),
        ("rules", "command"),
        ("rules", "does"),
        ("demons", "title"),
        ("demons", "does"),
    ];
    let mut shown = String::new();
    for (list, field) in fields {
        shown.extend(details[list].as_array().unwrap().iter().map(|it| it[field].to_string()));
    }
    assert!(!shown.contains('$'), "{shown}");
    for name in ["any verb", "drip", "after 2", "meeting", "`first time`"] {
        assert!(shown.contains(name), "{name}");
    }
}

#[test]
fn a_rule_for_a_synonym_is_for_that_word_alone() {
    check(
        HOUSE,
        "ada> read notice
        ada| KEEP OUT
        ada> examine notice
        ada| It is a notice.
        ada> press notice
        ada| It crackles.
        ada> push notice
        ada~ stays as it was
        ada> read bell
        ada~ learn nothing new",
    );
}

#[test]
fn the_debugger_speaks_in_the_worlds_own_terms() {
    let sandbox = Sandbox::new();
    let lines = "north\n/why\nwest\n/why\nring bell\n/why\n/demons\n/where\n/wait 3\n/why\n\
        unlock hatch\n/why\n/record t.txt\n";
    let played =
        sandbox.write("w.muddl", HOUSE).run_with_input(&["play", "w.muddl", "--debug"], lines);
    let shown = played.success();
    assert_shows(
        shown,
        &[
            "oak_door must be open; oak_door is in great_hall and study, locked",
            "its `if` must hold",
            "bell: still -> ringing",
            "`after 2` fires in",
            "Its exits",
            "Then `after 2` fired",
            "hatch: locked -> open",
        ],
    );
    for alien in ["$", "prop", "demon ", "text ", "#1", "travel line"] {
        let mut own = shown.lines().filter(|line| !line.contains(".GET") && !line.contains("gong"));
        assert!(!own.any(|line| line.contains(alien)), "{alien}\n{shown}");
    }
    let covered = sandbox.run(&["run", "--world", "w.muddl", "--coverage", "t.txt"]);
    assert_shows(covered.success(), &["w.muddl:20: text never reached: KEEP OUT"]);
}

/// Each diagnostic's line, and what it says.
fn diagnostics(sandbox: &Sandbox, world: &str) -> Vec<(usize, String)> {
    let report: Value =
        serde_json::from_str(&sandbox.run(&["check", "--json", world]).stdout).unwrap();
    let told = |it: &Value| {
        (it["line"].as_u64().unwrap() as usize, format!("{} {}", it["message"], it["help"]))
    };
    report["diagnostics"].as_array().unwrap().iter().map(told).collect()
}

#[test]
fn lints_speak_in_the_worlds_own_terms() {
    for (old, new, said) in [
        ("on examine me", "on taking hat", "did you mean `take`?"),
        ("key brass_key", "key pin\nthing pin in pantry", "`hatch` in the state `open`"),
        ("thing iron_key", "thing pin, hidden\n  thing iron_key", "nothing ever reveals `pin`"),
    ] {
        let found =
            diagnostics(Sandbox::new().write("w.muddl", HOUSE.replace(old, new)), "w.muddl");
        assert!(matches!(&found[..], [(_, only)] if only.contains(said)), "{found:?}");
    }
}

#[test]
fn a_mistake_in_a_1986_world_gives_one_message_at_its_own_line() {
    let (sandbox, file) = (Sandbox::orchard(), "orchard/ORCHAR.TXT");
    let sound = sandbox.read(file);
    for (old, new, said) in [
        ("\ncellar\n", "\napple_cellar\n", "`_` is not allowed"),
        ("null\t200\t0", "null\t\"It is deep.\"\t0", "texts go in `*text`"),
        ("\n200\tIt", "\n\tIt", "begin the line with 200"),
        ("\n200\tIt", "\n200\t“It”", "beyond ASCII"),
        ("action\texamine", "action\texamin", "did you mean `examine`?"),
        ("action\texamine", "action\tread", "to have your rules for `read` tried, delete"),
    ] {
        let before = &sound[..sound.find(old).unwrap() + 1];
        let mut edited = sound.replace(old, new);
        if new.contains('_') {
            edited = edited
                .replace("\tcellar\t", "\tapple_cellar\t")
                .replace("\ncellar\t", "\napple_cellar\t");
        }
        let found = diagnostics(sandbox.write(file, edited), file);
        let line = before.matches('\n').count() + 1;
        assert!(matches!(&found[..], [(at, it)] if *at == line && it.contains(said)), "{found:?}");
    }
}

#[test]
fn the_1986_library_unlocks_the_door_that_is_named() {
    let (sandbox, file) = (Sandbox::orchard(), "orchard/ORCHAR.TXT");
    let world = (sandbox.read(file).replace("\tkey\t$key", "\thatch\t$door\t0\t0\n\tkey\t$key"))
        .replace(";A mobile", "hatch\tgarden\tgarden\t2\t2\t3\n;A mobile");
    let script = "/join ada female\n/give ada key\nada> unlock hatch\n/expect door prop 2
        ada> unlock hatch with key\n/expect hatch prop 0\n/expect door prop 2
        ada> lock hatch with key\n/expect hatch prop 2\n";
    sandbox
        .write(file, world)
        .run_with_input(&["run", "--world", "orchard", "-"], script)
        .success();
}

/// The ZIP has what release 0.1.0's `mudlark new orchard` wrote.
#[test]
fn a_world_with_the_released_library_keeps_that_library() {
    let sandbox = Sandbox::new();
    sandbox.write("orchard.zip", include_bytes!("saves/orchard.zip"));
    sandbox.run(&["check", "orchard.zip", "--deny", "warnings"]).success();
    let script = "/join ada female
        ada> examine pots, get key, unlock door
        ada~ swings open
        ada> lock door
        /expect door prop 0
        ada> north, get lantern, light it, down, get coin, up, south, drop coin
        /expect ada score 50\n";
    sandbox.run_with_input(&["run", "--world", "orchard.zip", "-"], script).success();
}
