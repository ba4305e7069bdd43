//! One try at one goal: a best-first search whose steps are whole subgoals.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use mudlark_muddl::RoomId;

use crate::basic_moves::wander;
use crate::estimates::Estimates;
use crate::executor::{Executor, Stop};
use crate::model::{Fact, LINE, Model, NodeId, TRUE};
use crate::plan::Plan;
use crate::plan_input::{BANNED, BLAME, LAST_RESORT, Strategy};
use crate::play::{DARKNESS, Move, Play};
use crate::shared::SharedState;

/// For each time that the search has been in the same state before.
const REPETITION: u32 = 12 * LINE;
/// What a plan takes from an attempt's budget, unless it shows progress and so takes 1.
const STALL: u32 = 3;
/// A subgoal that leaves the goal this much farther off has led into a trap.
const SETBACK: u32 = 15 * LINE;
const MOST_SUBGOALS: usize = 4;
/// Games kept for going back to, which bounds an attempt's memory.
const MOST_OPEN: usize = 100;

#[derive(Clone)]
struct Branch {
    play: Play,
    /// The action to blame if it leads nowhere.
    cause: Option<NodeId>,
    /// Added to its rank.
    handicap: u32,
    /// The cost of what was left to do before it.
    left: u32,
    /// Plans are dear, so until one is made for it, its rank is a guess.
    is_ranked: bool,
}

#[derive(Clone)]
pub(crate) struct Attempt {
    goal: NodeId,
    strategy: Strategy,
    /// Games to go on from, the most promising first, and of equals the newest.
    open: BTreeMap<(u32, Reverse<u32>), Branch>,
    serial: u32,
    visits: BTreeMap<u64, u32>,
    spent: u32,
    budget: u32,
    /// How much worse than the next a game may turn out, and still be gone on from.
    pub(crate) slack: u32,
    /// Where the search starts.
    pub(crate) home: Option<RoomId>,
    /// A way that costs this much is of no use.
    pub(crate) bound: u32,
    /// Things that turned out to be needed, which a later attempt may fetch first.
    pub(crate) known_needs: Vec<NodeId>,
    /// The game in which things took the worst turn, and by how much.
    setback: Option<(u32, Play)>,
    /// The moves to the game that seemed nearest the goal, and how near.
    pub(crate) nearest: Option<(u32, Vec<Move>)>,
    pub(crate) found: Option<Play>,
}

impl Attempt {
    pub(crate) fn new(goal: NodeId, strategy: Strategy, budget: u32) -> Self {
        Self {
            goal,
            strategy,
            open: BTreeMap::new(),
            serial: 0,
            visits: BTreeMap::new(),
            spent: 0,
            budget,
            slack: 30 * LINE,
            home: None,
            bound: u32::MAX,
            known_needs: Vec::new(),
            setback: None,
            nearest: None,
            found: None,
        }
    }

    /// Adds a game to begin from, with a guess at its rank.
    pub(crate) fn begin_from(&mut self, play: Play, rank: u32) {
        self.push(
            rank,
            Branch { play, cause: None, handicap: 0, left: u32::MAX, is_ranked: false },
        );
    }

    /// Begins again, from a game that has met one need and towards another.
    pub(crate) fn go_on(&mut self, play: Play, goal: NodeId) {
        let fresh = Self::new(goal, std::mem::take(&mut self.strategy), self.budget);
        *self = Self { slack: self.slack, bound: self.bound, home: self.home, ..fresh };
        self.begin_from(play, 0);
    }

    /// What to see to first next time, last first: getting back to its worst setback, and before that,
    /// whatever it would have been worth bringing there.
    pub(crate) fn remedy(
        &self,
        model: &Model,
        shared: &mut SharedState,
        estimates: &Arc<Estimates>,
    ) -> Option<Vec<NodeId>> {
        let facts = self.setback.as_ref()?.1.facts(model);
        let (salt, suppose_held) = (shared.random.next(), Some(Arc::clone(estimates)));
        let strategy = Strategy { salt, suppose_held, ..self.strategy.clone() };
        let mut needs = vec![model.at[facts.status?.room()]];
        shared.with_plan(|_, plan| {
            plan.make(model, &facts, self.goal, &strategy)?;
            needs.extend(plan.facts.iter().filter(|&&it| plan.support(it) == Some(TRUE)));
            (needs.len() > 1).then_some(needs)
        })
    }

    /// Goes on from the most promising game, and returns whether there is more to do.
    pub(crate) fn step(&mut self, model: &Model, shared: &mut SharedState) -> bool {
        let Some((_, branch)) = self.open.pop_first() else { return false };
        if branch.play.holds(model, self.goal) {
            self.found = Some(branch.play);
            return false;
        }
        shared.with_plan(|shared, plan| self.visit(model, shared, plan, branch));
        self.found.is_none() && self.spent < self.budget
    }

