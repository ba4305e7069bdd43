use super::*;

/// Makes every write of a persona fail, or lets them work again.
fn set_full(rig: &Rig, is_full: bool) {
    let sql = match is_full {
        true => "CREATE TRIGGER jam BEFORE INSERT ON personas BEGIN SELECT RAISE(FAIL, ''); END",
        false => "DROP TRIGGER jam",
    };
    rig.run_sql(sql);
}

#[test]
fn saved_is_said_only_once_it_is_on_disk() {
    for command in ["save", "quit"] {
        let mut rig = Rig::new();
        let (ada, bob) = (rig.create("ada"), rig.guest());
        rig.is_writing = false;
        rig.score(&ada, 100);
        let mut shown = rig.types(&ada, command);
        rig.wait(5);
        shown += &ada.take();
        assert_lacks(&shown, "saved");
        assert_has(&rig.types(&bob, "look"), "Wharf.");
        assert_eq!((rig.on_disk("ada").unwrap().score, ada.is_closed()), (0, false));

        rig.is_writing = true;
        rig.settle();
        assert_has(&ada.take(), "Your persona is saved.");
        assert_eq!((rig.on_disk("ada").unwrap().score, ada.is_closed()), (100, command == "quit"));
    }
}

#[test]
fn lines_typed_behind_a_save_are_obeyed_after_it() {
    let mut rig = Rig::new();
    let ada = rig.create("ada");
    let shown = rig.types(&ada, "earn\nsave\nnorth");
    assert!(shown.find("saved").unwrap() < shown.find("Shed.").unwrap());
}

#[test]
fn a_persona_is_written_every_minute() {
    let mut rig = Rig::new();
    let ada = rig.create("ada");
    for score in [100, 200] {
        rig.types(&ada, "earn");
        rig.wait(60);
        assert_eq!(rig.on_disk("ada").unwrap().score, score);
    }
}

#[test]
fn a_persona_is_written_on_chaining() {
    let mut worlds = edited_wharf(&[("loft\tlight", "loft\tlight\tchain\tmarsh\tshed")]);
    let marsh = mudlark_session::fixtures::wharf_named("marsh");
    worlds.linked.push(marsh.home);
    let mut rig = Rig::open(TempDir::new().unwrap(), worlds, |_| {});
    let ada = rig.create("ada");
    assert_has(&rig.types(&ada, "earn\nnorth\nup\nlook"), "It smells of tar.");
    assert_eq!((rig.on_disk("ada").unwrap().score, ada.is_closed()), (100, false));
}

#[test]
fn a_full_disk_is_reported_and_retried_and_nothing_is_lost() {
    let mut rig = Rig::new();
    let (ada, bob) = (rig.create("ada"), rig.create("bob"));
    set_full(&rig, true);
    for (player, command) in [(&ada, "save"), (&bob, "quit")] {
        rig.score(player, 100);
        let shown = rig.types(player, command);
        assert_eq!(shown.matches("cannot write to its disk").count(), 1, "{shown}");
        assert_lacks(&shown, "saved");
    }
    let bob = rig.log_in("bob");
    assert_eq!((rig.playing(&bob).unwrap().score, rig.on_disk("bob").unwrap().score), (100, 0));

    set_full(&rig, false);
    rig.commit();
    assert_has(&ada.take(), "nothing was lost");
    assert_eq!(["ada", "bob"].map(|it| rig.on_disk(it).unwrap().score), [100, 100]);
}

#[test]
fn stopping_warns_and_saves_everyone_at_no_cost_even_in_a_fight() {
    let mut rig = Rig::new();
    let players = ["ada", "bob", "cat"].map(|name| rig.create(name));
    players.iter().for_each(|player| rig.score(player, 100));
    rig.types(&players[0], "kill bob");
    rig.hang_up(&players[2]);
    let newcomer = rig.connect();
    rig.state.stop();
    rig.settle();
    assert_eq!(rig.state.metrics().connections, 0);
    for client in [&players[0], &players[1], &newcomer, &rig.connect()] {
        assert_has(&client.take(), "The server is stopping.");
    }
    assert_eq!(["ada", "bob", "cat"].map(|it| rig.on_disk(it).unwrap().score), [100; 3]);
}

#[test]
fn death_deletes_a_persona_unless_the_host_says_otherwise() {
    for (permanent, score) in [(true, None), (false, Some(100))] {
        let mut rig = Rig::with(|config| config.permanent_death = permanent);
        let ada = rig.create("ada");
        assert_has(&rig.types(&ada, "earn\nsave\nperish"), "Another go?");
        rig.wait(61);
        assert_eq!(rig.on_disk("ada").map(|persona| persona.score), score);
    }
}

#[test]
fn books_and_preferences_outlast_the_server() {
    let mut rig = Rig::new();
    let ada = rig.create("ada");
    rig.types(&ada, "/plain on\nnorth\nwrite log, Ada was here");
    let mut rig = Rig::open(rig.data, wharf(), |config| config.new_world = true);
    let ada = rig.log_in("ada");
    assert_has(&rig.types(&ada, "north"), "Ada was here");
    assert!(ada.layout().plain);
}

#[test]
fn served_personas_are_apart_from_solo_ones() {
    let mut rig = Rig::new();
    rig.create("ada");
    let solo = Store::solo(rig.data.path(), "wharf").unwrap();
    assert_eq!(solo.read(|records| records.accounts()).unwrap(), []);
}

/// The first release wrote this file. Never write it again: add another for each new version.
#[test]
fn a_store_of_version_1_still_opens() {
    let data = TempDir::new().unwrap();
    let store = include_bytes!("../../../tests/served-version-1.sqlite");
    std::fs::write(data.path().join("served-wharf.sqlite"), store).unwrap();
    let mut rig = Rig::open(data, wharf(), |_| {});

    let ada = rig.log_in("ada");
    assert_eq!(rig.playing(&ada).map(|it| (it.score, it.role)), Some((100, Role::Wizard)));
    assert!(ada.layout().plain);
    assert_has(&rig.types(&ada, "north"), "Ada was here");
    assert!(rig.connect_from(ABROAD).is_closed());
    let client = rig.connect();
    assert_has(&rig.types(&client, "bob"), "banned");
}
