//! Runs the built program as its users do. Each command has a module.
#![cfg(test)]

mod fetch;
mod support;
mod usage;
