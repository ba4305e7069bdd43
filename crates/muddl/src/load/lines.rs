//! The lines of a section, and the structure that their first column gives.

use std::ops::Range;

use super::fields::Fields;
use crate::Span;
use crate::source::Source;

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    /// Without its line end.
    pub(super) text: &'a str,
    /// Its offset in the source.
    pub(super) start: usize,
    /// The length of the TAB that leads it, or of the spaces that stand for one.
    pub(super) indent: usize,
    /// Whether blank lines or comments were skipped to reach it.
    pub(super) after_gap: bool,
}

impl<'a> Line<'a> {
    pub(super) fn is_indented(&self) -> bool {
        self.indent > 0
    }

    /// The line less its indent.
    pub(super) fn body(&self) -> &'a str {
        &self.text[self.indent..]
    }

    pub(super) fn span(&self) -> Span {
        Span::new(self.start + self.indent, self.start + self.text.len())
    }

    pub(super) fn fields(&self) -> Fields<'a> {
        Fields::new(*self)
    }

    /// Whether it has anything but white space and a comment.
    fn has_fields(&self) -> bool {
        !matches!(self.text.trim_ascii_start().as_bytes().first(), None | Some(b';'))
    }
}

#[derive(Clone)]
pub(super) struct Lines<'a> {
    source: &'a Source,
    rest: Range<usize>,
    /// A line that has been looked at and left.
    held: Option<Line<'a>>,
}

impl<'a> Lines<'a> {
    pub(super) fn new(source: &'a Source, range: Range<usize>) -> Self {
        Self { source, rest: range, held: None }
    }

    /// The next line, whatever it holds.
    pub(super) fn next_raw(&mut self) -> Option<Line<'a>> {
        if self.held.is_some() || self.rest.is_empty() {
            return self.held.take();
        }
        let (start, rest) = (self.rest.start, &self.source.text[self.rest.clone()]);
        let text = &rest[..memchr::memchr(b'\n', rest.as_bytes()).unwrap_or(rest.len())];
        self.rest.start += text.len() + 1;
        let indent = match text.as_bytes().first() {
            Some(b'\t') => 1,
            Some(b' ') => self.spaces_for_a_tab(text, start),
            _ => 0,
        };
        Some(Line { text, start, indent, after_gap: false })
    }

    fn spaces_for_a_tab(&self, text: &str, start: usize) -> usize {
        let spaces = text.bytes().take_while(|&byte| byte == b' ').count();
        let file = self.source.file_at(start);
        match text.as_bytes().get(spaces) {
            Some(b'\t') => spaces + 1,
            // Among TABs, a line of spaces or an indented comment is a stray one, and is not text.
            None | Some(b';') if file.has_tabs || spaces < file.indent => 0,
            _ => spaces.min(file.indent),
        }
    }

    /// The next line that may be text: any but a blank one or a comment in column 1.
    pub(super) fn next_text(&mut self) -> Option<Line<'a>> {
        let mut after_gap = false;
        loop {
            let line = self.next_raw()?;
            if line.is_indented() || line.has_fields() {
                return Some(Line { after_gap: after_gap || line.after_gap, ..line });
            }
            after_gap = true;
        }
    }

    /// The next line of text, if it continues the entry above.
    pub(super) fn continuation(&mut self) -> Option<Line<'a>> {
        self.held = self.next_text();
        self.held.take_if(|line| line.is_indented())
    }

    /// Leaves a line to be read again.
    pub(super) fn put_back(&mut self, line: Line<'a>) {
        self.held = Some(line);
    }

    pub(super) fn skip_continuations(&mut self) {
        while self.continuation().is_some() {}
    }
}

/// The lines that have fields.
impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        std::iter::from_fn(|| self.next_text()).find(Line::has_fields)
    }
}
