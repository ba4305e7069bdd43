//! Finds the best advice that there is time for.

use std::cell::Cell;
use std::time::Duration;

use mudlark_engine::Name;
use mudlark_muddl::ObjectId;
use mudlark_solve::Goal;

use super::advice::{Action, Advice, Form};
use super::goals::Progress;
use super::rehearsal::{Rehearsals, TRIALS};
use super::searches::Searches;

/// No search, and then no rehearsal, begins after this. So a hint takes under two seconds.
const SEARCHING: Duration = Duration::from_millis(1400);
const REHEARSING: Duration = Duration::from_millis(1750);

/// Searches for another goal, while the ways to the nearest depend on luck.
const MOST_ROUNDS: usize = 4;
/// Places in the last advice that the player may have got to.
const MOST_RESUMPTIONS: usize = 8;

pub(super) struct Seeker<'a> {
    rehearsals: Rehearsals<'a>,
    progress: &'a Progress<'a>,
    /// Names for companions: first those that the player has.
    helpers: Vec<Name>,
    began: Duration,
    last_look: Cell<Duration>,
    longest_step: Cell<Duration>,
}

impl<'a> Seeker<'a> {
    pub(super) fn new(
        rehearsals: Rehearsals<'a>,
        progress: &'a Progress,
        helpers: Vec<Name>,
    ) -> Self {
        let began = (rehearsals.environment.clock)();
        let (last_look, longest_step) = Default::default();
        Self { rehearsals, progress, helpers, began, last_look, longest_step }
    }

    /// Whether there is time to search on, though the next step be as long as the longest so far.
    pub(super) fn has_time(&self) -> bool {
        let spent = self.spent();
        let step = spent.saturating_sub(self.last_look.replace(spent));
        self.longest_step.update(|longest| longest.max(step));
        spent < SEARCHING && spent + self.longest_step.get() < REHEARSING
    }

    fn spent(&self) -> Duration {
        (self.rehearsals.environment.clock)().saturating_sub(self.began)
    }

    /// Advice for the nearest goal. Each list is searched apart, so that none crowds out another.
    pub(super) fn nearest(
        &self,
        mut lists: Vec<Vec<Goal>>,
        searches: &mut Searches,
    ) -> Option<Advice> {
        let mut found = Vec::new();
        for _ in 0..MOST_ROUNDS {
            let routes = searches.routes(&self.rehearsals.solo.game, &lists, || self.has_time());
            for route in &routes {
                lists.iter_mut().for_each(|goals| goals.retain(|&goal| goal != route.goal));
                let advice = Advice::new(route, self.progress.status, &self.helpers);
                found.extend(advice.and_then(|it| self.in_best_form(it)));
            }
            if routes.is_empty() || !self.has_time() || found.iter().any(|advice| advice.is_sure) {
                break;
            }
        }
        found.into_iter().min_by_key(|advice| self.progress.distance(advice))
    }

    /// The part of some advice that the player has yet to follow, if that still works.
    pub(super) fn rest_of(&self, advice: &Advice) -> Option<Advice> {
        let here = self.progress.status.room();
        let starts = advice.instructions.iter().enumerate().filter(|(_, it)| it.room == here);
        let starts: Vec<_> = starts.map(|(at, _)| at).take(MOST_RESUMPTIONS).collect();
        let rest = |at| Advice { instructions: advice.instructions[at..].into(), ..advice.clone() };
        let rests = starts.into_iter().rev().filter_map(|at| self.rehearsed(rest(at)));
        // Luck is no reason to leave out a step.
        rests.min_by_key(|(_, failures)| *failures).map(|(advice, _)| advice)
    }

    /// What the player holds already, and the advice would not work without.
    pub(super) fn tools(&self, advice: &Advice) -> Vec<ObjectId> {
        let (status, world) = (self.progress.status, self.progress.status.world());
        let is_on_way = |room| advice.instructions.iter().any(|it| it.room == room);
        let far = world.rooms().ids().find(|&it| !is_on_way(it) && advice.goal != Goal::Room(it));
        let Some(far) = far.filter(|_| advice.is_sure) else { return Vec::new() };
        let is_needed = |&object: &ObjectId| {
            let mut rehearsal = self.rehearsals.begin(TRIALS[0]);
            let label = world.object_label(object);
            let is_gone = rehearsal.solo.game.stage().place(&label, &world[far].name).is_ok();
            is_gone && self.spent() < REHEARSING && !rehearsal.follow(advice)
        };
        status.carrying().filter(is_needed).collect()
    }

    /// The simplest form that works as often as any does.
    fn in_best_form(&self, advice: Advice) -> Option<Advice> {
        let has_waits = advice.instructions.iter().any(|it| matches!(it.action, Action::Wait(_)));
        let forms = [Form::Brisk, Form::WithWaits, Form::Exact].into_iter();
        let mut tried = Vec::new();
        for form in forms.filter(|&form| has_waits || form != Form::WithWaits) {
            match self.rehearsed(Advice { form, ..advice.clone() }) {
                Some((advice, 0)) => return Some(advice),
                other => tried.extend(other),
            }
        }
        tried.into_iter().min_by_key(|(_, failures)| *failures).map(|(advice, _)| advice)
    }

    /// The advice and how many trials it fails, unless that is all of them or time runs out.
    fn rehearsed(&self, mut advice: Advice) -> Option<(Advice, usize)> {
        let mut failures = TRIALS.len();
        advice.has_fight = false;
        for trial in TRIALS {
            (self.spent() < REHEARSING).then_some(())?;
            let mut rehearsal = self.rehearsals.begin(trial);
            failures -= usize::from(rehearsal.follow(&advice));
            advice.ends_story |= rehearsal.solo.story_is_over;
            advice.has_fight |= rehearsal.has_fought;
        }
        advice.is_sure = failures == 0;
        (failures < TRIALS.len()).then_some((advice, failures))
    }
}
