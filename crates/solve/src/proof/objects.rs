//! The ways in which objects change, move and score.

use mudlark_muddl::{Destination, Dialect, KindId, Object, ObjectId, Placement, PropChange, World};

use super::facts::Trait::*;
use super::facts::{Fact, Group, Props, Range, Trait, Way, within};
use super::model::{Act, Model, RuleAct};

pub(super) fn walks(object: &Object) -> bool {
    object.mobile.is_some_and(|habits| habits.speed >= 0)
}

/// The groups that one of a kind may be in.
pub(super) fn groups(world: &World, id: KindId) -> impl Iterator<Item = Group> {
    let kind = &world[id];
    let treasure = world.treasure().filter(|&it| kind.class != Some(it) && kind.value >= 0);
    [Group::Kind(id), Group::All]
        .into_iter()
        .chain(kind.class.into_iter().chain(treasure).map(Group::Class))
}

/// Something of another class is treasure only while at its scoring prop.
fn as_member(world: &World, id: ObjectId, group: Group) -> Way {
    match group {
        Group::Class(class) if world[world[id].kind].class != Some(class) => {
            Way::odd([Fact::Object(id, At(Props::only(world[id].score_prop)))])
        }
        _ => Way::by([]),
    }
}

pub(super) fn any_of(model: &Model, group: Group, quality: Trait) -> Vec<Way> {
    let world = model.world;
    let named = if let Group::One(object) = group { Some(object) } else { None };
    let kinds = model.kinds.get(&group).into_iter().flatten();
    let members = kinds.flat_map(|&kind| world[kind].instances.iter().copied()).chain(named);
    members.map(|id| as_member(world, id, group).and([Fact::Object(id, quality)])).collect()
}

/// Everything that a rule may do to an object, with the group that it does it to.
fn rule_acts<'a>(model: &'a Model, id: ObjectId) -> impl Iterator<Item = (Group, &'a RuleAct)> {
    let groups = [Group::One(id)].into_iter().chain(groups(model.world, model.world[id].kind));
    groups.flat_map(|it| model.rule_acts_on(it).iter().map(move |rule_act| (it, rule_act)))
}

/// The way that an act gets done to an object.
fn doing(world: &World, id: ObjectId, group: Group, rule_act: &RuleAct) -> Way {
    let (way, state) = match rule_act.range {
        Some(range) => (as_member(world, id, group), Found(range, rule_act.props)),
        None => (Way::by([]), At(rule_act.props)),
    };
    let is_odd = way.is_odd || rule_act.range == Some(Range::Mobiles);
    Way { is_odd, ..way.and([Fact::Object(id, state), rule_act.cause]) }
}

fn done(model: &Model, id: ObjectId, act: Act) -> impl Iterator<Item = Way> {
    let matching = rule_acts(model, id).filter(move |(_, rule_act)| rule_act.act == act);
    matching.map(move |(group, rule_act)| doing(model.world, id, group, rule_act))
}

