//! Where things are kept in a workspace, which is a folder with a `relayc.toml`.

use std::path::{Path, PathBuf};

use super::versioned;
use crate::{FileError, Files, has_extension, library};

/// The file that marks a folder as a workspace.
pub const MANIFEST: &str = "relayc.toml";
/// The folder of the library.
pub const PARTS: &str = "parts";
/// The folder of boards that are not expected to pass.
pub const DRAFTS: &str = "drafts";
/// The folder of what belongs to one checkout alone, which git does not track.
pub const LOCAL: &str = ".relayc";

/// The top folder of a workspace, from which the place of everything in it follows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WorkspaceRoot {
    root: PathBuf,
}

/// What a board is to its workspace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A snapshot in the library.
    Part,
    /// A board under `drafts`, which is not expected to pass.
    Draft,
    /// Any other board.
    Live,
}

impl WorkspaceRoot {
    /// Finds the nearest workspace at or above a folder, whose path starts at the root.
    pub fn find(files: &dyn Files, folder: &Path) -> Result<Option<Self>, FileError> {
        for root in folder.ancestors() {
            if let Ok(manifest) = files.locate(&root.join(MANIFEST)) {
                versioned::read::<serde::de::IgnoredAny>(files, &manifest)?;
                return Ok(Some(Self::at(root)));
            }
        }
        Ok(None)
    }

    /// Takes a folder for a workspace, whether or not it is one.
    pub fn at(root: &Path) -> Self {
        Self { root: root.to_owned() }
    }

    /// The folder.
    pub fn path(&self) -> &Path {
        &self.root
    }

    /// Where the library part of this name is, or would be. `None` if no part can have the name.
    pub fn part_path(&self, name: &str) -> Option<PathBuf> {
        library::is_name(name).then(|| self.root.join(PARTS).join(format!("{name}.rg")))
    }

    /// The names of the boards in the library's folder, in order.
    pub fn part_names(&self, files: &dyn Files) -> Vec<String> {
        let paths = files.list(&self.root.join(PARTS));
        let mut names: Vec<String> = paths.iter().filter_map(|path| self.part_name(path)).collect();
        names.sort();
        names
    }

    /// The name that a board has if it is in the library's folder.
    pub fn part_name(&self, path: &Path) -> Option<String> {
        let name = path.file_stem()?.to_str()?;
        (self.part_path(name)? == path).then(|| name.to_owned())
    }

    /// Where the draft of this name is, or would be.
    pub(crate) fn draft_path(&self, name: &str) -> PathBuf {
        self.root.join(DRAFTS).join(format!("{name}.rg"))
    }

    /// What a board is to this workspace. `path` is as [`Self::boards`] gives it.
    pub fn role(&self, path: &Path, is_snapshot: bool) -> Role {
        match self.part_name(path) {
            Some(_) if is_snapshot => Role::Part,
            _ if path.starts_with(self.root.join(DRAFTS)) => Role::Draft,
            _ => Role::Live,
        }
    }

    /// Every `.rg` file, in order, but for those in hidden folders or in another workspace.
    pub fn boards(&self, files: &dyn Files) -> Result<Vec<PathBuf>, FileError> {
        let (mut boards, mut folders) = (Vec::new(), vec![self.root.clone()]);
        while let Some(folder) = folders.pop() {
            for entry in files.read_folder(&folder).map_err(FileError::of("list", &folder))? {
                let name = entry.path.file_name().unwrap_or_default();
                if name.as_encoded_bytes().starts_with(b".") {
                    continue;
                }
                if entry.is_folder {
                    let is_ours = files.locate(&entry.path.join(MANIFEST)).is_err();
                    folders.extend(is_ours.then_some(entry.path));
                } else if has_extension(&entry.path, "rg") && files.is_file(&entry.path) {
                    boards.push(entry.path);
                }
            }
        }
        boards.sort();
        Ok(boards)
    }
}

/// The text of a new workspace's manifest.
pub fn manifest_text() -> String {
    format!("# This folder is a relayc workspace.\nformat = {}\n", versioned::FORMAT)
}

/// The path of a workspace's file that git does not track.
pub fn local_path(workspace: &WorkspaceRoot, name: &str) -> PathBuf {
    workspace.root.join(LOCAL).join(name)
}
