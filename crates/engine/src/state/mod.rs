//! The state of one running copy of a world. Nothing here tells anyone anything.

mod cow;
mod demons;
mod fight;
mod mail;
mod mobiles;
mod player;
mod roster;
mod schedule;
mod things;
mod ties;

use std::collections::BTreeMap;
use std::mem::replace;
use std::ops::Range;
use std::sync::Arc;

use mudlark_muddl::{Destination, DirectionId, DrawId, ExitId, ObjectId, RoomId, Table, World};
use serde::{Deserialize, Serialize};

use crate::Dice;
pub(crate) use crate::ids::{Category, PlayerId};

pub(crate) use demons::{DemonQueue, Demons, Queue, QueuedDemon};
pub(crate) use fight::{Blow, Combatant, Ending, Fight, FightMail, FightStep, Stance, Wound};
pub(crate) use mail::{Mail, Sense};
pub(crate) use mobiles::MobileState;
pub(crate) use player::{Ailments, Entity, Input, PassState, Player, TextCommand, Visit};
pub(crate) use roster::Roster;
pub(crate) use schedule::Schedule;
pub(crate) use things::{List, PROPS, Place, Things};
pub(crate) use ties::{Tie, TieNews, Ties};

#[derive(Clone, Debug)]
pub(crate) struct WorldState {
    pub(crate) things: Things,
    pub(crate) mobiles: BTreeMap<ObjectId, MobileState>,
    pub(crate) players: Roster,
    pub(crate) schedule: Schedule,
    pub(crate) demons: DemonQueue,
    pub(crate) modes: Modes,
    pub(crate) hours: Arc<[Vec<Range<u8>>; 7]>,
    /// The room that each `<list>` stands for at present.
    pub(crate) drawn_rooms: Table<DrawId, RoomId>,
    /// The direction that each `[list]` stands for.
    pub(crate) drawn_directions: BTreeMap<ExitId, DirectionId>,
}

/// The switches that wizards throw.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Modes {
    pub(crate) frozen: bool,
    pub(crate) peace: bool,
    pub(crate) locked: bool,
    pub(crate) humbled: bool,
    pub(crate) spectacular: bool,
    pub(crate) demo: bool,
    /// It has been reset: those in it play on, and newcomers get a fresh copy.
    pub(crate) superseded: bool,
}

impl WorldState {
    pub(crate) fn new(world: &World, dice: &mut Dice) -> Self {
        let drawn_rooms = draw_rooms(world, dice);
        let mut demons = DemonQueue::default();
        for (id, _) in world.demons().iter().filter(|(_, demon)| demon.enabled) {
            demons.push(QueuedDemon::rolled(id, world, dice));
        }
        let mobiles = world.objects().iter().filter_map(|(id, it)| Some((id, it.mobile?)));
        let lotteries = world.exits().iter().filter(|(_, exit)| !exit.lottery.is_empty());
        Self {
            things: Things::new(world, &drawn_rooms),
            mobiles: mobiles.map(|(id, habits)| (id, MobileState::new(habits))).collect(),
            players: Roster::new(world),
            schedule: Schedule::default(),
            demons,
            modes: Modes::default(),
            hours: Arc::new(world.hours().clone()),
            drawn_rooms,
            drawn_directions: lotteries
                .filter_map(|(id, exit)| Some((id, dice.pick_from_end(&exit.lottery)?)))
                .collect(),
        }
    }

    /// Room lists are drawn again whenever anyone enters the world, not each time they are used.
    pub(crate) fn redraw_rooms(&mut self, world: &World, dice: &mut Dice) {
        self.drawn_rooms = draw_rooms(world, dice);
    }

    pub(crate) fn room(&self, destination: Destination) -> RoomId {
        match destination {
            Destination::Room(room) => room,
            Destination::Drawn(draw) => self.drawn_rooms[draw],
        }
    }

    /// The directions that a travel line answers to in this game.
    pub(crate) fn directions<'a>(&'a self, world: &'a World, exit: ExitId) -> &'a [DirectionId] {
        let drawn = self.drawn_directions.get(&exit);
        drawn.map_or(&world[exit].directions, std::slice::from_ref)
    }

