//! What a player's lines mean, and how events are put to them.

mod bare_words;
mod checklist;
mod codes;
mod commands;
mod completion;
mod grammar;
mod host_action;
mod hunt;
mod ignoring;
mod introduction;
mod journal;
mod overheard;
mod presentation;
#[cfg(test)]
mod tests;

use mudlark_engine::{Event, Flag, Game, Output, Seat, Status, Tone};
use mudlark_muddl::ObjectId;

pub(crate) use commands::unquoted;
pub use completion::completions;
pub(crate) use completion::vocabulary;
pub(crate) use grammar::things_in_view;
use grammar::{Interpreter, Step};
pub use host_action::{HostAction, SoloCommand};
use hunt::Hunt;
pub use hunt::{HuntReply, HuntTurn};
pub use introduction::introduce;
pub use journal::{DamagedJournal, Journal};
pub use overheard::Overheard;
pub use presentation::Scratch;
use presentation::present;

use crate::screen::{Prompt, Screen, ScreenExt, View};

/// The choices that a player makes with `/` commands, which last from one visit to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Preferences {
    /// `/plain`: see [`crate::Layout::plain`].
    pub plain: bool,
    /// `/classic`: lines go to the game untouched.
    pub classic: bool,
}

/// Whose game it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// One player's own.
    Solo,
    /// A server's.
    Shared,
    /// An author's, which is never kept.
    Debug,
}

/// One player's time in a game, whatever they are connected by.
pub struct Session {
    seat: Seat,
    mode: Mode,
    /// What they have chosen.
    pub preferences: Preferences,
    journal: Journal,
    interpreter: Interpreter,
    /// While there is a hunt, lines go to it and not to the game.
    hunt: Option<Hunt>,
    hunt_turns: u32,
    seed: fn() -> u64,
    /// The prompt that is waiting for a line, if one is.
    prompt: Option<&'static str>,
    room_shown: bool,
    exits_listed: bool,
    stolen: Vec<ObjectId>,
    /// Whether anything has gone to the game since this was last cleared.
    pub(crate) has_played: bool,
}

impl Session {
    /// A session for the player in `seat`. `seed` is asked for the dice of each `/wumpus`.
    pub fn new(seat: Seat, mode: Mode, preferences: Preferences, seed: fn() -> u64) -> Self {
        Self {
            seat,
            mode,
            preferences,
            journal: Journal::default(),
            interpreter: Interpreter::default(),
            hunt: None,
            hunt_turns: 0,
            seed,
            prompt: None,
            room_shown: false,
            exits_listed: false,
            stolen: Vec::new(),
            has_played: false,
        }
    }

    /// Starts writing to a screen, or to a new one.
    pub fn attach_screen(&mut self, screen: &mut dyn Screen) {
        screen.set_plain(self.preferences.plain);
        screen.set_history(&self.journal.typed().collect::<Vec<_>>());
        self.prompt_again();
    }

    /// What the persona has learnt.
    pub fn journal(&self) -> &Journal {
        &self.journal
    }

    /// Carries on from a stored journal, or a blank one, in place of the session's own.
    pub fn set_journal(&mut self, journal: Journal, screen: &mut dyn Screen) {
        self.journal = journal;
        self.attach_screen(screen);
    }

    /// A copy of the journal to store, if anything has been added since the last.
    pub fn changed_journal(&mut self) -> Option<Journal> {
        self.journal.copy_if_changed()
    }

    /// The last prompt has been answered or replaced.
    pub fn prompt_again(&mut self) {
        self.prompt = None;
    }

    /// Takes a line from the player. The host then passes on the game's outputs, and does so
    /// again after each [`continue_line`](Self::continue_line) while there is more to do.
    pub fn handle_line(
        &mut self,
        line: &str,
        game: &mut Game,
        screen: &mut dyn Screen,
    ) -> Option<HostAction> {
        self.prompt_again();
        if game.status(self.seat).is_some_and(|status| !status.is(Flag::Asked)) {
            self.journal.note_typed(line, self.mode);
        }
        if let Some(command) = self.command_in(line, game) {
            return commands::run(command, self, game, screen);
        }
        if self.hunt.is_some() {
            return self.play_hunt(line, screen);
        }
        self.accept_line(line, game);
        self.continue_line(game, screen);
        None
    }

