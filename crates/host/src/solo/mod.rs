//! A game for one player, which is kept whole between runs.
//!
//! [`Solo`] has no clock or keyboard of its own: give it lines and time until it
//! [is over](Solo::is_over), or [pause](Solo::pause) it.

mod debug;
mod resuming;
mod sitting;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::time::Duration;

use mudlark_engine::{JoinError, Name, Tone};
use mudlark_muddl::Sex;

use crate::screen::{Passage, Remarks, Screen};
use crate::session::login::{Acquaintance, Claim, Interview, Register};
use crate::store::Store;
use crate::{StoreError, Worlds};
pub use debug::{Rehearsal, Workshop};
use sitting::Sitting;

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
}

/// One run of the program, from asking the player's name to their leaving.
pub struct Solo {
    setting: Setting,
    /// While there is a question, lines answer it.
    interview: Option<Interview>,
    sitting: Option<Box<Sitting>>,
}

/// What stays the same throughout.
struct Setting {
    store: Store,
    worlds: Worlds,
    options: Options,
}

impl Register for Setting {
    const PASSWORDS: bool = false;

    fn look_up(&self, name: Name) -> Acquaintance {
        if self.worlds.has_word(name) {
            return Acquaintance::Refused(JoinError::NameIsAWord.to_string());
        }
        match self.store.read(|records| records.account(name)) {
            Ok(Some(_)) => Acquaintance::Known,
            Ok(None) => Acquaintance::New,
            Err(error) => Acquaintance::Refused(error.to_string()),
        }
    }
}

impl Solo {
    /// Opens the store in the folder `data`, and greets the player.
    ///
    /// # Errors
    ///
    /// If the store, the game in progress or the name cannot be used.
    pub fn open(
        data: &Path,
        worlds: Worlds,
        options: Options,
        screen: &mut dyn Screen,
    ) -> Result<Self, SoloError> {
        let store = Store::solo(data, worlds.home.persona_file())?;
        if let Some(name) = options.name.filter(|&name| worlds.has_word(name)) {
            return Err(SoloError::Refused(name, JoinError::NameIsAWord));
        }
        screen.show(&Passage::new(Tone::Title, &worlds.title()));
        let latest = store.read(|records| records.latest_player())?;
        let (name, interview) = (options.name, Interview::Name(latest));
        let setting = Setting { store, worlds, options };
        let mut solo = Self { setting, interview: Some(interview), sitting: None };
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
    /// If it begins a game that cannot begin, or ends one that cannot be kept.
    pub fn hear(&mut self, line: &str, screen: &mut dyn Screen) -> Result<(), SoloError> {
        if self.interview.is_some() && line.trim().eq_ignore_ascii_case("/pause") {
            self.try_to_pause(screen);
        } else if let Some(interview) = &mut self.interview {
            let claim = interview.hear(line, &self.setting, screen);
            let claim = claim.or(match (&*interview, self.setting.options.sex) {
                (&Interview::Sex(name), Some(sex)) => Some(Claim::New(name, sex, None)),
                _ => None,
            });
            if claim.is_none() && matches!(interview, Interview::Again) {
                screen.refuse("This visit is over. Type yes to begin another, or no to leave.");
            }
            claim.map(|claim| self.accept(claim, screen)).transpose()?;
        } else if let Some(sitting) = &mut self.sitting {
            sitting.hear(line, screen);
        }
        self.carry_on(screen)
    }

    /// Tells the player that a line was too long to read.
    pub fn refuse_long_line(&mut self, screen: &mut dyn Screen) {
        crate::session::refuse_long_line(mudlark_engine::MAX_LINE_BYTES, screen);
    }

    /// Lets the world move on, and saves it each minute.
    ///
    /// # Errors
    ///
    /// If that ends a game that cannot be kept.
    pub fn pass_time(&mut self, time: Duration, screen: &mut dyn Screen) -> Result<(), SoloError> {
        match &mut self.sitting {
            Some(sitting) if self.interview.is_none() => {
                sitting.pass_time(time);
                self.carry_on(screen)
            }
            _ => Ok(()),
        }
    }

    /// How long it is until anything may happen by itself.
    pub fn time_to_wait(&self) -> Option<Duration> {
        self.sitting.as_ref().filter(|_| self.interview.is_none())?.time_to_wait()
    }

    /// Whether the persona is asleep, so that time must pass before it will obey.
    pub fn is_asleep(&self) -> bool {
        self.sitting.as_ref().is_some_and(|sitting| sitting.is_asleep())
    }

    /// Whether the player has left, and everything is saved.
    pub fn is_over(&self) -> bool {
        self.sitting.is_none() && self.interview.is_none()
    }

    /// Saves the whole game and ends the run.
    ///
    /// # Errors
    ///
    /// If the store cannot be written. The game is then still on.
    pub fn pause(&mut self, screen: &mut dyn Screen) -> Result<(), SoloError> {
        if let Some(sitting) = &mut self.sitting {
            sitting.keep(&self.setting)?;
            screen.notice(&sitting.farewell());
        }
        (self.sitting, self.interview) = (None, None);
        Ok(())
    }

    /// Pauses if it can. If the store cannot be written, says why and leaves the game on.
    pub fn try_to_pause(&mut self, screen: &mut dyn Screen) {
        if let Err(error) = self.pause(screen) {
            screen.refuse(&format!("The game is still on, because {error}."));
        }
    }

    fn accept(&mut self, claim: Claim, screen: &mut dyn Screen) -> Result<(), SoloError> {
        self.interview = None;
        match (claim, &mut self.sitting) {
            (Claim::Again(true), Some(sitting)) => sitting.rejoin(&self.setting),
            (Claim::Known(name, _), None) => self.sit(name, Sex::Male, screen),
            (Claim::New(name, sex, _), None) => self.sit(name, sex, screen),
            _ => self.pause(screen),
        }
    }

    fn sit(&mut self, name: Name, sex: Sex, screen: &mut dyn Screen) -> Result<(), SoloError> {
        screen.notice("Type /help for help, and /pause to stop. The game will be kept.");
        self.sitting = Some(Box::new(Sitting::begin(name, sex, &self.setting, screen)?));
        Ok(())
    }

    fn carry_on(&mut self, screen: &mut dyn Screen) -> Result<(), SoloError> {
        if let (Some(sitting), None) = (&mut self.sitting, &self.interview) {
            match sitting.relay(&self.setting, screen) {
                Some(sitting::Ending::Death) => self.interview = Some(Interview::Again),
                Some(sitting::Ending::Quit) => self.pause(screen)?,
                Some(sitting::Ending::Pause) => self.try_to_pause(screen),
                None => {}
            }
        }
        self.prompt(screen);
        Ok(())
    }

    fn prompt(&mut self, screen: &mut dyn Screen) {
        match (&self.interview, &mut self.sitting) {
            (Some(interview), _) => interview.ask(screen),
            (None, Some(sitting)) => sitting.prompt(screen),
            (None, None) => {}
        }
    }
}
