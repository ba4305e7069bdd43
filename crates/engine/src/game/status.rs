//! Read-only views of players and objects.

use std::sync::Arc;

use mudlark_muddl::{
    ClassId, Destination, DirectionId, ExitId, KindId, Meaning, ObjectId, RoomId, WordId, World,
};

use crate::parser::Noun;
use crate::state::{Category, Entity, Place, QueuedDemon, WorldState};
use crate::view::phrases;
use crate::view::{View, exits, search};
use crate::{Countdown, Name, Persona, wording};

/// One player, as things stand.
#[derive(Clone, Copy)]
pub struct Status<'a>(pub(super) View<'a>);

/// A state that a player may be in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flag {
    /// Sees nothing.
    Blind,
    /// Hears nothing.
    Deaf,
    /// Cannot speak.
    Dumb,
    /// Cannot move.
    Paralysed,
    /// Is regaining stamina.
    Asleep,
    /// Only wizards see them.
    Invisible,
    /// In wizard mode.
    Wizard,
    /// Their lines are speech.
    Conversing,
    /// Their next line is the reply to a question, not a command.
    Asked,
}

/// Who or what a player is fighting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Opponent {
    Player(Name),
    Object(ObjectId),
}

/// One object, as things stand.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ObjectState {
    /// Its prop.
    pub prop: u8,
    /// Below 0 destroyed, 0 inanimate, above 0 alive.
    pub stamina: i64,
    /// Where it is.
    pub place: Whereabouts,
}

/// Where an object is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Whereabouts {
    /// On a floor.
    Room(RoomId),
    /// Fixed in several rooms at once.
    Rooms(Arc<[RoomId]>),
    /// In a player's hands.
    Held(Name),
    /// In a container.
    Inside(ObjectId),
    /// On the arch-wizards' shelf.
    Shelf,
    /// On its way somewhere.
    Transit,
}

pub(crate) fn object_state(state: &WorldState, object: ObjectId) -> ObjectState {
    let thing = &state.things[object];
    let place = match thing.place() {
        Place::Floor(room) => Whereabouts::Room(room),
        Place::Spread => Whereabouts::Rooms(state.things.spread_of(object)),
        Place::Held(player) => Whereabouts::Held(state.players[player].persona.name),
        Place::Inside(container) => Whereabouts::Inside(container),
        Place::Shelf => Whereabouts::Shelf,
        Place::Transit => Whereabouts::Transit,
    };
    ObjectState { prop: thing.prop, stamina: thing.stamina, place }
}

