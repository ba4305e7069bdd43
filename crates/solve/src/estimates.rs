//! One plan for every goal at once, from where the search starts.
//!
//! It says which goals are near, which are hopeless, and which rooms lie on the way to each.

use foldhash::HashSet;
use mudlark_muddl::RoomId;

use crate::model::{Fact, Model, Node, NodeId};
use crate::plan::Plan;
use crate::plan_input::Strategy;
use crate::play::Play;

pub(crate) struct Estimates {
    /// For each node that the model can bring about: its cost, and how, unless it holds already.
    ways: Vec<Option<(u32, Option<NodeId>)>>,
    /// Whether that can be done without going into the dark.
    is_lit: Vec<bool>,
    /// Whether it can be done without rising a level.
    needs_no_level: Vec<bool>,
}

impl Estimates {
    /// Leaves the plan familiar with the best way to every fact.
    pub(crate) fn new(model: &Model, start: &Play, plan: &mut Plan, may_recruit: bool) -> Self {
        let (mut play, mut strategy) =
            (start.clone(), Strategy { may_recruit, ..Strategy::default() });
        play.minds_dark = true;
        let lit = plan.cost_all(model, &play.facts(model), &strategy);
        play.minds_dark = false;
        let at_this_level = plan.cost_all(model, &play.facts(model), &strategy);
        strategy.may_earn = true;
        let mut ways = plan.cost_all(model, &play.facts(model), &strategy);
        ways.iter_mut()
            .zip(&at_this_level)
            .for_each(|(way, at_this_level)| *way = at_this_level.or(*way));
        let [is_lit, needs_no_level] =
            [lit, at_this_level].map(|it| it.iter().map(Option::is_some).collect());
        Self { ways, is_lit, needs_no_level }
    }

    pub(crate) fn needs_no_level(&self, node: NodeId) -> bool {
        self.needs_no_level.get(node.index()) == Some(&true)
    }

    /// `None` if the model knows no way.
    pub(crate) fn distance(&self, node: NodeId) -> Option<u32> {
        Some((*self.ways.get(node.index())?)?.0)
    }

    pub(crate) fn is_lit(&self, node: NodeId) -> bool {
        self.is_lit.get(node.index()) == Some(&true)
    }

    /// Works back from a goal along each strand of its plan, to the first room that will do.
    pub(crate) fn last_rooms(
        &self,
        model: &Model,
        goal: NodeId,
        mut will_do: impl FnMut(RoomId) -> bool,
    ) -> Vec<RoomId> {
        let (mut rooms, mut stack, mut seen) = (Vec::new(), vec![goal], HashSet::default());
        while let Some(node) = stack.pop() {
            let way = self.ways.get(node.index()).copied().flatten();
            let Some((_, Some(support))) = way.filter(|_| seen.insert(node)) else { continue };
            match model.graph[node] {
                Node::Fact(Fact::At(room), true) if will_do(room) => rooms.push(room),
                Node::All => stack.extend(model.graph.below(node)),
                _ => stack.push(support),
            }
        }
        rooms
    }
}
