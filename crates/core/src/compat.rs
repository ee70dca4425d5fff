//! Released items that look at the disk, though they belong to this crate's types.
//!
//! They exist only with the `disk-compat` feature, which `relayc-workspace` turns on.

use std::io;
use std::path::Path;

use crate::FolderEntry;

/// Refuses to list a folder, since there is no disk.
#[cfg(not(feature = "disk-compat"))]
pub(crate) fn default_read_folder(_: &Path) -> io::Result<Vec<FolderEntry>> {
    Err(io::Error::new(io::ErrorKind::Unsupported, "these files cannot be listed"))
}

/// Lists a folder on the disk.
#[cfg(feature = "disk-compat")]
pub fn default_read_folder(folder: &Path) -> io::Result<Vec<FolderEntry>> {
    let entries = std::fs::read_dir(folder)?.map(|entry| {
        let entry = entry?;
        Ok(FolderEntry { path: entry.path(), is_folder: entry.file_type()?.is_dir() })
    });
    entries.collect()
}

#[cfg(feature = "disk-compat")]
impl crate::Pack {
    /// [`Compiler::has_pack`](crate::Compiler::has_pack), for the disk and the current folder.
    #[doc(hidden)]
    pub fn exists(name: &str) -> bool {
        crate::pack::is_pack(name, &Path::is_file)
    }
}

#[cfg(feature = "disk-compat")]
impl crate::NamedStage {
    /// [`Compiler::means_stage`](crate::Compiler::means_stage), for the disk and the current folder.
    #[doc(hidden)]
    pub fn is_meant_by(name: &str) -> bool {
        crate::pack::means_stage(name, &Path::is_file)
    }
}
