//! Sending mail. Any item wakes its recipient for a pass, even if they then perceive nothing.

use mudlark_muddl::RoomId;

use super::{Mail, Sense, Turn};
use crate::Runaway;
use crate::land::PlayerId;
use crate::percept::{Deed, Percept};
use crate::settings::MAX_MAIL;

/// Snoopers on snoopers get copies of copies, but a ring of them must not echo for ever.
const MOST_COPIES: usize = 4;

impl Turn<'_> {
    /// Mail to a player who has gone is lost.
    pub(crate) fn post(&mut self, to: PlayerId, mail: Mail) {
        let Some(recipient) = self.land.players.get(to) else { return };
        if recipient.mail.len() >= MAX_MAIL && mail.can_be_lost() {
            return self.report_runaway(to, Runaway::Mail);
        }
        self.land.players[to].mail.push_back(mail);
        if to != self.me {
            self.land.schedule.wake(to);
        }
    }

    /// To everyone in a room, the actor included.
    pub(crate) fn post_to_room(&mut self, room: RoomId, mail: &Mail) {
        self.post_to_room_except(room, None, mail);
    }

    pub(crate) fn post_to_others_in(&mut self, room: RoomId, mail: &Mail) {
        self.post_to_room_except(room, Some(self.me), mail);
    }

    /// To the others in the actor's room, as the actor last noted them.
    pub(crate) fn post_to_company(&mut self, mail: &Mail) {
        match self.me().noted_company {
            Some(_) => self.post_to_each(self.company(), mail),
            None => self.post_to_others_in(self.here(), mail),
        }
    }

    pub(crate) fn company(&self) -> Vec<PlayerId> {
        let noted = self.me().noted_company.as_deref();
        let players = noted.unwrap_or(self.land.players.in_room(self.here())).iter().copied();
        players.filter(|&player| player != self.me && self.land.players.contains(player)).collect()
    }

    fn post_to_room_except(&mut self, room: RoomId, except: Option<PlayerId>, mail: &Mail) {
        for position in 0..self.land.players.in_room(room).len() {
            let player = self.land.players.in_room(room)[position];
            if Some(player) != except {
                self.post(player, mail.clone());
            }
        }
    }

    pub(crate) fn post_to_each(&mut self, players: Vec<PlayerId>, mail: &Mail) {
        for player in players {
            self.post(player, mail.clone());
        }
    }

    pub(crate) fn other_players(&self) -> Vec<PlayerId> {
        self.land.players.all().filter(|&player| player != self.me).collect()
    }

    pub(crate) fn other_wizards(&self) -> Vec<PlayerId> {
        self.land.players.wizards().filter(|&player| player != self.me).collect()
    }

    /// Leaves out those in `silent` rooms.
    pub(crate) fn within_earshot(&self, mut players: Vec<PlayerId>) -> Vec<PlayerId> {
        players.retain(|&player| !self.world[self.land.players[player].room].flags.silent);
        players
    }

    /// Mail that tells of something that the actor did.
    pub(crate) fn deed(&self, deed: Deed, sense: Sense) -> Mail {
        Mail::Deed { by: self.my_figure(), to: None, deed, sense }
    }

    pub(crate) fn post_deed(&mut self, to: PlayerId, deed: Deed) {
        self.post(to, self.deed(deed, Sense::ALWAYS));
    }

    pub(crate) fn notify_wizards(&mut self, mail: &Mail) {
        self.post_to_each(self.within_earshot(self.other_wizards()), mail);
    }

    /// Those who get a notice meant for the room and for wizards.
    pub(crate) fn company_and_wizards(&self) -> Vec<PlayerId> {
        let mut players = [self.company(), self.other_wizards()].concat();
        players.sort_unstable();
        players.dedup();
        self.within_earshot(players)
    }

    pub(crate) fn notify_room_and_wizards(&mut self, mail: &Mail) {
        self.post_to_each(self.company_and_wizards(), mail);
    }

    pub(super) fn copy_to_snoopers(&mut self, percept: &Percept) {
        if self.me().snoopers.is_empty() {
            return;
        }
        let copied = std::iter::successors(Some(percept), |percept| match percept {
            Percept::Snooped(original) => Some(original),
            _ => None,
        });
        if copied.count() <= MOST_COPIES {
            let copy = Mail::news(Percept::Snooped(Box::new(percept.clone())), Sense::ALWAYS);
            self.post_to_each(self.me().snoopers.clone(), &copy);
        }
    }
}
