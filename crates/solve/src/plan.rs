//! A hopeful plan from a game to a goal: one that supposes that nothing done is ever undone.
//!
//! It tells how far off the goal is, and which subgoals are worth pursuing first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use mudlark_muddl::RoomId;

use crate::facts::{Facts, Truth};
use crate::model::{Fact, Model, Node, NodeId};
use crate::plan_input::{BLAME, PlanInput, Strategy};
use crate::random::mix;

const UNKNOWN: u32 = u32::MAX;
/// A graph with fewer nodes is always planned thoroughly.
const SMALL: usize = 8000;

#[derive(Clone, Copy, Default)]
struct Mark {
    /// The marks of earlier plans are left in place, and known by this.
    serial: u32,
    cost: u32,
    is_settled: bool,
    is_in_plan: bool,
    /// Whether one walk from here sees to all of it.
    is_straight: bool,
    /// How many of an "all" are not yet settled.
    waiting: u32,
    /// The head of its list in `parents`, counting from 1.
    parents: u32,
    /// How it is brought about, unless it holds already.
    support: Option<NodeId>,
    /// Where that leaves the player, unless it may be done anywhere.
    place: Option<RoomId>,
    /// A bit for each need already counted in its cost, so that a boat is paid for once.
    paid: u64,
}

/// Holds one plan at a time, and keeps its storage for the next.
#[derive(Clone, Default)]
pub(crate) struct Plan {
    marks: Vec<Mark>,
    serial: u32,
    /// Plain nodes, and the actions that have been in a plan. Looking at no others is several times quicker.
    familiar: Vec<bool>,
    /// A parent, what the step to it costs, and the next in the list.
    parents: Vec<(NodeId, u32, u32)>,
    queue: BinaryHeap<Reverse<(u32, NodeId)>>,
    /// What can be seen to now, of what the plan needs.
    pub(crate) subgoals: Vec<NodeId>,
    /// Every fact that the plan brings about.
    pub(crate) facts: Vec<NodeId>,
    /// What the player has or has done that it counts on, each with the action that needs it.
    pub(crate) assets: Vec<(NodeId, NodeId)>,
    /// Nodes that may yet be looked at in thorough plans. Quick ones earn more.
    allowance: i64,
    /// Whether it counts on an action that has failed more than once.
    is_doubtful: bool,
    /// Nodes looked at.
    pub(crate) work: u64,
}

impl Plan {
    /// Makes a plan and returns its cost, unless the model knows no way. It makes do with walks and
    /// familiar actions, unless they fail it and there is an allowance left.
    pub(crate) fn make(
        &mut self,
        model: &Model,
        facts: &Facts,
        goal: NodeId,
        strategy: &Strategy,
    ) -> Option<u32> {
        let input = PlanInput { model, facts, status: facts.status?, strategy, goal };
        if model.graph.len() < SMALL || self.familiar.is_empty() || strategy.suppose_held.is_some()
        {
            return self.search(&input, true);
        }
        let before = self.work;
        let mut cost = self.search(&input, false);
        let (quick, size) = (self.work, model.graph.len() as i64);
        self.allowance = size.min(self.allowance + (quick - before) as i64 / 2);
        let is_poor = cost.is_none() || self.is_doubtful;
        if is_poor && self.allowance >= 0 || self.allowance == size {
            cost = self.search(&input, true);
            self.allowance -= (self.work - quick) as i64;
        }
        cost
    }

    /// For each node that a goal may need and that can be brought about: its cost, and how.
    pub(crate) fn cost_all(
        &mut self,
        model: &Model,
        facts: &Facts,
        strategy: &Strategy,
    ) -> Vec<Option<(u32, Option<NodeId>)>> {
        let Some(status) = facts.status else { return Vec::new() };
        let input = PlanInput { model, facts, status, strategy, goal: model.any_goal };
        self.mark(&input, model.goals.iter().copied().chain([input.goal]), true);
        while self.settle_next(&input) {}
        let nodes = (0..).map_while(|index| model.graph.id(index));
        let ways: Vec<_> = nodes.map(|it| self.known(it).map(|it| (it.cost, it.support))).collect();
        ways.iter().flatten().filter_map(|it| it.1).for_each(|it| self.familiar[it.index()] = true);
        self.allowance = model.graph.len() as i64 - 1;
        ways
    }

