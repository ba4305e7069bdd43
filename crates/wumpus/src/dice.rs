//! Seeded chance that falls the same way on every platform and in every release.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

/// What a run of dice is for. Each use has its own run, so one never shifts another.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Deal = 1,
    Play = 2,
    Seeds = 3,
    Planning = 4,
    Layout = 5,
}

#[derive(Clone, Debug)]
pub(crate) struct Dice(Pcg32);

impl Dice {
    pub(crate) fn new(seed: u64, purpose: Purpose) -> Self {
        Self(Pcg32::new(scramble(scramble(seed) ^ purpose as u64), purpose as u64))
    }

    /// A number in `0..sides`. The bias is under `sides` in 2^64.
    pub(crate) fn roll(&mut self, sides: usize) -> usize {
        ((u128::from(self.0.next_u64()) * sides as u128) >> 64) as usize
    }

    pub(crate) fn pick<T: Copy>(&mut self, choices: &[T]) -> Option<T> {
        choices.get(self.roll(choices.len())).copied()
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.roll(last + 1));
        }
    }
}

/// SplitMix64's output function: neighbouring seeds give unrelated results.
pub(crate) fn scramble(seed: u64) -> u64 {
    let mut bits = seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}
