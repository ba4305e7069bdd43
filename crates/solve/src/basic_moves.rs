//! What a player does without a plan: pausing, waiting, wandering, and making room in the hands.

use mudlark_engine::Flag;
use mudlark_muddl::ObjectId;

use crate::model::{Model, NodeId};
use crate::play::{Move, PAUSE, Play};
use crate::shared::SharedState;

/// Seconds.
const LONGEST_FIGHT: u32 = 300;
/// A sleeper cannot be woken by their own typing any sooner.
const FIRST_SLEEP: u32 = 7;

/// Types, pauses, and sees out any fight or sleep that follows.
pub(crate) fn type_line(model: &Model, play: &mut Play, action: NodeId) {
    play.make(model, Move::Type(play.actor, action));
    play.make(model, Move::Wait(PAUSE));
    if play.actor == 0 && play.status(model).is_some_and(|status| status.is(Flag::Asleep)) {
        play.make(model, Move::Wait(FIRST_SLEEP - PAUSE));
    }
    end_fight(model, play);
}

/// Gets a game whose last moves may have been cut short ready for the next line.
pub(crate) fn pause(model: &Model, play: &mut Play) {
    match play.moves.last() {
        Some(Move::Type(..)) => play.make(model, Move::Wait(PAUSE)),
        Some(&Move::Wait(short @ ..PAUSE)) => play.make(model, Move::Wait(PAUSE - short)),
        _ => {}
    }
    end_fight(model, play);
}

/// A few steps at random, or a wait, to shake off a mobile or find what the model lacks.
pub(crate) fn wander(model: &Model, shared: &mut SharedState, play: &mut Play) {
    let before = play.moves.len();
    for _ in 0..shared.random.below(4) {
        let Some(room) = play.status(model).map(|status| status.room()) else { break };
        let is_open = |&step: &NodeId| {
            let to = model.graph.action(step).and_then(|it| it.to);
            to.is_some_and(|it| !model.world[it].leads_out())
                && play.holds(model, model.graph.below(step)[0])
        };
        let steps: Vec<_> = model.steps[room].iter().copied().filter(is_open).collect();
        shared.random.pick(&steps).into_iter().for_each(|step| type_line(model, play, step));
    }
    if play.moves.len() == before {
        play.make(model, Move::Wait(1 + shared.random.below(20) as u32));
        end_fight(model, play);
    }
}

pub(crate) fn end_fight(model: &Model, play: &mut Play) {
    for _ in 0..LONGEST_FIGHT {
        if !play.is_fighting() {
            break;
        }
        play.make(model, Move::Wait(1));
    }
}

pub(crate) fn wait_for(model: &Model, play: &mut Play, wanted: NodeId, seconds: u32) {
    for _ in 0..seconds {
        if play.holds(model, wanted) || play.status(model).is_none() {
            break;
        }
        play.make(model, Move::Wait(1));
    }
    end_fight(model, play);
}

pub(crate) fn has_company(model: &Model, play: &Play) -> bool {
    let is_mobile = |it: ObjectId| model.world[it].mobile.is_some();
    play.status(model).is_some_and(|status| status.objects_in_reach().any(is_mobile))
}

pub(crate) fn held(model: &Model, play: &Play) -> Vec<ObjectId> {
    play.status(model).iter().flat_map(|status| status.carrying()).collect()
}

/// Types a line that takes something, first dropping whatever must go to make room.
pub(crate) fn take(model: &Model, play: &mut Play, line: NodeId, object: ObjectId) {
    let mut before = play.clone();
    type_line(model, play, line);
    while held(model, play) == held(model, &before)
        && is_too_much(model, play, object)
        && let Some(spare) = least_useful(model, &before, object)
    {
        let had = held(model, &before).len();
        type_line(model, &mut before, spare);
        if held(model, &before).len() >= had {
            break;
        }
        *play = before.clone();
        type_line(model, play, line);
    }
}

/// Whether an object was left behind that the player's load may account for.
fn is_too_much(model: &Model, play: &Play, object: ObjectId) -> bool {
    play.status(model).is_some_and(|status| {
        let persona = status.persona();
        let grams: i64 = status.carrying().chain([object]).map(|it| status.grams(it)).sum();
        let is_full = status.carrying().count() as i64 >= persona.dexterity / 10 + 2;
        status.carrying().all(|it| it != object) && (is_full || grams > persona.strength * 1000)
    })
}

/// The line that drops what the player has held longest, sparing lights and the like of `wanted`.
fn least_useful(model: &Model, play: &Play, wanted: ObjectId) -> Option<NodeId> {
    let world = &model.world;
    let use_of = |&it: &ObjectId| (world[it].kind == world[wanted].kind, world[it].flags.bright);
    model.drop[held(model, play).into_iter().rev().min_by_key(use_of)?]
}
