//! The verbs and nouns on a rule's first line.

use super::names::{Context, Sort, Subject};
use crate::code::Code;
use crate::load::precedence::Verbs;
use crate::load::syntax::{Cursor, Shape, Statement, Token};
use crate::load::tables::Expected;
use crate::{ClassId, Condition, KindId, Meaning, Placement, Selector, Slot, Span, Test, VerbId};

pub(super) const PREPOSITIONS: [&str; 11] =
    ["with", "to", "in", "into", "on", "onto", "from", "for", "using", "about", "at"];

/// What follow `on` in a roaming thing's entry, and are not verbs.
pub(super) const HABITS: [&str; 2] = ["roaming", "meeting"];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Noun {
    Slot(Slot),
    /// A thing that must be at hand.
    Kind(KindId),
    /// A thing that need only be spoken of.
    Named(KindId),
    Me,
    Lockable,
    ItsKey,
}

/// The alternatives for one noun.
pub(super) type Nouns = Vec<(Noun, Span)>;

/// Any rule may name any verb, so they are all declared first. Faults are left for [`verbs`].
pub(super) fn declare_verbs(cx: &mut Context, rule: &Statement) {
    for pair in rule.tokens[1..].chunks(2) {
        let is_verb = pair[0].shape == Shape::Name
            && !pair[0].is("any")
            && !HABITS.iter().any(|it| pair[0].is(it));
        if is_verb && !is_taken(cx, pair[0]) {
            cx.tables.words.add_verb(pair[0]);
        }
        if !is_verb || !pair.get(1).is_some_and(|it| it.is("/")) {
            break;
        }
    }
}

/// Whether players need a word for something else.
fn is_taken(cx: &Context, word: Token) -> bool {
    let words = &cx.tables.words;
    let meaning = words.find(word).map(|it| words.entries[it.newest].meaning);
    matches!(meaning, Some(Meaning::Direction(_) | Meaning::Particle(_) | Meaning::Class(_)))
}

/// The verbs that have the rule, and one to say that it is written for.
pub(super) fn verbs(cx: &mut Context, cursor: &mut Cursor) -> Option<(Verbs, VerbId)> {
    if !cursor.take("any") {
        let verbs = cursor.list(|cursor| {
            // That is how the grammar passes it on.
            if cursor.peek().is_some_and(|it| it.is("look")) && cursor.is_before(&["at"]) {
                let span = cursor.take_if(|_| true)?.span;
                cursor.take("at");
                return cx.tables.words.verb(Token::named("examine", span));
            }
            verb(cx, cursor)
        })?;
        return Some((Verbs::These(verbs[..].into()), verbs[0]));
    }
    let any = cx.tables.words.add_verb(Token::named("$any", cursor.last));
    cursor.take("verb");
    let except =
        if cursor.take("except") { cursor.list(|cursor| verb(cx, cursor))? } else { Vec::new() };
    Some((Verbs::AnyBut(except.into()), any))
}

pub(super) fn verb(cx: &Context, cursor: &mut Cursor) -> Option<VerbId> {
    let name = cursor.name("a verb")?;
    if is_direction(cx, name) {
        return refuse_direction(cx, name);
    }
    cx.tables.words.verb(name)
}

fn is_direction(cx: &Context, word: Token) -> bool {
    cx.tables.words.find(word).is_some_and(|it| it.direction.is_some())
}

fn refuse_direction<T>(cx: &Context, name: Token) -> Option<T> {
    let help =
        format!("write it among the room's exits, as in `{} if CONDITION: \"TEXT\"`", name.text);
    cx.report.fail(Code::WrongKind, name.span, "a rule cannot ask for a direction", &help)
}

/// The object and the instrument. Within a thing's entry, `it` is that thing, and is the object
/// if no other is written.
pub(super) fn nouns(
    cx: &Context,
    cursor: &mut Cursor,
    owner: Option<KindId>,
) -> Option<[Nouns; 2]> {
    let absent = |cursor: &Cursor, noun| {
        vec![(noun, Span::new(cursor.last.range().end, cursor.last.range().end))]
    };
    refuse_particle(cx, *cursor)?;
    let has_object = cursor.peek().is_some_and(|it| it.is_word())
        && !cursor.is_at(&["if", "say"])
        && !cursor.is_at(&PREPOSITIONS);
    let object = match has_object {
        true => cursor.list(|cursor| noun(cx, cursor, owner, false))?,
        false => absent(cursor, owner.map_or(Noun::Slot(Slot::None), Noun::Kind)),
    };
    let Some(preposition) = cursor.take_any(&PREPOSITIONS) else {
        return Some([object, absent(cursor, Noun::Slot(Slot::None))]);
    };
    if cursor.is_before(&["players"]) {
        let (size, first) = (cursor.number_in(1..=1000)?.unsigned_abs(), cursor.last);
        cursor.take("players");
        return Some([object, vec![(Noun::Slot(Slot::Team(size)), first.to(cursor.last))]]);
    }
    let other = cursor.list(|cursor| noun(cx, cursor, owner, preposition == "about"))?;
    // In `on sit on it`, the thing is the only noun.
    if !has_object && other.iter().any(|it| it.0 == object[0].0) {
        return Some([other, absent(cursor, Noun::Slot(Slot::None))]);
    }
    // The parser makes a lone noun the object, whatever is before it; and `at` swaps the two.
    Some(if preposition == "at" || object[0].0 == Noun::Slot(Slot::None) {
        [other, object]
    } else {
        [object, other]
    })
}

