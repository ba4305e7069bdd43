//! Reads a connection's lines, and gives each to its visit or its login.

use mudlark_session::relay;

use super::admission::Admission;
use super::host::GameHost;
use super::logins::{self, Logins};
use super::recovery::{close, run_for};
use super::{ConnectionId, entry};
use crate::Input;

/// Inputs read from one connection before the others have a turn.
const INPUTS_A_TURN: usize = 16;

pub(super) fn read(host: &mut GameHost, logins: &mut Logins, id: ConnectionId) {
    run_for(host, id, |host| {
        for _ in 0..INPUTS_A_TURN {
            obey_next(host, logins, id)?;
            relay(host);
        }
        host.connections.get(id).map(|it| it.defer(host.timers.now, &mut host.timers))
    });
}

/// `None` if there is no input that can be obeyed.
fn obey_next(host: &mut GameHost, logins: &mut Logins, id: ConnectionId) -> Option<()> {
    let GameHost { config, game, visits, accounts, connections, timers, .. } = host;
    let session = |seat| visits.get(seat).map(|visit| &visit.session);
    let (from, input) = connections.next_input(id, session, timers, config)?;
    let Some(input) = input else {
        visits.continue_line(from, game);
        return Some(());
    };
    if std::mem::replace(&mut from.is_owed_prompt, true) {
        visits.prompt(from, game);
    }
    match input {
        Input::Line(line) if line.len() <= config.max_line_bytes as usize => {
            host.lines += 1;
            if from.is_playing() {
                host.jobs.extend(visits.handle_line(from, &line, game, accounts));
            } else if let Some(submission) =
                logins::answer(from, &line, &Admission { config, game, visits, accounts })
            {
                let playing = from.seat.and_then(|it| Some(game.status(it)?.persona().name));
                let step = logins.check(from, submission, playing, accounts, timers.now);
                step.and_then(|step| entry::take_step(host, id, step));
            }
        }
        Input::Line(_) | Input::TooLong => from.refuse_long_line(config),
        Input::Other => {}
        Input::Closed => close(host, id),
    }
    Some(())
}
