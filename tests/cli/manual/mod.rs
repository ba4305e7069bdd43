//! The pages of `docs/` that can be checked against the program.

mod reference;
mod tutorial;