pub(super) fn ways(model: &Model, id: ObjectId, quality: Trait) -> Vec<Way> {
    let (world, object) = (model.world, &model.world[id]);
    let is = |quality| Fact::Object(id, quality);
    let all = |qualities: &[Trait]| Way::by(qualities.iter().copied().map(is));
    let odd = |qualities: &[Trait]| Way::odd(qualities.iter().copied().map(is));
    let given = |is_so: bool| is_so.then(|| Way::by([])).into_iter();
    let by = |act| done(model, id, act);
    let container = if let Placement::Inside(it) = object.placement { Some(it) } else { None };
    let by_container = |act| container.into_iter().flat_map(move |it| done(model, it, act));
    let at_rest = At(Props::ZERO);
    match quality {
        Whole if object.stamina >= 0 => vec![Way::by([])],
        Whole => by(Act::Create).chain(by(Act::Enliven)).collect(),
        Destroyed => {
            // Any hideaway is the end of a mobile.
            let hidden = object.mobile.map(|_| odd(&[Moved]));
            given(object.stamina < 0)
                .chain(by(Act::Destroy))
                .chain([all(&[Slain])])
                .chain(hidden)
                .collect()
        }
        Alive => given(object.stamina > 0).chain(by(Act::Enliven)).collect(),
        Slain => by(Act::Slay).map(|way| way.and([is(Alive)])).chain(by(Act::Provoke)).collect(),
        At(props) => to_props(model, id, props),
        Liftable if object.flags.no_get => Vec::new(),
        Liftable => {
            given(!matches!(object.placement, Placement::Fixed(_))).chain(by(Act::Unfix)).collect()
        }
        Lies(range) => {
            let at_home = |&home: &Destination| {
                let is_hidden = matches!(home, Destination::Room(it) if world[it].flags.hideaway);
                Way::by([within(range, home)]).and(is_hidden.then_some(Fact::Never))
            };
            let moved = if container.is_some() { all(&[Moved]) } else { odd(&[Moved]) };
            // A `.muddl` world's rules find what is on a supporter or in an open container.
            let exposed = container.filter(|_| world.dialect() == Dialect::Modern).map(|holder| {
                let is_surface = world[holder].container.is_some_and(|it| it.surface);
                let open = if is_surface { Props::ALL } else { Props::ZERO };
                Way::by([Fact::Object(holder, Found(range, open))])
            });
            model.homes[id].iter().map(at_home).chain(exposed).chain([moved]).collect()
        }
        Found(range, props) => vec![all(&[Whole, Lies(range), At(props)])],
        Held => {
            let taken = by(Act::Take).map(|way| way.and([is(Liftable)]));
            let others = by_container(Act::TakeFrom).chain(by(Act::Snatch));
            taken.chain(others.map(|way| way.and([is(Whole)]))).collect()
        }
        Carried => {
            let inside = container.map(|it| Way::odd([Fact::Object(it, Carried)]));
            [all(&[Held])].into_iter().chain(inside).collect()
        }
        CarriedAtRest => vec![all(&[Whole, Carried, at_rest])],
        Contained => given(container.is_some()).chain([all(&[Held])]).collect(),
        Moved => {
            let spiller = container.filter(|&it| world[it].mobile.is_some());
            let spilt = spiller.map(|it| Way::by([Fact::Object(it, Destroyed)]));
            let fetched = by(Act::Fetch).map(|way| way.and([is(Whole)]));
            // What is destroyed in a player's bag falls at their feet.
            let fallen = odd(&[Carried, Destroyed]);
            let freed = by_container(Act::Empty).chain(spilt);
            freed.chain([all(&[Held]), fallen]).chain(fetched).collect()
        }
        Roams => {
            let shows =
                |it: &Object| it.mobile.is_some() || it.container.is_some_and(|it| it.opened);
            let drawn = model.homes[id].iter().filter(|it| matches!(it, Destination::Drawn(_)));
            given(walks(object) || container.is_some_and(|it| shows(&world[it])))
                .chain([all(&[Moved])])
                .chain(drawn.map(|&home| Way::odd([within(Range::Mobiles, home)])))
                .collect()
        }
        RoamsAtRest => vec![all(&[Roams, at_rest])],
        Opens => vec![all(&[at_rest]), odd(&[Destroyed])],
        OpensAnywhere => vec![all(&[Roams, Opens])],
        Unbars => vec![all(&[At(Props::ZERO.others())]), odd(&[Destroyed]), odd(&[Moved])],
        Clear => vec![all(&[at_rest]), odd(&[Moved])],
        Sought => by(Act::Seek).collect(),
        Chased => vec![odd(&[Sought]).and((!walks(object)).then_some(is(Moved)))],
        Leads => {
            walks(object).then(|| all(&[Found(Range::Players, Props::ALL)])).into_iter().collect()
        }
        Scored if world[object.kind].value <= 0 => Vec::new(),
        Scored => {
            let class = world[object.kind].class;
            let always_pays = object.random || class.is_some() && class == world.treasure();
            let pays = (!always_pays).then_some(is(At(Props::only(object.score_prop))));
            let banked = [all(&[Held]), odd(&[Moved])].map(|way| way.and([Fact::Banking]));
            let ways = by(Act::Score).chain(banked).chain([odd(&[Slain])]);
            ways.map(|way| way.and(pays)).collect()
        }
    }
}

fn to_props(model: &Model, id: ObjectId, wanted: Props) -> Vec<Way> {
    let (world, object) = (model.world, &model.world[id]);
    let usual = Props::up_to(object.max_prop);
    if wanted.has(object.start_prop) || object.random && wanted.and(usual).iter().next().is_some() {
        return vec![Way::by([])];
    }
    let oversteps = |(_, rule_act): (_, &RuleAct)| match rule_act.act {
        Act::Change(PropChange::To(prop)) => prop > object.max_prop.into(),
        act => matches!(act, Act::Swap(_)),
    };
    let is_unusual = !usual.has(object.start_prop) || rule_acts(model, id).any(oversteps);
    let props = if is_unusual { Props::ALL } else { usual };
    let at = |prop| Fact::Object(id, At(Props::only(prop)));
    let Some(prop) = wanted.sole() else {
        return wanted.and(props).iter().map(|prop| Way::by([at(prop)])).collect();
    };

    let sources = |change, among: Props| {
        let leads_there =
            move |&old: &u8| old != prop && changed(old, object.max_prop, change) == prop;
        props.and(among).iter().filter(leads_there).map(at)
    };
    let is_shed = object.flags.wearable && prop == 0;
    let mut ways = Vec::from_iter(is_shed.then(|| Way::odd([Fact::Object(id, Held)])));
    for (group, rule_act) in rule_acts(model, id) {
        let way = || doing(world, id, group, rule_act);
        match rule_act.act {
            Act::Change(PropChange::To(to)) => ways.extend((to % 64 == u32::from(prop)).then(way)),
            Act::Change(change) => {
                ways.extend(sources(change, rule_act.props).map(|old| way().and([old])))
            }
            Act::Swap(other) => ways.push(way().and([Fact::Any(other, At(wanted))])),
            _ => {}
        }
    }
    let is_deadly =
        |home: &Destination| !matches!(*home, Destination::Room(it) if !world[it].flags.death);
    let moved = (!model.homes[id].iter().any(is_deadly)).then_some(Fact::Object(id, Moved));
    let raised = |old| Way::odd([Fact::Perishing, old]).and(moved);
    ways.extend(sources(PropChange::Up, Props::ALL).map(raised));
    ways
}

fn changed(old: u8, max: u8, change: PropChange) -> u8 {
    let (old, max) = (u32::from(old), u32::from(max));
    let new = match change {
        PropChange::Up => old + u32::from(old < max),
        PropChange::Down => old.saturating_sub(1),
        PropChange::To(prop) => prop,
        PropChange::Toggle => max + 64 - old,
        PropChange::RotateUp => (old + 1) % (max + 1),
        PropChange::RotateDown => (old + max) % (max + 1),
    };
    (new % 64) as u8
}
