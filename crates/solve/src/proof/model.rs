//! A world, indexed so that the ways to any fact can be listed.

use std::cell::Cell;

use foldhash::{HashMap, HashSet};
use mudlark_muddl::{
    Destination, DirectionId, DrawId, ExitId, KindId, Meaning, ObjectId, Outcome, Placement,
    PropChange, RoomId, Table, World, short_name,
};

use super::facts::{Fact, Group, Props, Range, Trait, Way, within};
use super::{objects, rules, travel};

/// Nothing is proved of a world with more [entries], as that would take too much memory.
pub(super) const MOST_ENTRIES: usize = 200_000;

/// The ways and acts that may be looked at. A world that would take more has less proved of it.
const WORK_FOR_EACH_ENTRY: usize = 16;
const WORK_FOR_ANY_WORLD: usize = 1_000_000;

/// A world's size, as it bears on the cost of proofs.
pub(super) fn entries(world: &World) -> usize {
    let rooms = world.rooms().iter().map(|(_, it)| 1 + it.exits.len() + it.fixtures.len());
    let rules = world.verbs().iter().map(|(_, it)| it.rules.len());
    let lists = world.draws().iter().map(|(_, it)| it.rooms.len());
    rooms.chain(rules).chain(lists).sum::<usize>()
        + world.objects().len()
        + world.words().len()
        + world.demons().len()
}

/// What a rule does to an object.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Act {
    Change(PropChange),
    /// Gives it the prop of one of these.
    Swap(Group),
    Destroy,
    Create,
    Enliven,
    /// Kills it, if it is alive.
    Slay,
    /// Starts a fight with it, even if it is not.
    Provoke,
    Unfix,
    Take,
    /// `.sget`.
    Snatch,
    TakeFrom,
    Empty,
    Fetch,
    Seek,
    Score,
}

/// An act of one rule, on any one of a group.
#[derive(Clone, Copy)]
pub(super) struct RuleAct {
    pub(super) act: Act,
    /// The rule's firing.
    pub(super) cause: Fact,
    /// Where the object must be found, or `None` if it may be anywhere.
    pub(super) range: Option<Range>,
    /// The props that the object can then be at.
    pub(super) props: Props,
}

pub(super) struct Model<'w> {
    pub(super) world: &'w World,
    /// Once none is left, every fact not yet looked at counts as possible.
    work_left: Cell<usize>,
    /// The ways that are easier to list from their causes than from what they bring about.
    given: HashMap<Fact, Vec<Way>>,
    pub(super) rule_acts: HashMap<Group, Vec<RuleAct>>,
    /// The travel lines that lead to each place.
    pub(super) entries: HashMap<Destination, Vec<ExitId>>,
    /// The nearest earlier line that is sure to have the same direction.
    pub(super) earlier: HashMap<(ExitId, DirectionId), ExitId>,
    pub(super) lists: HashMap<RoomId, Vec<DrawId>>,
    /// Where each object starts, unless in a container.
    pub(super) homes: Table<ObjectId, Vec<Destination>>,
    /// What is sure to start on each floor.
    pub(super) residents: HashMap<(KindId, RoomId), Vec<ObjectId>>,
    pub(super) kinds: HashMap<Group, Vec<KindId>>,
    /// The kinds with an instance that walks.
    pub(super) walkers: HashSet<KindId>,
    /// Those that a player can take.
    pub(super) directions: HashSet<DirectionId>,
}

impl<'w> Model<'w> {
    pub(super) fn new(world: &'w World, neighbours: &[&World]) -> Self {
        let mut model = Self {
            world,
            work_left: Cell::new(0),
            given: HashMap::default(),
            rule_acts: HashMap::default(),
            entries: HashMap::default(),
            earlier: HashMap::default(),
            lists: HashMap::default(),
            homes: Table::default(),
            residents: HashMap::default(),
            kinds: HashMap::default(),
            walkers: HashSet::default(),
            directions: world.directions().iter().filter_map(|(_, it)| it.opposite).collect(),
        };
        let entries = entries(world);
        if entries > MOST_ENTRIES {
            return model;
        }
        model.work_left.set(WORK_FOR_ANY_WORLD + WORK_FOR_EACH_ENTRY * entries);
        model.homes = world.objects().map(|_, object| match object.placement {
            Placement::Loose(place) => vec![place],
            Placement::Fixed(_) | Placement::Inside(_) => Vec::new(),
        });
        model.read_entrances(neighbours);
        model.read_rooms();
        model.read_words();
        rules::read(&mut model);
        model.read_objects();
        model
    }

    pub(super) fn give(&mut self, fact: Fact, way: Way) {
        // Most facts are given one way.
        self.given.entry(fact).or_insert_with(|| Vec::with_capacity(1)).push(way);
    }

    /// Every way to a fact, with the odd ones last.
    pub(super) fn ways(&self, fact: Fact) -> Vec<Way> {
        if self.work_left.get() == 0 {
            return vec![Way::by([])];
        }
        let mut ways = match fact {
            Fact::Object(object, quality) => objects::ways(self, object, quality),
            Fact::Any(group, quality) => objects::any_of(self, group, quality),
            _ => travel::ways(self, fact),
        };
        ways.extend(self.given.get(&fact).into_iter().flatten().cloned());
        ways.sort_by_key(|way| way.is_odd);
        self.spend(ways.len());
        ways
    }

