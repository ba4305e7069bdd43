//! A game being tried, with the moves that led to it.

use std::sync::Arc;
use std::time::Duration;

use mudlark_engine::{
    Answer, Cause, Game, Name, Output, Persona, Request, Seat, Status, Whereabouts,
};
use mudlark_muddl::{Id, ObjectId, Outcome, RoomId, Sex};

use crate::Goal;
use crate::facts::{Facts, Truth};
use crate::model::{ActionKind, LINE, Model, NodeId};
use crate::random::mix;

/// Seconds after each typed line.
pub(crate) const PAUSE: u32 = 2;
/// For ever being in the dark. It is enough to make almost any detour for a light worth while.
pub(crate) const DARKNESS: u32 = 100 * LINE;
const COMPANION: u32 = 20 * LINE;
const FIGHT: u32 = 6 * LINE;

/// The first few that are not words of the world are used.
pub(crate) const NAMES: [&str; 10] =
    ["ada", "bea", "cleo", "dora", "edith", "freda", "greta", "hilda", "ingrid", "zyxwv"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    Join,
    /// A player, by order of joining, types an action's line.
    Type(u8, NodeId),
    Wait(u32),
}

#[derive(Clone)]
pub(crate) struct Play {
    pub(crate) game: Game,
    /// The leader, and then the companions.
    pub(crate) players: Vec<(Seat, Name)>,
    /// Which of them facts are about.
    pub(crate) actor: u8,
    pub(crate) moves: Vec<Move>,
    /// The rooms that the leader has entered and the objects scored, in order.
    pub(crate) done: Vec<Goal>,
    /// Of the moves, in darkness, fights and companions as well as in lines.
    pub(crate) cost: u32,
    pub(crate) was_dark: bool,
    /// Whether plans must keep out of the dark, until it is too late for that.
    pub(crate) minds_dark: bool,
    pub(crate) fights: u32,
    /// Lines and seconds played.
    pub(crate) work: u64,
    /// See [`Options::companions_come`](crate::Options::companions_come).
    pub(crate) companions_come: bool,
    is_fighting: bool,
    score: i64,
}

impl Play {
    pub(crate) fn new(game: Game, seat: Seat) -> Option<Self> {
        let status = game.status(seat)?;
        let (Persona { name, score, .. }, room) = (status.persona(), status.room());
        Some(Self {
            players: vec![(seat, *name)],
            actor: 0,
            moves: Vec::new(),
            done: vec![Goal::Room(room)],
            cost: 0,
            was_dark: false,
            minds_dark: false,
            fights: 0,
            work: 0,
            companions_come: false,
            is_fighting: status.opponents().count() > 0,
            score: *score,
            game,
        })
    }

