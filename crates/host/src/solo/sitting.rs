//! A solo game while it is being played: answering it and keeping it.

use std::time::Duration;

use mudlark_engine::{
    Answer, Attribute, Cause, Departure, Flag, Game, Name, Output, Persona, Record, Report,
    Request, Seat,
};
use mudlark_muddl::Sex;

use super::resuming::{landmarks, resume};
use super::{Setting, SoloError};
use crate::StoreError;
use crate::screen::{Remarks, Screen};
use crate::session::{Chart, Company, Desk, Session, Wish};
use crate::store::{Account, Change, GameId, Lease, SavedGame};

pub(super) const SEAT: Seat = Seat(0);
const SAVE_EVERY: Duration = Duration::from_secs(60);

/// Why play has stopped.
pub(super) enum Ending {
    Pause,
    Quit,
    Death,
}

pub(super) struct Sitting {
    name: Name,
    /// For a persona that has yet to be made, or has died for good.
    sex: Sex,
    game: Game,
    /// Where the game is stored, once it has been.
    id: Option<GameId>,
    /// What tells its world from others of the same name.
    landmarks: String,
    session: Session,
    desk: Desk,
    /// What the store has yet to be told, oldest first.
    unwritten: Vec<Change>,
    since_saving: Duration,
    /// A fault is reported when it begins, and not at every retry.
    store_is_failing: bool,
    ending: Option<Ending>,
    _lease: Lease,
}

impl Sitting {
    pub(super) fn begin(
        name: Name,
        sex: Sex,
        setting: &Setting,
        screen: &mut dyn Screen,
    ) -> Result<Self, SoloError> {
        let Setting { store, worlds, options } = setting;
        let rival = format!("{name} is being played somewhere else");
        let _lease = store.lease(&format!("solo-{}", name.as_str()), &rival)?;
        let account = store.read(|records| records.account(name))?;
        let preferences = account.as_ref().map(|account| account.preferences).unwrap_or_default();
        let mut session = Session::new(SEAT, Company::Solo, preferences);
        session.sit_at(screen);

        let landmarks = landmarks(&worlds.home);
        let id = setting.find_game(name, &landmarks, screen)?;
        let mut game = match id.filter(|_| !options.fresh) {
            Some(id) => {
                let saved = store.read(|records| records.game(id))?;
                session.chart = Chart::restore(&saved.chart, worlds)
                    .map_err(|error| SoloError::Unreadable(name, error.to_string()))?;
                resume(name, &saved.game, setting, screen)?
            }
            None => {
                let seed = options.seed.unwrap_or_else(crate::random_seed);
                worlds.begin(seed, &store.read(|records| records.books())?)
            }
        };
        let (unix_time, utc_offset) = store.calendar();
        game.set_calendar(unix_time, utc_offset);

        let mut sitting = Self {
            name,
            sex: account.as_ref().map_or(sex, |account| account.persona.sex),
            game,
            id,
            landmarks,
            session,
            desk: Desk::default(),
            unwritten: Vec::new(),
            since_saving: Duration::ZERO,
            store_is_failing: false,
            ending: None,
            _lease,
        };
        if sitting.game.status(SEAT).is_some() {
            account.inspect(|account| sitting.catch_up_with(&account.persona));
            sitting.session.show_room(&sitting.game, screen, &mut sitting.desk);
        } else {
            sitting.rejoin(setting)?;
        }
        Ok(sitting)
    }

    /// The persona may have been played since, in another world that shares it.
    fn catch_up_with(&mut self, stored: &Persona) {
        if self.game.status(SEAT).is_some_and(|status| status.persona().name == stored.name) {
            for (attribute, value) in [
                (Attribute::Score, stored.score),
                (Attribute::Strength, stored.strength),
                (Attribute::Dexterity, stored.dexterity),
                (Attribute::MaxStamina, stored.max_stamina),
                (Attribute::Games, stored.games.into()),
            ] {
                let _ = self.game.stage().set(SEAT, attribute, value);
            }
        }
    }

    /// Begins a visit, in the world as it stands.
    pub(super) fn rejoin(&mut self, setting: &Setting) -> Result<(), SoloError> {
        if !self.unwritten.is_empty() {
            self.keep(setting)?;
        }
        let persona = match setting.store.read(|records| records.account(self.name))? {
            Some(account) => account.persona,
            None => self.game.roll_persona(self.name, self.sex),
        };
        self.session.prompt_again();
        self.game.join(SEAT, persona).map_err(|error| SoloError::Refused(self.name, error))
    }

    pub(super) fn hear(&mut self, line: &str, screen: &mut dyn Screen) {
        if self.session.hear(line, &mut self.game, screen, &mut self.desk) == Some(Wish::Pause) {
            self.ending = Some(Ending::Pause);
        }
    }

    pub(super) fn pass_time(&mut self, time: Duration) {
        self.since_saving += time;
        self.game.advance_to(self.game.now() + time);
    }

    pub(super) fn time_to_wait(&self) -> Option<Duration> {
        Some(self.game.next_wake()?.saturating_sub(self.game.now()))
    }

