//! A script's game, with a stand-in for its host: personas last for one script.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use mudlark_engine::trace::Trace;
use mudlark_engine::{
    Answer, Cause, Dice, Event, Flag, Game, Name, Output, Page, Persona, Record as Fate, Report,
    Request, RestoreError, Seat, Tone, Turns,
};
use mudlark_muddl::{Sex, World};

use super::step::Step;

/// A long wait is taken in slices, so that its trace is never held whole.
const SLICE: Duration = Duration::from_secs(600);

/// Turns are steady, so that it can be compared with the original.
#[derive(Clone)]
pub(crate) struct Scene {
    pub(crate) world: Arc<World>,
    pub(crate) linked: Vec<Arc<World>>,
    pub(crate) game: Game,
    /// A seat's number is its place here.
    names: Vec<Name>,
    stored: BTreeMap<Name, Persona>,
}

/// Takes each decision that the engine makes.
pub(crate) type Watcher<'a> = &'a mut dyn FnMut(Trace);

/// What came of one step.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Aftermath {
    /// What each player perceived, in order.
    pub events: Vec<(Name, Event)>,
    /// What an operator would have been told.
    pub reports: Vec<Report>,
    /// Who left of their own accord.
    pub quitters: Vec<Name>,
}

impl Scene {
    pub(crate) fn new(world: &Arc<World>, linked: &[Arc<World>], dice: Dice) -> Self {
        let mut game = Game::new(Arc::clone(world), dice);
        game.settings().turns = Turns::Steady;
        linked.iter().for_each(|world| game.add_world(Arc::clone(world)));
        let (world, linked) = (Arc::clone(world), linked.to_vec());
        Self { world, linked, game, names: Vec::new(), stored: BTreeMap::new() }
    }

    /// Carries the game over to edited worlds, and returns whatever they have no place for.
    pub(crate) fn move_to(
        &mut self,
        world: &Arc<World>,
        linked: &[Arc<World>],
    ) -> Result<Vec<String>, RestoreError> {
        let restored = Game::restore(Arc::clone(world), linked, &self.game.save())?;
        (self.world, self.linked, self.game) = (Arc::clone(world), linked.to_vec(), restored.game);
        self.game.settings().turns = Turns::Steady;
        Ok(restored.losses)
    }

    /// Everyone who has joined, whether or not they are still there.
    pub(crate) fn players(&self) -> impl Iterator<Item = (Name, Seat)> {
        self.names.iter().copied().zip((0..).map(Seat))
    }

    pub(crate) fn seat(&self, name: Name) -> Result<Seat, String> {
        let seat = self.players().find(|&(joined, _)| joined == name).map(|(_, seat)| seat);
        seat.ok_or_else(|| format!("{} has not joined", name.as_str()))
    }

    pub(crate) fn play(
        &mut self,
        step: Step,
        mut watcher: Option<Watcher>,
    ) -> Result<Aftermath, String> {
        self.game.set_tracing(watcher.is_some());
        let mut pass_on = |game: &mut Game| {
            if let Some(watcher) = &mut watcher {
                game.take_trace().into_iter().for_each(watcher);
            }
        };
        self.perform(step, &mut pass_on)?;
        let aftermath = self.play_host();
        pass_on(&mut self.game);
        Ok(aftermath)
    }

    fn perform(
        &mut self,
        step: Step,
        mut after_slice: impl FnMut(&mut Game),
    ) -> Result<(), String> {
        let seat = step.player().map(|name| self.seat(name)).unwrap_or(Ok(Seat(0)));
        let game = &mut self.game;
        let staged = match step {
            Step::Set(_, attribute, value) => game.stage().set(seat?, attribute, value),
            Step::Wizard(_) => game.stage().make_wizard(seat?),
            Step::Put(_, room) => game.stage().put(seat?, room),
            Step::Give(_, object) => game.stage().give(seat?, object),
            Step::Place(object, room) => game.stage().place(object, room),
            Step::Prop(object, prop) => game.stage().set_prop(object, prop),
            Step::Mobiles(moving) => game.stage().set_mobiles(moving),
            Step::Join(name, sex) => return self.join(name, sex),
            Step::Type(_, text) => return seat.map(|seat| type_line(game, seat, text)),
            Step::Dice(dice) => {
                game.set_dice(dice);
                Ok(())
            }
            Step::Wait(seconds) => {
                let mut left = Duration::from_secs(seconds);
                while left > SLICE {
                    game.advance_to(game.now() + SLICE);
                    after_slice(game);
                    left -= SLICE;
                }
                game.advance_to(game.now() + left);
                Ok(())
            }
        };
        staged.map_err(|error| error.to_string())
    }

