//! The data in the web page. `viewer/world.js` has the same shapes.
//!
//! Whatever many entries may share (a text, a list of rooms, a class's rules) is stored once and
//! referred to by its position, so that the page grows no faster than the world.

use mudlark_muddl::{Destination, Id};
use serde::Serialize;

use super::page::Point;

#[derive(Default, Serialize)]
pub(super) struct Details {
    pub(super) regions: Vec<RegionEntry>,
    pub(super) rooms: Vec<RoomEntry>,
    pub(super) objects: Vec<ObjectEntry>,
    pub(super) kinds: Vec<WordEntry>,
    pub(super) classes: Vec<WordEntry>,
    pub(super) rules: Vec<RuleEntry>,
    pub(super) texts: Vec<String>,
    /// Each is some rooms, of which the game picks one.
    pub(super) lists: Vec<Vec<usize>>,
}

#[derive(Serialize)]
pub(super) struct RegionEntry {
    pub(super) name: String,
    pub(super) corner: Point,
    pub(super) size: Point,
}

#[derive(Serialize)]
pub(super) struct RoomEntry {
    pub(super) name: String,
    pub(super) title: String,
    pub(super) source: String,
    pub(super) region: usize,
    pub(super) centre: Point,
    pub(super) flags: Vec<String>,
    pub(super) text: Option<usize>,
    pub(super) exits: Vec<ExitEntry>,
    pub(super) fixtures: Vec<usize>,
}

/// A room, or an entry of [`Details::lists`].
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Place {
    Room(usize),
    List(usize),
}

#[derive(Default, Serialize)]
pub(super) struct ExitEntry {
    pub(super) directions: String,
    pub(super) condition: String,
    pub(super) to: Option<Place>,
    /// What happens, if it is not a move.
    pub(super) result: String,
    pub(super) text: Option<usize>,
    pub(super) source: String,
}

#[derive(Serialize)]
pub(super) struct ObjectEntry {
    pub(super) label: String,
    pub(super) source: String,
    pub(super) kind: usize,
    pub(super) facts: Vec<String>,
    pub(super) start: Option<Place>,
    pub(super) inside: Option<usize>,
    /// Each prop that has a description, with it.
    pub(super) descriptions: Vec<(u8, usize)>,
}

/// An object word or a class, with the rules that mention it.
#[derive(Serialize)]
pub(super) struct WordEntry {
    pub(super) name: String,
    pub(super) class: Option<usize>,
    pub(super) rules: Vec<usize>,
}

/// An action line, or a travel line or a demon that mentions an object.
#[derive(Serialize)]
pub(super) struct RuleEntry {
    pub(super) line: String,
    pub(super) source: String,
    pub(super) texts: Vec<usize>,
    pub(super) places: Vec<Place>,
}

impl From<Destination> for Place {
    fn from(destination: Destination) -> Self {
        match destination {
            Destination::Room(room) => Self::Room(room.index()),
            Destination::Drawn(list) => Self::List(list.index()),
        }
    }
}
