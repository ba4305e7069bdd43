//! Following, assisting and snooping. Each tie is made and broken at both ends together.

use mudlark_muddl::{ObjectId, RoomId, Sex};

use super::{Flow, Mail, Manner, Sense, Turn};
use crate::land::{Other, PlayerId};
use crate::percept::{Deed, Figure, Note, Percept};

impl Turn<'_> {
    pub(crate) fn start_following(&mut self, leader: Other) {
        self.stop_following();
        self.me_mut().leader = Some(leader);
        let me = self.me;
        if let Some(followers) = self.land.followers_of(leader) {
            followers.push(me);
        }
        self.alert_leader(leader, Deed::FollowsYou);
    }

    pub(crate) fn stop_following(&mut self) {
        if let Some(leader) = self.untie_follower(self.me) {
            self.alert_leader(leader, Deed::StopsFollowingYou);
        }
    }

    /// Only a wizard knows of being followed.
    fn alert_leader(&mut self, leader: Other, deed: Deed) {
        match leader {
            Other::Player(id) if self.land.players[id].is_wizard() => {
                self.post(id, self.deed(deed, Sense::OVERT))
            }
            Other::Player(id) => self.post(id, Mail::Nudge),
            Other::Object(_) => {}
        }
    }

    fn untie_follower(&mut self, follower: PlayerId) -> Option<Other> {
        let leader = self.land.players[follower].leader.take()?;
        self.land.followers_of(leader)?.retain(|&id| id != follower);
        Some(leader)
    }

    pub(crate) fn shake_off(&mut self, follower: PlayerId) {
        self.untie_follower(follower);
        self.post(follower, self.deed(Deed::ShakesYouOff, Sense::CURRENT));
    }

    pub(crate) fn lose_followers(&mut self) {
        for follower in std::mem::take(&mut self.me_mut().followers) {
            self.shake_off(follower);
        }
    }

    /// Does nothing unless the object is a mobile.
    pub(crate) fn scatter_followers_of(&mut self, object: ObjectId) {
        let followers = self.land.followers_of(Other::Object(object)).map(std::mem::take);
        for follower in followers.unwrap_or_default() {
            self.untie_follower(follower);
            self.post(follower, Mail::news(Percept::Note(Note::LostLeader(object)), Sense::ALWAYS));
        }
    }

    pub(super) fn follow_leader(&mut self, leader: Figure, room: RoomId) -> Flow {
        if self.me().is_asleep() {
            return Ok(());
        }
        self.learn(leader, Deed::LeadsYou);
        self.go_to(room, Manner::Walk)
    }

    pub(super) fn follow_mobile(&mut self, mobile: ObjectId, room: RoomId) -> Flow {
        if self.me().is_asleep() {
            return Ok(());
        }
        self.note(Note::MobileLeadsYou(mobile));
        self.go_to(room, Manner::Walk)
    }

    pub(crate) fn start_assisting(&mut self, player: PlayerId) {
        self.stop_assisting();
        self.me_mut().assisting = Some(player);
        self.land.players[player].assistants.push(self.me);
        self.post_deed(player, Deed::AssistsYou);
    }

    pub(crate) fn stop_assisting(&mut self) {
        if let Some(player) = self.untie_assistant(self.me) {
            self.post(player, self.deed(Deed::StopsAssistingYou, Sense::AWAKE | Sense::CURRENT));
        }
    }

    fn untie_assistant(&mut self, assistant: PlayerId) -> Option<PlayerId> {
        let player = self.land.players[assistant].assisting.take()?;
        self.land.players[player].assistants.retain(|&id| id != assistant);
        Some(player)
    }

    pub(crate) fn dismiss(&mut self, assistant: PlayerId) {
        self.untie_assistant(assistant);
        self.post(assistant, self.deed(Deed::NeedsYouNoMore, Sense::CURRENT));
    }

    pub(crate) fn end_all_assisting(&mut self) {
        self.stop_assisting();
        for assistant in std::mem::take(&mut self.me_mut().assistants) {
            self.dismiss(assistant);
        }
    }

    pub(crate) fn tie_snooper(&mut self, snooper: PlayerId, quarry: Other) {
        self.untie_snooper(snooper);
        self.land.players[snooper].snooping = Some(quarry);
        if let Some(snoopers) = self.land.snoopers_of(quarry) {
            snoopers.push(snooper);
        }
    }

    pub(crate) fn untie_snooper(&mut self, snooper: PlayerId) -> Option<Other> {
        let quarry = self.land.players[snooper].snooping.take()?;
        self.land.snoopers_of(quarry)?.retain(|&id| id != snooper);
        Some(quarry)
    }

    pub(crate) fn stop_snooping(&mut self) {
        let Some(quarry) = self.untie_snooper(self.me) else { return };
        self.note(Note::StoppedSnooping);
        let Other::Player(player) = quarry else { return };
        self.unname(self.figure(player));
        let is_aware = self.land.players[player].is_wizard() && !self.is_arch();
        self.post(
            player,
            if is_aware { self.deed(Deed::StopsSnoopingOnYou, Sense::ALWAYS) } else { Mail::Nudge },
        );
    }

    pub(super) fn lose_sight_of(&mut self, quarry: Figure) {
        self.learn(quarry, Deed::IsNoLongerSnooped);
        self.unname(quarry);
        self.phrase_mut().clear_object();
        self.wake_up();
    }

    fn unname(&mut self, player: Figure) {
        let memory = &mut self.me_mut().memory;
        *(if player.sex == Sex::Female { &mut memory.her } else { &mut memory.him }) = None;
        memory.them = None;
    }

    /// Nobody, unless the object is a mobile.
    pub(crate) fn snoopers_on(&self, object: ObjectId) -> Vec<PlayerId> {
        self.land.mobiles.get(&object).map(|roamer| roamer.snoopers.clone()).unwrap_or_default()
    }

    /// A mobile that is destroyed, or whose prop changes, loses its followers and its snoopers.
    pub(crate) fn release_from(&mut self, object: ObjectId) {
        self.scatter_followers_of(object);
        self.note_to_snoopers_of(object, Note::MobileGone(object));
        for snooper in self.snoopers_on(object) {
            self.untie_snooper(snooper);
        }
    }

    pub(crate) fn tell_snoopers_of_deed(&mut self, object: ObjectId, deed: fn(ObjectId) -> Deed) {
        if self.is_mobile(object) {
            self.tell_snoopers_of(object, &self.deed(deed(object), Sense::OVERT));
        }
    }

    pub(crate) fn tell_snoopers_of(&mut self, mobile: ObjectId, mail: &Mail) {
        self.post_to_each(self.snoopers_on(mobile), mail);
    }

    pub(crate) fn note_to_snoopers_of(&mut self, mobile: ObjectId, note: Note) {
        if self.land.mobiles.get(&mobile).is_some_and(|roamer| !roamer.snoopers.is_empty()) {
            self.tell_snoopers_of(mobile, &Mail::news(Percept::Note(note), Sense::ALWAYS));
        }
    }

    pub(crate) fn break_all_ties(&mut self) {
        self.stop_following();
        self.lose_followers();
        self.end_all_assisting();
        self.stop_snooping();
        for snooper in std::mem::take(&mut self.me_mut().snoopers) {
            self.untie_snooper(snooper);
            self.post(snooper, Mail::SnoopEnds(self.my_figure()));
        }
    }
}
