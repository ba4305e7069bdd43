//! Lost connections.

use super::*;

#[test]
fn a_lost_connection_has_five_minutes_and_is_shown_the_speech_that_it_missed() {
    let mut rig = Rig::new();
    let (ada, bob) = (rig.create("ada"), rig.create("bob"));
    rig.types(&bob, "say before");
    rig.types(&ada, "get coin");
    rig.hang_up(&ada);
    rig.wait(200);
    rig.types(&bob, "say one\nnorth\ntell ada two");
    rig.wait(99);
    let ada = rig.connect();
    let shown = rig.types(&ada, &format!("ada\n{PASSWORD}\ninventory"));
    assert_has(&shown, "While you were away:\nBob says \"one\"\nBob tells you \"two\"\n");
    assert!(shown.contains("coin") && !shown.contains("before"), "{shown}");

    rig.hang_up(&ada);
    for line in 0..150 {
        rig.types(&bob, &format!("tell ada line {line}."));
        rig.wait(1);
    }
    let ada = rig.connect();
    let shown = rig.types(&ada, &format!("ada\n{PASSWORD}"));
    assert_has(&shown, "(the last 100 lines of 150):\nBob tells you \"line 50");
}

#[test]
fn hanging_up_in_a_fight_is_a_flight_after_fifteen_seconds() {
    let mut rig = Rig::new();
    let (ada, bob) = (rig.create("ada"), rig.create("bob"));
    rig.score(&ada, 300);
    for seat in rig.state.host.game.seats().collect::<Vec<_>>() {
        rig.state.host.game.stage().set(seat, Attribute::Stamina, 5000).unwrap();
    }
    rig.types(&bob, "kill ada");
    rig.hang_up(&ada);
    rig.wait(14);
    assert_eq!(rig.state.metrics().players, 2);
    rig.wait(1);
    assert_eq!(rig.state.metrics().players, 1);
    assert!((1..300).contains(&rig.on_disk("ada").unwrap().score));
}

#[test]
fn a_body_that_is_attacked_later_is_taken_out_of_harms_way() {
    let mut rig = Rig::new();
    let (ada, bob) = (rig.create("ada"), rig.create("bob"));
    rig.types(&ada, "get coin");
    rig.hang_up(&ada);
    rig.wait(60);
    let seat = rig.state.host.game.seats().next().unwrap();
    rig.state.host.game.stage().set(seat, Attribute::Score, 300).unwrap();
    rig.types(&bob, "kill ada");
    rig.wait(200);
    assert_lacks(&rig.types(&bob, "look"), "Ada");
    assert_eq!(rig.on_disk("ada").unwrap().score, 300);
    let ada = rig.connect();
    let shown = rig.types(&ada, &format!("ada\n{PASSWORD}\ninventory"));
    assert!(shown.contains("out of harm's way") && shown.contains("coin"), "{shown}");
    assert_eq!([&ada, &bob].map(|it| rig.playing(it).unwrap().score), [300, 0]);
}
