//! Starting a fight, and weapons between players.

use mudlark_muddl::ObjectId;

use super::{Beat, Exchange, Opponent, Stance, Wound};
use crate::land::{Category, Other, PlayerId};
use crate::parser::Named;
use crate::percept::{Deed, Figure, Note, Percept, Shape};
use crate::refusal::Refusal;
use crate::turn::{Flow, Mail, Search, Sense, Turn};

impl Turn<'_> {
    /// `.kill`.
    pub(crate) fn kill(&mut self) -> Flow {
        self.refuse_if(self.land.modes.peace, Refusal::Peace)?;
        match self.object() {
            Named::Thing(category) => match self.find(category, Search::FloorFirst) {
                Some(object) => self.attack_creature(object, None),
                None => self.refuse(Refusal::NotInSight(self.object_word())),
            },
            _ => {
                let victim = self.victim()?;
                let who = self.name(victim);
                self.tell_unsnooped(Percept::Note(Note::Attacking(who)));
                self.challenge(victim, None);
                self.handle_mail()
            }
        }
    }

    fn victim(&mut self) -> Flow<PlayerId> {
        let victim = self.other_player()?;
        self.refuse_if(self.is_fighting(Other::Player(victim)), Refusal::AlreadyFighting)?;
        self.near(victim)
    }

    fn challenge(&mut self, victim: PlayerId, wound: Option<Wound>) {
        self.post(victim, Mail::Fight(Exchange::Challenge { from: self.my_figure(), wound }));
    }

    /// The function `hurt`, which opens a fight with a sure blow.
    pub(crate) fn attack_with_weapon(&mut self, target: Option<ObjectId>, damage: i64) -> Flow {
        self.refuse_if(self.land.modes.peace, Refusal::Peace)?;
        let weapon = match self.instrument() {
            Named::Thing(category @ (Category::Kind(_) | Category::Class(_))) => {
                self.find(category, Search::HeldFirst)
            }
            _ => None,
        };
        match (self.object(), target) {
            (Named::Player(_), _) | (_, None) => {
                let victim = self.victim()?;
                self.wield(weapon, damage);
                self.challenge(victim, Some(Wound { damage, weapon }));
                Ok(())
            }
            (_, Some(object)) => self.attack_creature(object, Some(Wound { damage, weapon })),
        }
    }

    pub(super) fn wield(&mut self, weapon: Option<ObjectId>, damage: i64) {
        self.me_mut().weapon_spent = true;
        self.note(Note::Wielding { weapon, damage });
    }

    /// The function `retal`: one sure blow at every opponent.
    pub(crate) fn retaliate(&mut self, weapon: Option<ObjectId>, damage: i64) -> Flow {
        self.refuse_if(self.me().weapon_spent, Refusal::WeaponSpent)?;
        self.wield(weapon, damage);
        for opponent in self.me().opponents.clone() {
            let exchange = match opponent {
                Other::Player(_) => {
                    Exchange::Retaliation(self.my_figure(), Wound { damage, weapon })
                }
                Other::Object(object) => Exchange::RetaliationAt(object, damage),
            };
            self.post_to_opponent(opponent, exchange);
        }
        Ok(())
    }

    /// A weapon never takes the last of a player's stamina.
    pub(super) fn suffer_wound(&mut self, from: Figure, Wound { damage, weapon }: Wound) {
        let persona = &mut self.me_mut().persona;
        persona.stamina = (persona.stamina - damage).max(1);
        self.show_frame(Shape::Wounded(weapon), Opponent::Player(from));
    }

    pub(super) fn be_challenged(&mut self, attacker: Figure, wound: Option<Wound>) {
        if self.is_fighting(Other::Player(attacker.id)) {
            return;
        }
        let was_asleep = self.me().is_asleep();
        if let Some(wound) = wound {
            let damage = if was_asleep { 2 * wound.damage } else { wound.damage };
            self.suffer_wound(attacker, Wound { damage, ..wound });
        }
        self.enter_fight(Other::Player(attacker.id));
        self.wake_up();
        self.then_play([Beat::Accept { attacker, was_asleep }]);
        if wound.is_none() {
            self.then_play([Beat::Show(Shape::Opening, Opponent::Player(attacker))]);
        }
    }

    pub(super) fn accept(&mut self, attacker: Figure, was_asleep: bool) {
        let (from, dexterity) = (self.my_figure(), self.me().persona.dexterity);
        let acceptance = Exchange::Acceptance { from, dexterity, was_asleep };
        self.post_to_opponent(Other::Player(attacker.id), acceptance);
    }

    /// The attacker is in the fight only from now, and until now could have walked away.
    pub(super) fn begin_duel(&mut self, victim: Figure, their_dexterity: i64, was_asleep: bool) {
        self.enter_fight(Other::Player(victim.id));
        let (by, to) = (self.my_figure(), Some(victim));
        let notice = Mail::Deed { by, to, deed: Deed::Attacks, sense: Sense::FIGHT_NOTICE };
        let mut audience = self.company_and_wizards();
        audience.retain(|&player| player != victim.id);
        self.post_to_each(audience, &notice);
        self.wake_up();
        if was_asleep {
            self.answer_miss(Opponent::Player(victim), Stance::Ambushing);
        } else if their_dexterity > self.me().persona.dexterity {
            let miss = Exchange::Swing(Opponent::Player(by), None);
            self.post_to_opponent(Other::Player(victim.id), miss);
        } else {
            self.answer_miss(Opponent::Player(victim), Stance::Poised);
        }
    }
}
