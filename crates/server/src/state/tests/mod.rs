//! The server's state in simulated time, with a real store and real hashes but no socket or thread.

mod club;
mod crowds;
mod entry;
mod faults;
mod journals;
mod limits;
mod operator;
mod orders;
mod parts;
mod powers;
mod reloads;
mod resets;
mod restarts;
mod saving;
mod speech;
mod unattended;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::net::IpAddr;
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use mudlark_engine::{Attribute, Name, Persona, Role};
use mudlark_session::fixtures::{edited_wharf, wharf};
use mudlark_session::{Layout, Passage, Prompt, Screen, Worlds};
use mudlark_store::{Sanction, Store};
use tempfile::TempDir;

use super::{ConnectionId, Reply, ServerState, seconds};
use crate::files::Files;
use crate::store_writer::{StoreWriter, Stored};
use crate::{Config, Disconnected, Input, Operator, Order, Ticket, Transport};

const HOME: [u8; 4] = [192, 0, 2, 1];
const ABROAD: [u8; 4] = [198, 51, 100, 1];
const PASSWORD: &str = "Low Tide 86";

/// One end of a connection. A hidden prompt is marked `[hidden]`.
#[derive(Clone)]
struct Client {
    id: ConnectionId,
    line: Rc<RefCell<Line>>,
}

#[derive(Default)]
struct Line {
    inputs: VecDeque<Input>,
    text: String,
    plain: bool,
    /// A browser can keep a ticket.
    is_tab: bool,
    ticket: Option<Ticket>,
    flushes: usize,
    is_closed: bool,
    is_stalled: bool,
    /// Showing this panics.
    poison: Option<&'static str>,
}

impl Screen for Client {
    fn layout(&self) -> Layout {
        let mut layout = Layout::default();
        layout.plain = self.line.borrow().plain;
        layout
    }

    fn set_plain(&mut self, plain: bool) {
        self.line.borrow_mut().plain = plain;
    }

    fn show(&mut self, passage: &Passage) {
        let (layout, mut line) = (self.layout(), self.line.borrow_mut());
        assert!(line.poison.is_none_or(|poison| !passage.text.contains(poison)), "poisoned");
        layout.write(passage, &mut line.text);
    }

    fn ask(&mut self, prompt: Prompt) {
        let mark = if prompt.hidden { "[hidden]" } else { "" };
        self.line.borrow_mut().text.extend([prompt.text, mark]);
    }
}

impl Transport for Client {
    fn next_input(&mut self) -> Option<Input> {
        self.line.borrow_mut().inputs.pop_front()
    }

    fn flush(&mut self) -> Result<(), Disconnected> {
        let mut line = self.line.borrow_mut();
        line.flushes += 1;
        if line.is_stalled { Err(Disconnected) } else { Ok(()) }
    }

    fn close(&mut self) {
        self.line.borrow_mut().is_closed = true;
    }

    fn ticket(&self) -> Option<Ticket> {
        self.line.borrow().ticket
    }

    fn issue_ticket(&mut self) {
        let mut line = self.line.borrow_mut();
        line.ticket = line.is_tab.then(|| Ticket(mudlark_store::random_seed().into()));
    }
}

impl Client {
    /// What has been shown since this was last called.
    fn take(&self) -> String {
        std::mem::take(&mut self.line.borrow_mut().text)
    }

    fn is_closed(&self) -> bool {
        self.line.borrow().is_closed
    }
}

/// Stands in for the event loop, the store's thread and the workers, which can be held up.
struct Rig {
    data: TempDir,
    state: ServerState,
    writer: StoreWriter,
    /// What loading the world's files again would give.
    files: Result<Worlds, String>,
    /// And what loading the settings would.
    settings: Result<Config, String>,
    is_writing: bool,
    is_working: bool,
    connections: usize,
}

impl Files for Rig {
    fn worlds(&self) -> Result<Worlds, String> {
        self.files.clone()
    }

    fn settings(&self) -> Result<Config, String> {
        self.settings.clone()
    }
}

impl Rig {
    fn new() -> Self {
        Self::with(|_| {})
    }

    fn with(edit: impl FnOnce(&mut Config)) -> Self {
        Self::open(TempDir::new().unwrap(), wharf(), edit)
    }

    fn open(data: TempDir, worlds: Worlds, edit: impl FnOnce(&mut Config)) -> Self {
        let mut config = Config::default();
        edit(&mut config);
        let store = Store::served(data.path(), "wharf").unwrap();
        let stored = Stored::load(&store).unwrap();
        let settings = Ok(config.clone());
        let state = ServerState::new(config, worlds.clone(), stored, 1986);
        let (writer, files) = (StoreWriter::new(store), Ok(worlds));
        Self {
            data,
            state,
            writer,
            files,
            settings,
            is_writing: true,
            is_working: true,
            connections: 0,
        }
    }

    /// Starts again from what is on disk, as after a power cut.
    fn restart(self) -> Self {
        Self::open(self.data, self.state.host.source.worlds, |_| {})
    }

    fn operator(&self) -> Operator {
        Operator::open(self.data.path(), "wharf").unwrap()
    }

