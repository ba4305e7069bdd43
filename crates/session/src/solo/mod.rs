//! A game for one player, which is kept whole between runs.

mod commands;
mod companions;
mod game;
mod going_back;
mod hint;
mod host;
mod resuming;
mod saves;
#[cfg(test)]
mod tests;
mod transfer;
mod undo;

use std::path::Path;
use std::time::Duration;

use mudlark_engine::{Game, JoinError, Name, Tone};
use mudlark_muddl::Sex;

pub use resuming::game_in;

use crate::login::{NameLookup, NameStatus, Question, Submission};
use crate::{Passage, Screen, ScreenExt, SoloCommand, Storage, StoreError, Worlds};
use game::{Ending, SoloGame};

/// Why a command did nothing, as the player is told it.
type Refusal = String;

/// How to begin. The player is asked for whatever is needed and missing.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The persona to play.
    pub name: Option<Name>,
    /// Its sex, if it is new.
    pub sex: Option<Sex>,
    /// The dice of a new game. A resumed one carries on with its own.
    pub seed: Option<u64>,
    /// Leave any game in progress, and begin a new one. The persona and the books are kept.
    pub fresh: bool,
}

/// What a pure crate cannot find out for itself.
#[derive(Clone, Copy, Debug)]
pub struct Environment {
    /// Gives a seed, for a game that has none in its [`Options`] and for each `/wumpus`.
    pub seed: fn() -> u64,
    /// Gives the Unix time, and the seconds by which local time is ahead.
    pub calendar: fn() -> (i64, i32),
    /// Gives the time since any fixed moment, to a few milliseconds, so that `/hint` can stop on
    /// time. If it stands still, a hint stops after a fixed amount of work.
    pub clock: fn() -> Duration,
}

/// A storage that [`Solo::open`] can find in a folder.
pub trait FolderStorage: Storage + Sized {
    /// That of the machine which has the folder.
    const ENVIRONMENT: Environment;

    /// Opens the one in the folder `data`, for worlds whose `*persona` is `realm`.
    fn open(data: &Path, realm: &str) -> Result<Self, StoreError>;
}

/// Why a game cannot begin, or could not be kept.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SoloError {
    /// The store cannot be used.
    #[error(transparent)]
    Store(#[from] StoreError),
    /// The game in progress cannot be read. It has been left as it is.
    #[error("{0}'s game cannot be resumed: {1}. It has been kept; --new would replace it")]
    Unreadable(Name, String),
    /// The persona cannot enter this world.
    #[error("{0} cannot play. {1}")]
    Refused(Name, JoinError),
    /// A file could not be [imported](Solo::import). With the reason, in sentences.
    #[error("{0}")]
    Import(String),
}

/// One run of the program, from asking the player's name to their leaving.
///
/// Give it lines and time until it [is over](Self::is_over), or [pause](Self::pause) it.
pub struct Solo<S: Storage> {
    context: Context<S>,
    /// While there is a question, lines answer it.
    question: Option<Question>,
    game: Option<Box<SoloGame>>,
    /// Held while there is a game.
    lock: Option<S::Lock>,
}

/// What stays the same throughout.
struct Context<S> {
    storage: S,
    environment: Environment,
    worlds: Worlds,
    options: Options,
}

impl<S: Storage> Context<S> {
    fn new_game(&self) -> Result<Game, StoreError> {
        let seed = self.options.seed.unwrap_or_else(self.environment.seed);
        Ok(self.dated(self.worlds.begin(seed, &self.storage.books()?)))
    }

    /// Sets a game's calendar to the present.
    fn dated(&self, mut game: Game) -> Game {
        let (unix_time, utc_offset) = (self.environment.calendar)();
        game.set_calendar(unix_time, utc_offset);
        game
    }
}

impl<S: Storage> NameLookup for Context<S> {
    const PASSWORDS: bool = false;

    fn look_up(&self, name: Name) -> NameStatus {
        if self.worlds.has_word(name) {
            return NameStatus::Refused(JoinError::NameIsAWord.to_string());
        }
        match self.storage.account(name) {
            Ok(Some(_)) => NameStatus::Known,
            Ok(None) => NameStatus::New,
            Err(error) => NameStatus::Refused(error.to_string()),
        }
    }
}

