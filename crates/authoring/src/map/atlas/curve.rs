//! Finds a line's way between two rooms of a floor, around the others. A line that ran behind a
//! room would seem to stop there.
//!
//! The lanes between rows and columns are always clear, so a way along them is found without a
//! search. It is then pulled taut, and its corners are rounded.

use std::collections::HashSet;
use std::fmt;

use mudlark_map::Cell;

use super::page::{Point, ROOM};

/// How near a straight stretch may come to a room.
const CLEARANCE: i32 = 9;

/// How far back from a corner its rounding may begin, the gentlest first.
const ROUNDINGS: [f64; 4] = [160.0, 80.0, 40.0, 16.0];

/// The centre of a room, and the side or corner by which a line leaves it.
pub(super) type Port = (Point, Cell);

/// Straight stretches joined by bends. It is displayed as SVG path data.
pub(super) struct Curve {
    pub(super) start: Point,
    /// Each is a quadratic Bézier curve.
    pub(super) bends: Vec<[Point; 3]>,
    pub(super) end: Point,
}

impl Curve {
    pub(super) fn straight(start: Point, end: Point) -> Self {
        Self { start, bends: Vec::new(), end }
    }

    /// `rooms` are the centres of all rooms. Lines with different `lane`s keep a little apart.
    pub(super) fn find(
        [from, to]: [Port; 2],
        pitch: Point,
        rooms: &HashSet<Point>,
        lane: usize,
    ) -> Self {
        let obstacles = Obstacles { origin: from.0, pitch, rooms };
        let (start, end) = (port_point(from), port_point(to));
        let mut corners = obstacles.straightened(&along_lanes(from, to, pitch, lane));
        // A line need not step out into the lane if it is going that way already.
        let can_aim = |port: Port, target: Point, other: Option<Port>| {
            let leads = |port, target| heads_for(port, target).then(|| clear_point(port, target));
            let far = other.map_or(Some(target), |other| leads(other, port_point(port)));
            leads(port, target).zip(far).is_some_and(|(near, far)| obstacles.is_clear(near, far))
        };
        if can_aim(from, end, Some(to)) {
            return Self::straight(start, end);
        }
        if corners.get(1).is_some_and(|&next| can_aim(from, next, None)) {
            corners.remove(0);
        }
        if corners.iter().nth_back(1).is_some_and(|&next| can_aim(to, next, None)) {
            corners.pop();
        }
        let points = [&[start], &corners[..], &[end]].concat();
        let bend = |points: &[Point]| {
            let share = |point| if point == start || point == end { 1.0 } else { 0.5 };
            obstacles.rounded(points[1], [points[0], points[2]].map(|it| (it, share(it))))
        };
        Self { start, bends: points.windows(3).map(bend).collect(), end }
    }

    /// A point on it, about half way along.
    pub(super) fn middle(&self) -> Point {
        let half = self.bends.len() / 2;
        match self.bends.len() {
            0 => mix(self.start, self.end, 0.5),
            count if count % 2 == 1 => on_bend(self.bends[half], 0.5),
            _ => mix(self.bends[half - 1][2], self.bends[half][0], 0.5),
        }
    }
}

impl fmt::Display for Curve {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "M{} {}", self.start.0, self.start.1)?;
        for [a, b, c] in &self.bends {
            write!(out, "L{} {}Q{} {} {} {}", a.0, a.1, b.0, b.1, c.0, c.1)?;
        }
        // A last stretch of no length would turn the arrowhead.
        match self.bends.last() {
            Some(bend) if bend[2] == self.end => Ok(()),
            _ => write!(out, "L{} {}", self.end.0, self.end.1),
        }
    }
}

/// The middle of a room's side, or its corner.
pub(super) fn port_point((centre, side): Port) -> Point {
    let rounding = if side.0 == 0 || side.1 == 0 { 0 } else { 2 };
    (centre.0 + side.0 * (ROOM.0 / 2 - rounding), centre.1 + side.1 * (ROOM.1 / 2 - rounding))
}

/// Whether a line from a port straight to `target` would still be seen to leave by that port.
fn heads_for(port: Port, target: Point) -> bool {
    let (start, side) = (port_point(port), port.1);
    let (x, y) = (target.0 - start.0, target.1 - start.1);
    let (out_x, out_y) = (x * side.0, y * side.1);
    match side {
        (_, 0) => out_x > 2 * y.abs(),
        (0, _) => out_y > 2 * x.abs(),
        _ => 4 * out_x.min(out_y) > out_x.max(out_y),
    }
}

/// Where a line from a port to `target` has got clear of its own room.
fn clear_point(port: Port, target: Point) -> Point {
    towards(port_point(port), target, f64::from(2 * CLEARANCE), 0.5)
}

