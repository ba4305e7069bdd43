//! The limits that depend on a socket or a flag.

use super::*;

#[test]
fn flags_override_the_settings_file() {
    let sandbox = quay();
    sandbox.write("data/serve.toml", "greeting = 'Mind the mud.'\nmax-players = 9");
    let flags = ["quay", "--max-players", "2", "--max-per-address", "4"];
    let server = Server::with_arguments(&sandbox, &flags);
    let _playing = [server.guest(), server.guest()];
    let mut third = server.connect();
    third.sees("Mind the mud.");
    third.sees("name?");
    third.says("guest", "full");
    third.screen.rest();

    let mut waiting = [server.connect(), server.connect()];
    waiting.iter_mut().for_each(|player| drop(player.sees("name?")));
    assert!(server.connect().screen.rest().contains("too many connections"));
}

#[test]
fn a_line_over_the_limit_is_refused_and_the_connection_stays() {
    let sandbox = quay();
    let server = Server::start(&sandbox, "commands-per-second = 0");
    let mut guest = server.guest();
    guest.says(&format!("say {}", "x".repeat(1020)), &"x".repeat(1020));
    for length in [1021, 1 << 20] {
        let shown = guest.says(&format!("say {}", "x".repeat(length)), "The most is 1024 bytes.");
        assert!(!shown.contains('x'));
    }
    guest.says("look", "Walled garden.");
}

#[test]
fn someone_who_does_not_log_in_is_let_go() {
    let sandbox = quay();
    let server = Server::start(&sandbox, "login-seconds = 1");
    assert!(server.connect().screen.rest().contains("Time is up."));
}

#[test]
fn a_stalled_reader_is_dropped_while_others_play_on() {
    let sandbox = quay();
    let mut server = Server::start(&sandbox, "commands-per-second = 0");
    let mut speaker = server.create("ada");
    let mut stalled = server.socket();
    stalled.write_all(b"guest\rsay here\r").unwrap();
    speaker.sees("\"here\"");

    let speech = format!("say {}", "x".repeat(1000));
    let mut replies = (0..20_000).map(|_| speaker.says(&speech, "You say"));
    let lines = replies.position(|shown| shown.replace(['x', '"'], "").contains("left"));
    assert!(lines.unwrap() > 256, "dropped before its queue was full");
    server.log.until("has stopped reading");
    speaker.says("look", "Walled garden.");
}

#[test]
fn a_burst_of_logins_waits_for_one_hash_at_a_time() {
    let sandbox = quay();
    let server = Server::start(&sandbox, "hashes-at-once = 1");
    let mut crowd = ["ada", "bob", "cy", "dan", "eve", "flo"].map(|name| {
        let mut player = server.connect();
        player.sends(format!("{name}\rf\r{PASSWORD}\r{PASSWORD}\r").as_bytes());
        player
    });
    crowd.iter_mut().for_each(|player| drop(player.sees("Welcome")));

    #[cfg(target_os = "linux")]
    {
        let threads = fs::read_dir(format!("/proc/{}/task", server.process.0.id())).unwrap();
        let names = threads.map(|it| fs::read_to_string(it.unwrap().path().join("comm")).unwrap());
        assert_eq!(names.filter(|name| name == "passwords\n").count(), 1);
    }
}
