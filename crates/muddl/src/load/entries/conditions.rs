//! What follows an `if`.

use std::sync::Arc;

use super::effects::step;
use super::events::number_for;
use super::names::{Context, Scope, Subject};
use super::private_name;
use crate::code::Code;
use crate::load::syntax::{Cursor, Token};
use crate::{
    Condition, Destination, Effect, Object, ObjectFlags, ObjectId, Placement, PropChange, Selector,
    Span, State, Step, Test,
};

const USAGE: &str = "a condition is like `door is open`, `you have lamp`, `in cellar`, `dark` or `chance 30`; \
    `not`, `and` and `or` join them, and `:` follows them";

const OF_THINGS: [&str; 6] = ["hidden", "here", "held", "alive", "in", "on"];
const OF_PLAYERS: [(&str, State); 10] = [
    ("wizard", State::Wizard),
    ("fighting", State::Fighting),
    ("female", State::Female),
    ("asleep", State::Asleep),
    ("invisible", State::Invisible),
    ("ill", State::Ill),
    ("blind", State::Blind),
    ("deaf", State::Deaf),
    ("dumb", State::Dumb),
    ("paralysed", State::Paralysed),
];

/// One way for a condition to hold. Each makes a rule of its own.
#[derive(Clone, Default)]
pub(super) struct Alternative {
    pub(super) conditions: Vec<Condition>,
    /// What marks a `first time` as used up.
    pub(super) steps: Vec<Step>,
}

/// `and` binds more tightly than `or`.
pub(super) fn read(
    cx: &mut Context,
    cursor: &mut Cursor,
    scope: &Scope,
) -> Option<Vec<Alternative>> {
    cursor.explain(USAGE);
    let mut all = Vec::new();
    loop {
        let mut group = simple(cx, cursor, scope)?;
        while cursor.take("and") {
            let next = simple(cx, cursor, scope)?;
            group = both(cx, &group, &next, cursor.last)?;
        }
        all.append(&mut group);
        if !cursor.take("or") {
            return Some(all);
        }
    }
}

pub(super) fn both(
    cx: &Context,
    one: &[Alternative],
    other: &[Alternative],
    span: Span,
) -> Option<Vec<Alternative>> {
    let join = |(a, b): (&Alternative, &Alternative)| {
        cx.report.expand(1 + a.conditions.len() + b.conditions.len(), span)?;
        Some(Alternative {
            conditions: [&a.conditions[..], &b.conditions].concat(),
            steps: [&a.steps[..], &b.steps].concat(),
        })
    };
    one.iter().flat_map(|a| other.iter().map(move |b| (a, b))).map(join).collect()
}

/// For an exit, which is asked about whenever anyone looks, and so must change nothing.
pub(super) fn of_place(cx: &mut Context, cursor: &mut Cursor) -> Option<Vec<Box<[Condition]>>> {
    let first = cursor.next_span();
    let all = read(cx, cursor, &Scope { origin: first, ..Scope::default() })?;
    let is_fickle = |it: &Alternative| {
        !it.steps.is_empty() || it.conditions.iter().any(|it| matches!(it.test, Test::Chance(_)))
    };
    if all.iter().any(is_fickle) {
        let help = "write the directions alone, and below them branches that `go to` a room";
        return cx.report.fail(
            Code::WrongField,
            first.to(cursor.last),
            "only a rule can ask `chance` or `first time`",
            help,
        );
    }
    Some(all.into_iter().map(|it| it.conditions.into()).collect())
}

pub(super) fn of_light(cx: &mut Context, cursor: &mut Cursor) -> Option<Box<[Condition]>> {
    let (first, mut all) = (cursor.last, of_place(cx, cursor)?);
    let asks_itself = all[0].iter().any(|it| it.test == Test::Actor(State::Seeing));
    all.pop().filter(|_| all.is_empty() && !asks_itself).or_else(|| {
        let message = "a room's darkness cannot depend on `or`, on a list or on `dark`";
        cx.report.fail(
            Code::WrongField,
            first.to(cursor.last),
            message,
            "join its conditions with `and`",
        )
    })
}

