//! A game that can be asked why, looked into, taken back, and written down as a script.
//!
//! Everything that a [`Debugger`] does to its game is a line of a script, played as `mudlark run`
//! would play it. That is why a recording always passes.

mod explanation;
mod inspect;
mod recording;
mod route;
pub(crate) mod terms;
#[cfg(test)]
mod tests;
mod why;

use std::collections::VecDeque;
use std::sync::Arc;

use mudlark_engine::script::{DIRECTIVES, ScriptedGame, Step};
use mudlark_engine::{Dice, Game, Name, Seat, Status};
use mudlark_muddl::{Sex, World, decode};
use mudlark_text::is_printable;

pub use crate::script::output::{StepOutput, StepOutput as Aftermath};
pub use explanation::{Emphasis, Explanation, Explanation as Notes};

use crate::script::state::ExpectedState;
use crate::script::{Blessed, Runner, bless, excerpt};
use recording::{Entry, Recording};
use why::TraceFilter;

/// Lines that can be taken back. Each holds a copy of the game.
const MOST_UNDONE: usize = 100;

/// Why something was not done, as a clause. The game is as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct DebugError(String);

impl From<String> for DebugError {
    fn from(cause: String) -> Self {
        Self(cause)
    }
}

/// One author's game. The player that it begins with is *the* player; others may join.
///
/// Whatever is typed or asked from the player's point of view fails while they are out of the game.
pub struct Debugger {
    player: Name,
    sex: Sex,
    seed: u64,
    scripted: ScriptedGame,
    recording: Recording,
    why: Arc<Explanation>,
    past: VecDeque<Checkpoint>,
}

/// Things as they stood before a line was played.
struct Checkpoint {
    line: String,
    scripted: ScriptedGame,
    /// How many lines had been recorded.
    recorded: usize,
    why: Arc<Explanation>,
}

impl Debugger {
    /// The player's seat in [the game](Self::game).
    pub const SEAT: Seat = Seat(0);

    /// Begins a game as `/seed` and `/join` would. Fails if the world will not have that name.
    pub fn begin(
        world: &Arc<World>,
        linked: &[Arc<World>],
        (player, sex): (Name, Sex),
        seed: u64,
    ) -> Result<(Self, StepOutput), DebugError> {
        let scripted = ScriptedGame::new(world, linked, Dice::seeded(seed));
        let (recording, why, past) = (Recording::default(), Arc::default(), VecDeque::new());
        let mut debugger = Self { player, sex, seed, scripted, recording, why, past };
        debugger.play(&format!("/seed {seed}"), None)?;
        let output = debugger.direct("/join")?;
        debugger.past.clear();
        Ok((debugger, output))
    }

    /// The game as it stands.
    pub fn game(&self) -> &Game {
        &self.scripted.game
    }

    /// The player's name.
    pub fn player(&self) -> Name {
        self.player
    }

    /// The directives of a script, each with its arguments.
    pub fn directives() -> impl Iterator<Item = (&'static str, &'static str)> {
        DIRECTIVES.into_iter()
    }

    /// Whether a line is meant for [`direct`](Self::direct): a directive, a comment, or
    /// `NAME> text` for someone who has joined.
    pub fn is_direction(&self, line: &str) -> bool {
        let first = line.split_whitespace().next().unwrap_or_default();
        let typist = first.split_once('>').and_then(|(name, _)| name.parse().ok());
        first.starts_with('#')
            || DIRECTIVES.iter().any(|(directive, _)| directive.eq_ignore_ascii_case(first))
            || typist.is_some_and(|name| self.scripted.seat(name).is_ok())
    }

    /// The player has `typed` a line, and the game is to be given `meant`.
    pub fn type_line(&mut self, typed: &str, meant: &str) -> Result<StepOutput, DebugError> {
        self.status()?;
        self.play(&format!("{}> {meant}", self.player.as_str()), Some(typed))
    }

    /// The player has typed a line that the game is not to be given.
    pub fn hold_back(&mut self, typed: &str) -> Result<(), DebugError> {
        self.status()?;
        self.why = why::held_back(typed).into();
        Ok(())
    }

    /// Plays a line of a script. A directive that begins with a name may leave out the player's.
    /// Fails if it cannot be carried out, or is an expectation that is not met.
    pub fn direct(&mut self, line: &str) -> Result<StepOutput, DebugError> {
        let (name, words) = (self.player.as_str(), line.split_whitespace().collect::<Vec<_>>());
        let directive = words.first().map(|word| word.to_ascii_lowercase()).unwrap_or_default();
        let line = match (directive.as_str(), words.len()) {
            ("/join", 1) => format!("/join {name} {}", self.sex.name()),
            ("/wizard", 1) | ("/put" | "/give", 2) | ("/set", 3) => {
                format!("{directive} {name} {}", words[1..].join(" "))
            }
            _ => line.to_owned(),
        };
        self.play(&line, None)
    }

    /// Lets a second go by. That is not a line to be taken back or explained.
    pub fn tick(&mut self) -> StepOutput {
        let output = StepOutput::of(Step::Wait(1), &mut self.scripted, None).unwrap_or_default();
        self.recording.tick(&output);
        output
    }

