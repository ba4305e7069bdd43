//! What one player has found of one world.
//!
//! The map is made only from what the player was shown. Rooms with the same title and description
//! are one *place* on it, so it gets lost in a maze exactly as the player does.

mod chart;
mod drawing;
mod onward;
mod sentences;
mod stored;
#[cfg(test)]
mod tests;

use mudlark_muddl::{DirectionId, RoomId, World};

pub use chart::{Chart, ChartLink, ChartRoom};
pub use drawing::Charset;
pub use stored::StoredMap;

/// Past either limit, the older half of the map is forgotten.
const MOST_PLACES: usize = 2_000;
const MOST_WAYS: usize = 8_000;

/// The rooms that a player has seen and the ways that they have walked.
///
/// It takes 4 bytes for a room and 8 for a way. Every method must be given the same [`World`], so
/// keep one for each world that the player visits, and cross a reload with [`Self::store`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Explored {
    /// The first room seen of each appearance, oldest first.
    places: Vec<RoomId>,
    /// Oldest first.
    ways: Vec<Way>,
    /// The player's room and its place, unless they cannot see.
    here: Option<(RoomId, u16)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Way {
    from: u16,
    to: u16,
    direction: DirectionId,
}

impl Explored {
    /// Notes that `room` was shown to the player, who is in it.
    ///
    /// `walked` is the room that they left and the direction that they chose, or `None` if they
    /// were carried there or merely looked. It counts only if that room is the last that they saw.
    pub fn see(&mut self, world: &World, room: RoomId, walked: Option<(RoomId, DirectionId)>) {
        self.make_room();
        let to = self.place_like(world, room);
        if let (Some((left, direction)), Some((last_seen, from))) = (walked, self.here)
            && left == last_seen
        {
            self.add_way(world, Way { from, to, direction });
        }
        self.here = Some((room, to));
    }

    /// Notes that the player has moved without seeing where to, or has left this world.
    pub fn lose_track(&mut self) {
        self.here = None;
    }

    fn place_like(&mut self, world: &World, room: RoomId) -> u16 {
        let look = |room: RoomId| (&world[room].title, &world[room].description);
        let known = self.places.iter().position(|&known| look(known) == look(room));
        known.unwrap_or_else(|| {
            self.places.push(room);
            self.places.len() - 1
        }) as u16
    }

    fn add_way(&mut self, world: &World, way: Way) {
        // Players cannot type a `$` direction, so they never know that they took one.
        if !world[way.direction].name.contains('$') && !self.ways.contains(&way) {
            self.ways.push(way);
        }
    }

    fn make_room(&mut self) {
        if self.ways.len() >= MOST_WAYS {
            self.ways.drain(..MOST_WAYS / 2);
        }
        if self.places.len() >= MOST_PLACES {
            self.places.drain(..MOST_PLACES / 2);
            let kept = |place: u16| place.checked_sub((MOST_PLACES / 2) as u16);
            let keep = |way: &Way| Some(Way { from: kept(way.from)?, to: kept(way.to)?, ..*way });
            self.ways = self.ways.iter().filter_map(keep).collect();
            self.here = self.here.and_then(|(room, place)| Some((room, kept(place)?)));
        }
    }
}
