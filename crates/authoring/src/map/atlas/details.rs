//! Gathers what the web page says of each room, object and rule.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::io::{self, Write};
use std::iter;

use mudlark_map::caption;
use mudlark_muddl::{
    ClassId, Demon, DemonId, Destination, Effect, Id, KindId, Meaning, Object, ObjectId, Outcome,
    Placement, Prose, RoomId, Rule, TextId, World, printable,
};
use mudlark_text::printable_lines;

use super::entries::{
    DemonEntry, Details, ExitEntry, ObjectEntry, Piece, RoomEntry, RuleEntry, Stream, WordEntry,
    Words,
};
use super::mentions::{Mentions, SourceLine};
use super::names::capitalised;
use super::page::{Frame, Rectangle, extent, pixels};
use super::{Atlas, played};
use crate::debug::terms;
use crate::plain::objects::{self, Sight};
use crate::plain::ways::{self, Danger, Way};
use crate::plain::{Index, Link, Phrase, rules};
use crate::queries::{destinations_of, effects};
use crate::source::{place, spaced};

/// Of a demon's rules.
const MOST_LISTED: usize = 20;

/// Writes the [`Details`] as JSON.
pub(super) fn write(atlas: &Atlas, out: impl Write) -> io::Result<()> {
    let (world, index) = (atlas.world, &atlas.index);
    let joined = atlas.edges.iter().filter_map(|edge| Some((edge.from, edge.to?))).collect();
    let (texts, positions) = Default::default();
    let builder = EntryBuilder { atlas, world, index, joined, texts, positions };
    let Mentions { lines, classes, kinds } = Mentions::new(world);
    let mut class_words = world.classes().map(|_, _| Vec::new());
    let mut kind_words = world.kinds().map(|_, _| Vec::new());
    for (_, word) in world.words().iter().filter(|(_, word)| word.synonym_of.is_some()) {
        match word.meaning {
            Meaning::Class(class) => class_words[class].push(printable(&word.spelling)),
            Meaning::Kind(kind) => kind_words[kind].push(printable(&word.spelling)),
            _ => {}
        }
    }
    for (id, kind) in world.kinds().iter().filter(|(_, kind)| kind.shown.is_some()) {
        let shown = printable(world.shown_name(id));
        kind_words[id].retain(|word| *word != shown);
        kind_words[id].extend((*kind.name != shown).then_some(shown));
    }
    let word = |name, class: Option<ClassId>, synonyms: &Vec<_>, rules: &Vec<_>| {
        let (name, class) = (printable(name), class.map(Id::index));
        WordEntry { name, class, synonyms: synonyms.clone(), rules: rules.clone() }
    };
    let class_of = |kind: KindId| world[kind].class.filter(|_| !objects::is_alone(world, kind));
    let mut class_names = world.classes().map(|id, _| index.written(&world[id].name));
    // With no name, a class that the loader made for one thing is never found.
    for kind in world.kinds().ids().filter(|&it| objects::is_alone(world, it)) {
        world[kind].class.into_iter().for_each(|class| class_names[class] = "");
    }
    let kinds =
        kinds.iter().map(|(id, it)| word(&world[id].name, class_of(id), &kind_words[id], it));
    let classes = classes.iter().map(|(id, it)| word(class_names[id], None, &class_words[id], it));
    let texts = iter::once_with(|| builder.texts.take()).flatten();
    let lists = world.draws().iter().map(|(_, list)| &list.rooms);
    let details = Details {
        regions: regions(atlas),
        hues: &atlas.hues,
        layers: &atlas.page.layers,
        rooms: Stream::of(world.rooms().ids().map(|room| builder.room(room))),
        objects: Stream::of(world.objects().iter().map(|(id, object)| builder.object(id, object))),
        kinds: Stream::of(kinds),
        classes: Stream::of(classes),
        rules: Stream::of(lines.iter().map(|&line| builder.mention(line))),
        demons: Stream::of(world.demons().iter().map(|(id, demon)| builder.demon(id, demon))),
        texts: Stream::of(texts.map(printable_lines)),
        lists: Stream::of(lists.map(|rooms| rooms.iter().map(|room| room.index()).collect())),
        routes: atlas.playable.and_then(|world| played::routes(atlas, world)),
    };
    Ok(serde_json::to_writer(out, &details)?)
}

fn regions(atlas: &Atlas) -> Vec<Frame> {
    let mut levels = vec![BTreeMap::<_, Vec<_>>::new(); atlas.region_names.len()];
    for (_, it) in atlas.page.shown() {
        levels[it.region].entry(it.level).or_default().push(it.cell);
    }
    let frame = |(name, levels): (&String, BTreeMap<_, Vec<_>>)| {
        let cells = levels.into_values().max_by_key(Vec::len).unwrap_or_default();
        let (corner, size) = extent(cells.into_iter());
        Frame {
            name: printable(name),
            area: Rectangle { corner: pixels(corner), size: pixels(size) },
        }
    };
    atlas.region_names.iter().zip(levels).map(frame).collect()
}

