//! Nothing is lost.

use super::*;

#[test]
fn what_was_called_saved_survives_being_killed() {
    let sandbox = quay();
    Server::start(&sandbox, "").create("ada").says("quit", "saved");
    for (round, command) in (1..).zip(["save", "quit", "save", "quit"]) {
        let server = Server::start(&sandbox, "");
        server.log_in("ada", PASSWORD).says(&format!("earn\r{command}"), "saved");
        // This is SIGKILL.
        drop(server);
        assert_eq!(stored(&sandbox, "ada", "score"), format!("{round}00"));
    }
}

#[test]
fn a_second_server_on_the_same_store_is_refused() {
    let sandbox = quay();
    let server = Server::start(&sandbox, "");
    let second = sandbox.run(&["serve", "quay", "--telnet", "127.0.0.1:0", "--http", "off"]);
    assert!(second.failure().contains("another server is running on it"), "{second:?}");
    server.create("ada").says("earn\rsave", "saved");
}

#[cfg(unix)]
#[test]
fn sigterm_warns_everyone_saves_and_exits() {
    use rustix::process::{Signal, kill_process};

    let sandbox = quay();
    let mut server = Server::start(&sandbox, "");
    // With no terminal, as under `nohup`, a hang-up means nothing.
    kill_process(server.pid(), Signal::HUP).unwrap();
    let mut ada = server.create("ada");
    ada.says("earn\rsay done", "You say");
    let mut guest = server.guest();
    kill_process(server.pid(), Signal::TERM).unwrap();

    let last_words = ada.screen.rest();
    let (_, farewell) = last_words.split_once("The server is stopping.").unwrap();
    assert!(farewell.contains("saved") && !farewell.contains('*'), "{farewell}");
    assert!(guest.screen.rest().contains("The server is stopping."));
    assert!(server.log.rest().contains("stopped, with everything saved"));
    assert_eq!(server.process.0.wait().unwrap().code(), Some(0));
    assert_eq!(stored(&sandbox, "ada", "score"), "100");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported_and_retried() {
    use rustix::process::{Resource, Rlimit, Signal, getrlimit, kill_process, prlimit};

    let sandbox = quay();
    let mut server = Server::start(&sandbox, "");
    let (pid, usual) = (server.pid(), getrlimit(Resource::Fsize));
    let limit_files = |current| prlimit(Some(pid), Resource::Fsize, Rlimit { current, ..usual });
    let mut ada = server.create("ada");
    ada.says("earn\rsave", "saved");

    limit_files(Some(0)).unwrap();
    assert!(!ada.says("earn\rsave", "could not be written").contains("saved"));
    server.log.until("the store cannot be written");
    ada.says("look", "Walled garden.");
    limit_files(usual.current).unwrap();
    ada.sees("nothing was lost");
    assert_eq!(stored(&sandbox, "ada", "score"), "200");

    // If it is still full at the end, the exit status says so.
    limit_files(Some(0)).unwrap();
    kill_process(pid, Signal::TERM).unwrap();
    assert!(!ada.screen.rest().contains("saved"));
    assert!(server.log.rest().contains("mudlark: "));
    assert_eq!(server.process.0.wait().unwrap().code(), Some(1));
    assert_eq!(stored(&sandbox, "ada", "score"), "200");
}
