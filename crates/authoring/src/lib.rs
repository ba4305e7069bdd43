//! Tools for people who write or study MUDDL worlds.

pub mod script;
