//! What is looked up often while describing a world, and what each of its parts is called.

use std::collections::{HashMap, HashSet};

use mudlark_map::caption;
use mudlark_muddl::{
    ClassId, DemonId, Destination, Dialect, DrawId, Effect, KindId, ObjectId, Placement, RoomId,
    Selector, Slot, Subject, Table, TextId, VerbId, World,
};

use super::phrase::{Link, Phrase, phrase};
use super::ways::{Danger, landing};
use crate::source::opening;

/// A longer list of rooms or objects is counted, not spelt out.
pub(super) const MOST_NAMED: usize = 3;

/// A world, with the tables that describing it needs. Making one takes a pass over the world.
pub(crate) struct Index<'a> {
    pub(crate) world: &'a World,
    /// The rooms that each object is fixed in, which are not always those that it names.
    pub(crate) fixed_in: Table<ObjectId, Vec<RoomId>>,
    /// The kinds of each class that have instances.
    pub(super) members: Table<ClassId, Vec<KindId>>,
    /// An instance of each class whose members all give their states the same names.
    pub(super) exemplars: Table<ClassId, Option<ObjectId>>,
    /// The kinds of each class that a mortal might come to carry.
    pub(super) portable: Table<ClassId, Vec<KindId>>,
    /// Those that are alive, begin destroyed, or are named by a rule that destroys.
    pub(super) perishable: Table<KindId, bool>,
    /// Those that have more than one state.
    pub(super) changeable: Table<KindId, bool>,
    /// The instance of a kind that is fixed in a room, or `None` if there are several.
    pub(super) fixtures: HashMap<(RoomId, KindId), Option<ObjectId>>,
    /// Of walking into a room that is drawn from each list.
    pub(super) dangers: Table<DrawId, Danger>,
    /// The objects that the first player to arrive is given.
    pub(super) given: HashSet<ObjectId>,
    /// The event, delay or habit for which the loader made up each verb.
    pub(super) owners: HashMap<VerbId, DemonId>,
    /// Those with no title, or with another's.
    namesakes: Table<RoomId, bool>,
}

impl<'a> Index<'a> {
    pub(crate) fn new(world: &'a World) -> Self {
        let mut fixed_in = world.objects().map(|_, _| Vec::new());
        let (mut fixtures, mut titles) = (HashMap::new(), HashMap::<_, usize>::new());
        for (id, room) in world.rooms().iter() {
            *titles.entry(caption(room)).or_default() += 1;
            for &object in &room.fixtures {
                if fixed_in[object].last() != Some(&id) {
                    fixed_in[object].push(id);
                    let only = fixtures.entry((id, world[object].kind));
                    only.and_modify(|only| *only = None).or_insert(Some(object));
                }
            }
        }
        let instances = |kind: KindId| world[kind].instances.iter().map(|&it| &world[it]);
        let (destroyed, unfixed) = (
            worked_on(world, |it| matches!(it, Effect::Destroy(_) | Effect::Injure(_))),
            worked_on(world, |it| matches!(it, Effect::Unfix(_))),
        );
        let mut portable = world.classes().map(|_, _| Vec::new());
        let mut members = portable.clone();
        for (id, kind) in world.kinds().iter().filter(|(_, it)| !it.instances.is_empty()) {
            kind.class.into_iter().for_each(|class| members[class].push(id));
            let can_lift = instances(id).any(|it| {
                !it.flags.no_get && (unfixed[id] || !matches!(it.placement, Placement::Fixed(_)))
            });
            if let Some(class) = kind.class.filter(|_| can_lift) {
                portable[class].push(id);
            }
        }
        let exemplars = members.map(|_, kinds| {
            let mut firsts = kinds.iter().map(|&kind| world[kind].instances[0]);
            let first = firsts.next().filter(|&it| !world[it].states.is_empty())?;
            firsts.all(|it| world[it].states == world[first].states).then_some(first)
        });
        let kinds = world.kinds();
        Self {
            world,
            fixed_in,
            members,
            exemplars,
            portable,
            perishable: kinds.map(|id, _| destroyed[id] || instances(id).any(|it| it.stamina != 0)),
            changeable: kinds.map(|id, _| instances(id).any(|it| it.max_prop + it.start_prop > 0)),
            fixtures,
            given: world.starting_things().iter().copied().collect(),
            owners: (world.demons().iter())
                .filter(|(_, it)| it.span == world[it.verb].span)
                .map(|(id, it)| (it.verb, id))
                .collect(),
            dangers: world.draws().map(|_, list| {
                Danger::among(list.rooms.iter().map(|&room| match world[room].forced {
                    Some(Destination::Drawn(_)) => Danger::Safe,
                    _ => Danger::of_room(world, landing(world, room)),
                }))
            }),
            namesakes: world.rooms().map(|_, it| it.title.is_empty() || titles[&caption(it)] > 1),
        }
    }

