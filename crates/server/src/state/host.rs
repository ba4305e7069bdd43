//! A shared game with the parts that serve it, and what they do with each of its outputs.

use std::collections::VecDeque;
use std::time::Duration;

use mudlark_engine::{
    Answer, Cause, Departure, Event, Game, Name, Output, Persona, Record, Report, Role, Seat,
};
use mudlark_session::login::Question;
use mudlark_session::{Change, Host, ScreenExt, Worlds, relay};

use super::accounts::Accounts;
use super::connections::{Connection, Connections, State};
use super::crowds::Crowds;
use super::house_rules::HouseRules;
use super::orders::{self, PlannedStop};
use super::quota::Quota;
use super::reloads::Reloads;
use super::resets::{Asker, Resets};
use super::source::GameSource;
use super::timers::Timers;
use super::visits::Visits;
use super::{Waiter, seconds};
use crate::Config;
use crate::store_writer::Stored;
use crate::workers::Job;

/// Bug reports and calls for the police from each player, which go in the log.
const REPORTS_A_MINUTE: usize = 5;

pub(crate) struct GameHost {
    pub(crate) config: Config,
    pub(crate) source: GameSource,
    pub(crate) reloads: Reloads,
    pub(crate) jobs: Vec<Job>,
    pub(super) game: Game,
    pub(super) visits: Visits,
    pub(super) accounts: Accounts,
    pub(super) connections: Connections,
    pub(super) timers: Timers,
    pub(super) resets: Resets,
    pub(super) planned_stop: PlannedStop,
    pub(super) crowds: Crowds,
    /// Each line that players have written, with its book.
    pub(super) books: Vec<(String, String)>,
    /// How many have been typed.
    pub(super) lines: u64,
    waiting: VecDeque<Output>,
    reports: Quota<Name>,
}

impl GameHost {
    /// Resumes the stored game if it can, and otherwise begins one.
    pub(super) fn new(config: Config, worlds: Worlds, stored: Stored, seed: u64) -> Self {
        let source = GameSource { worlds, calendar: stored.calendar };
        let resumed = stored.checkpoint.filter(|_| !config.new_world);
        let (game, returning) = resumed.and_then(|it| it.resume(&source, &config)).unzip();
        let game =
            game.unwrap_or_else(|| source.begin(seed, &stored.books, Duration::ZERO, &config));
        let rules = HouseRules::new(stored.rules, game.unix_time());
        let mut host = Self {
            reloads: Reloads::default(),
            jobs: Vec::new(),
            visits: Visits::default(),
            accounts: Accounts::new(stored.accounts, stored.dead, rules),
            connections: Connections::default(),
            timers: Timers::starting_at(game.now()),
            resets: Resets::new(&config, &game),
            planned_stop: PlannedStop::default(),
            crowds: Crowds::default(),
            books: stored.books,
            lines: 0,
            waiting: VecDeque::new(),
            reports: Quota::default(),
            config,
            source,
            game,
        };
        if let Some(returning) = returning {
            let Self { source, game, visits, accounts, timers, resets, .. } = &mut host;
            resets.is_used = true;
            returning.readmit(source, game, visits, accounts, timers);
        }
        host
    }

    pub(super) fn announce(&mut self, text: &str) {
        self.visits.announce_if(|_| true, text, &mut self.connections);
    }

    pub(super) fn save_everyone(&mut self) {
        for seat in self.visits.seats() {
            self.accounts.save_seat(seat, &self.game);
            self.visits.save_journal(seat, &mut self.accounts);
        }
    }

    pub(super) fn connection(&mut self, seat: Seat) -> Option<&mut Connection> {
        self.visits.connection(seat, &mut self.connections)
    }

    /// Sends players away, saved, and deals with all that comes of it.
    pub(super) fn evict(&mut self, seats: Vec<Seat>, reason: &str) {
        relay(self);
        for seat in seats {
            self.game.evict(seat, reason);
            relay(self);
        }
    }

    fn ask(&mut self, seat: Seat, question: Question) {
        if let Some(connection) = self.connection(seat).filter(|it| it.is_playing()) {
            connection.ask(question);
        }
    }
}

impl Host for GameHost {
    fn outputs(&mut self) -> (&mut Game, &mut VecDeque<Output>) {
        (&mut self.game, &mut self.waiting)
    }

    fn show(&mut self, seat: Seat, event: &Event) {
        self.show_to_all(&[seat], event);
    }

