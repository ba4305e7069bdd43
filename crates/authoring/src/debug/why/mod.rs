//! `/why`: the engine's trace of one step, told in an author's terms.

mod changes;
mod effects;
pub(super) mod needs;
mod parts;
mod writer;

use mudlark_engine::Name;
use mudlark_engine::script::{ScriptedGame, Step};
use mudlark_engine::trace::{Fact, Trace};
use mudlark_muddl::RoomId;
use mudlark_text::counted;

use super::Explanation;
use crate::script::excerpt;

/// A long wait would otherwise be a book.
const MOST_DEMONS: usize = 20;
const MOST_FACTS: usize = 20_000;

/// Keeps as much of a step's trace as is worth reading.
pub(super) struct TraceFilter {
    out: Explanation,
    /// The typist or, for a wait, the player.
    subject: Name,
    /// Where the subject is. Mobiles' habits elsewhere are left out.
    room: Option<RoomId>,
    traces: Vec<Trace>,
    demons_kept: usize,
    demons_left_out: u64,
    /// The depth of demons within one that is being left out.
    skipping: usize,
}

impl TraceFilter {
    /// `None` for a step that does not run the game.
    pub(super) fn new(
        step: &Step,
        typed: Option<&str>,
        scripted: &ScriptedGame,
        player: Name,
    ) -> Option<Self> {
        let mut out = Explanation::default();
        let subject = match *step {
            Step::Type(typist, meant) => {
                if let Some(typed) = typed.map(str::trim).filter(|it| words(it).ne(words(meant))) {
                    let (typed, meant) = (excerpt(typed), excerpt(meant));
                    out.plain("", format!("\"{typed}\" was passed on as \"{meant}\"."));
                }
                typist
            }
            Step::Wait(seconds) => {
                out.heading(format!("{} went by.", counted(seconds, "second")));
                player
            }
            _ => return None,
        };
        let room = scripted.game.status(scripted.seat(subject).ok()?).map(|status| status.room());
        let traces = Vec::new();
        Some(Self { out, subject, room, traces, demons_kept: 0, demons_left_out: 0, skipping: 0 })
    }

    pub(super) fn add(&mut self, trace: &Trace) {
        match trace.fact {
            Fact::Entered(room) if trace.actor == self.subject => self.room = Some(room),
            Fact::Fired(_, mobile) => {
                let is_far = mobile.is_some() && self.room != Some(trace.room);
                if is_far || self.skipping > 0 || self.demons_kept == MOST_DEMONS {
                    self.demons_left_out += 1;
                    self.skipping += 1;
                } else {
                    self.demons_kept += 1;
                }
            }
            Fact::Finished if self.skipping > 0 => return self.skipping -= 1,
            // These come as mail, after the demon that sent them has finished.
            Fact::Shown(_) if self.demons_kept == MOST_DEMONS && self.demons_left_out > 0 => return,
            _ => {}
        }
        if self.skipping == 0 && self.traces.len() < MOST_FACTS {
            self.traces.push(trace.clone());
        }
    }

    pub(super) fn explain(mut self, before: &ScriptedGame, after: &ScriptedGame) -> Explanation {
        if self.traces.is_empty() && self.out.is_empty() {
            let reason = "it answered a question, or is waiting for a pause in a fight to end";
            self.out.heading(format!("That line was not read as a command: {reason}."));
        }
        writer::write(&self.traces, self.subject, &mut self.out);
        if self.traces.len() == MOST_FACTS {
            self.out.plain("", "There was more, which is too long to tell.");
        }
        if self.demons_left_out > 0 {
            let runs = counted(self.demons_left_out, "run");
            let which = format!("mobiles in other rooms, or demons after the first {MOST_DEMONS}");
            self.out.plain("", format!("Left out: {runs} of {which}."));
        }
        changes::write(before, after, self.subject, &mut self.out);
        self.out
    }
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

pub(super) fn held_back(typed: &str) -> Explanation {
    let mut out = Explanation::default();
    out.heading(format!("\"{}\" never reached the game.", excerpt(typed.trim())));
    let reason = "A command in it does not begin with a verb of this world, so no rule was tried.";
    out.plain("  ", format!("{reason} With /classic, the parser gets every line as it is."));
    out
}
