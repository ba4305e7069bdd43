//! How much of a world a persona has seen and scored, out of all that its data allows.

use std::collections::BTreeSet;

use mudlark_engine::Status;
use mudlark_map::{appearance, reachable, rooms_in, starting_places};
use mudlark_muddl::{ObjectId, Placement, RoomId, Table, World, printable};

use super::{Discoveries, Journal};

/// A line for each world that has been visited, and one for the score.
pub(in crate::session) fn progress(journal: &Journal, status: Status) -> Vec<String> {
    let worlds: Vec<_> = journal.worlds.iter().map(|it| &*it.world).collect();
    let line = |found: &Discoveries| {
        let (world, open) = (&found.world, reachable(&found.world, &worlds));
        let name = printable(&world.name().to_ascii_uppercase());
        let opening = if worlds.len() > 1 { format!("In {name} you") } else { "You".into() };
        let rooms = world.rooms().iter().filter(|&(id, it)| open[id] && !it.is_passing());
        let rooms: BTreeSet<_> = rooms.map(|(_, room)| appearance(room)).collect();
        let seen = found.map.places().iter().filter(|&&it| rooms.contains(&appearance(&world[it])));
        let seen = format!("{opening} have seen {} of {} rooms", seen.count(), rooms.len());
        let treasures = treasures(world, &open);
        match (found.finds.iter().filter(|it| treasures.contains(it)).count(), treasures.len()) {
            (_, 0) => format!("{seen}."),
            (scored, all) => format!("{seen}, and scored {scored} of {all} treasures."),
        }
    };
    journal.worlds.iter().map(line).chain([rank(status)]).collect()
}

fn rank(status: Status) -> String {
    let (persona, world) = (status.persona(), status.world());
    let (score, title) = (persona.score, world.title(persona.sex, persona.level() + 1));
    let Some(next) = persona.score_for_next_level() else {
        return format!("Your score is {score}, and there is no higher title.");
    };
    let title =
        title.map_or("The next level".into(), |it| format!("The title of {}", printable(it)));
    format!("Your score is {score}. {title} needs {next}, which is {} more.", next - score)
}

/// The lifeless objects that can be worth something, and begin in a room that is `open` to players.
pub(super) fn treasures(world: &World, open: &Table<RoomId, bool>) -> BTreeSet<ObjectId> {
    let (mut within_reach, mut treasures) = (BTreeSet::new(), BTreeSet::new());
    for (id, object) in world.objects().iter() {
        let is_within_reach = match object.placement {
            Placement::Inside(container) => within_reach.contains(&container),
            _ => starting_places(object).any(|it| rooms_in(world, &it).iter().any(|&it| open[it])),
        };
        if is_within_reach {
            within_reach.insert(id);
            let kind = &world[object.kind];
            let is_treasure = kind.class.is_some() && kind.class == world.treasure();
            let has_value_in_some_state = is_treasure
                || object.random
                || object.score_prop <= object.max_prop.max(object.start_prop);
            if kind.value > 0 && has_value_in_some_state && object.stamina <= 0 {
                treasures.insert(id);
            }
        }
    }
    treasures
}
