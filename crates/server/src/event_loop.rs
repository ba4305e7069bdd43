//! The game's loop: waits for sockets, other threads and the clock, and tells the server's state.

use std::cell::OnceCell;
use std::io::{self, ErrorKind};
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant, SystemTime};

use mio::{Events, Interest, Poll, Token, Waker};

use crate::clock::Clock;
use crate::files::Applied;
use crate::handle::Message;
use crate::net::{Listener, Telnet, TelnetContext, is_transient};
use crate::state::{ConnectionId, ServerState, StoreRequest};
use crate::telnet::ServerInfo;
use crate::workers::Workers;
use crate::{Config, ServerHandle};

const WAKER: Token = Token(0);
const LISTENERS: Token = Token(1);
const FIRST_ID: usize = 2;
const EVENTS_A_BATCH: usize = 1024;
/// Fewer would wake the clients more often, and more would find their players gone from the cache.
const REPLIES_TOGETHER: usize = 64;
/// Connections accepted before those already playing have a turn.
const ACCEPTS_A_BATCH: usize = 32;
/// How long to wait at the end for everyone to be told that they are saved.
const TIME_TO_STOP: Duration = Duration::from_secs(10);
/// How long to wait when the system cannot accept a connection.
const ACCEPT_AGAIN: Duration = Duration::from_secs(1);

pub(crate) struct EventLoop {
    poll: Poll,
    /// For telnet, and then perhaps for TLS.
    pub(crate) listeners: Vec<Listener>,
    pub(crate) handle: ServerHandle,
    pub(crate) telnet: Rc<TelnetContext>,
    messages: Receiver<Message>,
    /// When to accept connections, if some may be waiting.
    accept_at: Option<Duration>,
}

impl EventLoop {
    pub(crate) fn new(
        mut listeners: Vec<Listener>,
        config: &Config,
        name: String,
    ) -> io::Result<Self> {
        let (poll, (sender, messages)) = (Poll::new()?, mpsc::channel());
        for listener in &mut listeners {
            poll.registry().register(&mut listener.socket, LISTENERS, Interest::READABLE)?;
        }
        let port = |position: usize| listeners.get(position).map(|it| it.address.port());
        let info = ServerInfo {
            name,
            started: SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs(),
            port: port(0).unwrap_or_default(),
            tls_port: port(1),
            ..ServerInfo::default()
        };
        let telnet = Rc::new(TelnetContext::new(info, OnceCell::new(), config));
        let handle =
            ServerHandle::new(sender, Waker::new(poll.registry(), WAKER)?, FIRST_ID, config);
        Ok(Self { poll, listeners, handle, telnet, messages, accept_at: None })
    }

    pub(crate) fn run(
        &mut self,
        state: &mut ServerState,
        workers: Workers,
        writer: Sender<Vec<StoreRequest>>,
        stop: &AtomicBool,
    ) -> io::Result<()> {
        let (started, mut events) = (Instant::now(), Events::with_capacity(EVENTS_A_BATCH));
        let (mut stop_by, mut outcome) = (None, Ok(()));
        let mut clock = Clock::starting_at(state.now());
        loop {
            let wake = self.accept_at.map_or(state.next_wake(), |at| at.min(state.next_wake()));
            match self.poll.poll(&mut events, Some(clock.until(wake, started.elapsed()))) {
                Err(error) if error.kind() != ErrorKind::Interrupted => outcome = Err(error),
                _ => {}
            }
            let real = started.elapsed();
            let now = clock.read(wake, real);
            state.advance_to(now);
            self.dispatch(&events, state, now);
            if let Some(applied) = state.host.reloads.applied.take() {
                self.take_up(applied, &state.host.config);
            }
            let is_asked = stop.load(Ordering::Relaxed) || state.is_due_to_stop();
            if stop_by.is_none() && (is_asked || outcome.is_err()) {
                tracing::info!(players = state.metrics().players, "stopping");
                state.stop();
                stop_by = Some(started.elapsed() + TIME_TO_STOP);
            }
            // The disk need not wait for a crowd to be written to. The writer stops only when this
            // sender is dropped, so sending cannot fail.
            let _ = state.take_writes().map(|writes| writer.send(writes));
            if stop_by.is_some_and(|deadline| real >= deadline) {
                state.stop_waiting();
            }
            state.flush();
            state.host.jobs.drain(..).for_each(|job| workers.submit(job));
            let metrics = state.metrics();
            self.handle.publish(metrics, started + real);
            self.telnet.info.players.set(metrics.players);
            if stop_by.is_some_and(|deadline| metrics.connections == 0 || real >= deadline) {
                return outcome;
            }
        }
    }

    /// Connections that are open keep the certificate and the limits that they began with.
    fn take_up(&mut self, Applied { tls }: Applied, config: &Config) {
        if let (Some(listener), Some(_)) = (self.listeners.get_mut(1), &tls) {
            listener.tls = tls;
        }
        let (info, mapper) = (self.telnet.info.clone(), self.telnet.mapper.clone());
        self.telnet = Rc::new(TelnetContext::new(info, mapper, config));
        self.handle.publish_config(config);
    }

    fn dispatch(&mut self, events: &Events, state: &mut ServerState, now: Duration) {
        for (position, event) in events.iter().enumerate() {
            if position % REPLIES_TOGETHER == REPLIES_TOGETHER - 1 {
                state.send_replies();
            }
            match event.token() {
                WAKER => {}
                LISTENERS => self.accept_at = self.accept_at.or(Some(now)),
                Token(id) => {
                    state.wake(ConnectionId(id), event.is_read_closed() || event.is_error())
                }
            }
        }
        for (position, message) in self.messages.try_iter().enumerate() {
            match message {
                Message::Connect(id, address, transport) => state.connect(id, address, transport),
                Message::Wake(id) => state.wake(id, false),
                Message::Complete(completion) => state.complete(completion),
                Message::Reload(reply) => state.reload(reply),
                Message::Reset(reply) => state.reset(reply),
            }
            if position == EVENTS_A_BATCH {
                self.handle.wake_loop();
                break;
            }
        }
        if self.accept_at.is_some_and(|at| at <= now) {
            let waits = self.listeners.iter().filter_map(|listener| self.accept(listener, state));
            self.accept_at = waits.min().map(|wait| now + wait);
        }
    }

    /// Returns how soon to try again, if more may be waiting.
    fn accept(&self, listener: &Listener, state: &mut ServerState) -> Option<Duration> {
        for _ in 0..ACCEPTS_A_BATCH {
            let (id, both) = (self.handle.new_id(), Interest::READABLE | Interest::WRITABLE);
            match listener.accept(|it| self.poll.registry().register(it, Token(id.0), both)) {
                Ok((stream, address)) => {
                    let telnet = Telnet::new(stream, Rc::clone(&self.telnet));
                    state.connect(id, address, Box::new(telnet));
                }
                Err(error) => match error.kind() {
                    ErrorKind::WouldBlock => return None,
                    kind if is_transient(kind) => {}
                    _ => {
                        tracing::error!(%error, "cannot accept a connection");
                        return Some(ACCEPT_AGAIN);
                    }
                },
            }
        }
        Some(Duration::ZERO)
    }
}
