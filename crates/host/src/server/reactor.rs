//! The game's loop: waits for sockets, other threads and the clock, and tells the hall.

use std::cell::Cell;
use std::io::{self, ErrorKind};
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant, SystemTime};

use mio::{Events, Interest, Poll, Token, Waker};

use super::clerk::Order;
use super::hall::{Chores, Hall, LinkId};
use super::net::{Listener, Listing, Telnet, concerns_one_caller};
use super::passwords::Job;
use super::transport::Arrival;
use super::{Config, Door, Figures};

const WAKER: Token = Token(0);
const LISTENERS: Token = Token(1);
const FIRST_LINK: usize = 2;
const EVENTS_A_BATCH: usize = 1024;
/// Connections accepted before those already playing have a turn.
const ACCEPTS_A_BATCH: usize = 32;
/// How long to wait at the end for everyone to be told that they are saved.
const TIME_TO_STOP: Duration = Duration::from_secs(10);
/// How long to wait when the system cannot accept a connection.
const ACCEPT_AGAIN: Duration = Duration::from_secs(1);

/// The threads that do the hall's chores.
pub(super) struct Workers {
    pub(super) orders: Sender<Vec<Order>>,
    pub(super) hashes: Sender<Job>,
    pub(super) reloads: Sender<()>,
}

impl Workers {
    /// A worker stops only when these senders are dropped, so sending cannot fail.
    fn take(&self, chores: &mut Chores) {
        if !chores.orders.is_empty() {
            let _ = self.orders.send(std::mem::take(&mut chores.orders));
        }
        chores.hashes.drain(..).for_each(|job| _ = self.hashes.send(job));
        if std::mem::take(&mut chores.reload) {
            let _ = self.reloads.send(());
        }
    }
}

pub(super) struct Reactor {
    poll: Poll,
    /// For telnet, and then perhaps for TLS.
    pub(super) listeners: Vec<Listener>,
    listing: Rc<Listing>,
    arrivals: Receiver<Arrival>,
    /// When to accept connections, if some may be waiting.
    accept_at: Option<Duration>,
}

impl Reactor {
    pub(super) fn new(
        mut listeners: Vec<Listener>,
        config: &Config,
        name: String,
    ) -> io::Result<Self> {
        let (poll, (sender, arrivals)) = (Poll::new()?, mpsc::channel());
        for listener in &mut listeners {
            poll.registry().register(&mut listener.socket, LISTENERS, Interest::READABLE)?;
        }
        let port = |position: usize| listeners.get(position).map(|it| it.address.port());
        let listing = Listing {
            name,
            hostname: config.hostname.clone(),
            started: SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs(),
            port: port(0).unwrap_or_default(),
            tls_port: port(1),
            limits: config.telnet_limits(),
            door: Door::new(sender, Waker::new(poll.registry(), WAKER)?, FIRST_LINK),
            scratch: Cell::default(),
        };
        Ok(Self { poll, listeners, listing: Rc::new(listing), arrivals, accept_at: None })
    }

    pub(super) fn door(&self) -> &Door {
        &self.listing.door
    }

    pub(super) fn run(
        &mut self,
        hall: &mut Hall,
        workers: Workers,
        stop: &AtomicBool,
    ) -> io::Result<()> {
        let (started, mut events) = (Instant::now(), Events::with_capacity(EVENTS_A_BATCH));
        let (mut stop_by, mut outcome) = (None, Ok(()));
        loop {
            let wake = self.accept_at.map_or(hall.next_wake(), |at| at.min(hall.next_wake()));
            match self.poll.poll(&mut events, Some(wake.saturating_sub(started.elapsed()))) {
                Err(error) if error.kind() != ErrorKind::Interrupted => outcome = Err(error),
                _ => {}
            }
            let now = started.elapsed();
            hall.advance_to(now);
            self.dispatch(&events, hall, now);
            if stop_by.is_none() && (stop.load(Ordering::Relaxed) || outcome.is_err()) {
                tracing::info!(players = hall.players(), "stopping");
                hall.stop();
                stop_by = Some(started.elapsed() + TIME_TO_STOP);
            }
            hall.flush();
            workers.take(&mut hall.chores);
            self.door().publish(Figures { taken: Some(started + now), ..hall.figures() });
            if stop_by.is_some_and(|deadline| hall.is_empty() || now >= deadline) {
                return outcome;
            }
        }
    }

    fn dispatch(&mut self, events: &Events, hall: &mut Hall, now: Duration) {
        for event in events {
            match event.token() {
                WAKER => {}
                LISTENERS => self.accept_at = self.accept_at.or(Some(now)),
                Token(link) => hall.wake(LinkId(link), event.is_read_closed() || event.is_error()),
            }
        }
        for (position, arrival) in self.arrivals.try_iter().enumerate() {
            match arrival {
                Arrival::Connection(link, address, transport) => {
                    hall.connect(link, address, transport)
                }
                Arrival::Ring(link) => hall.wake(link, false),
                Arrival::News(news) => hall.hear_news(news),
            }
            if position == EVENTS_A_BATCH {
                self.door().wake_loop();
                break;
            }
        }
        if self.accept_at.is_some_and(|at| at <= now) {
            let waits = self.listeners.iter().filter_map(|listener| self.accept(listener, hall));
            self.accept_at = waits.min().map(|wait| now + wait);
        }
    }

    /// Returns how soon to try again, if more may be waiting.
    fn accept(&self, listener: &Listener, hall: &mut Hall) -> Option<Duration> {
        for _ in 0..ACCEPTS_A_BATCH {
            let (link, both) = (self.door().new_link(), Interest::READABLE | Interest::WRITABLE);
            match listener.accept(|it| self.poll.registry().register(it, Token(link.0), both)) {
                Ok((wire, address)) => {
                    hall.connect(
                        link,
                        address,
                        Box::new(Telnet::new(wire, Rc::clone(&self.listing))),
                    );
                }
                Err(error) => match error.kind() {
                    ErrorKind::WouldBlock => return None,
                    kind if concerns_one_caller(kind) => {}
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
