//! The two folders of `git difftool --dir-diff`, which hold the files that changed.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use relayc_core::Files;
use relayc_workspace::Disk;
use walkdir::WalkDir;

use super::side::{Origin, Side};
use crate::commands;
use crate::exit::{CliError, Result};

/// The paths of the files that are in either folder, in order.
pub(super) fn paths(folders: [&Path; 2]) -> Result<BTreeSet<PathBuf>> {
    let mut paths = BTreeSet::new();
    for folder in folders {
        for entry in WalkDir::new(folder) {
            let entry = entry.map_err(|error| CliError::file("list", folder, error))?;
            let path = entry.path().strip_prefix(folder).expect("the walk began there");
            paths.extend(entry.path().is_file().then(|| path.to_owned()));
        }
    }
    Ok(paths)
}

/// The version of a file that one of the folders has.
pub(super) fn side(folder: &Path, path: &Path) -> Result<Option<Side>> {
    let file = folder.join(path);
    if !file.is_file() {
        return Ok(None);
    }
    // Git links to the work tree where that has the same text.
    let origin = if file.is_symlink() { Origin::WorkTree } else { Origin::Copy };
    let (path, changed) = (path.to_owned(), Some(folder.to_owned()));
    Ok(Some(Side { path, bytes: commands::read(&file)?, origin, changed }))
}

/// Files in which those of a folder stand in for the ones in the work tree.
pub(super) struct Overlay<'a> {
    pub(super) base: &'a dyn Files,
    /// The top of the work tree.
    pub(super) folder: &'a Path,
    pub(super) changed: Option<&'a Path>,
}

impl Overlay<'_> {
    fn overlaid(&self, path: &Path) -> Option<PathBuf> {
        let file = self.changed?.join(path.strip_prefix(self.folder).ok()?);
        file.is_file().then_some(file)
    }
}

impl Files for Overlay<'_> {
    fn locate(&self, path: &Path) -> io::Result<PathBuf> {
        self.base
            .locate(path)
            .or_else(|error| self.overlaid(path).map(|_| path.into()).ok_or(error))
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.overlaid(path).map_or_else(|| self.base.read(path), |file| Disk.read(&file))
    }
}
