//! Finds the files in a student's folder that are meant for each puzzle.

use std::collections::{HashSet, VecDeque};
use std::path::{Path, PathBuf};

use relayc_diagnostic::words::grouped;
use relayc_syntax::Reference;

use super::confined::Confined;
use crate::{Files, Pack, decode, has_extension};

/// The most files and folders that are looked at for one student.
const MOST_ENTRIES: usize = 2000;

/// The most different files that are graded for one puzzle.
const MOST_TRIES: usize = 16;

/// The most bytes that are read to find `stage` lines and equal files.
const MOST_READ: usize = 32 << 20;

/// The most lines of a file in which a `stage` line is looked for.
const MOST_LINES: usize = 500;

/// The most files that are named as not marked.
const MOST_NAMED: usize = 5;

/// The extensions of files that may hold work, and are no boards.
const UNREAD: [&str; 7] = ["zip", "7z", "rar", "tar", "gz", "tgz", "net"];

/// What a student has handed in.
pub(super) struct Submissions {
    /// For each puzzle, the paths within the folder of its boards. Those that are named after it come first.
    pub boards: Vec<Vec<PathBuf>>,
    /// A sentence for each reason why some work may have been missed.
    pub remarks: Vec<String>,
}

/// Finds the boards that are named after each puzzle, or whose `stage` line is.
pub(super) fn find(files: &Confined, pack: &Pack) -> Submissions {
    let (paths, error) = walk(files);
    let prefix = format!("{}-", Path::new(&pack.name).file_name().unwrap_or_default().display());
    let puzzle = |path: &Path| {
        let stem = path.file_stem()?.to_str()?;
        let named =
            |id: &str| pack.stages.iter().position(|named| named.id.eq_ignore_ascii_case(id));
        named(stem).or_else(|| named(stem.strip_prefix(&prefix)?))
    };
    let (mut found, mut unmarked) = (vec![Vec::new(); pack.stages.len()], Vec::new());
    let (mut seen, mut read) = (HashSet::new(), 0);
    for path in paths {
        let within = path.strip_prefix(files.folder).unwrap_or(&path).to_owned();
        let Some(name) = board_name(&path) else {
            unmarked.push(within);
            continue;
        };
        let bytes = (read < MOST_READ).then(|| files.read(&path).ok()).flatten();
        read += bytes.as_ref().map_or(0, Vec::len);
        let by_line = bytes.as_deref().and_then(stage_named).and_then(|it| puzzle(it.as_ref()));
        let meant = [(puzzle(&name), false), (by_line, true)];
        if meant.iter().all(|it| it.0.is_none()) && files.in_pack(&path).is_none() {
            unmarked.push(within.clone());
        }
        for (index, is_by_line) in meant {
            // Equal texts in one folder have the same parts too.
            let key = (index, path.with_file_name(""), bytes.clone().ok_or_else(|| path.clone()));
            if let Some(index) = index.filter(|_| seen.insert(key)) {
                found[index].push((is_by_line, within.clone()));
            }
        }
    }
    let mut remarks = Vec::from_iter(error);
    if found.iter().any(Vec::is_empty) && !unmarked.is_empty() {
        let names = unmarked.iter().take(MOST_NAMED).map(|it| it.to_string_lossy());
        let more = if unmarked.len() > MOST_NAMED { ", and more" } else { "" };
        remarks.push(format!("not marked: {}{more}", Vec::from_iter(names).join(", ")));
    }
    let boards = found.into_iter().zip(&pack.stages).map(|(mut paths, named)| {
        if paths.len() > MOST_TRIES {
            let (count, id) = (paths.len(), &named.id);
            remarks.push(format!("only {MOST_TRIES} of {count} files for {id} were graded"));
        }
        paths.sort_by_key(|it| it.0);
        paths.into_iter().take(MOST_TRIES).map(|it| it.1).collect()
    });
    Submissions { boards: boards.collect(), remarks }
}

/// The path of a board, without the `.txt` that some editors add. `None` if it is no board's.
fn board_name(path: &Path) -> Option<PathBuf> {
    let name = if has_extension(path, "txt") { path.with_extension("") } else { path.to_owned() };
    has_extension(&name, "rg").then_some(name)
}

/// The files that may hold work, the shallowest first, and the reason if some were not looked at. Hidden names
/// are passed over.
fn walk(files: &Confined) -> (Vec<PathBuf>, Option<String>) {
    let (mut paths, mut error, mut seen) = (Vec::new(), None, 0);
    let mut folders = VecDeque::from([files.folder.to_owned()]);
    while let Some(folder) = folders.pop_front() {
        let mut entries = files
            .read_folder(&folder)
            .map_err(|why| error = Some(why.to_string()))
            .unwrap_or_default();
        entries.retain(|it| {
            !it.path.file_name().unwrap_or_default().as_encoded_bytes().starts_with(b".")
        });
        entries.retain(|it| {
            it.is_folder
                || board_name(&it.path).is_some()
                || UNREAD.iter().any(|end| has_extension(&it.path, end))
        });
        entries.sort_by(|one, other| one.path.cmp(&other.path));
        for entry in entries {
            seen += 1;
            if seen > MOST_ENTRIES {
                let most = grouped(MOST_ENTRIES);
                return (
                    paths,
                    Some(format!("only its first {most} boards and folders were looked at")),
                );
            }
            if entry.is_folder { folders.push_back(entry.path) } else { paths.push(entry.path) }
        }
    }
    (paths, error)
}

/// What a board's `stage` line names, even if the lines above it are wrong.
fn stage_named(bytes: &[u8]) -> Option<String> {
    let mut sources = Default::default();
    let file = decode(&mut sources, "", bytes).ok()?.file;
    let mut lines = relayc_diagnostic::lines(&sources[file].text).take(MOST_LINES);
    let stage =
        lines.find_map(|(_, line)| relayc_syntax::parse_preamble(file, line).header.stage)?;
    let (Reference::Name(name) | Reference::Path(name)) = stage.value;
    Some(name.replace('\\', "/"))
}
