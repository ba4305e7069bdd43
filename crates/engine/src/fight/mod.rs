//! Combat. A fight is an exchange of swings by mail, each fight with an exchange of its own.
//!
//! Between players every sentence is followed by a pause, so handling one swing takes several
//! seconds; what is left of it waits as a list of [`Beat`]s. Against anything else the player
//! posts both sides' swings to themself, and the fight goes a round a pass.

mod creatures;
mod endings;
mod players;

use mudlark_muddl::ObjectId;

pub(crate) use endings::Ending;

use crate::land::Other;
use crate::percept::{Figure, Foe, Frame, Percept, Shape};
use crate::turn::{Flow, Mail, Then, Turn};

/// The damage that a swing does, or `None` for a miss.
pub(crate) type Blow = Option<i64>;

/// A step of a fight, in the mail.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Exchange {
    Challenge {
        from: Figure,
        wound: Option<Wound>,
    },
    Acceptance {
        from: Figure,
        dexterity: i64,
        was_asleep: bool,
    },
    /// A swing at the recipient.
    Swing(Opponent, Blow),
    /// The recipient's own swing at an object.
    SwingAt(ObjectId, Blow),
    Retaliation(Figure, Wound),
    /// The recipient's own retaliation against an object.
    RetaliationAt(ObjectId, i64),
    Winnings {
        from: Opponent,
        points: i64,
        ending: Ending,
    },
}

/// A sure blow from a weapon.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wound {
    pub(crate) damage: i64,
    pub(crate) weapon: Option<ObjectId>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Opponent {
    Player(Figure),
    Object(ObjectId),
}

/// What is left of handling one step.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Beat {
    /// A sentence, and the pause after it.
    Show(Shape, Opponent),
    Suffer(Opponent, i64),
    Swing(Opponent, Stance),
    Accept {
        attacker: Figure,
        was_asleep: bool,
    },
    Wake,
    Die,
    /// Ends the handling of mail for this pass, if no fight is left.
    Rest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stance {
    /// The opponent has just missed.
    Poised,
    /// The opponent has just hit.
    Reeling,
    /// The opponent was asleep.
    Ambushing,
}

impl Opponent {
    fn id(self) -> Other {
        match self {
            Self::Player(figure) => Other::Player(figure.id),
            Self::Object(object) => Other::Object(object),
        }
    }
}

