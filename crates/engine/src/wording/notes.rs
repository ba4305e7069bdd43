//! What comes of a player's own commands, and what befalls them.

use std::cmp::Ordering;

use mudlark_muddl::ObjectId;

use super::say;
use super::writer::{PageWriter, capital, counted};
use crate::Attribute;
use crate::message::{Note, Question, Switch};

#[rustfmt::skip]
pub(super) fn note(out: &mut PageWriter, note: &Note) {
    let world = out.world;
    let the = |object: ObjectId| format!("the {}", world[object].name);
    match *note {
        Note::Welcome { identity, games, peace } => {
            match games {
                1 => say!(out, Notice, "Welcome, {}.", out.identity(identity)),
                10 | 100 | 1_000 | 10_000 => say!(out, Reward, "Welcome back, {}, for the {games}th time!", out.identity(identity)),
                _ => say!(out, Notice, "Welcome back, {}.", out.identity(identity)),
            }
            if peace {
                say!(out, Notice, "A truce is in force: no fight can begin.");
            }
        }
        Note::Farewell { seconds, gained } => {
            let stay = if seconds < 120 { counted(seconds as i64, "second") } else { counted(seconds as i64 / 60, "minute") };
            match gained {
                1.. => say!(out, Notice, "You stayed {stay}, and gained {}.", counted(gained, "point")),
                _ => say!(out, Notice, "You stayed {stay}."),
            }
        }
        Note::Unheeded(ref rest) => say!(out, Notice, "(Not done: {rest})"),
        Note::Saved => say!(out, Notice, "Your persona is saved."),
        Note::NotSaved => say!(out, Refusal, "Your persona could not be written down just now. Please try again soon."),
        Note::Level(identity) => say!(out, Reward, "You now rank as {}.", out.title(identity.sex, identity.level)),

        Note::Taken(it) => say!(out, Plain, "You take {}.", the(it)),
        Note::TakenByForce(it) => say!(out, Notice, "Careful: no mortal could have moved {}.", the(it)),
        Note::Fetched(it, room) => say!(out, Plain, "You pluck {} from [{}].", the(it), out.room_id(room)),
        Note::Dropped(it) => say!(out, Plain, "You drop {}.", the(it)),
        Note::NothingToSee(it) => say!(out, Plain, "You learn nothing more from looking at {}.", the(it)),
        Note::Scored(_) => {}
        Note::Banked(_, points) => say!(out, Reward, "That earns you {}.", counted(points, "point")),
        Note::Fumbled(it) => say!(out, Refusal, "You have too much to carry, and let {} fall.", the(it)),
        Note::Inserted { item, container } if world[container].mobile.is_some() => say!(out, Plain, "You give {} to {}.", the(item), the(container)),
        Note::Inserted { item, container } if world[container].container.is_some_and(|it| it.surface) => say!(out, Plain, "You put {} on {}.", the(item), the(container)),
        Note::Inserted { item, container } => say!(out, Plain, "You stow {} in {}.", the(item), the(container)),
        Note::Removed { item, container } => say!(out, Plain, "You take {} from {}.", the(item), the(container)),
        Note::Emptied(it) => say!(out, Plain, "You upend {}.", the(it)),
        Note::TippedOut(it) => say!(out, Plain, "You tip out {}.", the(it)),
        Note::Keeping(Some(kind)) => say!(out, Plain, "You will hold on to the {} when you drop all.", world.shown_name(kind)),
        Note::Keeping(None) => say!(out, Plain, "You will hold nothing back when you drop all."),
        Note::Weight(it, grams) => say!(out, Plain, "You weigh {} at {}.", the(it), counted(grams, "gram")),
        Note::Value(it, worth) => say!(out, Plain, "You value {} at {}, and at {worth} as things stand.", the(it), world[world[it].kind].value),
        Note::PlayerHealth(who, stamina) => say!(out, Plain, "You judge the stamina of {} at {}.", out.person(who), band(stamina)),
        Note::ObjectHealth(it, ..=0) => say!(out, Plain, "You find no life in {}.", the(it)),
        Note::ObjectHealth(it, stamina) => say!(out, Plain, "You judge the stamina of {} at {}.", the(it), band(stamina)),
        Note::Echo(Some(ref word)) => say!(out, Plain, "You murmur \"{word}\" to yourself."),
        Note::Echo(None) => say!(out, Plain, "You clear your throat. To be heard, begin a line with \"."),
        Note::Laughed => say!(out, Plain, "You laugh aloud."),

        Note::Retracing(way) => say!(out, Plain, "You turn back: {}.", world[way].name),
        Note::Following(who) => say!(out, Plain, "You fall in behind {}.", out.person(who)),
        Note::FollowingMobile(it) => say!(out, Plain, "You fall in behind {}.", the(it)),
        Note::LostLeader(it) => say!(out, Plain, "You stop following {}.", the(it)),
        Note::ShookOff(who) => say!(out, Plain, "You give {} the slip.", out.person(who)),
        Note::Assisting(who) => say!(out, Plain, "You stand ready to help {}.", out.person(who)),
        Note::Dismissed(who) => say!(out, Plain, "You wave away the help of {}.", out.person(who)),
        Note::MobileLeaves(it) => say!(out, Object, "You watch {} go.", the(it)),
        Note::MobileLeadsYou(it) => say!(out, Plain, "You go after {}.", the(it)),
        Note::MobileBlocked(it) => say!(out, Object, "You hear {} trying to squeeze in beside you.", the(it)),
        Note::MobileGone(it) => say!(out, Notice, "Your view through the eyes of {} goes dark.", the(it)),
        Note::MobileGains { mobile, item } => say!(out, Notice, "You feel {} being given {}.", the(mobile), the(item)),
        Note::MobileLoses { mobile, item } => say!(out, Notice, "You feel {} losing {}.", the(mobile), the(item)),

        Note::Awake { stamina } => say!(out, Plain, "You wake, with stamina {stamina}."),
        Note::Roused(who) => say!(out, Plain, "You shake {} awake.", out.person(who)),
        Note::SexChanged(who, sex) => say!(out, Plain, "Your spell makes {} {}.", out.person(who), sex.name()),
        Note::OwnSexChanged(sex) => say!(out, Plain, "A spell passes through you, and leaves you {}.", sex.name()),
        Note::Snooping(who) => say!(out, Plain, "You reach for the eyes and ears of {}.", out.person(who)),
        Note::SnoopingMobile(it) => say!(out, Plain, "You reach for the eyes and ears of {}.", the(it)),
        Note::StoppedSnooping => say!(out, Plain, "You stop snooping."),
        Note::SnoopCutOff => say!(out, Plain, "Forcing them clouds your view. Snoop again to clear it."),
        Note::Switched(switch, on) => say!(out, Notice, "{}", switched(switch, on)),

        Note::Attacking(who) => say!(out, Combat, "You square up to {}!", out.person(who)),
        Note::AttackingObject(it) => say!(out, Combat, "You set upon {}!", the(it)),
        Note::AttackedBy(it) => say!(out, Combat, "You are set upon by {}! Fight on, or flee in some direction.", the(it)),
        Note::Wielding { weapon, damage } => {
            let blow = match damage { ..10 => "a stinging", 10..30 => "a heavy", _ => "a shattering" };
            match weapon {
                Some(it) => say!(out, Combat, "You land {blow} blow with {}!", the(it)),
                None => say!(out, Combat, "You land {blow} blow!"),
            }
        }
        Note::Fleeing { lost: 0 } => say!(out, Combat, "You let go of everything, and run!"),
        Note::Fleeing { lost } => say!(out, Combat, "You let go of everything, and run! It costs you {}.", counted(lost, "point")),
        Note::FightIn(room) => say!(out, Notice, "The fight is in [{}].", out.room_id(room)),
        Note::FightOver { stamina, score } => say!(out, Reward, "The fight is over. You have stamina {stamina} and {}.", counted(score, "point")),
        Note::StoryEnded { score } => say!(out, Reward, "The story is over, and you have {}.", counted(score, "point")),
        Note::Died { for_good: true } => say!(out, Combat, "You are dead, and this persona is gone for good."),
        Note::Died { for_good: false } => say!(out, Notice, "That ends this visit, but your persona keeps its score. Come back soon."),
        Note::Restored => say!(out, Combat, "That would have killed a mortal. Your strength floods back."),

        Note::Hasted(it, change) => {
            let pace = match change { Ordering::Less => "faster", Ordering::Equal => "as before", Ordering::Greater => "slower" };
            say!(out, Plain, "{} will move {pace}.", capital(the(it)));
        }
        Note::StaminaSet(it, ..0) => say!(out, Plain, "You unmake {}.", the(it)),
        Note::StaminaSet(it, stamina) => say!(out, Plain, "You set the stamina of {} to {stamina}.", the(it)),
        Note::Enchanted(who) => say!(out, Plain, "Your enchantment settles on {}.", out.person(who)),
        Note::Attached(identity) => say!(out, Notice, "You are now playing as {}.", out.identity(identity)),
        Note::Announcement(ref words) => say!(out, Notice, "{words}"),
        Note::NowPlaying => say!(out, Notice, "Playing just now:"),
        Note::NothingHappens => say!(out, Plain, "Nothing comes of that."),
        Note::Thanks => say!(out, Notice, "That has gone to whoever runs this game. Thank you."),
        Note::NothingToTrap => say!(out, Notice, "Control-C needs no trapping here."),
        Note::LookingBusy(true) => out.paragraph(super::Tone::Plain, true, format_args!("{}.", "\n".repeat(24))),
        Note::LookingBusy(false) => say!(out, Notice, "The coast is clear."),
        Note::Contestants(mortals) => say!(out, Notice, "In the contest: {}.", counted(mortals as i64, "mortal")),
        Note::Closing(true) => say!(out, Notice, "The doors shut in about five minutes. Finish what you are doing."),
        Note::Closing(false) => say!(out, Notice, "The doors are staying open after all."),
        Note::Closed => say!(out, Notice, "It is closing time."),
        Note::Reset { staying: true } => say!(out, Notice, "Newcomers will find a fresh world. You stay in the old one."),
        Note::Reset { staying: false } => say!(out, Notice, "The world is made new around you."),
        Note::Crashed => say!(out, Notice, "A wizard has ended the world. Come back to find it new."),
        Note::WayShut(Some(why)) => say!(out, Refusal, "You cannot enter the next world. {why}"),
        Note::WayShut(None) => say!(out, Notice, "The way leads out of this game, so your visit ends here."),
        Note::Exorcised { opponents: ref foes } => {
            foes.iter().for_each(|&foe| say!(out, Combat, "Your fight with {} is cut short.", out.foe(foe)));
            say!(out, Notice, "A wizard has cast you out of the game.");
        }
        Note::Displaced => say!(out, Notice, "An arch-wizard has taken over your persona."),
    }
}

