//! Finds the ways to a world's rooms and treasures, from its data alone.
//!
//! It is pure: work is counted, not timed, so the caller decides how long to go on.
//!
//! The `model` is a graph of what the rules allow. A `search` picks a `target` and makes an `attempt`
//! at it: a `plan` from the graph gives subgoals, and the `executor` plays them in the engine.
//! `flood_fill` and `explore` need no plan. `trim` shortens what is found, and a `route` tells it.
//!
//! ```
//! use std::sync::Arc;
//!
//! use mudlark_engine::Dice;
//! use mudlark_solve::{Goal, Options, Search};
//!
//! let sample = std::fs::read_to_string("../../worlds/SAMPLE.TXT")?;
//! let files = mudlark_muddl::LIBRARY.iter().copied().chain([("SAMPLE.TXT", &*sample)]);
//! let world = Arc::new(mudlark_muddl::Bundle::from_files(files).load(Some("sample"))?);
//! let goals: Vec<_> = Goal::rooms(&world).chain(Goal::treasures(&world)).collect();
//! let search = Search::from_start(&world, &[], Dice::seeded(1), &goals, &Options::default());
//! let mut search = search.ok_or("nobody can join")?;
//! while search.run(10_000) {}
//! assert!(goals.iter().all(|&goal| search.route(goal).is_some()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod attempt;
mod basic_moves;
mod estimates;
mod executor;
mod explore;
mod facts;
mod flood_fill;
mod goal;
mod model;
mod plan;
mod plan_input;
mod play;
pub mod proof;
mod random;
mod route;
mod search;
mod shared;
mod target;
mod trim;

pub use goal::Goal;
pub use route::{Route, Step};
pub use search::{Options, Search};
