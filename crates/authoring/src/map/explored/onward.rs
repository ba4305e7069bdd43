//! The ways on from the player's room, for clients that draw a map of their own.

use mudlark_muddl::{DirectionId, RoomId};

use super::Explored;

impl Explored {
    /// Whether the player has seen the room that they are in.
    pub fn knows_where(&self) -> bool {
        self.here.is_some()
    }

    /// Each direction walked from this place, with the first room that looked like where it last
    /// led. Send a player only the look of that room, or a maze's rooms could be told apart.
    pub fn ways_on(&self) -> impl Iterator<Item = (DirectionId, RoomId)> {
        let here = self.here.map(|(_, place)| place);
        let ways = self.ways.iter().filter(|way| Some(way.from) == here);
        let latest: std::collections::BTreeMap<_, _> =
            ways.map(|way| (way.direction, self.places[usize::from(way.to)])).collect();
        latest.into_iter()
    }
}
