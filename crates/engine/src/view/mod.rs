//! The game as one player's rules see it. Nothing here can change it.

mod audience;
mod describe;
pub(crate) mod exits;
pub(crate) mod load;
pub(crate) mod phrases;
pub(crate) mod search;

use std::sync::Arc;

use mudlark_muddl::{Dialect, ObjectId, Prose, Room, RoomId, TextId, World};

use crate::message::{Identity, Message, Who, Words};
use crate::parser::{Named, Noun, Phrase};
use crate::shared::Shared;
use crate::state::{Category, Place, Player, PlayerId, WorldState};
use crate::{Persona, rules};

pub(crate) use audience::To;
pub(crate) use describe::Describer;

/// A running world, from the actor's place in it.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub(crate) world: &'a Arc<World>,
    pub(crate) state: &'a WorldState,
    pub(crate) shared: &'a Shared,
    pub(crate) me: PlayerId,
    pub(crate) origin: Origin,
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

/// Where to look for an instance, and in what order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Search {
    Floor,
    FloorFirst,
    HeldFirst,
}

impl<'a> View<'a> {
    pub(crate) fn me(self) -> &'a Player {
        &self.state.players[self.me]
    }

    pub(crate) fn is_wizard(self) -> bool {
        self.me().is_wizard()
    }

    pub(crate) fn is_arch(self) -> bool {
        self.me().persona.is_arch()
    }

    /// The actor's persona, as it is to be stored.
    pub(crate) fn record(self) -> Persona {
        Persona { saved_at: Some(self.shared.unix_time()), ..self.me().persona.clone() }
    }

    pub(crate) fn identity(self, player: PlayerId) -> Identity {
        self.state.players[player].identity(player)
    }

    /// Where the running rule takes place.
    pub(crate) fn here(self) -> RoomId {
        match self.origin {
            Origin::Mobile(room) => room,
            _ => self.me().room,
        }
    }

    pub(crate) fn room(self) -> &'a Room {
        &self.world[self.here()]
    }

    pub(crate) fn phrase(self) -> &'a Phrase {
        &self.me().memory.phrase
    }

    pub(crate) fn object(self) -> Named {
        self.phrase().named(self.world, self.phrase().object)
    }

    pub(crate) fn instrument(self) -> Named {
        self.phrase().named(self.world, self.phrase().instrument)
    }

    pub(crate) fn spelling(self, noun: Option<Noun>) -> Option<&'a str> {
        self.phrase().spelling(self.world, noun)
    }

    pub(crate) fn spell(self, noun: Option<Noun>) -> String {
        self.phrase().spell(self.world, noun)
    }

    pub(crate) fn object_word(self) -> String {
        self.spell(self.phrase().object)
    }

    pub(crate) fn text_message(self, text: TextId) -> Message {
        Message::Text { text, writing: self.writing_in(Some(&self.world[text].prose)) }
    }

    pub(crate) fn is_mobile(self, object: ObjectId) -> bool {
        self.world[object].mobile.is_some()
    }

    /// Any word will do as a room's name, but only for a wizard.
    pub(crate) fn room_in(self, noun: Option<Noun>) -> Option<RoomId> {
        self.world.room_named(self.spelling(noun).filter(|_| self.is_wizard())?)
    }

    /// This room, or one that a wizard names as the instrument.
    pub(crate) fn reach(self) -> RoomId {
        self.room_in(self.phrase().instrument).unwrap_or(self.here())
    }

    pub(crate) fn is_kept(self, object: ObjectId) -> bool {
        self.me().options.kept == Some(self.world[object].kind)
    }

    pub(crate) fn is_immovable(self, object: ObjectId) -> bool {
        self.state.things[object].fixed || self.world[object].flags.no_get
    }

    /// Points count for more in company: up to three times as much.
    pub(crate) fn with_bonus(self, points: i64) -> i64 {
        3 * points - 4 * points / (self.state.players.count() as i64 + 1)
    }

    /// Only wizards know of destroyed objects.
    pub(crate) fn exists_for_me(self, object: ObjectId) -> bool {
        !self.state.things[object].is_destroyed() || self.is_wizard()
    }

    /// Whether it has a description just now, or things on it that would be seen.
    pub(crate) fn is_noticeable(self, object: ObjectId) -> bool {
        let (definition, thing) = (&self.world[object], &self.state.things[object]);
        definition.description(thing.prop).is_some()
            || definition.container.is_some_and(|it| it.surface) && !thing.contents().is_empty()
    }

    pub(crate) fn is_a(self, object: ObjectId, category: Category) -> bool {
        self.state.things.is_a(self.world, object, category) && self.exists_for_me(object)
    }

    /// What the actor can reach on a room's floor. Darkness makes no difference.
    pub(crate) fn reachable_in(self, room: RoomId) -> impl Iterator<Item = ObjectId> {
        let out_of_reach = self.world[room].flags.hideaway && !self.is_wizard();
        let floor = self.state.things.floor(room).iter().copied();
        floor.filter(move |&object| !out_of_reach && self.exists_for_me(object))
    }

    pub(crate) fn held(self) -> impl Iterator<Item = ObjectId> {
        self.state.things.held(self.me).iter().copied()
    }

    pub(crate) fn holds(self, object: ObjectId) -> bool {
        self.state.things[object].place() == Place::Held(self.me)
    }

    /// A script may have put an object somewhere else since it was sent.
    pub(crate) fn is_in_transit(self, object: ObjectId) -> bool {
        self.state.things[object].place() == Place::Transit
    }

    pub(crate) fn find_held(self, category: Category) -> Option<ObjectId> {
        self.held_of(category).next()
    }

    /// What a wizard has destroyed in a mortal's hands still answers to its own name.
    pub(crate) fn held_of(self, category: Category) -> impl Iterator<Item = ObjectId> {
        self.held().filter(move |&object| match category {
            Category::Kind(kind) => self.world[object].kind == kind,
            _ => self.is_a(object, category),
        })
    }

    pub(crate) fn find_in(self, room: RoomId, category: Category) -> Option<ObjectId> {
        self.reachable_in(room).find(|&object| self.is_a(object, category))
    }

    /// In a `.muddl` world, what is on a supporter or in an open container is within reach too.
    pub(crate) fn find_within(self, room: RoomId, category: Category) -> Option<ObjectId> {
        (self.world.dialect() == Dialect::Modern).then_some(())?;
        let things = &self.state.things;
        let is_open = move |it: ObjectId| {
            let is_surface = self.world[it].container.is_some_and(|it| it.surface);
            (is_surface || things[it].prop == 0) && self.exists_for_me(it)
        };
        let holders = self.reachable_in(room).filter(|&it| is_open(it));
        let mut contents = holders.flat_map(|it| things.walk(things[it].contents(), is_open));
        contents.find(|&it| self.is_a(it, category))
    }

    pub(crate) fn find(self, category: Category, search: Search) -> Option<ObjectId> {
        let on_floor = || self.find_in(self.here(), category);
        let found = match search {
            Search::Floor => on_floor(),
            Search::FloorFirst => on_floor().or_else(|| self.find_held(category)),
            Search::HeldFirst => self.find_held(category).or_else(on_floor),
        };
        found.or_else(|| self.find_within(self.here(), category))
    }

    /// An object's value at its present prop, with the bonus for company.
    pub(crate) fn worth(self, object: ObjectId) -> i64 {
        let (definition, prop) = (&self.world[object], self.state.things[object].prop);
        let kind = &self.world[definition.kind];
        let times =
            if definition.random || kind.class.is_some() && kind.class == self.world.treasure() {
                i64::from(prop) + 1
            } else {
                i64::from(prop == definition.score_prop)
            };
        self.with_bonus(i64::from(kind.value) * times)
    }

    pub(crate) fn can_see(self) -> bool {
        self.can_see_in(self.here())
    }

    /// Whether the actor would see anything in a room.
    pub(crate) fn can_see_in(self, room: RoomId) -> bool {
        let (me, WorldState { players, things, .. }) = (self.me(), self.state);
        let shines = |list| things.radiates(self.world, list, |it| it.flags.bright);
        let gives_light = |&id: &PlayerId| {
            (id == self.me || me.can_make_out(&self.identity(id)))
                && (players[id].is_wizard() || shines(things.held(id)))
        };
        let Room { flags, dark_if, .. } = &self.world[room];
        me.is_wizard()
            || !me.ailments.blind
                && (flags.light && (dark_if.is_empty() || !rules::all_hold(self, dark_if))
                    || shines(things.floor(room))
                    || players.in_room(room).iter().any(gives_light))
    }

    /// Whether a player has gone, is invisible to the actor, or is where mortals cannot see.
    pub(crate) fn is_hidden(self, id: PlayerId) -> bool {
        self.state.players.get(id).is_none_or(|player| {
            let concealed = self.world[player.room].flags.hide && !self.is_wizard();
            id != self.me && (concealed || !self.me().can_make_out(&player.identity(id)))
        })
    }

    /// News is judged by how its doer looks now, and not when it was sent.
    pub(crate) fn can_make_out(self, mut other: Identity) -> bool {
        if let Some(player) = self.state.players.get(other.id) {
            other.invisible = player.persona.invisible;
        }
        other.id == self.me || self.me().can_make_out(&other)
    }

    /// A player as the actor can name them.
    pub(crate) fn who(self, player: PlayerId) -> Who {
        self.recognise(self.identity(player))
    }

    fn recognise(self, identity: Identity) -> Who {
        let is_seen = !self.me().ailments.blind && self.can_make_out(identity);
        if is_seen { Who::Known(identity) } else { Who::Someone }
    }

    pub(crate) fn is_with_me(self, player: PlayerId) -> bool {
        self.state.players.get(player).is_some_and(|player| player.room == self.here())
    }

    pub(crate) fn writing_in(self, prose: Option<&Prose>) -> Option<Words> {
        let Some(Prose::Book(book)) = prose else { return None };
        self.shared.books.get(&self.world[*book].name).cloned()
    }
}
