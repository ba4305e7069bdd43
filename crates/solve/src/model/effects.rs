//! Turns what a chosen rule does into actions, linked to the facts that they make so.

use mudlark_engine::Whereabouts;
use mudlark_muddl::{Builtin, DemonId, Effect, ObjectId, PropChange, RoomId, Sex, State, Subject};

use super::commands;
use super::graph::{Action, ActionKind, FALSE, Fact, Graph, LINE, Node, NodeId, TRUE};
use super::rules::{Command, Objects, Source, choices, is_fatal};
use super::things::Things;

/// Demons that fire at once are followed this far, as part of the command that queued them.
const MOST_DEMONS: u32 = 4;
/// A fight that is expected to cost more stamina than this is not worth starting.
const HOPELESS: i64 = 150;
const LUCK: u32 = 6 * LINE;
/// In kilograms that can be carried.
const STRENGTH_A_LEVEL: u32 = 10;

/// An action in the making, and all that it needs so far.
#[derive(Clone)]
pub(super) struct Cause {
    pub(super) action: Action,
    pub(super) need: NodeId,
    demons: u32,
    /// It ends the visit, so nothing can be built on it.
    is_final: bool,
}

impl Cause {
    pub(super) fn new(action: Action, need: NodeId) -> Self {
        Self { action, need, demons: 0, is_final: false }
    }

    fn lucky(mut self) -> Self {
        if !std::mem::replace(&mut self.action.is_lucky, true) {
            self.action.cost += LUCK;
        }
        self
    }
}

pub(super) struct Effects<'a, 'w> {
    pub(super) graph: &'a mut Graph,
    pub(super) things: &'a Things<'w>,
    /// That the player is where what is dropped scores.
    pub(super) sanctuary: NodeId,
}

impl Effects<'_, '_> {
    pub(super) fn run(&mut self, cause: &Cause, command: Command, source: Source) {
        for choice in choices(self.graph, self.things, command, source) {
            let mut cause = self.needing(cause, choice.need);
            if choice.is_lucky {
                cause = cause.lucky();
            }
            if command.nouns[0].is_none() && cause.action.objects[0].is_none() {
                cause.action.objects = [choice.objects.found, choice.objects.target];
            }
            let steps = choice.rule.steps().iter();
            cause.is_final |= steps.clone().filter_map(|step| step.effect).any(is_fatal);
            if let Some(builtin) = choice.rule.builtin {
                cause = self.builtin(cause, builtin, command.nouns);
            }
            if cause.need == FALSE {
                continue;
            }
            if choice.rule.ends_story {
                self.give(&cause, Fact::Ended, true);
            }
            self.queue(&cause, choice.rule.demon);
            for (effect, target) in steps.filter_map(|step| Some((step.effect?, step.target))) {
                self.effect(&cause, effect, choice.objects.aimed(target), command.nouns[0]);
            }
        }
    }

    pub(super) fn queue(&mut self, cause: &Cause, demon: Option<DemonId>) {
        let Some(demon) = demon else { return };
        if *self.things.world[demon].delay.end() > 0 {
            self.give(cause, Fact::Running(demon), true);
        } else if cause.demons < MOST_DEMONS {
            self.fire(&Cause { demons: cause.demons + 1, ..cause.clone() }, demon, None);
        }
    }

    pub(super) fn fire(&mut self, cause: &Cause, demon: DemonId, mobile: Option<ObjectId>) {
        for command in commands::of_demon(self.things, demon, mobile) {
            if !super::is_full(self.graph) {
                self.run(cause, command, Source::Demon);
            }
        }
    }

    fn needing(&mut self, cause: &Cause, need: NodeId) -> Cause {
        Cause { need: self.graph.all([cause.need, need]), ..cause.clone() }
    }

    fn if_so(&mut self, cause: &Cause, fact: Fact) -> Cause {
        let need = self.graph.yes(fact);
        self.needing(cause, need)
    }

    pub(super) fn give(&mut self, cause: &Cause, fact: Fact, is_so: bool) {
        let fact = match fact {
            Fact::At(room) if cause.is_final => Fact::Entered(room),
            Fact::Scored(_) | Fact::Earned | Fact::Ended => fact,
            _ if cause.is_final => return,
            _ => fact,
        };
        if cause.need != FALSE {
            let need = self.gathered(cause.need);
            let action = self.graph.add_action(cause.action.clone(), need);
            let fact = self.graph.fact(fact, is_so);
            self.graph.link(fact, action);
        }
    }

    /// Where several things must be in one room, those that can be carried are brought.
    fn gathered(&mut self, need: NodeId) -> NodeId {
        let graph = &mut *self.graph;
        let ties_down = |&&it: &&NodeId| {
            graph.is_rooms(it) || matches!(graph.asserted(it), Some(Fact::Near(_) | Fact::Here(_)))
        };
        if graph[need] != Node::All || graph.below(need).iter().filter(ties_down).count() < 2 {
            return need;
        }
        let mut parts = graph.below(need).to_vec();
        for part in &mut parts {
            if let Some(Fact::Near(object)) = graph.asserted(*part)
                && self.things.is_portable(object)
            {
                *part = graph.yes(Fact::Brought(object));
            }
        }
        graph.all(parts)
    }

