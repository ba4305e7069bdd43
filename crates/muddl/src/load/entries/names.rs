//! Resolves the names that entries declare, and those that a rule's own pattern supplies.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use crate::code::Code;
use crate::load::precedence::Written;
use crate::load::syntax::{Cursor, Statement, Token, advice};
use crate::load::tables::Tables;
use crate::load::{Fault, Report};
use crate::spelling::suggest;
use crate::{
    ClassId, DemonId, KindId, Meaning, ObjectId, Role, RoomId, Selector, Span, Symbol, TextId,
    closest,
};

#[derive(Default)]
pub(super) struct Names<'a> {
    pub(super) things: HashMap<String, KindId>,
    /// Each class's position among those declared, its id and its span.
    pub(super) classes: HashMap<String, (usize, ClassId, Span)>,
    /// The kinds that are alone in their classes.
    pub(super) unique: HashSet<KindId>,
    /// Those of which every entry says `nowhere`.
    pub(super) nowhere: HashSet<KindId>,
    pub(super) states: HashMap<Sort, Vec<Token<'a>>>,
    /// The key of each kind that has a lock.
    pub(super) locks: BTreeMap<KindId, KindId>,
    pub(super) events: HashMap<String, DemonId>,
    texts: HashMap<String, (TextId, Span)>,
}

/// What is known of an object that a rule speaks of.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Sort {
    Kind(KindId),
    Class(ClassId),
    Unknown,
}

#[derive(Clone, Copy)]
pub(super) struct Subject {
    pub(super) selector: Selector,
    pub(super) sort: Sort,
}

/// What the words of a rule's body can refer to.
#[derive(Clone, Copy, Default)]
pub(super) struct Scope {
    pub(super) it: Option<Subject>,
    pub(super) object: Option<Subject>,
    pub(super) other: Option<Subject>,
    /// `its key`.
    pub(super) key: Option<KindId>,
    /// Whether the rule runs for the world, and not for one player.
    pub(super) is_shared: bool,
    /// The head of the rule. What it says names the demons that it needs, from one load to the next.
    pub(super) origin: Span,
}

/// All that reading a rule needs.
pub(super) struct Context<'t, 'a> {
    pub(super) report: &'a Report<'a>,
    pub(super) tables: &'t mut Tables<'a>,
    pub(super) names: Names<'a>,
    pub(super) written: Written,
    /// A rule is read once for each of its alternatives, but makes these only once for each `it`.
    pub(super) delays: HashMap<(Span, Option<Sort>), DemonId>,
    pub(super) first_times: HashMap<Span, ObjectId>,
    /// How many times each hash has been asked for a number.
    pub(super) hashes: HashMap<u32, u32>,
}

impl<'t, 'a> Context<'t, 'a> {
    pub(super) fn new(tables: &'t mut Tables<'a>, names: Names<'a>) -> Self {
        let (written, delays, first_times, hashes) = Default::default();
        Self { report: tables.report, tables, names, written, delays, first_times, hashes }
    }

    pub(super) fn declare_text(&mut self, entry: &'a Statement<'a>) -> Option<()> {
        let mut cursor = entry.after_keyword(self.report, "write `text NAME \"TEXT\"`");
        let read = cursor.name("a name").and_then(|name| Some((name, cursor.text()?)));
        let Some((name, span)) = read else {
            self.report.lose_names(entry.span());
            return None;
        };
        self.report.note(Symbol::Text, name.span, name.span);
        let text = self.tables.numbers.quotation(span);
        // It has yet to be used.
        self.tables.numbers.mentions.pop();
        if let Some((_, first)) = self.names.texts.insert(name.folded().into(), (text, name.span)) {
            report_duplicate(self.report, "a text", name, first);
        }
        cursor.end().and(entry.expect_none_below(self.report))
    }

