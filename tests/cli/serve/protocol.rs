//! Telnet's options, from one end of the program to the other.

use super::*;

const GO_AHEAD: &str = "\u{ff}\u{f9}";
const WILL_ECHO: &str = "\u{ff}\u{fb}\x01";
const WONT_ECHO: &str = "\u{ff}\u{fc}\x01";

fn subnegotiation(option: u8, payload: &[u8]) -> Vec<u8> {
    [&[255, 250, option], payload, &[255, 240]].concat()
}

#[test]
fn prompts_are_marked_and_only_passwords_are_hidden() {
    let sandbox = quay();
    let server = Server::start(&sandbox, "");
    let mut ada = server.connect();
    let shown = ada.create("ada") + &ada.sees(&format!("*{GO_AHEAD}"));
    let (before, rest) = shown.split_once(WILL_ECHO).unwrap();
    let (hidden, after) = rest.split_once(WONT_ECHO).unwrap();
    assert_eq!([before, hidden, after].map(|it| it.matches(GO_AHEAD).count()), [2, 2, 1]);
    assert!(!shown.contains(PASSWORD) && !rest.contains(WILL_ECHO));

    ada.sends(&[255, 253, 25]);
    ada.says("look", "\r\n*\u{ff}\u{ef}");
}

#[test]
fn a_client_is_told_its_vitals_its_room_and_the_servers_status() {
    let sandbox = quay();
    edit_world(&sandbox, "garden\tdoor\tshed", "garden\tn\tshed");
    let server = Server::start(&sandbox, "hostname = 'quay.example'");
    let mut guest = server.connect();
    guest.sends(&[255, 253, 201]);
    guest.says("guest", r#"Char.Vitals {"hp":"#);
    guest.sees(r#""name":"Walled garden","area":"quay""#);
    guest.says("north", r#""name":"Potting shed""#);
    guest.says("south", r#""exits":{"n":"#);
    guest.says("north", r#""name":"Potting shed""#);
    let in_the_dark = guest.says("down", "Darkness") + &guest.sees(GO_AHEAD);
    assert!(!in_the_dark.contains("Room.Info"), "{in_the_dark}");

    guest.sends(&[255, 253, 70]);
    let status = guest.sees("\u{ff}\u{f0}");
    let port = format!("PORT\x02{}", server.port);
    for pair in ["NAME\x02QUAY", "PLAYERS\x021", "HOSTNAME\x02quay.example", &port] {
        assert!(status.contains(pair), "{status:?}");
    }
}

#[test]
fn each_listener_gets_speech_in_the_form_that_suits_their_client() {
    let sandbox = quay();
    let server = Server::start(&sandbox, "");
    let mut reader = server.connect();
    reader.sends(&[255, 251, 24]);
    for answer in ["\0MUDLET", "\0ANSI", "\0MTTS 69"] {
        reader.sends(&subnegotiation(24, answer.as_bytes()));
    }
    let shown = reader.says("guest", "score it.");
    assert!(!shown.contains('\x1b') && !shown.split_once("Pear").unwrap().1.contains('\n'));

    let (mut basic, mut speaker) = (server.guest(), server.guest());
    speaker.says("say caf\u{e9}\x1b[2J\x1b]0;title\x07\u{9b}\u{202e}!", "You say");
    basic.sees("\"cafe!\"");
    reader.sees("\"caf\u{c3}\u{a9}!\"");
}
