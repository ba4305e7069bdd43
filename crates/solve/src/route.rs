//! A way to a goal, as a player would be told it.

use std::fmt::Write;

use mudlark_engine::{Dice, Name, Whereabouts};
use mudlark_muddl::{ObjectId, RoomId, World};

use crate::Goal;
use crate::model::{ActionKind, Model, NodeId};
use crate::play::{Move, Play};
use crate::trim::replay;

/// Other dice that a way must work under, to be called sure.
const OTHER_SEEDS: [u64; 4] = [0x5eed_0001, 0x5eed_0002, 0x5eed_0003, 0x5eed_0004];

/// A way to a goal, which has been played in the engine.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Route {
    /// What it does.
    pub goal: Goal,
    /// The player whose goal it is.
    pub leader: Name,
    /// In order, up to the moment when the goal is met. None, if it is met already.
    pub steps: Vec<Step>,
    /// The objects that its lines name or work on, in order of first use.
    pub needs: Vec<ObjectId>,
    /// Whether someone goes where they cannot see.
    pub is_dark: bool,
    /// Whether someone gets into a fight.
    pub has_fight: bool,
    /// Whether the same steps also worked when the dice fell in four other ways.
    pub is_sure: bool,
    /// What is so at the end, as the arguments of `/expect`.
    expectations: Vec<String>,
}

/// One step of a route.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// A companion, who is a new female persona, joins the game.
    Join(Name),
    /// A player types a line.
    #[non_exhaustive]
    Type {
        /// The leader or a companion.
        who: Name,
        /// The line, in the world's own words.
        line: String,
        /// Where they are as they type it.
        room: RoomId,
        /// Whether it only takes one of the room's exits.
        is_walk: bool,
    },
    /// So many seconds pass. Two follow any line.
    Wait(u32),
}

impl Route {
    pub(crate) fn new(
        model: &Model,
        start: &Play,
        goal: Goal,
        node: NodeId,
        moves: &[Move],
    ) -> Option<Self> {
        let mut play = start.clone();
        if !replay(model, &mut play, moves, node, u32::MAX) {
            return None;
        }
        let (steps, needs) = describe(model, start, &play.moves);
        Some(Self {
            goal,
            leader: start.players[0].1,
            steps,
            needs,
            is_dark: play.was_dark,
            has_fight: play.fights > 0,
            is_sure: is_sure(model, start, node, moves),
            expectations: expectations(model, &play, goal),
        })
    }

    /// Every typed line, whoever types it.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.steps.iter().filter_map(|step| match step {
            Step::Type { line, .. } => Some(line.as_str()),
            _ => None,
        })
    }

    /// The script that plays a route [from the start](crate::Search::from_start), to follow the
    /// `/seed` or `/dice` line for the search's dice. It ends by expecting the goal.
    pub fn script(&self) -> String {
        let mut script = format!("/join {} female\n", self.leader.as_str());
        // Writing to a string cannot fail.
        for step in &self.steps {
            let _ = match step {
                Step::Join(name) => writeln!(script, "/join {} female", name.as_str()),
                Step::Type { who, line, .. } => writeln!(script, "{}> {line}", who.as_str()),
                Step::Wait(seconds) => writeln!(script, "/wait {seconds}"),
            };
        }
        self.expectations.iter().for_each(|it| _ = writeln!(script, "/expect {it}"));
        script
    }
}

pub(crate) fn is_sure(model: &Model, start: &Play, goal: NodeId, moves: &[Move]) -> bool {
    OTHER_SEEDS.into_iter().all(|seed| {
        let mut play = start.clone();
        play.game.set_dice(Dice::seeded(seed));
        replay(model, &mut play, moves, goal, u32::MAX)
    })
}

fn describe(model: &Model, start: &Play, moves: &[Move]) -> (Vec<Step>, Vec<ObjectId>) {
    let (mut play, mut steps, mut needs) = (start.clone(), Vec::new(), Vec::new());
    for &next in moves {
        if let Move::Type(player, action) = next
            && let (Some(action), Some(status)) =
                (model.graph.action(action), play.status_of(model, player))
        {
            let (who, line, room) = (status.persona().name, action.line.to_string(), status.room());
            steps.push(Step::Type {
                who,
                line,
                room,
                is_walk: matches!(action.kind, ActionKind::Walk(_)),
            });
            for &object in action.objects.iter().flatten() {
                if !needs.contains(&object) {
                    needs.push(object);
                }
            }
        }
        let players = play.players.len();
        play.make(model, next);
        steps.extend(play.players.get(players).map(|&(_, name)| Step::Join(name)));
        if let Move::Wait(seconds) = next {
            steps.push(Step::Wait(seconds));
        }
    }
    (steps, needs)
}

fn expectations(model: &Model, play: &Play, goal: Goal) -> Vec<String> {
    let (world, (seat, name)): (&World, _) = (&model.world, play.players[0]);
    let name = name.as_str();
    let Some(status) = play.game.status(seat) else { return vec![format!("{name} is gone")] };
    let mut facts = vec![format!("{name} in {}", status.world()[status.room()].name)];
    match goal {
        Goal::Score(object) if play.status_of(model, 0).is_some() => {
            facts.push(format!("{name} score {}", status.persona().score));
            let (label, state) = (world.object_label(object), status.object(object));
            facts.push(match state.place {
                _ if state.stamina < 0 => format!("{label} is destroyed"),
                Whereabouts::Room(room) => format!("{label} in {}", world[room].name),
                _ => format!("{label} prop {}", state.prop),
            });
        }
        Goal::Hold(object) => facts.push(format!("{name} has {}", world.object_label(object))),
        _ => {}
    }
    facts
}
