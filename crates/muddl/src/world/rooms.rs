//! Rooms, and the ways between them.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::HashIndex;
use crate::{
    ClassId, Condition, DemonId, DirectionId, DrawId, ExitId, Few, KindId, ObjectId, Prose, RoomId,
    Span, Table, TextId,
};

/// An entry of the `*rooms` section, with its map and its block of `*travel`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Room {
    /// Where its name is declared.
    pub span: Span,
    /// As much as counts, in lower case: six characters, or all of it in a `.muddl` world.
    pub name: String,
    /// The short description, with any `%room` followed. It may be empty.
    pub title: Arc<str>,
    /// The long description.
    pub description: Option<Prose>,
    /// What kind of place it is.
    pub flags: RoomFlags,
    /// `dmove`: where things left here end up.
    pub dmove: Option<RoomId>,
    /// `chain`: the other world that entering leads to.
    pub chain: Option<Chain>,
    /// `forced`: where those who enter arrive instead.
    pub forced: Option<Destination>,
    /// Its map, with every key replaced by its terminal code.
    pub map: Option<Arc<str>>,
    /// Its travel lines in file order, without any `forced` one.
    pub exits: Few<ExitId>,
    /// The fixed objects that begin here, oldest first, with those that leak in from other rooms.
    pub fixtures: Vec<ObjectId>,
    /// If there are any, it has no light of its own for a player of whom they all hold.
    pub dark_if: Box<[Condition]>,
}

impl Room {
    /// Whether a mortal who enters is taken out of this world, by death or a chain.
    pub fn leads_out(&self) -> bool {
        self.flags.death || self.chain.is_some()
    }

    /// Whether nobody who walks in stays: it [leads out](Self::leads_out), or on to another room.
    pub fn is_passing(&self) -> bool {
        self.leads_out() || self.forced.is_some()
    }
}

/// The flags of a room that affect play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RoomFlags {
    /// Needs no lamp.
    pub light: bool,
    /// A visit may begin here.
    pub start: bool,
    /// Puts a mortal out of the game.
    pub death: bool,
    /// Dropped objects score.
    pub sanctuary: bool,
    /// Mortals cannot see or reach objects, and mobiles keep out.
    pub hideaway: bool,
    /// Mortals see neither players nor objects.
    pub hide: bool,
    /// Holds one mortal.
    pub small: bool,
    /// Cannot be looked into.
    pub no_look: bool,
    /// Gets no game-wide notices.
    pub silent: bool,
}

/// A room of another world. Both names are cut to six characters, in lower case.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Chain {
    /// The world.
    pub world: String,
    /// The room, which that world may not have.
    pub room: String,
}

/// A room, or a list from which the game picks one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Destination {
    /// Always this room.
    Room(RoomId),
    /// Whichever room was last drawn from a list.
    Drawn(DrawId),
}

/// A `<list>` of rooms. An empty `<>` shares the id of the list before it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Draw {
    /// Where the list is written.
    pub span: Span,
    /// In written order. Never empty.
    pub rooms: Vec<RoomId>,
}

/// A line of the `*travel` section.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Exit {
    /// From its condition to its last direction.
    pub span: Span,
    /// The room that it leads from.
    pub from: RoomId,
    /// When it applies.
    pub condition: Passage,
    /// What else must hold. These roll no dice, and name their own targets. They bar mobiles.
    pub requires: Box<[Condition]>,
    /// What it does then.
    pub outcome: Outcome,
    /// Every direction on the line, in written order.
    pub directions: Few<DirectionId>,
    /// A `[list]` in written order, or empty. One entry is drawn to replace all of `directions`.
    pub lottery: Vec<DirectionId>,
    /// Where its directions are written, with any brackets.
    pub directions_span: Span,
}

/// The condition of a travel line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passage {
    /// `n`.
    Open,
    /// `e`: carrying no weight.
    Unladen,
    /// `d`: not back to the room just left.
    Different,
    /// A class, tested against what is carried.
    Class(ClassId),
    /// `~class`.
    NotClass(ClassId),
    /// An object word, tested against what is present.
    Kind(KindId),
    /// `~object`.
    NotKind(KindId),
    /// None is written: the line is a bare text, a demon or `dd`.
    Always,
}

/// What a travel line does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Leads to a room.
    Move(Destination),
    /// Blocks the way, with a text or silently.
    Text(Option<TextId>),
    /// Queues a demon, if it is defined.
    Demon(Option<DemonId>),
    /// `dd`: a mortal's harmless death.
    Death {
        /// The last thing that the player is told.
        text: Option<TextId>,
        /// Where a mobile goes: the destination of the nearest earlier line that has one.
        mobiles: Option<Destination>,
    },
}

/// Finds rooms by their names.
#[derive(Debug, Default)]
pub(crate) struct RoomIndex {
    ids: HashIndex<RoomId>,
    keys: Table<RoomId, u128>,
    /// By name in lower case, where names count in full.
    whole: Option<HashMap<String, RoomId>>,
    /// Rooms that share their first six characters with a later one.
    ambiguous: HashSet<RoomId>,
}

impl RoomIndex {
    pub(crate) fn new(counts_in_full: bool) -> Self {
        Self { whole: counts_in_full.then(HashMap::default), ..Self::default() }
    }

    /// As much of a name as counts, in lower case.
    pub(crate) fn significant(&self, name: &str) -> String {
        if self.whole.is_some() { name.to_ascii_lowercase() } else { short_name(name) }
    }

    pub(crate) fn get(&self, name: &str) -> Option<RoomId> {
        match &self.whole {
            Some(whole) => whole.get(&name.to_ascii_lowercase()).copied(),
            None => self.ids.get(room_key(name), |room| self.keys[room]),
        }
    }

    /// The one room whose name begins with these six characters. A chain names a room so, as does
    /// whatever was saved before a world became a `.muddl` file.
    pub(crate) fn abbreviated(&self, name: &str) -> Option<RoomId> {
        let room = self.ids.get(room_key(name), |room| self.keys[room])?;
        (name.chars().count() == 6 && !self.ambiguous.contains(&room)).then_some(room)
    }

    /// Adds the name of the next room.
    pub(crate) fn push(&mut self, name: &str) {
        let room = self.keys.push(room_key(name));
        let first = *self.ids.entry(room, |room| self.keys[room]);
        if let Some(whole) = &mut self.whole {
            whole.insert(name.to_ascii_lowercase(), room);
            self.ambiguous.extend((first != room).then_some(first));
        }
    }
}

/// The part of a room's, world's or file's name that counts: six characters, in lower case.
pub fn short_name(name: &str) -> String {
    name.chars().take(6).map(|letter| letter.to_ascii_lowercase()).collect()
}

/// A [`short_name`] packed into a number, so that looking it up allocates and follows nothing.
fn room_key(name: &str) -> u128 {
    const BITS_IN_A_CHAR: u32 = 21;
    let append =
        |key, letter: char| key << BITS_IN_A_CHAR | u128::from(letter.to_ascii_lowercase());
    // The leading 1 tells a shorter name from one that starts with NULs.
    name.chars().take(6).fold(1, append)
}
