//! Connections: letting them in, reading them fairly, writing to them, and losing them.

use std::net::IpAddr;
use std::time::Duration;

use mudlark_engine::{MAX_LINE_BYTES, Seat, Tone};

use super::entry::{Credential, Pending};
use super::{Hall, LinkId, SECOND, Timer, completes, seconds};
use crate::screen::{Passage, Remarks};
use crate::server::ban::subscriber;
use crate::server::config::limit;
use crate::server::{Input, Transport};
use crate::session::login::Interview;
use crate::session::{Wish, refuse_long_line};

/// Connections allowed beyond the most players, for those who are logging in.
const SPARE_LINKS: usize = 1000;
/// How far a connection may run ahead of its rate, as when a script is pasted.
const BURST: Duration = Duration::from_secs(2);
/// A line may hold many commands, so each this many bytes count as another.
const BYTES_A_COMMAND: usize = 64;
/// Inputs read from one connection before the others have a turn.
const INPUTS_A_TURN: usize = 16;

pub(super) struct Link {
    pub(super) transport: Box<dyn Transport>,
    pub(super) address: IpAddr,
    pub(super) seat: Option<Seat>,
    pub(super) state: State,
    /// Who logged in here.
    pub(super) credential: Option<Credential>,
    pub(super) wrong_passwords: u8,
    /// When it is closed, unless it has a visit by then.
    deadline: Duration,
    /// When it will have paid for the commands that it has sent.
    paid_until: Duration,
    is_touched: bool,
    /// A timer will read it again.
    is_deferred: bool,
}

/// What a link's next line would be. It is read only while playing or answering.
pub(super) enum State {
    Playing,
    Answering(Box<Interview>),
    Checking(Box<Pending>),
    /// Waiting for the disk.
    Storing,
    Closing,
}

impl Link {
    pub(super) fn ask(&mut self, interview: Interview) {
        interview.ask(&mut *self.transport);
        self.state = State::Answering(Box::new(interview));
    }

    pub(super) fn turn_away(&mut self, reason: &str) {
        self.transport.refuse(reason);
        self.state = State::Closing;
    }

    /// Marks it as having something to send.
    pub(super) fn touch(&mut self, id: LinkId, touched: &mut Vec<LinkId>) {
        if !std::mem::replace(&mut self.is_touched, true) {
            touched.push(id);
        }
    }
}

impl Hall {
    pub(in crate::server) fn connect(
        &mut self,
        id: LinkId,
        address: IpAddr,
        transport: Box<dyn Transport>,
    ) {
        let address = address.to_canonical();
        *self.connections_from.entry(subscriber(address)).or_default() += 1;
        let link = Link {
            transport,
            address,
            seat: None,
            state: State::Closing,
            credential: None,
            wrong_passwords: 0,
            deadline: Duration::ZERO,
            paid_until: Duration::ZERO,
            is_touched: false,
            is_deferred: false,
        };
        self.links.insert(id, Box::new(link));
        self.run_for(id, |hall| hall.greet(id, address));
        self.read(id);
    }

    fn greet(&mut self, id: LinkId, address: IpAddr) {
        let refusal = self.refusal_of(address);
        let (title, guests, is_full) = (self.worlds.title(), self.config.guests, self.is_full());
        let greeting: String =
            self.config.greeting.trim().chars().filter(|&c| c == '\n' || !c.is_control()).collect();
        let Some(link) = self.link(id) else { return };
        if let Some(reason) = refusal {
            tracing::info!(%address, reason, "connection refused");
            return link.turn_away(reason);
        }
        tracing::debug!(link = id.0, %address, "connected");
        link.transport.show(&Passage::new(Tone::Title, &title));
        if !greeting.is_empty() {
            link.transport.reply(&greeting);
        }
        if is_full {
            link.transport.refuse(super::entry::FULL);
        } else if guests {
            link.transport.notice("To look round without making a persona, answer guest.");
        }
        link.ask(Interview::Name(None));
        self.start_login_clock(id);
    }

