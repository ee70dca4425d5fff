//! The real file system, as the compiler's [`Files`].

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use relayc_core::{Files, FolderEntry, MAX_FILE_SIZE, internal};

/// The files of this machine.
#[derive(Clone, Copy, Debug, Default)]
pub struct Disk;

impl Files for Disk {
    fn locate(&self, path: &Path) -> io::Result<PathBuf> {
        fs::canonicalize(path)
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        // Opening a pipe or a device could wait for ever.
        match fs::metadata(path)? {
            found if found.is_file() => read_limited(File::open(path)?),
            found if found.is_dir() => Err(io::Error::other("it is a folder")),
            _ => Err(io::Error::other("it is not an ordinary file")),
        }
    }

    fn is_file(&self, path: &Path) -> bool {
        path.is_file()
    }

    fn read_folder(&self, folder: &Path) -> io::Result<Vec<FolderEntry>> {
        internal::read_folder_on_disk(folder)
    }
}

/// Reads one byte more than a file may have, which is enough to refuse it.
pub fn read_limited(reader: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(MAX_FILE_SIZE as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