    pub(super) fn is_asleep(&self) -> bool {
        self.game.status(SEAT).is_some_and(|status| status.is(Flag::Asleep))
    }

    pub(super) fn prompt(&mut self, screen: &mut dyn Screen) {
        self.session.conclude(&self.game, screen);
    }

    /// What to say once the game has been saved for the last time.
    pub(super) fn farewell(&self) -> String {
        let name = self.name;
        if self.game.status(SEAT).is_some() {
            format!("The game is saved. Play as {name} again to carry on.")
        } else {
            format!(
                "The world is saved. Play as {name} again to begin another visit. (To stop in the \
                 middle of one, and keep your place and what you carry, type /pause.)"
            )
        }
    }

    /// Shows, stores or answers everything that has happened.
    pub(super) fn relay(&mut self, setting: &Setting, screen: &mut dyn Screen) -> Option<Ending> {
        let (mut outputs, waiting) = (Vec::new(), self.unwritten.len());
        self.game.take_outputs(&mut outputs);
        while !outputs.is_empty() {
            for output in outputs.drain(..) {
                match output {
                    Output::Event(_, event) => {
                        self.session.perceive(&event, screen, &mut self.desk)
                    }
                    Output::Request(_, request) => self.answer(request, setting, screen),
                    Output::Departure(departure) => self.see_off(*departure),
                    Output::Written { book, line } => {
                        self.unwritten.push(Change::Written { book, line });
                    }
                    Output::Report(report) => mention(&report, screen),
                    _ => {}
                }
            }
            self.game.take_outputs(&mut outputs);
        }
        if self.unwritten.len() > waiting || self.since_saving >= SAVE_EVERY {
            self.keep_or_warn(setting, screen);
        }
        self.ending.take()
    }

    fn answer(&mut self, request: Request, setting: &Setting, screen: &mut dyn Screen) {
        match request {
            Request::Save(persona) => {
                self.put(*persona);
                // The game is saved after it, or it would resume still waiting for this answer.
                let written = self.write(setting, None).inspect_err(|error| warn(error, screen));
                let answer = if written.is_ok() { Answer::Saved } else { Answer::NotSaved };
                self.game.answer(SEAT, answer);
                self.since_saving = SAVE_EVERY;
            }
            Request::Attach { name, .. } => match setting.store.read(|it| it.account(name)) {
                Ok(Some(account)) => self.game.attach(SEAT, account.persona, true),
                Ok(None) => self.game.attach(SEAT, Persona::new(name, self.sex), false),
                Err(error) => screen.refuse(&format!("{error}.")),
            },
            Request::ChangePassword => screen.notice("A solo persona needs no password."),
            Request::Detach => self.ending = Some(Ending::Pause),
            _ => {}
        }
    }

    fn see_off(&mut self, departure: Departure) {
        match departure.record {
            Record::Write | Record::Trivial => self.put(departure.persona),
            Record::Delete => self.unwritten.push(Change::Delete(departure.persona.name)),
            _ => {}
        }
        if departure.seat.is_some() {
            let has_quit = departure.cause == Cause::Quit;
            self.ending = Some(if has_quit { Ending::Quit } else { Ending::Death });
        }
    }

    fn put(&mut self, persona: Persona) {
        self.unwritten.push(Change::Put(Account::new(persona, self.session.preferences)));
    }

    /// Saves the persona and the whole game together.
    pub(super) fn keep(&mut self, setting: &Setting) -> Result<(), StoreError> {
        self.since_saving = Duration::ZERO;
        if let Some(persona) = self.game.status(SEAT).and_then(|status| status.record()) {
            self.put(persona);
        }
        let saved = SavedGame { game: self.game.save(), chart: self.session.chart.store() };
        self.write(setting, Some(saved))
    }

    fn keep_or_warn(&mut self, setting: &Setting, screen: &mut dyn Screen) {
        match (self.store_is_failing, self.keep(setting)) {
            (false, Err(error)) => warn(&error, screen),
            (true, Ok(())) => screen.notice("The game is being saved again."),
            _ => {}
        }
    }

    fn write(&mut self, setting: &Setting, saved: Option<SavedGame>) -> Result<(), StoreError> {
        let written = setting.store.write(|records| {
            self.unwritten.iter().try_for_each(|change| records.apply(change))?;
            let (shelf, landmarks) = (setting.shelf(), &self.landmarks);
            saved.map(|it| records.put_game(self.id, &shelf, self.name, landmarks, it)).transpose()
        });
        self.store_is_failing = written.is_err();
        self.id = written?.or(self.id);
        self.unwritten.clear();
        Ok(())
    }
}

fn warn(error: &StoreError, screen: &mut dyn Screen) {
    screen.refuse(&format!("Your progress is not being kept: {error}. It will be tried again."));
}

/// A solo player is their own operator.
fn mention(report: &Report, screen: &mut dyn Screen) {
    if matches!(report, Report::Runaway(..) | Report::NoSuchWorld(_) | Report::Bug(..)) {
        screen.notice(&format!("For whoever runs this game, which is you: {report}"));
    }
}
