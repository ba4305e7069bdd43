//! Everything that a player can perceive, as data. The words for it are in `wording`.

mod actions;
mod fight;
mod notes;

use std::ops::Range;
use std::sync::Arc;

use mudlark_muddl::{DirectionId, ObjectId, RoomId, Sex, TextId};
use serde::{Deserialize, Serialize};

use crate::clock::LocalTime;
use crate::ids::PlayerId;
use crate::refusal::Refusal;
use crate::{Movement, Name, Persona};

pub(crate) use actions::{Action, Spell};
pub(crate) use fight::{FightLine, Foe, Template};
pub(crate) use notes::{Note, Question, Switch};

/// Something that a player typed, cleared of control codes.
pub(crate) type Words = Arc<str>;

#[derive(Clone, Debug)]
pub(crate) enum Message {
    Room(RoomView),
    /// The next room, as a mortal sees it from the doorway.
    Glimpse {
        room: RoomId,
        objects: Option<Vec<ObjectId>>,
        players: Listing<PlayerView>,
    },
    Object(ObjectId, u8),
    Text {
        text: TextId,
        writing: Option<Words>,
    },
    Contents(Vec<Holding>),
    Inventory(Load),
    Exits {
        ways: Vec<(DirectionId, RoomId)>,
        wizardly: bool,
    },
    Map(RoomId),
    Who(Listing<WhoLine>),
    PlayerFound {
        room: RoomId,
        wizardly: bool,
    },
    ObjectsFound {
        finds: Vec<Find>,
        wizardly: bool,
    },
    Score(Box<Scorecard>),
    Pronouns(Box<PronounList>),
    Time(LocalTime),
    Hours {
        week: Box<[Vec<Range<u8>>; 7]>,
        kept: bool,
    },
    Survey(Survey),
    /// What another player did.
    Action {
        by: Who,
        to: Option<Who>,
        action: Action,
    },
    /// Many who came or went, as a host has gathered them.
    Crowd {
        first: Who,
        others: usize,
        movement: Movement,
    },
    /// What the player said.
    Spoke {
        action: Action,
        to: Option<Who>,
    },
    /// What became of the player's own command, or befell them.
    Note(Note),
    Fight(Box<FightLine>),
    Question(Question),
    Refused(Refusal),
    /// What a snooped player perceived.
    Snooped(Box<Message>),
    /// News that was in the mail when the game was saved.
    Rendered(Vec<Rendered>),
    /// What a snooped player typed.
    Typed(Words),
}

impl Message {
    /// How many snoopers it has been copied through.
    pub(crate) fn copies(&self) -> usize {
        if let Self::Snooped(original) = self { 1 + original.copies() } else { 0 }
    }
}

/// A paragraph that has already been put into words.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Rendered {
    pub(crate) text: String,
    pub(crate) tone: Tone,
    pub(crate) verbatim: bool,
    pub(crate) snooped: bool,
}

/// A player as others would name them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Identity {
    #[serde(rename = "player")]
    pub(crate) id: PlayerId,
    pub(crate) name: Name,
    pub(crate) sex: Sex,
    pub(crate) level: u8,
    pub(crate) wizard: bool,
    pub(crate) arch: bool,
    pub(crate) invisible: bool,
}

/// A player as one listener can name them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Who {
    Known(Identity),
    Someone,
    Voice(Sex),
}

/// A list that is cut short in a crowd.
#[derive(Clone, Debug)]
pub(crate) struct Listing<T> {
    pub(crate) named: Vec<T>,
    pub(crate) others: usize,
}

