//! Rooms that cannot be reached or left, and chains that lead nowhere.

use std::collections::HashSet;

use mudlark_muddl::{
    Chain, Destination, Effect, ExitId, Outcome, Room, RoomId, Slot, World, closest, short_name,
};

use super::{Lint, Linter};
use crate::survey::{effects, homes, reachable, rooms_in, tested_room};

/// Guessing reads every room's name, so only this many are made.
const MOST_GUESSES: usize = 20;

impl Linter<'_> {
    pub(super) fn rooms(&mut self) {
        let world = self.world;
        let reached = reachable(world, self.neighbours);
        let escapes = rooms_with_escapes(world);
        for (id, room) in world.rooms().iter() {
            let name = &room.name;
            if !reached[id] {
                let message = format!("no exit, rule or chain brings a player to `{name}`");
                let finding = Lint::UnreachableRoom.about(name, message).at(room.span, "");
                let help = "add a way in; if it is for wizards or for storage, write \
                    `;allow(unreachable-room)` above it";
                self.report(finding.help(help));
            } else if !has_way_out(world, id) && !escapes.contains(&id) {
                let finding =
                    Lint::NoWayOut.about(name, format!("there is no way out of `{name}`"));
                let help = "give it an exit in `*travel`, or mark it `death`";
                self.report(finding.at(room.span, "").help(help));
            }
            if let Some(chain) = &room.chain {
                self.chain(room, chain);
            }
        }
    }

    fn chain(&mut self, room: &Room, chain: &Chain) {
        let mut worlds = self.neighbours.iter().copied().chain([self.world]);
        let (message, help) = match worlds.find(|it| short_name(it.name()) == chain.world) {
            Some(other) if other.room_named(&chain.room).is_some() => return,
            Some(other) => (
                format!("the world `{}` has no room `{}`", chain.world, chain.room),
                self.guess(&chain.room, other)
                    .map_or("name one of its rooms".into(), |it| format!("did you mean `{it}`?")),
            ),
            None => (
                format!("there is no world `{}` for this room to chain to", chain.world),
                format!("put a {}.TXT that loads beside this one", chain.world.to_uppercase()),
            ),
        };
        self.report(Lint::ChainToNowhere.about(&room.name, message).at(room.span, "").help(help));
    }

    fn guess<'a>(&mut self, name: &str, world: &'a World) -> Option<&'a str> {
        self.guesses += 1;
        let names = world.rooms().iter().map(|(_, room)| room.name.as_str());
        (self.guesses <= MOST_GUESSES).then(|| closest(name, names))?
    }
}

fn has_way_out(world: &World, id: RoomId) -> bool {
    let room = &world[id];
    let leads_out = |&exit: &ExitId| match world[exit].outcome {
        Outcome::Move(to) => to != Destination::Room(id),
        Outcome::Demon(_) | Outcome::Death { .. } => true,
        Outcome::Text(_) => false,
    };
    let is_passing = room.flags.death || room.chain.is_some() || room.forced.is_some();
    is_passing || world.rooms().len() == 1 || room.exits.iter().any(leads_out)
}

/// Rooms that a verb which teleports asks about, or that hold an object that such a rule needs.
fn rooms_with_escapes(world: &World) -> HashSet<RoomId> {
    let (mut places, mut classes) = (HashSet::new(), HashSet::new());
    for (_, verb) in world.verbs().iter() {
        let rules = || verb.rules.iter().map(|&rule| &world[rule]);
        let mut teleports = false;
        for rule in rules().filter(|rule| {
            effects(rule).any(|it| matches!(it, Effect::Teleport(_) | Effect::TeleportToTarget))
        }) {
            teleports = true;
            classes.extend([rule.object, rule.instrument]);
        }
        places.extend(rules().filter(|_| teleports).filter_map(tested_room).copied());
    }
    let is_needed = |class| classes.contains(&Slot::Class(class));
    let keys = world.objects().iter().filter(|(_, it)| world[it.kind].class.is_some_and(is_needed));
    places.extend(keys.flat_map(|(_, object)| homes(object)));
    places.iter().flat_map(|place| rooms_in(world, place)).copied().collect()
}