/// A list of rooms or of states holds if any does, and its opposite if none does.
fn simple(cx: &mut Context, cursor: &mut Cursor, scope: &Scope) -> Option<Vec<Alternative>> {
    let first = cursor.next_span();
    let is_negated = cursor.take("not");
    if !is_negated && cursor.take_all(&["first", "time"]) {
        let flag = Some(Selector::Named(first_time(cx, scope, first.to(cursor.last))));
        let conditions = vec![Condition { target: flag, ..Condition::new(Test::Prop(0), true) }];
        let spend = Effect::Prop(crate::Subject::Target, PropChange::To(1));
        return Some(vec![Alternative { conditions, steps: vec![step(spend, flag)] }]);
    }
    let (mut any, is_so) = question(cx, cursor, scope)?;
    if is_so != is_negated {
        return Some(
            any.into_iter()
                .map(|it| Alternative { conditions: vec![it], steps: Vec::new() })
                .collect(),
        );
    }
    any.iter_mut().for_each(|it| it.wanted = !it.wanted);
    Some(vec![Alternative { conditions: any, steps: Vec::new() }])
}

/// Conditions of which any will do, and `false` if a `not` within the question turns it round.
fn question(
    cx: &mut Context,
    cursor: &mut Cursor,
    scope: &Scope,
) -> Option<(Vec<Condition>, bool)> {
    let plain = |test| vec![Condition::new(test, true)];
    let is_subject = cursor.is_before(&["is", "are", "weighs", "holds", "#"]);
    let keywords: &[_] =
        if is_subject && !cursor.is_at(&["you"]) { &[] } else { &["in", "dark", "chance", "you"] };
    Some(match cursor.take_any(keywords) {
        Some("in") => (rooms(cx, cursor)?, true),
        Some("dark") => (plain(Test::Actor(State::Seeing)), false),
        Some("chance") => {
            let percent = cursor.number_in(0..=100)?.unsigned_abs();
            cursor.take("%");
            (plain(Test::Chance(percent)), true)
        }
        Some(_) => return of_player(cx, cursor, scope),
        None if cursor.is_before(&["holds"]) => {
            let room = Destination::Room(cx.room(cursor)?);
            cursor.take("holds");
            (plain(Test::RoomHolds(room, cursor.number()?)), true)
        }
        None if is_about_an_event(*cursor) => {
            let demon = cx.event(cursor)?;
            cursor.take("is");
            let is_so = !cursor.take("not");
            cursor.take("due");
            (plain(Test::Running(Some(demon))), is_so)
        }
        None if !is_subject
            && !cursor.is_at(&["the", "its"])
            && cursor.peek().is_none_or(|it| !cx.is_word_for_a_thing(it)) =>
        {
            return cursor.refuse(keywords.iter().copied(), "a condition");
        }
        None => return of_thing(cx, cursor, scope),
    })
}

fn is_about_an_event(mut ahead: Cursor) -> bool {
    let mut skip = |word: &str| ahead.take_if(|it| word.is_empty() || it.is(word)).is_some();
    skip("") && skip("is") && (skip("due") || skip("not") && skip("due"))
}

fn rooms(cx: &Context, cursor: &mut Cursor) -> Option<Vec<Condition>> {
    cursor.list(|cursor| Some(Condition::new(Test::In(Destination::Room(cx.room(cursor)?)), true)))
}