    fn search(&mut self, input: &PlanInput, thorough: bool) -> Option<u32> {
        self.mark(input, [input.goal].into_iter(), thorough);
        while self.settle_next(input) {
            if self.marks[input.goal.index()].is_settled {
                return Some(self.extract(input));
            }
        }
        None
    }

    fn settle_next(&mut self, input: &PlanInput) -> bool {
        let Some(Reverse((_, node))) = self.queue.pop() else { return false };
        if !self.marks[node.index()].is_settled {
            self.settle(input, node);
        }
        true
    }

    fn known(&self, node: NodeId) -> Option<&Mark> {
        self.marks.get(node.index()).filter(|it| it.serial == self.serial && it.is_settled)
    }

    pub(crate) fn support(&self, node: NodeId) -> Option<NodeId> {
        self.known(node)?.support
    }

    pub(crate) fn place(&self, node: NodeId) -> Option<RoomId> {
        self.known(node)?.place
    }

    /// Works back from some goals to whatever holds already, and queues that.
    fn mark(&mut self, input: &PlanInput, goals: impl Iterator<Item = NodeId>, thorough: bool) {
        self.marks.resize(input.model.graph.len(), Mark::default());
        if self.familiar.is_empty() {
            self.familiar.clone_from(&input.model.is_plain);
        }
        self.serial += 1;
        self.parents.clear();
        self.queue.clear();
        let fresh = Mark { serial: self.serial, cost: UNKNOWN, ..Mark::default() };
        let is_new = |it: &NodeId| {
            std::mem::replace(&mut self.marks[it.index()], fresh).serial != fresh.serial
        };
        let (mut stack, mut ways) = (goals.filter(is_new).collect::<Vec<_>>(), Vec::new());
        while let Some(node) = stack.pop() {
            self.work += 1;
            let truth = input.truth(node);
            if truth != Truth::No {
                let room = input.strategy.also_at.filter(|&it| input.model.at[it] == node);
                let place = (truth == Truth::Here).then(|| room.unwrap_or(input.status.room()));
                self.marks[node.index()] =
                    Mark { cost: 0, is_straight: true, place, ..self.marks[node.index()] };
                self.queue.push(Reverse((0, node)));
                continue;
            }
            input.ways(node, |way| thorough || self.familiar[way.index()], &mut ways);
            self.marks[node.index()].waiting = ways.len() as u32;
            for (way, cost) in ways.drain(..) {
                let mark = &mut self.marks[way.index()];
                if mark.serial != self.serial {
                    *mark = fresh;
                    stack.push(way);
                }
                self.parents.push((node, cost, mark.parents));
                mark.parents = self.parents.len() as u32;
            }
        }
    }

    /// A node's cost is final, so those above it may be costed.
    fn settle(&mut self, input: &PlanInput, node: NodeId) {
        self.marks[node.index()].is_settled = true;
        let child = self.marks[node.index()];
        let mut next = child.parents;
        while let Some(&(id, step, rest)) = self.parents.get((next as usize).wrapping_sub(1)) {
            next = rest;
            let parent = &mut self.marks[id.index()];
            let cost = child.cost.saturating_add(step).min(UNKNOWN - 1);
            let by_child = Mark {
                cost,
                support: Some(node),
                parents: parent.parents,
                is_settled: false,
                ..child
            };
            match &input.model.graph[id] {
                Node::All => {
                    parent.waiting -= 1;
                    if parent.waiting == 0 {
                        self.join(input, id, node);
                        self.settle(input, id);
                    }
                }
                Node::Action(action) => {
                    *parent = Mark { place: action.to.or(child.place), ..by_child };
                    self.settle(input, id);
                }
                sort if cost < parent.cost && !parent.is_settled => {
                    let is_room = matches!(sort, Node::Fact(Fact::At(_) | Fact::Onward(..), true));
                    *parent =
                        Mark { paid: child.paid | if is_room { 0 } else { bit(id) }, ..by_child };
                    self.queue.push(Reverse((cost, id)));
                }
                _ => {}
            }
        }
    }

