//! Questions about a world's rules and objects that both the lints and the atlas ask.

use std::slice;

use mudlark_muddl::{Behaviour, Destination, Effect, Object, Placement, RoomId, Rule, Test, World};

/// Every room that a destination might turn out to be.
pub(crate) fn rooms_in<'a>(world: &'a World, destination: &'a Destination) -> &'a [RoomId] {
    match destination {
        Destination::Room(room) => slice::from_ref(room),
        Destination::Drawn(draw) => &world[*draw].rooms,
    }
}

/// The rooms in which an object may begin, unless it begins in a container.
pub(crate) fn home_rooms<'a>(world: &'a World, object: &'a Object) -> &'a [RoomId] {
    match &object.placement {
        Placement::Loose(destination) => rooms_in(world, destination),
        Placement::Fixed(rooms) => rooms,
        Placement::Inside(_) => &[],
    }
}

pub(crate) fn effects(rule: &Rule) -> impl Iterator<Item = &Effect> {
    let steps = match &rule.behaviour {
        Behaviour::Act { steps, .. } => steps.as_slice(),
        Behaviour::Modify(_) => &[],
    };
    steps.iter().filter_map(|step| step.effect.as_ref())
}

/// The room that a rule's condition asks about.
pub(crate) fn tested_room(rule: &Rule) -> Option<&Destination> {
    let Behaviour::Act { condition: Some(condition), .. } = &rule.behaviour else { return None };
    match &condition.test {
        Test::In(room) | Test::RoomHolds(room, _) => Some(room),
        _ => None,
    }
}

/// Every room that a rule asks about, or sends something to.
pub(crate) fn rooms_named_by<'a>(world: &'a World, rule: &'a Rule) -> impl Iterator<Item = RoomId> {
    use Effect::{DropInto, DropLater, Sweep, Teleport};
    let sent = effects(rule).filter_map(|effect| match effect {
        DropInto(room) | DropLater(room, _) | Teleport(room) | Sweep(room) => Some(room),
        _ => None,
    });
    tested_room(rule).into_iter().chain(sent).flat_map(|it| rooms_in(world, it)).copied()
}
