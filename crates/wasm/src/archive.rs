//! A workspace as a zip archive, to be downloaded or uploaded.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read, Write};
use std::path::{Path, PathBuf};

use relayc_core::internal::{MANIFEST, manifest_text};
use relayc_core::{MAX_FILE_SIZE, MemoryFiles};
use relayc_protocol::{is_ours, text_of};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

/// The folder in which a downloaded workspace lies.
const FOLDER: &str = "relayc-workspace";
/// The most bytes that are unpacked from one archive.
const MAX_UNPACKED: u64 = 4 * MAX_FILE_SIZE as u64;

/// Makes an archive of all the files, with a manifest even if they have none yet.
pub(crate) fn pack(files: &MemoryFiles) -> io::Result<Vec<u8>> {
    let (mut zip, mut files) = (ZipWriter::new(Cursor::new(Vec::new())), files.clone());
    if files.get(MANIFEST).is_none() {
        files.insert(MANIFEST, manifest_text());
    }
    for (path, bytes) in files.iter() {
        zip.start_file(format!("{FOLDER}{}", path.display()), SimpleFileOptions::default())?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

/// Reads the texts of relayc's kinds from an archive, with paths from the top of its workspace.
pub(crate) fn unpack(bytes: &[u8]) -> io::Result<BTreeMap<String, String>> {
    let (mut zip, mut files, mut room) =
        (ZipArchive::new(Cursor::new(bytes))?, BTreeMap::new(), MAX_UNPACKED);
    for index in 0..zip.len() {
        let entry = zip.by_index(index)?;
        let Some(path) = entry.enclosed_name().filter(|it| entry.is_file() && is_ours(it)) else {
            continue;
        };
        let mut bytes = Vec::new();
        entry.take(room + 1).read_to_end(&mut bytes)?;
        room = room
            .checked_sub(bytes.len() as u64)
            .ok_or_else(|| io::Error::other("it unpacks to more than 32 MiB"))?;
        let text = text_of(&bytes)
            .ok_or_else(|| io::Error::other(format!("{} is not text", path.display())))?;
        files.insert(path, text);
    }
    let top = top_folder(files.keys());
    let inside = files.into_iter().filter_map(|(path, text)| {
        Some((path.strip_prefix(&top).ok()?.to_str()?.to_owned(), text))
    });
    Ok(inside.collect())
}

/// The deepest folder that holds all of some paths.
fn top_folder<'a>(paths: impl Iterator<Item = &'a PathBuf> + Clone) -> PathBuf {
    let first = paths.clone().next().and_then(|it| it.parent()).unwrap_or(Path::new(""));
    let holds_all = |folder: &&Path| paths.clone().all(|path| path.starts_with(folder));
    first.ancestors().find(holds_all).unwrap_or(Path::new("")).to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_workspace_comes_back_from_its_archive_without_what_is_not_relaycs() {
        let files = MemoryFiles::from_iter([
            ("parts/a.rg", "one"),
            (".git/b.rg", "two"),
            ("c.exe", "three"),
        ]);
        let unpacked = unpack(&pack(&files).unwrap()).unwrap();
        assert_eq!(Vec::from_iter(unpacked.keys()), ["parts/a.rg", "relayc.toml"]);
        assert_eq!(unpacked["parts/a.rg"], "one");
    }

    #[test]
    fn an_archive_that_unpacks_to_too_much_is_refused() {
        let files = MemoryFiles::from_iter(
            (0..5).map(|it| (format!("{it}.rg"), " ".repeat(MAX_FILE_SIZE))),
        );
        assert!(unpack(&pack(&files).unwrap()).unwrap_err().to_string().contains("32 MiB"));
    }
}
