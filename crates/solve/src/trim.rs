//! Shortens a way, by leaving moves out and seeing whether it still works.

use mudlark_muddl::RoomId;

use crate::model::{Model, NodeId};
use crate::play::{Move, PAUSE, Play};
use crate::shared::{SharedState, Way};

/// Loops to try leaving out from one room, of the longest and again of the shortest.
const MOST_LOOPS: usize = 3;

/// Plays moves until a goal is met, unless that would cost `bound` or more.
pub(crate) fn replay(
    model: &Model,
    play: &mut Play,
    moves: &[Move],
    goal: NodeId,
    bound: u32,
) -> bool {
    for &next in moves {
        let (times, next) =
            if let Move::Wait(seconds) = next { (seconds, Move::Wait(1)) } else { (1, next) };
        for _ in 0..times {
            if play.holds(model, goal) {
                return true;
            }
            play.make(model, next);
            if play.cost >= bound || play.status_of(model, 0).is_none() {
                return play.cost < bound && play.holds(model, goal);
            }
        }
    }
    play.holds(model, goal)
}

/// Goes through a way from its start, one line at a step.
#[derive(Clone)]
pub(crate) struct Trim {
    goal: NodeId,
    /// After the moves that are to stay.
    play: Play,
    /// The other moves, each with the leader's room before it.
    rest: Vec<(Move, Option<RoomId>)>,
    cost: u32,
}

impl Trim {
    pub(crate) fn new(model: &Model, start: &Play, way: &Way, goal: NodeId) -> Self {
        let rest = with_rooms(model, start, way.moves.iter().copied());
        Self { goal, play: start.clone(), rest, cost: way.cost }
    }

    /// Returns the game at the end of the shortened way, once there is no more to do.
    pub(crate) fn step(&mut self, model: &Model, shared: &mut SharedState) -> Option<&Play> {
        let Some(&(next, room)) = self.rest.first().filter(|_| !self.play.holds(model, self.goal))
        else {
            return Some(&self.play);
        };
        // A cut ends before a line that is typed in this same room.
        let is_end = |&at: &usize| matches!(self.rest[at], (Move::Type(..), it) if it == room);
        let ends: Vec<_> = (1..self.rest.len()).filter(is_end).collect();
        let far = ends.iter().skip(MOST_LOOPS).rev().take(MOST_LOOPS);
        let is_cuttable = !matches!(next, Move::Wait(..=PAUSE));
        for &end in far.chain(ends.iter().take(MOST_LOOPS).rev()).filter(|_| is_cuttable) {
            // Any cut changes the dice, so another pause may save it.
            for pause in 0..3 {
                let pause = if let Move::Wait(_) = next { PAUSE + pause } else { pause };
                let pause = (pause > 0).then_some(Move::Wait(pause));
                let moves: Vec<_> =
                    pause.into_iter().chain(self.rest[end..].iter().map(|it| it.0)).collect();
                let mut trial = self.play.clone();
                let rooms =
                    pause.map(|_| None).into_iter().chain(self.rest[end..].iter().map(|it| it.1));
                // Most cuts soon lead astray.
                let mut legs = moves.iter().zip(rooms);
                let works = loop {
                    let here = trial.status_of(model, 0).map(|status| status.room());
                    match legs.next() {
                        Some((Move::Type(..), room)) if room != here => break false,
                        Some((&next, _))
                            if replay(model, &mut trial, &[next], self.goal, self.cost) =>
                        {
                            break true;
                        }
                        Some(_) if trial.cost < self.cost => {}
                        _ => break false,
                    }
                };
                shared.work += trial.work + 1;
                if works {
                    (self.rest, self.cost) =
                        (with_rooms(model, &self.play, moves.into_iter()), trial.cost);
                    return None;
                }
                if trial.fights == self.play.fights {
                    break;
                }
            }
        }
        replay(model, &mut self.play, &[next], self.goal, u32::MAX);
        shared.work += std::mem::take(&mut self.play.work);
        self.rest.remove(0);
        None
    }
}

fn with_rooms(
    model: &Model,
    from: &Play,
    moves: impl Iterator<Item = Move>,
) -> Vec<(Move, Option<RoomId>)> {
    let mut play = from.clone();
    let step = |next| {
        let room = play.status_of(model, 0).map(|status| status.room());
        play.make(model, next);
        (next, room)
    };
    moves.map(step).collect()
}
