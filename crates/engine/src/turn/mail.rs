//! Handling mail. Players act on each other only by post, and the recipient carries out each
//! item in whatever state they are in by then.

use std::sync::Arc;

use mudlark_muddl::{DemonId, KindId, ObjectId, RoomId};

use super::{Flow, Turn};
use crate::fight::Exchange;
use crate::land::PlayerId;
use crate::percept::{Deed, Figure, Percept, Words};

#[derive(Clone, Debug)]
pub(crate) enum Mail {
    /// Only wakes its recipient.
    Nudge,
    News(Arc<Percept>, Sense),
    /// The recipient names the players as well as they can make them out.
    Deed {
        by: Figure,
        to: Option<Figure>,
        deed: Deed,
        sense: Sense,
    },
    /// Someone else dropped this here.
    Landed(ObjectId),
    MobileArrives(ObjectId),
    /// A mobile that the recipient is snooping on has moved.
    MobileSnooped(ObjectId),
    MobileLeadsTo(ObjectId, RoomId),
    LeaderMoves(Figure, RoomId),
    Queue(DemonId),
    Points(Figure, i64),
    Gift(Figure, ObjectId),
    /// An object that the recipient offered, and that was too much to take.
    GiftReturned(Figure, ObjectId),
    Theft {
        thief: Figure,
        dexterity: i64,
        kind: KindId,
        word: Words,
    },
    Loot(Figure, ObjectId),
    Lull(Figure),
    Rouse(Figure),
    Summon(Figure, RoomId),
    Sweep {
        to: RoomId,
        disarming: bool,
    },
    ChangeSex,
    Force(Figure, Words),
    Snoop(Figure),
    /// The recipient has been shut out by this player, or has lost them.
    SnoopEnds(Figure),
    Finger(Figure),
    Banish(Figure, Words),
    Humble,
    Fight(Exchange),
}

/// What a recipient needs in order to perceive an item of news. Combine them with `|`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sense(u8);

impl Sense {
    pub(crate) const ALWAYS: Self = Self(0);
    /// Lost on the deaf. It wakes a sleeper.
    pub(crate) const HEARD: Self = Self(1);
    pub(crate) const AWAKE: Self = Self(2);
    pub(crate) const LIGHT: Self = Self(4);
    /// A status line, which `.ignore` suppresses.
    pub(crate) const NOTICE: Self = Self(8);
    /// The doer is not invisible to the recipient.
    pub(crate) const OVERT: Self = Self(16);
    /// The doer is still in the game.
    pub(crate) const CURRENT: Self = Self(32);
    pub(crate) const SEEN: Self = Self(Self::AWAKE.0 | Self::LIGHT.0);
    pub(crate) const FIGHT_NOTICE: Self = Self(Self::NOTICE.0 | Self::AWAKE.0 | Self::OVERT.0);

    pub(crate) fn needs(self, sense: Self) -> bool {
        self.0 & sense.0 != 0
    }
}

impl std::ops::BitOr for Sense {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// Whether the rest of the mail is handled in this pass.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Then {
    Continue,
    Halt,
}

impl Mail {
    pub(crate) fn news(percept: Percept, sense: Sense) -> Self {
        Self::News(Arc::new(percept), sense)
    }

    /// The object that is in transit with this item.
    pub(crate) fn cargo(&self) -> Option<ObjectId> {
        match *self {
            Self::Gift(_, object) | Self::GiftReturned(_, object) | Self::Loot(_, object) => {
                Some(object)
            }
            _ => None,
        }
    }

    /// A full mailbox may lose anything but an object or a step of a fight.
    pub(super) fn can_be_lost(&self) -> bool {
        self.cargo().is_none() && !matches!(self, Self::Fight(_))
    }
}

impl Turn<'_> {
    /// Handles mail, oldest first, until none is left, an item halts it or a fight pauses.
    pub(crate) fn handle_mail(&mut self) -> Flow {
        if self.in_mail {
            return Ok(());
        }
        self.in_mail = true;
        let outcome = self.empty_mailbox();
        self.in_mail = false;
        outcome
    }

    fn empty_mailbox(&mut self) -> Flow {
        self.me_mut().in_pause = false;
        // An item can post another to its own recipient, so this needs a bound.
        for _ in 0..2 * crate::settings::MAX_MAIL {
            let then = if let Some(beat) = self.me_mut().beats.pop_front() {
                self.play_beat(beat)?
            } else if let Some(mail) = self.me_mut().mail.pop_front() {
                self.handle(mail)?
            } else {
                return Ok(());
            };
            if then == Then::Halt || self.me().in_pause {
                return Ok(());
            }
        }
        self.report_runaway(self.me, crate::Runaway::Mail);
        Ok(())
    }

    fn handle(&mut self, mail: Mail) -> Flow<Then> {
        match mail {
            Mail::Nudge => {}
            Mail::News(percept, sense) => {
                if self.senses(sense, None) {
                    self.tell(Arc::unwrap_or_clone(percept));
                }
            }
            Mail::Deed { by, to, deed, sense } => {
                if self.senses(sense, Some(&by)) {
                    self.witness(by, to, deed);
                }
            }
            Mail::Landed(object) => return self.see_landing(object),
            Mail::MobileArrives(mobile) => return self.see_arrival(mobile),
            Mail::MobileSnooped(mobile) => self.see_through(mobile),
            Mail::MobileLeadsTo(mobile, room) => self.follow_mobile(mobile, room)?,
            Mail::LeaderMoves(leader, room) => self.follow_leader(leader, room)?,
            Mail::Queue(demon) => self.queue_demon(Some(demon)),
            Mail::Points(giver, points) => {
                self.wake_up();
                self.learn(giver, Deed::Cherishes);
                self.add_points(points);
            }
            Mail::Gift(giver, object) => self.receive_gift(giver, object),
            Mail::GiftReturned(receiver, object) => self.take_back_gift(receiver, object),
            Mail::Theft { thief, dexterity, kind, word } => {
                self.suffer_theft(thief, dexterity, kind, word);
            }
            Mail::Loot(victim, object) => self.receive_loot(victim, object),
            Mail::Lull(caster) => self.be_lulled(caster),
            Mail::Rouse(waker) => self.be_roused(waker),
            Mail::Summon(caster, room) => self.be_summoned(caster, room)?,
            Mail::Sweep { to, disarming } => self.be_swept(to, disarming)?,
            Mail::ChangeSex => self.be_changed(),
            Mail::Force(caster, command) => self.be_forced(caster, command)?,
            Mail::Snoop(snooper) => return Ok(self.be_snooped(snooper)),
            Mail::SnoopEnds(quarry) => self.lose_sight_of(quarry),
            Mail::Finger(wizard) => {
                self.be_fingered(wizard)?;
                return Ok(Then::Halt);
            }
            Mail::Banish(wizard, words) => self.be_banished(wizard, words)?,
            Mail::Humble => self.be_humbled(),
            Mail::Fight(exchange) => return self.handle_exchange(exchange),
        }
        Ok(Then::Continue)
    }

    /// Posts to a player and then handles the actor's own mail, as built-ins aimed at others do.
    pub(crate) fn aim_at(&mut self, player: PlayerId, mail: Mail) -> Flow {
        self.post(player, mail);
        self.handle_mail()
    }
}
