//! Tells advice at one of three levels. It names no place that the player has not seen.

use mudlark_map::place_name;
use mudlark_muddl::{ObjectId, printable};
use mudlark_solve::Goal;

use super::advice::{Action, Advice, Line, name_of};
use super::goals::Progress;
use crate::{Screen, ScreenExt};

pub(super) const LEVELS: u8 = 3;

pub(super) const ALL_DONE: &str = "You have seen every room of this world and scored every \
    treasure, and no way to more points was found.";
pub(super) const NOT_FOUND: &str = "No way was found from here. That does not prove that there is \
    none: try again from another place. If something vital is lost, /undo or /reset brings it back.";
pub(super) const OUT_OF_TIME: &str = "No way was found in the time, though there may well be one. \
    Ask again, and the search will go on from where it stopped.";
pub(super) const NO_OTHER: &str = "Nothing else was found. Type /hint to go back to the nearest.";
pub(super) const FIGHTING: &str = "You are in a fight. See it out or flee, and then ask again.";

const MOST_PLACES: usize = 4;

/// `tools` gives what the player holds that matters.
pub(super) fn tell(
    advice: &Advice,
    level: u8,
    progress: &Progress,
    tools: impl FnOnce() -> Vec<ObjectId>,
    screen: &mut dyn Screen,
) {
    let name = |object| name_of(progress.status.world(), object);
    let (text, more) = match level {
        1 => (whereabouts(advice, progress), "For what matters, type /hint again."),
        2 => (things(advice, tools(), name), "For the commands, type /hint again."),
        _ => (purpose(advice.goal, name), "For something else, type /hint another."),
    };
    screen.reply(&printable(&format!("Hint {level} of {LEVELS}. {text}")));
    for line in advice.lines().into_iter().filter(|_| level == LEVELS) {
        screen.reply(&match line {
            Line::Type(line) => printable(&format!("    {line}")),
            Line::Wait(seconds) => format!("    (Wait about {seconds} seconds.)"),
        });
    }
    let cautions = [
        (advice.needs_company(), "It takes more than one player: see /companion."),
        (advice.is_dark, "Some of the way is dark."),
        (advice.has_fight, "There may be a fight, which you must see out before you go on."),
        (advice.ends_story, "It ends the story."),
        (!advice.is_sure, "It depends on luck or timing, so /save first."),
    ];
    let cautions = cautions.iter().filter(|it| it.0 && level > 1).map(|it| it.1);
    screen.notice(&cautions.chain([more]).collect::<Vec<_>>().join(" "));
}

fn whereabouts(advice: &Advice, progress: &Progress) -> String {
    let opening = match advice.goal {
        Goal::Room(_) => "There is somewhere new that you can reach.",
        Goal::Score(_) => "There is a treasure that you can score.",
        Goal::Hold(_) => "You can get that.",
        Goal::Points => "There are points to be had.",
        _ => "The story can be ended, though perhaps not happily.",
    };
    let mut places = places(advice, progress);
    let rest = if places.len() > MOST_PLACES { "; and on from there" } else { "" };
    places.truncate(MOST_PLACES);
    match &places[..] {
        [] => format!("{opening} You need go nowhere."),
        _ => format!("{opening} Where to look: {}{rest}.", places.join("; then ")),
    }
}

/// Where the player acts, and makes their last move. What they have not seen is told by the way into it.
fn places(advice: &Advice, progress: &Progress) -> Vec<String> {
    let name = |room| match room == progress.status.room() {
        true => "here".into(),
        false => place_name(&progress.status.world()[room]),
    };
    let (mut places, mut unseen) = (Vec::new(), String::from("somewhere new"));
    let last = advice.own_actions().count();
    for (number, (room, action)) in (1..).zip(advice.own_actions()) {
        let is_known = progress.has_seen(room) || room == progress.status.room();
        if matches!(action, Action::Act(..)) || number == last {
            places.push(if is_known { name(room) } else { unseen.clone() });
        }
        if let (Action::Walk(way), true) = (action, is_known) {
            unseen = format!("the unknown, going {way} from {}", name(room));
        }
    }
    places.dedup();
    places
}

fn things(advice: &Advice, tools: Vec<ObjectId>, name: impl Fn(ObjectId) -> String) -> String {
    let named = advice.instructions.iter().flat_map(|it| match &it.action {
        Action::Act(_, things) => things.clone(),
        _ => Vec::new(),
    });
    let prize = if let Goal::Score(it) | Goal::Hold(it) = advice.goal { Some(it) } else { None };
    let mut names = Vec::new();
    for name in tools.into_iter().map(&name).chain(named).chain(prize.map(&name)) {
        let name = format!("the {name}");
        names.extend((!names.contains(&name)).then_some(name));
    }
    let is_walk = advice.own_actions().all(|(_, action)| matches!(action, Action::Walk(_)));
    match (&names[..], advice.own_actions().next_back()) {
        ([only], _) => format!("What matters: {only}."),
        ([others @ .., last], _) => format!("What matters: {} and {last}.", others.join(", ")),
        ([], Some((_, Action::Walk(way)))) if is_walk => {
            format!("You need nothing for it. The way to try there is {way}.")
        }
        ([], Some(_)) => "You need nothing for it, but there is something to do or to say.".into(),
        ([], None) => "Nothing matters but time.".into(),
    }
}

fn purpose(goal: Goal, name: impl Fn(ObjectId) -> String) -> String {
    match goal {
        Goal::Room(_) => "To reach somewhere new:".into(),
        Goal::Score(object) => format!("To score the {}:", name(object)),
        Goal::Hold(object) => format!("To get the {}:", name(object)),
        Goal::Points => "To earn points:".into(),
        _ => "To end the story:".into(),
    }
}
