//! Blocks of text wherever they occur, the `.DBA` books, and the `*text` section.

use super::expect::{Form, HALF_WORD};
use super::fields::{Fields, Shape};
use super::lines::Lines;
use super::sections::Section;
use super::{Fault, Loader};
use crate::code::Code;
use crate::{Book, BookId, LibertyKind, Prose, Span, Text, short_name};

const TEXT: Form = Form("a text is a number, a TAB and its words; further lines start with a TAB");

impl<'a> Loader<'a> {
    pub(super) fn texts(&mut self, mut section: Section<'a>) {
        let highest = self.highest(&mut section, Form("write `*text HIGHEST`, as in `*text 100`"));
        while let Some(line) = section.lines.next() {
            let mut fields = line.fields();
            let number = fields.next().filter(|token| token.span.range().start == line.start);
            let Some((number, span)) = number.and_then(|it| Some((it.number()?, it.span))) else {
                if line.is_indented() {
                    let message = "this text has no number";
                    self.report.add_error(Code::MissingField, line.span(), message, TEXT.0);
                } else {
                    self.lost_tab(line);
                }
                section.lines.skip_continuations();
                continue;
            };
            if line.after_gap && !self.world.texts.is_empty() {
                self.take_liberty(LibertyKind::SplitEntry, span);
            }
            let number = self.up_to(highest, number, span, "text");
            let prose = self.prose(fields, &mut section.lines, || number.to_string());
            let id = self.world.texts.push(Text { span, number, prose });
            self.text_ids.insert(number, id);
        }
        self.world.census.text_entries = self.world.texts.len();
        self.world.census.texts = self.text_ids.len();
    }

    /// The highest number that a heading allows its entries.
    pub(super) fn highest(&mut self, section: &mut Section<'a>, form: Form) -> i64 {
        let mut fields = section.arguments(|shape| matches!(shape, Shape::Number(_)));
        let highest = self.bounded(&mut fields, form.field("the highest number"), 0..=i64::MAX);
        highest.inspect(|_| self.end_of(fields)).unwrap_or(i64::MAX)
    }

    /// Checks an entry's number against its heading's. Once is enough for the heading to be blamed.
    pub(super) fn up_to(&mut self, highest: i64, number: i64, span: Span, section: &str) -> u32 {
        if !(0..=HALF_WORD.into()).contains(&number) {
            let message = format!("the number must be from 0 to {HALF_WORD}");
            self.report.add_error(Code::OutOfRange, span, message, "renumber this entry");
        } else if number > highest && self.note_unknown(Code::OutOfRange, section.into()).is_some()
        {
            let message = format!("the heading `*{section}` allows numbers up to {highest}");
            let help = format!("raise the heading's number to {number} or more");
            self.report.add_error(Code::OutOfRange, span, message, help);
        }
        number.clamp(0, HALF_WORD.into()) as u32
    }

    /// The block that follows the fields taken so far. If it is a `?`, `book` names its file.
    pub(super) fn prose(
        &mut self,
        fields: Fields<'a>,
        lines: &mut Lines<'a>,
        book: impl FnOnce() -> String,
    ) -> Prose {
        let first = self.after_the_tab(fields);
        if first.starts_with('?') {
            lines.skip_continuations();
            return Prose::Book(self.book(short_name(&book()), fields.line.span()));
        }
        self.block(first, fields.line.span(), lines)
    }

    pub(super) fn after_the_tab(&self, fields: Fields<'a>) -> &'a str {
        let rest = fields.rest();
        rest.strip_prefix('\t').unwrap_or_else(|| {
            let text = rest.trim_start_matches(' ');
            text.strip_prefix('\t').unwrap_or(text)
        })
    }

    /// The block that starts with `first`, on the line at `span`.
    pub(super) fn block(&mut self, first: &str, span: Span, lines: &mut Lines<'a>) -> Prose {
        let verbatim = if self.is_1984() { Some(first) } else { first.strip_prefix('*') };
        let mut text = std::mem::take(&mut self.scratch);
        text.clear();
        text.push_str(verbatim.unwrap_or(first));
        while let Some(line) = lines.continuation() {
            if line.after_gap {
                self.take_liberty(LibertyKind::SplitEntry, line.span());
            }
            if verbatim.is_some() {
                text.extend(["\n", line.body()]);
            } else if !line.body().is_empty() {
                text.extend([if text.is_empty() { "" } else { " " }, line.body()]);
            }
        }
        let prose = if verbatim.is_some() {
            Prose::Verbatim(text.trim_end_matches('\n').to_owned())
        } else if memchr::memchr(b'\t', text.as_bytes()).is_some() {
            self.take_liberty(LibertyKind::TabInText, span);
            Prose::Flowing(text.replace('\t', " "))
        } else {
            Prose::Flowing(text.clone())
        };
        self.scratch = text;
        prose
    }

    fn book(&mut self, name: String, span: Span) -> BookId {
        if let Some(&id) = self.book_ids.get(&name) {
            return id;
        }
        let file = self.bundle.find(&name, "dba");
        let contents = file.and_then(|file| {
            let text = self.bundle.read_text(file, &mut self.allowance);
            let mut text =
                text.map_err(|it| self.report.add(Fault::from_refusal(it, span))).ok()?;
            text.truncate(text.trim_end_matches('\n').len());
            Some(text)
        });
        let id = self.world.books.push(Book { name: name.clone(), contents });
        self.book_ids.insert(name, id);
        id
    }
}
