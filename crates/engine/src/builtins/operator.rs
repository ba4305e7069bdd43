//! Commands that run the game as a whole.

use std::ops::Range;

use super::Errand;
use crate::Cause;
use crate::land::{Place, PlayerId};
use crate::parser::Named;
use crate::percept::{Deed, Figure, Note, Percept, Survey, Switch, Words};
use crate::refusal::Refusal;
use crate::turn::{Flow, Landing, Mail, Sense, Turn};

/// Passes between the lists of players that a spectacular's host is shown.
const SPECTACULAR_AUTOWHO: i64 = 60;

impl Turn<'_> {
    pub(super) fn reset(&mut self) -> Flow {
        self.refuse_if(self.me().is_fighting(), Refusal::Fighting)?;
        let stays = self.is_arch() && self.is_wizard();
        self.refuse_if(!stays && self.land.players.count() > 1, Refusal::NotAlone)?;
        self.land.modes.superseded = true;
        self.note(Note::Reset { staying: stays });
        if stays {
            Ok(())
        } else {
            self.chain(self.world.name(), Landing::Room(self.room().name.clone()))
        }
    }

    pub(super) fn crash(&mut self) -> Flow {
        self.land.modes.superseded = true;
        for player in self.other_players() {
            if self.land.players.contains(player) {
                let _: Flow = self.as_player(player).be_evicted(Note::Crashed);
            }
        }
        self.be_evicted(Note::Crashed)
    }

    pub(crate) fn be_evicted(&mut self, why: Note) -> Flow {
        self.note(why);
        self.leave(Cause::Evicted)
    }

    /// The player named, or `None` for all the others.
    fn audience(&mut self) -> Flow<Option<PlayerId>> {
        match self.object() {
            Named::Player(_) => self.seen_player().map(Some),
            _ => Ok(None),
        }
    }

    fn post_to_audience(&mut self, audience: Option<PlayerId>, mail: &Mail) {
        self.post_to_each(audience.map_or_else(|| self.other_players(), |one| vec![one]), mail);
    }

    pub(super) fn begone(&mut self) -> Flow {
        let audience = self.audience()?;
        self.with_tail(Errand::Banish(audience))
    }

    pub(super) fn banish(&mut self, audience: Option<PlayerId>, words: Words) {
        self.land.modes.locked = true;
        self.note(Note::Switched(Switch::Lock, true));
        self.post_to_audience(audience, &Mail::Banish(self.my_figure(), words));
    }

    pub(crate) fn be_banished(&mut self, wizard: Figure, words: Words) -> Flow {
        self.learn(wizard, Deed::BanishesYou);
        self.be_evicted(Note::Announcement(words))
    }

    pub(super) fn proof(&mut self) -> Flow {
        let audience = self.audience()?;
        self.with_tail(Errand::Proof(audience))
    }

    pub(super) fn announce_to(&mut self, audience: Option<PlayerId>, words: Words) {
        let news = Mail::news(Percept::Note(Note::Announcement(words)), Sense::ALWAYS);
        self.post_to_audience(audience, &news);
    }

    pub(super) fn humble(&mut self) {
        self.land.modes.humbled ^= true;
        self.note(Note::Switched(Switch::Humility, self.land.modes.humbled));
        if self.land.modes.humbled {
            self.post_to_each(self.other_wizards(), &Mail::Humble);
        }
    }

    pub(crate) fn be_humbled(&mut self) {
        if self.is_wizard() && !self.is_arch() {
            self.stop_snooping();
            self.switch_wizard_mode(false);
        }
    }

    pub(super) fn shelve(&mut self) -> Flow {
        let category = self.category()?;
        let object = self.carried_one(category)?;
        self.land.things.relocate(object, Place::Shelf);
        self.list_shelf();
        Ok(())
    }

    pub(super) fn unshelve(&mut self) -> Flow {
        let category = self.category()?;
        let mut shelf = self.land.things.shelf().iter().copied();
        let Some(object) = shelf.find(|&object| self.is_a(object, category)) else {
            self.list_shelf();
            return self.refuse(Refusal::NotInSight(self.object_word()));
        };
        self.pick_up(object);
        self.list_shelf();
        Ok(())
    }

    fn list_shelf(&mut self) {
        let shelf = self.land.things.shelf().iter().copied().collect();
        self.tell(Percept::Survey(Survey::Shelf(shelf)));
    }

    /// `.sgo`.
    pub(super) fn super_go(&mut self) -> Flow {
        let world = mudlark_muddl::short_name(&self.object_word());
        self.refuse_if(!self.common.worlds.contains_key(&world), Refusal::NoSuchWorld)?;
        let room = self.me_mut().line.take_rest();
        self.chain(&world, Landing::Room(room.trim().to_owned()))
    }

    pub(super) fn toggle_spectacular(&mut self) {
        let modes = &mut self.land.modes;
        let on = !modes.spectacular;
        (modes.spectacular, modes.locked) = (on, on);
        modes.peace &= !on;
        self.clear_verb();
        self.note(Note::Switched(Switch::Spectacular, on));
        self.set_autowho(if on { SPECTACULAR_AUTOWHO } else { 0 });
        if on {
            if self.common.settings.transcripts {
                self.set_transcript(true);
            }
            let mortals = self.land.players.count() - self.land.players.wizards().count();
            self.note(Note::Contestants(mortals));
        }
    }

    pub(super) fn toggle_demo(&mut self) {
        self.land.modes.demo ^= true;
        self.note(Note::Switched(Switch::Demo, self.land.modes.demo));
    }

    /// The reply to `.newhours`: today's windows.
    pub(super) fn set_hours(&mut self, reply: &str) -> Flow {
        let Some(windows) = parse_windows(reply) else { return self.refuse(Refusal::BadHours) };
        let today = self.common.calendar.local_time(self.common.now).weekday;
        self.land.hours[today] = windows;
        self.hours();
        Ok(())
    }
}

/// Reads `0-7 16-24`.
fn parse_windows(text: &str) -> Option<Vec<Range<u8>>> {
    let window = |text: &str| {
        let (open, close) = text.split_once('-')?;
        Some(open.parse().ok()?..close.parse().ok()?).filter(|it| it.start < it.end && it.end <= 24)
    };
    text.split([' ', ',']).filter(|text| !text.is_empty()).map(window).collect()
}
