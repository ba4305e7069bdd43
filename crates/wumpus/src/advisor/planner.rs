//! Chooses what to do in a cave small enough for exact inference.
//!
//! A sure kill is taken at once, and so is a free step that can be retraced. Any other choice
//! is a contest: the options are played out, and the better ones are played out again with
//! more effort, until one is left.

use super::atlas::Atlas;
use super::belief::{Belief, Placings};
use super::inference::Posterior;
use super::instinct::Choice;
use super::playout::Model;
use super::{Advice, Odds, Reason, ShotOdds};
use crate::{Action, Knowledge, Room};

/// The rules of a contest.
struct Format {
    shots: usize,
    /// For each round: the games imagined for an option, and how many options go through.
    rounds: &'static [(f32, usize)],
}

const WHEN_STUCK: Format = Format { shots: 48, rounds: &[(16.0, 8), (64.0, 3), (256.0, 1)] };

/// A one-way cave holds a contest at every turn, so each must be cheaper.
const WHEN_STUCK_ONE_WAY: Format = Format { shots: 24, rounds: &[(8.0, 6), (32.0, 3), (96.0, 1)] };

/// There, even a free step may have no way back, and must compete with the others.
const WHEN_FREE: Format = Format { shots: 2, rounds: &[(8.0, 4), (96.0, 1)] };

/// How far one imagined game may mislead. An option that trails by more than luck could explain
/// is dropped early.
const DOUBT: f32 = 0.25;

pub(super) fn plan(atlas: &Atlas, knowledge: &Knowledge, posterior: &Posterior) -> Option<Advice> {
    let stock = knowledge.stock();
    let model = Model {
        atlas,
        pits: Placings::index(atlas, &posterior.pit_placings),
        bats: Placings::index(atlas, &posterior.bat_placings),
        ride_risk: stock.pits as f32 / (atlas.rooms.len() - stock.bats) as f32,
    };
    let belief = Belief::new(atlas, knowledge, posterior, [&model.pits, &model.bats]);
    let choice = match (belief.sure_kill(atlas), model.free_step(&belief)) {
        (Some(shot), _) => Choice::Shoot(shot),
        (None, Some(room)) if atlas.two_way => Choice::Enter(room),
        (None, Some(_)) => contest(&model, &belief, &WHEN_FREE)?,
        (None, None) if atlas.two_way => contest(&model, &belief, &WHEN_STUCK)?,
        (None, None) => contest(&model, &belief, &WHEN_STUCK_ONE_WAY)?,
    };
    Some(explain(atlas, posterior, &belief, choice))
}

/// Nothing here depends on which of the quiet rooms the hunter stands in, so advice to walk
/// somewhere does not change along the way.
fn contest<'a>(model: &Model<'a>, belief: &Belief, format: &Format) -> Option<Choice<'a>> {
    let options = model.options(belief, format.shots).into_iter();
    let mut field: Vec<_> = options.map(|choice| (0.0, choice)).collect();
    for &(effort, survivors) in format.rounds {
        if field.len() > 1 {
            for (loss, choice) in &mut field {
                *loss = model.loss(belief, *choice, effort);
            }
            field.sort_by(|a, b| a.0.total_cmp(&b.0));
            let best = field[0].0;
            field.retain(|(loss, _)| *loss <= best + DOUBT / effort.sqrt());
            field.truncate(survivors);
        }
    }
    field.first().map(|&(_, choice)| choice)
}

fn explain(atlas: &Atlas, posterior: &Posterior, belief: &Belief, choice: Choice) -> Advice {
    let lairs = belief.quarry.lairs;
    match choice {
        Choice::Enter(room) => {
            let mut route = atlas.route(belief.at, room, belief.quiet(atlas));
            route.pop();
            let reason = match (belief.safe(atlas).has(room), belief.seen.has(room)) {
                (true, false) => Reason::Explore,
                (true, true) => Reason::Sniff,
                (false, _) => Reason::Gamble(Some(Odds::of(posterior, room))),
            };
            Advice { route, goal: Action::Move(Room::at(room)), reason, exact: true }
        }
        Choice::Shoot(shot) => {
            let chance = |lair: usize| posterior.wumpus[lair];
            let pounce = |lair: usize| chance(lair) * f64::from(atlas.wander[lair][shot.from]);
            let (reason, open) = if shot.swept.covers(lairs) {
                (Reason::SureKill, belief.safe(atlas))
            } else {
                let hit = (lairs & shot.swept).iter().map(chance).fold(0.0, |a, b| a + b);
                let eaten = (lairs - shot.swept).iter().map(pounce).sum();
                (Reason::Shot(Some(ShotOdds { hit, eaten })), belief.quiet(atlas))
            };
            let route = atlas.route(belief.at, shot.from, open);
            Advice { route, goal: Action::Shoot(shot.aim(lairs)), reason, exact: true }
        }
    }
}
