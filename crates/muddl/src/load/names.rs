//! Resolves the names of rooms and words, and guesses at those that are misspelt.

use std::borrow::Cow;

use foldhash::{HashMap, HashSet};

use super::expect::Wanted;
use super::fields::{Fields, Shape, Token};
use super::sections::Heading;
use super::{Fault, Loader};
use crate::code::Code;
use crate::{
    ClassId, Destination, DirectionId, Draw, KindId, Meaning, Particle, RoomId, VerbId, Word,
    WordId, closest, short_name,
};

/// Uses of one unknown name that are reported. More mean that its declaration is at fault.
const USES_REPORTED: usize = 3;

/// Comparisons to spend on guesses in all, so that many errors in a big world stay cheap.
const COMPARISONS: usize = 1_000_000;

#[derive(Default)]
pub(super) struct Names<'a> {
    spellings: HashMap<Cow<'a, str>, Declarations>,
    /// Words whose declarations could not be read.
    excused: HashSet<Cow<'a, str>>,
    /// How often each unknown name has been used.
    unknown: HashMap<(Code, String), usize>,
    comparisons: usize,
}

/// The newest declaration of a spelling, and the newest in the kinds that some fields prefer.
#[derive(Clone, Copy)]
pub(super) struct Declarations {
    pub(super) newest: WordId,
    pub(super) class: Option<ClassId>,
    pub(super) verb: Option<VerbId>,
    pub(super) direction: Option<DirectionId>,
}

/// What a field takes a word to be.
#[derive(Clone, Copy)]
pub(super) enum Sort {
    Any,
    Class,
    Slot,
    Object,
    ClassOrObject,
    /// A demon's object or instrument.
    Noun,
    Verb,
    Direction,
}

impl Sort {
    fn admits(self, meaning: Meaning) -> bool {
        use Particle::{Anything, None, Person, Something, Whichever};
        matches!(
            (self, meaning),
            (Self::Any, _)
                | (Self::Class | Self::Slot | Self::ClassOrObject, Meaning::Class(_))
                | (Self::Slot, Meaning::Particle(None | Person | Something | Anything))
                | (Self::Object | Self::ClassOrObject, Meaning::Kind(_))
                | (Self::Noun, Meaning::Class(_) | Meaning::Kind(_))
                | (Self::Noun, Meaning::Particle(None | Whichever))
                | (Self::Verb, Meaning::Verb(_))
                | (Self::Direction, Meaning::Direction(_))
        )
    }

    /// What to call it, and where in the vocabulary it is declared.
    fn describe(self) -> (&'static str, &'static str) {
        match self {
            Self::Any => ("word", "above this line"),
            Self::Class | Self::Slot => ("class", "under `class`, before its first use"),
            Self::Object => ("object word", "under `object`, before its first use"),
            Self::ClassOrObject | Self::Noun => {
                ("class or object word", "under `class` or `object`")
            }
            Self::Verb => ("verb", "by giving it a rule under `action`"),
            Self::Direction => ("direction", "under `motion` or `syn`"),
        }
    }
}

impl<'a> Names<'a> {
    pub(super) fn get(&self, token: Token<'a>) -> Option<Declarations> {
        self.spellings.get(token.folded().as_ref()).copied()
    }

    pub(super) fn is_excused(&self, token: Token<'a>) -> bool {
        self.excused.contains(&token.folded())
    }

    pub(super) fn excuse(&mut self, token: Token<'a>) {
        self.excused.insert(token.folded());
    }
}

impl<'a> Loader<'a> {
    pub(super) fn declare(&mut self, token: Token<'a>, meaning: Meaning) -> WordId {
        let (newest, spelling) = (self.world.words.next_id(), token.folded());
        let blank = Declarations { newest, class: None, verb: None, direction: None };
        let declarations = self.names.spellings.entry(spelling.clone()).or_insert(blank);
        let hides = Some(std::mem::replace(&mut declarations.newest, newest));
        match meaning {
            Meaning::Class(class) => declarations.class = Some(class),
            Meaning::Verb(verb) => declarations.verb = Some(verb),
            Meaning::Direction(direction) => declarations.direction = Some(direction),
            _ => {}
        }
        let (spelling, hides) = (spelling.into_owned(), hides.filter(|&old| old != newest));
        self.world.words.push(Word { span: token.span, spelling, meaning, synonym_of: None, hides })
    }

