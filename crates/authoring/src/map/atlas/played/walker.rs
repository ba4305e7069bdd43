//! Walks through a real game, the cheapest way first, and picks up whatever lies about.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;
use std::sync::Arc;

use mudlark_muddl::{Builtin, Id, Object, ObjectId, Placement, RoomId, World, printable};
use mudlark_solve::{Goal, Route, Search};

use super::super::Atlas;
use super::super::edges::Edge;
use super::SEED;
use super::moves::{Move, PACE, Playing};

/// How many more lines are better than each drawback.
const DARKNESS: usize = 200;
const FIGHT: usize = 30;
const LUCK: usize = 20;

/// The most moves that are ever made.
const MOST_MOVES: usize = 40_000;

/// Of the rooms that lead to one.
const MOST_LOOKED_AT: usize = 32;

/// The first that is not a word of the world is used.
const NAMES: [&str; 3] = ["ada", "bea", "cleo"];

/// Some moves from the start.
#[derive(Clone, Default)]
pub(super) struct Way {
    pub(super) moves: Vec<Move>,
    /// The objects that they use.
    pub(super) needs: Vec<ObjectId>,
    pub(super) is_dark: bool,
    pub(super) has_fight: bool,
    /// How many times it relies on chance.
    gambles: usize,
}

impl Way {
    fn cost(&self) -> usize {
        let drawbacks = usize::from(self.is_dark) * DARKNESS + usize::from(self.has_fight) * FIGHT;
        self.moves.len() + drawbacks + self.gambles * LUCK
    }
}

/// A way, and the game at its end.
#[derive(Clone)]
struct Walk {
    way: Way,
    game: Playing,
}

pub(super) struct Walker<'a> {
    world: &'a World,
    rooms: Vec<RoomId>,
    leaving: Vec<Vec<&'a Edge>>,
    arriving: Vec<Vec<RoomId>>,
    /// The verb that picks things up.
    get: Option<&'a str>,
    /// The leader has only joined.
    first: Walk,
    best: BTreeMap<Goal, Way>,
    /// The least cost at which each room has been walked on from, without a light and with one.
    settled: HashMap<(usize, bool), usize>,
    moves_left: usize,
}

pub(super) fn can_lift(object: &Object) -> bool {
    let is_fixed = matches!(object.placement, Placement::Fixed(_));
    !is_fixed && !object.flags.no_get && object.mobile.is_none()
}

impl<'a> Walker<'a> {
    /// Walks as far as a newcomer can. `None` if the world lets none in.
    pub(super) fn new(atlas: &'a Atlas, world: &'a Arc<World>) -> Option<Self> {
        let rooms: Vec<_> = world.rooms().ids().collect();
        let (mut leaving, mut arriving) = (vec![vec![]; rooms.len()], vec![vec![]; rooms.len()]);
        for edge in &atlas.edges {
            leaving[edge.from].push(edge);
            edge.to.into_iter().for_each(|to| arriving[to].push(rooms[edge.from]));
        }
        let gets = world.rules().iter().filter(|(_, rule)| rule.builtin == Some(Builtin::Get));
        let gets = gets.map(|(_, rule)| &*world[rule.verb].name).filter(|it| !it.contains('$'));
        let get = gets.min_by_key(|&it| it != "get");
        let first = NAMES.iter().find_map(|name| {
            let join = Move::join(name.parse().ok()?);
            let mut game = Playing::new(world, atlas.linked, SEED);
            game.make(&join)?;
            game.leader()?;
            Some(Walk { way: Way { moves: vec![join], ..Way::default() }, game })
        })?;
        let (best, settled) = Default::default();
        let moves_left = MOST_MOVES;
        let mut walker =
            Self { world, rooms, leaving, arriving, get, first, best, settled, moves_left };
        walker.spread(walker.first.clone());
        Some(walker)
    }

    pub(super) fn finish(self) -> BTreeMap<Goal, Way> {
        self.best
    }

    /// Whether it has no way, or only one in the dark.
    pub(super) fn wants(&self, goal: Goal) -> bool {
        self.best.get(&goal).is_none_or(|way| way.is_dark)
    }

    /// Least for the rooms that are next to those with a way, as more may be walked to from them.
    pub(super) fn distance(&self, goal: Goal) -> usize {
        let Goal::Room(room) = goal else { return usize::MAX };
        let sources = self.arriving[room.index()].iter().take(MOST_LOOKED_AT);
        let ways = sources.filter_map(|&source| self.best.get(&Goal::Room(source)));
        ways.map(Way::cost).min().unwrap_or(usize::MAX - 1)
    }

    pub(super) fn search(&self, goals: &[Goal]) -> Option<Search> {
        self.first.game.search(goals)
    }

