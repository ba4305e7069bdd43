//! The events, against a real game.

use mudlark_engine::{Game, Persona, Seat};
use mudlark_muddl::Sex;
use mudlark_session::fixtures::{catch_up, edited_wharf};
use mudlark_session::login::Question;
use mudlark_session::{Mode, Preferences, Session};
use serde_json::{Value, json};

use crate::{PageScreen, SocketMessage};

const ADA: Seat = Seat(0);
const BOB: Seat = Seat(1);

/// Ada's page, with Bob standing by.
struct Play {
    game: Game,
    session: Session,
    screen: PageScreen,
}

impl Play {
    fn new(seed: u64, edits: &[(&str, &str)]) -> Self {
        let mut game = edited_wharf(edits).begin(seed, &[]);
        for (seat, name) in [(BOB, "bob"), (ADA, "ada")] {
            game.join(seat, Persona::new(name.parse().unwrap(), Sex::Female)).unwrap();
        }
        let session = Session::new(ADA, Mode::Shared, Preferences::default(), || 1);
        Self { game, session, screen: PageScreen::default() }
    }

    fn events(&mut self) -> Vec<Value> {
        let Self { game, session, screen } = self;
        catch_up(ADA, session, game, screen);
        screen.take_frame().map(|it| serde_json::from_str(&it).unwrap()).unwrap_or_default()
    }

    fn ada(&mut self, line: &str) -> Vec<Value> {
        self.events();
        let line = self.screen.hear(SocketMessage::Line { text: line.into(), hidden: false });
        self.session.handle_line(&line.unwrap(), &mut self.game, &mut self.screen);
        self.events()
    }

    fn bob(&mut self, line: &str) -> Vec<Value> {
        self.game.type_line(BOB, line);
        self.events()
    }
}

fn field(events: &[Value], name: &str) -> Value {
    events.iter().find_map(|event| event.get(name)).cloned().unwrap_or_default()
}

fn tappable(events: &[Value]) -> Vec<String> {
    let spans = events.iter().filter_map(|event| event["spans"].as_array()).flatten();
    let named = |it: &Value| Some(format!("{} {}", it["names"].as_str()?, it["text"].as_str()?));
    spans.filter_map(named).collect()
}

fn has(events: &[Value], words: &str) -> bool {
    json!(events).to_string().contains(words)
}

#[test]
fn only_what_has_been_shown_by_name_can_be_tapped() {
    let prose = "Planks run north. A pick, a plugh or a zorton would help.";
    let mut play = Play::new(1, &[("Planks run north.", prose)]);
    let events = play.events();
    assert_eq!(tappable(&events), ["way north", "thing coin", "player Bob"]);
    assert_eq!(field(&events, "things"), json!(["coin"]));
    assert_eq!(tappable(&play.bob("\"Ada, the coin is north")), ["player Bob"]);
    assert_eq!(field(&play.ada("down"), "things"), json!([]));
}

#[test]
fn the_verbs_are_those_that_the_world_has_whatever_its_rules() {
    let verbs = |edits| {
        let events = Play::new(1, edits).events();
        events.into_iter().find(|event| event["type"] == "verbs").unwrap()
    };
    let plain = [("\txyzzy\tnone", "\topen\tnone")];
    let puzzle = [("\txyzzy\tnone", "\topen\ttreasure")];
    assert_eq!(verbs(&plain), verbs(&puzzle));
    assert_eq!(verbs(&plain)["thing"][2], json!(["Open", "open {}"]));
    assert!(!has(&[verbs(&[])], "open") && !has(&[verbs(&[])], "xyzzy"));
}

#[test]
fn a_tapped_room_is_walked_to_even_by_a_way_back_that_is_new() {
    let mut play = Play::new(1, &[("Loft.", "Shed.")]);
    play.ada("north. up");
    assert!(has(&play.ada("/go #1"), "Wharf."));
    play.ada("/go #3");
    assert!(has(&play.ada("look"), "Nets hang here."));
    assert!(has(&play.ada("/go #4"), "not been anywhere"));
}

#[test]
fn carrying_follows_what_the_player_is_told() {
    let mut noticed = Vec::new();
    for seed in 0..12 {
        let mut play = Play::new(seed, &[]);
        play.ada("get coin");
        play.bob("get plugh");
        let mut theft = Vec::new();
        while play.game.status(ADA).unwrap().carrying().next().is_some() {
            theft = play.bob("get coin with ada");
        }
        let is_noticed = has(&theft, "snatches");
        assert_eq!(field(&theft, "items"), if is_noticed { json!([]) } else { Value::Null });
        let believed = if is_noticed { json!(["plugh"]) } else { json!(["plugh", "coin"]) };
        assert_eq!(field(&play.bob("give plugh to ada"), "items"), believed);
        assert!(is_noticed || field(&play.ada("look"), "items") == json!(["plugh"]));
        noticed.push(is_noticed);
    }
    assert!(noticed.contains(&true) && noticed.contains(&false), "{noticed:?}");
}

#[test]
fn a_password_is_taken_only_while_one_is_asked_for() {
    let mut screen = PageScreen::default();
    let secret = || SocketMessage::Line { text: "sesame".into(), hidden: true };
    Question::OldPassword.ask(&mut screen);
    assert_eq!([screen.hear(secret()), screen.hear(secret())], [Some("sesame".into()), None]);
    Question::OldPassword.ask(&mut screen);
    Question::Again.ask(&mut screen);
    assert_eq!(screen.hear(secret()), None);
}
