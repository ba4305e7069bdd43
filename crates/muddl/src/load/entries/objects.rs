//! Makes the instances of each thing, and puts them in their places.

use std::sync::Arc;

use foldhash::HashMap;

use super::names::{Context, Sort, report_duplicate, state_among};
use super::things::Thing;
use super::traits::{Place, Traits};
use crate::code::Code;
use crate::load::syntax::{Token, quotes};
use crate::{
    Container, Destination, Draw, KindId, Mobile, Object, ObjectFlags, ObjectId, Placement, Prose,
    RoomId, Span, closest,
};

/// Grams, for a loose thing that does not say.
const USUAL_WEIGHT: u32 = 100;

/// What a thing's own entry says, and then what its class's does.
#[derive(Clone, Copy)]
pub(super) struct Layers<'t, 'a>(&'t Traits<'a>, Option<&'t Traits<'a>>);

impl<'t, 'a> Layers<'t, 'a> {
    pub(super) fn of(thing: &'t Thing<'a>, classes: &'t [Traits<'a>]) -> Self {
        Self(&thing.traits, thing.class.map(|position| &classes[position]))
    }

    pub(super) fn get<T>(self, clause: impl Fn(&'t Traits<'a>) -> Option<T>) -> Option<T> {
        clause(self.0).or_else(|| clause(self.1?))
    }

    pub(super) fn has(self, flag: &str) -> bool {
        self.get(|it| it.flags.contains(&flag).then_some(())).is_some()
    }
}

