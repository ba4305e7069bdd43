//! Uses the library as a front end would. Every chance in these tests is seeded.
#![cfg(test)]

mod advisor;
mod caves;
mod dialogue;
mod files;
mod inference;
mod maps;
mod rules;
mod support;
