//! Cuts the entries of a `.muddl` file into statements, each with those indented below it.

use std::ops::Range;

use super::tokens::magnitude;
use super::{Cursor, Shape, Token, quotes};
use crate::code::Code;
use crate::load::{Fault, Report};
use crate::{Span, Symbol, limits};

const TAB_STOP: usize = 4;

/// A line, with any further lines that its texts or its lists run on to.
pub(crate) struct Statement<'a> {
    /// Never empty.
    pub(crate) tokens: Vec<Token<'a>>,
    pub(crate) below: Vec<Statement<'a>>,
    indent: usize,
}

impl<'a> Statement<'a> {
    pub(crate) fn cursor(&'a self, report: &'a Report<'a>) -> Cursor<'a> {
        Cursor::new(report, &self.tokens)
    }

    /// A cursor past its first word. `usage` is how this sort of statement is written.
    pub(crate) fn after_keyword(
        &'a self,
        report: &'a Report<'a>,
        usage: &'static str,
    ) -> Cursor<'a> {
        let mut cursor = self.cursor(report);
        cursor.explain(usage);
        cursor.take(self.first().text);
        cursor
    }

    pub(crate) fn is_branch(&self) -> bool {
        ["if", "otherwise", "else"].iter().any(|word| self.first().is(word))
    }

    pub(crate) fn first(&self) -> Token<'a> {
        self.tokens[0]
    }

    /// Without what is below it.
    pub(crate) fn span(&self) -> Span {
        self.first().span.to(self.tokens[self.tokens.len() - 1].span)
    }

    /// With all that is below it.
    pub(crate) fn extent(&self) -> Span {
        self.span().to(self.below.last().map_or(self.span(), Self::extent))
    }

    /// Reports any line below one that can have none.
    pub(crate) fn expect_none_below(&self, report: &Report) -> Option<()> {
        let Some(stray) = self.below.first() else { return Some(()) };
        let message = "this line is indented further than the one above, which takes no more lines";
        report.fail(Code::Indentation, stray.first().span, message, "line the two up")
    }
}

pub(crate) fn statements<'a>(
    report: &'a Report<'a>,
    ranges: &[Range<usize>],
) -> Vec<Statement<'a>> {
    let mut entries = Vec::new();
    for range in ranges {
        let mut scanner =
            Scanner { report, text: &report.source.text[..range.end], at: range.start };
        while scanner.at < range.end && !report.is_muted() {
            if let Some(statement) = scanner.statement() {
                nest(report, &mut entries, statement);
            }
        }
    }
    // A line that has lost its indentation is still a fault of the entry above.
    let is_astray = |it: &&Statement| {
        let is_effect =
            ["say", "now", "reveal", "hide", "score"].iter().any(|word| it.first().is(word));
        it.is_branch() || is_effect || it.first().shape == Shape::Text
    };
    let starts = entries.iter().filter(|it| !is_astray(it));
    report.set_entries(starts.map(|entry| entry.first().span), ranges);
    entries
}

/// Puts a statement below the latest that is indented less.
fn nest<'a>(report: &Report, mut siblings: &mut Vec<Statement<'a>>, statement: Statement<'a>) {
    let mut depth = 0;
    while siblings.last().is_some_and(|last| last.indent < statement.indent) {
        let last = siblings.len() - 1;
        (siblings, depth) = (&mut siblings[last].below, depth + 1);
    }
    let due = siblings.last().map_or(if depth == 0 { 0 } else { statement.indent }, |it| it.indent);
    if statement.indent == due && depth <= limits::NESTING {
        return siblings.push(statement);
    }
    let message = "this line's indentation matches no line above it";
    let help = "line it up with the lines that it belongs among; an entry starts in column 1";
    report.error(Code::Indentation, statement.first().span, message, help);
    report.lose_names(statement.span());
}

struct Scanner<'a> {
    report: &'a Report<'a>,
    /// The source, as far as the entries go. It ends with a line end.
    text: &'a str,
    at: usize,
}

