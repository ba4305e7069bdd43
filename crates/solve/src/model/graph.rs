//! Facts, and the actions that bring them about, as one graph of "all of" and "any of".

use foldhash::HashMap;
use mudlark_muddl::{DemonId, ExitId, ObjectId, RoomId, State};

/// What one typed line costs. Every other cost is a multiple or a part of it.
pub(crate) const LINE: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct NodeId(u32);

pub(crate) const TRUE: NodeId = NodeId(0);
pub(crate) const FALSE: NodeId = NodeId(1);

impl NodeId {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// Something that is so or not, for the player who is acting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Fact {
    At(RoomId),
    /// Has been there, if only to die or to be forced on.
    Entered(RoomId),
    CameFrom(RoomId),
    /// Is in the first room, and did not come from the second.
    Onward(RoomId, RoomId),
    Held(ObjectId),
    /// On the floor of the player's room.
    Here(ObjectId),
    /// Held or here.
    Near(ObjectId),
    /// The same, where something else decides the room, so that it had better be held.
    Brought(ObjectId),
    Lies(ObjectId, RoomId),
    Inside(ObjectId, ObjectId),
    Prop(ObjectId, u32),
    Destroyed(ObjectId),
    Liftable(ObjectId),
    Weighs(ObjectId, u32),
    RoomHolds(RoomId, u32),
    Scored(ObjectId),
    Earned,
    Ended,
    /// Holds a light, or does not mind the dark.
    Lighted,
    Unladen,
    Running(DemonId),
    Level(u32),
    Team(u32),
    Is(State),
}

