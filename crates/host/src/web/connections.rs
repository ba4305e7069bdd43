//! Accepts HTTP connections, and bounds how many there are and how long each may take.

use std::net::IpAddr;
use std::pin::pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::oneshot;
use tokio::time::{sleep, timeout};

use super::{Site, routes};
use crate::server::{Headcount, limit, tune};

/// Connections allowed beyond the players' own, for fetching pages.
const SPARE_FOR_ADDRESS: usize = 32;
const SPARE_FOR_ALL: usize = 1000;
const MOST_HEADER_BYTES: usize = 32 << 10;
/// For a request's headers to arrive, so also how long an idle connection is kept.
const TIME_TO_ASK: Duration = Duration::from_secs(10);
/// After this a connection takes no more requests, and has as long again to finish its last.
const LIFETIME: Duration = Duration::from_secs(30);
const ACCEPT_AGAIN: Duration = Duration::from_secs(1);
const TIME_TO_STOP: Duration = Duration::from_secs(2);

/// The other end of a connection. It is counted for as long as a request or a socket holds this.
pub(super) struct Peer {
    pub(super) address: IpAddr,
    headcount: Arc<Mutex<Headcount>>,
}

impl Peer {
    fn admit(address: IpAddr, headcount: &Arc<Mutex<Headcount>>, site: &Site) -> Option<Self> {
        let peer = Self { address: address.to_canonical(), headcount: Arc::clone(headcount) };
        let (all, from_there) = {
            let mut headcount = peer.headcount();
            headcount.add(peer.address);
            (headcount.all(), headcount.at(peer.address))
        };
        let has_its_share = !site.proxies.contains(peer.address)
            && from_there > limit(site.config.max_per_address).saturating_add(SPARE_FOR_ADDRESS);
        let is_full = all > limit(site.config.max_players).saturating_add(SPARE_FOR_ALL);
        (!has_its_share && !is_full).then_some(peer)
    }

    fn headcount(&self) -> MutexGuard<'_, Headcount> {
        self.headcount.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        self.headcount().remove(self.address);
    }
}

pub(super) async fn serve(listener: TcpListener, site: Arc<Site>, stop: oneshot::Receiver<()>) {
    tokio::select! {
        () = accept(listener, &site) => {}
        _ = stop => {}
    }
    let _ = timeout(TIME_TO_STOP, site.counters.no_sockets()).await;
}

async fn accept(listener: TcpListener, site: &Arc<Site>) {
    let (router, headcount) = (routes::router(site), Arc::default());
    loop {
        match listener.accept().await {
            Ok((stream, from)) => match Peer::admit(from.ip(), &headcount, site) {
                Some(peer) => drop(tokio::spawn(converse(stream, Arc::new(peer), router.clone()))),
                None => tracing::debug!(address = %from.ip(), "too many HTTP connections"),
            },
            Err(error) if crate::server::concerns_one_caller(error.kind()) => {}
            Err(error) => {
                tracing::error!(%error, "cannot accept an HTTP connection");
                sleep(ACCEPT_AGAIN).await;
            }
        }
    }
}

/// Ends early if the connection becomes a socket, which then has a task of its own.
async fn converse(stream: TcpStream, peer: Arc<Peer>, router: Router) {
    tune(&socket2::SockRef::from(&stream));
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request| {
        request.extensions_mut().insert(Arc::clone(&peer));
        router.call(request)
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(TIME_TO_ASK).max_buf_size(MOST_HEADER_BYTES);
    let mut connection = pin!(http.serve_connection(TokioIo::new(stream), service).with_upgrades());
    if timeout(LIFETIME, connection.as_mut()).await.is_err() {
        connection.as_mut().graceful_shutdown();
        let _ = timeout(LIFETIME, connection).await;
    }
}
