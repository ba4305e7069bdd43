//! The part of the dialogue in which a game is on.

use super::command::{Mistake, Verb, rooms, split_verb};
use super::{Page, map, wording};
use crate::cave::printable;
use crate::{Action, Advisor, Game};

/// The two commands that name rooms, and ask for them if they are left out.
#[derive(Clone, Copy)]
enum Deed {
    Move,
    Shoot,
}

pub(super) struct Hunt {
    game: Game,
    seed: u64,
    advisor: Advisor,
    asking: Option<Deed>,
}

impl Hunt {
    pub(super) fn begin(game: Game, seed: u64, page: &mut Page) -> Self {
        page.gap();
        wording::surroundings(page, game.knowledge());
        Self { advisor: Advisor::new(game.knowledge().cave()), game, seed, asking: None }
    }

    pub(super) fn game(&self) -> &Game {
        &self.game
    }

    pub(super) fn prompt(&self) -> &'static str {
        match self.asking {
            _ if self.game.reveal().is_some() => wording::OFFER_PROMPT,
            Some(Deed::Move) => wording::MOVE_PROMPT,
            Some(Deed::Shoot) => wording::SHOOT_PROMPT,
            None => wording::TURN_PROMPT,
        }
    }

    pub(super) fn answer(&mut self, line: &str, page: &mut Page) {
        if let Err(mistake) = self.obey(line, page) {
            wording::mistake(page, &mistake, self.game.knowledge().cave());
        }
    }

    /// A question stays open until it is answered, cancelled or overtaken by another deed.
    /// Were it dropped on a slip, the corrected shot would be taken as a move.
    fn obey(&mut self, line: &str, page: &mut Page) -> Result<(), Mistake> {
        let knowledge = self.game.knowledge();
        match (split_verb(line), self.asking) {
            ((Some(Verb::Move), rest), _) => return self.attempt(Deed::Move, rest, page),
            ((Some(Verb::Shoot), rest), _) => return self.attempt(Deed::Shoot, rest, page),
            ((Some(Verb::Look), _), _) => wording::surroundings(page, knowledge),
            ((Some(Verb::Map), _), _) => {
                map::as_known(page, knowledge, &self.advisor.notes(knowledge));
            }
            ((Some(Verb::Notes), _), _) => {
                wording::notes(page, knowledge, &self.advisor.notes(knowledge));
            }
            ((Some(Verb::Hint), _), _) => wording::hint(page, &self.advisor.advise(knowledge)),
            ((Some(Verb::Cancel), _), _) => self.asking = None,
            ((None, ""), asking) => wording::reminder(page, asking.is_some()),
            ((None, _), Some(deed)) => return self.attempt(deed, line, page),
            _ if line.starts_with(|c: char| c.is_ascii_digit()) => {
                return self.attempt(Deed::Move, line, page);
            }
            _ => return Err(Mistake::Unknown(printable(line))),
        }
        Ok(())
    }

    fn attempt(&mut self, deed: Deed, list: &str, page: &mut Page) -> Result<(), Mistake> {
        let rooms = rooms(self.game.knowledge().cave(), list)?;
        let action = match (deed, rooms.as_slice()) {
            (_, []) => {
                self.asking = Some(deed);
                return Ok(());
            }
            (Deed::Move, &[room]) => Action::Move(room),
            (Deed::Move, _) => return Err(Mistake::OneRoomAtATime),
            (Deed::Shoot, _) => Action::Shoot(rooms),
        };
        let events = self.game.act(&action).map_err(Mistake::Refused)?;
        self.asking = None;
        wording::events(page, &events);
        page.gap();
        match self.game.reveal() {
            Some(reveal) => wording::closing(page, &reveal, self.seed),
            None => wording::surroundings(page, self.game.knowledge()),
        }
        Ok(())
    }
}