impl<'a> Status<'a> {
    /// The world that they are in, to which every id here belongs.
    pub fn world(&self) -> &'a Arc<World> {
        self.0.world
    }

    /// The persona that they control.
    pub fn persona(&self) -> &'a Persona {
        &self.0.me().persona
    }

    /// The record to store now. `None` for a persona made by `.attach`, or one that is dying.
    pub fn record(&self) -> Option<Persona> {
        let is_storable = !self.0.me().visit.borrowed && self.persona().stamina > 0;
        is_storable.then(|| self.0.record())
    }

    /// Their room, which they may not be able to see.
    pub fn room(&self) -> RoomId {
        self.0.me().room
    }

    /// Whether they are not blind, and have light.
    pub fn can_see(&self) -> bool {
        self.0.can_see()
    }

    /// Whether they have something in hand that shines.
    pub fn has_light(&self) -> bool {
        let View { world, state, .. } = self.0;
        self.0.held().any(|it| world[it].flags.bright && state.things[it].prop == 0)
    }

    /// What they hold, latest first, without the contents of containers.
    pub fn carrying(&self) -> impl Iterator<Item = ObjectId> + use<'a> {
        self.0.held()
    }

    /// The objects that looking would describe to them.
    pub fn objects_in_view(&self) -> impl Iterator<Item = ObjectId> + use<'a> {
        let (view, things, flags) = (self.0, &self.0.state.things, self.0.room().flags);
        let sees = self.can_see() && (self.is(Flag::Wizard) || !flags.hide && !flags.hideaway);
        things.floor(self.room()).iter().copied().filter(move |&object| {
            sees && !things[object].is_destroyed() && view.is_noticeable(object)
        })
    }

    /// The objects in their room that a command can find, seen or not.
    pub fn objects_in_reach(&self) -> impl Iterator<Item = ObjectId> + use<'a> {
        self.0.reachable_in(self.room())
    }

    /// The length of the phrase that `text` begins with, and the things that it could mean after
    /// `verb`. See [`World::kinds_named`].
    pub fn things_named(&self, text: &str, verb: Option<Meaning>) -> Option<(usize, Vec<KindId>)> {
        phrases::meant(self.0, text, verb)
    }

    /// What is directly inside an object, whether or not they could tell.
    pub fn contents(&self, container: ObjectId) -> impl Iterator<Item = ObjectId> + use<'a> {
        let view = self.0;
        view.state.things[container]
            .contents()
            .iter()
            .copied()
            .filter(move |&it| view.exists_for_me(it))
    }

    /// Whether an object belongs to a class just now. Anything with value is also treasure.
    pub fn is_a(&self, object: ObjectId, class: ClassId) -> bool {
        self.0.is_a(object, Category::Class(class))
    }

    /// Whether an object is one that a mortal may pick up, if strong enough.
    pub fn can_lift(&self, object: ObjectId) -> bool {
        !self.0.is_immovable(object)
    }

    /// Whether they have asked to keep an object when they drop everything.
    pub fn is_kept(&self, object: ObjectId) -> bool {
        self.0.is_kept(object)
    }

    /// The word that "it" stands for.
    pub fn it(&self) -> Option<WordId> {
        let Noun::Word(word) = self.0.me().memory.pronouns.it_word(self.0.world)? else {
            return None;
        };
        Some(word)
    }

    /// The ways that `.exits` would list, and where each leads.
    pub fn visible_exits(&self) -> Vec<(DirectionId, RoomId)> {
        if self.can_see() { exits::visible_exits(self.0, self.room()) } else { Vec::new() }
    }

    /// The players that `.who` would show them, in its order.
    pub fn players_in_view(&self) -> impl Iterator<Item = &'a Persona> + use<'a> {
        let view = self.0;
        search::seen_players(view).map(move |id| &view.state.players[id].persona)
    }

    /// Whether the parser would take this as the name of a player.
    pub fn can_name(&self, name: Name) -> bool {
        self.0.state.players.named(name).is_some_and(|other| !self.0.is_hidden(other))
    }

    /// Whom they are fighting.
    pub fn opponents(&self) -> impl Iterator<Item = Opponent> + use<'a> {
        let players = &self.0.state.players;
        self.0.me().fight.opponents.iter().filter_map(|&opponent| match opponent {
            Entity::Player(id) => Some(Opponent::Player(players.get(id)?.persona.name)),
            Entity::Object(object) => Some(Opponent::Object(object)),
        })
    }

    /// Whether they are following a player or a mobile.
    pub fn is_following(&self) -> bool {
        self.0.me().ties.leader.is_some()
    }

    /// Whether they are in a state.
    pub fn is(&self, flag: Flag) -> bool {
        let player = self.0.me();
        match flag {
            Flag::Blind => player.ailments.blind,
            Flag::Deaf => player.ailments.deaf,
            Flag::Dumb => player.ailments.dumb,
            Flag::Paralysed => player.ailments.paralysed,
            Flag::Asleep => player.is_asleep(),
            Flag::Invisible => player.persona.invisible,
            Flag::Wizard => player.is_wizard(),
            Flag::Conversing => player.memory.conversing,
            Flag::Asked => player.input.asked.is_some(),
        }
    }

    /// Any object of their world.
    pub fn object(&self, object: ObjectId) -> ObjectState {
        object_state(self.0.state, object)
    }

    /// What an object weighs, with its contents.
    pub fn grams(&self, object: ObjectId) -> i64 {
        self.0.state.things[object].grams()
    }

    /// The room that they last left.
    pub fn came_from(&self) -> RoomId {
        self.0.me().trail.came_from
    }

    /// How many players are assisting them.
    pub fn assistants(&self) -> usize {
        self.0.me().ties.assistants.len()
    }

    /// The room that a destination stands for at present.
    pub fn room_for(&self, destination: Destination) -> RoomId {
        self.0.state.room(destination)
    }

    /// The directions that a travel line answers to in this game.
    pub fn directions(&self, exit: ExitId) -> &'a [DirectionId] {
        self.0.state.directions(self.0.world, exit)
    }

    /// Their own demons and then the world's, each oldest first.
    pub fn demons(&self) -> impl Iterator<Item = Countdown> {
        let queues = [(&self.0.me().demons, false), (&self.0.state.demons, true)];
        queues.into_iter().flat_map(|(queue, global)| {
            queue.oldest_first().map(move |copy| {
                let QueuedDemon { demon, suspended, cargo, .. } = *copy;
                Countdown { demon, counts: copy.counts_to_firing(), global, suspended, cargo }
            })
        })
    }

    /// The prompt, which shows a player's modes. It is empty while they snoop or look busy.
    pub fn prompt(&self) -> &'static str {
        wording::prompt(self.0.me())
    }
}