    fn visit(&mut self, model: &Model, shared: &mut SharedState, plan: &mut Plan, branch: Branch) {
        let play = &branch.play;
        let left = self.plan(model, plan, play);
        self.spent += if left.is_some_and(|it| it < branch.left) { 1 } else { STALL };
        let loss = left.map_or(BANNED, |it| it.saturating_sub(branch.left));
        if loss > self.setback.as_ref().map_or(SETBACK, |it| it.0) && play.status(model).is_some() {
            self.setback = Some((loss, play.clone()));
        }
        let Some(left) = left else { return self.blame(model, branch.cause.map(Stop::Failed)) };
        if play.cost.saturating_add(left / if self.strategy.salt == 0 { 2 } else { 4 })
            >= self.bound
        {
            return;
        }
        if self.nearest.as_ref().is_none_or(|it| left < it.0) {
            self.nearest = Some((left, play.moves.clone()));
        }
        let refund = if play.was_dark && !play.minds_dark { DARKNESS } else { 0 };
        let rank = (play.cost - refund + branch.handicap).saturating_add(left.saturating_mul(2));
        let next = self.open.first_key_value().map_or(u32::MAX, |(key, _)| key.0);
        if !branch.is_ranked && rank > next.saturating_add(self.slack) {
            return self.push(rank, Branch { is_ranked: true, ..branch });
        }
        let (mut children, mut stops) = self.pursue_subgoals(model, shared, plan, play);
        stops.retain(|&it| it != Stop::Undone);
        if stops.is_empty() == children.is_empty()
            && (stops.is_empty() || shared.random.below(4) == 0)
        {
            let mut child = play.clone();
            wander(model, shared, &mut child);
            shared.note_progress(&mut child, play);
            children.push((child, None));
        }
        stops.iter().for_each(|&stop| self.blame(model, Some(stop)));
        if !stops.is_empty() {
            let handicap = branch.handicap * 2 + BLAME;
            let again =
                Branch { handicap: handicap.min(BANNED), left, is_ranked: false, ..branch.clone() };
            self.push(rank.saturating_add(BLAME), again);
        }
        // The nearest subgoal goes first, and is followed up at once.
        children.sort_by_key(|(child, _)| child.cost);
        for (at, (play, cause)) in (0..).zip(children) {
            let guess = if at == 0 { rank.min(next) } else { rank.saturating_add(at * LINE) };
            self.consider(
                model,
                Branch { play, cause, handicap: 0, left, is_ranked: false },
                guess,
            );
        }
    }

    /// Returns the games that came of them, each with its last notable action, and what went wrong.
    fn pursue_subgoals(
        &self,
        model: &Model,
        shared: &mut SharedState,
        plan: &Plan,
        play: &Play,
    ) -> (Vec<(Play, Option<NodeId>)>, Vec<Stop>) {
        let mut subgoals: Vec<_> = plan.subgoals.iter().map(|&it| (it, false)).collect();
        while subgoals.len() > MOST_SUBGOALS {
            subgoals.swap_remove(shared.random.below(subgoals.len()));
        }
        if subgoals.is_empty() {
            subgoals.push((self.goal, false));
        }
        if self.strategy.may_delegate && !plan.subgoals.contains(&self.goal) {
            subgoals.push((self.goal, true));
        }
        let (mut children, mut stops) = (Vec::<(Play, _)>::new(), Vec::new());
        for (node, delegates) in subgoals {
            let mut executor = Executor::new(model, shared, plan, play.clone());
            executor.delegates = delegates;
            let stop = executor.achieve(node, 0).err();
            let moves = &executor.play.moves;
            let is_helped = |it: &Move| matches!(it, Move::Type(1.., _));
            if delegates && !moves[play.moves.len()..].iter().any(is_helped) {
                continue;
            }
            stops.extend(stop.filter(|it| !stops.contains(it)));
            if *moves != play.moves && children.iter().all(|(other, _)| other.moves != *moves) {
                children.push((executor.play, executor.last));
            }
        }
        (children, stops)
    }

    /// What spoils a plan may still be needed, so only failure gets an action banned.
    fn blame(&mut self, model: &Model, stop: Option<Stop>) {
        let (action, least, most) = match stop {
            Some(Stop::Failed(action)) => (action, BLAME, BANNED),
            Some(Stop::Spoilt(action)) => {
                // Other ways into the same room are likely to do the same.
                let to = model.graph.action(action).and_then(|it| it.to);
                (to.map_or(action, |room| model.at[room]), LAST_RESORT, BANNED / 2)
            }
            _ => return,
        };
        let blame = self.strategy.blame.entry(action).or_default();
        *blame = (*blame * 3 + least).min(most);
    }

    fn consider(&mut self, model: &Model, mut branch: Branch, guess: u32) {
        let play = &branch.play;
        if play.cost >= self.bound {
            return;
        }
        if play.holds(model, self.goal) {
            if self.found.as_ref().is_none_or(|it| play.cost < it.cost) {
                self.found = Some(branch.play);
            }
            return;
        }
        let visits = self.visits.entry(play.key(model)).or_default();
        branch.handicap = std::mem::replace(visits, *visits + 1) * REPETITION;
        if let Some(cause) = branch.cause.filter(|_| branch.handicap > 0) {
            let blame = self.strategy.blame.entry(cause).or_default();
            *blame = (*blame + BLAME).min(BANNED / 2).max(*blame);
        }
        self.push(guess.saturating_add(branch.handicap), branch);
    }

    /// Makes a plan, and notes what it needs, even if that is now beyond return.
    fn plan(&mut self, model: &Model, plan: &mut Plan, play: &Play) -> Option<u32> {
        let facts = play.facts(model);
        let left = plan.make(model, &facts, self.goal, &self.strategy);
        if left.is_none() {
            let strategy = Strategy { also_at: Some(self.home?), ..self.strategy.clone() };
            plan.make(model, &facts, self.goal, &strategy)?;
        }
        let is_lasting = |&it: &NodeId| {
            matches!(
                model.graph.asserted(it),
                Some(Fact::Held(_) | Fact::Prop(..) | Fact::Destroyed(_))
            )
        };
        self.known_needs.extend(plan.facts.iter().copied().filter(is_lasting));
        left
    }

    fn push(&mut self, rank: u32, branch: Branch) {
        self.serial += 1;
        self.open.insert((rank, Reverse(self.serial)), branch);
        if self.open.len() > MOST_OPEN {
            self.open.pop_last();
        }
    }
}
