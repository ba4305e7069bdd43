//! The `*rooms` section.

use std::sync::Arc;

use super::expect::Form;
use super::fields::{Fields, Shape, Token};
use super::headings::Heading;
use super::lines::{Line, Lines};
use super::sections::Section;
use super::{Fault, Loader};
use crate::code::Code;
use crate::{Chain, Few, Room, RoomFlags, RoomId, Span, closest, short_name};

pub(super) const ROOM_FLAGS: [&str; 13] = [
    "light",
    "startrm",
    "death",
    "sanctuary",
    "dmove",
    "hideaway",
    "hide",
    "small",
    "nolook",
    "silent",
    "chain",
    "water",
    "oil",
];

const ROOM: Form = Form("a room starts: NAME [FLAG...] [dmove ROOM] [chain WORLD ROOM]");

/// What can only be checked once every room has been read.
#[derive(Default)]
struct Loose<'a> {
    dmoves: Vec<(RoomId, Token<'a>)>,
    /// The first `startrm` flag.
    start_flag: Option<Span>,
    /// Whether a header was abandoned, perhaps before its `startrm`.
    lost_flags: bool,
}

impl<'a> Loader<'a> {
    pub(super) fn rooms(&mut self, mut section: Section<'a>) {
        let mut fields = section.arguments(|shape| matches!(shape, Shape::Number(_)));
        let form = Form("write `*rooms COUNT`, as in `*rooms 12`");
        let count = self.number_in(&mut fields, form.field("the number of rooms"));
        count.inspect(|_| self.end_of(fields));
        let (mut loose, mut entries) = (Loose::default(), 0);
        while let Some(line) = section.lines.next() {
            if line.is_indented() {
                let message = "this text belongs to no room";
                self.report.add_error(Code::Indentation, line.span(), message, ROOM.0);
                self.partial.insert(Heading::Rooms);
            } else if entries > 0 && reads_as_a_sentence(line) {
                self.lost_tab(line);
            } else {
                entries += 1;
                self.room_entry(line, &mut section.lines, &mut loose);
            }
            section.lines.skip_continuations();
        }
        self.world.census.rooms = entries;
        for &(room, target) in &loose.dmoves {
            self.world.rooms[room].dmove = self.room(target);
        }
        if !self.partial.contains(&Heading::Rooms) {
            count.inspect(|&(count, span)| _ = self.check_count(count, span, entries, "rooms"));
            self.find_start(section.span, &loose);
        }
    }

    fn room_entry(&mut self, line: Line<'a>, lines: &mut Lines<'a>, loose: &mut Loose<'a>) {
        let mut fields = line.fields();
        let Some(name) = self.name_in(&mut fields, ROOM.field("a room's name")) else {
            self.partial.insert(Heading::Rooms);
            return;
        };
        if let Some(earlier) = self.find_room(name) {
            let short = short_name(name.text);
            let message = format!("there is already a room `{short}`");
            let help = "rename one of them; only the first six characters of a name count";
            let fault = Fault::error(Code::Duplicate, name.span, message, help);
            self.report.add(fault.after(self.world.rooms[earlier].span));
            // Some other name may have been meant, so that its uses are not to blame.
            self.partial.insert(Heading::Rooms);
            return;
        }
        let title = lines.continuation().map(|line| self.room_title(line)).unwrap_or_default();
        let text = std::iter::from_fn(|| lines.continuation()).find(|line| !line.body().is_empty());
        let description = text.map(|line| self.block(line.body(), line.span(), lines));
        let id = self.world.add_room(Room {
            span: name.span,
            name: short_name(name.text),
            title,
            description,
            flags: RoomFlags::default(),
            dmove: None,
            chain: None,
            forced: None,
            map: None,
            exits: Few::default(),
            fixtures: Vec::new(),
        });
        loose.lost_flags |= self.room_flags(id, fields, loose).is_none();
    }

