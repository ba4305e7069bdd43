//! `mudlark serve` and `mudlark persona`, over real sockets. The rules that need simulated time are
//! tested in the server crate.

mod admin;
#[cfg(target_os = "linux")]
mod clients;
mod limits;
mod persona;
mod protocol;
mod running;
mod saving;

use std::fs;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use crate::support::Sandbox;

const PATIENCE: Duration = Duration::from_secs(60);
const PASSWORD: &str = "Low Tide 86";
const WORLD_FILE: &str = "quay/QUAY.TXT";

/// A sandbox with the sample world in `quay`, where `earn` scores 100.
fn quay() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run(&["new", "quay"]).success();
    edit_world(&sandbox, "@libact", "action\tearn\tnone\tnone\texp\tnull\t100\t200\n@libact");
    sandbox
}

fn edit_world(sandbox: &Sandbox, old: &str, new: &str) {
    let text = fs::read_to_string(sandbox.path(WORLD_FILE)).unwrap();
    assert!(text.contains(old), "{old}");
    // A server may be reading it.
    sandbox.write("edited", text.replacen(old, new, 1));
    fs::rename(sandbox.path("edited"), sandbox.path(WORLD_FILE)).unwrap();
}

/// Output that is gathered as it comes, each byte as one character.
struct Stream {
    chunks: Receiver<Vec<u8>>,
    unread: String,
}

impl Stream {
    fn new(mut source: impl Read + Send + 'static) -> Self {
        let (sender, chunks) = mpsc::channel();
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(count @ 1..) = source.read(&mut buffer)
                && sender.send(buffer[..count].to_vec()).is_ok()
            {}
        });
        Self { chunks, unread: String::new() }
    }

    /// Returns whether there was more.
    #[track_caller]
    fn gather(&mut self, deadline: Instant, awaited: &str) -> bool {
        match self.chunks.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Ok(chunk) => self.unread.extend(chunk.into_iter().map(char::from)),
            Err(RecvTimeoutError::Disconnected) => return false,
            Err(RecvTimeoutError::Timeout) => panic!("no {awaited:?} in {:?}", self.unread),
        }
        true
    }

    /// Everything up to the end of `text`.
    #[track_caller]
    fn until(&mut self, text: &str) -> String {
        let deadline = Instant::now() + PATIENCE;
        loop {
            if let Some(start) = self.unread.find(text) {
                return self.unread.drain(..start + text.len()).collect();
            }
            assert!(self.gather(deadline, text), "ended without {text:?}: {:?}", self.unread);
        }
    }

    /// Everything up to the end.
    #[track_caller]
    fn rest(&mut self) -> String {
        let deadline = Instant::now() + PATIENCE;
        while self.gather(deadline, "end") {}
        std::mem::take(&mut self.unread)
    }
}

/// A program that is killed when this is dropped.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

struct Server {
    #[cfg_attr(not(unix), expect(dead_code, reason = "with no signals, it is only dropped"))]
    process: Process,
    port: u16,
    /// What it printed on starting.
    banner: String,
    log: Stream,
}

impl Server {
    /// Serves the quay, with these lines in its settings file.
    fn start(sandbox: &Sandbox, settings: &str) -> Self {
        sandbox.write("serve.toml", settings);
        Self::with_arguments(sandbox, &["quay", "--config", "serve.toml"])
    }

    fn with_arguments(sandbox: &Sandbox, arguments: &[&str]) -> Self {
        let mut command = sandbox.command(&["serve", "--telnet", "127.0.0.1:0", "--http", "0"]);
        command.args(arguments).env_remove("MUDLARK_LOG");
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (out, log) = (child.stdout.take().unwrap(), child.stderr.take().unwrap());
        let (process, log) = (Process(child), Stream::new(log));
        let banner = Stream::new(out).until("saves everyone and stops.\n");
        Self { process, port: port_after("telnet 127.0.0.1 ", &banner), banner, log }
    }

    fn socket(&self) -> TcpStream {
        TcpStream::connect(("127.0.0.1", self.port)).unwrap()
    }

    fn connect(&self) -> Player {
        let socket = self.socket();
        Player { screen: Stream::new(socket.try_clone().unwrap()), keys: Box::new(socket) }
    }

    fn guest(&self) -> Player {
        let mut player = self.connect();
        player.says("guest", "Welcome");
        player
    }

    fn create(&self, name: &str) -> Player {
        let mut player = self.connect();
        player.create(name);
        player
    }

    fn log_in(&self, name: &str, password: &str) -> Player {
        let mut player = self.connect();
        player.says(&format!("{name}\r\n{password}"), "Welcome");
        player
    }

    #[cfg(unix)]
    fn pid(&self) -> rustix::process::Pid {
        rustix::process::Pid::from_child(&self.process.0)
    }
}

fn port_after(text: &str, banner: &str) -> u16 {
    let (_, rest) = banner.split_once(text).unwrap_or_else(|| panic!("{banner}"));
    rest.split_whitespace().next().unwrap().parse().unwrap()
}

struct Player {
    screen: Stream,
    keys: Box<dyn Write>,
}

impl Player {
    /// Plays through another program.
    #[cfg(target_os = "linux")]
    fn by_way_of(command: &mut std::process::Command) -> (Self, Process) {
        let spawned = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = spawned.unwrap_or_else(|error| panic!("{command:?}: {error}"));
        let (keys, screen) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        (Self { screen: Stream::new(screen), keys: Box::new(keys) }, Process(child))
    }

    fn sends(&mut self, bytes: &[u8]) {
        self.keys.write_all(bytes).unwrap();
    }

    #[track_caller]
    fn sees(&mut self, text: &str) -> String {
        self.screen.until(text)
    }

    /// Types a line, and returns what is shown up to the end of `reply`.
    #[track_caller]
    fn says(&mut self, line: &str, reply: &str) -> String {
        self.sends(format!("{line}\r").as_bytes());
        self.sees(reply)
    }

    /// Returns all that was shown.
    #[track_caller]
    fn create(&mut self, name: &str) -> String {
        let mut shown = self.sees("name?");
        for (answer, next) in [
            (name, "male or female?"),
            ("f", "password:"),
            (PASSWORD, "again:"),
            (PASSWORD, "Welcome"),
        ] {
            shown += &self.says(answer, next);
        }
        shown
    }
}

/// One row of `mudlark persona show`.
#[track_caller]
fn stored(sandbox: &Sandbox, name: &str, label: &str) -> String {
    let shown = sandbox.run(&["persona", "show", name]);
    let row = shown.success().lines().find_map(|line| line.strip_prefix(label));
    row.unwrap().trim().to_owned()
}