    /// Posts an order as `mudlark admin` does, and returns the reply once there is one.
    fn order(&mut self, order: Order) -> Result<String, String> {
        let store = Store::served(self.data.path(), "wharf").unwrap();
        let id = store.write(|records| crate::operator::post_order(order, records)).unwrap();
        self.commit();
        for _ in 0..20 {
            if let Some(reply) = store.read(|records| records.notices().reply(id)).unwrap() {
                return serde_json::from_str(&reply).unwrap();
            }
            self.wait(1);
        }
        panic!("there was no reply");
    }

    fn impose(&mut self, sanction: Sanction, target: &str, reason: &str, time: Option<u32>) {
        let (target, time) = (target.parse().unwrap(), time.map(seconds));
        self.operator().rules().impose(sanction, target, reason, time).unwrap();
        self.commit();
    }

    fn run_sql(&self, sql: &str) {
        let store = rusqlite::Connection::open(self.data.path().join("served-wharf.sqlite"));
        store.unwrap().execute_batch(sql).unwrap();
    }

    fn on_disk(&self, who: &str) -> Option<Persona> {
        self.operator().persona(name(who)).ok()
    }

    /// Runs until there is nothing more to do at this moment.
    fn settle(&mut self) {
        loop {
            self.state.advance_to(self.state.now());
            self.state.flush();
            let jobs: Vec<_> = self.state.host.jobs.extract_if(.., |_| self.is_working).collect();
            let mut done: Vec<_> = jobs.into_iter().map(|job| job.run(self)).collect();
            if self.is_writing
                && let Some(writes) = self.state.take_writes()
            {
                self.writer.take(writes, |it| done.push(it));
                done.extend(self.writer.commit());
            }
            if done.is_empty() && self.state.next_wake() > self.state.now() {
                return;
            }
            done.into_iter().for_each(|done| self.state.complete(done));
        }
    }

    /// The writer retries, and looks for an operator's changes.
    fn commit(&mut self) {
        self.writer.commit().into_iter().for_each(|done| self.state.complete(done));
        self.settle();
    }

    fn wait(&mut self, time: u32) {
        let end = self.state.now() + seconds(time);
        while self.state.now() < end {
            self.state.advance_to(self.state.next_wake().min(end));
            self.settle();
        }
    }

    /// Asks as an operator would. The answer comes when there is one.
    fn ask(&mut self, what: fn(&mut ServerState, Reply)) -> Receiver<Result<String, String>> {
        let (reply, answer) = mpsc::channel();
        what(&mut self.state, Box::new(move |outcome| drop(reply.send(outcome))));
        self.settle();
        answer
    }

    fn connect_from(&mut self, address: impl Into<IpAddr>) -> Client {
        self.connect_by(Line::default(), address)
    }

    fn open_tab(&mut self, ticket: Option<Ticket>) -> Client {
        self.connect_by(Line { is_tab: true, ticket, ..Line::default() }, HOME)
    }

    fn connect_by(&mut self, line: Line, address: impl Into<IpAddr>) -> Client {
        self.connections += 1;
        let client = Client { id: ConnectionId(self.connections), line: Rc::new(line.into()) };
        self.state.connect(client.id, address.into(), Box::new(client.clone()));
        self.settle();
        client
    }

    fn connect(&mut self) -> Client {
        self.connect_from(HOME)
    }

    fn send(&mut self, client: &Client, inputs: impl IntoIterator<Item = Input>) {
        client.line.borrow_mut().inputs.extend(inputs);
        self.state.wake(client.id, false);
        self.settle();
    }

    /// Types some lines all at once, and returns what comes of them.
    fn types(&mut self, client: &Client, lines: &str) -> String {
        client.take();
        self.send(client, lines.split('\n').map(|line| Input::Line(line.into())));
        client.take()
    }

    fn hang_up(&mut self, client: &Client) {
        self.send(client, [Input::Closed]);
    }

    fn enter(&mut self, answers: &str) -> Client {
        let client = self.connect();
        let shown = self.types(&client, answers);
        assert!(shown.ends_with('*'), "{shown}");
        client
    }

    fn guest(&mut self) -> Client {
        self.enter("guest")
    }

    fn create(&mut self, who: &str) -> Client {
        self.enter(&format!("{who}\nf\n{PASSWORD}\n{PASSWORD}"))
    }

    fn log_in(&mut self, who: &str) -> Client {
        self.enter(&format!("{who}\n{PASSWORD}"))
    }

    fn set_role(&mut self, who: &str, role: Role) {
        self.operator().set_role(name(who), role).unwrap();
        self.commit();
    }

    /// Makes a persona that has a role, and is in wizard mode.
    fn appoint(&mut self, who: &str, role: Role) -> Client {
        let client = self.create(who);
        self.set_role(who, role);
        assert_has(&self.types(&client, "witch mode"), "----*");
        client
    }

    /// The wharf's own `earn` pays more in company.
    fn score(&mut self, client: &Client, score: i64) {
        let seat = self.state.host.connections.get(client.id).unwrap().seat.unwrap();
        self.state.host.game.stage().set(seat, Attribute::Score, score).unwrap();
    }

    /// The persona that a client is playing.
    fn playing(&mut self, client: &Client) -> Option<&Persona> {
        Some(
            self.state
                .host
                .game
                .status(self.state.host.connections.get(client.id)?.seat?)?
                .persona(),
        )
    }
}

fn name(text: &str) -> Name {
    text.parse().unwrap()
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

#[track_caller]
fn assert_lacks(text: &str, part: &str) {
    assert!(!text.contains(part), "{part:?} is in:\n{text}");
}
