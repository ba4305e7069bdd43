//! Fits the floors of one level together into groups, by the compass directions between them.
//!
//! A floor keeps its shape, and goes wherever nearby its ties are drawn best. One that belongs in
//! the midst of the group, as a house among fields does, has the group parted to make room for it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashMap, HashSet};

use mudlark_map::{Cell, STEPS, Tie, minus, plus};

use super::floors::Floors;

/// How far a floor may be put from where its ties would have it.
const REACH: i32 = 14;

/// Parting a group and refitting its floors cost more the larger it is, so only this many rooms
/// get them.
const LARGEST_REWORKED: usize = 400;
const MOST_PARTINGS_TRIED: usize = 400;

/// A floor is placed by no more of its ties than this.
const MOST_TIES: usize = 48;

/// What is added to a tie's strain for pointing away from its target.
const ASTRAY: f64 = 120.0;

/// Floors that lie on one grid.
#[derive(Clone, Default)]
pub(super) struct FloorGroup {
    pub(super) floors: Vec<usize>,
    pub(super) cells: BTreeMap<usize, Cell>,
    taken: HashSet<Cell>,
    /// The cells that ties pass over. They are noted only in a group small enough to rework.
    crossed: HashSet<Cell>,
}

/// A way to place a floor.
#[derive(Clone, Copy)]
struct Fit {
    shift: Cell,
    strain: f64,
    astray: usize,
}

/// Every wanted floor, in some group. The start's group comes first.
pub(super) fn assemble(all: &Floors, is_wanted: impl Fn(usize) -> bool) -> Vec<FloorGroup> {
    let mut inner = vec![Vec::new(); all.floors.len()];
    for tie in all.ties.iter().filter(|it| all.floor_of[it.ends[0]] == all.floor_of[it.ends[1]]) {
        inner[all.floor_of[tie.ends[0]]].push(*tie);
    }
    let mut fitter = Fitter { all, inner, partings_left: MOST_PARTINGS_TRIED };
    let size = |floor: usize| all.floors[floor].cells.len();
    let mut roots: Vec<_> = (0..all.floors.len()).collect();
    roots.sort_by_key(|&floor| (floor != all.start, Reverse(size(floor))));
    let mut is_done: Vec<_> = (0..all.floors.len()).map(|floor| !is_wanted(floor)).collect();
    let (mut groups, mut tried_in) = (Vec::new(), vec![None; all.floors.len()]);
    for root in roots {
        // The best tied first; and of those the small, which may lie within their neighbours.
        let (mut group, mut waiting) = (FloorGroup::default(), BinaryHeap::new());
        waiting.push(Reverse((false, 0, 0, root)));
        while let Some(Reverse((_, depth, _, floor))) = waiting.pop() {
            if is_done[floor] || tried_in[floor].replace(root) == Some(root) {
                continue;
            }
            is_done[floor] = fitter.add(&mut group, floor);
            for tie in all.outward(floor).filter(|_| is_done[floor]) {
                let next = all.floor_of[tie.ends[1]];
                if all.floors[next].level == all.floors[floor].level {
                    waiting.push(Reverse((tie.weight < 3, depth + 1, size(next), next)));
                }
            }
        }
        if !group.floors.is_empty() {
            fitter.refit(&mut group);
            fitter.relax(&mut group);
            groups.push(group);
        }
    }
    groups
}

struct Fitter<'a> {
    all: &'a Floors,
    /// The ties within each floor.
    inner: Vec<Vec<Tie>>,
    partings_left: usize,
}

