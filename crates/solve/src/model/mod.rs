//! What a world's rules say can be done, and what each action needs.
//!
//! The model only suggests. It may be wrong either way, since everything is tried in the engine.

mod commands;
mod effects;
mod exits;
mod graph;
mod rules;
mod things;
mod words;

use std::collections::BTreeMap;
use std::sync::Arc;

use mudlark_engine::{Name, Status};
use mudlark_muddl::{
    Builtin, KindId, Meaning, ObjectId, Particle, Passage, RoomId, State, Table, VerbId, World,
};

use effects::{Cause, Effects};
use graph::FALSE;
pub(crate) use graph::{Action, ActionKind, Fact, Graph, LINE, Node, NodeId, TRUE};
use rules::{Command, Source};
use things::Things;
use words::Words;

use crate::Goal;

/// Past this many nodes, no more commands are modelled. It bounds the memory of a search.
const MOST_NODES: usize = 600_000;

/// Treasures to consider scoring, just to rise a level.
const MOST_EARNINGS: usize = 16;

pub(crate) struct Model {
    pub(crate) world: Arc<World>,
    pub(crate) graph: Graph,
    /// The node for each goal, in the order given.
    pub(crate) goals: Vec<NodeId>,
    /// That any one of them is met.
    pub(crate) any_goal: NodeId,
    /// For each node, whether it is anything but an action other than a walk or a hope.
    pub(crate) is_plain: Vec<bool>,
    pub(crate) at: Table<RoomId, NodeId>,
    /// The walks from each room.
    pub(crate) steps: Table<RoomId, Vec<NodeId>>,
    /// That each of the dearest things has been scored, with its value.
    pub(crate) earnings: Vec<(NodeId, i64)>,
    /// Lines that are typed to get out of a difficulty, and are in no plan.
    pub(crate) drop: Table<ObjectId, Option<NodeId>>,
    pub(crate) drop_all: Option<NodeId>,
    pub(crate) assist: Option<NodeId>,
    pub(crate) attack: Table<ObjectId, Vec<NodeId>>,
    /// Every line that may do something somewhere, with what must be at hand for it.
    pub(crate) commands: Vec<(NodeId, [Option<KindId>; 2])>,
}

fn truth(is_so: bool) -> NodeId {
    if is_so { TRUE } else { FALSE }
}

fn is_full(graph: &Graph) -> bool {
    graph.len() > MOST_NODES
}

/// Where something dropped in a room lands.
fn landing(world: &World, room: RoomId) -> RoomId {
    world[room].dmove.filter(|_| world[room].flags.sanctuary).unwrap_or(room)
}

fn typing(line: String, objects: [Option<ObjectId>; 2]) -> Action {
    Action { line: line.into(), cost: LINE, objects, ..Action::default() }
}

fn waiting(kind: ActionKind, cost: u32) -> Action {
    Action { kind, cost, ..Action::default() }
}

impl Model {
    /// Whether an action takes an exit that cannot be used to turn back.
    pub(crate) fn is_onward(&self, action: NodeId) -> bool {
        let kind = self.graph.action(action).map(|it| it.kind);
        matches!(kind, Some(ActionKind::Walk(exit)) if self.world[exit].condition == Passage::Different)
    }

