//! The atlas of a whole world, for its authors and students. It gives away every secret.
//!
//! Its facts and words come from [`plain`](crate::plain). Ways become `edges`, by which the rooms
//! are split into `regions`. Each region is laid out in `floors`, the floors of a level are fitted
//! into `floor_groups`, and those are set in layers on the `page`. Edges become `lines`, each with a
//! `curve` around the rooms, over the regions' `areas`. `svg`, `dot` and `html` write the result.
//! The page's panel has the `details`, with the routes that are `played` for it.

mod areas;
mod curve;
mod details;
mod dot;
mod edges;
mod entries;
mod floor_groups;
mod floors;
mod html;
mod key;
mod lines;
mod mentions;
mod names;
mod page;
mod played;
mod regions;
mod svg;
#[cfg(test)]
mod tests;

use std::io::{self, Write};
use std::sync::Arc;

use mudlark_muddl::{Id, Room, World, printable};
use mudlark_solve::proof::{Goal, Proofs};

use crate::plain::Index;
use crate::queries::reachable;
use edges::Edge;
use floors::Floors;
use page::PageLayout;

/// A world's rooms, split into regions and levels and laid out by their compass directions.
///
/// The same world always gives the same bytes.
pub struct Atlas<'a> {
    world: &'a World,
    /// The world again, as a game takes it, if routes are wanted.
    playable: Option<&'a Arc<World>>,
    /// The worlds that it chains to and from.
    linked: &'a [Arc<World>],
    index: Index<'a>,
    /// The atlas knows a room by its position here.
    rooms: Vec<&'a Room>,
    /// For each room that is proved to have no way in, why.
    cut_off: Vec<Option<String>>,
    edges: Vec<Edge>,
    region_names: Vec<String>,
    hues: Vec<usize>,
    floors: Floors,
    /// The region that is drawn alone.
    only: Option<usize>,
    page: PageLayout,
}

/// No region has the number or name that was asked for, or more than one has.
#[derive(Clone, Debug, thiserror::Error)]
#[error("\"{asked}\" does not name one region. The regions are:{regions}")]
pub struct NoSuchRegion {
    asked: String,
    regions: String,
}

impl<'a> Atlas<'a> {
    /// Lays a world out. Its page works routes out from the exits alone.
    pub fn new(world: &'a World) -> Self {
        Self::lay_out(world, &[])
    }

    /// Lays out a world that may chain to and from others. Its page also has a route from the
    /// start to each room and object, which has been played in the engine.
    pub fn with_routes(world: &'a Arc<World>, linked: &'a [Arc<World>]) -> Self {
        Self { playable: Some(world), ..Self::lay_out(world, linked) }
    }

    fn lay_out(world: &'a World, linked: &'a [Arc<World>]) -> Self {
        let index = Index::new(world);
        let rooms: Vec<_> = world.rooms().iter().map(|(_, room)| room).collect();
        let cut_off = cut_off(world, linked);
        let reached: Vec<_> = cut_off.iter().map(Option::is_none).collect();
        let edges = edges::of_world(&index, &reached);
        let regions = regions::divide(world, &rooms, &edges);
        let mut region_of = vec![0; rooms.len()];
        for (number, region) in regions.iter().enumerate() {
            region.rooms.iter().for_each(|&room| region_of[room] = number);
        }
        let entrances = names::entrances(world, &edges, &region_of);
        let region_names = names::name_regions(&rooms, &regions, &entrances);
        let floors = Floors::new(world, &rooms, &edges, &region_of);
        let page = PageLayout::new(&floors, &region_of, None);
        let hues = page.hues(regions.len(), &floors.ties);
        Self {
            world,
            playable: None,
            linked,
            index,
            rooms,
            cut_off,
            edges,
            region_names,
            hues,
            floors,
            only: None,
            page,
        }
    }

    /// Draws only one region: that with this number, with these words in its name, or with a room
    /// of this name.
    ///
    /// # Errors
    ///
    /// If that picks out no region, or several.
    pub fn of_region(mut self, asked: &str) -> Result<Self, NoSuchRegion> {
        let (wanted, names) = (asked.trim().to_lowercase(), &self.region_names);
        let named = |fits: &dyn Fn(&str) -> bool| {
            let mut found = (0..names.len()).filter(|&it| fits(&names[it].to_lowercase()));
            found.next().filter(|_| found.next().is_none())
        };
        let room = self.world.room_named(&wanted).filter(|_| !wanted.contains(' '));
        let region = (1..=names.len())
            .position(|number| wanted.parse() == Ok(number))
            .or_else(|| named(&|name| name == wanted))
            .or_else(|| named(&|name| wanted.split_whitespace().all(|word| name.contains(word))))
            .or_else(|| room.map(|room| self.page.positions[room.index()].region));
        if region.is_none() {
            let line =
                |(number, name): (usize, &String)| format!("\n{number:4}  {}", printable(name));
            let regions = (1..).zip(names).map(line).collect();
            return Err(NoSuchRegion { asked: printable(asked), regions });
        }
        let region_of: Vec<_> = self.page.positions.iter().map(|it| it.region).collect();
        (self.only, self.page) = (region, PageLayout::new(&self.floors, &region_of, region));
        Ok(self)
    }

    /// Writes one self-contained web page, with search and the details of every room and object.
    pub fn write_html(&self, mut out: impl Write) -> io::Result<()> {
        html::write(self, &mut out)
    }

    /// Writes the picture alone.
    pub fn write_svg(&self, mut out: impl Write) -> io::Result<()> {
        svg::write(self, &mut out)
    }

    /// Writes a graph for Graphviz, with each room pinned where the picture has it.
    pub fn write_dot(&self, mut out: impl Write) -> io::Result<()> {
        dot::write(self, &mut out)
    }
}

/// For each room that no player can reach, why not.
fn cut_off(world: &World, linked: &[Arc<World>]) -> Vec<Option<String>> {
    let linked: Vec<_> = linked.iter().map(|it| &**it).collect();
    if Proofs::is_beyond(world) {
        let why = |is_reached: bool| (!is_reached).then(|| "nothing leads there".to_owned());
        return reachable(world, &linked).iter().map(|(_, &it)| why(it)).collect();
    }
    let mut proofs = Proofs::new(world, &linked);
    world.rooms().ids().map(|room| Some(proofs.proof(Goal::Reach(room))?.reason)).collect()
}

/// Text as it must be written in HTML or SVG, whether in an element or in an attribute.
fn escaped(text: &str) -> String {
    let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    html_escape::encode_quoted_attribute(&text).into_owned()
}
