//! Hands each thing that happens to the part that it concerns.

use std::net::IpAddr;
use std::time::Duration;

use mudlark_session::{ScreenExt, Worlds};

use super::admission::STOPPING;
use super::checkpoints::{CHECKPOINT_EVERY, Checkpoints};
use super::host::GameHost;
use super::logins::Logins;
use super::recovery::{close, run_for, run_or_rebuild};
use super::timers::Timer;
use super::writes::NOT_WRITTEN;
use super::{ConnectionId, Reply, SECOND, StoreRequest, completes, entry, input, notices, orders};
use crate::operator::Notice;
use crate::store_writer::Stored;
use crate::workers::{Completion, Job};
use crate::{Config, Metrics, Transport};

/// How long monitors are told that the store was deleted, so that they can notice.
const ALARM_LASTS: Duration = Duration::from_secs(10);

pub(crate) struct ServerState {
    pub(crate) host: GameHost,
    /// What an operator did while no server ran, for the log.
    pub(crate) past_notices: Vec<Notice>,
    logins: Logins,
    checkpoints: Checkpoints,
    /// Until then, the store is reported as having been deleted.
    alarm_ends: Duration,
    is_stopping: bool,
}

impl ServerState {
    pub(crate) fn new(config: Config, worlds: Worlds, mut stored: Stored, seed: u64) -> Self {
        let past_notices = std::mem::take(&mut stored.notices);
        let mut host = GameHost::new(config, worlds, stored, seed);
        for timer in [Timer::Resets, Timer::Crowds, Timer::Operator] {
            host.timers.set(SECOND, timer);
        }
        host.timers.set(host.timers.now + CHECKPOINT_EVERY, Timer::Autosave);
        Self {
            host,
            past_notices,
            logins: Logins::default(),
            checkpoints: Checkpoints::new(),
            alarm_ends: Duration::ZERO,
            is_stopping: false,
        }
    }

    pub(crate) fn metrics(&self) -> Metrics {
        Metrics {
            players: self.host.visits.count(),
            connections: self.host.connections.counts.all(),
            lines: self.host.lines,
            wrong_passwords: self.logins.wrong_passwords,
            store_is_failing: self.host.accounts.writes.is_failing,
            store_was_deleted: self.now() < self.alarm_ends,
            taken: None,
        }
    }

    /// Whether the time has come for a stop that the operator ordered.
    pub(crate) fn is_due_to_stop(&self) -> bool {
        self.host.planned_stop.is_due(self.now())
    }

    pub(crate) fn take_writes(&mut self) -> Option<Vec<StoreRequest>> {
        let GameHost { source, game, visits, accounts, .. } = &mut self.host;
        self.checkpoints.take_batch(source, game, visits, accounts)
    }

    pub(crate) fn now(&self) -> Duration {
        self.host.timers.now
    }

    /// When to call [`Self::advance_to`], if nothing happens sooner. It is at most a second away.
    pub(crate) fn next_wake(&self) -> Duration {
        let GameHost { game, timers, connections, .. } = &self.host;
        let timer = timers.next_due(game.next_wake()).unwrap_or(timers.now + SECOND);
        connections.flushes.next_due().map_or(timer, |at| at.min(timer))
    }

    pub(crate) fn advance_to(&mut self, now: Duration) {
        let GameHost { game, timers, .. } = &mut self.host;
        timers.now = now;
        // A game that has just been restored may have something due already.
        if timers.game_time() > game.now() || game.next_wake() == Some(game.now()) {
            run_or_rebuild(&mut self.host, |host| host.game.advance_to(host.timers.game_time()));
        }
        for (at, timer) in self.host.timers.take_due() {
            self.fire(at, timer);
        }
    }

    fn fire(&mut self, at: Duration, timer: Timer) {
        let (now, host) = (self.now(), &mut self.host);
        if let Timer::Resets | Timer::Crowds | Timer::Operator = timer {
            host.timers.set(Duration::from_secs(now.as_secs()) + SECOND, timer);
        }
        match timer {
            Timer::Autosave => run_or_rebuild(host, |host| {
                let GameHost { game, visits, accounts, timers, lines, .. } = host;
                timers.set(now + CHECKPOINT_EVERY, Timer::Autosave);
                self.logins.throttle.forget_old(now);
                self.checkpoints.poll(game, (*lines, visits.count(), game.edition()));
                game.seats().for_each(|seat| visits.save_journal(seat, accounts));
            }),
            Timer::Resets => run_or_rebuild(host, |host| {
                let (is_due, warning) =
                    host.resets.poll(host.visits.count() > 0, &host.config, now);
                host.jobs.extend(is_due.then_some(Job::Worlds));
                warning.inspect(|warning| host.announce(warning));
            }),
            Timer::Crowds => run_or_rebuild(host, |host| {
                let GameHost { crowds, visits, game, connections, .. } = host;
                crowds
                    .end_second(|seat, it| visits.show_to_all(&[seat], it, game, connections, now));
            }),
            Timer::Operator => run_or_rebuild(host, notices::keep_time),
            Timer::Read(id) => {
                let Some(connection) = host.connections.for_reply(id) else { return };
                connection.is_deferred = false;
                self.read(id);
            }
            Timer::Guess(id) => run_for(host, id, |host| {
                let step = self.logins.try_turn(host.connections.get(id)?, now)?;
                entry::take_step(host, id, step)
            }),
            Timer::Login(id) => run_for(host, id, |host| {
                host.connections.for_reply(id)?.end_slow_login(at, &mut host.timers, &host.config);
                Some(())
            }),
            Timer::Fight(check) => run_or_rebuild(host, |host| {
                let next = check.make(&host.visits, &mut host.accounts, &mut host.game);
                next.inspect(|&next| host.timers.set(at + SECOND, Timer::Fight(next)));
            }),
            Timer::Grace(seat) => run_or_rebuild(host, |host| {
                if host.visits.get(seat).is_some_and(|visit| visit.grace_ends == Some(at)) {
                    host.game.hang_up(seat);
                }
            }),
        }
    }

