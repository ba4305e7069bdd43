//! Decides which characters are text, so that nothing loaded, typed or received can move a cursor,
//! forge a line or turn the words around it backwards. It also has the few ways of setting text that
//! several crates need.
//!
//! ```
//! let hostile = "a\x1b[2J\tb\u{202e}é\n";
//! assert_eq!(mudlark_text::printable(hostile), "a�[2J\tb�é�");
//! assert_eq!(mudlark_text::without_codes(hostile), "a[2J\tbé");
//! ```

use std::fmt::Display;
use std::path::Path;

use unicode_width::UnicodeWidthChar;

/// False for a control code, a line separator, a change of direction or a byte order mark.
#[inline]
pub fn is_printable(character: char) -> bool {
    !character.is_control()
        && !matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
}

/// Whether `text` is all printable ASCII, as nearly all is. It is tested a block at a time.
#[inline]
pub fn is_printable_ascii(text: &str) -> bool {
    let all = |bytes: &[u8]| bytes.iter().fold(true, |all, it| all & (b' '..=b'~').contains(it));
    let bytes = text.as_bytes();
    match bytes.last_chunk::<16>() {
        Some(last) => all(last) && bytes.as_chunks::<16>().0.iter().all(|block| all(block)),
        None => all(bytes),
    }
}

/// `text` with each control code but TAB replaced, so that it cannot drive a terminal.
pub fn printable(text: &str) -> String {
    text.replace(is_code, "\u{fffd}")
}

/// The same, but its lines stay apart.
pub fn printable_lines(text: &str) -> String {
    text.lines().map(printable).collect::<Vec<_>>().join("\n")
}

/// A path, as a message may quote it.
pub fn printable_path(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// `text` with each control code but TAB dropped.
pub fn without_codes(text: &str) -> String {
    text.replace(is_code, "")
}

/// What goes between two lines of a paragraph when they are run together: a space, unless the
/// first ends in the middle of a hyphenated word.
pub fn joint(line: &str, next: &str) -> &'static str {
    let is_split = line.strip_suffix('-').is_some_and(|stem| stem.ends_with(char::is_alphanumeric))
        && next.starts_with(char::is_alphanumeric)
        // As in "north- and south-facing".
        && !matches!(next.split(' ').next(), Some("and" | "or" | "nor"));
    if is_split { "" } else { " " }
}

/// The length of the colour code that starts `text`, if one does.
#[inline]
pub fn colour_length(text: &str) -> Option<usize> {
    let parameters = text.strip_prefix("\x1b[")?;
    let end = parameters.trim_start_matches(|c| matches!(c, '0'..=';'));
    Some(text.len() - end.strip_prefix('m')?.len())
}

/// As much of `line` as fits in `width` columns.
pub fn crop(line: &str, width: usize) -> &str {
    let mut used = 0;
    let overflow = line.find(|character: char| {
        used += character.width().unwrap_or(0);
        used > width
    });
    &line[..overflow.unwrap_or(line.len())]
}

/// "1 room", "2 rooms".
pub fn counted<N: Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    format!("{count} {noun}{}", if count == N::from(1) { "" } else { "s" })
}

fn is_code(character: char) -> bool {
    character != '\t' && !is_printable(character)
}

#[test]
fn one_odd_byte_anywhere_is_noticed() {
    for length in 0..40 {
        let text = "~".repeat(length);
        assert!(is_printable_ascii(&text));
        for (position, odd) in (0..=length).zip(["\n", "\x1b", "\x7f", "é"].iter().cycle()) {
            assert!(!is_printable_ascii(&[&text[..position], odd, &text[position..]].concat()));
        }
    }
}
