//! Makes rules of an `on` statement: one for each of its branches and alternatives.

use super::conditions::{self, Alternative};
use super::effects::{self, Outcome};
use super::events;
use super::names::{Context, Scope};
use super::objects::Layers;
use super::patterns::{self, HABITS, Match, Noun};
use super::things::Thing;
use super::traits::Traits;
use crate::code::Code;
use crate::load::precedence::{Rank, Verbs};
use crate::load::syntax::{Cursor, Statement, Token};
use crate::{
    Behaviour, Condition, Demon, DemonId, DemonNoun, Destination, KindId, Placement, RoomId, Rule,
    Selector, Slot, Span, Test, VerbId,
};

const USAGE: &str = "a rule is `on VERB THING`, perhaps with `with THING` and `if` and a condition, and then \
    `:` and what happens";

/// All of a rule that comes before its `if`.
#[derive(Clone)]
pub(super) struct Head {
    pub(super) verbs: Verbs,
    pub(super) verb: VerbId,
    pub(super) rank: Rank,
    pub(super) slots: [(Slot, Span); 2],
    pub(super) checks: Vec<Condition>,
    /// A demon that the rule starts again, whatever else it does.
    pub(super) repeats: Option<DemonId>,
}

impl Head {
    pub(super) fn of_demon(cx: &Context, verb: VerbId, span: Span) -> Self {
        let (rank, slots) =
            (Rank::of(cx.report, span, false), [(Slot::None, Span { end: span.start, ..span }); 2]);
        Self {
            verbs: Verbs::These([verb].into()),
            verb,
            rank,
            slots,
            checks: Vec::new(),
            repeats: None,
        }
    }
}

/// Within a thing's entry, `on table` with nothing more is where it lies.
pub(super) fn is_rule(line: &Statement) -> bool {
    line.first().is("before")
        || line.first().is("on")
            && (line.tokens.len() > 2 && !line.tokens[2].is(",") || !line.below.is_empty())
}

/// A rule within a thing's entry has an `owner`, and one within a room's has a `room`.
pub(super) fn read<'a>(
    cx: &mut Context<'_, 'a>,
    line: &'a Statement<'a>,
    owner: Option<KindId>,
    room: Option<RoomId>,
) -> Option<()> {
    let mut cursor = line.after_keyword(cx.report, USAGE);
    let (verbs, verb) = patterns::verbs(cx, &mut cursor)?;
    let [objects, others] = patterns::nouns(cx, &mut cursor, owner)?;
    let rank = Rank::of(cx.report, line.span(), line.first().is("before"));
    let is_generic = objects.iter().chain(&others).any(|it| it.0 == Noun::Lockable);
    let typed = if let Noun::Kind(kind) = objects[0].0 { Some(kind) } else { None };
    let locks = match is_generic {
        true => cx.names.locks.iter().map(|(&lock, &key)| Some((lock, key))).collect(),
        false => {
            let mut kinds = owner.into_iter().chain(typed);
            vec![kinds.find_map(|kind| Some((kind, *cx.names.locks.get(&kind)?)))]
        }
    };
    // It is read once for each of these.
    let readings = locks.len().saturating_mul(objects.len()).saturating_mul(others.len());
    cx.report.expand(readings.saturating_mul(line.extent().range().len() / 16 + 1), line.span())?;
    for lock in locks {
        let resolved = |&(noun, span): &(Noun, Span)| match (noun, lock) {
            (Noun::Lockable, Some((kind, _))) | (Noun::ItsKey, Some((_, kind))) => {
                (Noun::Kind(kind), span)
            }
            _ => (noun, span),
        };
        for (object, other) in
            objects.iter().flat_map(|it| others.iter().map(move |other| (it, other)))
        {
            let first = patterns::lower(cx, resolved(object), Selector::First)?;
            let second = patterns::lower(cx, resolved(other), Selector::Second)?;
            let typed = [first.subject, second.subject].into_iter().flatten();
            let it = match owner {
                Some(kind) => {
                    let named = cx.named(kind, line.span())?;
                    typed.into_iter().find(|it| it.sort == named.sort).or(Some(named))
                }
                None => first.subject,
            };
            let (key, origin) = (lock.map(|it| it.1), line.span());
            let scope = Scope {
                it,
                object: first.subject,
                other: second.subject,
                key,
                is_shared: false,
                origin,
            };
            let slots = [(first.slot, object.1), (second.slot, other.1)];
            let head = Head {
                verbs: verbs.clone(),
                verb,
                rank,
                slots,
                checks: checks([first, second], room),
                repeats: None,
            };
            body(cx, &head, &scope, cursor, line)?;
        }
    }
    Some(())
}

