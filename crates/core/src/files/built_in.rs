//! The files of the built-in packs, as a folder that is on no disk. They can then name each other
//! by paths, as the files of any pack do.

use std::io;
use std::path::{Component, Path, PathBuf};

use relayc_stage::builtin::{self, Entry};

/// The name of the virtual folder.
const FOLDER: &str = "<built-in>";

/// The path of a file such as `learn/pack.toml`.
pub(crate) fn path(file: &str) -> PathBuf {
    Path::new(FOLDER).join(file)
}

/// The name within the virtual folder, such as `learn/pack.toml`, of a path that leads into it.
fn file(path: &Path) -> Option<String> {
    let mut components = path.components();
    components.find(|component| component.as_os_str() == FOLDER)?;
    let mut names = Vec::new();
    for component in components {
        match component {
            name if name.as_os_str() == FOLDER => names.clear(),
            Component::ParentDir => _ = names.pop()?,
            name => names.push(name.as_os_str().to_str()?),
        }
    }
    Some(names.join("/"))
}

/// The canonical path of a built-in file. `None` if the path does not lead into the folder.
pub(crate) fn locate(written: &Path) -> Option<io::Result<PathBuf>> {
    let file = file(written)?;
    Some(builtin::file(&file).map(|_| path(&file)).ok_or_else(|| io::ErrorKind::NotFound.into()))
}

/// The text of the built-in file at a path.
pub(crate) fn text(path: &Path) -> Option<&'static str> {
    builtin::file(&file(path)?)
}

/// What a board calls one of these files: `learn/both` or `learn/parts/half-adder`.
pub(crate) fn name(path: &Path) -> Option<String> {
    match stage(path) {
        Some(entry) => Some(entry.name.clone()),
        None => Some(file(path)?.strip_suffix(".rg")?.to_owned()),
    }
}

/// The built-in stage whose file is at a path.
pub(crate) fn stage(path: &Path) -> Option<&'static Entry> {
    builtin::entry(file(path)?.strip_suffix(".toml")?)
}

/// The file of a part that [`name`] has named.
pub(crate) fn part(name: &str) -> Option<PathBuf> {
    let file = format!("{}.rg", name.to_lowercase());
    (file.contains("/parts/") && builtin::file(&file).is_some()).then(|| path(&file))
}
