//! The atlas as a graph for Graphviz.

use std::collections::HashMap;
use std::io::{self, Write};

use mudlark_muddl::printable;

use super::Atlas;
use super::page::{PITCH, extent, pixels};
use super::svg::label;

pub(super) fn write(atlas: &Atlas, out: &mut dyn Write) -> io::Result<()> {
    let (world, page) = (atlas.world, &atlas.page);
    writeln!(out, "digraph {} {{", quoted(&[world.name()]))?;
    writeln!(out, "  graph [layout=neato, inputscale=72, outputorder=edgesfirst, color=gray70];")?;
    writeln!(
        out,
        "  node [shape=box, style=\"rounded,filled\", fillcolor=white, fontname=Helvetica, fontsize=11];"
    )?;
    writeln!(out, "  edge [color=gray30];")?;
    let mut members = vec![Vec::new(); atlas.region_names.len()];
    for (room, position) in page.shown() {
        members[position.region].push(room);
    }
    for (number, (region, members)) in (1..).zip(atlas.region_names.iter().zip(members)) {
        let Some(&first) = members.first() else { continue };
        // neato would draw a cluster's own label under its rooms.
        let floor = members.iter().map(|&room| page.positions[room]);
        let floor = floor.filter(|it| it.floor == page.positions[first].floor);
        let (corner, size) = extent(floor.map(|it| it.cell));
        let (heading, corner) = (quoted(&[region]), pixels(corner));
        let (x, y) = (corner.0 + size.0 * PITCH.0 / 2, page.size.1 - corner.1);
        writeln!(out, "  subgraph cluster_{number} {{")?;
        writeln!(
            out,
            r#"    "region {number}" [label={heading}, pos="{x},{y}!", shape=plain, fontsize=36];"#
        )?;
        for index in members {
            let (room, (x, y)) = (atlas.rooms[index], page.positions[index].centre);
            let mut lines = label(room);
            lines.push(format!("({})", room.name));
            let style = match room.flags {
                flags if flags.death => ", fillcolor=mistyrose, color=red3",
                flags if flags.start => ", color=darkgreen, penwidth=3",
                flags if !flags.light => ", fillcolor=gray85",
                _ => "",
            };
            let (label, y) = (quoted(&lines), page.size.1 - y);
            writeln!(
                out,
                "    {} [label={label}, pos=\"{x},{y}!\"{style}];",
                quoted(&[&room.name])
            )?;
        }
        writeln!(out, "  }}")?;
    }
    write_edges(atlas, out)?;
    writeln!(out, "}}")
}

/// A way and its way back share one.
fn write_edges(atlas: &Atlas, out: &mut dyn Write) -> io::Result<()> {
    let (world, page) = (atlas.world, &atlas.page);
    let name = |room: usize| quoted(&[&atlas.rooms[room].name]);
    let edges: HashMap<_, _> = atlas.edges.iter().map(|it| ((it.from, it.to), it)).collect();
    for edge in &atlas.edges {
        let to = edge.to.unwrap_or(edge.from);
        let is_shown = [edge.from, to].iter().all(|&room| page.positions[room].group.is_some());
        if !is_shown || edge.to.is_none() && !edge.deadly {
            continue;
        }
        let back = edges.get(&(to, Some(edge.from))).filter(|_| to != edge.from);
        if back.is_some() && to < edge.from {
            continue;
        }
        let ways = back.map(|back| format!("; back: {}", back.words(world))).unwrap_or_default();
        let is_far = page.positions[edge.from].group != page.positions[to].group
            || (!edge.in_layout && edge.to.is_some());
        let styles = [
            (back.is_some(), ", dir=none"),
            (edge.conditional || back.is_some_and(|back| back.conditional), ", style=dashed"),
            (edge.deadly && !is_far, ", color=red3"),
            (edge.deadly && is_far, ", color=mistyrose2"),
            (!edge.deadly && is_far, ", color=gray85"),
        ];
        let styles: String = styles.iter().filter(|it| it.0).map(|it| it.1).collect();
        let tooltip = quoted(&[edge.words(world) + &ways]);
        writeln!(out, "  {} -> {} [tooltip={tooltip}{styles}];", name(edge.from), name(to))?;
    }
    Ok(())
}

/// Lines as one DOT string, in which Graphviz will find no escape or entity of the world's making.
fn quoted(lines: &[impl AsRef<str>]) -> String {
    let escape = |line: &str| {
        printable(line).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
    };
    format!("\"{}\"", lines.iter().map(|it| escape(it.as_ref())).collect::<Vec<_>>().join("\\n"))
}
