//! Works out the line that stands for each edge. It leaves a room on the side that the exit names.

use std::collections::{HashMap, HashSet};

use mudlark_map::{Bearing, Cell, STEPS};
use mudlark_muddl::World;

use super::Atlas;
use super::curve::{Curve, port_point};
use super::edges::Edge;
use super::page::{PITCH, Position};

/// How far an edge that ends in a sign is drawn.
const SIGN_DISTANCE: i32 = 19;

/// An edge that spans more cells ends in a sign.
const LONGEST: i32 = 14;

/// A room with this many one-way edges from afar is given a letter, which they end in.
const ARRIVALS_FOR_A_LETTER: usize = 4;

/// An edge, with the edge back if there is one.
pub(super) struct Line<'a> {
    pub(super) edge: &'a Edge,
    pub(super) back: Option<&'a Edge>,
    pub(super) curve: Curve,
    /// What it ends in, if it stops short. The edge back then has a line of its own.
    pub(super) sign: Option<String>,
    /// Words to write on it, such as `up ↑`.
    pub(super) note: Option<String>,
}

/// Every line, and the letter of each room that has one.
pub(super) struct Lines<'a> {
    pub(super) lines: Vec<Line<'a>>,
    pub(super) letters: HashMap<usize, char>,
}

/// A room and one of its sides.
type Side = (usize, Cell);

pub(super) fn plan_lines<'a>(atlas: &'a Atlas) -> Lines<'a> {
    let (world, positions) = (atlas.world, &atlas.page.positions);
    let edges: HashMap<_, _> = atlas.edges.iter().map(|it| ((it.from, it.to), it)).collect();
    let back_of = |edge: &Edge| edges.get(&(edge.to?, Some(edge.from))).copied();
    let span = |edge: &Edge| span(positions[edge.from], positions[edge.to?]);
    let is_far_one_way =
        |edge: &Edge| back_of(edge).is_none() && span(edge).is_some_and(|it| it > 1);
    let is_inner =
        |it: &Edge| it.to.is_some_and(|to| positions[to].region == positions[it.from].region);
    let far = atlas.edges.iter().filter(|it| it.in_layout && is_inner(it) && is_far_one_way(it));
    let letters = letters(positions, far);
    let is_drawn = |edge: &Edge, to: usize| {
        let is_home = positions[edge.from].region == positions[to].region;
        let longest = match back_of(edge) {
            Some(_) => LONGEST,
            None if !edge.in_layout => 1,
            None if is_home => LONGEST,
            None => LONGEST / 3,
        };
        span(edge).is_some_and(|it| it <= longest)
            && !(is_far_one_way(edge) && letters.contains_key(&to))
    };

    let centres = atlas.page.shown().map(|(_, position)| position.centre).collect();
    let (mut lines, mut leaving, mut used) = (Vec::new(), Vec::new(), HashSet::new());
    let shown = atlas.edges.iter().filter(|edge| positions[edge.from].group.is_some());
    for edge in shown.filter(|edge| edge.to != Some(edge.from)) {
        let back = back_of(edge);
        let Some(end) = edge.to.filter(|&to| is_drawn(edge, to)) else {
            leaving.push(edge);
            continue;
        };
        if back.is_some() && end < edge.from {
            continue;
        }
        let (from, to) = (positions[edge.from], positions[end]);
        let offset = (to.cell.0 - from.cell.0, to.cell.1 - from.cell.1);
        let out = side(world, Some(edge), offset);
        let into = side(world, back, (-offset.0, -offset.1));
        used.extend([(edge.from, out), (end, into)]);
        let ports = [(from.centre, out), (to.centre, into)];
        let curve = Curve::find(ports, PITCH, &centres, lines.len());
        lines.push(Line { edge, back, curve, sign: None, note: note(world, edge, back, offset) });
    }
    for (edge, side) in sides_for_signs(world, leaving, used) {
        let start = port_point((positions[edge.from].centre, side));
        let end = (start.0 + side.0 * SIGN_DISTANCE, start.1 + side.1 * SIGN_DISTANCE * 4 / 5);
        let (curve, sign) = (Curve::straight(start, end), Some(sign(edge, positions, &letters)));
        lines.push(Line { edge, back: back_of(edge), curve, sign, note: None });
    }
    Lines { lines, letters }
}

/// How many cells apart two rooms are, if they are in one group.
fn span(from: Position, to: Position) -> Option<i32> {
    let cells = (to.cell.0 - from.cell.0).abs().max((to.cell.1 - from.cell.1).abs());
    (from.group == to.group && from.group.is_some()).then_some(cells)
}

