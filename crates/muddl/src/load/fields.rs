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
    has_capitals: bool,
}

impl<'a> Token<'a> {
    /// The part that counts, in lower case, which it nearly always is already.
    #[inline]
    pub(super) fn folded(&self) -> Cow<'a, str> {
        const SIGNIFICANT: usize = 127;
        let text = &self.text[..self.text.floor_char_boundary(SIGNIFICANT)];
        if self.has_capitals { text.to_ascii_lowercase().into() } else { text.into() }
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
        let mut start = self.at;
        let (shape, (end, sorts)) = loop {
            let then = |test: fn(&u8) -> bool| bytes.get(start + 1).is_some_and(test);
            match *bytes.get(start)? {
                b'\t' => {}
                b'0'..=b'9' => {
                    let run @ (end, sorts) = run(bytes, start, IN_NAME);
                    let number = || Shape::Number(magnitude(&bytes[start..end]));
                    break (if sorts == DIGIT { number() } else { Shape::Name }, run);
                }
                b'.' if then(u8::is_ascii_alphabetic) => {
                    break (Shape::Command, run(bytes, start, IN_NAME));
                }
                b'.' => {}
                first if SORTS[usize::from(first)] != 0 => {
                    break (Shape::Name, run(bytes, start, IN_NAME));
                }
                b';' => return None,
                sign @ (b'-' | b'+') if then(u8::is_ascii_digit) => {
                    let run @ (end, _) = run(bytes, start + 1, DIGIT);
                    let size = magnitude(&bytes[start + 1..end]);
                    break (Shape::Number(if sign == b'-' { -size } else { size }), run);
                }
                b'(' => break (Shape::Mark(b'<'), (start + 1, 0)),
                b')' => break (Shape::Mark(b'>'), (start + 1, 0)),
                mark @ (b'<' | b'>' | b'[' | b']' | b'~' | b'%') => {
                    break (Shape::Mark(mark), (start + 1, 0));
                }
                _ => {}
            }
            start += 1;
        };
        self.at = end;
        let span = Span::new(self.line.start + start, self.line.start + end);
        let has_capitals = sorts & CAPITAL != 0;
        Some(Token { shape, text: &self.line.text[start..end], span, has_capitals })
    }
}

const DIGIT: u8 = 1;
const CAPITAL: u8 = 2;
const OTHER_LETTER: u8 = 4;
const IN_NAME: u8 = DIGIT | CAPITAL | OTHER_LETTER;

/// The sort of each byte. All beyond ASCII are letters, so no token ends inside a character.
static SORTS: [u8; 256] = {
    let (mut sorts, mut byte) = ([0; 256], 0);
    while byte < sorts.len() {
        sorts[byte] = match byte as u8 {
            b'0'..=b'9' => DIGIT,
            b'A'..=b'Z' => CAPITAL,
            b'a'..=b'z' | b'.' | b'$' | 0x80.. => OTHER_LETTER,
            _ => 0,
        };
        byte += 1;
    }
    sorts
};

/// Where a run of bytes of the `wanted` sorts ends, and which sorts it holds.
fn run(bytes: &[u8], mut at: usize, wanted: u8) -> (usize, u8) {
    let mut found = 0;
    while let Some(sort @ 1..) = bytes.get(at).map(|&byte| SORTS[usize::from(byte)] & wanted) {
        found |= sort;
        at += 1;
    }
    (at, found)
}

fn magnitude(digits: &[u8]) -> i64 {
    let append =
        |sum: i64, digit: &u8| sum.saturating_mul(10).saturating_add((digit - b'0').into());
    digits.iter().fold(0, append)
}