#[rustfmt::skip]
pub(super) fn question(out: &mut PageWriter, question: Question) {
    match question {
        Question::Speech => say!(out, Notice, "Saying what? Type your words, or a blank line for none."),
        Question::Command => say!(out, Notice, "To do what? Type a command, or a blank line for none."),
        Question::Writing => say!(out, Notice, "Writing what? Type a line, or a blank one for none."),
        Question::Stamina { default } => say!(out, Notice, "How much stamina? A blank line gives {default}."),
        Question::Attribute(attribute, now) => {
            let name = match attribute {
                Attribute::Score => "score",
                Attribute::Strength => "strength",
                Attribute::Dexterity => "dexterity",
                Attribute::Stamina | Attribute::MaxStamina => "stamina",
                Attribute::Games => "number of visits",
            };
            say!(out, Notice, "New {name}? A blank line keeps {now}.");
        }
        Question::BugReport => say!(out, Notice, "Type your report, and end it with a blank line."),
        Question::Hours => say!(out, Notice, "Today's hours? Type them as 0-7 16-24, or a blank line to keep them."),
    }
}

/// The band of twenty that holds a stamina.
fn band(stamina: i64) -> String {
    let top = (stamina.max(1) + 19) / 20 * 20;
    format!("{} to {top}", top - 19)
}

fn switched(switch: Switch, on: bool) -> &'static str {
    let (if_on, if_off) = match switch {
        Switch::Brief => ("Rooms will be described only when you look.", USUAL_DESCRIPTIONS),
        Switch::Verbose => ("Rooms will be described whenever you enter.", USUAL_DESCRIPTIONS),
        Switch::Notices => ("Notices are on.", "Notices are off."),
        Switch::Converse => {
            ("Each line is now speech. Type * to stop.", "Lines are commands again.")
        }
        Switch::Transcript => ("The host is keeping a transcript.", "The transcript is closed."),
        Switch::WizardMode => ("You take up a wizard's powers.", "You are a mortal again."),
        Switch::Lock => ("The doors are locked to newcomers.", "The doors are open to newcomers."),
        Switch::Humility => ("Wizard mode is forbidden.", "Wizard mode is allowed."),
        Switch::Spectacular => ("The spectacular begins.", "The spectacular is over."),
        Switch::Demo => ("Opening hours are waived.", "Opening hours are not waived."),
        Switch::Autowho => ("Players will be listed regularly.", "Players will not be listed."),
    };
    if on { if_on } else { if_off }
}

const USUAL_DESCRIPTIONS: &str = "Rooms will be described on your first visit.";