/// Letters the rooms that a crowd of these edges lead to, from A in each region.
fn letters<'a>(
    positions: &[Position],
    edges: impl Iterator<Item = &'a Edge>,
) -> HashMap<usize, char> {
    let mut arrivals = vec![0; positions.len()];
    edges.filter_map(|edge| edge.to).for_each(|to| arrivals[to] += 1);
    let mut alphabets = HashMap::new();
    let crowded = (0..positions.len()).filter(|&room| arrivals[room] >= ARRIVALS_FOR_A_LETTER);
    let letter = |room: usize| {
        Some((room, alphabets.entry(positions[room].region).or_insert('A'..='Z').next()?))
    };
    crowded.filter_map(letter).collect()
}

/// Gives each edge a side that it names, or else a spare one. A room has at most eight signs.
fn sides_for_signs<'a>(
    world: &World,
    edges: Vec<&'a Edge>,
    lined: HashSet<Side>,
) -> Vec<(&'a Edge, Cell)> {
    let (mut placed, mut waiting) = (Vec::new(), Vec::new());
    let (mut signed, mut warned) = (HashSet::new(), HashSet::new());
    for edge in edges {
        let mut named = edge.bearings(world).filter_map(Bearing::step);
        match named.find(|&it| !lined.contains(&(edge.from, it)) && signed.insert((edge.from, it)))
        {
            Some(side) => {
                warned.extend(edge.deadly.then_some(edge.from));
                placed.push((edge, side));
            }
            None => waiting.push(edge),
        }
    }
    // A second cross on a side that it does not name would tell the reader nothing.
    for edge in waiting.into_iter().filter(|edge| !edge.deadly || warned.insert(edge.from)) {
        let sides = [1, 3, 5, 7, 0, 4, 2, 6].map(|point| (edge.from, STEPS[point]));
        let unsigned = sides.into_iter().filter(|side| !signed.contains(side));
        if let Some(side) = unsigned.min_by_key(|side| lined.contains(side)) {
            signed.insert(side);
            placed.push((edge, side.1));
        }
    }
    placed
}

/// A cross, a query, a region's number, a room's letter, or an arrow to another floor.
fn sign(edge: &Edge, positions: &[Position], letters: &HashMap<usize, char>) -> String {
    let Some(room) = edge.to.filter(|_| !edge.deadly) else {
        return if edge.deadly { "×" } else { "?" }.to_owned();
    };
    let (from, to) = (positions[edge.from], positions[room]);
    match letters.get(&room) {
        _ if to.region != from.region => (to.region + 1).to_string(),
        Some(letter) => letter.to_string(),
        None => ["↓", "→", "↑"][((to.level - from.level).signum() + 1) as usize].to_owned(),
    }
}

/// Of the sides that an edge names, or else of all eight, the one that best faces `offset`.
fn side(world: &World, edge: Option<&Edge>, offset: Cell) -> Cell {
    let facing = |step: &Cell| {
        let length = if step.0 == 0 || step.1 == 0 { 7 } else { 5 };
        (step.0 * offset.0 + step.1 * offset.1) * length
    };
    let named = edge.into_iter().flat_map(|edge| edge.bearings(world)).filter_map(Bearing::step);
    named.max_by_key(facing).or_else(|| STEPS.into_iter().max_by_key(facing)).unwrap_or(STEPS[0])
}

/// For an edge with no compass direction, its word, with an arrow if the edge back is drawn too.
fn note(world: &World, edge: &Edge, back: Option<&Edge>, offset: Cell) -> Option<String> {
    const ARROWS: [&str; 8] = ["↑", "↗", "→", "↘", "↓", "↙", "←", "↖"];
    if edge.has_compass(world) || back.is_some_and(|back| back.has_compass(world)) {
        return None;
    }
    let ways = [(edge, 1)].into_iter().chain(back.map(|back| (back, -1)));
    let words = ways.flat_map(|(edge, sign)| {
        edge.directions.iter().map(move |&direction| (&world[direction].name, sign))
    });
    let best = [Bearing::Up, Bearing::Down, Bearing::In];
    let rank = |name| best.iter().position(|&it| it == Bearing::of(name)).unwrap_or(best.len());
    let (word, sign) = words.min_by_key(|(name, _)| rank(name))?;
    let step = (offset.0.signum() * sign, offset.1.signum() * sign);
    let arrow = ARROWS[STEPS.iter().position(|&it| it == step)?];
    Some(if back.is_some() { format!("{word} {arrow}") } else { word.to_string() })
}