    pub(crate) fn new(status: Status, goals: &[Goal]) -> Self {
        let (world, things) = (&**status.world(), &Things::new(status));
        let (words, mut graph) = (&Words::new(world), Graph::new());
        let at = world.rooms().map(|room, _| graph.yes(Fact::At(room)));
        let scores = |&room: &RoomId| world[landing(world, room)].flags.sanctuary;
        let sanctuary = graph.any_fact(world.rooms().ids().filter(scores).map(Fact::At));
        let lit = lit(&mut graph, things);
        let effects = Effects { graph: &mut graph, things, sanctuary };
        let mut builder = Builder { effects, words, lit, lines: BTreeMap::new() };
        builder.add_exits();
        builder.add_commands();
        builder.add_demons();

        let goals: Vec<_> = goals.iter().map(|&goal| builder.goal(goal)).collect();
        let graph_ = &mut *builder.effects.graph;
        let any_goal = graph_.any(goals.iter().copied());

        let value = |it: ObjectId| i64::from(world[world[it].kind].value);
        let mut valued: Vec<_> = world.objects().ids().filter(|&it| value(it) > 0).collect();
        valued.sort_by_key(|&it| -value(it));
        let valued = valued.into_iter().take(MOST_EARNINGS);
        let earnings = valued.map(|it| (graph_.yes(Fact::Scored(it)), value(it))).collect();
        let attack = world.objects().map(|object, it| {
            let destroyed = graph_.yes(Fact::Destroyed(object));
            if it.stamina > 0 { graph_.below(destroyed).to_vec() } else { Vec::new() }
        });

        let mut next = 0;
        while let Some(node) = builder.effects.graph.id(next) {
            builder.explain(node);
            next += 1;
        }
        let (drop, drop_all) = builder.drops();
        let assist = builder.assist(status.persona().name);
        let commands = builder.commands();
        graph.finish();
        let steps = steps(world, &graph, &at);
        let is_step = |it: &Action| matches!(it.kind, ActionKind::Walk(_) | ActionKind::Hope(_));
        let nodes = (0..).map_while(|index| graph.id(index));
        let is_plain = nodes.map(|node| graph.action(node).is_none_or(is_step)).collect();
        let world = Arc::clone(status.world());
        Self {
            world,
            graph,
            goals,
            any_goal,
            is_plain,
            at,
            steps,
            earnings,
            drop,
            drop_all,
            assist,
            attack,
            commands,
        }
    }
}

/// The walks from each room.
fn steps(world: &World, graph: &Graph, at: &Table<RoomId, NodeId>) -> Table<RoomId, Vec<NodeId>> {
    let mut steps = world.rooms().map(|_, _| Vec::new());
    for (_, &node) in at.iter() {
        for &step in graph.below(node) {
            if let Some(&Action { kind: ActionKind::Walk(exit), .. }) = graph.action(step) {
                steps[world[exit].from].push(step);
            }
        }
    }
    steps
}

/// That the player holds a light.
fn lit(graph: &mut Graph, things: &Things) -> NodeId {
    let lamps = things.portables().filter(|&it| things.world[it].flags.bright);
    let lit = |it| graph.all_facts([(Fact::Held(it), true), (Fact::Prop(it, 0), true)]);
    let each: Vec<_> = lamps.map(lit).collect();
    graph.any(each)
}

struct Builder<'a, 'w> {
    effects: Effects<'a, 'w>,
    words: &'a Words<'w>,
    lit: NodeId,
    /// Those modelled so far, with the kinds that they name.
    lines: BTreeMap<String, [Option<KindId>; 2]>,
}

impl Builder<'_, '_> {
    /// The verbs that run a built-in, with the one of its own name first.
    fn verbs_for(&self, builtin: Builtin) -> Vec<VerbId> {
        let rules = self.effects.things.world.rules().iter().map(|(_, rule)| rule);
        let mut rules: Vec<_> = rules.filter(|rule| rule.builtin == Some(builtin)).collect();
        rules.retain(|rule| self.words.spell(Meaning::Verb(rule.verb)).is_some());
        let world = self.effects.things.world;
        let mut verbs: Vec<_> = rules.into_iter().map(|rule| rule.verb).collect();
        verbs.sort_by_key(|&verb| (&*world[verb].name != builtin.name(), verb));
        verbs.dedup();
        verbs
    }

    fn add_exits(&mut self) {
        let world = self.effects.things.world;
        let verbs = exits::travel_verbs(world, self.words);
        for room in world.rooms().ids().filter(|&room| !world[room].leads_out()) {
            exits::add(&mut self.effects, self.words, &verbs, room);
        }
    }

    fn add_typed(&mut self, command: Command) {
        if let Some(line) = self.words.line(command.verb, command.nouns)
            && !is_full(self.effects.graph)
        {
            let world = self.effects.things.world;
            self.lines.insert(line.clone(), command.nouns.map(|it| Some(world[it?].kind)));
            let cause = Cause::new(typing(line, command.nouns), TRUE);
            self.effects.run(&cause, command, Source::Typed);
        }
    }

