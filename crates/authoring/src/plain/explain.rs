//! What a name and a line of a world's source mean, for an editor to show.

use std::collections::HashSet;

use mudlark_muddl::{
    ClassId, DemonId, KindId, Meaning, Occurrence, Outcome, Prose, RoomId, Rule, Span, Symbol,
    World, printable,
};

use super::ways::{self, Way};
use super::{Index, objects, rules};

/// Of one name's or one line's rules, exits or instances.
const MOST_TOLD: usize = 8;

/// Of a class's members, or the lines of a text.
const MOST_LISTED: usize = 30;

/// Two lists of paragraphs in plain words: what `name` stands for, and what the rules and exits on
/// `line` do. Either is empty if the source says it as well.
pub fn explain(world: &World, name: Option<Occurrence>, line: Span) -> [Vec<String>; 2] {
    let index = &Index::new(world);
    let of_line = written(index, line);
    // A verb's other rules would bury the one that is being read.
    let name = name.filter(|it| it.symbol != Symbol::Verb || of_line.is_empty());
    let of_name = name.and_then(|it| declared(index, it.symbol, it.declaration?));
    let mut of_name = of_name.unwrap_or_default();
    if name.is_some_and(|it| it.symbol == Symbol::Room) && !of_line.is_empty() {
        // Likewise a room's own ways. Its title and its description are enough.
        of_name.truncate(2);
    }
    let of_line = of_line.into_iter().filter(|it| !of_name.contains(it)).collect();
    [of_name, of_line]
}

fn declared(index: &Index, symbol: Symbol, span: Span) -> Option<Vec<String>> {
    let world = index.world;
    Some(match symbol {
        Symbol::Room => room(index, world.rooms().iter().find(|it| it.1.span == span)?.0),
        Symbol::Text => {
            vec![prose(world, &world.texts().iter().find(|it| it.1.span == span)?.1.prose)]
        }
        Symbol::Demon => {
            vec![demon(index, world.demons().iter().find(|it| it.1.span == span)?.0)]
        }
        Symbol::State => return None,
        _ => {
            // A thing's private class is declared by its name too, but before it.
            let (_, word) = world.words().iter().rfind(|it| it.1.span == span)?;
            let (name, mut all) = match word.meaning {
                Meaning::Kind(it) => (&world[it].name, kind(index, it)),
                Meaning::Class(it) => (&world[it].name, vec![class(world, it)]),
                Meaning::Direction(it) => (&world[it].name, vec!["A direction.".into()]),
                Meaning::Verb(it) => {
                    let rules = world[it].rules.iter().map(|&it| rule(index, &world[it]));
                    (&world[it].name, first_few(rules, MOST_TOLD))
                }
                Meaning::Level(_) | Meaning::Particle(_) => return None,
            };
            if !world.text_of(span).eq_ignore_ascii_case(name) && word.synonym_of.is_some() {
                all.insert(0, format!("Another word for {}.", printable(name)));
            }
            all
        }
    })
}

fn written(index: &Index, line: Span) -> Vec<String> {
    let (world, bytes) = (index.world, line.range());
    let is_on = |span: Span| span.range().start < bytes.end && bytes.start < span.range().end;
    let mut all = Vec::new();
    // The first line of a `.muddl` rule has its nouns, and its branches are below.
    let is_here = |it: &&Rule| is_on(it.span) || line.contains(it.slot_spans[0]);
    let here = world.rules().iter().map(|it| it.1).filter(is_here);
    for it in here.take(MOST_TOLD) {
        match index.owners.get(&it.verb) {
            Some(&owner) => all.push(demon(index, owner)),
            None => {
                all.extend([rule(index, it)].into_iter().chain(it.demon.map(|it| demon(index, it))))
            }
        }
    }
    for (id, exit) in world.exits().iter().filter(|it| is_on(it.1.span)).take(MOST_TOLD) {
        let ways = ways::of_room(index, exit.from).into_iter().filter(|way| way.exit == id);
        let from = index.room_label(exit.from);
        all.extend(ways.map(|it| format!("From “{from}”, {}", way(index, &it))));
    }
    let mut seen = HashSet::new();
    all.retain(|it| seen.insert(it.clone()));
    all
}