/// Returns the objects that were given no place, which an exit through one may yet do.
pub(super) fn make<'a>(
    cx: &mut Context<'_, 'a>,
    classes: &[Traits<'a>],
    things: &mut [Thing<'a>],
) -> Vec<ObjectId> {
    // A thing is made after its container, whichever is written first.
    let (mut waiting, mut unplaced) = (HashMap::<KindId, Vec<usize>>::default(), Vec::new());
    let mut ready: Vec<_> = (0..things.len()).rev().collect();
    while let Some(index) = ready.pop() {
        let (thing, layers) = (&things[index], Layers::of(&things[index], classes));
        let container = container_named(cx, layers).and_then(|name| cx.find_kind(name));
        if let Some(kind) = container.filter(|&it| cx.tables.words.kinds[it].instances.is_empty()) {
            waiting.entry(kind).or_default().push(index);
            continue;
        }
        let object = describe(cx, thing, layers);
        let placements = placements(cx, thing, layers);
        let is_unplaced = placements.as_ref().is_some_and(Vec::is_empty) && !thing.traits.is_broken;
        let placements = placements
            .filter(|it| !it.is_empty())
            .unwrap_or(vec![Placement::Fixed(Box::default())]);
        let is_carried =
            matches!(layers.get(|it| it.place.as_ref()), Some(Place::Carried | Place::Worn));
        if cx.report.expand(placements.len() * (1 + object.states.len()), object.span).is_none() {
            return Vec::new();
        }
        for placement in placements {
            let id = cx.tables.objects.entries.push(Object { placement, ..object.clone() });
            cx.tables.words.kinds[object.kind].instances.push(id);
            cx.tables.settings.starting_things.extend(is_carried.then_some(id));
            unplaced.extend(is_unplaced.then_some(id));
            things[index].objects.push(id);
        }
        ready.extend(waiting.remove(&object.kind).into_iter().flatten().rev());
    }
    let mut stuck: Vec<_> = waiting.into_values().flatten().map(|index| &things[index]).collect();
    stuck.sort_by_key(|thing| thing.name.span);
    cx.tables.objects.broken_kinds.extend(stuck.iter().map(|thing| thing.kind));
    if let Some(thing) = stuck.first() {
        let message =
            format!("{} is inside something that is never in any room", thing.name.quoted());
        cx.report.error(
            Code::BadPlace,
            thing.name.span,
            &message,
            "put the outermost container in a room",
        );
    }
    unplaced
}

fn container_named<'a>(cx: &Context, layers: Layers<'_, 'a>) -> Option<Token<'a>> {
    match layers.get(|it| it.place.as_ref())? {
        Place::In(names) if names.len() == 1 && cx.tables.rooms.peek(names[0]).is_none() => {
            Some(names[0])
        }
        Place::On(name) => Some(*name),
        _ => None,
    }
}

/// One for each instance. Empty if it has been given no place.
fn placements(cx: &mut Context, thing: &Thing, layers: Layers) -> Option<Vec<Placement>> {
    let in_room = |room: RoomId| match layers.has("fixed") || layers.has("scenery") {
        true => Placement::Fixed([room].into()),
        false => Placement::Loose(Destination::Room(room)),
    };
    let rooms = |names: &[Token]| {
        names.iter().map(|&it| cx.tables.rooms.resolve(it)).collect::<Option<Vec<_>>>()
    };
    let place = layers.get(|it| it.place.as_ref());
    let resembles_a_thing = |name: &Token| {
        cx.report.can_compare(cx.names.things.len())
            && closest(name.text, cx.names.things.keys().map(String::as_str))
                .is_some_and(|it| it.contains('_'))
    };
    let is_contained = |name: &Token| {
        matches!(place, Some(Place::On(_)))
            || cx.find_kind(*name).is_some()
            || resembles_a_thing(name)
    };
    if let Some(name) = container_named(cx, layers).filter(is_contained) {
        let help = "if this begins a rule, indent what happens below it";
        let container = cx.first_instance(cx.kind_or(name, help)?, name.span)?;
        if cx.tables.objects.entries[container].container.is_none() {
            let message = format!("{} cannot hold things", name.quoted());
            let help = "make it a `container` or a `supporter`";
            return cx.report.fail(Code::BadPlace, name.span, &message, help);
        }
        return Some(vec![Placement::Inside(container)]);
    }
    Some(match place {
        None | Some(Place::On(_)) => thing.room.map(in_room).into_iter().collect(),
        Some(Place::Nowhere) => vec![Placement::Fixed(Box::default())],
        Some(Place::In(names)) if names.len() > 1 => vec![Placement::Fixed(rooms(names)?.into())],
        Some(Place::In(names) | Place::InEach(names)) => {
            rooms(names)?.into_iter().map(in_room).collect()
        }
        Some(Place::InOne(names)) => {
            let draw =
                Draw { span: names[0].span.to(names[names.len() - 1].span), rooms: rooms(names)? };
            vec![Placement::Loose(Destination::Drawn(cx.tables.draws.entries.push(draw)))]
        }
        Some(Place::Carried | Place::Worn) => {
            vec![Placement::Loose(Destination::Room(cx.tables.rooms.starts().next()?))]
        }
    })
}

/// All of an object but its place. This also settles what its kind weighs and is worth.
fn describe(cx: &mut Context, thing: &Thing, layers: Layers) -> Object {
    let states = cx.names.states.get(&Sort::Kind(thing.kind)).cloned().unwrap_or_default();
    let is_fixed = layers.has("fixed") || layers.has("scenery");
    let treasure = cx.tables.words.classes.ids().next();
    let kind = &mut cx.tables.words.kinds[thing.kind];
    let usual = if is_fixed { 0 } else { USUAL_WEIGHT };
    if kind.instances.is_empty() {
        kind.weight = layers.get(|it| it.weight).unwrap_or(usual);
    }
    kind.value = layers.get(|it| it.worth).unwrap_or(kind.value);
    let (weight, is_valuable) = (
        layers.get(|it| it.weight).unwrap_or(kind.weight),
        kind.value > 0 || kind.class == treasure,
    );
    let name = Arc::clone(cx.tables.words.shown_name(thing.kind));
    let max_prop = states.len().saturating_sub(1) as u8;
    let is_open = !layers.has("opaque");
    check_states(cx, thing, layers, &states);
    Object {
        span: thing.name.span,
        kind: thing.kind,
        placement: Placement::Fixed(Box::default()),
        start_prop: first_state(cx, thing, layers, &states).unwrap_or(0) as u8,
        max_prop,
        // Anything at its scoring prop counts as treasure.
        score_prop: if is_valuable { 0 } else { max_prop + 1 },
        random: false,
        stamina: if layers.has("hidden") { -1 } else { layers.get(|it| it.stamina).unwrap_or(0) },
        weight,
        flags: ObjectFlags {
            bright: layers.has("bright"),
            no_get: layers.has("noget") || is_fixed && container_named(cx, layers).is_some(),
            no_it: layers.has("noit"),
            no_summon: layers.has("nosummon"),
            wearable: layers.has("wearable"),
        },
        mobile: layers.get(|it| it.roams).map(|speed| Mobile {
            speed,
            instinct: None,
            meeting: None,
        }),
        container: layers.get(|it| it.holds).map(|capacity| Container {
            capacity,
            transparent: is_open,
            opened: is_open && !is_fixed,
            disguised: layers.has("disguised"),
            surface: layers.has("surface"),
        }),
        descriptions: descriptions(cx, layers, &name, &states),
        states: states.iter().map(|it| it.folded().into()).collect(),
        name,
    }
}

/// The engine goes by a state's position, so one whose name says otherwise is a mistake.
fn check_states(cx: &Context, thing: &Thing, layers: Layers, states: &[Token]) {
    let is_door =
        layers.1.is_some_and(|class| class.states.first().is_some_and(|it| it.is("open")));
    let (what, contrary): (_, &[_]) = if layers.has("wearable") {
        ("not worn", &["worn", "on"])
    } else if layers.has("bright") {
        ("alight", &["unlit", "off", "out", "dark"])
    } else if is_door || layers.get(|it| it.holds).is_some() {
        ("open", &["shut", "closed", "locked"])
    } else {
        return;
    };
    if let Some(first) = states.first().filter(|state| contrary.iter().any(|it| state.is(it))) {
        let message = format!(
            "this thing is {what} in its first state, so that cannot be {}",
            first.quoted()
        );
        let help = format!("put it second among the states, and add `starts {}`", first.text);
        cx.report.error(Code::WrongKind, first.span, &message, &help);
    } else if layers.has("wearable") && states.len() < 2 {
        cannot_be_worn::<()>(cx, thing);
    }
}

fn cannot_be_worn<T>(cx: &Context, thing: &Thing) -> Option<T> {
    let (message, help) = ("this cannot be worn", "begin its entry with `clothing`");
    cx.report.fail(Code::WrongKind, thing.name.span, message, help)
}

/// This also fits any lock.
fn first_state(cx: &mut Context, thing: &Thing, layers: Layers, states: &[Token]) -> Option<u32> {
    let prop_of = |name| states.iter().position(|it| it.is(name)).map(|it| it as u32);
    let mut usual = layers.1.and_then(|class| prop_of(class.starts?.text));
    if let Some(key) = layers.get(|it| it.key) {
        if ["open", "shut", "locked"].map(prop_of) != [Some(0), Some(1), Some(2)] {
            let (message, help) = (
                "this thing's states do not suit a lock",
                "leave them out, or write `states open/shut/locked`",
            );
            return cx.report.fail(Code::WrongKind, key.span, message, help);
        }
        let key = cx.kind(key)?;
        cx.names.locks.insert(thing.kind, key);
        usual = prop_of("locked");
    }
    if let Some(Place::Worn) = layers.get(|it| it.place.as_ref()) {
        usual = prop_of("worn").or_else(|| cannot_be_worn(cx, thing));
    }
    thing.traits.starts.map_or(usual, |name| state_among(cx.report, name, states, &[]))
}

/// What players see of it in a room, at each prop. Scenery's own text is for examining instead.
fn descriptions(
    cx: &Context,
    layers: Layers,
    name: &str,
    states: &[Token],
) -> Box<[(u8, Arc<Prose>)]> {
    let (Layers(own, class), is_scenery) = (layers, layers.has("scenery"));
    let mut described = HashMap::default();
    for &(state, _) in &own.by_state {
        let prop = state_among(cx.report, state, states, &[]);
        if let Some(first) = prop.and_then(|prop| described.insert(prop, state.span)) {
            report_duplicate(cx.report, "a text for the state", state, first);
        }
    }
    let written = |traits: &Traits, state: Option<&Token>| -> Option<Span> {
        let particular =
            traits.by_state.iter().find(|it| state.is_some_and(|state| it.0.is(state.text)));
        particular.map(|it| it.1).or(traits.description.filter(|_| !is_scenery))
    };
    let is_described = !own.by_state.is_empty() || is_scenery;
    let at = |prop: usize| {
        let inherited =
            || class.filter(|_| !is_scenery).and_then(|it| written(it, states.get(prop)));
        let prose = match written(own, states.get(prop))
            .or_else(inherited)
            .map(|it| quotes::prose(cx.report, it))
        {
            Some(Prose::Flowing(text)) => Prose::Flowing(text.replace("{name}", name)),
            Some(prose) => prose,
            None if is_described => return None,
            None => Prose::Flowing(format!("You can see the {name} here.")),
        };
        let length =
            if let Prose::Flowing(text) | Prose::Verbatim(text) = &prose { text.len() } else { 0 };
        // A class's long text is copied for each of its things.
        cx.report.expand(length / 64, states.get(prop).map(|it| it.span).unwrap_or_default())?;
        (length > 0).then(|| (prop as u8, Arc::new(prose)))
    };
    (0..states.len().max(1)).filter_map(at).collect()
}
