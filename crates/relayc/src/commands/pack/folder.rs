//! The commands `relayc pack new` and `relayc pack handout`, each of which makes a folder.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use relayc_core::{Compiler, new_pack, shell_word};
use relayc_diagnostic::words::counted;
use relayc_workspace::{Existing, NewFile};

use crate::commands;
use crate::exit::{CliError, Result};
use crate::show::style::sanitize;

/// Starts a pack.
pub(super) fn start(folder: &Path) -> Result {
    let title = folder.file_name().unwrap_or_default().to_string_lossy();
    write(
        folder,
        new_pack(&title).map(|(name, text)| (name.into(), text.into())).into(),
        Existing::Keep,
    )?;
    let word = sanitize(&shell_word(&folder.to_string_lossy()));
    commands::done(&format!(
        "Wrote a pack with one puzzle. To add another, write a stage file there and list it in pack.toml.\n  \
        relayc pack check {word}    tests it\n  relayc new {word}           plays it\n"
    ))
}

/// Writes the players' copy of a pack.
pub(super) fn hand_out(
    compiler: &mut Compiler<'_>,
    name: &str,
    folder: &Path,
    force: bool,
) -> Result {
    let pack = compiler.pack(name)?;
    let own = Path::new(name)
        .canonicalize()
        .map(|it| if it.is_file() { it.with_file_name("") } else { it });
    if own.is_ok_and(|own| folder.canonicalize().is_ok_and(|it| it == own)) {
        return Err(CliError::file(
            "write",
            folder,
            "it is the pack itself, which would lose its references",
        ));
    }
    write(
        folder,
        compiler.handout(&pack)?,
        if force { Existing::Replace } else { Existing::Keep },
    )?;
    let (count, word) =
        (counted(pack.stages.len(), "puzzle"), sanitize(&shell_word(&folder.to_string_lossy())));
    commands::done(&format!(
        "Wrote {count}, with no references. A player starts with `relayc new {word}`.\n"
    ))
}

/// Makes a folder with some files in it. One that is there already must be empty, unless files may be replaced.
fn write(folder: &Path, files: Vec<(PathBuf, Vec<u8>)>, existing: Existing) -> Result<()> {
    match folder
        .read_dir()
        .map(|mut entries| entries.next().is_none() || matches!(existing, Existing::Replace))
    {
        Ok(true) => {}
        Ok(false) => {
            return Err(CliError::file("write", folder, "it has files in it. Name a new folder"));
        }
        Err(error) if error.kind() == ErrorKind::NotFound => {}
        Err(error) => return Err(CliError::file("write", folder, error)),
    }
    files.into_iter().try_for_each(|(name, bytes)| {
        let path = folder.join(name);
        fs::create_dir_all(path.with_file_name(""))
            .and_then(|()| NewFile::create(&path, existing))
            .and_then(|mut file| file.write_all(&bytes).and_then(|()| file.finish()))
            .map_err(|error| CliError::file("write", &path, error))
    })
}
