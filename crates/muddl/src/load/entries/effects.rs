//! What a rule does.

use std::collections::BTreeSet;

use super::events;
use super::names::{Context, Scope, Sort};
use super::patterns::{self, PREPOSITIONS};
use crate::Subject::Target;
use crate::code::Code;
use crate::load::syntax::{Cursor, Shape, Statement};
use crate::spelling::suggest;
use crate::{
    Builtin, Demon, DemonId, DemonNoun, Destination, Effect, PropChange, Reply, Selector, Step,
    Symbol, TextId, closest,
};

const USAGE: &str = "write a text in quotes, or an effect such as `now door is open`, `reveal key`, `score 10` \
    or `go to cellar`, with commas between them";

#[rustfmt::skip]
const KEYWORDS: [&str; 22] = [
    "say", "now", "advance", "reveal", "hide", "bring", "drop", "score", "lose", "heal", "hurt",
    "attack", "go", "sweep", "announce", "tell", "start", "stop", "after", "try", "end", "die",
];

#[derive(Clone, Default)]
pub(super) struct Outcome {
    pub(super) builtin: Option<Builtin>,
    pub(super) broadcast: Option<TextId>,
    pub(super) demon: Option<DemonId>,
    pub(super) steps: Vec<Step>,
    pub(super) ends_story: bool,
    /// These must be started again by a step, as the rule's own demon starts before all steps.
    stopped: BTreeSet<DemonId>,
    /// Whether its last step may cut the command short.
    is_final: bool,
    is_begun: bool,
}

impl Outcome {
    pub(super) fn saying(text: TextId) -> Self {
        Self { steps: vec![say(text)], ..Self::default() }
    }

    /// Starts a demon before any step could cut the command short.
    pub(super) fn start_first(&mut self, demon: DemonId) {
        if let Some(other) = self.demon.replace(demon) {
            self.steps.insert(0, step(Effect::Enable(Some(other)), None));
        }
    }

    fn start(&mut self, demon: DemonId) {
        match self.demon {
            None if !self.stopped.contains(&demon) => self.demon = Some(demon),
            _ => self.steps.push(step(Effect::Enable(Some(demon)), None)),
        }
    }
}

pub(super) fn step(effect: Effect, target: Option<Selector>) -> Step {
    Step { effect: Some(effect), reply: Reply { test: None, yes: None, no: None }, target }
}

fn say(text: TextId) -> Step {
    Step {
        effect: None,
        reply: Reply { test: None, yes: Some(text), no: Some(text) },
        target: None,
    }
}

/// The rest of a statement, and the lines below it.
pub(super) fn read<'a>(
    cx: &mut Context<'_, 'a>,
    scope: &Scope,
    mut cursor: Cursor<'a>,
    line: &'a Statement<'a>,
) -> Option<Outcome> {
    cursor.explain("write it after a `:`, or on the lines below, indented further than this one");
    if cursor.peek().is_none() && line.below.is_empty() {
        return cursor.unexpected("what should happen");
    }
    let mut outcome = Outcome::default();
    read_into(cx, scope, cursor, line, &mut outcome).and(Some(outcome))
}

