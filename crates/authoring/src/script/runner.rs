//! Plays a script's steps, and stands in for the host: personas last for one script.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use mudlark_engine::{
    Answer, Dice, Game, Name, ObjectState, Output, Page, Persona, Record as Fate, Request, Seat,
    Tone, Turns,
};
use mudlark_muddl::{Sex, World};

use super::record::{Object, Player};
use super::step::Step;
use super::{Record, ScriptError};

const DEFAULT_DICE: u8 = 50;
/// Characters of a bad line that its error repeats.
const MOST_QUOTED: usize = 80;

/// One script's game. Turns are steady, so that it can be compared with the original.
pub struct Runner {
    world: Arc<World>,
    linked: Vec<Arc<World>>,
    /// Begins with the first step, so that dice set by that step place the objects.
    game: Option<Game>,
    line: usize,
    /// A seat's number is its place here.
    names: Vec<Name>,
    stored: BTreeMap<Name, Persona>,
    /// As last reported.
    objects: Vec<ObjectState>,
}

impl Runner {
    /// Prepares to play `world`, whose rooms may chain to any of the `linked` worlds.
    pub fn new(world: Arc<World>, linked: &[Arc<World>]) -> Self {
        Self {
            world,
            linked: linked.to_vec(),
            game: None,
            line: 0,
            names: Vec::new(),
            stored: BTreeMap::new(),
            objects: Vec::new(),
        }
    }

    /// Runs the next line. A blank one or a comment has no record.
    ///
    /// # Errors
    ///
    /// If the line is not a step, or names a player, room or object that is not there.
    pub fn step(&mut self, line: &str) -> Result<Option<Record>, ScriptError> {
        self.line += 1;
        let text = line.trim();
        if text.is_empty() || text.starts_with('#') {
            return Ok(None);
        }
        let line = self.line;
        let error =
            |cause| ScriptError { line, text: text.chars().take(MOST_QUOTED).collect(), cause };
        let step = Step::parse(text).map_err(error)?;
        let mut game = self.game.take().unwrap_or_else(|| self.start(&step));
        let record = self.perform(&mut game, step).map(|()| self.record(&mut game, text));
        self.game = Some(game);
        record.map(Some).map_err(error)
    }

    fn start(&self, first: &Step) -> Game {
        let dice =
            if let Step::Dice(dice) = first { dice.clone() } else { Dice::constant(DEFAULT_DICE) };
        let mut game = Game::new(Arc::clone(&self.world), dice);
        game.settings().turns = Turns::Steady;
        self.linked.iter().for_each(|world| game.add_world(Arc::clone(world)));
        game
    }

    fn perform(&mut self, game: &mut Game, step: Step) -> Result<(), String> {
        let staged = match step {
            Step::Set(name, attribute, value) => {
                game.stage().set(self.seat(name)?, attribute, value)
            }
            Step::Wizard(name) => game.stage().make_wizard(self.seat(name)?),
            Step::Put(name, room) => game.stage().put(self.seat(name)?, room),
            Step::Give(name, object) => game.stage().give(self.seat(name)?, object),
            Step::Place(object, room) => game.stage().place(object, room),
            Step::Prop(object, prop) => game.stage().set_prop(object, prop),
            Step::Mobiles(moving) => game.stage().set_mobiles(moving),
            Step::Join(name, sex) => return self.join(game, name, sex),
            Step::Type(name, text) => {
                return self.seat(name).map(|seat| type_line(game, seat, text));
            }
            Step::Dice(dice) => {
                game.set_dice(dice);
                Ok(())
            }
            Step::Wait(seconds) => {
                game.advance_to(game.now() + Duration::from_secs(seconds));
                Ok(())
            }
        };
        staged.map_err(|error| error.to_string())
    }

    fn seat(&self, name: Name) -> Result<Seat, String> {
        let position = self.names.iter().position(|&joined| joined == name);
        position
            .map(|it| Seat(it as u64))
            .ok_or_else(|| format!("{} has not joined", name.as_str()))
    }

