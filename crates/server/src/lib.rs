//! relayc's page, and the server that gives it one folder of boards.
//!
//! | Route, under the secret | Answer |
//! |---|---|
//! | `GET` any of the page's files | that file |
//! | `POST api` | the answer to a request of `relayc-protocol` |
//! | `GET changes?since=N` | the folder's count of changes, once that is not `N` or a while has passed |
//!
//! These routes serve only the page that is shipped with them, and may change in any release.

#![warn(missing_docs)]

mod changes;
mod folder;
mod guard;
mod routes;

use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::sync::Semaphore;

use self::changes::Changes;
use self::folder::Folder;
use self::guard::Guard;
use self::routes::Site;

/// The most connections that are served at once. Others wait their turn.
const MAX_CONNECTIONS: usize = 128;
/// How long a connection may stay silent before a request's head has come.
const HEAD_TIMEOUT: Duration = Duration::from_secs(20);
/// The most bytes in a request's head.
const MAX_HEAD: usize = 16 << 10;

/// A server that is listening, and not yet answering.
pub struct Server {
    listener: TcpListener,
    site: Site,
}

impl Server {
    /// Listens on the loopback address, for a page that works on one folder. Port 0 is any free one.
    /// With `must_poll`, the folder is looked at on a timer, and not only when it reports a change.
    pub fn bind(folder: &Path, port: u16, must_poll: bool) -> io::Result<Self> {
        let (folder, listener) =
            (Folder::new(folder)?, TcpListener::bind((Ipv4Addr::LOCALHOST, port))?);
        let guard = Guard::new(listener.local_addr()?.port())?;
        let changes = Changes::watch(folder.path(), must_poll);
        Ok(Self { listener, site: Site { guard, folder, changes, service: Default::default() } })
    }

    /// The page's address, with the secret that every request must have.
    pub fn address(&self) -> String {
        self.site.guard.address()
    }

    /// Answers requests until the process ends.
    pub fn run(self) -> io::Result<Infallible> {
        self.listener.set_nonblocking(true)?;
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            let (listener, site) =
                (tokio::net::TcpListener::from_std(self.listener)?, Arc::new(self.site));
            let room = Arc::new(Semaphore::new(MAX_CONNECTIONS));
            loop {
                let place = Arc::clone(&room).acquire_owned().await.expect("it is never closed");
                // A connection that fails is the browser's to try again.
                let Ok((stream, _)) = listener.accept().await else { continue };
                let (site, _) = (Arc::clone(&site), stream.set_nodelay(true));
                tokio::spawn(async move {
                    let answer = service_fn(|request| Arc::clone(&site).answer(request));
                    let mut http = http1::Builder::new();
                    http.timer(TokioTimer::new())
                        .header_read_timeout(HEAD_TIMEOUT)
                        .max_buf_size(MAX_HEAD);
                    _ = http.serve_connection(TokioIo::new(stream), answer).await;
                    drop(place);
                });
            }
        })
    }
}
