//! Who is in the game: each player's session, and the connection that it is shown on.

use std::mem::take;
use std::ops::Range;
use std::time::Duration;

use foldhash::HashMap;
use mudlark_engine::{Answer, Event, Game, JoinError, Name, Persona, Seat};
use mudlark_session::{
    Account, HostAction, HuntReply, Journal, Mode, Overheard, Preferences, Scratch, ScreenExt,
    Session, Transcript, introduce,
};
use mudlark_store::random_seed;

use super::accounts::{Accounts, Credential};
use super::checkpoints::SavedVisit;
use super::connections::{Connection, Connections, State};
use super::unattended::MissedSpeech;
use super::{ConnectionId, Waiter, completes, leaderboard};
use crate::store_writer::FoundJournal;
use crate::transport::{Ticket, TicketHash};
use crate::workers::Job;

pub(super) struct Visit {
    /// The name that logged in.
    pub(super) owner: Name,
    pub(super) session: Session,
    pub(super) connection: Option<ConnectionId>,
    /// The personas that `.attach` has put it in.
    pub(super) bodies: Vec<Name>,
    /// When it gives up waiting for a new connection.
    pub(super) grace_ends: Option<Duration>,
    /// Not for a guest, or if the stored one could not be read.
    keeps_journal: bool,
    /// What lets a new connection in at once. It lapses with the password that earned it.
    ticket: Option<(TicketHash, Option<Credential>)>,
    missed: MissedSpeech,
}

impl Visit {
    /// Whether it logged in as this persona, or has attached to it.
    pub(super) fn involves(&self, name: Name) -> bool {
        self.owner == name || self.bodies.contains(&name)
    }
}

/// The visit that a connection has been let into.
#[derive(Clone, Copy)]
pub(super) enum Admitted {
    New(Seat),
    Resumed(Seat),
}

#[derive(Default)]
pub(super) struct Visits {
    by_seat: HashMap<Seat, Box<Visit>>,
    /// By the name that logged in, which `.attach` does not change.
    seats: HashMap<Name, Seat>,
    next_seat: u64,
    scratch: Scratch,
}

impl Visits {
    pub(super) fn count(&self) -> usize {
        self.by_seat.len()
    }

    pub(super) fn get(&self, seat: Seat) -> Option<&Visit> {
        self.by_seat.get(&seat).map(Box::as_ref)
    }

    pub(super) fn seat_of(&self, owner: Name) -> Option<Seat> {
        self.seats.get(&owner).copied()
    }

    /// In the order in which they came.
    pub(super) fn seats(&self) -> Vec<Seat> {
        self.seats_where(|_| true)
    }

    pub(super) fn seats_where(&self, test: impl Fn(&Visit) -> bool) -> Vec<Seat> {
        let visits = self.by_seat.iter().filter(|(_, visit)| test(visit));
        let mut seats: Vec<_> = visits.map(|(&seat, _)| seat).collect();
        seats.sort_unstable();
        seats
    }

