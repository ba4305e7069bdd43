//! Rooms that cannot be reached or left, and chains that lead nowhere.

use std::collections::HashSet;

use mudlark_muddl::{
    Chain, Destination, Effect, ExitId, Outcome, Room, RoomId, Selector, Slot, Table, World,
    closest, short_name,
};

use super::{Lint, Linter};
use crate::survey::{effects, home_rooms, rooms_in, tested_room};

impl Linter<'_> {
    pub(super) fn rooms(&mut self) {
        let world = self.world;
        let reached = self.reached();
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
                closest(&chain.room, other.rooms().iter().map(|(_, it)| it.name.as_str()))
                    .map_or("name one of its rooms".into(), |it| format!("did you mean `{it}`?")),
            ),
            None => (
                format!("there is no world `{}` for this room to chain to", chain.world),
                format!("put a {}.TXT that loads beside this one", chain.world.to_uppercase()),
            ),
        };
        self.report(Lint::ChainToNowhere.about(&room.name, message).at(room.span, "").help(help));
    }

    /// Where a player could get to if every condition held and every rule could be used.
    fn reached(&self) -> Table<RoomId, bool> {
        let world = self.world;
        let mut waiting: Vec<_> =
            world.start_rooms().iter().copied().map(Destination::Room).collect();
        let worlds = self.neighbours.iter().copied().chain([world]);
        let chains =
            worlds.flat_map(|it| it.rooms().iter().filter_map(|(_, it)| it.chain.as_ref()));
        let inward = chains.filter(|chain| chain.world == short_name(world.name()));
        waiting.extend(inward.filter_map(|it| world.room_named(&it.room)).map(Destination::Room));
        let mut sought = HashSet::new();
        for (_, rule) in world.rules().iter() {
            for effect in effects(rule) {
                match (effect, rule.selector) {
                    (Effect::Teleport(to) | Effect::Sweep(to), _) => waiting.push(*to),
                    (Effect::TeleportToTarget, Selector::Named(object)) => {
                        sought.insert(world[object].kind);
                    }
                    _ => {}
                }
            }
        }
        for (_, object) in world.objects().iter().filter(|(_, it)| sought.contains(&it.kind)) {
            waiting.extend(home_rooms(world, object).iter().copied().map(Destination::Room));
        }

        let (mut reached, mut followed) = (world.rooms().map(|_, _| false), HashSet::new());
        while let Some(destination) = waiting.pop() {
            if !followed.insert(destination) {
                continue;
            }
            for &room in rooms_in(world, &destination) {
                if !std::mem::replace(&mut reached[room], true) {
                    waiting.extend(world[room].forced);
                    waiting.extend(world[room].exits.iter().filter_map(|&exit| {
                        if let Outcome::Move(to) = world[exit].outcome { Some(to) } else { None }
                    }));
                }
            }
        }
        reached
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
        places.extend(rules().filter(|_| teleports).filter_map(tested_room));
    }
    let is_needed = |class| classes.contains(&Slot::Class(class));
    let keys = world.objects().iter().filter(|(_, it)| world[it.kind].class.is_some_and(is_needed));
    let homes = keys.flat_map(|(_, object)| home_rooms(world, object));
    places.into_iter().flat_map(|place| rooms_in(world, place)).chain(homes).copied().collect()
}
