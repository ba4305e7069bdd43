//! `mudlark solve`: finds how to reach each room and score each treasure.

mod goals;
mod report;
mod scripts;
mod threads;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::Context;
use clap::value_parser;
use mudlark_authoring::lint::lint_for;
use mudlark_engine::Dice;
use mudlark_muddl::{Diagnostic, World};
use mudlark_solve::proof::Proofs;
use mudlark_solve::{Options, Search};
use mudlark_text::printable_path;
use serde::Serialize;

use crate::data_dir;
use crate::locate::locate;
use goals::{Entry, Verdict};
use report::Report;
use scripts::Scripts;

/// The lints that rest on proofs.
const PROVED: [&str; 3] = ["unreachable-room", "never-created", "unscorable-treasure"];

/// Find how to reach each room and score each treasure, or prove that nobody can
#[derive(clap::Args)]
#[command(after_help = "The exit status is 1 if something is proved impossible.

Examples:
  mudlark solve cove.muddl
  mudlark solve mud1 --output ways && mudlark run --world mud1 ways/treasure-crown.txt
  mudlark solve --to teapot | mudlark run -")]
pub(crate) struct Arguments {
    /// A world file, a folder, a ZIP or an installed name; add :NAME to pick among its worlds
    world: Option<String>,
    /// Stop after this long, with whatever has been found
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = value_parser!(u32).range(1..))]
    seconds: u32,
    /// The seed for the game's dice
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Make every roll land P% of the way up its range, as a script's /dice does
    #[arg(long, value_name = "P", conflicts_with = "seed", value_parser = value_parser!(u8).range(..100))]
    dice: Option<u8>,
    /// Seek only this room or object, and print its script
    #[arg(long, value_name = "ROOM|OBJECT")]
    to: Option<String>,
    /// Write a script for each thing found, into this folder
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Print the results as one JSON object
    #[arg(long)]
    json: bool,
}

/// How the dice fall.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
enum Luck {
    Seed(u64),
    Dice(u8),
}

impl Luck {
    fn dice(self) -> Dice {
        match self {
            Self::Seed(seed) => Dice::seeded(seed),
            Self::Dice(percent) => Dice::constant(percent),
        }
    }
}

/// As a script has it, after the slash.
impl std::fmt::Display for Luck {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Seed(seed) => write!(out, "seed {seed}"),
            Self::Dice(percent) => write!(out, "dice {percent}"),
        }
    }
}

pub(crate) fn run(arguments: &Arguments, data: Option<&Path>) -> anyhow::Result<ExitCode> {
    let began = Instant::now();
    let interrupt = threads::watch_for_interrupt()?;
    let located = locate(arguments.world.as_deref(), &data_dir::resolve(data)?)?;
    let worlds = located.load_linked()?;
    let world = &*worlds.home;
    let mut entries = match &arguments.to {
        Some(name) => vec![goals::named(world, name)?],
        None => goals::all(world),
    };
    let folder = arguments.output.as_deref();
    if let Some(folder) = folder {
        fs::create_dir_all(folder)
            .and_then(|()| tempfile::tempfile_in(folder))
            .with_context(|| format!("cannot write in {}", printable_path(folder)))?;
    }
    let is_single = arguments.to.is_some();
    let faults = prove(world, &located.neighbours(world), &mut entries, is_single);

    let luck = arguments.dice.map_or(Luck::Seed(arguments.seed), Luck::Dice);
    let open = entries.iter().filter(|it| matches!(it.verdict, Verdict::NotFound));
    let goals: Vec<_> = open.map(|it| it.goal).collect();
    let mut search =
        Search::from_start(&worlds.home, &worlds.linked, luck.dice(), &goals, &Options::default())
            .context("a new persona cannot stay in this world, so there is nobody to play it")?;
    let deadline = began + Duration::from_secs(arguments.seconds.into());
    let stopped = threads::search(&mut search, &entries, deadline, &interrupt)?;
    Scripts { worlds: &worlds, luck, folder, are_kept: is_single }.write(&search, &mut entries)?;

    for fault in &faults {
        write!(anstream::stderr(), "{}\n\n", fault.coloured())?;
    }
    let seconds = (began.elapsed().as_secs_f64() * 10.0).round() / 10.0;
    let report = Report { world: world.name(), luck, seconds, stopped, goals: &entries };
    let mut out = io::stdout().lock();
    match &entries[..] {
        _ if arguments.json => writeln!(out, "{}", serde_json::to_string(&report)?)?,
        [entry] if is_single => report.write_one(&mut out, entry)?,
        _ => report.write_all(&mut out, folder)?,
    }
    Ok(if faults.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Marks what is impossible, and returns the lines to blame. A whole world is judged as `check`
/// judges it, so that a room which its author allows to be out of reach is no fault.
fn prove(
    world: &World,
    neighbours: &[World],
    entries: &mut [Entry],
    is_single: bool,
) -> Vec<Diagnostic> {
    if Proofs::is_beyond(world) {
        return Vec::new();
    }
    let neighbours: Vec<_> = neighbours.iter().collect();
    let (mut proofs, mut faults) = (Proofs::new(world, &neighbours), Vec::new());
    for entry in entries {
        if let Some(proof) = entry.goal.to_prove().and_then(|goal| proofs.proof(goal)) {
            entry.verdict = Verdict::impossible(world, &proof);
            faults.extend(is_single.then(|| proof.diagnostic(world, "impossible")));
        }
    }
    if is_single { faults } else { lint_for(world, &neighbours, &|code| PROVED.contains(&code)) }
}
