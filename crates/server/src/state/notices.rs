//! What a running server does about each thing that an operator has done.

use mudlark_engine::{Name, Role};
use mudlark_session::{Account, ScreenExt};
use mudlark_store::{Rules, Sanction};

use super::host::GameHost;
use super::house_rules::apply_mute;
use super::orders;
use super::writes::StoreRequest;
use crate::operator::{News, Notice};

const CHANGED: &str = "The host has changed your persona.";

pub(super) fn obey(notice: Notice, host: &mut GameHost) {
    notice.audit();
    match notice.news {
        News::Edited(name, Some(stored)) => edit(name, stored, host),
        News::Edited(name, None) | News::Added(name, None, _) => {
            // First, so that evicting its player does not save them again.
            host.accounts.delete(name);
            host.accounts.erase_journal(name);
            send_away(name, CHANGED, host);
        }
        News::Added(name, Some(stored), journal) => {
            send_away(name, CHANGED, host);
            let kept = stored.password.clone().map(Box::from).zip(journal);
            host.accounts.writes.request(StoreRequest::SetJournal(name, kept));
            host.accounts.insert(stored);
        }
        News::Renamed(old, new, stored) => rename(old, new, stored, host),
        News::Rules(rules) => enforce(rules, host),
        News::Order(id, order) => orders::obey(order, host.accounts.writes.reply_to(id), host),
        News::Unknown(id) => {
            host.accounts.writes.reply_to(id)(Err(
                "the running server is too old to do that".into()
            ));
        }
    }
}

/// Call it each second.
pub(super) fn keep_time(host: &mut GameHost) {
    if host.accounts.rules.advance_to(host.game.unix_time()) {
        apply_mutes(host);
    }
    host.planned_stop.poll(host.timers.now).inspect(|warning| host.announce(warning));
}

fn send_away(name: Name, reason: &str, host: &mut GameHost) {
    host.evict(host.visits.seats_where(|visit| visit.involves(name)), reason);
}

/// Takes only the password and the standing, since the rest may have moved on in play.
fn edit(name: Name, Account { persona: set, password, .. }: Account, host: &mut GameHost) {
    let Some(Account { persona, password: old, .. }) = host.accounts.get(name) else { return };
    let changes_standing = (persona.role, persona.qualified) != (set.role, set.qualified);
    if *old != password {
        send_away(name, "The host has changed your password. Log in again with the new one.", host);
    } else if changes_standing {
        // A wizard who has attached keeps powers that no change to one body can take away.
        host.evict(
            host.visits.seats_where(|it| it.involves(name) && !it.bodies.is_empty()),
            CHANGED,
        );
    }
    host.accounts.update(name, None, |account| {
        account.password = password;
        (account.persona.role, account.persona.qualified) = (set.role, set.qualified);
        account.persona.wizard_mode &= set.may_be_wizard();
    });
    if let Some(seat) = host.visits.seat_of(name).filter(|_| changes_standing) {
        let _ = host.game.stage().set_role(seat, set.role, set.qualified);
        let notice = match set.role {
            Role::Player => "The host has made you a mortal.",
            Role::ArchWizard => "The host has made you an arch-wizard.",
            _ => "The host has made you a wizard.",
        };
        host.connection(seat).into_iter().for_each(|it| it.transport.notice(notice));
    }
}

/// The store has only what was last written, so the account is moved again as it now stands.
fn rename(old: Name, new: Name, stored: Option<Account>, host: &mut GameHost) {
    send_away(new, "The host has given that name to someone else.", host);
    send_away(old, &format!("The host has renamed you {new}. Log in again with that name."), host);
    if let Some(stored) = stored {
        let mut account = host.accounts.get(old).cloned().unwrap_or(stored);
        account.persona.name = new;
        let hash = account.password.clone().unwrap_or_default().into();
        host.accounts.writes.request(StoreRequest::CopyJournal(old, new, hash));
        host.accounts.insert(account);
    }
    host.accounts.delete(old);
    host.accounts.erase_journal(old);

    let ignoring = host.accounts.all().filter(|it| it.ignored.contains(&old));
    for name in ignoring.map(|it| it.persona.name).collect::<Vec<_>>() {
        host.accounts
            .update(name, None, |it| _ = it.ignored.remove(&old) && it.ignored.insert(new));
    }
    for seat in host.visits.seats() {
        let ignored = host.game.moderation().ignored(seat).into_iter();
        let ignored = ignored.map(|name| if name == old { new } else { name }).collect();
        host.game.moderation().set_ignored(seat, ignored);
    }
}

fn enforce(rules: Rules, host: &mut GameHost) {
    host.accounts.rules.replace(rules);
    let (rules, told) =
        (&host.accounts.rules, |terms| format!("You have been banned from this game.{terms}"));
    let by_name = host.visits.seats().into_iter().filter_map(|seat| {
        Some((seat, told(rules.on_name(Sanction::Ban, host.visits.get(seat)?.owner)?)))
    });
    let mut banned: Vec<_> = by_name.collect();
    banned
        .extend(host.connections.turn_away_if(|it| rules.on_address(Sanction::Ban, it).map(told)));
    banned.into_iter().for_each(|(seat, reason)| host.evict(vec![seat], &reason));
    apply_mutes(host);
}

fn apply_mutes(host: &mut GameHost) {
    for seat in host.visits.seats() {
        apply_mute(host, seat);
    }
}
