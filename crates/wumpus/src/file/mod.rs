//! Cave files: reading the forms that people have, and saying what looks wrong in them.
//!
//! `text` and `json` find rows of numbers, `numbering` decides which room each row describes,
//! and `findings` looks for mistakes in a cave that has been read.

mod findings;
mod json;
mod numbering;
mod text;

pub use findings::Finding;

use crate::{Cave, CaveError, Stock};

/// A cave read from a file, which remembers where each room was written.
#[derive(Clone, Debug)]
pub struct CaveFile {
    cave: Cave,
    stock: Stock,
    first_number: usize,
    lines: Vec<usize>,
}

/// Why a file is not a cave.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{message}", line.map_or(String::new(), |line| format!("line {line}: ")))]
pub struct FileError {
    line: Option<usize>,
    message: String,
}

impl FileError {
    fn at(line: usize, message: impl Into<String>) -> Self {
        Self { line: Some(line), message: message.into() }
    }

    fn overall(message: impl ToString) -> Self {
        Self { line: None, message: message.to_string() }
    }
}

impl From<CaveError> for FileError {
    fn from(error: CaveError) -> Self {
        Self::overall(error)
    }
}

/// A number, and the line that it stands on.
#[derive(Clone, Copy)]
struct Number {
    value: usize,
    line: usize,
}

/// The numbers that describe one room.
struct Row {
    line: usize,
    /// The room's own number, where the file marks it off from the tunnels.
    label: Option<usize>,
    numbers: Vec<Number>,
}

/// What a file holds, before its rows are matched to rooms.
#[derive(Default)]
struct Contents {
    name: Option<String>,
    stock: Stock,
    rows: Vec<Row>,
    /// The column that a header says is the room's own number.
    room_column: Option<usize>,
}

impl CaveFile {
    /// A commented cave for people to edit.
    pub const TEMPLATE: &str = include_str!("template.txt");

    /// The size of the largest file that is read.
    pub const MOST_BYTES: usize = 4 << 20;

    /// Reads a cave, which is called `name` unless the file names it.
    ///
    /// Whether its stock can be dealt is left to [`Stock::check`], as the caller may change it.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self, FileError> {
        if bytes.len() > Self::MOST_BYTES {
            return Err(FileError::overall("a cave file can be at most 4 MiB"));
        }
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let contents = if json::is_json(&text) { json::read(&text)? } else { text::read(&text)? };
        let table = numbering::arrange(contents.rows, contents.room_column)?;
        Ok(Self {
            cave: Cave::new(contents.name.as_deref().unwrap_or(name), &table.tunnels)?,
            stock: contents.stock,
            first_number: table.first_number,
            lines: table.lines,
        })
    }

    /// The cave, with its rooms numbered from 1.
    pub fn cave(&self) -> &Cave {
        &self.cave
    }

    /// The pits, bats and arrows that the file asks for, or else the usual ones.
    pub fn stock(&self) -> Stock {
        self.stock
    }

    /// Whether the file counts rooms from 0, so that each is one higher in play.
    pub fn counts_from_zero(&self) -> bool {
        self.first_number == 0
    }

    /// Unreachable rooms and likely misprints, in the order of their lines.
    pub fn findings(&self) -> Vec<Finding> {
        findings::find(self)
    }
}
