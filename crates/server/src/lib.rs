//! A shared game, for players who come over a network.
//!
//! One thread owns the game and the telnet sockets, and never waits for anything but them. What it
//! decides is in `state`; the store and slow work have threads of their own. Any other kind of
//! connection is a [`Transport`], and comes in by a [`ServerHandle`].
//!
//! ```
//! use mudlark_server::{Config, Server};
//!
//! # let worlds = mudlark_session::fixtures::wharf();
//! let (data, mut config) = (tempfile::tempdir()?, Config::default());
//! config.telnet = "127.0.0.1:0".into();
//! let server = Server::bind(data.path(), worlds, config)?;
//! assert_ne!(server.telnet_address().port(), 0);
//! // The flag that stops it is already set.
//! server.run(&true.into(), || Err("there are no files to load again".into()))?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod clock;
mod config;
mod event_loop;
mod files;
#[cfg(feature = "fuzzing")]
#[doc(hidden)]
pub mod fuzzing;
mod handle;
pub mod net;
mod operator;
mod passwords;
mod state;
mod store_writer;
mod telnet;
mod transport;
mod workers;

use std::any::Any;
use std::net::SocketAddr;
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc;
use std::time::Instant;
use std::{io, thread};

use mudlark_session::{StoreError, Worlds};
use mudlark_store::{Store, StoreLock, random_seed};

pub use config::Config;
pub use handle::{ConnectionWaker, Metrics, ServerHandle};
pub use mudlark_store::{BadTarget as BadBan, Target as Ban};
pub use operator::{Operator, OperatorError, Order, RuleEditor};
pub use transport::{Disconnected, Input, Ticket, Transport};

use event_loop::EventLoop;
use files::{Loader, Loaders};
use net::Listener;
use state::ServerState;
use store_writer::{StoreWriter, Stored};
use workers::Workers;

/// Held for as long as a server runs on a store.
const SERVER_LOCK: &str = "server";

/// Why a server cannot start, or did not end well.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ServerError {
    /// The store cannot be used.
    #[error(transparent)]
    Store(#[from] StoreError),
    /// An address cannot be listened on.
    #[error("cannot listen on {0}")]
    Listen(String, #[source] io::Error),
    /// A setting cannot be obeyed.
    #[error("{0}")]
    Setting(String),
    /// The system refused a thread or a poll.
    #[error(transparent)]
    System(#[from] io::Error),
}

/// A server that is listening, and ready to [run](Server::run).
pub struct Server {
    event_loop: EventLoop,
    state: ServerState,
    services: Vec<StartService>,
    settings: Loader<Config>,
    store: Store,
    _lock: StoreLock,
}

type StartService = Box<dyn FnOnce() -> io::Result<Box<dyn Any>>>;

impl Server {
    /// Opens the worlds' store in the folder `data`, and starts listening.
    ///
    /// # Errors
    ///
    /// If a setting, an address or the store cannot be used, as when another server has it.
    pub fn bind(data: &Path, worlds: Worlds, config: Config) -> Result<Self, ServerError> {
        config.check()?;
        let store = Store::served(data, worlds.home.persona_file())?;
        let _lock = store.lock(SERVER_LOCK, "another server is running on it")?;
        let mut listeners = vec![Listener::bind(&config.telnet, None)?];
        if let Some(address) = &config.tls {
            listeners.push(Listener::bind(address, config.read_tls()?)?);
        }
        let unchanged = config.clone();
        let settings = Box::new(move || Ok(unchanged.clone()));
        let event_loop = EventLoop::new(listeners, &config, worlds.title())?;
        let state = ServerState::new(config, worlds, Stored::load(&store)?, random_seed());
        Ok(Self { event_loop, state, services: Vec::new(), settings, store, _lock })
    }

    /// Its settings.
    pub fn config(&self) -> &Config {
        &self.state.host.config
    }

    /// What the game is called.
    pub fn title(&self) -> String {
        self.state.host.source.worlds.title()
    }

    /// For bringing in connections from another thread.
    pub fn handle(&self) -> ServerHandle {
        self.event_loop.handle.clone()
    }

    /// Has `start` called as the server begins to run. What it returns is dropped at the end, once
    /// every player has been saved and told.
    pub fn add_service<T: 'static>(&mut self, start: impl FnOnce() -> io::Result<T> + 'static) {
        self.services.push(Box::new(|| Ok(Box::new(start()?))));
    }

    /// Has `load` called on another thread at each [reload](ServerHandle::reload), to read the
    /// settings again.
    pub fn reload_settings_with(
        &mut self,
        load: impl Fn() -> Result<Config, String> + Send + 'static,
    ) {
        self.settings = Box::new(load);
    }

    /// Has a package offered to each Mudlet that connects. Only the first call counts.
    pub fn offer_mapper(&mut self, offer: net::MapperOffer) {
        self.event_loop.telnet.mapper.get_or_init(|| offer);
    }

    /// Where it listens for telnet.
    pub fn telnet_address(&self) -> SocketAddr {
        self.event_loop.listeners[0].address
    }

    /// Where it listens for telnet inside TLS, if it does.
    pub fn tls_address(&self) -> Option<SocketAddr> {
        self.event_loop.listeners.get(1).map(|listener| listener.address)
    }

    /// The file that holds the personas.
    pub fn store_path(&self) -> &Path {
        self.store.path()
    }

    /// Serves until `stop` is set, then warns and saves everyone. At each reset and reload, `reload` is called
    /// on another thread to read the worlds' files again.
    ///
    /// # Errors
    ///
    /// If the system fails, or something was still unwritten at the end.
    pub fn run(
        self,
        stop: &AtomicBool,
        reload: impl Fn() -> Result<Worlds, String> + Send + 'static,
    ) -> Result<(), ServerError> {
        let Self { mut event_loop, mut state, services, settings, store, _lock } = self;
        let files = Loaders { worlds: Box::new(reload), settings };
        let workers = Workers::spawn(&state.host.config, &event_loop.handle, files)?;
        state.past_notices.drain(..).for_each(|notice| notice.audit_past());
        let ((writes, batches), handle) = (mpsc::channel(), event_loop.handle.clone());
        let write = move || StoreWriter::new(store).run(&batches, &handle);
        let writer = thread::Builder::new().name("store-writer".into()).spawn(write)?;

        // Or the game would seem stalled to the first who ask, until its loop came round.
        event_loop.handle.publish(state.metrics(), Instant::now());
        let _running = services.into_iter().map(|start| start()).collect::<io::Result<Vec<_>>>()?;
        let served = event_loop.run(&mut state, workers, writes, stop);
        writer.join().map_err(|_| io::Error::other("the store's thread failed"))??;
        Ok(served?)
    }
}
