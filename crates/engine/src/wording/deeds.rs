//! What other players do and say.

use super::{Pen, Tone, say};
use crate::percept::{Deed, Figure, Spell, Who};

impl Pen<'_> {
    #[rustfmt::skip]
    pub(super) fn deed(&mut self, by: Who, to: Option<Who>, deed: &Deed) {
        let (they, them) = (self.subject(by), self.person(by));
        let other = self.person(to.unwrap_or(Who::Someone));
        let figure = if let Who::Known(figure) = by { Some(figure) } else { None };
        let is_wizard = figure.is_some_and(|figure| figure.wizard);
        match deed {
            Deed::Arrives if is_wizard => say!(self, Player, "{they} steps out of the air."),
            Deed::Arrives => say!(self, Player, "{they} arrives."),
            Deed::Leaves if is_wizard => say!(self, Player, "{they} fades from sight."),
            Deed::Leaves => say!(self, Player, "{they} leaves."),
            Deed::Joins => say!(self, Notice, "{they} has joined the game."),
            Deed::Quits => say!(self, Notice, "{they} has left the game."),
            Deed::Dies => say!(self, Notice, "{they} has died."),
            Deed::IsExorcised => say!(self, Notice, "{they} has been cast out of the game."),

            Deed::Says(words) => say!(self, Speech, "{they} says \"{words}\""),
            Deed::Tells(words) => say!(self, Speech, "{they} tells you \"{words}\""),
            Deed::Shouts(words) => say!(self, Speech, "{they} shouts \"{words}\""),
            Deed::TellsLevel(level, words) => {
                let rank = self.rank(*level);
                say!(self, Speech, "{they} calls to every {rank} \"{words}\"");
            }
            Deed::Proclaims(text) => {
                self.prose(Tone::Speech, format_args!("{they} cries: "), &self.world[*text].prose, None);
            }
            Deed::Laughs(None) => say!(self, Speech, "{they} laughs."),
            Deed::Laughs(Some(words)) => say!(self, Speech, "{they} laughs {words}"),
            Deed::Cherishes if to.is_some() => say!(self, Player, "{they} makes a fuss of {other}."),
            Deed::Cherishes => say!(self, Player, "{they} makes a fuss of you."),

            Deed::FallsAsleep => say!(self, Player, "{they} dozes off."),
            Deed::Wakes => say!(self, Player, "{they} stirs and wakes."),
            Deed::WakesYou => say!(self, Player, "{they} shakes you by the shoulder."),
            Deed::PutsYouToSleep => say!(self, Player, "{they} murmurs a spell, and your eyes droop."),
            Deed::SummonsYou => say!(self, Player, "{they} summons you, and the ground lurches."),
            Deed::ForcesYou(command) => say!(self, Player, "{they} takes hold of your will: \"{command}\""),
            Deed::IsForced => say!(self, Notice, "{they} is under another's will."),
            Deed::Forces(command) => say!(self, Notice, "{they} bends another's will: \"{command}\""),
            Deed::FailsToEnchantYou(spell) => say!(self, Player, "{they} tries to {}, and fails.", on_you(*spell)),
            Deed::ResistsYou(Spell::Sleep) => say!(self, Refusal, "Your sleeping spell has no hold on {them}."),
            Deed::ResistsYou(_) => say!(self, Refusal, "Something shields {them} from your spell."),
            Deed::FingersYou => say!(self, Combat, "{they} points the finger of death at you."),
            Deed::BanishesYou => say!(self, Notice, "{they} sends you away."),

            Deed::Gives(it) => say!(self, Player, "{they} hands you the {}.", self.thing(*it)),
            Deed::Accepts(it) => say!(self, Plain, "You hand the {} to {them}.", self.thing(*it)),
            Deed::CannotTake(it) => say!(self, Refusal, "{they} has too much to carry, so you keep the {}.", self.thing(*it)),
            Deed::Steals(it) => say!(self, Player, "{they} snatches the {} from you!", self.thing(*it)),
            Deed::TriesToSteal(it) => say!(self, Player, "{they} makes a grab for your {}, and misses.", self.thing(*it)),
            Deed::CatchesYouStealing(it) => say!(self, Refusal, "{they} catches you with a hand on the {}!", self.thing(*it)),
            Deed::LosesToYou(it) => say!(self, Plain, "You filch the {} from {them}.", self.thing(*it)),
            Deed::DoesNotHave(word) => say!(self, Refusal, "{they} has no {word} to steal."),

            Deed::PicksUp(it) => say!(self, Notice, "{they} now has the {}.", self.thing(*it)),
            Deed::PutsDown(it) => say!(self, Notice, "{they} lets go of the {}.", self.thing(*it)),
            Deed::FollowsYou => say!(self, Player, "{they} falls in behind you."),
            Deed::StopsFollowingYou => say!(self, Player, "{they} stops following you."),
            Deed::LeadsYou => say!(self, Plain, "You go after {them}."),
            Deed::ShakesYouOff => say!(self, Player, "You lose track of {them}."),
            Deed::AssistsYou => say!(self, Player, "{they} stands ready to help you."),
            Deed::StopsAssistingYou => say!(self, Player, "{they} stops helping you."),
            Deed::NeedsYouNoMore => say!(self, Player, "You stop helping {them}."),
            Deed::IsBlockedByYou => say!(self, Player, "{they} tries to squeeze in, but there is only room for you."),
            Deed::IsSnoopingOnYou => say!(self, Notice, "{they} is snooping on you."),
            Deed::StopsSnoopingOnYou => say!(self, Notice, "{they} stops snooping on you."),
            Deed::IsNoLongerSnooped => say!(self, Notice, "Your view through the eyes of {them} goes dark."),

            Deed::Attacks => say!(self, Combat, "{they} sets upon {other}!"),
            Deed::AttacksObject(it) => say!(self, Combat, "{they} sets upon the {}!", self.thing(*it)),
            Deed::IsAttackedBy(it) => say!(self, Combat, "{they} is set upon by the {}!", self.thing(*it)),
            Deed::Flees(Some(way)) => say!(self, Combat, "{they} breaks off and flees {}!", self.world[*way].name),
            Deed::Flees(None) => say!(self, Combat, "{they} breaks off and flees!"),
            Deed::BreaksOff => say!(self, Combat, "{they} is out of the fight."),

            Deed::ChangesLevel => say!(self, Notice, "{they} has changed level."),
            Deed::ChangesMode if is_wizard => say!(self, Notice, "{they} takes up a wizard's powers."),
            Deed::ChangesMode if figure.is_some() => say!(self, Notice, "{they} lays down a wizard's powers."),
            Deed::ChangesMode => say!(self, Notice, "{they} has a change of powers."),
            Deed::Attaches => say!(self, Notice, "{they} is now playing as {other}."),
        }
    }

    pub(super) fn own_speech(&mut self, deed: &Deed, to: Option<Figure>) {
        match (deed, to) {
            (Deed::Tells(words), Some(to)) => {
                say!(self, OwnSpeech, "You tell {} \"{words}\"", self.figure(to));
            }
            (Deed::TellsLevel(level, words), _) => {
                say!(self, OwnSpeech, "You call to every {} \"{words}\"", self.rank(*level));
            }
            (Deed::Shouts(words), _) => say!(self, OwnSpeech, "You shout \"{words}\""),
            (Deed::Says(words), _) => say!(self, OwnSpeech, "You say \"{words}\""),
            _ => {}
        }
    }

    fn rank(&self, level: u8) -> String {
        use mudlark_muddl::Sex::{Female, Male};
        match (self.title(Male, level), self.title(Female, level)) {
            (male, female) if male == female => male.to_owned(),
            (male, female) => format!("{male} and {female}"),
        }
    }
}

fn on_you(spell: Spell) -> &'static str {
    match spell {
        Spell::Sleep => "send you to sleep",
        Spell::Summon => "summon you",
        Spell::Snoop => "snoop on you",
    }
}
