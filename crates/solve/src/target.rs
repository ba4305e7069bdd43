//! One thing that is sought: how soon it deserves another try, and how that try should differ.

use std::ops::Range;

use mudlark_muddl::RoomId;

use crate::Goal;
use crate::attempt::Attempt;
use crate::basic_moves::pause;
use crate::estimates::Estimates;
use crate::model::{LINE, Model, NodeId};
use crate::plan_input::Strategy;
use crate::play::{Move, Play};
use crate::shared::{SharedState, Way};

/// Tries in a row that may fail to improve a way before it is left alone.
const MOST_FRUITLESS: u32 = 12;
/// Tries at a goal that has no way yet. There is one more for every hundred nodes in the model.
const MOST_ATTEMPTS: usize = 24;
/// Work that a goal which is another fork's is taken to have had already.
const OTHER_FORKS_WORK: u64 = 2000;
/// Known ways to begin an attempt from.
const MOST_BEGINNINGS: usize = 2;

const MOST_NEAR_MISSES: usize = 3;

/// One goal, or any of them, and how the search for it has gone.
#[derive(Clone)]
pub(crate) struct Target {
    pub(crate) node: NodeId,
    /// Positions among the goals.
    pub(crate) goals: Range<usize>,
    pub(crate) attempts: u32,
    /// Attempts since its way was last improved.
    pub(crate) fruitless: u32,
    pub(crate) work: u64,
    /// What its attempts have turned out to need.
    pub(crate) known_needs: Vec<NodeId>,
    /// Needs that should overcome its last setback, last first.
    pub(crate) remedy: Vec<NodeId>,
    /// The moves that seemed to get nearest, in each of the last few attempts.
    near_misses: Vec<Vec<Move>>,
    /// Whether this search, and not one of its forks, should try it first and improve it.
    pub(crate) is_own: bool,
}

/// What an attempt is made from.
#[derive(Clone, Copy)]
pub(crate) struct Problem<'a> {
    pub(crate) model: &'a Model,
    pub(crate) estimates: &'a Estimates,
    pub(crate) start: &'a Play,
}

impl Target {
    pub(crate) fn new(node: NodeId, goals: Range<usize>) -> Self {
        Self {
            node,
            goals,
            attempts: 0,
            fruitless: 0,
            work: 0,
            known_needs: Vec::new(),
            remedy: Vec::new(),
            near_misses: Vec::new(),
            is_own: true,
        }
    }

    pub(crate) fn keep_near_miss(&mut self, moves: Option<Vec<Move>>) {
        self.near_misses.extend(moves.filter(|it| !it.is_empty() && self.attempts > 1));
        self.near_misses.drain(..self.near_misses.len().saturating_sub(MOST_NEAR_MISSES));
    }

    /// The work that it has had, counted as more if it is far, found or minor. The least goes next.
    /// `None` if it is to be left alone.
    pub(crate) fn rank(&self, problem: Problem, goal: Goal, found: Option<&Way>) -> Option<u64> {
        let distance = problem.estimates.distance(self.node).map(|it| u64::from(it.min(2000)));
        let is_dear = || problem.model.earnings.iter().any(|it| it.0 == self.node);
        let weight = match goal {
            Goal::Score(it) if problem.model.world[it].stamina > 0 && !is_dear() => 6,
            Goal::Room(_) if found.is_some() => 5,
            _ => 1,
        };
        let work = match found {
            None if self.attempts as usize >= MOST_ATTEMPTS + problem.model.graph.len() / 100 => {
                return None;
            }
            None => self.work + distance? + if self.is_own { 0 } else { OTHER_FORKS_WORK },
            Some(way) if way.moves.is_empty() || !self.is_own => return None,
            Some(way) if self.fruitless >= MOST_FRUITLESS && way.is_trimmed => return None,
            Some(way) if way.is_dark => (self.work + distance.unwrap_or(0) + 500) * 2,
            Some(_) => (self.work + distance.unwrap_or(0) + 500) * 6,
        };
        Some(work * weight)
    }

