//! The entries of a `.muddl` file: rooms, things, rules and events, each written in one place.
//!
//! They come down to what the 1986 sections make, in the same tables. Any entry may name any other,
//! so they are read in passes: what declares a name, and then what uses one.

mod conditions;
mod effects;
mod events;
mod exits;
mod names;
mod objects;
mod patterns;
mod rooms;
mod rules;
mod things;
mod traits;

use foldhash::HashSet;

use super::Report;
use super::precedence::Written;
use super::syntax::{Heading, Statement, Token};
use super::tables::Tables;
use crate::code::Code;
use crate::{Meaning, RoomId, Span, VerbId};
use names::{Context, Names};
use things::Thing;
use traits::Traits;

/// What an entry can begin with, besides the name of a class.
const KEYWORDS: [&str; 12] = [
    "world", "persona", "opening", "room", "map", "class", "verb", "meta", "text", "event", "on",
    "before",
];

const USAGE: &str = "an entry begins with `room`, `thing`, `on`, `event` or the like; indent a line that \
    belongs to the entry above";

/// The classes that every world has, and that share no rules.
const PLAIN: [&str; 2] = ["thing", "scenery"];

pub(super) struct Entries<'a> {
    report: &'a Report<'a>,
    /// Each with its keyword. A thing's is `thing`, whatever its class.
    all: Vec<(&'static str, &'a Statement<'a>)>,
    class_names: HashSet<String>,
    rooms: Vec<(RoomId, &'a Statement<'a>)>,
    /// With the room that each is written in.
    things: Vec<(&'a Statement<'a>, Option<RoomId>)>,
    /// `None` until the words have been declared.
    declared: Option<(Names<'a>, Vec<Traits<'a>>, Vec<Thing<'a>>)>,
}

impl<'a> Entries<'a> {
    pub(super) fn sort(report: &'a Report<'a>, statements: &'a [Statement<'a>]) -> Self {
        let classes = statements.iter().filter(|it| it.first().is("class"));
        let names = classes.filter_map(|it| Some(it.tokens.get(1)?.folded().into_owned()));
        let class_names: HashSet<_> = names.chain(PLAIN.map(String::from)).collect();
        // An unknown word may be a class of a file that is missing, which is the thing to report.
        let knows_classes =
            !report.is_partial(Heading::Vocabulary) && report.source.text.contains("\n*");
        let mut all = Vec::new();
        for entry in statements {
            let mut cursor = entry.cursor(report);
            cursor.explain(USAGE);
            let is_thing = || class_names.contains(&*entry.first().folded()).then_some("thing");
            let known = KEYWORDS
                .into_iter()
                .chain(["include"])
                .chain(class_names.iter().map(String::as_str));
            match cursor.take_any(&KEYWORDS).or_else(is_thing) {
                Some(keyword) => all.push((keyword, entry)),
                None => {
                    report.lose_names(entry.extent());
                    if knows_classes {
                        cursor.refuse::<()>(known, "a sort of entry");
                    }
                }
            }
        }
        Self { report, all, class_names, rooms: Vec::new(), things: Vec::new(), declared: None }
    }

    fn with(&self, keyword: &'static str) -> impl Iterator<Item = &'a Statement<'a>> {
        self.all.iter().filter(move |it| it.0 == keyword).map(|it| it.1)
    }

    fn is_thing(&self, line: &Statement) -> bool {
        self.class_names.contains(&*line.first().folded())
    }

    pub(super) fn declare_rooms(&mut self, tables: &mut Tables<'a>) {
        for index in 0..self.all.len() {
            match self.all[index] {
                ("thing", entry) => self.things.push((entry, None)),
                ("room", entry) => {
                    let Some(room) = rooms::declare(tables, entry) else {
                        self.report.lose_names(entry.extent());
                        continue;
                    };
                    self.rooms.push((room, entry));
                    // That is reported with the exits, by which time its name may have been used.
                    let nested = entry.below.iter().filter(|it| it.first().is("room"));
                    nested.for_each(|it| self.report.lose_names(it.extent()));
                    let within: Vec<_> =
                        entry.below.iter().filter(|it| self.is_thing(it)).collect();
                    self.things.extend(within.into_iter().map(|thing| (thing, Some(room))));
                }
                _ => {}
            }
        }
    }

    /// Does nothing the second time.
    pub(super) fn declare_words(&mut self, tables: &mut Tables<'a>) {
        if self.declared.is_some() {
            return;
        }
        self.with("verb").for_each(|entry| _ = declare_verb(tables, entry));
        let mut names = Names::default();
        let classes: Vec<_> =
            self.with("class").filter_map(|it| things::class(tables, &mut names, it)).collect();
        let things = self.things.iter().filter_map(|&(entry, room)| {
            things::declare(tables, &mut names, &classes, entry, room)
        });
        let things = things.collect();
        self.declared = Some((names, classes, things));
    }

    /// Reads all that is left, now that the sections have been read.
    pub(super) fn finish(mut self, tables: &mut Tables<'a>, travel: Option<VerbId>) -> Written {
        let report = self.report;
        let (Some((names, classes, mut things)), Some(_)) = (self.declared.take(), travel) else {
            if !report.is_partial(Heading::Travel) {
                let (message, help) =
                    ("this world has no verbs or directions", "add the line `include library`");
                let first = self.all.first().map(|it| it.1.first().span).unwrap_or_default();
                report.error(Code::MissingSection, first, message, help);
            }
            return Written::default();
        };
        let cx = &mut Context::new(tables, names);
        self.with("text").for_each(|entry| _ = cx.declare_text(entry));
        for keyword in ["world", "persona", "opening"] {
            self.with(keyword).for_each(|entry| _ = setting(cx, keyword, entry));
        }
        if cx.tables.settings.persona_file.is_empty() {
            cx.tables.settings.persona_file = cx.tables.settings.name.clone();
        }
        let events: Vec<_> = self.with("event").filter_map(|it| events::declare(cx, it)).collect();
        let rooms = self.rooms.iter().map(|it| it.1);
        let holders = rooms.chain(self.things.iter().map(|it| it.0)).flat_map(|it| &it.below);
        for rule in self
            .with("before")
            .chain(self.with("on"))
            .chain(holders.filter(|it| rules::is_rule(it)))
        {
            patterns::declare_verbs(cx, rule);
        }
        self.with("meta").for_each(|entry| _ = meta(cx, entry));

        rooms::settle_start(cx, &self.rooms);
        let unplaced = objects::make(cx, &classes, &mut things);
        let mut ways = exits::Ways::new(unplaced);
        for &(room, entry) in &self.rooms {
            rooms::read(cx, &mut ways, room, entry, |line| self.is_thing(line));
        }
        ways.finish(cx);
        self.with("map").for_each(|entry| _ = rooms::map(cx, entry));
        things.iter().for_each(|thing| rules::of_thing(cx, thing, &classes));
        for entry in self.with("before").chain(self.with("on")) {
            rules::read(cx, entry, None, None);
        }
        events.into_iter().for_each(|event| _ = events::read(cx, event));
        std::mem::take(&mut cx.written)
    }
}