    /// Costs an "all", of which `last` is the last part to be settled.
    fn join(&mut self, input: &PlanInput, node: NodeId, last: NodeId) {
        let mut whole = self.marks[last.index()];
        for &id in input.model.graph.below(node).iter().filter(|&&id| id != last) {
            let part = self.marks[id.index()];
            let shared = part.place.filter(|&room| whole.place == Some(room));
            let walk =
                shared.and_then(|room| self.known(input.model.at[room])).map_or(0, |it| it.cost);
            if whole.paid & part.paid & bit(id) == 0 {
                whole.cost = whole.cost.saturating_add(part.cost.saturating_sub(walk));
            }
            let agrees = shared.is_some() || part.place.is_none() || whole.place.is_none();
            whole.is_straight &= part.is_straight && agrees;
            whole.paid |= part.paid;
            if whole.place.is_none() || part.place.is_some() && input.model.graph.is_rooms(id) {
                whole.place = part.place;
            }
        }
        let parents = self.marks[node.index()].parents;
        self.marks[node.index()] = Mark { parents, is_settled: false, ..whole };
    }

    fn extract(&mut self, input: &PlanInput) -> u32 {
        let graph = &input.model.graph;
        self.subgoals.clear();
        self.facts.clear();
        self.assets.clear();
        self.is_doubtful = false;
        let (mut total, mut stack) = (0_u32, vec![(input.goal, false, input.goal)]);
        while let Some((node, is_covered, user)) = stack.pop() {
            let mark = self.marks[node.index()];
            if mark.support.is_none() && mark.place.is_none() && graph.is_asset(node) {
                self.assets.push((node, user));
            }
            let Some(support) = mark.support.filter(|_| !mark.is_in_plan) else { continue };
            self.marks[node.index()].is_in_plan = true;
            let is_subgoal = !is_covered
                && mark.is_straight
                && (node == input.goal
                    || mark.place.is_some() && !self.is_only_a_walk(input, node));
            self.subgoals.extend(is_subgoal.then_some(node));
            let is_covered = is_covered || mark.is_straight;
            match &graph[node] {
                Node::All => {
                    stack.extend(graph.below(node).iter().map(|&it| (it, is_covered, user)))
                }
                sort => {
                    if let Node::Action(action) = sort {
                        // Blame chooses among ways, but must not hide how far along one is.
                        let blame = input.strategy.blame.get(&node).copied().unwrap_or(0);
                        total = total.saturating_add(action.cost + blame.min(2 * BLAME));

                        self.is_doubtful |= blame > BLAME;
                        self.familiar[node.index()] = true;
                    }
                    if let Node::Fact(fact, is_so) = *sort {
                        self.facts.push(node);
                        if let (Fact::Level(level), true) = (fact, is_so) {
                            total = total.saturating_add(input.points_to(level) as u32 / 2);
                        }
                    }
                    let user = if graph.action(node).is_some() { node } else { user };
                    stack.push((support, is_covered, user));
                }
            }
        }
        total
    }

    /// Whether a node needs no more than that the player go somewhere.
    fn is_only_a_walk(&self, input: &PlanInput, mut node: NodeId) -> bool {
        loop {
            match (&input.model.graph[node], self.support(node)) {
                (Node::Fact(Fact::At(_) | Fact::Onward(..), true), _) | (_, None) => return true,
                (Node::Action(_), _) => return false,
                (Node::All, _) => {
                    let mut parts = input.model.graph.below(node).iter();
                    return parts.all(|&part| self.is_only_a_walk(input, part));
                }
                (_, Some(support)) => node = support,
            }
        }
    }
}

fn bit(node: NodeId) -> u64 {
    1 << (mix(node.index() as u64) % 64)
}
