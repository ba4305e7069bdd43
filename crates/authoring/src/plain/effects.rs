//! What one step of a rule does, with the rule as the subject: "destroys the egg".

use mudlark_muddl::{Effect, Modifier, PropChange, Reply, Rule, Sex, Step, Subject, TextId};

use super::conditions::{Scope, clause};
use super::phrase::{Phrase, phrase};
use super::rules::{demon_name, start};
use super::{Index, ways};

pub(super) fn of_modifier(modifier: Modifier) -> &'static str {
    match modifier {
        Modifier::HeldFirst(true) => "makes later rules look at what is held before what is here",
        Modifier::HeldFirst(false) => "makes later rules look at what is here before what is held",
        Modifier::Unswap => "undoes any swap of the two things named",
        Modifier::ForgetDice => "keeps the command repeatable, although dice were rolled",
    }
}

/// Its effect and then what it says. Either may be empty.
pub(super) fn of_step(index: &Index, rule: &Rule, step: &Step) -> [Phrase; 2] {
    let scope = Scope::new(Some(rule), step.target);
    let effect = match step.effect {
        Some(Effect::Eject) if rule.ends_story => phrase!["ends the story"],
        Some(effect) => of_effect(index, scope, effect),
        None => Phrase::default(),
    };
    [effect, reply(index, scope, step.reply)]
}

fn reply(index: &Index, scope: Scope, reply: Reply) -> Phrase {
    let case = |wanted| match reply.test {
        Some(test) => phrase![" if ", clause(index, scope, test, wanted)],
        None if wanted => Phrase::default(),
        None => phrase![" if that changes nothing"],
    };
    match (reply.yes, reply.no) {
        (None, None) => Phrase::default(),
        (Some(yes), Some(no)) if yes == no => phrase!["says ", index.text(yes)],
        (Some(yes), Some(no)) => {
            phrase!["says ", index.text(yes), ", or ", index.text(no), case(false)]
        }
        (Some(yes), None) => phrase!["says ", index.text(yes), case(true)],
        (None, Some(no)) => phrase!["says ", index.text(no), case(false)],
    }
}

fn of_effect(index: &Index, scope: Scope, effect: Effect) -> Phrase {
    let operand = scope.operand(index, effect.subject().unwrap_or(Subject::Target));
    let (it, any) = (operand.words.clone(), operand.any(index));
    let text = |text: Option<TextId>| text.map_or(phrase!["nothing"], |text| index.text(text));
    let demon = |demon| demon_name(index, demon);
    match effect {
        Effect::Prop(..) if operand.is_first_time(index) => Phrase::default(),
        Effect::Prop(_, change) => match change {
            PropChange::To(prop) => phrase!["leaves ", it, " ", operand.state(index, prop)],
            PropChange::Up | PropChange::Down if operand.is_switch(index) => {
                phrase!["leaves ", it, " ", operand.state(index, (change == PropChange::Up).into())]
            }
            PropChange::Up => phrase!["moves ", it, " up a state"],
            PropChange::Down => phrase!["moves ", it, " down a state"],
            PropChange::Toggle => phrase!["turns ", it, " to its opposite state"],
            PropChange::RotateUp => phrase!["turns ", it, " on to its next state"],
            PropChange::RotateDown => phrase!["turns ", it, " back to its state before"],
        },
        Effect::SwapProps => {
            let found = scope.operand(index, Subject::Found).words;
            phrase!["exchanges the states of ", found, " and ", it]
        }
        Effect::Destroy(_) => phrase![if index.is_modern() { "hides " } else { "destroys " }, it],
        Effect::Create => phrase![if index.is_modern() { "reveals " } else { "creates " }, it],
        Effect::SetStamina(stamina) => {
            phrase!["sets the stamina of ", it, format!(" to {stamina}")]
        }
        Effect::Injure(damage) => phrase![format!("takes {damage} stamina from "), it],
        Effect::Unfix(_) => phrase!["lets ", it, " be taken"],
        Effect::Fix => phrase!["fixes ", it, " in place, down a state"],
        Effect::Fetch => phrase!["fetches ", any, " from another room"],
        Effect::DropInto(place) => phrase!["drops the thing named into ", index.place(place)],
        Effect::DropLater(place, by) => {
            phrase!["sends the thing named to ", index.place(place), " when ", demon(by), " fires"]
        }
        Effect::Score(_) => phrase!["gives you the worth of ", it],
        Effect::GainPoints(1) => phrase!["gives you a point"],
        Effect::LosePoints(1) => phrase!["costs you a point"],
        Effect::GainPoints(points) => phrase![format!("gives you {points} points")],
        Effect::LosePoints(points) => phrase![format!("costs you {points} points")],
        Effect::GivePoints(points) => {
            phrase![format!("passes up to {points} of your points to the player named")]
        }
        Effect::Heal(stamina) => phrase![format!("restores up to {stamina} stamina")],
        Effect::Drain(stamina) => phrase![format!("costs you {stamina} stamina")],
        Effect::Kill => phrase!["kills you for good"],
        Effect::Eject => phrase!["kills you"],
        Effect::SetSex(Some(Sex::Male)) => phrase!["makes you male"],
        Effect::SetSex(Some(Sex::Female)) => phrase!["makes you female"],
        Effect::SetSex(None) => phrase!["changes your sex"],
        Effect::Teleport(place) => {
            phrase!["takes you to ", index.place(place), ways::on_arrival(index, place)]
        }
        Effect::TeleportToTarget => phrase!["takes you to ", any],
        Effect::Sweep(place) => phrase!["sends everyone near ", any, " to ", index.place(place)],
        Effect::Attack(damage) => phrase![format!("attacks, with a first blow of {damage}")],
        Effect::Retaliate(damage) => phrase![format!("strikes each opponent for {damage}")],
        Effect::Announce(said) => phrase!["says ", text(said), " to others near ", any],
        Effect::Proclaim(said) => phrase!["says ", text(said), " to everyone, as your words"],
        Effect::TellLevel(level) => phrase![format!("sends the rest of the line to level {level}")],
        Effect::Write => phrase!["writes the rest of the line in ", it],
        Effect::Enable(Some(id)) if index.is_modern() => start(index, id),
        Effect::Enable(id) => phrase!["starts or resumes ", demon(id)],
        Effect::Cancel(id) => phrase!["cancels ", demon(id)],
        Effect::Suspend(id) => phrase!["suspends ", demon(id)],
        Effect::Inflict(id) => phrase!["starts ", demon(id), " for the player named"],
        Effect::Forget => phrase!["drops the rest of the line"],
    }
}
