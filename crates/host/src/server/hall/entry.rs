//! Logging in, and everything else that takes a password.

use std::time::Duration;

use mudlark_engine::{JoinError, Name, Persona, Seat};
use mudlark_muddl::Sex;

use super::links::State;
use super::{Hall, LinkId, Receipt, Timer};
use crate::screen::{Held, Remarks};
use crate::server::ban::subscriber;
use crate::server::config::limit;
use crate::server::passwords::{Job, Verdict};
use crate::session::Preferences;
use crate::session::login::{Acquaintance, Claim, GUEST, Interview, Register};
use crate::store::Account;

pub(super) const FULL: &str = "The game is full just now. Please try again later.";
const BANNED: &str = "That name is banned from this game.";
const TRIES_A_CONNECTION: u8 = 3;

/// Proof that a password was right. It lapses if that password is changed.
#[derive(Clone)]
pub(super) struct Credential {
    name: Name,
    hash: String,
}

/// A claim that is waiting its turn, or for its verdict.
pub(super) struct Pending {
    claim: Claim,
    /// What it is checked against.
    against: Option<Credential>,
    typed: Duration,
}

impl Register for Hall {
    const PASSWORDS: bool = true;

    fn look_up(&self, name: Name) -> Acquaintance {
        let refused = |reason: &str| Acquaintance::Refused(reason.to_owned());
        if name.as_str() == GUEST {
            let forbidden = || refused("This game does not take guests.");
            if self.config.guests { Acquaintance::Guest } else { forbidden() }
        } else if self.is_banned(name) {
            refused(BANNED)
        } else if self.accounts.contains_key(&name) {
            Acquaintance::Known
        } else if self.seats.contains_key(&name) {
            refused(&JoinError::InPlay.to_string())
        } else {
            self.game
                .check_name(name)
                .map_or_else(|why| refused(&why.to_string()), |()| Acquaintance::New)
        }
    }
}

impl Hall {
    pub(super) fn is_full(&self) -> bool {
        self.visits.len() >= limit(self.config.max_players)
    }

    pub(super) fn is_banned(&self, name: Name) -> bool {
        self.bans.iter().any(|ban| ban.covers_name(name))
    }

    pub(super) fn hear_answer(&mut self, id: LinkId, line: &str) {
        let Some(link) = self.links.get_mut(&id) else { return };
        let State::Answering(mut interview) = std::mem::replace(&mut link.state, State::Playing)
        else {
            return;
        };
        // The interview consults the whole hall, so it cannot also hold the link's screen.
        let mut remarks = Held::default();
        let claim = interview.hear(line, self, &mut remarks);
        let Some(link) = self.link(id) else { return };
        remarks.release(&mut *link.transport);
        match claim {
            Some(claim) => self.hear_claim(id, claim),
            None => link.ask(*interview),
        }
    }

    fn hear_claim(&mut self, id: LinkId, claim: Claim) {
        let Some(link) = self.links.get(&id) else { return };
        let (seat, credential) = (link.seat, link.credential.clone());
        let playing = seat.and_then(|seat| Some(self.game.status(seat)?.persona().name));
        let name = match (&claim, seat) {
            (Claim::Guest, _) => return self.enter_as_guest(id),
            (Claim::Again(true), _) => return self.enter_again(id, credential),
            (Claim::Again(false), _) => return self.show_out(id, "Goodbye."),
            (Claim::Withdrawn, _) => return self.carry_on(id, None),
            (&Claim::Puppet(name, sex), Some(seat)) => {
                self.game.attach(seat, Persona::new(name, sex), false);
                return self.carry_on(id, None);
            }
            (&Claim::Known(name, _), _) => Some(name),
            (Claim::NewPassword { .. }, _) => playing,
            (Claim::New(..) | Claim::Puppet(..), _) => None,
        };
        let against = name.map(|name| Credential { name, hash: self.hash_of(name).into() });
        let pending = Pending { claim, against, typed: self.now };
        if let Some(link) = self.link(id) {
            link.state = State::Checking(Box::new(pending));
        }
        self.check_claim(id);
    }

