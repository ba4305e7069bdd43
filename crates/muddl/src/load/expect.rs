//! Takes fields of the sorts that a line needs, and says what is wrong when they are not there.

use std::ops::RangeInclusive;

use super::fields::{Fields, Shape, Token};
use super::{Fault, Loader};
use crate::code::Code;
use crate::{LibertyKind, Span, closest};

/// The largest number that fits in half of a PDP-10 word.
pub(super) const HALF_WORD: u32 = (1 << 18) - 1;

/// Props are held in six bits.
pub(super) const PROPS: u64 = 64;

/// A field of some sort of line, as an error should describe it.
#[derive(Clone, Copy)]
pub(super) struct Wanted {
    pub(super) field: &'static str,
    pub(super) form: Form,
}

/// The help that shows how a sort of line is written.
#[derive(Clone, Copy)]
pub(super) struct Form(pub(super) &'static str);

impl Form {
    pub(super) fn field(self, field: &'static str) -> Wanted {
        Wanted { field, form: self }
    }
}

impl<'a> Loader<'a> {
    /// The next field, of any shape.
    pub(super) fn any(&mut self, fields: &mut Fields<'a>, wanted: Wanted) -> Option<Token<'a>> {
        fields.next().or_else(|| {
            let message = format!("the line ends before {}", wanted.field);
            self.report.error(Code::MissingField, fields.here(), message, wanted.form.0)
        })
    }

    pub(super) fn wrong_field<T>(&mut self, token: Token<'a>, wanted: Wanted) -> Option<T> {
        let message = format!("expected {}, but found {}", wanted.field, token.quoted());
        self.report.error(Code::WrongField, token.span, message, wanted.form.0)
    }

    /// A name that is not a number.
    pub(super) fn name_in(&mut self, fields: &mut Fields<'a>, wanted: Wanted) -> Option<Token<'a>> {
        let token = self.any(fields, wanted)?;
        if token.shape == Shape::Name { Some(token) } else { self.wrong_field(token, wanted) }
    }

    /// A vocabulary word, which may be a number.
    pub(super) fn word_in(&mut self, fields: &mut Fields<'a>, wanted: Wanted) -> Option<Token<'a>> {
        let token = self.any(fields, wanted)?;
        if token.is_word() { Some(token) } else { self.wrong_field(token, wanted) }
    }

    pub(super) fn number_in(
        &mut self,
        fields: &mut Fields<'a>,
        wanted: Wanted,
    ) -> Option<(i64, Span)> {
        let token = self.any(fields, wanted)?;
        Some((token.number().or_else(|| self.wrong_field(token, wanted))?, token.span))
    }

    /// A number within `range`.
    pub(super) fn bounded<N>(
        &mut self,
        fields: &mut Fields<'a>,
        wanted: Wanted,
        range: RangeInclusive<N>,
    ) -> Option<N>
    where
        N: TryFrom<i64> + PartialOrd + std::fmt::Display,
    {
        let (number, span) = self.number_in(fields, wanted)?;
        N::try_from(number).ok().filter(|number| range.contains(number)).or_else(|| {
            let (low, high) = range.into_inner();
            let message = format!("{} must be from {low} to {high}", wanted.field);
            self.report.error(Code::OutOfRange, span, message, wanted.form.0)
        })
    }

    /// The 18 bits of a number that the original keeps.
    pub(super) fn half_word(&mut self, number: i64, span: Span) -> u32 {
        let kept = (number & i64::from(HALF_WORD)) as u32;
        if i64::from(kept) != number {
            let message = format!("this number does not fit, and wraps round to {kept}");
            let help = format!("use a number from 0 to {HALF_WORD}");
            self.report.add(Fault::warning(Code::Overflow, span, message, help));
        }
        kept
    }

    /// A prop as written, whose sign is a flag. The original keeps six bits of the rest.
    pub(super) fn prop_in(&mut self, fields: &mut Fields<'a>, wanted: Wanted) -> Option<i64> {
        let (number, span) = self.number_in(fields, wanted)?;
        if number.unsigned_abs() >= PROPS {
            let kept = number.unsigned_abs() % PROPS;
            let message = format!("this prop does not fit, and wraps round to {kept}");
            let help = format!("use a prop from 0 to {}", PROPS - 1);
            self.report.add(Fault::warning(Code::Overflow, span, message, help));
        }
        Some(number)
    }

    /// The next optional field. The original sees one only straight after a TAB.
    pub(super) fn optional(&mut self, fields: &mut Fields<'a>) -> Option<Token<'a>> {
        let before = *fields;
        let token = fields.next()?;
        if before.rest().starts_with('\t') || before.here().start == token.span.start {
            return Some(token);
        }
        if self.spaces_are_tabs(fields) {
            self.take_liberty(LibertyKind::Spaces, before.here());
            return Some(token);
        }
        let help = "put a TAB straight after the previous field, as an editor may have turned \
                    one into a space; or start a comment with `;`";
        self.ignore(token, fields, "no TAB follows the field before it", help);
        None
    }

    /// Whether an editor has plainly turned this line's TABs into spaces.
    pub(super) fn spaces_are_tabs(&self, fields: &Fields<'a>) -> bool {
        let line = fields.line;
        // Searching the whole line for each of its fields would make a long one quadratic.
        let opening = &line.text[..line.text.floor_char_boundary(200)];
        !self.source.file_at(line.start).has_tabs
            || !opening.contains('\t') && (line.is_indented() || opening.trim_end().contains("  "))
    }

    /// Warns of anything left on the line, which the original drops in silence.
    pub(super) fn end_of(&mut self, mut fields: Fields<'a>) {
        if let Some(token) = fields.next() {
            let help = "remove it, or start a comment with `;`";
            self.ignore(token, &mut fields, "the line is already complete", help);
        }
    }

    fn ignore(&mut self, first: Token<'a>, fields: &mut Fields<'a>, why: &str, help: &str) {
        fields.for_each(drop);
        let message = format!("this is ignored, because {why}");
        self.report.add(Fault::warning(Code::IgnoredText, fields.since(first.span), message, help));
    }

    /// Reports a word that is none of `keywords`, and returns the one that was probably meant.
    pub(super) fn unknown_keyword(
        &mut self,
        token: Token<'a>,
        sort: &str,
        keywords: &[&'static str],
    ) -> Option<&'static str> {
        if self.report.is_deaf() {
            return None;
        }
        let guess = closest(token.text, keywords.iter().copied());
        let help = match guess {
            Some(keyword) => format!("did you mean `{keyword}`?"),
            None => format!("the choices are: {}", keywords.join(", ")),
        };
        let message = format!("{} is not {sort}", token.quoted());
        self.report.add_error(Code::UnknownKeyword, token.span, message, help);
        guess
    }
}
