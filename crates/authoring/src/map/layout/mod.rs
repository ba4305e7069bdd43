//! Sets rooms on a grid by their compass directions, never two in one cell.
//!
//! Each room begins as a rigid piece. The ties are taken most trusted first, and each moves the
//! smaller of its two pieces to wherever nearby it fits the larger best. So a room moves at most
//! log n times. Pieces that cannot be fitted together stay apart.

mod settle;
mod ties;

use std::collections::HashMap;
use std::sync::LazyLock;

use super::bearing::{Cell, between};
pub(super) use ties::{Tie, ties};

/// The furthest that a tie is stretched to make two pieces fit.
const REACH: i32 = 4;

/// A piece that has failed to fit this often is left alone, which bounds the work.
const MOST_FAILURES: u8 = 8;

/// Every offset within reach, nearest first.
static OFFSETS: LazyLock<Vec<Cell>> = LazyLock::new(|| {
    let square = (-REACH..=REACH).flat_map(|y| (-REACH..=REACH).map(move |x| (x, y)));
    let mut offsets: Vec<_> = square.filter(|&offset| offset != (0, 0)).collect();
    offsets.sort_by_key(|(x, y)| x * x + y * y);
    offsets
});

/// Rooms, numbered from 0, each in a cell of some piece.
pub(super) struct Layout<'a> {
    ties: &'a [Tie],
    /// For each room, the indices of its ties.
    ties_of: Vec<Vec<usize>>,
    piece_of: Vec<usize>,
    cells: Vec<Cell>,
    members: Vec<Vec<usize>>,
    failures: Vec<u8>,
    occupants: HashMap<(usize, Cell), usize>,
}

impl<'a> Layout<'a> {
    /// Every room by itself.
    pub(super) fn new(rooms: usize, ties: &'a [Tie]) -> Self {
        let mut ties_of = vec![Vec::new(); rooms];
        for (index, tie) in ties.iter().enumerate() {
            tie.ends.iter().for_each(|&end| ties_of[end].push(index));
        }
        Self {
            ties,
            ties_of,
            piece_of: (0..rooms).collect(),
            cells: vec![(0, 0); rooms],
            members: (0..rooms).map(|room| vec![room]).collect(),
            failures: vec![0; rooms],
            occupants: (0..rooms).map(|room| ((room, (0, 0)), room)).collect(),
        }
    }

    /// Joins the pieces at the ends of a tie, if they can be fitted together.
    pub(super) fn join(&mut self, tie: &Tie) {
        self.join_at(tie, &OFFSETS);
    }

    /// Joins them only if the tie need not be bent or stretched.
    pub(super) fn join_exactly(&mut self, tie: &Tie) {
        self.join_at(tie, &[]);
    }

    /// How many rooms are in the same piece as this one.
    pub(super) fn size(&self, room: usize) -> usize {
        self.members[self.piece_of[room]].len()
    }

    fn join_at(&mut self, tie: &Tie, other_offsets: &[Cell]) {
        let [first, second] = tie.ends;
        let (anchor, mover, sign) = if self.size(first) < self.size(second) {
            (second, first, -1)
        } else {
            (first, second, 1)
        };
        let (kept, moved) = (self.piece_of[anchor], self.piece_of[mover]);
        if kept == moved || self.failures[moved] >= MOST_FAILURES {
            return;
        }
        let together = minus(self.cells[anchor], self.cells[mover]);
        let ideal = tie.step.map(|step| (step.0 * sign, step.1 * sign));
        let mut best: Option<(u32, Cell)> = None;
        for offset in ideal.into_iter().chain(other_offsets.iter().copied()) {
            let shift = plus(together, offset);
            let Some(strain) = self.strain_if_moved(moved, kept, shift) else { continue };
            if best.is_none_or(|(least, _)| strain < least) {
                best = Some((strain, shift));
            }
            if strain == 0 {
                break;
            }
        }
        match best {
            Some((_, shift)) => self.merge(moved, kept, shift),
            None => self.failures[moved] += 1,
        }
    }

    /// The strain on the ties between two pieces if one were shifted, or `None` if they overlap.
    fn strain_if_moved(&self, moved: usize, kept: usize, shift: Cell) -> Option<u32> {
        let mut total = 0_u32;
        for &room in &self.members[moved] {
            let cell = plus(self.cells[room], shift);
            if self.occupants.contains_key(&(kept, cell)) {
                return None;
            }
            for tie in self.ties_of[room].iter().map(|&index| &self.ties[index]) {
                let other = tie.ends[usize::from(tie.ends[0] == room)];
                if self.piece_of[other] == kept {
                    let ends =
                        tie.ends.map(|end| if end == room { cell } else { self.cells[other] });
                    let is_taken = |cell| {
                        self.occupants.contains_key(&(kept, cell))
                            || self.occupants.contains_key(&(moved, minus(cell, shift)))
                    };
                    total = total.saturating_add(strain(tie, ends, is_taken));
                }
            }
        }
        Some(total)
    }

    fn merge(&mut self, moved: usize, kept: usize, shift: Cell) {
        for room in std::mem::take(&mut self.members[moved]) {
            self.occupants.remove(&(moved, self.cells[room]));
            self.cells[room] = plus(self.cells[room], shift);
            self.piece_of[room] = kept;
            self.occupants.insert((kept, self.cells[room]), room);
            self.members[kept].push(room);
        }
    }

    /// The pieces in order of their lowest rooms, each with its north-west corner at (0, 0).
    pub(super) fn pieces(self) -> Vec<Vec<(usize, Cell)>> {
        let place = |mut rooms: Vec<usize>| {
            rooms.sort_unstable();
            let cells = rooms.iter().map(|&room| self.cells[room]);
            let corner = cells.reduce(|a, b| (a.0.min(b.0), a.1.min(b.1)))?;
            Some(rooms.iter().map(|&room| (room, minus(self.cells[room], corner))).collect())
        };
        let mut pieces: Vec<Vec<_>> = self.members.into_iter().filter_map(place).collect();
        pieces.sort_by_key(|piece| piece[0].0);
        pieces
    }
}

/// How badly a tie is drawn between two cells: stretched, turned or through a room. 0 is perfect.
fn strain(tie: &Tie, [from, to]: [Cell; 2], is_taken: impl Fn(Cell) -> bool) -> u32 {
    let offset = minus(to, from);
    let detour = if between(from, to).take(REACH as usize).any(is_taken) { 30.0 } else { 0.0 };
    let (x, y) = (f64::from(offset.0), f64::from(offset.1));
    let stretch = x.abs().max(y.abs()) - 1.0;
    let turn = tie.step.map_or(0.0, |step| {
        let (east, south) = (f64::from(step.0), f64::from(step.1));
        let lengths = ((x * x + y * y) * (east * east + south * south)).sqrt();
        // The distance between the two unit vectors. Only a square root is the same everywhere.
        (2.0 - 2.0 * (x * east + y * south) / lengths).max(0.0).sqrt()
    });
    // Where the compass is silent, up is best drawn up the page.
    let is_level = tie.step.is_some() || tie.rise == 0;
    let tilt = if is_level { 0.0 } else { f64::from(3 + 3 * (offset.1 * tie.rise).signum()) };
    tie.weight.saturating_mul(
        ((6.0 + 1.5 * stretch) * stretch + (20.0 + 70.0 * turn) * turn + detour + tilt) as u32,
    )
}

fn plus(a: Cell, b: Cell) -> Cell {
    (a.0 + b.0, a.1 + b.1)
}

fn minus(a: Cell, b: Cell) -> Cell {
    (a.0 - b.0, a.1 - b.1)
}
