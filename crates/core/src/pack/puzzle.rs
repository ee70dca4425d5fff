//! Loads the starter of a puzzle, and tries its palette on a board.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use relayc_board::{Board, Cell};
use relayc_diagnostic::{Diagnostic, Sources};
use relayc_puzzle::{Setup, Unsound};
use relayc_stage::Stage;
use relayc_stage::puzzle::Task;
use relayc_syntax::codes::SLOT;

use crate::edit::format::reprint;
use crate::{Compiled, Compiler, Unit, codes};

/// Why a puzzle cannot be played, with any errors that say more.
pub(crate) type Flaw = (String, Vec<Diagnostic>);

/// One of the two boards that come with a puzzle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Starter,
    Reference,
}

impl Role {
    /// The board's path or its text, as a stage's file has it.
    pub(crate) fn written(self, stage: &Stage) -> Option<&str> {
        [&stage.puzzle().starter, &stage.puzzle().reference][self as usize].as_deref()
    }
}

impl std::fmt::Display for Role {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(["starter", "reference"][*self as usize])
    }
}

impl Compiler<'_> {
    /// The path of a board that a stage's file gives. One that is written out there gets a path of its own,
    /// and keeps the numbers of its lines.
    pub(crate) fn authors_board(
        &mut self,
        stage: &Stage,
        stage_path: &Path,
        role: Role,
    ) -> Option<PathBuf> {
        let written = role.written(stage)?;
        if !written.contains('\n') {
            return Some(self.relative(&stage_path.with_file_name("").join(written)));
        }
        let name = stage_path.file_name().unwrap_or_default().to_string_lossy();
        let path = self.relative(&stage_path.with_file_name(format!("{name} ({role})")));
        let above = "\n".repeat(stage.board_lines()[role as usize]);
        self.supply_once(&path, || format!("stage \"{name}\"{above}{written}"));
        Some(path)
    }

    /// A stage's starter, if it names one. It has a board, with the stage's pins.
    pub(crate) fn load_starter(
        &mut self,
        stage: &Stage,
        path: &Path,
    ) -> Result<Option<Arc<Unit>>, Flaw> {
        let Some(path) = self.authors_board(stage, path, Role::Starter) else { return Ok(None) };
        let flaw = |what: &dyn std::fmt::Display, errors| {
            (format!("its starter {} {what}", path.display()), errors)
        };
        let unit = self
            .load(&path)
            .and_then(|it| self.named(it))
            .map_err(|why| flaw(&format!("cannot be read: {why}"), Vec::new()))?;
        match unit.board() {
            None => Err(flaw(
                &"has errors",
                unit.errors().filter(|it| it.code != SLOT).cloned().collect(),
            )),
            Some(board) if board.pins().iter().map(|pin| &pin.port).ne(stage.ports()) => {
                Err(flaw(&"does not have the stage's pins", Vec::new()))
            }
            Some(_) => Ok(Some(unit)),
        }
    }

    /// Loads the starter and the rules that hold a board to it. A stage with none gives `None`.
    pub(crate) fn load_setup(&mut self, stage: &Stage, path: &Path) -> Result<Option<Setup>, Flaw> {
        let task = &stage.puzzle().task;
        let is_free = *task == Task::Draw && (stage.restriction().is_none() || stage.is_karnaugh());
        let starter = if is_free { None } else { self.load_starter(stage, path)? };
        let Some((unit, board)) = starter.as_ref().and_then(|unit| Some((unit, unit.board()?)))
        else {
            return Ok(None);
        };
        let explain = |unsound| match unsound {
            Unsound::NoSlots => "its starter has no `?` to fill".to_owned(),
            Unsound::StraySlot(at) => {
                format!("its starter has a `?` at {at}, and it has no palette")
            }
            Unsound::NothingFits(at) => format!("nothing in its palette fits the slot at {at}"),
            Unsound::UnknownPart(stock) => {
                format!("its palette has `{0}`, and its starter has no line `part {0}`", stock.name)
            }
        };
        let setup =
            Setup::restricted(Arc::clone(board), task, stage.restriction(), &unit.declared_parts());
        setup.map(Some).map_err(|unsound| (explain(unsound), Vec::new()))
    }

    /// Loads the rules of a board's puzzle, with any flaw in them as an error on its `stage` line.
    pub(crate) fn setup(&mut self, unit: &Unit) -> Result<Option<Arc<Setup>>, Vec<Diagnostic>> {
        let (Some(stage), Some(path), Some(line)) =
            (&unit.stage, &unit.stage_path, &unit.header.stage)
        else {
            return Ok(None);
        };
        self.load_setup(stage, path).map(|setup| setup.map(Arc::new)).map_err(|(why, errors)| {
            let error =
                Diagnostic::new(codes::UNSOUND_PUZZLE, format!("this puzzle is broken: {why}"))
                    .label(line.span, "the fault is in the puzzle, and not in this board");
            [vec![error], errors].concat()
        })
    }
}

impl Compiled {
    /// A copy that has a netlist even if some slots are empty, so long as nothing else is wrong.
    /// An empty slot conducts nothing.
    #[must_use]
    pub fn despite_slots(&self) -> Self {
        let is_sound = self.diagnostics.iter().all(|found| !found.is_error() || found.code == SLOT);
        let lowered = || relayc_sim::lower(self.unit.board().filter(|_| is_sound)?).ok();
        Self { netlist: self.netlist.clone().or_else(lowered), ..self.clone() }
    }

    /// Its text, with the palette's next piece in a slot. Fails with the reason why not.
    pub fn cycled(&self, slot: Cell, _sources: &Sources) -> Result<String, String> {
        let cycle = |(setup, board): (&Arc<Setup>, &Arc<Board>)| setup.cycled(board, slot);
        let board = self.setup.as_ref().zip(self.unit.board()).and_then(cycle);
        let board = board.ok_or("the board has changed outside its slots")?;
        reprint(&self.unit, &self.unit.script, &board).map_err(|why| why.to_string())
    }
}