fn room(index: &Index, id: RoomId) -> Vec<String> {
    let (world, room) = (index.world, &index.world[id]);
    let mut all = vec![index.room_label(id)];
    all.extend(room.description.iter().map(|it| prose(world, it)));
    all.extend(ways::notes(index, id).iter().map(ToString::to_string));
    all.extend(room.forced.map(|to| format!("It {}.", ways::forced(index, to))));
    let live: Vec<_> = ways::of_room(index, id).into_iter().filter(Way::is_live).collect();
    let ways = first_few(live.iter().map(|it| way(index, it)), MOST_TOLD);
    all.extend((!ways.is_empty()).then(|| ways.join("\n")));
    all
}

fn way(index: &Index, way: &Way) -> String {
    let world = index.world;
    let directions: Vec<_> = way.directions.iter().map(|&it| &*world[it].name).collect();
    let condition = way.condition(index);
    let condition = if condition.is_empty() { String::new() } else { format!("{condition}, ") };
    let text = match world[way.exit].outcome {
        Outcome::Text(Some(text)) | Outcome::Death { text: Some(text), .. } => {
            format!(": {}", index.text(text))
        }
        _ => String::new(),
    };
    format!("{}: {condition}{}{text}", printable(&directions.join("/")), way.result(index))
}

fn kind(index: &Index, id: KindId) -> Vec<String> {
    let (world, kind) = (index.world, &index.world[id]);
    let instance = |&id| {
        let facts = objects::facts(world, id).join(", ");
        let facts = if facts.is_empty() { facts } else { format!(" ({facts})") };
        let seen = world[id].description(world[id].start_prop);
        let seen = seen.map(|it| prose(world, it) + "\n").unwrap_or_default();
        format!("{seen}{}{facts}", objects::beginning(index, id))
    };
    let class = kind.class.filter(|_| !objects::is_alone(world, id)).map(|it| &world[it]);
    let class = class.map(|it| format!("Of the class {}.", printable(index.written(&it.name))));
    class.into_iter().chain(first_few(kind.instances.iter().map(instance), MOST_TOLD)).collect()
}

fn class(world: &World, id: ClassId) -> String {
    let members = world.kinds().iter().filter(|it| it.1.class == Some(id));
    let members: Vec<_> = members.map(|it| printable(&it.1.name)).collect();
    match first_few(members.into_iter(), MOST_LISTED).join(", ").as_str() {
        "" => "A class with nothing in it.".into(),
        members => format!("The class of: {members}"),
    }
}

fn rule(index: &Index, rule: &Rule) -> String {
    format!("On “{}”: {}.", rules::command(index, rule), rules::function(index, rule))
}

fn demon(index: &Index, id: DemonId) -> String {
    let mut name = rules::demon_name(index, Some(id)).to_string();
    name.get_mut(..1).map(str::make_ascii_uppercase);
    format!("{name}: {}.", rules::demon(index, id))
}

fn prose(world: &World, prose: &Prose) -> String {
    let text = match prose {
        Prose::Flowing(text) => world.mended(text),
        Prose::Verbatim(text) => text,
        Prose::Book(book) => world[*book].contents.as_deref().unwrap_or("A book that is missing."),
    };
    let lines: Vec<_> = text.lines().collect();
    first_few(lines.into_iter().map(printable), MOST_LISTED).join("\n")
}

/// The rest are counted.
fn first_few(all: impl ExactSizeIterator<Item = String>, most: usize) -> Vec<String> {
    let rest = (all.len() > most).then(|| format!("and {} more", all.len() - most));
    all.take(most).chain(rest).collect()
}
