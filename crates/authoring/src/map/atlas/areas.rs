//! The area that each region covers, its outline, and where its name is written.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fmt::Write;

use mudlark_map::{Cell, STEPS, minus, plus};

use super::floor_groups::passed;
use super::lines::Line;
use super::page::{PITCH, PageLayout, Point, extent, pixels};

/// A bay or a hole up to twice as many cells across is filled in.
const FILL: usize = 2;

/// A lesser floor is named only if it has this many rooms.
const WORTH_NAMING: usize = 4;

/// A region's name, written once for each of its larger floors.
pub(super) struct Label {
    pub(super) region: usize,
    pub(super) lines: Vec<String>,
    pub(super) centre: Point,
    /// Of its letters, in pixels.
    pub(super) size: i32,
    /// Whether this is on the region's largest floor.
    pub(super) is_main: bool,
    /// A line to its floor, if there was no space for it nearby.
    pub(super) leader: Option<[Point; 2]>,
    /// The end of that line, or else its centre.
    pub(super) home: Point,
}

pub(super) struct RegionAreas {
    /// The region that each covered cell belongs to.
    owners: BTreeMap<Cell, usize>,
    rooms: HashSet<Cell>,
    roads: HashSet<Cell>,
}

impl RegionAreas {
    pub(super) fn new(page: &PageLayout, lines: &[Line]) -> Self {
        let mut owners: BTreeMap<_, _> = page.shown().map(|(_, it)| (it.cell, it.region)).collect();
        let (rooms, mut roads) = (owners.keys().copied().collect(), HashSet::new());
        for line in lines.iter().filter(|line| line.sign.is_none()) {
            let ends = [line.edge.from, line.edge.to.unwrap_or(line.edge.from)];
            let [from, to] = ends.map(|room| page.positions[room]);
            let cells: Vec<_> = passed(from.cell, to.cell).chain([to.cell]).collect();
            let mut last = from.cell;
            for (step, &cell) in cells.iter().enumerate() {
                let region = if 2 * step < cells.len() { from.region } else { to.region };
                // Cells that touched only at a corner would not seem joined.
                for cell in [cell, (cell.0, last.1), (last.0, cell.1)] {
                    owners.entry(cell).or_insert(region);
                }
                roads.insert(cell);
                last = cell;
            }
        }
        fill_in(&mut owners, page);
        Self { owners, rooms, roads }
    }

    /// The edge of all the areas together, as SVG path data.
    pub(super) fn coast(&self) -> String {
        outline(&self.owners.keys().copied().collect())
    }

    /// The edge of each region that is on the page.
    pub(super) fn borders(&self) -> impl Iterator<Item = (usize, String)> {
        let mut regions = BTreeMap::<_, BTreeSet<_>>::new();
        for (&cell, &region) in &self.owners {
            regions.entry(region).or_default().insert(cell);
        }
        regions.into_iter().map(|(region, cells)| (region, outline(&cells)))
    }

