//! Shares out the one thread that works on hunts, so that they never take more than a core.
//!
//! An address is charged for the time that its requests take, and may run a little into debt.

use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use axum::http::StatusCode;
use foldhash::HashMap;
use tokio::sync::Semaphore;

use super::Refusal;
use crate::server::subscriber;

/// What any request costs, so an address may make twenty a second.
const FEE: Duration = Duration::from_millis(50);
/// An address may keep the thread busy for one part in this many.
const SHARE: u32 = 4;
const MOST_DEBT: Duration = Duration::from_secs(5);
const MOST_WAITING: usize = 64;
const MOST_WAITING_FROM_ADDRESS: usize = 4;

#[derive(Clone)]
pub(super) struct Rota {
    thread: Arc<Semaphore>,
    ledger: Arc<Mutex<Ledger>>,
}

#[derive(Default)]
struct Ledger(HashMap<IpAddr, Account>);

struct Account {
    paid_until: Instant,
    waiting: usize,
}

/// A place in the queue, which is paid for when it is given up.
struct Place {
    rota: Rota,
    address: IpAddr,
    started: Option<Instant>,
}

impl Rota {
    pub(super) fn new() -> Self {
        Self { thread: Arc::new(Semaphore::new(1)), ledger: Arc::default() }
    }

    pub(super) async fn run<T: Send + 'static>(
        self,
        address: IpAddr,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let address = subscriber(address);
        if !self.ledger().join(address, Instant::now()) {
            let reason = "the server is busy with hunts; try again in a moment";
            return Err(Refusal(StatusCode::TOO_MANY_REQUESTS, reason.into()));
        }
        let mut place = Place { rota: self.clone(), address, started: None };
        let turn = self.thread.acquire_owned().await;
        // The work holds both, so a caller who hangs up neither frees the thread nor goes unbilled.
        let done = tokio::task::spawn_blocking(move || {
            place.started = Some(Instant::now());
            let _held = (turn, place);
            work()
        });
        let failed = |_| Refusal(StatusCode::INTERNAL_SERVER_ERROR, "the server failed".into());
        done.await.map_err(failed)
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let took = self.started.map(|started| started.elapsed()).unwrap_or_default();
        self.rota.ledger().leave(self.address, took);
    }
}

impl Ledger {
    /// Returns whether the request may wait for its turn.
    fn join(&mut self, address: IpAddr, now: Instant) -> bool {
        self.0.retain(|_, account| account.waiting > 0 || account.paid_until > now);
        if self.0.values().map(|account| account.waiting).sum::<usize>() >= MOST_WAITING {
            return false;
        }
        let account = self.0.entry(address).or_insert(Account { paid_until: now, waiting: 0 });
        if account.paid_until > now + MOST_DEBT || account.waiting >= MOST_WAITING_FROM_ADDRESS {
            return false;
        }
        account.paid_until = account.paid_until.max(now) + FEE;
        account.waiting += 1;
        true
    }

    fn leave(&mut self, address: IpAddr, took: Duration) {
        if let Some(account) = self.0.get_mut(&address) {
            account.paid_until += took * SHARE;
            account.waiting -= 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn address(last: u8) -> IpAddr {
        [192, 0, 2, last].into()
    }

    #[test]
    fn an_address_pays_for_its_own_time_and_is_then_forgotten() {
        let (mut ledger, now, seconds) = (Ledger::default(), Instant::now(), Duration::from_secs);
        assert!(ledger.join(address(1), now));
        ledger.leave(address(1), seconds(2));
        assert!(!ledger.join(address(1), now + seconds(3)));
        assert!(ledger.join(address(1), now + seconds(4)));
        ledger.leave(address(1), Duration::ZERO);

        assert!(ledger.join(address(2), now + seconds(9)));
        assert_eq!(ledger.0.len(), 1);
    }

    #[test]
    fn quick_requests_are_limited_in_rate() {
        let (mut ledger, now) = (Ledger::default(), Instant::now());
        let mut ask =
            || ledger.join(address(1), now).then(|| ledger.leave(address(1), Duration::ZERO));
        assert_eq!((0..1000).filter_map(|_| ask()).count(), 101);
    }

    #[test]
    fn the_queue_is_short_for_each_and_for_all() {
        let (mut ledger, now) = (Ledger::default(), Instant::now());
        assert_eq!((0..9).filter(|_| ledger.join(address(0), now)).count(), 4);
        assert_eq!((1..99).filter(|&last| ledger.join(address(last), now)).count(), 60);
    }
}
