//! Works out what the actor is shown of rooms, objects and players.

use mudlark_muddl::{ObjectId, Prose, RoomId};

use super::{Flow, Turn};
use crate::land::PlayerId;
use crate::percept::{
    Holding, Inside, Listing, Load, ObjectView, Percept, PlayerView, RoomView, Words,
};
use crate::refusal::Refusal;
use crate::settings::MAX_LISTED_IN_ROOM;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Occasion {
    Arriving,
    Looking,
}

impl Turn<'_> {
    pub(crate) fn need_light(&mut self) -> Flow {
        let why = if self.me().ailments.blind { Refusal::Blind } else { Refusal::Dark };
        self.refuse_if(!self.can_see(), why)
    }

    pub(crate) fn look_around(&mut self, room: RoomId) -> Flow {
        self.describe(room, Occasion::Looking)
    }

    /// A death room takes effect on being described, so darkness spares those who enter it.
    pub(super) fn describe(&mut self, room: RoomId, occasion: Occasion) -> Flow {
        self.need_light()?;
        let (me, flags) = (self.me(), self.world[room].flags);
        let (wizard, looking) = (me.is_wizard(), occasion == Occasion::Looking);
        let fresh = !me.persona.brief && !me.visited.contains(&room);
        let mut view = RoomView {
            room,
            labelled: wizard && (looking || !me.persona.brief),
            long: looking || flags.death || me.verbose || fresh,
            objects: Vec::new(),
            players: Listing { named: Vec::new(), others: 0 },
        };
        if view.labelled {
            self.me_mut().memory.there = Some(room);
        }
        if wizard || !flags.death && !flags.hide {
            if wizard || !flags.hideaway {
                view.objects = self.view_floor(room);
            }
            view.players = self.list_players_in(room, Self::view_player);
        }
        self.tell(Percept::Room(view));
        if flags.death && !wizard { self.perish_in(room) } else { Ok(()) }
    }

    fn view_floor(&mut self, room: RoomId) -> Vec<ObjectView> {
        let mut views = Vec::new();
        for position in 0..self.land.things.floor(room).len() {
            let object = self.land.things.floor(room)[position];
            self.redraw_prop(object);
            views.extend(self.view_object(object, self.is_wizard()));
        }
        views
    }

    /// `None` if there is nothing to see. A `labelled` view shows everything, as wizards' do.
    pub(crate) fn view_object(&mut self, object: ObjectId, labelled: bool) -> Option<ObjectView> {
        let thing = &self.land.things[object];
        let (prop, destroyed, empty) =
            (thing.prop, thing.is_destroyed(), thing.contents().is_empty());
        let description = self.world[object].description(prop);
        if !labelled && (destroyed || description.is_none()) {
            return None;
        }
        self.mention_object(object);
        let inside = match self.world[object].container {
            Some(container) if labelled || !container.disguised => {
                if labelled || empty || container.transparent && prop == 0 {
                    Inside::Listed(self.holdings_of(object))
                } else {
                    Inside::Something
                }
            }
            _ => Inside::Untold,
        };
        let writing = self.writing_in(description);
        Some(ObjectView { object, prop, labelled, destroyed, writing, inside })
    }

    pub(crate) fn show_object(&mut self, object: ObjectId) {
        if let Some(view) = self.view_object(object, false) {
            self.tell(Percept::Object(view));
        }
    }

    /// The other players whom the actor can make out in a room, cut short in a crowd.
    pub(crate) fn list_players_in<T>(
        &mut self,
        room: RoomId,
        view: impl Fn(&mut Self, PlayerId) -> T,
    ) -> Listing<T> {
        let mut listing = Listing { named: Vec::new(), others: 0 };
        for position in 0..self.land.players.in_room(room).len() {
            let player = self.land.players.in_room(room)[position];
            let is_invisible = self.land.players[player].persona.invisible;
            if player == self.me || is_invisible && !self.me().can_make_out(&self.figure(player)) {
                continue;
            }
            if listing.named.len() < MAX_LISTED_IN_ROOM {
                listing.named.push(view(self, player));
            } else {
                listing.others += 1;
            }
        }
        listing
    }

    fn view_player(&mut self, player: PlayerId) -> PlayerView {
        let asleep = self.land.players[player].is_asleep();
        PlayerView { figure: self.name(player), asleep, load: self.load_of(player) }
    }

    pub(crate) fn load_of(&mut self, player: PlayerId) -> Load {
        let items: Vec<_> = self.land.things.held(player).iter().copied().collect();
        let holdings = self.list_items(&items);
        Load { items, holdings }
    }

    /// What is in a container, then in each container within it.
    pub(crate) fn holdings_of(&mut self, container: ObjectId) -> Vec<Holding> {
        let first = self.holding(container);
        let inner = self.list_items(&first.items);
        std::iter::once(first).chain(inner).collect()
    }

    /// Mentions some items, and lists those of them that are plainly containers, at any depth.
    fn list_items(&mut self, items: &[ObjectId]) -> Vec<Holding> {
        let mut holdings = Vec::new();
        let mut waiting = self.mention_all(items);
        while let Some(container) = waiting.pop() {
            let holding = self.holding(container);
            waiting.extend(self.mention_all(&holding.items));
            holdings.push(holding);
        }
        holdings
    }

    /// Returns those whose contents the actor is told of, last first.
    fn mention_all(&mut self, items: &[ObjectId]) -> Vec<ObjectId> {
        items.iter().for_each(|&item| self.mention_object(item));
        let is_plain = |item: &ObjectId| {
            self.world[*item].container.is_some_and(|it| !it.disguised || self.is_wizard())
        };
        items.iter().copied().rev().filter(is_plain).collect()
    }

    fn holding(&self, container: ObjectId) -> Holding {
        let contents = self.land.things[container].contents().iter().copied();
        Holding { container, items: contents.filter(|&item| self.exists_for_me(item)).collect() }
    }

    pub(super) fn writing_in(&self, prose: Option<&Prose>) -> Option<Words> {
        let Some(Prose::Book(book)) = prose else { return None };
        self.common.books.get(&self.world[*book].name).cloned()
    }
}
