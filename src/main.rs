//! The `mudlark` program: reads the command line and hands over to one module per command.

mod admin;
mod bundled;
mod check;
mod data_dir;
mod fetch;
mod files;
mod locate;
mod lsp;
mod manual;
mod map;
mod new;
mod persona;
mod play;
mod publish;
mod run;
mod serve;
mod shell;
mod solve;
mod terminal;
mod walk;
#[cfg(windows)]
mod windows_close;
mod wumpus;

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

/// Plays Essex MUD1 worlds and Hunt the Wumpus.
#[derive(Parser)]
#[command(
    version,
    after_help = "With no command, it plays Foreshore, the bundled world.

Examples:
  mudlark
  mudlark fetch mud1 && mudlark play mud1
  mudlark serve mud1
  mudlark wumpus
  mudlark new cove.muddl && mudlark play cove.muddl"
)]
struct Arguments {
    /// Keep installed worlds, personas and saved games in this folder [env: MUDLARK_DATA]
    #[arg(long, global = true, value_name = "DIR")]
    data: Option<PathBuf>,

    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Arguments),
    Serve(serve::Arguments),
    Admin(admin::Arguments),
    Persona(persona::Arguments),
    Check(check::Arguments),
    Fetch(fetch::Arguments),
    Lsp(lsp::Arguments),
    Map(map::Arguments),
    New(new::Arguments),
    Publish(publish::Arguments),
    Walk(walk::Arguments),
    Run(run::Arguments),
    Solve(solve::Arguments),
    Wumpus(Box<wumpus::Arguments>),
    Completions(manual::Completions),
    Manual(manual::Pages),
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let is_filter = arguments.command.as_ref().is_none_or(is_filter);
    match dispatch(arguments) {
        Ok(status) => status,
        Err(error) if is_closed_pipe(&error) && is_filter => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => {
            anstream::eprintln!("mudlark: stopped early, because its output was closed");
            ExitCode::FAILURE
        }
        Err(error) => {
            anstream::eprintln!("mudlark: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn dispatch(arguments: Arguments) -> anyhow::Result<ExitCode> {
    let variable = || std::env::var_os("MUDLARK_DATA").filter(|it| !it.is_empty());
    let data = arguments.data.or_else(|| variable().map(PathBuf::from));
    let data = data.as_deref();
    match arguments.command {
        Some(Command::Check(arguments)) => check::run(&arguments, data),
        Some(Command::Fetch(arguments)) => fetch::run(&arguments, data),
        Some(Command::Lsp(_)) => lsp::run(data),
        Some(Command::Map(arguments)) => map::run(&arguments, data),
        Some(Command::New(arguments)) => new::run(&arguments),
        Some(Command::Publish(arguments)) => publish::run(&arguments, data),
        Some(Command::Walk(arguments)) => walk::run(&arguments, data),
        Some(Command::Run(arguments)) => run::run(&arguments, data),
        Some(Command::Solve(arguments)) => solve::run(&arguments, data),
        Some(Command::Wumpus(arguments)) => wumpus::run(*arguments, data),
        Some(Command::Play(arguments)) => play::run(arguments, data),
        Some(Command::Serve(arguments)) => serve::run(arguments, data),
        Some(Command::Admin(arguments)) => admin::run(arguments, data),
        Some(Command::Persona(arguments)) => persona::run(arguments, data),
        Some(Command::Completions(completions)) => completions.print(Arguments::command()),
        Some(Command::Manual(pages)) => pages.write(Arguments::command()),
        None => play::run(play::Arguments::default(), data),
    }
}

/// Whether its output is all that a command is for, so that a reader may stop when it has enough.
/// The others have work to finish, or a verdict to give.
fn is_filter(command: &Command) -> bool {
    match command {
        Command::Play(_) | Command::Map(_) | Command::Completions(_) | Command::Manual(_) => true,
        Command::Admin(arguments) => arguments.is_filter(),
        Command::Persona(arguments) => arguments.is_filter(),
        Command::Run(arguments) => arguments.is_filter(),
        Command::Serve(arguments) => arguments.print_config,
        Command::Wumpus(arguments) => arguments.is_filter(),
        _ => false,
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
