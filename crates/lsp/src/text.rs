//! A file as an editor holds it, with the characters that the loader drops.

use std::ops;

use encoding_rs::{UTF_8, WINDOWS_1252};
use mudlark_muddl::printable;

use crate::protocol::{Position, Range};

pub(crate) struct Text {
    whole: String,
    line_starts: Vec<usize>,
}

/// The column of each byte of a line as the loader reads it.
pub(crate) enum Columns {
    /// Each byte is a column, and there are so many.
    Plain(usize),
    /// Those that its character takes up. Last is the line's end.
    Listed(Vec<ops::Range<usize>>),
}

impl Columns {
    pub(crate) fn of_byte(&self, byte: usize) -> usize {
        match self {
            Self::Plain(length) => byte.min(*length),
            Self::Listed(columns) => columns[byte.min(columns.len() - 1)].start,
        }
    }

    /// The end of what is before a byte, which leaves out anything dropped between the two.
    pub(crate) fn before_byte(&self, byte: usize) -> usize {
        match self {
            Self::Listed(columns) if (1..columns.len()).contains(&byte) => columns[byte - 1].end,
            _ => self.of_byte(byte),
        }
    }

    pub(crate) fn byte_at(&self, column: usize) -> usize {
        match self {
            Self::Plain(length) => column.min(*length),
            Self::Listed(columns) => columns.partition_point(|it| it.start < column),
        }
    }
}

/// On one line, with one space for each gap, and no longer than `most` bytes.
pub(crate) fn shown(text: &str, most: usize) -> String {
    let text = &text[..text.floor_char_boundary(most)];
    printable(&text.split_whitespace().collect::<Vec<_>>().join(" "))
}

pub(crate) fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_' || letter == '$'
}

impl Text {
    pub(crate) fn new(whole: String) -> Self {
        let line_end = if whole.contains('\n') { '\n' } else { '\r' };
        let later = whole.match_indices(line_end).map(|(at, _)| at + 1);
        Self { line_starts: std::iter::once(0).chain(later).collect(), whole }
    }

    /// Chooses an encoding as the loader does.
    pub(crate) fn decode(bytes: &[u8]) -> Self {
        let encoding = if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
        Self::new(encoding.decode(bytes).0.into_owned())
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.whole
    }

    pub(crate) fn line_count(&self) -> usize {
        self.line_starts.len()
    }

    /// Without its line end. It is empty if there is no such line.
    pub(crate) fn line(&self, number: usize) -> &str {
        let [start, end] = [number, number.saturating_add(1)].map(|it| self.start_of(it));
        self.whole[start..end].trim_end_matches(['\r', '\n'])
    }

    fn start_of(&self, line: usize) -> usize {
        self.line_starts.get(line).copied().unwrap_or(self.whole.len())
    }

    /// Each character of a line as the loader reads it, with its column. Last is the line's end.
    pub(crate) fn loaded_characters(&self, line: usize) -> impl Iterator<Item = (char, usize)> {
        let mut next = 0;
        self.line(line).chars().chain(['\n']).filter_map(move |letter| {
            let column = next;
            next += letter.len_utf16();
            match letter {
                '\0' | '\r' | '\x0c' | '\x1a' | '\u{feff}' => None,
                '\u{a0}' => Some((' ', column)),
                _ => Some((letter, column)),
            }
        })
    }

    pub(crate) fn columns(&self, line: usize) -> Columns {
        let text = self.line(line);
        if text.bytes().all(|it| matches!(it, b' '..=b'~' | b'\t')) {
            return Columns::Plain(text.len());
        }
        let mut columns = Vec::new();
        for (letter, column) in self.loaded_characters(line) {
            columns.resize(columns.len() + letter.len_utf8(), column..column + letter.len_utf16());
        }
        Columns::Listed(columns)
    }

    /// The bytes of a range. What is past the end of a line is at its end.
    pub(crate) fn bytes(&self, range: Range) -> ops::Range<usize> {
        let [start, end] = [range.start, range.end].map(|Position { line, character }| {
            let mut column = 0;
            let before = self.line(line).chars().take_while(|letter| {
                column += letter.len_utf16();
                column <= character
            });
            self.start_of(line) + before.map(char::len_utf8).sum::<usize>()
        });
        start..end
    }

    /// The run of such characters that touches a position, which may be empty.
    pub(crate) fn word_at(&self, at: Position, is_in_word: fn(char) -> bool) -> (Range, &str) {
        let (line, cursor) = (self.line(at.line), self.bytes(Range { start: at, end: at }).start);
        let (before, after) = line.split_at(cursor - self.start_of(at.line));
        let start = before.trim_end_matches(is_in_word).len();
        let end = line.len() - after.trim_start_matches(is_in_word).len();
        let position = |byte| Position { character: line[..byte].encode_utf16().count(), ..at };
        (Range { start: position(start), end: position(end) }, &line[start..end])
    }

    /// The text with each range replaced. They are in order, and apart.
    pub(crate) fn edited<'e>(&self, edits: impl IntoIterator<Item = (Range, &'e str)>) -> Self {
        let (mut whole, mut copied) = (String::with_capacity(self.whole.len()), 0);
        for (range, new) in edits {
            let bytes = self.bytes(range);
            whole.extend([self.whole.get(copied..bytes.start).unwrap_or_default(), new]);
            copied = bytes.end;
        }
        Self::new(whole + &self.whole[copied..])
    }
}
