//! Three players and a stand-in host, whose every step is chosen by bytes.

use std::sync::Arc;
use std::time::Duration;

use mudlark_engine::{Answer, Dice, Game, Output, Page, Persona, Request, Role, Seat};
use mudlark_muddl::{Sex, World};

use crate::assert_printable;

const NAMES: [&str; 3] = ["ada", "bob", "cal"];

/// A game in progress.
pub struct Table {
    worlds: Vec<Arc<World>>,
    game: Game,
}

impl Table {
    /// Starts a game in the first of `worlds`.
    pub fn new(worlds: &[Arc<World>]) -> Self {
        let mut game = Game::new(Arc::clone(&worlds[0]), Dice::seeded(1));
        worlds[1..].iter().for_each(|world| game.add_world(Arc::clone(world)));
        Self { worlds: worlds.to_vec(), game }
    }

    /// Takes a step for each line. Its first byte says who does what, and the rest says how.
    pub fn play(&mut self, steps: &[u8]) {
        for step in steps.split(|&byte| byte == b'\n') {
            if let [choice, rest @ ..] = step {
                self.step(usize::from(*choice) % NAMES.len(), choice / 3, rest);
                self.attend();
            }
        }
    }

    /// The whole game, as it would be stored.
    pub fn save(&self) -> String {
        self.game.save()
    }

    /// Replaces the game with a saved one, if that can be read.
    pub fn resume(&mut self, saved: &str) -> Result<(), String> {
        let restored = Game::restore(Arc::clone(&self.worlds[0]), &self.worlds[1..], saved);
        self.game = restored.map_err(|error| error.to_string())?.game;
        Ok(())
    }

    fn step(&mut self, player: usize, action: u8, rest: &[u8]) {
        let (seat, game) = (Seat(player as u64), &mut self.game);
        if game.status(seat).is_none() {
            let sex = if player == 0 { Sex::Female } else { Sex::Male };
            let _ = game.join(seat, Persona::new(NAMES[player].parse().expect("a name"), sex));
        }
        let Some(world) = game.status(seat).map(|status| Arc::clone(status.world())) else {
            return;
        };
        let number = rest.iter().take(2).fold(0, |number, &byte| number << 8 | usize::from(byte));
        let room = cycled(world.rooms().ids(), number).map_or("", |room| &world[room].name);
        let object = cycled(world.objects().ids(), number).map(|it| world.object_label(it));
        match action {
            0..=3 => game.advance_to(game.now() + Duration::from_secs(number as u64 % 64)),
            4 | 5 => _ = game.stage().put(seat, room),
            6 | 7 => _ = game.stage().give(seat, &object.unwrap_or_default()),
            8 => _ = game.stage().make_wizard(seat),
            9 => _ = game.stage().set_role(seat, Role::ArchWizard, true),
            10 => game.hang_up(seat),
            11 => game.reset(),
            12 => game.set_dice(Dice::seeded(number as u64)),
            _ => game.type_line(seat, &typed(&world, rest)),
        }
    }

    /// Puts every event into words, and grants every request.
    fn attend(&mut self) {
        let (mut page, mut outputs) = (Page::default(), Vec::new());
        self.game.take_outputs(&mut outputs);
        while let Some(output) = outputs.pop() {
            match output {
                Output::Event(_, event) => page.write(&event),
                Output::Report(report) => assert_printable(&report.to_string()),
                Output::Request(seat, Request::Save(_)) => self.game.answer(seat, Answer::Saved),
                Output::Request(seat, Request::Attach { name, .. }) => {
                    self.game.attach(seat, Persona::new(name, Sex::Male), false);
                }
                _ => {}
            }
            self.game.take_outputs(&mut outputs);
        }
        assert_printable(&page.to_string());
    }
}

fn cycled<T>(mut items: impl ExactSizeIterator<Item = T>, number: usize) -> Option<T> {
    items.nth(number.checked_rem(items.len())?)
}

/// Bytes stand for themselves, but random ones would seldom spell a word. So some stand for a
/// player's name, and some, with the byte that follows, for one of the world's words.
fn typed(world: &World, mut bytes: &[u8]) -> String {
    let mut line = Vec::new();
    while let Some(&byte) = bytes.split_off_first() {
        let word = match byte {
            0x90..=0x9f => NAMES[usize::from(byte) % NAMES.len()],
            0xa0..=0xbf | 0xd0..=0xdf => {
                let low = bytes.split_off_first().copied().unwrap_or_default();
                let number = usize::from(byte & 0x0f) << 8 | usize::from(low);
                cycled(world.words().ids(), number).map_or("", |word| &world[word].spelling)
            }
            _ => {
                line.push(byte);
                continue;
            }
        };
        line.extend(word.bytes().chain(*b" "));
    }
    String::from_utf8_lossy(&line).into_owned()
}
