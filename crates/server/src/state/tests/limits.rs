//! Each limit, just below and just above.

use std::net::Ipv6Addr;

use super::*;

#[test]
fn players() {
    let mut rig = Rig::with(|config| config.max_players = 2);
    let (_ada, guest) = (rig.create("ada"), rig.guest());
    for answers in ["guest", "bob\nm\nx\nx"] {
        let late = rig.connect();
        assert_has(&rig.types(&late, answers), "full");
        assert!(late.is_closed());
    }
    assert_eq!(rig.on_disk("bob"), None);
    // Taking over adds nobody.
    rig.log_in("ada");
    rig.types(&guest, "quit");
    rig.guest();
}

#[test]
fn connections_that_have_not_logged_in() {
    let mut rig = Rig::with(|config| (config.max_players, config.max_per_address) = (1, 0));
    assert!((0..1001).all(|_| !rig.connect().is_closed()));
    assert!(rig.connect().is_closed());
}

#[test]
fn connections_from_one_address() {
    let mut rig = Rig::with(|config| config.max_per_address = 2);
    let [first, second, third] = [(); 3].map(|()| rig.connect());
    assert_eq!([&first, &second, &third].map(Client::is_closed), [false, false, true]);
    assert_has(&third.take(), "too many connections");
    assert!(rig.connect_from(std::net::Ipv4Addr::from(HOME).to_ipv6_mapped()).is_closed());
    assert!(!rig.connect_from(ABROAD).is_closed());
    rig.hang_up(&first);
    assert!(!rig.connect().is_closed());

    let addresses = ["2001:db8::1", "2001:db8::2", "2001:db8::3", "2001:db8:0:1::1"];
    let closed = addresses.map(|it| rig.connect_from(it.parse::<Ipv6Addr>().unwrap()).is_closed());
    assert_eq!(closed, [false, false, true, false]);
}

#[test]
fn commands_a_second() {
    let mut rig = Rig::with(|config| config.commands_per_second = 10);
    let (hasty, other) = (rig.guest(), rig.guest());
    rig.wait(1);
    for _ in 0..10 {
        assert_eq!(rig.types(&hasty, &["look"; 10].join("\n")).matches("Wharf.").count(), 10);
        rig.wait(1);
    }
    // Two seconds' worth is let through at once, and the rest is late but not lost.
    assert_eq!(rig.types(&hasty, &["look"; 50].join("\n")).matches("Wharf.").count(), 21);
    assert_has(&rig.types(&other, "look"), "Wharf.");
    for expected in [10, 10, 9, 0] {
        rig.wait(1);
        assert_eq!(hasty.take().matches("Wharf.").count(), expected);
    }
}

#[test]
fn each_64_bytes_of_a_line_count_as_another_command() {
    for (bytes, at_once) in [(63, 21), (64, 11)] {
        let mut rig = Rig::with(|config| config.commands_per_second = 10);
        let (hasty, line) = (rig.guest(), format!("{:bytes$}", "look"));
        rig.wait(1);
        let shown = rig.types(&hasty, &[&*line; 50].join("\n"));
        assert_eq!(shown.matches("Wharf.").count(), at_once);
    }
}

#[test]
fn a_hunter_waits_for_the_workers_while_the_world_goes_on() {
    let mut rig = Rig::new();
    let (hunter, other) = (rig.guest(), rig.guest());
    assert_has(&rig.types(&hunter, "/wumpus\n0"), "You are in room");
    rig.is_working = false;
    assert_eq!(rig.types(&hunter, "hint\nquit"), "");
    assert_eq!(rig.state.host.jobs.len(), 1);
    assert_has(&rig.types(&other, "look"), "Wharf.");
    rig.is_working = true;
    rig.settle();
    let shown = hunter.take();
    assert_has(&shown, "Hint: ");
    assert!(
        shown.ends_with("shoot? You leave the cave, and are back where you were.\n*"),
        "{shown}"
    );
}

#[test]
fn a_fight_or_a_failed_job_ends_a_hunters_wait() {
    let mut rig = Rig::new();
    let (ada, bob, cat) = (rig.create("ada"), rig.create("bob"), rig.guest());
    rig.is_working = false;
    assert_lacks(&[&ada, &cat].map(|it| rig.types(it, "/wumpus\n0")).concat(), "You are in room");
    let failure = rig.state.host.jobs.pop().unwrap().failure();
    rig.state.complete(failure);
    assert_has(&cat.take(), "You leave the cave");
    rig.types(&bob, "kill ada");
    rig.wait(1);
    assert_has(&ada.take(), "You leave the cave");
    assert_has(&rig.types(&ada, "/wumpus"), "until this fight is over");
    rig.is_working = true;
    rig.settle();
    assert_lacks(&ada.take(), "You are in room");
}

#[test]
fn line_length() {
    let mut rig = Rig::with(|config| config.max_line_bytes = 20);
    let client = rig.connect();
    assert!(rig.types(&client, &"x".repeat(21)).ends_with("20 bytes.\nWhat is your name? "));
    rig.types(&client, "guest");
    assert_has(&rig.types(&client, &format!("say {}", "x".repeat(16))), "You say");
    let refusal = "That line was too long, so it was ignored. The most is 20 bytes.\n*";
    assert_eq!(rig.types(&client, &format!("say {}", "x".repeat(17))), refusal);
    assert_has(&rig.types(&client, "look"), "Wharf.");
}

#[test]
fn time_to_log_in() {
    let mut rig = Rig::with(|config| config.login_seconds = 30);
    let (prompt, slow) = (rig.connect(), rig.connect());
    rig.wait(29);
    rig.types(&prompt, "guest");
    assert_has(&rig.types(&slow, "ada"), "male or female?");
    rig.wait(1);
    assert_has(&slow.take(), "Time is up.");
    rig.wait(3600);
    assert_eq!([prompt, slow].map(|it| it.is_closed()), [false, true]);
}

#[test]
fn a_stalled_reader_is_dropped_and_may_come_back() {
    let mut rig = Rig::new();
    let (ada, bob) = (rig.create("ada"), rig.create("bob"));
    ada.line.borrow_mut().is_stalled = true;
    assert_has(&rig.types(&bob, "say still there?"), "You say");
    rig.wait(1);
    assert!(ada.is_closed());
    let ada = rig.log_in("ada");
    assert_has(&rig.types(&ada, "/recall"), "still there?");
}

#[test]
fn new_personas_an_hour() {
    let mut rig = Rig::with(|config| config.new_personas_per_hour = 2);
    let first = [rig.create("ada"), rig.create("bob")];
    let [third, other] = [HOME, ABROAD].map(|address| rig.connect_from(address));
    assert_has(&rig.types(&third, "cat\nf\nx\nx"), "Too many personas");
    assert_has(&rig.types(&other, "dan\nm\nx\nx"), "Welcome");
    for player in first.iter().chain([&other]) {
        rig.types(player, "quit");
    }
    rig.wait(3600);
    rig.create("cat");
}
