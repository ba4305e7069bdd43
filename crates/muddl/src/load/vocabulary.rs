//! The `*vocabulary` section, apart from its rules.

use super::Loader;
use super::expect::Form;
use super::fields::{Fields, Token};
use super::names::Sort;
use super::sections::Section;
use crate::code::Code;
use crate::{
    Class, Direction, Few, Id, Kind, LibertyKind, Meaning, Particle, Verb, VerbId, limits,
};

#[derive(Clone, Copy)]
enum Subsection {
    Class,
    Object,
    Motion,
    Synonym,
    Action,
    FastAction,
    Particle(Particle),
    /// After a keyword that could not even be guessed at.
    Unknown,
}

const KEYWORDS: [(&str, Subsection); 24] = [
    ("class", Subsection::Class),
    ("object", Subsection::Object),
    ("motion", Subsection::Motion),
    ("syn", Subsection::Synonym),
    ("synonym", Subsection::Synonym),
    ("action", Subsection::Action),
    ("fastatn", Subsection::FastAction),
    ("noise", Subsection::Particle(Particle::Noise)),
    ("conj", Subsection::Particle(Particle::And)),
    ("quant", Subsection::Particle(Particle::All)),
    ("fprep", Subsection::Particle(Particle::With)),
    ("bprep", Subsection::Particle(Particle::At)),
    ("pron", Subsection::Particle(Particle::It)),
    ("mpron", Subsection::Particle(Particle::Him)),
    ("fpron", Subsection::Particle(Particle::Her)),
    ("ppron", Subsection::Particle(Particle::Them)),
    ("self", Subsection::Particle(Particle::Me)),
    ("place", Subsection::Particle(Particle::There)),
    ("universal", Subsection::Particle(Particle::Shout)),
    ("inst", Subsection::Particle(Particle::Whichever)),
    ("noclass", Subsection::Particle(Particle::None)),
    ("persn", Subsection::Particle(Particle::Person)),
    ("sthing", Subsection::Particle(Particle::Something)),
    ("athing", Subsection::Particle(Particle::Anything)),
];

const ENTRY: Form = Form("an entry is a keyword such as `class`, or a TAB, and then a word");
const OBJECT: Form = Form("an object word is declared as: WORD CLASS WEIGHT VALUE");
const SYNONYM: Form = Form("a synonym is declared as: NEW OLD");

impl Subsection {
    fn named(name: &str) -> Option<Self> {
        KEYWORDS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, it)| it)
    }
}

impl<'a> Loader<'a> {
    pub(super) fn vocabulary(&mut self, section: Section<'a>) {
        self.end_of(section.arguments);
        let mut current = None;
        for line in section.lines {
            let mut fields = line.fields();
            if !line.is_indented() {
                current = Some(self.subsection(&mut fields, current));
                if fields.peek().is_none() {
                    continue;
                }
            }
            let subsection = *current.get_or_insert_with(|| {
                let message = "this entry comes before any keyword";
                self.report.add_error(Code::MissingField, line.span(), message, ENTRY.0);
                Subsection::Unknown
            });
            self.entry(subsection, fields);
        }
        let census = &mut self.world.census;
        census.classes = self.world.classes.len();
        census.object_words = self.world.kinds.len();
        census.motions = self.world.directions.len();
    }

    /// Takes the keyword from a line that starts in column 1.
    fn subsection(&mut self, fields: &mut Fields<'a>, current: Option<Subsection>) -> Subsection {
        let whole_line = *fields;
        let Some(keyword) = self.any(fields, ENTRY.field("a keyword")) else {
            return current.unwrap_or(Subsection::Unknown);
        };
        if let Some(known) = Subsection::named(keyword.text) {
            return known;
        }
        let keywords = KEYWORDS.map(|(name, _)| name);
        // A line with just the fields of one more entry has lost its TAB.
        let is_another_entry = |&subsection: &Subsection| match (subsection, whole_line.count()) {
            (Subsection::Object, count) => count == 4,
            (Subsection::Action, count) => {
                count >= 7 && crate::closest(keyword.text, ["action"]).is_none()
            }
            (Subsection::Synonym, count) => {
                count == 2 && fields.peek().and_then(|it| self.known(it)).is_some()
            }
            (_, count) => count == 1,
        };
        if let Some(current) = current.filter(is_another_entry) {
            self.lost_tab(whole_line.line);
            *fields = whole_line;
            return current;
        }
        let guess = self.unknown_keyword(keyword, "a keyword of the vocabulary", &keywords);
        guess.and_then(Subsection::named).unwrap_or_else(|| {
            self.names.excuse(keyword);
            Subsection::Unknown
        })
    }

