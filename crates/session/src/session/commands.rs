//! The `/` commands, which belong to the session and never reach the game.
//! To add one, add a row to [`COMMANDS`].

use mudlark_engine::{Game, Tone};
use mudlark_muddl::closest;

use super::SoloCommand::{
    As, Companion, Dismiss, Export, Reset, Restart, Restore, Save, Saves, Stay, Undo,
};
use super::{HostAction, Hunt, Mode, Session, SoloCommand, ignoring};
use crate::screen::{Passage, Screen, ScreenExt, TranscriptRequest};

/// One use of a command.
struct Call<'a> {
    /// What followed its name.
    argument: &'a str,
    session: &'a mut Session,
    game: &'a mut Game,
    screen: &'a mut dyn Screen,
}

struct Command {
    name: &'static str,
    summary: &'static str,
    is_offered: fn(&Session) -> bool,
    /// Whether it works at the question that follows a death.
    outlasts_visit: bool,
    run: Run,
}

enum Run {
    Here(fn(Call) -> Option<HostAction>),
    BySoloHost(SoloCommand),
}

impl Command {
    const fn new(
        name: &'static str,
        run: fn(Call) -> Option<HostAction>,
        summary: &'static str,
    ) -> Self {
        Self { name, summary, is_offered: |_| true, outlasts_visit: false, run: Run::Here(run) }
    }

    const fn solo(self) -> Self {
        Self { is_offered: |session| session.mode == Mode::Solo, ..self }
    }

    const fn shared(self) -> Self {
        Self { is_offered: |session| session.mode == Mode::Shared, ..self }
    }

    const fn outlasting_visit(self) -> Self {
        Self { outlasts_visit: true, ..self }
    }
}

const fn passed_on(name: &'static str, command: SoloCommand, summary: &'static str) -> Command {
    let run = Run::BySoloHost(command);
    Command { name, summary, is_offered: |_| true, outlasts_visit: false, run }.solo()
}

const COMMANDS: &[Command] = &[
    Command::new("help", help, "shows this").outlasting_visit(),
    Command::new("map", map, "draws the rooms and exits that you have found"),
    Command::new("go", go, "PLACE walks there, by ways that you have walked"),
    Command::new("progress", progress, "counts your rooms and treasures, and the next title"),
    Command::new("hint", hint, "says what to try next, and more each time").solo(),
    Command::new("recall", recall, "repeats recent speech"),
    Command::new("ignore", ignore, "stops you hearing someone; alone, lists them").shared(),
    Command::new("unignore", unignore, "lets you hear someone again").shared(),
    Command::new("top", |_| Some(HostAction::ShowTop), "lists the highest scores").shared(),
    Command::new("plain", plain, "suits a screen reader: no art, colour or wrapping"),
    Command::new("classic", classic, "takes your lines exactly as the 1986 game did"),
    Command::new("wumpus", wumpus, "plays Hunt the Wumpus while the world goes on"),
    Command {
        is_offered: |session| session.mode != Mode::Shared,
        ..Command::new("transcript", transcript, "FILE keeps a copy of your play, and off stops it")
    }
    .outlasting_visit(),
    passed_on("undo", Undo, "takes back a command, even a fatal one").outlasting_visit(),
    passed_on("save", Save, "NAME keeps the game as it is now"),
    passed_on("restore", Restore, "NAME goes back to that save").outlasting_visit(),
    passed_on("saves", Saves, "lists your saves").outlasting_visit(),
    passed_on("export", Export, "writes the game as a file, for another browser or terminal"),
    passed_on("reset", Reset, "puts the world back, and keeps your score").outlasting_visit(),
    passed_on("restart", Restart, "begins again from nothing").outlasting_visit(),
    passed_on("companion", Companion, "NAME brings a second persona, who follows you"),
    passed_on("as", As, "NAME COMMAND acts as that companion"),
    passed_on("stay", Stay, "NAME stops them following you"),
    passed_on("dismiss", Dismiss, "NAME sends them out of the game"),
    Command::new(
        "pause",
        |_| Some(HostAction::Pause),
        "keeps the whole game for later, and leaves",
    )
    .solo(),
];

const HUNTING: &str = "That is no part of the hunt. To leave the hunt, type /wumpus.";
const FIRST_STEPS: &str = "\
Move with north, south, east, west, up, down, in and out, or n, s, e, w, u and d. Try look, exits, \
get something, drop something, inventory, score, who and quit. Speak with say hello, or tell \
someone hello. Join commands with full stops. An empty line repeats the last command. For the \
world's own help, type help.";

pub(super) fn names() -> impl Iterator<Item = String> {
    COMMANDS.iter().map(|command| format!("/{}", command.name))
}

/// `line` is what followed the `/`.
pub(super) fn run(
    line: &str,
    session: &mut Session,
    game: &mut Game,
    screen: &mut dyn Screen,
) -> Option<HostAction> {
    let (name, argument) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let is_alias = ["script", "log"].iter().any(|it| name.eq_ignore_ascii_case(it));
    let name = if is_alias { "transcript" } else { name };
    let is_between_visits = session.mode == Mode::Solo && game.status(session.seat).is_none();
    match COMMANDS.iter().find(|command| name.eq_ignore_ascii_case(command.name)) {
        Some(command) if !(command.is_offered)(session) => {
            screen.refuse(&format!("This game has no /{}.", command.name));
        }
        Some(command) if is_between_visits && !command.outlasts_visit => {
            screen.refuse(&format!("This visit is over, so /{} must wait.", command.name));
        }
        Some(command) => {
            let call = Call { argument: argument.trim(), session, game, screen };
            return match command.run {
                Run::Here(run) => run(call),
                Run::BySoloHost(command) => pass_on(call, command),
            };
        }
        None => match closest(name, offered(session).map(|command| command.name)) {
            Some(guess) => {
                screen.refuse(&format!("There is no such command. Did you mean /{guess}?"))
            }
            None => screen.refuse("There is no such command. For a list, type /help."),
        },
    }
    None
}

