//! The commits that changed a board.
//!
//! This asks only git's plumbing. `git log --follow` obeys the user's `log.*` settings, leaves out
//! merges, and follows a new board into any older one that it resembles.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};

use relayc_diagnostic::Sources;
use relayc_syntax::Reference;

use super::{Repository, Revision, printed_path};
use crate::{Error, Files, decode};

/// A commit that changed a file.
#[derive(Clone, Debug)]
pub struct Commit {
    /// Its full hash.
    pub id: String,
    /// The author's date, as `YYYY-MM-DD`.
    pub date: String,
    /// The first line of its message.
    pub subject: String,
    /// Where the file was then.
    pub path: PathBuf,
}

impl Repository {
    /// Lists the commits that changed a file, newest first. `file` is absolute.
    ///
    /// It follows renames but not copies, and includes merges that joined two lines of changes.
    pub fn history(&self, file: &Path) -> Result<Vec<Commit>, Error> {
        self.follow(file).map_err(Error::io("read the history of", file))
    }

    /// What a commit changed: its first parent that has the file, and where the file is there.
    pub fn before(&self, commit: &Commit) -> Option<(Revision<'_>, PathBuf)> {
        let (parent, path) = self.origins(commit).ok()?.into_iter().next()?;
        Some((self.at(&parent), path))
    }

    /// Does the work of [`Self::history`], one name of the file at a time.
    fn follow(&self, file: &Path) -> io::Result<Vec<Commit>> {
        let mut found = HashMap::new();
        let mut names = vec![("HEAD".to_owned(), file.to_owned())];
        while let Some((tip, path)) = names.pop() {
            let changes = self.changes(&tip, &path)?;
            let mut wanted: HashSet<String> =
                changes.iter().take(1).map(|(commit, _)| commit.id.clone()).collect();
            for (commit, earlier) in changes {
                if !wanted.contains(&commit.id) || found.contains_key(&commit.id) {
                    continue;
                }
                let (kept, renamed): (Vec<_>, Vec<_>) =
                    self.origins(&commit)?.into_iter().partition(|(_, old)| *old == path);
                // Whatever had this name before a rename was another board.
                if renamed.is_empty() || !kept.is_empty() {
                    wanted.extend(earlier);
                }
                names.extend(renamed);
                found.insert(commit.id.clone(), commit);
            }
        }
        let all =
            self.text(&["rev-list", "--ignore-missing", "--date-order", "HEAD", "--"], None)?;
        Ok(all.lines().filter_map(|id| found.remove(id)).collect())
    }

    /// The commits up to `tip` that changed one path, each with the ids of those just before it.
    /// None comes before its children.
    fn changes(&self, tip: &str, path: &Path) -> io::Result<Vec<(Commit, Vec<String>)>> {
        let args = [
            "rev-list",
            "--ignore-missing",
            "--simplify-merges",
            "--parents",
            "--encoding=UTF-8",
            "--format=%as %s",
            tip,
            "--",
        ];
        let listing = self.text(&args, Some(self.relative(path)?))?;
        let lines: Vec<&str> = listing.split('\n').collect();
        let changes = lines.as_chunks::<2>().0.iter().filter_map(|record| {
            let mut ids = record[0].strip_prefix("commit ")?.split(' ').map(str::to_owned);
            let (date, subject) = record[1].split_once(' ')?;
            let (date, subject) = (date.to_owned(), subject.to_owned());
            Some((Commit { id: ids.next()?, date, subject, path: path.to_owned() }, ids.collect()))
        });
        Ok(changes.collect())
    }

    /// The parents of a commit that have its file, each with the file's path there.
    fn origins(&self, commit: &Commit) -> io::Result<Vec<(String, PathBuf)>> {
        let mut origins = Vec::new();
        for parent in self.text(&["rev-parse", &format!("{}^@", commit.id)], None)?.lines() {
            let path = match self.id(parent, self.relative(&commit.path)?) {
                Some(_) => Some(commit.path.clone()),
                None => self.old_name(parent, commit)?,
            };
            origins.extend(path.map(|path| (parent.to_owned(), path)));
        }
        Ok(origins)
    }

    /// The file in a parent that a commit renamed to its own.
    fn old_name(&self, parent: &str, commit: &Commit) -> io::Result<Option<PathBuf>> {
        let args = [
            "diff-tree",
            "-r",
            "-z",
            "-M",
            "--name-status",
            "--diff-filter=R",
            parent,
            &commit.id,
            "--",
        ];
        let listing = self.run(&args, None)?;
        let fields: Vec<&[u8]> = listing.split(|&byte| byte == 0).collect();
        let path = |field| self.root.join(printed_path(field));
        let rename = fields.as_chunks::<3>().0.iter().find(|rename| path(rename[2]) == commit.path);
        // Starters are so alike that git takes one that went and one that came for a rename.
        Ok(rename.map(|rename| path(rename[1])).filter(|old| {
            let stages = self.stage(parent, old).zip(self.stage(&commit.id, &commit.path));
            stages.is_none_or(|(was, is)| was.eq_ignore_ascii_case(&is))
        }))
    }

    /// The built-in stage that a board names in a commit.
    fn stage(&self, commit: &str, path: &Path) -> Option<String> {
        let mut sources = Sources::default();
        let bytes = self.at(commit).read(path).ok()?;
        let file = decode(&mut sources, "", &bytes).ok()?.file;
        match relayc_syntax::parse(file, &sources[file].text).header.stage?.value {
            Reference::Name(id) => Some(id),
            Reference::Path(_) => None,
        }
    }

    fn relative<'a>(&self, path: &'a Path) -> io::Result<&'a Path> {
        path.strip_prefix(&self.root).map_err(|_| io::Error::other("it is outside the repository"))
    }
}
