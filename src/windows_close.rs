//! The closing of a Windows console, which is that system's hang-up.

use std::{io, thread};

/// Calls `react` on another thread when the console is closed. Windows ends the program as soon
/// as its handler returns, so this one never does, which leaves five seconds in which to save.
pub(crate) fn watch(react: impl FnOnce() + Send + 'static) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().build()?;
    let mut closings = tokio::signal::windows::ctrl_close()?;
    let wait = move || runtime.block_on(closings.recv()).map(|()| react());
    thread::Builder::new().spawn(wait).map(drop)
}
