use super::*;
use crate::support::shared;

#[test]
fn the_bundled_world_is_served_with_no_set_up() {
    let sandbox = Sandbox::new();
    let server = Server::with_arguments(&sandbox, &[]);
    assert!(server.banner.contains("Only this machine can connect."), "{}", server.banner);
    server.create("ada").says("quit", "saved");
}

#[test]
#[ignore = "needs ../shared"]
fn mud_is_served_with_valley_chained_to_it() {
    let sandbox = Sandbox::new();
    let server = Server::with_arguments(&sandbox, &[&shared("worlds/mud1")]);
    let mut ada = server.create("ada");
    ada.sees("Narrow road between lands.");
    ada.says("east", "badly-paved road");
    ada.says("save", "saved");
    server.connect().says(&format!("ada\r{PASSWORD}\rwest"), "Narrow road between lands.");
}

#[test]
fn settings_that_will_not_do_are_explained() {
    let sandbox = quay();
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let in_use = format!("telnet = '{}'", taken.local_addr().unwrap());
    let no_pem = "telnet = '0'\ntls = '0'\ntls-certificate = 'absent.pem'\ntls-key = 'absent.pem'";
    for (settings, complaint) in [
        ("\nmax-palyers = 1", "line 2"),
        ("guests = 'no'", "expected a boolean"),
        ("max-line-bytes = 1025", "must be from 16 to 1024"),
        ("hashes-at-once = 0", "must be from 1 to 64"),
        ("telnet = '0'\ntls = '0'", "TLS needs tls-certificate and tls-key"),
        (no_pem, "absent.pem cannot be used for TLS"),
        (&in_use, "cannot listen on 127.0.0.1"),
    ] {
        sandbox.write("serve.toml", settings);
        let output = sandbox.run(&["serve", "quay", "--config", "serve.toml"]);
        assert!(output.failure().contains(complaint), "{output:?}");
    }
}

#[test]
fn the_printed_settings_can_be_served() {
    let sandbox = quay();
    Server::start(&sandbox, sandbox.run(&["serve", "--print-config"]).success()).guest();
}

#[test]
fn a_reset_loads_edited_files_and_keeps_the_old_if_they_fail_to_check() {
    let sandbox = quay();
    let mut server = Server::start(&sandbox, "reset-every-seconds = 2");
    let mut guest = server.guest();
    guest.sees("The world will be reset in");
    edit_world(&sandbox, "Walled garden.", "Weedy garden.");
    guest.sees("Weedy garden.");

    edit_world(&sandbox, "*rooms", "*rums");
    server.log.until("fail to check");
    let mut late = server.guest();
    late.sees("made new");
    late.sees("Weedy garden.");
}

#[test]
fn the_log_audits_wizards_and_holds_no_password_and_no_forged_line() {
    let sandbox = quay();
    let mut server = Server::start(&sandbox, "");
    let mut ada = server.create("ada");
    server.connect().says("ada\rWrong Tide", "wrong password");
    for _ in 0..6 {
        ada.says("bug\r\" name=Bob\x1b[2J\u{85}\u{2028}\r0000 INFO audit: forged\r", "Thank you.");
    }
    sandbox.run(&["persona", "grant", "ada", "arch-wizard"]).success();
    ada.sees("arch-wizard");
    ada.says("witch mode\rconjure coin\rquit", "saved");

    let log = server.log.until("left name=Ada");
    assert!(log.contains("audit: wizardry name=Ada command=\"sget\" line=\"coin\""), "{log}");
    assert!(log.contains("wrong password name=Ada address=127.0.0.1") && !log.contains("Tide"));
    let report = r#"bug report name=Ada lines=["\" name=Bob", "0000 INFO audit: forged"]"#;
    assert_eq!(log.matches(report).count(), 5, "five a minute: {log}");
    assert!(log.lines().all(|line| line.starts_with('2') && !line.contains(char::is_control)));
}