/// From the lane outside one port to that outside the other, by way of every crossing between.
fn along_lanes(from: Port, to: Port, pitch: Point, lane: usize) -> Vec<Point> {
    // These are in half cells from the first room, so the odd numbers are lanes.
    let far = ((to.0.0 - from.0.0) / pitch.0 * 2, (to.0.1 - from.0.1) / pitch.1 * 2);
    let (first, last) = (from.1, (far.0 + to.1.0, far.1 + to.1.1));
    let odd = |at: i32, aim: i32| at + i32::from(at % 2 == 0) * if aim < at { -1 } else { 1 };
    let mut at = (odd(first.0, last.0), odd(first.1, last.1));
    let goal = (odd(last.0, at.0), odd(last.1, at.1));
    let place = |(x, y): Cell, aside: i32| {
        (from.0.0 + x * pitch.0 / 2 + aside, from.0.1 + y * pitch.1 / 2 + aside)
    };
    let aside = [0, 6, -6][lane % 3];
    let mut points = vec![place(first, 0), place(at, aside)];
    let whole = ((goal.0 - at.0).abs(), (goal.1 - at.1).abs());
    while at != goal {
        let left = (goal.0 - at.0, goal.1 - at.1);
        if left.0 != 0 && left.0.abs() * whole.1 >= left.1.abs() * whole.0 {
            at.0 += 2 * left.0.signum();
        } else {
            at.1 += 2 * left.1.signum();
        }
        points.push(place(at, aside));
    }
    points.push(place(last, 0));
    points
}

/// The rooms that a line must keep off.
struct Obstacles<'a> {
    /// The centre of any room of the floor.
    origin: Point,
    pitch: Point,
    rooms: &'a HashSet<Point>,
}

impl Obstacles<'_> {
    fn is_near_room(&self, (x, y): Point, margin: i32) -> bool {
        let off = |from: i32, pitch: i32| (from + pitch / 2).rem_euclid(pitch) - pitch / 2;
        let off = (off(x - self.origin.0, self.pitch.0), off(y - self.origin.1, self.pitch.1));
        off.0.abs() < ROOM.0 / 2 + margin
            && off.1.abs() < ROOM.1 / 2 + margin
            && self.rooms.contains(&(x - off.0, y - off.1))
    }

    fn is_clear(&self, from: Point, to: Point) -> bool {
        let steps = distance(from, to) as i32 / CLEARANCE + 1;
        let point = |step| mix(from, to, f64::from(step) / f64::from(steps));
        !(0..=steps).any(|step| self.is_near_room(point(step), CLEARANCE))
    }

    /// Only those points that the line must turn at, with the first and the last.
    fn straightened(&self, points: &[Point]) -> Vec<Point> {
        let (mut kept, mut at) = (vec![points[0]], 0);
        while at + 1 < points.len() {
            let in_sight =
                (at + 2..points.len()).rfind(|&to| self.is_clear(points[at], points[to]));
            at = in_sight.unwrap_or(at + 1);
            kept.push(points[at]);
        }
        kept.dedup();
        kept
    }

    /// The gentlest bend that keeps off the rooms, using at most a share of each arm.
    fn rounded(&self, corner: Point, arms: [(Point, f64); 2]) -> [Point; 3] {
        let bend = |reach| {
            let [before, after] = arms.map(|(end, share)| towards(corner, end, reach, share));
            [before, corner, after]
        };
        let is_clear = |bend: &[Point; 3]| {
            !(2..=8).any(|tenth| self.is_near_room(on_bend(*bend, f64::from(tenth) / 10.0), 5))
        };
        ROUNDINGS.map(bend).into_iter().find(is_clear).unwrap_or([corner; 3])
    }
}

/// The point a fraction of the way round a bend.
pub(super) fn on_bend([a, b, c]: [Point; 3], fraction: f64) -> Point {
    mix(mix(a, b, fraction), mix(b, c, fraction), fraction)
}

/// The point a fraction of the way from one to another.
pub(super) fn mix(from: Point, to: Point, fraction: f64) -> Point {
    let part = |from: i32, to: i32| from + (f64::from(to - from) * fraction).round() as i32;
    (part(from.0, to.0), part(from.1, to.1))
}

/// The point `length` along the way from one to another, but no more than `share` of that way.
fn towards(from: Point, to: Point, length: f64, share: f64) -> Point {
    mix(from, to, (length / distance(from, to)).min(share))
}

fn distance(from: Point, to: Point) -> f64 {
    let (x, y) = (f64::from(to.0 - from.0), f64::from(to.1 - from.1));
    (x * x + y * y).sqrt()
}