    fn play(&mut self, line: &str, typed: Option<&str>) -> Result<StepOutput, DebugError> {
        // It must read the same when it comes back from a file.
        let line = decode(line.replace(|it| !is_printable(it), " ").as_bytes()).trim().to_owned();
        let (scripted, why) = (self.scripted.clone(), Arc::clone(&self.why));
        let before = Checkpoint { line, scripted, recorded: self.recording.entries.len(), why };
        let mut output = StepOutput::default();
        if let Some(expected) = ExpectedState::parse(&before.line).transpose()? {
            if let Some(mismatch) = expected.check(&self.scripted)? {
                return Err(format!("that is not so: {}", mismatch.fact).into());
            }
        } else if !before.line.starts_with('#') {
            let step = Step::parse(&before.line)?;
            let mut filter = TraceFilter::new(&step, typed, &before.scripted, self.player);
            let mut watcher = |trace| filter.iter_mut().for_each(|it| it.add(&trace));
            output = StepOutput::of(step, &mut self.scripted, Some(&mut watcher))?;
            if let Some(filter) = filter {
                self.why = filter.explain(&before.scripted, &self.scripted).into();
            }
        }
        self.recording.add(&before.line, &output);
        if self.past.len() == MOST_UNDONE {
            self.past.pop_front();
        }
        self.past.push_back(before);
        Ok(output)
    }

    fn status(&self) -> Result<Status<'_>, DebugError> {
        let gone = || format!("{} has left the game: /undo or /join to come back", self.player);
        Ok(self.scripted.game.status(Self::SEAT).ok_or_else(gone)?)
    }

    /// Explains the last typed line or `/wait`.
    pub fn why(&self) -> &Explanation {
        &self.why
    }

    /// Lists the demons that are counting down.
    pub fn demons(&self) -> Result<Explanation, DebugError> {
        self.status()?;
        Ok(inspect::demons(&self.scripted))
    }

    /// Shows all that there is to know of the player's room or, if `name` is not empty, of the
    /// room, the player or the objects called that. Fails if nothing is called that.
    pub fn whereabouts(&mut self, name: &str) -> Result<Explanation, DebugError> {
        let world = Arc::clone(self.status()?.world());
        Ok(inspect::whereabouts(&mut self.scripted, &world, name)?)
    }

    /// Finds the way from the player's room to another. Fails if there is no such room.
    pub fn route(&mut self, room: &str) -> Result<Explanation, DebugError> {
        let status = self.status()?;
        let (world, from) = (Arc::clone(status.world()), status.room());
        let to = world.room_named(room).ok_or_else(|| inspect::unknown("room", room, &world))?;
        Ok(route::route(&mut self.scripted.game, &world, from, to))
    }

    /// Takes back the last line, and any time since. Returns that line. Edits that have been
    /// [reloaded](Self::reload) stay. Fails if there is nothing to take back.
    pub fn undo(&mut self) -> Result<String, DebugError> {
        let mut last = self.past.pop_back().ok_or("there is nothing more to undo".to_owned())?;
        if !Arc::ptr_eq(&last.scripted.world, &self.scripted.world) {
            let moved = last.scripted.move_to(&self.scripted.world, &self.scripted.linked);
            moved.map_err(|error| error.to_string())?;
        }
        self.recording.rewind(last.recorded);
        (self.scripted, self.why) = (last.scripted, last.why);
        Ok(excerpt(&last.line))
    }

    /// Carries on in edited worlds, with everything where it is. Returns what they have no place
    /// for, such as "room attic". Fails if the game cannot be carried over.
    pub fn reload(
        &mut self,
        world: &Arc<World>,
        linked: &[Arc<World>],
    ) -> Result<Vec<String>, DebugError> {
        Ok(self.scripted.move_to(world, linked).map_err(|error| error.to_string())?)
    }

    /// Plays every line again from the start, in the worlds as last loaded. Returns those that can
    /// no longer be carried out, which are dropped, each with the reason. Fails if the world will
    /// no longer have the player's name.
    pub fn replay(&mut self) -> Result<Vec<String>, DebugError> {
        let ScriptedGame { world, linked, .. } = &self.scripted;
        let (mut again, _) = Self::begin(world, linked, (self.player, self.sex), self.seed)?;
        let entries = self.recording.entries.iter().skip(again.recording.entries.len());
        let dropped = entries.filter_map(|Entry { line, .. }| {
            again.play(line, None).err().map(|error| format!("{}: {error}", excerpt(line)))
        });
        let dropped = dropped.collect();
        *self = again;
        Ok(dropped)
    }

    /// A script of the whole game so far, which expects all that was told and where things ended.
    /// It is played afresh, so if any line is `updated`, the world was edited along the way. Fails
    /// if an edit has left a line that cannot be carried out.
    pub fn script(&self) -> Result<Blessed, DebugError> {
        let runner = Runner::new(Arc::clone(&self.scripted.world), &self.scripted.linked);
        bless(runner, &self.recording.script(&self.scripted)).map_err(|error| {
            let (line, cause) = (error.text, error.cause);
            format!("`{line}` can no longer be played, as {cause}; /replay would drop it").into()
        })
    }
}
