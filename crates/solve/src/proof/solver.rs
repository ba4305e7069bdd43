//! Finds which facts have a way, looking only at those that a question depends on.
//!
//! This is Liu and Smolka's local algorithm for least fixed points. Each way waits on its first
//! unmet need, so the work is linear in the ways that are looked at.

use std::collections::hash_map::Entry;

use foldhash::{HashMap, HashSet};

use super::facts::{Fact, Way};

/// A fact that is not known to be possible.
struct Node {
    ways: Vec<Way>,
    /// The ways that wait on this fact.
    waiting: Vec<(Fact, usize)>,
}

#[derive(Default)]
pub(super) struct Solver {
    /// Most facts end up here, where they take a third of the room.
    possible: HashSet<Fact>,
    nodes: HashMap<Fact, Node>,
    agenda: Vec<(Fact, usize)>,
}

impl Solver {
    pub(super) fn is_possible(&mut self, goal: Fact, ways: impl Fn(Fact) -> Vec<Way>) -> bool {
        while self.visit(goal, &ways).is_some() {
            let Some((fact, way)) = self.agenda.pop() else { return false };
            self.examine(fact, way, &ways);
        }
        true
    }

    /// `None` if it is known to be possible.
    fn visit(&mut self, fact: Fact, ways: &impl Fn(Fact) -> Vec<Way>) -> Option<&mut Node> {
        if self.possible.contains(&fact) {
            return None;
        }
        let vacant = match self.nodes.entry(fact) {
            Entry::Occupied(node) => return Some(node.into_mut()),
            Entry::Vacant(vacant) => vacant,
        };
        let ways = ways(fact);
        if ways.iter().any(|way| way.needs.is_empty()) {
            self.possible.insert(fact);
            return None;
        }
        self.agenda.extend((0..ways.len()).rev().map(|way| (fact, way)));
        Some(vacant.insert(Node { ways, waiting: Vec::new() }))
    }

    fn examine(&mut self, fact: Fact, way: usize, ways: &impl Fn(Fact) -> Vec<Way>) {
        let Some(node) = self.nodes.get(&fact) else { return };
        for need in node.ways[way].needs.clone() {
            if let Some(node) = self.visit(need, ways) {
                return node.waiting.push((fact, way));
            }
        }
        self.possible.insert(fact);
        self.agenda.extend(self.nodes.remove(&fact).into_iter().flat_map(|it| it.waiting));
    }

    /// For a fact that is ruled out, the first unmet need of each way that is not odd.
    pub(super) fn obstacles(&self, fact: Fact) -> impl Iterator<Item = Fact> {
        let is_unmet = |need: &Fact| self.nodes.contains_key(need);
        let ways = self.nodes.get(&fact).into_iter().flat_map(|node| &node.ways);
        ways.take_while(|way| !way.is_odd)
            .filter_map(move |way| way.needs.iter().copied().find(is_unmet))
    }
}
