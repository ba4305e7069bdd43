//! What all of a search's attempts share: the best ways so far, and the count of work.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use foldhash::HashMap;
use mudlark_muddl::RoomId;

use crate::Goal;
use crate::basic_moves::pause;
use crate::model::{Model, NodeId};
use crate::plan::Plan;
use crate::plan_input::BLAME;
use crate::play::{Move, Play};
use crate::random::Random;

/// Planning looks at about this many nodes in the time that one line takes to play.
const NODES_A_UNIT: u64 = 25;

/// In all the ways together, which bounds their memory.
const MOST_MOVES: usize = 12_000_000;

/// The moves that meet a goal.
#[derive(Clone)]
pub(crate) struct Way {
    pub(crate) moves: Arc<[Move]>,
    /// The rooms on the way, unless the goal is itself a room.
    pub(crate) passes: Arc<[Goal]>,
    pub(crate) cost: u32,
    pub(crate) is_dark: bool,
    /// Whether no move can be left out, as far as has been tried.
    pub(crate) is_trimmed: bool,
}

#[derive(Clone)]
pub(crate) struct SharedState {
    /// Each goal that is sought, with its cheapest way.
    pub(crate) ways: BTreeMap<Goal, Option<Way>>,
    /// The rooms whose ways have improved since their exits were tried, with those ways' costs.
    pub(crate) fresh: BTreeSet<(u32, RoomId)>,
    /// The cheapest way to have a light in hand, with its cost.
    pub(crate) light: Option<(u32, Arc<[Move]>)>,
    pub(crate) random: Random,
    pub(crate) work: u64,
    pub(crate) companions: u8,
    /// How often each action has failed, or `None` once it has worked.
    failures: HashMap<NodeId, Option<u32>>,
    plans: Vec<Plan>,
}

impl SharedState {
    pub(crate) fn new(goals: impl Iterator<Item = Goal>, companions: u8) -> Self {
        Self {
            ways: goals.map(|goal| (goal, None)).collect(),
            fresh: BTreeSet::new(),
            light: None,
            random: Random(0),
            work: 0,
            companions,
            failures: HashMap::default(),
            plans: Vec::new(),
        }
    }

    pub(crate) fn way(&self, goal: Goal) -> Option<&Way> {
        self.ways.get(&goal)?.as_ref()
    }

    /// Keeps a game's moves, if they are the cheapest yet to a goal that it has met.
    pub(crate) fn offer(&mut self, goal: Goal, play: &Play) {
        if play.moves.len().saturating_mul(self.ways.len()) <= MOST_MOVES
            && let Some(way) = self.ways.get_mut(&goal)
            && way.as_ref().is_none_or(|way| play.cost < way.cost)
        {
            let room = if let Goal::Room(room) = goal { Some(room) } else { None };
            self.fresh.extend(room.map(|room| (play.cost, room)));
            *way = Some(Way {
                moves: play.moves[..].into(),
                passes: if room.is_some() { Arc::default() } else { play.done[..].into() },
                cost: play.cost,
                is_dark: play.was_dark,
                is_trimmed: false,
            });
        }
    }

    /// Counts the work of a game, and notes what it has done since it was `before`.
    pub(crate) fn note_progress(&mut self, play: &mut Play, before: &Play) {
        self.work += std::mem::take(&mut play.work) + 1;
        play.done[before.done.len()..].iter().for_each(|&goal| self.offer(goal, play));
    }

    /// Keeps a game's moves, if they are the cheapest yet to a light.
    pub(crate) fn offer_light(&mut self, model: &Model, play: &Play) {
        let is_better = !play.was_dark && self.light.as_ref().is_none_or(|it| play.cost < it.0);
        if is_better && play.actor == 0 && play.status(model).is_some_and(|it| it.has_light()) {
            self.light = Some((play.cost, play.moves[..].into()));
        }
    }

    /// The game after some moves, ready for the next line.
    pub(crate) fn resume(&mut self, model: &Model, start: &Play, moves: &[Move]) -> Play {
        let mut play = start.clone();
        moves.iter().for_each(|&next| play.make(model, next));
        pause(model, &mut play);
        self.work += std::mem::take(&mut play.work);
        play
    }

    pub(crate) fn note_outcome(&mut self, action: NodeId, has_worked: bool) {
        let failures = self.failures.entry(action).or_insert(Some(0));
        *failures = failures.filter(|_| !has_worked).map(|count| count + 1);
    }

    /// What a new attempt should hold against the actions that have never worked.
    pub(crate) fn blame(&self) -> HashMap<NodeId, u32> {
        let failed = self.failures.iter().filter_map(|(&action, &count)| Some((action, count?)));
        failed.map(|(action, count)| (action, count.min(20) * BLAME / 2)).collect()
    }

    /// Makes a companion's plans as familiar with the world as the leader's are.
    pub(crate) fn copy_plan(&mut self) {
        self.plans.extend(self.plans.last().cloned());
    }

    /// Lends the storage for a plan.
    pub(crate) fn with_plan<T>(&mut self, task: impl FnOnce(&mut Self, &mut Plan) -> T) -> T {
        let mut plan = self.plans.pop().unwrap_or_default();
        let result = task(self, &mut plan);
        self.work += std::mem::take(&mut plan.work) / NODES_A_UNIT + 1;
        self.plans.push(plan);
        result
    }
}
