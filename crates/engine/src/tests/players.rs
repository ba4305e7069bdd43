//! What players do to each other.

use expect_test::expect;

use super::{Transcripts, yard};

#[test]
fn comings_and_goings_are_told_at_once() {
    yard("").check(&expect![[r#"
        /join bob male
            bob: Welcome, Bob.
            ada: Bob arrives.
            bob: A boatyard.
            bob: Hulls lie about.
            bob: An oar lies here.
            bob: Ada is here, empty-handed.
        bob> east
            ada: Bob leaves.
            bob: A jetty.
            bob: A lamp is burning.
            bob: The gate is shut.
        bob> west
            ada: Bob arrives.
            bob: A boatyard.
            bob: An oar lies here.
            bob: Ada is here, empty-handed.
        ada> who
            ada: Bob
            ada: Ada
        bob> invis, east
            bob: A jetty.
            bob: A lamp is burning.
            bob: The gate is shut.
        ada> quickwho
            ada: Ada
        bob> vis, west, quit
            ada: Bob arrives.
            bob: A boatyard.
            bob: An oar lies here.
            bob: Ada is here, empty-handed.
            bob: You stayed 0 seconds.
            (Bob departs: Quit, Trivial)
            ada: Bob has left the game.
    "#]]);
}

#[test]
fn gifts_come_back_if_they_are_too_heavy() {
    yard("").check(&expect![[r#"
        /with bob
        /give ada oar
        /give ada anvil
        ada> drop oar to bob
            bob: Ada hands you the oar.
            ada: You hand the oar to Bob.
        ada> drop anvil to bob
            ada: Bob has too much to carry, so you keep the anvil.
        ada> drop all to bob
            ada: One thing at a time: name the object itself.
        /show oar anvil
            oar: in Bob, prop 0, stamina 0
            anvil: in Ada, prop 0, stamina 0
    "#]]);
}

#[test]
fn theft_is_judged_by_the_victim() {
    yard("").check(&expect![[r#"
        /with bob
        /give bob oar
        /give bob lamp
        ada> get oar from bob
            bob: Ada snatches the oar from you!
            ada: You filch the oar from Bob.
        /dice 90
        ada> get lamp from bob
            bob: Ada makes a grab for your lamp, and misses.
            ada: Bob catches you with a hand on the lamp!
        ada> get sack from bob
            ada: Bob has no sack to steal.
        bob> sleep
            ada: Bob dozes off.
        ada> get lamp from bob
            ada: You filch the lamp from Bob.
        ada> wake bob
            ada: You shake Bob awake.
            bob: Ada shakes you by the shoulder.
            bob: You wake, with stamina 60.
            ada: Bob stirs and wakes.
    "#]]);
}

#[test]
fn followers_come_along_until_they_are_lost() {
    yard("").check(&expect![[r#"
        /with bob
        bob> follow ada
            bob: You fall in behind Ada.
        ada> east
            bob: Ada leaves.
            ada: A jetty.
            ada: A lamp is burning.
            ada: The gate is shut.
            bob: You go after Ada.
            ada: Bob arrives.
            bob: A jetty.
            bob: A lamp is burning.
            bob: The gate is shut.
            bob: Ada is here, empty-handed.
        ada> lose bob
            ada: You give Bob the slip.
            bob: You lose track of Ada.
        ada> west
            bob: Ada leaves.
            ada: A boatyard.
            ada: An oar lies here.
    "#]]);
}

#[test]
fn summoning_disarms_unless_a_charm_protects() {
    yard("").check(&expect![[r#"
        /with bob
        /put bob jetty
        /give bob oar
        /give bob charm
        ada> summon bob
            bob: Ada tries to summon you, and fails.
            ada: Something shields Bob from your spell.
        /prop charm 1
        ada> summon bob
            bob: Ada summons you, and the ground lurches.
            ada: Bob arrives.
            bob: A boatyard.
            bob: Ada is here, empty-handed.
        /show oar
            oar: in jetty, prop 0, stamina 0
    "#]]);
}

#[test]
fn the_forced_obey_one_command_and_cannot_quit() {
    yard("").check(&expect![[r#"
        /with bob
        ada> make bob, get oar, drop oar
            bob: Someone takes hold of your will: "get oar, drop oar"
            bob: You take the oar.
        bob> quit
            bob: That has to be of your own free will. Try it again.
        ada> make bob, quit
            bob: Someone takes hold of your will: "quit"
            bob: That has to be of your own free will. Try it again.
        ada> make bob, get beast, quit
            bob: Someone takes hold of your will: "get beast, quit"
            bob: You find no beast within reach.
            bob: (Not done: quit)
        /wizard bob
        ada> make bob, north
            ada: They are beyond your power.
    "#]]);
}

#[test]
fn snoopers_get_copies_until_they_stop() {
    yard("").check(&expect![[r#"
        /with bob
        /put bob jetty
        ada> snoop bob
            ada: You reach for the eyes and ears of Bob.
        bob> get lamp
            bob: You take the lamp.
            ada: | *get lamp
            ada: | You take the lamp.
        bob> snoop ada
            bob: You reach for the eyes and ears of Ada.
            ada: | *snoop ada
            ada: | You reach for the eyes and ears of Ada.
            ada: Bob tries to snoop on you, and fails.
            bob: Your view through the eyes of Ada goes dark.
            ada: | Your view through the eyes of Ada goes dark.
        ada> unsnoop
            ada: You stop snooping.
        bob> drop lamp
            bob: You drop the lamp.
    "#]]);
}

#[test]
fn spells_of_sleep_and_change() {
    yard("").check(&expect![[r#"
        /with bob
        ada> change bob
            ada: Your spell makes Bob female.
            bob: A spell passes through you, and leaves you female.
        ada> sleep bob
            bob: Ada murmurs a spell, and your eyes droop.
            ada: Bob dozes off.
        ada> sleep bob
            ada: Your sleeping spell has no hold on Bob.
        ada> "wake up
            ada: You say "wake up"
            bob: Ada says "wake up"
            bob: You wake, with stamina 65.
            ada: Bob stirs and wakes.
        /show bob
            bob: Female in yard, score 0, stamina 65
    "#]]);
}

#[test]
fn the_hidden_cannot_be_named() {
    yard("").check(&expect![[r#"
        /with bob
        /put bob loft
        ada> tell bob, hi
            ada: That needs the name of someone who is playing.
        ada> up
            bob: Ada arrives.
            ada: A loft.
        ada> who
            ada: Ada
    "#]]);
}

#[test]
fn autowho_counts_passes_and_ignore_hides_notices() {
    yard("").check(&expect![[r#"
        /with bob
        ada> autowho, 2
            ada: Players will be listed regularly.
            ada: Playing just now:
            ada: Bob
            ada: Ada
        /wait 1
            ada: Playing just now:
            ada: Bob
            ada: Ada
        ada> autowho, 0
            ada: Players will not be listed.
        ada> ignore
            ada: Notices are off.
        bob> quit
            bob: You stayed 1 second.
            (Bob departs: Quit, Trivial)
    "#]]);
}

#[test]
fn a_charm_wards_off_a_summons_from_inside_a_jar_but_not_a_sack() {
    yard("rule put .insert none none null null 0 0").check(&expect![[r#"
        /with bob
        /put bob jetty
        /give bob charm
        /give bob jar
        /give bob sack
        bob> put charm with jar
            bob: You stow the charm in the jar.
        ada> summon bob
            bob: Ada tries to summon you, and fails.
            ada: Something shields Bob from your spell.
        bob> remove charm from jar, put charm with sack
            bob: You take the charm from the jar.
            bob: You stow the charm in the sack.
        ada> summon bob
            bob: Ada summons you, and the ground lurches.
            ada: Bob arrives.
            bob: A boatyard.
            bob: An oar lies here.
            bob: Ada is here, empty-handed.
    "#]]);
}
