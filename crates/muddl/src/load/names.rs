//! Resolves words, and guesses at those that are misspelt.

use std::borrow::Cow;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::Loader;
use super::fields::Token;
use super::headings::Heading;
use crate::code::Code;
use crate::world::Finder;
use crate::{ClassId, DirectionId, KindId, Meaning, Particle, VerbId, Word, WordId, closest};

/// Uses of one unknown name that are reported. More mean that its declaration is at fault.
const USES_REPORTED: usize = 3;

/// Comparisons to spend on guesses in all, so that many errors in a big world stay cheap.
const COMPARISONS: usize = 1_000_000;

#[derive(Default)]
pub(super) struct Names<'a> {
    spellings: Finder<Declarations>,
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
    pub(super) fn is_excused(&self, token: Token<'a>) -> bool {
        self.excused.contains(&token.folded())
    }

    pub(super) fn excuse(&mut self, token: Token<'a>) {
        self.excused.insert(token.folded());
    }
}

impl<'a> Loader<'a> {
    /// The declarations of a word so far, if there are any.
    pub(super) fn known(&self, token: Token<'a>) -> Option<Declarations> {
        self.names.spellings.get(&*token.folded(), |it| &self.world.words[it.newest].spelling)
    }

    /// Declares the word that names something new, and returns its spelling to share.
    pub(super) fn declare_name(&mut self, token: Token<'a>, meaning: Meaning) -> Arc<str> {
        let word = self.declare(token, meaning);
        Arc::clone(&self.world.words[word].spelling)
    }

    pub(super) fn declare(&mut self, token: Token<'a>, meaning: Meaning) -> WordId {
        let (words, spelling) = (&mut self.world.words, token.folded().into());
        let word = Word { span: token.span, spelling, meaning, synonym_of: None, hides: None };
        let newest = words.push(word);
        let blank = Declarations { newest, class: None, verb: None, direction: None };
        let declarations = self.names.spellings.entry(blank, |it| &*words[it.newest].spelling);
        let hidden = std::mem::replace(&mut declarations.newest, newest);
        match meaning {
            Meaning::Class(class) => declarations.class = Some(class),
            Meaning::Verb(verb) => declarations.verb = Some(verb),
            Meaning::Direction(direction) => declarations.direction = Some(direction),
            _ => {}
        }
        words[newest].hides = (hidden != newest).then_some(hidden);
        newest
    }

    /// The declarations of a word so far. `sort` only guides the error if there are none.
    pub(super) fn word(&mut self, token: Token<'a>, sort: Sort) -> Option<Declarations> {
        self.known(token).or_else(|| self.unknown_word(token, sort))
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
        let help = match closest(token.text, words.map(|word| &*word.spelling)) {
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

    pub(super) fn can_compare(&mut self, candidates: usize) -> bool {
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

    /// Makes the players' dictionary: the newest declaration of each spelling that they can use.
    pub(super) fn publish_words(&mut self) {
        let world = &mut self.world;
        // No more names will be looked up, so the two tables need not be held together.
        let spellings = std::mem::take(&mut self.names.spellings).len();
        world.dictionary = Finder::with_capacity(spellings);
        for (id, word) in world.words.iter() {
            let is_absent = |kind: KindId| world.kinds[kind].instances.is_empty();
            if !matches!(word.meaning, Meaning::Kind(kind) if is_absent(kind)) {
                *world.dictionary.entry(id, |word| &*world.words[word].spelling) = id;
            }
        }
    }
}
