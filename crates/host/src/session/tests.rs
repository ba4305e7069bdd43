use mudlark_engine::{Output, Persona};
use mudlark_muddl::Sex;

use super::*;
use crate::Worlds;
use crate::fixtures::{Transcript, edited_wharf, wharf};

/// Ada's session, with Ann standing by.
struct Play {
    game: Game,
    session: Session,
    screen: Transcript,
}

const ADA: Seat = Seat(0);

impl Play {
    fn new(worlds: &Worlds) -> Self {
        let mut game = worlds.begin(1, &[]);
        for (seat, name) in [(Seat(1), "ann"), (ADA, "ada")] {
            game.join(seat, Persona::new(name.parse().unwrap(), Sex::Female)).unwrap();
        }
        let session = Session::new(ADA, Company::Shared, Preferences::default());
        let mut play = Self { game, session, screen: Transcript::default() };
        play.relay();
        play
    }

    fn relay(&mut self) -> String {
        for output in self.game.outputs() {
            if let Output::Event(ADA, event) = output {
                self.session.perceive(&event, &mut self.screen, &mut Desk::default());
            }
        }
        self.session.conclude(&self.game, &mut self.screen);
        self.screen.take()
    }

    fn reply(&mut self, line: &str) -> String {
        self.session.hear(line, &mut self.game, &mut self.screen, &mut Desk::default());
        self.relay()
    }

    fn meant(&self, line: &str) -> Option<String> {
        let mut meant = String::new();
        courtesy::rewrite(line, self.game.status(ADA).unwrap(), &mut meant).ok().map(|()| meant)
    }
}

#[test]
fn lines_are_rewritten_into_what_the_parser_accepts() {
    let play = Play::new(&wharf());
    for (typed, meant) in [
        ("say hello there", "\"hello there"),
        ("SAY \"Well, and then?\"", "\"Well, and then?"),
        ("n and say hi. Bye.", "n. \"hi. Bye."),
        ("tell ann hello, you", "tell ann, hello, you"),
        ("tell ann, hello", "tell ann, hello"),
        ("tell her hello", "tell her, hello"),
        ("tell nobody quit", "tell nobody"),
        ("inv", "inventory"),
        ("x coin", "look coin"),
        ("pick up the coin", "get the coin"),
        ("pick the coin up and n", "get coin. n"),
        ("give ann the coin", "give coin to ann"),
        ("give coin to ann", "give coin to ann"),
        ("n and then s", "n. s"),
        ("n, then s...", "n. s"),
        ("n.", "n"),
        ("", ""),
    ] {
        assert_eq!(play.meant(typed).as_deref(), Some(meant), "{typed}");
    }
}

#[test]
fn messages_are_left_alone() {
    let play = Play::new(&wharf());
    for line in ["\"Hm... so.", "ann hi. So.", "shout Oi. You.", "write log, x. y.", "make ann, x"]
    {
        assert_eq!(play.meant(line).as_deref(), Some(line));
    }
}

#[test]
fn a_word_that_the_world_defines_keeps_its_meaning() {
    let rules =
        "\tx\tnone\tnone\tnull\tnull\t1\t0\n\tsay\ttreasure\tnone\tnull\tnull\t2\t0\n\tearn";
    let play = Play::new(&edited_wharf(&[
        ("\tearn", rules),
        ("\tplugh\ttool", "\tthen\ttool\t1\t0\n\tplugh\ttool"),
    ]));
    assert_eq!(play.meant("x coin").unwrap(), "x coin");
    assert_eq!(play.meant("get then").unwrap(), "get then");
    assert_eq!(play.meant("say coin").unwrap(), "say coin");
    assert_eq!(play.meant("say a coin").unwrap(), "\"a coin");
}

#[test]
fn nothing_moves_twice_or_by_accident() {
    let mut play = Play::new(&wharf());
    assert_eq!(play.reply("n.").matches("Shed.").count(), 1);
    assert!(play.reply("s").starts_with("Wharf."));
    assert_eq!(play.reply("lok"), "\"lok\" means nothing here. Did you mean \"look\"?\n*");
    assert!(play.reply("n and frobnicate").starts_with("\"frobnicate\" means nothing"));
}

