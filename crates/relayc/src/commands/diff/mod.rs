//! The command `relayc diff`: compare two boards.

mod folders;
mod side;

use std::path::{Path, PathBuf};

use clap::builder::{OsStringValueParser, TypedValueParser};
use relayc_core::Files;
use relayc_workspace::Disk;
use relayc_workspace::git::Repository;

use self::side::{Origin, Side};
use crate::exit::{CliError, Exit, Result};
use crate::show::style::{FAINT, STRONG, paint, sanitize};
use crate::show::{self, changes};

#[derive(clap::Args)]
#[command(
    override_usage = "relayc diff [--path <FILE>] <OLD> <NEW>",
    after_help = "It also takes the arguments that git gives an external diff; `relayc init --git` \
        sets that up. It exits with 0 whether or not the boards differ.\n\n\
        Example:\n  relayc diff old.rg new.rg"
)]
pub(crate) struct Args {
    /// The old board and the new
    #[arg(required = true, value_name = "OLD NEW")]
    files: Vec<PathBuf>,
    /// The file that both are versions of, from which their parts are found
    // `git difftool --dir-diff` leaves it empty, which the parser of paths would refuse.
    #[arg(
        long,
        value_name = "FILE",
        value_hint = clap::ValueHint::AnyPath,
        value_parser = OsStringValueParser::new().map(PathBuf::from)
    )]
    path: Option<PathBuf>,
}

/// Runs `relayc diff`.
pub(crate) fn run(args: &Args) -> Result {
    let is_set = |name| std::env::var_os(name).is_some();
    let is_from_git = is_set("GIT_DIFF_PATH_COUNTER");
    let path = args.path.as_ref().filter(|path| !path.as_os_str().is_empty());
    let here = super::current_folder()?;
    let folder = Disk.locate(&here).unwrap_or(here);
    // Where each side's text is, and the file that it is a version of.
    let (files, names) = match &args.files[..] {
        [old, new] if is_set("GIT_DIFFTOOL_DIRDIFF") => {
            return compare_folders(&folder, [old, new]);
        }
        [old, new] => ([old, new], [old, new].map(|file| path.unwrap_or(file))),
        [path, old, _, _, new, _, _] => ([old, new], [path, path]),
        [path, old, _, _, new, _, _, renamed, _] => ([old, new], [path, renamed]),
        [path] if is_from_git => {
            return super::done(&format!("{}: unmerged\n", sanitize(&path.to_string_lossy())));
        }
        _ => return Err(CliError::new("`diff` takes two files: the old board and the new")),
    };
    let names = names.map(PathBuf::as_path);
    let [old, new] = [0, 1].map(|side| Side::read(files[side], names[side], is_from_git));
    let mut sides = [old?, new?];
    let needs_git = sides.iter().flatten().any(|side| side.origin != Origin::Disk);
    let repository = needs_git.then(|| Repository::find(&folder).ok()).flatten();
    if let Some(repository) = repository.as_ref().filter(|_| is_from_git) {
        let prefix = side::cut_prefix(repository, &folder, &sides, names);
        for side in sides.iter_mut().flatten().filter(|side| side.origin == Origin::Copy) {
            side.path = prefix.join(&side.path);
        }
    }
    compare(repository.as_ref(), &folder, sides, names)
}

/// Compares each file that differs between the folders of `git difftool --dir-diff`.
fn compare_folders(folder: &Path, pair: [&Path; 2]) -> Result {
    let repository = Repository::find(folder).ok();
    for path in folders::paths(pair)? {
        let [old, new] = pair.map(|it| folders::side(it, &path));
        compare(repository.as_ref(), folder, [old?, new?], [&path, &path])?;
    }
    Ok(Exit::Success)
}

/// Prints what changed in one file, under a heading of its `names`.
fn compare(
    repository: Option<&Repository>,
    folder: &Path,
    sides: [Option<Side>; 2],
    names: [&Path; 2],
) -> Result {
    let [old, new] = sides.map(|side| side.map(|it| it.version(repository, folder)).transpose());
    let versions = [old?, new?];
    let [from, to] = names.map(|name| sanitize(&name.to_string_lossy()));
    let heading = paint(STRONG, if from == to { from } else { format!("{from} → {to}") });
    let mut text = changes::whole(versions.each_ref().map(|it| Some(&it.as_ref()?.0)));
    for (role, version) in ["old", "new"].into_iter().zip(&versions) {
        if let Some((_, Some(note))) = version {
            text += &(paint(FAINT, format!("{role}: {note}")) + "\n");
        }
    }
    show::out(&format!("{heading}\n{text}\n"))?;
    Ok(Exit::Success)
}
