//! The dialogue's sentences, for a front end that plays a [`Game`] in some other way.
//! Nothing is wrapped, so each line is one span.

use super::{Page, Screen, wording};
use crate::{Advice, Classic, Event, Game, Knowledge, Note, Reveal};

/// What the hunter has just noticed, and then where they stand or how the game ended.
pub fn turn(events: &[Event], game: &Game) -> Page {
    write(|page| {
        wording::events(page, events);
        match game.reveal() {
            Some(reveal) => wording::verdict(page, &reveal),
            None => wording::surroundings(page, game.knowledge()),
        }
    })
}

/// What the map shows, given the [advisor's notes](crate::Advisor::notes) on that knowledge.
pub fn notes(knowledge: &Knowledge, notes: &[Note]) -> Page {
    write(|page| wording::notes(page, knowledge, notes))
}

/// What to do, and why.
pub fn hint(advice: &Advice) -> Page {
    write(|page| wording::hint(page, advice))
}

/// What was where, and how each arrow flew.
pub fn reveal(reveal: &Reveal) -> Page {
    write(|page| wording::what_was_where(page, reveal))
}

/// A line about a classic cave, for a menu.
pub fn description(cave: Classic) -> &'static str {
    wording::description(cave)
}

fn write(say: impl FnOnce(&mut Page)) -> Page {
    let mut page = Page::new(Screen::default());
    say(&mut page);
    page
}
