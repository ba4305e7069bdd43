//! The words that a world shows to its players.

use crate::{BookId, Span};

/// A block of text. It holds no carriage return or NUL, and does not end in a line feed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Prose {
    /// One paragraph, its source lines joined by spaces, to be wrapped when shown.
    Flowing(String),
    /// Lines to be shown as they are.
    Verbatim(String),
    /// The contents of a `.DBA` file.
    Book(BookId),
}

/// A numbered message from the `*text` section. Of two with one number, the later is used.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Text {
    /// Where its number is written.
    pub span: Span,
    /// The number that rules and exits know it by.
    pub number: u32,
    /// What it says.
    pub prose: Prose,
}

/// A `.DBA` file that a text or a description shows, as it was when the world was loaded.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Book {
    /// The file's name, in lower case and without its ending: `logboo`, `7`.
    pub name: String,
    /// Its lines, or `None` if there is no such file.
    pub contents: Option<String>,
}
