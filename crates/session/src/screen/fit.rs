//! Fits text whose lines were set by its author into a window that is too narrow for them.

use unicode_width::UnicodeWidthStr;

/// A shorter line was ended on purpose, as in a verse.
const FULL_LINE: usize = 50;

pub(super) fn widest_line(text: &str) -> usize {
    text.split('\n').map(UnicodeWidthStr::width).max().unwrap_or(0)
}

/// Joins the lines of each paragraph of prose, so that it can be wrapped afresh. Tables and verses
/// are left alone.
pub(super) fn rejoin(text: &str) -> String {
    let is_prose = |line: &str| !line.trim().contains("  ");
    let mut joined = String::with_capacity(text.len());
    let mut lines = text.split('\n').peekable();
    while let Some(line) = lines.next() {
        let runs_on = |next: &str| line.len() >= FULL_LINE && next.starts_with(char::is_alphabetic);
        joined.extend(match lines.peek() {
            Some(next) if runs_on(next) && is_prose(line) && is_prose(next) => {
                [line.trim_end(), mudlark_text::joint(line.trim_end(), next)]
            }
            Some(_) => [line, "\n"],
            None => [line, ""],
        });
    }
    joined
}
