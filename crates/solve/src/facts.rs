//! Which of the model's facts hold in a game.

use mudlark_engine::{Flag, Status, Whereabouts};
use mudlark_muddl::{Sex, State};

use crate::Goal;
use crate::model::{Fact, Graph, Node, NodeId};

/// How far a fact or a formula holds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Truth {
    No,
    /// For as long as the player stays in this room.
    Here,
    Anywhere,
}

/// Answers the model's questions about a game.
pub(crate) struct Facts<'a> {
    pub(crate) graph: &'a Graph,
    pub(crate) status: Option<Status<'a>>,
    pub(crate) done: &'a [Goal],
    pub(crate) minds_dark: bool,
}

impl Facts<'_> {
    pub(crate) fn truth(&self, node: NodeId) -> Truth {
        let parts = self.graph.below(node).iter().map(|&part| self.truth(part));
        match self.graph[node] {
            Node::Fact(fact, is_so) => match self.fact(fact) {
                Some(Truth::No) if !is_so => Truth::Anywhere,
                Some(truth) if is_so => truth,
                _ => Truth::No,
            },
            Node::All => extreme(parts, Truth::Anywhere, Truth::No),
            Node::Any => extreme(parts, Truth::No, Truth::Anywhere),
            Node::Action(_) => Truth::No,
        }
    }

    /// `None` if the player has gone.
    fn fact(&self, fact: Fact) -> Option<Truth> {
        let anywhere = |is_so| if is_so { Truth::Anywhere } else { Truth::No };
        let here = |is_so| if is_so { Truth::Here } else { Truth::No };
        let status = match fact {
            Fact::Entered(room) => return Some(anywhere(self.done.contains(&Goal::Room(room)))),
            Fact::Scored(it) => return Some(anywhere(self.done.contains(&Goal::Score(it)))),
            Fact::Earned => return Some(anywhere(self.done.contains(&Goal::Points))),
            Fact::Ended => return Some(anywhere(self.done.contains(&Goal::Ending))),
            _ => self.status?,
        };
        let lies = |object, room| match status.object(object).place {
            Whereabouts::Room(it) => it == room,
            Whereabouts::Rooms(rooms) => rooms.contains(&room),
            _ => false,
        };
        let holds = |it| status.object(it).place == Whereabouts::Held(status.persona().name);
        Some(match fact {
            Fact::At(room) => here(status.room() == room),
            Fact::CameFrom(room) => here(status.came_from() == room),
            Fact::Onward(room, back) => here(status.room() == room && status.came_from() != back),
            Fact::Held(it) => anywhere(holds(it)),
            Fact::Near(it) | Fact::Brought(it) if holds(it) => Truth::Anywhere,
            Fact::Here(it) | Fact::Near(it) | Fact::Brought(it) => {
                here(lies(it, status.room()) && !status.world()[status.room()].flags.hideaway)
            }
            Fact::Lies(it, room) => anywhere(lies(it, room)),
            Fact::Inside(it, outer) => {
                anywhere(status.object(it).place == Whereabouts::Inside(outer))
            }
            Fact::Prop(it, prop) => anywhere(u32::from(status.object(it).prop) == prop),
            Fact::Destroyed(it) => anywhere(status.object(it).stamina < 0),
            Fact::Liftable(it) => anywhere(status.can_lift(it)),
            Fact::Weighs(it, grams) => anywhere(status.grams(it) >= grams.into()),
            Fact::RoomHolds(room, least) => {
                let there = status.world().objects().ids().filter(|&it| lies(it, room));
                anywhere(there.count() >= least as usize)
            }
            Fact::Lighted => anywhere(!self.minds_dark || status.has_light()),
            Fact::Unladen => anywhere(status.carrying().all(|it| status.grams(it) == 0)),
            Fact::Running(demon) => {
                anywhere(status.demons().any(|it| it.demon == demon && !it.suspended))
            }
            Fact::Level(level) => anywhere(u32::from(status.persona().level()) + 1 >= level),
            Fact::Team(size) => here(status.assistants() + 1 >= size as usize),
            Fact::Is(state) => anywhere(is_in(status, state)),
            Fact::Entered(_) | Fact::Scored(_) | Fact::Earned | Fact::Ended => Truth::No,
        })
    }
}

/// `start` if all are, and `end` as soon as one is.
fn extreme(truths: impl Iterator<Item = Truth>, start: Truth, end: Truth) -> Truth {
    let mut so_far = start;
    for truth in truths {
        if truth == end {
            return end;
        }
        so_far = if truth == start { so_far } else { truth };
    }
    so_far
}

fn is_in(status: Status, state: State) -> bool {
    match state {
        State::Female => status.persona().sex == Sex::Female,
        State::Invisible => status.is(Flag::Invisible),
        State::Deaf => status.is(Flag::Deaf),
        State::Blind => status.is(Flag::Blind),
        State::Dumb => status.is(Flag::Dumb),
        State::Paralysed => status.is(Flag::Paralysed),
        State::Ill => {
            [Flag::Deaf, Flag::Blind, Flag::Dumb, Flag::Paralysed].iter().any(|&it| status.is(it))
        }
        State::Seeing => status.can_see(),
        _ => false,
    }
}
