//! Decides whether a request comes from the page that was opened at the printed address.
//!
//! The secret keeps out other users of the machine and other sites. It is in the path, since a cookie
//! would be sent to every port. `Host` is checked against DNS rebinding, and `Origin` against a page
//! of another site that has somehow learnt the address.

use std::io;

use hyper::header::{HOST, ORIGIN};
use hyper::{Method, Request};

/// The port and the secret of one server.
pub(crate) struct Guard {
    port: u16,
    secret: String,
}

impl Guard {
    /// Draws a new secret of 128 bits.
    pub(crate) fn new(port: u16) -> io::Result<Self> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(|why| io::Error::other(why.to_string()))?;
        Ok(Self { port, secret: format!("{:032x}", u128::from_le_bytes(bytes)) })
    }

    pub(crate) fn address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.secret)
    }

    /// The path of a request after the secret, or `None` if it is to be refused.
    pub(crate) fn admit<'a, B>(&self, request: &'a Request<B>) -> Option<&'a str> {
        let host = request.headers().get(HOST)?.to_str().ok().filter(|it| self.is_own(it))?;
        let is_same_origin = match request.headers().get(ORIGIN) {
            Some(origin) => origin.as_bytes().strip_prefix(b"http://") == Some(host.as_bytes()),
            None => request.method() == Method::GET,
        };
        let (secret, rest) = request.uri().path().strip_prefix('/')?.split_once('/')?;
        (is_same_origin && self.is_secret(secret)).then_some(rest)
    }

    fn is_own(&self, host: &str) -> bool {
        // A browser leaves out the port that HTTP has by default.
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        ["127.0.0.1", "localhost"].contains(&name) && port == self.port.to_string()
    }

    /// Compares every byte, so that the time taken does not tell how many were right.
    fn is_secret(&self, given: &str) -> bool {
        let differences = given.bytes().zip(self.secret.bytes()).fold(0, |all, (a, b)| all | a ^ b);
        given.len() == self.secret.len() && std::hint::black_box(differences) == 0
    }
}
