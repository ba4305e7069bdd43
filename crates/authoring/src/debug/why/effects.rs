//! What a rule does, as the rest of a sentence about it.

use mudlark_engine::trace::{Seen, Trace};
use mudlark_muddl::{DemonId, Destination, Effect, Modifier, PropChange, Sex, World};

use crate::debug::terms;

pub(super) fn destination(world: &World, destination: Destination) -> String {
    match destination {
        Destination::Room(room) => world[room].name.clone(),
        Destination::Drawn(draw) => {
            let names: Vec<_> = world[draw].rooms.iter().map(|&room| &*world[room].name).collect();
            format!("the room drawn from <{}>", names.join(" "))
        }
    }
}

pub(super) fn some_demon(world: &World, demon: Option<DemonId>) -> String {
    demon.map_or("a demon that is not defined".into(), |demon| terms::demon(world, demon))
}

pub(super) fn modifier(modifier: Modifier) -> &'static str {
    match modifier {
        Modifier::HeldFirst(true) => "later rules look at what is held before what is here",
        Modifier::HeldFirst(false) => "later rules look at what is here before what is held",
        Modifier::Unswap => "any swap of the object and the instrument is undone",
        Modifier::ForgetDice => "the command stays repeatable, although dice were rolled",
    }
}

/// `seen` is its object as it was beforehand.
pub(super) fn describe(trace: &Trace, effect: Effect, seen: Option<&Seen>) -> String {
    let (world, actor) = (&*trace.world, trace.actor);
    let it = seen.map_or("the one named".into(), |seen| terms::object(world, seen.object));
    let kind = seen.map_or("target", |seen| &world[world[seen.object].kind].name);
    let is_destroyed = seen.is_some_and(|seen| seen.state.stamina < 0);
    let room = |room| destination(world, room);
    let demon = |demon| some_demon(world, demon);
    let text = |text| terms::text(world, text);
    let (destroy, create) = terms::either(world, ("destroy", "create"), ("hide", "reveal"));
    let destroyed = terms::either(world, "destroyed", "hidden");
    match effect {
        Effect::Prop(_, change) => prop_change(world, change, &it, seen),
        Effect::SwapProps => format!("swaps the props of the object and {it}"),
        Effect::Destroy(_) if is_destroyed => format!("would {destroy} {it}, but it already is"),
        Effect::Destroy(_) => format!("{destroy}s {it}"),
        Effect::Create if is_destroyed => format!("{create}s {it}"),
        Effect::Create => format!("would {create} {it}, but it is not {destroyed}"),
        Effect::SetStamina(stamina) => format!("sets the stamina of {it} to {stamina}"),
        Effect::Injure(damage) => format!("takes {damage} stamina from {it}, if it is alive"),
        Effect::Unfix(_) => format!("lets {it} be taken"),
        Effect::Fix => format!("fixes {it} and lowers its prop, unless it is fixed"),
        Effect::Fetch => format!("fetches any {kind} from another room"),
        Effect::DropInto(to) => format!("drops the object into {}", room(to)),
        Effect::DropLater(to, by) => format!("sends the object to {} by {}", room(to), demon(by)),
        Effect::Score(_) => format!("gives {actor} whatever {it} is worth"),
        Effect::GainPoints(1) => format!("gives {actor} a point"),
        Effect::LosePoints(1) => format!("takes a point from {actor}"),
        Effect::GainPoints(points) => format!("gives {actor} {points} points"),
        Effect::LosePoints(points) => format!("takes {points} points from {actor}"),
        Effect::GivePoints(points) => format!("passes up to {points} points to the player named"),
        Effect::Heal(stamina) => format!("gives {actor} up to {stamina} stamina"),
        Effect::Drain(stamina) => format!("takes {stamina} stamina from {actor}, if mortal"),
        Effect::Kill => format!("kills {actor} for good, if mortal"),
        Effect::Eject => format!("puts {actor} out of the game, if mortal"),
        Effect::SetSex(Some(Sex::Male)) => format!("makes {actor} male"),
        Effect::SetSex(Some(Sex::Female)) => format!("makes {actor} female"),
        Effect::SetSex(None) => format!("changes {actor}'s sex"),
        Effect::Teleport(to) => format!("teleports {actor} to {}", room(to)),
        Effect::TeleportToTarget => format!("teleports {actor} to any {kind}"),
        Effect::Sweep(to) => format!("sends everyone who is with any {kind} to {}", room(to)),
        Effect::Attack(damage) => format!("attacks, with a first blow of {damage}"),
        Effect::Retaliate(damage) => format!("strikes each opponent for {damage}"),
        Effect::Announce(it) => {
            format!("sends {} to others who are with any {kind}", text(it))
        }
        Effect::Proclaim(it) => format!("sends {} to others, as {actor}'s words", text(it)),
        Effect::TellLevel(level) => format!("sends the rest of the line to level {level}"),
        Effect::Write => format!("writes the rest of the line in {it}"),
        Effect::Enable(it) => format!("resumes or queues {}", demon(it)),
        Effect::Cancel(it) if terms::is_modern(world) => format!("stops {}", demon(it)),
        Effect::Cancel(it) => format!("cancels any one copy of {}", demon(it)),
        Effect::Suspend(it) => format!("suspends {}", demon(it)),
        Effect::Inflict(it) => format!("has the player named queue {}", demon(it)),
        Effect::Forget => "forgets the command, and the rest of the line".into(),
    }
}

fn prop_change(world: &World, change: PropChange, it: &str, seen: Option<&Seen>) -> String {
    let (prop, most) = seen.map_or((0, 0), |seen| (seen.state.prop, world[seen.object].max_prop));
    let named = |prop| world[seen?.object].state(prop);
    let verb = match change {
        PropChange::To(new) if let Some(new) = named(new) => return format!("makes {it} {new}"),
        PropChange::Up if let Some(next) = named(u32::from(prop) + 1) => {
            return format!("makes {it} {next}");
        }
        PropChange::Up if let Some(last) = named(prop.into()) => {
            return format!("would advance {it}, but {last} is its last state");
        }
        PropChange::To(new) => return format!("sets the prop of {it} from {prop} to {new}"),
        PropChange::Up if prop >= most => {
            return format!("would raise the prop of {it}, but {most} is its highest");
        }
        PropChange::Down if prop == 0 => {
            return format!("would lower the prop of {it}, but it is 0");
        }
        PropChange::Up => "raises",
        PropChange::Down => "lowers",
        PropChange::Toggle => "toggles",
        PropChange::RotateUp => "turns on",
        PropChange::RotateDown => "turns back",
    };
    format!("{verb} the prop of {it} from {prop}")
}
