//! New files, made ready in memory so that nothing is written unless all of them can be.

use std::collections::HashSet;
use std::path::PathBuf;

use relayc_board::{Board, Fingerprint};
use relayc_syntax::{Script, Statement};

use super::{LONGEST_NAME, is_device, snapshot};
use crate::store::root::local_path;
use crate::{Change, Checked, Compiled, Compiler, FileError, StoreError, WorkspaceRoot};

/// A set of new parts and drafts, each under a name that is free.
pub(crate) struct Batch<'a, 'files> {
    workspace: &'a WorkspaceRoot,
    pub(crate) compiler: &'a mut Compiler<'files>,
    /// The paths in use, in lower case, since some file systems cannot tell names apart by case.
    taken: HashSet<String>,
    changes: Vec<Change>,
}

/// A board that has been printed, and read back as it will be from its file.
pub(crate) struct Staged {
    script: Script,
    pub(crate) compiled: Compiled,
    pub(crate) fingerprint: Fingerprint,
}

impl<'a, 'files> Batch<'a, 'files> {
    /// Makes an empty batch, and notes which names the workspace has taken.
    pub(crate) fn new(workspace: &'a WorkspaceRoot, compiler: &'a mut Compiler<'files>) -> Self {
        let parts = workspace.part_path("any").map(|path| path.with_file_name(""));
        let paths = parts.into_iter().chain([workspace.draft_path("any").with_file_name("")]);
        let taken = paths
            .flat_map(|folder| compiler.files().list(&folder))
            .map(|path| key(&path))
            .collect();
        Self { workspace, compiler, taken, changes: Vec::new() }
    }

    /// Prints a board and compiles the text. Its parts are in the library, or in this batch.
    ///
    /// `what` names the board in an error.
    pub(crate) fn stage(
        &mut self,
        what: &str,
        script: Script,
        board: &Board,
    ) -> Result<Staged, StoreError> {
        let path = local_path(self.workspace, "new.rg");
        self.compiler.supply(&path, print(what, &script, board)?);
        let compiled = self.compiler.compile(&path).map_err(FileError::of("read", &path))?;
        match self.compiler.fingerprint(&compiled.unit) {
            Some(fingerprint) => Ok(Staged { script, compiled, fingerprint }),
            None => Err(StoreError::Undrawable {
                board: what.to_owned(),
                diagnostics: compiled.diagnostics,
            }),
        }
    }

    /// Adds a snapshot, and returns its name, which is `name` or the first free one after it.
    pub(crate) fn add_part(
        &mut self,
        name: &str,
        mut staged: Staged,
        checked: &Checked,
    ) -> Result<String, StoreError> {
        staged.script.declare(snapshot::record(staged.fingerprint, checked));
        let workspace = self.workspace;
        let (name, _) =
            self.add(name, &staged, |name| workspace.part_path(name).expect("it is a name"))?;
        Ok(name)
    }

    /// Adds a draft with one more `meta` line, and returns its path.
    pub(crate) fn add_draft(
        &mut self,
        name: &str,
        mut staged: Staged,
        meta: Statement,
    ) -> Result<PathBuf, StoreError> {
        staged.script.declare([meta]);
        let workspace = self.workspace;
        Ok(self.add(name, &staged, |name| workspace.draft_path(name))?.1)
    }

    /// Adds a file under the first free name, which the compiler can read from then on.
    fn add(
        &mut self,
        name: &str,
        staged: &Staged,
        place: impl Fn(&str) -> PathBuf,
    ) -> Result<(String, PathBuf), StoreError> {
        let numbered = (2..).map(|number| {
            let suffix = format!("-{number}");
            format!("{}{suffix}", &name[..name.floor_char_boundary(LONGEST_NAME - suffix.len())])
        });
        let mut names =
            std::iter::once(name.to_owned()).chain(numbered).filter(|it| !is_device(it));
        let name =
            names.find(|name| self.taken.insert(key(&place(name)))).expect("numbers never run out");
        let (path, board) = (place(&name), staged.compiled.unit.board().expect("it was staged"));
        let text = print(&name, &staged.script, board)?;
        self.compiler.supply(&path, text.clone());
        self.changes.push(Change::Create { path: path.clone(), bytes: text.into() });
        Ok((name, path))
    }

    /// The files to create, in the order of their adding, so that a part comes before its users.
    pub(crate) fn into_changes(self) -> Vec<Change> {
        self.changes
    }
}

/// A path as it is compared with those that are taken.
fn key(path: &std::path::Path) -> String {
    path.to_string_lossy().to_lowercase()
}

/// Prints a board's file. `what` names the board in an error.
fn print(what: &str, script: &Script, board: &Board) -> Result<String, StoreError> {
    relayc_syntax::print(script, board)
        .map_err(|cause| StoreError::Label { board: what.to_owned(), cause })
}
