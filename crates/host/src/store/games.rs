//! Solo games in progress.

use mudlark_engine::Name;
use rusqlite::{Result, Row, params};

use super::Records;

#[derive(Clone, Copy)]
pub(crate) struct GameId(i64);

pub(crate) struct SavedGame {
    /// What tells its world from others of the same name.
    pub(crate) landmarks: String,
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
        let sql = "SELECT landmarks, game, chart FROM games WHERE id = ?";
        let read = |row: &Row| {
            Ok(SavedGame { landmarks: row.get(0)?, game: row.get(1)?, chart: row.get(2)? })
        };
        self.connection.query_row(sql, [id.0], read)
    }

    /// Replaces the game with this `id`, or else adds one.
    pub(crate) fn put_game(
        &self,
        id: Option<GameId>,
        world: &str,
        name: Name,
        SavedGame { landmarks, game, chart }: &SavedGame,
    ) -> Result<GameId> {
        let sql = "REPLACE INTO games (id, world, name, landmarks, game, chart)
            VALUES (?, ?, ?, ?, ?, ?)";
        self.run(sql, params![id.map(|id| id.0), world, name.as_str(), landmarks, game, chart])?;
        Ok(GameId(self.connection.last_insert_rowid()))
    }
}
