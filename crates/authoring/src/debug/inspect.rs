//! `/where` and `/demons`: the state of play, with nothing hidden.

use mudlark_engine::script::ScriptedGame;
use mudlark_engine::{Countdown, ObjectState, Persona, Status, Way, Whereabouts};
use mudlark_muddl::{Meaning, ObjectId, RoomId, World, closest};
use mudlark_text::counted;

use super::{Debugger, Emphasis, Explanation, terms};
use crate::script::excerpt;
use crate::script::record::{FLAGS, places};
use crate::source::{place, spaced};

/// Of an object that is in several, unless it is asked about by name.
const MOST_ROOMS_NAMED: usize = 3;

/// "in hall", "held by Ada".
pub(super) fn position(world: &World, place: &Whereabouts) -> String {
    match place {
        Whereabouts::Room(room) => format!("in {}", world[*room].name),
        Whereabouts::Rooms(rooms) if rooms.len() > MOST_ROOMS_NAMED => {
            format!("in {} rooms", rooms.len())
        }
        Whereabouts::Rooms(_) => format!("in {}", places(world, place).join(" and ")),
        Whereabouts::Held(name) => format!("held by {name}"),
        Whereabouts::Inside(container) => {
            let is_surface = world[*container].container.is_some_and(|it| it.surface);
            format!(
                "{} {}",
                if is_surface { "on" } else { "inside" },
                terms::object(world, *container)
            )
        }
        Whereabouts::Shelf => "on the shelf".into(),
        _ => "in transit".into(),
    }
}

/// "key#1 is in hall, at prop 0, destroyed".
pub(super) fn condition(world: &World, object: ObjectId, state: &ObjectState) -> String {
    let life = match state.stamina {
        ..0 => terms::either(world, ", destroyed", ", hidden").into(),
        0 => String::new(),
        stamina => format!(", with stamina {stamina}"),
    };
    let prop = match terms::is_modern(world) && world[object].max_prop == 0 {
        true => String::new(),
        false => format!(", {}", terms::in_state(world, object, state.prop.into())),
    };
    format!("{} is {}{prop}{life}", terms::object(world, object), position(world, &state.place))
}

pub(super) fn unknown(category: &str, name: &str, world: &World) -> String {
    let rooms = world.rooms().iter().map(|(_, room)| room.name.as_str());
    let kinds = world.kinds().iter().map(|(_, kind)| &*kind.name);
    let guess = closest(name, rooms.chain(kinds.filter(|_| category != "room")));
    let guess = guess.map(|guess| format!(", but there is {guess}")).unwrap_or_default();
    format!("there is no {category} called \"{}\"{guess}", excerpt(name))
}

pub(super) fn demons(scripted: &ScriptedGame) -> Explanation {
    let mut out = Explanation::default();
    for (name, seat) in scripted.players() {
        let Some(status) = scripted.game.status(seat) else { continue };
        let (global, own): (Vec<_>, Vec<_>) = status.demons().partition(|copy| copy.global);
        if seat == Debugger::SEAT {
            list_demons("The world's", global, status.world(), &mut out);
        }
        list_demons(&format!("{name}'s"), own, status.world(), &mut out);
    }
    out.plain("", "A count is a second, or a typed line.");
    out
}

fn list_demons(whose: &str, mut copies: Vec<Countdown>, world: &World, out: &mut Explanation) {
    let demons = terms::either(world, "demons", "events");
    out.heading(format!("{whose} {demons}:{}", if copies.is_empty() { " none" } else { "" }));
    copies.sort_by_key(|copy| copy.counts);
    for copy in copies {
        let cargo = copy.cargo.map(|(object, room)| {
            format!(", bringing {} to {}", terms::object(world, object), world[room].name)
        });
        let (demon, counts) = (terms::demon(world, copy.demon), counted(copy.counts, "count"));
        let halted = if copy.suspended { " but is suspended" } else { "" };
        let (cargo, place) = (cargo.unwrap_or_default(), place(world, world[copy.demon].span));
        out.plain("  ", format!("{demon} fires in {counts}{halted}{cargo}  {place}"));
    }
}

