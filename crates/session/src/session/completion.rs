//! The words that a line editor may offer.

use mudlark_engine::{Game, Seat, Status};

use super::{commands, grammar};

/// The words to offer for completion.
pub fn completions(game: &Game, seat: Seat) -> Vec<String> {
    sorted_with_commands(game.status(seat).map(grammar::known_words).unwrap_or_default())
}

/// The [`completions`] that are not players' names.
pub(crate) fn vocabulary(status: Status) -> Vec<String> {
    sorted_with_commands(grammar::words_for_things(status))
}

fn sorted_with_commands(mut words: Vec<String>) -> Vec<String> {
    words.extend(commands::names());
    words.sort_unstable();
    words.dedup();
    words
}
