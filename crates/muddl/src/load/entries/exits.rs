//! The exits in a room's entry, and the ways back that go without saying.

use std::collections::BTreeSet;

use super::names::{Context, Scope};
use super::{conditions, events, rooms};
use crate::code::Code;
use crate::load::syntax::{Cursor, Heading, Shape, Statement, Token};
use crate::load::tables::Expected;
use crate::{
    ClassId, Destination, DirectionId, Draw, Exit, Few, Meaning, ObjectId, Outcome, Passage,
    Placement, Prose, RoomId, TextId,
};

const USAGE: &str = "an exit is `DIRECTION/DIRECTION to ROOM`, perhaps with `through DOOR` or `if` and a \
    condition, and then `else \"TEXT\"`; or it is directions and a text";

pub(super) struct Ways {
    /// Objects that have no place, unless an exit leads through them.
    unplaced: BTreeSet<ObjectId>,
    /// The exits that may need a way back, each with what it says when it is shut.
    reversible: Vec<(Exit, Option<TextId>)>,
}

impl Ways {
    pub(super) fn new(unplaced: Vec<ObjectId>) -> Self {
        Self { unplaced: unplaced.into_iter().collect(), reversible: Vec::new() }
    }

    pub(super) fn read<'a>(
        &mut self,
        cx: &mut Context<'_, 'a>,
        from: RoomId,
        line: &'a Statement<'a>,
    ) {
        if self.exit(cx, from, line).is_none() {
            // It may have been the way through a door.
            cx.report.lose_names(line.span());
            let written = line.tokens.iter().filter(|it| !cx.report.is_blank(it.span));
            let kinds = written.filter_map(|&token| cx.find_kind(token));
            for door in kinds.filter_map(|kind| cx.tables.words.kinds[kind].instances.first()) {
                self.unplaced.remove(door);
            }
        }
    }

    fn exit<'a>(
        &mut self,
        cx: &mut Context<'_, 'a>,
        from: RoomId,
        line: &'a Statement<'a>,
    ) -> Option<()> {
        let mut cursor = line.cursor(cx.report);
        cursor.explain(USAGE);
        let is_fence = cursor.take("fence");
        let first = cursor.next_span();
        let directions = directions(cx, &mut cursor, line)?;
        let mut exit = Exit {
            span: line.span(),
            from,
            condition: Passage::Always,
            requires: Box::default(),
            outcome: Outcome::Text(None),
            directions,
            lottery: Vec::new(),
            directions_span: first.to(cursor.last),
        };
        if is_fence {
            exit.condition = Passage::Class(fence(cx, line.first())?);
            add(cx, exit);
            return cursor.end().and(line.expect_none_below(cx.report));
        }
        let to = if cursor.take("to") { Some(destination(cx, &mut cursor)?) } else { None };
        exit.condition = passage(cx, &mut cursor, to.is_some())?;
        let alternatives = if cursor.take("if") {
            conditions::of_place(cx, &mut cursor)?
        } else {
            vec![Box::default()]
        };
        let mut refusal = None;
        if let Some(to) = to {
            exit.outcome = Outcome::Move(to);
            cursor.has_more();
            let is_one_way = cursor.take_all(&["one", "way"]);
            cursor.has_more();
            refusal = if cursor.take("else") {
                Some(cx.text(&mut cursor)?)
            } else {
                in_the_way(cx, &exit)
            };
            cursor.end().and(line.expect_none_below(cx.report))?;
            self.hang_door(cx, &exit, false);
            let is_plain = matches!(exit.condition, Passage::Open | Passage::Kind(_))
                && alternatives[0].is_empty();
            self.reversible.extend((is_plain && !is_one_way).then(|| (exit.clone(), refusal)));
        } else {
            exit.outcome = outcome(cx, cursor, line)?;
        }
        alternatives.into_iter().for_each(|requires| add(cx, Exit { requires, ..exit.clone() }));
        add_refusal(cx, exit, refusal);
        Some(())
    }

    /// Puts a fixed thing that an exit leads through on the near side of it. One that has no place
    /// of its own, or `both`, goes on the far side too.
    fn hang_door(&mut self, cx: &mut Context, exit: &Exit, both: bool) {
        let (Passage::Kind(kind), Outcome::Move(to)) = (exit.condition, exit.outcome) else {
            return;
        };
        let [door] = cx.tables.words.kinds[kind].instances[..] else { return };
        let Placement::Fixed(rooms) = &mut cx.tables.objects.entries[door].placement else {
            return;
        };
        let far = if let Destination::Room(to) = to { Some(to) } else { None };
        let far = far.filter(|_| self.unplaced.remove(&door) || both);
        let missing = [Some(exit.from), far].into_iter().flatten().filter(|it| !rooms.contains(it));
        if cx.report.expand(rooms.len() / 16, exit.span).is_some() {
            *rooms = rooms.iter().copied().chain(missing).collect();
        }
    }

    /// Adds a way back wherever the far room has none, and has the opposite direction free.
    pub(super) fn finish(mut self, cx: &mut Context) {
        let (mut joined, mut taken) = (BTreeSet::new(), BTreeSet::new());
        let elsewhere = cx.tables.words.directions.len();
        for (_, exit) in cx.tables.exits.iter() {
            if let Outcome::Move(Destination::Room(to)) = exit.outcome {
                joined.insert((exit.from, to));
            }
            let is_particular =
                exit.directions.len() < elsewhere && exit.outcome != Outcome::Text(None);
            taken.extend(
                exit.directions.iter().filter(|_| is_particular).map(|&way| (exit.from, way)),
            );
        }
        for (exit, refusal) in std::mem::take(&mut self.reversible) {
            let Outcome::Move(Destination::Room(from)) = exit.outcome else { continue };
            let opposites =
                exit.directions.iter().filter_map(|&it| cx.tables.words.directions[it].opposite);
            let is_needed = !joined.contains(&(from, exit.from));
            let directions =
                Few::of(opposites.filter(|&way| is_needed && taken.insert((from, way))));
            if directions.is_empty() {
                continue;
            }
            self.hang_door(cx, &exit, true);
            let back = Exit {
                from,
                outcome: Outcome::Move(Destination::Room(exit.from)),
                directions,
                ..exit
            };
            let written = cx.tables.rooms.entries[from].exits.len();
            add(cx, back.clone());
            add_refusal(cx, back, refusal);
            // It goes before any line for `elsewhere`.
            let exits = &mut cx.tables.rooms.entries[from].exits;
            let is_particular = |&it: &_| cx.tables.exits[it].directions.len() < elsewhere;
            let place = exits[..written].iter().take_while(|it| is_particular(it)).count();
            if place < written {
                *exits =
                    Few::of([&exits[..place], &exits[written..], &exits[place..written]].concat());
            }
        }
        for object in self.unplaced.into_iter().filter(|_| !cx.report.is_partial(Heading::Rooms)) {
            let object = &cx.tables.objects.entries[object];
            // An exit that has been reported may have misspelt it.
            if cx.report.is_lost(&cx.tables.words.kinds[object.kind].name) {
                continue;
            }
            let help = "add `in ROOM`, `carried` or `nowhere`, or indent it within a room; a door needs an exit `through` it";
            cx.report.error(Code::BadPlace, object.span, "this thing has no place", help);
        }
    }
}

