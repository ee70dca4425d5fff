//! The editor's unsaved texts, laid over the disk as a file system.

use std::cell::RefCell;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use relayc_core::Files;
use relayc_workspace::Disk;

use crate::uri::Uri;

/// The editor's text of one document.
#[derive(Clone)]
pub(crate) struct Buffer {
    pub uri: Uri,
    /// As [`Buffers::name`] gives it. Several documents may have the same.
    pub name: PathBuf,
    pub text: Rc<str>,
}

/// The open files, with the last to be changed first. Its clones share their texts.
#[derive(Clone, Default)]
pub(crate) struct Buffers(Rc<RefCell<Vec<Buffer>>>);

impl Buffers {
    /// The one name of a file, which need not have been saved yet.
    pub(crate) fn name(path: &Path) -> PathBuf {
        Disk.locate_new(path).or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.into())
    }

    /// Stores a document's text. One that has only been opened does not hide the unsaved changes in
    /// another of the same file.
    pub(crate) fn set(&self, buffer: &Buffer) {
        let is_changed = self.close(&buffer.uri);
        if buffer.uri.is_file() {
            let mut all = self.0.borrow_mut();
            let place = if is_changed { 0 } else { all.len() };
            all.insert(place, buffer.clone());
        }
    }

    /// Forgets a document, and returns whether it was open.
    pub(crate) fn close(&self, uri: &Uri) -> bool {
        self.0.borrow_mut().extract_if(.., |buffer| buffer.uri == *uri).count() > 0
    }

    /// The buffer that stands for a file.
    pub(crate) fn get(&self, name: &Path) -> Option<Buffer> {
        self.0.borrow().iter().find(|buffer| buffer.name == name).cloned()
    }
}

impl Files for Buffers {
    fn locate(&self, path: &Path) -> io::Result<PathBuf> {
        Disk.locate(path).or_else(|error| {
            Some(Self::name(path)).filter(|name| self.get(name).is_some()).ok_or(error)
        })
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.get(path).map_or_else(|| Disk.read(path), |buffer| Ok(buffer.text.as_bytes().into()))
    }
}
