use super::*;

const EDIT: [(&str, &str); 1] = [("It smells of tar.", "It smells of paint.")];

fn reload(rig: &mut Rig) -> Result<String, String> {
    rig.ask(ServerState::reload).try_recv().unwrap()
}

#[test]
fn a_reload_puts_edits_in_play_with_nobody_moved() {
    let mut rig = Rig::new();
    let (ada, bob) = (rig.create("ada"), rig.create("bob"));
    rig.types(&ada, "get coin\nnorth\nfuse");
    rig.is_writing = false;
    rig.types(&bob, "earn\nsave");
    rig.files = Ok(edited_wharf(&EDIT));
    let settings = rig.settings.as_mut().unwrap();
    (settings.greeting, settings.telnet) = ("Ahoy".into(), "1".into());
    (settings.permanent_death, settings.reset_every_seconds) = (false, 100);
    ada.take();

    assert_has(&reload(&mut rig).unwrap(), "in play. These wait for a restart: telnet.");
    assert_eq!(ada.take(), "");
    rig.is_writing = true;
    let shown = rig.types(&ada, "look\ninventory");
    assert!(shown.contains("paint") && shown.contains("coin"), "{shown}");
    assert_has(&bob.take(), "saved");
    assert_has(&rig.connect().take(), "Ahoy");
    rig.types(&bob, "perish");
    assert!(rig.on_disk("bob").is_some());
    rig.wait(40);
    let shown = ada.take();
    assert!(shown.contains("Bang!") && shown.contains("reset in a minute"), "{shown}");
}

#[test]
fn a_broken_edit_changes_nothing_and_whoever_asked_is_told_why() {
    let mut rig = Rig::new();
    let ada = rig.guest();
    rig.types(&ada, "north");
    let (good, edited) = (Config { guests: false, ..Config::default() }, edited_wharf(&EDIT));
    let no_shed = edited_wharf(&[("shed", "barn")]);
    for (settings, files, why) in [
        (Err("line 2".into()), Ok(edited.clone()), "line 2"),
        (Ok(Config { login_seconds: 0, ..good.clone() }), Ok(edited.clone()), "login-seconds is 0"),
        (Ok(Config { tls: Some("1".into()), ..good.clone() }), Ok(edited), "TLS needs"),
        (Ok(good.clone()), Err("no such room".into()), "no such room"),
        (Ok(good), Ok(no_shed), "is in the room shed, which the edit takes away"),
    ] {
        (rig.settings, rig.files) = (settings, files);
        assert_has(&reload(&mut rig).unwrap_err(), why);
        assert_has(&rig.types(&ada, "look"), "tar");
        assert_eq!(rig.state.host.config, Config::default());
    }
}

#[test]
fn one_who_asks_while_the_files_are_being_read_has_them_read_again() {
    let mut rig = Rig::new();
    rig.is_working = false;
    let answers = [(); 3].map(|()| rig.ask(ServerState::reload));
    assert_eq!(rig.state.host.jobs.len(), 1);
    rig.is_working = true;
    rig.settle();
    assert!(answers.iter().all(|answer| answer.try_recv().unwrap().is_ok()));
}
