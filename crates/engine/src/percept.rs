//! Everything that a player can perceive, as data. The words for it are in `wording`.

use std::ops::Range;
use std::sync::Arc;

use mudlark_muddl::{DirectionId, KindId, ObjectId, RoomId, Sex, TextId};

use crate::clock::LocalTime;
use crate::land::PlayerId;
use crate::refusal::Refusal;
use crate::{Attribute, Name, Persona, Tone};

/// Something that a player typed, cleared of control codes.
pub(crate) type Words = Arc<str>;

#[derive(Clone, Debug)]
pub(crate) enum Percept {
    Room(RoomView),
    /// The next room, as a mortal sees it from the doorway.
    Glimpse {
        room: RoomId,
        objects: Option<Vec<ObjectId>>,
        players: Listing<PlayerView>,
    },
    Object(ObjectView),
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
    Who(Listing<Whereabouts>),
    /// Where a player is. Death rooms keep their secret.
    PlayerFound {
        room: Option<RoomId>,
        wizardly: bool,
    },
    ObjectsFound {
        finds: Vec<Find>,
        wizardly: bool,
    },
    Score(Box<Scorecard>),
    Pronouns(Box<Pronouns>),
    Time(LocalTime),
    Hours {
        week: Box<[Vec<Range<u8>>; 7]>,
        kept: bool,
    },
    Survey(Survey),
    /// What another player did.
    Deed {
        by: Who,
        to: Option<Who>,
        deed: Deed,
    },
    /// What the player said.
    Spoke {
        deed: Deed,
        to: Option<Figure>,
    },
    /// What became of the player's own command, or befell them.
    Note(Note),
    Fight(Box<Frame>),
    Question(Question),
    Refused(Refusal),
    /// What a snooped player perceived.
    Snooped(Box<Percept>),
    /// News that was in the mail when the game was saved.
    Recalled(Vec<Recalled>),
    /// What a snooped player typed.
    Typed(Words),
}

/// A paragraph that has already been put into words.
#[derive(Clone, Debug)]
pub(crate) struct Recalled {
    pub(crate) text: String,
    pub(crate) tone: Tone,
    pub(crate) verbatim: bool,
    pub(crate) snooped: bool,
}

/// A player as others would name them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Figure {
    pub(crate) id: PlayerId,
    pub(crate) name: Name,
    pub(crate) sex: Sex,
    pub(crate) level: u8,
    pub(crate) wizard: bool,
    pub(crate) arch: bool,
    pub(crate) invisible: bool,
}