    /// A text in quotes, or the name or number of one.
    pub(super) fn text(&mut self, cursor: &mut Cursor) -> Option<TextId> {
        if let Some(span) = cursor.take_text() {
            return Some(self.tables.numbers.quotation(span));
        }
        cursor.take("say");
        let name = cursor.name("a text in quotes")?;
        self.report.offer(Symbol::Text, name.span, self.names.texts.keys());
        if let Some(number @ 1..) = name.number().and_then(|it| u32::try_from(it).ok()) {
            return self.tables.numbers.text(number, name.span);
        }
        let Some(&(text, declaration)) = self.names.texts.get(&*name.folded()) else {
            return self.unknown(
                name,
                "text",
                self.names.texts.keys(),
                "put a text in quotes, or add a `text` entry",
            );
        };
        self.report.note(Symbol::Text, name.span, declaration);
        self.tables.numbers.mention(
            Role::Text,
            self.tables.numbers.texts.entries[text].number,
            name.span,
        );
        Some(text)
    }

    pub(super) fn event(&mut self, cursor: &mut Cursor) -> Option<DemonId> {
        let name = cursor.name("an event's name")?;
        self.report.offer(Symbol::Demon, name.span, self.names.events.keys());
        let Some(&demon) = self.names.events.get(&*name.folded()) else {
            return self.unknown(name, "event", self.names.events.keys(), "add an `event` entry");
        };
        self.tables.numbers.demon(self.tables.numbers.demons.entries[demon].number, name.span)
    }

    pub(super) fn room(&self, cursor: &mut Cursor) -> Option<RoomId> {
        self.tables.rooms.resolve(cursor.name("a room's name")?)
    }

    /// The thing of this name or, failing that, with this word.
    pub(super) fn find_kind(&self, name: Token) -> Option<KindId> {
        let words = &self.tables.words;
        self.report.offer(Symbol::Thing, name.span, self.names.things.keys());
        if let Some(&kind) = self.names.things.get(&*name.folded()) {
            self.report.note(Symbol::Thing, name.span, words.kinds[kind].span);
            return Some(kind);
        }
        let word = words.find(name)?.newest;
        let Meaning::Kind(kind) = words.entries[word].meaning else { return None };
        let users = words.phrases.0.get(&*name.folded());
        users
            .is_none_or(|users| users.values().filter(|&&is_noun| is_noun).nth(1).is_none())
            .then_some(())?;
        words.note(name, word);
        Some(kind)
    }

    /// Even if it is only an adjective, or several share it.
    pub(super) fn is_word_for_a_thing(&self, word: Token) -> bool {
        self.find_kind(word).is_some() || self.tables.words.phrases.0.contains_key(&*word.folded())
    }

    pub(super) fn kind(&self, name: Token) -> Option<KindId> {
        self.kind_or(name, "add a `thing` or `scenery` entry")
    }

    /// `help` is for a name that is like no other.
    pub(super) fn kind_or(&self, name: Token, help: &str) -> Option<KindId> {
        self.find_kind(name).or_else(|| {
            let (words, spelling) = (&self.tables.words, name.folded());
            let sharers = words.phrases.0.get(&*spelling).into_iter().flatten().take(4);
            let sharers: Vec<_> =
                sharers.map(|(&kind, _)| format!("`{}`", words.kinds[kind].name)).collect();
            let help = if !sharers.is_empty() {
                format!("name it in full: {}", sharers.join(" or "))
            } else if self.names.classes.contains_key(&*spelling) {
                format!("for any of that class, a rule's first line says `a {spelling}`")
            } else if self.tables.rooms.peek(name).is_some() {
                format!("that is a room; a rule asks `if in {spelling}`")
            } else if name.is("you") {
                "to hand a player something, write `reveal THING, try get THING`".into()
            } else if let Some(advice) =
                advice::about(name).filter(|_| name.is("player") || name.is("or"))
            {
                advice.into()
            } else {
                let known = self.names.things.keys().chain(words.phrases.0.keys());
                return self.unknown(name, "thing", known, help);
            };
            self.unknown(name, "thing", [].iter(), &help)
        })
    }

    pub(super) fn first_instance(&self, kind: KindId, span: Span) -> Option<ObjectId> {
        let Tables { words, objects, .. } = &*self.tables;
        words.kinds[kind]
            .instances
            .first()
            .copied()
            .or_else(|| objects.no_instance(kind, span, words))
    }

    pub(super) fn named(&self, kind: KindId, span: Span) -> Option<Subject> {
        Some(Subject {
            selector: Selector::Named(self.first_instance(kind, span)?),
            sort: Sort::Kind(kind),
        })
    }