    /// Each name goes in an open space near the middle of its floor, or else just outside it.
    pub(super) fn labels(&self, page: &PageLayout, names: &[String]) -> Vec<Label> {
        let mut floors = BTreeMap::<_, Vec<_>>::new();
        for (_, it) in page.shown() {
            floors.entry((it.floor, it.region)).or_default().push(it.cell);
        }
        let mut floors: Vec<_> = floors.into_iter().collect();
        floors.sort_by_key(|(_, cells)| std::cmp::Reverse(cells.len()));
        let (mut labels, mut named, mut written) = (Vec::new(), HashSet::new(), HashSet::new());
        for ((_, region), cells) in floors {
            let is_main = named.insert(region);
            if !is_main && cells.len() < WORTH_NAMING {
                continue;
            }
            let name = format!("{}\u{a0}{}", region + 1, names[region]);
            let full = (page.scale.min(3.0) * if is_main { 26.0 } else { 19.0 }) as i32 + 6;
            // A smaller name, or one of more lines, may fit where it belongs.
            let forms = [(15, full, 0), (9, full * 3 / 4, 14), (15, full * 3 / 4, 12)];
            let forms = forms.into_iter().map(|(columns, size, demerit)| {
                let options = textwrap::Options::new(columns)
                    .break_words(false)
                    .word_separator(textwrap::WordSeparator::AsciiSpace);
                let lines: Vec<_> =
                    textwrap::wrap(&name, options).iter().map(ToString::to_string).collect();
                let letters = lines.iter().map(|it| it.chars().count()).max().unwrap_or(0) as i32;
                let span = (
                    letters * size * 6 / 10 / PITCH.0 + 1,
                    lines.len() as i32 * size / PITCH.1 + 1,
                );
                let (cost, corner) = self.spot(page, region, &cells, span, &written);
                (cost + demerit, corner, span, size, lines)
            });
            let Some((_, corner, span, size, lines)) = forms.min() else { continue };
            written.extend(block(corner, span));
            let middle = plus(corner, (span.0 / 2, span.1 / 2));
            let nearest = cells.iter().copied().min_by_key(|&cell| apart(cell, middle));
            let mut near = block(minus(corner, (1, 1)), plus(span, (2, 2)));
            let is_near = near.any(|cell| self.owners.get(&cell) == Some(&region));
            let (corner, half) = (pixels(corner), (span.0 * PITCH.0 / 2, span.1 * PITCH.1 / 2));
            let centre = plus(corner, half);
            let home =
                nearest.filter(|_| !is_near).map(|it| plus(pixels(it), (PITCH.0 / 2, PITCH.1 / 2)));
            let edge = |(x, y): Point| {
                (x.clamp(corner.0, centre.0 + half.0), y.clamp(corner.1, centre.1 + half.1))
            };
            let leader = home.map(|home| [edge(home), home]);
            labels.push(Label {
                region,
                lines,
                centre,
                size,
                is_main,
                leader,
                home: home.unwrap_or(centre),
            });
        }
        labels
    }

    /// The best north-west corner for a name that spans so many cells, after what it costs.
    fn spot(
        &self,
        page: &PageLayout,
        region: usize,
        cells: &[Cell],
        span: Cell,
        written: &HashSet<Cell>,
    ) -> (i32, Cell) {
        const REACH: i32 = 7;
        let (corner, size) = extent(cells.iter().copied());
        let middle = plus(corner, ((size.0 - span.0) / 2, (size.1 - span.1) / 2));
        let top = pixels(corner).1;
        let layer = page.layers.iter().rfind(|it| it.area.corner.1 <= top).map(|it| it.area);
        let layer = layer.unwrap_or_default();
        let cost = |corner: Cell| {
            let cover = block(corner, span).map(|cell| {
                let (x, y) = minus(pixels(cell), layer.corner);
                let is_heading = y < (50.0 * page.scale) as i32 && x < (440.0 * page.scale) as i32;
                let is_out = !(PITCH.0..layer.size.0 - PITCH.0).contains(&x)
                    || !(0..layer.size.1).contains(&y);
                match self.owners.get(&cell) {
                    _ if is_out
                        || is_heading
                        || self.rooms.contains(&cell)
                        || written.contains(&cell) =>
                    {
                        200
                    }
                    Some(&owner) if owner != region => 40,
                    _ if self.roads.contains(&cell) => 8,
                    Some(_) => 0,
                    None => 3,
                }
            });
            let centre = plus(corner, (span.0 / 2, span.1 / 2));

            let nearest = cells
                .iter()
                .step_by(cells.len() / 16 + 1)
                .map(|&cell| apart(cell, centre))
                .min()
                .unwrap_or(0);
            cover.sum::<i32>() + 4 * nearest + apart(corner, middle)
        };
        let spots = block(minus(middle, (REACH, REACH)), (2 * REACH + 1, 2 * REACH + 1));
        // The cover is dear to count, and no far spot can beat a near one that is cheap.
        let mut spots: Vec<_> = spots.collect();
        spots.sort_by_key(|&corner| apart(corner, middle));
        let better = |best: (i32, Cell), corner| {
            if apart(corner, middle) < best.0 { best.min((cost(corner), corner)) } else { best }
        };
        spots.into_iter().fold((i32::MAX, middle), better)
    }
}

