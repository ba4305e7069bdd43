//! How each object begins, and what sort of thing it is.

use mudlark_muddl::{Destination, Dialect, KindId, ObjectId, Placement, RoomId, World};

use super::index::MOST_NAMED;
use super::phrase::{Phrase, phrase};
use super::{Index, states};

/// What a mortal with a light makes of an object in a new game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sight {
    /// By the description for its first prop.
    Shown,
    /// Its prop is drawn afresh at each look.
    Changing,
    /// It is there, but has no description at its first prop.
    Unseen,
    /// It is not there until a rule creates it.
    Absent,
}

pub(crate) fn sight(world: &World, object: ObjectId) -> Sight {
    let object = &world[object];
    match object.description(object.start_prop) {
        _ if object.stamina < 0 => Sight::Absent,
        _ if object.random => Sight::Changing,
        Some(_) => Sight::Shown,
        None => Sight::Unseen,
    }
}

/// Whether the loader made it, to record that a `first time` branch has been taken.
pub(crate) fn is_first_time(world: &World, object: ObjectId) -> bool {
    world.dialect() == Dialect::Modern && world[object].name.starts_with("$first")
}

/// Whether the loader made its class, as a `.muddl` file gave it none.
pub(crate) fn is_alone(world: &World, kind: KindId) -> bool {
    world[kind].class.is_some_and(|class| world[class].span == world[kind].span)
}

/// Whether mortals see none of a room's objects.
pub(crate) fn hides_objects(world: &World, room: RoomId) -> bool {
    let flags = world[room].flags;
    flags.hide || flags.hideaway || flags.death
}

/// Where and how it begins, as a sentence.
pub(crate) fn beginning(index: &Index, id: ObjectId) -> Phrase {
    let world = index.world;
    let place = match world[id].placement {
        _ if index.given.contains(&id) => {
            return phrase!["Is given to the first player to arrive."];
        }
        Placement::Inside(container) => phrase!["Begins inside ", index.object(container)],
        Placement::Loose(place @ Destination::Drawn(list)) if world[list].rooms.len() > 1 => {
            phrase!["Begins in just one room in each game: ", index.place(place)]
        }
        Placement::Loose(place) => phrase!["Begins in ", index.place(place)],
        Placement::Fixed(_) => match &index.fixed_in[id][..] {
            [] => phrase!["Is in no room"],
            rooms if rooms.len() > MOST_NAMED => {
                phrase![format!("Is fixed in {} rooms at once", rooms.len())]
            }
            rooms => {
                let rooms = rooms.iter().map(|&room| index.room(room));
                phrase!["Is fixed in ", Phrase::list(rooms, ", ", " and ")]
            }
        },
    };
    let how = match sight(world, id) {
        Sight::Shown => ".",
        Sight::Changing => ". Its state is drawn afresh each time that it is seen.",
        Sight::Unseen => ". At first nothing is seen of it.",
        Sight::Absent if index.is_modern() => ". It is hidden until a rule reveals it.",
        Sight::Absent => ". It is not there until a rule creates it.",
    };
    phrase![place, how]
}

/// A few words for each thing that there is to know of it.
pub(crate) fn facts(world: &World, id: ObjectId) -> Vec<String> {
    let (object, kind) = (&world[id], &world[world[id].kind]);
    let (value, has_states) = (kind.value, object.max_prop > 0);
    let when = |prop: u8| match states::name(object, prop.into()) {
        _ if !has_states => String::new(),
        Some(name) => format!(" when {name}"),
        None => format!(" in state {prop}"),
    };
    let worth = if object.random || kind.class.is_some() && kind.class == world.treasure() {
        let more = if has_states { ", and as many again for each state above" } else { "" };
        Some(format!("{value} points{}{more}", when(0)))
    } else {
        let state = when(object.score_prop);
        (object.score_prop <= object.max_prop).then(|| format!("{value} points{state}"))
    };
    let flag = |is_set: bool, words: &str| is_set.then(|| words.to_owned());
    let facts = [
        flag(object.mobile.is_some(), "mobile"),
        flag(matches!(object.placement, Placement::Fixed(_)), "fixed"),
        flag(object.stamina < 0, "not there at first"),
        object.flags.bright.then(|| format!("gives light{}", when(0))),
        flag(object.flags.wearable, "can be worn"),
        flag(object.flags.no_get, "cannot be taken"),
        (object.weight > 0).then(|| format!("{} g", object.weight)),
        (object.stamina > 0).then(|| format!("stamina {}", object.stamina)),
        object.container.map(|it| format!("holds {} g", it.capacity)),
        worth.filter(|_| value != 0),
    ];
    facts.into_iter().flatten().collect()
}
