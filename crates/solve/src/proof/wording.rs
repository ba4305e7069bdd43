//! Puts a trail of facts into words, and finds the line that each is about.

use mudlark_muddl::{Destination, Dialect, Object, ObjectId, Placement, Span, VerbId, World};

use super::facts::{Fact, Group, Props, Trait};
use super::trail::{Trail, is_place};

/// A longer reason loses its middle.
const MOST_CLAUSES: usize = 7;

/// What a trail comes to, as the rest of a sentence that begins with its first fact.
pub(super) fn reason(world: &World, trail: &Trail) -> String {
    let (mut clauses, mut object, mut place) = (Vec::<String>::new(), None, None);
    for (index, &fact) in trail.facts.iter().enumerate() {
        let before = index.checked_sub(1).map(|before| trail.facts[before]);
        let clause = match (fact, fact.room()) {
            (_, Some(room)) if before.is_some_and(is_place) => {
                (place != Some(room)).then(|| format!("lies beyond `{}`", world[room].name))
            }
            (_, Some(room)) if matches!(before, Some(Fact::Object(..) | Fact::InAny(..))) => {
                Some(format!("starts in `{}`", world[room].name))
            }
            (Fact::Object(_, Trait::At(_)), _) if is_same_state(before, fact) => None,
            (Fact::Object(it, quality), _) if object == Some(it) && !is_state(quality) => None,
            (Fact::Object(it, Trait::Found(..)), _)
                if is_state_of(it, trail.facts.get(index + 1)) =>
            {
                None
            }
            _ => need(world, fact).map(|it| format!("needs {it}")),
        };
        if let Fact::Object(it, _) = fact {
            object = Some(it).filter(|_| clause.is_some() || index == 0).or(object);
        } else if clause.is_some() {
            object = None;
        }
        place = fact.room().or(place);
        clauses.extend(clause.filter(|_| index > 0));
    }
    if clauses.len() > MOST_CLAUSES {
        clauses.drain(2..clauses.len() - 3);
        clauses[2].insert_str(0, "in the end ");
    }
    let ending = match trail.facts.iter().rfind(|&&fact| fact != Fact::Never) {
        Some(_) if trail.is_circular => "nobody can get there first".to_owned(),
        Some(&last) => ending(world, last),
        None => String::new(),
    };
    if clauses.is_empty() {
        ending
    } else {
        format!("it {}, and {ending}", clauses.join(", which "))
    }
}

/// The lines that a trail passes through, each once, with what is wrong there.
pub(super) fn lines(world: &World, trail: &Trail) -> Vec<(Span, String)> {
    let mut lines: Vec<(Span, String)> = Vec::new();
    for (span, label) in trail.facts.iter().filter_map(|&fact| line(world, fact)) {
        if lines.iter().all(|(known, _)| *known != span) {
            lines.push((span, label));
        }
    }
    lines
}

fn is_state(quality: Trait) -> bool {
    matches!(quality, Trait::At(_) | Trait::Destroyed)
}

fn is_state_of(object: ObjectId, fact: Option<&Fact>) -> bool {
    matches!(fact, Some(&Fact::Object(it, quality)) if it == object && is_state(quality))
}

/// Whether a fact only narrows the one before it to one prop.
fn is_same_state(before: Option<Fact>, fact: Fact) -> bool {
    matches!((before, fact), (Some(Fact::Object(a, Trait::At(props))), Fact::Object(b, _))
        if a == b && props.sole().is_none())
}

/// `key`, or `key#2` if there are several.
pub(super) fn name(world: &World, object: ObjectId) -> String {
    let kind = &world[world[object].kind];
    let is_alone = kind.instances.len() == 1;
    format!("`{}`", if is_alone { kind.name.to_string() } else { world.object_label(object) })
}

fn at(object: &Object, props: Props) -> String {
    let named = |prop: Option<u8>| object.state(prop?.into());
    match (props.sole(), props.others().sole()) {
        (prop, _) if let Some(state) = named(prop) => format!("in the state `{state}`"),
        (_, prop) if let Some(state) = named(prop) => format!("in a state other than `{state}`"),
        (Some(prop), _) => format!("at prop {prop}"),
        (_, Some(prop)) => format!("at a prop other than {prop}"),
        _ => "at another prop".to_owned(),
    }
}

/// A fact as something that is needed, unless it is too small a step to mention.
fn need(world: &World, fact: Fact) -> Option<String> {
    Some(match fact {
        Fact::Takes(exit) => format!("the way from `{}`", world[world[exit].from].name),
        Fact::Object(object, Trait::At(props)) => {
            format!("{} {}", name(world, object), at(&world[object], props))
        }
        Fact::Object(object, Trait::Destroyed) if world.dialect() == Dialect::Modern => {
            format!("{} hidden", name(world, object))
        }
        Fact::Object(object, Trait::Destroyed) => format!("{} destroyed", name(world, object)),
        Fact::Object(_, Trait::Opens | Trait::Unbars | Trait::Clear) => return None,
        Fact::Object(object, _) => name(world, object),
        _ => format!("a player in `{}`", world[fact.room()?].name),
    })
}

