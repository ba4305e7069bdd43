//! What only a served world's store is used for: bans, and changes made while its server runs.

use std::path::{Path, PathBuf};
use std::{fs, io};

use mudlark_engine::Name;
use rusqlite::Result;

use super::{Account, Fault, Records, Store, StoreError, create_private};
use crate::server::Ban;

const PREFIX: &str = "served-";
const SUFFIX: &str = ".sqlite";

/// An operator's change, as it now stands.
#[derive(Debug)]
pub(crate) enum Notice {
    /// With `None`, it was deleted.
    Persona(Name, Option<Account>),
    Bans(Vec<Ban>),
}

impl Store {
    pub(crate) fn served(data: &Path, realm: &str) -> Result<Self, StoreError> {
        Self::open(data.join(format!("{PREFIX}{realm}{SUFFIX}")), realm)
    }

    /// The realms that have been served from a data folder, in order.
    pub(crate) fn served_realms(data: &Path) -> Vec<String> {
        let files = fs::read_dir(data).into_iter().flatten().flatten().map(|it| it.file_name());
        let mut realms: Vec<_> = files
            .filter_map(|it| Some(it.to_str()?.strip_prefix(PREFIX)?.strip_suffix(SUFFIX)?.into()))
            .collect();
        realms.sort();
        realms
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Copies the store as it stands at one moment, to a file that must be new.
    pub(crate) fn back_up(&self, path: &Path) -> Result<(), StoreError> {
        let at_copy = |fault| StoreError { path: PathBuf::from(path), fault };
        let text = path.to_str().ok_or_else(|| io::Error::from(io::ErrorKind::InvalidFilename));
        let text = text.and_then(|text| create_private(path).map(|_| text));
        let text = text.map_err(|error| match error.kind() {
            io::ErrorKind::AlreadyExists => {
                at_copy(Fault::Other("it already exists, and a backup replaces nothing".into()))
            }
            _ => at_copy(error.into()),
        })?;
        self.connection.execute("VACUUM INTO ?", [text]).map(drop).map_err(|error| {
            let _ = fs::remove_file(path);
            at_copy(error.into())
        })
    }

    /// A Unix time as a local date and time.
    pub(crate) fn date(&self, unix_time: i64) -> Option<String> {
        let sql = "SELECT strftime('%Y-%m-%d %H:%M', ?, 'unixepoch', 'localtime')";
        self.connection.query_row(sql, [unix_time], |row| row.get(0)).ok()
    }
}

impl Records<'_> {
    pub(crate) fn bans(&self) -> Result<Vec<Ban>> {
        let targets = self.all("SELECT target FROM bans ORDER BY target", [], |row| row.get(0))?;
        Ok(targets.iter().filter_map(|target: &String| target.parse().ok()).collect())
    }

    /// Returns whether that was a change.
    pub(crate) fn set_ban(&self, ban: Ban, banned: bool) -> Result<bool> {
        let sql = match banned {
            true => "INSERT OR IGNORE INTO bans VALUES (?)",
            false => "DELETE FROM bans WHERE target = ?",
        };
        Ok(self.run(sql, [ban.to_string()])? > 0)
    }

    /// Tells any running server to read a persona again, or else the bans.
    pub(crate) fn post_notice(&self, name: Option<Name>) -> Result<()> {
        self.run("INSERT INTO notices VALUES (?)", [name.as_ref().map(Name::as_str)]).map(drop)
    }

    pub(crate) fn has_notices(&self) -> Result<bool> {
        Ok(!self.all("SELECT 1 FROM notices LIMIT 1", [], |_| Ok(()))?.is_empty())
    }

    pub(crate) fn take_notices(&self) -> Result<Vec<Notice>> {
        let names = self.all("DELETE FROM notices RETURNING name", [], |row| row.get(0))?;
        let read = |name: Option<String>| match name.and_then(|name| name.parse().ok()) {
            Some(name) => Ok(Notice::Persona(name, self.account(name)?)),
            None => Ok(Notice::Bans(self.bans()?)),
        };
        names.into_iter().map(read).collect()
    }
}
