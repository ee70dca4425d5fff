//! Sleeps until a save is complete, or a grading is.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use notify::event::{AccessKind, ModifyKind};
use notify::{Config, Event, EventKind, EventKindMask, RecursiveMode, Watcher as _};
use relayc_core::Checked;
use relayc_workspace::Recording;

/// The time without events after which a save, which is several events, is taken to be over.
const DEBOUNCE: Duration = Duration::from_millis(10);
/// How long to wait for a save that is plainly unfinished.
const UNFINISHED_TIMEOUT: Duration = Duration::from_millis(400);
/// How often to look for a save that may raise no event.
const POLL: Duration = Duration::from_millis(250);

/// The reason why waiting ended.
pub(crate) enum Wake {
    /// The recording is out of date, and so is any grading of it.
    Changed,
    Graded(Box<Checked>),
}

/// Something that another thread tells the watcher.
enum Message {
    Event(notify::Result<Event>),
    /// With the number of changes that there had been when it began.
    Graded(u64, Box<Checked>),
}

/// A waiter for changes to the files that a compilation read.
pub(crate) struct Watcher {
    /// The source of events, unless it is not wanted or the system has none to give.
    notifier: Option<notify::RecommendedWatcher>,
    /// When to look next, unless events cover every folder.
    next_poll: Option<Instant>,
    sender: Sender<Message>,
    messages: Receiver<Message>,
    folders: BTreeSet<PathBuf>,
    /// The entries of those folders that matter, or `None` if they may have changed.
    entries: Option<BTreeSet<PathBuf>>,
    /// Files that have been written to and not yet closed.
    open: BTreeSet<PathBuf>,
    changes: u64,
    graded: Option<Box<Checked>>,
}

impl Watcher {
    /// Makes a watcher. It polls if it is told to, and whenever a watch cannot be set.
    pub(crate) fn new(must_poll: bool) -> Self {
        let (sender, messages) = mpsc::channel();
        let events = sender.clone();
        // Opening and reading are left out, or each grading would raise events of its own.
        let kinds = EventKindMask::CORE | EventKindMask::ACCESS_CLOSE;
        let notifier = || {
            notify::RecommendedWatcher::new(
                move |event| drop(events.send(Message::Event(event))),
                Config::default().with_event_kinds(kinds),
            )
        };
        Self {
            notifier: if must_poll { None } else { notifier().ok() },
            next_poll: None,
            sender,
            messages,
            folders: BTreeSet::new(),
            entries: None,
            open: BTreeSet::new(),
            changes: 0,
            graded: None,
        }
    }

    /// A way for another thread to hand in the grading of the present recording.
    pub(crate) fn grading_sender(&self) -> impl FnOnce(Checked) + use<> {
        let (sender, changes) = (self.sender.clone(), self.changes);
        move |checked| drop(sender.send(Message::Graded(changes, Box::new(checked))))
    }

    /// Blocks until a recorded file has changed, or a grading has arrived.
    pub(crate) fn wait(&mut self, recording: &Recording) -> Wake {
        loop {
            // Looking after the watches are set means that no save can fall between the two.
            while self.entries.is_none() {
                self.next_poll = (!self.watch(recording)).then(|| Instant::now() + POLL);
                if recording.is_stale() {
                    self.await_unfinished(recording);
                    self.entries = None;
                    // A save may put back the very same text.
                    if recording.is_stale() {
                        (self.changes, self.graded) = (self.changes + 1, None);
                        return Wake::Changed;
                    }
                }
            }
            if let Some(checked) = self.graded.take() {
                return Wake::Graded(checked);
            }
            let Some(message) = self.next_message() else {
                self.entries = None;
                continue;
            };
            if self.receive(message) {
                self.debounce(Instant::now());
                self.entries = None;
            }
        }
    }

    /// Waits for a message, or returns `None` when it is time to poll.
    fn next_message(&self) -> Option<Message> {
        match self.next_poll {
            Some(due) => {
                self.messages.recv_timeout(due.checked_duration_since(Instant::now())?).ok()
            }
            None => Some(self.messages.recv().expect("this holds a sender")),
        }
    }

    /// Subscribes to the folders of the recorded files, and returns whether all are watched.
    /// Folders are watched, not files, since editors save by renaming. Each is watched afresh,
    /// since it may have been replaced by another of the same name.
    fn watch(&mut self, recording: &Recording) -> bool {
        let mut entries = recording.entries();
        let Some(notifier) = &mut self.notifier else {
            self.entries = Some(entries);
            return false;
        };
        loop {
            for folder in std::mem::take(&mut self.folders) {
                // The watch on a folder that was deleted has gone with it.
                let _ = notifier.unwatch(&folder);
            }
            self.folders =
                entries.iter().filter_map(|at| at.parent()).map(Path::to_owned).collect();
            let mut is_covered = true;
            for folder in &self.folders {
                let result = notifier.watch(folder, RecursiveMode::NonRecursive);
                // A folder that has just gone is no loss.
                is_covered &= result.err().is_none_or(|error| is_gone(&error));
            }
            // A folder that was made in the meantime is not watched yet.
            let now = recording.entries();
            if now == entries {
                self.entries = Some(entries);
                return is_covered;
            }
            entries = now;
        }
    }

    /// Whether the message is of something that may have changed a file that matters.
    fn receive(&mut self, message: Message) -> bool {
        let event = match message {
            Message::Event(Ok(event)) if !event.need_rescan() => event,
            Message::Event(_) => return true,
            Message::Graded(changes, checked) => {
                if changes == self.changes {
                    self.graded = Some(checked);
                }
                return false;
            }
        };
        let entries = self.entries.as_ref();
        let paths = event.paths.into_iter().filter(|at| entries.is_none_or(|all| all.contains(at)));
        paths.fold(false, |_, path| {
            match event.kind {
                // Only Linux says when a file is closed.
                EventKind::Modify(ModifyKind::Data(_)) if cfg!(target_os = "linux") => {
                    self.open.insert(path)
                }
                EventKind::Access(AccessKind::Close(_)) | EventKind::Remove(_) => {
                    self.open.remove(&path)
                }
                _ => false,
            };
            true
        })
    }

    /// Waits for a burst of events to end.
    fn debounce(&mut self, start: Instant) {
        let mut last = Instant::now();
        while start.elapsed() < UNFINISHED_TIMEOUT
            && let Some(wait) = DEBOUNCE.checked_sub(last.elapsed())
            && let Ok(message) = self.messages.recv_timeout(wait)
        {
            if self.receive(message) {
                last = Instant::now();
            }
        }
    }

    /// Waits a little longer for a save that is plainly unfinished.
    fn await_unfinished(&mut self, recording: &Recording) {
        let (start, mut has_waited) = (Instant::now(), false);
        while start.elapsed() < UNFINISHED_TIMEOUT
            && (!self.open.is_empty() || recording.is_mid_save())
        {
            self.debounce(start);
            has_waited = true;
        }
        if has_waited {
            // In a folder that was replaced, the rest of the save raises no events.
            self.debounce(start);
        }
        self.open.clear();
    }
}

fn is_gone(error: &notify::Error) -> bool {
    match &error.kind {
        notify::ErrorKind::Io(error) => error.kind() == std::io::ErrorKind::NotFound,
        kind => matches!(kind, notify::ErrorKind::PathNotFound),
    }
}
