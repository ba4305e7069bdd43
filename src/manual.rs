//! `mudlark completions` and `mudlark manual`, both made from the definition of the command line.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use clap::Command;
use clap_complete::Shell;

/// Print a script that teaches a shell to complete mudlark's commands
#[derive(clap::Args)]
#[command(after_help = "Examples:
  source <(mudlark completions bash)
  mudlark completions fish > ~/.config/fish/completions/mudlark.fish")]
pub(crate) struct Completions {
    /// The shell to teach
    shell: Shell,
}

/// Print the manual page, or write one for each command
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mudlark manual | man -l -
  mudlark manual ~/.local/share/man/man1")]
pub(crate) struct Pages {
    /// The folder to write mudlark.1, mudlark-play.1 and the rest in
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
}

impl Completions {
    pub(crate) fn print(&self, mut program: Command) -> anyhow::Result<ExitCode> {
        // The generator panics if it cannot write, as it cannot to a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, "mudlark", &mut script);
        io::stdout().write_all(&script)?;
        Ok(ExitCode::SUCCESS)
    }
}

impl Pages {
    pub(crate) fn write(&self, program: Command) -> anyhow::Result<ExitCode> {
        match &self.folder {
            None => clap_mangen::Man::new(program).render(&mut io::stdout())?,
            Some(folder) => fs::create_dir_all(folder)
                .and_then(|()| clap_mangen::generate_to(program, folder))
                .with_context(|| format!("cannot write the manual in {}", folder.display()))?,
        }
        Ok(ExitCode::SUCCESS)
    }
}