    fn join(&mut self, game: &mut Game, name: Name, sex: Sex) -> Result<(), String> {
        let known = self.seat(name).ok();
        let persona = self.stored.get(&name).cloned().unwrap_or_else(|| Persona::new(name, sex));
        let seat = known.unwrap_or(Seat(self.names.len() as u64));
        game.join(seat, persona).map_err(|error| format!("the game said: {error}"))?;
        self.names.extend(known.is_none().then_some(name));
        Ok(())
    }

    fn record(&mut self, game: &mut Game, step: &str) -> Record {
        let (told, reports) = self.play_host(game);
        let key = |seat: Seat| self.names[seat.0 as usize].as_str().to_owned();
        let with_prompt = |(seat, text): (Seat, String)| {
            (key(seat), text + game.status(seat).map_or("", |status| status.prompt()))
        };
        let seats = (0..self.names.len() as u64).map(Seat);
        Record {
            line: self.line,
            step: step.to_owned(),
            time: game.now().as_secs(),
            output: told.into_iter().map(with_prompt).collect(),
            players: seats.map(|seat| (key(seat), game.status(seat).map(Player::new))).collect(),
            objects: self.changed_objects(game),
            reports,
        }
    }

    /// Answers the game's requests. Returns what each seat was told, and the operator's reports.
    fn play_host(&mut self, game: &mut Game) -> (BTreeMap<Seat, String>, Vec<String>) {
        let (mut told, mut reports) = (BTreeMap::<Seat, String>::new(), Vec::new());
        loop {
            let outputs: Vec<_> = game.outputs().collect();
            if outputs.is_empty() {
                return (told, reports);
            }
            for output in outputs {
                match output {
                    Output::Event(seat, event) => {
                        let text = classic_text(&event);
                        if !text.is_empty() {
                            told.entry(seat).or_default().push_str(&text);
                        }
                    }
                    Output::Request(seat, request) => self.answer(game, seat, request),
                    Output::Departure(departure) => {
                        let name = departure.persona.name;
                        match departure.record {
                            Fate::Write => self.stored.insert(name, departure.persona),
                            Fate::Delete => self.stored.remove(&name),
                            _ => None,
                        };
                    }
                    Output::Report(report) => reports.push(report.to_string()),
                    _ => {}
                }
            }
        }
    }

    fn answer(&mut self, game: &mut Game, seat: Seat, request: Request) {
        match request {
            Request::Save(persona) => {
                self.stored.insert(persona.name, *persona);
                game.answer(seat, Answer::Saved);
            }
            Request::Attach { name, .. } => match self.stored.get(&name) {
                Some(stored) => game.attach(seat, stored.clone(), true),
                None => game.attach(seat, Persona::new(name, Sex::Male), false),
            },
            Request::Detach => game.hang_up(seat),
            _ => {}
        }
    }

    fn changed_objects(&mut self, game: &Game) -> BTreeMap<String, Object> {
        let mut changed = BTreeMap::new();
        for (position, (object, state)) in game.objects().enumerate() {
            let before = self.objects.get(position);
            if before == Some(&state) {
                continue;
            }
            let now = Object::new(&self.world, &state);
            if before.is_none_or(|before| Object::new(&self.world, before) != now) {
                changed.insert(self.world.object_label(object), now);
            }
            match self.objects.get_mut(position) {
                Some(before) => *before = state,
                None => self.objects.push(state),
            }
        }
        changed
    }
}

/// `\e` is the Escape that ended a bug report in the original, as a blank line does here.
fn type_line(game: &mut Game, seat: Seat, text: &str) {
    let (text, escaped) = text.strip_suffix("\\e").map_or((text, false), |text| (text, true));
    game.type_line(seat, text);
    if escaped && game.status(seat).is_some_and(|status| status.is(mudlark_engine::Flag::Asked)) {
        game.type_line(seat, "");
    }
}

/// As the original tells it: speakers do not hear themselves, and terminal codes are kept.
fn classic_text(event: &mudlark_engine::Event) -> String {
    let mut page = Page::default();
    page.write(event);
    let mut text = String::new();
    for paragraph in page.paragraphs().filter(|paragraph| paragraph.tone != Tone::OwnSpeech) {
        for line in paragraph.text.split('\n') {
            text.extend([if paragraph.snooped { "| " } else { "" }, line, "\n"]);
        }
    }
    text
}