fn add(cx: &mut Context, exit: Exit) {
    cx.tables.census.exits += 1;
    cx.tables.rooms.entries[exit.from].exits.push(cx.tables.exits.push(exit));
}

fn add_refusal(cx: &mut Context, exit: Exit, text: Option<TextId>) {
    if text.is_some() {
        add(cx, Exit { condition: Passage::Always, outcome: Outcome::Text(text), ..exit });
    }
}

fn directions(cx: &Context, cursor: &mut Cursor, line: &Statement) -> Option<Few<DirectionId>> {
    let words = &cx.tables.words;
    if cursor.take("elsewhere") {
        return Some(Few::of(words.directions.ids()));
    }
    let one = |cursor: &mut Cursor| {
        if let Some((name, way)) =
            cursor.peek().and_then(|it| Some((it, words.find(it)?.direction?)))
        {
            words.note_as(name, |it| matches!(it, Meaning::Direction(_)));
            return cursor.take_if(|_| true).and(Some(way));
        }
        cursor.peek().inspect(|&name| words.offer(name, Expected::Direction));
        cx.report.lose_names(line.extent());
        let classes = cx.names.classes.keys().map(String::as_str);
        let others = rooms::CLAUSES
            .into_iter()
            .chain(super::PLAIN)
            .chain(["elsewhere", "fence", "on", "before"])
            .chain(classes);
        let known = words.directions.iter().map(|(_, it)| &*it.name).chain(others);
        (!cx.report.is_partial(Heading::Vocabulary)).then_some(())?;
        cursor.refuse(known, "a direction, a flag or a class")
    };
    cursor.list(one).map(Few::of)
}

