//! A save's components become parts, its drafts files in `drafts/`, and the rest `progress.toml`.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::PathBuf;

use relayc_board::Fingerprint;
use relayc_diagnostic::words::quoted;
use relayc_diagnostic::{Diagnostic, Source, Sources};
use relayc_grade::Effort;
use relayc_save::{Component, Damage, Design, Save};
use relayc_stage::builtin;
use relayc_syntax::{Item, Reference, Script, Statement};

use super::export::derived_id;
use crate::compile::diagnose::{InputKind, diagnose};
use crate::library::{self, Batch, Standing, is_name, sized_name, snapshot};
use crate::{Compiler, Planned, Progress, StoreError, Text, WorkspaceRoot, codes, decode};

/// The key under which a draft keeps the fingerprint that it came with, whatever becomes of it.
const ORIGIN: &str = "origin";

/// The most bytes that a statement may have. The game sets no limit on a name.
const LONGEST_STATEMENT: usize = 4096;
/// How many characters are kept of a name that does not fit.
const SHORTENED_NAME: usize = 200;

/// What importing a save adds to a workspace.
#[derive(Clone, Debug, Default)]
pub struct Imported {
    /// The new parts in the library.
    pub parts: Vec<ImportedPart>,
    /// The files of the new drafts.
    pub drafts: Vec<PathBuf>,
    /// How many parts and drafts the workspace had already.
    pub known: usize,
    /// Whether the save has a best or an achievement that no earlier save had.
    pub is_progress_new: bool,
}

/// A component of a save, as a part in the library.
#[derive(Clone, Debug)]
pub struct ImportedPart {
    /// Its name in the library.
    pub name: String,
    /// Its name in the game.
    pub display_name: String,
    /// What is wrong with it, if it does not pass.
    pub flaw: Option<String>,
    /// Whether its only flaw is that it has no proof.
    pub is_unproved: bool,
}

/// Reads a save that can be kept exactly. Adds the file to `sources`, for the error to point into.
pub fn read_save(sources: &mut Sources, name: &str, bytes: &[u8]) -> Result<Save, Diagnostic> {
    read_with(sources, name, bytes, Save::from_json)
}

/// Reads all that can be kept of a save, with a sentence for each thing that could not.
pub fn salvage_save(
    sources: &mut Sources,
    name: &str,
    bytes: &[u8],
) -> Result<(Save, Vec<String>), Diagnostic> {
    let (mut save, losses) = read_with(sources, name, bytes, Save::salvage)?;
    let sentence = |Damage { path, problem, .. }| match path.is_empty() {
        true => problem,
        false => format!("at `{path}`: {problem}"),
    };
    let mut losses: Vec<String> = losses.into_iter().map(sentence).collect();
    let length = |name: &str| Statement::Meta(snapshot::NAME.into(), name.into()).to_string().len();
    for Component { name, .. } in &mut save.components {
        if length(name) > LONGEST_STATEMENT {
            *name = name.chars().take(SHORTENED_NAME).collect();
            losses.push(format!("the name {} is cut to {SHORTENED_NAME} characters", quoted(name)));
        }
    }
    Ok((save, losses))
}

/// Decodes a save's file, and runs a parser on it.
fn read_with<T>(
    sources: &mut Sources,
    name: &str,
    bytes: &[u8],
    parse: impl Fn(&str) -> Result<T, Damage>,
) -> Result<T, Diagnostic> {
    let text = decode(sources, name, bytes)?;
    parse_save(&sources[text.file], text, &parse).map_err(|damage| {
        let reread = |json: &str| {
            let mut retyped = Sources::default();
            let file = retyped.add(name, json);
            Vec::from_iter(parse_save(&retyped[file], text, &parse).err())
        };
        diagnose(InputKind::Save, sources, text.file, vec![damage], reread).swap_remove(0)
    })
}

/// Runs a parser of saves, and points at the damage that it finds.
fn parse_save<T>(
    source: &Source,
    text: Text,
    parse: impl Fn(&str) -> Result<T, Damage>,
) -> Result<T, Diagnostic> {
    let error = |message: String, at: usize, label: &str| {
        Diagnostic::new(codes::DAMAGED_SAVE, message).label(text.file.span(at..at), label)
    };
    if let Some(at) = source.text.find('\u{fffd}').filter(|_| text.is_lossy) {
        return Err(error("damaged save: it is not all UTF-8".to_owned(), at, "here"));
    }
    parse(&source.text).map_err(|damage| {
        let place =
            if damage.path.is_empty() { String::new() } else { format!(" at `{}`", damage.path) };
        let message = format!("damaged save{place}: {}", damage.problem);
        let Some(at) = damage.location else { return error(message, 0, "") };
        let line = source.line_range(at.line).map_or(source.text.len(), |line| line.start);
        error(message, source.text.floor_char_boundary(line + at.column.saturating_sub(1)), "here")
    })
}

