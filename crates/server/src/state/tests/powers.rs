//! No route leads from a mortal to a wizard's powers. The wharf's rules guard none of its verbs.

use super::*;

const NEEDS_POWERS: &str = "That takes a wizard's powers.";

#[track_caller]
fn assert_powerless(rig: &mut Rig, client: &Client) {
    assert_has(&rig.types(client, "witch mode"), "not earned");
    for command in ["attach nobody", "detach", "fod coin"] {
        assert_has(&rig.types(client, command), NEEDS_POWERS);
    }
}

#[test]
fn no_name_gives_powers_not_even_the_first_or_one_that_did_in_1986() {
    let mut rig = Rig::new();
    for client in [rig.create("richard"), rig.create("roy"), rig.guest()] {
        assert_powerless(&mut rig, &client);
    }
}

#[test]
fn a_mortal_cannot_attach_to_a_wizard_in_play_or_in_store() {
    let mut rig = Rig::new();
    let (ada, wanda) = (rig.create("ada"), rig.appoint("wanda", Role::Wizard));
    assert_has(&rig.types(&ada, "attach wanda"), NEEDS_POWERS);
    rig.types(&wanda, "quit");
    assert_has(&rig.types(&ada, "attach wanda"), NEEDS_POWERS);
}

#[test]
fn a_mortal_cannot_make_a_wizard_act_even_one_in_a_mortals_body() {
    let mut rig = Rig::new();
    let (ada, wanda) = (rig.create("ada"), rig.appoint("wanda", Role::Wizard));
    assert_has(&rig.types(&ada, "make wanda, fod coin"), "beyond your power");

    rig.types(&wanda, "witch mode");
    rig.types(&ada, "make wanda, fod coin");
    assert_has(&wanda.take(), "own free will");
    // As in 1986 she can be made to take up her powers, but is then out of reach.
    rig.types(&ada, "make wanda, witch mode. fod coin");
    assert_has(&rig.types(&ada, "make wanda, fod coin"), "beyond your power");
    assert_has(&rig.types(&ada, "look"), "A coin glints.");

    rig.types(&wanda, "look\nattach puppet\nf");
    for command in ["attach wanda", "detach", "password"] {
        rig.types(&ada, &format!("make puppet, {command}"));
        assert_has(&wanda.take(), "own free will");
    }
    assert_eq!(rig.playing(&wanda).unwrap().name, name("puppet"));
}

#[test]
fn a_wizard_needs_the_password_and_never_becomes_an_arch_wizard() {
    let mut rig = Rig::new();
    let absent = [rig.create("ada"), rig.appoint("archie", Role::ArchWizard)];
    absent.iter().for_each(|client| drop(rig.types(client, "quit")));
    let wanda = rig.appoint("wanda", Role::Wizard);
    assert_has(&rig.types(&wanda, &format!("attach archie\n{PASSWORD}")), "beyond your power");
    assert_has(&rig.types(&wanda, "attach ada\nguess"), "wrong password");
    assert_eq!(rig.playing(&wanda).unwrap().name, name("wanda"));
}

#[test]
fn logging_in_as_a_body_that_a_wizard_has_taken_does_not_give_the_wizards_seat() {
    let mut rig = Rig::new();
    let (ada, archie) = (rig.create("ada"), rig.appoint("archie", Role::ArchWizard));
    assert_has(&rig.types(&archie, "attach ada"), "now playing as Ada");
    assert!(ada.is_closed());
    let ada = rig.connect();
    assert_has(&rig.types(&ada, &format!("ada\n{PASSWORD}")), "already playing");

    rig.types(&archie, "quit");
    let ada = rig.log_in("ada");
    assert_powerless(&mut rig, &ada);
}

#[test]
fn reconnecting_to_a_wizards_lost_or_detached_visit_takes_their_password() {
    let mut rig = Rig::new();
    let (lost, detached) = (rig.appoint("wanda", Role::Wizard), rig.appoint("wendy", Role::Wizard));
    rig.hang_up(&lost);
    rig.types(&detached, "detach");
    for (who, address) in [("wanda", HOME), ("wendy", ABROAD)] {
        let stranger = rig.connect_from(address);
        assert_has(&rig.types(&stranger, &format!("{who}\nguess")), "wrong password");
        rig.types(&stranger, "\nguest");
        assert_powerless(&mut rig, &stranger);
    }
}

#[test]
fn the_verdict_on_ones_own_password_does_not_open_anothers_persona() {
    let dying = [("1\t$bang\tnone\tnone\t5", "1\tperish\tnone\tnone\t5")];
    let mut rig = Rig::open(TempDir::new().unwrap(), edited_wharf(&dying), |_| {});
    let (ada, _archie) = (rig.create("ada"), rig.appoint("archie", Role::ArchWizard));
    rig.is_working = false;
    rig.types(&ada, &format!("fuse\npassword\n{PASSWORD}\nnew\nnew"));
    rig.wait(10);
    assert_has(&ada.take(), "Another go?");
    rig.types(&ada, "yes\narchie\nguess");
    assert_eq!(rig.state.host.jobs.len(), 2);
    rig.is_working = true;
    rig.settle();
    assert_has(&ada.take(), "wrong password");
    assert_eq!(rig.playing(&ada), None);
}

#[test]
fn a_revoked_wizard_keeps_nothing_by_having_attached() {
    let mut rig = Rig::new();
    let wanda = rig.appoint("wanda", Role::Wizard);
    rig.types(&wanda, "attach puppet\nf\nattach wanda");
    rig.set_role("wanda", Role::Player);
    assert!(wanda.is_closed());
    let wanda = rig.log_in("wanda");
    assert_powerless(&mut rig, &wanda);
}

#[test]
fn chaining_and_resets_give_a_mortal_nothing_and_give_nothing_back() {
    let chained = [("loft\tlight", "loft\tlight\tchain\twharf\tstart")];
    let mut rig = Rig::open(TempDir::new().unwrap(), edited_wharf(&chained), |_| {});
    let players = [rig.create("ada"), rig.appoint("wanda", Role::Wizard)];
    rig.set_role("wanda", Role::Player);
    for player in &players {
        assert_has(&rig.types(player, "north\nup"), "Wharf.");
        assert_powerless(&mut rig, player);
    }
    rig.state.host.game.reset();
    players.iter().for_each(|player| assert_powerless(&mut rig, player));
}
