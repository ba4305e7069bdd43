//! The `/` commands of a debug session. To add one, add a row to [`COMMANDS`].

use std::error::Error;
use std::time::Duration;

use mudlark_authoring::debug::{Debugger, Emphasis, Explanation};
use mudlark_engine::Tone;
use mudlark_muddl::{closest, printable};
use mudlark_session::{Passage, Screen, ScreenExt, completions};
use mudlark_text::printable_lines;

use super::DebugSession;

/// Of what a reload has lost, or a replay dropped.
const MOST_LISTED: usize = 10;

/// An error is a clause for the author.
pub(super) type Done = Result<(), Box<dyn Error>>;
type Run = fn(&mut DebugSession, &str, &mut dyn Screen) -> Done;

/// Each has a name with any argument, and a summary.
const COMMANDS: [(&str, Run, &str); 9] = [
    ("/why", why, "explains the last command: its words, rules and effects"),
    ("/where [NAME]", whereabouts, "shows this room or another, an object or a player"),
    ("/demons", demons, "lists the demons that are counting"),
    ("/route ROOM", route, "finds the way, and says what is shut along it"),
    ("/undo", undo, "takes back a line"),
    ("/reload", reload, "reads the world's files again, and keeps your place"),
    ("/replay", replay, "plays all your lines again from the start"),
    ("/record FILE", record, "writes the game so far as a script for mudlark run"),
    ("/clock [on|off]", clock, "lets time run by itself, or stops it"),
];

fn name_in(usage: &str) -> &str {
    usage.split(' ').next().unwrap_or(usage)
}

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    let directives = Debugger::directives().map(|(name, _)| name);
    COMMANDS.iter().map(|(usage, ..)| name_in(usage)).chain(directives)
}

/// Makes a sentence of an error's clause. One of several lines ends as it is.
pub(super) fn sentence(clause: &str) -> String {
    let mut text = printable_lines(clause);
    text.get_mut(..1).map(str::make_ascii_uppercase);
    if text.contains('\n') || text.ends_with(['.', '?', '!']) { text } else { text + "." }
}

pub(super) fn run(debug: &mut DebugSession, line: &str, screen: &mut dyn Screen) -> Done {
    let (name, argument) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let name = name.to_ascii_lowercase();
    if let Some((_, run, _)) = COMMANDS.iter().find(|(usage, ..)| name_in(usage) == name) {
        return run(debug, argument.trim(), screen);
    }
    if debug.debugger.is_direction(line) {
        return direct(debug, &name, line, screen);
    }
    if let Some(guess) = closest(&name, names())
        && !completions(debug.debugger.game(), Debugger::SEAT).contains(&name)
    {
        return Err(format!("there is no such command. Did you mean {guess}?").into());
    }
    debug.leave_to_session(line, screen);
    if name == "/help" {
        help(screen);
    }
    Ok(())
}

fn direct(debug: &mut DebugSession, name: &str, line: &str, screen: &mut dyn Screen) -> Done {
    let before = room(debug);
    let output = debug.debugger.direct(line)?;
    debug.relay(&output, screen);
    match name {
        "/expect" => screen.notice("That is so, and a recording will expect it."),
        "/put" if room(debug) != before => debug.show_room(screen),
        "/wait" if output.events.is_empty() => screen.notice("Nobody notices anything."),
        _ if output.events.is_empty() => screen.notice("Done."),
        _ => {}
    }
    Ok(())
}

fn room(debug: &DebugSession) -> Option<String> {
    let status = debug.debugger.game().status(Debugger::SEAT)?;
    Some(status.world()[status.room()].name.clone())
}

fn help(screen: &mut dyn Screen) {
    screen.reply("For debugging:");
    for (usage, _, summary) in COMMANDS {
        screen.show(&Passage::verbatim(Tone::Plain, &format!("  {usage:<15}  {summary}")));
    }
    screen.reply("A script's lines work too, and NAME may be left out if it is you:");
    for (name, arguments) in Debugger::directives().chain([("NAME>", "another player's line")]) {
        screen.show(&Passage::verbatim(Tone::Plain, &format!("  {name} {arguments}")));
    }
}

