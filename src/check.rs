//! `mudlark check`: loads a world, and reports its census and everything that is wrong with it.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::builder::PossibleValuesParser;
use mudlark_authoring::lint::{codes, lint_for};
use mudlark_muddl::{Census, Diagnostic, Dialect, LoadError, Object, Severity, World, printable};
use mudlark_text::counted;
use serde::Serialize;

use crate::data_dir;
use crate::locate::{Located, locate};

/// More warnings than this scroll off a screen, so they are counted by code.
const MOST_WITHOUT_SUMMARY: usize = 5;

/// Look for faults in a world, and count what is in it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mudlark check MUD1-master.zip
  mudlark check mud1:valley --json
  mudlark check mud1 --only never-matches,shadowed-rule")]
pub(crate) struct Arguments {
    /// A world file, a folder, a ZIP or an installed name; add :NAME to pick among its worlds
    world: Option<String>,
    /// Print the counts and the diagnostics as one JSON object
    #[arg(long)]
    json: bool,
    /// Fail if there are warnings, as if they were errors
    #[arg(long, value_name = "WHAT")]
    deny: Option<Denied>,
    /// Report only the warnings with these codes, and any errors
    #[arg(long, value_name = "CODE", value_delimiter = ',', hide_possible_values = true)]
    #[arg(value_parser = PossibleValuesParser::new(codes()))]
    only: Vec<String>,
    /// Leave out the warnings with these codes
    #[arg(long, value_name = "CODE", value_delimiter = ',', hide_possible_values = true)]
    #[arg(value_parser = PossibleValuesParser::new(codes()))]
    allow: Vec<String>,
}

impl Arguments {
    fn wants(&self, code: &str) -> bool {
        let has = |codes: &[String]| codes.iter().any(|it| it == code);
        (self.only.is_empty() || has(&self.only)) && !has(&self.allow)
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Denied {
    Warnings,
}

pub(crate) fn run(arguments: &Arguments, data: Option<&Path>) -> anyhow::Result<ExitCode> {
    let loaded = match locate(arguments.world.as_deref(), &data_dir::resolve(data)?) {
        Ok(located) => {
            located.load_until_exit().map(|world| (warnings(world, &located, arguments), world))
        }
        Err(error) => Err(error.downcast().unwrap_or_else(|error| {
            LoadError::from(Diagnostic::new(Severity::Error, "no-world", error.to_string()))
        })),
    };
    let (world, diagnostics) = match &loaded {
        Ok((warnings, world)) => (Some(*world), warnings.as_slice()),
        Err(error) => (None, error.diagnostics()),
    };
    if arguments.json {
        write_json(world, diagnostics)?;
    } else {
        write_diagnostics(diagnostics)?;
        world.map(write_census).transpose()?;
    }
    let passes = world.is_some() && (arguments.deny.is_none() || diagnostics.is_empty());
    Ok(if passes { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// The world is judged with those beside it.
fn warnings(world: &World, located: &Located, arguments: &Arguments) -> Vec<Diagnostic> {
    let others = located.neighbours(world);
    lint_for(world, &others.iter().collect::<Vec<_>>(), &|code| arguments.wants(code))
}

fn write_diagnostics(diagnostics: &[Diagnostic]) -> io::Result<()> {
    let mut out = anstream::stderr().lock();
    for diagnostic in diagnostics {
        out.write_all(format!("{}\n\n", diagnostic.coloured()).as_bytes())?;
    }
    let mut counts = BTreeMap::<_, usize>::new();
    diagnostics.iter().for_each(|it| *counts.entry(it.code).or_default() += 1);
    let are_warnings = diagnostics.iter().all(|it| it.severity == Severity::Warning);
    if are_warnings && counts.len() > 1 && diagnostics.len() > MOST_WITHOUT_SUMMARY {
        counts.iter().try_for_each(|(code, count)| writeln!(out, "{count:>7} {code}"))?;
        writeln!(out, "To see one kind, add `--only CODE`.")?;
    }
    let tally = [Severity::Error, Severity::Warning].into_iter().filter_map(|severity| {
        let count = diagnostics.iter().filter(|it| it.severity == severity).count();
        (count > 0).then(|| counted(count, severity.name()))
    });
    match tally.collect::<Vec<_>>().join(" and ").as_str() {
        "" => Ok(()),
        tally => writeln!(out, "Found {tally}."),
    }
}

fn write_census(world: &World) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    let (name, census) = (printable(world.name()), world.census());
    if world.dialect() == Dialect::Modern {
        // The rest of the census is mostly of the library.
        let is_written = |it: &&Object| !world[it.kind].name.starts_with('$');
        let things = world.objects().iter().map(|(_, it)| it).filter(is_written).count();
        let (rooms, things) = (counted(census.rooms, "room"), counted(things, "thing"));
        writeln!(out, "The world {name} loads, with {rooms} and {things}.")?;
        return out.flush();
    }
    writeln!(out, "The world {name} loads ({} dialect).", world.dialect().year())?;
    for (count, what) in [
        (census.rooms, "rooms"),
        (census.maps, "maps"),
        (census.classes, "classes"),
        (census.object_words, "object words"),
        (census.motions, "motion words"),
        (census.objects, "objects"),
        (census.mobiles, "mobiles among them"),
        (census.rules, "rules"),
        (census.exits, "exits"),
        (census.demons, "demons"),
        (census.text_entries, "text entries"),
        (census.texts, "distinct texts"),
    ] {
        writeln!(out, "{count:>7} {what}")?;
    }
    out.flush()
}

fn write_json(world: Option<&World>, diagnostics: &[Diagnostic]) -> io::Result<()> {
    let counts = world.map(|world| {
        let Census { rooms, objects, mobiles, classes, rules, exits, demons, texts, .. } =
            world.census();
        Counts { rooms, objects, mobiles, classes, rules, exits, demons, texts }
    });
    let report = Report { counts, diagnostics: diagnostics.iter().map(Into::into).collect() };
    let mut out = BufWriter::new(io::stdout().lock());
    serde_json::to_writer(&mut out, &report)?;
    writeln!(out)?;
    out.flush()
}

/// The JSON form, which is kept apart from the loader's types because it must never change.
#[derive(Serialize)]
struct Report<'a> {
    counts: Option<Counts>,
    diagnostics: Vec<Finding<'a>>,
}

#[derive(Serialize)]
struct Counts {
    rooms: usize,
    objects: usize,
    mobiles: usize,
    classes: usize,
    rules: usize,
    exits: usize,
    demons: usize,
    texts: usize,
}

#[derive(Serialize)]
struct Finding<'a> {
    severity: &'a str,
    code: &'a str,
    file: Option<&'a str>,
    line: Option<usize>,
    column: Option<usize>,
    message: &'a str,
    help: Option<&'a str>,
}

impl<'a> From<&'a Diagnostic> for Finding<'a> {
    fn from(diagnostic: &'a Diagnostic) -> Self {
        let place = diagnostic.excerpts.first();
        Self {
            severity: diagnostic.severity.name(),
            code: diagnostic.code,
            file: place.map(|place| place.file.as_str()),
            line: place.map(|place| place.line),
            column: place.map(|place| place.column),
            message: &diagnostic.message,
            help: diagnostic.help.as_deref(),
        }
    }
}