/// How an action is carried out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum ActionKind {
    #[default]
    Type,
    Walk(ExitId),
    /// Types, and if need be makes room in the hands.
    Take(ObjectId),
    /// Drops everything.
    DropAll,
    /// Waits for a demon to fire.
    Await(DemonId),
    /// Waits a little, in hope.
    Linger,
    /// Does nothing, in the hope that this fact is so by the time that it matters.
    Hope(NodeId),
    /// Has companions come and assist.
    Recruit,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Action {
    pub(crate) kind: ActionKind,
    /// Empty if nothing is typed.
    pub(crate) line: Box<str>,
    pub(crate) cost: u32,
    /// The dice decide whether it works.
    pub(crate) is_lucky: bool,
    pub(crate) is_attack: bool,
    /// A step that needs nothing, unless it is a light.
    pub(crate) is_plain: bool,
    /// Where it leaves the player, if it moves them.
    pub(crate) to: Option<RoomId>,
    /// The objects that it works on or with.
    pub(crate) objects: [Option<ObjectId>; 2],
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Node {
    Fact(Fact, bool),
    All,
    Any,
    Action(Box<Action>),
}

/// Equal nodes are one node.
#[derive(Debug)]
pub(crate) struct Graph {
    nodes: Vec<Node>,
    /// A formula's parts, an action's one need, or the ways to make a fact so.
    below: Vec<Vec<NodeId>>,
    ids: HashMap<(Node, Vec<NodeId>), NodeId>,
    negations: HashMap<NodeId, NodeId>,
}

impl Graph {
    pub(crate) fn new() -> Self {
        let (nodes, below, ids, negations) = Default::default();
        let mut graph = Self { nodes, below, ids, negations };
        graph.intern(Node::All, Vec::new());
        graph.intern(Node::Any, Vec::new());
        graph
    }

    pub(crate) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(crate) fn id(&self, index: usize) -> Option<NodeId> {
        (index < self.len()).then_some(NodeId(index as u32))
    }

    pub(crate) fn below(&self, node: NodeId) -> &[NodeId] {
        &self.below[node.index()]
    }

    pub(crate) fn action(&self, node: NodeId) -> Option<&Action> {
        if let Node::Action(action) = &self[node] { Some(action) } else { None }
    }

    /// The fact that a node asserts, unless it denies one or is no fact.
    pub(crate) fn asserted(&self, node: NodeId) -> Option<Fact> {
        if let Node::Fact(fact, true) = self[node] { Some(fact) } else { None }
    }

    fn intern(&mut self, node: Node, below: Vec<NodeId>) -> NodeId {
        *self.ids.entry((node, below)).or_insert_with_key(|(node, below)| {
            self.nodes.push(node.clone());
            self.below.push(below.clone());
            NodeId(self.nodes.len() as u32 - 1)
        })
    }

    pub(crate) fn fact(&mut self, fact: Fact, is_so: bool) -> NodeId {
        self.intern(Node::Fact(fact, is_so), Vec::new())
    }

    pub(crate) fn yes(&mut self, fact: Fact) -> NodeId {
        self.fact(fact, true)
    }

    pub(crate) fn no(&mut self, fact: Fact) -> NodeId {
        self.fact(fact, false)
    }

    pub(crate) fn add_action(&mut self, action: Action, need: NodeId) -> NodeId {
        self.intern(Node::Action(Box::new(action)), vec![need])
    }

    /// Records that `way` makes a fact so.
    pub(crate) fn link(&mut self, fact: NodeId, way: NodeId) {
        if way != FALSE && self.below(way) != [FALSE] {
            self.below[fact.index()].push(way);
        }
    }

    /// Drops repeated links, and what only building needs.
    pub(crate) fn finish(&mut self) {
        for below in &mut self.below {
            below.sort_unstable();
            below.dedup();
        }
        (self.ids, self.negations) = Default::default();
    }

    fn flatten(&self, sort: &Node, parts: impl IntoIterator<Item = NodeId>) -> Vec<NodeId> {
        let mut flat = Vec::new();
        for part in parts {
            if self[part] == *sort { flat.extend(self.below(part)) } else { flat.push(part) }
        }
        flat.sort_unstable();
        flat.dedup();
        flat
    }

    pub(crate) fn any(&mut self, parts: impl IntoIterator<Item = NodeId>) -> NodeId {
        match self.flatten(&Node::Any, parts)[..] {
            [TRUE, ..] => TRUE,
            [only] => only,
            ref parts => self.intern(Node::Any, parts.to_vec()),
        }
    }

    /// Simplified by the room and the props that it names, so that a contradiction is false.
    pub(crate) fn all(&mut self, parts: impl IntoIterator<Item = NodeId>) -> NodeId {
        let mut parts = self.flatten(&Node::All, parts);
        let known: Vec<_> = parts.iter().filter_map(|&it| Some((it, self.asserted(it)?))).collect();
        let decide = |part| known.iter().find_map(|&it| self.given(it, part));
        if parts.iter().any(|&part| part == FALSE || decide(part) == Some(false)) {
            return FALSE;
        }
        parts.retain(|&part| decide(part).is_none());
        if let [only] = parts[..] { only } else { self.intern(Node::All, parts) }
    }

    /// The truth of `node`, if another fact settles it.
    fn given(&self, (id, known): (NodeId, Fact), node: NodeId) -> Option<bool> {
        match (known, &self[node]) {
            _ if id == node => None,
            (_, &Node::Fact(fact, false)) if fact == known => Some(false),
            (Fact::At(_), &Node::Fact(Fact::At(_), is_so)) => Some(!is_so),
            (Fact::Prop(a, _), &Node::Fact(Fact::Prop(b, _), is_so)) if a == b => Some(!is_so),
            (Fact::Held(a), &Node::Fact(Fact::Near(b), is_so)) if a == b => Some(is_so),
            (Fact::Here(a), &Node::Fact(Fact::Near(b), is_so)) if a == b => Some(is_so),
            (Fact::At(_), Node::Any) if self.is_rooms(node) => Some(self.below(node).contains(&id)),
            _ => None,
        }
    }

    /// Whether a node says no more than which rooms the player may be in.
    pub(crate) fn is_rooms(&self, node: NodeId) -> bool {
        let is_room = |&it: &NodeId| matches!(self.asserted(it), Some(Fact::At(_)));
        is_room(&node) || self[node] == Node::Any && self.below(node).iter().all(is_room)
    }

    /// Whether a node asks that something be held or set, which it would be a loss to undo.
    pub(crate) fn is_asset(&self, node: NodeId) -> bool {
        use Fact::*;
        match self[node] {
            Node::Fact(fact, is_so) => {
                is_so && matches!(fact, Held(_) | Near(_) | Brought(_) | Lighted | Prop(..))
            }
            Node::Any => node != FALSE && self.below(node).iter().all(|&it| self.is_asset(it)),
            _ => self.below(node).iter().any(|&it| self.is_asset(it)),
        }
    }

    pub(crate) fn not(&mut self, node: NodeId) -> NodeId {
        if let Some(&negation) = self.negations.get(&node) {
            return negation;
        }
        let negation = if let Node::Fact(fact, is_so) = self[node] {
            self.fact(fact, !is_so)
        } else {
            let parts = self.below(node).to_vec();
            let parts: Vec<_> = parts.into_iter().map(|part| self.not(part)).collect();
            if self[node] == Node::All { self.any(parts) } else { self.all(parts) }
        };
        self.negations.insert(node, negation);
        negation
    }

    pub(crate) fn all_facts<const N: usize>(&mut self, facts: [(Fact, bool); N]) -> NodeId {
        let parts = facts.map(|(fact, is_so)| self.fact(fact, is_so));
        self.all(parts)
    }

    pub(crate) fn any_fact(&mut self, facts: impl IntoIterator<Item = Fact>) -> NodeId {
        let parts: Vec<_> = facts.into_iter().map(|fact| self.yes(fact)).collect();
        self.any(parts)
    }
}

impl std::ops::Index<NodeId> for Graph {
    type Output = Node;

    fn index(&self, node: NodeId) -> &Node {
        &self.nodes[node.index()]
    }
}
