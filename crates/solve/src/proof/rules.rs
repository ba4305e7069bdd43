//! What each rule brings about when it is chosen.

use foldhash::HashSet;
use mudlark_muddl::{
    Behaviour, Builtin, Destination, Effect, Modifier, PropChange, Selector, Slot, Subject, Test,
    VerbId,
};

use super::facts::{Fact, Group, Props, Range, Trait, Way};
use super::guards::Guards;
use super::model::{Act, Model, RuleAct};
use super::patterns::{Shape, Source};

pub(super) fn read(model: &mut Model) {
    let world = model.world;
    let instincts = world.objects().iter().filter_map(|(_, it)| it.mobile?.instinct);
    let instincts: HashSet<VerbId> = instincts.map(|demon| world[demon].verb).collect();
    let holds_first = Behaviour::Modify(Modifier::HeldFirst(true));
    let is_floor_first = world.rules().iter().all(|(_, rule)| rule.behaviour != holds_first);
    for (id, verb) in world.verbs().iter() {
        read_verb(model, id, Range::Players, is_floor_first);
        if !instincts.contains(&id) {
            continue;
        }
        read_verb(model, id, Range::Mobiles, is_floor_first);
        // A built-in that gives up may leave a mobile's command for the player to repeat.
        if verb.rules.iter().any(|&rule| world[rule].builtin.is_some()) {
            model.give(Fact::Runs(id, Range::Players), Way::odd([Fact::Runs(id, Range::Mobiles)]));
        }
    }
}

fn read_verb(model: &mut Model, verb: VerbId, range: Range, is_floor_first: bool) {
    let (world, mut guards) = (model.world, Guards::new(verb, range));
    for &id in &world[verb].rules {
        let shape = &Shape::of(world, &world[id]);
        if !shape.can_match() {
            continue;
        }
        if let Behaviour::Modify(_) = shape.rule.behaviour {
            guards.forget_nouns();
            continue;
        }
        if shape.conditions.iter().any(|it| matches!(it.test, Test::RedrawnProp(_))) {
            guards.forget_props();
        }
        let cause = Fact::Fires(id, range);
        let mut firing = Firing {
            model,
            shape,
            guards: &guards,
            range,
            cause,
            matters: false,
            is_as_tested: true,
        };
        firing.run(is_floor_first);
        if firing.matters {
            model.give(cause, guards.way_to_fire(world, shape));
        }
        if let Some((passed, ways)) = guards.pass(world, id, shape) {
            ways.into_iter().for_each(|way| model.give(passed, way));
        }
    }
}

/// One rule, as it is chosen.
struct Firing<'a, 'w> {
    model: &'a mut Model<'w>,
    shape: &'a Shape<'w>,
    guards: &'a Guards,
    range: Range,
    cause: Fact,
    /// Most rules only show a text.
    matters: bool,
    /// No prop can have changed since the rule was chosen.
    is_as_tested: bool,
}

impl Firing<'_, '_> {
    fn run(&mut self, is_floor_first: bool) {
        let rule = self.shape.rule;
        if let Some(builtin) = rule.builtin {
            // Otherwise the rule may have tested one instance, and its built-in take another.
            self.is_as_tested = is_floor_first;
            self.run_builtin(builtin);
            self.is_as_tested = false;
        }
        if let Some(demon) = rule.demon {
            self.causes(Fact::Queued(demon), None);
        }
        for step in rule.steps() {
            let Some(effect) = step.effect else { continue };
            self.take_effect(effect, step.target);
            self.is_as_tested &=
                matches!(effect, Effect::Score(_) | Effect::GainPoints(_) | Effect::Unfix(_));
        }
    }

    fn causes(&mut self, fact: Fact, also: Option<Fact>) {
        self.matters = true;
        self.model.give(fact, Way::by([self.cause]).and(also));
    }

    /// With a `source`, the act is done to the very instance that the rule's guards tested.
    fn does(&mut self, act: Act, group: Group, range: Option<Range>, source: Option<Source>) {
        self.matters = true;
        let source = source.filter(|_| self.is_as_tested);
        let props = source.map_or(Props::ALL, |source| self.guards.props(self.shape, source));
        let rule_act = RuleAct { act, cause: self.cause, range, props };
        self.model.rule_acts.entry(group).or_default().push(rule_act);
    }

