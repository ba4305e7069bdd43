//! The atlas as a picture.

use std::io::{self, Write};

use mudlark_map::caption;
use mudlark_muddl::Room;
use mudlark_text::counted;

use super::areas::{Label, RegionAreas};
use super::lines::{Line, Lines, plan_lines};
use super::names::capitalised;
use super::page::{Frame, PITCH, ROOM, Rectangle};
use super::{Atlas, escaped, key};

const STYLE: &str = include_str!("picture.css");

/// It has no size of its own, so that it fills whatever window or sheet of paper it is given.
pub(super) fn write(atlas: &Atlas, out: &mut dyn Write) -> io::Result<()> {
    let ((width, height), name) = (atlas.page.size, escaped(atlas.world.name()));
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" class="atlas" viewBox="0 0 {width} {height}">
<title>The atlas of {name}</title>
<style>{STYLE}</style>
<defs>"#
    )?;
    for class in ["open", "if", "random", "deadly"] {
        writeln!(
            out,
            r#"<marker id="to-{class}" class="{class}" viewBox="0 0 10 10" refX="9" refY="5" markerWidth="11" markerHeight="11" markerUnits="userSpaceOnUse" orient="auto"><path d="M0 1L10 5L0 9z"/></marker>"#
        )?;
    }
    let Lines { lines, letters } = plan_lines(atlas);
    let areas = RegionAreas::new(&atlas.page, &lines);
    writeln!(out, r#"<path id="coast" d="{}"/></defs>"#, areas.coast())?;
    writeln!(out, r#"<rect class="paper" width="{width}" height="{height}"/>"#)?;
    write_masthead(atlas, out)?;
    for layer in &atlas.page.layers {
        write_layer(atlas, layer, out)?;
    }
    for class in ["shallows", "shore", "land"] {
        writeln!(out, r##"<use href="#coast" class="{class}"/>"##)?;
    }
    for (region, path) in areas.borders() {
        let (hue, number) = (atlas.hues[region], region + 1);
        writeln!(out, r#"<path class="region hue{hue}" data-region="{number}" d="{path}"/>"#)?;
    }
    lines.iter().try_for_each(|line| write_line(atlas, line, out))?;
    for label in areas.labels(&atlas.page, &atlas.region_names) {
        write_label(atlas, &label, out)?;
    }
    let mut loops = vec![false; atlas.rooms.len()];
    atlas.edges.iter().for_each(|edge| loops[edge.from] |= edge.to == Some(edge.from));
    for (room, _) in atlas.page.shown() {
        write_room(atlas, room, loops[room], letters.get(&room), out)?;
    }
    lines.iter().try_for_each(|line| write_sign(atlas, line, out))?;
    writeln!(out, "</svg>")
}

/// The border, the title, the key and a pointer to the north.
fn write_masthead(atlas: &Atlas, out: &mut dyn Write) -> io::Result<()> {
    let (scale, world) = (atlas.page.scale, escaped(&capitalised(atlas.world.name())));
    let shrunk = |pixels: i32| (f64::from(pixels) / scale) as i32;
    let (width, height) = (shrunk(atlas.page.size.0), shrunk(atlas.page.size.1));
    let rooms = atlas.page.shown().count();
    let rooms = counted(rooms, "room");
    let (title, about) = match atlas.only {
        Some(it) => {
            (escaped(&atlas.region_names[it]), format!("Region {} of {world}: {rooms}", it + 1))
        }
        None => (format!("The atlas of {world}"), format!("{rooms}, level by level")),
    };
    let border = |inset| {
        rectangle(
            Rectangle { corner: (inset, inset), size: (width - 2 * inset, height - 2 * inset) },
            0,
        )
    };
    writeln!(
        out,
        r#"<g class="masthead" transform="scale({scale:.3})"><g class="border">{}{}</g>
<text class="world" x="48" y="90">{title}</text><text class="about" x="50" y="122">{about}</text>
<g class="rose" transform="translate({} 128)"><circle r="34"/><path d="M0 -58L9 -9L50 0L9 9L0 50L-9 9L-50 0L-9 -9z"/><path class="shade" d="M0 0V-58L9 -9zH50L9 9zV50L-9 9zH-50L-9 -9z"/><text y="-66">N</text></g>"#,
        border(14),
        border(20),
        width - 110,
    )?;
    key::write(out, |item| (50 + item % 8 * 150, 162 + item / 8 * 28))?;
    writeln!(out, "</g>")
}

fn write_layer(atlas: &Atlas, Frame { name, area }: &Frame, out: &mut dyn Write) -> io::Result<()> {
    let scale = |pixels: f64| (pixels * atlas.page.scale) as i32;
    let (left, top) = (scale(48.0), area.corner.1 + PITCH.1 / 4);
    let (right, size, y) = (area.size.0 - left, scale(27.0), top + scale(30.0));
    writeln!(
        out,
        r#"<g class="layer"><path d="M{left} {top}H{right}"/><text x="{left}" y="{y}" font-size="{size}">{name}</text></g>"#
    )
}

fn write_label(atlas: &Atlas, label: &Label, out: &mut dyn Write) -> io::Result<()> {
    let Label { region, ref lines, centre: (x, y), size, is_main, leader, .. } = *label;
    let (hue, classes, number) = (atlas.hues[region], classes([("main", is_main)]), region + 1);
    if let Some([from, to]) = leader {
        writeln!(
            out,
            r#"<path class="leader hue{hue}" d="M{} {}L{} {}"/>"#,
            from.0, from.1, to.0, to.1
        )?;
    }
    write!(
        out,
        r#"<g class="label hue{hue}{classes}" data-region="{number}" data-home="{} {}" transform="translate({x} {y})" font-size="{size}">"#,
        label.home.0, label.home.1
    )?;
    for (row, line) in (0..).zip(lines) {
        let y = (2 * row + 1 - lines.len() as i32) * size / 2 + size / 3;
        write!(out, r#"<text y="{y}">{}</text>"#, escaped(line))?;
    }
    writeln!(out, "</g>")
}

fn rectangle(area: Rectangle, rounding: i32) -> String {
    let Rectangle { corner: (x, y), size: (width, height) } = area;
    format!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{rounding}"/>"#)
}

fn write_line(atlas: &Atlas, line: &Line, out: &mut dyn Write) -> io::Result<()> {
    let Line { edge, back, ref curve, ref sign, ref note } = *line;
    let drawn_back = back.filter(|_| sign.is_none());
    let classes = classes([
        ("one-way", back.is_none() && sign.is_none()),
        ("if", edge.conditional || drawn_back.is_some_and(|back| back.conditional)),
        ("random", edge.random || drawn_back.is_some_and(|back| back.random)),
        ("deadly", edge.deadly),
    ]);
    let ends = format!("{} {}", edge.from, edge.to.unwrap_or(edge.from));
    let title = escaped(&tooltip(atlas, line));
    writeln!(
        out,
        r#"<path class="road{classes}" data-ends="{ends}" d="{curve}"><title>{title}</title></path>"#
    )?;
    if let Some(note) = note {
        let (x, y) = curve.middle();
        writeln!(out, r#"<text class="note" x="{x}" y="{y}">{}</text>"#, escaped(note))?;
    }
    Ok(())
}

fn tooltip(atlas: &Atlas, line: &Line) -> String {
    let name = |room: usize| &atlas.rooms[room].name;
    let tell = |edge: &super::Edge| {
        let to =
            edge.to.map_or(if edge.deadly { "death" } else { "one of many rooms" }, |to| name(to));
        format!("{} to {to}: {}", name(edge.from), edge.words(atlas.world))
    };
    [line.edge].into_iter().chain(line.back).map(tell).collect::<Vec<_>>().join("; ")
}

fn write_sign(atlas: &Atlas, line: &Line, out: &mut dyn Write) -> io::Result<()> {
    let Some(mark) = &line.sign else { return Ok(()) };
    let ((x, y), edge) = (line.curve.end, line.edge);
    let room = edge.to.unwrap_or(edge.from);
    let hue = atlas.hues[atlas.page.positions[room].region];
    let classes = classes([("deadly", edge.deadly), ("one-way", line.back.is_none())]);
    writeln!(
        out,
        r#"<g class="sign hue{hue}{classes}" data-room="{room}" transform="translate({x} {y})"><title>{}</title><circle r="9"/><text>{mark}</text></g>"#,
        escaped(&tooltip(atlas, line)),
    )
}

fn write_room(
    atlas: &Atlas,
    index: usize,
    has_loop: bool,
    letter: Option<&char>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (room, (x, y)) = (atlas.rooms[index], atlas.page.positions[index].centre);
    let classes = classes([
        ("dark", !room.flags.light && !room.flags.death && room.forced.is_none()),
        ("start", room.flags.start),
        ("sanctuary", room.flags.sanctuary),
        ("death", room.flags.death),
        ("unreachable", atlas.cut_off[index].is_some()),
        ("passing", room.forced.is_some() || room.chain.is_some()),
    ]);
    let frame = rectangle(Rectangle { corner: (-ROOM.0 / 2, -ROOM.1 / 2), size: ROOM }, 7);
    write!(
        out,
        r#"<g class="room{classes}" id="room-{index}" data-room="{index}" transform="translate({x} {y})">{frame}"#
    )?;
    let lines = label(room);
    for (line, y) in lines.iter().zip((if lines.len() == 1 { -1 } else { -9 }..).step_by(14)) {
        write!(out, r#"<text y="{y}">{}</text>"#, escaped(line))?;
    }
    if let Some(letter) = letter {
        let (x, y) = (11 - ROOM.0 / 2, ROOM.1 / 2 - 7);
        write!(out, r#"<text class="letter" x="{x}" y="{y}">{letter}</text>"#)?;
    }
    let chain = room.chain.as_ref().map(|it| format!(" → {}", it.world)).unwrap_or_default();
    let name = escaped(&format!("{}{chain}{}", room.name, if has_loop { " ↻" } else { "" }));
    writeln!(out, r#"<text class="name" y="20">{name}</text></g>"#)
}

/// A room's title in at most two short lines.
pub(super) fn label(room: &Room) -> Vec<String> {
    const COLUMNS: usize = 17;
    let title = caption(room);
    // What is left of "You are lost in a maze" is what tells it from its neighbours.
    let place = capitalised(title.strip_prefix("You are ").unwrap_or(&title));
    let lines = textwrap::wrap(&place, COLUMNS);
    let mut label: Vec<_> = lines.iter().take(2).map(|line| line.to_string()).collect();
    if lines.len() > 2 {
        label[1].push('…');
    }
    label
}

/// The names that apply, each after a space.
fn classes<const N: usize>(names: [(&str, bool); N]) -> String {
    names.iter().filter(|(_, applies)| *applies).flat_map(|(name, _)| [" ", name]).collect()
}
