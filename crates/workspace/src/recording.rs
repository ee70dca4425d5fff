//! Files, with a record of all that was asked of them. A result that was worked out from those
//! answers holds for as long as they do.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};

use crate::{Disk, Files};

/// The first answer that was given for each path.
type Answers<T> = RefCell<BTreeMap<PathBuf, Result<T, io::ErrorKind>>>;

/// A wrapper of [`Files`] that remembers every answer, to tell later whether one has changed.
#[derive(Default)]
pub struct Recording<F = Disk> {
    files: F,
    located: Answers<PathBuf>,
    read: Answers<Vec<u8>>,
}

impl<F: Files> Files for Recording<F> {
    fn locate(&self, path: &Path) -> io::Result<PathBuf> {
        record(&self.located, path, self.files.locate(path))
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        record(&self.read, path, self.files.read(path))
    }
}

/// Remembers an answer, and passes it on.
fn record<T: Clone>(answers: &Answers<T>, path: &Path, answer: io::Result<T>) -> io::Result<T> {
    let kept = answer.as_ref().cloned().map_err(io::Error::kind);
    answers.borrow_mut().entry(path.to_owned()).or_insert(kept);
    answer
}

/// Whether asking again gives another answer for any path.
fn differs<T: PartialEq>(answers: &Answers<T>, ask: impl Fn(&Path) -> io::Result<T>) -> bool {
    answers.borrow().iter().any(|(path, answer)| ask(path).map_err(|error| error.kind()) != *answer)
}

impl<F: Files> Recording<F> {
    /// Starts to record what is asked of some files.
    pub fn of(files: F) -> Self {
        Self { files, located: Answers::default(), read: Answers::default() }
    }

    /// Whether the files would now give any other answer.
    pub fn is_stale(&self) -> bool {
        differs(&self.located, |path| self.files.locate(path))
            || differs(&self.read, |path| self.files.read(path))
    }
}

impl Recording<Disk> {
    /// Whether a file has gone, or is newly empty, as it is halfway through many a save.
    pub fn is_mid_save(&self) -> bool {
        let read = self.read.borrow();
        self.located.borrow().iter().any(|(path, located)| {
            let before = located.as_ref().ok().and_then(|at| read.get(at)?.as_ref().ok());
            match path.metadata() {
                Ok(now) => now.len() == 0 && before.is_none_or(|bytes| !bytes.is_empty()),
                Err(_) => before.is_some(),
            }
        })
    }

    /// Every entry of a folder on the way to a file that was asked for, through links too. One
    /// that is missing is included, but nothing beyond it.
    pub fn entries(&self) -> BTreeSet<PathBuf> {
        // Where letter case is ignored, events have the name that was found, not the one asked for.
        let located = self.located.borrow();
        let mut paths: Vec<PathBuf> =
            located.keys().chain(located.values().flatten()).cloned().collect();
        let mut entries = BTreeSet::new();
        while let Some(path) = paths.pop() {
            for (folder, name) in path.ancestors().filter_map(|at| at.parent().zip(at.file_name()))
            {
                let Ok(folder) = Disk.locate(folder) else { continue };
                let entry = folder.join(name);
                let target = entry.read_link().map(|target| folder.join(target));
                if entries.insert(entry) {
                    paths.extend(target);
                }
            }
        }
        entries
    }
}