    /// No password matches the empty hash of an account that has gone.
    fn hash_of(&self, name: Name) -> &str {
        self.accounts.get(&name).and_then(|account| account.password.as_deref()).unwrap_or_default()
    }

    fn is_current(&self, credential: &Credential) -> bool {
        self.hash_of(credential.name) == credential.hash
    }

    /// Sends a link's claim to be hashed, once its turn has come.
    pub(super) fn check_claim(&mut self, id: LinkId) {
        let Some(link) = self.links.get(&id) else { return };
        let State::Checking(pending) = &link.state else { return };
        if let Some(Credential { name, .. }) = pending.against
            && let Err(turn) =
                self.throttle.permit(subscriber(link.address), name, pending.typed, self.now)
        {
            return self.set_timer(turn, Timer::Guess(id));
        }
        let (typed, make) = match &pending.claim {
            Claim::Known(_, password) => (password.clone(), None),
            Claim::New(_, _, password) => (None, password.clone()),
            Claim::NewPassword { old, new } => (Some(old.clone()), Some(new.clone())),
            _ => (None, None),
        };
        let check = (pending.against.as_ref())
            .map(|against| (typed.unwrap_or_default(), against.hash.clone()));
        self.chores.hashes.push(Job { link: id, check, make });
    }

    pub(super) fn hear_verdict(&mut self, id: LinkId, verdict: Verdict) {
        let Some(link) = self.link(id).filter(|link| matches!(link.state, State::Checking(_)))
        else {
            return;
        };
        let State::Checking(pending) = std::mem::replace(&mut link.state, State::Playing) else {
            return;
        };
        let (address, seat) = (link.address, link.seat);
        let Pending { claim, against, .. } = *pending;
        let made = match (verdict, &against) {
            (Verdict::Right(made), None) => made,
            (Verdict::Right(made), Some(against)) if self.is_current(against) => {
                self.throttle.note_success(subscriber(address), against.name);
                made
            }
            (_, Some(against)) => return self.refuse_password(id, against.name),
            (Verdict::Wrong, None) => None,
        };
        match (claim, against, made, seat) {
            (Claim::Known(..), Some(credential), _, None) => self.enter_as(id, credential),
            (Claim::Known(name, _), _, _, Some(seat)) => {
                self.attach(seat, name);
                self.carry_on(id, None);
            }
            (Claim::New(name, sex, _), _, Some(hash), None) => self.create(id, name, sex, hash),
            (Claim::NewPassword { .. }, Some(Credential { name, .. }), Some(hash), _) => {
                self.change_password(id, name, hash);
            }
            _ => self.carry_on(id, Some("That could not be done just now. Please try again.")),
        }
    }

    fn refuse_password(&mut self, id: LinkId, name: Name) {
        let now = self.now;
        let Some(link) = self.link(id) else { return };
        let address = link.address;
        tracing::warn!(%name, %address, "wrong password");
        link.wrong_passwords = link.wrong_passwords.saturating_add(1);
        if link.seat.is_some() {
            self.carry_on(id, Some("That is the wrong password."));
        } else if link.wrong_passwords >= TRIES_A_CONNECTION {
            link.turn_away("That is the wrong password. Goodbye.");
        } else {
            link.transport
                .refuse("That is the wrong password. Try again, or press Enter to go back.");
            link.ask(Interview::Password(name));
        }
        self.throttle.note_failure(subscriber(address), name, now);
    }

    /// Goes back to the game, or else to the first question.
    pub(super) fn carry_on(&mut self, id: LinkId, refusal: Option<&str>) {
        let Some(link) = self.link(id) else { return };
        refusal.inspect(|refusal| link.transport.refuse(refusal));
        let Some(seat) = link.seat else { return link.ask(Interview::Name(None)) };
        link.state = State::Playing;
        if let Some(visit) = self.visits.get_mut(&seat) {
            visit.session.prompt_again();
        }
    }

    pub(super) fn show_out(&mut self, id: LinkId, reason: &str) {
        if let Some(link) = self.link(id) {
            link.turn_away(reason);
        }
    }

