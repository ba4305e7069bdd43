//! Plain English in, and commands that the 1986 parser accepts out.
//!
//! A line is cut into `tokens` and then `clause`s. When a clause's turn comes, `plan` reads it as a
//! `sentence`: a walk by one of the room's `ways`, or an `action` on `nouns` that are in reach.
//! What cannot be placed is held back with a `reason`, for the parser would guess. No rule is
//! changed, and a word that the world has a use for keeps it.

mod action;
mod clause;
mod lexicon;
mod mentions;
mod nouns;
mod plan;
mod reason;
mod sentence;
mod speech;
#[cfg(test)]
mod tests;
mod tokens;
mod verbs;
mod ways;

use std::collections::VecDeque;

use mudlark_engine::Status;

use super::journal::{Journal, Journey, NoJourney};
use clause::Clauses;
use lexicon::Lexicon;
pub(super) use lexicon::{known_words, words_for_things};
pub(super) use mentions::mentions;
pub(crate) use mentions::things_in_view;
use plan::Planner;
use reason::Reason;

/// What a line calls for next.
pub(super) enum Step {
    /// The line as it was typed.
    Verbatim(String),
    /// A line for the game.
    Line(String),
    /// A line for the game that is no use if the one before was refused.
    Then(String),
    /// Something for the session to say.
    Remark(String),
    /// Why the rest of the line is held back.
    Refusal(String),
}

/// One player's line, as it is worked through, and what is remembered for the next.
#[derive(Default)]
pub(super) struct Interpreter {
    steps: VecDeque<Step>,
    /// What has not been planned, since its meaning depends on how the steps turn out.
    rest: String,
    /// A walk to a place, which comes before the rest.
    journey: Option<Box<Journey>>,
    /// The player has been asked which place they meant.
    awaits_place: bool,
    last_line: String,
    /// The game refused that, perhaps to ask which thing was meant.
    was_refused: bool,
    /// The text around the word that was last not known, for `oops`.
    mistake: Option<Box<(String, String)>>,
    /// The things last named, for `it` and `them`.
    named: Vec<String>,
}

impl Interpreter {
    /// Takes a line, in place of whatever is left of the one before.
    pub(super) fn accept(&mut self, line: &str, status: Status, journal: &Journal) {
        if self.awaits_place && Journey::is_place(line, journal) {
            return self.go_to(line, status, journal);
        }
        self.stop();
        let (words, trimmed) = (Lexicon(status), line.trim());
        if trimmed.is_empty() {
            return self.accept_verbatim("");
        }
        let (first, second) = trimmed.split_once(' ').unwrap_or((trimmed, ""));
        let (first, was_refused) =
            (first.to_ascii_lowercase(), std::mem::take(&mut self.was_refused));
        match (first.as_str(), self.mistake.take()) {
            ("oops", Some(around)) if !second.is_empty() => {
                self.last_line = [&around.0, second.trim(), &around.1].concat();
            }
            ("oops", _) if words.is_free("oops") => {
                return self.hold(Reason::NoMistake, "", status);
            }
            ("again" | "g", _) if second.is_empty() && !words.is_verb(&first) => {}
            _ => {
                let [command, answer] = [&self.last_line, trimmed].map(str::to_ascii_lowercase);
                let clarified = was_refused.then(|| tokens::clarified(&command, &answer, words));
                self.last_line = clarified.flatten().unwrap_or_else(|| trimmed.into());
            }
        }
        self.rest.clone_from(&self.last_line);
        self.plan(status, journal, true);
    }

    pub(super) fn accept_verbatim(&mut self, line: &str) {
        self.stop();
        self.steps.push_back(Step::Verbatim(line.into()));
    }

    /// Sets out for a place, in place of whatever is left of the last line.
    pub(super) fn go_to(&mut self, place: &str, status: Status, journal: &Journal) {
        self.stop();
        self.set_out(Journey::to(place, journal, status));
    }

    pub(super) fn has_steps(&self) -> bool {
        self.journey.is_some() || !self.steps.is_empty() || !self.rest.is_empty()
    }

    /// Ask once the step before has been carried out.
    pub(super) fn next_step(&mut self, status: Status, journal: &Journal) -> Option<Step> {
        while self.steps.is_empty() && self.has_steps() {
            match self.journey.as_mut().map(|journey| journey.next_move(status)) {
                Some(Ok(Some(direction))) => return Some(Step::Line(direction)),
                Some(Ok(None)) => self.journey = None,
                Some(Err(surprise)) => {
                    self.stop();
                    return Some(Step::Refusal(surprise.into()));
                }
                None => self.plan(status, journal, false),
            }
        }
        self.steps.pop_front()
    }

    /// The game has refused a command. Other things in a list are still tried, but the clauses
    /// after it are not, and are returned.
    pub(super) fn note_refusal(&mut self) -> String {
        self.was_refused = true;
        self.journey.iter_mut().for_each(|journey| journey.was_refused = true);
        while self.steps.pop_front_if(|step| matches!(step, Step::Then(_))).is_some() {}
        std::mem::take(&mut self.rest)
    }

    pub(super) fn stop(&mut self) {
        self.steps.clear();
        self.rest.clear();
        (self.journey, self.awaits_place) = (None, false);
    }

    fn set_out(&mut self, journey: Result<Journey, NoJourney>) {
        match journey {
            Ok(journey) => self.journey = Some(journey.into()),
            Err(why) => {
                self.rest.clear();
                self.awaits_place = matches!(why, NoJourney::Several(_));
                self.steps.push_back(Step::Refusal(why.to_string()));
            }
        }
    }

    fn plan(&mut self, status: Status, journal: &Journal, is_new: bool) {
        let text = std::mem::take(&mut self.rest);
        let lower = text.to_ascii_lowercase();
        let known =
            ways::places_named(Lexicon(status), &lower).into_iter().find_map(|(place, end)| {
                let journey = Journey::to(place, journal, status);
                (!matches!(journey, Err(NoJourney::Unknown))).then_some((journey, place, end))
            });
        if let Some((journey, place, end)) = known {
            let words = Lexicon(status);
            self.rest = Clauses::new(&text[end..], &lower[end..], words).rest().into();
            // One step that `exits` would show needs no journal.
            let name = place.split_whitespace().filter(|&it| it != "the").map(|it| words.word(it));
            return match (journey, ways::to_neighbour(words, &name.collect::<Vec<_>>(), false)) {
                (Err(NoJourney::NoRoute(_)), Some(way)) => {
                    self.steps.push_back(Step::Line(way.into()))
                }
                (journey, _) => self.set_out(journey),
            };
        }
        let mut clauses = Clauses::new(&text, &lower, Lexicon(status));
        // A slip anywhere in a line is caught before any of it is done.
        let checked = if is_new { clauses.check() } else { Ok(()) };
        let named = std::mem::take(&mut self.named);
        let mut planner = Planner::new(Lexicon(status), &named);
        match checked.and_then(|()| planner.plan(&mut clauses)) {
            Ok(()) => {
                self.steps.extend(planner.steps);
                self.named = planner.named.iter().map(|word| word.text.into()).collect();
                self.rest = clauses.rest().into();
            }
            Err(reason) => {
                self.hold(reason, &text, status);
                self.named = named;
            }
        }
    }

    fn hold(&mut self, reason: Reason, text: &str, status: Status) {
        let around = |word: &tokens::Word| (text[..word.start].into(), text[word.end..].into());
        self.mistake = reason.word().map(around).map(Box::new);
        self.steps.push_back(Step::Refusal(reason.explain(&known_words(status))));
    }
}
