//! What the actor can see, hear and name.

use mudlark_muddl::{RoomId, World};

use super::{Sense, Turn};
use crate::land::{Land, PlayerId};
use crate::percept::{Deed, Figure, Percept, Who};

impl Land {
    /// Whether a player would see anything in a room.
    pub(crate) fn can_see_in(&self, world: &World, viewer: PlayerId, room: RoomId) -> bool {
        let me = &self.players[viewer];
        let gives_light = |&id: &PlayerId| {
            let player = &self.players[id];
            (id == viewer || me.can_make_out(&player.figure(id)))
                && (player.is_wizard() || self.things.shines(world, self.things.held(id)))
        };
        me.is_wizard()
            || !me.ailments.blind
                && (world[room].flags.light
                    || self.things.shines(world, self.things.floor(room))
                    || self.players.in_room(room).iter().any(gives_light))
    }

    /// Whether a player has gone, is invisible to the viewer, or is where mortals cannot see.
    pub(crate) fn is_hidden(&self, world: &World, viewer: PlayerId, id: PlayerId) -> bool {
        let me = &self.players[viewer];
        self.players.get(id).is_none_or(|player| {
            let concealed = world[player.room].flags.hide && !me.is_wizard();
            id != viewer && (concealed || !me.can_make_out(&player.figure(id)))
        })
    }
}

impl Turn<'_> {
    pub(crate) fn can_see(&self) -> bool {
        self.land.can_see_in(self.world, self.me, self.here())
    }

    pub(crate) fn is_hidden(&self, player: PlayerId) -> bool {
        self.land.is_hidden(self.world, self.me, player)
    }

    pub(crate) fn is_with_me(&self, player: PlayerId) -> bool {
        self.land.players.get(player).is_some_and(|player| player.room == self.here())
    }

    /// Whether news gets through. What is heard wakes the actor.
    pub(super) fn senses(&mut self, sense: Sense, doer: Option<&Figure>) -> bool {
        let me = self.me();
        let is_missed = sense.needs(Sense::HEARD) && me.ailments.deaf
            || sense.needs(Sense::AWAKE) && me.is_asleep()
            || sense.needs(Sense::LIGHT) && !self.can_see()
            || sense.needs(Sense::NOTICE) && me.persona.ignoring
            || doer.is_some_and(|doer| {
                sense.needs(Sense::OVERT) && !me.can_make_out(doer)
                    || sense.needs(Sense::CURRENT) && !self.land.players.contains(doer.id)
            });
        if !is_missed && sense.needs(Sense::HEARD) {
            self.wake_up();
        }
        !is_missed
    }

    /// Names a player if the actor can, which also makes them "him" or "her".
    pub(crate) fn recognise(&mut self, figure: Figure) -> Who {
        let me = self.me();
        if me.ailments.blind || figure.id != self.me && !me.can_make_out(&figure) {
            return Who::Someone;
        }
        if figure.id != self.me {
            self.mention(figure.id);
        }
        Who::Known(figure)
    }

    /// A player whom the actor is about to be told of.
    pub(crate) fn name(&mut self, player: PlayerId) -> Who {
        self.recognise(self.figure(player))
    }

    /// The actor learns of something that another player did.
    pub(crate) fn learn(&mut self, by: Figure, deed: Deed) {
        self.witness(by, None, deed);
    }

    pub(super) fn witness(&mut self, by: Figure, to: Option<Figure>, deed: Deed) {
        let is_distant = || !self.is_wizard() && !by.wizard && !self.is_with_me(by.id);
        let by = match deed {
            Deed::Shouts(_) if is_distant() => Who::Voice(by.sex),
            // These come from the game itself, and so name even those who cannot be seen.
            Deed::Quits | Deed::Dies | Deed::IsExorcised | Deed::ChangesLevel => Who::Known(by),
            _ => self.recognise(by),
        };
        let to = to.map(|figure| self.recognise(figure));
        match deed {
            // A snooper hears shouts with their own ears.
            Deed::Shouts(_) => self.tell_unsnooped(Percept::Deed { by, to, deed }),
            _ => self.tell(Percept::Deed { by, to, deed }),
        }
    }

    /// Tells a room at once that the actor has come or gone. This is not mail, and wakes nobody.
    pub(crate) fn be_seen(&mut self, room: RoomId, deed: &Deed) {
        let figure = self.my_figure();
        for position in 0..self.land.players.in_room(room).len() {
            let watcher = self.land.players.in_room(room)[position];
            let mut watcher = self.as_player(watcher);
            if watcher.me != figure.id && watcher.senses(Sense::SEEN | Sense::OVERT, Some(&figure))
            {
                let by = watcher.recognise(figure);
                watcher.tell_unsnooped(Percept::Deed { by, to: None, deed: deed.clone() });
            }
        }
    }
}