#[test]
fn classic_turns_every_courtesy_off() {
    let mut play = Play::new(&wharf());
    assert_eq!(play.reply("say hello there"), "You say \"hello there\"\n*");
    play.reply("/classic");
    assert_eq!(play.reply("\"hello"), "*");
    play.reply("n");
    play.reply("s");
    assert!(play.reply("frobnicate").contains("You sink."));
}

#[test]
fn secret_words_are_never_suggested_or_completed() {
    let mut play = Play::new(&wharf());
    for slip in ["xyzzi", "zortn", "plugg", "pik"] {
        assert!(!play.reply(slip).contains("Did you mean"), "{slip}");
    }
    let offered = |play: &Play, word: &str| play.screen.completions.contains(&word.into());
    assert!(["north", "look", "coin", "ann", "/map"].iter().all(|word| offered(&play, word)));
    assert!(!["xyzzy", "zorton", "plugh", "pick", "fod"].iter().any(|word| offered(&play, word)));
    play.reply("get plugh");
    assert!(offered(&play, "plugh"));
}

#[test]
fn recall_repeats_recent_speech_only() {
    let mut play = Play::new(&wharf());
    for count in 0..=RECALLED {
        play.game.type_line(Seat(1), &format!("\"line {count}"));
    }
    play.reply("look");
    let recalled = play.reply("/recall");
    assert!(recalled.starts_with("Ann says \"line 1\"\n"), "{recalled}");
    assert_eq!(recalled.matches('\n').count(), RECALLED);
}

#[test]
fn the_map_holds_only_what_was_walked() {
    let links = |play: &mut Play| {
        let status = play.game.status(ADA).unwrap();
        let chart = play.session.chart.settle(status, || None).chart(status.world());
        let title = |room: usize| &chart.rooms[room].title;
        let links = chart.links.iter();
        links
            .map(|it| format!("{} {} {}", title(it.from), it.direction, title(it.to)))
            .collect::<Vec<_>>()
    };
    let mut play = Play::new(&wharf());
    assert!(!play.reply("/map").contains("Shed"));
    play.reply("down. up. xyzzy");
    assert_eq!(links(&mut play), [""; 0]);
    play.reply("down. s");
    play.reply("back");
    assert_eq!(links(&mut play), ["Loft down Shed", "Shed south Wharf", "Wharf north Shed"]);
    let drawn = play.reply("/map");
    assert!(drawn.contains("Wharf") && !drawn.contains("Hold") && !drawn.contains("River"));
}

#[test]
fn a_worlds_map_is_drawn_or_read_out() {
    let mut play = Play::new(&wharf());
    assert_eq!(play.reply("map"), "--Wharf\n*");
    play.screen.layout.unicode = true;
    assert_eq!(play.reply("map"), "──Wharf\n*");
    play.reply("/plain");
    assert_eq!(play.reply("map"), "The map's labels, from the top:\nWharf.\n*");
}

#[test]
fn a_hunt_takes_the_lines_until_it_is_left_or_a_fight_begins() {
    let mut play = Play::new(&wharf());
    play.reply("/wumpus");
    assert!(!play.reply("n").contains("Shed"));
    assert!(play.reply("quit").ends_with("back where you were.\n*"));
    play.reply("/wumpus");
    play.game.type_line(Seat(1), "kill ada");
    assert!(play.relay().ends_with("back where you were.\n*"));
}

#[test]
fn slash_commands_explain_themselves() {
    let mut play = Play::new(&wharf());
    let help = play.reply("/HELP");
    assert!(help.contains("/recall") && !help.contains("/pause"));
    assert_eq!(play.reply("/pause"), "This game has no /pause.\n*");
    assert_eq!(play.reply("/mpa"), "There is no such command. Did you mean /map?\n*");
}