fn destination(cx: &mut Context, cursor: &mut Cursor) -> Option<Destination> {
    let first = cursor.next_span();
    if !cursor.take_all(&["one", "of"]) {
        return cx.room(cursor).map(Destination::Room);
    }
    let rooms = cursor.list(|cursor| cx.room(cursor))?;
    Some(Destination::Drawn(
        cx.tables.draws.entries.push(Draw { span: first.to(cursor.last), rooms }),
    ))
}

fn passage(cx: &Context, cursor: &mut Cursor, leads_on: bool) -> Option<Passage> {
    let keywords: &[_] = if leads_on { &["with", "through", "past"] } else { &["with"] };
    let Some(keyword) = cursor.take_any(keywords) else {
        return Some(if leads_on { Passage::Open } else { Passage::Always });
    };
    if keyword == "with" && cursor.take_any(&["a", "an"]).is_some() {
        return super::patterns::class(cx, cursor).map(Passage::Class);
    }
    let name = cursor.name("a thing's name")?;
    let kind = cx.kind(name)?;
    match (keyword, cx.tables.words.kinds[kind].class.filter(|_| cx.names.unique.contains(&kind))) {
        ("through", _) => Some(Passage::Kind(kind)),
        ("past", _) => Some(Passage::NotKind(kind)),
        (_, Some(class)) => Some(Passage::Class(class)),
        _ => {
            let help = format!("write `if you have {}`", name.text);
            cx.report.fail(
                Code::WrongKind,
                name.span,
                "`with` cannot tell this from others of its class",
                &help,
            )
        }
    }
}

fn fence(cx: &Context, keyword: Token) -> Option<ClassId> {
    let class = cx.tables.words.find(Token::named("$fence", keyword.span)).and_then(|it| it.class);
    class.or_else(|| {
        cx.report.fail(
            Code::UnknownWord,
            keyword.span,
            "a fence needs the library",
            "add `include library`",
        )
    })
}

/// What an exit says if it has no `else`.
fn in_the_way(cx: &mut Context, exit: &Exit) -> Option<TextId> {
    let (Passage::Kind(kind) | Passage::NotKind(kind)) = exit.condition else { return None };
    let name = cx.tables.words.shown_name(kind);
    let prose = Prose::Flowing(format!("The {name} is in the way."));
    Some(cx.tables.numbers.unwritten(exit.span, prose))
}

/// A lone text, or else whatever a rule could do.
fn outcome<'a>(
    cx: &mut Context<'_, 'a>,
    mut cursor: Cursor<'a>,
    line: &'a Statement<'a>,
) -> Option<Outcome> {
    let has_colon = cursor.take(":");
    let mut ahead = cursor;
    let is_text = ahead.take_if(|it| it.shape == Shape::Text).is_some()
        || ahead.take("say") && ahead.take_if(|_| true).is_some();
    if is_text && ahead.peek().is_none() && line.below.is_empty() {
        return Some(Outcome::Text(Some(cx.text(&mut cursor)?)));
    } else if !has_colon && !is_text && (cursor.peek().is_some() || line.below.is_empty()) {
        return cursor.unexpected("`to` and a room, or a text");
    }
    let scope = Scope { origin: line.span(), ..Scope::default() };
    Some(Outcome::Demon(Some(events::unnamed(cx, &scope, line.span(), -1..=-1, cursor, line)?)))
}
