//! What wizards do to objects and to other players.

use mudlark_muddl::{ObjectId, PropChange};

use super::Errand;
use crate::Attribute;
use crate::land::{Category, PlayerId};
use crate::parser::Named;
use crate::percept::{Deed, Figure, Note, Percept, Survey, Vitals};
use crate::refusal::Refusal;
use crate::turn::{Flow, Mail, Turn};

impl Turn<'_> {
    /// Alone among wizards' commands, this does not make a mortal forget their nouns.
    pub(super) fn set_prop(&mut self) -> Flow {
        if !self.is_wizard() {
            self.demur(Refusal::WizardsOnly);
            self.me_mut().line.take_rest();
            return Ok(());
        }
        let object = self.at_hand()?;
        let (prop, most) = (self.tail_number(), self.world[object].max_prop);
        self.refuse_if(!(0..=most.into()).contains(&prop), Refusal::PropTooHigh(most))?;
        self.change_prop(object, PropChange::To(prop as u32));
        self.show_object(object);
        Ok(())
    }

    pub(super) fn resurrect(&mut self) -> Flow {
        let object = self.at_hand()?;
        match self.tail_number() {
            0 if self.is_mobile(object) => self.ask(Errand::Resurrect(object)),
            stamina => self.set_stamina_of_all_like(object, stamina),
        }
        Ok(())
    }

    pub(super) fn set_stamina_of_all_like(&mut self, object: ObjectId, stamina: i64) {
        for like in self.all_like(object) {
            self.land.things[like].stamina = stamina;
        }
        self.note(Note::StaminaSet(object, stamina));
    }

    pub(super) fn haste(&mut self) -> Flow {
        let object = self.at_hand()?;
        self.refuse_if(!self.is_mobile(object), Refusal::NotAMobile(object))?;
        let speed = self.tail_number();
        for like in self.all_like(object) {
            if let Some(roamer) = self.land.mobiles.get_mut(&like) {
                let change = speed.cmp(&std::mem::replace(&mut roamer.speed, speed));
                self.note(Note::Hasted(like, change));
            }
        }
        Ok(())
    }

    fn vitals(&self, object: ObjectId) -> Vitals {
        let thing = &self.land.things[object];
        let roamer = self.land.mobiles.get(&object);
        Vitals {
            object,
            room: self.land.things.rooms_of(object).first().copied(),
            pace: roamer.map(|roamer| (roamer.speed, roamer.count)),
            contents: thing.contents().iter().copied().collect(),
            worth: self.worth(object),
            grams: thing.grams(),
            prop: thing.prop,
            stamina: thing.stamina,
        }
    }

    pub(super) fn survey_object(&mut self) -> Flow {
        let object = self.at_hand()?;
        self.tell(Percept::Survey(Survey::Object(Box::new(self.vitals(object)))));
        Ok(())
    }

    pub(super) fn survey_mobiles(&mut self) {
        let all = self.land.mobiles.keys().rev().map(|&mobile| self.vitals(mobile));
        let is_hidden = |it: &Vitals| it.room.is_some_and(|room| self.world[room].flags.hideaway);
        let mobiles = all.filter(|mobile| !is_hidden(mobile)).collect();
        self.tell(Percept::Survey(Survey::Mobiles(mobiles)));
    }

    pub(super) fn survey_floors(&mut self) {
        let things = &self.land.things;
        let rooms = self.all_rooms().into_iter().filter(|&room| !things.floor(room).is_empty());
        let floors =
            rooms.map(|room| (room, things.floor(room).iter().copied().collect())).collect();
        self.tell(Percept::Survey(Survey::Floors(floors)));
    }

    pub(super) fn survey_rooms(&mut self) {
        self.tell(Percept::Survey(Survey::Rooms(self.all_rooms())));
    }

    /// `.sget`.
    pub(super) fn super_get(&mut self) -> Flow {
        let Named::Thing(category) = self.object() else {
            self.demur(Refusal::NeedsObject);
            return Ok(());
        };
        let found = self.all_rooms().into_iter().find_map(|room| {
            let mut floor = self.land.things.floor(room).iter().copied();
            Some((floor.find(|&object| self.is_a(object, category))?, room))
        });
        let Some((object, room)) = found else { return self.refuse(Refusal::NowhereToBeFound) };
        self.pick_up(object);
        self.me_mut().memory.there = Some(room);
        self.note(Note::Fetched(object, room));
        Ok(())
    }

    /// `.fod`. Pointed at an arch-wizard, it backfires.
    pub(super) fn finger_of_death(&mut self) -> Flow {
        if let Named::Thing(Category::Kind(_) | Category::Class(_)) = self.object() {
            let object = self.at_hand()?;
            self.set_stamina_of_all_like(object, -1);
            return Ok(());
        }
        let player = self.seen_player()?;
        if self.land.players[player].persona.is_arch() {
            return self.be_fingered(self.figure(player));
        }
        self.aim_at(player, Mail::Finger(self.my_figure()))
    }

    pub(crate) fn be_fingered(&mut self, wizard: Figure) -> Flow {
        self.learn(wizard, Deed::FingersYou);
        if !self.is_arch() {
            self.land.players.set_wizard_mode(self.me, false);
            self.me_mut().persona.qualified = false;
        }
        self.die()
    }

    fn not_above_me(&mut self, player: PlayerId) -> Flow {
        let is_above_me = self.land.players[player].persona.is_arch() && !self.is_arch();
        self.refuse_if(is_above_me, Refusal::Outranked)
    }

    pub(super) fn enchant(&mut self) -> Flow {
        let player = self.seen_player()?;
        self.not_above_me(player)?;
        self.ask(Errand::Enchant(player, Attribute::Strength));
        Ok(())
    }

    /// Takes one reply, in which 0 keeps the old value, and asks the next question.
    pub(super) fn enchant_attribute(
        &mut self,
        player: PlayerId,
        which: Attribute,
        value: i64,
    ) -> Flow {
        self.refuse_if(!self.land.players.contains(player), Refusal::NeedsPlayer)?;
        self.refuse_if(!self.is_wizard(), Refusal::WizardsOnly)?;
        let is_arch = self.is_arch();
        let persona = &mut self.land.players[player].persona;
        match which {
            _ if value == 0 => {}
            Attribute::Score | Attribute::Games => persona.set(which, value),
            _ => persona.set(which, value.clamp(1, 100)),
        }
        let next = match which {
            Attribute::Strength => Attribute::MaxStamina,
            Attribute::MaxStamina | Attribute::Stamina => {
                persona.stamina = persona.max_stamina;
                Attribute::Dexterity
            }
            Attribute::Dexterity if is_arch => Attribute::Games,
            Attribute::Dexterity | Attribute::Games => Attribute::Score,
            Attribute::Score => {
                let enchanted = Box::new(persona.clone());
                self.report(crate::Report::Enchanted(self.me().persona.name, enchanted));
                self.note_name(player, Note::Enchanted);
                return Ok(());
            }
        };
        self.ask(Errand::Enchant(player, next));
        Ok(())
    }

    /// Not by mail, since its purpose is to be rid of a player who has stopped responding.
    pub(super) fn exorcise(&mut self) -> Flow {
        let player = self.other_player()?;
        self.not_above_me(player)?;
        self.clear_verb();
        self.as_player(player).be_exorcised();
        Ok(())
    }

    /// `.p`.
    pub(super) fn look_busy(&mut self) {
        self.stop_snooping();
        let busy = !self.me().looking_busy;
        self.me_mut().looking_busy = busy;
        self.note(Note::LookingBusy(busy));
    }
}
