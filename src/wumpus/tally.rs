//! The tally of hunts played at a terminal, which lasts from one run to the next.
//!
//! Its file has a letter for each hunt. Adding one is a single write, so neither a second window
//! nor a full disk can spoil the others.

use std::fs::{self, OpenOptions};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use mudlark_text::printable_path;

const WON: u8 = b'W';
const LOST: u8 = b'L';
const MOST_HUNTS: u64 = 1_000_000;

pub(crate) struct Tally {
    /// `None` if there is no data folder.
    file: Option<PathBuf>,
    /// As the file had them when it was last read, and any since.
    hunts: Vec<u8>,
    /// How many of the latest are not in the file.
    unwritten: usize,
}

impl Tally {
    pub(crate) fn new(data: Option<&Path>) -> Self {
        Self { file: data.map(|it| it.join("wumpus.tally")), hunts: Vec::new(), unwritten: 0 }
    }

    /// Counts a hunt, and says how the tally stands.
    pub(crate) fn count(&mut self, won: bool) -> String {
        self.hunts.push(if won { WON } else { LOST });
        self.unwritten += 1;
        let mut trouble = String::new();
        if let Some(file) = &self.file {
            match append(file, &self.hunts[self.hunts.len() - self.unwritten..]) {
                Ok(hunts) => (self.hunts, self.unwritten) = (hunts, 0),
                Err(error) => {
                    trouble = format!(" It cannot be kept in {}: {error}.", printable_path(file))
                }
            }
        }
        let wins = self.hunts.iter().filter(|&&hunt| hunt == WON).count();
        format!("Your tally: {wins} won, {} lost.{trouble}", self.hunts.len() - wins)
    }
}

/// Returns all that the file then holds.
fn append(path: &Path, latest: &[u8]) -> io::Result<Vec<u8>> {
    path.parent().map(fs::create_dir_all).transpose()?;
    let mut file = OpenOptions::new().read(true).append(true).create(true).open(path)?;
    let mut hunts = Vec::new();
    (&file).take(MOST_HUNTS).read_to_end(&mut hunts)?;
    if hunts.len() as u64 == MOST_HUNTS || hunts.iter().any(|hunt| ![WON, LOST].contains(hunt)) {
        let reason = "that is not a tally, and has been left as it is";
        return Err(io::Error::new(ErrorKind::InvalidData, reason));
    }
    file.write_all(latest)?;
    Ok([&hunts, latest].concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_windows_add_to_one_tally() {
        let data = tempfile::tempdir().unwrap();
        let [mut first, mut second] = [(); 2].map(|()| Tally::new(Some(&data.path().join("new"))));
        assert_eq!(first.count(true), "Your tally: 1 won, 0 lost.");
        assert_eq!(second.count(false), "Your tally: 1 won, 1 lost.");
        assert_eq!(first.count(true), "Your tally: 2 won, 1 lost.");
    }

    #[test]
    fn a_damaged_file_is_left_alone_and_no_hunt_is_forgotten() {
        let data = tempfile::tempdir().unwrap();
        let (file, mut tally) = (data.path().join("wumpus.tally"), Tally::new(Some(data.path())));
        fs::write(&file, "a shopping list").unwrap();
        assert!(tally.count(true).ends_with("not a tally, and has been left as it is."));
        assert_eq!(fs::read_to_string(&file).unwrap(), "a shopping list");
        fs::write(&file, "WL").unwrap();
        assert_eq!(tally.count(false), "Your tally: 2 won, 2 lost.");
    }
}