    /// `it`, `other`, `its key`, a name, or a name and the number of an instance.
    pub(super) fn subject(&self, cursor: &mut Cursor, scope: &Scope) -> Option<Subject> {
        cursor.skip_the();
        let supplied = match cursor.take_any(&["it", "other"]) {
            Some("it") => scope.it,
            Some(_) => scope.other,
            None if cursor.take_all(&["its", "key"]) => {
                scope.key.and_then(|key| self.named(key, cursor.last))
            }
            None => return self.subject_by_name(cursor, scope),
        };
        supplied.or_else(|| {
            let message = "this stands for nothing here, as the rule is about no such thing";
            let help = "name the thing, or indent the rule below the thing's entry";
            self.report.fail(Code::UnknownName, cursor.last, message, help)
        })
    }

    fn subject_by_name(&self, cursor: &mut Cursor, scope: &Scope) -> Option<Subject> {
        let name = cursor.name("a thing's name")?;
        let kind = self.kind(name)?;
        let first = self.named(kind, name.span)?;
        if cursor.take("#") {
            let instances = &self.tables.words.kinds[kind].instances;
            let number = cursor.number_in(1..=instances.len() as i32)?;
            return Some(Subject {
                selector: Selector::Named(instances[number as usize - 1]),
                ..first
            });
        }
        let mut typed = [scope.object, scope.other, scope.it].into_iter().flatten();
        typed.find(|it| it.sort == first.sort).or(Some(first))
    }

    /// A state's name, or a prop's number.
    pub(super) fn state(&self, cursor: &mut Cursor, sort: Sort, others: &[&str]) -> Option<u32> {
        let states = self.names.states.get(&sort).map_or(&[][..], Vec::as_slice);
        if cursor.peek().is_some_and(|it| it.number().is_some()) {
            let last = states.len().checked_sub(1).map_or(63, |it| it as i32);
            return cursor.number_in(0..=last).map(i32::unsigned_abs);
        }
        state_among(self.report, cursor.name("a state")?, states, others)
    }

    pub(super) fn unknown<'k, T>(
        &self,
        name: Token,
        what: &str,
        known: impl Iterator<Item = &'k String>,
        help: &str,
    ) -> Option<T> {
        (!self.tables.words.may_be_lost(name)).then_some(())?;
        self.report.count_use(Code::UnknownName, name.folded().into_owned())?;
        let message = format!("there is no {what} {}", name.quoted());
        let help = suggest("", self.report.guess(name.text, known.map(String::as_str)), help);
        self.report.fail(Code::UnknownName, name.span, &message, &help)
    }
}

/// `others` are the further words that could have stood there.
pub(super) fn state_among(
    report: &Report,
    name: Token,
    states: &[Token],
    others: &[&str],
) -> Option<u32> {
    report.offer(Symbol::State, name.span, states.iter().map(|it| it.text));
    if let Some(prop) = states.iter().position(|state| name.is(state.text)) {
        report.note(Symbol::State, name.span, states[prop].span);
        return Some(prop as u32);
    }
    report.count_use(Code::UnknownName, name.folded().into_owned())?;
    let known: Vec<_> = states.iter().map(|it| it.text).chain(others.iter().copied()).collect();
    let choices = match states {
        _ if name.is("carried") => "write `you have THING`, or `THING is held`".into(),
        _ if ["hidden", "in", "on", "here", "held"].iter().any(|it| name.is(it)) => {
            "`reveal` and `hide` put a thing in and out of play, and `bring` fetches it here".into()
        }
        [] => "give it some, as in `states whole/broken`".into(),
        _ => format!("it can be: {}", known.join(", ")),
    };
    let message = format!("this thing has no state {}", name.quoted());
    // `locked` is no guess at `unlocked`.
    let guess = closest(name.text, known).filter(|it| !name.is(&format!("un{it}")));
    report.fail(Code::UnknownName, name.span, &message, &suggest("", guess, &choices))
}

pub(super) fn report_duplicate(report: &Report, what: &str, name: Token, first: Span) {
    let message = format!("there is already {what} {}", name.quoted());
    report
        .add(Fault::error(Code::Duplicate, name.span, &message, "rename one of them").after(first));
}