    fn create(&mut self, id: LinkId, name: Name, sex: Sex, hash: String) {
        if !matches!(self.look_up(name), Acquaintance::New) {
            return self.carry_on(id, Some("Someone else has just taken that name."));
        }
        if self.is_full() {
            return self.show_out(id, FULL);
        }
        tracing::info!(%name, "persona created");
        let persona = self.game.roll_persona(name, sex);
        self.accounts.insert(name, Account::new(persona, Preferences::default()));
        self.amend(name, None, |account| account.password = Some(hash.clone()));
        self.enter_as(id, Credential { name, hash });
    }

    fn change_password(&mut self, id: LinkId, name: Name, hash: String) {
        tracing::info!(%name, "password changed");
        self.amend(name, Some(Receipt::Password(id)), |it| it.password = Some(hash.clone()));
        let Some(link) = self.link(id) else { return };
        link.state = State::Storing;
        link.credential
            .iter_mut()
            .filter(|it| it.name == name)
            .for_each(|it| it.hash = hash.clone());
    }

    fn enter_again(&mut self, id: LinkId, credential: Option<Credential>) {
        match credential {
            Some(credential) if self.is_current(&credential) => self.enter_as(id, credential),
            Some(_) => self.carry_on(id, None),
            None => self.enter_as_guest(id),
        }
    }

    /// Only the name that logged in can take a visit over. The owner of a persona that a wizard has
    /// attached to must not gain that wizard's seat.
    fn enter_as(&mut self, id: LinkId, credential: Credential) {
        let name = credential.name;
        if self.is_banned(name) {
            return self.show_out(id, BANNED);
        }
        self.links.get_mut(&id).into_iter().for_each(|it| it.credential = Some(credential.clone()));
        match (self.seats.get(&name), self.accounts.get(&name)) {
            (Some(&seat), _) => self.take_over(id, seat),
            (None, Some(account)) => {
                self.begin_visit(id, account.persona.clone(), account.preferences);
            }
            (None, None) => self.carry_on(id, None),
        }
    }

    fn enter_as_guest(&mut self, id: LinkId) {
        let names = std::iter::repeat_with(|| guest_name(crate::random_seed())).take(100).flatten();
        let mut free = names.filter(|&name| matches!(self.look_up(name), Acquaintance::New));
        let Some(name) = free.next().filter(|_| !self.is_full()) else {
            return self.show_out(id, FULL);
        };
        let sex = if name.as_str().ends_with(['a', 'e']) { Sex::Female } else { Sex::Male };
        let persona = self.game.roll_persona(name, sex);
        if let Some(link) = self.link(id) {
            link.credential = None;
            link.transport
                .notice(&format!("As a guest you are called {name}, and nothing is kept."));
        }
        self.begin_visit(id, persona, Preferences::default());
    }

    /// A wizard asks to take over a persona that is not in play.
    pub(super) fn ask_to_attach(&mut self, seat: Seat, name: Name, by_arch_wizard: bool) {
        let is_arch = |account: &Account| account.persona.role == mudlark_engine::Role::ArchWizard;
        match self.accounts.get(&name) {
            Some(account) if by_arch_wizard && !is_arch(account) => self.attach(seat, name),
            Some(_) => self.interview(seat, Interview::Password(name)),
            None => self.interview(seat, Interview::PuppetSex(name)),
        }
    }

    fn attach(&mut self, seat: Seat, name: Name) {
        // The body that is left behind is out of reach of the next autosave.
        self.save_seat(seat);
        if let Some(account) = self.accounts.get(&name) {
            self.game.attach(seat, account.persona.clone(), true);
        }
    }

    pub(super) fn interview(&mut self, seat: Seat, interview: Interview) {
        if let Some(link) = self.link_of(seat).filter(|link| matches!(link.state, State::Playing)) {
            link.ask(interview);
        }
    }
}

/// Four syllables, from letters that spell nothing rude.
fn guest_name(mut random: u64) -> Option<Name> {
    let mut pick = |letters: &[u8]| {
        let letter = letters[(random % letters.len() as u64) as usize];
        random /= letters.len() as u64;
        char::from(letter)
    };
    let syllables = (0..4).flat_map(|_| [pick(b"blmrtv"), pick(b"aeio")]);
    syllables.collect::<String>().parse().ok()
}