fn of_player(cx: &Context, cursor: &mut Cursor, scope: &Scope) -> Option<(Vec<Condition>, bool)> {
    let verb = cursor.keyword(&["have", "lack", "are"], "`have`, `lack` or `are`")?;
    if verb != "are" {
        let has =
            |cursor: &mut Cursor| Some(about(cx.subject(cursor, scope)?, Test::KindCarried, true));
        return Some((cursor.list(has)?, verb == "have"));
    }
    let is_so = !cursor.take("not");
    cursor.take("a");
    let known = [&OF_PLAYERS.map(|it| it.0)[..], &["in", "level"]].concat();
    let test = match cursor.keyword(&known, "something that a player can be")? {
        "in" => return Some((rooms(cx, cursor)?, is_so)),
        "level" => Test::Level(cursor.number_in(1..=10)?.unsigned_abs()),
        word => Test::Actor(OF_PLAYERS.iter().find(|it| it.0 == word)?.1),
    };
    Some((vec![Condition::new(test, true)], is_so))
}

fn about(subject: Subject, test: Test, wanted: bool) -> Condition {
    Condition { target: Some(subject.selector), ..Condition::new(test, wanted) }
}

fn of_thing(cx: &Context, cursor: &mut Cursor, scope: &Scope) -> Option<(Vec<Condition>, bool)> {
    let subject = cx.subject(cursor, scope)?;
    if cursor.keyword(&["is", "are", "weighs"], "`is` or `weighs`")? == "weighs" {
        return Some((vec![about(subject, Test::Weighs(cursor.number()?), true)], true));
    }
    let is_so = !cursor.take("not");
    let states = cx.names.states.get(&subject.sort).map_or(&[][..], Vec::as_slice);
    let one = |cursor: &mut Cursor| {
        let is_state = cursor.peek().is_some_and(|word| states.iter().any(|it| word.is(it.text)));
        Some(match cursor.take_any(if is_state { &[] } else { &OF_THINGS }) {
            Some("hidden") => about(subject, Test::Destroyed, true),
            Some("here") => about(subject, Test::Here, true),
            Some("held") => about(subject, Test::Held, true),
            Some("alive") => about(subject, Test::Lifeless, false),
            Some(_) => Condition {
                container: Some(container(cx, cursor)?),
                ..about(subject, Test::ContainsTarget, true)
            },
            None => {
                about(subject, Test::Prop(cx.state(cursor, subject.sort, &OF_THINGS[..4])?), true)
            }
        })
    };
    Some((cursor.list(one)?, is_so))
}

fn container(cx: &Context, cursor: &mut Cursor) -> Option<ObjectId> {
    cursor.skip_the();
    let is_a_room = cursor
        .peek()
        .filter(|&it| cx.find_kind(it).is_none() && cx.tables.rooms.peek(it).is_some());
    if let Some(name) = is_a_room {
        let help = "ask `THING is here`, or give the thing a state that a rule for `drop` sets";
        return cx.report.fail(
            Code::WrongKind,
            name.span,
            "a rule cannot ask which room a thing is in",
            help,
        );
    }
    let Selector::Named(object) = cx.subject(cursor, &Scope::default())?.selector else {
        return None;
    };
    if cx.tables.objects.entries[object].container.is_none() {
        return cx.report.fail(
            Code::WrongKind,
            cursor.last,
            "this cannot hold things",
            "make it a `container` or a `supporter`",
        );
    }
    Some(object)
}

/// An object that is in no room, and whose prop says whether a branch has been taken.
fn first_time(cx: &mut Context, scope: &Scope, span: Span) -> ObjectId {
    if let Some(&object) = cx.first_times.get(&span) {
        return object;
    }
    let number = number_for(cx, &cx.report.source.text[scope.origin.range()]);
    let name = private_name(cx.tables, &format!("first{number}"), span);
    let kind = cx.tables.words.add_kind(Token::named(&name, span));
    let object = cx.tables.objects.entries.push(Object {
        span,
        kind,
        name: name.into(),
        placement: Placement::Fixed(Box::default()),
        start_prop: 0,
        max_prop: 1,
        score_prop: 2,
        random: false,
        stamina: 0,
        weight: 0,
        flags: ObjectFlags::default(),
        mobile: None,
        container: None,
        states: ["ahead", "past"].map(Arc::from).into(),
        descriptions: Box::default(),
    });
    cx.tables.words.kinds[kind].instances.push(object);
    cx.first_times.insert(span, object);
    object
}
