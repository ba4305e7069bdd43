//! Works out what the actor is shown of objects and players.

use mudlark_muddl::{Dialect, ObjectId, RoomId};

use super::{View, search};
use crate::message::{
    Find, Holding, Identity, Listing, Load, ObjectView, PlayerView, Who, WhoLine,
};
use crate::parser::Pronouns;
use crate::settings::MAX_LISTED_IN_ROOM;
use crate::state::{Category, PlayerId};

/// Whatever is described becomes "it", "him" or "her", and nothing else changes.
pub(crate) struct Describer<'a> {
    pub(crate) view: View<'a>,
    pub(crate) pronouns: Pronouns,
}

impl Describer<'_> {
    /// Makes a player "him" or "her", unless they are hidden.
    pub(crate) fn mention(&mut self, player: PlayerId) {
        if !self.view.is_hidden(player) {
            let persona = &self.view.state.players[player].persona;
            self.pronouns.set_player(persona.sex, Some(persona.name));
        }
    }

    /// Names a player if the actor can, which also makes them "him" or "her".
    pub(crate) fn recognise(&mut self, identity: Identity) -> Who {
        let who = self.view.recognise(identity);
        if who != Who::Someone && identity.id != self.view.me {
            self.mention(identity.id);
        }
        who
    }

    /// A player whom the actor is about to be told of.
    pub(crate) fn name(&mut self, player: PlayerId) -> Who {
        self.recognise(self.view.identity(player))
    }

    /// `None` if there is nothing to see.
    pub(crate) fn view_in_room(&mut self, object: ObjectId, labelled: bool) -> Option<ObjectView> {
        let (view, thing) = (self.view, &self.view.state.things[object]);
        let (prop, destroyed) = (thing.prop, thing.is_destroyed());
        let description = view.world[object].description(prop);
        let shows = view.exists_for_me(object) && view.is_noticeable(object);
        let (writing, mut holdings) = (view.writing_in(description), Vec::new());
        if shows {
            self.pronouns.set_object(view.world, object);
            holdings = self.holdings_of(object, false);
            // A `.muddl` room says nothing of what is empty or shut.
            if view.world.dialect() == Dialect::Modern {
                holdings.retain(|it| it.items.as_ref().is_some_and(|items| !items.is_empty()));
            }
        }
        let seen = ObjectView { object, prop, labelled, destroyed, writing, holdings };
        (shows || labelled).then_some(seen)
    }

    pub(crate) fn whereabouts(&mut self, id: PlayerId, room: bool, load: bool) -> WhoLine {
        let (player, who) = (&self.view.state.players[id], self.name(id));
        let (invisible, room) = (player.persona.invisible, room.then_some(player.room));
        if load {
            self.pronouns.there = room;
        }
        WhoLine { who, invisible, room, load: load.then(|| self.load_of(id, false)) }
    }

    /// Everything of a category that the actor can sense, carried first.
    pub(crate) fn find_all(&mut self, category: Category) -> Vec<Find> {
        let (view, things, mut finds) = (self.view, &self.view.state.things, Vec::new());
        for id in search::seen_players(view) {
            let held =
                search::finds_in(view, things.held(id), category, view.state.players[id].room);
            finds.extend(held.into_iter().map(|it| Find { carrier: Some(self.name(id)), ..it }));
        }
        let rooms =
            search::all_rooms(view).into_iter().filter(|&it| !search::is_off_limits(view, it));
        finds.extend(rooms.flat_map(|it| search::finds_in(view, things.floor(it), category, it)));
        for find in &finds {
            self.pronouns.there = Some(find.room);
            self.pronouns.set_object(view.world, find.example);
        }
        finds
    }

    /// The players whom the actor can make out in a room, cut short in a crowd.
    pub(crate) fn players_in(&mut self, room: RoomId, with_me: bool) -> Listing<PlayerView> {
        let (view, mut listing) = (self.view, Listing::default());
        for &id in view.state.players.in_room(room).iter().filter(|&&id| with_me || id != view.me) {
            let player = &view.state.players[id];
            if player.persona.invisible && !view.can_make_out(player.identity(id)) {
                continue;
            }
            if listing.named.len() < MAX_LISTED_IN_ROOM {
                let (who, load) = (self.name(id), self.load_of(id, false));
                listing.named.push(PlayerView { who, asleep: player.is_asleep(), load });
            } else {
                listing.others += 1;
            }
        }
        listing
    }

    /// Whoever `peers` sees into open containers, and not just into transparent ones.
    pub(crate) fn load_of(&mut self, player: PlayerId, peers: bool) -> Load {
        let items: Vec<_> = self.view.state.things.held(player).iter().copied().collect();
        let mut holdings = Vec::new();
        for &item in &items {
            holdings.extend(self.holdings_of(item, peers));
            self.pronouns.set_object(self.view.world, item);
        }
        let View { world, state, .. } = self.view;
        let is_worn = |&it: &ObjectId| world[it].flags.wearable && state.things[it].prop == 1;
        Load { worn: items.iter().copied().filter(is_worn).collect(), items, holdings }
    }

    /// What shows of a container's contents, at any depth. Nothing, if it is not plainly one.
    pub(crate) fn holdings_of(&mut self, outer: ObjectId, peers: bool) -> Vec<Holding> {
        let Some(first) = self.holding(outer, peers) else { return Vec::new() };
        let mut holdings = vec![first];
        if holdings[0].items.is_some() {
            let things = &self.view.state.things;
            let contents = things[outer].contents();
            let is_clear = |it| self.holding(it, false).is_some_and(|it| it.items.is_some());
            holdings
                .extend(things.walk(contents, is_clear).filter_map(|it| self.holding(it, false)));
            let last = contents.iter().copied().rfind(|&item| !self.view.world[item].flags.no_it);
            last.into_iter().for_each(|item| self.pronouns.set_object(self.view.world, item));
        }
        holdings
    }

    fn holding(&self, object: ObjectId, peers: bool) -> Option<Holding> {
        let (thing, wizard) = (&self.view.state.things[object], self.view.is_wizard());
        let container = self.view.world[object].container.filter(|it| !it.disguised || wizard)?;
        let shows = wizard || (peers || container.transparent) && thing.prop == 0;
        let items = (shows || thing.contents().is_empty())
            .then(|| thing.contents().iter().copied().collect());
        Some(Holding { container: object, items })
    }
}
