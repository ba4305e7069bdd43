//! Finds the word that a phrase comes down to, and the things in reach that it names.

use mudlark_engine::{Flag, Whereabouts};
use mudlark_muddl::{Meaning, ObjectId, Particle};

use super::lexicon::{Lexicon, prose_words, text_of};
use super::reason::Reason;
use super::tokens::Word;

/// Containers within containers are followed no deeper than this.
const DEEPEST: usize = 4;
const PRONOUNS: [Particle; 7] = [
    Particle::All,
    Particle::It,
    Particle::Him,
    Particle::Her,
    Particle::Them,
    Particle::Me,
    Particle::There,
];

/// What a player can lay hands on.
#[derive(Clone, Copy)]
pub(super) struct Reach<'a>(pub(super) Lexicon<'a>);

impl<'a> Reach<'a> {
    /// The noun of a phrase, once its other words are found to describe that thing.
    /// `held_first` says where the game will look first, if there is more than one.
    pub(super) fn noun(
        self,
        phrase: &[Word<'a>],
        held_first: bool,
    ) -> Result<Word<'a>, Reason<'a>> {
        let mut heads = phrase.split(|word| word.is(&["of"])).filter_map(<[_]>::last).copied();
        let head = (heads.clone().find(|&word| self.is_in_reach(word)))
            .or_else(|| heads.clone().rfind(|&word| self.is_noun(word)))
            .or_else(|| heads.next())
            .ok_or(Reason::Wordless)?;
        if !self.is_noun(head) {
            let is_scenery = self.0.sentences().any(|it| prose_words(it).any(|it| it == head.text));
            return Err(if is_scenery { Reason::Scenery(head) } else { Reason::UnknownNoun(head) });
        }
        if phrase.len() == 1 {
            return Ok(head);
        }
        let (floor, held) = (self.0.0.objects_in_reach(), self.0.0.carrying());
        let mut near: Vec<_> =
            if held_first { held.chain(floor).collect() } else { floor.chain(held).collect() };
        near.retain(|&object| self.names(head, object));
        let on_top = near.len();
        near.extend(self.packed(true).filter(|&object| self.names(head, object)));

        let is_adjective =
            |word: &&Word| **word != head && !word.is(&["of"]) && !word.is_direction();
        for &word in phrase.iter().filter(is_adjective) {
            match near.iter().position(|&object| self.describes(word, head, object)) {
                // The game will say that it is not here.
                None if near.is_empty() && head.is_thing() && !self.is_in_reach(word) => {
                    let mut all = self.0.world().objects().ids().filter(|&it| self.names(head, it));
                    if self.0.is_free(word.text) && !all.any(|it| self.describes(word, head, it)) {
                        return Err(Reason::UnknownNoun(word));
                    }
                }
                None => return Err(Reason::Undescribed(word, head.text)),
                Some(1..) if on_top > 0 => return Err(Reason::WrongOne(head.text)),
                Some(_) => {}
            }
        }
        Ok(head)
    }

    fn is_noun(self, word: Word) -> bool {
        match word.meaning {
            Some(Meaning::Verb(_)) => false,
            Some(Meaning::Particle(_)) => word.is_particle(&PRONOUNS),
            Some(_) => true,
            // A wizard may name rooms, and personas that are not playing.
            None => word.is_number() || self.0.is_player(word.text) || self.0.0.is(Flag::Wizard),
        }
    }

    pub(super) fn names(self, word: Word, object: ObjectId) -> bool {
        match word.meaning {
            Some(Meaning::Kind(kind)) => self.0.world()[object].kind == kind,
            Some(Meaning::Class(class)) => self.0.0.is_a(object, class),
            _ => word.is_particle(&[Particle::All]),
        }
    }

    pub(super) fn is_held(self, word: Word) -> bool {
        self.0.0.carrying().any(|object| self.names(word, object))
    }

    pub(super) fn is_on_floor(self, word: Word) -> bool {
        self.0.0.objects_in_reach().any(|object| self.names(word, object))
    }

    /// The word for the one thing in view that could be picked up, if there is just one.
    pub(super) fn only_loose_thing(self) -> Option<Word<'a>> {
        let mut loose = self.0.0.objects_in_view().filter(|&it| self.0.0.can_lift(it));
        let only = loose.next().filter(|_| loose.next().is_none())?;
        self.0.name_of(only)
    }

    /// The first object in reach that a thing's word names, held ones first.
    pub(super) fn find(self, word: Word) -> Option<ObjectId> {
        let mut near =
            self.0.0.carrying().chain(self.0.0.objects_in_reach()).chain(self.packed(true));
        near.find(|&object| word.is_thing() && self.names(word, object))
    }

    pub(super) fn is_in_reach(self, word: Word) -> bool {
        self.find(word).is_some()
    }

    /// A thing's word with no instance in a container means the same in any room.
    pub(super) fn is_never_packed(self, word: Word) -> bool {
        let Some(Meaning::Kind(kind)) = word.meaning else { return false };
        let is_shared = self.0.world().kinds_named(word.text).is_some_and(|it| it.1.len() > 1);
        !is_shared
            && self.0.world()[kind].instances.iter().all(|&it| self.container_of(it).is_none())
    }

    pub(super) fn container_of(self, object: ObjectId) -> Option<ObjectId> {
        if let Whereabouts::Inside(it) = self.0.0.object(object).place { Some(it) } else { None }
    }

    pub(super) fn is_surface(self, object: ObjectId) -> bool {
        self.0.world()[object].container.is_some_and(|it| it.surface)
    }

    /// What the player can see in a container, which is nothing if it is shut.
    pub(super) fn contents(self, container: ObjectId) -> impl Iterator<Item = ObjectId> {
        let (status, object) = (self.0.0, &self.0.world()[container]);
        let is_plain = object.container.is_some_and(|it| !it.disguised);
        let shows = is_plain && (object.mobile.is_some() || status.object(container).prop == 0);
        status.contents(container).filter(move |_| shows)
    }

    /// What is in the open containers that are carried and, if `on_floor`, in those that are seen.
    pub(super) fn packed(self, on_floor: bool) -> impl Iterator<Item = ObjectId> {
        let world = self.0.world();
        let is_clear = |it: &ObjectId| world[*it].container.is_some_and(|it| it.transparent);
        let seen = self.0.0.objects_in_view().filter(|it| on_floor && is_clear(it));
        let mut level: Vec<_> = self.0.0.carrying().chain(seen).collect();
        let mut found = Vec::new();
        for _ in 0..DEEPEST {
            let bags = level.iter().filter(|&&it| world[it].mobile.is_none());
            level = bags.flat_map(|&bag| self.contents(bag)).collect();
            found.extend(&level);
        }
        found.into_iter()
    }

    /// Whether the player may have read `word` of this object: in its own description, or in a
    /// sentence about it here.
    fn describes(self, word: Word, noun: Word, object: ObjectId) -> bool {
        let object = &self.0.world()[object];
        let stem = ["y", "en", "ed", "s"].iter().find_map(|ending| word.text.strip_suffix(ending));
        let has_it = |text: &str| prose_words(text).any(|it| it == word.text || Some(&*it) == stem);
        word.meaning == noun.meaning
            || (0..=object.max_prop).any(|prop| has_it(text_of(object.description(prop))))
            || self.0.sentences().any(|it| has_it(it) && self.0.mentions(it, noun))
    }
}
