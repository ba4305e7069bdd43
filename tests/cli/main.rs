//! Runs the built program as its users do. Each command has a module.
#![cfg(test)]

mod check;
mod fetch;
mod foreshore;
mod map;
mod new;
mod serve;
mod support;
mod usage;
mod walk;
mod wumpus;
