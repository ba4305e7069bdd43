//! What to call the parts of a world, so that its author reads the words that they wrote.

use mudlark_muddl::{ClassId, DemonId, DemonNoun, Dialect, Exit, Meaning, ObjectId, TextId, World};

use crate::source::{citation, first_line, opening};

pub(super) fn is_modern(world: &World) -> bool {
    world.dialect() == Dialect::Modern
}

/// The 1986 dialect's words for something, or a `.muddl` file's.
pub(super) fn either<T>(world: &World, old: T, modern: T) -> T {
    if is_modern(world) { modern } else { old }
}

/// `key#1`. In a `.muddl` world, only one of several has a number.
pub(crate) fn object(world: &World, object: ObjectId) -> String {
    let kind = &world[world[object].kind];
    match is_modern(world) && kind.instances.len() == 1 {
        true if kind.name.starts_with('$') => format!("`{}`", first_line(world, kind.span)),
        true => kind.name.to_string(),
        false => world.object_label(object),
    }
}

/// "locked", or else "prop 2".
pub(super) fn state(world: &World, object: ObjectId, prop: u32) -> String {
    world[object].state(prop).map_or(format!("prop {prop}"), str::to_owned)
}

/// "locked", or else "at prop 2".
pub(super) fn in_state(world: &World, object: ObjectId, prop: u32) -> String {
    world[object].state(prop).map_or(format!("at prop {prop}"), str::to_owned)
}

/// "of class $door". In a `.muddl` world, "a door", or the name of a thing that is in no class.
pub(super) fn member(world: &World, class: ClassId) -> String {
    let name = &world[class].name;
    let bare = name.trim_start_matches('$');
    let is_own = |object: ObjectId| world[world[object].kind].span == world[class].span;
    match is_modern(world) {
        true if world.object_labelled(bare).is_some_and(is_own) => bare.to_owned(),
        true => format!("a {bare}"),
        false => format!("of class {name}"),
    }
}

/// "demon 9 (ring bell)", "event tide", or what a rule wrote to make it, such as "`after 5`".
pub(super) fn demon(world: &World, demon: DemonId) -> String {
    let (demon, written) = (&world[demon], first_line(world, world[demon].span));
    let verb = &world[demon.verb].name;
    if is_modern(world) && written.parse::<u32>().is_err() {
        let is_event = verb.trim_start_matches('$').eq_ignore_ascii_case(&written);
        return match demon.object {
            _ if is_event => format!("event {written}"),
            DemonNoun::Kind(_) if !written.starts_with("try ") => format!("`{verb} {written}`"),
            _ => format!("`{written}`"),
        };
    }
    let nouns = [demon.object, demon.instrument].map(|noun| match noun {
        DemonNoun::None => "none",
        DemonNoun::Class(class) => &world[class].name,
        DemonNoun::Kind(kind) => &world[kind].name,
        DemonNoun::Whichever => "whichever",
    });
    let command = format!("{verb} {}", nouns.join(" "));
    format!("demon {} ({})", demon.number, command.trim_end_matches(" none"))
}

/// An exit's place and line. A way back that goes without saying has those of the way there.
pub(super) fn exit(world: &World, exit: &Exit) -> String {
    let written = world.text_of(exit.directions_span).split('/').next().unwrap_or_default();
    let meaning = world.word(&written.trim().to_lowercase()).map(|word| world[word].meaning);
    let is_back =
        matches!(meaning, Some(Meaning::Direction(way)) if !exit.directions.contains(&way));
    match exit.directions.first().filter(|_| is_back && is_modern(world)) {
        Some(&way) => format!("{} (the way back, {})", citation(world, exit.span), world[way].name),
        None => citation(world, exit.span),
    }
}

/// "text 21". In a `.muddl` world, its first few words.
pub(super) fn text(world: &World, text: Option<TextId>) -> String {
    match text.map(|text| &world[text]) {
        Some(text) if is_modern(world) => format!("\"{}\"", opening(world, &text.prose)),
        text => format!("text {}", text.map_or(0, |text| text.number)),
    }
}
