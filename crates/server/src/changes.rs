//! Counts the changes to a folder, so that a page can wait for the next.
//!
//! A count is only a reason to look. The page then asks whether its own board's files differ.

use std::path::Path;
use std::time::Duration;

use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
use tokio::sync::watch;
use tokio::time::{Instant, timeout, timeout_at};

/// The time without events after which a save, which is several events, is taken to be over.
const DEBOUNCE: Duration = Duration::from_millis(10);
/// The longest that a burst of events is waited out.
const LONGEST_BURST: Duration = Duration::from_millis(400);
/// How long a page is kept waiting when nothing changes.
const PATIENCE: Duration = Duration::from_secs(15);
/// How often a folder is looked at when it does not report its changes.
const POLL: Duration = Duration::from_millis(250);

/// The count of a folder's changes.
pub(crate) struct Changes {
    count: watch::Sender<u64>,
    /// The source of events, unless it is not wanted or the system has none to give.
    watcher: Option<RecommendedWatcher>,
}

impl Changes {
    pub(crate) fn watch(folder: &Path, must_poll: bool) -> Self {
        let (count, root) = (watch::Sender::new(0), folder.to_owned());
        let events = count.clone();
        let receive = move |event: notify::Result<Event>| {
            let is_hidden = |path: &Path| {
                path.strip_prefix(&root)
                    .is_ok_and(|it| it.iter().any(|name| name.as_encoded_bytes().starts_with(b".")))
            };
            if !event
                .is_ok_and(|it| !it.need_rescan() && it.paths.iter().all(|path| is_hidden(path)))
            {
                events.send_modify(|count| *count += 1);
            }
        };
        let watcher = || {
            // Opening and reading are left out, or each look would raise events of its own.
            let config =
                Config::default().with_event_kinds(EventKindMask::CORE).with_follow_symlinks(false);
            let mut watcher = RecommendedWatcher::new(receive, config).ok()?;
            watcher.watch(folder, RecursiveMode::Recursive).ok().map(|()| watcher)
        };
        Self { count, watcher: if must_poll { None } else { watcher() } }
    }

    /// Waits until the count is not the one given, or for a while, and returns it.
    pub(crate) async fn after(&self, since: Option<u64>) -> u64 {
        if self.watcher.is_none() && since.is_some() {
            tokio::time::sleep(POLL).await;
            self.count.send_modify(|count| *count += 1);
        }
        let mut count = self.count.subscribe();
        _ = timeout(PATIENCE, count.wait_for(|&count| Some(count) != since)).await;
        let end = Instant::now() + LONGEST_BURST;
        while Instant::now() < end
            && timeout_at(Instant::now() + DEBOUNCE, count.changed()).await.is_ok()
        {}
        *count.borrow()
    }
}
