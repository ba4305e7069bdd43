//! Maps of MUDDL worlds. A [`Grid`] gives rooms squares to stand in, by their exits' directions.
//! [`Explored`] is what one player has found, and can be drawn, read out or stored.
//!
//! ```
//! use mudlark_map::{Bearing, Grid, ties};
//!
//! let ties = ties([(0, 1, Bearing::of("east")), (1, 2, Bearing::of("south"))]);
//! let mut grid = Grid::new(3, &ties);
//! ties.iter().for_each(|tie| grid.join(tie));
//! assert_eq!(grid.pieces(), [[(0, (0, 0)), (1, (1, 0)), (2, (1, 1))]]);
//! ```

mod bearing;
mod chart;
mod drawing;
mod explored;
mod grid;
mod names;
mod reach;
mod routes;
mod sentences;
mod sheet;
#[cfg(test)]
mod tests;
mod ties;

pub use bearing::{Bearing, Cell, STEPS, minus, plus, straight};
pub use chart::{Chart, ChartLink, ChartRoom};
pub use drawing::Charset;
pub use explored::{Explored, StoredMap, appearance, looks_alike};
pub use grid::Grid;
pub use names::{Fit, place_name};
pub use reach::{effects, reachable, rooms_in, starting_places};
pub use routes::{Route, route, route_retracing};
pub use ties::{Tie, ties};

/// A room's title on one line, without its full stop or any control code.
pub fn caption(room: &mudlark_muddl::Room) -> String {
    // Any number of rooms may share one title, however long.
    const MOST_BYTES: usize = 1_000;
    let title = &room.title[..room.title.floor_char_boundary(MOST_BYTES)];
    let words: Vec<_> = title.split_whitespace().collect();
    mudlark_muddl::printable(words.join(" ").trim_end_matches('.'))
}
