//! Gathers what the web page says of each room, object and rule.

use std::collections::HashMap;

use mudlark_muddl::{
    Behaviour, DemonNoun, Effect, Exit, Id, Object, ObjectId, Outcome, Passage, Placement, Prose,
    Room, Rule, Selector, Slot, Span, TextId, World, printable,
};

use super::Atlas;
use super::entries::{
    Details, ExitEntry, ObjectEntry, RegionEntry, RoomEntry, RuleEntry, WordEntry,
};
use super::page::Point;
use crate::map::caption;
use crate::survey::{destinations_of, effects};

pub(super) fn gather(atlas: &Atlas) -> Details {
    let world = atlas.world;
    let mut clerk = Clerk { world, details: Details::default(), texts: HashMap::new() };
    let word = |name: &str, class| WordEntry { name: printable(name), class, rules: Vec::new() };
    let details = &mut clerk.details;
    details
        .kinds
        .extend(world.kinds().iter().map(|(_, it)| word(&it.name, it.class.map(Id::index))));
    details.classes.extend(world.classes().iter().map(|(_, class)| word(&class.name, None)));
    details
        .lists
        .extend(world.draws().iter().map(|(_, it)| it.rooms.iter().map(|it| it.index()).collect()));
    details.regions.extend(atlas.page.regions.iter().map(|region| RegionEntry {
        name: region.name.clone(),
        corner: region.area.corner,
        size: region.area.size,
    }));
    world.rules().iter().for_each(|(_, rule)| clerk.rule(rule));
    for ((_, room), spot) in world.rooms().iter().zip(&atlas.page.spots) {
        clerk.room(room, spot.region, spot.centre);
    }
    for (_, demon) in world.demons().iter() {
        let slots = [demon.object, demon.instrument].map(|noun| match noun {
            DemonNoun::Class(class) => Passage::Class(class),
            DemonNoun::Kind(kind) => Passage::Kind(kind),
            DemonNoun::None | DemonNoun::Whichever => Passage::Open,
        });
        slots.into_iter().for_each(|noun| clerk.mention(noun, demon.span, "demon"));
    }
    world.objects().iter().for_each(|(id, object)| clerk.object(id, object));
    clerk.details
}

struct Clerk<'a> {
    world: &'a World,
    details: Details,
    /// The position of each text that has been stored, by its address or its book's.
    texts: HashMap<*const str, usize>,
}

