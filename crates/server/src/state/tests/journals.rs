use super::*;

const OTHER_PASSWORD: &str = "ada\nf\nHigh Water 1\nHigh Water 1";

/// Ada has been to the loft, and has said something there.
fn explored() -> (Rig, Client) {
    let mut rig = Rig::new();
    let ada = rig.create("ada");
    rig.types(&ada, "n\nup\nsay my secret");
    (rig, ada)
}

/// Whether a client's persona has the map, and whether it has the speech.
fn remembers(rig: &mut Rig, client: &Client) -> [bool; 2] {
    let shown = rig.types(client, "/plain on\n/map\n/recall");
    ["Loft", "my secret"].map(|it| shown.contains(it))
}

fn stored(rig: &Rig, who: Name) -> Option<String> {
    Store::served(rig.data.path(), "wharf").unwrap().read(|it| it.journals().get(who)).unwrap()
}

#[test]
fn a_journal_outlives_a_restart_however_it_was_written() {
    let endings: [fn(&mut Rig, &Client); 5] = [
        |rig, ada| drop(rig.types(ada, "quit")),
        |rig, ada| drop(rig.types(ada, "save")),
        |rig, ada| drop(rig.types(ada, "down\ns\ns")),
        |rig, _| rig.wait(60),
        |rig, _| rig.state.stop(),
    ];
    for end in endings {
        let (mut rig, ada) = explored();
        end(&mut rig, &ada);
        rig.settle();
        let mut rig = rig.restart();
        let ada = rig.log_in("ada");
        assert_eq!(remembers(&mut rig, &ada), [true; 2]);
    }
}

#[test]
fn a_dead_personas_journal_goes_only_to_its_owner() {
    let (mut rig, ada) = explored();
    rig.types(&ada, &format!("perish\nyes\n{OTHER_PASSWORD}"));
    assert_eq!(remembers(&mut rig, &ada), [true; 2], "on the same connection");

    for (is_owner, restarts) in [(true, true), (true, false), (false, true), (false, false)] {
        let (mut rig, ada) = explored();
        rig.types(&ada, "perish\nno");
        assert!(rig.on_disk("ada").is_none());
        let mut rig = if restarts { rig.restart() } else { rig };
        let next = if is_owner { rig.create("ada") } else { rig.enter(OTHER_PASSWORD) };
        assert_eq!(stored(&rig, name("ada")).is_some(), is_owner);
        assert_eq!(remembers(&mut rig, &next), [is_owner; 2]);
    }
}

#[test]
fn a_host_deletes_the_journal_with_the_persona() {
    for last in ["save\nlook", "quit", "perish"] {
        let (mut rig, ada) = explored();
        rig.types(&ada, last);
        rig.operator().delete(name("ada")).unwrap();
        rig.commit();
        assert_eq!(stored(&rig, name("ada")), None, "{last}");
        let next = rig.create("ada");
        assert_eq!(remembers(&mut rig, &next), [false; 2], "{last}");
    }
}

#[test]
fn no_password_and_nothing_of_a_guests_is_kept() {
    let (mut rig, ada) = explored();
    rig.types(&ada, &format!("password\n{PASSWORD}\nHigh Water 1\nHigh Water 1\nquit"));
    let journal = stored(&rig, name("ada")).unwrap();
    assert_has(&journal, r#""typed":["n","up","say my secret","password","quit"]"#);

    let guest = rig.guest();
    let who = rig.playing(&guest).unwrap().name;
    rig.types(&guest, "n\nsave\nquit");
    assert_eq!(stored(&rig, who), None);
}

#[test]
fn a_damaged_journal_costs_nothing_else() {
    let (mut rig, ada) = explored();
    rig.types(&ada, "earn\nquit");
    rig.run_sql("UPDATE journals SET journal = CAST(x'7bff' AS TEXT)");
    let ada = rig.connect();
    let shown = rig.types(&ada, &format!("ada\n{PASSWORD}\nscore"));
    assert_has(&shown, "Your journal is damaged");
    assert_has(&shown, "100");
}

#[test]
fn a_journal_that_cannot_be_read_is_not_replaced() {
    let (mut rig, ada) = explored();
    rig.types(&ada, "quit");
    rig.run_sql("ALTER TABLE journals RENAME TO away");
    let ada = rig.connect();
    assert_has(&rig.types(&ada, &format!("ada\n{PASSWORD}")), "cannot be read just now");
    rig.run_sql("ALTER TABLE away RENAME TO journals");
    rig.types(&ada, "quit");
    let ada = rig.log_in("ada");
    assert_eq!(remembers(&mut rig, &ada), [true; 2]);
}
