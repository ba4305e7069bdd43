//! Maps: what one player has found, and the atlas of a whole world. Both share one layout.

mod atlas;
mod bearing;
mod explored;
mod layout;

pub use atlas::Atlas;
pub use explored::{Charset, Chart, ChartLink, ChartRoom, Explored, StoredMap};

/// A room's title on one line, without its full stop or any control code.
fn caption(room: &mudlark_muddl::Room) -> String {
    // Any number of rooms may share one title, however long.
    const MOST_BYTES: usize = 1_000;
    let title = &room.title[..room.title.floor_char_boundary(MOST_BYTES)];
    let words: Vec<_> = title.split_whitespace().collect();
    mudlark_muddl::printable(words.join(" ").trim_end_matches('.'))
}
