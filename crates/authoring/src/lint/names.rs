//! Words that hide one another, and names that are the same in the six characters that count.

use std::collections::{HashMap, HashSet};

use mudlark_muddl::{Meaning, Outcome, Prose, RoomId, Span, Word};

use super::{Lint, Linter};
use crate::survey::{home_rooms, rooms_in, rooms_named_by};

impl Linter<'_> {
    pub(super) fn words(&mut self) {
        let world = self.world;
        for (_, word) in world.words().iter() {
            let Some(hidden) = word.hides.map(|id| &world[id]) else { continue };
            let is_harmless = match (hidden.meaning, word.meaning) {
                // The usual way to give one object rules of its own.
                (Meaning::Class(class), Meaning::Kind(kind)) => world[kind].class == Some(class),
                (Meaning::Level(_), Meaning::Level(_)) => true,
                // The 1984 dialect makes its `.shout` verb so.
                (Meaning::Verb(_), Meaning::Particle(_)) if hidden.span == word.span => true,
                (old, new) => old == new,
            };
            if !is_harmless {
                let (spelling, old, new) = (&word.spelling, sort(hidden), sort(word));
                let message = format!("the {old} `{spelling}` is hidden by a later {new}");
                let finding = Lint::HiddenWord.about(spelling, message).at(hidden.span, "");
                let finding = finding.at(word.span, "players who type it get this meaning");
                self.report(finding.help("rename or remove one of them"));
            }
        }
    }

    pub(super) fn short_names(&mut self) {
        let world = self.world;
        let mut users: Vec<(Span, Vec<RoomId>)> = Vec::new();
        for (_, exit) in world.exits().iter() {
            let mut rooms = vec![exit.from];
            if let Outcome::Move(destination) = &exit.outcome {
                rooms.extend(rooms_in(world, destination).iter().take(MOST_CHECKED));
            }
            users.push((exit.span, rooms));
        }
        for (_, rule) in world.rules().iter() {
            users.push((rule.span, rooms_named_by(world, rule).take(MOST_CHECKED).collect()));
        }
        users.extend(world.rooms().iter().filter_map(|(_, it)| Some((it.span, vec![it.dmove?]))));
        for (_, object) in world.objects().iter() {
            let rooms = home_rooms(world, object);
            users.push((object.span, rooms.iter().copied().take(MOST_CHECKED).collect()));
        }
        for (span, rooms) in users {
            self.spellings(span, &rooms);
        }
        self.shared_books();
    }

    /// Looks on a line for a name that means one of `rooms` but is not spelt as it was declared.
    fn spellings(&mut self, span: Span, rooms: &[RoomId]) {
        let world = self.world;
        let line = world.locate(span).line_text.split(';').next().unwrap_or_default();
        let names = line.split(|it: char| !it.is_alphanumeric() && it != '.' && it != '$');
        for name in names.filter(|name| name.len() >= 6) {
            let Some(room) = world.room_named(name).filter(|it| rooms.contains(it)) else {
                continue;
            };
            let declared = world.text_of(world[room].span);
            let name = name.to_lowercase();
            if !declared.eq_ignore_ascii_case(&name) && world.word(&name).is_none() {
                let message = format!("`{name}` means `{declared}`, as only six characters count");
                let finding = Lint::NameCollision.about(&name, message).at(span, "");
                let help = format!("write `{declared}`, or give the room meant a name of its own");
                self.report(finding.at(world[room].span, "declared here").help(help));
            }
        }
    }

    fn shared_books(&mut self) {
        let world = self.world;
        let (mut owners, mut reported) = (HashMap::new(), HashSet::new());
        for (_, object) in world.objects().iter() {
            for prose in (0..=object.max_prop).filter_map(|prop| object.description(prop)) {
                let Prose::Book(book) = prose else { continue };
                let owner = *owners.entry(*book).or_insert(object);
                let (name, file) = (&object.name, world[*book].name.to_uppercase());
                let is_own = name.starts_with(&world[*book].name);
                if is_own && owner.name != *name && reported.insert(name) {
                    let message = format!("`{name}` and `{}` both read {file}.DBA", owner.name);
                    let finding = Lint::NameCollision.about(name, message).at(object.span, "");
                    let help = "make the words differ within their first six characters";
                    self.report(finding.at(owner.span, "").help(help));
                }
            }
        }
    }
}

/// How many of the rooms on one line are checked. A list may be shared by any number of lines.
const MOST_CHECKED: usize = 100;

fn sort(word: &Word) -> &'static str {
    match word.meaning {
        _ if word.synonym_of.is_some() => "synonym",
        Meaning::Class(_) => "class",
        Meaning::Kind(_) => "object word",
        Meaning::Verb(_) => "verb",
        Meaning::Direction(_) => "motion word",
        Meaning::Level(_) => "title",
        Meaning::Particle(_) => "special word",
    }
}