    /// Returns the cause with what the built-in needs, for if it fails nothing else happens.
    fn builtin(&mut self, cause: Cause, builtin: Builtin, nouns: [Option<ObjectId>; 2]) -> Cause {
        let things = self.things;
        let states: &[_] = match builtin {
            Builtin::Blind => &[(State::Blind, true), (State::Ill, true)],
            Builtin::Deafen => &[(State::Deaf, true), (State::Ill, true)],
            Builtin::Dumb => &[(State::Dumb, true), (State::Ill, true)],
            Builtin::Paralyse => &[(State::Paralysed, true), (State::Ill, true)],
            Builtin::Cure => {
                &[State::Blind, State::Deaf, State::Dumb, State::Paralysed, State::Ill]
                    .map(|state| (state, false))
            }
            Builtin::Invis => &[(State::Invisible, true)],
            Builtin::Vis => &[(State::Invisible, false)],
            _ => &[],
        };
        states.iter().for_each(|&(state, is_so)| self.give(&cause, Fact::Is(state), is_so));
        match (builtin, nouns) {
            (Builtin::Get, [Some(object), _]) if things.is_portable(object) => {
                let facts = [Fact::Here(object), Fact::Liftable(object), Fact::Destroyed(object)];
                let need = self.graph.all_facts(facts.map(|it| (it, it != facts[2])));
                self.take(&cause, need, object)
            }
            (Builtin::Remove, [Some(object), Some(container)]) => {
                let near = things.near(self.graph, container);
                let cause = self.if_so(&cause, Fact::Inside(object, container));
                self.take(&cause, near, object)
            }
            (Builtin::Drop, [Some(object), _]) => {
                let cause = self.let_go(&cause, object, self.sanctuary);
                self.give(&cause, Fact::Here(object), true);
                cause
            }
            (Builtin::Insert, [Some(object), Some(container)]) => {
                let near = things.near(self.graph, container);
                let cause = self.needing(&cause, near);
                let cause = self.if_so(&cause, Fact::Held(object));
                self.give(&cause, Fact::Inside(object, container), true);
                cause
            }
            (Builtin::Empty, [Some(container), _]) => {
                for object in things.status.contents(container) {
                    let inside = self.if_so(&cause, Fact::Inside(object, container));
                    self.give(&inside, Fact::Here(object), true);
                }
                cause
            }
            (Builtin::Kill | Builtin::Provoke, [Some(foe), _]) if things.world[foe].stamina > 0 => {
                self.attack(&cause, foe, 0)
            }
            (Builtin::Look, _) => cause,
            (Builtin::Get | Builtin::Drop | Builtin::Remove | Builtin::Insert, _)
            | (Builtin::Empty | Builtin::Kill | Builtin::Go, _) => Cause { need: FALSE, ..cause },
            _ => cause,
        }
    }

    fn take(&mut self, cause: &Cause, need: NodeId, object: ObjectId) -> Cause {
        let mut cause = self.needing(cause, need);
        let persona = self.things.status.persona();
        let kilos = i64::from(self.things.world[object].weight.div_ceil(1000));
        if let Ok(lacking @ 1..) = u32::try_from(kilos - persona.strength) {
            let level = u32::from(persona.level()) + 1 + lacking.div_ceil(STRENGTH_A_LEVEL);
            cause = self.if_so(&cause, Fact::Level(level));
        }
        if cause.action.kind == ActionKind::Type {
            cause.action.kind = ActionKind::Take(object);
        }
        self.give(&cause, Fact::Held(object), true);
        cause
    }

    fn let_go(&mut self, cause: &Cause, object: ObjectId, scores_if: NodeId) -> Cause {
        let cause = self.if_so(cause, Fact::Held(object));
        self.give(&cause, Fact::Held(object), false);
        let banked = self.needing(&cause, scores_if);
        self.score(&banked, object);
        cause
    }

    fn score(&mut self, cause: &Cause, object: ObjectId) {
        let parts =
            [self.things.has_worth(self.graph, object), self.graph.no(Fact::Is(State::Invisible))];
        let need = self.graph.all(parts);
        let cause = self.needing(cause, need);
        self.give(&cause, Fact::Scored(object), true);
    }

    fn attack(&mut self, cause: &Cause, foe: ObjectId, blow: u32) -> Cause {
        let near = self.things.near(self.graph, foe);
        let mut cause = self.needing(cause, near);
        let left = i64::from(self.things.world[foe].stamina) - i64::from(blow);
        // A new persona deals about nine a round, and takes a point for each 13 kg of its foe.
        let harm = (left.max(0) + 8) / 9 * (self.things.status.grams(foe) / 13_000 + 1);
        if harm > HOPELESS || self.things.world[foe].stamina <= 0 {
            return cause;
        }
        cause.action.is_attack = true;
        cause.action.cost += LINE * (harm as u32 / 2 + 1);
        let cause = if harm > 0 { cause.lucky() } else { cause };
        self.destroy(&cause, foe);
        self.score(&cause, foe);
        cause
    }

