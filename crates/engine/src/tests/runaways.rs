//! Each runaway is let run to its stated limit, and no further.

use mudlark_muddl::World;

use super::{Table, source, world};
use crate::{Answer, Seat};

/// Starts a save that the host does not answer, so that the player waits.
fn park(table: &mut Table, seat: Seat) {
    table.game.type_line(seat, "save");
    table.game.outputs().for_each(drop);
}

fn release(table: &mut Table, seat: Seat) -> String {
    table.game.answer(seat, Answer::Saved);
    table.outputs()
}

#[test]
fn lines_typed_ahead() {
    let mut table = Table::new(world(""));
    park(&mut table, Seat(0));
    assert!((0..64).all(|_| table.step("ada> look").is_empty()));
    assert!(table.step("ada> look").contains("too far ahead"));
    assert_eq!(release(&mut table, Seat(0)).matches("A boatyard.").count(), 64);
}

#[test]
fn messages_waiting() {
    let mut table = Table::new(world(""));
    table.step("/with bob");
    park(&mut table, Seat(1));
    assert!((0..4096).all(|_| !table.step("ada> \"ahoy").contains("runaway")));
    assert!(table.step("ada> \"ahoy").contains("runaway at Bob: their mail is full"));
    assert_eq!(release(&mut table, Seat(1)).matches("ahoy").count(), 4096);
}

#[test]
fn commands_without_a_pause() {
    let mut table = Table::new(world(
        "rule $spin none none move null yard 0 1 -1
         rule wind none none null null 0 0 -1
         demon 1 $spin none none -1",
    ));
    table.step("/with bob");
    let told = table.step("ada> wind");
    // The typed command is the first. Each of the demon's is refused, which starts the pass over.
    assert_eq!(1 + told.matches("bob: Text 1.").count(), 2048);
    assert!(told.contains("runaway at Ada"));
}

#[test]
fn wakings_in_an_instant() {
    let mut table = Table::new(world(
        "rule $ping none none null null 2 0 1 -1
         rule wind none none null null 0 0 -1
         demon 1 $ping none none -1",
    ));
    table.step("/with bob");
    table.step("ada> wind");
    let told = table.step("bob> wind");
    assert_eq!(told.matches("bob: Text 2.").count(), 256);
    assert!(told.contains("runaway at Bob"));
}

#[test]
fn worlds_chained_through() {
    let ferried = source(
        "rule $sail none none trans null ferry 0 -1
         demon 1 $sail none none -1 global enabled",
    );
    let mut table = Table::new(world(""));
    table.game.add_world(World::parse(&ferried.replace("*name\tyard", "*name\tisle")).unwrap());
    table.step("/put ada jetty");
    let told = table.step("ada> east");
    assert_eq!(told.matches("A jetty.").count(), 8);
    assert!(told.ends_with("(Ada departs: Evicted, Unchanged)\n"), "{told}");
}
