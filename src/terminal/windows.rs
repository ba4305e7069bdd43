//! The console on Windows, whose key events are spelt as the bytes that a Unix terminal sends.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::SyncSender;
use std::thread;

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use crossterm::terminal;

use super::{Report, forward_input};

/// The console's settings, and how to put them back.
pub(super) struct Mode {
    /// A console that is read by events echoes nothing, so plain mode has to.
    echoes: Arc<AtomicBool>,
}

impl Mode {
    /// Starts reporting input.
    pub(super) fn open(reports: SyncSender<Report>) -> io::Result<Self> {
        let (echoes, hang_ups) = (Arc::new(AtomicBool::new(false)), reports.clone());
        crate::windows_close::watch(move || _ = hang_ups.send(Report::HungUp))?;
        if io::stdin().is_terminal() {
            terminal::enable_raw_mode()?;
            let echoes = Arc::clone(&echoes);
            thread::Builder::new().spawn(move || forward_events(&reports, &echoes))?;
        } else {
            thread::Builder::new().spawn(move || forward_input(&reports))?;
        }
        Ok(Self { echoes })
    }

    /// Chooses between unechoed keys and plain typing.
    pub(super) fn set(&mut self, key_by_key: bool, _marks_pastes: bool) -> io::Result<()> {
        self.echoes.store(!key_by_key, Ordering::Relaxed);
        Ok(())
    }
}

impl Drop for Mode {
    fn drop(&mut self) {
        let _ = terminal::disable_raw_mode();
    }
}

/// The window's columns and rows.
pub(super) fn window_size() -> Option<(u16, u16)> {
    terminal::size().ok()
}

/// Whether the console obeys cursor movements.
pub(super) fn can_redraw() -> bool {
    crossterm::ansi_support::supports_ansi()
}

fn forward_events(reports: &SyncSender<Report>, echoes: &AtomicBool) {
    while let Ok(event) = event::read() {
        let report = match event {
            Event::Resize(..) => Report::Resized,
            Event::Key(key) if !key.is_release() => {
                let spelling = spell(key);
                if echoes.load(Ordering::Relaxed) {
                    let _ = echo(&spelling);
                }
                Report::Bytes(spelling.into_bytes())
            }
            _ => continue,
        };
        if reports.send(report).is_err() {
            return;
        }
    }
}

fn echo(spelling: &str) -> io::Result<()> {
    let shown = match spelling {
        "\r" => "\n",
        "\x7f" => "\x08 \x08",
        _ if spelling.starts_with(char::is_control) => "",
        _ => spelling,
    };
    io::stdout().write_all(shown.as_bytes())?;
    io::stdout().flush()
}

fn spell(key: KeyEvent) -> String {
    // AltGr arrives as both modifiers together, and types an ordinary character.
    let modifiers = key.modifiers - KeyModifiers::SHIFT;
    let control = modifiers == KeyModifiers::CONTROL;
    let spelling = match key.code {
        KeyCode::Char(letter @ 'a'..='z') if control => {
            return char::from(letter as u8 & 0x1f).into();
        }
        KeyCode::Char(letter) if modifiers == KeyModifiers::ALT => return format!("\x1b{letter}"),
        KeyCode::Char(letter) => return letter.into(),
        KeyCode::Enter => "\r",
        KeyCode::Tab => "\t",
        KeyCode::Backspace if control => "\x1b\x7f",
        KeyCode::Backspace => "\x7f",
        KeyCode::Delete => "\x1b[3~",
        KeyCode::Left if control => "\x1bb",
        KeyCode::Right if control => "\x1bf",
        KeyCode::Up => "\x1b[A",
        KeyCode::Down => "\x1b[B",
        KeyCode::Right => "\x1b[C",
        KeyCode::Left => "\x1b[D",
        KeyCode::Home => "\x1b[H",
        KeyCode::End => "\x1b[F",
        _ => "",
    };
    spelling.into()
}
