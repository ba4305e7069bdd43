//! What is said as a game goes on, and when it ends.

use super::{count, joined, list, rooms};
use crate::dialogue::command::Mistake;
use crate::dialogue::{Page, Tone};
use crate::{Cave, Classic, Ending, Event, Flight, Knowledge, Reveal, Setup, Start, Stock};

pub(crate) fn surroundings(page: &mut Page, knowledge: &Knowledge) {
    let warned = knowledge.warnings();
    let warnings = [
        (warned.wumpus, "I smell a Wumpus"),
        (warned.bats, "Bats nearby"),
        (warned.pit, "I feel a draft"),
    ];
    for (_, warning) in warnings.into_iter().filter(|(given, _)| *given) {
        page.say(Tone::Warning, warning);
    }
    let (room, arrows) = (knowledge.room(), count(knowledge.arrows(), "arrow", "arrows"));
    page.say(Tone::Strong, format!("You are in room {room}, with {arrows}."));
    match knowledge.cave().tunnels(room) {
        [] => page.say(Tone::Plain, "No tunnel leads out."),
        [only] => page.say(Tone::Plain, format!("A tunnel leads to {only}.")),
        tunnels => page.say(Tone::Plain, format!("Tunnels lead to {}.", list(tunnels, "and"))),
    }
}

pub(crate) fn reminder(page: &mut Page, asking: bool) {
    let text = match asking {
        true => "Answer with room numbers, or type `cancel`.",
        false => "Type a room's number to move there, `shoot` and some rooms, or `help`.",
    };
    page.say(Tone::Plain, text);
}

pub(crate) fn mistake(page: &mut Page, mistake: &Mistake, cave: &Cave) {
    let text = match mistake {
        Mistake::Unknown(line) => format!("`{line}` is not a command. `help` lists them."),
        Mistake::NotARoom(word) => format!("`{word}` is not a room number."),
        Mistake::NoSuchRoom(number) => {
            format!("There is no room {number}: the rooms are 1 to {}.", cave.size())
        }
        Mistake::OneRoomAtATime => {
            "You can move only one room at a time. For an arrow, start with `shoot`.".into()
        }
        Mistake::Refused(refusal) => {
            let mut sentence = format!("{refusal}.");
            sentence[..1].make_ascii_uppercase();
            sentence
        }
    };
    page.say(Tone::Warning, text);
}

pub(crate) fn events(page: &mut Page, events: &[Event]) {
    let mut previous = None;
    for &event in events {
        let (tone, text) = match event {
            Event::Bumped => (Tone::Danger, "You blunder into the Wumpus, and he wakes!"),
            Event::Snatched => (Tone::Warning, "Giant bats seize you and carry you off!"),
            Event::Missed => (Tone::Plain, "Your arrow misses. Somewhere, the Wumpus stirs."),
            Event::Ended(Ending::Won) => (Tone::Good, "A bellow, and then silence. A hit!"),
            Event::Ended(Ending::Fell) => (Tone::Danger, "There is no floor here. Down you go."),
            Event::Ended(Ending::Eaten) if previous == Some(Event::Bumped) => {
                (Tone::Danger, "He wakes hungry.")
            }
            Event::Ended(Ending::Eaten) => (Tone::Danger, "Heavy feet come down the tunnel."),
            Event::Ended(Ending::ShotSelf) => (Tone::Danger, "The arrow whistles up behind you."),
            Event::Ended(Ending::OutOfArrows) => (Tone::Danger, "Your quiver is empty."),
        };
        if previous == Some(Event::Bumped) && event != Event::Ended(Ending::Eaten) {
            page.say(Tone::Plain, WUMPUS_LEAVES);
        }
        page.say(tone, text);
        previous = Some(event);
    }
    if previous == Some(Event::Bumped) {
        page.say(Tone::Plain, WUMPUS_LEAVES);
    }
}

const WUMPUS_LEAVES: &str = "He lumbers off down a tunnel.";

pub(crate) fn closing(page: &mut Page, reveal: &Reveal, seed: u64) {
    what_was_where(page, reveal);
    page.say(Tone::Faint, format!("To repeat this game: {}", options(reveal.setup, seed)));
    page.gap();
    verdict(page, reveal);
}

pub(crate) fn verdict(page: &mut Page, reveal: &Reveal) {
    let (tone, verdict) = match reveal.ending {
        Ending::Won => (Tone::Good, "You win! You shot the Wumpus"),
        Ending::Fell => (Tone::Danger, "You lose. You fell into a pit"),
        Ending::Eaten => (Tone::Danger, "You lose. The Wumpus ate you"),
        Ending::ShotSelf => (Tone::Danger, "You lose. You shot yourself"),
        Ending::OutOfArrows => (Tone::Danger, "You lose. You ran out of arrows"),
    };
    page.say(tone, format!("{verdict} on turn {}.", reveal.turns));
}

pub(crate) fn offer(page: &mut Page) {
    page.entry("same", 6, "Play the same set-up again.");
    page.entry("new", 6, "Deal a new game in this cave.");
    page.entry("cave", 6, "Choose another cave.");
    page.entry("map", 6, "Draw what was where.");
    page.entry("quit", 6, "Leave.");
}

pub(crate) fn what_was_where(page: &mut Page, reveal: &Reveal) {
    let setup = reveal.setup;
    let wumpus = match (setup.wumpus(), reveal.wumpus) {
        (first, last) if first == last => format!("The Wumpus was in room {last}."),
        (first, last) => format!("The Wumpus began in room {first} and ended in room {last}."),
    };
    page.say(Tone::Plain, wumpus);
    match setup.pits() {
        [] => {}
        [pit] => page.say(Tone::Plain, format!("The pit was in room {pit}.")),
        pits => page.say(Tone::Plain, format!("The pits were in {}.", rooms(pits))),
    }
    if !setup.bats().is_empty() {
        page.say(Tone::Plain, format!("The bats were in {}.", rooms(setup.bats())));
    }
    let (first, last) = (setup.hunter(), reveal.hunter);
    page.say(Tone::Plain, format!("You began in room {first} and ended in room {last}."));
    for (number, flight) in (1..).zip(reveal.flights) {
        page.say(Tone::Plain, format!("Arrow {number} {}.", path(flight)));
    }
}

fn path(Flight { from, aimed, path }: &Flight) -> String {
    if path.is_empty() {
        return format!("found no way out of room {from}");
    }
    let flew = format!("flew from room {from} to {}", joined(path, ", "));
    match aimed.starts_with(path) {
        true => flew,
        false => format!("{flew}, though aimed at {}", joined(aimed, ", ")),
    }
}

/// The options that deal `setup` again, leaving out those that need not be given.
fn options(setup: &Setup, seed: u64) -> String {
    let cave = Classic::matching(setup.cave()).map(|classic| classic.number().to_string());
    let mut options = format!("--cave {} --seed {seed}", cave.as_deref().unwrap_or("FILE"));
    let (stock, usual) = (setup.stock(), Stock::default());
    let counts = [
        ("pits", stock.pits, usual.pits),
        ("bats", stock.bats, usual.bats),
        ("arrows", stock.arrows, usual.arrows),
    ];
    for (name, count, _) in counts.into_iter().filter(|(_, count, usual)| count != usual) {
        options += &format!(" --{name} {count}");
    }
    if Setup::deal(setup.cave(), stock, &Start::default(), seed).as_ref() != Ok(setup) {
        options += &format!(" --start {}", setup.start());
    }
    options
}
