//! Where every object is, and what state it is in.
//!
//! An object's place is held once, and only [`Things::relocate`] changes it. That function alone
//! keeps the lists and the weights.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use mudlark_muddl::{Destination, DrawId, Object, ObjectId, Placement, RoomId, Table, World};
use serde::{Deserialize, Serialize};

use super::cow::CowTable;
use super::{Category, PlayerId};

/// Props are held in six bits.
pub(crate) const PROPS: u32 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Place {
    #[serde(rename = "room")]
    Floor(RoomId),
    /// In several rooms at once, as a door is. Nothing moves here: objects only begin so.
    #[serde(rename = "rooms")]
    Spread,
    #[serde(rename = "player")]
    Held(PlayerId),
    #[serde(rename = "object")]
    Inside(ObjectId),
    Shelf,
    /// In the mail, or waiting on a demon.
    Transit,
}

#[derive(Clone, Debug)]
pub(crate) struct Thing {
    pub(crate) prop: u8,
    /// Below 0 destroyed, 0 inanimate, above 0 alive.
    pub(crate) stamina: i64,
    pub(crate) fixed: bool,
    place: Place,
    is_wearable: bool,
    /// With its contents.
    grams: i64,
    contents: List,
}

/// The latest arrival comes first.
pub(crate) type List = VecDeque<ObjectId>;

#[derive(Clone, Debug)]
pub(crate) struct Things {
    things: CowTable<ObjectId, Thing>,
    floors: CowTable<RoomId, List>,
    /// Only players who hold something.
    hands: BTreeMap<PlayerId, List>,
    shelf: List,
    spread: Arc<BTreeMap<ObjectId, Arc<[RoomId]>>>,
    /// What may have changed. It is kept only once someone has asked.
    touched: Option<BTreeSet<ObjectId>>,
}

static EMPTY: List = List::new();

impl Thing {
    pub(crate) fn place(&self) -> Place {
        self.place
    }

    pub(crate) fn grams(&self) -> i64 {
        self.grams
    }

    pub(crate) fn contents(&self) -> &List {
        &self.contents
    }

    pub(crate) fn is_destroyed(&self) -> bool {
        self.stamina < 0
    }
}

impl Things {
    pub(super) fn new(world: &World, drawn_rooms: &Table<DrawId, RoomId>) -> Self {
        let mut things = Self {
            things: CowTable::beside(world.objects(), |object| Thing {
                prop: object.start_prop,
                stamina: object.stamina.into(),
                fixed: matches!(object.placement, Placement::Fixed(_)),
                place: Place::Transit,
                is_wearable: object.flags.wearable,
                grams: object.weight.into(),
                contents: List::new(),
            }),
            floors: CowTable::beside(world.rooms(), |room| room.fixtures.iter().copied().collect()),
            hands: BTreeMap::new(),
            shelf: List::new(),
            spread: Arc::default(),
            touched: None,
        };
        let mut homes = BTreeMap::<ObjectId, Vec<RoomId>>::new();
        for (id, room) in world.rooms().iter() {
            room.fixtures.iter().for_each(|&fixture| homes.entry(fixture).or_default().push(id));
        }
        for (fixture, rooms) in homes {
            things.things[fixture].place = if let [only] = rooms[..] {
                Place::Floor(only)
            } else {
                Arc::make_mut(&mut things.spread).insert(fixture, rooms.into());
                Place::Spread
            };
        }

        // Contents are defined after their containers, so going backwards fills each container
        // before it is put anywhere, and no weight is carried up more than one level.
        for (id, object) in world.objects().iter().rev() {
            if let Placement::Inside(container) = object.placement {
                things.relocate(id, Place::Inside(container));
            }
        }
        for (id, object) in world.objects().iter() {
            things.things[id].contents.make_contiguous().reverse();
            if let Placement::Loose(Destination::Room(room)) = object.placement {
                things.relocate(id, Place::Floor(room));
            }
        }
        for (id, object) in world.objects().iter().rev() {
            if let Placement::Loose(Destination::Drawn(draw)) = object.placement {
                things.relocate(id, Place::Floor(drawn_rooms[draw]));
            }
        }
        things
    }

    /// Takes an object from wherever it is, and puts it first in its new place.
    pub(crate) fn relocate(&mut self, object: ObjectId, to: Place) {
        let Thing { place: from, grams, .. } = self.things[object];
        let unlist = |list: &mut List| {
            if let Some(position) = list.iter().position(|&listed| listed == object) {
                list.remove(position);
            }
        };
        if from == Place::Spread {
            let rooms = Arc::make_mut(&mut self.spread).remove(&object).unwrap_or_default();
            rooms.iter().for_each(|&room| unlist(&mut self.floors[room]));
        }
        if let Some(list) = self.list_mut(from) {
            unlist(list);
            if let (Place::Held(player), true) = (from, list.is_empty()) {
                self.hands.remove(&player);
            }
        }
        self.add_grams(from, -grams);

        self[object].place = to;
        if self[object].is_wearable && matches!(from, Place::Held(_)) {
            self[object].prop = 0;
        }
        if let Some(list) = self.list_mut(to) {
            list.push_front(object);
        }
        self.add_grams(to, grams);
    }

