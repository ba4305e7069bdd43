//! Counts how often each of many has done something that costs disk space.

use std::hash::Hash;
use std::time::Duration;

use foldhash::HashMap;

/// So many for each key in each period.
pub(super) struct Quota<K> {
    most: usize,
    period: Duration,
    period_ends: Duration,
    used: HashMap<K, usize>,
}

impl<K: Hash + Eq> Quota<K> {
    pub(super) fn new(most: usize, period: Duration) -> Self {
        Self { most, period, period_ends: Duration::ZERO, used: HashMap::default() }
    }

    /// Counts one more, and returns whether it is allowed.
    pub(super) fn take(&mut self, key: K, now: Duration) -> bool {
        if now >= self.period_ends {
            (self.period_ends, self.used) = (now + self.period, HashMap::default());
        }
        let used = self.used.entry(key).or_default();
        *used = used.saturating_add(1);
        *used <= self.most
    }
}
