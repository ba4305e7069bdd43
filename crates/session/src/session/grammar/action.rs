//! A verb with its things: which objects are meant, and the commands that act on each.

use mudlark_muddl::{Builtin, Meaning, ObjectId, Particle, Rule, Slot};

use super::lexicon::Lexicon;
use super::nouns::Reach;
use super::reason::Reason;
use super::sentence::{LINKS, Sentence};
use super::tokens::Word;
use super::verbs::{ASKING, GIVING};

/// What a verb does with its things, which decides where "all" of them are.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Transfer {
    Taking,
    Placing,
    Neither,
}

/// A verb, and what goes after each of its things.
#[derive(Clone, Copy)]
pub(super) struct Action<'a> {
    reach: Reach<'a>,
    verb: Word<'a>,
    transfer: Transfer,
    /// A preposition that the parser knows, and a noun.
    other: Option<(&'a str, Word<'a>)>,
}

/// A noun to act on, and its object if that must be named or unpacked.
pub(super) type Target<'a> = (Word<'a>, Option<ObjectId>);

impl Transfer {
    pub(super) fn of(verb: Word, words: Lexicon) -> Self {
        let means = |name: &&str| verb.is_verb() && words.meaning(name) == verb.meaning;
        if ["get", "take", "pick"].iter().any(means) {
            Self::Taking
        } else if ["drop", "put", "give", "insert"].iter().any(means) {
            Self::Placing
        } else {
            Self::Neither
        }
    }
}

