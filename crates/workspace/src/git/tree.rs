//! The listing of a commit or of the index, which takes in a submodule when a path enters it.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{git, path_argument, printed_path};

/// What git keeps at a path.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    File,
    /// A symbolic link, whose blob is its target.
    Link,
    Submodule,
}

/// One line of a listing.
pub(super) struct Entry {
    pub(super) kind: Kind,
    id: String,
    store: Arc<Store>,
}

impl Entry {
    /// The bytes of a file or a link.
    pub(super) fn blob(&self) -> io::Result<Vec<u8>> {
        self.store.run(["cat-file", "blob", &self.id])
    }
}

/// The repository or submodule that has an entry's objects.
struct Store {
    /// The top of the outermost work tree, where git is run.
    root: PathBuf,
    /// The top of its own files, which need not exist any more.
    folder: PathBuf,
    /// A submodule's `--git-dir` option.
    option: Option<OsString>,
}

impl Store {
    fn run(&self, args: impl IntoIterator<Item: AsRef<OsStr>>) -> io::Result<Vec<u8>> {
        // Without a work tree, git would insist on entering the submodule's own.
        let options = self.option.iter().flat_map(|it| [it.clone(), "--work-tree=.".into()]);
        git(&self.root, options.chain(args.into_iter().map(|it| it.as_ref().to_owned())), b"")
    }

    /// The `--git-dir` options that may lead to a submodule: its checkout, and then the place
    /// where git keeps it after it is moved or removed.
    fn git_dirs(&self, submodule: &Path) -> impl Iterator<Item = OsString> {
        let checkout = submodule.strip_prefix(&self.root).ok();
        let checkout = checkout.map(|path| path_argument("--git-dir=", &path.join(".git")));
        let kept = submodule.strip_prefix(&self.folder).ok().and_then(|name| {
            let args = ["rev-parse".into(), "--git-path".into(), path_argument("modules/", name)];
            let mut option = OsString::from("--git-dir=");
            option.push(printed_path(self.run(args).ok()?.strip_suffix(b"\n")?));
            Some(option)
        });
        checkout.into_iter().chain(kept)
    }
}

/// Entries by their absolute paths.
#[derive(Default)]
pub(super) struct Tree(HashMap<PathBuf, Entry>);

impl Tree {
    /// Lists a commit, or the index if there is no commit.
    pub(super) fn list(root: &Path, commit: Option<&str>) -> io::Result<Self> {
        Self::of(Store { root: root.to_owned(), folder: root.to_owned(), option: None }, commit)
    }

    /// Lists a commit or the index of one repository or submodule.
    fn of(store: Store, commit: Option<&str>) -> io::Result<Self> {
        // A record is `mode type id` in a tree and `mode id stage` in the index, a tab, and a path.
        let (listing, id_field) = match commit {
            Some(commit) => (store.run(["ls-tree", "-r", "-z", "--full-tree", commit])?, 2),
            None => (store.run(["ls-files", "--stage", "-z"])?, 1),
        };
        let store = Arc::new(store);
        let entries = listing.split(|&byte| byte == 0).filter_map(|record| {
            let tab = record.iter().position(|&byte| byte == b'\t')?;
            let fields: Vec<&str> = str::from_utf8(&record[..tab]).ok()?.split(' ').collect();
            let kind = match fields[..] {
                // The sides of a conflict are not staged.
                [_, _, "1" | "2" | "3"] => return None,
                ["120000", ..] => Kind::Link,
                ["160000", ..] => Kind::Submodule,
                _ => Kind::File,
            };
            let entry = Entry { kind, id: fields.get(id_field)?.to_string(), store: store.clone() };
            Some((store.folder.join(printed_path(&record[tab + 1..])), entry))
        });
        Ok(Self(entries.collect()))
    }

    pub(super) fn get(&self, path: &Path) -> Option<&Entry> {
        self.0.get(path)
    }

    /// Puts a submodule's files, at the commit that is recorded for it, in the place of its entry.
    pub(super) fn enter(&mut self, submodule: &Path) -> io::Result<()> {
        let Entry { id, store, .. } = &self.0[submodule];
        let inner = store.git_dirs(submodule).find_map(|option| {
            let (root, folder) = (store.root.clone(), submodule.to_owned());
            Self::of(Store { root, folder, option: Some(option) }, Some(id)).ok()
        });
        let missing = || io::Error::other(format!("its submodule's commit {id:.7} is not here"));
        let Self(inner) = inner.ok_or_else(missing)?;
        self.0.remove(submodule);
        self.0.extend(inner);
        Ok(())
    }
}
