//! Everything that the dialogue says. The three warnings are Yob's; the rest is ours.

mod advice;
mod guide;
mod play;

use std::fmt::Display;

pub(super) use advice::{hint, map_caption, map_key, notes, revealed_map_key};
pub(super) use guide::{cannot_deal, description, instructions, menu, no_such_cave, opening};
pub(super) use play::{
    closing, events, mistake, offer, reminder, surroundings, verdict, what_was_where,
};

use crate::Room;

pub(super) const MENU_PROMPT: &str = "Which cave? ";
pub(super) const TURN_PROMPT: &str = "Move or shoot? ";
pub(super) const MOVE_PROMPT: &str = "Move to which room? ";
pub(super) const SHOOT_PROMPT: &str = "Shoot through which rooms? ";
pub(super) const OFFER_PROMPT: &str = "Same set-up, new game, another cave, map or quit? ";

/// `1, 2 and 3`, or with another word before the last.
fn list(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// `room 1`, or `rooms 1, 2 and 3`.
fn rooms(rooms: &[Room]) -> String {
    format!("{} {}", if rooms.len() == 1 { "room" } else { "rooms" }, list(rooms, "and"))
}

/// `no pits`, `1 pit` or `2 pits`.
fn count(number: usize, one: &str, many: &str) -> String {
    match number {
        0 => format!("no {many}"),
        1 => format!("1 {one}"),
        _ => format!("{number} {many}"),
    }
}

fn joined(rooms: &[Room], separator: &str) -> String {
    rooms.iter().map(Room::to_string).collect::<Vec<_>>().join(separator)
}
