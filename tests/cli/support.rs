//! Runs the program in a scratch folder, with a data folder of its own.

use std::fs;
use std::io::{BufRead, BufReader, Lines, Write};
use std::path::{Path, PathBuf};
use std::process::{self, Child, ChildStdout, Command, Stdio};
use std::thread;

use tempfile::TempDir;

/// A scratch folder: the program's working directory, with its data folder at `data`.
pub(crate) struct Sandbox(TempDir);

/// What a finished run left behind.
#[derive(Debug)]
pub(crate) struct Output {
    pub(crate) status: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

pub(crate) struct Running {
    pub(crate) child: Child,
    pub(crate) lines: Lines<BufReader<ChildStdout>>,
}

impl Running {
    pub(crate) fn send(&mut self, text: &str) {
        // In one write, since the program may exit as soon as it has read the first line.
        self.child.stdin.as_mut().unwrap().write_all(format!("{text}\n").as_bytes()).unwrap();
    }

    /// A debug session's reply to any lines. A command that changes nothing marks the end of it.
    pub(crate) fn reply(&mut self, typed: Option<&str>) -> impl Iterator<Item = String> {
        self.send(&typed.map_or("/clock off".into(), |typed| format!("{typed}\n/clock off")));
        self.lines.by_ref().map(Result::unwrap).take_while(|line| line != "The clock is stopped.")
    }
}

impl Sandbox {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// With a new world, `orchard`.
    pub(crate) fn orchard() -> Self {
        let sandbox = Self::new();
        sandbox.run(&["new", "orchard"]).success();
        sandbox
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The program, started with a pipe at each end.
    pub(crate) fn spawn(&self, arguments: &[&str]) -> Running {
        let mut child =
            self.command(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Running { lines: BufReader::new(child.stdout.take().unwrap()).lines(), child }
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Writes a file, and any folders that lead to it.
    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    /// The program, not yet started.
    pub(crate) fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_mudlark"));
        command.args(arguments).current_dir(self.0.path());
        command.env("MUDLARK_DATA", self.path("data")).env_remove("CLICOLOR_FORCE");
        command
    }

    pub(crate) fn run(&self, arguments: &[&str]) -> Output {
        self.run_with_input(arguments, "")
    }

    pub(crate) fn run_with_input(&self, arguments: &[&str], input: impl AsRef<[u8]>) -> Output {
        let mut command = self.command(arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
        let output = thread::scope(|scope| {
            // The program may rightly exit before it has read everything.
            scope.spawn(move || stdin.write_all(input).ok());
            child.wait_with_output().unwrap()
        });
        output.into()
    }
}

impl From<process::Output> for Output {
    fn from(output: process::Output) -> Self {
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        Self { status: output.status.code(), stdout, stderr }
    }
}

impl Output {
    /// The standard output of a run that must have succeeded.
    #[track_caller]
    pub(crate) fn success(&self) -> &str {
        assert_eq!(self.status, Some(0), "{self:#?}");
        &self.stdout
    }

    /// The standard error of a run that must have refused its input.
    #[track_caller]
    pub(crate) fn failure(&self) -> &str {
        assert_eq!(self.status, Some(1), "{self:#?}");
        &self.stderr
    }
}

/// The path of something in `../shared`, for tests marked `#[ignore = "needs ../shared"]`.
#[track_caller]
pub(crate) fn shared(name: &str) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared").join(name);
    assert!(path.exists(), "{} is missing", path.display());
    path.to_str().unwrap().to_owned()
}

#[track_caller]
pub(crate) fn assert_shows(shown: &str, phrases: &[&str]) {
    let mut rest = shown;
    for phrase in phrases {
        let found = rest.split_once(phrase);
        rest = found.unwrap_or_else(|| panic!("{phrase:?} is missing or misplaced:\n{shown}")).1;
    }
}