fn setting<'a>(cx: &mut Context<'_, 'a>, keyword: &str, entry: &'a Statement<'a>) -> Option<()> {
    let mut cursor =
        entry.after_keyword(cx.report, "write `world NAME`, `persona NAME` or `opening \"TEXT\"`");
    match keyword {
        "world" => cx.tables.settings.name = cursor.name("a name")?.folded().into_owned(),
        "persona" => cx.tables.settings.persona_file = cursor.name("a name")?.folded().into_owned(),
        _ => {
            let below = entry.below.iter().map(|line| line.cursor(cx.report));
            for mut cursor in std::iter::once(cursor).chain(below).collect::<Vec<_>>() {
                cursor.explain("write each paragraph in quotes");
                while cursor.has_more() {
                    let text = cx.text(&mut cursor)?;
                    cx.tables.settings.opening.push(text);
                }
            }
            return entry.below.iter().try_for_each(|line| line.expect_none_below(cx.report));
        }
    }
    cursor.end().and(entry.expect_none_below(cx.report))
}

fn declare_verb<'a>(tables: &mut Tables<'a>, entry: &'a Statement<'a>) -> Option<()> {
    let usage = "write a verb and its other names, as in `verb polish/rub/clean`";
    let (mut cursor, words) = (entry.after_keyword(tables.report, usage), &mut tables.words);
    let names = cursor.names("a verb")?;
    let verb = Meaning::Verb(words.add_verb(names[0]));
    let original = words.find(names[0])?.newest;
    for &name in &names[1..] {
        let known =
            words.find(name).map(|it| it.newest).filter(|&it| words.entries[it].meaning == verb);
        known.inspect(|&known| words.note(name, known));
        let was_a_verb = words.find(name).is_some_and(|it| it.verb.is_some());
        let alias = known.unwrap_or_else(|| words.add_synonym(name, original));
        // A world may take over one of the library's synonyms.
        words.entries[alias].hides.take_if(|_| was_a_verb);
        words.aliases.insert(alias);
    }
    cursor.end().and(entry.expect_none_below(tables.report))
}

fn meta<'a>(cx: &mut Context<'_, 'a>, entry: &'a Statement<'a>) -> Option<()> {
    let mut cursor = entry.after_keyword(
        cx.report,
        "write the verbs that `on any` should leave alone, as in `meta credits/about`",
    );
    for name in cursor.names("a verb")? {
        cx.written.meta.extend(cx.tables.words.verb(name));
    }
    cursor.end().and(entry.expect_none_below(cx.report))
}

/// A word that the loader makes up, which players cannot type and nothing else has.
fn private_name(tables: &Tables, stem: &str, span: Span) -> String {
    let mut name = format!("${stem}");
    while tables.words.find(Token::named(&name, span)).is_some() {
        name.insert(0, '$');
    }
    name
}
