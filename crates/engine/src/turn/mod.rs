//! The game as one player's doing.
//!
//! MUD1 has no central loop: every rule, demon and mobile runs on some player, the *actor*. A
//! [`Turn`] is a land with its actor chosen, and nearly all of the engine is methods on it.

mod company;
mod demons;
mod describe;
mod leave;
mod mail;
mod mobiles;
mod objects;
mod pass;
mod post;
mod senses;
mod travel;
mod vitals;

use std::collections::BTreeMap;
use std::sync::Arc;

use mudlark_muddl::{ObjectId, Room, RoomId, TextId, World};

pub(crate) use leave::{Landing, LastRites, Transfer};
pub(crate) use mail::{Mail, Sense, Then};
pub(crate) use objects::Search;
pub(crate) use travel::Manner;

use crate::clock::{Calendar, Millis};
use crate::land::{Land, Player, PlayerId};
use crate::parser::{Named, Noun, Phrase};
use crate::percept::{Figure, Note, Percept, Words};
use crate::refusal::Refusal;
use crate::trace::Trace;
use crate::{Dice, Event, Output, Report, Runaway, Seat, Settings};

pub(crate) struct Turn<'a> {
    pub(crate) world: &'a Arc<World>,
    pub(crate) land: &'a mut Land,
    pub(crate) common: &'a mut Common,
    pub(crate) me: PlayerId,
    pub(crate) origin: Origin,
    /// Mail is being handled further up the stack.
    in_mail: bool,
}

/// What all the lands of a game share.
#[derive(Clone, Debug)]
pub(crate) struct Common {
    pub(crate) settings: Settings,
    pub(crate) dice: Dice,
    pub(crate) now: Millis,
    /// Counts the times that the game has been set going, with or without time passing.
    pub(crate) instant: u64,
    pub(crate) calendar: Calendar,
    /// By the six characters of their names that count.
    pub(crate) worlds: BTreeMap<String, Arc<World>>,
    /// What players have added to each book.
    pub(crate) books: BTreeMap<String, Words>,
    /// Each seat's land, by serial number, and its player there.
    pub(crate) seats: BTreeMap<Seat, (u64, PlayerId)>,
    pub(crate) transfers: Vec<Transfer>,
    pub(crate) last_rites: Vec<LastRites>,
    pub(crate) outbox: Vec<Output>,
    /// `None` unless a tool has asked for one.
    pub(crate) trace: Option<Vec<Trace>>,
}

/// What set the running rule going.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Typed,
    Demon,
    /// An `always` demon as its player leaves. Its texts are not shown.
    Parting,
    /// A mobile's instinct or meeting, in that mobile's room.
    Mobile(RoomId),
}

/// Whatever was running is abandoned, and the pass starts over. Nothing is undone.
#[derive(Debug)]
pub(crate) struct Stop;

pub(crate) type Flow<T = ()> = Result<T, Stop>;

impl<'a> Turn<'a> {
    pub(crate) fn new(
        world: &'a Arc<World>,
        land: &'a mut Land,
        common: &'a mut Common,
        me: PlayerId,
    ) -> Self {
        Self { world, land, common, me, origin: Origin::Typed, in_mail: false }
    }