impl Turn<'_> {
    fn is_fighting(&self, opponent: Other) -> bool {
        self.me().opponents.contains(&opponent)
    }

    fn enter_fight(&mut self, opponent: Other) {
        if self.is_fighting(opponent) {
            return;
        }
        self.me_mut().opponents.push(opponent);
        if let Other::Object(object) = opponent
            && let Some(roamer) = self.land.mobiles.get_mut(&object)
        {
            roamer.opponents += 1;
        }
    }

    fn leave_fight(&mut self, opponent: Other) {
        if !self.is_fighting(opponent) {
            return;
        }
        self.me_mut().opponents.retain(|&other| other != opponent);
        if let Other::Object(object) = opponent
            && let Some(roamer) = self.land.mobiles.get_mut(&object)
        {
            roamer.opponents = roamer.opponents.saturating_sub(1);
        }
    }

    /// Mail to a player who has gone ends the fight with them.
    fn post_to_opponent(&mut self, opponent: Other, exchange: Exchange) {
        match opponent {
            Other::Player(id) if self.land.players.contains(id) => {
                self.post(id, Mail::Fight(exchange))
            }
            Other::Player(_) => self.leave_fight(opponent),
            Other::Object(_) => self.post(self.me, Mail::Fight(exchange)),
        }
    }

    /// Puts beats ahead of any that are already waiting.
    fn then_play<const N: usize>(&mut self, beats: [Beat; N]) {
        for beat in beats.into_iter().rev() {
            self.me_mut().beats.push_front(beat);
        }
    }

    pub(crate) fn handle_exchange(&mut self, exchange: Exchange) -> Flow<Then> {
        match exchange {
            Exchange::Challenge { from, wound } => self.be_challenged(from, wound),
            Exchange::Acceptance { from, dexterity, was_asleep } => {
                self.begin_duel(from, dexterity, was_asleep);
            }
            Exchange::Swing(from, blow) => self.face_swing(from, blow),
            Exchange::SwingAt(object, blow) => return Ok(self.land_on_creature(object, blow)),
            Exchange::Retaliation(from, wound) => self.suffer_wound(from, wound),
            Exchange::RetaliationAt(object, damage) => self.swing_at(object, Some(damage)),
            Exchange::Winnings { from, points, ending } => self.win(from, points, ending),
        }
        Ok(Then::Continue)
    }

    fn face_swing(&mut self, from: Opponent, blow: Blow) {
        if !self.is_fighting(from.id()) {
            return;
        }
        match (from, blow) {
            (Opponent::Object(object), _) if self.land.things[object].is_destroyed() => {
                self.swing_at(object, Some(0));
            }
            (_, None) => self.answer_miss(from, Stance::Poised),
            (_, Some(damage)) => {
                let shape = if self.roll(3) == 0 { Shape::TheyHitHard } else { Shape::TheyHit };
                self.then_play([Beat::Show(shape, from), Beat::Suffer(from, damage)]);
            }
        }
    }

    fn answer_miss(&mut self, from: Opponent, stance: Stance) {
        self.then_play([Beat::Show(Shape::TheyMiss, from), Beat::Swing(from, stance)]);
    }

    pub(crate) fn play_beat(&mut self, beat: Beat) -> Flow<Then> {
        match beat {
            Beat::Show(shape, opponent) => {
                self.show_frame(shape, opponent);
                let pauses = matches!(opponent, Opponent::Player(_)) || shape == Shape::Dying;
                if pauses {
                    self.pause();
                }
            }
            Beat::Suffer(from, damage) => self.suffer_blow(from, damage)?,
            Beat::Swing(at, stance) => self.swing(at, stance),
            Beat::Accept { attacker, was_asleep } => self.accept(attacker, was_asleep),
            Beat::Wake => self.wake_up(),
            Beat::Die => self.die()?,
            Beat::Rest if self.rest_if_victorious() => return Ok(Then::Halt),
            Beat::Rest => {}
        }
        Ok(Then::Continue)
    }

    fn pause(&mut self) {
        self.me_mut().noted_company = Some(self.company());
        self.me_mut().in_pause = true;
    }

    fn suffer_blow(&mut self, from: Opponent, damage: i64) -> Flow {
        let persona = &mut self.me_mut().persona;
        persona.stamina -= damage;
        if persona.stamina <= 0 && !self.is_immortal() {
            self.then_play([Beat::Show(Shape::Dying, from), Beat::Die]);
            return Ok(());
        }
        self.then_play([Beat::Show(Shape::IRecover, from), Beat::Swing(from, Stance::Reeling)]);
        self.drain(0)
    }

    fn swing(&mut self, at: Opponent, stance: Stance) {
        let persona = &self.me().persona;
        let (strength, dexterity) = (persona.strength, persona.dexterity);
        let burden = self.land.things.grams_held(self.me) / 2000;
        let hits = stance == Stance::Ambushing || self.roll(100) + 1 + burden <= dexterity;
        let blow = hits.then(|| match stance {
            Stance::Poised => self.roll(strength / 2) + 1,
            Stance::Reeling => self.roll(strength / 4) + 1,
            Stance::Ambushing => 2 * (self.roll(strength / 2) + 1),
        });
        let exchange = match at {
            Opponent::Player(_) => Exchange::Swing(Opponent::Player(self.my_figure()), blow),
            Opponent::Object(object) => Exchange::SwingAt(object, blow),
        };
        self.post_to_opponent(at.id(), exchange);
        let shape = match (stance, hits) {
            (Stance::Reeling, true) => Shape::HitBack,
            (Stance::Reeling, false) => Shape::MissAgain,
            (_, true) => Shape::IHit,
            (_, false) => Shape::IMiss,
        };
        self.then_play([Beat::Show(shape, at), Beat::Wake]);
    }

    fn show_frame(&mut self, shape: Shape, opponent: Opponent) {
        let mut draws = [0; 5];
        for (draw, &list) in draws.iter_mut().zip(shape.lists()) {
            let phrases = crate::wording::phrase_count(self.world, list);
            *draw = self.common.dice.index(phrases).unwrap_or(0);
        }
        let foe = match opponent {
            Opponent::Player(figure) => Foe::Player(self.recognise(figure)),
            Opponent::Object(object) => Foe::Object(object),
        };
        self.tell(Percept::Fight(Box::new(Frame { shape, foe, draws })));
    }
}
