//! What becomes of a player's own commands, and what they are asked.

use mudlark_muddl::{DirectionId, KindId, ObjectId, RoomId, Sex};

use super::{Foe, Identity, Who, Words};
use crate::Attribute;

#[derive(Clone, Debug)]
pub(crate) enum Note {
    Welcome {
        identity: Identity,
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
    Level(Identity),
    Taken(ObjectId),
    TakenByForce(ObjectId),
    Fetched(ObjectId, RoomId),
    Dropped(ObjectId),
    Banked(ObjectId, i64),
    /// A rule has paid for an object, and has its own words for that.
    Scored(ObjectId),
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
    SnoopCutOff,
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
    /// Where the fight is that a wizard has just been told of.
    FightIn(RoomId),
    FightOver {
        stamina: i64,
        score: i64,
    },
    StoryEnded {
        score: i64,
    },
    Died {
        for_good: bool,
    },
    Restored,
    Hasted(ObjectId, std::cmp::Ordering),
    StaminaSet(ObjectId, i64),
    Enchanted(Who),
    Attached(Identity),
    Announcement(Words),
    Thanks,
    /// Heads a list of players that was not asked for just now.
    NowPlaying,
    /// Stands in for a text that the world does not have.
    NothingHappens,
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
    Exorcised {
        opponents: Vec<Foe>,
    },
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