fn pass_on(call: Call, command: SoloCommand) -> Option<HostAction> {
    if call.session.hunt.is_some() {
        call.screen.refuse(HUNTING);
        return None;
    }
    Some(HostAction::Solo(command, call.argument.into()))
}

fn offered(session: &Session) -> impl Iterator<Item = &'static Command> {
    COMMANDS.iter().filter(|command| (command.is_offered)(session))
}

fn help(Call { session, screen, .. }: Call) -> Option<HostAction> {
    screen.reply(FIRST_STEPS);
    let rows = offered(session).map(|it| format!("  /{:<10}  {}", it.name, it.summary));
    screen.show(&Passage::verbatim(Tone::Plain, &rows.collect::<Vec<_>>().join("\n")));
    if session.mode == Mode::Solo {
        screen.reply("Tab completes a word, Up brings back a line, and Ctrl-C saves and leaves.");
    }
    None
}

fn map(Call { session, game, screen, .. }: Call) -> Option<HostAction> {
    session.journal.show_map(game.status(session.seat)?, screen);
    None
}

fn go(Call { argument, session, game, screen }: Call) -> Option<HostAction> {
    if session.hunt.is_some() {
        screen.refuse(HUNTING);
    } else if argument.is_empty() {
        screen.refuse("Follow /go with the name of a place where you have been. See /map.");
    } else {
        session.interpreter.go_to(argument, game.status(session.seat)?, &session.journal);
        session.continue_line(game, screen);
    }
    None
}

fn progress(Call { session, game, screen, .. }: Call) -> Option<HostAction> {
    let lines = super::journal::progress(&session.journal, game.status(session.seat)?);
    lines.iter().for_each(|line| screen.reply(line));
    None
}

/// In a hunt, it is the advisor's.
fn hint(call: Call) -> Option<HostAction> {
    match call.session.hunt {
        Some(_) => call.session.play_hunt("hint", call.screen),
        None => pass_on(call, SoloCommand::Hint),
    }
}

fn recall(Call { session, screen, .. }: Call) -> Option<HostAction> {
    if session.journal.heard().len() == 0 {
        screen.reply("Nothing has been said yet.");
    }
    session.journal.heard().for_each(|line| screen.show(&Passage::new(Tone::Speech, line)));
    None
}

fn ignore(Call { argument, session, game, screen, .. }: Call) -> Option<HostAction> {
    ignoring::ignore(argument, session.seat, game, screen).then_some(HostAction::SaveIgnored)
}

fn unignore(Call { argument, session, game, screen, .. }: Call) -> Option<HostAction> {
    ignoring::unignore(argument, session.seat, game, screen).then_some(HostAction::SaveIgnored)
}

fn plain(Call { argument, session, screen, .. }: Call) -> Option<HostAction> {
    let plain = switch(argument, &mut session.preferences.plain, screen)?;
    screen.set_plain(plain);
    screen.reply(if plain { "Plain text is on." } else { "Plain text is off." });
    Some(HostAction::SavePreferences)
}

fn classic(Call { argument, session, screen, .. }: Call) -> Option<HostAction> {
    let classic = switch(argument, &mut session.preferences.classic, screen)?;
    screen.reply(if classic {
        "Classic is on: your lines go to the game untouched. To speak, begin with a quotation mark."
    } else {
        "Classic is off."
    });
    Some(HostAction::SavePreferences)
}

/// Turns a setting `on`, `off`, or the other way. Returns how it now stands.
fn switch(argument: &str, setting: &mut bool, screen: &mut dyn Screen) -> Option<bool> {
    *setting = match argument.to_ascii_lowercase().as_str() {
        "" => !*setting,
        "on" => true,
        "off" => false,
        _ => {
            screen.refuse("Follow that with on, off, or nothing.");
            return None;
        }
    };
    Some(*setting)
}

fn transcript(Call { argument, session, game, screen }: Call) -> Option<HostAction> {
    let name = game.status(session.seat).map(|status| status.persona().name);
    let stem = name.as_ref().map_or("transcript", |name| name.as_str());
    screen.transcribe(match argument.to_ascii_lowercase().as_str() {
        "" => TranscriptRequest::Toggle(stem),
        "on" | "start" => TranscriptRequest::Start(stem),
        "off" | "stop" => TranscriptRequest::Stop,
        _ => TranscriptRequest::File(unquoted(argument)),
    });
    None
}

/// A file's name, which people often put in quotation marks.
pub(crate) fn unquoted(name: &str) -> &str {
    let quoted = |mark| name.strip_prefix(mark)?.strip_suffix(mark);
    quoted('"').or(quoted('\'')).unwrap_or(name)
}

fn wumpus(Call { session, game, screen, .. }: Call) -> Option<HostAction> {
    let is_fighting = game.status(session.seat)?.opponents().next().is_some();
    if let Some(hunt) = session.hunt.take() {
        hunt.end(screen);
    } else if is_fighting {
        screen.refuse("The Wumpus can wait until this fight is over.");
    } else {
        session.hunt = Hunt::begin((session.seed)(), screen);
    }
    None
}