    fn room_title(&mut self, line: Line<'a>) -> Arc<str> {
        if !line.body().starts_with('%') {
            return line.body().into();
        }
        let mut fields = line.fields();
        fields.next();
        let form = Form("a title of `%ROOM` reuses that of an earlier room");
        let name = self.name_in(&mut fields, form.field("a room's name"));
        let room = name.and_then(|name| self.earlier_room(name, form));
        room.map(|room| Arc::clone(&self.world.rooms[room].title)).unwrap_or_default()
    }

    fn earlier_room(&mut self, name: Token<'a>, form: Form) -> Option<RoomId> {
        self.find_room(name).or_else(|| {
            let guess = self.guess_room(name);
            let help = guess.map_or(form.0.into(), |guess| format!("did you mean `{guess}`?"));
            let message = format!("there is no room {} above this line", name.quoted());
            let is_news = !self.partial.contains(&Heading::Rooms)
                && self.note_unknown(Code::UnknownRoom, short_name(name.text)).is_some();
            is_news.then(|| self.report.error(Code::UnknownRoom, name.span, message, help))?
        })
    }

    fn room_flags(
        &mut self,
        id: RoomId,
        mut fields: Fields<'a>,
        loose: &mut Loose<'a>,
    ) -> Option<()> {
        while let Some(flag) = self.optional(&mut fields) {
            let flags = &mut self.world.rooms[id].flags;
            match flag.folded().as_ref() {
                "light" => flags.light = true,
                "death" => flags.death = true,
                "sanctuary" => flags.sanctuary = true,
                "hideaway" => flags.hideaway = true,
                "hide" => flags.hide = true,
                "small" => flags.small = true,
                "nolook" => flags.no_look = true,
                "silent" => flags.silent = true,
                "water" | "oil" => {}
                "startrm" => {
                    flags.start = true;
                    loose.start_flag.get_or_insert(flag.span);
                }
                "dmove" => {
                    loose.dmoves.push((id, self.name_in(&mut fields, ROOM.field("a room"))?));
                }
                "chain" => {
                    let world = short_name(self.name_in(&mut fields, ROOM.field("a world"))?.text);
                    let room = short_name(self.name_in(&mut fields, ROOM.field("a room"))?.text);
                    self.world.rooms[id].chain = Some(Chain { world, room });
                }
                _ => {
                    self.unknown_keyword(flag, "a room flag", &ROOM_FLAGS);
                    return None;
                }
            }
        }
        Some(())
    }

    fn find_start(&mut self, heading: Span, loose: &Loose<'a>) {
        if self.is_1984() {
            if let Some(flag) = loose.start_flag {
                let message =
                    "the world has no `*combat` section, which a world with `startrm` needs";
                let help = "add `*combat` and its 24 lists; without it a world is in the 1984 \
                            dialect, whose players begin in the room called `start`";
                self.report.add_error(Code::MissingSection, flag, message, help);
            } else if let Some(start) = self.world.room_named("start") {
                self.world.rooms[start].flags.start = true;
            }
        }
        let rooms = self.world.rooms.iter();
        self.world.start_rooms = rooms.filter(|(_, it)| it.flags.start).map(|(id, _)| id).collect();
        let is_dialect_known = self.is_1984() || !self.partial.contains(&Heading::Combat);
        if self.world.start_rooms.is_empty() && is_dialect_known && !loose.lost_flags {
            let help = if self.is_1984() {
                "call a room `start`; or add a `*combat` section, and give a room the flag `startrm`"
            } else {
                "give a room the flag `startrm`"
            };
            let message = "players have no room to start in";
            self.report.add_error(Code::NoStart, heading, message, help);
        }
    }
}

/// Whether a line in column 1 is a title or a description that has lost its TAB.
fn reads_as_a_sentence(line: Line<'_>) -> bool {
    let content = line.text.split(';').next().unwrap_or_default().trim_ascii_end();
    if content.contains('\t') {
        return false;
    }
    match content.split_ascii_whitespace().nth(1) {
        Some(second) => closest(second, ROOM_FLAGS).is_none(),
        None => content.starts_with('%') || content.len() > 6 && content.ends_with(['.', '!']),
    }
}
