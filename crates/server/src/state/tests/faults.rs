use super::*;
use crate::state::recovery::run_or_rebuild;

#[test]
fn a_panic_in_one_command_costs_only_that_player_their_visit() {
    let mut rig = Rig::new();
    let (ada, bob) = (rig.create("ada"), rig.create("bob"));
    rig.types(&bob, "get coin");
    ada.line.borrow_mut().poison = Some("Nothing has been said");
    rig.score(&ada, 100);
    rig.types(&ada, "/recall");
    assert!(ada.is_closed());
    assert_eq!((rig.state.metrics().players, rig.on_disk("ada").unwrap().score), (1, 100));
    assert_has(&rig.types(&bob, "inventory"), "coin");
    rig.log_in("ada");
}

#[test]
fn a_panic_in_a_listeners_connection_spares_the_speaker_and_other_listeners() {
    let mut rig = Rig::new();
    let [speaker, broken, listener] = [(); 3].map(|()| rig.guest());
    broken.line.borrow_mut().poison = Some("ahoy");
    assert_has(&rig.types(&speaker, "say ahoy"), "ahoy");
    rig.wait(1);
    assert_has(&listener.take(), "ahoy");
    assert_eq!([speaker, broken, listener].map(|it| it.is_closed()), [false, true, false]);
}

#[test]
fn after_a_panic_in_the_world_everyone_plays_on_in_a_new_one() {
    let mut rig = Rig::new();
    let players = [rig.create("ada"), rig.guest()];
    players.iter().for_each(|player| rig.score(player, 100));
    rig.types(&players[0], "north");
    run_or_rebuild(&mut rig.state.host, |_| panic!("in a demon"));
    rig.settle();
    for player in &players {
        assert_has(&player.take(), "made new");
        assert_has(&rig.types(player, "look"), "Wharf.");
        assert_eq!(rig.playing(player).unwrap().score, 100);
    }
}

#[test]
fn control_codes_reach_no_other_screen_whatever_the_transport_lets_through() {
    let mut rig = Rig::new();
    let (ada, bob) = (rig.create("ada"), rig.appoint("bob", Role::Wizard));
    rig.types(&bob, "north\nsnoop ada");
    let codes = "x\x1b[31m\x07\r\u{9b}2J\u{202e}\u{2028}\0y";
    rig.types(&ada, "north");
    let starts = ["say ", "shout ", "tell bob ", "write log, ", "get ", "look. ", "bug\n", "\n/"];
    for start in starts.into_iter().chain(["/classic\nget "]) {
        rig.types(&ada, &format!("{start}{codes}"));
    }
    let (heard, read) = (bob.take(), rig.types(&bob, "look"));
    for shown in ["says \"x[31m2Jy", "shouts \"x[31m2Jy", "| *get x"] {
        assert_has(&heard, shown);
    }
    assert_has(&read, "x[31m2Jy");
    let seen = heard + &read + &rig.types(&bob, "/recall");
    assert!(seen.chars().all(|it| it == '\n' || it == ' ' || it.is_ascii_graphic()), "{seen:?}");
}

#[test]
fn a_batch_is_one_write_to_each_player_that_it_concerns() {
    let mut rig = Rig::new();
    let players = [(); 3].map(|()| rig.guest());
    rig.types(&players[2], "north");
    rig.wait(1);
    players.iter().for_each(|player| player.line.borrow_mut().flushes = 0);
    rig.types(&players[0], "say one\nsay two\nget coin\nlook");
    let writes = || players.each_ref().map(|player| player.line.borrow().flushes);
    assert_eq!(writes(), [1, 1, 0]);

    // While the server is busy, replies go at once and a bystander's done is gathered up.
    rig.types(&players[0], "say three");
    rig.types(&players[0], "say four");
    assert_eq!(writes(), [3, 1, 0]);
    assert_eq!(rig.state.next_wake() - rig.state.now(), Duration::from_millis(40));
    rig.wait(1);
    assert_eq!(writes(), [3, 2, 0]);
}
