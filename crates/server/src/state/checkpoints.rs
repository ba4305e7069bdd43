//! The world outlives the process. A *checkpoint* is a copy of the game and a list of its visits.
//!
//! One goes to the store with every change to a persona, and every persona that has changed goes
//! with it. So what is on disk was all true at one moment, and no crash can leave a treasure both
//! scored and still to be found. The copy is cheap, and the store's thread turns it into text.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use mudlark_engine::{Game, Name, Persona, Seat};
use mudlark_session::Journal;
use mudlark_store::{Records, Sanction};
use serde::{Deserialize, Serialize};

use super::StoreRequest;
use super::accounts::{Accounts, Credential};
use super::reloads::list_losses;
use super::source::GameSource;
use super::timers::{Timer, Timers};
use super::visits::Visits;
use crate::Config;
use crate::transport::TicketHash;

/// With time to write it, a crash then costs less than ten seconds.
pub(super) const CHECKPOINT_EVERY: Duration = Duration::from_secs(8);
/// How long a server that has started again waits for its players.
const TIME_TO_RETURN: Duration = Duration::from_secs(600);

pub(crate) struct Checkpoint {
    game: Game,
    players: PlayerList,
}

/// This is stored, so its keys must stay as they are.
#[derive(Serialize, Deserialize)]
struct PlayerList {
    /// The name of the world that newcomers enter.
    world: String,
    visits: Vec<SavedVisit>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedVisit {
    pub(super) seat: Seat,
    pub(super) owner: Name,
    pub(super) has_attached: bool,
    pub(super) ticket: Option<(TicketHash, Option<Credential>)>,
}

impl Checkpoint {
    /// A panic here must not cost the personas that are written with it.
    pub(crate) fn to_json(&self) -> [String; 2] {
        let game = catch_unwind(AssertUnwindSafe(|| self.game.save())).unwrap_or_default();
        [game, serde_json::to_string(&self.players).unwrap_or_default()]
    }
}

/// Decides when one is taken.
pub(super) struct Checkpoints {
    is_due: bool,
    /// Later changes wait for this one, so that a rush of them costs few copies.
    pub(super) is_being_written: bool,
    last_activity: Option<Activity>,
}

/// The lines typed, the visits and the world's edition. An empty game changes only if these do.
pub(super) type Activity = (u64, usize, u64);

impl Checkpoints {
    /// The first is due at once, or a crash could bring back a world that was put aside.
    pub(super) fn new() -> Self {
        Self { is_due: true, is_being_written: false, last_activity: None }
    }

    /// Has one taken without waiting for the last.
    pub(super) fn hurry(&mut self) {
        (self.is_due, self.is_being_written) = (true, false);
    }

    /// Call it every [`CHECKPOINT_EVERY`].
    pub(super) fn poll(&mut self, game: &Game, activity: Activity) {
        self.is_due |= self.last_activity.replace(activity) != Some(activity);
        self.is_due |= game.seats().next().is_some();
    }

    /// The next batch for the store's thread, with a checkpoint if it needs one.
    pub(super) fn take_batch(
        &mut self,
        source: &GameSource,
        game: &Game,
        visits: &Visits,
        accounts: &mut Accounts,
    ) -> Option<Vec<StoreRequest>> {
        if self.is_being_written {
            return None;
        }
        if std::mem::take(&mut self.is_due) || accounts.writes.has_changes() {
            game.seats().for_each(|seat| accounts.save_seat_if_changed(seat, game));
            let players =
                PlayerList { world: source.worlds.home.name().into(), visits: visits.save() };
            let checkpoint = Checkpoint { game: game.clone(), players };
            accounts.writes.request(StoreRequest::Checkpoint(checkpoint.into()));
            self.is_being_written = true;
        }
        accounts.writes.take()
    }
}

/// The last checkpoint, as it was found in the store.
pub(crate) struct StoredCheckpoint {
    game: String,
    players: serde_json::Result<PlayerList>,
    /// For each visit.
    journals: Vec<Option<String>>,
}

/// Those who were in a game that has been resumed, each with their journal.
pub(super) struct Returning(Vec<(SavedVisit, Option<String>)>);

impl StoredCheckpoint {
    pub(crate) fn read(records: &Records) -> mudlark_store::QueryResult<Option<Self>> {
        let Some([game, players]) = records.served_game()? else { return Ok(None) };
        let players = serde_json::from_str::<PlayerList>(&players);
        let visits = players.iter().flat_map(|players| &players.visits);
        let journals =
            visits.map(|it| records.journals().get(it.owner)).collect::<Result<_, _>>()?;
        Ok(Some(Self { game, players, journals }))
    }

