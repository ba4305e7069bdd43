//! Passes a better way to a room on to its neighbours, by trying each exit. It needs no plan.

use std::collections::BTreeMap;

use mudlark_muddl::RoomId;

use crate::Goal;
use crate::executor::Executor;
use crate::model::{LINE, Model, NodeId};
use crate::plan::Plan;
use crate::play::Play;
use crate::shared::SharedState;

const MOST_GAMES: usize = 100;

#[derive(Clone, Default)]
pub(crate) struct FloodFill {
    /// Games at the ends of ways, by cost and room, which spares playing those again.
    games: BTreeMap<(u32, RoomId), Play>,
    pub(crate) work: u64,
}

impl FloodFill {
    /// Goes on from the cheapest way that is new, and returns whether there was one.
    pub(crate) fn step(&mut self, model: &Model, shared: &mut SharedState, start: &Play) -> bool {
        let Some((cost, room)) = shared.fresh.pop_first() else { return false };
        let (began, game) = (shared.work, self.games.remove(&(cost, room)));
        let Some(way) = shared.way(Goal::Room(room)).filter(|way| way.cost == cost).cloned() else {
            return true;
        };
        let leads_to = |&step: &NodeId| Some((step, model.graph.action(step)?.to?));
        let mut steps: Vec<_> = model.steps[room].iter().filter_map(leads_to).collect();
        let may_gain = |shared: &SharedState, to| {
            shared.way(Goal::Room(to)).is_none_or(|way| cost + LINE + 1 < way.cost)
        };
        steps.retain(|&(_, to)| may_gain(shared, to));
        if steps.is_empty() {
            return true;
        }
        let from = game.unwrap_or_else(|| shared.resume(model, start, &way.moves));
        for (step, to) in steps {
            if !may_gain(shared, to) || !from.holds(model, model.graph.below(step)[0]) {
                continue;
            }
            let plan = Plan::default();
            let mut executor = Executor::new(model, shared, &plan, from.clone());
            let has_arrived = executor.perform(step, model.at[to]).is_ok();
            let play = executor.play;
            if let Some(Some(new)) = shared.ways.get_mut(&Goal::Room(to))
                && has_arrived
                && new.cost == play.cost
            {
                new.is_trimmed = way.is_trimmed;
                self.games.insert((play.cost, to), play);
                if self.games.len() > MOST_GAMES {
                    self.games.pop_last();
                }
            }
        }
        self.work += shared.work - began;
        true
    }
}
