//! What a player has yet to do, and how far off it is.

use std::collections::BTreeSet;

use mudlark_engine::{Status, Whereabouts};
use mudlark_map::{appearance, rooms_in, starting_places};
use mudlark_muddl::{Meaning, ObjectId, Placement, RoomId};
use mudlark_solve::Goal;

use super::advice::{Action, Advice, Form, Instruction};
use crate::Journal;

/// What each part of a route counts for, in moves over known ground.
const NEW_STEP: usize = 5;
const COMPANY: usize = 25;
const FIGHT: usize = 40;
const LUCK: usize = 200;
const ENDING: usize = 150;
const DARKNESS: usize = 100;
/// Points are worth going a little farther for than a view is.
const MERE_ROOM: usize = 3 * NEW_STEP;

pub(super) struct Progress<'a> {
    pub(super) status: Status<'a>,
    /// Rooms that look alike are one to a player.
    seen: BTreeSet<(&'a str, &'a str)>,
    scored: &'a [ObjectId],
}

impl<'a> Progress<'a> {
    pub(super) fn new(status: Status<'a>, journal: &'a Journal) -> Self {
        let world = status.world();
        let (places, scored) = journal.found_in(world);
        Self { status, seen: places.iter().map(|&room| appearance(&world[room])).collect(), scored }
    }

    pub(super) fn has_seen(&self, room: RoomId) -> bool {
        self.seen.contains(&appearance(&self.status.world()[room]))
    }

    pub(super) fn is_left(&self, goal: Goal) -> bool {
        let world = self.status.world();
        match goal {
            Goal::Room(id) => {
                !world[id].is_passing() && !self.has_seen(id) && id != self.status.room()
            }
            Goal::Score(object) => self.is_unscored(object),
            Goal::Hold(object) => self.status.carrying().all(|held| held != object),
            _ => true,
        }
    }

    /// The journal outlasts undo and resets, so a treasure that it has may be there to score again.
    fn is_unscored(&self, object: ObjectId) -> bool {
        let (world, state) = (self.status.world(), self.status.object(object));
        let is_at_start = match (&state.place, &world[object].placement) {
            (Whereabouts::Inside(container), Placement::Inside(first)) => container == first,
            (Whereabouts::Room(room), _) => {
                starting_places(&world[object]).any(|it| rooms_in(world, &it).contains(room))
            }
            _ => false,
        };
        match state.place {
            Whereabouts::Held(_) => true,
            _ if is_at_start => true,
            Whereabouts::Room(room) if world[room].flags.sanctuary => false,
            _ => !self.scored.contains(&object),
        }
    }

    pub(super) fn rooms(&self) -> Vec<Goal> {
        Goal::rooms(self.status.world()).filter(|&goal| self.is_left(goal)).collect()
    }

    pub(super) fn treasures(&self) -> Vec<Goal> {
        Goal::treasures(self.status.world()).filter(|&goal| self.is_left(goal)).collect()
    }

    /// To score what a player names if it is a treasure, or else to hold it.
    pub(super) fn goals_named(&self, name: &str) -> Result<Vec<Goal>, &'static str> {
        let world = self.status.world();
        let name = name.strip_prefix("the ").unwrap_or(name);
        let last_word = name.split_whitespace().next_back().unwrap_or(name);
        let phrase = world.kinds_named(name).map(|(_, kinds)| kinds);
        let kinds = match (name, phrase, world.word(last_word).map(|word| world[word].meaning)) {
            ("treasure" | "treasures", ..) => {
                return some(self.treasures(), "You have scored it all.");
            }
            ("room" | "rooms", ..) => return some(self.rooms(), "You have seen them all."),
            (_, Some(kinds), _) => kinds,
            (_, _, Some(Meaning::Kind(kind))) => vec![kind],
            _ => {
                return Err(
                    "Type /hint alone, or follow it with another, treasure, room or the name of a thing.",
                );
            }
        };
        let treasures: BTreeSet<_> = Goal::treasures(world).collect();
        let objects = kinds.iter().flat_map(|&kind| world[kind].instances.iter().copied());
        let goals: Vec<_> = objects
            .filter_map(|it| {
                let held = self.status.can_lift(it).then_some(Goal::Hold(it));
                treasures.get(&Goal::Score(it)).copied().or(held)
            })
            .collect();
        let mut goals = some(goals, "That is nothing to carry off or to score. Try /hint alone.")?;
        goals.retain(|&goal| self.is_left(goal));
        some(goals, "You have that already, or have scored it.")
    }

    /// Whether the points that some advice was for have been had.
    pub(super) fn has_earned(&self, advice: &Advice) -> bool {
        advice.goal == Goal::Points && self.status.persona().score > advice.score
    }

    /// How much there is to do, and all else that makes advice poor. Walking where one has been is
    /// nearly nothing.
    pub(super) fn distance(&self, advice: &Advice) -> usize {
        let effort = |instruction: &Instruction| match instruction.action {
            Action::Walk(_) if self.has_seen(instruction.room) => 1,
            Action::Wait(_) if advice.form == Form::Brisk => 0,
            Action::Wait(seconds) => seconds as usize / 4,
            _ => NEW_STEP,
        };
        let drawbacks = [
            (matches!(advice.goal, Goal::Room(_)), MERE_ROOM),
            (advice.needs_company(), COMPANY),
            (advice.has_fight, FIGHT),
            (advice.is_dark, DARKNESS),
            (!advice.is_sure, LUCK),
            (advice.ends_story, ENDING),
        ];
        let drawbacks = drawbacks.iter().filter(|it| it.0).map(|it| it.1);
        advice.instructions.iter().map(effort).chain(drawbacks).sum()
    }
}

fn some(goals: Vec<Goal>, otherwise: &'static str) -> Result<Vec<Goal>, &'static str> {
    if goals.is_empty() { Err(otherwise) } else { Ok(goals) }
}
