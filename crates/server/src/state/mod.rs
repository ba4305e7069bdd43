//! Everything that a server decides, with no socket, disk, thread or clock.
//!
//! A *visit* is a persona's stay in the game. A connection gains one by logging in, and a visit may
//! outlive its connection and gain another. Each part keeps its own state. A `GameHost` holds
//! the game and the parts around it, and [`ServerState`] hands it whatever happens, under the guard
//! of `recovery`. Slow work leaves as a `Job` or a [`StoreRequest`], and comes back as a `Completion`.

mod accounts;
mod admission;
mod checkpoints;
mod connections;
mod coordinator;
mod crowds;
mod entry;
mod flushes;
mod host;
mod house_rules;
mod input;
mod leaderboard;
mod logins;
mod notices;
mod orders;
mod quota;
mod recovery;
mod reloads;
mod resets;
mod source;
#[cfg(test)]
mod tests;
mod throttle;
mod timers;
mod unattended;
mod visits;
mod writes;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

pub(crate) use checkpoints::{Checkpoint, StoredCheckpoint};
pub(crate) use connections::ConnectionId;
pub(crate) use coordinator::ServerState;
pub(crate) use logins::AttemptId;
pub(crate) use writes::{StoreRequest, Waiter};

/// Tells whoever asked for something how it went: in sentences, or in a clause that says why not.
pub(crate) type Reply = Box<dyn FnOnce(Result<String, String>) + Send>;

const SECOND: Duration = Duration::from_secs(1);

/// Whether `work` ends without a panic. This is why the program must not be built to abort on one.
fn completes(work: impl FnOnce()) -> bool {
    catch_unwind(AssertUnwindSafe(work)).is_ok()
}

fn seconds(count: u32) -> Duration {
    Duration::from_secs(count.into())
}

/// A number of seconds, in a unit that suits it. Minutes are rounded down, as a warning's must be.
fn in_words(seconds: u64) -> String {
    match seconds {
        0 | 1 => "a moment".into(),
        60 => "a minute".into(),
        2..120 => format!("{seconds} seconds"),
        120..7200 => format!("{} minutes", seconds / 60),
        7200..172_800 => format!("{} hours", (seconds + 1800) / 3600),
        _ => format!("{} days", seconds.saturating_add(43_200) / 86_400),
    }
}