    /// Plays a solver's route, and walks on from its end.
    pub(super) fn follow(&mut self, route: &Route) {
        let mut first = self.first.clone();
        (first.way.needs, first.way.gambles) = (route.needs.clone(), usize::from(!route.is_sure));
        let mut moves = Move::all_of(route).into_iter();
        if let Some(mut walk) = moves.try_fold(first, |walk, next| self.extended(walk, next)) {
            walk.way.is_dark |= route.is_dark;
            self.offer(route.goal, &walk);
            self.spread(walk);
        }
    }

    fn extended(&mut self, mut walk: Walk, next: Move) -> Option<Walk> {
        self.moves_left = self.moves_left.checked_sub(1)?;
        walk.game.make(&next)?;
        walk.way.moves.push(next);
        if let Some(leader) = walk.game.leader() {
            walk.way.is_dark |= !leader.can_see();
            walk.way.has_fight |= leader.opponents().next().is_some();
        }
        Some(walk)
    }

    fn typing(&mut self, walk: &Walk, line: &str) -> Option<Walk> {
        let typed = Some((printable(line), walk.game.leader()?.room().index()));
        self.extended(walk.clone(), Move { who: walk.way.moves[0].who, typed, wait: PACE })
    }

    fn is_beaten_by(&self, goal: Goal, cost: usize) -> bool {
        self.best.get(&goal).is_none_or(|way| cost < way.cost())
    }

    fn offer(&mut self, goal: Goal, walk: &Walk) {
        if self.is_beaten_by(goal, walk.way.cost()) && walk.game.meets(goal) {
            self.best.insert(goal, walk.way.clone());
        }
    }

    /// Dijkstra's search, in which an exit is played only when its turn comes.
    fn spread(&mut self, first: Walk) {
        let (mut waiting, mut count, mut arrived) = (BTreeMap::new(), 0, Some(first));
        loop {
            if let Some((walk, room, is_lit)) = arrived.take().and_then(|it| self.settle(it)) {
                for &edge in &self.leaving[room] {
                    for name in edge.directions.iter().map(|&it| &*self.world[it].name) {
                        let cost = walk.way.cost() + 1 + usize::from(edge.random) * LUCK;
                        waiting.insert((cost, count), (Rc::clone(&walk), is_lit, edge, name));
                        count += 1;
                    }
                }
            }
            let Some(((cost, _), (walk, is_lit, edge, name))) = waiting.pop_first() else { return };
            let is_known = |to| self.settled.get(&(to, is_lit)).is_some_and(|&it| it <= cost);
            if edge.to.map_or(edge.deadly, is_known) || name.contains('$') {
                continue;
            }
            arrived = self.typing(&walk, name);
            if let Some(walk) = &mut arrived {
                walk.way.gambles += usize::from(edge.random);
                // The room may have been passed through, or fatal; so may the next.
                let to = edge.to.map(|it| self.rooms[it]);
                let onward = self.leaving[edge.to.unwrap_or(edge.from)].iter();
                let onward = onward.filter(|it| it.directions.is_empty()).filter_map(|it| it.to);
                let onward: Vec<_> = onward.map(|it| self.rooms[it]).collect();
                to.into_iter().chain(onward).for_each(|it| self.offer(Goal::Room(it), walk));
            }
        }
    }

    /// Notes a walk's room and tries its objects, unless a cheaper walk has been there.
    fn settle(&mut self, walk: Walk) -> Option<(Rc<Walk>, usize, bool)> {
        let (leader, cost) = (walk.game.leader()?, walk.way.cost());
        let (room, is_lit) = (leader.room(), leader.has_light());
        let least = self.settled.entry((room.index(), is_lit)).or_insert(usize::MAX);
        *least = Some(cost).filter(|cost| cost < least)?;
        self.offer(Goal::Room(room), &walk);
        leader.carrying().for_each(|it| self.offer(Goal::Hold(it), &walk));
        let mut tried = HashSet::new();
        for object in leader.objects_in_reach() {
            self.offer(Goal::Find(object), &walk);
            let kind = self.world[object].kind;
            if can_lift(&self.world[object])
                && self.is_beaten_by(Goal::Hold(object), cost + 1)
                && tried.insert(kind)
                && let Some(get) = self.get
                && let Some(taken) =
                    self.typing(&walk, &format!("{get} {}", self.world.shown_name(kind)))
            {
                let held = taken.game.leader().into_iter().flat_map(|leader| leader.carrying());
                held.for_each(|it| self.offer(Goal::Hold(it), &taken));
            }
        }
        Some((Rc::new(walk), room.index(), is_lit))
    }
}
