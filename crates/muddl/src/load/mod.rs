//! Reads a world's text into a [`World`], reporting every fault on the way.
//!
//! The text is first cut into sections, which are then read in an order that puts every
//! declaration before its uses. Each section has a module, which adds its methods to [`Loader`].
//! A method that returns `None` has reported why. It gives up on one line at most, and leaves the
//! line's names declared or excused, so that one fault makes one error.

mod demons;
mod descriptions;
mod expect;
mod fields;
mod fixtures;
mod headings;
mod lines;
mod lowering;
mod maps;
mod names;
mod objects;
mod places;
mod report;
mod rooms;
mod rules;
mod sections;
mod settings;
mod texts;
mod travel;
mod vocabulary;

use foldhash::{HashMap, HashSet};

use crate::bundle::{Allowance, Bundle, FileId};
use crate::code::Code;
use crate::source::{Source, splice};
use crate::{
    BookId, DemonId, Dialect, DrawId, KindId, Liberty, LibertyKind, LoadError, Mention, Role, Span,
    TextId, World, limits,
};
use headings::Heading;
use lines::Lines;
use lowering::DraftRule;
use names::Names;
pub(crate) use report::Fault;
use report::Report;
use sections::Section;
pub(crate) use sections::may_open_a_world;

/// Loads the world in `main`. If `is_named`, the file's name is one that its author chose.
pub(crate) fn load(bundle: &Bundle, main: FileId, is_named: bool) -> Result<World, LoadError> {
    let mut allowance = Allowance::new();
    let spliced = splice(bundle, main, &mut allowance)?;
    let mut loader = Loader::new(bundle, &spliced.source, allowance);
    loader.world.name = bundle.stem(main).to_owned();
    loader.world.liberties = spliced.liberties;
    spliced.faults.into_iter().for_each(|fault| loader.report.add(fault));
    if !spliced.abandoned && !loader.refuse_if_too_many_lines() {
        loader.read(&spliced.gaps, is_named);
    }
    let Loader { mut world, report, .. } = loader;
    world.warnings = report.finish()?;
    world.mentions.shrink_to_fit();
    world.mentions.sort_by_key(|mention| mention.span);
    world.liberties.sort_by_key(|liberty| liberty.span);
    world.source = spliced.source;
    Ok(world)
}

/// A world under construction. It is valid only if nothing ends up in the report.
struct Loader<'a> {
    bundle: &'a Bundle,
    source: &'a Source,
    allowance: Allowance,
    world: World,
    report: Report<'a>,
    names: Names<'a>,
    /// Sections that were not read in full, so that what they fail to declare is no news.
    partial: HashSet<Heading>,
    /// Object words whose instances may be among the lines that could not be read.
    excused_kinds: HashSet<KindId>,
    text_ids: HashMap<u32, TextId>,
    demon_ids: HashMap<u32, DemonId>,
    book_ids: HashMap<String, BookId>,
    /// The list that an empty `<>` repeats.
    last_draw: Option<DrawId>,
    /// Rules wait here until the demons and objects that they name have been read.
    drafts: Vec<DraftRule>,
    /// Each text is put together here, so that its own string is allocated once.
    scratch: String,
}

impl<'a> Loader<'a> {
    fn new(bundle: &'a Bundle, source: &'a Source, allowance: Allowance) -> Self {
        Self {
            bundle,
            source,
            allowance,
            world: World::blank(Dialect::Essex1986),
            report: Report::new(source),
            names: Names::default(),
            partial: HashSet::default(),
            excused_kinds: HashSet::default(),
            text_ids: HashMap::default(),
            demon_ids: HashMap::default(),
            book_ids: HashMap::default(),
            last_draw: None,
            drafts: Vec::new(),
            scratch: String::new(),
        }
    }

    fn refuse_if_too_many_lines(&mut self) -> bool {
        let size = self.source.text.len();
        // Counting line ends is far quicker than reading the lines.
        let line_ends = || memchr::memchr_iter(b'\n', self.source.text.as_bytes()).count();
        if size <= limits::LINES || line_ends() <= limits::LINES {
            return false;
        }
        let mut lines = Lines::new(self.source, 0..size);
        let Some(line) = std::iter::from_fn(|| lines.next_text()).nth(limits::LINES) else {
            return false;
        };
        let message = format!("this takes the world past the limit of {} lines", limits::LINES);
        let help = "split it into worlds joined by `chain` rooms";
        self.report.add_apart(Fault::error(Code::Limit, line.span(), message, help));
        true
    }

    fn read(&mut self, gaps: &[usize], is_named: bool) {
        for section in self.sections(gaps) {
            let heading = section.heading;
            self.report.begin_section(section.runs_on);
            self.read_section(section, is_named);
            if self.report.end_section() {
                self.partial.insert(heading);
            }
        }
        self.publish_words();
        self.resolve_rules();
        self.place_fixtures();
    }

    fn read_section(&mut self, section: Section<'a>, is_named: bool) {
        match section.heading {
            Heading::Name => self.name(section, is_named),
            Heading::Persona => self.persona(section),
            Heading::Combat => self.combat(section),
            Heading::Levels => self.levels(section),
            Heading::Hours => self.hours(section),
            Heading::Rooms => self.rooms(section),
            Heading::Maps => self.maps(section),
            Heading::Vocabulary => self.vocabulary(section),
            Heading::Demons => self.demons(section),
            Heading::Objects => self.objects(section),
            Heading::Travel => self.travel(section),
            Heading::Text => self.texts(section),
        }
    }

    fn is_1984(&self) -> bool {
        self.world.dialect == Dialect::Essex1984
    }

    fn take_liberty(&mut self, kind: LibertyKind, span: Span) {
        if self.world.liberties.len() < limits::DIAGNOSTICS {
            self.world.liberties.push(Liberty { span, kind });
        }
    }

    fn mention(&mut self, role: Role, number: u32, span: Span) {
        self.world.mentions.push(Mention { span, number, role });
    }

    /// The text that a number shows. As in the original, an undefined one shows the first text.
    fn text(&mut self, number: u32, span: Span) -> Option<TextId> {
        if number == 0 {
            return None;
        }
        self.mention(Role::Text, number, span);
        self.text_ids.get(&number).copied().or_else(|| self.world.texts.ids().next())
    }

    fn demon(&mut self, number: u32, span: Span) -> Option<DemonId> {
        self.mention(Role::Demon, number, span);
        self.demon_ids.get(&number).copied()
    }
}
