//! The folder of files that a page works on, wherever that is kept.

use std::cell::RefCell;
use std::io;
use std::path::{Component, Path, PathBuf};

use relayc_core::{
    Change, Compiled, Compiler, Error, Files, FolderEntry, MemoryFiles, Planned, WorkspaceRoot,
    has_extension,
};

use crate::failure::{Failure, Result};

/// The extensions of relayc's kinds of file.
const EXTENSIONS: [&str; 4] = ["rg", "toml", "net", "asm"];

/// A folder that can be read and changed.
pub trait Store: Files {
    /// The folder's canonical path.
    fn root(&self) -> &Path;

    /// Calls `plan` while nothing else of relayc's changes the folder, and then makes its changes.
    fn change(&self, plan: &mut dyn FnMut() -> Vec<Change>) -> std::result::Result<(), Error>;
}

/// Whether a path from the top of a store is that of one of relayc's kinds of file, in no hidden
/// folder, and does not lead out of the store.
pub fn is_ours(path: &Path) -> bool {
    let is_plain = |part: Component| matches!(part, Component::Normal(name) if !name.as_encoded_bytes().starts_with(b"."));
    path.components().all(is_plain) && EXTENSIONS.iter().any(|it| has_extension(path, it))
}

impl dyn Store + '_ {
    /// A new compiler, whose paths start at the top of the folder.
    pub(crate) fn compiler(&self) -> Compiler<'_> {
        Compiler::new(self, self.root())
    }

    /// The folder as a workspace, whether or not it has a manifest yet.
    pub(crate) fn workspace(&self) -> WorkspaceRoot {
        WorkspaceRoot::at(self.root())
    }

    /// Plans some changes with a new compiler, and makes them.
    pub(crate) fn carry_out<T>(
        &self,
        plan: impl FnOnce(&mut Compiler<'_>) -> Result<(T, Vec<Change>)>,
    ) -> Result<T> {
        let (mut plan, mut outcome) = (Some(plan), Err(Failure::new("nothing was planned")));
        self.change(&mut || {
            let planned = plan.take().map(|plan| plan(&mut self.compiler()));
            let mut changes = Vec::new();
            if let Some(planned) = planned {
                outcome = planned.map(|(value, own)| {
                    changes = own;
                    value
                });
            }
            changes
        })?;
        outcome
    }

    /// Makes new files, and fails if any is there already.
    pub(crate) fn create(&self, files: impl IntoIterator<Item = (PathBuf, String)>) -> Result {
        let create = |(path, text): (PathBuf, String)| Change::Create {
            path: self.root().join(path),
            bytes: text.into(),
        };
        self.carry_out(|_| Ok(((), files.into_iter().map(create).collect())))
    }

    /// Makes the folder a workspace, unless it is one.
    pub(crate) fn require_workspace(&self) -> Result {
        self.create(Some(manifest(Path::new(""))).filter(|(path, _)| !self.has(path)))
    }

    /// Whether there is a file at a path from the top of the folder.
    pub(crate) fn has(&self, path: &Path) -> bool {
        self.locate(&self.root().join(path)).is_ok()
    }

    /// The first of `STEM.rg`, `STEM-2.rg` and so on that no file has.
    pub(crate) fn unused(&self, stem: &str) -> PathBuf {
        let mut names = (1..).map(|number| PathBuf::from(numbered(stem, number) + ".rg"));
        names.find(|path| !self.has(path)).expect("some name is free")
    }

    /// What the page calls a file: its path from the top of the folder, with `/` between the names.
    pub(crate) fn name(&self, path: &Path) -> String {
        let names = path.strip_prefix(self.root()).unwrap_or(path).iter();
        Vec::from_iter(names.map(|name| name.to_string_lossy())).join("/")
    }

    /// Every file of relayc's kinds, in order.
    pub(crate) fn files(&self) -> Vec<PathBuf> {
        let (mut files, mut folders) = (Vec::new(), vec![self.root().to_owned()]);
        while let Some(folder) = folders.pop() {
            for entry in self.read_folder(&folder).unwrap_or_default() {
                if entry.is_folder { &mut folders } else { &mut files }.push(entry.path);
            }
        }
        files.sort();
        files
    }
}

/// A name, with its number unless that is 1.
pub(crate) fn numbered(stem: &str, number: u32) -> String {
    if number == 1 { stem.to_owned() } else { format!("{stem}-{number}") }
}

/// The path and the text of the file that makes a folder a workspace.
pub(crate) fn manifest(folder: &Path) -> (PathBuf, String) {
    (folder.join(relayc_core::internal::MANIFEST), relayc_core::internal::manifest_text())
}

/// The outcome and the changes of a plan.
pub(crate) fn parts_of<T>(planned: Planned<T>) -> (T, Vec<Change>) {
    (planned.outcome, planned.changes)
}

/// Checks that the page has named a board in the folder.
pub(crate) fn board_path(name: &str) -> Result<&Path> {
    let path = Some(Path::new(name)).filter(|it| is_ours(it) && has_extension(it, "rg"));
    path.ok_or_else(|| Failure::new(format!("{name} is not a board in this folder")))
}

/// Compiles a text as if a board's file held it.
pub(crate) fn compile_as(
    compiler: &mut Compiler<'_>,
    name: &str,
    text: impl Into<Vec<u8>>,
) -> Result<Compiled> {
    let path = board_path(name)?;
    compiler.supply(path, text);
    Ok(compiler.compile(path).map_err(Error::io("read", path))?)
}

/// A store in memory, which keeps a list of the files that it has changed.
#[derive(Debug, Default)]
pub struct MemoryStore {
    /// The files.
    pub files: RefCell<MemoryFiles>,
    /// The path of each file that has been changed or removed, until its owner takes the list.
    pub changed: RefCell<Vec<PathBuf>>,
}

impl Files for MemoryStore {
    fn locate(&self, path: &Path) -> io::Result<PathBuf> {
        self.files.borrow().locate(path)
    }

    fn locate_new(&self, path: &Path) -> io::Result<PathBuf> {
        self.files.borrow().locate_new(path)
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.files.borrow().read(path)
    }

    fn read_folder(&self, folder: &Path) -> io::Result<Vec<FolderEntry>> {
        self.files.borrow().read_folder(folder)
    }
}

impl Store for MemoryStore {
    fn root(&self) -> &Path {
        Path::new("/")
    }

    fn change(&self, plan: &mut dyn FnMut() -> Vec<Change>) -> std::result::Result<(), Error> {
        plan().into_iter().try_for_each(|change| {
            let path = change.path().to_owned();
            self.files.borrow_mut().apply(&[change]).map_err(Error::io("write", &path))?;
            self.changed.borrow_mut().push(path);
            Ok(())
        })
    }
}
