//! Tries every command at hand with no plan, going on first from whatever is most new.
//!
//! It finds what the model overlooks, and solves small puzzles in which one step undoes another.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::HashSet;
use mudlark_muddl::KindId;

use crate::basic_moves::{end_fight, type_line};
use crate::model::Model;
use crate::play::{Feature, Move, Play};
use crate::random::mix;
use crate::shared::SharedState;

/// These two bound its memory.
const MOST_STATES: usize = 200_000;
const MOST_SEEN: usize = 900_000;
/// Seconds.
const LONGEST_WAIT: u64 = 600;

/// How new a state is, the newest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Novelty {
    /// Something is so that never was before.
    Feature,
    /// Two things are so that never were together.
    Pair,
    Whole,
}

#[derive(Clone)]
pub(crate) struct Explorer {
    /// Each state, as the one before it and the moves between. Playing them again costs less than
    /// the commands to be tried there, so no game is kept.
    states: Vec<(Option<usize>, Box<[Move]>)>,
    open: BinaryHeap<Reverse<(Novelty, u32, usize)>>,
    /// Hashes of features, of pairs of them and of whole states.
    seen: HashSet<u64>,
    most_work: u64,
    pub(crate) work: u64,
}

impl Explorer {
    pub(crate) fn new(most_work: u64) -> Self {
        Self {
            states: vec![(None, Box::default())],
            open: BinaryHeap::from([Reverse((Novelty::Feature, 0, 0))]),
            seen: HashSet::default(),
            most_work,
            work: 0,
        }
    }

    pub(crate) fn has_more(&self) -> bool {
        !self.open.is_empty() && self.work < self.most_work
    }

    /// Tries everything in one state.
    pub(crate) fn step(&mut self, model: &Model, shared: &mut SharedState, start: &Play) {
        let Some(Reverse((_, _, at))) = self.open.pop() else { return };
        let (began, mut play) = (shared.work, start.clone());
        let path: Vec<_> = std::iter::successors(Some(at), |&it| self.states[it].0).collect();
        for &state in path.iter().rev() {
            self.states[state].1.iter().for_each(|&next| play.make(model, next));
        }
        shared.work += std::mem::take(&mut play.work) + model.commands.len() as u64 / 500;
        let (first, before) = (start.features(model), play.features(model));
        // Moves that are played again are joined, so each child's are kept apart.
        let mut consider = |act: &dyn Fn(&mut Play)| {
            let mut child = play.clone();
            let earlier = std::mem::take(&mut child.moves);
            act(&mut child);
            let moves = std::mem::replace(&mut child.moves, earlier);
            child.moves.extend(&moves);
            shared.note_progress(&mut child, &play);
            shared.work += before.len() as u64 / 500;
            if let Some(novelty) = self.novelty(&first, &before, &child.features(model))
                && self.states.len() < MOST_STATES
            {
                self.open.push(Reverse((novelty, child.cost, self.states.len())));
                self.states.push((Some(at), moves.into()));
            }
        };
        let kinds = at_hand(model, &play);
        for (line, nouns) in &model.commands {
            if nouns.iter().flatten().all(|kind| kinds.contains(kind)) {
                consider(&|child| type_line(model, child, *line));
            }
        }
        let demons = play.status(model).into_iter().flat_map(|it| it.demons().collect::<Vec<_>>());
        if let Some(counts) = demons.filter(|it| !it.suspended).map(|it| it.counts).min() {
            consider(&|child| {
                child.make(model, Move::Wait(counts.clamp(1, LONGEST_WAIT) as u32));
                end_fight(model, child);
            });
        }

        self.work += shared.work - began;
    }

    /// `None` if the player has gone, or it has all been so before.
    fn novelty(
        &mut self,
        first: &[Feature],
        before: &[Feature],
        now: &[Feature],
    ) -> Option<Novelty> {
        if now.is_empty() || now == before {
            return None;
        }
        let unlike = |other: &[Feature]| -> Vec<_> {
            let places = now.iter().zip(other).zip(1..).filter(|((a, b), _)| a != b);
            places.map(|((&it, _), at)| (it, mix(at << 40 ^ it.bits()))).collect()
        };
        let (changes, all) = (unlike(before), unlike(first));
        let mut is_new = |hash| self.seen.len() < MOST_SEEN && self.seen.insert(hash);
        let whole = all.iter().fold(0, |whole, it| mix(whole ^ it.1));
        let mut novelty = is_new(!whole).then_some(Novelty::Whole)?;
        for (change, hash) in changes {
            if is_new(hash) {
                // Anything can be put down anywhere, and it seldom matters.
                let is_litter = matches!(change, Feature::Lies(_));
                novelty = novelty.min(if is_litter { Novelty::Pair } else { Novelty::Feature });
            }
            if all.iter().filter(|it| is_new(hash.wrapping_add(it.1))).count() > 0 {
                novelty = novelty.min(Novelty::Pair);
            }
        }
        Some(novelty)
    }
}

/// What is held or here, or directly inside such a thing.
fn at_hand(model: &Model, play: &Play) -> Vec<KindId> {
    let Some(status) = play.status(model) else { return Vec::new() };
    let outer = status.carrying().chain(status.objects_in_reach());
    outer.flat_map(|it| status.contents(it).chain([it])).map(|it| model.world[it].kind).collect()
}
