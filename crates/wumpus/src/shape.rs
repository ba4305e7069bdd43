//! Measures a cave: its loops, its doubled and one-way tunnels, and how far across it is.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;

use crate::{Cave, Room};

/// How many rooms one search can start from.
const AT_ONCE: usize = u128::BITS as usize;

/// The structure of a cave.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shape {
    /// Each room and a room that it leads to, with no tunnel straight back.
    pub one_way: Vec<(Room, Room)>,
    /// The rooms with a tunnel to themselves.
    pub loops: Vec<Room>,
    /// Pairs of rooms with more than one tunnel from one to the other. Each pair appears once.
    pub doubled: Vec<(Room, Room)>,
    /// The most moves needed between any two rooms, or `None` if some cannot be joined at all.
    pub diameter: Option<usize>,
    /// Whether the true diameter may be greater. Only [`Shape::estimate`] leaves that open.
    pub may_be_wider: bool,
}

impl Shape {
    /// Measures `cave`. Its diameter may cost the square of its size.
    pub fn of(cave: &Cave) -> Self {
        Self::measure(cave, false)
    }

    /// Measures `cave` at a cost in step with its size. Above 1,000 rooms, the diameter is the
    /// greatest that is found from a sample of them.
    pub fn estimate(cave: &Cave) -> Self {
        Self::measure(cave, cave.size() > 1000)
    }

    fn measure(cave: &Cave, is_sampled: bool) -> Self {
        let diameter = (regions(cave).len() == 1).then(|| diameter(cave, is_sampled));
        let mut shape = Self { diameter, may_be_wider: is_sampled, ..Self::default() };
        for from in cave.rooms() {
            for (to, count) in cave.tunnel_counts(from) {
                if to == from {
                    shape.loops.push(from);
                } else if count > 1 {
                    shape.doubled.push((from.min(to), from.max(to)));
                }
                if !cave.leads(to, from) {
                    shape.one_way.push((from, to));
                }
            }
        }
        shape.doubled.sort_unstable();
        shape.doubled.dedup();
        shape
    }
}

/// Each room's node has the room's index.
pub(crate) fn graph(cave: &Cave) -> DiGraph<Room, (), usize> {
    let mut graph = DiGraph::default();
    let nodes: Vec<_> = cave.rooms().map(|room| graph.add_node(room)).collect();
    for from in cave.rooms() {
        for to in cave.exits(from) {
            graph.add_edge(nodes[from.index()], nodes[to.index()], ());
        }
    }
    graph
}

/// The groups of rooms that can all reach each other.
pub(crate) fn regions(cave: &Cave) -> Vec<Vec<Room>> {
    let graph = graph(cave);
    let rooms = |region: Vec<_>| region.into_iter().map(|node| graph[node]).collect();
    kosaraju_scc(&graph).into_iter().map(rooms).collect()
}

fn diameter(cave: &Cave, is_sampled: bool) -> usize {
    let rooms: Vec<_> = cave.rooms().collect();
    if !is_sampled {
        return rooms.chunks(AT_ONCE).map(|sources| farthest(cave, sources).0).max().unwrap_or(0);
    }
    // A room that is farthest from some other is likely to be at one end of the cave.
    let spread: Vec<_> = cave.rooms().step_by(rooms.len().div_ceil(AT_ONCE)).collect();
    let (moves, ends) = farthest(cave, &spread);
    moves.max(farthest(cave, &ends[..ends.len().min(AT_ONCE)]).0)
}

/// Searches breadth first from all of `sources`, with one bit for each. Returns the most moves
/// that any needs, and the rooms that those reach.
fn farthest(cave: &Cave, sources: &[Room]) -> (usize, Vec<Room>) {
    let mut wave: Vec<_> = sources.iter().zip(0..).map(|(&room, bit)| (room, 1 << bit)).collect();
    let (mut reached, mut arriving) = (vec![0_u128; cave.size()], vec![0_u128; cave.size()]);
    wave.iter().for_each(|&(room, bit)| reached[room.index()] = bit);
    let (mut next, mut moves) = (Vec::new(), 0);
    loop {
        for &(from, bits) in &wave {
            for to in cave.tunnels(from) {
                let fresh = bits & !reached[to.index()];
                if fresh != 0 && arriving[to.index()] == 0 {
                    next.push(*to);
                }
                reached[to.index()] |= fresh;
                arriving[to.index()] |= fresh;
            }
        }
        if next.is_empty() {
            return (moves, wave.into_iter().map(|(room, _)| room).collect());
        }
        wave.clear();
        wave.extend(next.drain(..).map(|to| (to, std::mem::take(&mut arriving[to.index()]))));
        moves += 1;
    }
}
