//! The player's terminal: a line editor that a game can print above while it runs.
//!
//! [`Terminal`] does the IO. Decoding keys (`keys`), editing (`editor`) and laying out the line
//! (`layout`) are pure. What differs between systems is in `unix` and `windows`.

mod editor;
mod history;
mod keys;
mod layout;
mod screen;
mod text;

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::collections::VecDeque;
use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use editor::{Editor, Outcome};
use keys::{Decoder, Key};
use screen::Screen;

/// The longest line that can be typed, in bytes.
pub(crate) const LONGEST_LINE: usize = mudlark_engine::MAX_LINE_BYTES;

/// What the player did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    /// A finished line, free of control codes.
    Line(String),
    /// A line of more than [`LONGEST_LINE`] bytes, which was thrown away.
    TooLong,
    /// Ctrl-C.
    Interrupted,
    /// Ctrl-D on an empty line, or the end of piped input.
    Ended,
    /// The terminal has gone, or the system asked us to stop. Save and leave.
    HungUp,
}

/// What the threads that watch the keyboard and the signals report.
enum Report {
    Bytes(Vec<u8>),
    /// A read found nothing: Ctrl-D while the system is editing the line, or the end of a pipe.
    Drained,
    #[cfg(unix)]
    Interrupted,
    HungUp,
    Resized,
    #[cfg(unix)]
    Suspended,
}

/// Standard input and output, as a game uses them.
///
/// Open one for each run of the program: from then on it reads all of standard input, and the
/// signals that would end the program arrive as [`Input`]. Dropping it, or a panic, puts the
/// terminal back as it was.
pub(crate) struct Terminal {
    reports: Receiver<Report>,
    decoder: Decoder,
    keys: VecDeque<Key>,
    editor: Editor,
    screen: Screen,
    mode: system::Mode,
    interactive: bool,
    /// The answer to every further wait, once no more input can come.
    last_word: Option<Input>,
}

impl Terminal {
    /// Takes over standard input and output, whether or not they are a terminal.
    pub(crate) fn open() -> io::Result<Self> {
        // With no slack in the channel, a long pipe is read no faster than it is played.
        let (sender, reports) = mpsc::sync_channel(0);
        let interactive = io::stdin().is_terminal();
        let mut terminal = Self {
            reports,
            decoder: Decoder::default(),
            keys: VecDeque::new(),
            editor: Editor::default(),
            screen: Screen::new(interactive),
            mode: system::Mode::open(sender)?,
            interactive,
            last_word: None,
        };
        terminal.apply_mode()?;
        Ok(terminal)
    }

    /// Whether someone is typing. If not, a game should play on without waiting for the clock.
    pub(crate) fn is_interactive(&self) -> bool {
        self.interactive
    }

    /// The window's width in columns, or `None` when output does not go to a window.
    pub(crate) fn width(&self) -> Option<usize> {
        self.screen.width()
    }

    /// Turns redrawing off, for screen readers, or on again where the terminal is able.
    pub(crate) fn set_plain(&mut self, plain: bool) -> io::Result<()> {
        self.screen.set_plain(plain)?;
        if plain {
            self.editor.clear();
        }
        self.apply_mode()
    }

    /// Changes the prompt, which is one line and may be coloured. Half-typed text stays.
    pub(crate) fn set_prompt(&mut self, prompt: &str) {
        self.screen.set_prompt(prompt);
    }

    /// Hides what is typed and keeps it out of the history. A change drops half-typed text.
    pub(crate) fn set_hidden(&mut self, hidden: bool) -> io::Result<()> {
        self.editor.set_hidden(hidden);
        self.apply_mode()
    }

    /// Sets the words that Tab offers.
    pub(crate) fn set_completions(&mut self, words: impl IntoIterator<Item = impl Into<String>>) {
        self.editor.set_completions(words.into_iter().map(Into::into).collect());
    }

    /// Prints whole lines above the one being typed. Colour passes where it is wanted; no other
    /// control code does. Printing to a terminal that has hung up is not an error.
    pub(crate) fn print(&mut self, text: &str) -> io::Result<()> {
        self.screen.print(text)
    }

    /// Asks for one line, and waits as long as it takes.
    pub(crate) fn read_line(&mut self, prompt: &str) -> io::Result<Input> {
        self.set_prompt(prompt);
        loop {
            if let Some(input) = self.wait(Duration::MAX)? {
                return Ok(input);
            }
        }
    }

