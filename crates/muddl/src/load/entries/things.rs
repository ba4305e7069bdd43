//! Declares the words of classes and things.

use super::names::{Names, Sort, report_duplicate};
use super::traits::{Place, Traits, USAGE};
use super::{KEYWORDS, PLAIN, private_name};
use crate::code::Code;
use crate::load::Fault;
use crate::load::syntax::{Statement, Token, quotes};
use crate::load::tables::{Tables, nouns};
use crate::{ClassId, Few, Kind, KindId, Meaning, ObjectId, RoomId, Symbol};

pub(super) struct Thing<'a> {
    pub(super) entry: &'a Statement<'a>,
    pub(super) name: Token<'a>,
    pub(super) kind: KindId,
    /// Its class's position among those declared.
    pub(super) class: Option<usize>,
    pub(super) traits: Traits<'a>,
    /// The room whose entry it is written in.
    pub(super) room: Option<RoomId>,
    /// Its instances, once they have been made.
    pub(super) objects: Vec<ObjectId>,
}

/// A class that the vocabulary has already, with or without a `$`, keeps its rules.
pub(super) fn class<'a>(
    tables: &mut Tables<'a>,
    names: &mut Names<'a>,
    entry: &'a Statement<'a>,
) -> Option<Traits<'a>> {
    let usage = "write `class NAME`, and then the clauses that its things share";
    let (report, mut cursor) = (tables.report, entry.after_keyword(tables.report, usage));
    let name = cursor.name("a name")?;
    let spelling = name.folded().into_owned();
    if let Some(&(.., first)) = names.classes.get(&spelling) {
        report_duplicate(report, "a class", name, first);
        return None;
    } else if KEYWORDS.contains(&&*spelling) || PLAIN.contains(&&*spelling) {
        let message = format!("{} is a keyword", name.quoted());
        return report.fail(Code::Duplicate, name.span, &message, "rename this class");
    }
    report.note(Symbol::Class, name.span, name.span);
    let known = [spelling.clone(), format!("${spelling}")].into_iter();
    let known =
        known.filter_map(|it| tables.words.find(Token::named(&it, name.span))?.class).next();
    let id = known.unwrap_or_else(|| private_class(tables, name));
    names.classes.insert(spelling, (names.classes.len(), id, name.span));
    let traits = Traits::read(report, cursor, entry);
    if let Some(rule) = entry.below.iter().find(|it| super::rules::is_rule(it)) {
        let help = format!("start it in column 1, and write `a {}` after its verb", name.text);
        report.error(Code::WrongField, rule.first().span, "a class's entry holds no rules", &help);
    }
    let states = states_in(tables, &traits);
    for used in traits.by_state.iter().map(|it| it.0).chain(traits.starts) {
        let state = states.iter().find(|it| used.is(it.text));
        state.inspect(|state| report.note(Symbol::State, used.span, state.span));
    }
    names.states.insert(Sort::Class(id), states);
    Some(traits)
}

fn private_class(tables: &mut Tables, name: Token) -> ClassId {
    let spelling = private_name(tables, &name.folded(), name.span);
    tables.words.add_class(Token::named(&spelling, name.span))
}

/// Those that `states` lists or, failing that, those that are described.
fn states_in<'a>(tables: &Tables, traits: &Traits<'a>) -> Vec<Token<'a>> {
    const MOST: usize = 63;
    let described = traits.by_state.iter().map(|it| it.0).filter(|_| traits.states.is_empty());
    let mut states: Vec<Token> = Vec::new();
    for state in traits.states.iter().copied().chain(described) {
        if let Some(first) = states.iter().find(|it| state.is(it.text)) {
            report_duplicate(tables.report, "a state", state, first.span);
        } else if states.len() == MOST {
            let message = format!("a thing can have only {MOST} states");
            tables.report.error(Code::Limit, state.span, &message, "use two things");
            break;
        } else {
            tables.report.note(Symbol::State, state.span, state.span);
            states.push(state);
        }
    }
    states
}

