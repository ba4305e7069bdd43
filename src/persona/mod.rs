//! `mudlark persona`: looks after a served world's personas, even while its server runs.

mod rules;
mod transfer;

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail, ensure};
use mudlark_engine::{Dice, Name, Persona, Role};
use mudlark_server::{Operator, OperatorError, Order};
use mudlark_text::{printable, printable_path};

pub(crate) use rules::Discipline;

use crate::play::SexArgument;
use crate::terminal::{Input, read_piped_line};
use crate::{data_dir, locate};

/// Look after a served world's personas, even while its server runs
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mudlark persona list
  mudlark persona grant ada arch-wizard
  mudlark persona backup monday.sqlite")]
pub(crate) struct Arguments {
    /// The world that was served [default: the only one that has been]
    #[arg(long, global = true)]
    world: Option<String>,

    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List every persona
    List,
    /// Show one persona
    Show { name: Name },
    /// Make a persona a wizard or an arch-wizard
    Grant {
        name: Name,
        #[arg(default_value = "wizard")]
        role: Rank,
    },
    /// Take away all of a persona's powers, or only an arch-wizard's
    Revoke {
        name: Name,
        #[arg(default_value = "wizard")]
        role: Rank,
    },
    /// Set a new password, typed unseen or read from standard input
    Password { name: Name },
    /// Delete a persona
    Delete { name: Name },
    /// Copy the whole store, as it stands at one moment, to a new file
    Backup { file: PathBuf },
    /// Make a persona in advance, with a password typed unseen or read from standard input
    Create { name: Name, sex: SexArgument },
    /// Give a persona another name
    Rename { name: Name, new_name: Name },
    /// Write a persona and its journal as a file
    Export(transfer::Export),
    /// Add a persona that was exported. A server's needs a password, as for `create`
    Import(transfer::Import),
    #[command(flatten)]
    Discipline(Discipline),
    #[command(flatten)]
    Membership(rules::Membership),
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Rank {
    Wizard,
    #[value(aliases = ["archwizard", "arch"])]
    ArchWizard,
}

impl Arguments {
    pub(crate) fn is_filter(&self) -> bool {
        matches!(self.action, Action::List | Action::Show { .. } | Action::Export(_))
    }
}

pub(crate) fn run(arguments: Arguments, data: Option<&Path>) -> anyhow::Result<ExitCode> {
    let data = data_dir::resolve(data)?;
    let world = arguments.world.as_deref();
    let open = || anyhow::Ok(Operator::open(&data, &realm(world, &data)?)?);
    let read = || anyhow::Ok(Operator::open_to_read(&data, &realm(world, &data)?)?);
    let prepare = || anyhow::Ok(Operator::open(&data, &future_realm(world, &data)?)?);
    let mut out = BufWriter::new(io::stdout());
    match arguments.action {
        Action::List => list(&read()?, &mut out)?,
        Action::Show { name } => show(&read()?, name, &mut out)?,
        Action::Grant { name, role } => {
            let operator = open()?;
            operator.set_role(
                name,
                if role == Rank::Wizard { Role::Wizard } else { Role::ArchWizard },
            )?;
            writeln!(out, "{name}'s standing is now: {}.", standing(&operator.persona(name)?))?;
        }
        Action::Revoke { name, role } => {
            let operator = open()?;
            let left = if role == Rank::Wizard { Role::Player } else { Role::Wizard };
            let is_arch = operator.persona(name)?.role == Role::ArchWizard;
            ensure!(is_arch || role == Rank::Wizard, "{name} is not an arch-wizard");
            operator.set_role(name, left)?;
            writeln!(out, "{name}'s standing is now: {}.", standing(&operator.persona(name)?))?;
        }
        Action::Password { name } => {
            let operator = open()?;
            operator.persona(name)?;
            operator.set_password(name, &read_password()?)?;
            writeln!(out, "{name} has a new password.")?;
        }
        Action::Delete { name } => {
            open()?.delete(name)?;
            writeln!(out, "{name} is deleted.")?;
        }
        Action::Backup { file } => {
            mudlark_store::Store::back_up_served(&data, &realm(world, &data)?, &file)?;
            writeln!(out, "The store is copied to {}.", printable_path(&file))?;
        }
        Action::Create { name, sex } => {
            let operator = prepare()?;
            ensure!(operator.persona(name).is_err(), "there is already a persona called {name}");
            check_name(name, operator.realm(), world, &data)?;
            let dice = &mut Dice::seeded(mudlark_store::random_seed());
            operator.create(Persona::rolled(name, sex.into(), dice), &read_password()?)?;
            writeln!(out, "{name} is ready to play.")?;
        }
        Action::Rename { name, new_name } => {
            let operator = open()?;
            check_name(new_name, operator.realm(), world, &data)?;
            operator.rename(name, new_name)?;
            writeln!(out, "{name} is now {new_name}.")?;
        }
        Action::Export(export) => export.run(world, &data)?,
        Action::Import(import) => import.run(world, &data)?,
        Action::Discipline(discipline) => discipline.run(&open()?, &mut out)?,
        Action::Membership(membership) => membership.run(&prepare()?, &mut out)?,
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}

/// The `*persona` name that picks the store.
pub(crate) fn realm(world: Option<&str>, data: &Path) -> anyhow::Result<String> {
    let mut served = Operator::realms(data);
    let folder = printable_path(data);
    if world.is_some() {
        let realm = locate::locate(world, data)?.load()?.persona_file().to_owned();
        ensure!(served.contains(&realm), "that world has not been served from {folder}");
        return Ok(realm);
    }
    let bundled = || Some(locate::locate(None, data).ok()?.load().ok()?.persona_file().to_owned());
    match served.len() {
        0 => bail!(
            "no world has been served from {folder}: run `mudlark serve`, or name another folder with --data"
        ),
        1 => Ok(served.remove(0)),
        _ => match bundled().filter(|realm| served.contains(realm)) {
            Some(realm) => {
                anstream::eprintln!("Using the bundled world. For another, add --world WORLD.");
                Ok(realm)
            }
            None => {
                bail!("several worlds have been served from {folder}: pick one with --world WORLD")
            }
        },
    }
}

/// The same, but a club may be made ready before its world is first served.
fn future_realm(world: Option<&str>, data: &Path) -> anyhow::Result<String> {
    let served = Operator::realms(data);
    if world.is_none() && !served.is_empty() {
        return realm(None, data);
    }
    let realm = locate::locate(world, data)?.load()?.persona_file().to_owned();
    if !served.contains(&realm) {
        let (name, folder) = (printable(&realm), printable_path(data));
        anstream::eprintln!(
            "Starting a store for {name}, which has not been served from {folder}."
        );
    }
    Ok(realm)
}

/// Refuses a name that nobody could log in with, if the world can be found or its server asked.
fn check_name(name: Name, realm: &str, world: Option<&str>, data: &Path) -> anyhow::Result<()> {
    let mut places = [world, Some(realm)].into_iter();
    let load = |place| locate::locate(place, data).ok()?.load().ok();
    if let Some(world) = places.find_map(|it| load(it).filter(|it| it.persona_file() == realm)) {
        ensure!(world.word(name.as_str()).is_none(), "{name} is a word in this world");
    }
    if Operator::running_realms(data).iter().any(|it| it == realm) {
        match Operator::open(data, realm)?.order(Order::CheckName(name)) {
            Ok(_) | Err(OperatorError::NotRunning) => {}
            Err(error) => return Err(error.into()),
        }
    }
    Ok(())
}

fn standing(persona: &Persona) -> &'static str {
    match persona.role {
        Role::ArchWizard => "arch-wizard",
        Role::Wizard => "wizard",
        _ if persona.qualified => "wizard by score",
        _ => "mortal",
    }
}

fn list(operator: &Operator, out: &mut impl Write) -> anyhow::Result<()> {
    writeln!(out, "{:<9} {:>8} {:>6}  {:<15}  LAST SEEN", "NAME", "SCORE", "GAMES", "STANDING")?;
    for persona in operator.personas()? {
        let (name, seen) = (persona.name.to_string(), operator.last_seen(&persona));
        let Persona { score, games, .. } = persona;
        let (standing, seen) = (standing(&persona), seen.as_deref().unwrap_or("-"));
        writeln!(out, "{name:<9} {score:>8} {games:>6}  {standing:<15}  {seen}")?;
    }
    Ok(())
}

fn show(operator: &Operator, name: Name, out: &mut impl Write) -> anyhow::Result<()> {
    let persona = &operator.persona(name)?;
    let rows = [
        ("name", persona.name.to_string()),
        ("sex", persona.sex.name().into()),
        ("standing", standing(persona).into()),
        ("score", persona.score.to_string()),
        ("level", persona.level().to_string()),
        ("strength", persona.strength.to_string()),
        ("dexterity", persona.dexterity.to_string()),
        ("stamina", format!("{} of {}", persona.stamina, persona.max_stamina)),
        ("games", persona.games.to_string()),
        ("last seen", operator.last_seen(persona).unwrap_or("-".into())),
    ];
    Ok(rows.iter().try_for_each(|(label, value)| writeln!(out, "{label:<10} {value}"))?)
}

/// Never from an argument, which other users and the shell's history would see.
fn read_password() -> anyhow::Result<String> {
    if !io::stdin().is_terminal() {
        return match read_piped_line() {
            Input::Line(line) => Ok(line),
            Input::TooLong => bail!("that password is too long"),
            _ => bail!("no password was given"),
        };
    }
    let ask = |prompt| rpassword::prompt_password(prompt).context("no password was given");
    let password = ask("New password: ")?;
    ensure!(ask("Type it again: ")? == password, "those were not the same");
    Ok(password)
}
