//! The `*travel` section.

use super::expect::Form;
use super::fields::{Fields, Shape, Token};
use super::headings::Heading;
use super::lines::Line;
use super::names::Sort;
use super::rooms::ROOM_FLAGS;
use super::rules::is_function;
use super::sections::Section;
use super::{Fault, Loader};
use crate::code::Code;
use crate::{
    Destination, DirectionId, Exit, Few, LibertyKind, Meaning, Outcome, Passage, RoomId, Span,
    Table,
};

const LINE: Form = Form(
    "a travel line is: CONDITION ROOM DIRECTION..., where the condition `n` always holds; \
     or TEXT DIRECTION...",
);

/// How far the section has been read.
struct Progress {
    /// The room whose block is open, unless it is unknown.
    room: Option<RoomId>,
    /// Where each room's block begins.
    blocks: Table<RoomId, Option<Span>>,
    /// A block that replaces another, and that other.
    repeats: Vec<(Span, Span)>,
    /// Whether a block's room is in doubt, so that no room can be said to lack one.
    in_doubt: bool,
    /// The latest destination, which is where a `dd` line takes a mobile.
    destination: Option<Destination>,
}

impl<'a> Loader<'a> {
    pub(super) fn travel(&mut self, mut section: Section<'a>) {
        let mut fields = section.arguments(|shape| shape == Shape::Name);
        let form = Form("write `*travel VERB`, naming the verb that a bare direction invokes");
        if let Some(verb) = self.word_in(&mut fields, form.field("a verb")) {
            self.world.travel_verb = self.verb(verb).unwrap_or(self.world.travel_verb);
            self.end_of(fields);
        }
        let mut progress = Progress {
            room: None,
            blocks: self.world.rooms.map(|_, _| None),
            repeats: Vec::new(),
            in_doubt: false,
            destination: None,
        };
        for (index, line) in section.lines.enumerate() {
            let mut fields = line.fields();
            if !line.is_indented() {
                if self.open_block(line, &mut fields, &mut progress).is_none() {
                    continue;
                }
            } else if index == 0 {
                let (message, help) =
                    ("this line belongs to no room", "start it with a room's name");
                self.report.add_error(Code::Indentation, line.span(), message, help);
                progress.in_doubt = true;
            } else if line.after_gap {
                self.take_liberty(LibertyKind::SplitEntry, line.span());
            }
            self.world.census.exits += 1;
            self.travel_line(fields, &mut progress);
        }
        self.check_blocks(&progress);
    }

    /// Takes the room's name from a line in column 1. Returns `None` if no more is to be read.
    fn open_block(
        &mut self,
        line: Line<'a>,
        fields: &mut Fields<'a>,
        progress: &mut Progress,
    ) -> Option<()> {
        let name = self.any(fields, LINE.field("a room's name"))?;
        if self.find_room(name).is_none() && self.starts_a_line(name, *fields) {
            if !self.partial.contains(&Heading::Rooms) {
                self.lost_tab(line);
            }
            progress.in_doubt |= progress.room.is_none();
            return None;
        }
        progress.room = self.room(name);
        match progress.room {
            Some(room) => {
                if let Some(earlier) = progress.blocks[room].replace(name.span) {
                    progress.repeats.push((name.span, earlier));
                    self.world.rooms[room].exits = Few::default();
                }
            }
            None => progress.in_doubt = true,
        }
        if fields.peek().is_none() {
            self.take_liberty(LibertyKind::EmptyTravelBlock, name.span);
            return None;
        }
        Some(())
    }

