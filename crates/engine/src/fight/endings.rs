//! How fights end, and who is paid what.

use mudlark_muddl::DirectionId;

use super::{Beat, Exchange, Opponent};
use crate::land::Other;
use crate::percept::{Deed, Note, Shape};
use crate::persona::WIZARD_SCORE;
use crate::turn::{Flow, Mail, Turn};

/// How the loser goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Killed,
    Fled(Option<DirectionId>),
    /// A harmless death.
    Mishap,
    Exorcised,
    /// Summoned, swept away or evicted.
    Interrupted,
}

impl Turn<'_> {
    /// Ends all the actor's fights, and pays each player among the opponents.
    pub(crate) fn end_fights(&mut self, ending: Ending) {
        let persona = &self.me().persona;
        let (score, rank) = (persona.score, i64::from(persona.level()) + 1);
        let points = match ending {
            Ending::Killed => 75 + score.min(WIZARD_SCORE) / 12,
            Ending::Fled(_) | Ending::Interrupted if score <= 50 => score,
            Ending::Fled(_) | Ending::Exorcised => 50 * rank,
            Ending::Mishap => 75 * rank / 2,
            Ending::Interrupted => 0,
        };
        let from = Opponent::Player(self.my_figure());
        for opponent in self.me().opponents.clone() {
            self.leave_fight(opponent);
            if let Other::Player(_) = opponent {
                self.post_to_opponent(opponent, Exchange::Winnings { from, points, ending });
            }
        }
    }

    /// Pays the price of running away. Does nothing outside a fight.
    pub(crate) fn break_off(&mut self, direction: Option<DirectionId>) {
        if !self.me().is_fighting() {
            return;
        }
        let persona = &self.me().persona;
        let lost = (100 * (i64::from(persona.level()) + 1)).min(persona.score);
        self.end_fights(Ending::Fled(direction));
        self.note(Note::Fleeing { lost });
        self.drop_everything();
        self.add_points(-lost);
    }

    /// Hanging up during one's last words is no escape.
    pub(crate) fn settle_mortal_wound(&mut self) -> Flow {
        if self.me().beats.iter().any(|beat| matches!(beat, Beat::Die)) {
            self.die()
        } else {
            Ok(())
        }
    }

    /// A victim who accepted a challenge that the actor is leaving unread must be let go.
    pub(crate) fn abandon_exchange(&mut self, mail: &Mail) {
        if let Mail::Fight(Exchange::Acceptance { from: victim, .. }) = mail {
            let (from, ending) = (Opponent::Player(self.my_figure()), Ending::Interrupted);
            self.post(victim.id, Mail::Fight(Exchange::Winnings { from, points: 0, ending }));
        }
    }

    /// Winnings are paid even to one who has since fled, and twice for a creature that two
    /// exchanges both find dead.
    pub(super) fn win(&mut self, from: Opponent, points: i64, ending: Ending) {
        if matches!(ending, Ending::Fled(_) | Ending::Interrupted) {
            self.wake_up();
        }
        self.leave_fight(from.id());
        if ending == Ending::Exorcised {
            self.rest_if_victorious();
        } else {
            self.then_play([Beat::Rest]);
        }
        match (from, ending) {
            (Opponent::Player(loser), Ending::Fled(way)) => self.learn(loser, Deed::Flees(way)),
            (_, Ending::Killed) | (Opponent::Object(_), _) => {
                self.then_play([Beat::Show(Shape::Victory, from)]);
            }
            (Opponent::Player(loser), _) => self.learn(loser, Deed::BreaksOff),
        }
        self.add_points(points);
    }

    /// Returns whether the actor has seen off every opponent.
    pub(super) fn rest_if_victorious(&mut self) -> bool {
        if self.me().is_fighting() {
            return false;
        }
        self.me_mut().weapon_spent = false;
        self.note(Note::FightOver {
            stamina: self.me().persona.stamina,
            score: self.me().persona.score,
        });
        true
    }
}
