//! When following and snooping begin and end, and the passes that they cause.

use expect_test::expect;

use super::{ScriptedGame, Transcripts, yard};

#[test]
fn a_snoop_lasts_until_its_end_is_read() {
    yard("").check(&expect![[r#"
        /with bob
        /wizard ada
        ada> snoop bob
            (Ada uses .snoop: "bob")
            ada: You reach for the eyes and ears of Bob.
        /give ada oar
        ada> drop oar, unsnoop
            ada: You drop the oar.
            (Ada uses .unsnoop: "")
            ada: You stop snooping.
            bob: An oar lies here.
            ada: | An oar lies here.
        bob> inven
            bob: Your hands are empty.
    "#]]);
}

#[test]
fn a_snoop_can_be_ended_before_it_is_read() {
    yard("").check(&expect![[r#"
        /with bob
        ada> snoop bob, unsnoop
            ada: You reach for the eyes and ears of Bob.
            ada: You stop snooping.
        bob> inven
            bob: Your hands are empty.
    "#]]);
}

#[test]
fn a_wizard_shows_nothing_to_a_snooper_whom_they_turn_away() {
    yard("").check(&expect![[r#"
        /with bob
        /wizard bob
        /give ada oar
        ada> drop oar, snoop bob
            ada: You drop the oar.
            ada: You reach for the eyes and ears of Bob the wizard.
            bob: An oar lies here.
            bob: Ada tries to snoop on you, and fails.
            ada: Your view through the eyes of Bob the wizard goes dark.
        ada> unsnoop
            ada: You are snooping on nobody.
    "#]]);
}

#[test]
fn forcing_a_mortal_stops_the_copies_but_not_the_snoop() {
    yard("").check(&expect![[r#"
        /with bob
        /wizard ada
        ada> snoop bob
            (Ada uses .snoop: "bob")
            ada: You reach for the eyes and ears of Bob.
        ada> make bob, inven
            (Ada uses .make: "bob inven")
            ada: Forcing them clouds your view. Snoop again to clear it.
            bob: Someone takes hold of your will: "inven"
            bob: Your hands are empty.
            ada: Bob is under another's will.
        bob> inven
            bob: Your hands are empty.
        ada> snoop bob
            (Ada uses .snoop: "bob")
            ada: You stop snooping.
            ada: You reach for the eyes and ears of Bob.
        bob> inven
            bob: Your hands are empty.
            ada: | *inven
            ada: | Your hands are empty.
        ada> make bob, inven
            (Ada uses .make: "bob inven")
            ada: Forcing them clouds your view. Snoop again to clear it.
            bob: Someone takes hold of your will: "inven"
            bob: Your hands are empty.
            ada: Bob is under another's will.
        bob> inven, quit
            bob: Your hands are empty.
            bob: You stayed 0 seconds.
            (Bob departs: Quit, Trivial)
            ada: Bob has left the game.
        ada> unsnoop
            (Ada uses .unsnoop: "")
            ada: You are snooping on nobody.
    "#]]);
}

#[test]
fn a_wizard_stops_following_even_if_they_go_nowhere() {
    yard("").check(&expect![[r#"
        /with bob
        /wizard ada
        ada> follow bob, go oar
            ada: You fall in behind Bob.
            ada: Which way? Add a direction.
        bob> east
            ada: Bob leaves.
            bob: A jetty.
            bob: A lamp is burning.
            bob: The gate is shut.
    "#]]);
}

#[test]
fn an_arrival_reaches_a_snooper_at_the_next_pass() {
    yard("").check(&expect![[r#"
        /with bob
        /with cal
        /put ada shed
        ada> snoop bob
            ada: You reach for the eyes and ears of Bob.
        cal> east
            bob: Cal leaves.
            cal: A jetty.
            cal: A lamp is burning.
            cal: The gate is shut.
        /wait 1
            ada: | Cal leaves.
    "#]]);
}

#[test]
fn a_snooper_sees_a_neighbouring_mobile_go_once() {
    yard("object crab 1 0 0 yard 0 0 0").check(&expect![[r#"
        /with bob
        ada> snoop bob
            ada: You reach for the eyes and ears of Bob.
        /wait 2
            bob: You watch the crab go.
            ada: | You watch the crab go.
    "#]]);
}

#[test]
fn following_a_player_ends_following_a_mobile() {
    yard("object crab 1 0 0 yard 0 0 0").check(&expect![[r#"
        /with bob
        /mobiles off
        ada> follow crab, follow bob
            ada: You fall in behind the crab.
            ada: You fall in behind Bob.
        /mobiles on
        /wait 2
            bob: You watch the crab go.
            ada: You watch the crab go.
    "#]]);
}

#[test]
fn a_remembered_player_may_come_back_and_is_refused_while_away() {
    yard("").check(&expect![[r#"
        /with bob
        ada> diagnose bob
            ada: You judge the stamina of Bob at 41 to 60.
        bob> quit
            bob: You stayed 0 seconds.
            (Bob departs: Quit, Trivial)
            ada: Bob has left the game.
        /with bob
        ada> diagnose
            ada: You judge the stamina of Bob at 41 to 60.
        bob> quit
            bob: You stayed 0 seconds.
            (Bob departs: Quit, Trivial)
            ada: Bob has left the game.
        ada> sleep
            ada: That needs the name of someone who is playing.
    "#]]);
}

#[test]
fn an_exorcism_pays_an_opponent_whom_the_victim_had_yet_to_hear_from() {
    yard("").check(&expect![[r#"
        /with bob
        /wizard ada
        bob> kill ada
            bob: You square up to Ada the witch!
            ada: You (16) Bob (1) at you (2): this is a fight!
        ada> exorcise bob
            (Ada uses .exorcise: "bob")
            ada: Bob has been cast out of the game.
            ada: Bob is out of the fight.
            ada: The fight is over. You have stamina 60 and 102450 points.
            bob: A wizard has cast you out of the game.
            (Bob departs: Exorcised, Unchanged)
    "#]]);
}

/// Ada snoops on Bob from the shed, and starts a demon that shows text 1 at her tenth pass.
fn passes_until_the_demon_fires(steps: &[&str]) -> usize {
    let mut game = yard(
        "rule tick none none null null 0 0 -1
        rule tock none none null null 1 0
        demon 1 tock none none 9",
    );
    for step in ["/with bob", "/with cal", "/put ada shed", "ada> snoop bob", "ada> tick"] {
        game.step(step);
    }
    steps.iter().for_each(|step| _ = game.step(step));
    (1..).find(|_| game.step("/wait 1").contains("Text 1.")).unwrap()
}

#[test]
fn a_snooper_is_woken_by_a_prompt_alone_and_only_once_by_a_save() {
    let quiet = passes_until_the_demon_fires(&[]);
    // Once by the shout itself, and again by Bob's prompt.
    assert_eq!(passes_until_the_demon_fires(&["cal> shout hello"]), quiet - 2);
    assert_eq!(passes_until_the_demon_fires(&["bob> inven, save, inven"]), quiet - 1);
    // The charm has no description.
    assert_eq!(passes_until_the_demon_fires(&["/give cal charm", "cal> drop charm"]), quiet - 1);
}

/// Each mobile that lands stops the mail, so Ada is left with some unread.
fn with_a_backlog(last: &str) -> ScriptedGame {
    let mut game = yard(&"object crab -1 0 0 start 0 0 0\n".repeat(5));
    game.step("/with bob");
    game.step(last);
    (1..=6).for_each(|number| _ = game.step(&format!("/give bob crab#{number}")));
    game.step("bob> drop beast");
    game
}

#[test]
fn a_leader_knows_only_of_the_followers_whom_they_have_read_of() {
    let mut game = with_a_backlog("bob> inven");
    game.step("bob> follow ada");
    assert!(!game.step("ada> east").contains("You go after"));

    let mut game = with_a_backlog("bob> follow ada");
    game.step("bob> look south");
    assert!(game.step("ada> east").contains("You go after"));

    let mut game = with_a_backlog("bob> follow ada");
    game.step("bob> look south");
    assert!(!game.step("ada> lose bob, east").contains("You go after"));
}

#[test]
fn a_newcomer_inherits_nothing_from_one_who_has_left() {
    yard("").check(&expect![[r#"
        /with bob
        /wizard ada
        bob> sleep
            ada: Bob dozes off.
        ada> exorcise bob
            (Ada uses .exorcise: "bob")
            ada: Bob has been cast out of the game.
        /with cal
        cal> inven
            cal: Your hands are empty.
    "#]]);
}

#[test]
fn a_creature_killed_in_someones_hands_wakes_them_to_drop_it() {
    let quiet = passes_until_the_demon_fires(&["/place crab yard", "cal> kill crab"]);
    let held = ["/place crab yard", "cal> kill crab", "/give ada crab", "/wait 3"];
    let loose = ["/place crab yard", "cal> kill crab", "/wait 3"];
    assert_eq!(passes_until_the_demon_fires(&loose), quiet - 3);
    assert_eq!(passes_until_the_demon_fires(&held), quiet - 4);
}

#[test]
fn steady_turns_stay_with_the_exorcised_until_they_are_told_or_one_is_left() {
    let mut game = yard(
        "rule tick none none null null 0 0 -1
        rule tock none none null null 1 0
        demon 1 tock none none -1 global",
    );
    game.check(&expect![[r#"
        /with bob
        /with cal
        /wizard bob
        bob> exorcise ada, tick
            (Bob uses .exorcise: "ada")
            bob: Ada has been cast out of the game.
            cal: Ada has been cast out of the game.
        /wait 1
            ada: A wizard has cast you out of the game.
            (Ada departs: Exorcised, Unchanged)
            bob: Text 1.
        /wizard cal
        cal> exorcise bob, tick
            (Cal uses .exorcise: "bob")
            (Bob gained 102400 points in one visit)
            cal: Bob the wizard has been cast out of the game.
            cal: Text 1.
    "#]]);
}

#[test]
fn a_mobile_roams_again_once_its_opponent_is_exorcised() {
    let mut game = yard("object crab 1 0 0 yard 0 0 0 900");
    for step in ["/with bob", "/wizard ada", "bob> kill crab", "/wait 4"] {
        game.step(step);
    }
    assert!(game.step("/show crab#2").contains("in yard"));
    game.step("ada> exorcise bob");
    assert!(game.step("/wait 3").contains("You watch the crab go."));
}
