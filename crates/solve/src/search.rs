//! Decides which goal to try next, and how.

use std::sync::Arc;

use mudlark_engine::{Dice, Game, Persona, Seat, Turns};
use mudlark_muddl::{Sex, World};

use crate::attempt::Attempt;
use crate::estimates::Estimates;
use crate::explore::Explorer;
use crate::flood_fill::FloodFill;
use crate::model::{LINE, Model, NodeId};
use crate::play::{Move, NAMES, Play};
use crate::random::{Random, mix};
use crate::route::is_sure;
use crate::shared::{SharedState, Way};
use crate::target::{Problem, Target};
use crate::trim::Trim;
use crate::{Goal, Route};

/// How much farther a way may go, to avoid depending on luck.
const LUCK_PENALTY: u32 = 40 * LINE;

/// One unit of work in so many goes to exploring, once planning has had a start.
const EXPLORE_SHARE: u64 = 12;
const HEAD_START: u64 = 2000;
/// The most work for exploring: for the nearest goal, which someone is waiting for, and otherwise.
const EXPLORE_BRIEFLY: u64 = 15_000;
const EXPLORE_THOROUGHLY: u64 = 5_000_000;
/// Work for each goal that may go to trying exits, before it must share.
const FLOOD_FILL_WORK: u64 = 500;
/// What a route costs to make and check, as a multiple of playing it once.
const REPLAYS: u64 = 6;

/// How to search.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The most companions that a route may bring in. Three by default.
    pub companions: u8,
    /// Whether any one of the goals will do, so that only [the nearest](Search::nearest) is
    /// sought. Goals that are met already are then ignored. Off by default.
    pub nearest: bool,
    /// Whether companions join beside the leader, as in solo play. Off by default.
    pub companions_come: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { companions: 3, nearest: false, companions_come: false }
    }
}

#[derive(Clone)]
enum Task {
    /// With the needs to see to after this one, last first.
    Attempt(Box<Attempt>, Vec<NodeId>),
    Trim(Box<Trim>, Goal),
}

/// A search for ways from one game to some goals. Equal calls give equal results everywhere.
#[derive(Clone)]
pub struct Search {
    model: Arc<Model>,
    estimates: Arc<Estimates>,
    start: Play,
    goals: Vec<Goal>,
    targets: Vec<Target>,
    shared: SharedState,
    task: Option<(usize, Task)>,
    /// Only one of a search's forks has it.
    explorer: Option<Explorer>,
    /// `None` if only the nearest goal is sought.
    flood_fill: Option<FloodFill>,
}

impl Search {
    /// Prepares to search from a game as it stands. `None` if the seat has no player.
    pub fn new(game: &Game, seat: Seat, goals: &[Goal], options: &Options) -> Option<Self> {
        let mut game = game.clone();
        game.set_tracing(false);
        game.outputs().for_each(drop);
        let model = Model::new(game.status(seat)?, goals);
        let mut start = Play::new(game, seat)?;
        start.companions_come = options.companions_come;
        let is_met = |at: usize| start.holds(&model, model.goals[at]);
        if options.nearest && (0..goals.len()).any(is_met) {
            let left: Vec<_> =
                (0..goals.len()).filter(|&at| !is_met(at)).map(|at| goals[at]).collect();
            return Self::new(&start.game, seat, &left, options);
        }
        // The way to any room may be the beginning of the way to a goal.
        let rooms = Goal::rooms(&model.world).filter(|_| !options.nearest);
        let mut shared = SharedState::new(goals.iter().copied().chain(rooms), options.companions);
        let met = (0..goals.len()).filter(|&at| is_met(at)).map(|at| goals[at]);
        met.chain(start.done.iter().copied()).for_each(|goal| shared.offer(goal, &start));
        let estimates = shared
            .with_plan(|_, plan| Estimates::new(&model, &start, plan, options.companions > 0));
        shared.copy_plan();
        shared.work = 0;
        let target = Target::new;
        let targets = if options.nearest {
            vec![target(model.any_goal, 0..goals.len())]
        } else {
            model.goals.iter().enumerate().map(|(at, &node)| target(node, at..at + 1)).collect()
        };
        Some(Self {
            model: Arc::new(model),
            estimates: Arc::new(estimates),
            flood_fill: (!options.nearest).then(FloodFill::default),
            start,
            goals: goals.to_vec(),
            targets,
            shared,
            task: None,
            explorer: Some(Explorer::new(if options.nearest {
                EXPLORE_BRIEFLY
            } else {
                EXPLORE_THOROUGHLY
            })),
        })
    }