impl<'a> Scanner<'a> {
    /// Reads from the start of a line to the start of another. `None` if there was only a comment.
    fn statement(&mut self) -> Option<Statement<'a>> {
        let (indent, mut tokens) = (indent_of(&self.text[self.at..]), Vec::<Token>::new());
        while let Some(letter) = self.text[self.at..].chars().next() {
            if self.report.is_muted() {
                return None;
            }
            let rest = &self.text[self.at..];
            if letter == '\n' {
                self.at += 1;
                let runs_on =
                    tokens.last().is_some_and(|it| matches!(it.shape, Shape::Mark(b',' | b'/')));
                if !runs_on || indent_of(&rest[1..]) <= indent {
                    break;
                }
            } else if letter == ';' {
                self.comment(tokens.last());
            } else if letter.is_whitespace() {
                self.at += letter.len_utf8();
            } else if self.opens_a_text(letter, tokens.last()) {
                let end = self.end_of_text(indent);
                let text = end.map(|end| self.take(Shape::Text, end - self.at));
                tokens.extend(text.inspect(|&it| self.note_text(it)));
            } else {
                let (shape, length) = shape_of(letter, rest);
                tokens.push(self.take(shape, length));
            }
        }
        (!tokens.is_empty()).then_some(Statement { tokens, below: Vec::new(), indent })
    }

    /// In Inform a semicolon parts two effects, and here that would lose the second.
    fn comment(&mut self, previous: Option<&Token>) {
        const EFFECTS: [&str; 9] =
            ["\"", "say ", "now ", "score ", "reveal ", "hide ", "start ", "end ", "go to "];
        let comment = self.text[self.at..].lines().next().unwrap_or_default();
        let span = Span::new(self.at, self.at + comment.len());
        let is_joined = previous.is_some_and(|it| it.span.end == span.start);
        if is_joined && EFFECTS.iter().any(|it| comment[1..].trim_start().starts_with(it)) {
            let help = "write a comma between effects, or a space before a comment";
            let message = "this is ignored, as `;` begins a comment";
            self.report.add(Fault::warning(Code::IgnoredText, span, message, help));
        }
        self.at += comment.len();
    }

    fn note_text(&self, text: Token) {
        self.report.note(Symbol::Quotation, text.span, None);
        let mut marks = ["[if ", "[one of]", "[line break]", "[paragraph break]"].into_iter();
        if let Some(mark) = marks.find(|it| text.text.contains(it)) {
            let message = format!("a text is shown as it is written, `{}` and all", mark.trim());
            let help = "vary a text by a thing's states or a rule's branches; a blank line parts paragraphs";
            self.report.add(Fault::warning(Code::IgnoredText, text.span, &message, help));
        }
    }

    /// A quote straight after a word or a stop is the end of a text that was never opened.
    fn opens_a_text(&self, letter: char, previous: Option<&Token>) -> bool {
        let is_joined = previous.is_some_and(|it| it.span.range().end == self.at);
        quotes::OPENERS.contains(&letter)
            && !(is_joined && self.text[self.at..].starts_with("\"\n"))
    }

    /// A text may run on through the lines that are indented as far as its statement.
    fn end_of_text(&mut self, indent: usize) -> Option<usize> {
        let rest = &self.text[self.at..];
        let is_outside = |at: usize| {
            let line = &rest[at + 1..];
            indent_of(line) < indent.max(1)
                && !line.trim_start_matches([' ', '\t']).starts_with('\n')
        };
        let closed = quotes::length_until(rest, is_outside);
        if let Ok(length) = closed {
            return Some(self.at + length);
        }
        let end = self.at + closed.err()?;
        quotes::report_unclosed(
            self.report,
            Span::new(self.at, self.at + rest.find('\n').unwrap_or(0)),
        );
        self.report.lose_names(Span::new(self.at, end));
        self.at = end;
        None
    }

    fn take(&mut self, shape: Shape, length: usize) -> Token<'a> {
        let span = Span::new(self.at, self.at + length);
        self.at += length;
        self.report.expand(1, span);
        Token::new(shape, &self.text[span.range()], span)
    }
}

fn indent_of(line: &str) -> usize {
    let blanks = line.bytes().take_while(|&byte| byte == b' ' || byte == b'\t');
    blanks.fold(
        0,
        |width, byte| if byte == b' ' { width + 1 } else { (width / TAB_STOP + 1) * TAB_STOP },
    )
}

/// The shape and length of the token that starts `rest` with `first`.
fn shape_of(first: char, rest: &str) -> (Shape, usize) {
    let in_name = |it: char| it.is_alphanumeric() || it == '_' || it == '$';
    let after = &rest[first.len_utf8()..];
    let length = first.len_utf8() + after.find(|it| !in_name(it)).unwrap_or(after.len());
    let digits = &rest.as_bytes()[usize::from(first == '-')..length];
    if !digits.is_empty() && digits.iter().all(u8::is_ascii_digit) {
        (Shape::Number(if first == '-' { -magnitude(digits) } else { magnitude(digits) }), length)
    } else if in_name(first) {
        (Shape::Name, length)
    } else if first == '.' && length > 1 {
        (Shape::Command, length)
    } else {
        (Shape::Mark(u8::try_from(first).unwrap_or(0)), first.len_utf8())
    }
}
