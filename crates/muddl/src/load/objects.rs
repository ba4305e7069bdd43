//! The `*objects` section.

use std::sync::Arc;

use super::Loader;
use super::descriptions::{DESCRIPTION, Described};
use super::expect::{Form, HALF_WORD, PROPS};
use super::fields::{Fields, Shape, Token};
use super::headings::Heading;
use super::lines::Line;
use super::sections::Section;
use crate::code::Code;
use crate::diagnostic::quoted;
use crate::{
    Container, Destination, Id, KindId, LibertyKind, Meaning, Mobile, Object, ObjectFlags,
    ObjectId, Placement, Span,
};

const FLAGS: [&str; 8] =
    ["bright", "noget", "noit", "nosummon", "contains", "transparent", "opened", "disguised"];

const OBJECT: Form = Form(
    "an object starts: WORD [SPEED INSTINCT MEETING] PLACE... START MAX SCORE [STAMINA] [FLAG...]",
);

impl<'a> Loader<'a> {
    pub(super) fn objects(&mut self, mut section: Section<'a>) {
        self.end_of(section.arguments);
        // The weight of each object with what has been put in it so far.
        let mut laden = Vec::new();
        let (mut current, mut any_header) = (None, false);
        while let Some(line) = section.lines.next() {
            let is_description = line.text.starts_with(|first: char| first.is_ascii_digit())
                && line.fields().next().is_some_and(|first| first.number().is_some());
            if is_description && any_header {
                self.description(current, line, &mut section.lines);
            } else if line.is_indented() {
                let message = "this text belongs to no description";
                self.report.add_error(Code::Indentation, line.span(), message, DESCRIPTION.0);
                section.lines.skip_continuations();
            } else if any_header && reads_as_a_sentence(line) {
                self.lost_tab(line);
                section.lines.skip_continuations();
            } else {
                any_header = true;
                self.enlist(current.take());
                current = self.object(line.fields(), &mut laden);
            }
        }
        self.enlist(current);
        let objects = &self.world.objects;
        self.world.census.objects = objects.len();
        self.world.census.mobiles = objects.iter().filter(|(_, it)| it.mobile.is_some()).count();
    }

    /// Adds an object to its kind, once its descriptions can no longer copy from an earlier one.
    fn enlist(&mut self, described: Option<Described>) {
        if let Some(Described { id, .. }) = described {
            self.world.kinds[self.world.objects[id].kind].instances.push(id);
        }
    }

    fn object(&mut self, mut fields: Fields<'a>, laden: &mut Vec<u32>) -> Option<Described> {
        let word = self.name_in(&mut fields, OBJECT.field("an object word"));
        let Some((word, kind)) = word.and_then(|word| Some((word, self.kind(word)?))) else {
            self.partial.insert(Heading::Objects);
            return None;
        };
        let Some((object, max_prop)) = self.header(word, kind, fields, laden) else {
            self.excused_kinds.insert(kind);
            return None;
        };
        if let Placement::Inside(container) = object.placement {
            let load = &mut laden[container.index()];
            *load = (*load + object.weight) & HALF_WORD;
        }
        laden.push(object.weight);
        Some(Described { id: self.world.objects.push(object), max_prop })
    }

    fn header(
        &mut self,
        word: Token<'a>,
        kind: KindId,
        mut fields: Fields<'a>,
        laden: &[u32],
    ) -> Option<(Object, u64)> {
        let has_speed = fields.peek().is_some_and(|token| token.number().is_some());
        let mobile = if has_speed { Some(self.mobile(&mut fields)?) } else { None };
        let placement = self.placement(&mut fields, has_speed)?;
        let start = self.prop_in(&mut fields, OBJECT.field("the starting prop"))?;
        let max = self.prop_in(&mut fields, OBJECT.field("the highest prop"))?;
        let (score, _) = self.number_in(&mut fields, OBJECT.field("the scoring prop"))?;
        let inherited = self.reference_instance(kind).map(|earlier| laden[earlier.index()]);
        let name = &self.world.kinds[kind].name;
        let mut object = Object {
            span: word.span,
            kind,
            name: if word.is(name) { Arc::clone(name) } else { word.folded().into() },
            placement: Placement::Fixed(Box::default()),
            start_prop: (start.unsigned_abs() % PROPS) as u8,
            max_prop: (max.unsigned_abs() % PROPS) as u8,
            score_prop: score.rem_euclid(PROPS as i64) as u8,
            random: max < 0,
            stamina: if start < 0 { -1 } else { 0 },
            weight: inherited.unwrap_or(self.world.kinds[kind].weight),
            flags: ObjectFlags::default(),
            mobile,
            container: None,
            descriptions: Box::default(),
        };
        self.object_flags(&mut object, fields)?;
        object.placement = placement?;
        Some((object, max.unsigned_abs()))
    }

    /// The instance that a kind's word stands for at this point in the section.
    fn reference_instance(&self, kind: KindId) -> Option<ObjectId> {
        let instances = &self.world.kinds[kind].instances;
        if self.is_1984() { instances.first() } else { instances.last() }.copied()
    }

    pub(super) fn no_instance<T>(&mut self, kind: KindId, span: Span) -> Option<T> {
        if self.partial.contains(&Heading::Objects) || self.excused_kinds.contains(&kind) {
            return None;
        }
        let name = quoted(&self.world.kinds[kind].name);
        let note = self.note_unknown(Code::NoInstance, name.clone())?;
        let message = format!("there is no instance of {name} for this to mean");
        let help = format!("add one to `*objects`, above any object that names it{note}");
        self.report.error(Code::NoInstance, span, message, help)
    }

