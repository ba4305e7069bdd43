//! Real clients. `script` gives each a terminal.

use std::process::Command;

use super::*;

fn in_terminal(sandbox: &Sandbox, program: &str) -> (Player, Process) {
    let line = format!("stty cols 60 rows 24; PATH=$PATH:/usr/games exec {program}");
    let mut command = Command::new("script");
    command.args(["--quiet", "--flush", "--command", &line, "/dev/null"]);
    Player::by_way_of(command.env("TERM", "xterm").env("SHELL", "sh").env("HOME", sandbox.path("")))
}

/// Two players log in, talk and leave.
fn converse(client: impl Fn(u16) -> String) {
    let sandbox = quay();
    let server = Server::start(&sandbox, "");
    let [(mut ada, _first), (mut bob, _second)] = ["ada", "bob"].map(|name| {
        let (mut player, process) = in_terminal(&sandbox, &client(server.port));
        let shown = player.create(name) + &player.sees("\x1b[1mWalled garden.");
        assert!(!shown.contains("Tide"), "the password was shown: {shown:?}");
        // The window's width was heard, so the description is wrapped to it.
        player.sees("A potting");
        assert!(player.sees("shed").contains('\n'));
        (player, process)
    });
    ada.says("say is the tide out?", "You say");
    bob.sees("says \"is the tide out?\"");
    bob.says("tell ada nearly", "You tell");
    assert!(ada.sees("\"nearly\"").contains("Bob"));
    bob.says("quit", "Your persona is saved.");
    ada.says("quit", "Your persona is saved.");

    let (mut ada, _third) = in_terminal(&sandbox, &client(server.port));
    ada.sees("name?");
    ada.says("ada", "password:");
    assert!(!ada.says(PASSWORD, "Welcome back").contains("Tide"));
}

#[test]
#[ignore = "needs telnet"]
fn telnet() {
    converse(|port| format!("telnet 127.0.0.1 {port}"));
}

#[test]
#[ignore = "needs tintin++"]
fn tintin() {
    converse(|port| format!("tt++ -G -e '#session quay 127.0.0.1 {port}'"));
}

#[test]
#[ignore = "needs openssl"]
fn tls_has_a_port_of_its_own_and_leads_to_the_same_game() {
    let sandbox = quay();
    let openssl = |arguments: &str| {
        let mut command = Command::new("openssl");
        command.args(arguments.split(' ')).current_dir(sandbox.path("")).stderr(Stdio::null());
        command
    };
    let request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost \
                   -keyout key.pem -out chain.pem";
    assert!(openssl(request).status().unwrap().success());
    let files = "tls = '127.0.0.1:0'\ntls-certificate = 'chain.pem'\ntls-key = 'key.pem'";
    let server = Server::start(&sandbox, files);
    let port = port_after("MUD client: 127.0.0.1 ", &server.banner);

    let mut unencrypted = TcpStream::connect(("127.0.0.1", port)).unwrap();
    unencrypted.write_all(b"guest\r\n").unwrap();
    assert!(!Stream::new(unencrypted).rest().contains("name?"));

    let mut guest = server.guest();
    guest.sends(&[255, 253, 70]);
    guest.sees(&format!("\x01TLS\x02{port}"));
    for (name, version) in [("ada", "tls1_2"), ("bob", "tls1_3")] {
        let trust = "-CAfile chain.pem -verify_return_error";
        let connect = format!("s_client -quiet -{version} {trust} -connect 127.0.0.1:{port}");
        let (mut player, _process) = Player::by_way_of(&mut openssl(&connect));
        player.create(name);
        player.says(&format!("{}say over {version}", "look\r".repeat(60)), "You say");
        guest.sees(&format!("over {version}"));
        player.says("quit", "saved");
        player.screen.rest();
    }
}
