//! Tools for people who write or study MUDDL worlds.

#[cfg(test)]
mod fixture;
pub mod map;
pub mod script;