    fn mobile(&mut self, fields: &mut Fields<'a>) -> Option<Mobile> {
        let speed = self.bounded(fields, OBJECT.field("a mobile's speed"), -1..=i32::MAX)?;
        let mut demon = |field| {
            let (number, span) = self.number_in(fields, OBJECT.field(field))?;
            let number = self.half_word(number, span);
            Some(self.demon(number, span))
        };
        let instinct = demon("a mobile's instinct demon")?;
        Some(Mobile { speed, instinct, meeting: demon("a mobile's meeting demon")? })
    }

    /// The outer `None` means that the line cannot be read on; the inner, that a name is unknown.
    fn placement(&mut self, fields: &mut Fields<'a>, is_mobile: bool) -> Option<Option<Placement>> {
        let first = self.any(fields, OBJECT.field("a place"))?;
        let is_container = |word: super::names::Declarations| {
            matches!(self.world.words[word.newest].meaning, Meaning::Kind(_))
        };
        let is_inside = first.shape == Shape::Name
            && self.find_room(first).is_none()
            && self.known(first).is_some_and(is_container);
        let place = if is_inside {
            self.container(first).map(Placement::Inside)
        } else if first.shape == Shape::Name && self.may_be_a_lost_word(first) {
            None
        } else {
            self.destination(first, fields, OBJECT.field("a place"))?.map(Placement::Loose)
        };
        let is_list = first.shape != Shape::Name;
        if is_list && is_mobile {
            let (span, message) =
                (fields.since(first.span), "a mobile cannot start in a list of rooms");
            return self.report.error(Code::BadPlace, span, message, "name one room");
        }
        let Some(second) = fields.peek().filter(|next| next.number().is_none()) else {
            return Some(place);
        };
        if is_inside || is_list || second.shape != Shape::Name {
            let message = "an object in a container or in a list of rooms can have no other place";
            return self.report.error(Code::BadPlace, second.span, message, "keep only one place");
        }
        let names = std::iter::from_fn(|| fields.take_if(|shape| shape == Shape::Name));
        let mut rooms: Vec<_> = names.map(|name| self.room(name)).collect();
        let Some(Placement::Loose(Destination::Room(room))) = place else { return Some(None) };
        rooms.insert(0, Some(room));
        Some(rooms.into_iter().collect::<Option<_>>().map(Placement::Fixed))
    }

    /// Whether a place that is no room may be a container whose declaration was not read.
    fn may_be_a_lost_word(&self, name: Token<'a>) -> bool {
        self.find_room(name).is_none()
            && (self.partial.contains(&Heading::Vocabulary) || self.names.is_excused(name))
    }

    fn container(&mut self, word: Token<'a>) -> Option<ObjectId> {
        let id = self.earlier_instance(word)?;
        let object = &self.world.objects[id];
        if object.container.is_some() {
            return Some(id);
        }
        if self.excused_kinds.contains(&object.kind) || self.partial.contains(&Heading::Objects) {
            return None;
        }
        let message = format!("{} is not a container", word.quoted());
        let help = "add `contains` and a capacity in grams to its entry";
        self.note_unknown(Code::BadPlace, word.folded().into_owned())?;
        self.report.error(Code::BadPlace, word.span, message, help)
    }

    pub(super) fn earlier_instance(&mut self, word: Token<'a>) -> Option<ObjectId> {
        let kind = self.kind_or_synonym(word)?;
        self.reference_instance(kind).or_else(|| self.no_instance(kind, word.span))
    }

    fn object_flags(&mut self, object: &mut Object, mut fields: Fields<'a>) -> Option<()> {
        let mut container =
            Container { capacity: 0, transparent: false, opened: false, disguised: false };
        let (mut contains, mut premature) = (false, None);
        while let Some(flag) = self.optional(&mut fields) {
            if let Some(stamina) = flag.number() {
                object.stamina = stamina.clamp(-1_000_000_000, 1_000_000_000) as i32;
                continue;
            }
            let name = flag.folded();
            if !contains && matches!(name.as_ref(), "transparent" | "opened" | "disguised") {
                premature = Some(flag);
            }
            match name.as_ref() {
                "bright" => object.flags.bright = true,
                "noget" => object.flags.no_get = true,
                "noit" => object.flags.no_it = true,
                "nosummon" => object.flags.no_summon = true,
                "transparent" => container.transparent = true,
                "opened" => container.opened = true,
                "disguised" => container.disguised = true,
                "contains" => {
                    let (grams, span) =
                        self.number_in(&mut fields, OBJECT.field("a capacity in grams"))?;
                    (contains, container.capacity) = (true, self.half_word(grams, span));
                }
                _ => {
                    self.unknown_keyword(flag, "an object's flag", &FLAGS);
                    return None;
                }
            }
        }
        object.container = contains.then_some(container);
        let Some(flag) = premature else { return Some(()) };
        if !contains {
            let message = format!("only a container can be {}", flag.quoted());
            let help = "put `contains` and a capacity in grams before it";
            return self.report.error(Code::MissingField, flag.span, message, help);
        }
        self.take_liberty(LibertyKind::FlagOrder, flag.span);
        Some(())
    }
}

/// Whether a line in column 1 is part of a description, as a header has numbers and no spaces.
fn reads_as_a_sentence(line: Line<'_>) -> bool {
    !line.text.contains('\t') && line.fields().filter(|it| it.number().is_some()).count() < 2
}
