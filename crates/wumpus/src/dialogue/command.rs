//! Turns a typed line into a command.

use crate::cave::printable;
use crate::{Cave, Refusal, Room};

/// A line's first word, where the game knows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verb {
    Move,
    Shoot,
    Look,
    Map,
    Notes,
    Hint,
    Help,
    Cancel,
    Quit,
}

/// Why a line cannot be obeyed.
pub(super) enum Mistake {
    Unknown(String),
    NotARoom(String),
    NoSuchRoom(String),
    OneRoomAtATime,
    Refused(Refusal),
}

/// Splits off the verb, if the line starts with one. `m5` is `m 5`.
pub(super) fn split_verb(line: &str) -> (Option<Verb>, &str) {
    let end = line.find(|c: char| !c.is_alphabetic() && c != '?').unwrap_or(line.len());
    let verb = match line[..end].to_lowercase().as_str() {
        "m" | "move" | "go" => Verb::Move,
        "s" | "shoot" | "fire" => Verb::Shoot,
        "l" | "look" => Verb::Look,
        "map" => Verb::Map,
        "notes" | "note" => Verb::Notes,
        "hint" => Verb::Hint,
        "h" | "help" | "?" | "instructions" => Verb::Help,
        "cancel" => Verb::Cancel,
        "q" | "quit" | "exit" => Verb::Quit,
        _ => return (None, line),
    };
    (Some(verb), &line[end..])
}

/// The rooms in a list such as `2 10 11`, `2,10,11`, `2-10-11` or `to room 5`.
pub(super) fn rooms(cave: &Cave, list: &str) -> Result<Vec<Room>, Mistake> {
    let words = list.split(|c: char| c.is_whitespace() || c == ',' || c == ';');
    let filler = |word: &str| ["", "to", "room", "rooms"].contains(&word.to_lowercase().as_str());
    let mut rooms = Vec::new();
    for word in words.filter(|word| !filler(word)) {
        for digits in word.split('-') {
            if digits.is_empty() || !digits.chars().all(|c| c.is_ascii_digit()) {
                return Err(Mistake::NotARoom(printable(word)));
            }
            let room = digits.parse().ok().and_then(|number| cave.room(number));
            rooms.push(room.ok_or_else(|| Mistake::NoSuchRoom(printable(digits)))?);
        }
    }
    Ok(rooms)
}
