//! `/route`: the way to a room with the fewest obstacles, and then the fewest steps.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use mudlark_engine::Game;
use mudlark_muddl::{DirectionId, Effect, ExitId, RoomId, Rule, Table, World};
use mudlark_text::counted;

use super::why::needs::passage;
use super::{Debugger, Emphasis, Explanation};
use crate::queries::{effects, rooms_in};
use crate::source::citation;

/// Rules that are offered when no exits will do.
const MOST_RULES: usize = 10;

/// Obstacles, then steps.
type Cost = (usize, usize);

type Hops = Table<RoomId, Vec<Hop>>;

#[derive(Clone, Copy)]
struct Hop {
    from: RoomId,
    to: RoomId,
    direction: DirectionId,
    exit: ExitId,
    obstacle: Option<Obstacle>,
}

#[derive(Clone, Copy)]
enum Obstacle {
    Condition,
    /// An earlier line answers to the direction.
    Shadowed(ExitId),
    /// The direction is a `$` word.
    Untypable,
}

pub(super) fn route(game: &mut Game, world: &World, from: RoomId, to: RoomId) -> Explanation {
    let hops = world.rooms().map(|room, _| hops(game, world, room));
    let (name, mut out) = (&world[to].name, Explanation::default());
    match search(world, &hops, from, to) {
        Some(path) if path.is_empty() => out.heading(format!("You are in {name}.")),
        Some(path) => describe(world, &path, &mut out),
        None => {
            out.heading(format!("No exits lead from {} to {name}.", world[from].name));
            suggest_rules(world, &hops, to, &mut out);
        }
    }
    out
}

fn hops(game: &mut Game, world: &World, from: RoomId) -> Vec<Hop> {
    let (mut hops, mut taken) = (Vec::new(), world.directions().map(|_, _| None));
    for way in game.ways(Debugger::SEAT, from) {
        for &direction in &way.directions {
            let obstacle = match taken[direction] {
                _ if !way.applies => Some(Obstacle::Condition),
                Some(earlier) => Some(Obstacle::Shadowed(earlier)),
                None if world[direction].name.contains('$') => Some(Obstacle::Untypable),
                None => None,
            };
            taken[direction] = taken[direction].or(way.applies.then_some(way.exit));
            hops.extend(way.to.map(|to| Hop { from, to, direction, exit: way.exit, obstacle }));
        }
    }
    hops
}

fn search(world: &World, hops: &Hops, from: RoomId, to: RoomId) -> Option<Vec<Hop>> {
    let mut best: Table<RoomId, Option<(Cost, Hop)>> = hops.map(|_, _| None);
    let mut frontier = BinaryHeap::from([Reverse(((0, 0), from))]);
    while let Some(Reverse(((obstacles, steps), room))) = frontier.pop() {
        if room == to {
            let into = |room| best[room].map(|(_, hop)| hop);
            let mut path: Vec<_> = std::iter::successors(into(to), |hop| into(hop.from)).collect();
            path.reverse();
            return Some(path);
        }
        if room != from && world[room].leads_out() {
            continue;
        }
        for &hop in hops[room].iter().filter(|hop| hop.to != from) {
            let cost = (obstacles + usize::from(hop.obstacle.is_some()), steps + 1);
            if best[hop.to].is_none_or(|(known, _)| cost < known) {
                best[hop.to] = Some((cost, hop));
                frontier.push(Reverse((cost, hop.to)));
            }
        }
    }
    None
}

fn describe(world: &World, path: &[Hop], out: &mut Explanation) {
    let directions: Vec<_> = path.iter().map(|hop| &*world[hop.direction].name).collect();
    out.heading(format!("{}:", counted(path.len(), "step")));
    out.add(Emphasis::Chosen, "  ", directions.join(", "));
    let rooms: Vec<_> = path.iter().map(|hop| world[hop.to].name.as_str()).collect();
    out.plain("  ", format!("through {}", rooms.join(", ")));
    for (number, hop) in (1..).zip(path) {
        let (exit, why) = match hop.obstacle {
            Some(Obstacle::Condition) => (hop.exit, passage(world, &world[hop.exit])),
            Some(Obstacle::Shadowed(earlier)) => (earlier, "an earlier line applies".into()),
            Some(Obstacle::Untypable) => (hop.exit, "only a rule can go that way".into()),
            None => continue,
        };
        let (direction, from) = (&world[hop.direction].name, &world[hop.from].name);
        let text = format!("Step {number}, {direction} from {from}, is shut: {why}.");
        out.add(Emphasis::Obstacle, "", text);
        out.plain("  ", super::terms::exit(world, &world[exit]));
    }
    if let Some(dark) = path.iter().find(|hop| !world[hop.to].flags.light) {
        out.plain("", format!("It is dark in {}: take a light.", world[dark.to].name));
    }
}

/// Lists the rules that teleport to the room, or to one from which exits lead there.
fn suggest_rules(world: &World, hops: &Hops, to: RoomId, out: &mut Explanation) {
    let mut ways_in = hops.map(|_, _| Vec::new());
    hops.iter().flat_map(|(_, hops)| hops).for_each(|hop| ways_in[hop.to].push(hop.from));
    let (mut leads_there, mut pending) = (hops.map(|_, _| false), vec![to]);
    while let Some(room) = pending.pop() {
        if !std::mem::replace(&mut leads_there[room], true) {
            pending.append(&mut ways_in[room]);
        }
    }
    let helps = |rule: &&Rule| {
        effects(rule).any(|effect| {
            matches!(effect, Effect::Teleport(to) | Effect::Sweep(to)
                if rooms_in(world, to).iter().any(|&room| leads_there[room]))
        })
    };
    let rules: Vec<_> = world.rules().iter().map(|(_, rule)| rule).filter(helps).collect();
    if !rules.is_empty() {
        out.plain("", "These rules teleport there, or to where exits do lead there:");
    }
    out.list(rules.iter().map(|rule| citation(world, rule.span)), MOST_RULES);
}
