//! The JSON requests that relayc's page makes, and their answers. The local server and the
//! WebAssembly build each give this crate a [`Store`], and pass it the page's requests as they come.
//!
//! A request is `{"tab": "…", "request": {"type": "…", …}}`, and its answer is `{"ok": …}` or
//! `{"error": "…"}`. `request.rs` lists the types, and the page's `protocol.js` has the same shapes.
//! The page is shipped with this crate, so both may change in any release.

#![warn(missing_docs)]

mod board;
mod catalog;
mod failure;
mod library;
mod request;
mod search;
mod sharing;
mod store;
#[cfg(test)]
mod tests;
mod trace;
mod verdict;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use indexmap::IndexMap;
use relayc_core::{Algorithm, Effort, GradeOptions};
use serde_json::json;

use self::board::OpenBoard;
use self::failure::Result;
use self::request::{Envelope, Job, Request};
pub use self::sharing::text_of;
pub use self::store::{MemoryStore, Store, is_ours};

/// The most tabs whose boards are kept open. One that is dropped loses only its undo.
const MAX_TABS: usize = 16;

/// The state that outlives a request: what each of the browser's tabs has open.
#[derive(Default)]
pub struct Service {
    /// The tabs, with the one that was heard from last at the end.
    tabs: Mutex<IndexMap<String, Arc<Tab>>>,
    /// Called with the description of each algorithm that a grading starts.
    progress_listener: Option<fn(&str)>,
}

/// One of the browser's tabs.
#[derive(Default)]
struct Tab {
    board: Mutex<Option<OpenBoard>>,
    /// The latest job of each kind.
    jobs: Mutex<[Arc<JobState>; Job::COUNT]>,
}

/// What a running job shares with later requests.
#[derive(Default)]
struct JobState {
    is_cancelled: AtomicBool,
    /// The algorithm that a grading started last.
    algorithm: Mutex<Option<Algorithm>>,
}

impl Service {
    /// A service for a host with one thread, which cannot answer `progress` during a grading.
    /// `listener` is called with each new answer to that request.
    pub fn with_progress_listener(listener: fn(&str)) -> Self {
        Self { progress_listener: Some(listener), ..Self::default() }
    }

    /// Answers one request. It may be called from several threads at once.
    pub fn answer(&self, store: &dyn Store, request: &[u8]) -> String {
        let envelope = serde_json::from_slice::<Envelope>(request).map_err(Into::into);
        match envelope.and_then(|it| self.dispatch(store, &it.tab, it.request)) {
            Ok(answer) => format!("{{\"ok\":{answer}}}"),
            Err(why) => json!({ "error": why.to_string() }).to_string(),
        }
    }

    /// Carries out a request, and gives its answer as JSON.
    fn dispatch(&self, store: &dyn Store, tab: &str, request: Request) -> Result<String> {
        let tab = self.tab(tab);
        match request {
            Request::Board { path, action } => {
                to_json(board::act(&mut lock(&tab.board), store, &path, action))
            }
            Request::Grade { path, text } => {
                let job = tab.begin(Job::Grade);
                let on_progress = &|algorithm: Algorithm| {
                    *lock(&job.algorithm) = Some(algorithm);
                    if let Some(listener) = self.progress_listener {
                        listener(algorithm.describe());
                    }
                };
                let options = GradeOptions {
                    on_progress,
                    ..GradeOptions::new(Effort::Full, &job.is_cancelled)
                };
                to_json(verdict::grade(store, &path, text, &options))
            }
            Request::Progress => {
                let algorithm = *lock(&lock(&tab.jobs)[Job::Grade as usize].algorithm);
                to_json(Ok(algorithm.map(Algorithm::describe)))
            }
            Request::Search(search) => {
                to_json(search.run(store, &tab.begin(Job::Search).is_cancelled))
            }
            Request::Squeezable { path, text } => to_json(search::squeezable(
                store,
                &path,
                text,
                &tab.begin(Job::Search).is_cancelled,
            )),
            Request::Stop { job } => {
                tab.begin(job);
                to_json(Ok(()))
            }
            Request::Catalog => to_json(catalog::survey(store)),
            Request::Start { stage, is_solved } => {
                to_json(catalog::start(store, &stage, is_solved))
            }
            Request::Programs => to_json(catalog::programs(store)),
            Request::Parts => to_json(library::parts(store)),
            Request::Register { path, name } => {
                to_json(library::register(store, &path, name.as_deref()))
            }
            Request::RenamePart { name, to } => to_json(library::rename(store, &name, &to)),
            Request::RemovePart { name } => to_json(library::remove(store, &name)),
            Request::ImportSave { text } => to_json(library::import(store, &text)),
            Request::ExportSave => to_json(library::export(store)),
            Request::Share { path } => to_json(sharing::bundle(store, &path)),
            Request::Receive(bundle) => to_json(sharing::receive(store, bundle)),
            Request::Merge { files } => to_json(sharing::merge(store, files)),
        }
    }

    /// Finds a tab by the name that it gave itself, or makes one.
    fn tab(&self, name: &str) -> Arc<Tab> {
        let mut tabs = lock(&self.tabs);
        let tab = tabs.shift_remove(name).unwrap_or_default();
        if tabs.len() == MAX_TABS {
            tabs.shift_remove_index(0);
        }
        Arc::clone(tabs.entry(name.to_owned()).or_insert(tab))
    }
}

impl Tab {
    /// Cancels the last job of a kind, and returns the state of the next.
    fn begin(&self, job: Job) -> Arc<JobState> {
        let latest = &mut lock(&self.jobs)[job as usize];
        std::mem::take(latest).is_cancelled.store(true, Ordering::Relaxed);
        Arc::clone(latest)
    }
}

fn to_json(answer: Result<impl serde::Serialize>) -> Result<String> {
    Ok(serde_json::to_string(&answer?)?)
}

/// Takes a lock, even if a request has panicked while it held it.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
