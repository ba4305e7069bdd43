//! The world outlives the process.

use super::*;

fn stop_and_start(mut rig: Rig) -> Rig {
    rig.state.stop();
    rig.settle();
    assert_eq!(rig.state.metrics().connections, 0);
    rig.restart()
}

/// Ada, saved with 100 points, in the shed with the coin.
fn ada_in_the_shed() -> Rig {
    let mut rig = Rig::new();
    let ada = rig.create("ada");
    rig.types(&ada, "get coin\nnorth\nearn\nsave");
    rig
}

/// What Ada finds on logging in: whether she is in the shed, and whether she has the coin.
fn ada_finds(rig: &mut Rig) -> (bool, bool) {
    let ada = rig.log_in("ada");
    assert_eq!(rig.playing(&ada).unwrap().score, 100);
    (rig.types(&ada, "look").contains("pick"), rig.types(&ada, "inventory").contains("coin"))
}

#[test]
fn after_any_number_of_stops_a_player_is_where_they_were_with_what_they_carried() {
    let mut rig = Rig::new();
    let ada = rig.create("ada");
    rig.types(&ada, "get coin\nnorth\nearn\nfuse");
    let mut rig = stop_and_start(stop_and_start(rig));
    assert_has(&ada.take(), "The server is stopping.\nYour persona is saved");
    let guest = rig.guest();
    assert_lacks(&rig.types(&guest, "look\nnorth\nwho"), "coin");
    rig.wait(599);
    assert_eq!(ada_finds(&mut rig), (true, true));
    assert_has(&guest.take(), "Ada arrives");

    let ada = rig.log_in("ada");
    assert_has(&rig.types(&ada, "/plain\n/map"), "north led to Shed");
    rig.wait(20);
    assert_has(&ada.take(), "Bang!");
    assert_eq!(rig.playing(&ada).unwrap().games, 1);
}

#[test]
fn a_crash_costs_less_than_ten_seconds() {
    for played in [0, 3, 7, 8, 20] {
        let mut rig = Rig::new();
        let ada = rig.create("ada");
        rig.wait(played);
        rig.types(&ada, "get coin\nnorth\nearn");
        rig.wait(9);
        assert_eq!(ada_finds(&mut rig.restart()), (true, true));
    }
}

#[test]
fn any_persona_is_written_with_the_world_and_everyone_in_it() {
    for command in ["save", "quit", "perish", "/plain"] {
        let mut rig = Rig::new();
        let ada = rig.create("ada");
        rig.types(&ada, "earn");
        let bob = rig.create("bob");
        rig.types(&ada, "get coin\nnorth");
        rig.score(&bob, 7);
        rig.types(&bob, command);
        assert_eq!(ada_finds(&mut rig.restart()), (true, true), "{command}");
    }
}

#[test]
fn no_persona_is_written_if_the_world_cannot_be() {
    let mut rig = ada_in_the_shed();
    rig.run_sql(
        "CREATE TRIGGER jam BEFORE INSERT ON served_games BEGIN SELECT RAISE(FAIL, ''); END",
    );
    let ada = rig.log_in("ada");
    assert_lacks(&rig.types(&ada, "drop coin\nearn\nsave"), "is saved");
    rig.state.stop();
    rig.settle();
    assert!(ada.take().contains("may be lost") && ada.is_closed());
    rig.run_sql("DROP TRIGGER jam");
    assert_eq!(ada_finds(&mut rig.restart()), (true, true));
}

#[test]
fn a_stop_is_not_called_saved_until_it_is_and_a_disk_that_hangs_is_owned_up_to() {
    let mut rig = Rig::new();
    let ada = rig.create("ada");
    rig.is_writing = false;
    rig.state.stop();
    rig.wait(9);
    assert_eq!((ada.take(), ada.is_closed()), ("The server is stopping.\n".into(), false));
    rig.state.stop_waiting();
    rig.settle();
    assert!(ada.take().contains("may be lost") && ada.is_closed());
}

#[test]
fn those_who_were_fighting_come_to_no_harm_while_they_wait() {
    let mut rig = Rig::new();
    let [ada, bob, cat] = ["ada", "bob", "cat"].map(|name| rig.create(name));
    [&ada, &bob, &cat].into_iter().for_each(|it| rig.score(it, 40));
    rig.types(&cat, "xyzzy\nkill rat");
    rig.types(&ada, "kill bob");
    rig.wait(2);
    rig.types(&ada, "/plain");
    let before = [&ada, &bob, &cat].map(|it| rig.playing(it).map(|it| (it.score, it.stamina)));
    let mut rig = rig.restart();
    let guest = rig.guest();
    assert_lacks(&rig.types(&guest, "kill ada\nlook"), "Ada the");
    rig.wait(300);
    let after = ["ada", "bob", "cat"].map(|name| {
        let player = rig.log_in(name);
        rig.playing(&player).map(|it| (it.score, it.stamina))
    });
    assert_eq!(before, after);
}

#[test]
fn one_who_is_not_back_in_ten_minutes_leaves_what_they_carried() {
    let mut rig = ada_in_the_shed().restart();
    rig.wait(600);
    assert_eq!(rig.state.metrics().players, 0);
    let mut rig = rig.restart();
    assert_eq!(ada_finds(&mut rig), (false, false));
    let guest = rig.guest();
    assert_has(&rig.types(&guest, "north"), "coin");
}

