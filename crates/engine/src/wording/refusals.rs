//! Refusals. Each names its cause and, where it can, what to do instead.

use super::say;
use super::writer::{PageWriter, capital};
use crate::MAX_LINE_BYTES;
use crate::refusal::Refusal;

#[rustfmt::skip]
pub(super) fn refusal(out: &mut PageWriter, refusal: &Refusal) {
    use Refusal::*;
    let world = out.world;
    let the = |object: mudlark_muddl::ObjectId| format!("the {}", world[object].name);
    let text = match *refusal {
        LineTooLong => &format!("That line is too long: the limit is {MAX_LINE_BYTES} bytes."),
        TypedTooFarAhead => "You are typing too far ahead, so that line was skipped.",
        NoVerb => "That does not begin with a verb that I know. Try a direction, or a verb and a noun.",
        Garbled => "I lost the thread of that. Try a verb, a noun and perhaps \"with\" something.",
        DanglingPreposition => "That needs a noun after it.",
        UnsetPronoun(ref word) => &format!("\"{}\" stands for nothing yet. Use a name instead.", capital(word)),
        Which(ref kinds) => {
            let names: Vec<_> = kinds.iter().map(|&kind| world.shown_name(kind)).collect();
            &format!("That could be the {}. Say which.", names.join(" or the "))
        }
        NoRuleFits => "I know that verb, but it is no use like that. Try it on something else.",

        NeedsObject => "That needs the name of an object.",
        NeedsOneObject => "One thing at a time: name the object itself.",
        NeedsContainer => "Name the container too.",
        NotInSight(ref word) => &format!("You find no {word} within reach."),
        NotCarried(ref word) => &format!("You are holding no {word}."),
        AlreadyCarried(ref word) => &format!("You are holding the {word} already."),
        NothingToTake => "You find nothing loose to pick up.",
        NothingToDrop => "You are holding nothing to drop.",
        AllKept => "You chose to keep that. Drop it by name.",
        Immovable(it) => &format!("You cannot shift {}.", the(it)),
        TooMany(it) => &format!("Your hands are too full for {}. Drop something first.", the(it)),
        TooHeavy(it) => &format!("You cannot bear the weight of {}.", the(it)),
        NotAContainer(it) => &format!("Nothing goes inside {}.", the(it)),
        IntoItself => "Nothing fits inside itself.",
        NoRoomInside { item, container } => &format!("You cannot fit {} in {}.", the(item), the(container)),
        NotInside(ref word, it) => &format!("You find no {word} in {}.", the(it)),
        AlreadyEmpty(it) => &format!("You find nothing in {}.", the(it)),
        NotAMobile(it) => &format!("That only works on what roams, and not on {}.", the(it)),
        NotAlive(it) => &format!("You find no life in {} to fight.", the(it)),
        NowhereToBeFound => "You sense nothing of the kind anywhere.",
        BookFull => "Every page is full.",

        Dark => "Darkness hides everything here. You need a light.",
        Blind => "You are blind, and see nothing.",
        CannotSeeThatWay => "You make nothing out in that direction.",
        NoExits => "No way out shows from here. You may still feel for one.",
        NoMap => "Nobody has mapped this place.",
        NeedsDirection => "Which way? Add a direction.",
        NoWay(way) => &no_way(&world[way].name),
        NoWayBack => "You cannot retrace that step. Pick a direction.",
        Overloaded => "Your load is too much to move with. Drop something first.",
        Occupied(who) => &format!("There is room for only one in there, and {} has it.", out.person(who)),
        TooCramped => "It is too cramped in here for that.",
        Paralysed => "You are paralysed, and cannot move.",

        NeedsPlayer => "That needs the name of someone who is playing.",
        NeedsCommand => "Add a comma, and then what they are to do.",
        NeedsWords => "To call to everyone of that level, add a comma and then your words.",
        NotYourself => "That only works on someone else.",
        NotNear(who) => &format!("{} is too far away for that.", out.subject(who)),
        AlreadyHere(who) => &format!("{} is beside you already.", out.subject(who)),
        AlreadyFollowing => "You are on that trail already.",
        CarryingIt(it) => &format!("Put {} down first.", the(it)),
        NotFollowingYou(who) => &format!("{} is not on your trail.", out.subject(who)),
        AlreadyAssisting(who) => &format!("You are helping {} already.", out.person(who)),
        NotAssistingYou(who) => &format!("{} has offered you no help.", out.subject(who)),
        NotAsleep(who) => &format!("{} is wide awake.", out.subject(who)),
        NotSnooping => "You are snooping on nobody.",
        Outranked => "They are beyond your power.",
        Dumb => "You are dumb, and cannot make a sound.",
        Muted => "The host has muted you, so your words reach nobody.",
        Hoarse(1) => "You are hoarse from shouting. Rest your voice for a second.",
        Hoarse(seconds) => &format!("You are hoarse from shouting. Rest your voice for {seconds} seconds."),

        Fighting => "Not in a fight! To get away, flee in some direction.",
        AlreadyFighting => "You have that fight on your hands already.",
        WeaponSpent => "You get one blow with a weapon in each fight, and have had it.",
        Peace => "A truce is in force: no fight can begin.",
        AlreadyAsleep => "You are asleep already.",
        SoundAsleep => "You have only just dropped off. Try again in a few seconds.",
        Forced => "That has to be of your own free will. Try it again.",
        NothingToSave => "Your score is as it was, so there is nothing new to keep.",
        Borrowed => "This persona is only borrowed, and has no record.",
        OnePasswordTry => "You get one try at that in each visit.",

        WizardsOnly => "That takes a wizard's powers.",
        ArchWizardsOnly => "That takes an arch-wizard's powers.",
        OperatorOnly => "Stored personas are looked after by whoever runs this game.",
        NotQualified => "You have not earned wizard mode. Reach the top level, then quit and return.",
        Humbled => "An arch-wizard has forbidden wizard mode for now.",
        Spectacular => "Not during a spectacular.",
        NoTranscripts => "This game keeps no transcripts.",
        NotAlone => "Not while others are playing.",
        PropTooHigh(most) => &format!("Its props run from 0 to {most}."),
        BadName => "A persona's name is up to nine letters, and not one of this world's words.",
        InPlay => "That persona is being played.",
        NoSuchWorld => "This game has no world of that name.",
        BadHours => "Hours go as 0-7 16-24, so they are unchanged.",
        Obsolete => "That command went out with the mainframe.",
    };
    say!(out, Refusal, "{text}");
}

/// A world's motion words include verbs and places, such as `jump` and `swamp`.
fn no_way(word: &str) -> String {
    let is_bearing = ["north", "south", "east", "west"].iter().any(|it| word.starts_with(it))
        || ["ne", "nw", "se", "sw", "up", "down", "in", "out"].contains(&word);
    if is_bearing {
        format!("No way leads {word} from here.")
    } else {
        format!("From here, \"{word}\" takes you nowhere.")
    }
}
