//! Searches of the whole world.

use mudlark_muddl::{KindId, RoomId};

use super::View;
use crate::message::{Find, Lot};
use crate::state::{Category, List, PlayerId, in_search_order};

const MOST_CONTAINERS_NAMED: usize = 16;

/// The rooms with an instance of a kind on the floor, destroyed or not, in search order.
pub(crate) fn rooms_with(view: View, kind: KindId) -> Vec<RoomId> {
    let instances = view.world[kind].instances.iter();
    let mut rooms: Vec<_> =
        instances.flat_map(|&object| view.state.things.rooms_of(object)).copied().collect();
    in_search_order(view.world, &mut rooms);
    rooms.dedup();
    rooms
}

pub(crate) fn all_rooms(view: View) -> Vec<RoomId> {
    let mut rooms: Vec<_> = view.world.rooms().ids().collect();
    in_search_order(view.world, &mut rooms);
    rooms
}

/// Searches of the whole world pass over these for a mortal.
pub(crate) fn is_off_limits(view: View, room: RoomId) -> bool {
    let flags = view.world[room].flags;
    (flags.death || flags.hideaway) && !view.is_wizard()
}

pub(crate) fn seen_players(view: View) -> impl Iterator<Item = PlayerId> {
    view.state.players.all().filter(move |&player| !view.is_hidden(player))
}

/// Counts the matches in a list, and then those in its containers at any depth.
pub(super) fn finds_in(view: View, list: &List, category: Category, room: RoomId) -> Vec<Find> {
    let things = &view.state.things;
    let exists = |object| view.exists_for_me(object);
    let inner = things.walk(list, exists).filter(|&it| exists(it)).map(|it| things[it].contents());
    let find = |list: &List| {
        let matches = || list.iter().copied().filter(|&object| view.is_a(object, category));
        let example = matches().next_back()?;
        let lot = Lot {
            count: matches().count(),
            destroyed: matches().filter(|&it| things[it].is_destroyed()).count(),
            containers: things.containers_of(example).take(MOST_CONTAINERS_NAMED).collect(),
        };
        Some(Find { example, lots: vec![lot], carrier: None, room })
    };
    let contained = inner.filter_map(find).reduce(|mut all, next| {
        all.lots.extend(next.lots);
        Find { example: next.example, ..all }
    });
    find(list).into_iter().chain(contained).collect()
}