    pub(super) fn connection<'a>(
        &self,
        seat: Seat,
        among: &'a mut Connections,
    ) -> Option<&'a mut Connection> {
        among.for_reply(self.get(seat)?.connection?)
    }

    pub(super) fn begin(
        &mut self,
        persona: Persona,
        preferences: Preferences,
        keeps_journal: bool,
        game: &mut Game,
    ) -> Result<Seat, JoinError> {
        let (seat, owner) = (Seat(self.next_seat), persona.name);
        self.next_seat += 1;
        game.join(seat, persona)?;
        self.insert(seat, owner, preferences, keeps_journal);
        Ok(seat)
    }

    fn insert(
        &mut self,
        seat: Seat,
        owner: Name,
        preferences: Preferences,
        keeps_journal: bool,
    ) -> &mut Visit {
        let (session, bodies) =
            (Session::new(seat, Mode::Shared, preferences, random_seed), Vec::new());
        let visit = Visit {
            owner,
            session,
            connection: None,
            bodies,
            grace_ends: None,
            keeps_journal,
            ticket: None,
            missed: MissedSpeech::default(),
        };
        self.seats.insert(owner, seat);
        self.by_seat.entry(seat).insert_entry(Box::new(visit)).into_mut()
    }

    /// What a checkpoint keeps of them.
    pub(super) fn save(&self) -> Vec<SavedVisit> {
        let save = |seat, visit: &Visit| {
            let (has_attached, ticket) = (!visit.bodies.is_empty(), visit.ticket.clone());
            SavedVisit { seat, owner: visit.owner, has_attached, ticket }
        };
        self.by_seat.iter().map(|(&seat, visit)| save(seat, visit)).collect()
    }

    /// No new visit will have this seat.
    pub(super) fn reserve(&mut self, Seat(seat): Seat) {
        self.next_seat = self.next_seat.max(seat.saturating_add(1));
    }

    /// Takes up a visit from a checkpoint, to wait for its player until `ends`.
    pub(super) fn restore(
        &mut self,
        SavedVisit { seat, owner, ticket, .. }: SavedVisit,
        account: Option<&Account>,
        journal: Journal,
        ends: Duration,
    ) {
        let preferences = account.map(|account| account.preferences).unwrap_or_default();
        let visit = self.insert(seat, owner, preferences, account.is_some());
        (visit.ticket, visit.grace_ends) = (ticket, Some(ends));
        visit.session.set_journal(journal, &mut Transcript::default());
    }

    /// Parts every visit from its connection, which closes once its player is known to be saved.
    pub(super) fn suspend(&mut self, reason: &str, accounts: &mut Accounts, on: &mut Connections) {
        for visit in self.by_seat.values_mut() {
            if let Some(Account { persona, .. }) = accounts.get(visit.owner) {
                tracing::info!(name = %persona.name, cause = %"Stopped", score = persona.score, "left");
            }
            let Some(to) = visit.connection.take().and_then(|id| on.for_reply(id)) else {
                continue;
            };
            to.seat = None;
            to.transport.withdraw_prompt();
            to.transport.expect_return();
            to.turn_away(reason);
            if accounts.update(visit.owner, Some(Waiter::Stop(to.id)), |_| {}) {
                to.state = State::Storing;
            }
        }
    }

    /// Gives a new visit its persona's journal, or says why it begins with a blank one.
    pub(super) fn open_journal(&mut self, seat: Seat, found: FoundJournal, to: &mut Connection) {
        let Some(visit) = self.by_seat.get_mut(&seat) else { return };
        match found {
            FoundJournal::Whole(journal) => visit.session.set_journal(*journal, &mut *to.transport),
            FoundJournal::Damaged(damage) => {
                tracing::warn!(name = %visit.owner, "damaged journal");
                to.transport.refuse(&damage.to_string());
            }
            FoundJournal::Unreadable(error) => {
                tracing::error!(name = %visit.owner, %error, "a journal cannot be read");
                visit.keeps_journal = false;
                to.transport.refuse(
                    "Your journal cannot be read just now, so this visit will not be added to it.",
                );
            }
        }
    }

    /// Has a visit's journal written, if it has changed.
    pub(super) fn save_journal(&mut self, seat: Seat, accounts: &mut Accounts) {
        if let Some(visit) = self.by_seat.get_mut(&seat).filter(|visit| visit.keeps_journal)
            && let Some(journal) = visit.session.changed_journal()
        {
            accounts.keep_journal(visit.owner, journal);
        }
    }

    /// Returns the connection that it had.
    pub(super) fn end(&mut self, seat: Seat) -> Option<ConnectionId> {
        let visit = self.by_seat.remove(&seat)?;
        self.seats.remove(&visit.owner);
        visit.connection
    }

    /// Shows a visit on a connection, starting with any warning that the player has missed.
    pub(super) fn connect(
        &mut self,
        admitted: Admitted,
        id: ConnectionId,
        warning: Option<String>,
        game: &mut Game,
        connections: &mut Connections,
    ) -> Option<()> {
        let (Admitted::New(seat) | Admitted::Resumed(seat)) = admitted;
        self.detach(seat, "You have logged in somewhere else.", connections);
        let (visit, to) = (self.by_seat.get_mut(&seat)?, connections.for_reply(id)?);
        tracing::info!(name = %visit.owner, address = %to.address, "entered");
        (to.seat, to.state) = (Some(seat), State::Playing);
        (visit.connection, visit.grace_ends) = (Some(id), None);
        visit.session.attach_screen(&mut *to.transport);
        warning.inspect(|warning| to.transport.refuse(warning));
        let (held, missed) = (to.transport.ticket().map(Ticket::hash), take(&mut visit.missed));
        if visit.ticket.as_ref().is_none_or(|(ticket, _)| held != Some(*ticket)) {
            self.issue_ticket(to);
        }
        if let Admitted::Resumed(_) = admitted {
            missed.show_on(&mut *to.transport);
            if game.is_withdrawn(seat) {
                to.transport.notice("Welcome back. You have been kept out of harm's way.");
                game.bring_back(seat);
            }
            // The connection may have been lost part way through a change of password.
            game.answer(seat, Answer::PasswordKept);
            to.transport.notice("You carry on from where you were.");
            game.show_room(seat);
        } else if let Some(status) = game.status(seat).filter(|it| it.persona().games == 1) {
            introduce(status.world(), status.persona().sex, Mode::Shared, &mut *to.transport);
        }
        Some(())
    }

    /// Turns a visit's connection away, and leaves the visit in the game.
    pub(super) fn detach(&mut self, seat: Seat, reason: &str, connections: &mut Connections) {
        let id = self.by_seat.get_mut(&seat).and_then(|visit| visit.connection.take());
        if let Some(connection) = id.and_then(|id| connections.for_reply(id)) {
            connection.seat = None;
            connection.turn_away(reason);
        }
    }

    /// Returns when it ends. That is at once for a guest who has no way to come back.
    pub(super) fn begin_grace(
        &mut self,
        seat: Seat,
        grace: Range<Duration>,
        accounts: &Accounts,
    ) -> Duration {
        let Some(visit) = self.by_seat.get_mut(&seat) else { return grace.start };
        let can_return = visit.ticket.is_some() || accounts.get(visit.owner).is_some();
        let ends = if can_return { grace.end } else { grace.start };
        tracing::info!(name = %visit.owner, "connection lost");
        (visit.connection, visit.grace_ends) = (None, Some(ends));
        ends
    }

    /// Any earlier ticket for the connection's visit stops working.
    pub(super) fn issue_ticket(&mut self, to: &mut Connection) {
        let Some(visit) = to.seat.and_then(|seat| self.by_seat.get_mut(&seat)) else { return };
        to.transport.issue_ticket();
        visit.ticket = to.transport.ticket().map(|ticket| (ticket.hash(), to.credential.clone()));
    }

    /// The visit that a new connection has a good ticket for.
    pub(super) fn redeem_ticket(&self, from: &mut Connection, accounts: &Accounts) -> Option<Seat> {
        let offered = from.transport.ticket()?.hash();
        let found = self.by_seat.iter().find_map(|(&seat, visit)| {
            let (_, credential) = visit.ticket.as_ref().filter(|(it, _)| *it == offered)?;
            let is_current = credential.as_ref().is_none_or(|it| accounts.is_current(it));
            is_current.then_some((seat, credential))
        });
        let Some((seat, credential)) = found else {
            from.transport.void_ticket();
            from.transport.notice("Your last visit has ended.");
            return None;
        };
        from.credential.clone_from(credential);
        Some(seat)
    }

    /// Takes a line from a player, and keeps any change to their preferences.
    pub(super) fn handle_line(
        &mut self,
        from: &mut Connection,
        line: &str,
        game: &mut Game,
        accounts: &mut Accounts,
    ) -> Option<Job> {
        let seat = from.seat?;
        let Visit { owner, session, .. } = &mut **self.by_seat.get_mut(&seat)?;
        match session.handle_line(line, game, &mut *from.transport)? {
            HostAction::Hunt(turn) => return Some(Job::Hunt(seat, turn)),
            HostAction::SavePreferences => {
                accounts.update(*owner, None, |it| it.preferences = session.preferences);
            }
            HostAction::SaveIgnored => {
                accounts.update(*owner, None, |it| it.ignored = game.moderation().ignored(seat));
            }
            HostAction::ShowTop => {
                leaderboard::show(seat, game, accounts, self, &mut *from.transport);
            }
            _ => {}
        }
        None
    }

    /// Gives the game more of a player's last line, if it calls for more.
    pub(super) fn continue_line(&mut self, from: &mut Connection, game: &mut Game) {
        if let Some(visit) = from.seat.and_then(|seat| self.by_seat.get_mut(&seat)) {
            visit.session.continue_line(game, &mut *from.transport);
        }
    }

    /// Shows how a turn of a player's hunt went.
    pub(super) fn finish_hunt(
        &mut self,
        seat: Seat,
        reply: Option<HuntReply>,
        on: &mut Connections,
    ) {
        let Some(visit) = self.by_seat.get_mut(&seat) else { return };
        match visit.connection.and_then(|id| on.for_reply(id)) {
            Some(connection) => {
                visit.session.finish_hunt_turn(reply, &mut *connection.transport);
                connection.is_owed_prompt = true;
            }
            None => visit.session.finish_hunt_turn(reply, &mut Transcript::default()),
        }
    }

    /// Shows an event to each of several players. Speech is made ready for them all at once.
    pub(super) fn show_to_all(
        &mut self,
        seats: &[Seat],
        event: &Event,
        game: &Game,
        on: &mut Connections,
        now: Duration,
    ) {
        let overheard =
            (seats.len() > 1).then(|| Overheard::of(event, &mut self.scratch)).flatten();
        for seat in seats {
            let Some(visit) = self.by_seat.get_mut(seat) else { continue };
            if let Some(body) = event.body_entered() {
                tracing::info!(target: "audit", name = %visit.owner, %body, "attached");
                visit.bodies.extend(Some(body).filter(|body| !visit.bodies.contains(body)));
            }
            let Some(to) = visit.connection.and_then(|id| on.for_event(id, now)) else {
                visit.session.show_event(event, game, &mut visit.missed, &mut self.scratch);
                continue;
            };
            let screen = &mut *to.transport;
            // A fault in this connection must not fall on whoever caused the event.
            if !completes(|| match &overheard {
                Some(it) if !screen.layout().tappable => visit.session.overhear(it, screen),
                _ => visit.session.show_event(event, game, screen, &mut self.scratch),
            }) {
                to.state = State::Closing;
            }
        }
    }

    pub(super) fn prompt(&mut self, connection: &mut Connection, game: &Game) {
        if let (State::Playing, Some(seat)) = (&connection.state, connection.seat)
            && let Some(visit) = self.by_seat.get_mut(&seat)
        {
            if take(&mut connection.was_interrupted) {
                visit.session.prompt_again();
            }
            visit.session.prompt(game, &mut *connection.transport);
        }
    }

    pub(super) fn announce_if(
        &self,
        test: fn(&Connection) -> bool,
        text: &str,
        on: &mut Connections,
    ) {
        for seat in self.seats() {
            let connection = self.connection(seat, on).filter(|it| test(it));
            connection.into_iter().for_each(|it| it.transport.refuse(text));
        }
    }
}