    /// Makes another player the actor, for what must not wait on their mail.
    pub(crate) fn as_player(&mut self, player: PlayerId) -> Turn<'_> {
        Turn::new(self.world, self.land, self.common, player)
    }

    pub(crate) fn me(&self) -> &Player {
        &self.land.players[self.me]
    }

    pub(crate) fn me_mut(&mut self) -> &mut Player {
        &mut self.land.players[self.me]
    }

    pub(crate) fn is_wizard(&self) -> bool {
        self.me().is_wizard()
    }

    pub(crate) fn is_arch(&self) -> bool {
        self.me().persona.is_arch()
    }

    pub(crate) fn figure(&self, player: PlayerId) -> Figure {
        self.land.players[player].figure(player)
    }

    pub(crate) fn my_figure(&self) -> Figure {
        self.figure(self.me)
    }

    /// Where the running rule takes place.
    pub(crate) fn here(&self) -> RoomId {
        match self.origin {
            Origin::Mobile(room) => room,
            _ => self.me().room,
        }
    }

    pub(crate) fn room(&self) -> &'a Room {
        &self.world[self.here()]
    }

    pub(crate) fn roll(&mut self, limit: i64) -> i64 {
        self.common.dice.below(limit)
    }

    pub(crate) fn phrase(&self) -> &Phrase {
        &self.me().memory.phrase
    }

    pub(crate) fn phrase_mut(&mut self) -> &mut Phrase {
        &mut self.me_mut().memory.phrase
    }

    pub(crate) fn object(&self) -> Named {
        self.phrase().named(self.world, self.phrase().object)
    }

    pub(crate) fn instrument(&self) -> Named {
        self.phrase().named(self.world, self.phrase().instrument)
    }

    pub(crate) fn spelling(&self, noun: Option<Noun>) -> Option<&str> {
        self.phrase().spelling(self.world, noun)
    }

    /// A noun as the player typed it, for a message.
    pub(crate) fn spell(&self, noun: Option<Noun>) -> String {
        self.spelling(noun).unwrap_or("such thing").to_owned()
    }

    pub(crate) fn object_word(&self) -> String {
        self.spell(self.phrase().object)
    }

    /// The actor perceives something, and so does anyone snooping on them.
    pub(crate) fn tell(&mut self, percept: Percept) {
        self.trace_percept(&percept);
        self.copy_to_snoopers(&percept);
        self.tell_unsnooped(percept);
    }

    pub(crate) fn tell_unsnooped(&mut self, percept: Percept) {
        if self.me().visit.transcribing {
            self.transcribe(percept.clone());
        }
        if let Some(seat) = self.me().seat {
            self.common.outbox.push(Output::Event(seat, self.event(percept)));
        }
    }

    pub(crate) fn event(&self, percept: Percept) -> Event {
        Event { world: Arc::clone(self.world), percept }
    }

    pub(crate) fn note(&mut self, note: Note) {
        self.tell(Percept::Note(note));
    }

    pub(crate) fn text_percept(&self, text: TextId) -> Percept {
        Percept::Text { text, writing: self.writing_in(Some(&self.world[text].prose)) }
    }

    pub(crate) fn show_text(&mut self, text: Option<TextId>) {
        if let Some(text) = text {
            self.tell(self.text_percept(text));
        }
    }

    /// Says why something is not done, but abandons and forgets nothing.
    pub(crate) fn demur(&mut self, refusal: Refusal) {
        self.tell(Percept::Refused(refusal));
    }

    /// Says why, forgets the command and the rest of the line, and abandons whatever was running.
    pub(crate) fn refuse<T>(&mut self, refusal: Refusal) -> Flow<T> {
        self.demur(refusal);
        self.forget();
        Err(Stop)
    }

    pub(crate) fn refuse_if(&mut self, refused: bool, refusal: Refusal) -> Flow {
        if refused { self.refuse(refusal) } else { Ok(()) }
    }

    /// Says why and abandons this command, but forgets nothing.
    pub(crate) fn decline<T>(&mut self, refusal: Refusal) -> Flow<T> {
        self.demur(refusal);
        Err(Stop)
    }

    /// Clears the remembered words and pronouns, and drops the rest of the line.
    pub(crate) fn forget(&mut self) {
        self.me_mut().memory.forget();
        self.drop_rest_of_line();
    }

    pub(crate) fn drop_rest_of_line(&mut self) {
        let rest = self.me_mut().line.take_rest();
        if rest.contains(char::is_alphanumeric) {
            self.tell_unsnooped(Percept::Note(Note::Unheeded(rest)));
        }
    }

    pub(crate) fn report(&mut self, report: Report) {
        self.common.outbox.push(Output::Report(report));
    }

    pub(crate) fn report_runaway(&mut self, player: PlayerId, runaway: Runaway) {
        let player = &mut self.land.players[player];
        if !player.runaways_reported.contains(&runaway) {
            player.runaways_reported.push(runaway);
            let name = player.persona.name;
            self.report(Report::Runaway(name, runaway));
        }
    }

    pub(crate) fn is_mobile(&self, object: ObjectId) -> bool {
        self.world[object].mobile.is_some()
    }
}
