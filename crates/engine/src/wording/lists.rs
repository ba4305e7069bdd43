//! Who is playing, where things are, the score and the time.

use std::fmt::from_fn;
use std::ops::Range;

use mudlark_muddl::RoomId;

use super::writer::{PageWriter, capital, counted, write_list};
use super::{say, scenes};
use crate::clock::LocalTime;
use crate::message::{Find, Listing, PronounList, Scorecard, WhoLine};

const DAYS: [&str; 7] =
    ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];
const HOURS: [&str; 12] = [
    "twelve", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven",
];
const FIVES: [&str; 6] = ["five", "ten", "a quarter", "twenty", "twenty-five", "half"];

pub(super) fn who(out: &mut PageWriter, listing: &Listing<WhoLine>) {
    for WhoLine { who, invisible, room, load } in &listing.named {
        let name = out.subject(*who);
        let name =
            from_fn(|f| if *invisible { write!(f, "({name})") } else { write!(f, "{name}") });
        match (room, load) {
            (Some(room), Some(load)) => {
                let (room, items) = (out.room_id(*room), out.things(&load.items));
                say!(out, Player, "{name}, in [{room}], holding: {items}.");
                scenes::holdings(out, &load.holdings);
            }
            (Some(room), None) => say!(out, Player, "{name}: {}", out.place(*room, false)),
            (None, _) => say!(out, Player, "{name}"),
        }
    }
    scenes::crowd(out, listing.others);
}

/// A death room's title tells how one dies there, so it is kept secret.
const FATAL: &str = "a place that no mortal leaves alive";

pub(super) fn player_found(out: &mut PageWriter, room: RoomId, wizardly: bool) {
    match (out.world[room].flags.death, wizardly) {
        (false, _) => say!(out, Plain, "You picture a place: {}", out.place(room, wizardly)),
        (true, false) => say!(out, Plain, "You picture {FATAL}."),
        (true, true) => say!(out, Plain, "You picture [{}], {FATAL}.", out.room_id(room)),
    }
}

pub(super) fn objects_found(out: &mut PageWriter, finds: &[Find], wizardly: bool) {
    for find in finds {
        let world = out.world;
        let lots = from_fn(|f| {
            find.lots.iter().enumerate().try_for_each(|(position, lot)| {
                write!(f, "{}{}", if position == 0 { "" } else { " and " }, lot.count)?;
                if lot.destroyed > 0 {
                    write!(f, " ({} destroyed)", lot.destroyed)?;
                }
                lot.containers.iter().try_for_each(|&it| write!(f, " in the {}", world[it].name))
            })
        });
        let place = match world[find.room].flags.death && !wizardly {
            true => format!("{FATAL}."),
            false => out.place(find.room, wizardly).to_string(),
        };
        match find.carrier.map(|carrier| out.person(carrier)) {
            Some(carrier) => say!(out, Plain, "{lots} with {carrier}, at: {place}"),
            None => say!(out, Plain, "{lots} at: {place}"),
        }
    }
}

pub(super) fn score(out: &mut PageWriter, card: &Scorecard) {
    let Scorecard { persona, grams, most_grams, things, most_things } = card;
    let (title, sex) = (out.title(persona.sex, persona.level()), persona.sex.name());
    let (points, visits) = (counted(persona.score, "point"), persona.games);
    say!(out, Plain, "{}, {sex} {title}: {points}, visit {visits}.", persona.name);
    let (stamina, most) = (persona.stamina, persona.max_stamina);
    let (strength, dexterity) = (persona.strength, persona.dexterity);
    say!(out, Plain, "Stamina {stamina} of {most}, strength {strength}, dexterity {dexterity}.");
    say!(out, Plain, "Carrying {things} of {most_things} things, {grams} of {most_grams} grams.");
}

pub(super) fn pronouns(out: &mut PageWriter, pronouns: &PronounList) {
    let PronounList { it, him, her, them, me, there, object, instrument, heading } = pronouns;
    let named = |name: &Option<crate::Name>| name.map(|name| name.to_string());
    let meanings = [
        ("\"it\"", it.clone()),
        ("\"him\"", named(him)),
        ("\"her\"", named(her)),
        ("\"them\"", named(them)),
        ("\"me\"", Some(me.to_string())),
        ("\"there\"", there.map(|room| out.room_id(room).to_string())),
        ("last object", object.clone()),
        ("last instrument", instrument.clone()),
        ("last direction", heading.map(|way| out.world[way].name.to_string())),
    ];
    for (word, meaning) in meanings {
        if let Some(meaning) = meaning {
            say!(out, Plain, "{word:16} {meaning}");
        }
    }
}

/// To the nearest five minutes.
pub(super) fn time(out: &mut PageWriter, time: LocalTime) {
    let fives = (usize::from(time.minute) + 2) / 5;
    let hour = HOURS[(usize::from(time.hour) + usize::from(fives > 6)) % 12];
    match fives {
        1..=6 => say!(out, Plain, "{} past {hour}.", capital(FIVES[fives - 1])),
        7..=11 => say!(out, Plain, "{} to {hour}.", capital(FIVES[11 - fives])),
        _ => say!(out, Plain, "The stroke of {hour}, or near enough."),
    }
}

pub(super) fn hours(out: &mut PageWriter, week: &[Vec<Range<u8>>; 7], kept: bool) {
    if !kept {
        let caveat = "The doors here never shut. These are the hours that the world asks for:";
        say!(out, Notice, "{caveat}");
    }
    for (day, windows) in DAYS.iter().zip(week) {
        let spans = || windows.iter().map(|it| format!("{:02}00 to {:02}00", it.start, it.end));
        match windows[..] {
            [] => say!(out, Plain, "{day:10} shut"),
            _ => say!(out, Plain, "{day:10} {}", from_fn(|f| write_list(f, spans()))),
        }
    }
}
