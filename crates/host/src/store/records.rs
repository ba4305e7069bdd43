//! The rows of a store, as values.

use mudlark_engine::{Name, Persona, Role};
use mudlark_muddl::Sex;
use rusqlite::types::{FromSqlError, Type};
use rusqlite::{Connection, OptionalExtension, Params, Result, Row, params};

use crate::session::Preferences;

const SEXES: [(Sex, &str); 2] = [(Sex::Male, "male"), (Sex::Female, "female")];
const ROLES: [(Role, &str); 3] =
    [(Role::Player, "player"), (Role::Wizard, "wizard"), (Role::ArchWizard, "arch-wizard")];

/// A persona, with what the host keeps beside it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Account {
    pub(crate) persona: Persona,
    pub(crate) preferences: Preferences,
    /// A hash.
    pub(crate) password: Option<String>,
}

impl Account {
    pub(crate) fn new(persona: Persona, preferences: Preferences) -> Self {
        Self { persona, preferences, password: None }
    }
}

/// Something to be stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    Put(Account),
    Delete(Name),
    Written { book: String, line: String },
}

/// One realm's records, within whatever transaction is open.
pub(crate) struct Records<'a> {
    pub(super) connection: &'a Connection,
    pub(super) realm: &'a str,
}

impl Records<'_> {
    pub(super) fn run(&self, sql: &str, values: impl Params) -> Result<usize> {
        self.connection.prepare_cached(sql)?.execute(values)
    }

    pub(super) fn all<T>(
        &self,
        sql: &str,
        values: impl Params,
        read: impl FnMut(&Row) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.connection.prepare_cached(sql)?.query_map(values, read)?.collect()
    }

    pub(crate) fn apply(&self, change: &Change) -> Result<()> {
        match change {
            Change::Put(account) => self.put_account(account),
            Change::Delete(name) => self.delete_account(*name),
            Change::Written { book, line } => self.write_in(book, line),
        }
    }

    /// In order of name.
    pub(crate) fn accounts(&self) -> Result<Vec<Account>> {
        self.all("SELECT * FROM personas WHERE realm = ? ORDER BY name", [self.realm], account)
    }

    pub(crate) fn account(&self, name: Name) -> Result<Option<Account>> {
        let sql = "SELECT * FROM personas WHERE realm = ? AND name = ?";
        self.connection.query_row(sql, [self.realm, name.as_str()], account).optional()
    }

    pub(crate) fn put_account(&self, account: &Account) -> Result<()> {
        let Account { persona, preferences, password } = account;
        let sql = "REPLACE INTO personas (realm, name, sex, score, strength, dexterity, stamina,
            max_stamina, games, saved_at, role, qualified, wizard_mode, invisible, brief, ignoring,
            plain, classic, password) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
        let values = params![
            self.realm,
            persona.name.as_str(),
            spell(&SEXES, persona.sex),
            persona.score,
            persona.strength,
            persona.dexterity,
            persona.stamina,
            persona.max_stamina,
            persona.games,
            persona.saved_at,
            spell(&ROLES, persona.role),
            persona.qualified,
            persona.wizard_mode,
            persona.invisible,
            persona.brief,
            persona.ignoring,
            preferences.plain,
            preferences.classic,
            password,
        ];
        self.run(sql, values).map(drop)
    }

    pub(crate) fn delete_account(&self, name: Name) -> Result<()> {
        let sql = "DELETE FROM personas WHERE realm = ? AND name = ?";
        self.run(sql, [self.realm, name.as_str()]).map(drop)
    }

    /// Each line that players have written, with its book, oldest first.
    pub(crate) fn books(&self) -> Result<Vec<(String, String)>> {
        let sql = "SELECT book, line FROM books WHERE realm = ? ORDER BY position";
        self.all(sql, [self.realm], |row| Ok((row.get(0)?, row.get(1)?)))
    }

    fn write_in(&self, book: &str, line: &str) -> Result<()> {
        let sql = "INSERT INTO books (realm, book, line) VALUES (?, ?, ?)";
        self.run(sql, [self.realm, book, line]).map(drop)
    }

    /// Whoever played last.
    pub(crate) fn latest_player(&self) -> Result<Option<Name>> {
        let sql =
            "SELECT * FROM personas WHERE realm = ? ORDER BY saved_at DESC, rowid DESC LIMIT 1";
        Ok(self.all(sql, [self.realm], account)?.pop().map(|account| account.persona.name))
    }
}

fn account(row: &Row) -> Result<Account> {
    let name = row.get::<_, String>("name")?.parse().map_err(|_| unreadable())?;
    let mut persona = Persona::new(name, read(&SEXES, row, "sex")?);
    persona.score = row.get("score")?;
    persona.strength = row.get("strength")?;
    persona.dexterity = row.get("dexterity")?;
    persona.stamina = row.get("stamina")?;
    persona.max_stamina = row.get("max_stamina")?;
    persona.games = row.get("games")?;
    persona.saved_at = row.get("saved_at")?;
    persona.role = read(&ROLES, row, "role")?;
    persona.qualified = row.get("qualified")?;
    persona.wizard_mode = row.get("wizard_mode")?;
    persona.invisible = row.get("invisible")?;
    persona.brief = row.get("brief")?;
    persona.ignoring = row.get("ignoring")?;
    let preferences = Preferences { plain: row.get("plain")?, classic: row.get("classic")? };
    Ok(Account { persona, preferences, password: row.get("password")? })
}

fn spell<T: PartialEq>(spellings: &[(T, &'static str)], value: T) -> Option<&'static str> {
    spellings.iter().find(|(known, _)| *known == value).map(|&(_, spelling)| spelling)
}

fn read<T: Copy>(spellings: &[(T, &str)], row: &Row, column: &str) -> Result<T> {
    let text: String = row.get(column)?;
    let found = spellings.iter().find(|(_, spelling)| *spelling == text);
    found.map(|&(value, _)| value).ok_or_else(unreadable)
}

fn unreadable() -> rusqlite::Error {
    rusqlite::Error::FromSqlConversionFailure(0, Type::Text, FromSqlError::InvalidType.into())
}