    /// What rules do to a group.
    pub(super) fn rule_acts_on(&self, group: Group) -> &[RuleAct] {
        let rule_acts = self.rule_acts.get(&group).map_or(&[][..], Vec::as_slice);
        // Most are passed over at a glance.
        self.spend(rule_acts.len() / 16);
        rule_acts
    }

    fn spend(&self, work: usize) {
        self.work_left.set(self.work_left.get().saturating_sub(work));
    }

    fn read_entrances(&mut self, neighbours: &[&World]) {
        let (world, name) = (self.world, short_name(self.world.name()));
        let rooms = neighbours.iter().chain([&world]).flat_map(|it| it.rooms().iter());
        let chains = rooms.filter_map(|(_, room)| room.chain.as_ref());
        let inward =
            chains.filter(|it| it.world == name).filter_map(|it| world.room_named(&it.room));
        for room in inward.chain(world.start_rooms().iter().copied()) {
            self.give(Fact::In(Range::Players, Destination::Room(room)), Way::by([]));
        }
    }

    fn read_rooms(&mut self) {
        let world = self.world;
        for (id, list) in world.draws().iter() {
            list.rooms.iter().for_each(|&room| self.lists.entry(room).or_default().push(id));
        }
        for (id, room) in world.rooms().iter() {
            let here = Destination::Room(id);
            let is_in_range = Fact::In(Range::Mobiles, here);
            room.fixtures.iter().for_each(|&fixture| self.homes[fixture].push(here));
            if let Some(onward) = room.forced {
                self.give(Fact::In(Range::Players, onward), Way::by([Fact::Walks(here)]));
            }
            let onward = room.forced.into_iter().chain(room.dmove.map(Destination::Room));
            let flags =
                [(room.flags.death, Fact::Perishing), (room.flags.sanctuary, Fact::Banking)];
            let flagged = flags.into_iter().filter_map(|(is_set, fact)| is_set.then_some(fact));
            for fact in onward.map(|place| Fact::In(Range::Mobiles, place)).chain(flagged) {
                self.give(fact, Way::odd([is_in_range]));
            }

            let mut latest = world.directions().map(|_, _| None);
            for &exit in &room.exits {
                let line = &world[exit];
                for &direction in travel::directions(line) {
                    let before = latest[direction].filter(|&before| before != exit);
                    self.earlier.extend(before.map(|before| ((exit, direction), before)));
                    if line.lottery.is_empty() {
                        latest[direction] = Some(exit);
                    }
                }
                if let Some(to) = travel::destination(line) {
                    self.entries.entry(to).or_default().push(exit);
                } else if let Outcome::Demon(Some(demon)) = line.outcome {
                    let needs = [Fact::In(Range::Players, here), Fact::Takes(exit)];
                    self.give(Fact::Queued(demon), Way::by(needs));
                }
            }
        }
    }

    fn read_words(&mut self) {
        let world = self.world;
        self.give(Fact::Runs(world.travel_verb(), Range::Players), Way::by([]));
        for (_, word) in world.words().iter().filter(|(_, it)| !it.spelling.contains('$')) {
            match word.meaning {
                Meaning::Verb(verb) => self.give(Fact::Runs(verb, Range::Players), Way::by([])),
                Meaning::Direction(direction) => _ = self.directions.insert(direction),
                _ => {}
            }
        }
        for (id, demon) in world.demons().iter() {
            self.give(Fact::Runs(demon.verb, Range::Players), Way::by([Fact::Queued(id)]));
            if demon.enabled {
                self.give(Fact::Queued(id), Way::by([]));
            }
        }
        for (id, _) in world.kinds().iter() {
            for group in objects::groups(world, id) {
                self.kinds.entry(group).or_default().push(id);
            }
        }
    }

    fn read_objects(&mut self) {
        let world = self.world;
        let is_any_sought =
            self.rule_acts.values().flatten().any(|rule_act| rule_act.act == Act::Seek);
        for &id in world.starting_things() {
            self.give(Fact::Object(id, Trait::Held), Way::by([Fact::Object(id, Trait::Whole)]));
        }
        for (id, object) in world.objects().iter() {
            let is = |quality| Fact::Object(id, quality);
            let walks = objects::walks(object);
            for home in self.homes[id].clone() {
                if let Destination::Room(room) = home {
                    self.residents.entry((object.kind, room)).or_default().push(id);
                }
                if is_any_sought && travel::can_be_sought(world, home) {
                    self.give(Fact::In(Range::Players, home), Way::odd([is(Trait::Sought)]));
                }
                // One that stays still may yet spill what it holds.
                if walks || object.mobile.is_some() && object.container.is_some() {
                    self.give(Fact::In(Range::Mobiles, home), Way::odd([is(Trait::Whole)]));
                }
                if walks {
                    self.give(is(Trait::Lies(Range::Players)), Way::odd([Fact::Escapes(home)]));
                    self.give(
                        is(Trait::Lies(Range::Mobiles)),
                        Way::odd([within(Range::Mobiles, home)]),
                    );
                }
            }
            let Some(habits) = object.mobile else { continue };
            if let Some(meeting) = habits.meeting {
                let met = Way::by([is(Trait::Lies(Range::Players))]);
                self.give(Fact::Runs(world[meeting].verb, Range::Players), met);
            }
            if let Some(instinct) = habits.instinct.filter(|_| walks) {
                let stirs = Way::by([is(Trait::Whole), is(Trait::At(Props::ZERO))]);
                self.give(Fact::Runs(world[instinct].verb, Range::Mobiles), stirs);
            }
            self.walkers.extend(walks.then_some(object.kind));
        }
    }
}
