//! Who may have which name, and how the members stand.

use mudlark_muddl::Sex;

use super::*;

fn closed_club() -> Rig {
    Rig::with(|config| config.invitation_only = true)
}

fn invite(rig: &mut Rig, time: Option<u32>) -> String {
    let invitation = rig.operator().rules().invite(time.map(seconds)).unwrap();
    rig.commit();
    invitation.code
}

#[test]
fn an_invitation_makes_one_persona_even_if_two_present_it_at_once() {
    let mut rig = closed_club();
    let code = invite(&mut rig, None);
    let (ada, bob) = (rig.connect(), rig.connect());
    assert_has(&rig.types(&ada, "guest"), "does not take guests");
    assert_has(&rig.types(&ada, "ada\nguess"), "That code is wrong");
    assert_has(&rig.types(&ada, &code.to_uppercase().replace('-', " ")), "male or female");
    assert_has(&rig.types(&bob, &format!("bob\n{code}")), "male or female");
    let answers = format!("f\n{PASSWORD}\n{PASSWORD}");
    assert_has(&rig.types(&ada, &answers), "Wharf.");
    assert_has(&rig.types(&bob, &answers), "needs an invitation");
    assert_eq!(rig.operator().rules().current().unwrap().invitations, []);

    let cy = rig.connect();
    assert_has(&rig.types(&cy, &format!("cy\n{code}\n{code}\n{code}")), "Goodbye.");
    assert_eq!((cy.is_closed(), rig.on_disk("bob")), (true, None));

    // Death does not put her out of the club.
    assert_has(&rig.types(&ada, &format!("perish\nyes\nada\n{answers}")), "Wharf.");
}

#[test]
fn an_invitation_can_lapse_or_be_withdrawn() {
    let mut rig = closed_club();
    let codes = [invite(&mut rig, Some(60)), invite(&mut rig, None)];
    assert!(rig.operator().rules().uninvite(&codes[1]).unwrap());
    rig.commit();
    rig.wait(200);
    for code in codes {
        let client = rig.connect();
        assert_has(&rig.types(&client, &format!("ada\n{code}")), "That code is wrong");
    }
}

#[test]
fn a_reserved_name_is_only_for_the_host_to_give() {
    let mut rig = closed_club();
    rig.impose(Sanction::Reservation, "ada", "", None);
    let client = rig.connect();
    assert_has(&rig.types(&client, "ADA"), "That name is reserved.");
    let create =
        |rig: &Rig, who| rig.operator().create(Persona::new(name(who), Sex::Female), PASSWORD);
    create(&rig, "ada").unwrap();
    rig.commit();
    rig.log_in("ada");
    assert!(create(&rig, "ada").is_err() && create(&rig, "guest").is_err());
    assert_has(&rig.order(Order::CheckName(name("coin"))).unwrap_err(), "is a word");
}

#[test]
fn a_renamed_persona_keeps_its_unsaved_score_its_journal_its_mute_and_its_ignorers() {
    let mut rig = Rig::new();
    let (ada, bob) = (rig.create("ada"), rig.create("bob"));
    rig.types(&bob, "/ignore ada");
    rig.types(&ada, "north");
    rig.score(&ada, 77);
    rig.impose(Sanction::Mute, "ada", "", None);
    assert!(rig.operator().rename(name("ada"), name("bob")).is_err());
    rig.operator().rename(name("ada"), name("eve")).unwrap();
    rig.commit();
    assert_has(&ada.take(), "renamed you Eve");
    assert_has(&rig.types(&bob, "/ignore\nquit"), "ignoring Eve.");
    assert_eq!((rig.on_disk("ada"), rig.on_disk("eve").unwrap().score), (None, 77));

    let mut rig = rig.restart();
    let (eve, bob, ada) = (rig.log_in("eve"), rig.log_in("bob"), rig.create("ada"));
    assert_has(&rig.types(&eve, "/map"), "Shed");
    assert_has(&rig.types(&eve, "\"boo"), "muted");
    assert_has(&rig.types(&bob, "/ignore"), "ignoring Eve.");
    assert_lacks(&rig.types(&ada, "/map\n\"boo"), "Shed");
}

#[test]
fn an_import_takes_the_place_of_a_persona_that_is_being_played() {
    let mut rig = Rig::new();
    let ada = rig.create("ada");
    rig.types(&ada, "earn\nnorth\nquit");
    let file = rig.operator().export(name("ada")).unwrap();

    let mut rig = Rig::new();
    let ada = rig.enter("ada\nf\nneap\nneap");
    rig.types(&ada, "look");
    assert!(rig.operator().import(&file, Some(PASSWORD)).is_err());
    rig.operator().import(&file, None).unwrap();
    rig.commit();
    assert!(ada.is_closed());
    let mut rig = rig.restart();
    let ada = rig.enter("ada\nneap");
    assert_eq!(rig.playing(&ada).unwrap().score, 100);
    assert_has(&rig.types(&ada, "/map"), "Shed");
}

#[test]
fn a_new_password_ends_the_old_visit_and_costs_nothing() {
    let mut rig = Rig::new();
    let thief = rig.create("ada");
    rig.types(&thief, "earn");
    rig.operator().set_password(name("ada"), "neap").unwrap();
    rig.commit();
    assert_has(&thief.take(), "changed your password");
    assert!(thief.is_closed());
    let ada = rig.enter("ada\nneap");
    assert_eq!(rig.playing(&ada).unwrap().score, 100);
}

#[test]
fn the_top_has_scores_as_they_stand_and_leaves_out_appointed_wizards() {
    let mut rig = Rig::new();
    let (ada, wanda) = (rig.create("ada"), rig.appoint("wanda", Role::Wizard));
    rig.score(&wanda, 9999);
    assert_has(&rig.types(&ada, "/top"), "Nobody has scored yet.");
    for (letter, score) in ('b'..='l').zip([450, 450, 90, 80, 70, 60, 50, 40, 30, 20, 10]) {
        let mut persona = Persona::new(name(&format!("{letter}o")), Sex::Male);
        persona.score = score;
        rig.state.host.accounts.insert(mudlark_session::Account::new(persona, Default::default()));
    }
    rig.score(&ada, 5);
    let top = rig.types(&ada, "/top");
    assert_has(
        &top,
        "scores:\n   1.     450  Bo the lad\n   1.     450  Co the lad\n   3.      90  Do",
    );
    assert_has(&top, "  10.      20  Ko the waif\n  12.       5  Ada the waif\n");
}

#[test]
fn by_default_a_world_that_everyone_has_left_is_made_new() {
    let mut rig = Rig::new();
    let first = rig.guest();
    rig.types(&first, "get coin\nnorth\nquit");
    rig.wait(302);
    let second = rig.guest();
    assert_has(&rig.types(&second, "look"), "A coin glints.");
}
