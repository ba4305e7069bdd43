//! Whole games played by the advisor, and the statistics of many.

use std::collections::BTreeMap;

use crate::dice::scramble;
use crate::{Action, Advisor, Cave, DealError, Ending, Game, Setup, Start, Stock};

/// A numbered series of games for the advisor to play.
///
/// Each game depends only on the seed and its number, so threads can share them out freely.
#[derive(Debug)]
pub struct Series {
    advisor: Advisor,
    cave: Cave,
    stock: Stock,
    seed: u64,
}

impl Series {
    /// Prepares to play in `cave`.
    pub fn new(cave: &Cave, stock: Stock, seed: u64) -> Self {
        Self { advisor: Advisor::new(cave), cave: cave.clone(), stock, seed }
    }

    /// Deals game `number` and follows the advice to the end.
    pub fn play(&self, number: u64) -> Result<Ending, DealError> {
        let seed = scramble(self.seed).wrapping_add(number);
        let setup = Setup::deal(&self.cave, self.stock, &Start::default(), seed)?;
        let mut game = Game::new(setup, seed);
        loop {
            if let Some(reveal) = game.reveal() {
                return Ok(reveal.ending);
            }
            let advice = self.advisor.advise(game.knowledge());
            let walk = advice.route.into_iter().map(Action::Move);
            for action in walk.chain([advice.goal]) {
                let played = game.act(&action);
                debug_assert!(played.is_ok(), "{action:?} was refused");
            }
        }
    }
}

/// How many games ended each way.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally(BTreeMap<Ending, u64>);

impl Tally {
    /// Counts one more game.
    pub fn record(&mut self, ending: Ending) {
        *self.0.entry(ending).or_default() += 1;
    }

    /// Adds another tally's games to this one.
    pub fn merge(&mut self, other: &Self) {
        for (&ending, count) in &other.0 {
            *self.0.entry(ending).or_default() += count;
        }
    }

    /// How many games were counted.
    pub fn games(&self) -> u64 {
        self.0.values().sum()
    }

    /// How many of them ended this way.
    pub fn count(&self, ending: Ending) -> u64 {
        self.0.get(&ending).copied().unwrap_or(0)
    }

    /// The share of games won, from 0 to 1.
    pub fn win_rate(&self) -> f64 {
        self.count(Ending::Won) as f64 / self.games().max(1) as f64
    }

    /// Wilson's 95% interval for the win rate, which stays sound near 0 and 1.
    pub fn interval(&self) -> (f64, f64) {
        const Z: f64 = 1.959_964;
        let (games, rate) = (self.games() as f64, self.win_rate());
        let centre = games * rate + Z * Z / 2.0;
        let spread = Z * (games * rate * (1.0 - rate) + Z * Z / 4.0).sqrt();
        let bound = |wins: f64| (wins / (games + Z * Z)).clamp(0.0, 1.0);
        (bound(centre - spread), bound(centre + spread))
    }
}