    /// Prepares to search from where a [script](Route::script) with these dice begins: a new
    /// persona, in a new game. `None` if the world lets no newcomer in, or ends their visit at once.
    pub fn from_start(
        world: &Arc<World>,
        linked: &[Arc<World>],
        dice: Dice,
        goals: &[Goal],
        options: &Options,
    ) -> Option<Self> {
        let mut game = Game::new(Arc::clone(world), dice.clone());
        game.settings().turns = Turns::Steady;
        linked.iter().for_each(|world| game.add_world(Arc::clone(world)));
        // A script's first step both places the objects and starts the dice afresh.
        game.set_dice(dice);
        let mut names = NAMES.iter().filter_map(|name| name.parse().ok());
        let name = names.find(|&name| game.check_name(name).is_ok())?;
        game.join(Seat(0), Persona::new(name, Sex::Female)).ok()?;
        Arc::ptr_eq(game.status(Seat(0))?.world(), world).then_some(())?;
        Self::new(&game, Seat(0), goals, options)
    }

    /// Does a little more than `work` units, and returns whether there is more to try.
    ///
    /// A unit is about one line or second of play: a few microseconds, in an optimised build.
    pub fn run(&mut self, work: u64) -> bool {
        let end = self.shared.work.saturating_add(work);
        while self.shared.work < end {
            if self.task.is_none() && (self.flood_fill() || self.explore(false)) {
                continue;
            }
            let before = self.shared.work;
            let Some((at, task)) = self.task.take().or_else(|| self.choose()) else {
                if self.explore(true) {
                    continue;
                }
                return false;
            };
            self.task = self.advance(at, task).map(|task| (at, task));
            self.shared.work += 1;
            self.targets[at].work += self.shared.work - before;
        }
        true
    }

    /// Tries a room's exits, if that has had no more than half of the work.
    fn flood_fill(&mut self) -> bool {
        let Self { flood_fill: Some(flood_fill), shared, .. } = self else { return false };
        // Where most goals are rooms, nothing else finds as much.
        let is_due = flood_fill.work * 2 <= shared.work + FLOOD_FILL_WORK * self.goals.len() as u64;
        is_due && flood_fill.step(&self.model, shared, &self.start)
    }

    /// Takes a step with no plan, if something is still to be found and its turn has come.
    fn explore(&mut self, is_idle: bool) -> bool {
        let Self { explorer: Some(explorer), shared, targets, goals, .. } = self else {
            return false;
        };
        let is_missing =
            |it: &Target| goals[it.goals.clone()].iter().all(|&it| shared.way(it).is_none());
        let is_due = is_idle || (explorer.work + HEAD_START) * EXPLORE_SHARE < shared.work;
        let is_wanted = is_due && explorer.has_more() && targets.iter().any(is_missing);
        if is_wanted {
            explorer.step(&self.model, shared, &self.start);
        }
        is_wanted
    }

    /// About how many units it would take to make every [route](Self::route), and play its script.
    pub fn work_of_routes(&self) -> u64 {
        let units = |it: &Move| if let Move::Wait(seconds) = *it { seconds.into() } else { 1 };
        let moves = self
            .goals
            .iter()
            .filter_map(|&it| self.shared.way(it))
            .flat_map(|way| way.moves.iter());
        moves.map(units).sum::<u64>() * REPLAYS
    }

    /// How many [forks](Self::fork) will fit in half a GiB.
    pub fn most_forks(&self) -> usize {
        let world = &self.model.world;
        let bytes =
            150 * self.model.graph.len() + 8000 * world.objects().len() + 500 * self.goals.len();
        ((512 << 20) / bytes.max(1 << 20)).max(1)
    }

    /// The units of work done so far.
    pub fn work(&self) -> u64 {
        self.shared.work
    }

    /// Whether a goal has a route yet.
    pub fn has_found(&self, goal: Goal) -> bool {
        self.shared.way(goal).is_some()
    }

    /// The best route so far to one of the goals. This plays it several times.
    pub fn route(&self, goal: Goal) -> Option<Route> {
        let node = self.model.goals[self.goals.iter().position(|&it| it == goal)?];
        Route::new(&self.model, &self.start, goal, node, &self.shared.way(goal)?.moves)
    }

    /// The route to the nearest goal so far. It goes well out of its way to be [sure](Route::is_sure).
    pub fn nearest(&self) -> Option<Route> {
        self.route(self.goals[self.best(0..self.goals.len())?.1])
    }

    /// One of `count` searches that share the work, for `index` from 0. Each may run on its own
    /// thread, and should [exchange](Self::exchange) with this one now and then.
    pub fn fork(&self, index: usize, count: usize) -> Self {
        let mut fork = self.clone();
        fork.shared.random = Random(mix(index as u64 + 1));
        fork.explorer.take_if(|_| index > 0);
        for (at, target) in fork.targets.iter_mut().enumerate() {
            target.is_own = at % count.clamp(1, self.targets.len()) == index % self.targets.len();
        }
        fork
    }

