//! One side of a comparison, and where its parts are to be read from.
//!
//! Git does not tell a diff program what it is comparing. It passes a file of the work tree by its
//! path from the top, and any other version as a temporary copy, so the commit is found by content.

use std::path::{Path, PathBuf};

use relayc_core::{Compiler, Files};
use relayc_grade::Effort;
use relayc_workspace::Disk;
use relayc_workspace::git::{Repository, Revision};

use super::folders::Overlay;
use crate::commands;
use crate::exit::Result;
use crate::show::changes::Version;
use crate::show::grading_meter::GradingMeter;

/// A version of a file.
pub(super) struct Side {
    /// The file that it is a version of, from the current folder.
    pub(super) path: PathBuf,
    pub(super) bytes: Vec<u8>,
    pub(super) origin: Origin,
    /// A folder with this side's version of every file that changed.
    pub(super) changed: Option<PathBuf>,
}

/// What is known of where a version comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    /// The file itself, as the user named it.
    Disk,
    /// The file itself, as git passed it. That stands for the staged version too, if they are equal.
    WorkTree,
    /// A copy, which may be of any version.
    Copy,
}

impl Side {
    /// Reads the version of `path` that is in `file`. There is none if the file was added or
    /// deleted.
    pub(super) fn read(file: &Path, path: &Path, is_from_git: bool) -> Result<Option<Self>> {
        // The shell of Git for Windows translates the name.
        if file == "/dev/null" || cfg!(windows) && file == "nul" {
            return Ok(None);
        }
        let (origin, path) = if is_from_git && file.is_relative() {
            (Origin::WorkTree, file)
        } else if Disk.locate(file).ok() == Disk.locate(path).ok() {
            (Origin::Disk, path)
        } else {
            (Origin::Copy, path)
        };
        let bytes = commands::read(file)?;
        Ok(Some(Self { path: path.to_owned(), bytes, origin, changed: None }))
    }

    /// Finds the revision that holds this version of the file.
    fn revision<'a>(&self, repository: &'a Repository, file: &Path) -> Option<Revision<'a>> {
        match self.origin {
            Origin::Disk => None,
            Origin::WorkTree => repository.index_with(file, &self.bytes),
            Origin::Copy => repository.revision_with(file, &self.bytes),
        }
    }

    /// Compiles and grades it, with a note if its parts may not be those that the user has in mind.
    pub(super) fn version(
        &self,
        repository: Option<&Repository>,
        folder: &Path,
    ) -> Result<(Version, Option<&'static str>)> {
        let compile = |files: &dyn Files| -> Result<_> {
            let mut compiler = Compiler::new(files, folder);
            compiler.supply(&self.path, self.bytes.clone());
            let compiled = commands::compile(&mut compiler, &self.path)?;
            let fingerprint = compiler.fingerprint(&compiled.unit);
            Ok((compiled, compiler.sources().clone(), fingerprint))
        };
        let with_changes =
            |base: &dyn Files| compile(&Overlay { base, folder, changed: self.changed.as_deref() });
        let revision = repository.and_then(|it| self.revision(it, &folder.join(&self.path)));
        let ((compiled, sources, _), note) = match revision
            .map(|it| with_changes(&it))
            .transpose()?
        {
            None => (with_changes(&Disk)?, None),
            Some(then @ (.., Some(_))) => {
                let is_in_doubt = self.origin == Origin::WorkTree && compile(&Disk)?.2 != then.2;
                (then, is_in_doubt.then_some("its parts are as staged; those on the disk differ"))
            }
            // A part that git lacks may be one that was never added.
            Some(_) => {
                let now = with_changes(&Disk)?;
                let note = now.2.map(|_| "its parts are from the disk; it has errors with git's");
                (now, note)
            }
        };
        let checked = GradingMeter::default().check_board(compiled, Effort::Full);
        Ok((Version { checked, sources }, note))
    }
}

/// The folder that `git diff --relative` cut from the front of the `names` that it passed, if any.
pub(super) fn cut_prefix(
    repository: &Repository,
    folder: &Path,
    sides: &[Option<Side>; 2],
    names: [&Path; 2],
) -> PathBuf {
    let prefix = |path: &Path, name: &Path| {
        let above = path.ancestors().nth(name.components().count());
        above.filter(|_| path.ends_with(name)).map(Path::to_owned)
    };
    let named = sides.iter().zip(names).filter_map(|(side, name)| Some((side.as_ref()?, name)));
    if let Some((side, name)) = named.clone().find(|(side, _)| side.origin != Origin::Copy) {
        return prefix(&side.path, name).unwrap_or_default();
    }
    // With two copies, it is the first folder in which git has both.
    let mut prefixes = vec![PathBuf::new()];
    let typed_in = std::env::var_os("GIT_PREFIX").filter(|it| !it.is_empty());
    prefixes.extend(typed_in.map(PathBuf::from));
    prefixes.extend(repository.tracked(names[1]).iter().filter_map(|it| prefix(it, names[1])));
    prefixes.dedup();
    let has_both = |prefix: &PathBuf| {
        let file = |name| folder.join(prefix).join(name);
        named.clone().all(|(side, name)| side.revision(repository, &file(name)).is_some())
    };
    let is_in_doubt = prefixes.len() > 1;
    prefixes.into_iter().find(|it| is_in_doubt && has_both(it)).unwrap_or_default()
}