    fn show_to_all(&mut self, seats: &[Seat], event: &Event) {
        let show = |visits: &mut Visits, seats: &[Seat], event: &Event| {
            visits.show_to_all(seats, event, &self.game, &mut self.connections, self.timers.now)
        };
        self.crowds.pass(seats, event, &mut self.visits, show);
    }

    fn save(&mut self, seat: Seat, persona: Persona) -> Option<Answer> {
        self.visits.save_journal(seat, &mut self.accounts);
        let is_stored = self.accounts.save(persona, Some(Waiter::Save(seat)));
        match self.connection(seat) {
            Some(connection) if !is_stored => connection.transport.refuse("A guest is never kept."),
            Some(connection) if connection.is_playing() => connection.state = State::Storing,
            _ => {}
        }
        (!is_stored).then_some(Answer::NeverSaved)
    }

    fn request_attach(&mut self, seat: Seat, name: Name, by_arch_wizard: bool) {
        match self.accounts.get(name).map(|account| &account.persona) {
            Some(persona) if by_arch_wizard && persona.role != Role::ArchWizard => {
                self.accounts.attach(seat, persona.clone(), true, &mut self.game);
            }
            Some(_) => self.ask(seat, Question::Password(name)),
            None => self.ask(seat, Question::AttachSex(name)),
        }
    }

    fn change_password(&mut self, seat: Seat) {
        if self.game.status(seat).and_then(|it| self.accounts.get(it.persona().name)).is_some() {
            self.ask(seat, Question::OldPassword);
        } else if let Some(connection) = self.connection(seat) {
            connection.transport.refuse("A guest has no password.");
        }
    }

    fn detach(&mut self, seat: Seat) {
        self.visits.detach(
            seat,
            "Your body stays here until you log in again.",
            &mut self.connections,
        );
    }

    fn request_reset(&mut self, seat: Seat) {
        let warning = self.resets.ask(Asker::Player(seat), true, self.timers.now);
        self.announce(&warning);
    }

    fn depart(&mut self, Departure { seat, persona, cause, record, .. }: Departure) {
        tracing::info!(name = %persona.name, ?cause, score = persona.score, "left");
        seat.inspect(|&seat| self.visits.save_journal(seat, &mut self.accounts));
        seat.inspect(|&seat| self.game.moderation().forget(seat));
        let id = seat.and_then(|seat| self.visits.end(seat));
        let has_died = matches!(cause, Cause::Mishap | Cause::Killed | Cause::Ended);
        if record == Record::Delete {
            self.accounts.delete(persona.name);
        }
        let is_stored = matches!(record, Record::Write | Record::Trivial)
            && self.accounts.save(persona, id.filter(|_| !has_died).map(Waiter::Departure));
        let Some(connection) = id.and_then(|id| self.connections.for_reply(id)) else { return };
        connection.seat = None;
        connection.transport.void_ticket();
        connection.transport.withdraw_prompt();
        match connection.state {
            State::Closing => {}
            _ if has_died => connection.ask(Question::Again),
            _ => connection.state = if is_stored { State::Storing } else { State::Closing },
        }
        connection.start_login_timer(&mut self.timers, &self.config);
        connection.defer(self.timers.now, &mut self.timers);
    }

    fn write_in(&mut self, book: String, line: String) {
        self.books.push((book.clone(), line.clone()));
        self.accounts.writes.push(Change::Written(book, line), None);
    }

    fn report(&mut self, report: Report) {
        let (quota, now) = (&mut self.reports, self.timers.now);
        match &report {
            Report::Bug(name, _) | Report::Police(name, _)
                if quota.count(*name, seconds(60), now) > REPORTS_A_MINUTE => {}
            Report::Wizardry(name, builtin, line) => {
                tracing::info!(target: "audit", %name, command = builtin.name(), ?line, "wizardry");
            }
            Report::Spell(name, command, line) => {
                tracing::info!(target: "audit", %name, ?command, ?line, "wizardry");
            }
            &Report::Police(caller, _) => {
                tracing::info!(target: "audit", report = ?report.to_string(), "report");
                orders::call_police(caller, self);
            }
            Report::Enchanted(..) | Report::Windfall(..) => {
                tracing::info!(target: "audit", report = ?report.to_string(), "report");
            }
            Report::Transcript(name, line) => tracing::info!(target: "transcript", %name, ?line),
            Report::Bug(name, lines) => tracing::warn!(%name, ?lines, "bug report"),
            _ => tracing::warn!(report = ?report.to_string(), "fault in the world"),
        }
    }
}
