//! What a server does for `mudlark admin`.

use std::fmt::Write;
use std::time::Duration;

use mudlark_engine::{JoinError, Name};
use mudlark_session::ScreenExt;
use mudlark_text::{counted, printable};

use super::host::GameHost;
use super::house_rules::{mute_on, reason_given};
use super::recovery::run_or_rebuild;
use super::resets::Asker;
use super::{Reply, in_words};
use crate::Order;

/// Seconds before a stop.
const WARNINGS: [u64; 5] = [10, 60, 300, 900, 3600];

/// A stop that the operator has ordered, if there is one.
#[derive(Default)]
pub(super) struct PlannedStop {
    at: Option<Duration>,
    /// The seconds that were left at the last warning.
    warned: u64,
}

impl PlannedStop {
    pub(super) fn is_due(&self, now: Duration) -> bool {
        self.at.is_some_and(|at| at <= now)
    }

    fn seconds_left(&self, now: Duration) -> Option<u64> {
        let left = self.at?.saturating_sub(now);
        Some(left.as_secs().saturating_add((left.subsec_nanos() > 0).into())).filter(|&it| it > 0)
    }

    pub(super) fn warning(&self, now: Duration) -> Option<String> {
        let left = in_words(self.seconds_left(now)?);
        Some(format!("The server will stop in {left}. Everyone will be saved."))
    }

    /// Call it each second. Returns any warning for everyone.
    pub(super) fn poll(&mut self, now: Duration) -> Option<String> {
        let left = self.seconds_left(now)?;
        WARNINGS.iter().find(|&&it| left <= it && it < self.warned)?;
        self.warned = left;
        self.warning(now)
    }
}

pub(super) fn obey(order: Order, reply: Reply, host: &mut GameHost) {
    let outcome = match order {
        Order::Reset => return reset(reply, host),
        Order::Reload => return reload(reply, host),
        Order::Who => Ok(who(host)),
        Order::Announce(text) => {
            host.announce(&format!("The host announces: {text}"));
            let told = host.visits.seats_where(|visit| visit.connection.is_some()).len();
            Ok(format!("That was announced to {}.", counted(told, "player")))
        }
        Order::Kick(name, reason) => kick(name, &reason, host),
        Order::Stop(delay) => {
            let now = host.timers.now;
            host.planned_stop =
                PlannedStop { at: Some(now.saturating_add(delay)), warned: delay.as_secs() };
            let warning = host.planned_stop.warning(now);
            warning.iter().for_each(|warning| host.announce(warning));
            Ok(warning.unwrap_or("The server is stopping.".into()))
        }
        Order::CancelStop if host.planned_stop.at.take().is_some() => {
            host.announce("The server will not be stopping after all.");
            Ok("The stop is called off.".into())
        }
        Order::CancelStop => Err("no stop has been ordered".into()),
        Order::CheckName(name) => match host.game.check_name(name) {
            Err(JoinError::NameIsAWord) => Err(format!("{name} is a word in this world")),
            Err(_) if host.accounts.get(name).is_none() => {
                Err(format!("{name} is in use just now"))
            }
            _ => Ok(String::new()),
        },
    };
    reply(outcome);
}

/// Reads the settings, the certificate and the world's files again, with nobody moved.
pub(super) fn reload(reply: Reply, host: &mut GameHost) {
    host.jobs.extend(host.reloads.ask(reply));
}

/// Resets the world from its files, after ten seconds' warning if anyone is in it.
pub(super) fn reset(reply: Reply, host: &mut GameHost) {
    let warning = host.resets.ask(Asker::Operator(reply), host.visits.count() > 0, host.timers.now);
    run_or_rebuild(host, |host| host.announce(&warning));
}

fn kick(name: Name, reason: &str, host: &mut GameHost) -> Result<String, String> {
    let seats = host.visits.seats_where(|visit| visit.involves(name));
    if seats.is_empty() {
        return Err(format!("{name} is not playing"));
    }
    host.evict(seats, &format!("The host has sent you away.{}", reason_given(reason)));
    Ok(format!("{name} has been sent away."))
}

/// Tells whoever has a wizard's powers, taken up or not.
pub(super) fn call_police(caller: Name, host: &mut GameHost) {
    let seats = host.visits.seats();
    let mut all = seats.iter().filter_map(|&seat| host.game.status(seat));
    let place = all.find(|it| it.persona().name == caller).map(|status| {
        format!(", from {} in {}", status.world()[status.room()].name, status.world().name())
    });
    let call = format!("{caller} calls for the police{}.", place.unwrap_or_default());
    for seat in seats {
        let owner = host.visits.get(seat).and_then(|visit| host.accounts.get(visit.owner));
        let playing = host.game.status(seat).map(|status| status.persona());
        if playing.into_iter().chain(owner.map(|it| &it.persona)).any(|it| it.may_be_wizard())
            && let Some(connection) = host.connection(seat)
        {
            connection.transport.refuse(&printable(&call));
        }
    }
}

fn who(host: &mut GameHost) -> String {
    let seats = host.visits.seats();
    let mut table = String::new();
    let mut row = |[name, address, world, room, score, notes]: [&str; 6]| {
        let row = format!("{name:<9}  {address:<15}  {world:<9}  {room:<9}  {score:>7}  {notes}");
        let _ = writeln!(table, "{}", printable(row.trim_end()));
    };
    if !seats.is_empty() {
        row(["NAME", "ADDRESS", "WORLD", "ROOM", "SCORE", "NOTES"]);
    }
    for (seat, visit) in seats.iter().filter_map(|&seat| Some((seat, host.visits.get(seat)?))) {
        // One who is out of harm's way has no status.
        let (account, status) = (host.accounts.get(visit.owner), host.game.status(seat));
        let persona = status.map(|it| it.persona()).or(account.map(|it| &it.persona));
        let address = visit.connection.and_then(|id| host.connections.get(id)).map(|it| it.address);
        let body = persona.map_or(visit.owner, |it| it.name);
        let playing_as = format!("playing as {body}");
        let notes = [
            (account.is_none(), "guest"),
            (persona.is_some_and(|it| it.wizard_mode), "wizard"),
            (persona.is_some_and(|it| it.invisible), "invisible"),
            (body != visit.owner, &playing_as),
            (mute_on(visit.owner, address, &host.accounts).is_some(), "muted"),
            (address.is_none(), "not connected"),
        ];
        let notes: Vec<_> = notes.into_iter().filter_map(|(is, note)| is.then_some(note)).collect();
        let (world, room) =
            status.map_or(("-", "-"), |it| (it.world().name(), &it.world()[it.room()].name));
        let address = address.map_or("-".into(), |it| it.to_string());
        let score = persona.map_or("-".into(), |it| it.score.to_string());
        row([&visit.owner.to_string(), &address, world, room, &score, &notes.join(", ")]);
    }
    format!("{table}{} in all.", counted(seats.len(), "player"))
}
