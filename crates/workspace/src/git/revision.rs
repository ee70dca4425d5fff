//! The files of one commit or of the index, for the compiler to read.

use std::cell::{RefCell, RefMut};
use std::io;
use std::path::{Component, Path, PathBuf};

use super::tree::{Kind, Tree};
use super::{Repository, printed_path};
use crate::{Disk, Files};

/// How many symbolic links one path may go through, as on Linux.
const MAX_LINKS: usize = 40;

/// The [`Files`] of one commit, or of the index.
///
/// Links and submodules are followed as a checkout would have them. What lies outside the
/// repository is read from the disk.
pub struct Revision<'a> {
    repository: &'a Repository,
    /// The commit, or `None` for the index.
    commit: Option<String>,
    /// The listing, which is made at the first use.
    tree: RefCell<Option<Tree>>,
}

impl<'a> Revision<'a> {
    pub(super) fn new(repository: &'a Repository, commit: Option<&str>) -> Self {
        Self { repository, commit: commit.map(str::to_owned), tree: RefCell::default() }
    }

    fn tree(&self) -> io::Result<RefMut<'_, Tree>> {
        let mut tree = self.tree.borrow_mut();
        if tree.is_none() {
            *tree = Some(Tree::list(&self.repository.root, self.commit.as_deref())?);
        }
        Ok(RefMut::map(tree, Option::get_or_insert_default))
    }

    /// A path with no `..` or tracked link in it. The folders on the way may be gone by now, so
    /// this cannot be left to the system.
    fn resolve(&self, path: &Path, links: usize) -> io::Result<PathBuf> {
        let (mut plain, mut rest) = (PathBuf::new(), path.components());
        while let Some(component) = rest.next() {
            if component == Component::ParentDir {
                _ = plain.pop()
            } else {
                plain.push(component)
            }
            let mut tree = self.tree()?;
            match tree.get(&plain) {
                Some(entry) if entry.kind == Kind::Submodule => tree.enter(&plain)?,
                Some(entry) if entry.kind == Kind::Link => {
                    if links == MAX_LINKS {
                        return Err(io::Error::other("its symbolic links go round in a circle"));
                    }
                    let target = printed_path(&entry.blob()?);
                    drop(tree);
                    plain.pop();
                    return self.resolve(&plain.join(target).join(rest), links + 1);
                }
                _ => {}
            }
        }
        Ok(plain)
    }

    /// The error for a file that this revision does not have.
    fn missing(&self) -> io::Error {
        let why =
            if self.commit.is_some() { "it is not in that commit" } else { "it is not staged" };
        io::Error::new(io::ErrorKind::NotFound, why)
    }
}

impl Files for Revision<'_> {
    fn locate(&self, path: &Path) -> io::Result<PathBuf> {
        let plain = self.resolve(path, 0)?;
        if !plain.starts_with(&self.repository.root) {
            return Disk.locate(&plain);
        }
        self.tree()?.get(&plain).ok_or_else(|| self.missing())?;
        Ok(plain)
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let plain = self.resolve(path, 0)?;
        if !plain.starts_with(&self.repository.root) {
            return Disk.read(&plain);
        }
        self.tree()?.get(&plain).ok_or_else(|| self.missing())?.blob()
    }
}
