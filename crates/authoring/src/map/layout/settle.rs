//! Eases a finished layout, by moving rooms to where their ties are drawn better.

use std::collections::HashSet;

use super::{Layout, OFFSETS, plus, strain};
use crate::map::bearing::Cell;

const PASSES: usize = 4;

/// The offsets that are tried: those within two cells.
const NEAREST: usize = 24;

/// A room with more ties than this is a hub, which no move would help.
const MOST_TIES: usize = 32;

/// Reworking is dear, so it is spent on pieces of at most so many rooms, and so many in all.
const LARGEST_REWORKED: usize = 80;
const MOST_REWORKED: usize = 1_000;

impl Layout<'_> {
    pub(in crate::map) fn settle(&mut self) {
        let mut reworked = 0;
        for piece in 0..self.members.len() {
            let rooms = self.members[piece].clone();
            let strain = self.ease(&rooms);
            if strain > 0 && rooms.len() <= LARGEST_REWORKED && reworked < MOST_REWORKED {
                reworked += rooms.len();
                self.rework(&rooms, strain);
            }
        }
    }

    /// Nudges the rooms of a piece, and returns the strain that is left.
    fn ease(&mut self, rooms: &[usize]) -> u64 {
        for _ in 0..PASSES {
            if rooms.iter().filter(|&&room| self.nudge(room)).count() == 0 {
                break;
            }
        }
        rooms.iter().map(|&room| u64::from(self.discomfort(room, self.cells[room]))).sum()
    }

    /// Opens each row and column in turn, then closes each, and keeps whatever eases the piece.
    fn rework(&mut self, rooms: &[usize], mut least: u64) {
        for (axis, by) in [((0, 1), 1), ((1, 0), 1), ((0, 1), -1), ((1, 0), -1)] {
            let along = |cell: Cell| cell.0 * axis.0 + cell.1 * axis.1;
            let mut seams: Vec<_> = rooms.iter().map(|&room| along(self.cells[room])).collect();
            seams.sort_unstable();
            seams.dedup();
            for &seam in seams[1..].iter().rev() {
                let before: Vec<_> = rooms.iter().map(|&room| self.cells[room]).collect();
                let shift = |cell| if along(cell) < seam { 0 } else { by };
                let moved = |&cell: &Cell| plus(cell, (axis.0 * shift(cell), axis.1 * shift(cell)));
                let after: Vec<_> = before.iter().map(moved).collect();
                if after.iter().collect::<HashSet<_>>().len() < rooms.len() {
                    continue;
                }
                self.place(rooms, &after);
                match self.ease(rooms) {
                    strain if strain < least => least = strain,
                    _ => self.place(rooms, &before),
                }
            }
        }
    }

    fn place(&mut self, rooms: &[usize], cells: &[Cell]) {
        for &room in rooms {
            self.occupants.remove(&(self.piece_of[room], self.cells[room]));
        }
        for (&room, &cell) in rooms.iter().zip(cells) {
            self.cells[room] = cell;
            self.occupants.insert((self.piece_of[room], cell), room);
        }
    }

    fn nudge(&mut self, room: usize) -> bool {
        let (piece, home) = (self.piece_of[room], self.cells[room]);
        if self.ties_of[room].len() > MOST_TIES {
            return false;
        }
        let now = self.discomfort(room, home);
        if now == 0 {
            return false;
        }
        self.occupants.remove(&(piece, home));
        let nearby = OFFSETS[..NEAREST].iter().map(|&offset| plus(home, offset));
        let free = nearby.filter(|&cell| !self.occupants.contains_key(&(piece, cell)));
        let best = free.map(|cell| (self.discomfort(room, cell), cell)).min();
        let cell = best.filter(|&(then, _)| then < now).map_or(home, |(_, cell)| cell);
        self.cells[room] = cell;
        self.occupants.insert((piece, cell), room);
        cell != home
    }

    /// The strain on a room's ties within its piece, if it were in `cell`.
    fn discomfort(&self, room: usize, cell: Cell) -> u32 {
        let piece = self.piece_of[room];
        let ties = self.ties_of[room].iter().map(|&index| &self.ties[index]);
        let ties = ties.filter(|tie| tie.ends.iter().all(|&end| self.piece_of[end] == piece));
        let strains = ties.map(|tie| {
            let ends = tie.ends.map(|end| if end == room { cell } else { self.cells[end] });
            strain(tie, ends, |cell| self.occupants.contains_key(&(piece, cell)))
        });
        strains.fold(0, u32::saturating_add)
    }
}
