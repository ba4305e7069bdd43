//! Makes and checks Argon2id hashes, which is slow on purpose and so is done on other threads.

use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};
use std::{io, thread};

use argon2::{Argon2, PasswordHasher, PasswordVerifier};

use super::Door;
use super::hall::{LinkId, News};
use crate::session::login::Secret;

/// Ties a verdict to the one claim that it is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Ticket {
    pub(super) link: LinkId,
    pub(super) number: u64,
}

/// Checks one password against a hash, and if it is right hashes another. Either may be absent.
#[derive(Debug)]
pub(super) struct Job {
    pub(super) ticket: Ticket,
    pub(super) check: Option<(Secret, String)>,
    pub(super) make: Option<Secret>,
}

#[derive(Debug)]
pub(super) enum Verdict {
    Wrong,
    /// With the new hash, if one was wanted and could be made.
    Right(Option<String>),
}

impl Job {
    pub(super) fn run(self) -> News {
        let is_right = self.check.is_none_or(|(password, hash)| {
            Argon2::default().verify_password(password.reveal(), hash.as_str()).is_ok()
        });
        let made = || self.make.as_ref().and_then(hash);
        News::Hashed(self.ticket, if is_right { Verdict::Right(made()) } else { Verdict::Wrong })
    }
}

/// `None` only if the system has no randomness or memory to give.
pub(super) fn hash(password: &Secret) -> Option<String> {
    Argon2::default().hash_password(password.reveal()).ok().map(|hash| hash.to_string())
}

/// Starts the threads, which stop when the sender is dropped.
pub(super) fn spawn(threads: u32, door: &Door) -> io::Result<Sender<Job>> {
    let (sender, jobs) = mpsc::channel::<Job>();
    let jobs = Arc::new(Mutex::new(jobs));
    for _ in 0..threads {
        let (jobs, door) = (Arc::clone(&jobs), door.clone());
        let next = move || jobs.lock().ok()?.recv().ok();
        let work = move || std::iter::from_fn(next).for_each(|job| door.tell(job.run()));
        thread::Builder::new().name("passwords".into()).spawn(work)?;
    }
    Ok(sender)
}
