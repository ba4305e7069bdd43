//! Makes the files that `/transcript` and `/export` write, and never replaces one.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{self, PathBuf};

use mudlark_text::{printable, printable_path};

/// How many numbered names are tried for a file that was given none.
const MOST_NAMES: usize = 10_000;

/// Errors are sentences for the player.
pub(super) struct NewFile {
    pub(super) file: File,
    /// As it is shown.
    pub(super) name: String,
    path: PathBuf,
}

impl NewFile {
    pub(super) fn named(name: &str) -> Result<Self, String> {
        let home = || Some(dirs::home_dir()?.join(name.strip_prefix("~/")?));
        Self::create(home().unwrap_or_else(|| name.into())).map_err(|error| explain(name, &error))
    }

    /// `STEM.ENDING`, or else `STEM-2.ENDING` and so on.
    pub(super) fn numbered(stem: &str, ending: &str) -> Result<Self, String> {
        let (mut name, mut number) = (format!("{stem}.{ending}"), 1);
        loop {
            match Self::create(name.clone().into()) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists && number < MOST_NAMES => {
                    number += 1;
                    name = format!("{stem}-{number}.{ending}");
                }
                made => return made.map_err(|error| explain(&name, &error)),
            }
        }
    }

    /// Writes all of the text, or else takes the file away again. Returns its name.
    pub(super) fn fill(mut self, text: &str) -> Result<String, String> {
        let written = self.file.write_all(text.as_bytes()).and_then(|()| self.file.sync_all());
        let Err(error) = written else { return Ok(self.name) };
        let _ = fs::remove_file(&self.path);
        Err(explain(&self.name, &error))
    }

    fn create(path: PathBuf) -> io::Result<Self> {
        let name = printable_path(&path::absolute(&path)?);
        Ok(Self { file: File::create_new(&path)?, name, path })
    }
}

fn explain(name: &str, error: &io::Error) -> String {
    let name = printable(name);
    match error.kind() {
        ErrorKind::AlreadyExists => {
            format!("{name} already exists, and has been left as it is. Choose another name.")
        }
        ErrorKind::NotFound => format!("{name} cannot be made, as there is no such folder."),
        _ => format!("{name} cannot be made: {error}."),
    }
}
