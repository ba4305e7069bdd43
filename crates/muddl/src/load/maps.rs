//! The `*maps` section: a table of terminal codes, then pictures that use them.

use std::sync::Arc;

use foldhash::HashMap;

use super::Loader;
use super::expect::Form;
use super::fields::Shape;
use super::headings::Heading;
use super::lines::{Line, Lines};
use super::sections::Section;
use crate::code::Code;
use crate::{LibertyKind, Span, limits};

/// The size of the original's buffer for a map.
const ORIGINAL_SIZE: usize = 640;

const CODES: Form = Form("write a number N, then N+1 lines such as `|/CODE/`: a key and its code");
const MAP: Form = Form("a map is a room's name, then `%ROOM` or a picture between two `/` lines");

/// What each key in a picture is replaced by.
type Codes<'a> = HashMap<char, &'a str>;

impl<'a> Loader<'a> {
    pub(super) fn maps(&mut self, mut section: Section<'a>) {
        let Some(codes) = self.codes(&mut section) else { return };
        let mut room_left = limits::MAP_BYTES;
        while let Some(line) = section.lines.next() {
            if self.map(line, &mut section.lines, &codes, &mut room_left).is_none() {
                // With one picture astray, there is no telling pictures from names.
                return;
            }
            self.world.census.maps += 1;
        }
    }

    fn codes(&mut self, section: &mut Section<'a>) -> Option<Codes<'a>> {
        let mut fields = section.arguments(|shape| matches!(shape, Shape::Number(_)));
        let (last, span) = self.number_in(&mut fields, CODES.field("the number of codes"))?;
        let (mut codes, mut found) = (Codes::default(), 0);
        while let Some(line) = section.lines.next_raw() {
            let is_due = found <= last;
            let is_comment = line.text.starts_with(';');
            let is_blank = line.text.trim_ascii().is_empty();
            match code(line.text).filter(|_| is_due || !is_comment) {
                Some((key, code)) => {
                    codes.entry(key).or_insert(code);
                    found += 1;
                }
                None if is_blank || line.text.trim_ascii_start().starts_with(';') => {}
                None => {
                    section.lines.put_back(line);
                    break;
                }
            }
        }
        if found - 1 != last && !self.partial.contains(&Heading::Maps) {
            let due = last.saturating_add(1);
            let message = format!("this promises {due} lines of codes, but there are {found}");
            return self.report.error(Code::WrongCount, span, message, CODES.0);
        }
        Some(codes)
    }

    fn map(
        &mut self,
        line: Line<'a>,
        lines: &mut Lines<'a>,
        codes: &Codes<'a>,
        room_left: &mut usize,
    ) -> Option<()> {
        let name = self.name_in(&mut line.fields(), MAP.field("a room's name"))?;
        let room = self.room(name);
        let Some(opening) = lines.next() else {
            return self.report.error(Code::MissingField, name.span, "no map follows", MAP.0);
        };
        let map = if opening.text.starts_with('%') {
            let mut fields = opening.fields();
            fields.next();
            let other = self.name_in(&mut fields, MAP.field("a room's name"))?;
            self.room(other).and_then(|other| self.world.rooms[other].map.clone())
        } else {
            let span = self.picture(opening, lines)?;
            Some(self.draw(span, codes, room_left)?)
        };
        if let Some(room) = room {
            self.world.rooms[room].map = map;
        }
        Some(())
    }

    /// What lies between the first character of `opening` and its next occurrence.
    fn picture(&mut self, opening: Line<'a>, lines: &mut Lines<'a>) -> Option<Span> {
        let delimiter = opening.text.chars().next()?;
        let start = opening.start + delimiter.len_utf8();
        let first = (start, &opening.text[delimiter.len_utf8()..]);
        let rest = std::iter::from_fn(|| lines.next_raw()).map(|line| (line.start, line.text));
        let end =
            [first].into_iter().chain(rest).find_map(|(at, text)| Some(at + text.find(delimiter)?));
        end.map(|end| Span::new(start, end)).or_else(|| {
            let help = format!("end it with a line that holds only `{}`", delimiter.escape_debug());
            let span = Span::new(opening.start, start);
            self.report.error(Code::Unclosed, span, "this map is not closed", help)
        })
    }

    fn draw(&mut self, span: Span, codes: &Codes<'a>, room_left: &mut usize) -> Option<Arc<str>> {
        let mut map = String::new();
        for letter in self.source.text[span.range()].chars() {
            match codes.get(&letter) {
                Some(code) => map.push_str(code),
                None => map.push(letter),
            }
            if map.len() > *room_left {
                let message = format!("the maps come to more than {} MiB", limits::MAP_BYTES >> 20);
                self.report.add_error(Code::Limit, span, message, "shorten their codes");
                return None;
            }
        }
        *room_left -= map.len();
        if map.len() >= ORIGINAL_SIZE {
            self.take_liberty(LibertyKind::LongMap, span);
        }
        Some(map.into())
    }
}

/// The key and the code of a line such as `|/code/ remark`. No room's name has such a delimiter.
fn code(line: &str) -> Option<(char, &str)> {
    let mut letters = line.chars();
    let (key, delimiter) = (letters.next()?, letters.next()?);
    let (code, _remark) = letters.as_str().split_once(delimiter)?;
    let could_be_a_name = delimiter.is_alphanumeric() || delimiter.is_whitespace();
    Some((key, code)).filter(|_| {
        !(could_be_a_name && (key.is_alphabetic() || key == ';' || key.is_whitespace()))
    })
}
