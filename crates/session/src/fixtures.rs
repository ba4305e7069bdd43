//! A small world, and a solo player, for tests.

use std::sync::Arc;
use std::time::Duration;

use mudlark_engine::{Game, Output, Seat};
use mudlark_muddl::{Bundle, Sex};

use crate::{
    Environment, Options, Scratch, Screen, Session, Solo, SoloError, Storage, Transcript, Worlds,
};

const WHARF: &str = include_str!("wharf.txt");

pub fn wharf() -> Worlds {
    edited_wharf(&[])
}

/// The wharf, with each of these pieces of its file replaced.
pub fn edited_wharf(edits: &[(&str, &str)]) -> Worlds {
    load("WHARF.TXT", edits)
}

/// Another world, for the wharf to chain to.
pub fn wharf_named(name: &str) -> Worlds {
    load(&format!("{name}.txt"), &[("*name\twharf", &format!("*name\t{name}"))])
}

/// A world that is called `wharf` and starts in `start`, but has little else of the wharf's.
pub fn namesake() -> Worlds {
    let rooms = [("shed", "barn"), ("loft", "attic"), ("hold", "crypt"), ("river", "bog")];
    let titles = [("Wharf.", "Farm."), ("Shed.", "Barn."), ("Loft.", "Attic."), ("Hold.", "Pit.")];
    let objects = [("pick", "hoe"), ("plugh", "rake"), ("\trat\t", "\tcow\t"), ("\nrat", "\ncow")];
    edited_wharf(&[rooms.as_slice(), &titles, &objects].concat())
}

pub fn wharf_text() -> String {
    let combat = format!("*combat\t1\n\tblow\n{}", "\t1\n\tblow\n".repeat(23));
    WHARF.replace(";*combat\n", &combat)
}

fn load(file: &str, edits: &[(&str, &str)]) -> Worlds {
    let mut text = wharf_text();
    for (old, new) in edits {
        assert!(text.contains(old), "{old}");
        text = text.replace(old, new);
    }
    let world = Bundle::from_files([(file, text.as_str())]).load(None);
    Worlds::new(Arc::new(world.unwrap_or_else(|error| unreachable!("{error:#?}"))), Vec::new())
}

/// A world that is kept at a path from the top of the repository.
#[cfg(test)]
pub(crate) fn world_at(path: &str, name: Option<&str>) -> Arc<mudlark_muddl::World> {
    let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path);
    Arc::new(Bundle::open(&path).unwrap().load(name).unwrap())
}

pub fn ada() -> Options {
    Options { name: "ada".parse().ok(), sex: Some(Sex::Female), seed: Some(7), fresh: false }
}

/// Shows a session's player all that their last line leads to, and prompts them.
pub fn catch_up(seat: Seat, session: &mut Session, game: &mut Game, screen: &mut dyn Screen) {
    loop {
        for output in game.outputs().collect::<Vec<_>>() {
            if let Output::Event(to, event) = output
                && to == seat
            {
                session.show_event(&event, game, screen, &mut Scratch::default());
            }
        }
        if !session.has_more_to_do() {
            return session.prompt(game, screen);
        }
        session.continue_line(game, screen);
    }
}

pub struct Run<S: Storage> {
    pub solo: Solo<S>,
    pub screen: Transcript,
}

impl<S: Storage> Run<S> {
    pub fn new(storage: S, worlds: Worlds, options: Options) -> Result<Self, SoloError> {
        let environment =
            Environment { seed: || 1, calendar: || (1_800_000_000, 0), clock: Duration::default };
        let mut screen = Transcript::default();
        Ok(Self { solo: Solo::new(storage, environment, worlds, options, &mut screen)?, screen })
    }

    /// Everything shown since the last call. A line that is a number is a wait in seconds.
    pub fn play(&mut self, lines: &[&str]) -> String {
        for line in lines {
            let played = match line.parse() {
                Ok(seconds) => self.solo.pass_time(Duration::from_secs(seconds), &mut self.screen),
                Err(_) => self.solo.hear(line, &mut self.screen),
            };
            assert!(played.is_ok(), "{line}: {played:?}");
        }
        self.screen.take()
    }
}

pub fn seeded_cases(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1986);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}

#[track_caller]
pub fn assert_shows(shown: &str, expected: &[&str]) {
    assert!(expected.iter().all(|it| shown.contains(it)), "{expected:?} in:\n{shown}");
}
