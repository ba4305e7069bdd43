//! Cursors over a world's text: its sections, their lines, and the lines' fields; and the
//! statements of a `.muddl` file's entries.

pub(super) mod advice;
mod cursor;
mod fields;
mod headings;
mod lines;
mod outline;
pub(super) mod quotes;
mod statements;
mod tokens;

use super::Report;
use crate::Span;
use crate::code::Code;
pub(super) use cursor::Cursor;
pub(super) use fields::{Field, Fields, HALF_WORD, PROPS, Usage};
pub(super) use headings::Heading;
pub(super) use lines::{Line, Lines};
pub(crate) use outline::{may_open_a_world, outline};
pub(super) use statements::{Statement, statements};
pub(super) use tokens::{Shape, Token};

pub(crate) struct Section<'a> {
    pub(crate) report: &'a Report<'a>,
    pub(crate) heading: Heading,
    /// Where the heading is written.
    pub(crate) span: Span,
    /// The rest of the heading's line.
    pub(crate) arguments: Fields<'a>,
    pub(crate) lines: Lines<'a>,
    /// Whether it may hold the lines of a section that has lost its heading.
    pub(crate) may_overrun: bool,
}

impl<'a> Section<'a> {
    /// The fields after the heading, which may be on the next line.
    pub(crate) fn arguments(&mut self, wanted: impl Fn(Shape) -> bool) -> Fields<'a> {
        let mut below = self.lines.clone();
        if self.arguments.peek().is_none()
            && let Some(line) = below.next()
            && line.fields().take_if(wanted).is_some()
            && line.fields().nth(1).is_none()
        {
            self.lines = below;
            return line.fields();
        }
        self.arguments
    }

    /// The highest number that the heading allows its entries.
    pub(crate) fn highest(&mut self, usage: Usage) -> i64 {
        let mut fields = self.arguments(|shape| matches!(shape, Shape::Number(_)));
        if self.report.is_modern {
            return i64::MAX;
        }
        let highest = fields.bounded(usage.field("the highest number"), 0..=i64::MAX);
        highest.inspect(|_| fields.end()).unwrap_or(i64::MAX)
    }

    /// Checks an entry's number against the heading's. Once is enough for the heading to be blamed.
    pub(crate) fn entry_number(&self, (number, span): (i64, Span), highest: i64) -> u32 {
        let (report, section) = (self.report, self.heading.name());
        if !(0..=HALF_WORD.into()).contains(&number) {
            let message = format!("the number must be from 0 to {HALF_WORD}");
            report.error(Code::OutOfRange, span, &message, "renumber this entry");
        } else if number > highest && report.count_use(Code::OutOfRange, section.into()).is_some() {
            let message = format!("the heading `*{section}` allows numbers up to {highest}");
            let help = format!("raise the heading's number to {number} or more");
            report.error(Code::OutOfRange, span, &message, &help);
        }
        number.clamp(0, HALF_WORD.into()) as u32
    }
}