    /// `None` once they have died, or gone to another world.
    pub(crate) fn status_of(&self, model: &Model, player: u8) -> Option<Status<'_>> {
        let status = self.game.status(self.players.get(usize::from(player))?.0)?;
        Arc::ptr_eq(status.world(), &model.world).then_some(status)
    }

    pub(crate) fn status(&self, model: &Model) -> Option<Status<'_>> {
        self.status_of(model, self.actor)
    }

    pub(crate) fn facts<'a>(&'a self, model: &'a Model) -> Facts<'a> {
        Facts {
            graph: &model.graph,
            status: self.status(model),
            done: &self.done,
            minds_dark: self.minds_dark && !self.was_dark,
        }
    }

    pub(crate) fn holds(&self, model: &Model, node: NodeId) -> bool {
        self.facts(model).truth(node) != Truth::No
    }

    pub(crate) fn make(&mut self, model: &Model, next: Move) {
        match (self.moves.last_mut(), next) {
            (Some(Move::Wait(so_far)), Move::Wait(more)) => *so_far += more,
            _ => self.moves.push(next),
        }
        match next {
            Move::Join => self.join(),
            Move::Type(player, action) => self.type_line(model, player, action),
            Move::Wait(seconds) => (0..seconds).for_each(|_| {
                self.game.advance_to(self.game.now() + Duration::from_secs(1));
                self.cost += u32::from(self.game.now().as_secs().is_multiple_of(8));
                self.observe(model);
            }),
        }
    }

    fn join(&mut self) {
        let mut names = NAMES.iter().filter_map(|name| name.parse().ok());
        let name = names.find(|&name| {
            self.game.check_name(name).is_ok() && self.players.iter().all(|it| it.1 != name)
        });
        let taken = self.game.seats().chain(self.players.iter().map(|it| it.0));
        let seat = Seat(taken.max().map_or(0, |seat| seat.0.wrapping_add(1)));
        // Beside an empty seat is wherever a newcomer starts.
        let beside = if self.companions_come { self.players[0].0 } else { seat };
        if let Some(name) = name
            && self.game.join_beside(seat, Persona::new(name, Sex::Female), beside).is_ok()
        {
            self.players.push((seat, name));
        }
        self.cost += COMPANION;
    }

    fn type_line(&mut self, model: &Model, player: u8, action: NodeId) {
        let (Some(action), Some(status)) =
            (model.graph.action(action), self.status_of(model, player))
        else {
            return;
        };
        let hop = match action.kind {
            ActionKind::Walk(exit) if model.world[exit].from == status.room() && player == 0 => {
                match model.world[exit].outcome {
                    Outcome::Move(next) => Some(status.room_for(next)),
                    _ => None,
                }
            }
            _ => None,
        };
        let shown = self.send(model, player, &action.line);
        // Nothing shows a room that a player is forced through, but the one beyond does.
        if let Some(hop) = hop.filter(|_| shown == action.to) {
            self.note(Goal::Room(hop));
        }
        self.cost += if action.is_lucky { 3 * LINE } else { 0 };
    }

    /// Returns the room in which the leader was last known to be.
    fn send(&mut self, model: &Model, player: u8, line: &str) -> Option<RoomId> {
        self.game.type_line(self.players[usize::from(player)].0, line);
        self.cost += LINE;
        let room = self.observe(model);
        if self.status_of(model, player).is_some_and(|status| !status.can_see()) {
            self.cost += if self.was_dark { LINE } else { DARKNESS };
            self.was_dark = true;
        }
        room
    }

    fn note(&mut self, goal: Goal) {
        if !self.done.contains(&goal) {
            self.done.push(goal);
        }
    }

    fn note_score(&mut self, score: i64) {
        if score > std::mem::replace(&mut self.score, score) {
            self.note(Goal::Points);
        }
    }

    /// Takes the game's outputs, and returns the room in which the leader was last known to be.
    fn observe(&mut self, model: &Model) -> Option<RoomId> {
        self.work += 1;
        let (mut outputs, mut room) = (Vec::new(), None);
        self.game.take_outputs(&mut outputs);
        for output in outputs {
            match output {
                Output::Event(seat, event) if Arc::ptr_eq(event.world(), &model.world) => {
                    event.object_scored().into_iter().for_each(|it| self.note(Goal::Score(it)));
                    if let Some(shown) = event.room_shown().filter(|_| seat == self.players[0].0) {
                        self.note(Goal::Room(*room.insert(shown)));
                    }
                }
                Output::Request(seat, Request::Save(_)) => self.game.answer(seat, Answer::Saved),
                Output::Departure(it) if it.cause == Cause::Ended && self.actor == 0 => {
                    self.note_score(it.persona.score);
                    self.note(Goal::Ending);
                }
                _ => {}
            }
        }
        let in_a_fight =
            |it| self.status_of(model, it).is_some_and(|it| it.opponents().count() > 0);
        let is_fighting = (0..self.players.len() as u8).any(in_a_fight);
        if is_fighting && !self.is_fighting {
            (self.fights, self.cost) = (self.fights + 1, self.cost + FIGHT);
        }
        self.is_fighting = is_fighting;
        let Some(status) = self.status_of(model, 0) else { return room };
        let (room, score) = (status.room(), status.persona().score);
        // No event names the creature that a fight's points are for.
        let slain: Vec<_> = if score > self.score {
            let is_slain = |&it: &ObjectId| {
                let (state, object) = (status.object(it), &model.world[it]);
                object.stamina > 0
                    && (state.stamina < 0 && state.prop == object.score_prop)
                    && state.place == Whereabouts::Room(room)
            };
            model.world.objects().ids().filter(is_slain).collect()
        } else {
            Vec::new()
        };
        slain.into_iter().for_each(|it| self.note(Goal::Score(it)));
        self.note_score(score);
        self.note(Goal::Room(room));
        Some(room)
    }

    pub(crate) fn is_fighting(&self) -> bool {
        self.is_fighting
    }

    /// How things stand, but for the time, the dice and where mobiles are. Empty if the player has
    /// gone.
    pub(crate) fn features(&self, model: &Model) -> Vec<Feature> {
        let Some(status) = self.status(model) else { return Vec::new() };
        let demons = status.demons().fold(0, |all, it| all ^ mix(it.demon.index() as u64 + 1));
        let mut features = Vec::with_capacity(2 * model.world.objects().len() + 3);
        let personal = [status.room().index(), self.players.len(), demons as usize];
        features.extend(personal.map(|it| Feature::Other(it as u32)));
        for (id, object) in model.world.objects().iter() {
            let state = status.object(id);
            let prop = if object.random { 0 } else { u32::from(state.prop) };
            features.push(Feature::Other(prop << 1 | u32::from(state.stamina < 0)));
            features.push(match state.place {
                Whereabouts::Room(room) if object.mobile.is_none() => Feature::Lies(room),
                Whereabouts::Inside(container) => Feature::Other(container.index() as u32 + 2),
                Whereabouts::Held(_) => Feature::Other(1),
                _ => Feature::Other(0),
            });
        }
        features
    }

    /// A hash of the [features](Self::features).
    pub(crate) fn key(&self, model: &Model) -> u64 {
        let add = |key: u64, it: Feature| {
            (key.rotate_left(5) ^ it.bits()).wrapping_mul(0x517c_c1b7_2722_0a95)
        };
        self.features(model).into_iter().fold(0, add)
    }
}

/// One part of how things stand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Feature {
    /// An object is on this floor.
    Lies(RoomId),
    Other(u32),
}

impl Feature {
    pub(crate) fn bits(self) -> u64 {
        match self {
            Self::Lies(room) => (room.index() as u64) << 1 | 1,
            Self::Other(number) => u64::from(number) << 1,
        }
    }
}
