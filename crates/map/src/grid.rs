//! Sets rooms on a grid by their compass directions, never two in one cell.
//!
//! Each room begins as a rigid piece. The ties are taken most trusted first, and each moves the
//! smaller of its two pieces to wherever nearby it fits the larger best. So a room moves at most
//! log n times. Pieces that cannot be fitted together stay apart.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use crate::Tie;
use crate::bearing::{Cell, between, minus, plus};

/// The furthest that a tie is stretched to make two pieces fit.
const REACH: i32 = 4;

/// A piece that has failed to fit this often is left alone, which bounds the work.
const MOST_FAILURES: u8 = 8;

/// How often each room may be nudged.
const PASSES: usize = 4;

/// The offsets that are tried: those within two cells.
const NEAREST: usize = 24;

/// A room with more ties than this is a hub, which no move would help.
const MOST_TIES: usize = 32;

/// Reworking is dear, so it is spent on pieces of at most so many rooms, and so many in all.
const LARGEST_REWORKED: usize = 80;
const MOST_REWORKED: usize = 1_000;

/// Every offset within reach, nearest first.
static OFFSETS: LazyLock<Vec<Cell>> = LazyLock::new(|| {
    let square = (-REACH..=REACH).flat_map(|y| (-REACH..=REACH).map(move |x| (x, y)));
    let mut offsets: Vec<_> = square.filter(|&offset| offset != (0, 0)).collect();
    offsets.sort_by_key(|(x, y)| x * x + y * y);
    offsets
});

/// Rooms, numbered from 0, each in a cell of some piece.
pub struct Grid<'a> {
    ties: &'a [Tie],
    /// For each room, the indices of its ties.
    ties_of: Vec<Vec<usize>>,
    piece_of: Vec<usize>,
    cells: Vec<Cell>,
    members: Vec<Vec<usize>>,
    failures: Vec<u8>,
    /// The cells of each piece that hold a room.
    taken: Vec<BTreeSet<Cell>>,
}

impl<'a> Grid<'a> {
    /// Every room by itself.
    pub fn new(rooms: usize, ties: &'a [Tie]) -> Self {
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
            taken: vec![BTreeSet::from([(0, 0)]); rooms],
        }
    }

    /// Joins the pieces at the ends of a tie, if they can be fitted together.
    pub fn join(&mut self, tie: &Tie) {
        self.join_at(tie, &OFFSETS);
    }

    /// Joins them only if the tie need not be bent or stretched.
    pub fn join_exactly(&mut self, tie: &Tie) {
        self.join_at(tie, &[]);
    }

    /// How many rooms are in the same piece as this one.
    pub fn size(&self, room: usize) -> usize {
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
            if self.taken[kept].contains(&cell) {
                return None;
            }
            for tie in self.ties_of[room].iter().map(|&index| &self.ties[index]) {
                let other = tie.ends[usize::from(tie.ends[0] == room)];
                if self.piece_of[other] == kept {
                    let ends =
                        tie.ends.map(|end| if end == room { cell } else { self.cells[other] });
                    let is_taken = |cell| {
                        self.taken[kept].contains(&cell)
                            || self.taken[moved].contains(&minus(cell, shift))
                    };
                    total = total.saturating_add(strain(tie, ends, is_taken));
                }
            }
        }
        Some(total)
    }

    fn merge(&mut self, moved: usize, kept: usize, shift: Cell) {
        for room in std::mem::take(&mut self.members[moved]) {
            self.taken[moved].remove(&self.cells[room]);
            self.cells[room] = plus(self.cells[room], shift);
            self.piece_of[room] = kept;
            self.taken[kept].insert(self.cells[room]);
            self.members[kept].push(room);
        }
    }

    /// The pieces in order of their lowest rooms, each with its north-west corner at (0, 0).
    pub fn pieces(self) -> Vec<Vec<(usize, Cell)>> {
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

    /// Eases a finished grid, by moving rooms to where their ties are drawn better.
    pub fn settle(&mut self) {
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
                if after.iter().collect::<BTreeSet<_>>().len() < rooms.len() {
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
            self.taken[self.piece_of[room]].remove(&self.cells[room]);
        }
        for (&room, &cell) in rooms.iter().zip(cells) {
            self.cells[room] = cell;
            self.taken[self.piece_of[room]].insert(cell);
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
        self.taken[piece].remove(&home);
        let nearby = OFFSETS[..NEAREST].iter().map(|&offset| plus(home, offset));
        let free = nearby.filter(|&cell| !self.taken[piece].contains(&cell));
        let best = free.map(|cell| (self.discomfort(room, cell), cell)).min();
        let cell = best.filter(|&(then, _)| then < now).map_or(home, |(_, cell)| cell);
        self.cells[room] = cell;
        self.taken[piece].insert(cell);
        cell != home
    }

    /// The strain on a room's ties within its piece, if it were in `cell`.
    fn discomfort(&self, room: usize, cell: Cell) -> u32 {
        let piece = self.piece_of[room];
        let ties = self.ties_of[room].iter().map(|&index| &self.ties[index]);
        let ties = ties.filter(|tie| tie.ends.iter().all(|&end| self.piece_of[end] == piece));
        let strains = ties.map(|tie| {
            let ends = tie.ends.map(|end| if end == room { cell } else { self.cells[end] });
            strain(tie, ends, |cell| self.taken[piece].contains(&cell))
        });
        strains.fold(0, u32::saturating_add)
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
