//! Spells, each beside what it does on reaching its target. Their chances are the world's affair.

use mudlark_muddl::{ObjectId, RoomId};

use super::Errand;
use crate::fight::Ending;
use crate::land::{Other, PlayerId};
use crate::parser::{Line, Named};
use crate::percept::{Deed, Figure, Note, Percept, Spell, Who, Words};
use crate::persona::other_sex;
use crate::refusal::Refusal;
use crate::turn::{Flow, Mail, Sense, Then, Turn};

impl Turn<'_> {
    /// Both are told.
    fn resist(&mut self, caster: Figure, spell: Spell) {
        self.learn(caster, Deed::FailsToEnchantYou(spell));
        self.post_deed(caster.id, Deed::ResistsYou(spell));
    }

    pub(super) fn sleep(&mut self) -> Flow {
        if matches!(self.object(), Named::Player(player) if player != self.me) {
            if !self.is_wizard() {
                self.not_in_spectacular()?;
            }
            let player = self.seen_player()?;
            self.near(player)?;
            return self.aim_at(player, Mail::Lull(self.my_figure()));
        }
        self.refuse_if(self.me().is_asleep(), Refusal::AlreadyAsleep)?;
        self.refuse_if(self.room().flags.small, Refusal::TooCramped)?;
        self.fall_asleep();
        Ok(())
    }

    pub(crate) fn be_lulled(&mut self, caster: Figure) {
        if self.is_wizard() {
            self.resist(caster, Spell::Sleep);
        } else if self.me().is_asleep() || self.me().is_fighting() {
            self.post_deed(caster.id, Deed::ResistsYou(Spell::Sleep));
        } else {
            self.learn(caster, Deed::PutsYouToSleep);
            self.fall_asleep();
        }
    }

    pub(super) fn wake(&mut self) -> Flow {
        let player = match self.object() {
            Named::Player(player) if player != self.me && !self.is_hidden(player) => player,
            _ => return Ok(()),
        };
        self.near(player)?;
        let is_awake = !self.land.players[player].is_asleep();
        self.refuse_if(is_awake, Refusal::NotAsleep(self.figure(player)))?;
        self.note_name(player, Note::Roused);
        self.aim_at(player, Mail::Rouse(self.my_figure()))
    }

    pub(super) fn summon(&mut self) -> Flow {
        self.refuse_if(self.room().flags.small && !self.is_wizard(), Refusal::TooCramped)?;
        let player = self.other_player()?;
        self.refuse_if(self.is_with_me(player), Refusal::AlreadyHere(self.figure(player)))?;
        self.aim_at(player, Mail::Summon(self.my_figure(), self.here()))
    }

    pub(crate) fn be_summoned(&mut self, caster: Figure, room: RoomId) -> Flow {
        let protects =
            |it: ObjectId| self.world[it].flags.no_summon && self.land.things[it].prop == 0;
        if !caster.arch && (self.is_wizard() || !caster.wizard && self.held().any(protects)) {
            self.resist(caster, Spell::Summon);
            return Ok(());
        }
        self.wake_up();
        self.learn(caster, Deed::SummonsYou);
        self.be_swept(room, !caster.wizard)
    }

    /// Carried off by a spell or a rule.
    pub(crate) fn be_swept(&mut self, room: RoomId, disarming: bool) -> Flow {
        self.wake_up();
        self.end_fights(Ending::Interrupted);
        if disarming {
            self.drop_everything();
        }
        self.whisk_to(room)
    }

    pub(super) fn make(&mut self) -> Flow {
        let player = self.seen_player()?;
        self.outrank_to_force(player)?;
        self.clear_verb();
        self.with_tail(Errand::Force(player))
    }

    fn outrank_to_force(&mut self, player: PlayerId) -> Flow {
        let Some(target) = self.land.players.get(player) else {
            return self.refuse(Refusal::NeedsPlayer);
        };
        let is_above_me = target.persona.is_arch() || target.is_wizard() && !self.is_wizard();
        self.refuse_if(is_above_me, Refusal::Outranked)
    }

    pub(super) fn force(&mut self, player: PlayerId, command: Words) -> Flow {
        // The command may have been asked for, and ranks may have changed since.
        self.outrank_to_force(player)?;
        self.aim_at(player, Mail::Force(self.my_figure(), command))
    }

    pub(crate) fn be_forced(&mut self, caster: Figure, command: Words) -> Flow {
        if self.is_wizard() && !caster.wizard {
            return Ok(());
        }
        self.wake_up();
        let shown = (!caster.arch).then(|| command.clone());
        self.post_to_each(self.other_wizards(), &self.deed(Deed::IsForced(None), Sense::Always));
        if let Some(command) = shown {
            let by = if self.is_wizard() { self.recognise(caster) } else { Who::Someone };
            self.tell(Percept::Deed { by, to: None, deed: Deed::ForcesYou(command) });
        }
        self.me_mut().forced = !caster.arch;
        let own_line = std::mem::replace(&mut self.me_mut().line, Line::new(command.to_string()));
        let outcome = self.obey_one_command();
        self.me_mut().line = own_line;
        outcome
    }

    pub(super) fn change(&mut self) -> Flow {
        let player = self.seen_player()?;
        let is_proof =
            self.land.players[player].is_wizard() && player != self.me && !self.is_arch();
        self.refuse_if(is_proof, Refusal::Outranked)?;
        if player != self.me {
            let figure = self.name(player);
            self.note(Note::SexChanged(Figure { sex: other_sex(figure.sex), ..figure }));
        }
        self.aim_at(player, Mail::ChangeSex)
    }

    pub(crate) fn be_changed(&mut self) {
        self.change_sex();
        self.note(Note::OwnSexChanged(self.me().persona.sex));
    }

    pub(super) fn snoop(&mut self) -> Flow {
        self.stop_snooping();
        if let Named::Thing(_) = self.object() {
            let mobile = self.at_hand()?;
            let roams = self.is_mobile(mobile) && self.land.things[mobile].prop == 0;
            self.refuse_if(!roams, Refusal::NotAMobile(mobile))?;
            self.tie_snooper(self.me, Other::Object(mobile));
            self.note(Note::SnoopingMobile(mobile));
            return Ok(());
        }
        let player = self.other_player()?;
        self.note_name(player, Note::Snooping);
        self.aim_at(player, Mail::Snoop(self.my_figure()))
    }

    pub(crate) fn be_snooped(&mut self, snooper: Figure) -> Then {
        let is_proof = self.is_wizard() || matches!(self.me().snooping, Some(Other::Player(_)));
        if is_proof && !snooper.arch {
            self.resist(snooper, Spell::Snoop);
            return Then::Halt;
        }
        if self.land.players.contains(snooper.id) {
            self.tie_snooper(snooper.id, Other::Player(self.me));
        }
        Then::Continue
    }

    pub(super) fn unsnoop(&mut self) -> Flow {
        self.refuse_if(self.me().snooping.is_none(), Refusal::NotSnooping)?;
        self.stop_snooping();
        Ok(())
    }
}
