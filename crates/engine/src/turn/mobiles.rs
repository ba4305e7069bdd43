//! Mobiles' movement, instincts and meetings.

use mudlark_muddl::{DemonId, Dialect, Exit, ExitId, ObjectId, Outcome, RoomId};

use super::{Flow, Then, Turn, demons, look};
use crate::message::Note;
use crate::state::{Mail, Place, Sense};
use crate::view::{Origin, To, exits};

/// Visits the mobiles, last defined first.
pub(super) fn count(turn: &mut Turn) -> Flow {
    let mobiles: Vec<_> = turn.state.mobiles.keys().rev().copied().collect();
    for mobile in mobiles {
        let thing = &turn.state.things[mobile];
        let Place::Floor(room) = thing.place() else { continue };
        let Some(roaming) = turn.state.mobiles.get_mut(&mobile) else { continue };
        if thing.prop != 0 || thing.is_destroyed() || roaming.opponents > 0 {
            continue;
        }
        roaming.count += 1;
        if roaming.speed >= 0 && roaming.count > roaming.speed {
            roaming.count = 0;
            stir(turn, mobile, room)?;
        }
    }
    Ok(())
}

fn stir(turn: &mut Turn, mobile: ObjectId, from: RoomId) -> Flow {
    let Some(line) = pick_line(turn, from) else { return Ok(()) };
    let next = destination_for(turn, mobile, from, line);
    let to = next.map_or(from, |next| turn.state.beyond(turn.world, next));
    if next.is_some() {
        turn.state.things.relocate(mobile, Place::Floor(to));
        turn.state.mobiles.entry(mobile).or_default().came_from = Some(from);
    }
    let instinct = turn.world[mobile].mobile.and_then(|habits| habits.instinct);
    let outcome = run_habit(turn, instinct, mobile, to);
    if let Some(next) = next {
        announce_move(turn, mobile, from, next, to);
    }
    // Starting the pass over for a refusal would count the same mobiles again, for ever.
    if turn.state.players.contains(turn.me) { Ok(()) } else { outcome }
}

/// A mobile picks a line at random, then tests only the first to share a direction with it.
fn pick_line<'a>(turn: &mut Turn<'a>, room: RoomId) -> Option<&'a Exit> {
    let world = &**turn.world;
    let exits = &world[room].exits;
    let picked = if world.dialect() == Dialect::Essex1984 {
        let once_each = |&id: &ExitId| world[id].directions.iter().map(move |_| id);
        turn.shared.dice.pick(&exits.iter().flat_map(once_each).collect::<Vec<_>>())?
    } else {
        turn.shared.dice.pick(exits)?
    };
    let wanted = turn.state.directions(world, picked);
    let shares = |id| turn.state.directions(world, id).iter().any(|way| wanted.contains(way));
    Some(&world[exits.iter().copied().find(|&id| shares(id)).unwrap_or(picked)])
}

/// The room that the line names, if the mobile can go there.
fn destination_for(turn: &mut Turn, mobile: ObjectId, from: RoomId, line: &Exit) -> Option<RoomId> {
    let next = match line.outcome {
        Outcome::Move(destination) => turn.state.room(destination),
        Outcome::Death { mobiles, .. } => turn.state.room(mobiles?),
        Outcome::Text(_) | Outcome::Demon(_) => return None,
    };
    if !exits::lets_mobile_pass(turn.view(), line, mobile, next) || turn.world[next].flags.hideaway
    {
        return None;
    }
    let to = turn.state.beyond(turn.world, next);
    let room = &turn.world[to];
    if room.leads_out() || to == from {
        return None;
    }
    if room.flags.small && !turn.state.players.in_room(to).is_empty() {
        let news = Mail::note(Note::MobileBlocked(mobile), Sense::SEEN | Sense::NOTICE);
        turn.send_all(To::OthersIn(to), &news);
        return None;
    }
    Some(next)
}

/// Followers are sent to the room that the line names, and make any `forced` hop themselves.
fn announce_move(turn: &mut Turn, mobile: ObjectId, from: RoomId, next: RoomId, to: RoomId) {
    if !turn.state.players.in_room(from).is_empty() {
        let news = Mail::note(Note::MobileLeaves(mobile), Sense::SEEN | Sense::ONCE);
        turn.send_all(To::Room(from), &news);
    }
    turn.send_all(To::Room(to), &Mail::MobileArrives(mobile));
    turn.send_all(To::SnoopersOn(mobile), &Mail::MobileSnooped(mobile));
    let followers = turn.state.mobiles.get(&mobile).map(|roaming| roaming.followers.clone());
    turn.send_to_each(followers.unwrap_or_default(), &Mail::MobileLeadsTo(mobile, next));
}

/// A mobile has walked into the actor's room, unless it has since moved on.
pub(super) fn see_arrival(turn: &mut Turn, mobile: ObjectId) -> Flow<Then> {
    let is_here = turn.state.things[mobile].place() == Place::Floor(turn.here());
    if is_here { meet(turn, mobile, !turn.me().is_asleep()) } else { Ok(Then::Continue) }
}

/// Something has been dropped in the actor's room.
pub(super) fn see_landing(turn: &mut Turn, object: ObjectId) -> Flow<Then> {
    let is_in_view = turn.is_wizard() || !turn.view().room().flags.hideaway;
    meet(turn, object, is_in_view && !turn.me().is_asleep())
}

fn meet(turn: &mut Turn, object: ObjectId, seen: bool) -> Flow<Then> {
    if seen {
        look::show_object(turn, object);
        // The original gives a fresh prompt even for what has no description.
        turn.me_mut().pass.owes_prompt = true;
    }
    turn.me_mut().pass.met = true;
    turn.mention_object(object);
    let Some(habits) = turn.world[object].mobile else { return Ok(Then::Continue) };
    run_habit(turn, habits.meeting, object, turn.here())?;
    Ok(Then::Halt)
}

fn run_habit(turn: &mut Turn, demon: Option<DemonId>, mobile: ObjectId, room: RoomId) -> Flow {
    let kind = turn.world[mobile].kind;
    demon.map_or(Ok(()), |demon| demons::fire(turn, demon, Origin::Mobile(room), Some(kind)))
}
