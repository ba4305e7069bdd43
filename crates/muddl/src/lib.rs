//! Loads and checks MUDDL, the language in which Essex MUD1's worlds are written.

mod functions;
mod source;
mod world;

pub use source::Span;
pub use world::*;