fn checks<const N: usize>(nouns: [Match; N], room: Option<RoomId>) -> Vec<Condition> {
    let place = room.map(|room| Condition::new(Test::In(Destination::Room(room)), true));
    nouns.into_iter().filter_map(|it| it.check).chain(place).collect()
}

/// The rules in a thing's entry, and the one that its `examine` text makes.
pub(super) fn of_thing<'a>(cx: &mut Context<'_, 'a>, thing: &Thing<'a>, classes: &[Traits<'a>]) {
    let Some(&object) = thing.objects.first() else { return };
    // Scenery of one name in several rooms is told apart by the room.
    let has_namesakes =
        thing.objects.len() == 1 && cx.tables.words.kinds[thing.kind].instances.len() > 1;
    let room = match &cx.tables.objects.entries[object].placement {
        Placement::Fixed(rooms) if rooms.len() == 1 && has_namesakes => Some(rooms[0]),
        _ => None,
    };
    for line in thing.entry.below.iter().filter(|it| is_rule(it)) {
        let mut cursor = line.after_keyword(cx.report, USAGE);
        match cursor.take_any(&HABITS) {
            Some(habit) => _ = habit_of(cx, thing, habit, cursor, line),
            None => _ = read(cx, line, Some(thing.kind), room),
        }
    }
    let layers = Layers::of(thing, classes);
    let text = layers.get(|it| it.examine.or(it.description.filter(|_| layers.has("scenery"))));
    text.and_then(|text| description(cx, thing, text, room));
}

fn description(cx: &mut Context, thing: &Thing, text: Span, room: Option<RoomId>) -> Option<()> {
    let verb = cx.tables.words.verb(Token::named("examine", text))?;
    let noun = patterns::lower(cx, (Noun::Kind(thing.kind), thing.name.span), Selector::First)?;
    let mut head = Head::of_demon(cx, verb, text);
    head.slots[0] = (noun.slot, thing.name.span);
    head.rank = if room.is_some() { Rank::LocalDescription } else { Rank::Description };
    head.checks = checks([noun], room);
    let mut outcome = Outcome::saying(cx.tables.numbers.quotation(text));
    if cx.tables.objects.entries[thing.objects[0]].container.is_some_and(|it| !it.disguised) {
        // Its contents are listed after its text.
        let look =
            events::immediate(cx.tables.words.verb(Token::named("look", text))?, thing.name.span);
        let look = Demon { object: DemonNoun::Kind(thing.kind), ..look };
        outcome.demon = Some(events::command(cx, &Scope::default(), look));
    }
    let is_on_first_line = thing.entry.span().contains(text);
    add(
        cx,
        &head,
        &Alternative::default(),
        &outcome,
        if is_on_first_line { thing.entry.span() } else { text },
    )
}

fn habit_of<'a>(
    cx: &mut Context<'_, 'a>,
    thing: &Thing,
    habit: &str,
    cursor: Cursor<'a>,
    line: &'a Statement<'a>,
) -> Option<()> {
    let scope =
        Scope { it: cx.named(thing.kind, cursor.last), origin: line.span(), ..Scope::default() };
    let demon = events::unnamed(cx, &scope, cursor.last, -1..=-1, cursor, line)?;
    for &object in &thing.objects {
        match (&mut cx.tables.objects.entries[object].mobile, habit) {
            (Some(mobile), "roaming") if mobile.instinct.is_none() => mobile.instinct = Some(demon),
            (Some(mobile), "meeting") if mobile.meeting.is_none() => mobile.meeting = Some(demon),
            (Some(_), _) => {
                return cx.report.fail(
                    Code::Duplicate,
                    cursor.last,
                    "this thing has such a rule already",
                    "join the two, with `if` and `otherwise`",
                );
            }
            (None, _) => {
                return cx.report.fail(
                    Code::WrongKind,
                    cursor.last,
                    "this thing does not move",
                    "add `roams SECONDS`",
                );
            }
        }
    }
    Some(())
}

