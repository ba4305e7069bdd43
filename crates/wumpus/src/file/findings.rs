//! Looks for mistakes in a cave that could be read: rooms cut off, and breaks in its pattern.

use petgraph::visit::{Dfs, Reversed};

use super::tables::Row;
use crate::shape::{graph, regions};
use crate::{Cave, Room};

/// Something that is probably a mistake. Rooms are numbered as in the file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The line that describes the room.
    pub line: usize,
    /// True for a room cut off from the rest.
    pub cut_off: bool,
    /// True for a setting that has no effect.
    pub unused: bool,
    /// What is wrong.
    pub message: String,
}

pub(super) fn find(cave: &Cave, rows: &[Row], first: usize, mut all: Vec<Finding>) -> Vec<Finding> {
    let (mut ins, mut meant, graph) = (vec![0; rows.len()], vec![None; rows.len()], graph(cave));
    let number = |room: Room| room.index() + first;
    let mut report = |room: Room, cut_off, fault: String| {
        let message = format!("room {} {fault}", number(room));
        all.push(Finding { line: rows[room.index()].line, cut_off, unused: false, message });
    };
    // Rooms are judged from the largest part of the cave in which all reach each other.
    let parts = regions(cave).into_iter().map(|it| (usize::MAX - it.len(), it.into_iter().min()));
    let Some((_, Some(hub))) = parts.min() else { return all };
    let [mut reached, mut returning] = [hub.index(); 2].map(|it| Dfs::new(&graph, it.into()));
    while reached.next(&graph).or(returning.next(Reversed(&graph))).is_some() {}
    for (room, hub) in cave.rooms().map(|room| (room, number(hub))) {
        if !reached.discovered[room.index()] {
            report(room, true, format!("is unreachable from room {hub}"));
        } else if !returning.discovered[room.index()] {
            report(room, true, format!("is a trap: room {hub} is unreachable from it"));
        }
    }
    let passages = || cave.rooms().flat_map(|from| cave.exits(from).map(move |to| (from, to)));
    let one_way = || passages().filter(|&(from, to)| !cave.leads(to, from));
    // One-way tunnels that are so rare look more like slips than a design.
    let slips = one_way().count() * 8 <= passages().count().max(16);
    let outs: Vec<_> = rows.iter().map(|row| row.numbers.len()).collect();
    rows.iter().flat_map(|it| &it.numbers).for_each(|to| ins[to - first] += usize::from(!slips));
    for (counts, way) in [(outs, "out"), (ins, "in")] {
        let usual = *counts.clone().select_nth_unstable(cave.size() / 2).1;
        let are_few = counts.iter().filter(|&&it| it != usual).count() * 6 <= cave.size();
        for (room, count) in cave.rooms().zip(counts).filter(|it| are_few && it.1 != usual) {
            let tunnels = mudlark_text::counted(count, "tunnel");
            report(room, false, format!("has {tunnels} {way}, where nearly all have {usual}"));
        }
    }
    // A misprint leaves two one-way tunnels: the wrong one out, and the right one in.
    one_way().for_each(|(from, to)| _ = meant[to.index()].get_or_insert(number(from)));
    for (from, to) in one_way().filter(|_| slips) {
        let (to, line) = (number(to), rows[to.index()].line);
        let fix = meant[from.index()].map_or(String::new(), |it| format!("; should {to} be {it}?"));
        report(from, false, format!("has a one-way tunnel to room {to} (line {line}){fix}"));
    }
    all.sort_by_key(|finding| finding.line);
    all
}
