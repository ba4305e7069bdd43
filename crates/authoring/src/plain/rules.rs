//! Rules and demons in plain words.

use mudlark_map::effects as effects_of;
use mudlark_muddl::{Behaviour, Condition, DemonId, DemonNoun, Effect, Rule, Slot, Step, World};

use super::phrase::{Link, Phrase, phrase};
use super::{Index, conditions, effects};
use crate::source::spaced;

/// A demon's later rules are not spelt out.
const MOST_RULES_TOLD: usize = 4;

/// Nor are more of its verb's rules than this looked at.
const MOST_RULES_READ: usize = 64;

/// The commands that a rule answers: `unlock any lock with any opener`.
pub(crate) fn command(index: &Index, rule: &Rule) -> Phrase {
    if let Some(&owner) = index.owners.get(&rule.verb) {
        return demon_name(index, Some(owner));
    }
    let named = conditions::named_in(rule);
    let slot = |position: usize| match [rule.object, rule.instrument][position] {
        _ if let Some(object) = named[position] => {
            phrase![" ", index.one_of(index.world[object].kind)]
        }
        Slot::None => Phrase::default(),
        Slot::Person => phrase![" a player"],
        Slot::Anything => phrase![" anything"],
        Slot::Something => phrase![" anything at hand"],
        Slot::Class(class) => phrase![" ", index.any_of(class)],
        Slot::Team(size) => phrase![format!(" a team of {size}")],
        Slot::Never => phrase![" a word that never matches"],
    };
    let instrument = match (rule.object, rule.instrument) {
        (_, Slot::None) => Phrase::default(),
        (Slot::None, Slot::Class(_)) => phrase![", with", slot(1), " at hand"],
        _ => phrase![" with", slot(1)],
    };
    let verb = match &*index.world[rule.verb].name {
        "$any" if index.is_modern() => "any verb",
        name => index.written(name),
    };
    phrase![verb, slot(0), instrument]
}

/// What else must hold for it to be chosen: `if the door is open`. Empty if nothing must.
pub(crate) fn condition(index: &Index, rule: &Rule) -> Phrase {
    let asked = rule.conditions().filter(|it| conditions::named_by(it).is_none());
    let clauses = asked.map(|it| conditions::of_rule(index, Some(rule), it, true));
    let clauses = Phrase::list(clauses, ", ", " and ");
    if clauses.is_empty() { clauses } else { phrase!["if ", clauses] }
}

/// All that a rule does once its slots match: `if you hold the egg, destroys the egg`.
pub(crate) fn function(index: &Index, rule: &Rule) -> Phrase {
    told(index, rule, 0)
}

/// `depth` is how many demons deep to spell out what a queued demon does.
fn told(index: &Index, rule: &Rule, depth: usize) -> Phrase {
    if let Behaviour::Modify(modifier) = rule.behaviour {
        return effects::of_modifier(modifier).into();
    }
    let first = [
        rule.broadcast.map(|text| phrase!["says ", index.text(text), " to everyone else"]),
        rule.builtin.map(|builtin| phrase![format!("does the built-in “{}”", builtin.name())]),
    ];
    let steps = rule.steps().iter().flat_map(|step| effects::of_step(index, rule, step));
    let queued = rule.demon.filter(|_| depth == 0).map(|it| start(index, it));
    let all = Phrase::list(first.into_iter().flatten().chain(steps).chain(queued), ", ", " and ");
    let later = rule.demon.filter(|_| depth > 0).map(|it| demon_within(index, it, depth - 1));
    let all = Phrase::list([all].into_iter().chain(later), "", ". Then, ");
    let all = if all.is_empty() { phrase!["does nothing"] } else { all };
    Phrase::list([condition(index, rule), all], "", ", ")
}

pub(super) fn start(index: &Index, id: DemonId) -> Phrase {
    let is_command = index.is_modern() && !index.world[index.world[id].verb].name.starts_with('$');
    phrase![if is_command { "goes on to " } else { "starts " }, demon_name(index, Some(id))]
}

