//! Tools for people who write or study MUDDL worlds.

#[cfg(test)]
mod fixture;
pub mod lint;
pub mod map;
pub mod script;
mod survey;
