//! Resolves the names of rooms and `<lists>` of them, and guesses at those that are misspelt.

use super::Loader;
use super::expect::Wanted;
use super::fields::{Fields, Shape, Token};
use super::headings::Heading;
use crate::code::Code;
use crate::{Destination, Draw, RoomId, closest, short_name};

impl<'a> Loader<'a> {
    pub(super) fn find_room(&self, token: Token<'a>) -> Option<RoomId> {
        self.world.room_named(token.text)
    }

    pub(super) fn room(&mut self, token: Token<'a>) -> Option<RoomId> {
        self.find_room(token).or_else(|| self.unknown_room(token))
    }

    fn unknown_room<T>(&mut self, token: Token<'a>) -> Option<T> {
        if self.partial.contains(&Heading::Rooms) {
            return None;
        }
        let note = self.note_unknown(Code::UnknownRoom, short_name(token.text))?;
        let help = match self.guess_room(token).or_else(|| self.guess_container(token)) {
            Some(guess) => format!("did you mean `{guess}`?{note}"),
            None => format!("add it to the `*rooms` section{note}"),
        };
        let message = format!("there is no room {}", token.quoted());
        self.report.error(Code::UnknownRoom, token.span, message, help)
    }

    /// Names are compared as they are written, and failing that as far as they count.
    pub(super) fn guess_room(&mut self, token: Token<'a>) -> Option<String> {
        self.can_compare(self.world.rooms.len()).then_some(())?;
        let rooms = || self.world.rooms.iter().map(|(_, room)| room);
        closest(token.text, rooms().map(|room| &self.source.text[room.span.range()]))
            .or_else(|| closest(&short_name(token.text), rooms().map(|room| room.name.as_str())))
            .map(str::to_owned)
    }

    /// While objects are being read, a place that is no room may be a misspelt container.
    fn guess_container(&mut self, token: Token<'a>) -> Option<String> {
        let is_placing = self.world.census.objects < self.world.objects.len();
        (is_placing && self.can_compare(self.world.objects.len())).then_some(())?;
        let containers = self.world.objects.iter().filter(|(_, it)| it.container.is_some());
        closest(token.text, containers.map(|(_, it)| &*it.name)).map(str::to_owned)
    }

    /// The room or `<list>` that begins with `first`.
    ///
    /// The outer `None` means that the line cannot be read on; the inner, that a room is unknown.
    pub(super) fn destination(
        &mut self,
        first: Token<'a>,
        fields: &mut Fields<'a>,
        wanted: Wanted,
    ) -> Option<Option<Destination>> {
        match first.shape {
            Shape::Name => Some(self.room(first).map(Destination::Room)),
            Shape::Mark(b'<') => self.list(first, fields),
            _ => self.wrong_field(first, wanted),
        }
    }

    fn list(&mut self, open: Token<'a>, fields: &mut Fields<'a>) -> Option<Option<Destination>> {
        let mut ahead = *fields;
        if ahead.find(|token| token.shape != Shape::Name).map(|it| it.shape)
            != Some(Shape::Mark(b'>'))
        {
            // Any `<>` that follows is not to blame.
            self.last_draw = Some(self.world.draws.next_id());
            let help = "put `>` after its last room";
            return self.report.error(Code::Unclosed, open.span, "this list is not closed", help);
        }
        let names = fields.take_while(|token| token.shape == Shape::Name);
        let rooms: Vec<_> = names.map(|name| self.room(name)).collect();
        let span = fields.since(open.span);
        if !rooms.is_empty() {
            let is_sound = rooms.iter().all(Option::is_some);
            let rooms = rooms.into_iter().flatten().collect();
            self.last_draw = Some(self.world.draws.push(Draw { span, rooms }));
            return Some(self.last_draw.filter(|_| is_sound).map(Destination::Drawn));
        }
        Some(self.last_draw.map(Destination::Drawn).or_else(|| {
            let message = "an empty list repeats the list before it, but there is none";
            self.report.add_error(Code::BadPlace, span, message, "name some rooms in it");
            None
        }))
    }
}
