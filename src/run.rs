//! `mudlark run`: plays scenario scripts.

use std::fs::File;
use std::io::{self, BufRead, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, ensure};
use mudlark_authoring::script::Runner;
use mudlark_muddl::{decode, printable};

use crate::{data_dir, locate};

const MOST_SCRIPT_BYTES: u64 = 16 << 20;

/// Play scenario scripts, each in a new world
#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A world's file, folder, ZIP or installed name [default: the bundled world]
    #[arg(long)]
    world: Option<String>,

    /// Print a JSON record for each step, instead of a transcript
    #[arg(long)]
    json: bool,

    /// A script's file, or - to play standard input as it arrives
    #[arg(required = true, value_name = "SCRIPT")]
    scripts: Vec<PathBuf>,
}

pub(crate) fn run(arguments: &Arguments, data: Option<&Path>) -> anyhow::Result<ExitCode> {
    let worlds =
        locate::locate(arguments.world.as_deref(), &data_dir::resolve(data)?)?.load_linked()?;
    let mut out = BufWriter::new(io::stdout().lock());
    for script in &arguments.scripts {
        let mut runner = Runner::new(Arc::clone(&worlds.home), &worlds.linked);
        let mut step = |line: &str, out: &mut BufWriter<_>| -> anyhow::Result<()> {
            match runner.step(line)? {
                Some(record) if arguments.json => {
                    writeln!(out, "{}", serde_json::to_string(&record)?)?
                }
                Some(record) => write!(out, "{record}")?,
                None => {}
            }
            Ok(())
        };
        let played = if script == Path::new("-") {
            stream(|line| step(line, &mut out).and_then(|()| Ok(out.flush()?)))
        } else {
            read(script).and_then(|text| text.lines().try_for_each(|line| step(line, &mut out)))
        };
        out.flush()?;
        played.with_context(|| printable(&script.to_string_lossy()))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn read(script: &Path) -> anyhow::Result<String> {
    let mut bytes = Vec::new();
    File::open(script)?.take(MOST_SCRIPT_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MOST_SCRIPT_BYTES, "a script is at most 16 MiB");
    Ok(decode(&bytes))
}

fn stream(mut step: impl FnMut(&str) -> anyhow::Result<()>) -> anyhow::Result<()> {
    let (mut input, mut line) = (io::stdin().lock(), Vec::new());
    while input.by_ref().take(MOST_SCRIPT_BYTES + 1).read_until(b'\n', &mut line)? > 0 {
        ensure!(line.len() as u64 <= MOST_SCRIPT_BYTES, "a line is at most 16 MiB");
        step(&decode(&line))?;
        line.clear();
    }
    Ok(())
}