    /// Leaves a search and one of its forks each with the better route to every goal.
    pub fn exchange(&mut self, fork: &mut Self) {
        if !Arc::ptr_eq(&self.model, &fork.model) {
            return;
        }
        for (mine, theirs) in self.shared.ways.values_mut().zip(fork.shared.ways.values_mut()) {
            let rank = |way: &Option<Way>| {
                way.as_ref().map_or((u32::MAX, true), |it| (it.cost, !it.is_trimmed))
            };
            if rank(mine) < rank(theirs) {
                theirs.clone_from(mine);
            } else if rank(theirs) < rank(mine) {
                mine.clone_from(theirs);
            }
        }
    }

    /// The cheapest way to any of some goals, by its cost and position. Among several, luck counts.
    fn best(&self, goals: std::ops::Range<usize>) -> Option<(u32, usize)> {
        let is_choice = goals.len() > 1;
        let mut ways: Vec<_> =
            goals.filter_map(|at| Some((at, self.shared.way(self.goals[at])?))).collect();
        ways.sort_by_key(|(_, way)| way.cost);
        let mut best = None;
        for (at, way) in ways {
            if best.is_some_and(|(cost, _)| cost <= way.cost) {
                break;
            }
            let is_lucky =
                is_choice && !is_sure(&self.model, &self.start, self.model.goals[at], &way.moves);
            let this = (way.cost + if is_lucky { LUCK_PENALTY } else { 0 }, at);
            best = Some(best.map_or(this, |best: (u32, usize)| best.min(this)));
        }
        best
    }

    /// Shortens or attempts whichever target is due.
    fn choose(&mut self) -> Option<(usize, Task)> {
        let problem =
            Problem { model: &self.model, estimates: &self.estimates, start: &self.start };
        let rank = |target: &Target| {
            let found = self.goals[target.goals.clone()].iter().find_map(|&it| self.shared.way(it));
            target.rank(problem, *self.goals.get(target.goals.start)?, found)
        };
        let ranks = self.targets.iter().enumerate().filter_map(|(at, it)| Some((rank(it)?, at)));
        let (_, at) = ranks.min()?;
        self.shared.work += self.targets.len() as u64 / 50;
        let target = &self.targets[at];
        let best = self.best(target.goals.clone());
        let index = best.map_or(target.goals.start, |it| it.1);
        let goal = self.goals[index];
        let mut way = self.shared.ways.get_mut(&goal)?.as_mut();
        if let Some(way) = way.as_mut().filter(|way| !way.is_trimmed && target.attempts > 0) {
            way.is_trimmed = true;
            let trim = Trim::new(&self.model, &self.start, way, self.model.goals[index]);
            return Some((at, Task::Trim(Box::new(trim), goal)));
        }
        let way = way.zip(best).map(|(way, (cost, _))| Way { cost, ..way.clone() });
        let (attempt, needs) = target.attempt(problem, &mut self.shared, goal, way.as_ref());
        Some((at, Task::Attempt(Box::new(attempt), needs)))
    }

    fn advance(&mut self, at: usize, task: Task) -> Option<Task> {
        let (model, shared) = (&*self.model, &mut self.shared);
        let (mut attempt, mut needs) = match task {
            Task::Attempt(attempt, needs) => (attempt, needs),
            Task::Trim(mut trim, goal) => {
                let Some(play) = trim.step(model, shared) else {
                    return Some(Task::Trim(trim, goal));
                };
                shared.offer(goal, play);
                shared.ways.get_mut(&goal)?.as_mut()?.is_trimmed = true;
                return None;
            }
        };
        let has_more = attempt.step(model, shared);
        let target = &mut self.targets[at];
        for need in attempt.known_needs.drain(..) {
            if !target.known_needs.contains(&need) {
                target.known_needs.push(need);
            }
        }

        if let Some(play) = attempt.found.take() {
            for index in target.goals.clone().filter(|&it| play.holds(model, model.goals[it])) {
                shared.offer(self.goals[index], &play);
            }
            if let Some(next) = needs.pop() {
                attempt.go_on(play, next);
                return Some(Task::Attempt(attempt, needs));
            }
        }
        if has_more {
            return Some(Task::Attempt(attempt, needs));
        }
        let (goals, bound) = (target.goals.clone(), attempt.bound);
        let has_improved = self.best(goals).is_some_and(|(cost, _)| cost < bound);
        let target = &mut self.targets[at];
        if !has_improved && bound == u32::MAX && needs.is_empty() && target.attempts > 0 {
            target.remedy =
                attempt.remedy(&self.model, &mut self.shared, &self.estimates).unwrap_or_default();
        }
        target.attempts += 1;
        target.keep_near_miss(attempt.nearest.map(|it| it.1));
        target.fruitless =
            if has_improved { 0 } else { target.fruitless + u32::from(bound < u32::MAX) };
        None
    }
}
