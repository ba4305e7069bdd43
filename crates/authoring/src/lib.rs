//! Tools for people who write or study MUDDL worlds.

pub mod debug;
#[cfg(test)]
mod fixture;
pub mod lint;
pub mod map;
pub mod script;
mod source;
mod survey;