    pub(crate) fn connect(&mut self, id: ConnectionId, from: IpAddr, by: Box<dyn Transport>) {
        let address = from.to_canonical();
        self.host.connections.insert(id, address, by);
        run_for(&mut self.host, id, |host| entry::greet(host, id, address, self.is_stopping));
        self.read(id);
    }

    /// A connection may have input, or room to write. Those who are logging in queue behind players.
    pub(crate) fn wake(&mut self, id: ConnectionId, hung_up: bool) {
        if let Some(connection) = self.host.connections.for_reply(id) {
            connection.transport.wake(hung_up);
            if connection.seat.is_none() {
                connection.defer(self.host.timers.now, &mut self.host.timers);
            }
            self.read(id);
        }
    }

    pub(crate) fn complete(&mut self, completion: Completion) {
        let (now, host) = (self.now(), &mut self.host);
        match completion {
            Completion::Password(attempt, verdict) => {
                let id = attempt.connection;
                run_for(host, id, |host| {
                    let (from, accounts) = (host.connections.for_reply(id)?, &mut host.accounts);
                    let step = self.logins.finish(from, attempt, verdict, accounts, now)?;
                    entry::take_step(host, id, step)
                });
                self.read(id);
            }
            Completion::Journal(id, found) => {
                run_for(host, id, |host| {
                    let entrant = host.connections.for_reply(id)?.take_entrant()?;
                    entry::admit(host, id, entrant, Some(found))
                });
                self.read(id);
            }
            Completion::Hunt(seat, reply) => {
                let id = host.visits.get(seat).and_then(|visit| visit.connection);
                let finish = || host.visits.finish_hunt(seat, reply, &mut host.connections);
                let is_shown = completes(finish);
                id.inspect(|&id| if is_shown { self.read(id) } else { close(&mut self.host, id) });
            }
            Completion::StoreRenewed => {
                self.alarm_ends = now + ALARM_LASTS;
                host.accounts.save_all();
                self.checkpoints.hurry();
            }
            Completion::Commit(outcome, waiters) => run_or_rebuild(host, |host| {
                self.checkpoints.is_being_written = false;
                let GameHost { game, visits, accounts, connections, timers, .. } = host;
                let error = outcome.as_ref().err();
                accounts.writes.finish(error, waiters, game, visits, connections, timers);
                outcome.into_iter().flatten().for_each(|notice| notices::obey(notice, host));
            }),
            Completion::Worlds(loaded) => run_or_rebuild(host, |host| {
                let GameHost { resets, visits, source, game, config, .. } = host;
                let is_occupied = visits.count() > 0;
                for (seat, news) in resets.finish(loaded, is_occupied, source, game, config) {
                    host.connection(seat).into_iter().for_each(|it| it.transport.notice(&news));
                }
            }),
            Completion::Reload(loaded) => run_or_rebuild(host, |host| {
                let GameHost { reloads, resets, source, game, config, jobs, .. } = host;
                let period = config.reset_every_seconds;
                jobs.extend(reloads.finish(loaded, source, game, config));
                if config.reset_every_seconds != period {
                    resets.reschedule(config, game);
                }
            }),
            Completion::Calendar(calendar) => {
                host.source.calendar = calendar;
                host.game.set_calendar(calendar.0, calendar.1);
            }
        }
    }

    pub(crate) fn reload(&mut self, reply: Reply) {
        orders::reload(reply, &mut self.host);
    }

    pub(crate) fn reset(&mut self, reply: Reply) {
        orders::reset(reply, &mut self.host);
    }

    /// Ends a batch of work.
    pub(crate) fn flush(&mut self) {
        self.host.connections.end_batch(self.host.timers.now);
        self.send_replies();
    }

    /// Losing a connection here can give others something to send.
    pub(crate) fn send_replies(&mut self) {
        let host = &mut self.host;
        while let Some(id) = host.connections.flushes.pop() {
            let Some(connection) = host.connections.get(id) else { continue };
            let mut is_open = false;
            completes(|| {
                host.visits.prompt(connection, &host.game);
                is_open = connection.flush();
            });
            if !is_open {
                close(host, id);
            }
        }
    }

    /// Warns everyone, and saves them with the world. No connection is left once that is on disk.
    pub(crate) fn stop(&mut self) {
        (self.is_stopping, self.host.accounts.writes.is_stopping) = (true, true);
        run_or_rebuild(&mut self.host, |host| {
            host.save_everyone();
            host.connections.turn_away_if(|_| Some(STOPPING));
            host.visits.suspend(STOPPING, &mut host.accounts, &mut host.connections);
            host.game.withdraw(&host.visits.seats());
        });
        self.checkpoints.hurry();
    }

    /// Tells those who are still waiting for the disk at the end of a stop.
    pub(crate) fn stop_waiting(&mut self) {
        self.host.connections.stop_waiting(NOT_WRITTEN);
    }

    fn read(&mut self, id: ConnectionId) {
        input::read(&mut self.host, &mut self.logins, id);
    }
}