    fn entry(&mut self, subsection: Subsection, mut fields: Fields<'a>) -> Option<()> {
        if let Subsection::Unknown = subsection {
            self.names.excuse(fields.next()?);
            return None;
        }
        let word = self.word_in(&mut fields, ENTRY.field("a word"))?;
        match subsection {
            Subsection::Class => {
                let name = self.declare_name(word, Meaning::Class(self.world.classes.next_id()));
                self.world.classes.push(Class { span: word.span, name });
            }
            Subsection::Object => self.object_word(word, &mut fields)?,
            Subsection::Motion => self.motion(word),
            Subsection::Synonym => self.synonym(word, &mut fields)?,
            Subsection::Action => self.rule(word, &mut fields)?,
            Subsection::FastAction => {
                if self.known(word).is_some_and(|known| known.verb.is_some()) {
                    self.take_liberty(LibertyKind::LateFastatn, word.span);
                }
                self.join_verb(word);
            }
            Subsection::Particle(particle) => _ = self.declare(word, Meaning::Particle(particle)),
            Subsection::Unknown => {}
        }
        self.end_of(fields);
        Some(())
    }

    fn object_word(&mut self, word: Token<'a>, fields: &mut Fields<'a>) -> Option<()> {
        let name = self.declare_name(word, Meaning::Kind(self.world.kinds.next_id()));
        let kind = self.world.kinds.push(Kind {
            span: word.span,
            name,
            class: None,
            weight: 0,
            value: 0,
            instances: Few::default(),
        });
        let class = self.class_field(fields)?;
        if let Some(class) = self.word(class, Sort::Class)
            && let Meaning::Class(class) = self.world.words[class.newest].meaning
        {
            self.world.kinds[kind].class = Some(class);
        }
        let (weight, span) = self.number_in(fields, OBJECT.field("a weight"))?;
        self.world.kinds[kind].weight = self.half_word(weight, span);
        let range = i32::MIN..=i32::MAX;
        self.world.kinds[kind].value = self.bounded(fields, OBJECT.field("a value"), range)?;
        Some(())
    }

    /// An object word's class. A number there is a weight come early, unless it has been declared.
    fn class_field(&mut self, fields: &mut Fields<'a>) -> Option<Token<'a>> {
        match fields.peek().filter(|&token| self.known(token).is_some()) {
            Some(_) => fields.next(),
            None => self.name_in(fields, OBJECT.field("a class")),
        }
    }

    fn motion(&mut self, word: Token<'a>) {
        let name = self.declare_name(word, Meaning::Direction(self.world.directions.next_id()));
        let directions = &mut self.world.directions;
        if directions.len() == limits::DIRECTIONS {
            let message = format!("a world can have only {} motion words", limits::DIRECTIONS);
            let help = "make this one a synonym of another";
            self.report.add_error(Code::Limit, word.span, message, help);
        }
        let previous = directions.ids().next_back().filter(|previous| previous.index() % 2 == 0);
        let id = directions.push(Direction { span: word.span, name, opposite: None });
        for (one, other) in previous.into_iter().flat_map(|it| [(it, id), (id, it)]) {
            directions[one].opposite =
                Some(other).filter(|_| !directions[other].name.starts_with('$'));
        }
    }

    fn synonym(&mut self, word: Token<'a>, fields: &mut Fields<'a>) -> Option<()> {
        let old = self.word_in(fields, SYNONYM.field("the word that it stands for"));
        let Some(old) = old.and_then(|old| self.word(old, Sort::Any)) else {
            self.names.excuse(word);
            return None;
        };
        let id = self.declare(word, self.world.words[old.newest].meaning);
        self.world.words[id].synonym_of = Some(old.newest);
        Some(())
    }

    /// The verb of this spelling, which is declared now if there is none.
    pub(super) fn join_verb(&mut self, word: Token<'a>) -> VerbId {
        self.known(word).and_then(|known| known.verb).unwrap_or_else(|| {
            let name = self.declare_name(word, Meaning::Verb(self.world.verbs.next_id()));
            self.world.verbs.push(Verb { span: word.span, name, rules: Few::default() })
        })
    }
}
