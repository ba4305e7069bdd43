//! `mudlark run`: plays scenario scripts, and checks what they expect.

use std::fs;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, ensure};
use mudlark_authoring::script::{Coverage, MOST_SCRIPT_BYTES, Outcome, Runner, bless};
use mudlark_muddl::decode;
use mudlark_text::{counted, printable_path};

use crate::files::read_at_most;
use crate::{data_dir, locate};

/// Play scenario scripts, each in a new world, and check what they expect
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mudlark run --world cove.muddl walkthrough.txt
  mudlark run --world cove.muddl --coverage tests/*.txt")]
pub(crate) struct Arguments {
    /// A world's file, folder, ZIP or installed name [default: the bundled world]
    #[arg(long)]
    world: Option<String>,

    /// Print a JSON record for each step, instead of a transcript
    #[arg(long)]
    json: bool,

    /// Print no transcript: only say whether the expectations were met
    #[arg(long, short, conflicts_with = "json")]
    quiet: bool,

    /// Rewrite the scripts' expectations to say what now happens
    #[arg(long)]
    bless: bool,

    /// List the rooms, exits, rules and texts that no script reached, instead of a transcript
    #[arg(long, value_name = "WHICH", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "own")]
    coverage: Option<Counted>,

    /// A script's file, or - to play standard input as it arrives
    #[arg(required = true, value_name = "SCRIPT")]
    scripts: Vec<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Counted {
    /// Leave out the library
    Own,
    /// Count every file
    All,
}

impl Arguments {
    pub(crate) fn is_filter(&self) -> bool {
        self.coverage.is_some() || self.scripts == [Path::new("-")]
    }
}

pub(crate) fn run(arguments: &Arguments, data: Option<&Path>) -> anyhow::Result<ExitCode> {
    let is_piped = arguments.scripts.iter().any(|script| is_standard_input(script));
    ensure!(!(arguments.bless && is_piped), "--bless rewrites a file, so it cannot take -");
    let worlds =
        locate::locate(arguments.world.as_deref(), &data_dir::resolve(data)?)?.load_linked()?;
    let mut coverage = arguments.coverage.map(|_| Coverage::new(&worlds.home, &worlds.linked));
    let mut all_met = true;
    for script in &arguments.scripts {
        let mut runner = Runner::new(Arc::clone(&worlds.home), &worlds.linked);
        if let Some(coverage) = &mut coverage {
            runner.measure(coverage);
        }
        let name = printable_path(script);
        let played = if arguments.bless {
            update(runner, script, &name)
        } else {
            play(runner, script, &name, arguments)
        };
        all_met &= played.context(name)?;
    }
    if let Some(coverage) = coverage {
        let library = mudlark_muddl::LIBRARY.iter().map(|&(name, _)| name);
        let left_out = library.filter(|_| arguments.coverage == Some(Counted::Own));
        let report = coverage.report(&left_out.collect::<Vec<_>>());
        let json = arguments.json.then(|| serde_json::to_string(&report)).transpose()?;
        let text = json.map_or_else(|| report.to_string(), |json| json + "\n");
        print(&mut io::stdout(), &text, !all_met)?;
    }
    Ok(if all_met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn is_standard_input(script: &Path) -> bool {
    script == Path::new("-")
}

/// A closed pipe ends the program quietly, but must not turn a failing test into a passing one.
fn print(out: &mut impl Write, text: &str, carry_on: bool) -> io::Result<()> {
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if carry_on && error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}

/// Returns whether every expectation was met.
fn play(mut runner: Runner, script: &Path, name: &str, how: &Arguments) -> anyhow::Result<bool> {
    let (is_streamed, is_shown) = (is_standard_input(script), !how.quiet && how.coverage.is_none());
    let (mut unprinted, mut has_steps) = (String::new(), false);
    let mut step = |line: &str, is_awaited: bool| -> anyhow::Result<()> {
        if is_shown && how.json {
            if let Some(record) = runner.step(line)? {
                has_steps = true;
                unprinted.extend([&serde_json::to_string(&record)?, "\n"]);
            }
        } else if runner.run_line(line)? {
            has_steps = true;
            if is_shown {
                runner.transcribe(&mut unprinted);
            }
        }
        if is_awaited || unprinted.len() > 1 << 16 {
            let printed = print(&mut io::stdout(), &unprinted, !is_streamed);
            unprinted.clear();
            printed?;
        }
        Ok(())
    };
    let played = if is_streamed {
        stream(step)
    } else {
        read(script).and_then(|bytes| decode(&bytes).lines().try_for_each(|it| step(it, false)))
    };
    print(&mut io::stdout(), &unprinted, true)?;
    // An earlier failure is often the reason why a line cannot be carried out.
    let outcome = runner.finish();
    list_failures(name, &outcome);
    if outcome.unmet == 0 || !played.as_ref().is_err_and(crate::is_closed_pipe) {
        played?;
    }
    ensure!(has_steps, "the script has no steps, so nothing was tested");
    match (outcome.unmet, outcome.met) {
        (0, 0) if !how.quiet => {}
        (0, met) => anstream::eprintln!("{name}: {} met", expectations(met)),
        (unmet, met) => {
            anstream::eprintln!("{name}: {unmet} of {} not met", expectations(unmet + met))
        }
    }
    Ok(outcome.unmet == 0)
}

/// Returns whether every expectation is now met.
fn update(runner: Runner, script: &Path, name: &str) -> anyhow::Result<bool> {
    let old = read(script)?;
    let blessed = bless(runner, &decode(&old))?;
    if blessed.updated > 0 {
        let line_end = if old.contains(&b'\r') { "\r\n" } else { "\n" };
        replace(script, &blessed.script.replace('\n', line_end)).context("it is left as it was")?;
    }
    list_failures(name, &blessed.outcome);
    anstream::eprintln!("{name}: {} updated", expectations(blessed.updated));
    let unmet = blessed.outcome.unmet;
    if unmet > 0 {
        anstream::eprintln!("{name}: {} not met: a ~ line is yours to edit", expectations(unmet));
    }
    Ok(unmet == 0)
}

fn list_failures(name: &str, outcome: &Outcome) {
    for failure in &outcome.failures {
        anstream::eprintln!("{name}:{}: {failure}", failure.line);
    }
}

fn expectations(count: usize) -> String {
    counted(count, "expectation")
}

/// Gives an existing script new text, in one move, so that a fault cannot leave half of either.
pub(crate) fn replace(script: &Path, text: &str) -> anyhow::Result<()> {
    ensure!(text.len() <= MOST_SCRIPT_BYTES, "a script is at most 16 MiB");
    let script = script.canonicalize()?;
    let metadata = fs::metadata(&script)?;
    ensure!(metadata.is_file() && !metadata.permissions().readonly(), "it cannot be written to");
    let mut new = tempfile::NamedTempFile::new_in(script.parent().unwrap_or(&script))?;
    new.write_all(text.as_bytes())?;
    new.as_file().set_permissions(metadata.permissions())?;
    new.as_file().sync_all()?;
    new.persist(&script)?;
    Ok(())
}

fn read(script: &Path) -> anyhow::Result<Vec<u8>> {
    read_at_most(script, MOST_SCRIPT_BYTES >> 20, "a script")
}

/// `step` is told when the next line has yet to arrive, as its writer may be waiting for a reply.
fn stream(mut step: impl FnMut(&str, bool) -> anyhow::Result<()>) -> anyhow::Result<()> {
    let (mut input, mut line) = (BufReader::new(io::stdin()), Vec::new());
    while input.by_ref().take(MOST_SCRIPT_BYTES as u64 + 1).read_until(b'\n', &mut line)? > 0 {
        ensure!(line.len() <= MOST_SCRIPT_BYTES, "a line is at most 16 MiB");
        let is_awaited = !input.buffer().contains(&b'\n');
        decode(&line).lines().try_for_each(|line| step(line, is_awaited))?;
        line.clear();
    }
    Ok(())
}
