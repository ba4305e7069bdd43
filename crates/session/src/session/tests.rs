use mudlark_engine::Persona;
use mudlark_muddl::Sex;

use super::journal::RECALLED;
use super::*;
use crate::fixtures::{catch_up, wharf};
use crate::{Transcript, Worlds};

/// Ada's session, with Ann standing by.
pub(super) struct Play {
    pub(super) game: Game,
    pub(super) session: Session,
    pub(super) screen: Transcript,
}

pub(super) const ADA: Seat = Seat(0);

impl Play {
    pub(super) fn new(worlds: &Worlds) -> Self {
        let mut game = worlds.begin(1, &[]);
        for (seat, name) in [(Seat(1), "ann"), (ADA, "ada")] {
            game.join(seat, Persona::new(name.parse().unwrap(), Sex::Female)).unwrap();
        }
        let session = Session::new(ADA, Mode::Shared, Preferences::default(), || 1);
        let mut play = Self { game, session, screen: Transcript::default() };
        play.relay();
        play
    }

    pub(super) fn relay(&mut self) -> String {
        catch_up(ADA, &mut self.session, &mut self.game, &mut self.screen);
        self.screen.take()
    }

    pub(super) fn reply(&mut self, line: &str) -> String {
        let Self { game, session, screen } = self;
        if let Some(HostAction::Hunt(turn)) = session.handle_line(line, game, screen) {
            session.finish_hunt_turn(Some(turn.play()), screen);
        }
        self.relay()
    }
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
        let chart = play.session.journal.settle(status, || None).chart(status.world());
        let title = |room: usize| &chart.rooms[room].title;
        let links = chart.links.iter();
        links
            .map(|it| format!("{} {} {}", title(it.from), it.direction, title(it.to)))
            .collect::<Vec<_>>()
    };
    let mut play = Play::new(&wharf());
    assert!(!play.reply("/map").contains("Shed"));
    play.reply("down");
    play.reply("up. xyzzy");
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
