//! Turns travel lines into actions.

use mudlark_muddl::{
    Builtin, ClassId, Exit, KindId, Meaning, Outcome, Passage, RoomId, VerbId, World,
};

use super::effects::{Cause, Effects};
use super::graph::{Action, ActionKind, FALSE, Fact, Graph, LINE, NodeId, TRUE};
use super::rules::{Command, Source, all_hold, choices};
use super::things::Things;
use super::words::Words;

/// For going by another verb than the usual one, which a player would seldom think of.
const ODD_VERB: u32 = 8 * LINE;

/// The verbs that take a direction, with the usual one first.
pub(super) fn travel_verbs(world: &World, words: &Words) -> Vec<VerbId> {
    let goes = world.rules().iter().filter(|(_, rule)| rule.builtin == Some(Builtin::Go));
    let mut verbs = vec![world.travel_verb()];
    for verb in goes.map(|(_, rule)| rule.verb) {
        if !verbs.contains(&verb) && words.spell(Meaning::Verb(verb)).is_some() {
            verbs.push(verb);
        }
    }
    verbs
}

pub(super) fn add(effects: &mut Effects, words: &Words, verbs: &[VerbId], room: RoomId) {
    let things = effects.things;
    let (world, status) = (things.world, things.status);
    let manners = manners(effects.graph, things, words, verbs, room);
    let at = effects.graph.yes(Fact::At(room));
    // For each direction, that no line so far has applied.
    let mut unclaimed = world.directions().map(|_, _| TRUE);
    for &exit in &world[room].exits {
        let (applies, is_passed_over) = condition(effects.graph, things, &world[exit]);
        let required = all_hold(effects.graph, things, &world[exit].requires, room);
        let lacking = effects.graph.not(required);
        let applies = effects.graph.all([applies, required]);
        let is_passed_over = effects.graph.any([is_passed_over, lacking]);
        let mut ways: Vec<(NodeId, &str)> = Vec::new();
        for &direction in status.directions(exit) {
            let need = unclaimed[direction];
            if !ways.iter().any(|&(easier, _)| easier == need || easier == TRUE) {
                ways.extend(words.direction(direction).map(|word| (need, word)));
            }
            unclaimed[direction] = effects.graph.all([need, is_passed_over]);
        }
        for (&(free, word), (allowed, verb)) in
            ways.iter().flat_map(|way| manners.iter().map(move |manner| (way, manner)))
        {
            let (line, cost) = match verb {
                None => (word.into(), LINE),
                Some(verb) => (format!("{verb} {word}").into(), ODD_VERB),
            };
            let action = Action { kind: ActionKind::Walk(exit), line, cost, ..Action::default() };
            // The shortest way here may be the wrong one to come by.
            let at = if world[exit].condition == Passage::Different { TRUE } else { at };
            let mut cause = Cause::new(action, effects.graph.all([at, applies, free, *allowed]));
            match world[exit].outcome {
                Outcome::Move(destination) => {
                    let next = status.room_for(destination);
                    let to = world[next].forced.map_or(next, |onward| status.room_for(onward));
                    cause.action.to = Some(to);
                    cause.action.is_plain = cause.need == at && verb.is_none();
                    let lighted = lighted(effects.graph, things, to);
                    cause.need = effects.graph.all([cause.need, lighted]);
                    effects.give(&cause, Fact::At(to), true);
                    if to != next {
                        effects.give(&cause, Fact::Entered(next), true);
                    }
                    for back in ways_back(things, to) {
                        let fact = if back == room {
                            Fact::CameFrom(room)
                        } else {
                            Fact::Onward(to, back)
                        };
                        effects.give(&cause, fact, true);
                    }
                }
                Outcome::Demon(demon) => effects.queue(&cause, demon),
                Outcome::Text(_) | Outcome::Death { .. } => {}
            }
        }
    }
}

/// That a player who minds the dark may go into a room.
fn lighted(graph: &mut Graph, things: &Things, room: RoomId) -> NodeId {
    let (world, lighted) = (things.world, graph.yes(Fact::Lighted));
    match &world[room].dark_if[..] {
        [] if world[room].flags.light => TRUE,
        [] => lighted,
        conditions => {
            let dark = all_hold(graph, things, conditions, room);
            let ways = [graph.not(dark), lighted];
            graph.any(ways)
        }
    }
}

