//! One player's time in a game, whatever they are connected by: what their lines mean, and how
//! events are put to them. It does no IO; it writes to a [`Screen`].

mod chart;
mod codes;
mod commands;
mod courtesy;
pub(crate) mod login;
#[cfg(test)]
mod tests;
mod wumpus;

use std::collections::VecDeque;

use mudlark_engine::{Event, Game, Output, Page, Paragraph, Seat, Tone};
use mudlark_wumpus::dialogue::Dialogue;

pub(crate) use chart::Chart;

use crate::screen::{Passage, Prompt, Remarks, Screen, View};

/// Lines of speech that `/recall` keeps.
const RECALLED: usize = 20;

/// The choices that a player makes with `/` commands, which last from one visit to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Preferences {
    pub(crate) plain: bool,
    pub(crate) classic: bool,
}

/// Whose game it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Company {
    Solo,
    Shared,
    /// An author's, which is never kept.
    Rehearsal,
}

/// What a line asks of the host.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wish {
    Pause,
    KeepPreferences,
}

/// Working space that all sessions share, so that each can stay small.
#[derive(Default)]
pub(crate) struct Desk {
    page: Page,
    rendering: codes::Rendering,
    line: String,
}

pub(crate) struct Session {
    seat: Seat,
    company: Company,
    pub(crate) preferences: Preferences,
    pub(crate) chart: Chart,
    courtesies: courtesy::Courtesies,
    speech: VecDeque<Box<str>>,
    /// While there is a hunt, lines go to it and not to the game.
    hunt: Option<Box<Dialogue>>,
    /// The prompt that is waiting for a line, if one is.
    prompt: Option<&'static str>,
    room_shown: bool,
}

impl Session {
    pub(crate) fn new(seat: Seat, company: Company, preferences: Preferences) -> Self {
        Self {
            seat,
            company,
            preferences,
            chart: Chart::default(),
            courtesies: courtesy::Courtesies::default(),
            speech: VecDeque::new(),
            hunt: None,
            prompt: None,
            room_shown: false,
        }
    }

    /// Starts writing to a screen, or to a new one.
    pub(crate) fn sit_at(&mut self, screen: &mut dyn Screen) {
        screen.set_plain(self.preferences.plain);
        self.prompt_again();
    }

    /// The last prompt has been answered or replaced.
    pub(crate) fn prompt_again(&mut self) {
        self.prompt = None;
    }

    /// Takes a line from the player. The host then passes on the game's outputs.
    pub(crate) fn hear(
        &mut self,
        line: &str,
        game: &mut Game,
        screen: &mut dyn Screen,
        desk: &mut Desk,
    ) -> Option<Wish> {
        self.prompt_again();
        if let Some(command) = line.trim_start().strip_prefix('/') {
            return commands::obey(command, self, game, screen);
        }
        if self.hunt.is_some() {
            self.hunt_on(line, screen);
            return None;
        }
        let meant = self.interpret(line, game, screen, desk)?;
        game.type_line(self.seat, meant);
        None
    }

    /// The line to give the game for one that was typed, unless it is held back.
    pub(crate) fn interpret<'a>(
        &mut self,
        line: &'a str,
        game: &Game,
        screen: &mut dyn Screen,
        desk: &'a mut Desk,
    ) -> Option<&'a str> {
        let status = game.status(self.seat)?;
        let meant = if self.preferences.classic {
            line
        } else if let Err(withheld) = self.courtesies.rewrite(line, status, &mut desk.line) {
            screen.refuse(&withheld.explain(&courtesy::known_words(game, self.seat)));
            return None;
        } else {
            &desk.line
        };
        self.chart.note_line(meant, status);
        Some(meant)
    }

    /// Puts an event to the player.
    pub(crate) fn perceive(&mut self, event: &Event, screen: &mut dyn Screen, desk: &mut Desk) {
        self.room_shown |= event.room_shown().is_some();
        self.chart.note_event(event);
        desk.page.clear();
        desk.page.write(event);
        for paragraph in desk.page.paragraphs() {
            if paragraph.tone == Tone::OwnSpeech && self.preferences.classic {
                continue;
            }
            if matches!(paragraph.tone, Tone::Speech | Tone::OwnSpeech) && !paragraph.snooped {
                self.remember(paragraph.text);
            }
            present(paragraph, screen, &mut desk.rendering);
        }
    }

    /// Reminds the player where they are. Looking can roll the dice, so it is done in a copy.
    pub(crate) fn show_room(&mut self, game: &Game, screen: &mut dyn Screen, desk: &mut Desk) {
        let mut copy = game.clone();
        copy.show_room(self.seat);
        for output in copy.outputs() {
            match output {
                Output::Event(seat, event) if seat == self.seat => {
                    self.perceive(&event, screen, desk);
                }
                _ => {}
            }
        }
    }

    /// Ends a run of events: refreshes the panels, and prompts unless that prompt already stands.
    pub(crate) fn conclude(&mut self, game: &Game, screen: &mut dyn Screen) {
        let Some(status) = game.status(self.seat) else { return };
        if self.hunt.is_some() && status.opponents().next().is_some() {
            self.end_hunt(screen);
        }
        let room_shown = std::mem::take(&mut self.room_shown) && status.can_see();
        let explored = self.chart.settle(status, || game.heading(self.seat));
        screen.refresh(&View { status, explored, room_shown, game, seat: self.seat });
        let prompt = self.hunt.as_ref().and_then(|hunt| hunt.prompt()).unwrap_or(status.prompt());
        if self.prompt.replace(prompt) != Some(prompt) {
            screen.ask(Prompt::open(prompt));
        }
    }

    fn remember(&mut self, speech: &str) {
        if self.speech.len() == RECALLED {
            self.speech.pop_front();
        }
        // A world's proclamations count as speech, and may hold terminal codes.
        let mut rendering = codes::Rendering::default();
        let speech = if codes::has_codes(speech) {
            rendering.render(speech, false);
            &rendering.text
        } else {
            speech
        };
        self.speech.push_back(speech.into());
    }
}

fn present(paragraph: Paragraph, screen: &mut dyn Screen, rendering: &mut codes::Rendering) {
    let Paragraph { text, tone, verbatim, snooped, .. } = paragraph;
    let mut passage = Passage { text, tone, accents: &[], verbatim, snooped };
    if codes::has_codes(text) {
        rendering.render(text, screen.layout().unicode);
        passage.text = &rendering.text;
        passage.accents = if verbatim { &rendering.accents } else { &[] };
    }
    if tone == Tone::Map && screen.layout().plain {
        let labels = codes::labels(passage.text);
        return screen.show(&Passage { snooped, ..Passage::new(Tone::Plain, &labels) });
    }
    if tone == Tone::Map {
        passage.text = passage.text.trim_end();
    }
    screen.show(&passage);
}

/// The words to offer for completion.
pub(crate) fn completions(game: &Game, seat: Seat) -> Vec<String> {
    let mut words = courtesy::known_words(game, seat);
    words.extend(commands::names());
    words.sort_unstable();
    words.dedup();
    words
}

pub(crate) fn refuse_long_line(most: usize, screen: &mut dyn Screen) {
    screen.refuse(&format!("That line was too long, so it was ignored. The most is {most} bytes."));
}
