//! Boards as they were in a commit or are in the index, by way of the `git` program.

mod history;
mod program;
mod revision;
mod tree;

use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};

pub use history::Commit;
use program::{git, path_argument, printed_path};
pub use revision::Revision;

use crate::{Disk, Error, Files, shell_word};

/// A git repository with a work tree.
#[derive(Clone, Debug)]
pub struct Repository {
    root: PathBuf,
}

impl Repository {
    /// Finds the repository that a folder is in.
    pub fn find(folder: &Path) -> Result<Self, Error> {
        // A path up from here, unlike the top's own name, is always text.
        let up = git(folder, ["rev-parse", "--show-cdup"], b"")
            .map_err(Error::io("use git in", folder))?;
        let root = folder.join(String::from_utf8_lossy(&up).trim());
        Ok(Self { root: Disk.locate(&root).map_err(Error::io("find", &root))? })
    }

    /// Makes `program` the diff of boards, and a difftool: the default one, unless the user has
    /// another. A folder that is in no repository gets one.
    pub fn configure(folder: &Path, program: &str) -> Result<(), Error> {
        let run =
            |args: &[&str]| git(folder, args, b"").map_err(Error::io("set up git in", folder));
        if Self::find(folder).is_err() {
            run(&["init"])?;
        }
        let diff = format!("{} diff", shell_word(program));
        run(&["config", "--local", "diff.relayc.command", &format!("{diff} --")])?;
        let tool = format!("{diff} --path=\"$MERGED\" -- \"$LOCAL\" \"$REMOTE\"");
        run(&["config", "--local", "difftool.relayc.cmd", &tool])?;
        // `git difftool` falls back on the merge tool.
        if ["diff.tool", "merge.tool"].iter().all(|key| run(&["config", key]).is_err()) {
            run(&["config", "--local", "diff.tool", "relayc"])?;
        }
        Ok(())
    }

    /// The files of a commit.
    pub fn at(&self, commit: &str) -> Revision<'_> {
        Revision::new(self, Some(commit))
    }

    /// The index, if a file is staged with these bytes.
    pub fn index_with(&self, file: &Path, bytes: &[u8]) -> Option<Revision<'_>> {
        let (relative, blob) = self.blob(file, bytes)?;
        (self.id(":0", relative)? == blob).then(|| Revision::new(self, None))
    }

    /// The first of `HEAD`, the index and the newest commits in which a file has these bytes. Git
    /// gives a diff program only the file, and its parts may have been changed or renamed since.
    pub fn revision_with(&self, file: &Path, bytes: &[u8]) -> Option<Revision<'_>> {
        let (relative, blob) = self.blob(file, bytes)?;
        let has_it = |commit: &&str| self.id(commit, relative).as_ref() == Some(&blob);
        if has_it(&"HEAD") {
            return Some(self.at("HEAD"));
        }
        self.index_with(file, bytes).or_else(|| {
            let args = ["rev-list", "--all", "--max-count=200", "--"];
            let commits = self.text(&args, Some(relative)).ok()?;
            commits.lines().find(has_it).map(|commit| self.at(commit))
        })
    }

    /// The tracked files whose paths end in `tail`, from the top of the work tree.
    pub fn tracked(&self, tail: &Path) -> Vec<PathBuf> {
        let listing = self.run(&["ls-files", "-z"], None).unwrap_or_default();
        listing.split(|&byte| byte == 0).map(printed_path).filter(|it| it.ends_with(tail)).collect()
    }

    /// A file's path from the top, and the id that these bytes would be stored under there.
    fn blob<'a>(&self, file: &'a Path, bytes: &[u8]) -> Option<(&'a Path, String)> {
        let relative = file.strip_prefix(&self.root).ok()?;
        let args = ["hash-object".into(), "--stdin".into(), path_argument("--path=", relative)];
        let id = git(&self.root, args, bytes).ok()?;
        Some((relative, String::from_utf8_lossy(&id).trim().to_owned()))
    }

    /// The id of what a commit has at a path from the top. `:0` stands for the index.
    fn id(&self, commit: &str, relative: &Path) -> Option<String> {
        let name = path_argument(&format!("{commit}:"), relative);
        let id = git(&self.root, ["rev-parse".into(), "--verify".into(), name], b"").ok()?;
        Some(String::from_utf8_lossy(&id).trim().to_owned())
    }

    /// Runs git at the top, with any path from there as its last argument.
    fn run(&self, args: &[&str], relative: Option<&Path>) -> io::Result<Vec<u8>> {
        let last = relative.map(|path| path_argument("", path));
        git(&self.root, args.iter().map(OsStr::new).chain(last.as_deref()), b"")
    }

    /// Runs git as [`Self::run`] does, and gives its output as text without the last line end.
    fn text(&self, args: &[&str], relative: Option<&Path>) -> io::Result<String> {
        Ok(String::from_utf8_lossy(&self.run(args, relative)?).trim_end_matches('\n').to_owned())
    }
}
