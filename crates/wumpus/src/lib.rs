//! Gregory Yob's Hunt the Wumpus as a pure library: no clock, file, socket or thread.
//!
//! A [`Cave`] is one of the six [`Classic`] ones or is read from a [`CaveFile`]. A [`Setup`]
//! deals it, and a [`Game`] turns each [`Action`] into [`Event`]s. The [`Advisor`] sees only the
//! hunter's [`Knowledge`]. [`layout`] says where to draw a cave, and [`dialogue`] is the whole
//! game as lines of text.
//!
//! ```
//! use mudlark_wumpus::{Advisor, Classic, Ending, Game, Setup, Stock};
//!
//! let cave = Classic::Dodecahedron.cave();
//! let start = "you=1,wumpus=10,pits=16+17,bats=19+20".parse()?;
//! let mut game = Game::new(Setup::deal(&cave, Stock::default(), &start, 7)?, 7);
//! let advisor = Advisor::new(&cave);
//! while game.reveal().is_none() {
//!     game.act(&advisor.advise(game.knowledge()).next())?;
//! }
//! assert_eq!(game.reveal().map(|reveal| reveal.ending), Some(Ending::Won));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod advisor;
mod autoplay;
mod cave;
mod classic;
pub mod dialogue;
mod dice;
mod file;
mod game;
mod knowledge;
pub mod layout;
mod setup;
mod shape;

pub use advisor::{Advice, Advisor, Odds, Reason, ShotOdds};
pub use autoplay::{Series, Tally};
pub use cave::{Cave, CaveError, Room};
pub use classic::Classic;
pub use file::{CaveFile, FileError, Finding};
pub use game::{Action, Ending, Event, Flight, Game, Refusal, Reveal};
pub use knowledge::{Knowledge, Note, Presence, Warnings};
pub use setup::{DealError, Setup, Start, StartError, Stock};
pub use shape::Shape;

use game::ARROW_RANGE;
