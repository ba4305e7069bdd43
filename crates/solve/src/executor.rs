//! Carries out part of a plan in the engine, for as long as it works.

use crate::attempt::Attempt;
use crate::basic_moves::{has_company, held, take, type_line, wait_for, wander};
use crate::model::{Action, ActionKind, Fact, Model, Node, NodeId};
use crate::plan::Plan;
use crate::plan_input::Strategy;
use crate::play::{Move, Play};
use crate::shared::SharedState;

/// Seconds.
const LONGEST_WAIT: u64 = 4000;
const LINGER: u32 = 30;

/// Times to try an action that may turn out otherwise: any, an attack, and one that is pure luck.
const TRIES: usize = 10;
const FIGHTS: usize = 25;
const GAMBLES: usize = 100;
const MOST_DEPTH: u32 = 100;
const COMPANION_BUDGET: u32 = 50;

/// Why an [`Executor`] stopped short of its subgoal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stop {
    /// Something that the plan counted on is no longer so.
    Undone,
    /// An action did not do what the model says.
    Failed(NodeId),
    /// An action undid what a later one counts on.
    Spoilt(NodeId),
}

type Done = Result<(), Stop>;

pub(crate) struct Executor<'a> {
    model: &'a Model,
    shared: &'a mut SharedState,
    plan: &'a Plan,
    /// Those of the plan's assets whose actions are still to come.
    assets: Vec<(NodeId, NodeId)>,
    /// Facts that are hoped for by the next action, each with its hope.
    hopes: Vec<(NodeId, NodeId)>,
    pub(crate) play: Play,
    /// Whether companions may see to what must be done in other rooms.
    pub(crate) delegates: bool,
    /// The last action that was more than a plain step.
    pub(crate) last: Option<NodeId>,
}

impl<'a> Executor<'a> {
    pub(crate) fn new(
        model: &'a Model,
        shared: &'a mut SharedState,
        plan: &'a Plan,
        play: Play,
    ) -> Self {
        let mut assets = plan.assets.clone();
        assets.sort_unstable();
        Self { model, shared, plan, assets, hopes: Vec::new(), play, delegates: false, last: None }
    }

    fn holds(&self, node: NodeId) -> bool {
        self.play.holds(self.model, node)
    }

    pub(crate) fn achieve(&mut self, node: NodeId, depth: u32) -> Done {
        let (graph, plan) = (&self.model.graph, self.plan);
        // What is to be brought is not seen to by standing beside it.
        let is_left = matches!(graph.asserted(node), Some(Fact::Brought(_)))
            && plan.support(node).is_some_and(|it| !self.holds(it));
        if self.holds(node) && !is_left {
            return Ok(());
        }
        let support = plan.support(node).filter(|_| depth < MOST_DEPTH).ok_or(Stop::Undone)?;
        match graph[node] {
            Node::All => {
                let mut parts = graph.below(node).to_vec();
                parts.sort_by_key(|&it| (!graph.is_rooms(it), plan.place(it).is_none()));
                if self.delegates && parts.iter().any(|&it| self.remote(it, node).is_some()) {
                    return self.together(node, &parts, depth);
                }
                parts.into_iter().try_for_each(|part| self.achieve(part, depth + 1))
            }
            Node::Fact(Fact::At(_), true) => self.travel(node, depth),
            _ if graph.action(support).is_some() => self.act(support, node, depth),
            _ => self.achieve(support, depth + 1),
        }
    }

    /// A route may be far longer than the stack is deep.
    fn travel(&mut self, to: NodeId, depth: u32) -> Done {
        let (mut legs, mut at) = (Vec::new(), to);
        while !self.holds(at) {
            let action = self.plan.support(at).ok_or(Stop::Undone)?;
            legs.push((action, at));
            let from = self.plan.place(self.model.graph.below(action)[0]);
            let Some(from) = from.filter(|_| !self.model.is_onward(action)) else { break };
            at = self.model.at[from];
            if legs.len() > self.model.at.len() {
                return Err(Stop::Undone);
            }
        }
        legs.into_iter().rev().try_for_each(|(action, at)| self.act(action, at, depth))
    }

