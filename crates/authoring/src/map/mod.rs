//! Maps: what one player has found, and the atlas of a whole world. Both share one layout.

mod bearing;
mod explored;
mod layout;

pub use explored::{Charset, Chart, ChartLink, ChartRoom, Explored, StoredMap};

/// A room's title on one line, without its full stop or any control code.
fn caption(room: &mudlark_muddl::Room) -> String {
    let words: Vec<_> = room.title.split_whitespace().collect();
    mudlark_muddl::printable(words.join(" ").trim_end_matches('.'))
}