    /// Whether `first`, which is no room, is a condition and not the misspelt name of a block.
    fn starts_a_line(&self, first: Token<'a>, mut rest: Fields<'a>) -> bool {
        let is_keyword = |token: Token<'_>| {
            ["n", "none", "e", "empty", "d", "different", "dd", "f", "forced"]
                .iter()
                .any(|it| token.is(it))
        };
        let leads_to_a_room = |second| !is_keyword(second) && self.find_room(second).is_some();
        first.shape != Shape::Name
            || is_keyword(first)
            || self.known(first).is_some() && rest.next().is_some_and(leads_to_a_room)
    }

    fn travel_line(&mut self, mut fields: Fields<'a>, progress: &mut Progress) -> Option<()> {
        let first = self.any(&mut fields, LINE.field("a condition"))?;
        if first.is("f") || first.is("forced") {
            let token = self.any(&mut fields, LINE.field("a room"))?;
            let forced = self.destination(token, &mut fields, LINE.field("a room"))?;
            self.world.rooms[progress.room?].forced = forced;
            self.end_of(fields);
            return Some(());
        }
        let meaning = self.condition_and_outcome(first, &mut fields, progress)?;
        let start = fields.peek().map_or(fields.here(), |token| token.span);
        let (directions, lottery, end) = self.directions(&mut fields)?;
        let ((condition, outcome), from) = (meaning?, progress.room?);
        let directions_span = if end.end > start.start { start.to(end) } else { end };
        let span = first.span.to(end);
        let exit = Exit { span, from, condition, outcome, directions, lottery, directions_span };
        let id = self.world.exits.push(exit);
        self.world.rooms[from].exits.push(id);
        Some(())
    }

    /// The outer `None` means that the line cannot be read on; the inner, that a name is unknown.
    fn condition_and_outcome(
        &mut self,
        first: Token<'a>,
        fields: &mut Fields<'a>,
        progress: &mut Progress,
    ) -> Option<Option<(Passage, Outcome)>> {
        if let Some(number) = first.number() {
            let size = self.half_word(number.abs(), first.span);
            let outcome = match number {
                ..0 => Outcome::Demon(self.demon(size, first.span)),
                _ => Outcome::Text(self.text(size, first.span)),
            };
            return Some(Some((Passage::Always, outcome)));
        }
        if first.is("dd") {
            let (number, span) = self.number_in(fields, LINE.field("a text's number"))?;
            let number = self.half_word(number, span);
            let death =
                Outcome::Death { text: self.text(number, span), mobiles: progress.destination };
            return Some(Some((Passage::Always, death)));
        }
        let condition = self.condition(first, fields)?;
        let token = self.any(fields, LINE.field("a room or a text's number"))?;
        let outcome = match (token.number(), condition) {
            (Some(_), Some(Passage::Open | Passage::Unladen | Passage::Different)) => {
                let message = format!("the condition {} needs a room, not a text", first.quoted());
                let help = "for a text that always shows, leave the condition out";
                return self.report.error(Code::WrongField, token.span, message, help);
            }
            (Some(number), _) => {
                let number = self.half_word(number, token.span);
                Some(Outcome::Text(self.text(number, token.span)))
            }
            (None, _) => {
                let destination = self.destination(token, fields, LINE.field("a room"))?;
                progress.destination = destination;
                destination.map(Outcome::Move)
            }
        };
        Some(condition.zip(outcome))
    }

    fn condition(&mut self, first: Token<'a>, fields: &mut Fields<'a>) -> Option<Option<Passage>> {
        let is_negated = first.shape == Shape::Mark(b'~');
        let wanted = LINE.field("a condition");
        let token = if is_negated { self.name_in(fields, wanted)? } else { first };
        let name = token.folded();
        match name.as_ref() {
            _ if token.shape != Shape::Name => return self.wrong_field(token, wanted),
            "n" | "none" => return Some(Some(Passage::Open)),
            "e" | "empty" => return Some(Some(Passage::Unladen)),
            "d" | "different" => return Some(Some(Passage::Different)),
            name if is_function(name) || ROOM_FLAGS.contains(&name) => {
                self.take_liberty(LibertyKind::KeywordCondition, token.span);
            }
            _ => {}
        }
        let known = self.known(token).map(|it| (it.class, self.world.words[it.newest].meaning));
        Some(Some(match (known, is_negated) {
            (Some((Some(class), _)), false) => Passage::Class(class),
            (Some((Some(class), _)), true) => Passage::NotClass(class),
            (Some((_, Meaning::Kind(kind))), false) => Passage::Kind(kind),
            (Some((_, Meaning::Kind(kind))), true) => Passage::NotKind(kind),
            _ if self.find_room(token).is_some()
                && !self.partial.contains(&Heading::Vocabulary) =>
            {
                let message =
                    format!("expected a condition, but found the room {}", token.quoted());
                let help = "put `n` before it for a way that is always open; or, if this line \
                            starts that room's block, remove the TAB before it";
                return self.report.error(Code::WrongField, token.span, message, help);
            }
            _ => {
                let word = self.word(token, Sort::ClassOrObject);
                return Some(
                    word.and_then(|it| self.wrong_kind(token, it.newest, Sort::ClassOrObject)),
                );
            }
        }))
    }

    /// Every direction, those in a `[list]`, and the empty span at their end.
    fn directions(
        &mut self,
        fields: &mut Fields<'a>,
    ) -> Option<(Few<DirectionId>, Vec<DirectionId>, Span)> {
        let (mut directions, mut lottery) = (Few::default(), Vec::new());
        let (mut open, mut end) = (None, fields.here());
        while let Some(token) = if open.is_some() { fields.next() } else { self.optional(fields) } {
            match token.shape {
                Shape::Mark(b'[') if open.is_none() => open = Some(token.span),
                Shape::Mark(b']') if open.is_some() => open = None,
                _ if token.is_word() => {
                    if let Some(direction) = self.direction(token) {
                        directions.push(direction);
                        lottery.extend(open.map(|_| direction));
                    }
                }
                _ => return self.wrong_field(token, LINE.field("a direction")),
            }
            end = fields.here();
        }
        let Some(open) = open else { return Some((directions, lottery, end)) };
        let help = "put `]` after its last direction";
        self.report.error(Code::Unclosed, open, "this list is not closed", help)
    }

    fn direction(&mut self, token: Token<'a>) -> Option<DirectionId> {
        let word = self.word(token, Sort::Direction)?;
        word.direction.or_else(|| self.wrong_kind(token, word.newest, Sort::Direction))
    }

    /// The original counts blocks, and does not notice a repeat that makes up for an omission.
    fn check_blocks(&mut self, progress: &Progress) {
        let lacking: Vec<_> = progress.blocks.iter().filter(|(_, it)| it.is_none()).collect();
        let is_partial =
            [Heading::Rooms, Heading::Travel].iter().any(|it| self.partial.contains(it));
        let is_fatal = lacking.len() != progress.repeats.len();
        for &(span, earlier) in &progress.repeats {
            let fault = if is_fatal { Fault::error } else { Fault::warning };
            let message = "this room already has a block, which this one replaces";
            self.report
                .add(fault(Code::Duplicate, span, message, "join the two into one").after(earlier));
        }
        if !is_fatal || is_partial || progress.in_doubt {
            return;
        }
        // When many are lacking, the file has been cut short, and one error says it all.
        const LISTED: usize = 3;
        for (index, &(room, _)) in lacking.iter().take(LISTED).enumerate() {
            let room = &self.world.rooms[room];
            let mut message = format!("the room `{}` has no block in `*travel`", room.name);
            if index + 1 == LISTED && lacking.len() > LISTED {
                message += &format!(", nor have {} more", lacking.len() - LISTED);
            }
            let help = format!("add one; for a room with no way out, write `{} 0`", room.name);
            self.report.add_error(Code::MissingTravel, room.span, message, help);
        }
    }
}