    /// The declarations of a word so far. `sort` only guides the error if there are none.
    pub(super) fn word(&mut self, token: Token<'a>, sort: Sort) -> Option<Declarations> {
        self.names.get(token).or_else(|| self.unknown_word(token, sort))
    }

    fn unknown_word<T>(&mut self, token: Token<'a>, sort: Sort) -> Option<T> {
        if self.partial.contains(&Heading::Vocabulary) || self.names.is_excused(token) {
            return None;
        }
        let (noun, place) = sort.describe();
        let note = self.note_unknown(Code::UnknownWord, token.folded().into_owned())?;
        let affordable = self.can_compare(self.world.words.len());
        let words = self.world.words.iter().take_while(|_| affordable).map(|(_, word)| word);
        let words = words.filter(|word| sort.admits(word.meaning));
        let help = match closest(token.text, words.map(|word| word.spelling.as_str())) {
            Some(guess) => format!("did you mean `{guess}`?{note}"),
            None => format!("declare it in `*vocabulary`, {place}{note}"),
        };
        let message = format!("there is no {noun} {}", token.quoted());
        self.report.error(Code::UnknownWord, token.span, message, help)
    }

    /// Counts a use of an unknown name. If it is to be reported, returns a note for the help.
    pub(super) fn note_unknown(&mut self, code: Code, name: String) -> Option<&'static str> {
        if self.report.is_deaf() {
            return None;
        }
        let uses = self.names.unknown.entry((code, name)).or_default();
        *uses += 1;
        match *uses {
            ..USES_REPORTED => Some(""),
            USES_REPORTED => Some(" (any further uses are not reported)"),
            _ => None,
        }
    }

    fn can_compare(&mut self, candidates: usize) -> bool {
        let is_affordable = self.names.comparisons < COMPARISONS;
        self.names.comparisons = self.names.comparisons.saturating_add(candidates);
        is_affordable
    }

    /// Reports that `word`, which `token` names, is not of the `sort` that its field needs.
    pub(super) fn wrong_kind<T>(
        &mut self,
        token: Token<'a>,
        word: WordId,
        sort: Sort,
    ) -> Option<T> {
        if self.names.is_excused(token) {
            return None;
        }
        let word = &self.world.words[word];
        let found = match word.meaning {
            Meaning::Class(_) => "a class",
            Meaning::Kind(_) if word.synonym_of.is_some() => "an object word's synonym",
            Meaning::Kind(_) => "an object word",
            Meaning::Verb(_) => "a verb",
            Meaning::Direction(_) => "a direction",
            Meaning::Level(_) => "a level's title",
            Meaning::Particle(_) => "a word of grammar",
        };
        let (noun, place) = sort.describe();
        let help = match (word.meaning, sort, word.hides) {
            (Meaning::Kind(kind), Sort::Object, _) => {
                format!("did you mean `{}`?", self.world.kinds[kind].name)
            }
            (.., Some(_)) => {
                "it is declared more than once, and the newest counts: rename one".into()
            }
            _ => format!("name one that is declared {place}"),
        };
        let message = format!("{} is {found}, but this must be a declared {noun}", token.quoted());
        self.note_unknown(Code::WrongKind, token.folded().into_owned())?;
        self.report.error(Code::WrongKind, token.span, message, help)
    }

    /// The kind of an object word, in a field where only the 1984 dialect allows a synonym.
    pub(super) fn kind(&mut self, token: Token<'a>) -> Option<KindId> {
        let word = self.word(token, Sort::Object)?.newest;
        if self.world.words[word].synonym_of.is_some() && !self.is_1984() {
            return self.wrong_kind(token, word, Sort::Object);
        }
        self.kind_or_synonym(token)
    }

    pub(super) fn kind_or_synonym(&mut self, token: Token<'a>) -> Option<KindId> {
        let word = self.word(token, Sort::Object)?.newest;
        match self.world.words[word].meaning {
            Meaning::Kind(kind) => Some(kind),
            _ => self.wrong_kind(token, word, Sort::Object),
        }
    }

    pub(super) fn verb(&mut self, token: Token<'a>) -> Option<VerbId> {
        let word = self.word(token, Sort::Verb)?;
        word.verb.or_else(|| self.wrong_kind(token, word.newest, Sort::Verb))
    }

    pub(super) fn find_room(&self, token: Token<'a>) -> Option<RoomId> {
        let name = token.folded();
        let cut = || name.char_indices().nth(6).map_or(name.len(), |(at, _)| at);
        let end = if name.len() <= 6 { name.len() } else { cut() };
        self.world.room_names.get(&name[..end]).copied()
    }

    pub(super) fn room(&mut self, token: Token<'a>) -> Option<RoomId> {
        self.find_room(token).or_else(|| self.unknown_room(token))
    }

    fn unknown_room<T>(&mut self, token: Token<'a>) -> Option<T> {
        if self.partial.contains(&Heading::Rooms) {
            return None;
        }
        let note = self.note_unknown(Code::UnknownRoom, short_name(token.text))?;
        let help = match self.guess_room(token).or_else(|| self.guess_container(token)) {
            Some(guess) => format!("did you mean `{guess}`?{note}"),
            None => format!("add it to the `*rooms` section{note}"),
        };
        let message = format!("there is no room {}", token.quoted());
        self.report.error(Code::UnknownRoom, token.span, message, help)
    }

    /// Names are compared as they are written, and failing that as far as they count.
    pub(super) fn guess_room(&mut self, token: Token<'a>) -> Option<String> {
        self.can_compare(self.world.rooms.len()).then_some(())?;
        let rooms = || self.world.rooms.iter().map(|(_, room)| room);
        closest(token.text, rooms().map(|room| &self.source.text[room.span.range()]))
            .or_else(|| closest(&short_name(token.text), rooms().map(|room| room.name.as_str())))
            .map(str::to_owned)
    }

    /// While objects are being read, a place that is no room may be a misspelt container.
    fn guess_container(&mut self, token: Token<'a>) -> Option<String> {
        let is_placing = self.world.census.objects < self.world.objects.len();
        (is_placing && self.can_compare(self.world.objects.len())).then_some(())?;
        let containers = self.world.objects.iter().filter(|(_, it)| it.container.is_some());
        closest(token.text, containers.map(|(_, it)| it.name.as_str())).map(str::to_owned)
    }

    /// The room or `<list>` that begins with `first`.
    ///
    /// The outer `None` means that the line cannot be read on; the inner, that a room is unknown.
    pub(super) fn destination(
        &mut self,
        first: Token<'a>,
        fields: &mut Fields<'a>,
        wanted: Wanted,
    ) -> Option<Option<Destination>> {
        match first.shape {
            Shape::Name => Some(self.room(first).map(Destination::Room)),
            Shape::Mark(b'<') => self.list(first, fields),
            _ => self.wrong_field(first, wanted),
        }
    }

    fn list(&mut self, open: Token<'a>, fields: &mut Fields<'a>) -> Option<Option<Destination>> {
        let mut ahead = *fields;
        if ahead.find(|token| token.shape != Shape::Name).map(|it| it.shape)
            != Some(Shape::Mark(b'>'))
        {
            // Any `<>` that follows is not to blame.
            self.last_draw = Some(self.world.draws.next_id());
            let help = "put `>` after its last room";
            return self.report.error(Code::Unclosed, open.span, "this list is not closed", help);
        }
        let names = fields.take_while(|token| token.shape == Shape::Name);
        let rooms: Vec<_> = names.map(|name| self.room(name)).collect();
        let span = fields.since(open.span);
        if !rooms.is_empty() {
            let is_sound = rooms.iter().all(Option::is_some);
            let rooms = rooms.into_iter().flatten().collect();
            self.last_draw = Some(self.world.draws.push(Draw { span, rooms }));
            return Some(self.last_draw.filter(|_| is_sound).map(Destination::Drawn));
        }
        Some(self.last_draw.map(Destination::Drawn).or_else(|| {
            let message = "an empty list repeats the list before it, but there is none";
            self.report.add(Fault::error(Code::BadPlace, span, message, "name some rooms in it"));
            None
        }))
    }

    /// Makes the players' dictionary: the newest declaration of each spelling that they can use.
    pub(super) fn publish_words(&mut self) {
        let world = &mut self.world;
        world.dictionary.reserve(self.names.spellings.len());
        for (id, word) in world.words.iter() {
            let is_absent = |kind: KindId| world.kinds[kind].instances.is_empty();
            if !matches!(word.meaning, Meaning::Kind(kind) if is_absent(kind)) {
                world.dictionary.insert(word.spelling.clone(), id);
            }
        }
    }
}