    fn add_commands(&mut self) {
        let things = self.effects.things;
        commands::typed(things, self.words).into_iter().for_each(|it| self.add_typed(it));
        let look =
            self.verbs_for(Builtin::Look).first().and_then(|&it| self.words.line(it, [None; 2]));
        let random = things.world.objects().iter().filter(|(_, object)| object.random);
        for ((object, _), line) in random.zip(look.iter().cycle()) {
            self.effects
                .redraw(&Cause::new(typing(line.clone(), [Some(object), None]), TRUE), object);
        }
    }

    fn add_demons(&mut self) {
        let things = self.effects.things;
        for (id, demon) in things.world.demons().iter().filter(|(_, it)| *it.delay.end() > 0) {
            let cost = LINE + demon.delay.end().unsigned_abs().min(3600) / 8;
            let running = self.effects.graph.yes(Fact::Running(id));
            let cause = Cause::new(waiting(ActionKind::Await(id), cost), running);
            self.effects.give(&cause, Fact::Running(id), false);
            self.effects.fire(&cause, id, None);
        }
        for (id, object) in things.world.objects().iter().filter(|&(it, _)| things.roams(it)) {
            let habits = object.mobile.into_iter().flat_map(|it| [it.instinct, it.meeting]);
            let action = Action { is_lucky: true, ..waiting(ActionKind::Linger, 30 * LINE) };
            let cause = Cause::new(action, things.near(self.effects.graph, id));
            habits.flatten().for_each(|demon| self.effects.fire(&cause, demon, Some(id)));
        }
    }

    fn goal(&mut self, goal: Goal) -> NodeId {
        let graph = &mut *self.effects.graph;
        match goal {
            Goal::Room(room) => graph.yes(Fact::Entered(room)),
            Goal::Score(object) => graph.yes(Fact::Scored(object)),
            Goal::Hold(object) => graph.yes(Fact::Held(object)),
            Goal::Find(object) => self.effects.things.near(graph, object),
            Goal::Points => graph.yes(Fact::Earned),
            Goal::Ending => graph.yes(Fact::Ended),
        }
    }

    /// Links a fact to the ways that no rule gives, but its own meaning does.
    fn explain(&mut self, node: NodeId) {
        let things = self.effects.things;
        let Node::Fact(fact, is_so) = self.effects.graph[node] else { return };
        let graph = &mut *self.effects.graph;

        let ways = match (fact, is_so) {
            (Fact::Entered(room), true) => vec![graph.yes(Fact::At(room))],
            (Fact::Near(it) | Fact::Brought(it), true) => {
                vec![graph.yes(Fact::Held(it)), graph.yes(Fact::Here(it))]
            }
            (Fact::Near(it), false) => {
                vec![graph.all_facts([(Fact::Held(it), false), (Fact::Here(it), false)])]
            }
            (Fact::Here(_) | Fact::At(_), false) => {
                vec![graph.add_action(waiting(ActionKind::Hope(node), 1), TRUE)]
            }
            (Fact::Lies(it, room), _) if things.roams(it) => {
                let at = graph.yes(Fact::At(room));
                vec![graph.add_action(
                    waiting(ActionKind::Linger, LINE * if is_so { 100 } else { 4 }),
                    at,
                )]
            }
            (Fact::Lies(it, _) | Fact::Inside(it, _), false) => vec![graph.yes(Fact::Held(it))],
            (Fact::Prop(it, prop), false) => {
                let others = (0..=things.world[it].max_prop.into()).filter(|&other| other != prop);
                others.map(|other| graph.yes(Fact::Prop(it, other))).collect()
            }
            (Fact::Unladen, true) => {
                vec![graph.add_action(waiting(ActionKind::DropAll, 2 * LINE), TRUE)]
            }
            (Fact::Unladen, false) => {
                let weighty = things.portables().filter(|&it| things.status.grams(it) > 0);
                weighty.map(|it| graph.yes(Fact::Held(it))).collect()
            }
            (Fact::Lighted, true) => vec![self.lit],
            (Fact::Is(State::Seeing), _) => self.lighting(is_so),
            (Fact::Team(size), true) => {
                vec![graph.add_action(waiting(ActionKind::Recruit, 20 * LINE * size.min(9)), TRUE)]
            }
            (Fact::Inside(object, container), true) => {
                let verbs = self.verbs_for(Builtin::Insert).into_iter();
                let nouns = [Some(object), Some(container)];
                return verbs.for_each(|verb| self.add_typed(Command { verb, nouns }));
            }
            (Fact::Weighs(container, grams), true) => self.ways_to_fill(container, grams),
            (Fact::RoomHolds(room, _), true) => self.ways_to_add_to(room),
            _ => Vec::new(),
        };
        ways.into_iter().for_each(|way| self.effects.graph.link(node, way));
    }