fn read_into<'a>(
    cx: &mut Context<'_, 'a>,
    scope: &Scope,
    mut cursor: Cursor<'a>,
    line: &'a Statement<'a>,
    outcome: &mut Outcome,
) -> Option<()> {
    cursor.explain(USAGE);
    while cursor.has_more() {
        let first = cursor.peek()?;
        if cursor.is_at(&["if", "otherwise", "else"]) {
            let help = "line it up with the rule's other branches; or, as a branch has none of its own, join conditions with `and`";
            return cx.report.fail(Code::WrongField, first.span, "a branch cannot come here", help);
        } else if first.is("on") || first.is("before") {
            let (message, help) = ("a rule cannot come within another", "indent it less");
            return cx.report.fail(Code::WrongField, first.span, message, help);
        } else if outcome.is_final {
            let message = "nothing can follow `go to`, `end` or `die`, which finish the command";
            return cx.report.fail(Code::WrongField, first.span, message, "move this before that");
        } else if cursor.take("after") {
            let (delay, span) = (events::delay(&mut cursor)?, first.span.to(cursor.last));
            if line.tokens.iter().filter(|it| it.is("after")).nth(1).is_some() {
                return cx.report.fail(
                    Code::WrongField,
                    span,
                    "a line can have only one `after`",
                    "indent the second below it",
                );
            }
            outcome.start(events::unnamed(cx, scope, span, delay, cursor, line)?);
            outcome.is_begun = true;
            return Some(());
        } else if let Some(span) = cursor.take_text() {
            outcome.steps.push(say(cx.tables.numbers.quotation(span)));
        } else if first.shape == Shape::Command {
            outcome.builtin = Some(builtin(cx, &mut cursor, outcome.is_begun)?);
        } else if !cursor.take_all(&["do", "nothing"]) {
            effect(cx, scope, &mut cursor, outcome)?;
        }
        outcome.is_begun = true;
    }
    line.below
        .iter()
        .try_for_each(|line| read_into(cx, scope, line.cursor(cx.report), line, outcome))
}

fn builtin(cx: &Context, cursor: &mut Cursor, is_late: bool) -> Option<Builtin> {
    let token = cursor.take_if(|_| true)?;
    cx.report.offer_any(Symbol::Command, token.span);
    let name = &token.folded()[1..];
    let Some(builtin) = Builtin::named(name) else {
        let help = suggest(".", closest(name, Builtin::ALL.iter().map(|it| it.name())), USAGE);
        let message = format!("there is no built-in command {}", token.quoted());
        return cx.report.fail(Code::UnknownCommand, token.span, &message, &help);
    };
    cx.report.note(Symbol::Command, token.span, None);
    if is_late {
        return cx.report.fail(
            Code::WrongField,
            token.span,
            "a built-in command runs before all else",
            "write it first, and write only one",
        );
    }
    Some(builtin)
}

fn effect(
    cx: &mut Context,
    scope: &Scope,
    cursor: &mut Cursor,
    outcome: &mut Outcome,
) -> Option<()> {
    let keyword = cursor.keyword(&KEYWORDS, "an effect")?;
    let is_number = cursor.peek().is_some_and(|it| it.number().is_some());
    let room_after = |cx: &Context, cursor: &mut Cursor, word| {
        cursor.expect(word)?;
        cx.room(cursor).map(Destination::Room)
    };
    let next = match keyword {
        "say" => say(cx.text(cursor)?),
        "score" if is_number => {
            cursor.explain("to take points away, write `lose POINTS`");
            let points = cursor.number()?;
            cursor.explain(USAGE);
            step(Effect::GainPoints(points), None)
        }
        "lose" => step(Effect::LosePoints(cursor.number()?), None),
        "heal" => step(Effect::Heal(cursor.number()?), None),
        "hurt" => step(Effect::Drain(cursor.number()?), None),
        "attack" => step(Effect::Attack(cursor.number()?), Some(Selector::First)),
        "drop" => step(
            Effect::DropInto(cursor.expect("it").and_then(|()| room_after(cx, cursor, "in"))?),
            None,
        ),
        "go" => step(Effect::Teleport(room_after(cx, cursor, "to")?), None),
        "stop" => {
            let demon = cx.event(cursor)?;
            outcome.stopped.insert(demon);
            step(Effect::Cancel(Some(demon)), None)
        }
        "start" | "try" => {
            let demon = if keyword == "try" {
                command(cx, scope, cursor)
            } else {
                event(cx, scope, cursor)
            };
            outcome.start(demon?);
            return Some(());
        }
        "end" | "die" => {
            cursor.explain("write `end` or `die`, and then any last words in quotes");
            if cursor.is_at(&["the"]) {
                return cursor.unexpected("a text in quotes");
            } else if cursor.peek().is_some_and(|it| !it.is(",")) {
                outcome.steps.push(say(cx.text(cursor)?));
            }
            outcome.ends_story = keyword == "end";
            step(Effect::Eject, None)
        }
        "announce" | "tell" => return news(cx, scope, cursor, outcome, keyword == "announce"),
        _ => {
            let subject = cx.subject(cursor, scope)?;
            let effect = match keyword {
                "reveal" if matches!(subject.sort, Sort::Kind(it) if cx.names.nowhere.contains(&it)) =>
                {
                    let message = "this is `nowhere`, so nobody would see it";
                    let help = "put it where it is to appear, as in `in ROOM, hidden`";
                    return cx.report.fail(Code::BadPlace, cursor.last, message, help);
                }
                "reveal" => Effect::Create,
                "hide" => Effect::Destroy(Target),
                "bring" => Effect::Fetch,
                "score" => Effect::Score(Target),
                "advance" => Effect::Prop(Target, PropChange::Up),
                "sweep" => Effect::Sweep(room_after(cx, cursor, "to")?),
                _ => {
                    cursor.keyword(&["is", "are"], "`is`")?;
                    Effect::Prop(Target, PropChange::To(cx.state(cursor, subject.sort, &[])?))
                }
            };
            // Whether there is one to bring is more than a condition can ask.
            if keyword == "bring"
                && let Some(span) = cursor.take_text()
            {
                let yes = Some(cx.tables.numbers.quotation(span));
                let no = if cursor.take("else") { Some(cx.text(cursor)?) } else { None };
                let reply = Reply { test: None, yes, no };
                outcome.steps.push(Step { reply, ..step(effect, Some(subject.selector)) });
                return Some(());
            }
            step(effect, Some(subject.selector))
        }
    };
    outcome.is_final = matches!(keyword, "go" | "end" | "die");
    outcome.steps.push(next);
    Some(())
}