    /// With `None`, the log has been told why not.
    pub(super) fn resume(self, source: &GameSource, config: &Config) -> Option<(Game, Returning)> {
        let warn = |cause: &String| {
            let message = "the saved world cannot be resumed, so it begins anew; personas are kept";
            tracing::error!(?cause, "{message}");
        };
        let (mut game, returning) = self.restore(source).inspect_err(warn).ok()?;
        source.prepare(&mut game, config);
        Some((game, returning))
    }

    fn restore(self, GameSource { worlds, .. }: &GameSource) -> Result<(Game, Returning), String> {
        let PlayerList { world, visits } =
            self.players.map_err(|error| format!("its list of players is damaged: {error}"))?;
        if world != worlds.home.name() {
            return Err(format!("it is a game of {world}, and not of {}", worlds.home.name()));
        }
        let restored = Game::restore(Arc::clone(&worlds.home), &worlds.linked, &self.game);
        let restored = restored.map_err(|error| error.to_string())?;
        if restored.world_changed {
            let gone = list_losses(&restored.losses);
            tracing::warn!(?gone, "the world's files have changed; all that still fits is kept");
        }
        Ok((restored.game, Returning(visits.into_iter().zip(self.journals).collect())))
    }
}

impl Returning {
    /// Has each wait out of harm's way for their player. Any who cannot leave what they carry, and
    /// keep the persona that is stored, since an operator may have changed it meanwhile.
    pub(super) fn readmit(
        self,
        source: &GameSource,
        game: &mut Game,
        visits: &mut Visits,
        accounts: &Accounts,
        timers: &mut Timers,
    ) {
        let (seats, ends) = (game.seats().collect::<Vec<_>>(), timers.now + TIME_TO_RETURN);
        let progress = |it: &Persona| (it.score, it.games, it.sex, it.strength, it.dexterity);
        seats.iter().for_each(|&seat| visits.reserve(seat));
        for (visit, journal) in self.0 {
            let (seat, account) = (visit.seat, accounts.get(visit.owner));
            visits.reserve(seat);
            let Some(playing) = game.status(seat).map(|status| status.persona()) else { continue };
            let can_return = match account.map(|account| &account.persona) {
                Some(stored) => progress(stored) == progress(playing),
                None => matches!(visit.ticket, Some((_, None))),
            };
            let is_plain = playing.name == visit.owner && !visit.has_attached;
            let is_banned = accounts.rules.on_name(Sanction::Ban, visit.owner).is_some();
            if !can_return || !is_plain || is_banned {
                continue;
            }
            if let Some(stored) = account.map(|account| &account.persona) {
                let _ = game.stage().set_role(seat, stored.role, stored.qualified);
            }
            let journal = journal.and_then(|json| Journal::restore(&json, &source.worlds).ok());
            visits.restore(visit, account, journal.unwrap_or_default(), ends);
            timers.set(ends, Timer::Grace(seat));
        }
        game.withdraw(&seats);
        seats.iter().filter(|&&it| visits.get(it).is_none()).for_each(|&it| game.evict(it, ""));
        game.outputs().for_each(drop);
        tracing::info!(waiting = visits.count(), "the saved world is resumed");
    }
}
