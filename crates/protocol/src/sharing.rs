//! Files that come from elsewhere: in a link, or as a whole workspace. None replaces a file that is
//! here.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use relayc_core::internal::MANIFEST;
use relayc_core::{Compiler, Error, Files, MAX_FILE_SIZE, Sources, decode};
use serde::{Deserialize, Serialize};

use crate::failure::{Failure, Result};
use crate::store::{board_path, manifest, numbered};
use crate::{Store, is_ours};

/// The most files that are taken in at once.
const MAX_FILES: usize = 5000;

/// Texts by their paths.
type Texts = BTreeMap<String, String>;

/// A board with every file that it needs, each at the path that it had.
#[derive(Deserialize, Serialize)]
pub(crate) struct Bundle {
    board: String,
    files: Texts,
}

/// A store that keeps a copy of each file that is read from it.
struct Copying<'a> {
    store: &'a dyn Store,
    read: RefCell<BTreeMap<PathBuf, Vec<u8>>>,
}

impl Files for Copying<'_> {
    fn locate(&self, path: &Path) -> io::Result<PathBuf> {
        self.store.locate(path)
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.store
            .read(path)
            .inspect(|bytes| drop(self.read.borrow_mut().insert(path.to_owned(), bytes.clone())))
    }
}

/// Gathers the files that compiling a board reads.
pub(crate) fn bundle(store: &dyn Store, name: &str) -> Result<Bundle> {
    let (path, files) = (board_path(name)?, Copying { store, read: RefCell::default() });
    Compiler::new(&files, store.root()).compile(path).map_err(Error::io("read", path))?;
    let texts = files
        .read
        .into_inner()
        .into_iter()
        .filter_map(|(path, bytes)| Some((store.name(&path), text_of(&bytes)?)));
    Ok(Bundle { board: name.to_owned(), files: texts.collect() })
}

/// Stores a bundle in a folder under `shared`, and gives its board's name there.
pub(crate) fn receive(store: &dyn Store, Bundle { board, files }: Bundle) -> Result<String> {
    let stem = board_path(&board)?.file_stem().unwrap_or_default().to_string_lossy();
    if !files.contains_key(&board) {
        return Err(Failure::new("the link does not hold its board"));
    }
    Ok(format!("{}/{board}", set_apart(store, &format!("shared/{stem}"), files)?))
}

/// Stores one board in a folder of its own, and gives its name there.
pub(crate) fn receive_one(
    store: &dyn Store,
    folder: &str,
    name: &str,
    text: &str,
) -> Result<String> {
    Ok(format!(
        "{}/{name}",
        set_apart(store, folder, Texts::from([(name.to_owned(), text.to_owned())]))?
    ))
}

/// Adds another workspace's files to this one. If any would differ from a file that is here, they
/// all go in a folder of their own instead, whose name it gives.
pub(crate) fn merge(store: &dyn Store, mut files: Texts) -> Result<Option<String>> {
    require_ours(&files)?;
    let differs = |(name, text): (&String, &String)| {
        name != MANIFEST && holds(store, Path::new(name), text) == Some(false)
    };
    if files.iter().any(differs) {
        return set_apart(store, "imported", files).map(Some);
    }
    files.retain(|name, _| !store.has(Path::new(name)));
    store.create(files.into_iter().map(|(name, text)| (name.into(), text)))?;
    store.require_workspace().map(|()| None)
}

/// Puts files in a workspace of their own, so that their parts keep their names and they count for
/// no progress. It takes the first numbered folder that is new or has just these texts already.
fn set_apart(store: &dyn Store, stem: &str, mut files: Texts) -> Result<String> {
    require_ours(&files)?;
    files.entry(MANIFEST.to_owned()).or_insert_with(|| manifest(Path::new("")).1);
    for folder in (1..).map(|number| numbered(stem, number)) {
        let paths = || files.iter().map(|(name, text)| (Path::new(&folder).join(name), text));
        if !store.has(Path::new(&folder)) {
            return store
                .create(paths().map(|(path, text)| (path, text.clone())))
                .map(|()| folder.clone());
        }
        if paths().all(|(path, text)| holds(store, &path, text) == Some(true)) {
            return Ok(folder);
        }
    }
    unreachable!("some name is free")
}

/// Whether a file has this text. `None` if there is no such file.
fn holds(store: &dyn Store, path: &Path, text: &str) -> Option<bool> {
    let bytes = store.locate(&store.root().join(path)).ok().map(|it| store.read(&it))?;
    Some(bytes.ok().and_then(|it| text_of(&it)).is_some_and(|own| own == text))
}

/// Refuses too many files, and any that is too large or is not of relayc's kinds.
fn require_ours(files: &Texts) -> Result {
    if files.len() > MAX_FILES {
        return Err(Failure::new(format!("that is more than {MAX_FILES} files")));
    }
    match files.iter().find(|(name, text)| {
        !is_ours(Path::new(name)) || name.contains(['\\', ':']) || text.len() > MAX_FILE_SIZE
    }) {
        Some((name, _)) => Err(Failure::new(format!("{name} is not a file that relayc keeps"))),
        None => Ok(()),
    }
}

/// A file's text, unless it is not text.
pub fn text_of(bytes: &[u8]) -> Option<String> {
    let sources = &mut Sources::default();
    decode(sources, "", bytes).ok().map(|text| sources[text.file].text.to_string())
}
