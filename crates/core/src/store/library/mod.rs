//! The library: boards frozen in `parts/`, which other boards use by name.
//!
//! An operation is planned as a series of changes, in an order that leaves every board compiling after each.

mod batch;
mod register;
mod rename;
pub(crate) mod snapshot;

use std::path::Path;
use std::sync::Arc;

pub(crate) use batch::Batch;
pub(crate) use register::sized_name;
pub use register::{Registered, register};
use relayc_diagnostic::words::nearest;
pub use rename::{remove, rename};
pub use snapshot::Standing;

use crate::{Compiler, FileError, StoreError, Unit, WorkspaceRoot};

/// The length of the longest name of a part, in bytes.
pub(super) const LONGEST_NAME: usize = 64;

/// A file in the library's folder.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The name that boards use for it.
    pub name: String,
    /// The file, loaded.
    pub unit: Arc<Unit>,
}

/// Whether a part can have this name, which must suit both a file and a word in a statement.
pub fn is_name(name: &str) -> bool {
    name.len() <= LONGEST_NAME
        && name.starts_with(char::is_alphanumeric)
        && name.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_'))
}

/// Whether Windows keeps a name for a device. No file can have it there, whatever its extension.
fn is_device(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let port = name.strip_prefix("com").or(name.strip_prefix("lpt"));
    let is_digit = |it: &str| it.chars().count() == 1 && "0123456789¹²³".contains(it);
    matches!(&*name, "con" | "prn" | "aux" | "nul") || port.is_some_and(is_digit)
}

/// Checks the name of a new part. One that is in a library already need only pass [`is_name`].
fn require_name(name: &str) -> Result<(), StoreError> {
    match name {
        _ if is_device(name) => Err(StoreError::ReservedName(name.to_owned())),
        _ if !is_name(name) => Err(StoreError::InvalidName(name.to_owned())),
        _ => Ok(()),
    }
}

/// Loads every part in the library, in order of name.
pub fn entries(
    workspace: &WorkspaceRoot,
    compiler: &mut Compiler<'_>,
) -> Result<Vec<Entry>, StoreError> {
    workspace
        .part_names(compiler.files())
        .into_iter()
        .map(|name| entry(workspace, compiler, &name))
        .collect()
}

/// Loads the part that has a name.
pub fn entry(
    workspace: &WorkspaceRoot,
    compiler: &mut Compiler<'_>,
    name: &str,
) -> Result<Entry, StoreError> {
    let Some(path) = workspace.part_path(name).filter(|path| compiler.files().locate(path).is_ok())
    else {
        let names = workspace.part_names(compiler.files());
        let nearest = nearest(name, names.iter().map(String::as_str)).map(str::to_owned);
        return Err(StoreError::UnknownPart { name: name.to_owned(), nearest });
    };
    Ok(Entry { name: name.to_owned(), unit: load(compiler, &path)? })
}

/// Loads a board of the workspace under the name that the user would give it.
pub(crate) fn load(compiler: &mut Compiler<'_>, path: &Path) -> Result<Arc<Unit>, FileError> {
    let path = compiler.relative(path);
    compiler.load(&path).map_err(FileError::of("read", &path))
}
