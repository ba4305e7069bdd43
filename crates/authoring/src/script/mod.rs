//! Scenario scripts: a game played from a file, in virtual time and with known dice.
//!
//! The language is that of `docs/scripts.md`. A [`Runner`] takes one line at a time, and gives a
//! [`Record`] of what it did.

mod record;
mod runner;
mod step;

pub use record::Record;
pub use runner::Runner;

/// A line of a script that cannot be carried out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {}: {cause}", mudlark_muddl::printable(text))]
#[non_exhaustive]
pub struct ScriptError {
    /// Counting from 1.
    pub line: usize,
    /// The line as written, cut short if it is long.
    pub text: String,
    /// What is wrong with it.
    pub cause: String,
}