/// Reads the rest of a statement: any condition, and then either what happens or branches.
pub(super) fn body<'a>(
    cx: &mut Context<'_, 'a>,
    head: &Head,
    scope: &Scope,
    mut cursor: Cursor<'a>,
    line: &'a Statement<'a>,
) -> Option<()> {
    let shared = if cursor.take("if") {
        conditions::read(cx, &mut cursor, scope)?
    } else {
        vec![Alternative::default()]
    };
    cursor.take(":");
    let mut is_total = shared.iter().any(|it| it.conditions.is_empty());
    if cursor.peek().is_some() || !line.below.first().is_some_and(Statement::is_branch) {
        let outcome = effects::read(cx, scope, cursor, line)?;
        shared.iter().try_for_each(|it| add(cx, head, it, &outcome, line.extent()))?;
    } else {
        let mut has_otherwise = false;
        for branch in &line.below {
            let mut cursor = branch.cursor(cx.report);
            cursor.explain(
                "a branch is `if` and a condition, or `otherwise`, and then `:` and what happens",
            );
            if has_otherwise || !branch.is_branch() {
                let message = if has_otherwise {
                    "nothing can follow `otherwise`"
                } else {
                    "this line is among branches, but is not one"
                };
                let help = "indent it within a branch, or begin it with `otherwise:`";
                return cx.report.fail(Code::WrongField, branch.span(), message, help);
            }
            cursor.take_any(&["otherwise", "else"]);
            has_otherwise = !cursor.take("if");
            let own = if has_otherwise {
                vec![Alternative::default()]
            } else {
                conditions::read(cx, &mut cursor, scope)?
            };
            cursor.take(":");
            let outcome = effects::read(cx, scope, cursor, branch)?;
            let all = conditions::both(cx, &shared, &own, branch.span())?;
            all.iter().try_for_each(|it| add(cx, head, it, &outcome, branch.extent()))?;
        }
        is_total &= has_otherwise;
    }
    if head.repeats.is_some() && !is_total {
        let (span, nothing) = (line.extent(), Outcome::default());
        add(cx, head, &Alternative::default(), &nothing, Span { start: span.end, ..span })?;
    }
    Some(())
}

fn add(
    cx: &mut Context,
    head: &Head,
    alternative: &Alternative,
    outcome: &Outcome,
    span: Span,
) -> Option<()> {
    let mut outcome = outcome.clone();
    head.repeats.into_iter().for_each(|demon| outcome.start_first(demon));
    let Outcome { builtin, broadcast, demon, steps, ends_story, .. } = outcome;
    let steps: Box<[_]> = alternative.steps.iter().copied().chain(steps).collect();
    let conditions = [&head.checks[..], &alternative.conditions].concat();
    cx.report.expand(1 + conditions.len() + steps.len(), span)?;
    let targets = conditions.iter().map(|it| it.target).chain(steps.iter().map(|it| it.target));
    let [(object, object_span), (instrument, instrument_span)] = head.slots;
    let rule = Rule {
        lacks_text: false,
        span,
        verb: head.verb,
        builtin,
        object,
        instrument,
        slot_spans: [object_span, instrument_span],
        function: if conditions.is_empty() { "null" } else { "if" },
        selector: targets.flatten().next().unwrap_or(Selector::First),
        later_conditions: conditions.get(1..).unwrap_or_default().into(),
        behaviour: Behaviour::Act { condition: conditions.first().copied(), steps },
        broadcast,
        demon,
        ends_story,
    };
    cx.written.rules.push((rule, head.rank, head.verbs.clone()));
    Some(())
}