/// The second word of a verb such as `pick up` or `switch on`.
fn refuse_particle(cx: &Context, mut ahead: Cursor) -> Option<()> {
    let is_going = cx.report.source.text[ahead.last.range()].eq_ignore_ascii_case("go");
    let Some(word) = ahead.take_if(|it| cx.find_kind(it).is_none()) else { return Some(()) };
    let is_particle = match PREPOSITIONS.iter().any(|it| word.is(it)) {
        true => word.is("on") && ahead.peek().is_none_or(|it| !it.is_word() || it.is("if")),
        false => word.is("off") || is_direction(cx, word) && !is_going,
    };
    if is_particle {
        let help =
            "leave this out; `pick up`, `put on` and `turn on` arrive as `get`, `wear` and `light`";
        return cx.report.fail(Code::WrongField, word.span, "a verb is one word", help);
    }
    Some(())
}

fn noun(
    cx: &Context,
    cursor: &mut Cursor,
    owner: Option<KindId>,
    is_topic: bool,
) -> Option<(Noun, Span)> {
    let first = cursor.next_span();
    let is_topic = cursor.take("named") || is_topic;
    cursor.skip_the();
    let of_kind = |kind| if is_topic { Noun::Named(kind) } else { Noun::Kind(kind) };
    let noun = match cursor.take_any(&["something", "anything", "someone", "me", "a", "an"]) {
        Some("something") if !is_topic => Noun::Slot(Slot::Something),
        Some("something" | "anything") => Noun::Slot(Slot::Anything),
        Some("me") => Noun::Me,
        Some("someone") => Noun::Slot(Slot::Person),
        Some(_) if cursor.take("lockable") => Noun::Lockable,
        Some(_) => Noun::Slot(Slot::Class(class(cx, cursor)?)),
        None if cursor.take_all(&["its", "key"]) => Noun::ItsKey,
        None if let Some(owner) = owner
            && cursor.take("it") =>
        {
            of_kind(owner)
        }
        None => {
            let name = cursor.name("a thing's name")?;
            if cx.find_kind(name).is_none() && is_direction(cx, name) {
                return refuse_direction(cx, name);
            }
            let help = match is_topic {
                true => "a topic is a thing too, and its place may be `nowhere`",
                false if cursor.peek().is_some_and(|it| cx.find_kind(it).is_some()) => {
                    "a verb is one word, as in `on search table` or `on turn lamp`"
                }
                false => "add a `thing` or `scenery` entry",
            };
            of_kind(cx.kind_or(name, help)?)
        }
    };
    Some((noun, first.to(cursor.last)))
}

pub(super) fn class(cx: &Context, cursor: &mut Cursor) -> Option<ClassId> {
    let (name, words) = (cursor.name("a class")?, &cx.tables.words);
    if let Some(&(_, class, span)) = cx.names.classes.get(&*name.folded()) {
        cx.report.note(crate::Symbol::Class, name.span, span);
        return Some(class);
    } else if words.find(name).is_some_and(|it| it.class.is_some()) {
        return words.resolve_as(name, Expected::Class, |it, _| it.class);
    }
    if cx.report.is_blank(name.span) {
        cx.report.offer_any(crate::Symbol::Class, name.span);
        return None;
    }
    let help = match cx.find_kind(name) {
        Some(_) => "that is a thing, so leave out the `a`",
        None => "add a `class` entry",
    };
    cx.unknown(name, "class", cx.names.classes.keys(), help)
}

/// One noun as the engine matches it.
pub(super) struct Match {
    pub(super) slot: Slot,
    /// Tells a thing from others that fit the slot.
    pub(super) check: Option<Condition>,
    pub(super) subject: Option<Subject>,
}

/// `selector` says which of the two nouns it is.
pub(super) fn lower(cx: &Context, (noun, span): (Noun, Span), selector: Selector) -> Option<Match> {
    let kind = match noun {
        Noun::Kind(kind) | Noun::Named(kind) => kind,
        Noun::Slot(slot) => {
            let sort = match slot {
                Slot::Class(class) => Some(Sort::Class(class)),
                _ => (slot == Slot::Something).then_some(Sort::Unknown),
            };
            return Some(Match {
                slot,
                check: None,
                subject: sort.map(|sort| Subject { selector, sort }),
            });
        }
        Noun::Me => {
            let check = Condition::new(Test::ObjectIsActor, true);
            let check = Some(check).filter(|_| selector == Selector::First);
            return check.map(|_| Match { slot: Slot::Person, check, subject: None }).or_else(
                || {
                    let message = "`me` can only come straight after the verb";
                    cx.report.fail(Code::WrongField, span, message, "write `someone`")
                },
            );
        }
        Noun::Lockable | Noun::ItsKey => {
            let message = "this needs a rule that is about a thing with a `key`";
            return cx.report.fail(Code::UnknownName, span, message, "name the key");
        }
    };
    let (named, first) = (cx.named(kind, span)?, cx.first_instance(kind, span)?);
    let is_nowhere = matches!(&cx.tables.objects.entries[first].placement, Placement::Fixed(rooms) if rooms.is_empty());
    let test =
        if selector == Selector::First { Test::ObjectIsTarget } else { Test::InstrumentIsTarget };
    let check = Condition { target: Some(named.selector), ..Condition::new(test, true) };
    Some(
        match cx.tables.words.kinds[kind].class.filter(|_| noun == Noun::Kind(kind) && !is_nowhere)
        {
            Some(class) => {
                let check = Some(check).filter(|_| !cx.names.unique.contains(&kind));
                Match {
                    slot: Slot::Class(class),
                    check,
                    subject: Some(Subject { selector, ..named }),
                }
            }
            None => Match { slot: Slot::Anything, check: Some(check), subject: Some(named) },
        },
    )
}
