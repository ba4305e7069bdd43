//! The browser's side of a server: two pages, a socket into the game, and what monitors ask for.
//!
//! It all runs on one thread of its own, and reaches the game only by a [`Door`]. `connections`
//! accepts, `caller` decides who is asking, and `routes` hands each request to `assets`, `mud`,
//! `wumpus` or `monitor`.

mod assets;
mod caller;
mod connections;
mod monitor;
mod mud;
mod routes;
#[cfg(test)]
mod tests;
mod wumpus;

use std::io::{self, ErrorKind};
use std::net::{SocketAddr, TcpListener};
use std::path::Path;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use tokio::sync::oneshot;

#[cfg(feature = "fuzzing")]
pub(crate) use mud::SocketMessage;

use crate::server::{Config, Door, ServerError, listen};
use caller::Networks;
use monitor::Counters;

const USUAL_ADDRESS: &str = "127.0.0.1:4080";
const ANY_FREE_PORT: &str = "127.0.0.1:0";

/// What every request may need.
struct Site {
    config: Config,
    title: String,
    address: SocketAddr,
    door: Door,
    proxies: Networks,
    monitors: Networks,
    counters: Counters,
    hunts: wumpus::Hunts,
}

/// A web server that is listening, but not yet answering.
pub(crate) struct Web {
    listener: TcpListener,
    site: Arc<Site>,
}

/// Dropping it lets browsers hear the game's last words, and then stops the web server.
pub(crate) struct Running(Option<(oneshot::Sender<()>, JoinHandle<()>)>);

impl Web {
    /// `None` if the host has turned it off.
    pub(crate) fn bind(
        config: &Config,
        title: String,
        data: &Path,
        door: Door,
    ) -> Result<Option<Self>, ServerError> {
        let listener = match config.http.as_deref() {
            Some("off") => return Ok(None),
            Some(address) => listen(address)?,
            None => match listen(USUAL_ADDRESS) {
                Err(ServerError::Listen(_, why)) if why.kind() == ErrorKind::AddrInUse => {
                    listen(ANY_FREE_PORT)?
                }
                listener => listener?,
            },
        };
        let site = Site {
            address: listener.local_addr()?,
            proxies: Networks::read("trusted-proxies", &config.trusted_proxies)?,
            monitors: Networks::read("metrics-from", &config.metrics_from)?,
            counters: Counters::new(),
            hunts: wumpus::Hunts::new(data)?,
            config: config.clone(),
            title,
            door,
        };
        Ok(Some(Self { listener, site: Arc::new(site) }))
    }

    pub(crate) fn address(&self) -> SocketAddr {
        self.site.address
    }

    pub(crate) fn start(self) -> io::Result<Running> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let listener = {
            let _within = runtime.enter();
            tokio::net::TcpListener::from_std(self.listener)?
        };
        let (stop, stopped) = oneshot::channel();
        let serve = move || {
            runtime.block_on(connections::serve(listener, self.site, stopped));
            runtime.shutdown_background();
        };
        Ok(Running(Some((stop, thread::Builder::new().name("web".into()).spawn(serve)?))))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.0.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}

/// Bits that cannot be guessed, unless the system has none to give.
fn secret<const BYTES: usize>() -> Option<[u8; BYTES]> {
    use ring::rand::{SecureRandom, SystemRandom};
    let mut bytes = [0; BYTES];
    SystemRandom::new().fill(&mut bytes).ok().map(|()| bytes)
}
