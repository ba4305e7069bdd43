//! Action rules, which are read with the vocabulary and left as drafts for `lowering`.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::Loader;
use super::expect::Form;
use super::fields::{Fields, Shape, Token};
use super::headings::Heading;
use super::lowering::{DraftRule, Target, Value};
use super::names::Sort;
use crate::code::Code;
use crate::functions::{FUNCTIONS, Lowering};
use crate::{Builtin, Meaning, Particle, Selector, Slot, Span, closest};

const RULE: Form =
    Form("a rule is: VERB [.COMMAND] SLOT SLOT FUNCTION SELECTOR A B [BROADCAST] [-DEMON]");

static FUNCTION_NAMED: LazyLock<HashMap<&str, (&str, Lowering)>> =
    LazyLock::new(|| FUNCTIONS.iter().map(|&function| (function.0, function)).collect());

pub(super) fn is_function(name: &str) -> bool {
    FUNCTION_NAMED.contains_key(name)
}

impl<'a> Loader<'a> {
    /// Reads on past an unknown name, to find any other fault in the line.
    pub(super) fn rule(&mut self, word: Token<'a>, fields: &mut Fields<'a>) -> Option<()> {
        let verb = self.join_verb(word);
        let command = fields.take_if(|shape| shape == Shape::Command);
        let builtin = command.map_or(Some(None), |name| self.builtin(name, word).map(Some));
        let object = self.word_in(fields, RULE.field("the first slot"))?;
        let instrument = self.word_in(fields, RULE.field("the second slot"))?;
        let function = self.name_in(fields, RULE.field("a function"))?;
        let selector = self.name_in(fields, RULE.field("a selector"))?;
        let (a, b) = (self.value(fields, "the value A")?, self.value(fields, "the value B")?);
        let (broadcast, demon) = self.rule_ending(fields)?;
        let slots = [
            self.slot(object),
            match instrument.number() {
                Some(count) => Some(Slot::Team(self.half_word(count, instrument.span))),
                None => self.slot(instrument),
            },
        ];
        let (function, target) = (self.function(function), self.target(selector));
        self.drafts.push(DraftRule {
            span: fields.since(word.span),
            verb,
            builtin: builtin?,
            slots: [(slots[0]?, object.span), (slots[1]?, instrument.span)],
            function: function?,
            target: target?,
            values: [a?, b?],
            broadcast,
            demon,
        });
        Some(())
    }

    fn builtin(&mut self, command: Token<'a>, verb: Token<'a>) -> Option<Builtin> {
        let name = &command.folded()[1..];
        if let Ok(index) = Builtin::ALL.binary_search_by_key(&name, |builtin| builtin.name()) {
            return Some(Builtin::ALL[index]);
        }
        match name {
            // In 1986 this verb became the `universal` word, which is how the engine knows it.
            "shout" if self.is_1984() => {
                self.declare(verb, Meaning::Particle(Particle::Shout));
                return Some(Builtin::Say);
            }
            "nopassword" if self.is_1984() => return Some(Builtin::Password),
            "shout" | "nopassword" if self.partial.contains(&Heading::Combat) => return None,
            _ if self.report.is_deaf() => return None,
            _ => {}
        }
        let help = match closest(name, Builtin::ALL.iter().map(|builtin| builtin.name())) {
            Some(guess) => format!("did you mean `.{guess}`?"),
            None => "leave it out, if the rule's function does all that is needed".to_owned(),
        };
        let message = format!("there is no built-in command {}", command.quoted());
        self.report.error(Code::UnknownCommand, command.span, message, help)
    }

    fn slot(&mut self, token: Token<'a>) -> Option<Slot> {
        let word = self.word(token, Sort::Slot)?.newest;
        let word = &self.world.words[word];
        Some(match word.meaning {
            Meaning::Class(class) => Slot::Class(class),
            Meaning::Particle(Particle::None) => Slot::None,
            Meaning::Particle(Particle::Person) => Slot::Person,
            Meaning::Particle(Particle::Something) => Slot::Something,
            Meaning::Particle(Particle::Anything) => Slot::Anything,
            // The original marks an object's synonym with the value that also stands for `person`.
            Meaning::Kind(_) if word.synonym_of.is_some() => Slot::Person,
            _ => Slot::Never,
        })
    }

    fn function(&mut self, token: Token<'a>) -> Option<&'static (&'static str, Lowering)> {
        FUNCTION_NAMED.get(token.folded().as_ref()).or_else(|| {
            (!self.report.is_deaf()).then_some(())?;
            let help = match closest(token.text, FUNCTIONS.iter().map(|(name, _)| *name)) {
                Some(guess) => format!("did you mean `{guess}`?"),
                None => RULE.0.to_owned(),
            };
            let message = format!("there is no function {}", token.quoted());
            self.report.error(Code::UnknownFunction, token.span, message, help)
        })
    }

    fn target(&mut self, token: Token<'a>) -> Option<Target> {
        const KEYWORDS: [&str; 3] = ["null", "first", "second"];
        if token.is("null") || token.is("first") {
            Some(Target::Known(Selector::First))
        } else if token.is("second") {
            Some(Target::Known(Selector::Second))
        } else if self.known(token).is_none()
            && closest(token.text, KEYWORDS).is_some()
            && !self.partial.contains(&Heading::Vocabulary)
        {
            self.unknown_keyword(token, "a selector", &KEYWORDS);
            None
        } else {
            Some(Target::FirstOf(self.kind(token)?, token.span))
        }
    }

    /// The outer `None` means that the line cannot be read on; the inner, that a room is unknown.
    fn value(&mut self, fields: &mut Fields<'a>, name: &'static str) -> Option<Option<Value>> {
        let token = self.any(fields, RULE.field(name))?;
        if let Some(number) = token.number() {
            return Some(Some(Value::Number(self.half_word(number, token.span), token.span)));
        }
        let place = self.destination(token, fields, RULE.field(name))?;
        Some(place.map(|place| Value::Place(place, fields.since(token.span))))
    }

    /// The broadcast's number and the demon's.
    #[expect(clippy::type_complexity, reason = "a pair of optional numbers with their places")]
    fn rule_ending(
        &mut self,
        fields: &mut Fields<'a>,
    ) -> Option<(Option<(u32, Span)>, Option<(u32, Span)>)> {
        let mut broadcast = None;
        while let Some(token) = self.optional(fields) {
            let is_demon = token.text.starts_with('-');
            let number = token.number().filter(|_| is_demon || broadcast.is_none());
            let wanted =
                RULE.field(if broadcast.is_none() { "a text or a demon" } else { "a demon" });
            let number = number.or_else(|| self.wrong_field(token, wanted))?;
            let numbered = Some((self.half_word(number.abs(), token.span), token.span));
            if is_demon {
                return Some((broadcast, numbered));
            }
            broadcast = numbered;
        }
        Some((broadcast, None))
    }
}
