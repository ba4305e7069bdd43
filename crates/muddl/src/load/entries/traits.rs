//! The clauses of a thing's entry, or of a class's, as they are written.

use super::rules::is_rule;
use crate::Span;
use crate::code::Code;
use crate::load::syntax::{Cursor, Statement, Token};
use crate::load::{Fault, Report};

#[rustfmt::skip]
const CLAUSES: [&str; 18] = [
    "in", "on", "nowhere", "carried", "worn", "called", "words", "adjectives", "states", "starts",
    "when", "examine", "weight", "worth", "holds", "stamina", "roams", "key",
];
const PLACES: [&str; 5] = ["in", "on", "nowhere", "carried", "worn"];
/// The clauses that may come again.
const LISTS: [&str; 4] = ["words", "adjectives", "states", "when"];
#[rustfmt::skip]
const FLAGS: [&str; 11] = [
    "scenery", "fixed", "hidden", "bright", "wearable", "surface", "opaque", "disguised", "noget",
    "noit", "nosummon",
];
pub(super) const USAGE: &str = "a thing is its class and its name, then clauses such as `in ROOM`, \
    `words A/B`, `weight GRAMS`, `examine \"TEXT\"` and a description in quotes";

#[derive(Clone)]
pub(super) enum Place<'a> {
    /// One room or container, or several rooms at once.
    In(Vec<Token<'a>>),
    On(Token<'a>),
    InEach(Vec<Token<'a>>),
    InOne(Vec<Token<'a>>),
    Nowhere,
    Carried,
    Worn,
}

#[derive(Default)]
pub(super) struct Traits<'a> {
    pub(super) place: Option<Place<'a>>,
    pub(super) called: Option<Span>,
    pub(super) nouns: Vec<Token<'a>>,
    pub(super) adjectives: Vec<Token<'a>>,
    pub(super) states: Vec<Token<'a>>,
    pub(super) starts: Option<Token<'a>>,
    /// A text by itself.
    pub(super) description: Option<Span>,
    pub(super) by_state: Vec<(Token<'a>, Span)>,
    pub(super) examine: Option<Span>,
    pub(super) weight: Option<u32>,
    pub(super) worth: Option<i32>,
    pub(super) holds: Option<u32>,
    pub(super) stamina: Option<i32>,
    pub(super) roams: Option<i32>,
    pub(super) key: Option<Token<'a>>,
    pub(super) flags: Vec<&'static str>,
    /// Whether some clause could not be read, so that what is missing is no news.
    pub(super) is_broken: bool,
    /// The clauses so far of which there can be only one.
    given: Vec<(&'static str, Span)>,
}

impl<'a> Traits<'a> {
    /// Reads the rest of an entry's first line, and the lines below it that are not rules.
    pub(super) fn read(
        report: &'a Report<'a>,
        first: Cursor<'a>,
        entry: &'a Statement<'a>,
    ) -> Self {
        let mut traits = Self::default();
        traits.line(report, first, entry.span());
        for line in entry.below.iter().filter(|it| !is_rule(it)) {
            traits.line(report, line.cursor(report), line.span());
            traits.is_broken |= line.expect_none_below(report).is_none();
        }
        traits
    }

    /// Whether what comes next could only begin a clause, or end the line.
    pub(super) fn is_at_clause(cursor: Cursor) -> bool {
        let is_keyword = |word: Token| PLACES.iter().chain(&FLAGS).any(|it| word.is(it));
        cursor.peek().is_none_or(|it| !it.is_word() || is_keyword(it))
    }

    fn line(&mut self, report: &Report, mut cursor: Cursor<'a>, span: Span) {
        cursor.explain(USAGE);
        while cursor.has_more() {
            if self.clause(report, &mut cursor).is_none() {
                self.is_broken = true;
                return report.lose_names(span);
            }
        }
    }

    fn once(&mut self, report: &Report, what: &'static str, span: Span, help: &str) -> Option<()> {
        let Some(&(_, first)) = self.given.iter().find(|it| it.0 == what) else {
            self.given.push((what, span));
            return Some(());
        };
        let what = if what.contains(' ') { what.into() } else { format!("`{what}`") };
        let message = format!("this thing has {what} already");
        report.add(Fault::error(Code::Duplicate, span, &message, help).after(first));
        None
    }

    fn clause(&mut self, report: &Report, cursor: &mut Cursor<'a>) -> Option<()> {
        if let Some(text) = cursor.take_text() {
            let help = "join the two, or put `examine` before what is seen on examining it";
            self.description = Some(text);
            return self.once(report, "a description", text, help);
        }
        let known = [&CLAUSES[..], &FLAGS].concat();
        let keyword = cursor.keyword(&known, "something that a thing can have")?;
        if PLACES.contains(&keyword) {
            let help = "remove one; or if `on` begins a rule, indent what happens below it";
            let help = if keyword == "on" { help } else { "remove one" };
            self.once(report, "a place", cursor.last, help)?;
        } else if !LISTS.contains(&keyword) && !FLAGS.contains(&keyword) {
            let help = "remove one; or if this is part of a name, join it with `_`";
            self.once(report, keyword, cursor.last, help)?;
        }
        match keyword {
            "in" if cursor.take_all(&["each", "of"]) => {
                self.place = Some(Place::InEach(cursor.names("a room")?))
            }
            "in" if cursor.take_all(&["one", "of"]) => {
                self.place = Some(Place::InOne(cursor.names("a room")?))
            }
            "in" => self.place = Some(Place::In(cursor.names("a room or a container")?)),
            "on" => self.place = Some(Place::On(cursor.name("a supporter")?)),
            "nowhere" => self.place = Some(Place::Nowhere),
            "carried" => self.place = Some(Place::Carried),
            "worn" => self.place = Some(Place::Worn),
            "called" => self.called = Some(cursor.text()?),
            "words" => self.nouns.extend(cursor.names("a word")?),
            "adjectives" => self.adjectives.extend(cursor.names("a word")?),
            "states" => self.states.extend(cursor.names("a state's name")?),
            "starts" => self.starts = Some(cursor.name("a state's name")?),
            "when" => {
                let state = cursor.name("a state's name")?;
                cursor.take(":");
                self.by_state.push((state, cursor.text()?));
            }
            "examine" => self.examine = Some(cursor.text()?),
            "weight" => self.weight = Some(cursor.number()?),
            "worth" => self.worth = Some(cursor.number_in(-1_000_000..=1_000_000)?),
            "holds" => self.holds = Some(cursor.number()?),
            "stamina" => self.stamina = Some(cursor.number_in(1..=1_000_000)?),
            "roams" => self.roams = Some(cursor.number_in(0..=1_000_000)?),
            "key" => self.key = Some(cursor.name("the key's name")?),
            flag => self.flags.push(flag),
        }
        Some(())
    }
}