    pub(crate) fn followers_of(&mut self, leader: Entity) -> Option<&mut Vec<PlayerId>> {
        match leader {
            Entity::Player(player) => Some(&mut self.players[player].ties.followers),
            Entity::Object(mobile) => Some(&mut self.mobiles.get_mut(&mobile)?.followers),
        }
    }

    pub(crate) fn snoopers_of(&mut self, watched: Entity) -> Option<&mut Vec<PlayerId>> {
        match watched {
            Entity::Player(player) => Some(&mut self.players[player].ties.snoopers),
            Entity::Object(mobile) => Some(&mut self.mobiles.get_mut(&mobile)?.snoopers),
        }
    }

    pub(crate) fn is_open(&self, time: crate::clock::LocalTime) -> bool {
        self.modes.demo || self.hours[time.weekday].iter().any(|hours| hours.contains(&time.hour))
    }

    /// Where walking into a room leads: one `forced` hop at most.
    pub(crate) fn beyond(&self, world: &World, room: RoomId) -> RoomId {
        world[room].forced.map_or(room, |onward| self.room(onward))
    }

    /// Returns the old leader. This and the next two keep both ends of their ties.
    pub(crate) fn set_leader(&mut self, id: PlayerId, new: Option<Entity>) -> Option<Entity> {
        let old = replace(&mut self.players[id].ties.leader, new);
        unlist(old.and_then(|old| self.followers_of(old)), id);
        new.and_then(|new| self.followers_of(new)).into_iter().for_each(|all| all.push(id));
        old
    }

    pub(crate) fn set_snooping(&mut self, id: PlayerId, new: Option<Entity>) -> Option<Entity> {
        let old = replace(&mut self.players[id].ties.snooping, new);
        unlist(old.and_then(|old| self.snoopers_of(old)), id);
        if let Some(Entity::Player(watched)) = old {
            unlist(Some(&mut self.players[watched].ties.cut_off), id);
        }
        new.and_then(|new| self.snoopers_of(new)).into_iter().for_each(|all| all.push(id));
        old
    }

    pub(crate) fn set_assisting(
        &mut self,
        id: PlayerId,
        new: Option<PlayerId>,
    ) -> Option<PlayerId> {
        let old = replace(&mut self.players[id].ties.assisting, new);
        unlist(old.map(|old| &mut self.players[old].ties.assistants), id);
        new.into_iter().for_each(|new| self.players[new].ties.assistants.push(id));
        old
    }

    /// Nobody, unless the object is a mobile.
    pub(crate) fn snoopers_on(&self, object: ObjectId) -> Vec<PlayerId> {
        self.mobiles.get(&object).map(|mobile| mobile.snoopers.clone()).unwrap_or_default()
    }

    /// Begins or ends a player's side of a fight, and keeps a mobile's count of its opponents.
    pub(crate) fn set_fighting(&mut self, id: PlayerId, opponent: Entity, fighting: bool) {
        let opponents = &mut self.players[id].fight.opponents;
        match (opponents.contains(&opponent), fighting) {
            (false, true) => opponents.push(opponent),
            (true, false) => opponents.retain(|&other| other != opponent),
            _ => return,
        }
        if let Entity::Object(object) = opponent
            && let Some(mobile) = self.mobiles.get_mut(&object)
        {
            mobile.opponents =
                mobile.opponents.saturating_add_signed(if fighting { 1 } else { -1 });
        }
    }
}

fn unlist(list: Option<&mut Vec<PlayerId>>, id: PlayerId) {
    list.into_iter().for_each(|list| list.retain(|&listed| listed != id));
}

fn draw_rooms(world: &World, dice: &mut Dice) -> Table<DrawId, RoomId> {
    world.draws().map(|_, draw| dice.pick(&draw.rooms).unwrap_or(draw.rooms[0]))
}

/// Sorts rooms as the original's hash table held them. Searches of the whole world go in this
/// order, so it decides where `transwhere` leads and what `transhere` brings.
pub(crate) fn in_search_order(world: &World, rooms: &mut [RoomId]) {
    rooms.sort_by_cached_key(|&room| {
        let padded = world[room].name.bytes().chain(std::iter::repeat(b' ')).take(6);
        let digits = padded.map(|letter| letter.to_ascii_uppercase().wrapping_sub(b' ') & 63);
        let key = digits.fold(0, |key, digit| key << 6 | u64::from(digit));
        (key / 2 % 127, std::cmp::Reverse(room))
    });
}