    /// The first attempt takes the model at its word. Later ones vary, and try harder. It comes
    /// with the needs to see to after its own, last first.
    pub(crate) fn attempt(
        &self,
        problem: Problem,
        shared: &mut SharedState,
        goal: Goal,
        best: Option<&Way>,
    ) -> (Attempt, Vec<NodeId>) {
        let Problem { model, estimates, .. } = problem;
        let (round, blame, random) = (self.attempts, shared.blame(), &mut shared.random);
        let mut start = problem.start.clone();
        start.minds_dark = match best {
            _ if !estimates.is_lit(self.node) && estimates.needs_no_level(self.node) => false,
            Some(way) => !way.is_dark || round % 4 != 3,
            None => round % 4 == 0 && (round == 0 || self.remedy.is_empty()),
        };
        let strategy = Strategy {
            salt: if round < 2 || random.below(3) == 0 { 0 } else { random.next() },
            blame,
            may_recruit: shared.companions > 0 && (round < 2 || random.below(4) > 0),
            may_delegate: shared.companions > 0 && (best.is_none() || random.below(2) == 0),
            may_earn: round % 7 == 6 || !estimates.needs_no_level(self.node),
            ..Strategy::default()
        };
        let mut needs = vec![self.node];
        let is_remedial = !self.remedy.is_empty() && random.below(4) > 0;
        if is_remedial {
            needs.extend(&self.remedy);
        } else if round > 1 && random.below(5) == 0 {
            needs.extend((0..=random.below(3)).filter_map(|_| random.pick(&self.known_needs)));
        }
        let budget = match round {
            _ if best.is_some() => 40,
            0 if self.goals.len() == 1 => 10,
            _ => 25 + 10 * round.min(12),
        };
        let mut attempt = Attempt::new(needs.pop().unwrap_or(self.node), strategy, budget);
        attempt.slack = LINE * [30, 60, 15][round as usize % 3];
        attempt.bound = best.map_or(u32::MAX, |way| way.cost);
        attempt.home = start.status(model).map(|status| status.room());
        // What seemed nearest may have been a trap, so this turns back some way before it.
        if let Some(near_miss) = self
            .near_misses
            .get(shared.random.below(3 * self.near_misses.len()))
            .filter(|_| !is_remedial)
        {
            let length = near_miss.len() - shared.random.below(near_miss.len().div_ceil(2));
            attempt.begin_from(shared.resume(model, &start, &near_miss[..length]), 0);
            return (attempt, needs);
        }
        if needs.is_empty() && self.goals.len() == 1 && (round < 2 || shared.random.below(4) > 0) {
            let problem = Problem { start: &start, ..problem };
            let mut games = self.beginnings(problem, shared, goal, attempt.bound);
            games.extend(
                (round > 0).then(|| self.part_of_nearby_way(problem, shared, goal)).flatten(),
            );
            games.into_iter().for_each(|play| attempt.begin_from(play, 0));
        }
        let guess = estimates.distance(self.node).unwrap_or(0).saturating_mul(2);
        attempt.begin_from(shared.resume(model, &start, &[]), guess);
        if let Some((_, moves)) = shared.light.clone().filter(|_| start.minds_dark) {
            attempt.begin_from(shared.resume(model, &start, &moves), guess);
        }
        (attempt, needs)
    }

    /// The ends of the ways to the farthest rooms that its plan goes through.
    fn beginnings(
        &self,
        problem: Problem,
        shared: &mut SharedState,
        goal: Goal,
        bound: u32,
    ) -> Vec<Play> {
        let mut ways = Vec::new();
        problem.estimates.last_rooms(problem.model, self.node, |room| {
            let way = shared.way(Goal::Room(room)).filter(|way| {
                way.cost < bound
                    && goal != Goal::Room(room)
                    && !(way.is_dark && problem.start.minds_dark)
            });
            let way = way.cloned().filter(|_| self.attempts < 2 || shared.random.below(3) > 0);
            way.map(|way| ways.push(way)).is_some()
        });
        ways.sort_by_key(|way| way.cost);
        let farthest = ways.iter().rev().take(MOST_BEGINNINGS).rev();
        farthest.map(|way| shared.resume(problem.model, problem.start, &way.moves)).collect()
    }

    /// Part of the way to another object that lies near. Unlike a room's, it is ready for the way back.
    fn part_of_nearby_way(
        &self,
        problem: Problem,
        shared: &mut SharedState,
        goal: Goal,
    ) -> Option<Play> {
        let others =
            shared.ways.iter().filter(|(it, _)| !matches!(it, Goal::Room(_)) && **it != goal);
        let others: Vec<_> = others.filter_map(|(_, way)| way.as_ref()).collect();
        let through =
            |room: RoomId| others.iter().filter(move |way| way.passes.contains(&Goal::Room(room)));
        let is_passed = |room| Goal::Room(room) != goal && through(room).next().is_some();
        let rooms = problem.estimates.last_rooms(problem.model, self.node, is_passed);
        let room =
            rooms.into_iter().max_by_key(|&it| problem.estimates.distance(problem.model.at[it]))?;
        let ways: Vec<_> = through(room).collect();
        let picks = [0; 2].map(|_| ways[shared.random.below(ways.len())]);
        let moves = picks.into_iter().min_by_key(|way| way.cost)?.moves.clone();
        let mut play = problem.start.clone();
        for &next in moves.iter() {
            if !matches!(next, Move::Wait(_)) && play.done.contains(&Goal::Room(room)) {
                break;
            }
            play.make(problem.model, next);
        }
        pause(problem.model, &mut play);
        shared.work += std::mem::take(&mut play.work);
        Some(play)
    }
}