#[test]
fn one_who_waits_keeps_their_things_through_a_reload_but_not_a_reset() {
    for (order, found) in
        [(ServerState::reload as fn(&mut _, _), true), (ServerState::reset, false)]
    {
        let mut rig = ada_in_the_shed().restart();
        rig.files = Ok(edited_wharf(&[("of tar", "of paint")]));
        let answer = rig.ask(order);
        rig.wait(20);
        assert!(answer.try_recv().unwrap().is_ok() && rig.state.host.game.seats().next().is_none());
        assert_eq!(ada_finds(&mut rig), (found, found));
    }
}

#[test]
fn a_ticket_outlasts_a_restart_and_is_not_in_the_store() {
    let mut rig = Rig::new();
    let tabs = ["guest".into(), format!("ada\nf\n{PASSWORD}\n{PASSWORD}")].map(|answers| {
        let tab = rig.open_tab(None);
        rig.types(&tab, &format!("{answers}\nnorth"));
        tab
    });
    let telnet_guest = rig.guest();
    rig.types(&telnet_guest, "get coin\nnorth");
    let mut rig = stop_and_start(rig);
    assert_eq!(rig.state.metrics().players, 2);
    let stored = std::fs::read(rig.data.path().join("served-wharf.sqlite")).unwrap();
    for tab in &tabs {
        let ticket = tab.ticket().unwrap();
        assert!(!String::from_utf8_lossy(&stored).contains(&ticket.0.to_string()));
        let shown = rig.open_tab(Some(ticket)).take();
        assert!(shown.contains("Shed.") && shown.contains("A coin glints."), "{shown}");
    }

    rig.state.stop();
    rig.settle();
    rig.operator().set_password(name("ada"), "neap").unwrap();
    assert_has(&rig.restart().open_tab(tabs[1].ticket()).take(), "Your last visit has ended.");
}

#[test]
fn what_an_operator_does_holds_whether_the_server_is_stopped_or_the_player_waiting() {
    for is_stopped in [true, false] {
        let mut rig = Rig::new();
        let (_wanda, bob) = (rig.appoint("wanda", Role::Wizard), rig.create("bob"));
        rig.types(&bob, "get coin\nearn\nsave");
        rig = if is_stopped { rig } else { rig.restart() };
        rig.operator().set_role(name("wanda"), Role::Player).unwrap();
        rig.operator().delete(name("bob")).unwrap();
        rig = if is_stopped { rig.restart() } else { rig };
        rig.commit();
        let wanda = rig.log_in("wanda");
        let shown = rig.types(&wanda, "look\nwitch mode");
        assert!(shown.contains("A coin glints.") && shown.contains("not earned"), "{shown}");
        rig.wait(601);
        assert_eq!(rig.on_disk("bob"), None);
    }
}

#[test]
fn a_saved_world_that_cannot_be_used_costs_no_persona() {
    for damage in [
        "game = '{'",
        "game = CAST(x'ff' AS TEXT)",
        "game = json_set(game, '$.format', 99)",
        "visits = ''",
        "visits = json_set(visits, '$.world', 'marsh')",
        "visits = json_set(visits, '$.visits', json('[]'))",
    ] {
        let rig = ada_in_the_shed();
        rig.run_sql(&format!("UPDATE served_games SET {damage}"));
        assert_eq!(ada_finds(&mut rig.restart()), (false, false), "{damage}");
    }
}

#[test]
fn an_edited_world_keeps_what_fits_and_a_new_one_only_the_personas() {
    let mut rig = Rig::open(ada_in_the_shed().data, edited_wharf(&[("shed", "barn")]), |_| {});
    assert_eq!(ada_finds(&mut rig), (false, true));

    let mut rig = Rig::open(ada_in_the_shed().data, wharf(), |config| config.new_world = true);
    rig.settle();
    assert_eq!(ada_finds(&mut rig.restart()), (false, false));
}

#[test]
fn an_empty_world_is_written_once() {
    let mut rig = Rig::new();
    rig.wait(8);
    let guest = rig.guest();
    rig.types(&guest, "get coin\nnorth\nquit");
    rig.wait(8);
    rig.is_writing = false;
    rig.wait(20);
    assert!(rig.state.take_writes().is_none());
    let mut rig = rig.restart();
    let guest = rig.guest();
    assert_has(&rig.types(&guest, "north"), "coin");
}

#[cfg(unix)]
#[test]
fn a_store_that_is_deleted_is_written_anew_even_if_it_was_emptied_first() {
    for is_emptied in [false, true] {
        let mut rig = ada_in_the_shed();
        let bob = rig.create("bob");
        rig.types(&bob, "quit");
        let path = rig.data.path().join("served-wharf.sqlite");
        if is_emptied {
            std::fs::write(&path, "").unwrap();
            rig.commit();
            assert!(rig.state.metrics().store_is_failing);
        }
        std::fs::remove_file(path).unwrap();
        rig.commit();
        assert!(rig.state.metrics().store_was_deleted);
        rig.wait(10);
        assert!(!rig.state.metrics().store_was_deleted && !rig.state.metrics().store_is_failing);
        let mut rig = rig.restart();
        assert_eq!(ada_finds(&mut rig), (true, true));
        rig.log_in("bob");
    }
}