impl Fitter<'_> {
    /// Returns whether there was room.
    fn add(&mut self, group: &mut FloorGroup, floor: usize) -> bool {
        let shape = &self.all.floors[floor].cells;
        let mut best = self.fit(group, floor, shape);
        if best.is_none_or(|it| it.astray > 0)
            && group.cells.len() <= LARGEST_REWORKED
            && let Some((parted, fit)) = self.part(group, floor, best)
        {
            (*group, best) = (parted, Some(fit));
        }
        best.inspect(|fit| self.put(group, floor, shape, fit.shift)).is_some()
    }

    fn put(&self, group: &mut FloorGroup, floor: usize, shape: &[(usize, Cell)], shift: Cell) {
        group.floors.push(floor);
        group.cells.extend(shape.iter().map(|&(room, cell)| (room, plus(cell, shift))));
        group.taken.extend(shape.iter().map(|&(_, cell)| plus(cell, shift)));
        if group.cells.len() <= LARGEST_REWORKED {
            let ties = self.ties_on(group, floor);
            let cells: Vec<_> = ties.flat_map(|(_, from, to)| passed(from, to)).collect();
            group.crossed.extend(cells);
        }
    }

    /// A floor's ties that have both ends in a group, with the cells of those ends.
    fn ties_on(&self, group: &FloorGroup, floor: usize) -> impl Iterator<Item = (Tie, Cell, Cell)> {
        let ties = self.inner[floor].iter().copied().chain(self.all.outward(floor));
        ties.filter_map(|tie| {
            Some((tie, *group.cells.get(&tie.ends[0])?, *group.cells.get(&tie.ends[1])?))
        })
    }

    /// A group's floors, but for any that is `lifted`, with their cells moved.
    fn rebuilt(
        &self,
        group: &FloorGroup,
        lifted: Option<usize>,
        moved: impl Fn(Cell) -> Cell,
    ) -> FloorGroup {
        let mut new = FloorGroup::default();
        for &floor in group.floors.iter().filter(|&&floor| Some(floor) != lifted) {
            let shape = self.shape_in(group, floor).into_iter().map(|(room, it)| (room, moved(it)));
            self.put(&mut new, floor, &shape.collect::<Vec<_>>(), (0, 0));
        }
        new
    }

    fn shape_in(&self, group: &FloorGroup, floor: usize) -> Vec<(usize, Cell)> {
        self.all.floors[floor].cells.iter().map(|(room, _)| (*room, group.cells[room])).collect()
    }

    /// Lifts each floor in turn, and sets it down by all its ties, now that more are known.
    fn refit(&self, group: &mut FloorGroup) {
        const MOST_FLOORS: usize = 24;
        if group.cells.len() > LARGEST_REWORKED || !(3..=MOST_FLOORS).contains(&group.floors.len())
        {
            return;
        }
        for floor in group.floors[1..].repeat(2) {
            let (shape, mut rest) =
                (self.shape_in(group, floor), self.rebuilt(group, Some(floor), |it| it));
            if let Some(fit) = self.fit(&rest, floor, &shape) {
                self.put(&mut rest, floor, &shape, fit.shift);
                *group = rest;
            }
        }
    }

    /// Lets each room that is far from a neighbour on another floor step towards it.
    fn relax(&self, group: &mut FloorGroup) {
        const PASSES: usize = 6;
        if group.cells.len() > LARGEST_REWORKED || group.floors.len() < 2 {
            return;
        }
        let mut ties_of = BTreeMap::<_, Vec<Tie>>::new();
        for &floor in &group.floors {
            for (tie, ..) in self.ties_on(group, floor).filter(|(tie, ..)| tie.step.is_some()) {
                let own = tie.ends.into_iter().filter(|&end| self.all.floor_of[end] == floor);
                own.for_each(|end| ties_of.entry(end).or_default().push(tie));
            }
        }
        let is_outward =
            |tie: &Tie| self.all.floor_of[tie.ends[0]] != self.all.floor_of[tie.ends[1]];
        ties_of.retain(|_, ties| ties.len() <= MOST_TIES && ties.iter().any(is_outward));
        for (&room, ties) in ties_of.iter().cycle().take(PASSES * ties_of.len()) {
            let discomfort = |cell: Cell| -> f64 {
                let measure = |tie: &Tie| {
                    let [from, to] =
                        tie.ends.map(|end| if end == room { cell } else { group.cells[&end] });
                    let ((x, y), under) = (minus(to, from), passed(from, to));
                    let under = under.filter(|it| group.taken.contains(it)).count() as f64;
                    let slack = f64::from(x.abs().max(y.abs()) - 1);
                    strain(tie, (x, y)).0 + f64::from(tie.weight) * (slack * slack + 4.0 * under)
                };
                ties.iter().map(measure).sum()
            };
            let home = group.cells[&room];
            let steps = [1, 2]
                .into_iter()
                .flat_map(|far| STEPS.map(|(x, y)| plus(home, (x * far, y * far))));
            let free =
                steps.filter(|cell| !group.taken.contains(cell)).map(|it| (discomfort(it), it));
            let best =
                free.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|it| it.0 + 20.0 < discomfort(home));
            if let Some((_, cell)) = best {
                group.taken.remove(&home);
                group.taken.insert(cell);
                group.cells.insert(room, cell);
            }
        }
    }

    /// Opens rows or columns among a floor's neighbours, if fewer of its ties then go astray.
    fn part(
        &mut self,
        group: &FloorGroup,
        floor: usize,
        whole: Option<Fit>,
    ) -> Option<(FloorGroup, Fit)> {
        let shape = &self.all.floors[floor].cells;
        let anchors = self.all.outward(floor).filter_map(|tie| group.cells.get(&tie.ends[1]));
        let anchors: Vec<Cell> = anchors.copied().take(MOST_TIES).collect();
        let strain_of = |group: &FloorGroup| -> f64 {
            let ties = group.floors.iter().flat_map(|&floor| self.ties_on(group, floor));
            ties.map(|(tie, from, to)| strain(&tie, minus(to, from)).0).sum()
        };
        let mut partings = Vec::new();
        for axis in [(1, 0), (0, 1)] {
            let along = |cell: &Cell| cell.0 * axis.0 + cell.1 * axis.1;
            let extent = shape.iter().map(|(_, cell)| along(cell) + 1).max()?;
            let seams = anchors.iter().map(along).min()? + 1..=anchors.iter().map(along).max()?;
            partings.extend(seams.flat_map(|at| [extent - 1, extent + 1].map(|by| (axis, at, by))));
        }
        partings.truncate(self.partings_left);
        if partings.is_empty() {
            return None;
        }
        let (before, tried) = (strain_of(group), partings.len());
        let attempt = |(axis, seam, by): (Cell, i32, i32)| {
            let parted = self.rebuilt(group, None, |(x, y)| {
                let by = if x * axis.0 + y * axis.1 < seam { 0 } else { by };
                (x + axis.0 * by, y + axis.1 * by)
            });
            let fit = self.fit(&parted, floor, shape)?;
            // Stretching a line does less harm than the strain of a floor's own ties suggests.
            let cost = fit.strain + (strain_of(&parted) - before) / 8.0;
            let is_better = whole.is_none_or(|it| fit.astray < it.astray && cost < it.strain);
            is_better.then_some((cost, parted, fit))
        };
        let best = partings.into_iter().filter_map(attempt).min_by(|a, b| a.0.total_cmp(&b.0));
        self.partings_left -= tried;
        best.map(|(_, parted, fit)| (parted, fit))
    }

    /// The best place for a floor in a group as it stands.
    fn fit(&self, group: &FloorGroup, floor: usize, shape: &[(usize, Cell)]) -> Option<Fit> {
        let own: HashMap<_, _> = shape.iter().copied().collect();
        let ties = self.all.outward(floor);
        let ties =
            ties.filter_map(|it| Some((it, own[&it.ends[0]], *group.cells.get(&it.ends[1])?)));
        let ties: Vec<_> = ties.take(MOST_TIES).collect();
        let Some(&(surest, from, to)) = ties.first() else {
            return group.cells.is_empty().then_some(Fit { shift: (0, 0), strain: 0.0, astray: 0 });
        };
        let measure = |shift| {
            let strains =
                ties.iter().map(|(tie, from, to)| strain(tie, minus(*to, plus(*from, shift))));
            let sum = |fit: Fit, (strain, is_astray)| Fit {
                strain: fit.strain + strain,
                astray: fit.astray + usize::from(is_astray),
                shift,
            };
            strains.fold(Fit { shift, strain: 0.0, astray: 0 }, sum)
        };
        let cells = |shift| shape.iter().map(move |&(_, cell)| plus(cell, shift));
        let is_free = |fit: &Fit| !cells(fit.shift).any(|cell| group.taken.contains(&cell));
        let ideal = measure(minus(minus(to, from), surest.step.unwrap_or_default()));
        if ideal.strain == 0.0 && is_free(&ideal) {
            return Some(ideal);
        }
        let reach = (2 * shape.len().isqrt() + group.cells.len().isqrt().min(6) + 1)
            .min(REACH as usize) as i32;
        let square = (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| (x, y)));
        let mut fits: Vec<_> = square.map(|offset| measure(plus(ideal.shift, offset))).collect();
        fits.sort_by(|a, b| a.strain.total_cmp(&b.strain));
        let mut best: Option<Fit> = None;
        for mut fit in fits.into_iter().filter(is_free).take(64) {
            if best.is_some_and(|best| best.strain <= fit.strain) {
                break;
            }
            let is_taken = |cell: &Cell| group.taken.contains(cell);
            let on_ties = cells(fit.shift).filter(|cell| group.crossed.contains(cell));
            let beside = cells(fit.shift).flat_map(|it| STEPS.map(|step| plus(it, step)));
            let under = ties.iter().flat_map(|&(_, from, to)| passed(plus(from, fit.shift), to));
            let crowding = 30 * on_ties.count()
                + 4 * beside.filter(is_taken).count()
                + 12 * under.filter(is_taken).count();
            fit.strain += crowding as f64;
            best = best.filter(|best| best.strain <= fit.strain).or(Some(fit));
        }
        best
    }
}

/// How badly a tie is drawn if its second end is at `offset`, and whether it then points away.
fn strain(tie: &Tie, offset: Cell) -> (f64, bool) {
    let stretch = f64::from(offset.0.abs().max(offset.1.abs()) - 1).abs();
    let turn = tie.step.map_or(0.0, |step| {
        let square = |(x, y): Cell| f64::from(x) * f64::from(x) + f64::from(y) * f64::from(y);
        let along = f64::from(offset.0 * step.0 + offset.1 * step.1);
        1.0 - along / (square(offset) * square(step)).max(1.0).sqrt()
    });
    let is_astray = turn > 0.9;
    let strain = 3.0 * stretch + 40.0 * turn + if is_astray { ASTRAY } else { 0.0 };
    (f64::from(tie.weight) * strain, is_astray)
}

/// The cells between two that a straight line would pass over, unless it is too long to be drawn.
pub(super) fn passed(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let (x, y) = minus(to, from);
    let length = Some(x.abs().max(y.abs())).filter(|&it| it <= REACH).unwrap_or(0);
    let part = move |whole: i32, at: i32| (2 * whole * at + length).div_euclid(2 * length);
    (1..length).map(move |at| plus(from, (part(x, at), part(y, at))))
}
