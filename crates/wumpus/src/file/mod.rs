//! Cave files. A cave is groups of room numbers, grouped by brackets or else by lines, and the
//! words around them are decoration.

mod findings;
mod settings;
mod tables;
mod tokens;

pub use findings::Finding;

use crate::{Cave, CaveError, Stock};

/// A cave read from a file, with what looks wrong in it.
#[derive(Clone, Debug)]
pub struct CaveFile {
    cave: Cave,
    stock: Stock,
    first_number: usize,
    findings: Vec<Finding>,
}

/// Why a file is not a cave.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct FileError(String);

fn fault<T>(line: usize, message: &str) -> Result<T, FileError> {
    Err(FileError(format!("line {line}: {message}")))
}

impl From<CaveError> for FileError {
    fn from(error: CaveError) -> Self {
        Self(error.to_string())
    }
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
        Self::read_chosen(name, bytes, None)
    }

    /// As [`read`](Self::read), with a choice, counted from 1, if the file holds several caves.
    pub fn read_chosen(name: &str, bytes: &[u8], choice: Option<usize>) -> Result<Self, FileError> {
        if bytes.len() > Self::MOST_BYTES {
            return Err(FileError("a cave file can be at most 4 MiB".into()));
        }
        let mut text = tokens::without_asides(&encoding_rs::UTF_8.decode(bytes).0)?;
        let settings = settings::take(&mut text)?;
        let mut caves = tables::find(&tokens::read(&text)?);
        let (count, chosen) = (caves.len(), choice.unwrap_or(usize::from(caves.len() == 1)));
        if !(1..=count).contains(&chosen) {
            let caves = mudlark_text::counted(count, "cave");
            let how = format!("add `:1` to `:{count}` to its name to choose, or keep only one");
            return Err(FileError(format!("this file holds {caves}; {how}")));
        }
        let first_number = tables::arrange(&mut caves[chosen - 1], &text)?;
        let (rows, (stock, own)) = (&caves[chosen - 1], settings.of(chosen - 1, count)?);
        if let Some((line, n)) = settings.rooms.iter().find(|it| count == 1 && it.1 != rows.len()) {
            return fault(*line, &format!("`rooms` is {n}, but {} are described", rows.len()));
        }
        let tunnels = rows.iter().map(|it| it.numbers.iter().map(|to| to + 1 - first_number));
        let cave = Cave::new(own.unwrap_or(name), &Vec::from_iter(tunnels.map(Vec::from_iter)))?;
        let findings = findings::find(&cave, rows, first_number, settings.unused);
        Ok(Self { cave, stock, first_number, findings })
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

    /// Unreachable rooms, likely misprints and unused settings, in the order of their lines.
    pub fn findings(&self) -> Vec<Finding> {
        self.findings.clone()
    }
}
