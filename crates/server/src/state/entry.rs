//! Takes a connection from its greeting to a seat, doing what `admission` and `logins` decide.
//!
//! Each step gives up with `None` if the connection has gone, or has been told why it must stop.

use std::net::IpAddr;

use mudlark_engine::Answer;

use super::admission::{Admission, STOPPING};
use super::connections::State;
use super::host::GameHost;
use super::logins::{Entrant, LoginStep};
use super::timers::Timer;
use super::visits::Admitted;
use super::{ConnectionId, StoreRequest, house_rules};
use crate::store_writer::FoundJournal;
use crate::workers::Job;

pub(super) fn greet(
    host: &mut GameHost,
    id: ConnectionId,
    address: IpAddr,
    is_stopping: bool,
) -> Option<()> {
    let GameHost { config, game, visits, accounts, connections, .. } = host;
    let admission = Admission { config, game, visits, accounts };
    let refusal = admission.refusal(address, &connections.counts);
    let connection = connections.for_reply(id)?;
    if is_stopping {
        connection.transport.expect_return();
    }
    if let Some(reason) = is_stopping.then(|| STOPPING.into()).or(refusal) {
        tracing::info!(%address, reason, "connection refused");
        connection.turn_away(&reason);
        return None;
    }
    let Some(admitted) = admission.greet(connection, &host.source.worlds.title()) else {
        connection.start_login_timer(&mut host.timers, config);
        return None;
    };
    seat(host, id, admitted)
}

pub(super) fn take_step(host: &mut GameHost, id: ConnectionId, step: LoginStep) -> Option<()> {
    let GameHost { config, game, visits, accounts, connections, .. } = host;
    match step {
        LoginStep::Wait(turn) => host.timers.set(turn, Timer::Guess(id)),
        LoginStep::Verify(attempt, job) => host.jobs.push(Job::Password(attempt, job)),
        LoginStep::Admit(entrant) => {
            let admission = Admission { config, game, visits, accounts };
            let connection = connections.for_reply(id)?;
            let Some(name) = admission.journal_for(connection, &entrant) else {
                return admit(host, id, entrant, None);
            };
            connection.state = State::Entering(entrant.into());
            let worlds = host.source.worlds.clone();
            accounts.writes.request(StoreRequest::ReadJournal(name, worlds, id));
        }
        LoginStep::Attach(seat, persona, is_stored) => {
            accounts.attach(seat, persona, is_stored, game)
        }
        LoginStep::KeepPassword(seat) => game.answer(seat, Answer::PasswordKept),
        LoginStep::RenewTicket => visits.issue_ticket(connections.for_reply(id)?),
    }
    Some(())
}

pub(super) fn admit(
    host: &mut GameHost,
    id: ConnectionId,
    entrant: Entrant,
    journal: Option<FoundJournal>,
) -> Option<()> {
    let GameHost { config, game, visits, accounts, connections, timers, .. } = host;
    let mut admission = Admission { config, game, visits, accounts };
    let connection = connections.for_reply(id)?;
    let admitted = admission.admit(connection, entrant, timers.now)?;
    if let (Admitted::New(seat), Some(journal)) = (admitted, journal) {
        visits.open_journal(seat, journal, connection);
    }
    seat(host, id, admitted)
}

fn seat(host: &mut GameHost, id: ConnectionId, admitted: Admitted) -> Option<()> {
    let GameHost { game, visits, connections, timers, resets, .. } = host;
    resets.is_used = true;
    let warning = host.planned_stop.warning(timers.now).or(resets.warning_for_newcomer(timers.now));
    visits.connect(admitted, id, warning, game, connections)?;
    let (Admitted::New(seat) | Admitted::Resumed(seat)) = admitted;
    house_rules::apply_on_entry(host, seat)
}
