//! Cuts a line into names, numbers and marks.

use std::borrow::Cow;

use super::lines::Line;
use crate::Span;
use crate::diagnostic::quoted;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    Name,
    /// Saturated, as a verb may have more digits than any integer.
    Number(i64),
    /// A name after a dot.
    Command,
    /// One of `< > [ ] ~ %`. Round brackets count as angle ones.
    Mark(u8),
}

#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub(super) shape: Shape,
    pub(super) text: &'a str,
    pub(super) span: Span,
}

impl<'a> Token<'a> {
    /// The part that counts, in lower case, which it nearly always is already.
    #[inline]
    pub(super) fn folded(&self) -> Cow<'a, str> {
        const SIGNIFICANT: usize = 127;
        let text = &self.text[..self.text.floor_char_boundary(SIGNIFICANT)];
        if text.bytes().any(|byte| byte.is_ascii_uppercase()) {
            text.to_ascii_lowercase().into()
        } else {
            text.into()
        }
    }

    pub(super) fn quoted(&self) -> String {
        quoted(self.text)
    }

    pub(super) fn is(&self, keyword: &str) -> bool {
        self.text.eq_ignore_ascii_case(keyword)
    }

    pub(super) fn number(&self) -> Option<i64> {
        if let Shape::Number(number) = self.shape { Some(number) } else { None }
    }

    /// Whether it could be a vocabulary word, which may be all digits.
    pub(super) fn is_word(&self) -> bool {
        self.shape == Shape::Name || self.text.starts_with(|first: char| first.is_ascii_digit())
    }
}

/// The tokens of a line, up to any comment. Whatever starts no token is filler.
#[derive(Clone, Copy)]
pub(super) struct Fields<'a> {
    pub(super) line: Line<'a>,
    /// The end of the last token taken.
    at: usize,
}

impl<'a> Fields<'a> {
    pub(super) fn new(line: Line<'a>) -> Self {
        Self { line, at: 0 }
    }

    pub(super) fn peek(&self) -> Option<Token<'a>> {
        let mut ahead = *self;
        ahead.next()
    }

    pub(super) fn take_if(&mut self, wanted: impl Fn(Shape) -> bool) -> Option<Token<'a>> {
        let mut ahead = *self;
        let token = ahead.next().filter(|token| wanted(token.shape))?;
        *self = ahead;
        Some(token)
    }

    /// What follows the last token taken.
    pub(super) fn rest(&self) -> &'a str {
        &self.line.text[self.at..]
    }

    /// The empty span just after the last token taken.
    pub(super) fn here(&self) -> Span {
        Span::new(self.line.start + self.at, self.line.start + self.at)
    }

    /// From `first` to the last token taken.
    pub(super) fn since(&self, first: Span) -> Span {
        first.to(self.here())
    }
}

impl<'a> Iterator for Fields<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let bytes = self.line.text.as_bytes();
        let run = |from: usize, belongs: fn(u8) -> bool| {
            from + bytes[from..].iter().take_while(|&&byte| belongs(byte)).count()
        };
        let mut start = self.at;
        let (shape, end) = loop {
            let then = |test: fn(&u8) -> bool| bytes.get(start + 1).is_some_and(test);
            match *bytes.get(start)? {
                b'\t' | b' ' => {}
                b';' => return None,
                b'0'..=b'9' => {
                    let (digits, end) = (run(start, is_digit), run(start, in_name));
                    let number = Shape::Number(magnitude(&bytes[start..digits]));
                    break (if digits == end { number } else { Shape::Name }, end);
                }
                sign @ (b'-' | b'+') if then(u8::is_ascii_digit) => {
                    let end = run(start + 1, is_digit);
                    let size = magnitude(&bytes[start + 1..end]);
                    break (Shape::Number(if sign == b'-' { -size } else { size }), end);
                }
                b'.' if then(u8::is_ascii_alphabetic) => {
                    break (Shape::Command, run(start, in_name));
                }
                b'.' => {}
                b'(' => break (Shape::Mark(b'<'), start + 1),
                b')' => break (Shape::Mark(b'>'), start + 1),
                mark @ (b'<' | b'>' | b'[' | b']' | b'~' | b'%') => {
                    break (Shape::Mark(mark), start + 1);
                }
                first if in_name(first) => break (Shape::Name, run(start, in_name)),
                _ => {}
            }
            start += 1;
        };
        self.at = end;
        let span = Span::new(self.line.start + start, self.line.start + end);
        Some(Token { shape, text: &self.line.text[start..end], span })
    }
}

fn is_digit(byte: u8) -> bool {
    byte.is_ascii_digit()
}

/// Every byte beyond ASCII counts as a letter, so no token ends inside a character.
fn in_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'$' | 0x80..)
}

fn magnitude(digits: &[u8]) -> i64 {
    let append =
        |sum: i64, digit: &u8| sum.saturating_mul(10).saturating_add((digit - b'0').into());
    digits.iter().fold(0, append)
}