    /// The ways to be able to see, or to be unable.
    fn lighting(&mut self, sees: bool) -> Vec<NodeId> {
        let (things, graph) = (self.effects.things, &mut *self.effects.graph);
        let mut ways = vec![if sees { self.lit } else { graph.not(self.lit) }];
        for (id, room) in things.world.rooms().iter().filter(|(_, it)| !it.dark_if.is_empty()) {
            let dark = rules::all_hold(graph, things, &room.dark_if, id);
            let parts = [graph.yes(Fact::At(id)), if sees { graph.not(dark) } else { dark }];
            ways.push(graph.all(parts));
        }
        ways
    }

    /// The actions that put something in a container, of a size that would soon fill it enough.
    fn ways_to_fill(&mut self, container: ObjectId, grams: u32) -> Vec<NodeId> {
        let things = self.effects.things;
        let mut heavy: Vec<_> = things.portables().filter(|&it| it != container).collect();
        let room = things.world[container].container.map_or(0, |it| it.capacity.into());
        heavy.retain(|&it| (1..=room).contains(&things.status.grams(it)));
        heavy.sort_by_key(|&it| -things.status.grams(it));
        let enough = heavy.partition_point(|&it| things.status.grams(it) * 5 >= grams.into());
        let mut ways = Vec::new();
        for &object in heavy.iter().take(enough.clamp(8, 32)) {
            let inside = self.effects.graph.yes(Fact::Inside(object, container));
            self.explain(inside);
            ways.extend(self.effects.graph.below(inside));
        }
        ways
    }

    /// The actions that leave one more thing in a room.
    fn ways_to_add_to(&mut self, room: RoomId) -> Vec<NodeId> {
        let (things, mut ways) = (self.effects.things, Vec::new());
        let Some(&verb) = self.verbs_for(Builtin::Drop).first() else { return ways };
        for object in things.portables().take(64) {
            let Some(line) = self.words.line(verb, [Some(object), None]) else { continue };
            let (held, lies) = (Fact::Held(object), Fact::Lies(object, room));
            let graph = &mut *self.effects.graph;
            let need = graph.all_facts([(held, true), (lies, false), (Fact::At(room), true)]);
            ways.push(graph.add_action(typing(line, [Some(object), None]), need));
        }
        ways
    }

    fn drops(&mut self) -> (Table<ObjectId, Option<NodeId>>, Option<NodeId>) {
        let (verb, words) = (self.verbs_for(Builtin::Drop).first().copied(), self.words);
        let objects = self.effects.things.world.objects();
        let mut add = |line| self.effects.graph.add_action(typing(line, [None; 2]), TRUE);
        let each = objects.map(|it, _| words.line(verb?, [Some(it), None]).map(&mut add));
        let all = verb.and_then(|verb| {
            let all = words.spell(Meaning::Particle(Particle::All))?;
            Some(add(format!("{} {all}", words.spell(Meaning::Verb(verb))?)))
        });
        (each, all)
    }

    fn commands(&mut self) -> Vec<(NodeId, [Option<KindId>; 2])> {
        let (things, graph) = (self.effects.things, &mut *self.effects.graph);
        let passwords = commands::passwords(things);
        let directions = things.world.directions().ids().filter_map(|it| self.words.direction(it));
        self.lines.extend(directions.map(|word| (word.to_owned(), [None; 2])));
        let add = |(line, kinds): (String, [Option<KindId>; 2])| {
            let kinds = kinds.map(|kind| kind.filter(|it| !passwords.contains(it)));
            (graph.add_action(typing(line, [None; 2]), TRUE), kinds)
        };
        std::mem::take(&mut self.lines).into_iter().map(add).collect()
    }

    fn assist(&mut self, leader: Name) -> Option<NodeId> {
        let verb = self.words.spell(Meaning::Verb(*self.verbs_for(Builtin::Assist).first()?))?;
        let line = format!("{verb} {}", leader.as_str());
        Some(self.effects.graph.add_action(typing(line, [None; 2]), TRUE))
    }
}