/// A player as one listener can name them.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Who {
    Known(Figure),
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
pub(crate) struct Whereabouts {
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
    pub(crate) count: usize,
    /// Innermost first.
    pub(crate) within: Vec<ObjectId>,
    pub(crate) carrier: Option<Who>,
    pub(crate) room: RoomId,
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
pub(crate) struct Pronouns {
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

/// Something that a player does, as others learn of it.
#[derive(Clone, Debug)]
pub(crate) enum Deed {
    Arrives,
    Leaves,
    Joins,
    Quits,
    Dies,
    IsExorcised,
    Says(Words),
    Tells(Words),
    Shouts(Words),
    TellsLevel(u8, Words),
    Proclaims(TextId),
    Laughs(Option<Words>),
    /// Gives points, to the listener unless another is named.
    Cherishes,
    FallsAsleep,
    Wakes,
    WakesYou,
    PutsYouToSleep,
    SummonsYou,
    ForcesYou(Words),
    /// Told to wizards, as is the next.
    Forces(Words),
    IsForced,
    FailsToEnchantYou(Spell),
    ResistsYou(Spell),
    FingersYou,
    BanishesYou,
    Gives(ObjectId),
    Accepts(ObjectId),
    CannotTake(ObjectId),
    Steals(ObjectId),
    TriesToSteal(ObjectId),
    CatchesYouStealing(ObjectId),
    LosesToYou(ObjectId),
    DoesNotHave(Words),
    /// Told to those who are snooping on the mobile.
    PicksUp(ObjectId),
    PutsDown(ObjectId),
    FollowsYou,
    StopsFollowingYou,
    LeadsYou,
    ShakesYouOff,
    AssistsYou,
    StopsAssistingYou,
    NeedsYouNoMore,
    IsBlockedByYou,
    IsSnoopingOnYou,
    StopsSnoopingOnYou,
    IsNoLongerSnooped,
    /// Attacks another player.
    Attacks,
    AttacksObject(ObjectId),
    IsAttackedBy(ObjectId),
    Flees(Option<DirectionId>),
    BreaksOff,
    ChangesLevel,
    ChangesMode,
    /// Takes over another persona.
    Attaches,
}

/// Magic that its target can throw off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spell {
    Sleep,
    Summon,
    Snoop,
}

#[derive(Clone, Debug)]
pub(crate) enum Note {
    Welcome {
        figure: Figure,
        games: u32,
        peace: bool,
    },
    Farewell {
        seconds: u64,
        gained: i64,
    },
    Unheeded(String),
    Saved,
    NotSaved,
    Level(Figure),
    Taken(ObjectId),
    TakenByForce(ObjectId),
    Fetched(ObjectId, RoomId),
    Dropped(ObjectId),
    Banked(i64),
    Fumbled(ObjectId),
    Inserted {
        item: ObjectId,
        container: ObjectId,
    },
    Removed {
        item: ObjectId,
        container: ObjectId,
    },
    Emptied(ObjectId),
    TippedOut(ObjectId),
    NothingToSee(ObjectId),
    Keeping(Option<KindId>),
    Weight(ObjectId, i64),
    Value(ObjectId, i64),
    PlayerHealth(Who, i64),
    ObjectHealth(ObjectId, i64),
    Echo(Option<String>),
    Laughed,
    Retracing(DirectionId),
    Following(Who),
    FollowingMobile(ObjectId),
    LostLeader(ObjectId),
    ShookOff(Who),
    Assisting(Who),
    Dismissed(Who),
    MobileLeaves(ObjectId),
    MobileLeadsYou(ObjectId),
    MobileBlocked(ObjectId),
    MobileGone(ObjectId),
    MobileGains {
        mobile: ObjectId,
        item: ObjectId,
    },
    MobileLoses {
        mobile: ObjectId,
        item: ObjectId,
    },
    Awake {
        stamina: i64,
    },
    Roused(Who),
    SexChanged(Who, Sex),
    OwnSexChanged(Sex),
    Snooping(Who),
    SnoopingMobile(ObjectId),
    StoppedSnooping,
    Switched(Switch, bool),
    Attacking(Who),
    AttackingObject(ObjectId),
    AttackedBy(ObjectId),
    Wielding {
        weapon: Option<ObjectId>,
        damage: i64,
    },
    Fleeing {
        lost: i64,
    },
    FightOver {
        stamina: i64,
        score: i64,
    },
    Died {
        for_good: bool,
    },
    Restored,
    Hasted(ObjectId, std::cmp::Ordering),
    StaminaSet(ObjectId, i64),
    Enchanted(Who),
    Attached(Figure),
    Announcement(Words),
    Thanks,
    NothingToTrap,
    LookingBusy(bool),
    Contestants(usize),
    Closing(bool),
    Closed,
    Reset {
        staying: bool,
    },
    Crashed,
    WayShut(Option<crate::JoinError>),
    /// With anyone whom the player was fighting.
    Exorcised(Vec<Foe>),
    Displaced,
}

/// Something that is on or off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Switch {
    Brief,
    Verbose,
    Notices,
    Converse,
    Transcript,
    WizardMode,
    Lock,
    Humility,
    Spectacular,
    Demo,
    Autowho,
}

/// What the next line typed will be taken as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Question {
    Speech,
    Command,
    Writing,
    Stamina { default: i64 },
    Attribute(Attribute, i64),
    BugReport,
    Hours,
}

/// One sentence of a fight.
#[derive(Clone, Debug)]
pub(crate) struct Frame {
    pub(crate) shape: Shape,
    pub(crate) foe: Foe,
    /// The entry drawn from each of the shape's word lists.
    pub(crate) draws: [usize; 5],
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Foe {
    Player(Who),
    Object(ObjectId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Opening,
    IHit,
    TheyMiss,
    IMiss,
    TheyHit,
    TheyHitHard,
    IRecover,
    HitBack,
    MissAgain,
    Dying,
    Victory,
    Wounded(Option<ObjectId>),
}

impl Shape {
    /// The combat lists that it draws on, in order.
    pub(crate) fn lists(self) -> &'static [usize] {
        match self {
            Self::Opening => &[16, 1, 2],
            Self::IHit => &[3, 4, 5],
            Self::TheyMiss => &[22, 6, 7, 5, 9],
            Self::IMiss => &[7, 5, 10],
            Self::TheyHit => &[12, 5, 9, 21],
            Self::TheyHitHard => &[11, 12, 5, 9],
            Self::IRecover => &[17, 18, 19, 8],
            Self::HitBack => &[20, 5, 21],
            Self::MissAgain => &[7, 20, 5, 22, 23],
            Self::Dying => &[13, 14, 15],
            Self::Victory => &[5, 24],
            Self::Wounded(_) => &[12],
        }
    }
}