struct EntryBuilder<'a> {
    atlas: &'a Atlas<'a>,
    world: &'a World,
    index: &'a Index<'a>,
    /// The ends of each edge.
    joined: HashSet<(usize, usize)>,
    /// Those that have been referred to.
    texts: RefCell<Vec<&'a str>>,
    /// The position of each of them, by its address or its book's.
    positions: RefCell<HashMap<*const str, usize>>,
}

impl<'a> EntryBuilder<'a> {
    fn text(&self, prose: &'a Prose) -> usize {
        let text = match prose {
            Prose::Flowing(text) => self.world.mended(text),
            Prose::Verbatim(text) => text,
            Prose::Book(book) => self.world[*book].contents.as_deref().unwrap_or_default(),
        };
        *self.positions.borrow_mut().entry(text).or_insert_with(|| {
            let mut texts = self.texts.borrow_mut();
            texts.push(text);
            texts.len() - 1
        })
    }

    fn numbered(&self, text: Option<TextId>) -> Option<usize> {
        Some(self.text(&self.world[text?].prose))
    }

    fn words(&self, phrase: &Phrase) -> Words {
        let piece = |(words, link): (&str, _)| {
            let (list, position) = match link {
                None => return Piece::Plain(words.to_owned()),
                Some(Link::Room(it)) => ("room", it.index()),
                Some(Link::List(it)) => ("list", it.index()),
                Some(Link::Object(it)) => ("object", it.index()),
                Some(Link::Kind(it)) => ("kind", it.index()),
                Some(Link::Class(it)) => ("class", it.index()),
                Some(Link::Demon(it)) => ("demon", it.index()),
                Some(Link::Text(it)) => ("text", self.text(&self.world[it].prose)),
            };
            Piece::Linked(words.to_owned(), list, position)
        };
        phrase.pieces().map(piece).collect()
    }