impl<S: Storage> Solo<S> {
    /// Opens the store in the folder `data`, and goes on as [`Self::new`] does.
    pub fn open(
        data: &Path,
        worlds: Worlds,
        options: Options,
        screen: &mut dyn Screen,
    ) -> Result<Self, SoloError>
    where
        S: FolderStorage,
    {
        let storage = S::open(data, worlds.home.persona_file())?;
        Self::new(storage, S::ENVIRONMENT, worlds, options, screen)
    }

    /// Greets the player.
    ///
    /// # Errors
    ///
    /// If the storage, the game in progress or the name cannot be used.
    pub fn new(
        storage: S,
        environment: Environment,
        worlds: Worlds,
        options: Options,
        screen: &mut dyn Screen,
    ) -> Result<Self, SoloError> {
        if let Some(name) = options.name.filter(|&name| worlds.has_word(name)) {
            return Err(SoloError::Refused(name, JoinError::NameIsAWord));
        }
        screen.show(&Passage::new(Tone::Title, &worlds.title()));
        let latest = storage.latest_player()?;
        let (name, question) = (options.name, Question::Name(latest));
        let context = Context { storage, environment, worlds, options };
        let mut solo = Self { context, question: Some(question), game: None, lock: None };
        match name {
            Some(name) => solo.hear(name.as_str(), screen)?,
            None => solo.prompt(screen),
        }
        Ok(solo)
    }

    /// Takes a line from the player.
    ///
    /// # Errors
    ///
    /// If it begins a game that cannot begin.
    pub fn hear(&mut self, line: &str, screen: &mut dyn Screen) -> Result<(), SoloError> {
        if self.question.is_some() && line.trim().eq_ignore_ascii_case("/pause") {
            self.try_to_pause(screen);
        } else if let (Some(Question::Again | Question::Ending), Some(game)) =
            (&self.question, &mut self.game)
            && game.is_command(line)
        {
            self.question = None;
            game.handle_line(line, &self.context, screen)?;
        } else if let Some(question) = &mut self.question {
            let submission = question.answer(line, &self.context, screen);
            let submission = submission.or(match (&*question, self.context.options.sex) {
                (&Question::Sex(name), Some(sex)) => Some(Submission::New(name, sex, None)),
                _ => None,
            });
            if submission.is_none() && matches!(question, Question::Again) {
                screen.refuse(
                    "This visit is over. Type yes to begin another, no to leave, or /undo.",
                );
            }
            submission.map(|submission| self.accept(submission, screen)).transpose()?;
        } else if let Some(game) = &mut self.game {
            game.handle_line(line, &self.context, screen)?;
        }
        self.relay_and_prompt(screen);
        Ok(())
    }

    /// Tells the player that a line was too long to read.
    pub fn refuse_long_line(&mut self, screen: &mut dyn Screen) {
        crate::refuse_long_line(mudlark_engine::MAX_LINE_BYTES, screen);
    }

    /// Lets the world move on, and saves it each minute.
    ///
    /// # Errors
    ///
    /// None at present: a game that cannot be kept says so, and stays on.
    pub fn pass_time(&mut self, time: Duration, screen: &mut dyn Screen) -> Result<(), SoloError> {
        if let (Some(game), None) = (&mut self.game, &self.question) {
            game.pass_time(time);
            self.relay_and_prompt(screen);
        }
        Ok(())
    }

    /// How long it is until anything may happen by itself.
    pub fn time_to_wait(&self) -> Option<Duration> {
        self.game.as_ref().filter(|_| self.question.is_none())?.time_to_wait()
    }

    /// Whether the persona is asleep, so that time must pass before it will obey.
    pub fn is_asleep(&self) -> bool {
        self.game.as_ref().is_some_and(|game| game.is_asleep())
    }

    /// Whether the player has left, and everything is saved.
    pub fn is_over(&self) -> bool {
        self.game.is_none() && self.question.is_none()
    }

    /// Whose game is on, if one is.
    pub fn player(&self) -> Option<Name> {
        self.game.as_ref().map(|game| game.slot.name)
    }

