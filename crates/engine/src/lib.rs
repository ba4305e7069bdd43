//! The rules of Essex MUD1, as a pure library: a world, time, dice and typed lines go in, and
//! events come out. It has no clock, file, socket or thread, so the same seed and inputs give the
//! same events everywhere.

mod builtins;
mod clock;
mod dice;
mod fight;
mod game;
mod land;
mod name;
mod output;
mod parser;
mod percept;
mod persona;
mod refusal;
mod rules;
mod save;
mod settings;
mod turn;
mod wording;

pub use dice::Dice;
pub use game::{
    Flag, Game, JoinError, ObjectState, Opponent, Stage, StageError, Status, Whereabouts,
};
pub use name::{BadName, Name};
pub use output::{Answer, Cause, Departure, Event, Output, Record, Report, Request, Runaway, Seat};
pub use persona::{Attribute, Persona, Role};
pub use save::{RestoreError, Restored};
pub use settings::{MAX_LINE_BYTES, Settings, Turns};
pub use wording::{Page, Paragraph, Tone};
