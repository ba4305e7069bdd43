//! Sets the groups on one page: a layer for each level, the highest first, all with north up.
//!
//! The whole page is one grid. What is up or down a stair is put over or under its stair.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use mudlark_map::{Cell, STEPS, Tie, minus, plus};
use serde::Serialize;

use super::floor_groups::{self, FloorGroup};
use super::floors::Floors;

/// A place or a size on the page, in pixels.
pub(super) type Point = (i32, i32);

pub(super) const ROOM: Point = (116, 54);
/// From one cell to the next.
pub(super) const PITCH: Point = (176, 116);

/// Levels beyond these share a layer.
const HIGHEST: i32 = 1;
const LOWEST: i32 = -3;

/// In cells: between groups, and the narrowest page.
const GAP: i32 = 2;
const NARROWEST: i32 = 8;

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(super) struct Rectangle {
    pub(super) corner: Point,
    pub(super) size: Point,
}

/// Where a room is.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Position {
    pub(super) region: usize,
    pub(super) floor: usize,
    /// `None` if the page leaves the room out.
    pub(super) group: Option<usize>,
    pub(super) level: i32,
    pub(super) cell: Cell,
    pub(super) centre: Point,
}

/// A region or a layer, with its heading.
#[derive(Serialize)]
pub(super) struct Frame {
    pub(super) name: String,
    #[serde(flatten)]
    pub(super) area: Rectangle,
}

#[derive(Default)]
pub(super) struct PageLayout {
    pub(super) size: Point,
    /// How much larger than life its headings are, so that they can be read with all in view.
    pub(super) scale: f64,
    pub(super) layers: Vec<Frame>,
    pub(super) positions: Vec<Position>,
}

/// The groups of one layer, each with its north-west corner's cell.
type Layer<'a> = Vec<(&'a FloorGroup, Cell)>;

impl PageLayout {
    /// Of the whole world, or of `only` one region.
    pub(super) fn new(all: &Floors, regions: &[usize], only: Option<usize>) -> Self {
        let is_wanted =
            |floor: usize| only.is_none_or(|it| regions[all.floors[floor].cells[0].0] == it);
        let groups = floor_groups::assemble(all, is_wanted);
        let position = |(&region, &floor): (&usize, &usize)| {
            let level = all.floors[floor].level.unwrap_or(0);
            Position { region, floor, level, ..Position::default() }
        };
        let positions = regions.iter().zip(&all.floor_of).map(position).collect();
        let mut page = Self { positions, ..Self::default() };

        let sizes = groups.iter().map(|group| plus(bounds(group).1, (GAP, GAP)));
        let area: f64 = sizes.clone().map(|it| f64::from(it.0) * f64::from(it.1)).sum();
        let width = sizes.map(|it| it.0).fold((area * 0.8).sqrt() as i32, i32::max).max(NARROWEST);
        page.scale = (f64::from(width) / 12.0).clamp(1.0, 4.0);
        let rows = |pixels: f64| (pixels * page.scale / f64::from(PITCH.1)).ceil() as i32;
        let (header, heading) = (rows(230.0), rows(50.0));

        let mut by_level = BTreeMap::<_, Vec<_>>::new();
        for (number, group) in groups.iter().enumerate() {
            let level = all.floors[group.floors[0]].level.map(|it| it.clamp(LOWEST, HIGHEST));
            by_level
                .entry((level.map_or(i32::MAX, i32::abs), level))
                .or_default()
                .push((number, group));
        }
        // Outwards from the surface, so that each group's stairs are placed before it is.
        let mut layers: BTreeMap<_, _> = BTreeMap::new();
        for ((_, level), mut groups) in by_level {
            // Those that must lie east or west of something have first choice.
            groups.sort_by_cached_key(|(_, group)| {
                page.aims(all, group).iter().all(|aim| aim.1 == 0)
            });
            layers.insert(Reverse(level), page.pack(all, &groups, width));
        }
        let mut top = header;
        for (Reverse(level), layer) in &layers {
            let depths = layer.iter().map(|&(group, corner)| corner.1 + bounds(group).1.1);
            let height = heading + depths.max().unwrap_or(0) + 1;
            for &room in layer.iter().flat_map(|(group, _)| group.cells.keys()) {
                let position = &mut page.positions[room];
                position.cell.1 += top + heading;
                position.centre = plus(pixels(position.cell), (PITCH.0 / 2, PITCH.1 / 2));
            }
            let area = Rectangle { corner: pixels((0, top)), size: pixels((width + GAP, height)) };
            page.layers.push(Frame { name: layer_name(*level, all), area });
            top += height;
        }
        page.size = pixels((width + GAP, top + 1));
        page
    }

