//! Solo games in progress.

use mudlark_engine::Name;
use rusqlite::{Result, Row, params};

use super::Records;

#[derive(Clone, Copy)]
pub(crate) struct GameId(i64);

pub(crate) struct SavedGame {
    pub(crate) game: String,
    pub(crate) chart: String,
}

impl Records<'_> {
    /// A persona's games in worlds of this name, each with its landmarks, oldest first.
    pub(crate) fn games(&self, world: &str, name: Name) -> Result<Vec<(GameId, String)>> {
        let sql = "SELECT id, landmarks FROM games WHERE world = ? AND name = ? ORDER BY id";
        self.all(sql, [world, name.as_str()], |row| Ok((GameId(row.get(0)?), row.get(1)?)))
    }

    pub(crate) fn game(&self, id: GameId) -> Result<SavedGame> {
        let sql = "SELECT game, chart FROM games WHERE id = ?";
        let read = |row: &Row| Ok(SavedGame { game: row.get(0)?, chart: row.get(1)? });
        self.connection.query_row(sql, [id.0], read)
    }

    /// Replaces the game with this `id`, or else adds one.
    pub(crate) fn put_game(
        &self,
        id: Option<GameId>,
        world: &str,
        name: Name,
        landmarks: &str,
        SavedGame { game, chart }: SavedGame,
    ) -> Result<GameId> {
        let sql = "REPLACE INTO games (id, world, name, landmarks, game, chart)
            VALUES (?, ?, ?, ?, ?, ?)";
        let mut statement = self.connection.prepare(sql)?;
        let values = params![id.map(|id| id.0), world, name.as_str(), landmarks, game, chart];
        for (number, value) in (1_usize..).zip(values) {
            statement.raw_bind_parameter(number, value)?;
        }
        // SQLite has copied the game, which may be huge, and is about to copy it again.
        drop(game);
        statement.raw_execute()?;
        Ok(GameId(self.connection.last_insert_rowid()))
    }
}
