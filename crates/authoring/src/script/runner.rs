//! Takes a script line by line: plays its steps, and has its expectations checked.

use std::collections::BTreeMap;
use std::sync::Arc;

use mudlark_engine::{Dice, Name, ObjectState};
use mudlark_muddl::World;

use super::checker::Checker;
use super::claim::Claim;
use super::record::{Object, Player};
use super::scene::{Aftermath, Scene, Watcher};
use super::step::Step;
use super::told::Sight;
use super::{Coverage, Outcome, Record, ScriptError, excerpt};

const DEFAULT_DICE: u8 = 50;

/// One script's game.
pub struct Runner<'a> {
    world: Arc<World>,
    linked: Vec<Arc<World>>,
    /// Begins with the first step, so that dice set by that step place the objects.
    scene: Option<Scene>,
    line: usize,
    /// As last reported.
    objects: Vec<ObjectState>,
    pub(super) checker: Checker,
    coverage: Option<&'a mut Coverage>,
}

impl<'a> Runner<'a> {
    /// Prepares to play `world`, whose rooms may chain to any of the `linked` worlds.
    pub fn new(world: Arc<World>, linked: &[Arc<World>]) -> Self {
        Self {
            world,
            linked: linked.to_vec(),
            scene: None,
            line: 0,
            objects: Vec::new(),
            checker: Checker::default(),
            coverage: None,
        }
    }

    /// Adds whatever the script reaches to `coverage`.
    pub fn measure(&mut self, coverage: &'a mut Coverage) {
        self.coverage = Some(coverage);
    }

    /// Runs the next line. A blank one, a comment or an expectation has no record.
    ///
    /// # Errors
    ///
    /// If the line cannot be read, or names a player, room or object that is not there.
    pub fn step(&mut self, line: &str) -> Result<Option<Record>, ScriptError> {
        self.line += 1;
        let text = line.trim();
        let record = self.read(text);
        record.map_err(|cause| ScriptError { line: self.line, text: excerpt(text), cause })
    }

    /// Ends the script, and says how its expectations fared.
    pub fn finish(self) -> Outcome {
        self.checker.finish().0
    }

    fn read(&mut self, text: &str) -> Result<Option<Record>, String> {
        const TOO_SOON: &str = "an expectation must follow a step";
        if let Some(sight) = Sight::parse(text).transpose()? {
            self.scene.as_ref().ok_or(TOO_SOON)?.seat(sight.name)?;
            self.checker.check_sight(self.line, &sight);
        } else if let Some(claim) = Claim::parse(text).transpose()? {
            let contradiction = claim.judge(self.scene.as_ref().ok_or(TOO_SOON)?)?;
            self.checker.check_claim(self.line, text, contradiction);
        } else if !text.is_empty() && !text.starts_with('#') {
            return self.play(Step::parse(text)?, text).map(Some);
        }
        Ok(None)
    }

    fn play(&mut self, step: Step, text: &str) -> Result<Record, String> {
        let scene = self.scene.get_or_insert_with(|| {
            let dice = if let Step::Dice(dice) = &step { Some(dice.clone()) } else { None };
            Scene::new(&self.world, &self.linked, dice.unwrap_or(Dice::constant(DEFAULT_DICE)))
        });
        let mut note = self.coverage.as_mut().map(|coverage| |trace| coverage.note(&trace));
        let aftermath = scene.play(step, note.as_mut().map(|note| note as Watcher))?;
        let told = aftermath.told();
        let record = Record {
            line: self.line,
            step: text.to_owned(),
            time: scene.game.now().as_secs(),
            output: with_prompts(&told, scene),
            players: (scene.players())
                .map(|(name, seat)| (key(name), scene.game.status(seat).map(Player::new)))
                .collect(),
            objects: changed_objects(&mut self.objects, scene),
            reports: reports(&aftermath),
        };
        self.checker.follow(text, told);
        Ok(record)
    }
}

fn key(name: Name) -> String {
    name.as_str().to_owned()
}

fn reports(aftermath: &Aftermath) -> Vec<String> {
    aftermath.reports.iter().map(ToString::to_string).collect()
}

fn with_prompts(told: &BTreeMap<Name, String>, scene: &Scene) -> BTreeMap<String, String> {
    let output = |(name, seat)| {
        let prompt = scene.game.status(seat).map_or("", |status| status.prompt());
        Some((key(name), format!("{}{prompt}", told.get(&name)?)))
    };
    scene.players().filter_map(output).collect()
}

fn changed_objects(reported: &mut Vec<ObjectState>, scene: &Scene) -> BTreeMap<String, Object> {
    let mut changed = BTreeMap::new();
    for (position, (object, state)) in scene.game.objects().enumerate() {
        let before = reported.get(position);
        if before == Some(&state) {
            continue;
        }
        let now = Object::new(&scene.world, &state);
        if before.is_none_or(|before| Object::new(&scene.world, before) != now) {
            changed.insert(scene.world.object_label(object), now);
        }
        match reported.get_mut(position) {
            Some(before) => *before = state,
            None => reported.push(state),
        }
    }
    changed
}
