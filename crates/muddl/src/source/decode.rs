//! Turns a file, however it was saved, into plain lines of text.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

/// The text of a file in UTF-8, UTF-16 or Latin-1, with every line ended by one LF.
///
/// NULs, form feeds and Ctrl-Z are dropped, and a no-break space becomes a space.
pub fn decode(bytes: &[u8]) -> String {
    let mut text = String::new();
    append_lines(&mut text, &characters(bytes));
    end_line(&mut text);
    text
}

/// The first half of [`decode`], which leaves carriage returns for [`append_lines`] to drop.
pub(super) fn characters(bytes: &[u8]) -> Cow<'_, str> {
    let is_utf8 = Encoding::utf8_valid_up_to(bytes) == bytes.len();
    // A byte order mark overrides this choice.
    let (mut text, ..) = if is_utf8 { UTF_8 } else { WINDOWS_1252 }.decode(bytes);
    if memchr::memchr(b'\n', text.as_bytes()).is_none() {
        text = text.replace('\r', "\n").into();
    }
    if !text.is_ascii() {
        text = text.replace('\u{a0}', " ").replace('\u{feff}', "").into();
    }
    text
}

pub(super) fn append_lines(out: &mut String, text: &str) {
    const FORM_FEED: u8 = 0x0c;
    const CTRL_Z: u8 = 0x1a;
    let bytes = text.as_bytes();
    let mut returns = memchr::memchr_iter(b'\r', bytes).peekable();
    let mut from = 0;
    out.reserve(text.len());
    for rare in memchr::memchr3_iter(0, FORM_FEED, CTRL_Z, bytes).chain([text.len()]) {
        while let Some(at) = returns.next_if(|&at| at < rare) {
            out.push_str(&text[from..at]);
            from = at + 1;
        }
        out.push_str(&text[from..rare]);
        from = rare + 1;
    }
}

pub(super) fn end_line(text: &mut String) {
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
}