impl Clerk<'_> {
    fn text(&mut self, prose: &Prose) -> usize {
        let text = match prose {
            Prose::Flowing(text) | Prose::Verbatim(text) => text,
            Prose::Book(book) => self.world[*book].contents.as_deref().unwrap_or_default(),
        };
        *self.texts.entry(text).or_insert_with(|| {
            self.details.texts.push(text.lines().map(printable).collect::<Vec<_>>().join("\n"));
            self.details.texts.len() - 1
        })
    }

    fn numbered(&mut self, text: Option<TextId>) -> Option<usize> {
        Some(self.text(&self.world[text?].prose))
    }

    fn source(&self, span: Span) -> String {
        printable(&self.world.locate(span).to_string())
    }

    fn room(&mut self, room: &Room, region: usize, centre: Point) {
        let (world, flags) = (self.world, room.flags);
        let mut flags = named([
            (flags.start, "start"),
            (!flags.light, "dark"),
            (flags.death, "death"),
            (flags.sanctuary, "sanctuary"),
            (flags.hideaway, "hideaway"),
            (flags.hide, "hide"),
            (flags.small, "small"),
            (flags.no_look, "nolook"),
            (flags.silent, "silent"),
        ]);
        flags.extend(room.dmove.map(|to| format!("dmove {}", world[to].name)));
        flags.extend(room.chain.iter().map(|to| format!("chain {} {}", to.world, to.room)));
        let forced = room.forced.map(|to| ExitEntry {
            directions: "on arrival".to_owned(),
            to: Some(to.into()),
            ..ExitEntry::default()
        });
        let exits = room.exits.iter().map(|&exit| self.exit(&world[exit]));
        let entry = RoomEntry {
            exits: forced.into_iter().chain(exits).collect(),
            name: printable(&room.name),
            title: caption(room),
            source: self.source(room.span),
            region,
            centre,
            flags,
            text: room.description.as_ref().map(|prose| self.text(prose)),
            fixtures: room.fixtures.iter().map(|object| object.index()).collect(),
        };
        self.details.rooms.push(entry);
    }

    fn exit(&mut self, exit: &Exit) -> ExitEntry {
        let world = self.world;
        self.mention(exit.condition, exit.span, &format!("in {}:", world[exit.from].name));
        let moves = matches!(exit.outcome, Outcome::Move(_));
        let condition = match exit.condition {
            Passage::Open | Passage::Always => String::new(),
            Passage::Unladen => "if carrying no weight".to_owned(),
            Passage::Different => "unless just come from there".to_owned(),
            Passage::Class(it) if moves => format!("if carrying {} at prop 0", world[it].name),
            Passage::Class(it) => format!("if carrying {}", world[it].name),
            Passage::NotClass(it) => format!("unless carrying {} at prop 0", world[it].name),
            Passage::Kind(it) if moves => format!("if {} is at prop 0", world[it].name),
            Passage::Kind(it) => format!("if {} is not at prop 0", world[it].name),
            Passage::NotKind(it) => format!("unless {} is at prop 0", world[it].name),
        };
        let (to, result, text) = match exit.outcome {
            Outcome::Move(to) => (Some(to.into()), String::new(), None),
            Outcome::Text(text) => (None, "blocked".to_owned(), text),
            Outcome::Death { text, .. } => (None, "death".to_owned(), text),
            Outcome::Demon(None) => (None, "blocked".to_owned(), None),
            Outcome::Demon(Some(demon)) => (None, format!("demon {}", world[demon].number), None),
        };
        let names: Vec<_> = exit.directions.iter().map(|&it| world[it].name.as_str()).collect();
        let chance = if exit.lottery.is_empty() { "" } else { "one of " };
        let (directions, source) = (chance.to_owned() + &names.join(", "), self.source(exit.span));
        ExitEntry { directions, condition, to, result, text: self.numbered(text), source }
    }

    /// Files a line that is not an action rule under the class or the object word that it names.
    fn mention(&mut self, named: Passage, span: Span, context: &str) {
        let (number, source) = (self.details.rules.len(), self.source(span));
        let word = match named {
            Passage::Class(it) | Passage::NotClass(it) => &mut self.details.classes[it.index()],
            Passage::Kind(it) | Passage::NotKind(it) => &mut self.details.kinds[it.index()],
            _ => return,
        };
        word.rules.push(number);
        let at = self.world.locate(span);
        let written = if at.text.contains('\t') { at.text } else { at.line_text };
        let line = format!("{context} {}", spaced(written));
        self.details.rules.push(RuleEntry { line, source, texts: Vec::new(), places: Vec::new() });
    }

    fn rule(&mut self, rule: &Rule) {
        let (world, number) = (self.world, self.details.rules.len());
        for slot in [rule.object, rule.instrument] {
            if let Slot::Class(class) = slot {
                self.details.classes[class.index()].rules.push(number);
            }
        }
        if let Selector::Named(object) = rule.selector {
            self.details.kinds[world[object].kind.index()].rules.push(number);
        }
        let mut texts = Vec::new();
        if let Behaviour::Act { steps, .. } = &rule.behaviour {
            texts.extend(steps.iter().flat_map(|step| [step.reply.yes, step.reply.no]));
        }
        texts.extend(effects(rule).map(|effect| match effect {
            Effect::Announce(text) | Effect::Proclaim(text) => *text,
            _ => None,
        }));
        texts.push(rule.broadcast);
        texts.dedup();
        let entry = RuleEntry {
            line: spaced(world.text_of(rule.span)),
            source: self.source(rule.span),
            texts: texts.into_iter().filter_map(|text| self.numbered(text)).collect(),
            places: destinations_of(rule).map(|&place| place.into()).collect(),
        };
        self.details.rules.push(entry);
    }

    fn object(&mut self, id: ObjectId, object: &Object) {
        let flags = object.flags;
        let mut facts = named([
            (object.mobile.is_some(), "mobile"),
            (matches!(object.placement, Placement::Fixed(_)), "fixed"),
            (object.stamina < 0, "begins destroyed"),
            (flags.bright, "bright"),
            (flags.no_get, "noget"),
        ]);
        facts.push(format!("prop {} of 0–{}", object.start_prop, object.max_prop));
        facts.extend((object.weight > 0).then(|| format!("{} g", object.weight)));
        facts.extend((object.stamina > 0).then(|| format!("stamina {}", object.stamina)));
        facts.extend(object.container.map(|it| format!("holds {} g", it.capacity)));
        if object.score_prop <= object.max_prop {
            let value = self.world[object.kind].value;
            facts.push(format!("{value} points at prop {}", object.score_prop));
        }
        let (start, inside) = match object.placement {
            Placement::Loose(place) => (Some(place.into()), None),
            Placement::Inside(container) => (None, Some(container.index())),
            Placement::Fixed(_) => (None, None),
        };
        let described = |prop| Some((prop, self.text(object.description(prop)?)));
        let entry = ObjectEntry {
            descriptions: (0..=object.max_prop).filter_map(described).collect(),
            label: printable(&self.world.object_label(id)),
            source: self.source(object.span),
            kind: object.kind.index(),
            facts,
            start,
            inside,
        };
        self.details.objects.push(entry);
    }
}

fn named<const N: usize>(flags: [(bool, &str); N]) -> Vec<String> {
    flags.into_iter().filter(|(is_set, _)| *is_set).map(|(_, name)| name.to_owned()).collect()
}

/// A source line with one space between its fields.
fn spaced(line: &str) -> String {
    printable(&line.split_whitespace().collect::<Vec<_>>().join(" "))
}