    /// Puts one list in this order. What the order lacks comes first.
    pub(crate) fn arrange(&mut self, place: Place, order: &[ObjectId]) {
        if let Some(list) = self.list_mut(place).filter(|list| **list != order) {
            let ranks: BTreeMap<_, _> = order.iter().zip(0_u32..).collect();
            list.make_contiguous().sort_by_cached_key(|object| ranks.get(object).copied());
        }
    }

    /// The objects that may have changed since this was last called. At first that is all of them.
    pub(crate) fn take_touched(&mut self, world: &World) -> BTreeSet<ObjectId> {
        self.touched.replace(BTreeSet::new()).unwrap_or_else(|| world.objects().ids().collect())
    }

    pub(crate) fn lists(&self, world: &World) -> impl Iterator<Item = (Place, &List)> {
        let floors = world.rooms().ids().map(|room| (Place::Floor(room), &self.floors[room]));
        let hands = self.hands.iter().map(|(&player, list)| (Place::Held(player), list));
        let insides = world.objects().ids().map(|id| (Place::Inside(id), &self[id].contents));
        floors.chain(hands).chain(insides).chain([(Place::Shelf, &self.shelf)])
    }

    fn list_mut(&mut self, place: Place) -> Option<&mut List> {
        match place {
            Place::Floor(room) => Some(&mut self.floors[room]),
            Place::Held(player) => Some(self.hands.entry(player).or_default()),
            Place::Inside(container) => Some(&mut self.things[container].contents),
            Place::Shelf => Some(&mut self.shelf),
            Place::Spread | Place::Transit => None,
        }
    }

    fn add_grams(&mut self, mut place: Place, grams: i64) {
        while let Place::Inside(container) = place {
            self.things[container].grams += grams;
            place = self.things[container].place;
        }
    }

    pub(crate) fn floor(&self, room: RoomId) -> &List {
        &self.floors[room]
    }

    pub(crate) fn held(&self, player: PlayerId) -> &List {
        self.hands.get(&player).unwrap_or(&EMPTY)
    }

    pub(crate) fn shelf(&self) -> &List {
        &self.shelf
    }

    pub(crate) fn grams_held(&self, player: PlayerId) -> i64 {
        self.held(player).iter().map(|&object| self[object].grams).sum()
    }

    /// The rooms on whose floors an object lies.
    pub(crate) fn rooms_of(&self, object: ObjectId) -> &[RoomId] {
        match &self.things[object].place {
            Place::Floor(room) => std::slice::from_ref(room),
            _ => self.spread.get(&object).map_or(&[], |rooms| rooms),
        }
    }

    /// The rooms of an object that is in several.
    pub(crate) fn spread_of(&self, object: ObjectId) -> Arc<[RoomId]> {
        self.spread.get(&object).cloned().unwrap_or_default()
    }

    /// The containers around an object, innermost first.
    pub(crate) fn containers_of(&self, object: ObjectId) -> impl Iterator<Item = ObjectId> {
        let container = |object: &ObjectId| match self[*object].place {
            Place::Inside(container) => Some(container),
            _ => None,
        };
        std::iter::successors(container(&object), container)
    }

    /// The object itself, or the last of the containers around it.
    pub(crate) fn outermost(&self, object: ObjectId) -> ObjectId {
        self.containers_of(object).last().unwrap_or(object)
    }

    /// Walks a list depth first, going into the containers that `enter` accepts.
    pub(crate) fn walk<'a>(
        &'a self,
        list: &'a List,
        enter: impl Fn(ObjectId) -> bool + 'a,
    ) -> impl Iterator<Item = ObjectId> + 'a {
        let (mut current, mut outer) = (list.iter(), Vec::new());
        std::iter::from_fn(move || {
            loop {
                let Some(&object) = current.next() else {
                    current = outer.pop()?;
                    continue;
                };
                let contents = &self[object].contents;
                if !contents.is_empty() && enter(object) {
                    outer.push(std::mem::replace(&mut current, contents.iter()));
                }
                return Some(object);
            }
        })
    }

    /// Whether an object is of a kind, or belongs to a class. Anything of value is also treasure.
    pub(crate) fn is_a(&self, world: &World, object: ObjectId, category: Category) -> bool {
        let kind = world[object].kind;
        match category {
            Category::Kind(wanted) => kind == wanted,
            Category::Class(class) => {
                world[kind].class == Some(class)
                    || world.treasure() == Some(class)
                        && self[object].prop == world[object].score_prop
                        && world[kind].value >= 0
            }
            Category::Nothing => false,
        }
    }

    /// Whether anything in a list has a power at prop 0, even from inside a transparent container.
    pub(crate) fn radiates(&self, world: &World, list: &List, has: fn(&Object) -> bool) -> bool {
        let at_rest = |object: ObjectId| self[object].prop == 0;
        let clear = |id| at_rest(id) && world[id].container.is_some_and(|it| it.transparent);
        self.walk(list, clear).any(|object| has(&world[object]) && at_rest(object))
    }
}

impl std::ops::Index<ObjectId> for Things {
    type Output = Thing;

    fn index(&self, object: ObjectId) -> &Thing {
        &self.things[object]
    }
}

impl std::ops::IndexMut<ObjectId> for Things {
    fn index_mut(&mut self, object: ObjectId) -> &mut Thing {
        self.touched.iter_mut().for_each(|touched| _ = touched.insert(object));
        &mut self.things[object]
    }
}
