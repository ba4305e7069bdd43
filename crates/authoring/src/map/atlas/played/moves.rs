//! A route's moves, and a game in which to make them.

use std::sync::Arc;

use mudlark_engine::script::{ScriptedGame, Step};
use mudlark_engine::{Dice, Name, Output, Seat, Status};
use mudlark_muddl::{Id, RoomId, Sex, World, printable};
use mudlark_solve::{self as solve, Goal, Options, Route, Search};
use serde::Serialize;

use crate::queries::rooms_in;

/// Seconds after each typed line.
pub(super) const PACE: u32 = 2;

const LEADER: Seat = Seat(0);

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
pub(super) struct Move {
    pub(super) who: Name,
    /// What they type, and in which room. One who types nothing joins the game, if not yet in it.
    pub(super) typed: Option<(String, usize)>,
    /// The seconds that then pass.
    pub(super) wait: u32,
}

impl Move {
    pub(super) fn join(who: Name) -> Self {
        Self { who, typed: None, wait: 0 }
    }

    /// A solver's route. If it begins by waiting, that is a move in which the leader does nothing.
    pub(super) fn all_of(route: &Route) -> Vec<Self> {
        let (mut moves, mut last) = (Vec::new(), Self::join(route.leader));
        for step in &route.steps {
            let next = match *step {
                solve::Step::Join(who) => Self::join(who),
                solve::Step::Type { who, ref line, room, .. } => {
                    Self { who, typed: Some((printable(line), room.index())), wait: 0 }
                }
                solve::Step::Wait(seconds) => {
                    last.wait += seconds;
                    continue;
                }
                _ => continue,
            };
            moves.push(std::mem::replace(&mut last, next));
        }
        moves.push(Self { wait: last.wait.max(PACE), ..last });
        moves.retain(|it| *it != Self::join(route.leader));
        moves
    }
}

/// A game as a script would play it.
#[derive(Clone)]
pub(super) struct Playing {
    game: ScriptedGame,
    /// To the leader, during the last move.
    shown: Vec<RoomId>,
}

impl Playing {
    /// As after `/seed`.
    pub(super) fn new(world: &Arc<World>, linked: &[Arc<World>], seed: u64) -> Self {
        let mut game = ScriptedGame::new(world, linked, Dice::seeded(seed));
        game.game.set_dice(Dice::seeded(seed));
        Self { game, shown: Vec::new() }
    }

    /// `None` if its player is not where the move has them.
    pub(super) fn make(&mut self, next: &Move) -> Option<()> {
        let step = match &next.typed {
            Some((line, room)) => {
                let here = self.status_of(self.game.seat(next.who).ok()?)?.room();
                (here.index() == *room).then_some(Step::Type(next.who, line))?
            }
            None if self.game.seat(next.who).is_ok() => Step::Wait(0),
            None => Step::Join(next.who, Sex::Female),
        };
        let mut outputs = self.game.play(step, None).ok()?;
        if next.wait > 0 {
            outputs.extend(self.game.play(Step::Wait(next.wait.into()), None).ok()?);
        }
        let shown = |output| match output {
            Output::Event(LEADER, it) if Arc::ptr_eq(it.world(), &self.game.world) => {
                it.room_shown()
            }
            _ => None,
        };
        self.shown = outputs.into_iter().filter_map(shown).collect();
        Some(())
    }

    /// `None` once they have died, or gone to another world.
    pub(super) fn leader(&self) -> Option<Status<'_>> {
        self.status_of(LEADER)
    }

    pub(super) fn search(&self, goals: &[Goal]) -> Option<Search> {
        Search::new(&self.game.game, LEADER, goals, &Options::default())
    }

    fn status_of(&self, seat: Seat) -> Option<Status<'_>> {
        self.game.game.status(seat).filter(|it| Arc::ptr_eq(it.world(), &self.game.world))
    }

    /// Whether a route's last move has done what it was for.
    pub(super) fn meets(&self, goal: Goal) -> bool {
        let (world, leader) = (&self.game.world, self.leader());
        let is_in = |room| leader.as_ref().is_some_and(|it| it.room() == room);
        match (goal, &leader) {
            // Nothing shows a room that a player is forced through, but the one beyond does.
            (Goal::Room(room), _) if let Some(onward) = &world[room].forced => {
                let mut beyond = rooms_in(world, onward).iter().chain([&room]);
                beyond.any(|it| is_in(*it) || self.shown.contains(it))
            }
            (Goal::Room(room), None) => world[room].leads_out() && self.shown.contains(&room),
            (Goal::Room(room), _) => is_in(room),
            (Goal::Hold(object), Some(leader)) => leader.carrying().any(|it| it == object),
            (Goal::Find(object), Some(leader)) => {
                leader.objects_in_reach().chain(leader.carrying()).any(|it| it == object)
            }
            _ => false,
        }
    }
}
