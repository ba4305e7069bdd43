//! Finds the lines that mention each class and object word.

use mudlark_muddl::{
    ClassId, DemonId, DemonNoun, Dialect, ExitId, Id, KindId, ObjectId, Passage, RuleId, Selector,
    Slot, Table, World,
};

use crate::plain::{named_in, objects};

#[derive(Clone, Copy)]
pub(super) enum SourceLine {
    Rule(RuleId),
    Exit(ExitId),
    Demon(DemonId),
}

pub(super) struct Mentions {
    /// Every rule, and then the travel lines and demons that name a class or an object word.
    pub(super) lines: Vec<SourceLine>,
    /// Positions in `lines`.
    pub(super) classes: Table<ClassId, Vec<usize>>,
    pub(super) kinds: Table<KindId, Vec<usize>>,
}

impl Mentions {
    pub(super) fn new(world: &World) -> Self {
        let mut lines = Vec::new();
        let mut classes = world.classes().map(|_, _| Vec::new());
        let mut kinds = world.kinds().map(|_, _| Vec::new());
        // A `.muddl` author knows the library's 1986 lines only by what they do.
        let is_modern = world.dialect() == Dialect::Modern;
        let is_plumbing = |span| {
            is_modern && world.is_library(span) && !world.locate(span).file.ends_with(".muddl")
        };
        for (id, rule) in world.rules().iter() {
            if is_plumbing(rule.span) {
                lines.push(SourceLine::Rule(id));
                continue;
            }
            for slot in [rule.object, rule.instrument].into_iter().zip(named_in(rule)) {
                if let (Slot::Class(class), None) = slot {
                    classes[class].push(lines.len());
                }
            }
            let steps = rule.steps().iter().map(|step| step.target);
            let own = rule.conditions().map(|it| it.target).chain(steps).flatten();
            for object in own.chain([rule.selector]).filter_map(named) {
                kinds[world[object].kind].push(lines.len());
            }
            lines.push(SourceLine::Rule(id));
        }
        for &exit in world.rooms().iter().flat_map(|(_, room)| &room.exits) {
            let required = world[exit].requires.iter().filter_map(|it| named(it.target?));
            required.for_each(|object| kinds[world[object].kind].push(lines.len()));
            match world[exit].condition {
                Passage::Class(it) | Passage::NotClass(it) => classes[it].push(lines.len()),
                Passage::Kind(it) | Passage::NotKind(it) => kinds[it].push(lines.len()),
                _ if world[exit].requires.is_empty() => continue,
                _ => {}
            }
            lines.push(SourceLine::Exit(exit));
        }
        for (id, demon) in world.demons().iter().filter(|(_, it)| !is_plumbing(it.span)) {
            for noun in [demon.object, demon.instrument] {
                match noun {
                    DemonNoun::Class(it) => classes[it].push(lines.len()),
                    DemonNoun::Kind(it) => kinds[it].push(lines.len()),
                    DemonNoun::None | DemonNoun::Whichever => continue,
                }
                lines.push(SourceLine::Demon(id));
            }
        }
        for (id, kind) in world.kinds().iter().filter(|_| is_modern) {
            if let Some(class) = kind.class.filter(|_| objects::is_alone(world, id)) {
                kinds[id].append(&mut classes[class]);
                kinds[id].sort_unstable();
            }
            let mobile = kind.instances.first().and_then(|&it| world[it].mobile.as_ref());
            for habit in mobile.into_iter().flat_map(|it| [it.instinct, it.meeting]).flatten() {
                kinds[id].extend(world[world[habit].verb].rules.iter().map(|it| it.index()));
            }
        }
        Self { lines, classes, kinds }
    }
}

fn named(selector: Selector) -> Option<ObjectId> {
    if let Selector::Named(object) = selector { Some(object) } else { None }
}