/// A second entry with one name is another instance, and adds its words to the first's.
pub(super) fn declare<'a>(
    tables: &mut Tables<'a>,
    names: &mut Names<'a>,
    classes: &[Traits<'a>],
    entry: &'a Statement<'a>,
    room: Option<RoomId>,
) -> Option<Thing<'a>> {
    let (report, mut cursor) = (tables.report, entry.cursor(tables.report));
    cursor.explain(USAGE);
    let plain = cursor.take_any(&PLAIN);
    let class = plain.is_none().then(|| cursor.name("a class")).flatten().and_then(|word| {
        let &(position, id, span) = names.classes.get(&*word.folded())?;
        report.note(Symbol::Class, word.span, span);
        Some((position, id))
    });
    let Some(given) = cursor.names("the thing's name") else {
        report.lose_names(entry.extent());
        return None;
    };
    // With no key to follow, `key` is the rest of a name.
    let mut ahead = cursor;
    if ahead.take_if(|it| it.is("key")).is_some() && Traits::is_at_clause(ahead) {
        report.lose_names(entry.extent());
        return cursor.unexpected("a comma");
    }
    let (name, mut traits) = (given[0], Traits::read(report, cursor, entry));
    traits.nouns.extend(&given[1..]);
    traits.flags.extend(plain.filter(|&it| it == "scenery"));
    let shared = class.map(|(position, _)| &classes[position]);

    let kind = match names.things.get(&*name.folded()) {
        Some(&kind) => {
            let first = &tables.words.kinds[kind];
            report.note(Symbol::Thing, name.span, first.span);
            if class.map_or(!names.unique.contains(&kind), |it| first.class != Some(it.1)) {
                let message =
                    format!("there is already a thing {}, of another class", name.quoted());
                let help = "give this one a name of its own, such as `iron_key`; players can still use the last word";
                report.add(
                    Fault::error(Code::Duplicate, name.span, &message, help).after(first.span),
                );
            }
            kind
        }
        None => {
            let kind = add_kind(tables, name, &traits, class.map(|it| it.1));
            names.things.insert(name.folded().into_owned(), kind);
            names.unique.extend(class.is_none().then_some(kind));
            names.nowhere.insert(kind);
            kind
        }
    };
    if !matches!(traits.place, Some(Place::Nowhere)) {
        names.nowhere.remove(&kind);
    }
    if names.states.get(&Sort::Kind(kind)).is_none_or(Vec::is_empty) {
        let inherited = class.and_then(|(_, id)| names.states.get(&Sort::Class(id)));
        let states = match inherited.filter(|it| !it.is_empty() && traits.states.is_empty()) {
            Some(states) => states.clone(),
            None if traits.key.is_some() && traits.states.is_empty() => {
                ["open", "shut", "locked"].map(|it| Token::named(it, name.span)).into()
            }
            None => states_in(tables, &traits),
        };
        names.states.insert(Sort::Kind(kind), states);
    }
    for traits in shared.into_iter().chain([&traits]) {
        report.expand(traits.nouns.len() + traits.adjectives.len(), name.span)?;
        traits.nouns.iter().for_each(|&it| nouns::add_name(&mut tables.words, kind, it));
        traits.adjectives.iter().for_each(|&it| nouns::add_adjective(&mut tables.words, kind, it));
    }
    Some(Thing {
        entry,
        name,
        kind,
        class: class.map(|it| it.0),
        traits,
        room,
        objects: Vec::new(),
    })
}

fn add_kind(tables: &mut Tables, name: Token, traits: &Traits, class: Option<ClassId>) -> KindId {
    let class = Some(class.unwrap_or_else(|| private_class(tables, name)));
    let (words, spelling) = (&mut tables.words, name.folded());
    let meaning = Meaning::Kind(words.kinds.next_id());
    words.add_noun(Token::named(&spelling, name.span), meaning);
    let called =
        traits.called.map(|span| quotes::plain(tables.report, span)).filter(|it| !it.is_empty());
    let called = called.unwrap_or_else(|| spelling.replace('_', " "));
    let shown = Token::named(&called, traits.called.unwrap_or(name.span));
    let (instances, own_name) = (Few::default(), spelling.as_ref().into());
    let (span, weight, value) = (name.span, 0, 0);
    let kind = Kind { span, name: own_name, class, weight, value, instances, shown: None };
    let kind = words.kinds.push(kind);
    nouns::show_as(words, kind, name, shown);
    kind
}
