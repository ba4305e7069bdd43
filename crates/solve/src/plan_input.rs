//! What a plan is made from: which nodes hold in a game, and what each way to the others costs.

use std::sync::Arc;

use foldhash::HashMap;
use mudlark_engine::{Status, Whereabouts};
use mudlark_muddl::RoomId;

use crate::estimates::Estimates;
use crate::facts::{Facts, Truth};
use crate::model::{Action, ActionKind, Fact, LINE, Model, Node, NodeId, TRUE};
use crate::random::mix;

/// For leaving behind what the goal is about, or hoping that two things are in one room.
pub(crate) const LAST_RESORT: u32 = 60 * LINE;
/// For an action's first failure.
pub(crate) const BLAME: u32 = 10 * LINE;
/// An action with this much blame is not tried again.
pub(crate) const BANNED: u32 = 1000 * LINE;
const FIRST_LEVEL_POINTS: i64 = 400;

/// What one attempt thinks of the actions, beyond their own costs.
#[derive(Clone, Default)]
pub(crate) struct Strategy {
    /// Makes some actions dearer, so that another way is tried. 0 makes none so.
    pub(crate) salt: u64,
    /// For those that have not worked, and for rooms that it did harm to enter.
    pub(crate) blame: HashMap<NodeId, u32>,
    /// Whether companions may assist.
    pub(crate) may_recruit: bool,
    /// Whether they may see to what must be done in other rooms.
    pub(crate) may_delegate: bool,
    /// Whether it may score treasure just to rise a level.
    pub(crate) may_earn: bool,
    /// A room to suppose that the player could be in as well.
    pub(crate) also_at: Option<RoomId>,
    /// Supposes that anything might have been brought along, at a cost of its distance in this.
    pub(crate) suppose_held: Option<Arc<Estimates>>,
}

/// A game, as one attempt sees it.
pub(crate) struct PlanInput<'a> {
    pub(crate) model: &'a Model,
    pub(crate) facts: &'a Facts<'a>,
    pub(crate) status: Status<'a>,
    pub(crate) strategy: &'a Strategy,
    pub(crate) goal: NodeId,
}

impl PlanInput<'_> {
    pub(crate) fn truth(&self, node: NodeId) -> Truth {
        // Its parts will be asked, and most are shared.
        if self.model.graph[node] == Node::All && !self.model.graph.below(node).is_empty() {
            return Truth::No;
        }
        match (self.facts.truth(node), self.model.graph.asserted(node)) {
            (Truth::Here, Some(Fact::Brought(_))) => Truth::No,
            (_, Some(Fact::At(room))) if self.strategy.also_at == Some(room) => Truth::Here,
            (truth, _) => truth,
        }
    }

    pub(crate) fn points_to(&self, level: u32) -> i64 {
        ((FIRST_LEVEL_POINTS << level.clamp(2, 12) >> 2) - self.status.persona().score).max(0)
    }

    fn cost(&self, node: NodeId, action: &Action) -> u32 {
        let roll = mix(self.strategy.salt ^ node.index() as u64) as u32;

        let noise = match roll % 16 {
            _ if self.strategy.salt == 0 => 0,
            0 => roll / 16 % (12 * LINE),
            1 | 2 if !action.is_plain => roll / 16 % (40 * LINE),
            _ => 0,
        };
        action.cost + noise
    }

    /// Whether the goal is to score something that the player now holds.
    fn is_to_score(&self, object: mudlark_muddl::ObjectId) -> bool {
        let is_it = |&it: &NodeId| self.model.graph.asserted(it) == Some(Fact::Scored(object));
        is_it(&self.goal) || self.goal == self.model.any_goal && self.model.goals.iter().any(is_it)
    }

    /// The nodes below one that does not hold, each with the cost of the step up.
    pub(crate) fn ways(
        &self,
        node: NodeId,
        will_do: impl Fn(NodeId) -> bool,
        ways: &mut Vec<(NodeId, u32)>,
    ) {
        let (model, below) = (self.model, self.model.graph.below(node));
        let step = match model.graph[node] {
            Node::Action(ref it)
                if it.kind == ActionKind::Recruit && !self.strategy.may_recruit =>
            {
                return;
            }
            Node::Action(ref action) => match self.strategy.blame.get(&node) {
                Some(BANNED..) => return,
                blame => self.cost(node, action) + blame.unwrap_or(&0),
            },
            Node::Fact(Fact::At(_), true) => self.strategy.blame.get(&node).copied().unwrap_or(0),
            Node::Fact(Fact::Here(object), true) => {
                let rooms = match self.status.object(object).place {
                    Whereabouts::Room(room) => vec![room],
                    Whereabouts::Rooms(rooms) => rooms.to_vec(),
                    _ => Vec::new(),
                };
                let in_reach = rooms.into_iter().filter(|&it| !model.world[it].flags.hideaway);
                ways.extend(in_reach.map(|room| (model.at[room], 0)));
                0
            }
            Node::Fact(Fact::Brought(_), true) => {
                let is_held = |it| matches!(model.graph.asserted(it), Some(Fact::Held(_)));
                return ways
                    .extend(below.iter().map(|&it| (it, LAST_RESORT * u32::from(!is_held(it)))));
            }
            Node::Fact(Fact::Level(level @ ..=9), true) if self.strategy.may_earn => {
                let unscored =
                    model.earnings.iter().filter(|it| self.facts.truth(it.0) == Truth::No);
                let trips = |value| (self.points_to(level) * 20 * i64::from(LINE) / value) as u32;
                return ways.extend(unscored.map(|&(scored, value)| (scored, trips(value))));
            }
            Node::Fact(Fact::Held(object), true) if !self.is_to_score(object) => {
                let distance = self.strategy.suppose_held.as_ref().and_then(|it| it.distance(node));
                ways.extend(distance.map(|it| (TRUE, it.saturating_add(5 * LINE))));
                0
            }
            Node::Fact(Fact::Held(object), false) if self.is_to_score(object) => LAST_RESORT,
            Node::Fact(Fact::Unladen, true)
                if self.status.carrying().any(|it| self.is_to_score(it)) =>
            {
                return;
            }
            _ => 0,
        };
        ways.extend(below.iter().filter(|&&way| will_do(way)).map(|&way| (way, step)));
    }
}