impl<T> Default for Listing<T> {
    fn default() -> Self {
        Self { named: Vec::new(), others: 0 }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct RoomView {
    pub(crate) room: RoomId,
    /// With the room's name and flags.
    pub(crate) labelled: bool,
    /// With the long description.
    pub(crate) long: bool,
    pub(crate) objects: Vec<ObjectView>,
    pub(crate) players: Listing<PlayerView>,
}

#[derive(Clone, Debug)]
pub(crate) struct ObjectView {
    pub(crate) object: ObjectId,
    pub(crate) prop: u8,
    /// With its name, as wizards see it.
    pub(crate) labelled: bool,
    pub(crate) destroyed: bool,
    /// What players have added, if it is a book.
    pub(crate) writing: Option<Words>,
    pub(crate) holdings: Vec<Holding>,
}

/// A container, and what is directly in it.
#[derive(Clone, Debug)]
pub(crate) struct Holding {
    pub(crate) container: ObjectId,
    /// `None` for something that cannot be made out.
    pub(crate) items: Option<Vec<ObjectId>>,
}

/// What a player carries.
#[derive(Clone, Debug)]
pub(crate) struct Load {
    pub(crate) items: Vec<ObjectId>,
    /// Those of the items that are being worn.
    pub(crate) worn: Vec<ObjectId>,
    pub(crate) holdings: Vec<Holding>,
}

#[derive(Clone, Debug)]
pub(crate) struct PlayerView {
    pub(crate) who: Who,
    pub(crate) asleep: bool,
    pub(crate) load: Load,
}

/// A line of `.who`.
#[derive(Clone, Debug)]
pub(crate) struct WhoLine {
    pub(crate) who: Who,
    pub(crate) invisible: bool,
    /// For wizards, and for everyone in a spectacular.
    pub(crate) room: Option<RoomId>,
    /// For wizards.
    pub(crate) load: Option<Load>,
}

/// A line of `.where`.
#[derive(Clone, Debug)]
pub(crate) struct Find {
    pub(crate) example: ObjectId,
    pub(crate) lots: Vec<Lot>,
    pub(crate) carrier: Option<Who>,
    pub(crate) room: RoomId,
}

/// Things that lie together.
#[derive(Clone, Debug)]
pub(crate) struct Lot {
    pub(crate) count: usize,
    /// How many of them, which only a wizard finds.
    pub(crate) destroyed: usize,
    /// Innermost first.
    pub(crate) containers: Vec<ObjectId>,
}

#[derive(Clone, Debug)]
pub(crate) struct Scorecard {
    pub(crate) persona: Persona,
    pub(crate) grams: i64,
    pub(crate) most_grams: i64,
    pub(crate) things: i64,
    pub(crate) most_things: i64,
}

#[derive(Clone, Debug)]
pub(crate) struct PronounList {
    pub(crate) it: Option<String>,
    pub(crate) him: Option<Name>,
    pub(crate) her: Option<Name>,
    pub(crate) them: Option<Name>,
    pub(crate) me: Name,
    pub(crate) there: Option<RoomId>,
    pub(crate) object: Option<String>,
    pub(crate) instrument: Option<String>,
    pub(crate) heading: Option<DirectionId>,
}

/// A wizard's view of the works.
#[derive(Clone, Debug)]
pub(crate) enum Survey {
    Object(Box<Vitals>),
    Mobiles(Vec<Vitals>),
    Floors(Vec<(RoomId, Vec<ObjectId>)>),
    Rooms(Vec<RoomId>),
    Shelf(Vec<ObjectId>),
}

#[derive(Clone, Debug)]
pub(crate) struct Vitals {
    pub(crate) object: ObjectId,
    pub(crate) room: Option<RoomId>,
    /// A mobile's speed, and its count so far.
    pub(crate) pace: Option<(i64, i64)>,
    pub(crate) contents: Vec<ObjectId>,
    pub(crate) worth: i64,
    pub(crate) grams: i64,
    pub(crate) prop: u8,
    pub(crate) stamina: i64,
}

/// What a paragraph is, for choosing its colour or its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Tone {
    /// A room's short description.
    Title,
    /// A room's long description, or one of the world's messages.
    Prose,
    /// An object in view.
    Object,
    /// Another player, or what they do.
    Player,
    /// Another player's words.
    Speech,
    /// The player's own words, which the original does not repeat to them.
    OwnSpeech,
    /// Part of a fight.
    Combat,
    /// Points or a level gained.
    Reward,
    /// Why something was not done.
    Refusal,
    /// An aside about the game, not from within it.
    Notice,
    /// A map, drawn with terminal codes.
    Map,
    /// Any other reply.
    Plain,
}