/// Plans to bring a save's components, drafts and progress into a workspace.
///
/// Whatever is there already is skipped, so importing again finishes an import that was cut short.
pub fn import(
    workspace: &WorkspaceRoot,
    compiler: &mut Compiler<'_>,
    save: &Save,
) -> Result<Planned<Imported>, StoreError> {
    let known = Known::survey(workspace, compiler)?;
    let before = Progress::imported(workspace, compiler.files())?;
    let (mut batch, mut imported, mut names) =
        (Batch::new(workspace, compiler), Imported::default(), Vec::new());

    for component @ Component { id, name, stage, created, design } in &save.components {
        let what = format!("component {id}");
        let mut script = script(&what, stage.as_deref(), design, &names)?;
        let meta = [(snapshot::NAME, name), (snapshot::ID, id), (snapshot::CREATED, created)];
        script.declare(meta.map(|(key, value)| Statement::Meta(key.to_owned(), value.clone())));
        let staged = batch.stage(&what, script, &design.board)?;
        if let Some(name) = known.parts.get(&(id.clone(), staged.fingerprint)) {
            imported.known += 1;
            names.push(name.clone());
            continue;
        }
        let checked = staged.compiled.clone().check(Effort::Full);
        let name = file_name(name, stage.as_ref().unwrap_or(name), design);
        let name = batch.add_part(&name, staged, &checked)?;
        let unit =
            library::load(batch.compiler, &workspace.part_path(&name).expect("it is a name"))?;
        let flaw = match unit.standing() {
            Standing::Flagged(flaw) => Some(flaw.to_owned()),
            _ => None,
        };
        imported.parts.push(ImportedPart {
            name: name.clone(),
            display_name: component.name.clone(),
            flaw,
            is_unproved: checked.is_unproved(),
        });
        names.push(name);
    }
    for (stage, design) in &save.drafts {
        let is_known = builtin::is_in_game(stage);
        let what = format!("the draft of {stage}");
        let script = script(&what, is_known.then_some(stage), design, &names)?;
        let staged = batch.stage(&what, script, &design.board)?;
        let origin = staged.fingerprint.to_string();
        if known.drafts.contains(&origin) {
            imported.known += 1;
        } else {
            let name = file_name(stage, stage, design);
            let path =
                batch.add_draft(&name, staged, Statement::Meta(ORIGIN.to_owned(), origin))?;
            imported.drafts.push(batch.compiler.relative(&path));
        }
    }
    let mut changes = batch.into_changes();

    let mut progress = before.clone();
    save.best.iter().for_each(|(stage, &area)| progress.note(stage, area));
    for (key, &standing) in &save.achievements {
        let kept = progress.kept.entry(key.clone()).or_insert(standing);
        *kept = standing.min(*kept);
    }
    imported.is_progress_new = progress != before;
    if imported.is_progress_new {
        changes.push(progress.save_as_imported(workspace));
    }
    Ok(Planned { outcome: imported, changes })
}

/// What the workspace has already.
#[derive(Default)]
struct Known {
    /// The name of each sound part, by its id in the game and its fingerprint.
    parts: HashMap<(String, Fingerprint), String>,
    /// The fingerprints that the other boards have, or came with.
    drafts: HashSet<String>,
}

impl Known {
    /// Loads every board in a workspace, to see what it has.
    fn survey(workspace: &WorkspaceRoot, compiler: &mut Compiler<'_>) -> Result<Self, StoreError> {
        let (mut known, mut twins) = (Self::default(), HashMap::<Fingerprint, u32>::new());
        for path in workspace.boards(compiler.files())? {
            let unit = library::load(compiler, &path)?;
            let fingerprint = compiler.fingerprint(&unit);
            match (workspace.part_name(&path), fingerprint, unit.standing()) {
                (Some(name), Some(fingerprint), Standing::Passed(_) | Standing::Flagged(_)) => {
                    let id = unit.meta(snapshot::ID).map(str::to_owned).unwrap_or_else(|| {
                        derived_id(
                            fingerprint,
                            *twins.entry(fingerprint).and_modify(|n| *n += 1).or_default(),
                        )
                    });
                    known.parts.insert((id, fingerprint), name);
                }
                _ => {
                    known.drafts.extend(fingerprint.map(|it| it.to_string()));
                    known.drafts.extend(unit.meta(ORIGIN).map(str::to_owned));
                }
            }
        }
        Ok(known)
    }
}

/// Chooses a file's name: `name` if the library allows it, or else `stem` and the size.
fn file_name(name: &str, stem: &str, design: &Design) -> String {
    if is_name(name) { name.to_owned() } else { sized_name(stem, design.board.size()) }
}

/// The statements of an imported board, which `what` names in an error.
///
/// `names` are those that the save's components have in the library.
fn script(
    what: &str,
    stage: Option<&str>,
    design: &Design,
    names: &[String],
) -> Result<Script, StoreError> {
    let is_known =
        |label: &String| design.parts.get(label).is_some_and(|&index| index < names.len());
    if !design.board.parts().all(|part| is_known(&part.label)) {
        return Err(StoreError::MissingComponent(what.to_owned()));
    }
    let pins = design.board.pins().iter().filter(|_| stage.is_none());
    let pins = pins.map(|pin| Statement::Port(pin.port.clone()));
    let parts = design.board.parts().map(|part| (&part.label, part.orientation));
    let parts = parts.collect::<BTreeMap<_, _>>().into_iter().map(|(label, orientation)| {
        let source = Reference::Name(names[design.parts[label]].clone());
        Statement::Part { label: label.clone(), source, orientation }
    });
    let stage = stage.map(|id| Statement::Stage(Reference::Name(id.to_owned())));
    Ok(Script::new(stage.into_iter().chain(pins).chain(parts).map(Item::from)))
}
