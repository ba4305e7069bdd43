//! Puts objects in rooms, with the exercise's own random numbers.

use std::collections::HashMap;

use mudlark_muddl::{Destination, ObjectId, Placement, RoomId, Table, World, printable};

/// How often an object counts in a room that its entry names twice.
#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Repeats {
    Once,
    Twice,
}

impl Repeats {
    pub(super) fn other(self) -> Self {
        match self {
            Self::Once => Self::Twice,
            Self::Twice => Self::Once,
        }
    }
}

/// What is in each room.
pub(super) struct Placed(Table<RoomId, Contents>);

#[derive(Default)]
struct Contents {
    /// In file order, as often as each names the room.
    objects: Vec<ObjectId>,
    distinct: usize,
}

impl Placed {
    pub(super) fn new(world: &World, seed: u64) -> Self {
        const MODULUS: u64 = 2_097_169;
        let mut x = seed % MODULUS;
        let mut drawn = HashMap::new();
        let mut placed = Self(world.rooms().map(|_, _| Contents::default()));
        for (id, object) in world.objects().iter() {
            match object.placement {
                Placement::Inside(_) => {}
                Placement::Fixed(ref rooms) => rooms.iter().for_each(|&room| placed.put(id, room)),
                Placement::Loose(Destination::Room(room)) => placed.put(id, room),
                Placement::Loose(Destination::Drawn(draw)) => {
                    // An empty `<>` repeats the draw before it.
                    let room = drawn.entry(draw).or_insert_with(|| {
                        x = (445 * x + 700_001) % MODULUS;
                        let rooms = &world[draw].rooms;
                        rooms[x as usize % rooms.len()]
                    });
                    placed.put(id, *room);
                }
            }
        }
        placed
    }

    fn put(&mut self, object: ObjectId, room: RoomId) {
        let contents = &mut self.0[room];
        contents.distinct += usize::from(contents.objects.last() != Some(&object));
        contents.objects.push(object);
    }

    pub(super) fn count(&self, room: RoomId, repeats: Repeats) -> usize {
        match repeats {
            Repeats::Once => self.0[room].distinct,
            Repeats::Twice => self.0[room].objects.len(),
        }
    }

    /// The count and the names, as in `2 (oar, net)`.
    pub(super) fn list(&self, world: &World, room: RoomId, repeats: Repeats) -> String {
        let mut objects = self.0[room].objects.clone();
        if let Repeats::Once = repeats {
            objects.dedup();
        }
        let names: Vec<_> = objects.iter().map(|&object| &*world[object].name).collect();
        match names.len() {
            0 => "0".to_owned(),
            count => format!("{count} ({})", printable(&names.join(", "))),
        }
    }
}
