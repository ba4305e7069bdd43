//! Keeps a panic or a lost connection from harming the other players.

use mudlark_engine::Game;
use mudlark_session::relay;
use mudlark_store::random_seed;

use super::host::GameHost;
use super::resets::Resets;
use super::timers::Timer;
use super::unattended::{FightCheck, GRACE_IN_A_FIGHT, step_aside};
use super::{ConnectionId, completes, seconds};

/// Does work for one connection, which may give up with `None`. A panic costs only its visit.
pub(super) fn run_for(
    host: &mut GameHost,
    id: ConnectionId,
    work: impl FnOnce(&mut GameHost) -> Option<()>,
) {
    if !survives(host, |host| _ = work(host)) {
        tracing::error!(
            connection = id.0,
            "panic while serving a connection, which is being closed"
        );
        if let Some(seat) = host.connections.get(id).and_then(|it| it.seat) {
            let reason = "Something went wrong in the server.";
            run_or_rebuild(host, |host| host.game.evict(seat, reason));
        }
        close(host, id);
    }
}

/// Does work for the whole game. After a panic, play goes on in a fresh copy of the world.
pub(super) fn run_or_rebuild(host: &mut GameHost, work: impl FnOnce(&mut GameHost)) {
    if !survives(host, work) {
        tracing::error!("panic in the game, which is being rebuilt");
        survives(host, rebuild);
    }
}

/// Drops a connection. Any visit that it had waits a while for another.
pub(super) fn close(host: &mut GameHost, id: ConnectionId) {
    let Some(seat) = host.connections.close(id) else { return };
    let now = host.timers.now;
    let grace = now..now + seconds(host.config.grace_seconds);
    let ends = host.visits.begin_grace(seat, grace, &host.accounts);
    host.timers.set(ends, Timer::Grace(seat));
    if ends == now {
        run_or_rebuild(host, |host| step_aside(seat, &host.visits, &mut host.game));
    }
    let check = FightCheck { seat, grace_ends: ends, is_first: true };
    host.timers.set(now + GRACE_IN_A_FIGHT, Timer::Fight(check));
}

/// Does work, and then shows, stores or answers everything that has happened in the game.
fn survives(host: &mut GameHost, work: impl FnOnce(&mut GameHost)) -> bool {
    completes(|| {
        work(host);
        relay(host);
    })
}

fn rebuild(host: &mut GameHost) {
    host.save_everyone();
    let fresh = host.source.begin(random_seed(), &host.books, host.game.now(), &host.config);
    let mut old = std::mem::replace(&mut host.game, fresh);
    std::mem::swap(host.game.moderation(), old.moderation());
    host.resets = Resets::new(&host.config, &host.game);
    host.announce("Something went wrong in the server, and the world has been made new.");
    rejoin(host, &old);
}

/// Moves everyone to the new game, as they were last saved or else as they are in the old one.
fn rejoin(GameHost { game, visits, accounts, connections, .. }: &mut GameHost, old: &Game) {
    for seat in visits.seats() {
        let stored = visits.get(seat).and_then(|it| Some(&accounts.get(it.owner)?.persona));
        let persona = stored.or(old.status(seat).map(|status| status.persona())).cloned();
        if persona.is_none_or(|persona| game.join(seat, persona).is_err())
            && let Some(connection) = visits.end(seat).and_then(|id| connections.for_reply(id))
        {
            connection.turn_away("Please log in again.");
        }
    }
}
