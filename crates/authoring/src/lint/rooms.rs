//! Rooms that cannot be left, and chains that lead nowhere.

use std::collections::HashSet;
use std::ops::Range;

use mudlark_muddl::{
    Chain, Destination, Dialect, Effect, ExitId, Outcome, RoomId, Slot, World, closest, short_name,
};

use super::{Findings, Lint, impossible};
use crate::queries::{effects, rooms_in, starting_places, tested_room};

/// Guessing reads every room's name, so only this many are made.
const MOST_GUESSES: usize = 20;

pub(super) fn rooms(world: &World, neighbours: &[&World], out: &mut Findings) {
    let reached = impossible::prove(world, neighbours, out);
    let (escapes, mut guesses) = (rooms_with_escapes(world), 0..MOST_GUESSES);
    for (id, room) in world.rooms().iter() {
        let name = &room.name;
        if reached[id] && !has_way_out(world, id) && !escapes.contains(&id) {
            let message = format!("there is no way out of `{name}`");
            let help = match world.dialect() {
                Dialect::Modern => "give it an exit, or mark it `death`",
                _ => "give it an exit in `*travel`, or mark it `death`",
            };
            out.add(Lint::NoWayOut.at(room.span, name, message).help(help));
        }
        if let Some(chain) = &room.chain
            && let Some((message, help)) = broken_chain(chain, world, neighbours, &mut guesses)
        {
            out.add(Lint::ChainToNowhere.at(room.span, name, message).help(help));
        }
    }
}

/// The message and the help, if a chain leads nowhere.
fn broken_chain(
    Chain { world: name, room, .. }: &Chain,
    world: &World,
    neighbours: &[&World],
    guesses: &mut Range<usize>,
) -> Option<(String, String)> {
    let mut worlds = neighbours.iter().copied().chain([world]);
    let Some(other) = worlds.find(|it| short_name(it.name()) == *name) else {
        let help = match world.dialect() {
            Dialect::Modern => "put a world of that name, which loads, beside this one".into(),
            _ => format!("put a {}.TXT that loads beside this one", name.to_uppercase()),
        };
        return Some((format!("there is no world `{name}` for this room to chain to"), help));
    };
    other.room_named(room).is_none().then(|| {
        let names = other.rooms().iter().map(|(_, room)| room.name.as_str());
        let guess = guesses.next().and_then(|_| closest(room, names));
        let help =
            guess.map_or("name one of its rooms".into(), |it| format!("did you mean `{it}`?"));
        (format!("the world `{name}` has no room `{room}`"), help)
    })
}

fn has_way_out(world: &World, id: RoomId) -> bool {
    let room = &world[id];
    let leads_out = |&exit: &ExitId| match world[exit].outcome {
        Outcome::Move(to) => to != Destination::Room(id),
        Outcome::Demon(_) | Outcome::Death { .. } => true,
        Outcome::Text(_) => false,
    };
    room.is_passing() || world.rooms().len() == 1 || room.exits.iter().any(leads_out)
}

/// Rooms that a verb which teleports asks about, or that hold an object that such a rule needs.
fn rooms_with_escapes(world: &World) -> HashSet<RoomId> {
    let (mut places, mut classes) = (HashSet::new(), HashSet::new());
    for (_, verb) in world.verbs().iter() {
        let rules = || verb.rules.iter().map(|&rule| &world[rule]);
        let teleports = |it: &Effect| matches!(it, Effect::Teleport(_) | Effect::TeleportToTarget);
        let mut escapes = rules().filter(|rule| effects(rule).any(teleports)).peekable();
        places.extend(escapes.peek().into_iter().flat_map(|_| rules().filter_map(tested_room)));
        classes.extend(escapes.flat_map(|rule| [rule.object, rule.instrument]));
    }
    let is_needed = |class| classes.contains(&Slot::Class(class));
    let needed =
        world.objects().iter().filter(|(_, it)| world[it.kind].class.is_some_and(is_needed));
    places.extend(needed.flat_map(|(_, object)| starting_places(object)));
    places.iter().flat_map(|place| rooms_in(world, place)).copied().collect()
}
