//! Freezes a board that passes, and the live parts inside it.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use relayc_board::Fingerprint;
use relayc_diagnostic::FileId;
use relayc_grade::Effort;
use relayc_syntax::{Reference, Script, Statement};

use super::{Batch, Standing, is_name, require_name, snapshot};
use crate::{Checked, Compiled, Compiler, FileError, Planned, StoreError, Unit, WorkspaceRoot};

/// What registering a board adds to the library.
#[derive(Clone, Debug)]
pub struct Registered {
    /// The new part's name.
    pub name: String,
    /// Each live part's file, and the name that it was frozen under.
    pub frozen: Vec<(String, String)>,
    /// A part that was already there with the same layout.
    pub twin: Option<String>,
}

/// Plans to store a board that passes as a part, with a snapshot of each live part inside it.
///
/// `checked` is the board's full grading, by this compiler. With no `name`, one is chosen.
pub fn register(
    workspace: &WorkspaceRoot,
    compiler: &mut Compiler<'_>,
    checked: &Checked,
    name: Option<&str>,
) -> Result<Planned<Registered>, StoreError> {
    name.map(require_name).transpose()?;
    if !checked.passes() || checked.compiled.unit.board().is_none() {
        let Compiled { name: board, diagnostics, .. } = checked.compiled.clone();
        return Err(match checked.is_unproved() {
            true => StoreError::Unproved { board, diagnostics },
            false => StoreError::DoesNotPass { board, diagnostics },
        });
    }
    let mut stored = HashMap::new();
    for entry in super::entries(workspace, compiler)? {
        if matches!(entry.unit.standing(), Standing::Passed(_) | Standing::Flagged(_)) {
            let fingerprint = compiler.fingerprint(&entry.unit).expect("it has a board");
            stored.entry(fingerprint).or_insert(entry.name);
        }
    }
    let batch = Batch::new(workspace, compiler);
    let mut freezer =
        Freezer { workspace, batch, stored, names: HashMap::new(), frozen: Vec::new() };
    let (name, twin) = freezer.freeze(&checked.compiled.unit, Some((checked, name)))?;
    let outcome = Registered { name, frozen: freezer.frozen, twin };
    Ok(Planned { outcome, changes: freezer.batch.into_changes() })
}

/// The walk that turns a board and its live parts into snapshots.
struct Freezer<'a, 'files> {
    workspace: &'a WorkspaceRoot,
    batch: Batch<'a, 'files>,
    /// The name in the library of each layout that is there.
    stored: HashMap<Fingerprint, String>,
    /// The name in the library of each file that has been dealt with.
    names: HashMap<FileId, String>,
    frozen: Vec<(String, String)>,
}

impl Freezer<'_, '_> {
    /// Adds a snapshot of a board, and returns its name and that of any older part with its layout.
    ///
    /// `own` is the grading and the wanted name of the board being registered, which always gets a
    /// new file. A part inside it reuses an older part if it can.
    fn freeze(
        &mut self,
        unit: &Unit,
        own: Option<(&Checked, Option<&str>)>,
    ) -> Result<(String, Option<String>), StoreError> {
        let file = self.batch.compiler.sources()[unit.file].name.clone();
        if unit.is_lossy {
            return Err(StoreError::Lossy(file));
        }
        let (script, board) = (self.frozen_script(unit)?, unit.board().expect("it compiles"));
        let staged = self.batch.stage(&file, script, board)?;
        let (fingerprint, twin) =
            (staged.fingerprint, self.stored.get(&staged.fingerprint).cloned());
        let name = match (own, &twin) {
            (None, Some(twin)) => return Ok((twin.clone(), None)),
            (Some((checked, name)), _) => self.batch.add_part(
                &name.map_or_else(|| default_name(unit), str::to_owned),
                staged,
                checked,
            )?,
            (None, None) => {
                let compiled = self
                    .batch
                    .compiler
                    .compile(&unit.path)
                    .map_err(FileError::of("read", &unit.path))?;
                let name = self.batch.add_part(
                    &default_name(unit),
                    staged,
                    &compiled.check(Effort::Full),
                )?;
                self.frozen.push((file, name.clone()));
                name
            }
        };
        self.stored.entry(fingerprint).or_insert_with(|| name.clone());
        Ok((name, twin))
    }

    /// The name in the library of a part, which is frozen first if it is live.
    fn part_name(&mut self, part: &Unit) -> Result<String, StoreError> {
        if let Some(name) = self.workspace.part_name(&part.path).filter(|_| part.is_snapshot()) {
            return Ok(name);
        }
        if !self.names.contains_key(&part.file) {
            let (name, _) = self.freeze(part, None)?;
            self.names.insert(part.file, name);
        }
        Ok(self.names[&part.file].clone())
    }

    /// The unit's script, naming nothing that could change.
    fn frozen_script(&mut self, unit: &Unit) -> Result<Script, StoreError> {
        let board = unit.board().expect("it compiles");
        let placed: HashSet<&str> = board.parts().map(|part| &*part.label).collect();
        let mut script = unit.script.clone();
        script.remove(|statement| match statement {
            Statement::Meta(..) => statement.as_net().is_none(),
            Statement::Stage(Reference::Path(_)) => true,
            Statement::Part { label, .. } => !placed.contains(&**label),
            _ => false,
        });
        if let Some(name) = stage_file_name(unit) {
            script.declare(board.pins().iter().map(|pin| Statement::Port(pin.port.clone())));
            script.declare([Statement::Meta(snapshot::STAGE.to_owned(), name)]);
        }
        for statement in script.statements_mut() {
            if let Statement::Part { label, source, .. } = statement {
                *source = Reference::Name(self.part_name(&unit.parts[&*label])?);
            }
        }
        Ok(script)
    }
}

/// The id of the user's own stage, or else the name of its file.
fn stage_file_name(unit: &Unit) -> Option<String> {
    let Reference::Path(path) = &unit.header.stage.as_ref()?.value else { return None };
    let stem = Path::new(path).file_stem()?.to_string_lossy();
    Some(unit.stage.as_ref()?.id().unwrap_or(&stem).to_owned())
}

/// A name for a new part, from its stage or its file, and its size.
fn default_name(unit: &Unit) -> String {
    let stem = unit.path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let stem =
        unit.built_in_stage().map(str::to_owned).or_else(|| stage_file_name(unit)).unwrap_or(stem);
    sized_name(&stem, unit.board().expect("it compiles").size())
}

/// Makes a valid name such as `xor-3x3` from any text and a size.
pub(crate) fn sized_name(text: &str, size: relayc_board::Size) -> String {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let name = format!("{}-{}x{}", words.collect::<Vec<_>>().join("-"), size.width, size.height);
    if is_name(&name) { name } else { sized_name("part", size) }
}
