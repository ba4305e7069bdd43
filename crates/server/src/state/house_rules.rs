//! The operator's bans, mutes, reserved names and invitations, as they apply to players.

use std::net::IpAddr;

use mudlark_engine::{Name, Seat};
use mudlark_session::ScreenExt;
use mudlark_session::login::GUEST;
use mudlark_store::{Restriction, Rules, Sanction};

use super::accounts::Accounts;
use super::host::GameHost;
use super::in_words;

#[derive(Default)]
pub(super) struct HouseRules {
    rules: Rules,
    /// Codes used since the start. The store may give one back before it has heard.
    redeemed: Vec<String>,
    /// The Unix time.
    now: i64,
}

impl HouseRules {
    pub(super) fn new(rules: Rules, now: i64) -> Self {
        let mut new = Self { now, ..Self::default() };
        new.replace(rules);
        new
    }

    pub(super) fn replace(&mut self, mut rules: Rules) {
        rules.invitations.retain(|it| !self.redeemed.contains(&it.code));
        rules.expire(self.now);
        self.rules = rules;
    }

    /// Returns whether any restriction has lapsed.
    pub(super) fn advance_to(&mut self, now: i64) -> bool {
        self.now = now;
        self.rules.expire(now)
    }

    /// If the name is under this sanction, the sentences that give its time and reason.
    pub(super) fn on_name(&self, sanction: Sanction, name: Name) -> Option<String> {
        self.terms(self.rules.of(sanction).filter(|it| it.target.covers_name(name)))
    }

    pub(super) fn on_address(&self, sanction: Sanction, address: IpAddr) -> Option<String> {
        self.terms(self.rules.of(sanction).filter(|it| it.target.covers_address(address)))
    }

    fn terms<'a>(&self, among: impl Iterator<Item = &'a Restriction>) -> Option<String> {
        let longest = among.max_by_key(|it| it.until.unwrap_or(i64::MAX))?;
        let left = longest.until.map(|until| in_words(until.abs_diff(self.now)));
        let time = left.map(|left| format!(" That ends in {left}.")).unwrap_or_default();
        Some(time + &reason_given(&longest.reason))
    }

    /// The stored form of a code that has been typed, if it is good.
    pub(super) fn invitation(&self, typed: &str) -> Option<String> {
        self.rules.invitations.iter().find(|it| it.has_code(typed)).map(|it| it.code.clone())
    }

    /// Returns whether it was still good.
    pub(super) fn redeem(&mut self, code: &str) -> bool {
        let used = self.rules.invitations.extract_if(.., |it| it.code == code).next();
        used.map(|used| self.redeemed.push(used.code)).is_some()
    }
}

/// A sentence to follow another, unless the reason is empty.
pub(super) fn reason_given(reason: &str) -> String {
    if reason.is_empty() { String::new() } else { format!(" The reason given: {reason}") }
}

/// The terms of any mute on a player: by name, as a guest, or by address.
pub(super) fn mute_on(name: Name, address: Option<IpAddr>, accounts: &Accounts) -> Option<String> {
    let as_guest = GUEST.parse().ok().filter(|_| accounts.get(name).is_none());
    let mut names = [name].into_iter().chain(as_guest);
    let terms = names.find_map(|name| accounts.rules.on_name(Sanction::Mute, name));
    terms.or_else(|| accounts.rules.on_address(Sanction::Mute, address?))
}

/// Gives the game a visit's mute, and those whom its persona ignores.
pub(super) fn apply_on_entry(host: &mut GameHost, seat: Seat) -> Option<()> {
    if let Some(account) = host.accounts.get(host.visits.get(seat)?.owner) {
        host.game.moderation().set_ignored(seat, account.ignored.clone());
    }
    apply_mute(host, seat)
}

/// Mutes a visit or frees it, as the rules now say, and tells its player of any change.
pub(super) fn apply_mute(host: &mut GameHost, seat: Seat) -> Option<()> {
    let visit = host.visits.get(seat)?;
    // One that has lost its connection cannot speak, and is looked at again when it has another.
    let address = host.connections.get(visit.connection?)?.address;
    let terms = mute_on(visit.owner, Some(address), &host.accounts);
    if host.game.moderation().set_muted(seat, terms.is_some()) {
        let to = &mut host.connection(seat)?.transport;
        match terms {
            Some(terms) => to.refuse(&format!("The host has muted you.{terms}")),
            None => to.notice("You can be heard again."),
        }
    }
    Some(())
}