    fn act(&mut self, action: NodeId, wanted: NodeId, depth: u32) -> Done {
        let graph = &self.model.graph;
        let (need, this) = (graph.below(action)[0], graph.action(action).ok_or(Stop::Undone)?);
        if let ActionKind::Hope(fact) = this.kind {
            self.hopes.push((fact, action));
            return Ok(());
        }
        let hopes = self.hopes.len();
        self.achieve(need, depth + 1)?;
        let hopes = self.hopes.split_off(hopes);
        if !this.is_plain {
            self.last = Some(action);
        }
        // One line is a separate action for each thing that it does.
        let is_twin = |it: &Action| it.to.is_none() && !it.line.is_empty() && it.line == this.line;
        self.assets.retain(|&(_, user)| user != action && !graph.action(user).is_some_and(is_twin));
        if self.holds(wanted) {
            return Ok(());
        } else if !self.holds(need) && !self.outwait(need) {
            let unmet = hopes.into_iter().find(|&(fact, _)| !self.holds(fact));
            return Err(unmet.map_or(Stop::Undone, |(_, hope)| Stop::Failed(hope)));
        }
        let done = self.perform(action, wanted);
        if !matches!(done, Err(Stop::Undone)) {
            self.shared.note_outcome(action, done.is_ok());
        }
        done?;
        self.shared.offer_light(self.model, &self.play);
        let is_whole = self.assets.chunk_by(|a, b| a.0 == b.0).all(|it| self.holds(it[0].0));
        if is_whole { Ok(()) } else { Err(Stop::Spoilt(action)) }
    }

    /// Waits for mobiles to leave, and returns whether that met a need.
    fn outwait(&mut self, need: NodeId) -> bool {
        if !has_company(self.model, &self.play) {
            return false;
        }
        let mut trial = self.play.clone();
        wait_for(self.model, &mut trial, need, 4 * LINGER);
        self.shared.note_progress(&mut trial, &self.play);
        let is_met = trial.holds(self.model, need);
        if is_met {
            self.play = trial;
        }
        is_met
    }

    /// Tries an action, and again after other pauses if the dice or a mobile may have spoilt it.
    pub(crate) fn perform(&mut self, id: NodeId, wanted: NodeId) -> Done {
        let model = self.model;
        let action = model.graph.action(id).ok_or(Stop::Undone)?;
        if action.kind == ActionKind::Recruit {
            return self.recruit(wanted).map_err(|_| Stop::Failed(id));
        }
        let is_final = action.to.is_some_and(|room| model.world[room].leads_out());
        let is_gamble = action.is_lucky && !action.is_attack && !action.line.is_empty();
        let rounds = if is_gamble {
            GAMBLES
        } else if action.is_attack {
            FIGHTS
        } else {
            TRIES
        };
        // A pause may roll no dice, so a gamble that did no harm is simply typed again.
        let (mut fallback, mut harmless) = (None, None);
        for round in 0..rounds {
            let is_repeat = harmless.is_some();
            let mut trial = harmless.take().unwrap_or_else(|| self.play.clone());
            if round > 0 && !is_repeat {
                self.vary(&mut trial, id, action, round);
            }
            self.carry_out(&mut trial, id, action, wanted);
            self.shared.note_progress(&mut trial, &self.play);
            let is_alive = trial.status(model).is_some() && trial.status_of(model, 0).is_some();
            let was_attacked = trial.fights > self.play.fights + u32::from(action.is_attack);
            let has_worked = trial.holds(model, wanted) || is_final && !is_alive && !was_attacked;
            if has_worked && (is_final || !was_attacked) {
                self.play = trial;
                return Ok(());
            }

            let may_differ = action.is_lucky
                || was_attacked
                || has_company(model, &trial)
                || !is_alive && round < 3;
            if is_gamble
                && is_alive
                && !was_attacked
                && trial.holds(model, model.graph.below(id)[0])
            {
                harmless = Some(trial.clone());
            } else if is_gamble && round >= TRIES {
                break;
            }
            if is_alive && (has_worked || fallback.is_none()) {
                fallback = Some((trial, has_worked));
            }
            if !may_differ || round > 4 && fallback.as_ref().is_some_and(|it| it.1) {
                break;
            }
        }
        let (trial, has_worked) = fallback.ok_or(Stop::Failed(id))?;
        let has_changed =
            !has_worked && !action.line.is_empty() && trial.key(model) != self.play.key(model);
        if has_worked || has_changed {
            self.play = trial;
        }
        match (has_worked, has_changed && action.to.is_none()) {
            (true, _) => Ok(()),
            (_, true) => Err(Stop::Undone),
            _ => Err(Stop::Failed(id)),
        }
    }

    /// Makes another try at an action differ from the last.
    fn vary(&mut self, trial: &mut Play, id: NodeId, action: &Action, round: usize) {
        let model = self.model;
        trial.make(model, Move::Wait(1 + self.shared.random.below(3 * round.min(FIGHTS)) as u32));
        if let ActionKind::Await(_) = action.kind {
            (0..round).for_each(|_| wander(model, self.shared, trial));
        } else if round > 2 && !action.is_attack {
            self.clear_the_way(trial, id);
        }
    }