/// Roughly, in heights of a cell.
fn apart(from: Cell, to: Cell) -> i32 {
    (to.0 - from.0).abs() * 3 / 2 + (to.1 - from.1).abs()
}

fn block(corner: Cell, size: Cell) -> impl Iterator<Item = Cell> {
    (0..size.1).flat_map(move |y| (0..size.0).map(move |x| plus(corner, (x, y))))
}

/// Spreads each floor group outwards and then wears it back as far, which leaves its hollows filled.
fn fill_in(owners: &mut BTreeMap<Cell, usize>, page: &PageLayout) {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    page.shown().for_each(|(_, it)| groups.entry(it.group).or_default().push(it.cell));
    // A group's box is its own, so two groups never grow together.
    for (corner, size) in groups.values().map(|cells| extent(cells.iter().copied())) {
        let is_inside = |cell: &Cell| {
            let (x, y) = minus(*cell, corner);
            (0..size.0).contains(&x) && (0..size.1).contains(&y)
        };
        let columns = (0..size.0).map(|x| plus(corner, (x, 0)));
        let columns = columns.flat_map(|top| owners.range(top..plus(top, (0, size.1))));
        let mut grown: BTreeMap<_, _> = columns.map(|(&cell, &region)| (cell, region)).collect();
        let mut front: Vec<_> = grown.keys().copied().collect();
        let around = |cell| [0, 2, 4, 6, 1, 3, 5, 7].map(|point| plus(cell, STEPS[point]));
        for _ in 0..FILL {
            for cell in std::mem::take(&mut front) {
                let region = grown[&cell];
                for next in around(cell) {
                    grown.entry(next).or_insert_with(|| {
                        front.push(next);
                        region
                    });
                }
            }
        }
        for _ in 0..FILL {
            front.retain(|&cell| around(cell).iter().any(|it| !grown.contains_key(it)));
            front.iter().for_each(|cell| _ = grown.remove(cell));
            let inward = front.iter().flat_map(|&cell| around(cell));
            front = inward
                .filter(|it| grown.contains_key(it))
                .collect::<BTreeSet<_>>()
                .into_iter()
                .collect();
        }
        owners.extend(grown.into_iter().filter(|(cell, _)| is_inside(cell)));
    }
}

/// The edge of some cells, with its corners rounded, as SVG path data.
fn outline(cells: &BTreeSet<Cell>) -> String {
    // Each side that faces outwards, as the corner that it starts from and its way, clockwise.
    const SIDES: [(Cell, Cell); 4] =
        [((0, 0), (1, 0)), ((1, 0), (0, 1)), ((1, 1), (-1, 0)), ((0, 1), (0, -1))];
    let mut sides = BTreeSet::new();
    for &cell in cells {
        let outer = SIDES.iter().filter(|(_, way)| !cells.contains(&plus(cell, (way.1, -way.0))));
        sides.extend(outer.map(|&(corner, way)| (plus(cell, corner), way)));
    }
    let middle = |(corner, way): (Cell, Cell)| {
        plus(pixels(corner), (way.0 * PITCH.0 / 2, way.1 * PITCH.1 / 2))
    };
    let mut path = String::new();
    while let Some(&first) = sides.first() {
        let (mut side, (x, y)) = (first, middle(first));
        _ = write!(path, "M{x} {y}");
        loop {
            let (corner, way) = (plus(side.0, side.1), side.1);
            let ways = [(-way.1, way.0), way, (way.1, -way.0)].into_iter();
            let next = ways.map(|way| (corner, way)).find(|next| sides.remove(next));
            let Some(next) = next else { break };
            if next.1 != way {
                let [from, by, to] = [middle(side), pixels(corner), middle(next)];
                _ = write!(path, "L{} {}Q{} {} {} {}", from.0, from.1, by.0, by.1, to.0, to.1);
            }
            side = next;
            if side == first {
                break;
            }
        }
        sides.remove(&first);
        path.push('z');
    }
    path
}
