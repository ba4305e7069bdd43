//! Standard output: the game's text, with the prompt and the half-typed line kept below it.

use std::io::{self, IsTerminal, Write};

use anstream::{AutoStream, ColorChoice};

use super::editor::Editor;
use super::layout::{Line, Window};
use super::system;
use super::text::tame;

/// For a terminal that does not know its own size.
const USUAL_WINDOW: Window = Window { columns: 80, rows: 24 };

/// How much of the current line is on the screen.
enum Showing {
    Nothing,
    /// The prompt and the line, drawn so that they can be erased.
    Drawn(Line),
    /// A prompt that is written once. It is `open` until the cursor leaves its row.
    Plain {
        prompt: String,
        open: bool,
    },
}

pub(super) struct Screen {
    /// `None` when output is not a terminal.
    window: Option<Window>,
    /// Whether input is a terminal.
    interactive: bool,
    redraws: bool,
    colour: bool,
    prompt: String,
    showing: Showing,
    gone: bool,
}

impl Screen {
    pub(super) fn new(interactive: bool) -> Self {
        let window = io::stdout().is_terminal().then(measure_window);
        Self {
            window,
            interactive,
            redraws: interactive && window.is_some() && system::can_redraw(),
            colour: AutoStream::choice(&io::stdout()) != ColorChoice::Never,
            prompt: String::new(),
            showing: Showing::Nothing,
            gone: false,
        }
    }

    pub(super) fn width(&self) -> Option<usize> {
        self.window.map(|window| window.columns)
    }

    pub(super) fn redraws(&self) -> bool {
        self.redraws
    }

    /// Whether the terminal has stopped taking output.
    pub(super) fn is_gone(&self) -> bool {
        self.gone
    }

    pub(super) fn set_plain(&mut self, plain: bool) -> io::Result<()> {
        let redraws = !plain && Self::new(self.interactive).redraws;
        if self.redraws != redraws {
            self.put_away()?;
            self.redraws = redraws;
        }
        Ok(())
    }

    pub(super) fn set_prompt(&mut self, prompt: &str) {
        self.prompt = tame(prompt, self.colour).replace(['\n', '\t'], " ");
    }

    pub(super) fn resize(&mut self) {
        self.window = self.window.map(|_| measure_window());
        if let Showing::Drawn(line) = &self.showing {
            // Only a terminal can fail here, and `write` notes that for itself.
            let _ = self.write(&(line.erase(self.window()) + &line.draw(self.window())));
        }
    }

    pub(super) fn print(&mut self, text: &str) -> io::Result<()> {
        if text.is_empty() {
            return Ok(());
        }
        let mut output = self.make_way() + &tame(text, self.colour);
        if !tame(text, false).ends_with('\n') {
            output.push('\n');
        }
        self.write(&output)
    }

    /// Brings the prompt and the line up to date, writing nothing if they already are.
    pub(super) fn show(&mut self, editor: &Editor) -> io::Result<()> {
        let (text, cursor) = editor.visible();
        let line = Line { prompt: self.prompt.clone(), text: text.to_owned(), cursor };
        let output = match &self.showing {
            Showing::Drawn(drawn) if *drawn == line => return Ok(()),
            Showing::Plain { prompt, .. } if *prompt == line.prompt => return Ok(()),
            _ if self.redraws => {
                let output = self.make_way() + &line.draw(self.window());
                self.showing = Showing::Drawn(line);
                output
            }
            _ => {
                let output = self.make_way() + &line.prompt;
                let open = !line.prompt.is_empty();
                self.showing = Showing::Plain { prompt: line.prompt, open };
                output
            }
        };
        self.write(&output)
    }

    /// Leaves an entered line on the screen for good.
    pub(super) fn enter_line(&mut self, editor: &Editor) -> io::Result<()> {
        let echoed_by_system = self.interactive && !self.redraws && !editor.is_hidden();
        if echoed_by_system && self.window.is_some() {
            self.showing = Showing::Nothing;
            return Ok(());
        }
        // Piped lines are echoed too, so that the output reads as a game.
        self.show(editor)?;
        let start = match self.showing {
            Showing::Plain { open: true, .. } => String::new(),
            _ => self.make_way() + &self.prompt,
        };
        self.showing = Showing::Nothing;
        self.write(&format!("{start}{}\n", editor.visible().0))
    }

    /// Moves on from a line that was not entered.
    pub(super) fn leave_line(&mut self, editor: &Editor) -> io::Result<()> {
        match self.showing {
            Showing::Drawn(_) => self.enter_line(editor),
            _ => self.put_away(),
        }
    }

    /// Leaves the cursor at the start of an empty row, with no prompt outstanding.
    pub(super) fn put_away(&mut self) -> io::Result<()> {
        let output = self.make_way();
        self.showing = Showing::Nothing;
        self.write(&output)
    }

    pub(super) fn clear(&mut self) -> io::Result<()> {
        if !self.redraws {
            return Ok(());
        }
        self.showing = Showing::Nothing;
        self.write("\x1b[H\x1b[2J")
    }

    /// What to write to reach the start of an empty row.
    fn make_way(&mut self) -> String {
        let window = self.window();
        match &mut self.showing {
            Showing::Drawn(line) => {
                let codes = line.erase(window);
                self.showing = Showing::Nothing;
                codes
            }
            Showing::Plain { open: open @ true, .. } => {
                *open = false;
                "\n".to_owned()
            }
            _ => String::new(),
        }
    }

    fn window(&self) -> Window {
        self.window.unwrap_or(USUAL_WINDOW)
    }

    fn write(&mut self, output: &str) -> io::Result<()> {
        let mut stdout = io::stdout().lock();
        match stdout.write_all(output.as_bytes()).and_then(|()| stdout.flush()) {
            // An error would end the game before it heard of the hang-up and saved.
            Err(_) if self.window.is_some() => {
                self.gone = true;
                Ok(())
            }
            result => result,
        }
    }
}

fn measure_window() -> Window {
    match system::window_size() {
        Some((columns @ 1.., rows @ 1..)) => Window { columns: columns.into(), rows: rows.into() },
        _ => USUAL_WINDOW,
    }
}
