//! The `*demons` section.

use std::ops::RangeInclusive;

use super::Loader;
use super::expect::Form;
use super::fields::{Fields, Token};
use super::names::Sort;
use super::sections::Section;
use crate::code::Code;
use crate::{Demon, DemonNoun, LibertyKind, Meaning, Particle};

const DEMON: Form = Form(
    "a demon is: NUMBER VERB NOUN NOUN DELAY [global] [enabled] [always]; a delay is -1, N or LOW-HIGH",
);

impl<'a> Loader<'a> {
    pub(super) fn demons(&mut self, mut section: Section<'a>) {
        let highest =
            self.highest(&mut section, Form("write `*demons HIGHEST`, as in `*demons 9`"));
        for line in section.lines {
            let Some(demon) = self.demon_entry(line.fields(), highest) else { continue };
            let number = demon.number;
            if let Some(replaced) = self.demon_ids.insert(number, self.world.demons.push(demon)) {
                self.world.demons[replaced].enabled = false;
            }
        }
        self.world.census.demons = self.world.demons.len();
    }

    fn demon_entry(&mut self, mut fields: Fields<'a>, highest: i64) -> Option<Demon> {
        let (number, span) = self.number_in(&mut fields, DEMON.field("a demon's number"))?;
        let number = self.up_to(highest, number, span, "demons");
        let verb = self.word_in(&mut fields, DEMON.field("a verb"))?;
        let object = self.word_in(&mut fields, DEMON.field("a noun"))?;
        let instrument = self.word_in(&mut fields, DEMON.field("a second noun"))?;
        let delay = self.delay(&mut fields)?;
        let (verb, object, instrument) =
            (self.verb(verb), self.noun(object), self.noun(instrument));
        let (mut global, mut enabled, mut always) = (false, None, false);
        while let Some(flag) = self.optional(&mut fields) {
            match flag.folded().as_ref() {
                "global" => global = true,
                "enabled" => enabled = Some((flag.span, global)),
                "always" => always = true,
                _ => {
                    self.unknown_keyword(flag, "a demon's flag", &["global", "enabled", "always"]);
                    return None;
                }
            }
        }
        match enabled {
            Some((span, _)) if !global => {
                let message = "only a global demon can be running when the game begins";
                self.report.add_error(Code::MissingField, span, message, "put `global` before it");
            }
            Some((span, false)) => self.take_liberty(LibertyKind::FlagOrder, span),
            _ => {}
        }
        let (verb, object, instrument, enabled) = (verb?, object?, instrument?, enabled.is_some());
        Some(Demon { span, number, verb, object, instrument, delay, global, enabled, always })
    }

    fn noun(&mut self, token: Token<'a>) -> Option<DemonNoun> {
        let word = self.word(token, Sort::Noun)?.newest;
        match self.world.words[word].meaning {
            Meaning::Class(class) => Some(DemonNoun::Class(class)),
            Meaning::Kind(kind) => Some(DemonNoun::Kind(kind)),
            Meaning::Particle(Particle::None) => Some(DemonNoun::None),
            Meaning::Particle(Particle::Whichever) => Some(DemonNoun::Whichever),
            _ => self.wrong_kind(token, word, Sort::Noun),
        }
    }

    fn delay(&mut self, fields: &mut Fields<'a>) -> Option<RangeInclusive<i32>> {
        const LONGEST: i32 = 1_000_000_000;
        let low = self.bounded(fields, DEMON.field("the delay"), -LONGEST..=LONGEST)?;
        // The dash of a range reads as the sign of its second number.
        let Some(dashed) = fields.peek().filter(|next| next.text.starts_with('-')) else {
            return Some(low..=low);
        };
        fields.next();
        let high = dashed.number().and_then(|number| i32::try_from(-number).ok());
        high.filter(|high| (low + 1..=LONGEST).contains(high)).map(|high| low..=high).or_else(
            || {
                let message =
                    format!("the end of this range must be from {} to {LONGEST}", low + 1);
                self.report.error(
                    Code::OutOfRange,
                    dashed.span,
                    message,
                    "put the lower number first",
                )
            },
        )
    }
}
