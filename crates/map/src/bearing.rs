//! What a world's motion words mean on paper.

/// A square of the grid, or a step between two. `x` grows eastward and `y` southward.
pub type Cell = (i32, i32);

/// One step towards each point of the compass, clockwise from north.
pub const STEPS: [Cell; 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

const POINTS: [[&str; 2]; 8] = [
    ["north", "n"],
    ["northeast", "ne"],
    ["east", "e"],
    ["southeast", "se"],
    ["south", "s"],
    ["southwest", "sw"],
    ["west", "w"],
    ["northwest", "nw"],
];

/// Which way a motion word points. MUDDL does not say, so this goes by its English name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bearing {
    /// An index into [`STEPS`].
    Compass(usize),
    /// `up` or `u`.
    Up,
    /// `down` or `d`.
    Down,
    /// `in`.
    In,
    /// `out` or `o`.
    Out,
    /// A word such as `jump`, which says nothing of where a room lies.
    Other,
}

impl Bearing {
    /// The bearing of the direction with this name.
    pub fn of(name: &str) -> Self {
        match name {
            "up" | "u" => Self::Up,
            "down" | "d" => Self::Down,
            "in" => Self::In,
            "out" | "o" => Self::Out,
            _ => POINTS.iter().position(|it| it.contains(&name)).map_or(Self::Other, Self::Compass),
        }
    }

    /// One square that way, if it is a point of the compass.
    pub fn step(self) -> Option<Cell> {
        match self {
            Self::Compass(point) => Some(STEPS[point]),
            _ => None,
        }
    }
}

/// The cell that a step leads to.
#[inline]
pub fn plus(cell: Cell, step: Cell) -> Cell {
    (cell.0 + step.0, cell.1 + step.1)
}

/// The step that leads to the first cell from the second.
#[inline]
pub fn minus(to: Cell, from: Cell) -> Cell {
    (to.0 - from.0, to.1 - from.1)
}

/// The step that leads straight from one cell to another, and how many times it must be taken.
pub fn straight(from: Cell, to: Cell) -> Option<(Cell, i32)> {
    let (x, y) = minus(to, from);
    let is_straight = from != to && (x == 0 || y == 0 || x.abs() == y.abs());
    is_straight.then(|| ((x.signum(), y.signum()), x.abs().max(y.abs())))
}

/// The cells that a straight line passes through between two others. None, if it is not straight.
pub(crate) fn between(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let (step, length) = straight(from, to).unwrap_or_default();
    (1..length).map(move |at| (from.0 + step.0 * at, from.1 + step.1 * at))
}

/// The cells that a line at any angle passes through or grazes, between two others.
pub(crate) fn crossed(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let (x, y) = minus(to, from);
    let length = x.abs().max(y.abs());
    (1..length).flat_map(move |at| {
        let cell = |rounding: i32| {
            let along = |whole: i32| (whole * at + rounding).div_euclid(length);
            (from.0 + along(x), from.1 + along(y))
        };
        let (low, high) = (cell(0), cell(length - 1));
        std::iter::once(low).chain((high != low).then_some(high))
    })
}