    pub(crate) fn is_modern(&self) -> bool {
        self.world.dialect() == Dialect::Modern
    }

    /// What the world's dialect calls an object that is out of play.
    pub(super) fn gone(&self) -> &'static str {
        if self.is_modern() { "hidden" } else { "destroyed" }
    }

    /// The kind that a class stands for, if it can take in no other.
    pub(super) fn only_member(&self, class: ClassId) -> Option<KindId> {
        let [only] = self.members[class][..] else { return None };
        (self.world.treasure() != Some(class)).then_some(only)
    }

    /// A room's title and, if that does not tell it from all others, its name.
    pub(crate) fn room_label(&self, id: RoomId) -> String {
        let (room, title) = (&self.world[id], caption(&self.world[id]));
        let name = mudlark_muddl::printable(&room.name);
        match self.namesakes[id] {
            _ if title.is_empty() => name,
            true => format!("{title} ({name})"),
            false => title,
        }
    }

    pub(super) fn room(&self, room: RoomId) -> Phrase {
        Phrase::link(&self.room_label(room), Link::Room(room))
    }

    pub(super) fn place(&self, place: Destination) -> Phrase {
        let list = match place {
            Destination::Room(room) => return self.room(room),
            Destination::Drawn(list) => list,
        };
        match &self.world[list].rooms[..] {
            &[only] => self.room(only),
            rooms if rooms.len() > MOST_NAMED => {
                let words = format!("one of {} rooms", rooms.len());
                phrase![Phrase::link(&words, Link::List(list)), ", by chance"]
            }
            rooms => {
                let rooms = rooms.iter().map(|&room| self.room(room));
                phrase![Phrase::list(rooms, ", ", " or "), ", by chance"]
            }
        }
    }

    pub(super) fn object(&self, object: ObjectId) -> Phrase {
        let name = self.world.shown_name(self.world[object].kind);
        phrase!["the ", Phrase::link(name, Link::Object(object))]
    }

    pub(super) fn kind(&self, kind: KindId) -> Phrase {
        Phrase::link(self.world.shown_name(kind), Link::Kind(kind))
    }

    /// A `.muddl` file does not write the `$` that keeps a class or a verb from players.
    pub(crate) fn written<'n>(&self, name: &'n str) -> &'n str {
        if self.is_modern() { name.trim_start_matches('$') } else { name }
    }

    pub(super) fn class(&self, class: ClassId) -> Phrase {
        Phrase::link(self.written(&self.world[class].name), Link::Class(class))
    }

    /// `any lamp`, or `the lantern` if the class has nothing else in it.
    pub(super) fn any_of(&self, class: ClassId) -> Phrase {
        match self.only_member(class) {
            Some(kind) => self.one_of(kind),
            None => phrase!["any ", self.class(class)],
        }
    }

    /// `any coin`, or `the coin` if there is only one.
    pub(super) fn one_of(&self, kind: KindId) -> Phrase {
        let article = if self.world[kind].instances.len() == 1 { "the " } else { "any " };
        phrase![article, self.kind(kind)]
    }

    pub(super) fn text(&self, text: TextId) -> Phrase {
        let words = format!("“{}”", opening(self.world, &self.world[text].prose));
        Phrase::link(&words, Link::Text(text))
    }
}

/// The kinds that some rule has such an effect on, by name or by class.
fn worked_on(world: &World, is_such: fn(&Effect) -> bool) -> Table<KindId, bool> {
    let mut kinds = world.kinds().map(|_, _| false);
    let mut classes = world.classes().map(|_, _| false);
    for (_, rule) in world.rules().iter() {
        for step in rule.steps() {
            let Some(effect) = step.effect.filter(is_such) else { continue };
            let slot = match (effect.subject(), step.target.unwrap_or(rule.selector), rule.object) {
                (Some(Subject::Target), Selector::Named(named), _)
                | (_, Selector::Named(named), Slot::None) => {
                    kinds[world[named].kind] = true;
                    continue;
                }
                (Some(Subject::Target), Selector::Second, _) | (.., Slot::None) => rule.instrument,
                _ => rule.object,
            };
            if let Slot::Class(class) = slot {
                classes[class] = true;
            }
        }
    }
    world.kinds().map(|id, kind| kinds[id] || kind.class.is_some_and(|class| classes[class]))
}