    /// Attacks something alive that may be what stops a command, by the best means at hand.
    fn clear_the_way(&mut self, trial: &mut Play, blocked: NodeId) {
        let (model, graph) = (self.model, &self.model.graph);
        let Some(status) = trial.status(model) else { return };
        let is_walk =
            graph.action(blocked).is_some_and(|it| matches!(it.kind, ActionKind::Walk(_)));
        let attacks = status.objects_in_reach().flat_map(|it| &model.attack[it]).copied();
        let ready = attacks.filter(|&it| is_walk && trial.holds(model, graph.below(it)[0]));
        let typed = ready
            .filter_map(|it| Some((graph.action(it).filter(|it| !it.line.is_empty())?.cost, it)));
        if let Some((_, attack)) = typed.min().filter(|_| self.shared.random.below(2) == 0) {
            type_line(model, trial, attack);
            trial.fights = self.play.fights;
        }
    }

    fn carry_out(&mut self, trial: &mut Play, id: NodeId, action: &Action, wanted: NodeId) {
        let model = self.model;
        match action.kind {
            ActionKind::Type | ActionKind::Walk(_) | ActionKind::Recruit => {
                type_line(model, trial, id)
            }
            ActionKind::Take(object) => {
                // A word finds the first of its kind, so others may have to be taken before it.
                for _ in &model.world[model.world[object].kind].instances {
                    let before = held(model, trial);
                    take(model, trial, id, object);
                    let after = held(model, trial);
                    if after.contains(&object) || after.first() == before.first() {
                        break;
                    }
                }
            }
            ActionKind::DropAll => {
                let each = held(model, trial).into_iter().filter_map(|it| model.drop[it]);
                let lines = model.drop_all.map_or_else(|| each.collect(), |all| vec![all]);
                lines.into_iter().for_each(|line| type_line(model, trial, line));
            }
            ActionKind::Await(demon) => {
                let copies =
                    trial.status(model).into_iter().flat_map(|it| it.demons().collect::<Vec<_>>());
                let counts = copies.filter(|it| it.demon == demon).map(|it| it.counts).min();
                wait_for(model, trial, wanted, counts.unwrap_or(0).min(LONGEST_WAIT) as u32 + 4);
            }
            ActionKind::Linger | ActionKind::Hope(_) => wait_for(model, trial, wanted, LINGER),
        }
    }

    /// The action that brings a part about in another room than the whole is needed in, if anyone
    /// could do it.
    fn remote(&self, mut part: NodeId, whole: NodeId) -> Option<(NodeId, NodeId)> {
        let graph = &self.model.graph;
        while graph[part] == Node::Any {
            part = self.plan.support(part)?;
        }
        let is_shared = match graph.asserted(part)? {
            Fact::Prop(..) => true,
            Fact::Running(demon) => self.model.world[demon].global,
            _ => false,
        };
        let action = self.plan.support(part).filter(|&it| graph.action(it).is_some())?;
        let is_elsewhere =
            self.plan.place(part).is_some_and(|it| Some(it) != self.plan.place(whole));
        (is_shared && is_elsewhere && self.play.actor == 0).then_some((action, part))
    }

    /// Everyone takes their place, and then the companions act, one straight after another.
    fn together(&mut self, whole: NodeId, parts: &[NodeId], depth: u32) -> Done {
        let mut jobs = Vec::new();
        for &part in parts {
            match self.remote(part, whole).filter(|_| !self.holds(part)) {
                Some(job) => jobs.push(job),
                None => self.achieve(part, depth + 1)?,
            }
        }
        for (helper, &(action, _)) in (1..).zip(&jobs) {
            self.send(helper, self.model.graph.below(action)[0])?;
        }
        for (helper, &(action, wanted)) in (1..).zip(&jobs) {
            self.play.actor = helper;
            let done = self.perform(action, wanted);
            self.play.actor = 0;
            done?;
        }
        Ok(())
    }

    fn recruit(&mut self, team: NodeId) -> Done {
        let model = self.model;
        let assist = model.assist.filter(|_| self.play.actor == 0).ok_or(Stop::Undone)?;
        for helper in 1.. {
            if self.holds(team) {
                break;
            }
            let room = self.play.status(model).ok_or(Stop::Undone)?.room();
            self.send(helper, model.at[room])?;
            self.play.actor = helper;
            type_line(model, &mut self.play, assist);
            self.play.actor = 0;
        }
        Ok(())
    }

    /// Has a companion, who joins if need be, see to a need while the leader waits.
    fn send(&mut self, helper: u8, need: NodeId) -> Done {
        let mut play = self.play.clone();
        if helper > self.shared.companions {
            return Err(Stop::Undone);
        }
        if play.players.len() <= usize::from(helper) {
            play.make(self.model, Move::Join);
        }
        play.actor = helper;
        let strategy = Strategy { salt: self.shared.random.next() & 1, ..Strategy::default() };
        let mut attempt = Attempt::new(need, strategy, COMPANION_BUDGET);
        attempt.begin_from(play, 0);
        while attempt.step(self.model, self.shared) {}
        self.play = attempt.found.ok_or(Stop::Undone)?;
        self.play.actor = 0;
        Ok(())
    }
}