/// Where a room's exits lead, of those that cannot be used to turn back.
pub(super) fn ways_back(things: &Things, room: RoomId) -> Vec<RoomId> {
    let exits = things.world[room].exits.iter().map(|&exit| &things.world[exit]);
    let destination = |exit: &Exit| match (exit.condition, exit.outcome) {
        (Passage::Different, Outcome::Move(to)) => Some(things.status.room_for(to)),
        _ => None,
    };
    exits.filter_map(destination).collect()
}

/// What the rules need before they let a player leave a room, by each verb that may be needed.
fn manners<'w>(
    graph: &mut Graph,
    things: &Things,
    words: &Words<'w>,
    verbs: &[VerbId],
    room: RoomId,
) -> Vec<(NodeId, Option<&'w str>)> {
    let mut manners = Vec::new();
    for &verb in verbs {
        let command = Command { verb, nouns: [None; 2] };
        let chosen = choices(graph, things, command, Source::Leaving(room)).into_iter();
        let going = chosen.filter(|it| it.rule.builtin == Some(Builtin::Go)).map(|it| it.need);
        let need = graph.any(going);
        // Most worlds let a wizard go where others may not, and that adds nothing.
        let is_open = graph.below(need).len() == 2 && is_either_way(graph, need);
        let need = if is_open { TRUE } else { need };
        if need != FALSE && !manners.iter().any(|&(other, _)| other == need) {
            manners.push((need, words.spell(Meaning::Verb(verb)).filter(|_| verb != verbs[0])));
        }
        if need == TRUE {
            break;
        }
    }
    manners
}

fn is_either_way(graph: &mut Graph, node: NodeId) -> bool {
    let (first, second) = (graph.below(node)[0], graph.below(node)[1]);
    graph[node] == super::graph::Node::Any && graph.not(first) == second
}

/// That a line applies, and that it does not.
fn condition(graph: &mut Graph, things: &Things, exit: &Exit) -> (NodeId, NodeId) {
    let moves = matches!(exit.outcome, Outcome::Move(_));
    let applies = match (exit.condition, exit.outcome) {
        (Passage::Different, Outcome::Move(back)) => {
            let back = things.status.room_for(back);
            return (graph.yes(Fact::Onward(exit.from, back)), graph.yes(Fact::CameFrom(back)));
        }
        (Passage::Unladen, _) if moves => graph.yes(Fact::Unladen),
        (Passage::Class(class), _) => carries(graph, things, class, moves),
        (Passage::NotClass(_) | Passage::NotKind(_), _) if !moves => FALSE,
        (Passage::NotClass(class), _) => {
            let carries = carries(graph, things, class, true);
            graph.not(carries)
        }
        (Passage::Kind(kind), _) => any_present(graph, things, kind, exit.from, [moves, true]),
        (Passage::NotKind(kind), _) => {
            let bars = any_present(graph, things, kind, exit.from, [true, false]);
            graph.not(bars)
        }
        _ => TRUE,
    };
    (applies, graph.not(applies))
}

fn carries(graph: &mut Graph, things: &Things, class: ClassId, must_rest: bool) -> NodeId {
    let world = things.world;
    let mut ways = Vec::new();
    let mut add = |graph: &mut Graph, object, prop: Option<u8>| {
        let at_prop = prop.map_or(TRUE, |prop| graph.yes(Fact::Prop(object, prop.into())));
        let held = graph.yes(Fact::Held(object));
        ways.push(graph.all([held, at_prop]));
    };
    for &object in things.members(class).iter().filter(|&&it| things.is_portable(it)) {
        add(graph, object, must_rest.then_some(0));
    }
    if world.treasure() == Some(class) {
        for object in things.portables() {
            let prop = world[object].score_prop;
            if world[world[object].kind].value >= 0 && (prop == 0 || !must_rest) {
                add(graph, object, Some(prop));
            }
        }
    }
    graph.any(ways)
}

/// That one of a kind is there and is at prop 0, or is not. Destruction either serves too, or bars.
fn any_present(
    graph: &mut Graph,
    things: &Things,
    kind: KindId,
    room: RoomId,
    [at_rest, or_destroyed]: [bool; 2],
) -> NodeId {
    let mut ways = Vec::new();
    for &object in &things.world[kind].instances {
        let present = things.present(graph, object, room);
        if present != FALSE {
            let state = [
                graph.fact(Fact::Prop(object, 0), at_rest),
                graph.fact(Fact::Destroyed(object), or_destroyed),
            ];
            let state = if or_destroyed { graph.any(state) } else { graph.all(state) };
            ways.push(graph.all([present, state]));
        }
    }
    graph.any(ways)
}