    /// A built-in goes by the words that were typed, and finds its own instances.
    fn run_builtin(&mut self, builtin: Builtin) {
        use Builtin::*;
        let ([object, instrument], near) = (self.shape.patterns, Some(self.range));
        match builtin {
            Go | Back | Flee => {
                self.causes(Fact::Walking, None);
                if self.range == Range::Mobiles {
                    self.causes(Fact::Abducted, None);
                }
            }
            Follow => self.causes(Fact::Following, Some(Fact::Any(object.typed(), Trait::Leads))),
            Get => self.does(Act::Take, object.typed(), near, None),
            Sget => self.does(Act::Snatch, object.typed(), None, None),
            Kill => self.does(Act::Slay, object.typed(), near, None),
            Provoke => self.does(Act::Provoke, object.typed(), near, None),
            Empty => self.does(Act::Empty, object.typed(), near, Some(Source::Object)),
            Remove if object.slot == Slot::None => self.does(Act::TakeFrom, Group::All, near, None),
            Remove => {
                let source = (object.slot == Slot::Anything).then_some(Source::Instrument);
                self.does(Act::TakeFrom, instrument.typed(), near, source);
            }
            // The rest need a wizard, change only players, or move what a player already holds.
            _ => {}
        }
    }

    fn act_on(&mut self, subject: Option<(Source, Group)>, act: Act) {
        let Some((source, group)) = subject else { return };
        let range = (!matches!(source, Source::Named(_))).then_some(self.range);
        self.does(act, group, range, Some(source));
    }

    /// Acts on any of the target's kind, wherever it is.
    fn act_on_kind(&mut self, target: Option<(Source, Group)>, act: Act) {
        let group = match target {
            Some((_, Group::One(object))) => Group::Kind(self.model.world[object].kind),
            Some((_, group)) => group,
            None => return,
        };
        self.does(act, group, None, None);
    }

    fn take_effect(&mut self, effect: Effect, own_target: Option<Selector>) {
        use Effect::*;
        let subject = self.shape.subject(effect.subject().unwrap_or(Subject::Target), own_target);
        match effect {
            Prop(_, change) => self.act_on(subject, Act::Change(change)),
            Fix => self.act_on(subject, Act::Change(PropChange::Down)),
            SwapProps => {
                let found = self.shape.subject(Subject::Found, own_target);
                if let (Some((_, named @ Group::One(_))), Some((_, group))) = (subject, found) {
                    self.act_on(subject, Act::Swap(group));
                    self.act_on(found, Act::Swap(named));
                }
            }
            Destroy(_) => self.act_on(subject, Act::Destroy),
            Create | SetStamina(0) => self.act_on(subject, Act::Create),
            SetStamina(_) => self.act_on(subject, Act::Enliven),
            Injure(_) | Attack(_) => self.act_on(subject, Act::Slay),
            Unfix(_) => self.act_on(subject, Act::Unfix),
            Score(_) => self.act_on(subject, Act::Score),
            TeleportToTarget => self.act_on_kind(subject, Act::Seek),
            Fetch => {
                self.act_on_kind(subject, Act::Fetch);
                if self.range == Range::Mobiles {
                    self.causes(Fact::Abducted, Some(Fact::Following));
                }
            }
            Teleport(to) => self.causes(Fact::In(Range::Players, to), None),
            Sweep(to) => {
                self.causes(Fact::In(Range::Players, to), None);
                if !matches!(to, Destination::Room(room) if !self.model.world[room].flags.death) {
                    self.does(Act::Slay, Group::All, None, None);
                }
            }
            DropInto(to) | DropLater(to, None) => self.causes(Fact::In(Range::Mobiles, to), None),
            DropLater(to, Some(demon)) => {
                self.causes(Fact::In(Range::Mobiles, to), None);
                self.causes(Fact::Queued(demon), None);
            }
            Enable(Some(demon)) | Inflict(Some(demon)) => self.causes(Fact::Queued(demon), None),
            Enable(None) | Inflict(None) | Cancel(_) | Suspend(_) | Forget | Write => {}
            GainPoints(_) | LosePoints(_) | GivePoints(_) | Heal(_) | Drain(_) | Kill | Eject => {}
            SetSex(_) | Retaliate(_) | Announce(_) | Proclaim(_) | TellLevel(_) => {}
        }
    }
}