    fn join(&mut self, name: Name, sex: Sex) -> Result<(), String> {
        let known = self.seat(name).ok();
        let persona = self.stored.get(&name).cloned().unwrap_or_else(|| Persona::new(name, sex));
        let seat = known.unwrap_or(Seat(self.names.len() as u64));
        self.game.join(seat, persona).map_err(|error| format!("the game said: {error}"))?;
        self.names.extend(known.is_none().then_some(name));
        Ok(())
    }

    /// Answers the game's requests, until it has no more.
    fn play_host(&mut self) -> Aftermath {
        let (mut aftermath, mut outputs) = (Aftermath::default(), Vec::new());
        self.game.take_outputs(&mut outputs);
        while !outputs.is_empty() {
            outputs.drain(..).for_each(|output| self.handle(output, &mut aftermath));
            self.game.take_outputs(&mut outputs);
        }
        aftermath
    }

    fn handle(&mut self, output: Output, aftermath: &mut Aftermath) {
        let name_of = |seat: Seat| self.names[seat.0 as usize];
        match output {
            Output::Event(seat, event) => aftermath.events.push((name_of(seat), event)),
            Output::Request(seat, request) => self.answer(seat, request),
            Output::Departure(departure) => {
                let quitter = departure.seat.filter(|_| departure.cause == Cause::Quit);
                aftermath.quitters.extend(quitter.map(name_of));
                let name = departure.persona.name;
                match departure.record {
                    Fate::Write => self.stored.insert(name, departure.persona),
                    Fate::Delete => self.stored.remove(&name),
                    _ => None,
                };
            }
            Output::Report(report) => aftermath.reports.push(report),
            _ => {}
        }
    }

    fn answer(&mut self, seat: Seat, request: Request) {
        match request {
            Request::Save(persona) => {
                self.stored.insert(persona.name, *persona);
                self.game.answer(seat, Answer::Saved);
            }
            Request::Attach { name, .. } => match self.stored.get(&name) {
                Some(stored) => self.game.attach(seat, stored.clone(), true),
                None => self.game.attach(seat, Persona::new(name, Sex::Male), false),
            },
            Request::Detach => self.game.hang_up(seat),
            _ => {}
        }
    }
}

/// `\e` is the Escape that ended a bug report in the original, as a blank line does here.
fn type_line(game: &mut Game, seat: Seat, text: &str) {
    let (text, escaped) = text.strip_suffix("\\e").map_or((text, false), |text| (text, true));
    game.type_line(seat, text);
    if escaped && game.status(seat).is_some_and(|status| status.is(Flag::Asked)) {
        game.type_line(seat, "");
    }
}

impl Aftermath {
    /// As the original tells it: speakers do not hear themselves, and terminal codes are kept.
    /// Only those who were told something are listed.
    pub(crate) fn told(&self) -> BTreeMap<Name, String> {
        let (mut told, mut page) = (BTreeMap::<Name, String>::new(), Page::default());
        for (name, event) in &self.events {
            page.clear();
            page.write(event);
            for paragraph in page.paragraphs().filter(|it| it.tone != Tone::OwnSpeech) {
                let (text, margin) = (told.entry(*name).or_default(), ["", "| "]);
                for line in paragraph.text.split('\n') {
                    text.extend([margin[usize::from(paragraph.snooped)], line, "\n"]);
                }
            }
        }
        told
    }
}
