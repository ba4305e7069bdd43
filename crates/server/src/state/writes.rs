//! Changes on their way to the store, and the players who wait to hear of them.

use std::sync::{Arc, Mutex, PoisonError};

use mudlark_engine::{Answer, Game, Name, Seat};
use mudlark_session::{Change, Journal, ScreenExt, Worlds};
use mudlark_store::{NoticeId, Receipt};

use super::connections::{Connection, Connections, State};
use super::timers::Timers;
use super::visits::Visits;
use super::{Checkpoint, ConnectionId, Reply};

const RETRYING: &str = "The server cannot write to its disk, which may be full. It is holding on \
                        to your progress, and will keep trying.";
pub(super) const NOT_WRITTEN: &str =
    "The server has not been able to write to its disk, so your latest progress may be lost.";
const PLACE_KEPT: &str = "Your persona is saved, and so is your place. Come back within ten \
                          minutes of the server's return, and you will carry on from here.";

/// What the store's thread is asked to do. It keeps to their order.
pub(crate) enum StoreRequest {
    /// A change, and who is waiting to hear how it went.
    Change(Change, Option<Waiter>),
    /// Keeps a journal, with the hash of its owner's password.
    PutJournal(Name, Box<str>, Box<Journal>),
    /// The same for one that is already JSON. With `None`, it is erased.
    SetJournal(Name, Option<(Box<str>, String)>),
    /// Gives the first name's journal to the second, with this hash.
    CopyJournal(Name, Name, Box<str>),
    Receipt(Receipt),
    Checkpoint(Box<Checkpoint>),
    ReadJournal(Name, Worlds, ConnectionId),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Waiter {
    Save(Seat),
    Password(ConnectionId),
    Departure(ConnectionId),
    Stop(ConnectionId),
}

#[derive(Default)]
pub(super) struct PendingWrites {
    queue: Vec<StoreRequest>,
    /// Replies to the operator, which may be given by a part that has no hold on this one.
    replies: Arc<Mutex<Vec<Receipt>>>,
    pub(super) is_failing: bool,
    /// There will be no time to try again.
    pub(super) is_stopping: bool,
}

impl PendingWrites {
    pub(super) fn push(&mut self, change: Change, waiter: Option<Waiter>) {
        self.request(StoreRequest::Change(change, waiter));
    }

    pub(super) fn request(&mut self, request: StoreRequest) {
        self.queue.push(request);
    }

    pub(super) fn reply_to(&self, notice: NoticeId) -> Reply {
        let replies = Arc::clone(&self.replies);
        Box::new(move |outcome| {
            let reply = Receipt::Reply(notice, serde_json::to_string(&outcome).unwrap_or_default());
            replies.lock().unwrap_or_else(PoisonError::into_inner).push(reply);
        })
    }

    pub(super) fn has_changes(&self) -> bool {
        self.queue.iter().any(|request| matches!(request, StoreRequest::Change(..)))
    }

    /// These reach the disk together or not at all.
    pub(super) fn take(&mut self) -> Option<Vec<StoreRequest>> {
        let mut replies = self.replies.lock().unwrap_or_else(PoisonError::into_inner);
        self.queue.extend(replies.drain(..).map(StoreRequest::Receipt));
        (!self.queue.is_empty()).then(|| std::mem::take(&mut self.queue))
    }

    /// Releases those who waited for a commit. Everyone hears when the store fails or recovers.
    pub(super) fn finish(
        &mut self,
        error: Option<&String>,
        waiters: Vec<Waiter>,
        game: &mut Game,
        visits: &Visits,
        to: &mut Connections,
        timers: &mut Timers,
    ) {
        match (error, std::mem::replace(&mut self.is_failing, error.is_some())) {
            (Some(error), false) => {
                tracing::error!(?error, "the store cannot be written; retrying");
                // Those who are waiting for the disk are told when they are released.
                visits.announce_if(|it| !matches!(it.state, State::Storing), RETRYING, to);
            }
            (None, true) => {
                tracing::info!("the store is being written again");
                visits.announce_if(
                    |_| true,
                    "The server's disk is working again, and nothing was lost.",
                    to,
                );
            }
            _ => {}
        }
        for waiter in waiters {
            let id = match waiter {
                Waiter::Save(seat) => {
                    game.answer(
                        seat,
                        if self.is_failing { Answer::NotSaved } else { Answer::Saved },
                    );
                    visits.get(seat).and_then(|visit| visit.connection)
                }
                Waiter::Password(id) | Waiter::Departure(id) | Waiter::Stop(id) => Some(id),
            };
            if let Some(connection) = id.and_then(|id| to.for_reply(id)) {
                self.release(waiter, connection, timers);
            }
        }
    }

    fn release(&self, waiter: Waiter, connection: &mut Connection, timers: &mut Timers) {
        match (waiter, connection.seat) {
            _ if !matches!(connection.state, State::Storing) => return,
            // It has left since, and is now waiting for a later write.
            (Waiter::Save(_) | Waiter::Password(_), None) => return,
            _ if self.is_failing && self.is_stopping => connection.transport.refuse(NOT_WRITTEN),
            _ if self.is_failing => connection.transport.refuse(RETRYING),
            (Waiter::Save(_), _) => {}
            (Waiter::Password(_), _) => connection.transport.notice("Your password is changed."),
            (Waiter::Stop(_), _) => connection.transport.notice(PLACE_KEPT),
            (Waiter::Departure(_), _) => connection.transport.notice("Your persona is saved."),
        }
        if connection.seat.is_none() {
            connection.state = State::Closing;
        } else {
            connection.resume(None);
            connection.defer(timers.now, timers);
        }
    }
}
