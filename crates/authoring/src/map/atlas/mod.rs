//! The atlas of a whole world, for its authors and students. It gives away every secret.
//!
//! Exits become `roads`, by which the rooms are split into `regions`. Each region is laid out in
//! floors and given a place on the `page`. Roads become `lines`, each with a `route` around the
//! rooms. `svg`, `dot` and `html` write the result.

mod details;
mod dot;
mod entries;
mod html;
mod lines;
mod mentions;
mod names;
mod page;
mod regions;
mod roads;
mod route;
mod svg;
#[cfg(test)]
mod tests;

use std::io::{self, Write};

use mudlark_muddl::{RoomId, World};

use page::Page;
use roads::Road;

/// A world's rooms, split into regions and levels and laid out by their compass directions.
///
/// The same world always gives the same bytes.
pub struct Atlas<'a> {
    world: &'a World,
    /// The atlas knows a room by its position here.
    rooms: Vec<RoomId>,
    roads: Vec<Road>,
    page: Page,
}

impl<'a> Atlas<'a> {
    /// Lays a world out.
    pub fn new(world: &'a World) -> Self {
        let rooms: Vec<_> = world.rooms().ids().collect();
        let roads = roads::survey(world);
        let regions = regions::divide(world, &rooms, &roads);
        let page = Page::new(world, &rooms, &roads, &regions);
        Self { world, rooms, roads, page }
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

/// Text as it must be written in HTML or SVG, whether in an element or in an attribute.
fn escaped(text: &str) -> String {
    let text = mudlark_muddl::printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    html_escape::encode_quoted_attribute(&text).into_owned()
}
