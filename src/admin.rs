//! `mudlark admin`: keeps order on a server that is running.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use mudlark_engine::Name;
use mudlark_server::{Operator, Order};
use mudlark_store::parse_duration;
use mudlark_text::{printable_lines, printable_path};

use crate::data_dir;
use crate::persona::{Discipline, realm};

/// Keep order on a running server, in all of its worlds
#[derive(clap::Args)]
#[command(
    after_help = "It reaches the server through the data folder, so only someone with that can use it.

Examples:
  mudlark admin who
  mudlark admin announce The quiz starts at eight.
  mudlark admin mute bob --for 1h --reason \"shouting\"
  mudlark admin stop --in 5m"
)]
pub(crate) struct Arguments {
    /// The world that is being served [default: the only one that is]
    #[arg(long, global = true)]
    world: Option<String>,

    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List the players, with their addresses and rooms
    Who,
    /// Tell everyone something
    Announce {
        #[arg(required = true)]
        text: Vec<String>,
    },
    /// Save a player and send them away. They may come back
    Kick {
        name: Name,
        /// What they are told
        #[arg(long, value_name = "TEXT")]
        reason: Option<String>,
    },
    #[command(flatten)]
    Discipline(Discipline),
    /// Make the world new, after a warning
    Reset,
    /// Read the settings, the certificate and the world's files again, with nobody moved
    Reload,
    /// Save everyone and stop
    Stop {
        /// Give this much warning, such as 30s or 5m
        #[arg(long = "in", value_name = "TIME", value_parser = parse_duration)]
        delay: Option<Duration>,
        /// Call off a stop
        #[arg(long, conflicts_with = "delay")]
        cancel: bool,
    },
}

impl Arguments {
    pub(crate) fn is_filter(&self) -> bool {
        matches!(self.action, Action::Who)
    }
}

pub(crate) fn run(arguments: Arguments, data: Option<&Path>) -> anyhow::Result<ExitCode> {
    let (data, mut out) = (data_dir::resolve(data)?, io::stdout());
    let operator = find_server(arguments.world.as_deref(), &data)?;
    let order = match arguments.action {
        Action::Who => Order::Who,
        Action::Announce { text } => {
            ensure!(!text.concat().trim().is_empty(), "there is nothing to announce");
            Order::Announce(text.join(" "))
        }
        Action::Kick { name, reason } => Order::Kick(name, reason.unwrap_or_default()),
        Action::Reset => Order::Reset,
        Action::Reload => Order::Reload,
        Action::Stop { cancel: true, .. } => Order::CancelStop,
        Action::Stop { delay, .. } => Order::Stop(delay.unwrap_or_default()),
        Action::Discipline(discipline) => {
            discipline.run(&operator, &mut out)?;
            if !operator.is_running() {
                anstream::eprintln!("No server is running. The next to start will keep to this.");
            }
            return Ok(ExitCode::SUCCESS);
        }
    };
    // A reply may quote a world's files.
    let reply =
        operator.order(order).map_err(|error| anyhow!(printable_lines(&error.to_string())))?;
    writeln!(out, "{}", printable_lines(&reply))?;
    Ok(ExitCode::SUCCESS)
}

/// The store of the world that is named, or else of the only server that is running.
fn find_server(world: Option<&str>, data: &Path) -> anyhow::Result<Operator> {
    if world.is_some() {
        return Ok(Operator::open(data, &realm(world, data)?)?);
    }
    let mut running = Operator::running_realms(data);
    let folder = printable_path(data);
    ensure!(
        running.len() < 2,
        "several servers are running from {folder}: pick one with --world WORLD"
    );
    let realm = running.pop().map_or_else(|| realm(None, data).context("no server is running"), Ok);
    Ok(Operator::open(data, &realm?)?)
}