    fn play_hunt(&mut self, line: &str, screen: &mut dyn Screen) -> Option<HostAction> {
        let turn = self.hunt.as_mut()?.turn(self.hunt_turns.wrapping_add(1), line, screen)?;
        self.hunt_turns = self.hunt_turns.wrapping_add(1);
        if self.mode == Mode::Shared {
            return Some(HostAction::Hunt(turn));
        }
        self.finish_hunt_turn(Some(turn.play()), screen);
        None
    }

    /// The `/` command that a line is, if it is one, without its `/`.
    pub(crate) fn command_in<'a>(&self, line: &'a str, game: &Game) -> Option<&'a str> {
        let (line, status) = (line.trim_start(), game.status(self.seat));
        let is_verbatim = status.is_some_and(|it| self.preferences.classic || is_reading_text(it));
        let may_be_bare = self.mode == Mode::Solo && self.hunt.is_none() && !is_verbatim;
        let bare = || (may_be_bare && bare_words::is_command(line, status)).then_some(line);
        line.strip_prefix('/').or_else(bare)
    }

    /// The player is somewhere else, and did not walk there.
    pub(crate) fn lose_track(&mut self) {
        self.interpreter.stop();
        self.journal.lose_track();
        self.prompt_again();
    }

    /// Keeps nothing but the player's preferences.
    pub(crate) fn forget_everything(&mut self) {
        *self = Self::new(self.seat, self.mode, self.preferences, self.seed);
    }

    /// Whether the last line calls for more commands. What one means can depend on how the one
    /// before turned out, so they are given to the game in turn.
    pub fn has_more_to_do(&self) -> bool {
        self.interpreter.has_steps()
    }

    /// Gives the game the next commands that the last line calls for.
    pub fn continue_line(&mut self, game: &mut Game, screen: &mut dyn Screen) {
        if let Some(commands) = self.next_commands(game, screen) {
            game.type_line(self.seat, &commands);
        }
    }

    /// Takes a line, for a host that will give the game its [commands](Self::next_commands) itself.
    pub fn accept_line(&mut self, line: &str, game: &Game) {
        match game.status(self.seat) {
            Some(status) if !self.preferences.classic && !is_reading_text(status) => {
                self.interpreter.accept(line, status, &self.journal);
            }
            _ => self.interpreter.accept_verbatim(line),
        }
    }

    /// The next line for the game, unless the session has answered or held back what was typed.
    pub fn next_commands(&mut self, game: &Game, screen: &mut dyn Screen) -> Option<String> {
        let Some(status) = game.status(self.seat) else {
            self.interpreter.stop();
            return None;
        };
        self.prompt_again();
        match self.interpreter.next_step(status, &self.journal)? {
            // The game's question is for the player to answer.
            Step::Line(_) | Step::Then(_) if is_reading_text(status) => self.interpreter.stop(),
            Step::Line(line) | Step::Then(line) | Step::Verbatim(line) => {
                self.journal.note_commands(&line, status);
                self.has_played = true;
                return Some(line);
            }
            Step::Remark(text) => screen.reply(&text),
            Step::Refusal(text) => screen.refuse(&text),
        }
        None
    }

    /// Puts an event to the player.
    pub fn show_event(
        &mut self,
        event: &Event,
        game: &Game,
        screen: &mut dyn Screen,
        scratch: &mut Scratch,
    ) {
        self.room_shown |= event.room_shown().is_some();
        self.exits_listed =
            event.lists_exits() || self.exits_listed && event.room_shown().is_none();
        self.stolen.extend(event.object_stolen());
        self.journal.note_event(event);
        let tapper = screen.layout().tappable.then(|| game.status(self.seat)).flatten();
        scratch.page.rewrite(event);
        for mut paragraph in scratch.page.paragraphs() {
            if paragraph.tone == Tone::OwnSpeech && self.preferences.classic {
                continue;
            }
            if matches!(paragraph.tone, Tone::Speech | Tone::OwnSpeech) && !paragraph.snooped {
                self.remember(paragraph.text);
            }
            let ticked;
            let is_worlds = matches!(paragraph.tone, Tone::Prose | Tone::Object);
            if is_worlds && !paragraph.verbatim && !self.preferences.classic {
                paragraph.text = event.world().mended(paragraph.text);
            } else if paragraph.verbatim
                && paragraph.text.contains(checklist::BOX)
                && let Some(status) = game.status(self.seat)
            {
                ticked = checklist::tick(paragraph.text, status);
                paragraph.text = &ticked;
            }
            present(paragraph, event, tapper, screen, &mut scratch.rendering);
            if paragraph.tone == Tone::Refusal && !paragraph.snooped {
                let undone = self.interpreter.note_refusal();
                if !undone.is_empty() {
                    screen.notice(&format!("(Not done: {})", mudlark_text::without_codes(&undone)));
                }
            }
        }
    }

    /// Does what [`show_event`](Self::show_event) would, for a screen whose words are not tapped.
    pub fn overhear(&mut self, overheard: &Overheard, screen: &mut dyn Screen) {
        self.journal.note_heard(overheard.text.clone());
        screen.show(&overheard.passage());
    }

    /// Reminds the player where they are. Looking can roll the dice, so it is done in a copy.
    pub fn show_room(&mut self, game: &Game, screen: &mut dyn Screen, scratch: &mut Scratch) {
        let mut copy = game.clone();
        copy.show_room(self.seat);
        for output in copy.outputs() {
            match output {
                Output::Event(seat, event) if seat == self.seat => {
                    self.show_event(&event, game, screen, scratch);
                }
                _ => {}
            }
        }
    }

    /// Ends a run of events: refreshes the panels, and prompts unless that prompt already stands.
    pub fn prompt(&mut self, game: &Game, screen: &mut dyn Screen) {
        let Some(status) = game.status(self.seat) else { return };
        if let Some(hunt) = self.hunt.take_if(|_| status.opponents().next().is_some()) {
            hunt.end(screen);
        }
        let room_shown = std::mem::take(&mut self.room_shown) && status.can_see();
        let explored = self.journal.settle(status, || game.heading(self.seat));
        let exits_listed = std::mem::take(&mut self.exits_listed);
        let (stolen, seat) = (&std::mem::take(&mut self.stolen), self.seat);
        screen.refresh(&View { status, explored, room_shown, exits_listed, stolen, game, seat });
        let prompt = match &self.hunt {
            Some(Hunt::Away) => return,
            None if self.interpreter.has_steps() => return,
            Some(Hunt::Ready(dialogue)) => dialogue.prompt().unwrap_or(status.prompt()),
            None => status.prompt(),
        };
        if self.prompt.replace(prompt) != Some(prompt) {
            screen.ask(Prompt::open(prompt));
        }
    }

    /// Shows the reply to a [`HostAction::Hunt`]. With `None`, it failed, and the hunt ends.
    pub fn finish_hunt_turn(&mut self, reply: Option<HuntReply>, screen: &mut dyn Screen) {
        self.hunt = self.hunt.take().and_then(|it| it.finish_turn(self.hunt_turns, reply, screen));
    }

    /// Whether a [`HostAction::Hunt`] is unfinished. A fight ends the hunt, and so the wait.
    pub fn is_awaiting_hunt(&self) -> bool {
        matches!(self.hunt, Some(Hunt::Away))
    }

    /// Whether lines are going to Hunt the Wumpus.
    pub fn is_hunting(&self) -> bool {
        self.hunt.is_some()
    }

    fn remember(&mut self, speech: &str) {
        // A world's proclamations count as speech, and may hold terminal codes.
        let mut rendering = codes::Rendering::default();
        let speech = if codes::has_codes(speech) {
            rendering.render(speech, false);
            &rendering.text
        } else {
            speech
        };
        self.journal.note_heard(speech.into());
    }
}

fn is_reading_text(status: Status) -> bool {
    status.is(Flag::Asked) || status.is(Flag::Conversing)
}

/// Tells the player that a line of more than `most` bytes was ignored.
pub fn refuse_long_line(most: usize, screen: &mut dyn Screen) {
    screen.refuse(&format!("That line was too long, so it was ignored. The most is {most} bytes."));
}