/// One name may be a room's, a player's and an object word all at once.
pub(super) fn whereabouts(
    scripted: &mut ScriptedGame,
    world: &World,
    name: &str,
) -> Result<Explanation, String> {
    let mut out = Explanation::default();
    let room = match scripted.game.status(Debugger::SEAT) {
        Some(status) if name.is_empty() => Some(status.room()),
        _ => world.room_named(name).filter(|_| !name.contains('#')),
    };
    let ways = room.map(|room| (room, scripted.game.ways(Debugger::SEAT, room)));
    let Some(status) = scripted.game.status(Debugger::SEAT) else { return Ok(out) };
    if let Some((room, ways)) = ways {
        describe_room(room, &ways, status, &mut out);
    }
    for (player, seat) in scripted.players() {
        let Some(other) = scripted.game.status(seat) else { continue };
        let is_there = std::ptr::eq(&**other.world(), world) && Some(other.room()) == room;
        if is_there || player.as_str().eq_ignore_ascii_case(name) {
            describe_player(other, &mut out);
        }
    }
    for object in objects_called(world, name) {
        out.plain("", object_line(status, object));
        let rooms = places(world, &status.object(object).place);
        if rooms.len() > MOST_ROOMS_NAMED {
            out.plain("  ", rooms.join(", "));
        }
    }
    if out.is_empty() { Err(unknown("room, player or object", name, world)) } else { Ok(out) }
}

fn objects_called(world: &World, name: &str) -> Vec<ObjectId> {
    let labelled = world.object_labelled(name);
    let meaning = world.word(&name.to_ascii_lowercase()).map(|word| world[word].meaning);
    match (labelled, meaning) {
        (Some(object), _) if name.contains('#') => vec![object],
        (Some(object), _) => world[world[object].kind].instances.to_vec(),
        (_, Some(Meaning::Kind(kind))) => world[kind].instances.to_vec(),
        (_, Some(Meaning::Class(class))) => {
            let is_member = |&object: &ObjectId| world[world[object].kind].class == Some(class);
            world.objects().ids().filter(is_member).collect()
        }
        _ => Vec::new(),
    }
}

fn object_line(status: Status, object: ObjectId) -> String {
    let world = status.world();
    let state = condition(world, object, &status.object(object));
    format!("{state}  {}", place(world, world[object].span))
}

fn describe_room(id: RoomId, ways: &[Way], status: Status, out: &mut Explanation) {
    let world = status.world();
    let room = &world[id];
    let header = spaced(world.locate(room.span).line_text);
    let header = terms::either(world, header, room.name.clone());
    out.heading(format!("Room {header}  {}", place(world, room.span)));
    out.plain("  ", spaced(&room.title));
    let lines = terms::either(world, "travel lines", "exits");
    out.plain("", format!("Its {lines}, and whether each applies now:"));
    // One exit of a `.muddl` file makes a line for each `or`, and one for its refusal.
    for written in ways.chunk_by(|one, next| world[one.exit].span == world[next.exit].span) {
        let first = &world[written[0].exit];
        let applies =
            written.iter().any(|it| it.applies && world[it.exit].outcome == first.outcome);
        let (emphasis, margin) =
            if applies { (Emphasis::Plain, "  yes  ") } else { (Emphasis::Obstacle, "  no   ") };
        out.add(emphasis, margin, terms::exit(world, first));
    }
    out.plain("", "Its objects:");
    list_objects(status, out, |place| match place {
        Whereabouts::Room(room) => *room == id,
        Whereabouts::Rooms(rooms) => rooms.contains(&id),
        _ => false,
    });
}

fn describe_player(status: Status, out: &mut Explanation) {
    let flags = FLAGS.iter().filter(|(flag, _)| status.is(*flag));
    let flags: String = flags.map(|(_, name)| format!(", {name}")).collect();
    let Persona { name, score, stamina, max_stamina, .. } = status.persona();
    let room = &status.world()[status.room()].name;
    let numbers = format!("score {score} and stamina {stamina} of {max_stamina}");
    out.heading(format!("{name} is in {room}, with {numbers}{flags}"));
    list_objects(status, out, |place| *place == Whereabouts::Held(*name));
}

/// With their contents. A container comes before its contents in the file, but not always in play.
fn list_objects(status: Status, out: &mut Explanation, is_wanted: impl Fn(&Whereabouts) -> bool) {
    let objects = status.world().objects();
    let (mut contents, mut pending) = (objects.map(|_, _| Vec::new()), Vec::new());
    for object in objects.ids().rev() {
        match status.object(object).place {
            Whereabouts::Inside(container) => contents[container].push(object),
            place if is_wanted(&place) => pending.push(object),
            _ => {}
        }
    }
    while let Some(object) = pending.pop() {
        out.plain("  ", object_line(status, object));
        pending.append(&mut contents[object]);
    }
}
