//! Lays out any cave, so that distances in the picture follow distances through the tunnels.
//!
//! This is stress minimisation by stochastic gradient descent (Zheng, Pawar and Goodman). In a
//! large cave each room is held only by its neighbours and a few landmarks, so cost stays linear.

use std::collections::VecDeque;

use super::{Point, bounds};
use crate::dice::{Dice, Purpose};

const LANDMARKS: usize = 40;
const SWEEPS: usize = 40;

/// A cave that has only landmarks is laid out this many times, and the clearest is kept.
const ATTEMPTS: u64 = 12;

/// The picture of a small cave fills this box, and a larger one's grows in step with its rooms.
const FRAME: Point = Point::new(32.0, 18.0);

/// A wish that `room` should lie `length` from `anchor`.
#[derive(Clone, Copy)]
struct Spring {
    room: usize,
    anchor: usize,
    length: f64,
}

pub(super) fn place(mut neighbours: Vec<Vec<usize>>) -> Vec<Point> {
    for rooms in &mut neighbours {
        rooms.sort_unstable();
        rooms.dedup();
    }
    let mut springs = springs(&neighbours);
    let small = neighbours.len() <= LANDMARKS;
    let attempts = (0..if small { ATTEMPTS } else { 1 }).map(|seed| {
        let points = framed(relax(&mut springs, neighbours.len(), seed));
        (if small { clutter(&points, &neighbours) } else { 0.0 }, points)
    });
    attempts.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, points)| points).unwrap_or_default()
}

fn springs(neighbours: &[Vec<usize>]) -> Vec<Spring> {
    let mut springs = Vec::new();
    // Each landmark is the room farthest from all the earlier ones.
    let mut remoteness = vec![usize::MAX; neighbours.len()];
    for _ in 0..LANDMARKS.min(neighbours.len()) {
        let anchor = (0..neighbours.len()).max_by_key(|&room| remoteness[room]).unwrap_or(0);
        let distances = distances(neighbours, anchor);
        let apart = distances.iter().flatten().max().map_or(0, |farthest| farthest + 2);
        for (room, distance) in distances.into_iter().enumerate() {
            remoteness[room] = remoteness[room].min(distance.unwrap_or(usize::MAX));
            if room != anchor {
                springs.push(Spring { room, anchor, length: distance.unwrap_or(apart) as f64 });
            }
        }
    }
    for (room, near) in neighbours.iter().enumerate() {
        let others = near.iter().filter(|&&anchor| remoteness[anchor] > 0);
        springs.extend(others.map(|&anchor| Spring { room, anchor, length: 1.0 }));
    }
    springs
}

fn distances(neighbours: &[Vec<usize>], from: usize) -> Vec<Option<usize>> {
    let mut distances = vec![None; neighbours.len()];
    distances[from] = Some(0);
    let mut waiting = VecDeque::from([(from, 0)]);
    while let Some((room, distance)) = waiting.pop_front() {
        for &next in &neighbours[room] {
            if distances[next].is_none() {
                distances[next] = Some(distance + 1);
                waiting.push_back((next, distance + 1));
            }
        }
    }
    distances
}

fn relax(springs: &mut [Spring], rooms: usize, seed: u64) -> Vec<Point> {
    let mut dice = Dice::new(seed, Purpose::Layout);
    let mut scatter = || dice.roll(1 << 20) as f64 / f64::from(1 << 20);
    let mut points: Vec<_> = (0..rooms).map(|_| Point::new(scatter(), scatter())).collect();
    let longest = springs.iter().map(|spring| spring.length).fold(1.0, f64::max);
    let mut heat = longest * longest;
    // Five square roots give the 32nd root, so the last sweeps only polish.
    let cooling = (0..5).fold(0.1 / heat, |ratio, _| ratio.sqrt());
    for _ in 0..SWEEPS {
        dice.shuffle(springs);
        for &Spring { room, anchor, length } in &*springs {
            let goal = points[anchor] + (points[room] - points[anchor]).unit() * length;
            let pull = (heat / (length * length)).min(1.0) / 2.0;
            points[room] = points[room] + (goal - points[room]) * pull;
        }
        heat *= cooling;
    }
    points
}

/// Turns the picture to lie flat, and stretches it to its frame.
fn framed(points: Vec<Point>) -> Vec<Point> {
    let extent = |turns: f64| {
        let (low, high) = bounds(points.iter().map(|point| point.turned(turns)));
        high - low
    };
    let angles = (0..36).map(|step| f64::from(step) / 72.0);
    let flattest = angles.min_by(|&a, &b| extent(a).y.total_cmp(&extent(b).y)).unwrap_or(0.0);
    let size = extent(flattest);
    let frame = FRAME * (points.len() as f64 / LANDMARKS as f64).max(1.0).sqrt();
    let across = frame.x / size.x.max(1.0);
    let down = (frame.y / size.y.max(1.0)).min(across * 1.5);
    let stretch = |Point { x, y }| Point::new(x * across.min(down * 1.5), y * down);
    points.iter().map(|point| stretch(point.turned(flattest))).collect()
}

/// How badly rooms crowd each other, and lie on tunnels that are not theirs.
fn clutter(points: &[Point], neighbours: &[Vec<usize>]) -> f64 {
    let crowding = |gap: f64, wanted: f64| (wanted - gap).max(0.0);
    let mut clutter = 0.0;
    for (room, &start) in points.iter().enumerate() {
        for (other, &point) in points.iter().enumerate().filter(|&(other, _)| other != room) {
            clutter += crowding((point - start).length(), 3.0);
            for &end in neighbours[room].iter().filter(|&&end| end != other) {
                let (along, offset) = (points[end] - start, point - start);
                let share = (offset.x * along.x + offset.y * along.y) / along.length().powi(2);
                clutter += crowding((offset - along * share.clamp(0.0, 1.0)).length(), 1.2);
            }
        }
    }
    clutter
}