    /// Saves the whole game now, for a host that may be ended without warning.
    pub fn save(&mut self, screen: &mut dyn Screen) {
        if let Some(game) = &mut self.game {
            game.save_or_warn(&self.context, screen);
        }
    }

    /// Carries on from a file that `/export` wrote, as its persona. Any game that is on is saved.
    ///
    /// # Errors
    ///
    /// If it is not a game in these worlds, or its persona cannot be played.
    pub fn import(&mut self, json: &str, screen: &mut dyn Screen) -> Result<(), SoloError> {
        let import = transfer::Import::read(json, &self.context, screen);
        let import = import.map_err(|clause| transfer::refused(&clause))?;
        let is_locked = self.player() == Some(import.name);
        let lock =
            (!is_locked).then(|| self.context.storage.lock_persona(import.name)).transpose()?;
        self.game.as_mut().map(|game| game.save(&self.context)).transpose()?;
        self.game = Some(Box::new(import.begin(&self.context, screen)?));
        (self.question, self.lock) = (None, lock.or(self.lock.take()));
        self.relay_and_prompt(screen);
        Ok(())
    }

    /// Saves the whole game and ends the run.
    ///
    /// # Errors
    ///
    /// If the store cannot be written. The game is then still on.
    pub fn pause(&mut self, screen: &mut dyn Screen) -> Result<(), SoloError> {
        if let Some(game) = &mut self.game {
            game.save(&self.context)?;
            screen.notice(&game.farewell());
        }
        (self.game, self.question, self.lock) = (None, None, None);
        Ok(())
    }

    /// Pauses if it can. If the store cannot be written, says why and leaves the game on.
    pub fn try_to_pause(&mut self, screen: &mut dyn Screen) {
        if let Err(error) = self.pause(screen) {
            screen.refuse(&format!("The game is still on, because {error}."));
        }
    }

    fn accept(&mut self, submission: Submission, screen: &mut dyn Screen) -> Result<(), SoloError> {
        self.question = None;
        match (submission, &mut self.game) {
            (Submission::Again(true), Some(game)) => game.rejoin(&self.context),
            (Submission::Known(name, _), None) => self.begin(name, Sex::Male, screen),
            (Submission::New(name, sex, _), None) => self.begin(name, sex, screen),
            (Submission::Restart(true), Some(game)) => {
                going_back::restart(game, &self.context, screen)
            }
            (Submission::Undo, Some(game)) => {
                commands::obey(SoloCommand::Undo, "", game, &self.context, screen)
            }
            (Submission::Restart(false), _) => {
                screen.notice("The game is as it was.");
                Ok(())
            }
            _ => {
                self.try_to_pause(screen);
                Ok(())
            }
        }
    }

    fn begin(&mut self, name: Name, sex: Sex, screen: &mut dyn Screen) -> Result<(), SoloError> {
        let lock = self.context.storage.lock_persona(name)?;
        self.game = Some(Box::new(SoloGame::begin(name, sex, &self.context, screen)?));
        self.lock = Some(lock);
        Ok(())
    }

    fn relay_and_prompt(&mut self, screen: &mut dyn Screen) {
        if let (Some(game), None) = (&mut self.game, &self.question) {
            match game.relay(&self.context, screen) {
                Some(Ending::Death) => screen.notice("To take that back, type /undo."),
                Some(Ending::Restart) => {
                    screen.notice(going_back::RESTART_WARNING);
                    self.question = Some(Question::Restart);
                }
                Some(Ending::Pause) => self.try_to_pause(screen),
                Some(Ending::Story) => game.story_is_over = true,
                None => {}
            }
        }
        if let Some(game) = &mut self.game {
            game.story_is_over &= game.visit_is_over;
            let question = if game.story_is_over { Question::Ending } else { Question::Again };
            self.question = self.question.take().or(game.visit_is_over.then_some(question));
        }
        self.prompt(screen);
    }

    fn prompt(&mut self, screen: &mut dyn Screen) {
        match (&self.question, &mut self.game) {
            (Some(question), _) => question.put(true, screen),
            (None, Some(game)) => game.prompt(screen),
            (None, None) => {}
        }
    }
}