/// `announce TEXT` or `tell others TEXT`, which may go only to those `near` a thing.
fn news(
    cx: &mut Context,
    scope: &Scope,
    cursor: &mut Cursor,
    outcome: &mut Outcome,
    is_for_all: bool,
) -> Option<()> {
    if !is_for_all {
        cursor.expect("others")?;
    }
    let text = cx.text(cursor)?;
    if !is_for_all && cursor.take("near") {
        outcome
            .steps
            .push(step(Effect::Announce(Some(text)), Some(cx.subject(cursor, scope)?.selector)));
    } else if outcome.broadcast.replace(text).is_some() {
        return cx.report.fail(
            Code::Duplicate,
            cursor.last,
            "a branch can tell everyone only one text",
            "join the two",
        );
    }
    outcome.steps.extend(is_for_all.then(|| say(text)));
    Some(())
}

/// An event, after its delay or `at once`.
fn event(cx: &mut Context, scope: &Scope, cursor: &mut Cursor) -> Option<DemonId> {
    let event = cx.event(cursor)?;
    let name = cursor.last;
    if !cursor.take_all(&["at", "once"]) {
        return Some(event);
    }
    let Demon { verb, global, .. } = cx.tables.numbers.demons.entries[event];
    Some(events::command(
        cx,
        scope,
        Demon { global, ..events::immediate(verb, name.to(cursor.last)) },
    ))
}

/// What follows `try`.
fn command(cx: &mut Context, scope: &Scope, cursor: &mut Cursor) -> Option<DemonId> {
    let first = cursor.last;
    let verb = patterns::verb(cx, cursor)?;
    let noun = |cursor: &mut Cursor| match cx.subject(cursor, scope)?.sort {
        Sort::Kind(kind) => Some(DemonNoun::Kind(kind)),
        _ => cx.report.fail(
            Code::WrongKind,
            cursor.last,
            "`try` needs to know which thing this is",
            "name the thing",
        ),
    };
    let (mut object, mut instrument) = (DemonNoun::None, DemonNoun::None);
    if cursor.peek().is_some_and(|it| it.is_word()) {
        object = noun(cursor)?;
        if let Some(preposition) = cursor.take_any(&PREPOSITIONS) {
            instrument = noun(cursor)?;
            if preposition == "at" {
                std::mem::swap(&mut object, &mut instrument);
            }
        }
    }
    Some(events::command(
        cx,
        scope,
        Demon { object, instrument, ..events::immediate(verb, first.to(cursor.last)) },
    ))
}