    fn destroy(&mut self, cause: &Cause, object: ObjectId) {
        self.give(cause, Fact::Destroyed(object), true);
        if self.things.world[object].mobile.is_some() {
            for spilt in self.things.status.contents(object) {
                let cause = self.if_so(cause, Fact::Inside(spilt, object));
                self.give(&cause, Fact::Here(spilt), true);
            }
        }
    }

    fn teleport(&mut self, cause: &Cause, room: RoomId) {
        let mut cause = cause.clone();
        cause.action.to = Some(room);
        self.give(&cause, Fact::At(room), true);
        for back in super::exits::ways_back(self.things, room) {
            self.give(&cause, Fact::Onward(room, back), true);
        }
    }

    fn effect(&mut self, cause: &Cause, effect: Effect, objects: Objects, noun: Option<ObjectId>) {
        let (things, status) = (self.things, self.things.status);
        let subject = objects.subject(effect.subject().unwrap_or(Subject::Target));
        match (effect, subject, noun) {
            (Effect::Prop(_, change), Some(object), _) => self.change(cause, object, change),
            (Effect::SwapProps, Some(target), _) => {
                let Some(found) = objects.found else { return };
                for (from, to) in [(found, target), (target, found)] {
                    for prop in 0..=things.world[from].max_prop.into() {
                        let cause = self.if_so(cause, Fact::Prop(from, prop));
                        self.give(&cause, Fact::Prop(to, prop), true);
                    }
                }
            }
            (Effect::Destroy(_) | Effect::Injure(_), Some(object), _) => {
                self.destroy(cause, object)
            }
            (Effect::Create | Effect::SetStamina(_), Some(object), _) => {
                self.give(cause, Fact::Destroyed(object), false);
            }
            (Effect::Unfix(_), Some(object), _) => self.give(cause, Fact::Liftable(object), true),
            (Effect::Fix, Some(object), _) => self.change(cause, object, PropChange::Down),
            (Effect::Fetch, Some(object), _) => {
                things.like(object).iter().for_each(|&it| self.give(cause, Fact::Here(it), true));
            }
            (Effect::TeleportToTarget, Some(object), _) => {
                if let Whereabouts::Room(room) = status.object(object).place {
                    self.teleport(cause, room);
                }
            }
            (Effect::DropInto(room) | Effect::DropLater(room, _), _, Some(object)) => {
                let room = status.room_for(room);
                let landing = super::landing(things.world, room);
                let scores = super::truth(things.world[landing].flags.sanctuary);
                let cause = self.let_go(cause, object, scores);
                self.give(&cause, Fact::Lies(object, landing), true);
            }
            (Effect::Score(_), Some(object), _) => self.score(cause, object),
            (Effect::GainPoints(1..), ..) => self.give(cause, Fact::Earned, true),

            (Effect::SetSex(sex), ..) => {
                for it in [Sex::Male, Sex::Female].into_iter().filter(|&it| sex.unwrap_or(it) == it)
                {
                    self.give(cause, Fact::Is(State::Female), it == Sex::Female);
                }
            }
            (Effect::Teleport(room), ..) => self.teleport(cause, status.room_for(room)),
            (Effect::Sweep(room), Some(object), _) => {
                let near = things.like(object).iter().map(|&it| things.near(self.graph, it));
                let near: Vec<_> = near.collect();
                let near = self.graph.any(near);
                let cause = self.needing(cause, near);
                self.teleport(&cause, status.room_for(room));
            }
            (Effect::Attack(blow), Some(foe), _) => _ = self.attack(cause, foe, blow),
            (Effect::Enable(demon), ..) => self.queue(cause, demon),
            (Effect::Cancel(Some(demon)) | Effect::Suspend(Some(demon)), ..) => {
                self.give(cause, Fact::Running(demon), false);
            }
            _ => {}
        }
    }

    fn change(&mut self, cause: &Cause, object: ObjectId, change: PropChange) {
        let highest = u32::from(self.things.world[object].max_prop);
        for old in 0..=highest {
            let new = match change {
                PropChange::To(prop) => return self.give(cause, Fact::Prop(object, prop), true),
                PropChange::Up => (old + 1).min(highest),
                PropChange::Down => old.saturating_sub(1),
                PropChange::Toggle => highest - old,
                PropChange::RotateUp => (old + 1) % (highest + 1),
                PropChange::RotateDown => (old + highest) % (highest + 1),
            };
            if new != old {
                let cause = self.if_so(cause, Fact::Prop(object, old));
                self.give(&cause, Fact::Prop(object, new), true);
            }
        }
    }

    /// Looking at a random object draws its prop again.
    pub(super) fn redraw(&mut self, look: &Cause, object: ObjectId) {
        let near = self.things.near(self.graph, object);
        let here =
            if self.things.is_portable(object) { self.graph.yes(Fact::Here(object)) } else { TRUE };
        let need = self.graph.all([near, here]);
        let cause = self.needing(look, need).lucky();
        for prop in 0..=self.things.world[object].max_prop.into() {
            self.give(&cause, Fact::Prop(object, prop), true);
        }
    }
}