/// `demon 13 ($fall)` or, in a `.muddl` world, `the event flood`.
pub(crate) fn demon_name(index: &Index, demon: Option<DemonId>) -> Phrase {
    let Some(id) = demon else { return phrase!["a demon that is not defined"] };
    let (world, demon) = (index.world, &index.world[id]);
    let (verb, written) = (&world[demon.verb].name, spaced(world.text_of(demon.span)));
    let (sort, name) = match verb.trim_start_matches('$') {
        _ if !index.is_modern() => ("", format!("demon {} ({verb})", demon.number)),
        bare if bare == &**verb => match written.strip_prefix("try ") {
            Some(command) => ("", format!("“{command}”")),
            None => ("", format!("“{verb} {written}”")),
        },
        bare if bare.parse::<u32>().is_ok() => match written.split([':', '"']).next() {
            Some(head) if !head.starts_with("after") => ("what happens on ", head.trim().into()),
            _ => ("what happens ", written),
        },
        bare => ("the event ", bare.to_owned()),
    };
    phrase![sort, Phrase::link(&name, Link::Demon(id))]
}

/// When a demon fires, what it does, and what any that it starts does.
pub(crate) fn demon(index: &Index, demon: DemonId) -> Phrase {
    demon_within(index, demon, 1)
}

fn demon_within(index: &Index, id: DemonId, depth: usize) -> Phrase {
    let delay = &index.world[id].delay;
    let when = match (*delay.start(), *delay.end()) {
        (_, ..=0) => "at once".to_owned(),
        (1, 1) => "after about a second".to_owned(),
        (least, most) if least == most => format!("after about {most} seconds"),
        (least, most) => format!("after {} to {most} seconds", least.max(0)),
    };
    let rules = rules_of(index.world, id);
    let case = |&rule: &&Rule| match (rule.object, rule.instrument) {
        (Slot::None, Slot::None) => told(index, rule, depth),
        _ => phrase!["as “", command(index, rule), "”, ", told(index, rule, depth)],
    };
    let rest = (rules.len() > MOST_RULES_TOLD)
        .then(|| phrase!["goes on as ", demon_name(index, Some(id)), " says"]);
    let cases = match rules[..] {
        [] => phrase!["does nothing"],
        [guard, only]
            if is_sure(only)
                && let Some(test) = guard_of(guard) =>
        {
            let passes = conditions::of_rule(index, Some(guard), test, false);
            phrase!["if ", passes, ", ", case(&only)]
        }
        _ => {
            let cases = rules.iter().take(MOST_RULES_TOLD).map(case).chain(rest);
            Phrase::list(cases, "; otherwise ", "; otherwise ")
        }
    };
    phrase![Phrase::link(&when, Link::Demon(id)), ", ", cases]
}

/// The condition of a rule that does nothing but keep later ones from being chosen.
fn guard_of(rule: &Rule) -> Option<&Condition> {
    let is_idle = |it: &Step| it.effect.is_none() && it.reply.yes.or(it.reply.no).is_none();
    let adds = rule.builtin.is_some() || rule.broadcast.is_some() || rule.demon.is_some();
    let is_general = (rule.object, rule.instrument) == (Slot::None, Slot::None)
        && rule.conditions().count() == 1;
    rule.condition().filter(|_| is_general && !adds && rule.steps().iter().all(is_idle))
}

/// The rules that may answer a demon's command, in order, up to the first that always does.
pub(super) fn rules_of(world: &World, demon: DemonId) -> Vec<&Rule> {
    let demon = &world[demon];
    let fits = |rule: &&Rule| match (rule.object, demon.object) {
        (Slot::None, _) => true,
        (Slot::Class(class), DemonNoun::Class(named)) => class == named,
        (Slot::Class(class), DemonNoun::Kind(kind)) => world[kind].class == Some(class),
        (Slot::Person | Slot::Never, _) | (_, DemonNoun::None) => false,
        _ => true,
    };
    let rules = world[demon.verb].rules.iter().take(MOST_RULES_READ).map(|&rule| &world[rule]);
    let acts = |rule: &&Rule| matches!(rule.behaviour, Behaviour::Act { .. });
    let mut rules: Vec<_> = rules.filter(acts).filter(fits).collect();
    rules.truncate(rules.iter().position(|it| is_sure(it)).map_or(usize::MAX, |last| last + 1));
    rules
}

/// Whether a rule is chosen whenever it is tried.
pub(super) fn is_sure(rule: &Rule) -> bool {
    (rule.object, rule.instrument) == (Slot::None, Slot::None) && rule.condition().is_none()
}

/// The demons that a rule may start for whoever it runs on.
pub(super) fn demons_started(rule: &Rule) -> impl Iterator<Item = DemonId> {
    let enabled = |effect: &Effect| if let Effect::Enable(demon) = effect { *demon } else { None };
    rule.demon.into_iter().chain(effects_of(rule).filter_map(enabled))
}
