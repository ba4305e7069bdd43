//! The server's log: a line of `key=value` fields for each event, on standard error.
//!
//! Another thread does the writing. If it cannot keep up, lines are dropped and counted, so that
//! a full disk or a stuck pipe never stops the game.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Sender, SyncSender};
use std::time::Duration;
use std::{env, panic, thread};

use tracing::Level;

const LINES_QUEUED: usize = 4096;
const TIME_TO_FINISH: Duration = Duration::from_secs(1);

enum Entry {
    Line(Vec<u8>),
    /// Says when everything before it is written.
    Mark(Sender<()>),
}

#[derive(Clone)]
struct Queue {
    entries: SyncSender<Entry>,
    dropped: Arc<AtomicUsize>,
}

/// Waits a moment, when dropped, for the last lines to be written.
pub(super) struct Log(Queue);

pub(super) fn start() -> io::Result<Log> {
    let (entries, written) = mpsc::sync_channel(LINES_QUEUED);
    let queue = Queue { entries, dropped: Arc::default() };
    let dropped = Arc::clone(&queue.dropped);
    thread::Builder::new().name("log".into()).spawn(move || {
        for entry in written {
            match entry {
                Entry::Line(line) => _ = io::stderr().write_all(&line),
                Entry::Mark(done) => _ = done.send(()),
            }
            if let lines @ 1.. = dropped.swap(0, Ordering::Relaxed) {
                tracing::warn!(lines, "the log fell behind, and lines were lost");
            }
        }
    })?;
    let level = env::var("MUDLARK_LOG").ok().and_then(|level| level.parse().ok());
    let writer = queue.clone();
    let format = tracing_subscriber::fmt().with_max_level(level.unwrap_or(Level::INFO));
    format.with_writer(move || writer.clone()).init();
    // A panic's message may quote what a player typed.
    panic::set_hook(Box::new(|panic| tracing::error!(cause = ?panic.to_string(), "panic")));
    Ok(Log(queue))
}

/// Each event arrives as one write.
impl Write for Queue {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        if self.entries.try_send(Entry::Line(line.to_vec())).is_err() {
            self.dropped.fetch_add(1, Ordering::Relaxed);
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Log {
    fn drop(&mut self) {
        let (done, finished) = mpsc::channel();
        if self.0.entries.try_send(Entry::Mark(done)).is_ok() {
            let _ = finished.recv_timeout(TIME_TO_FINISH);
        } else {
            thread::sleep(TIME_TO_FINISH);
        }
    }
}
