//! Everything that outlasts a run, in SQLite: personas, books, solo games and bans.
//!
//! Solo play and each served world have a file of their own, with the same schema. A commit
//! returns only when it is on disk. A file that cannot be trusted is refused, and left as it is.

mod games;
mod records;
mod served;
#[cfg(test)]
mod tests;

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use mudlark_muddl::printable;
use rusqlite::{Connection, ErrorCode, Transaction, TransactionBehavior};

pub(crate) use games::{GameId, SavedGame};
pub(crate) use records::{Account, Change, Records};
pub(crate) use served::Notice;

/// Each takes a store from the version that is its position to the next. Never edit one.
const MIGRATIONS: &[&str] = &[include_str!("version-1.sql"), include_str!("version-2.sql")];
/// "lark", which marks a database as ours.
const APPLICATION_ID: i64 = 0x6c61_726b;
/// How long to wait for another program to finish writing.
const PATIENCE: Duration = Duration::from_secs(2);

/// Why a store cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("{} {fault}", printable(&path.to_string_lossy()))]
pub struct StoreError {
    path: PathBuf,
    pub(crate) fault: Fault,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error("is damaged ({}). It has been left as it is: put back a backup, or move it aside", printable(.0))]
    Damaged(String),
    #[error("is locked by another program. Close that and try again")]
    Locked,
    #[error(
        "is read-only, or its folder is. Make it writable, or choose another folder with --data"
    )]
    ReadOnly,
    #[error("was made by a newer mudlark (store version {0}). Upgrade to use it")]
    Newer(i64),
    #[error("cannot be written, as the disk is full")]
    Full,
    #[error("is in use: {0}")]
    InUse(String),
    #[error("cannot be used: {0}")]
    Other(String),
}

impl From<rusqlite::Error> for Fault {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => Self::Locked,
            Some(ErrorCode::ReadOnly | ErrorCode::PermissionDenied) => Self::ReadOnly,
            Some(ErrorCode::DiskFull) => Self::Full,
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase | ErrorCode::Unknown)
            | None => Self::Damaged(error.to_string()),
            Some(_) => Self::Other(error.to_string()),
        }
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => Self::ReadOnly,
            io::ErrorKind::StorageFull => Self::Full,
            io::ErrorKind::AlreadyExists | io::ErrorKind::NotADirectory => {
                Self::Other("there is a file where a folder should be".into())
            }
            _ => Self::Other(error.to_string()),
        }
    }
}

/// The records of one realm, in one file.
pub(crate) struct Store {
    connection: Connection,
    path: PathBuf,
    realm: String,
}

/// The sole right to something in a store. It ends with this value, or with the process.
pub(crate) struct Lease {
    _locked: File,
}

impl Store {
    pub(crate) fn solo(data: &Path, realm: &str) -> Result<Self, StoreError> {
        Self::open(data.join("solo.sqlite"), realm)
    }

    fn open(path: PathBuf, realm: &str) -> Result<Self, StoreError> {
        match connect(&path) {
            Ok(connection) => Ok(Self { connection, path, realm: realm.to_owned() }),
            Err(fault) => Err(StoreError { path, fault }),
        }
    }

    pub(crate) fn error(&self, fault: impl Into<Fault>) -> StoreError {
        StoreError { path: self.path.clone(), fault: fault.into() }
    }

    /// Takes the right to `what`, or fails with `rival` as the reason.
    pub(crate) fn lease(&self, what: &str, rival: &str) -> Result<Lease, StoreError> {
        let folder = self.path.with_file_name("locks");
        let file = fs::create_dir_all(&folder)
            .and_then(|()| File::create(folder.join(format!("{what}-{}.lock", self.realm))))
            .map_err(|error| self.error(error))?;
        match file.try_lock() {
            Ok(()) => Ok(Lease { _locked: file }),
            Err(TryLockError::WouldBlock) => Err(self.error(Fault::InUse(rival.to_owned()))),
            Err(TryLockError::Error(error)) => Err(self.error(error)),
        }
    }

    pub(crate) fn read<T>(
        &self,
        query: impl FnOnce(&Records) -> rusqlite::Result<T>,
    ) -> Result<T, StoreError> {
        query(&Records { connection: &self.connection, realm: &self.realm })
            .map_err(|error| self.error(error))
    }

    /// Makes all of the changes or none.
    pub(crate) fn write<T>(
        &self,
        changes: impl FnOnce(&Records) -> rusqlite::Result<T>,
    ) -> Result<T, StoreError> {
        self.read(|records| {
            let transaction = begin(records.connection)?;
            let outcome = changes(records)?;
            transaction.commit().map(|()| outcome)
        })
    }

    /// The Unix time, and the seconds by which local time is ahead. SQLite knows the time zone.
    pub(crate) fn calendar(&self) -> (i64, i32) {
        let query = "SELECT unixepoch(), unixepoch('now', 'localtime') - unixepoch()";
        let now = self.connection.query_row(query, [], |row| Ok((row.get(0)?, row.get(1)?)));
        now.unwrap_or_default()
    }
}

fn begin(connection: &Connection) -> rusqlite::Result<Transaction<'_>> {
    Transaction::new_unchecked(connection, TransactionBehavior::Immediate)
}

fn connect(path: &Path) -> Result<Connection, Fault> {
    match fs::metadata(path) {
        // The superuser could write to it, but somebody meant that nobody should.
        Ok(metadata) if metadata.permissions().readonly() => return Err(Fault::ReadOnly),
        Ok(_) => {}
        Err(_) => {
            path.parent().map(fs::create_dir_all).transpose()?;
            create_private(path)
                .map(drop)
                .or_else(|error| if path.exists() { Ok(()) } else { Err(error) })?;
        }
    }
    let connection = Connection::open(path)?;
    connection.busy_timeout(PATIENCE)?;
    connection.execute_batch("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON")?;
    check_and_migrate(&connection)?;
    Ok(connection)
}

/// A new file for secrets, such as password hashes. On Windows, its folder says who can read it.
pub(crate) fn create_private(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create_new(true).open(path)
}

fn check_and_migrate(connection: &Connection) -> Result<(), Fault> {
    let transaction = begin(connection)?;
    let number = |name| connection.pragma_query_value(None, name, |row| row.get::<_, i64>(0));
    let version = number("user_version")?;
    let is_blank = version == 0 && number("schema_version")? == 0;
    if !is_blank && number("application_id")? != APPLICATION_ID {
        return Err(Fault::Damaged("it is some other program's database".into()));
    }
    let pending = usize::try_from(version).ok().and_then(|version| MIGRATIONS.get(version..));
    let pending = pending.ok_or(Fault::Newer(version))?;
    let verdict: String = connection.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    if verdict != "ok" {
        return Err(Fault::Damaged(verdict));
    }
    pending.iter().try_for_each(|migration| connection.execute_batch(migration))?;
    // With nothing to migrate these are rolled back, having shown that the file can be written.
    connection.pragma_update(None, "application_id", APPLICATION_ID)?;
    connection.pragma_update(None, "user_version", MIGRATIONS.len() as i64)?;
    Ok(if pending.is_empty() { transaction.rollback() } else { transaction.commit() }?)
}