    /// Shows the prompt and lets the player type for up to `timeout`. After `None`, the next call
    /// carries on with the same line.
    pub(crate) fn wait(&mut self, timeout: Duration) -> io::Result<Option<Input>> {
        let started = Instant::now();
        let mut time_is_up = false;
        loop {
            if let Some(input) = self.obey_keys()? {
                return Ok(Some(input));
            }
            if self.last_word.is_some() {
                self.screen.leave_line(&self.editor)?;
                return Ok(self.last_word.clone());
            }
            self.screen.show(&self.editor)?;
            if self.screen.is_gone() {
                return Ok(Some(Input::HungUp));
            }
            if time_is_up {
                return Ok(None);
            }
            match self.reports.recv_timeout(timeout.saturating_sub(started.elapsed())) {
                Ok(report) => self.receive(report)?,
                Err(RecvTimeoutError::Timeout) => return Ok(None),
                Err(RecvTimeoutError::Disconnected) => self.last_word = Some(Input::HungUp),
            }
            time_is_up = started.elapsed() >= timeout;
        }
    }

    fn receive(&mut self, report: Report) -> io::Result<()> {
        match report {
            Report::Bytes(bytes) => self.decoder.decode(&bytes, self.interactive, &mut self.keys),
            Report::Drained if self.interactive => self.keys.push_back(Key::DeleteOrEnd),
            Report::Drained => {
                if !self.editor.text().is_empty() {
                    self.keys.push_back(Key::Enter);
                }
                self.last_word = Some(Input::Ended);
            }
            #[cfg(unix)]
            Report::Interrupted => self.keys.push_back(Key::Interrupt),
            Report::HungUp => self.last_word = Some(Input::HungUp),
            Report::Resized => self.screen.resize(),
            #[cfg(unix)]
            Report::Suspended => {
                self.screen.leave_line(&self.editor)?;
                self.mode.suspend()?;
                self.screen.resize();
                self.apply_mode()?;
            }
        }
        Ok(())
    }

    /// Edits until a key ends the line. Later keys keep, since the next question may be hidden.
    fn obey_keys(&mut self) -> io::Result<Option<Input>> {
        while let Some(key) = self.keys.pop_front() {
            match self.editor.press(key) {
                Outcome::Editing => {}
                Outcome::Choices(words) => self.screen.print(&words.join("  "))?,
                Outcome::ClearScreen => self.screen.clear()?,
                Outcome::Finished(input) => {
                    if key == Key::Enter {
                        self.screen.enter_line(&self.editor)?;
                    } else {
                        self.screen.leave_line(&self.editor)?;
                    }
                    self.editor.clear();
                    return Ok(Some(input));
                }
            }
        }
        Ok(None)
    }

    fn apply_mode(&mut self) -> io::Result<()> {
        let redraws = self.screen.redraws();
        let key_by_key = self.interactive && (redraws || self.editor.is_hidden());
        match self.mode.set(key_by_key, redraws) {
            // The next wait reports the hang-up, so that the game can still be saved.
            Err(_) if !io::stdin().is_terminal() => Ok(()),
            result => result,
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        // Nothing more can be done for a terminal that refuses these.
        let _ = self.screen.put_away();
        let _ = self.mode.set(false, false);
    }
}

/// Whether the locale's encoding is UTF-8, if a locale is set.
pub(crate) fn locale_is_utf8() -> Option<bool> {
    let settings = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter();
    let locale = settings.filter_map(|it| std::env::var(it).ok()).find(|it| !it.is_empty())?;
    Some(locale.to_lowercase().replace('-', "").contains("utf8"))
}

/// Forwards standard input until there is no more.
fn forward_input(reports: &mpsc::SyncSender<Report>) {
    use io::Read;

    let interactive = io::stdin().is_terminal();
    let mut buffer = [0; 4096];
    loop {
        let (report, more) = match io::stdin().read(&mut buffer) {
            Ok(0) if !interactive => (Report::Drained, false),
            // Ctrl-D and a hang-up both read as nothing, but only one leaves a terminal there.
            Ok(0) if io::stdin().is_terminal() => (Report::Drained, true),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            Ok(0) | Err(_) => (Report::HungUp, false),
            Ok(count) => (Report::Bytes(buffer[..count].to_vec()), true),
        };
        if reports.send(report).is_err() || !more {
            return;
        }
    }
}