/// Why nothing brings about the last fact of a trail.
fn ending(world: &World, fact: Fact) -> String {
    let is_modern = world.dialect() == Dialect::Modern;
    // The loader makes up the verb of an event or a delay.
    let verb_name = |verb: VerbId| match &*world[verb].name {
        name if is_modern && name.starts_with('$') => world.text_of(world[verb].span),
        name => name,
    };
    let (object, quality) = match fact {
        Fact::Object(object, quality) => (object, quality),
        Fact::Any(Group::Class(_), _) if is_modern => return "nothing brings that about".into(),
        Fact::Queued(demon) if is_modern => {
            return format!("nothing starts `{}`", world.text_of(world[demon].span));
        }
        Fact::Any(Group::Class(class), _) => {
            return format!("nothing of the class `{}` will do", world[class].name);
        }
        Fact::Any(Group::Kind(kind), _) => return format!("no `{}` will do", world[kind].name),
        Fact::Queued(demon) => return format!("nothing starts demon {}", world[demon].number),
        Fact::Runs(verb, _) => return format!("nobody can use the verb `{}`", verb_name(verb)),
        Fact::Takes(_) => return "no player can take that way".to_owned(),
        Fact::Tried(..) => return "an earlier line always takes its direction".to_owned(),
        Fact::Fires(rule, _) => {
            return format!("the rule for `{}` is never chosen", verb_name(world[rule].verb));
        }
        Fact::Passed(_, verb, _) => {
            return format!("an earlier rule for `{}` always wins", verb_name(verb));
        }
        Fact::Wizard => return "only a wizard can use the rule for that".to_owned(),
        Fact::Walking => return "no rule lets a mortal walk".to_owned(),
        Fact::Banking => return "there is nowhere to score it".to_owned(),
        Fact::In(..) | Fact::InAny(..) | Fact::Walks(_) | Fact::Enters(_) => {
            return "no exit, rule or chain leads there from anywhere that a player can be".into();
        }
        _ => return "that never comes about".to_owned(),
    };
    let name = name(world, object);
    match quality {
        Trait::Whole if is_modern => format!("nothing ever reveals {name}"),
        Trait::Whole => format!("nothing ever creates {name}"),
        Trait::Destroyed if is_modern => format!("nothing ever hides {name}"),
        Trait::Destroyed => format!("nothing ever destroys {name}"),
        Trait::At(props) => format!("nothing ever puts {name} {}", at(&world[object], props)),
        Trait::Liftable => format!("{name} can never be picked up"),
        Trait::Scored => format!("{name} is worth nothing"),
        Trait::Lies(_)
            if let Placement::Loose(Destination::Room(room)) = world[object].placement =>
        {
            format!(
                "{name} lies in `{}`, a hideaway, where no mortal can touch it",
                world[room].name
            )
        }
        Trait::Lies(_) | Trait::Found(..) => format!("{name} is never within reach"),
        _ if let Placement::Inside(container) = world[object].placement => {
            format!("nothing lets a player take {name} out of {}", self::name(world, container))
        }
        _ => format!("nothing lets a player take {name}"),
    }
}

fn line(world: &World, fact: Fact) -> Option<(Span, String)> {
    let (span, label) = match fact {
        Fact::Takes(exit) => (world[exit].span, "no player can take this way"),
        Fact::Fires(rule, _) => (world[rule].span, "this rule is never chosen"),
        Fact::Passed(rule, ..) => (world[rule].span, "this one is always chosen first"),
        Fact::Queued(demon) => (world[demon].span, "this never starts"),
        Fact::Object(object, quality) => {
            return Some((world[object].span, object_label(world, object, quality)?));
        }
        _ => (world[fact.room()?].span, "no player gets here"),
    };
    Some((span, label.to_owned()))
}

fn object_label(world: &World, id: ObjectId, quality: Trait) -> Option<String> {
    let object = &world[id];
    Some(match quality {
        Trait::Whole if world.dialect() == Dialect::Modern => "this stays hidden".to_owned(),
        Trait::Whole => "this starts destroyed, and is never created".to_owned(),
        Trait::Destroyed => "this is never destroyed".to_owned(),
        Trait::At(props) => {
            let start = object.state(object.start_prop.into());
            let start =
                start.map_or(format!("at prop {}", object.start_prop), |it| format!("`{it}`"));
            format!("this starts {start}, and is never {}", at(object, props))
        }
        Trait::Liftable if object.flags.no_get => "this is marked `noget`".to_owned(),
        Trait::Liftable => "this is fixed, and never comes loose".to_owned(),
        Trait::Lies(_) if let Placement::Inside(container) = object.placement => {
            format!("this starts in {}, and never comes out", name(world, container))
        }
        Trait::Lies(_) => "this starts out of reach, and stays so".to_owned(),
        _ => return None,
    })
}
