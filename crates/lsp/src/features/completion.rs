//! Completing stages, parts, labels and pins. The line is seldom whole yet, so this goes by the
//! text before the cursor.

use std::path::Path;

use ls_types::{
    CompletionItem, CompletionItemKind as Kind, CompletionResponse, Position, TextEdit,
};
use relayc_core::Files;
use relayc_stage::builtin;
use relayc_workspace::{Disk, Workspace};

use crate::analysis::Analysis;

/// A completion item: its text, its description and its kind.
type Choice = (String, String, Kind);

/// Lists the completions at a position.
pub(super) fn complete(analysis: &Analysis, at: Position) -> Option<CompletionResponse> {
    let (unit, source) = (analysis.unit(), analysis.source());
    let offset = analysis.offset(at);
    let before = source.text[..offset].rsplit(['\n', '\r']).next()?;
    let head = before.trim_end_matches(|it: char| it.is_ascii_alphanumeric() || it == '_');
    let keyword = before.split_whitespace().next().unwrap_or_default().to_ascii_lowercase();
    let quoted = before.split_once('"').map(|(_, path)| path);
    let name = before.rsplit([' ', '\t', '=']).next()?;
    let lead = before[..before.len() - name.len()].trim();

    let (typed, choices): (&str, Vec<Choice>) = match (&*keyword, quoted) {
        (_, None) if before.contains("//") => return None,
        ("stage" | "part", Some(path)) if !path.contains('"') => {
            let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
            let kind = if keyword == "stage" { "toml" } else { "rg" };
            (name, files(&unit.path, folder, kind))
        }
        ("stage", None) if lead.len() == keyword.len() => (name, stages()),
        ("part", None) if lead.ends_with('=') => (name, library(&unit.path)),
        _ if head.ends_with('(') => (&before[head.len()..], pins(analysis)),
        _ if head.rsplit(']').next()?.contains('[')
            && keyword != "input"
            && keyword != "output" =>
        {
            let labels = unit.header.parts.iter();
            let labels = labels
                .map(|it| (it.label.value.clone(), it.source.value.to_string(), Kind::MODULE));
            (&before[head.len()..], labels.collect())
        }
        _ => return None,
    };
    let range = analysis.range(unit.file.span(offset - typed.len()..offset));
    let items =
        choices.into_iter().enumerate().map(|(place, (label, detail, kind))| CompletionItem {
            text_edit: Some(TextEdit::new(range, label.clone()).into()),
            sort_text: Some(format!("{place:05}")),
            kind: Some(kind),
            ..CompletionItem::new_simple(label, detail)
        });
    Some(items.collect::<Vec<_>>().into())
}

/// Lists the built-in stages.
fn stages() -> Vec<Choice> {
    let entries = builtin::entries().iter();
    entries.map(|it| (it.name.clone(), it.stage().task().to_owned(), Kind::CLASS)).collect()
}

/// The library's parts, and the boards beside this one.
fn library(board: &Path) -> Vec<Choice> {
    let workspace = Workspace::find(&Disk, &board.with_file_name("")).ok().flatten();
    let names = workspace.into_iter().flat_map(|it| it.part_names(&Disk));
    let beside = files(board, "", "rg").into_iter().filter(|choice| choice.2 == Kind::FILE);
    let beside = beside.map(|(name, detail, kind)| (format!("\"./{name}\""), detail, kind));
    names.map(|name| (name, "library part".to_owned(), Kind::MODULE)).chain(beside).collect()
}

/// The folders, and the other files of one kind, in a folder as a board names it.
fn files(board: &Path, folder: &str, extension: &str) -> Vec<Choice> {
    let mut paths = Disk.list(&board.with_file_name("").join(folder));
    paths.sort();
    let choice = |path: &Path| {
        let name =
            path.file_name()?.to_str().filter(|it| !it.starts_with('.') && !it.contains('"'))?;
        match path.is_dir() {
            true => Some((format!("{name}/"), "folder".to_owned(), Kind::FOLDER)),
            false => path
                .extension()?
                .eq_ignore_ascii_case(extension)
                .then(|| (name.to_owned(), "file".to_owned(), Kind::FILE)),
        }
    };
    paths.iter().filter(|&path| path != board).filter_map(|path| choice(path)).collect()
}

/// Lists the pins' names, with those that are not in the picture yet first.
fn pins(analysis: &Analysis) -> Vec<Choice> {
    let unit = analysis.unit();
    let of_stage = unit.stage.iter().flat_map(|stage| stage.ports());
    let mut ports: Vec<_> = of_stage.chain(unit.header.ports.iter().map(|it| &it.value)).collect();
    ports.sort_by_cached_key(|port| analysis.source().text.contains(&format!("({})", port.name)));
    ports
        .iter()
        .map(|it| (it.name.clone(), format!("{} {it}", it.direction), Kind::FIELD))
        .collect()
}
