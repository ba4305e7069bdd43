//! `mudlark play`: a game for one, at the terminal or from a pipe.

mod console;
mod debug;
mod new_file;
mod transcript;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Context;
use mudlark_engine::Name;
use mudlark_host::solo::{Options, Solo};
use mudlark_muddl::{Sex, decode};
use mudlark_text::printable_path;

use crate::files::read_at_most;
use crate::terminal::Input;
use crate::{data_dir, locate};
use console::Console;

const SECOND: Duration = Duration::from_secs(1);
/// The most seconds that piped input skips for a sleeper.
const LONGEST_SLEEP: usize = 900;
const MOST_SAVE_MEBIBYTES: usize = 256;

/// Play alone, carrying on from where you stopped
#[derive(clap::Args, Default)]
#[command(after_help = "Examples:
  mudlark play mud1
  mudlark play MUD1-master.zip --name ada --sex female --new
  mudlark play mud1 --import ada-mud.json
  mudlark play my-world --debug")]
pub(crate) struct Arguments {
    /// A world's file, folder, ZIP or installed name [default: the bundled world]
    world: Option<String>,

    /// The persona to play: one to nine letters [default: ask]
    #[arg(long)]
    name: Option<Name>,

    /// The persona's sex, if it is new [default: ask]
    #[arg(long, ignore_case = true)]
    sex: Option<SexArgument>,

    /// Make a new game's dice repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Start the world afresh, keeping the persona and the books
    #[arg(long)]
    new: bool,

    /// Carry on from a file that /export wrote, here or on a published page
    #[arg(long, value_name = "FILE", conflicts_with_all = ["name", "sex", "seed", "new", "debug"])]
    import: Option<PathBuf>,

    /// Play as an author, with /why, /undo, /reload, /record and more. Nothing is saved
    #[arg(long)]
    debug: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum SexArgument {
    #[value(alias = "m")]
    Male,
    #[value(alias = "f")]
    Female,
}

impl From<SexArgument> for Sex {
    fn from(sex: SexArgument) -> Self {
        match sex {
            SexArgument::Male => Self::Male,
            SexArgument::Female => Self::Female,
        }
    }
}

pub(crate) fn run(arguments: Arguments, data: Option<&Path>) -> anyhow::Result<ExitCode> {
    let data = data_dir::resolve(data)?;
    let mut options = Options::default();
    (options.name, options.seed, options.fresh) = (arguments.name, arguments.seed, arguments.new);
    options.sex = arguments.sex.map(Sex::from);
    if arguments.debug {
        return debug::run(arguments.world, data, &options).map(|()| ExitCode::SUCCESS);
    }

    let worlds = locate::locate(arguments.world.as_deref(), &data)?.load_linked()?;
    let mut console = Console::open(&data)?;
    let mut solo = Solo::open(&data, worlds, options, &mut console)?;
    if let Some(path) = &arguments.import {
        let save = read_at_most(path, MOST_SAVE_MEBIBYTES, "a save").map(|bytes| decode(&bytes));
        let imported = save.and_then(|json| Ok(solo.import(&json, &mut console)?));
        imported.with_context(|| printable_path(path))?;
    }
    let played = play(&mut solo, &mut console);
    // However play ended, even by a closed pipe, the game is saved.
    solo.pause(&mut console)?;
    played?;
    console.close()?;
    Ok(ExitCode::SUCCESS)
}

fn play(solo: &mut Solo, console: &mut Console) -> anyhow::Result<()> {
    let mut is_insistent = false;
    while !solo.is_over() {
        // Only a pipe that has been silent for a whole second lets the world move.
        let due = solo.time_to_wait().filter(|_| console.is_interactive());
        let (input, waited) = console.wait(due.map_or(SECOND, |due| due.min(SECOND)))?;
        // Piped lines take no time, so that a seed and a script always give the same game.
        if input.is_none() || console.is_interactive() {
            solo.pass_time(waited, console)?;
        }
        match input {
            None => {}
            Some(Input::Line(line)) => {
                if !console.is_interactive() {
                    sleep_through(solo, console)?;
                }
                is_insistent = false;
                solo.hear(&line, console)?;
            }
            Some(Input::TooLong) => solo.refuse_long_line(console),
            Some(Input::Interrupted | Input::Ended)
                if console.is_interactive() && !is_insistent =>
            {
                is_insistent = true;
                solo.try_to_pause(console);
                if !solo.is_over() {
                    console.say("Press that again to leave even so.");
                }
            }
            Some(Input::Interrupted | Input::Ended | Input::HungUp) => break,
        }
    }
    Ok(())
}

fn sleep_through(solo: &mut Solo, console: &mut Console) -> anyhow::Result<()> {
    for _ in 0..LONGEST_SLEEP {
        if !solo.is_asleep() {
            break;
        }
        solo.pass_time(SECOND, console)?;
    }
    Ok(())
}
