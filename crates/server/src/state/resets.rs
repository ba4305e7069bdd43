//! Making the world new: on a timer, when it has stood empty, or when someone asks.
//!
//! The world's files are loaded again first, on another thread.

use std::time::Duration;

use mudlark_engine::{Flag, Game, Seat};
use mudlark_session::Worlds;
use mudlark_text::printable_lines;

use super::source::GameSource;
use super::{Reply, in_words, seconds};
use crate::Config;

/// Seconds before a reset.
const WARNINGS: [u32; 3] = [10, 60, 300];

pub(super) struct Resets {
    timed: Option<Duration>,
    /// How many of the warnings are still to come.
    warnings_left: usize,
    /// Whether anyone has been in the world since it was new.
    pub(super) is_used: bool,
    last_occupied: Duration,
    askers: Vec<Asker>,
    loading: Option<Occasion>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Occasion {
    Timer,
    Emptiness,
}

/// Someone who has asked for a reset, and is to hear how it went.
pub(super) enum Asker {
    Player(Seat),
    Operator(Reply),
}

impl Resets {
    pub(super) fn new(config: &Config, game: &Game) -> Self {
        let every = config.reset_every_seconds;
        Self {
            timed: (every > 0).then(|| Duration::from_secs(game.now().as_secs()) + seconds(every)),
            warnings_left: WARNINGS.iter().filter(|&&notice| notice < every).count().max(1),
            is_used: false,
            last_occupied: game.now(),
            askers: Vec::new(),
            loading: None,
        }
    }

    /// Brings the next reset forward, to the shortest warning from now. Returns that warning.
    pub(super) fn ask(&mut self, asker: Asker, is_occupied: bool, now: Duration) -> String {
        let soon = now + seconds(if is_occupied { WARNINGS[0] } else { 0 });
        let at = *self.timed.insert(self.timed.map_or(soon, |at| at.min(soon)));
        self.warnings_left = 0;
        self.askers.push(asker);
        warning(at.saturating_sub(now))
    }

    /// Starts the timer again, after its setting has changed. A reset that was asked for stands.
    pub(super) fn reschedule(&mut self, config: &Config, game: &Game) {
        if self.askers.is_empty() {
            let Self { timed, warnings_left, .. } = Self::new(config, game);
            (self.timed, self.warnings_left) = (timed, warnings_left);
        }
    }

    /// Someone who has missed a warning is given their own.
    pub(super) fn warning_for_newcomer(&self, now: Duration) -> Option<String> {
        let left = self.timed?.saturating_sub(now);
        WARNINGS.iter().any(|&notice| left <= seconds(notice)).then(|| warning(left))
    }

    /// Call it each second. Returns whether to load the files now, and any warning for everyone.
    pub(super) fn poll(
        &mut self,
        is_occupied: bool,
        config: &Config,
        now: Duration,
    ) -> (bool, Option<String>) {
        if is_occupied || !self.is_used {
            self.is_used |= is_occupied;
            self.last_occupied = now;
        }
        if self.loading.is_some() {
            return (false, None);
        }
        let idle = seconds(config.reset_when_empty_seconds);
        let left = self.timed.map(|at| at.saturating_sub(now));
        self.loading = if left == Some(Duration::ZERO) {
            Some(Occasion::Timer)
        } else if !idle.is_zero() && now >= self.last_occupied + idle {
            Some(Occasion::Emptiness)
        } else {
            None
        };
        let next = self.warnings_left.checked_sub(1).map(|next| WARNINGS[next]);
        let left = left.filter(|&left| next.is_some_and(|it| left <= seconds(it)));
        self.warnings_left -= usize::from(left.is_some());
        (self.loading.is_some(), left.map(warning))
    }

    /// Returns what to tell any players who asked for it.
    pub(super) fn finish(
        &mut self,
        loaded: Result<Worlds, String>,
        is_occupied: bool,
        source: &mut GameSource,
        game: &mut Game,
        config: &Config,
    ) -> Vec<(Seat, String)> {
        let is_due = |occasion: &Occasion| *occasion == Occasion::Timer || !is_occupied;
        let Some(occasion) = self.loading.take().filter(is_due) else { return Vec::new() };
        let is_edited = loaded.and_then(|worlds| source.use_at_reset(worlds, game));
        game.reset();
        tracing::info!(?occasion, is_edited = is_edited == Ok(true), "reset");
        let outcome = match &is_edited {
            Ok(false) => "The world is reset.".to_owned(),
            Ok(true) => "The world is reset, from its edited files.".to_owned(),
            Err(error) => {
                tracing::error!(?error, "the world's files fail to check; keeping the old");
                format!("The world is reset from its old files, as the new will not do: {error}")
            }
        };
        let mut news = Vec::new();
        for asker in std::mem::replace(self, Self::new(config, game)).askers {
            match asker {
                Asker::Operator(reply) => reply(Ok(outcome.clone())),
                // A world may let anyone reset it, but its files are no business of a mortal's.
                Asker::Player(seat) => {
                    let is_wizard = game.status(seat).is_some_and(|it| it.is(Flag::Wizard));
                    news.extend(
                        (is_wizard && is_edited != Ok(false))
                            .then(|| (seat, printable_lines(&outcome))),
                    );
                }
            }
        }
        news
    }
}

fn warning(left: Duration) -> String {
    let time = in_words(left.as_millis().div_ceil(1000) as u64);
    format!("The world will be reset in {time}. What you carry will be lost.")
}
