//! Answers one HTTP request.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use http_body_util::{BodyExt, Full, Limited};
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{self, CONTENT_TYPE};
use hyper::{Method, Request, Response, StatusCode};
use include_dir::{Dir, include_dir};
use relayc_core::MAX_FILE_SIZE;
use relayc_protocol::Service;

use crate::{Changes, Folder, Guard};

/// The page's files.
static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/page");

/// The most bytes in a request's body, which is room for the largest file as JSON.
const MAX_BODY: usize = 2 * MAX_FILE_SIZE;
/// How long a body may take to come.
const BODY_TIMEOUT: Duration = Duration::from_secs(30);

const JSON: &str = "application/json";
const TEXT: &str = "text/plain; charset=utf-8";

/// All that requests share.
pub(crate) struct Site {
    pub guard: Guard,
    pub folder: Folder,
    pub changes: Changes,
    pub service: Service,
}

type Reply = Response<Full<Bytes>>;

impl Site {
    pub(crate) async fn answer(
        self: Arc<Self>,
        request: Request<Incoming>,
    ) -> Result<Reply, Infallible> {
        let Some(path) = self.guard.admit(&request) else {
            return Ok(reply(
                StatusCode::FORBIDDEN,
                TEXT,
                "Open the address that `relayc open` printed.\n",
            ));
        };
        Ok(match (request.method(), path) {
            (&Method::POST, "api") => self.call(request).await.unwrap_or_else(refusal),
            (&Method::GET, "changes") => {
                let since =
                    request.uri().query().and_then(|it| it.strip_prefix("since=")?.parse().ok());
                reply(StatusCode::OK, JSON, self.changes.after(since).await.to_string())
            }
            (&Method::GET, path) => file(if path.is_empty() { "index.html" } else { path }),
            _ => refusal(StatusCode::METHOD_NOT_ALLOWED),
        })
    }

    /// Reads a request of the protocol, and answers it on another thread.
    async fn call(self: Arc<Self>, request: Request<Incoming>) -> Result<Reply, StatusCode> {
        if request.headers().get(CONTENT_TYPE).is_none_or(|it| it != JSON) {
            return Err(StatusCode::UNSUPPORTED_MEDIA_TYPE);
        }
        if request.body().size_hint().lower() > MAX_BODY as u64 {
            return Err(StatusCode::PAYLOAD_TOO_LARGE);
        }
        let body = tokio::time::timeout(
            BODY_TIMEOUT,
            Limited::new(request.into_body(), MAX_BODY).collect(),
        );
        let body = body.await.map_err(|_| StatusCode::REQUEST_TIMEOUT)?;
        let body = body.map_err(|_| StatusCode::PAYLOAD_TOO_LARGE)?.to_bytes();
        let answer = tokio::task::spawn_blocking(move || self.service.answer(&self.folder, &body));
        Ok(reply(
            StatusCode::OK,
            JSON,
            answer.await.map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)?,
        ))
    }
}

/// One of the page's own files.
fn file(path: &str) -> Reply {
    let kind = match path.rsplit_once('.').map(|it| it.1) {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => TEXT,
    };
    PAGE.get_file(path).map_or_else(
        || refusal(StatusCode::NOT_FOUND),
        |it| reply(StatusCode::OK, kind, it.contents()),
    )
}

fn refusal(status: StatusCode) -> Reply {
    reply(status, TEXT, format!("{status}\n"))
}

/// A response, with the headers that keep the secret and the page from other sites.
fn reply(status: StatusCode, kind: &'static str, body: impl Into<Bytes>) -> Reply {
    let response = Response::builder()
        .status(status)
        .header(CONTENT_TYPE, kind)
        .header(header::CACHE_CONTROL, "no-store")
        .header(header::REFERRER_POLICY, "same-origin")
        .header(header::X_CONTENT_TYPE_OPTIONS, "nosniff")
        .header(header::CONTENT_SECURITY_POLICY, "frame-ancestors 'none'");
    response.body(Full::new(body.into())).expect("these headers are well formed")
}