    fn room(&self, id: RoomId) -> RoomEntry<'_> {
        let (world, room) = (self.world, &self.world[id]);
        let (flags, position) = (room.flags, self.atlas.page.positions[id.index()]);
        let proof = self.atlas.cut_off[id.index()].as_deref().map(printable);
        let flags = [
            (flags.start, "start"),
            (!flags.light, "dark"),
            (flags.death, "death"),
            (flags.sanctuary, "sanctuary"),
            (flags.hideaway, "hideaway"),
            (flags.hide, "hide"),
            (flags.small, "small"),
            (flags.no_look, "nolook"),
            (flags.silent, "silent"),
            (proof.is_some(), "unreachable"),
        ];
        let mut flags: Vec<_> = named(flags).map(str::to_owned).collect();
        flags.extend(room.dmove.map(|to| format!("dmove {}", world[to].name)));
        flags.extend(room.chain.iter().map(|to| format!("chain {} {}", to.world, to.room)));
        let forced = room.forced.map(|to| {
            let danger = Danger::of_arrival(self.index, to);
            ExitEntry {
                directions: "on arrival".to_owned(),
                to: Some(to.into()),
                does: self.words(&ways::forced(self.index, to)),
                marks: marks_of(danger).collect(),
                ..ExitEntry::default()
            }
        });
        // `elsewhere` is not meant to have the directions that other exits take.
        let is_meant = |way: &Way| {
            way.is_live()
                || !world.text_of(world[way.exit].directions_span).eq_ignore_ascii_case("elsewhere")
        };
        let exits =
            ways::of_room(self.index, id).into_iter().filter(is_meant).map(|way| self.exit(&way));
        let mut fixtures: Vec<_> = room.fixtures.iter().map(|object| object.index()).collect();
        fixtures.dedup();
        RoomEntry {
            exits: Stream::of(forced.into_iter().chain(exits)),
            name: printable(&room.name),
            title: caption(room),
            label: self.index.room_label(id),
            source: place(world, room.span),
            region: position.region,
            centre: position.group.map(|_| position.centre),
            flags,
            text: room.description.as_ref().map(|prose| self.text(prose)),
            fixtures,
            proof,
            hides: objects::hides_objects(world, id),
            notes: ways::notes(self.index, id).iter().map(|note| self.words(note)).collect(),
        }
    }

    fn exit(&self, way: &Way) -> ExitEntry {
        let (world, exit) = (self.world, &self.world[way.exit]);
        let (result, text) = match exit.outcome {
            Outcome::Death { text, .. } => ("death".to_owned(), text),
            _ if way.danger == Danger::Fatal => ("death".to_owned(), None),
            Outcome::Move(_) => (String::new(), None),
            Outcome::Text(text) => ("blocked".to_owned(), text),
            Outcome::Demon(None) => ("blocked".to_owned(), None),
            Outcome::Demon(Some(demon)) => (format!("demon {}", world[demon].number), None),
        };
        let is_one_way = matches!(way.places[..], [Destination::Room(to)]
            if way.danger != Danger::Fatal && !self.joined.contains(&(to.index(), exit.from.index())));
        let marks = [
            (!way.is_live(), "not for players"),
            (way.is_live() && is_one_way, "one way"),
            (way.is_random(world), "by chance"),
            (way.is_live() && way.is_conditional(world), "conditional"),
        ];
        let names: Vec<_> = way.directions.iter().map(|&it| &*world[it].name).collect();
        let typed = names.iter().find(|name| !name.starts_with('$')).map(|name| printable(name));
        let chance = if exit.lottery.len() > 1 { "one of " } else { "" };
        let condition = way.condition(self.index);
        ExitEntry {
            directions: printable(&format!("{chance}{}", names.join(", "))),
            condition: condition.to_string(),
            to: way.places.first().map(|&place| place.into()),
            result,
            text: self.numbered(text),
            source: place(world, exit.span),
            when: self.words(&condition),
            does: self.words(&way.result(self.index)),
            marks: marks_of(way.danger).chain(named(marks)).collect(),
            step: typed.zip(way.end(world).map(Id::index)),
        }
    }

    fn mention(&self, mention: SourceLine) -> RuleEntry {
        let world = self.world;
        let (span, context, from, does) = match mention {
            SourceLine::Rule(rule) => return self.rule(&world[rule]),
            SourceLine::Exit(it) => {
                let from = world[it].from;
                (
                    world[it].span,
                    format!("in {}:", world[from].name),
                    Some(from.index()),
                    Vec::new(),
                )
            }
            SourceLine::Demon(it) => (
                world[it].span,
                if self.index.is_modern() { String::new() } else { "demon".to_owned() },
                None,
                self.words(&rules::demon(self.index, it)),
            ),
        };
        let at = world.locate(span);
        let written = if at.text.contains('\t') { at.text } else { at.line_text };
        let (line, source) = (format!("{context} {}", spaced(written)), place(world, span));
        RuleEntry { line, source, from, does, ..RuleEntry::default() }
    }

    fn rule(&self, rule: &Rule) -> RuleEntry {
        let replies = rule.steps().iter().flat_map(|step| [step.reply.yes, step.reply.no]);
        let mut texts: Vec<_> = replies.collect();
        texts.extend(effects(rule).map(|effect| match effect {
            Effect::Announce(text) | Effect::Proclaim(text) => *text,
            _ => None,
        }));
        texts.push(rule.broadcast);
        texts.dedup();
        RuleEntry {
            line: spaced(self.world.text_of(rule.span)),
            source: place(self.world, rule.span),
            texts: texts.into_iter().filter_map(|text| self.numbered(text)).collect(),
            places: destinations_of(rule).map(|&place| place.into()).collect(),
            command: self.words(&rules::command(self.index, rule)),
            does: self.words(&rules::function(self.index, rule)),
            from: None,
        }
    }

    fn demon(&self, id: DemonId, demon: &Demon) -> DemonEntry {
        let own = self.world[demon.verb].rules.iter();
        DemonEntry {
            title: capitalised(&rules::demon_name(self.index, Some(id)).to_string()),
            number: demon.number,
            source: place(self.world, demon.span),
            does: self.words(&rules::demon(self.index, id)),
            rules: own.take(MOST_LISTED).map(|rule| rule.index()).collect(),
        }
    }

    fn object(&self, id: ObjectId, object: &'a Object) -> ObjectEntry {
        let (start, inside) = match object.placement {
            Placement::Loose(place) => (Some(place.into()), None),
            Placement::Inside(container) => (None, Some(container.index())),
            Placement::Fixed(_) => (None, None),
        };
        let described = |prop| Some((prop, self.text(object.description(prop)?)));
        ObjectEntry {
            descriptions: (0..=object.max_prop.max(object.start_prop))
                .filter_map(described)
                .collect(),
            label: printable(&terms::object(self.world, id)),
            source: place(self.world, object.span),
            kind: object.kind.index(),
            facts: objects::facts(self.world, id),
            start,
            inside,
            states: object.states.iter().map(|name| printable(name)).collect(),
            prop: object.start_prop,
            sight: match objects::sight(self.world, id) {
                Sight::Shown => "shown",
                Sight::Changing => "changing",
                Sight::Unseen => "unseen",
                Sight::Absent => "absent",
            },
            beginning: self.words(&objects::beginning(self.index, id)),
        }
    }
}

fn marks_of(danger: Danger) -> impl Iterator<Item = &'static str> {
    named([(danger == Danger::Fatal, "fatal"), (danger == Danger::Possible, "may be fatal")])
}

fn named<const N: usize>(flags: [(bool, &str); N]) -> impl Iterator<Item = &str> {
    flags.into_iter().filter(|(is_set, _)| *is_set).map(|(_, name)| name)
}
