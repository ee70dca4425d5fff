//! Boards become a save's components and drafts.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use relayc_board::{Fingerprint, Piece};
use relayc_diagnostic::FileId;
use relayc_grade::Effort;
use relayc_save::{Component, Design, Save, Standing as Kept};

use crate::library::{Standing, snapshot};
use crate::{Compiler, FileError, Progress, Role, StoreError, Unit, WorkspaceRoot, codes};

/// A date for boards that have none, so that the same boards always give the same save.
const UNDATED: &str = "1970-01-01T00:00:00.000Z";

/// Makes a save of a workspace's library, drafts, other boards and progress.
///
/// The game has no slots, so a board with an empty one is left out.
pub fn export_workspace(
    workspace: &WorkspaceRoot,
    compiler: &mut Compiler<'_>,
) -> Result<Save, StoreError> {
    let progress = Progress::gather(workspace, compiler, &crate::Pack::of_game(), &|_| {})?;
    let mut boards = Vec::new();
    for path in workspace.boards(compiler.files())? {
        let unit = crate::library::load(compiler, &path)?;
        if unit.is_unfilled() || unit.cover().is_some() {
            continue;
        }
        let role = workspace.role(&path, unit.is_snapshot());
        let order = (
            role != Role::Part,
            unit.meta(snapshot::CREATED).map(str::to_owned),
            path.with_extension(""),
        );
        boards.push((order, role, compiler.relative(&path)));
    }
    // Parts go first, so that a board that has been registered is not exported again. They
    // keep the game's order, and `x` comes before `x-2`, so that an import names them as before.
    boards.sort_by(|a, b| a.0.cmp(&b.0));
    let mut exporter = Exporter::new(compiler);
    boards.iter().try_for_each(|(_, role, path)| exporter.add(path, Some(*role)))?;
    Ok(exporter.finish(&progress))
}

/// Makes a save of some boards and the parts in them, with the progress that they show.
pub fn export_files(compiler: &mut Compiler<'_>, files: &[PathBuf]) -> Result<Save, StoreError> {
    let mut exporter = Exporter::new(compiler);
    files.iter().try_for_each(|path| exporter.add(path, None))?;
    let progress = std::mem::take(&mut exporter.progress);
    Ok(exporter.finish(&progress))
}

/// Derives a component's id from its layout, in the form of a random UUID as the game's ids are.
/// `twin` tells equal boards apart.
pub(super) fn derived_id(fingerprint: Fingerprint, twin: u32) -> String {
    uuid::Builder::from_random_bytes(fingerprint.with(&format!("id {twin}")).0)
        .into_uuid()
        .to_string()
}

/// A save that is being put together.
struct Exporter<'a, 'files> {
    compiler: &'a mut Compiler<'files>,
    save: Save,
    /// The index among the save's components of each file that has been added.
    by_file: HashMap<FileId, usize>,
    by_fingerprint: HashMap<Fingerprint, usize>,
    ids: HashSet<String>,
    /// The board that is each stage's draft.
    drafted: HashMap<String, (FileId, String)>,
    progress: Progress,
}

impl<'a, 'files> Exporter<'a, 'files> {
    fn new(compiler: &'a mut Compiler<'files>) -> Self {
        Self {
            compiler,
            save: Save::default(),
            by_file: HashMap::new(),
            by_fingerprint: HashMap::new(),
            ids: HashSet::new(),
            drafted: HashMap::new(),
            progress: Progress::default(),
        }
    }

    /// Adds a board as a component or a draft. One that the user named has no role.
    fn add(&mut self, path: &Path, role: Option<Role>) -> Result<(), StoreError> {
        let unit = self.compiler.load(path).map_err(FileError::of("read", path))?;
        let name = path.to_string_lossy().into_owned();
        let is_changed = unit.errors().any(|it| it.code == codes::SNAPSHOT_CHANGED);
        let board = unit.board().filter(|_| !is_changed && !unit.is_unfilled());
        let Some(area) = board.map(|board| board.size().area()) else {
            let diagnostics = unit.errors().cloned().collect();
            return Err(StoreError::Unexportable { board: name, diagnostics });
        };
        if let Some(stage) = unit.game_stage().filter(|_| role != Some(Role::Part)) {
            let mut compile = || self.compiler.compile(path).map_err(FileError::of("read", path));
            if role == Some(Role::Draft) || !compile()?.check(Effort::Full).passes() {
                return self.draft(&unit, stage, name);
            }
            self.progress.note(stage, area);
        }
        self.component(&unit, role == Some(Role::Live));
        Ok(())
    }

    /// Makes a board the draft of its stage, unless another is.
    fn draft(&mut self, unit: &Unit, stage: &str, name: String) -> Result<(), StoreError> {
        match self.drafted.insert(stage.to_owned(), (unit.file, name.clone())) {
            Some((other, first)) if other != unit.file => {
                Err(StoreError::TwoDrafts { stage: stage.to_owned(), first, second: name })
            }
            _ => {
                let design = self.design(unit);
                self.save.drafts.insert(stage.to_owned(), design);
                Ok(())
            }
        }
    }

    /// Adds a board as a component, once, and returns its index.
    ///
    /// With `may_use_twin`, a component that has the same layout stands for it.
    fn component(&mut self, unit: &Unit, may_use_twin: bool) -> usize {
        let fingerprint = self.compiler.fingerprint(unit).expect("it has a board");
        let twin = self.by_fingerprint.get(&fingerprint).filter(|_| may_use_twin);
        if let Some(&index) = self.by_file.get(&unit.file).or(twin) {
            return index;
        }
        let design = self.design(unit);
        let mut ids = unit
            .meta(snapshot::ID)
            .map(str::to_owned)
            .into_iter()
            .chain((0..).map(|twin| derived_id(fingerprint, twin)));
        let index = self.save.components.len();
        self.save.components.push(Component {
            id: ids.find(|id| self.ids.insert(id.clone())).expect("numbers never run out"),
            name: display_name(unit),
            stage: unit.game_stage().map(str::to_owned),
            created: unit.meta(snapshot::CREATED).unwrap_or(UNDATED).to_owned(),
            design,
        });
        self.by_file.insert(unit.file, index);
        self.by_fingerprint.entry(fingerprint).or_insert(index);
        index
    }

    /// A board as the save holds it. Its parts are added as components.
    fn design(&mut self, unit: &Unit) -> Design {
        let (board, mut parts) = (unit.board().expect("it has a board").clone(), BTreeMap::new());
        for placed in board.pieces() {
            if let Piece::Part(part) = &placed.piece {
                let inner = &unit.parts[&part.label];
                parts.insert(part.label.clone(), self.component(inner, !inner.is_snapshot()));
            }
        }
        Design { board, parts }
    }

    /// Adds the bests and achievements, and gives the save.
    fn finish(mut self, progress: &Progress) -> Save {
        let earned = progress.achievements().map(|it| (it.key.clone(), Kept::Pending));
        self.save.achievements = earned.chain(progress.kept.clone()).collect();
        Save { best: progress.areas(), ..self.save }
    }
}

/// The name to show in the game. A board outside the library is named as the game would name it.
fn display_name(unit: &Unit) -> String {
    let stem = unit.path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let title = unit.game_stage().and(unit.stage.as_ref()).and_then(|stage| stage.title());
    match (unit.display_name(), title.zip(unit.board())) {
        (Some(name), _) => name.to_owned(),
        (None, Some((title, board))) if unit.standing() == Standing::NotASnapshot => {
            format!("{title} {}", board.size())
        }
        (None, _) => stem,
    }
}