fn show(explanation: &Explanation, screen: &mut dyn Screen) -> Done {
    let columns = screen.layout().wraps_at().map(|columns| columns.saturating_sub(1));
    for (emphasis, text) in explanation.lines(columns) {
        let tone = match emphasis {
            Emphasis::Heading => Tone::Title,
            Emphasis::Chosen => Tone::Reward,
            Emphasis::Obstacle => Tone::Refusal,
            _ => Tone::Plain,
        };
        screen.show(&Passage::verbatim(tone, &text));
    }
    Ok(())
}

fn list(heading: &str, items: &[String], screen: &mut dyn Screen) {
    if !items.is_empty() {
        screen.refuse(heading);
    }
    items.iter().take(MOST_LISTED).for_each(|item| screen.reply(&format!("- {}", printable(item))));
    if let Some(more @ 1..) = items.len().checked_sub(MOST_LISTED) {
        screen.reply(&format!("- and {more} more"));
    }
}

fn why(debug: &mut DebugSession, _: &str, screen: &mut dyn Screen) -> Done {
    match debug.debugger.why() {
        explanation if explanation.is_empty() => Err("type a command first, and then /why".into()),
        explanation => show(explanation, screen),
    }
}

fn whereabouts(debug: &mut DebugSession, name: &str, screen: &mut dyn Screen) -> Done {
    show(&debug.debugger.whereabouts(name)?, screen)
}

fn demons(debug: &mut DebugSession, _: &str, screen: &mut dyn Screen) -> Done {
    show(&debug.debugger.demons()?, screen)
}

fn route(debug: &mut DebugSession, room: &str, screen: &mut dyn Screen) -> Done {
    if room.is_empty() {
        return Err("expected /route ROOM".into());
    }
    show(&debug.debugger.route(room)?, screen)
}

fn undo(debug: &mut DebugSession, _: &str, screen: &mut dyn Screen) -> Done {
    let before = room(debug);
    screen.notice(&format!("Undone: {}", debug.debugger.undo()?));
    if room(debug) != before {
        debug.show_room(screen);
    }
    Ok(())
}

fn reload(debug: &mut DebugSession, _: &str, screen: &mut dyn Screen) -> Done {
    let worlds = debug.files.load().map_err(|error| {
        for line in sentence(&error).lines() {
            screen.show(&Passage::verbatim(Tone::Plain, &line.replace('\t', " ")));
        }
        "nothing is reloaded: you are still in the world as it was"
    })?;
    let losses = debug.debugger.reload(&worlds.home, &worlds.linked)?;
    screen.notice("Reloaded. Whatever was already in the world is as you left it.");
    list("These are no longer in it:", &losses, screen);
    debug.show_room(screen);
    Ok(())
}

fn replay(debug: &mut DebugSession, _: &str, screen: &mut dyn Screen) -> Done {
    let dropped = debug.debugger.replay()?;
    screen.notice("Replayed from the start.");
    list("These lines can no longer be played, and are dropped:", &dropped, screen);
    debug.show_room(screen);
    Ok(())
}

fn record(debug: &mut DebugSession, file: &str, screen: &mut dyn Screen) -> Done {
    let named = Some(file.to_owned()).filter(|file| !file.is_empty());
    let file = named.or(debug.recording.clone()).ok_or("expected /record FILE")?;
    let recorded = debug.debugger.script()?;
    debug.files.write(&file, &recorded.script)?;
    screen.notice(&format!("Recorded in {}. Check it with mudlark run.", printable(&file)));
    if recorded.updated > 0 {
        screen.refuse(
            "The edited world does not play these lines as you saw them. The script expects what \
             happens now: read it, or /replay.",
        );
    }
    debug.recording = Some(file);
    Ok(())
}

fn clock(debug: &mut DebugSession, switch: &str, screen: &mut dyn Screen) -> Done {
    let is_running = match switch.to_ascii_lowercase().as_str() {
        "" => debug.clock.is_none(),
        "on" => true,
        "off" => false,
        _ => return Err("follow that with on, off, or nothing".into()),
    };
    debug.clock = is_running.then_some(Duration::ZERO);
    screen.notice(if is_running { "The clock is running." } else { "The clock is stopped." });
    Ok(())
}
