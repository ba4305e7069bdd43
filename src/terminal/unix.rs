//! The terminal's modes and signals on Unix.
//!
//! crossterm is not used here because its reader loops for ever on a terminal that has hung up.

use std::io::{self, Write};
use std::sync::mpsc::SyncSender;
use std::{panic, thread};

use rustix::termios::{self, InputModes, LocalModes, OptionalActions, SpecialCodeIndex, Termios};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
use signal_hook::iterator::Signals;

use super::{Report, forward_input};

const MARK_PASTES: &[u8] = b"\x1b[?2004h";
const STOP_MARKING_PASTES: &[u8] = b"\x1b[?2004l";

/// The terminal's settings, and how to put them back.
pub(super) struct Mode {
    /// `None` when input is not a terminal.
    original: Option<Termios>,
    key_by_key: bool,
    marks_pastes: bool,
}

impl Mode {
    /// Starts reporting input and signals.
    pub(super) fn open(reports: SyncSender<Report>) -> io::Result<Self> {
        let signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH])?;
        let input_reports = reports.clone();
        thread::Builder::new().spawn(move || forward_signals(signals, &reports))?;
        thread::Builder::new().spawn(move || forward_input(&input_reports))?;

        let original = termios::tcgetattr(io::stdin()).ok();
        if let Some(original) = original.clone() {
            // Unwinding drops the terminal; this covers a build that aborts instead.
            let report_panic = panic::take_hook();
            panic::set_hook(Box::new(move |panic| {
                let _ = termios::tcsetattr(io::stdin(), OptionalActions::Now, &original);
                report_panic(panic);
            }));
        }
        Ok(Self { original, key_by_key: false, marks_pastes: false })
    }

    /// Chooses between unechoed keys and the system's own line editing.
    pub(super) fn set(&mut self, key_by_key: bool, marks_pastes: bool) -> io::Result<()> {
        let Some(original) = &self.original else { return Ok(()) };
        if self.key_by_key != key_by_key {
            let settings = if key_by_key { without_editing(original) } else { original.clone() };
            termios::tcsetattr(io::stdin(), OptionalActions::Now, &settings)?;
            self.key_by_key = key_by_key;
        }
        if self.marks_pastes != marks_pastes {
            io::stdout().write_all(if marks_pastes { MARK_PASTES } else { STOP_MARKING_PASTES })?;
            io::stdout().flush()?;
            self.marks_pastes = marks_pastes;
        }
        Ok(())
    }

    /// Hands the terminal back to the shell, and returns when the player resumes.
    pub(super) fn suspend(&mut self) -> io::Result<()> {
        let _ = self.set(false, false);
        signal_hook::low_level::emulate_default_handler(SIGTSTP)
    }
}

/// The window's columns and rows.
pub(super) fn window_size() -> Option<(u16, u16)> {
    termios::tcgetwinsize(io::stdout()).ok().map(|size| (size.ws_col, size.ws_row))
}

/// Whether the terminal obeys cursor movements.
pub(super) fn can_redraw() -> bool {
    std::env::var_os("TERM").is_some_and(|name| !name.is_empty() && name != "dumb")
}

/// Output is left alone, so that anything else the program prints still lines up.
fn without_editing(original: &Termios) -> Termios {
    let mut settings = original.clone();
    settings.local_modes -= LocalModes::ICANON | LocalModes::ECHO | LocalModes::IEXTEN;
    settings.input_modes -= InputModes::ICRNL | InputModes::IXON;
    let codes = &mut settings.special_codes;
    codes[SpecialCodeIndex::VMIN] = 1;
    codes[SpecialCodeIndex::VTIME] = 0;
    // Ctrl-C becomes a key, so that it cannot overtake the lines typed before it.
    codes[SpecialCodeIndex::VINTR] = codes[SpecialCodeIndex::VQUIT];
    settings
}

fn forward_signals(mut signals: Signals, reports: &SyncSender<Report>) {
    for signal in &mut signals {
        // With nobody listening the program is already leaving, and may still be saving.
        let _ = reports.send(match signal {
            SIGINT => Report::Interrupted,
            SIGTSTP => Report::Suspended,
            SIGWINCH => Report::Resized,
            _ => Report::HungUp,
        });
    }
}
