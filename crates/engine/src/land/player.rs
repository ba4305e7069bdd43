//! One player's state during a stay.

use std::collections::{BTreeSet, VecDeque};

use mudlark_muddl::{DirectionId, KindId, ObjectId, RoomId};

use super::{DemonQueue, PlayerId};
use crate::builtins::Errand;
use crate::clock::Millis;
use crate::fight::Beat;
use crate::parser::{Line, Memory};
use crate::percept::Figure;
use crate::turn::Mail;
use crate::{Persona, Runaway, Seat};

#[derive(Clone, Debug)]
pub(crate) struct Player {
    pub(crate) persona: Persona,
    pub(crate) visit: Visit,
    /// `None` for a body that its owner has left by `.attach`.
    pub(crate) seat: Option<Seat>,

    /// Changed only by `Roster::put`.
    pub(crate) room: RoomId,
    pub(crate) came_from: RoomId,
    pub(crate) visited: BTreeSet<RoomId>,
    /// The last direction that led to a room.
    pub(crate) heading: Option<DirectionId>,

    pub(crate) ailments: Ailments,
    pub(crate) asleep_since: Option<Millis>,
    pub(crate) verbose: bool,
    pub(crate) kept: Option<KindId>,
    pub(crate) autowho: Autowho,
    pub(crate) looking_busy: bool,
    /// Passes begun since closing time was announced.
    pub(crate) overtime: u32,

    pub(crate) leader: Option<Other>,
    pub(crate) followers: Vec<PlayerId>,
    pub(crate) assisting: Option<PlayerId>,
    pub(crate) assistants: Vec<PlayerId>,
    pub(crate) snooping: Option<Other>,
    pub(crate) snoopers: Vec<PlayerId>,

    /// Any number of players, and at most one object.
    pub(crate) opponents: Vec<Other>,
    /// Has used a weapon since last seeing off every opponent.
    pub(crate) weapon_spent: bool,
    /// The rest of an exchange that is in a pause.
    pub(crate) beats: VecDeque<Beat>,

    pub(crate) typed_ahead: VecDeque<String>,
    pub(crate) line: Line,
    pub(crate) memory: Memory,
    /// What the next line is the reply to.
    pub(crate) errand: Option<Errand>,
    /// Commands that cannot be forced are refused.
    pub(crate) forced: bool,
    /// Rules look among held objects first.
    pub(crate) held_first: bool,

    pub(crate) mail: VecDeque<Mail>,
    pub(crate) demons: DemonQueue,
    /// A mobile or a dropped object has just arrived, so the mobiles miss a count.
    pub(crate) met: bool,
    /// This pass began by reading a line, so the mobiles miss a count.
    pub(crate) read_a_line: bool,
    pub(crate) in_pause: bool,
    /// Who was in the room before a pause. Mail to the room goes to them until the next pass.
    pub(crate) noted_company: Option<Vec<PlayerId>>,
    /// Makes no passes until the host answers.
    pub(crate) parked: bool,
    pub(crate) wakes_at: Option<Millis>,
    pub(crate) wakings: Tally,
    pub(crate) runaways_reported: Vec<Runaway>,
}

/// What is carried over when chaining.
#[derive(Clone, Debug)]
pub(crate) struct Visit {
    pub(crate) began: Millis,
    pub(crate) first_score: i64,
    /// The score that `.save` would find nothing new in.
    pub(crate) saved_score: Option<i64>,
    pub(crate) has_saved: bool,
    /// Made by `.attach`, and never stored.
    pub(crate) borrowed: bool,
    /// The seat whose `.attach` first moved into or out of this body.
    pub(crate) attached_by: Option<Seat>,
    pub(crate) tried_password: bool,
    pub(crate) transcribing: bool,
    /// Moves from one world to another.
    pub(crate) hops: Tally,
}

/// How often something has happened in one instant, so that it can be cut off.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    instant: u64,
    times: u32,
}

impl Tally {
    /// Counts one more, and returns the total for this instant.
    pub(crate) fn count(&mut self, instant: u64) -> u32 {
        self.times = if self.instant == instant { self.times.saturating_add(1) } else { 1 };
        self.instant = instant;
        self.times
    }
}

/// Someone or something to follow, snoop on or fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Other {
    Player(PlayerId),
    Object(ObjectId),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Ailments {
    pub(crate) blind: bool,
    pub(crate) deaf: bool,
    pub(crate) dumb: bool,
    pub(crate) paralysed: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Autowho {
    pub(crate) interval: i64,
    /// Negative while it is off.
    pub(crate) countdown: i64,
}

impl Visit {
    pub(crate) fn new(persona: &Persona, now: Millis) -> Self {
        Self {
            began: now,
            first_score: persona.score,
            saved_score: Some(persona.score).filter(|&score| score != 0),
            has_saved: false,
            borrowed: false,
            attached_by: None,
            tried_password: false,
            transcribing: false,
            hops: Tally::default(),
        }
    }
}

impl Player {
    pub(crate) fn new(persona: Persona, visit: Visit, seat: Option<Seat>, room: RoomId) -> Self {
        Self {
            persona,
            visit,
            seat,
            room,
            came_from: room,
            visited: BTreeSet::new(),
            heading: None,
            ailments: Ailments::default(),
            asleep_since: None,
            verbose: false,
            kept: None,
            autowho: Autowho { interval: 60, countdown: -1 },
            looking_busy: false,
            overtime: 0,
            leader: None,
            followers: Vec::new(),
            assisting: None,
            assistants: Vec::new(),
            snooping: None,
            snoopers: Vec::new(),
            opponents: Vec::new(),
            weapon_spent: false,
            beats: VecDeque::new(),
            typed_ahead: VecDeque::new(),
            line: Line::default(),
            memory: Memory::default(),
            errand: None,
            forced: false,
            held_first: false,
            mail: VecDeque::new(),
            demons: DemonQueue::default(),
            met: false,
            read_a_line: false,
            in_pause: false,
            noted_company: None,
            parked: false,
            wakes_at: None,
            wakings: Tally::default(),
            runaways_reported: Vec::new(),
        }
    }

    pub(crate) fn is_wizard(&self) -> bool {
        self.persona.wizard_mode
    }

    pub(crate) fn is_asleep(&self) -> bool {
        self.asleep_since.is_some()
    }

    pub(crate) fn is_reporting_a_bug(&self) -> bool {
        matches!(self.errand, Some(Errand::ReportBug(_)))
    }

    pub(crate) fn is_fighting(&self) -> bool {
        !self.opponents.is_empty()
    }

    /// Only wizards see the invisible, and only arch-wizards an invisible arch-wizard.
    pub(crate) fn can_make_out(&self, other: &Figure) -> bool {
        !other.invisible || self.persona.is_arch() || self.is_wizard() && !other.arch
    }

    pub(crate) fn figure(&self, id: PlayerId) -> Figure {
        let persona = &self.persona;
        Figure {
            id,
            name: persona.name,
            sex: persona.sex,
            level: persona.level(),
            wizard: persona.wizard_mode,
            arch: persona.is_arch(),
            invisible: persona.invisible,
        }
    }
}