    fn refusal_of(&self, address: IpAddr) -> Option<&'static str> {
        let from_there = self.connections_from.get(&subscriber(address)).copied().unwrap_or(0);
        if self.stopping {
            Some("The server is stopping.")
        } else if self.bans.iter().any(|ban| ban.covers_address(address)) {
            Some("Your address is banned from this game.")
        } else if from_there > limit(self.config.max_per_address) {
            Some("There are too many connections from your address.")
        } else if self.links.len() > limit(self.config.max_players).saturating_add(SPARE_LINKS) {
            Some(super::entry::FULL)
        } else {
            None
        }
    }

    /// A link that is about to be written to.
    pub(super) fn link(&mut self, id: LinkId) -> Option<&mut Link> {
        let link = self.links.get_mut(&id)?;
        link.touch(id, &mut self.touched);
        Some(link)
    }

    pub(super) fn start_login_clock(&mut self, id: LinkId) {
        let deadline = self.now + seconds(self.config.login_seconds);
        if let Some(link) = self.links.get_mut(&id) {
            link.deadline = deadline;
            self.set_timer(deadline, Timer::Login(id));
        }
    }

    pub(super) fn end_slow_login(&mut self, id: LinkId, deadline: Duration) {
        let is_late = |link: &Link| link.seat.is_none() && link.deadline == deadline;
        if let Some(link) = self.link(id).filter(|link| is_late(link)) {
            link.turn_away("Time is up. Connect again when you are ready.");
        }
    }

    /// A connection may have input, or room to write.
    pub(in crate::server) fn wake(&mut self, id: LinkId, hung_up: bool) {
        if let Some(link) = self.link(id) {
            link.transport.wake(hung_up);
            self.read(id);
        }
    }

    pub(super) fn read_again(&mut self, id: LinkId) {
        if let Some(link) = self.link(id) {
            link.is_deferred = false;
            self.read(id);
        }
    }

    pub(super) fn read(&mut self, id: LinkId) {
        self.run_for(id, |hall| {
            for _ in 0..INPUTS_A_TURN {
                match hall.next_input(id) {
                    Some(input) => hall.obey(id, input),
                    None => return,
                }
            }
            hall.defer(id, hall.now);
        });
    }

    pub(super) fn defer(&mut self, id: LinkId, until: Duration) {
        if let Some(link) = self.links.get_mut(&id).filter(|link| !link.is_deferred) {
            link.is_deferred = true;
            self.set_timer(until, Timer::Read(id));
        }
    }

    /// Input that must wait is left unread, so that the sender is slowed and nothing is lost.
    fn next_input(&mut self, id: LinkId) -> Option<Input> {
        let link = self.links.get_mut(&id)?;
        if link.is_deferred || !matches!(link.state, State::Playing | State::Answering(_)) {
            return None;
        }
        if link.paid_until > self.now + BURST {
            let until = link.paid_until - BURST;
            self.defer(id, until);
            return None;
        }
        let input = link.transport.next_input()?;
        let length =
            if let Input::Line(line) = &input { line.len().min(MAX_LINE_BYTES) } else { 0 };
        let each = SECOND.checked_div(self.config.commands_per_second).unwrap_or_default();
        link.paid_until =
            link.paid_until.max(self.now) + each * (1 + length / BYTES_A_COMMAND) as u32;
        link.touch(id, &mut self.touched);
        Some(input)
    }

    fn obey(&mut self, id: LinkId, input: Input) {
        match input {
            Input::Line(line) if line.len() <= self.config.max_line_bytes as usize => {
                self.hear(id, &line);
            }
            Input::Line(_) | Input::TooLong => self.refuse_long_line(id),
            Input::Other => {}
            Input::Closed => self.close(id),
        }
        self.relay();
        self.prompt(id);
    }

    fn hear(&mut self, id: LinkId, line: &str) {
        let Some(link) = self.links.get_mut(&id) else { return };
        let visit = link.seat.and_then(|seat| self.visits.get_mut(&seat));
        let (State::Playing, Some(visit)) = (&link.state, visit) else {
            return self.hear_answer(id, line);
        };
        let wish = visit.session.hear(line, &mut self.game, &mut *link.transport, &mut self.desk);
        if wish == Some(Wish::KeepPreferences) {
            let (owner, preferences) = (visit.owner, visit.session.preferences);
            self.amend(owner, None, |account| account.preferences = preferences);
        }
    }

    fn refuse_long_line(&mut self, id: LinkId) {
        let Some(link) = self.links.get_mut(&id) else { return };
        refuse_long_line(self.config.max_line_bytes as usize, &mut *link.transport);
        if let State::Answering(interview) = &link.state {
            interview.ask(&mut *link.transport);
        } else if let Some(visit) = link.seat.and_then(|seat| self.visits.get_mut(&seat)) {
            visit.session.prompt_again();
        }
    }

    fn prompt(&mut self, id: LinkId) {
        if let Some(link) = self.links.get_mut(&id)
            && let (State::Playing, Some(seat)) = (&link.state, link.seat)
            && let Some(visit) = self.visits.get_mut(&seat)
        {
            visit.note_body(self.game.status(seat));
            visit.session.conclude(&self.game, &mut *link.transport);
        }
    }

    /// Ends a batch of work, with one write to each connection that it touched.
    pub(in crate::server) fn flush(&mut self) {
        // Losing a connection can touch others, which are added to the end.
        let mut position = 0;
        while let Some(&id) = self.touched.get(position) {
            position += 1;
            let mut is_open = false;
            completes(|| is_open = self.send(id));
            if !is_open {
                self.close(id);
            }
        }
        self.touched.clear();
    }

    /// Returns whether the link stays open.
    fn send(&mut self, id: LinkId) -> bool {
        self.prompt(id);
        let Some(link) = self.links.get_mut(&id) else { return false };
        link.is_touched = false;
        !matches!(link.state, State::Closing) && link.transport.flush().is_ok()
    }

    pub(super) fn close(&mut self, id: LinkId) {
        let Some(mut link) = self.links.remove(&id) else { return };
        tracing::debug!(link = id.0, "disconnected");
        let from = subscriber(link.address);
        match self.connections_from.get_mut(&from) {
            Some(count @ 2..) => *count -= 1,
            _ => drop(self.connections_from.remove(&from)),
        }
        let seat = link.seat;
        completes(move || link.transport.close());
        if let Some(seat) = seat {
            self.run_or_rebuild(|hall| hall.begin_grace(seat));
        }
    }
}
