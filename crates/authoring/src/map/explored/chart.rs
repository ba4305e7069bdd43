//! A player's map as plain data, with every room given a square.

use mudlark_muddl::World;
use serde::Serialize;

use super::Explored;
use crate::map::bearing::Bearing;
use crate::map::caption;
use crate::map::layout::{Layout, ties};

/// What a player has found, laid out. It holds nothing that they may not be sent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Chart {
    /// In the order in which they were found.
    pub rooms: Vec<ChartRoom>,
    /// In the order in which they were first walked.
    pub links: Vec<ChartLink>,
    /// The index of the player's room, unless they cannot see where they are.
    pub here: Option<usize>,
}

/// A room on a [`Chart`], or several that look alike.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ChartRoom {
    /// Without its full stop.
    pub title: String,
    /// Rooms joined by compass directions share a sheet. Each sheet has its own grid.
    pub sheet: usize,
    /// Squares east of the sheet's west edge.
    pub x: i32,
    /// Squares south of the sheet's north edge.
    pub y: i32,
}

/// A way that the player has walked. The way back is a link of its own, once they have walked it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ChartLink {
    /// An index into [`Chart::rooms`].
    pub from: usize,
    /// Another, or the same if the way led somewhere that looked no different.
    pub to: usize,
    /// The world's word for the direction.
    pub direction: String,
    /// One square that way, as `(x, y)`, if it is a point of the compass.
    pub step: Option<(i32, i32)>,
}

impl Explored {
    /// Lays the map out. This is done afresh each time, so ask only when it is to be shown.
    pub fn chart(&self, world: &World) -> Chart {
        let link = |way: &super::Way| {
            let direction = world[way.direction].name.to_string();
            let step = Bearing::of(&direction).step();
            ChartLink { from: way.from.into(), to: way.to.into(), direction, step }
        };
        let links: Vec<_> = self.ways.iter().map(link).collect();
        let ties = ties(links.iter().map(|it| (it.from, it.to, Bearing::of(&it.direction))));
        let mut layout = Layout::new(self.places.len(), &ties);
        ties.iter().filter(|tie| tie.step.is_some()).for_each(|tie| layout.join(tie));

        let unplaced = |&room| ChartRoom { title: caption(&world[room]), sheet: 0, x: 0, y: 0 };
        let mut rooms: Vec<_> = self.places.iter().map(unplaced).collect();
        for (sheet, piece) in layout.pieces().into_iter().enumerate() {
            for (place, (x, y)) in piece {
                let room = &mut rooms[place];
                (room.sheet, room.x, room.y) = (sheet, x, y);
            }
        }
        Chart { rooms, links, here: self.here.map(|(_, place)| place.into()) }
    }
}
