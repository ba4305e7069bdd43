//! A player's map by name, so that it outlives edits to the world.

use std::collections::HashMap;

use mudlark_muddl::World;
use serde::{Deserialize, Serialize};

use super::{Explored, Way};

/// An [`Explored`] for storage. It holds rooms' private names, so never send it to a player.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct StoredMap {
    rooms: Vec<String>,
    /// From, direction, to.
    ways: Vec<[String; 3]>,
    here: Option<String>,
}

impl Explored {
    /// The map, by the names of its rooms and directions.
    pub fn store(&self, world: &World) -> StoredMap {
        let name = |place: u16| world[self.places[usize::from(place)]].name.clone();
        let way = |way: &Way| [name(way.from), world[way.direction].name.to_string(), name(way.to)];
        StoredMap {
            rooms: self.places.iter().map(|&room| world[room].name.clone()).collect(),
            ways: self.ways.iter().map(way).collect(),
            here: self.here.map(|(room, _)| world[room].name.clone()),
        }
    }

    /// A stored map, less whatever names the world no longer has.
    pub fn restore(world: &World, stored: &StoredMap) -> Self {
        let mut map = Self::default();
        let mut places = HashMap::new();
        for name in stored.rooms.iter().take(super::MOST_PLACES) {
            if let Some(room) = world.room_named(name) {
                places.insert(name, map.place_like(world, room));
            }
        }
        for [from, direction, to] in stored.ways.iter().take(super::MOST_WAYS) {
            let direction = world.directions().iter().rfind(|(_, it)| *it.name == **direction);
            if let (Some(&from), Some((direction, _)), Some(&to)) =
                (places.get(from), direction, places.get(to))
            {
                map.add_way(world, Way { from, to, direction });
            }
        }
        let here = stored.here.as_ref().and_then(|name| world.room_named(name));
        map.here = here.map(|room| (room, map.place_like(world, room)));
        map
    }
}
