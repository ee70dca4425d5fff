//! One board file, compiled.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use relayc_board::{Board, Cell, Labels, Orientation, Part};
use relayc_diagnostic::{Diagnostic, FileId};
use relayc_stage::{Stage, builtin};
use relayc_syntax::{Drawing, Header, Reference, Script};

use crate::Original;
use crate::files::built_in;

/// A compilation unit: one board's file, parsed, with the stage and parts that it names.
#[derive(Clone, Debug, Default)]
pub struct Unit {
    /// The id of its text in the compiler's sources.
    pub file: FileId,
    /// Its canonical path, as [`Files::locate`](crate::Files::locate) gives it.
    pub path: PathBuf,
    /// Its statements and comments, from which it can be printed again.
    pub script: Script,
    /// What its statements declare, with their spans.
    pub header: Header,
    /// The stage that it names, if that could be loaded.
    pub stage: Option<Arc<Stage>>,
    /// The file of that stage.
    pub(crate) stage_path: Option<PathBuf>,
    /// The board, unless an error left some of it unknown.
    pub drawing: Option<Drawing>,
    /// Its parts by label: those whose files could be read, whatever was in them.
    pub parts: BTreeMap<String, Arc<Unit>>,
    /// The errors and warnings of this file and its stage file.
    pub(crate) diagnostics: Vec<Diagnostic>,
    /// Whether some of its bytes were not UTF-8.
    pub(crate) is_lossy: bool,
    /// Whether its first line ends in CRLF.
    pub(crate) is_crlf: bool,
    /// The relays that it comes to, if it is a netlist and not a board.
    pub(crate) circuit: Option<relayc_synth::Circuit>,
    /// What `circuit` was built from, while that is only the initial circuit, which a grading may
    /// replace.
    pub(crate) pending_synthesis: Option<Arc<crate::make::PendingSynthesis>>,
    /// Its groups, if it answers a Karnaugh puzzle and is no board.
    pub(crate) cover: Option<crate::karnaugh::Cover>,
    pub(crate) original: Original,
    /// How deep its parts are nested: 0 if it has none.
    pub(crate) depth: usize,
}

impl Unit {
    /// The groups of pins that its stage reads as numbers.
    pub fn groups(&self) -> &[relayc_board::Signal] {
        self.stage.as_deref().map_or(&[], Stage::groups)
    }

    /// Its map and the groups that could be read, if it answers a Karnaugh puzzle.
    pub fn cover(&self) -> Option<&crate::karnaugh::Cover> {
        self.cover.as_ref()
    }

    /// Its file as it was read, through which it can be rewritten.
    pub fn original(&self) -> &Original {
        &self.original
    }

    /// The path of its stage's file, if the stage could be read.
    pub fn stage_path(&self) -> Option<&Path> {
        self.stage_path.as_deref()
    }

    /// Its board, unless an error left some of that unknown.
    pub fn board(&self) -> Option<&Arc<Board>> {
        self.drawing.as_ref().map(|drawing| &drawing.board)
    }

    /// A built-in stage's id, or a stage file's path as it is written.
    pub fn stage_name(&self) -> Option<String> {
        self.header.stage.as_ref().map(|stage| match &stage.value {
            Reference::Name(id) => id.to_lowercase(),
            Reference::Path(path) => path.clone(),
        })
    }

    /// The name of its stage, if that is built in.
    pub fn built_in_stage(&self) -> Option<&str> {
        Some(&built_in::stage(self.stage_path.as_ref()?)?.name)
    }

    /// The name of its stage, if the browser game has that.
    pub(crate) fn game_stage(&self) -> Option<&str> {
        self.built_in_stage().filter(|name| builtin::is_in_game(name))
    }

    /// A label for its box that recalls what it is, and is not taken.
    pub fn label_among(&self, mut taken: Labels, orientation: Orientation) -> Option<String> {
        let name = self.path.file_stem().unwrap_or_default().to_string_lossy();
        taken.fresh(&name, orientation.size(self.board()?.size()).width)
    }

    /// The part of each `part` line that could be loaded, whether or not it is placed.
    pub fn declared_parts(&self) -> Vec<Part> {
        let parts = self.header.parts.iter().filter_map(|line| {
            let (label, orientation) = (line.label.value.clone(), line.orientation);
            Some(Part { board: Arc::clone(self.parts.get(&label)?.board()?), label, orientation })
        });
        parts.collect()
    }

    /// Whether it has an empty slot, or one of its parts has.
    pub fn is_unfilled(&self) -> bool {
        self.errors().any(|found| found.code == relayc_syntax::codes::SLOT)
    }

    /// The errors of its own file, its stage file and its parts.
    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        let all = self.with_parts().into_iter().flat_map(|unit| &unit.diagnostics);
        all.filter(|found| found.is_error())
    }

    /// This unit and every part within it, each once, and each after the parts that it holds.
    pub fn with_parts(&self) -> Vec<&Self> {
        fn visit<'a>(unit: &'a Unit, seen: &mut HashSet<FileId>, found: &mut Vec<&'a Unit>) {
            if seen.insert(unit.file) {
                unit.parts.values().for_each(|part| visit(part, seen, found));
                found.push(unit);
            }
        }
        let mut found = Vec::new();
        visit(self, &mut HashSet::new(), &mut found);
        found
    }

    /// Follows a cell down through the parts that cover it. Returns their names, and the
    /// innermost unit with its own cell.
    pub(crate) fn innermost(&self, mut cell: Cell) -> (Vec<String>, &Self, Cell) {
        let (mut labels, mut unit) = (Vec::new(), self);
        while let Some((part, inner)) = unit.board().and_then(|board| board.part_under(cell)) {
            labels.extend(unit.board().and_then(|board| board.instance_name(cell)));
            (unit, cell) = (&unit.parts[&part.label], inner);
        }
        (labels, unit, cell)
    }
}