impl<'a> Action<'a> {
    pub(super) fn new(
        reach: Reach<'a>,
        verb: Word<'a>,
        sentence: &Sentence<'a>,
    ) -> Result<Self, Reason<'a>> {
        let mut action = Self { reach, verb, transfer: Transfer::of(verb, reach.0), other: None };
        let Some(&last) = sentence.other.last() else {
            return match sentence.after.last().filter(|word| word.is(&LINKS)) {
                Some(link) => Err(Reason::Missing(link.text, "what")),
                None if verb.is(&GIVING) && action.transfer == Transfer::Placing => {
                    Err(Reason::Missing(verb.text, "it to whom"))
                }
                None => Ok(action),
            };
        };
        let noun = match reach.noun(&sentence.other, true) {
            // Anything may be asked about.
            Err(_) if verb.is(&ASKING) => {
                sentence.other.iter().rfind(|word| word.is_thing()).copied().unwrap_or(last)
            }
            noun => noun?,
        };
        // The game would drop the thing, for want of anywhere better.
        if action.transfer == Transfer::Placing && noun.is_thing() && !reach.is_in_reach(noun) {
            return Err(Reason::Absent(noun.text));
        }
        // No rule can match a topic that is not a thing, so one for "any other topic" would miss it.
        let is_catch_all =
            |rule: &Rule| rule.instrument == Slot::Anything && rule.function == "null";
        if verb.is(&ASKING)
            && !noun.is_thing()
            && reach.0.rules(verb.meaning).any(is_catch_all)
            && reach.0.rules(verb.meaning).all(|rule| rule.instrument != Slot::Person)
        {
            return Err(Reason::UnknownTopic(noun));
        }
        let link = sentence.after.iter().find(|it| it.is_particle(&[Particle::With, Particle::At]));
        action.other = Some((link.map_or("with", |word| word.text), noun));
        Ok(action)
    }

    pub(super) fn targets(self, sentence: &Sentence<'a>) -> Result<Vec<Target<'a>>, Reason<'a>> {
        let words = self.reach.0;
        let except = sentence.except.iter().map(|phrase| Ok(self.noun(phrase)?.0));
        let except = except.collect::<Result<Vec<_>, _>>()?;
        let mut targets = Vec::new();
        for phrase in &sentence.things {
            let (noun, is_plural) = self.noun(phrase)?;
            match is_plural.then(|| self.members(noun, &except)).flatten() {
                Some(members) => {
                    let named = |it| Some((words.name_of(it)?, Some(it)));
                    targets.extend(members.into_iter().filter_map(named));
                }
                None if except.is_empty() => targets.push((noun, self.packed(noun)?)),
                None => return Err(Reason::StrayExcept),
            }
        }
        if targets.is_empty() { Err(Reason::NothingLeft) } else { Ok(targets) }
    }

    /// The command for one target, after any that take its things out of their containers.
    pub(super) fn commands(self, (noun, object): Target<'a>) -> Vec<String> {
        let is_from = self.transfer == Transfer::Taking && self.other.is_some();
        let mut commands = self.unpacking(object.filter(|_| !is_from));
        if self.transfer != Transfer::Taking || commands.is_empty() {
            let mut command = format!("{} {}", self.verb_for(noun), noun.text);
            if let Some((link, other)) = self.other {
                let using = Self { transfer: Transfer::Neither, other: None, ..self };
                commands.extend(self.unpacking(using.packed(other).ok().flatten()));
                command.extend([" ", link, " ", other.text]);
            }
            commands.push(command);
        }
        commands
    }

    /// The parser drops the rest of a line after an insertion or a theft.
    pub(super) fn ends_line(self) -> bool {
        self.other.is_some() && self.transfer != Transfer::Neither
    }

    /// The noun of a phrase, and whether it means every one.
    fn noun(self, phrase: &[Word<'a>]) -> Result<(Word<'a>, bool), Reason<'a>> {
        let is_all = phrase.first().is_some_and(|word| word.is_particle(&[Particle::All]));
        let phrase = if is_all && phrase.len() > 1 { &phrase[1..] } else { phrase };
        let noun = self.reach.noun(phrase, self.transfer == Transfer::Placing)?;
        Ok((noun, is_all || matches!(noun.meaning, Some(Meaning::Class(_)))))
    }

    /// The objects that "all" or a class stands for, unless the game's own reading will do.
    fn members(self, noun: Word, except: &[Word]) -> Option<Vec<ObjectId>> {
        let (reach, status, other) = (self.reach, self.reach.0.0, self.other.map(|it| it.1));
        let is_named = |words: &[Word], object| words.iter().any(|&it| reach.names(it, object));
        let is_other = |object| is_named(other.as_slice(), object);
        let is_plain = except.is_empty() && !matches!(noun.meaning, Some(Meaning::Kind(_)));
        let mut found: Vec<_> = match (self.transfer, other) {
            (Transfer::Taking, Some(from)) => reach.contents(reach.find(from)?).collect(),
            (Transfer::Taking, None) => {
                let surfaces = status.objects_in_view().filter(|&it| reach.is_surface(it));
                let on_top = surfaces.flat_map(|it| reach.contents(it));
                let on_top: Vec<_> =
                    on_top.filter(|&it| status.can_lift(it) && reach.names(noun, it)).collect();
                if is_plain && on_top.is_empty() {
                    return None;
                }
                status.objects_in_view().filter(|&it| status.can_lift(it)).chain(on_top).collect()
            }
            (Transfer::Placing, _) => {
                let packed =
                    reach.packed(false).filter(|&it| noun.is_thing() && reach.names(noun, it));
                let packed: Vec<_> =
                    packed.filter(|&it| !reach.container_of(it).is_some_and(is_other)).collect();
                if is_plain && packed.is_empty() && other.is_none() {
                    return None;
                }
                let spares_none = |&it: &_| !reach.contents(it).any(|it| is_named(except, it));
                let held = status.carrying().filter(spares_none);
                held.chain(packed).filter(|&it| !status.is_kept(it)).collect()
            }
            _ => return None,
        };
        found.retain(|&it| reach.names(noun, it) && !is_named(except, it) && !is_other(it));
        Some(found)
    }

    /// The object that a noun must mean, if it is in a container and so out of the game's sight.
    fn packed(self, noun: Word<'a>) -> Result<Option<ObjectId>, Reason<'a>> {
        let Self { reach, verb, transfer, other } = self;
        let is_topic = || {
            verb.is(&ASKING)
                || [Builtin::Keep, Builtin::Where].iter().any(|&it| reach.0.runs(verb.meaning, it))
        };
        let is_at_hand = match transfer {
            Transfer::Taking => reach.is_on_floor(noun) || other.is_some(),
            Transfer::Placing => reach.is_held(noun),
            Transfer::Neither => reach.is_held(noun) || reach.is_on_floor(noun) || is_topic(),
        };
        if is_at_hand || !noun.is_thing() {
            return Ok(None);
        }
        let object = reach.packed(transfer == Transfer::Taking).find(|&it| reach.names(noun, it));
        match (object.and_then(|it| reach.container_of(it)), other) {
            (Some(bag), Some((_, other)))
                if transfer == Transfer::Placing && reach.names(other, bag) =>
            {
                Err(Reason::AlreadyInside(noun.text, other.text))
            }
            _ => Ok(object),
        }
    }

    /// The commands that bring an object out of its containers, outermost first.
    fn unpacking(self, object: Option<ObjectId>) -> Vec<String> {
        let (words, bag) = (self.reach.0, object.and_then(|it| self.reach.container_of(it)));
        let command = || {
            let (thing, bag) = (words.name_of(object?)?.text, words.name_of(bag?)?.text);
            Some(format!("{} {thing} from {bag}", words.verb_among(&["get", "take"])?))
        };
        // A box on a table can stay there.
        let outer = bag.and_then(|it| self.reach.container_of(it));
        let packed = bag.filter(|_| !outer.is_some_and(|it| self.reach.is_surface(it)));
        command().map_or(Vec::new(), |command| [self.unpacking(packed), vec![command]].concat())
    }

    /// Looking at a thing examines it, if that would show more. In MUD1 it seldom would:
    /// examining is refused with a joke, and looking at some things is a puzzle's answer.
    fn verb_for(self, noun: Word) -> &'a str {
        let (words, verb) = (self.reach.0, self.verb);
        if !verb.is(&["look", "l"]) || noun.is_direction() || words.has_rule_for(verb.meaning, noun)
        {
            return verb.text;
        }
        let examine = words.meaning("examine");
        let takes_any = words.rules(examine).any(|rule| rule.object == Slot::Something);
        if takes_any || words.has_rule_for(examine, noun) { "examine" } else { verb.text }
    }
}