    /// Sets each group as high in its layer as it will go, and near to whatever leads to it.
    fn pack<'a>(
        &mut self,
        all: &Floors,
        groups: &[(usize, &'a FloorGroup)],
        width: i32,
    ) -> Layer<'a> {
        /// The layer is filled in at most this many strips, whatever its width.
        const STRIPS: i32 = 96;
        let strip = width / STRIPS + 1;
        let mut depths = vec![0; (width / strip) as usize];
        let mut layer = Vec::new();
        for &(number, group) in groups {
            let (origin, size) = bounds(group);
            let is_apart = all.floors[group.floors[0]].level.is_none();
            let gap = if is_apart && group.cells.len() == 1 { 0 } else { GAP };
            let aims = self.aims(all, group);
            let middle = if is_apart { 0 } else { (width - size.0) / 2 + GAP };
            let span = (((size.0 + gap + strip - 1) / strip) as usize).min(depths.len());
            let spots = depths.windows(span).zip(0..).map(|(under, first)| {
                let (left, top) = (GAP + first * strip, under.iter().copied().max().unwrap_or(0));
                let astray = aims.iter().filter(|&&(at, way)| way != 0 && (at - left) * way <= 0);
                let away = aims.iter().map(|(at, _)| (at - left).abs()).min();
                let away = away.unwrap_or((middle - left).abs());
                (top * width + astray.count() as i32 * 12 * width + away, first, (left, top))
            });
            let spots =
                spots.filter(|&(_, first, corner)| first == 0 || corner.0 + size.0 <= width);
            let (_, first, corner) = spots.min().unwrap_or_default();
            depths[first as usize..][..span].fill(corner.1 + size.1 + gap);
            for (&room, &cell) in &group.cells {
                let position = &mut self.positions[room];
                (position.group, position.cell) = (Some(number), plus(minus(cell, origin), corner));
            }
            layer.push((group, corner));
        }
        layer
    }

    /// For each tie to a room that has been placed: where the group's west edge would be if the
    /// two were in line, and whether that room should be to the east (1) or the west (-1).
    fn aims(&self, all: &Floors, group: &FloorGroup) -> Vec<(i32, i32)> {
        const MOST: usize = 16;
        let (origin, _) = bounds(group);
        let ties = group.floors.iter().flat_map(|&floor| all.outward(floor));
        let ties = ties.filter(|tie| self.positions[tie.ends[1]].group.is_some());
        let aim = |Tie { ends: [own, other], step, .. }| {
            let edge = self.positions[other].cell.0 - group.cells[&own].0 + origin.0;
            (edge, step.map_or(0, |step| step.0))
        };
        ties.map(aim).take(MOST).collect()
    }

    /// A hue for each region, unlike those of the regions that it lies near or leads to.
    pub(super) fn hues(&self, regions: usize, ties: &[Tie]) -> Vec<usize> {
        /// How many the style sheet has.
        const HUES: usize = 10;
        const BLOCK: i32 = 3;
        let mut blocks = BTreeMap::<_, BTreeSet<_>>::new();
        for (_, it) in self.shown() {
            blocks.entry((it.cell.0 / BLOCK, it.cell.1 / BLOCK)).or_default().insert(it.region);
        }
        let mut neighbours = vec![BTreeSet::<usize>::new(); regions];
        for (&block, within) in &blocks {
            let around = STEPS.iter().filter_map(|&step| blocks.get(&plus(block, step)));
            let near: Vec<_> = around.flatten().chain(within).collect();
            within.iter().for_each(|&region| neighbours[region].extend(near.iter().copied()));
        }
        for [one, other] in ties.iter().map(|tie| tie.ends.map(|end| self.positions[end].region)) {
            neighbours[one.max(other)].insert(one.min(other));
        }
        let mut hues = Vec::new();
        for (region, near) in neighbours.iter().enumerate() {
            let is_free = |hue: &usize| near.range(..region).all(|&other| hues[other] != *hue);
            let hue = (region..region + HUES).map(|hue| hue % HUES).find(is_free);
            hues.push(hue.unwrap_or(region % HUES));
        }
        hues
    }

    /// The rooms on the page, with their numbers.
    pub(super) fn shown(&self) -> impl Iterator<Item = (usize, &Position)> + Clone {
        self.positions.iter().enumerate().filter(|(_, position)| position.group.is_some())
    }
}

/// The north-west corner of a cell.
pub(super) fn pixels(cell: Cell) -> Point {
    (cell.0.saturating_mul(PITCH.0), cell.1.saturating_mul(PITCH.1))
}

fn bounds(group: &FloorGroup) -> (Cell, Cell) {
    extent(group.cells.values().copied())
}

/// The north-west corner of some cells, and their size.
pub(super) fn extent(cells: impl Iterator<Item = Cell> + Clone) -> (Cell, Cell) {
    let corner = |pick: fn(i32, i32) -> i32| {
        cells.clone().reduce(|a, b| (pick(a.0, b.0), pick(a.1, b.1))).unwrap_or_default()
    };
    (corner(i32::min), plus(minus(corner(i32::max), corner(i32::min)), (1, 1)))
}

fn layer_name(level: Option<i32>, all: &Floors) -> String {
    let has_deeper = || all.floors.iter().any(|floor| floor.level.is_some_and(|it| it < LOWEST));
    let name = match level {
        None => "Apart",
        Some(1..) => "Above",
        Some(0) => "The surface",
        Some(-1) => "One level down",
        Some(-2) => "Two levels down",
        Some(_) if has_deeper() => "Three levels down, and deeper",
        Some(_) => "Three levels down",
    };
    name.to_owned()
}
