//! Keeps a board's `part` lines true of its boxes.
//!
//! A line gives one label one orientation. So a box that is turned differently from its fellows
//! needs a label of its own, and so does one that becomes too narrow for its label.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use indexmap::IndexMap;
use relayc_board::{Board, Cell, Labels, Orientation, Part, Piece, Size};
use relayc_syntax::{LabelTooLong, Reference, Script, Statement};

use super::Block;
use crate::{EditError, FormatError, Unit};

/// The file of a part, and how the board that holds it names that file.
#[derive(Clone, Debug)]
pub(super) struct PartSource {
    pub(super) reference: Reference,
    pub(super) file: Arc<Unit>,
}

impl PartSource {
    /// The source of each label that a unit declares.
    pub(super) fn all(unit: &Unit) -> BTreeMap<String, Self> {
        let sources = unit.header.parts.iter().filter_map(|line| {
            let file = Arc::clone(unit.parts.get(&line.label.value)?);
            Some((line.label.value.clone(), Self { reference: line.source.value.clone(), file }))
        });
        sources.collect()
    }

    /// Whether two sources are one file.
    fn is(&self, other: &Self) -> bool {
        self.file.path == other.file.path
    }
}

/// Whether a label fits in a box of this size.
pub(super) fn fits(label: &str, size: Size) -> bool {
    label.len() <= 4 * size.width as usize - 3
}

/// What one `part` line says of its label.
#[derive(Clone)]
struct Line {
    source: PartSource,
    orientation: Orientation,
}

/// The `part` lines of a board that is being edited, by label.
pub(super) struct PartLines {
    lines: IndexMap<String, Line>,
    /// The labels whose lines stay even if no box has them.
    kept: HashSet<String>,
}

impl PartLines {
    /// The lines of a unit. One that is no longer used will be dropped, unless `keeps_all`.
    pub(super) fn of(unit: &Unit, board: &Board, keeps_all: bool) -> Self {
        let mut sources = PartSource::all(unit);
        let lines = unit.header.parts.iter().filter_map(|line| {
            let (label, source) = sources.remove_entry(&line.label.value)?;
            Some((label, Line { source, orientation: line.orientation }))
        });
        let lines: IndexMap<String, Line> = lines.collect();
        let placed = placed_labels(board);
        let kept = lines.keys().filter(|label| keeps_all || !placed.contains(*label));
        Self { kept: kept.cloned().collect(), lines }
    }

    /// Has every line be dropped that no box uses.
    pub(super) fn only_placed(self) -> Self {
        Self { kept: HashSet::new(), ..self }
    }

    /// Turns every line with the whole board.
    pub(super) fn orient(&mut self, by: Orientation) {
        self.lines.values_mut().for_each(|line| line.orientation = line.orientation.then(by));
    }

    /// Adds the lines that a block needs. Returns its pieces, with other labels where its own
    /// stand for something else here.
    pub(super) fn adopt(&mut self, block: &Block) -> Result<Board, EditError> {
        let mut board = block.board.clone();
        for (label, source) in &block.sources {
            let boxes = corners(&block.board, |part| part.label == *label);
            let Some(first) = boxes.first().and_then(|&at| part_at(&block.board, at)) else {
                continue;
            };
            let own = match self.lines.get(label) {
                Some(line) if line.source.is(source) => continue,
                Some(_) => self.fresh(label, first)?,
                None => label.clone(),
            };
            self.lines.insert(
                own.clone(),
                Line { source: source.clone(), orientation: first.orientation },
            );
            relabel(&mut board, &boxes, &own);
        }
        Ok(board)
    }

    /// Gives the user's own label to the boxes on some cells, which must hold one part.
    pub(super) fn label(
        &mut self,
        board: &mut Board,
        cells: &[Cell],
        label: &str,
    ) -> Result<(), EditError> {
        for &cell in cells {
            let placed = board.size().contains(cell).then(|| board.piece_at(cell)).flatten();
            let (at, part) =
                placed.and_then(|it| Some((it.at, it.part()?))).ok_or(EditError::NoBox(cell))?;
            if !fits(label, size_of(part)) {
                return Err(FormatError::Label(LabelTooLong(label.to_owned())).into());
            }
            let own = self.lines[&part.label].clone();
            if !self.lines.entry(label.to_owned()).or_insert(own.clone()).source.is(&own.source) {
                return Err(EditError::LabelTaken(label.to_owned()));
            }
            relabel(board, &[at], label);
        }
        Ok(())
    }

    /// Passes a label that no box has any more to the boxes that took their place, if both parts
    /// solve one stage.
    pub(super) fn hand_down(&mut self, board: &mut Board, old: &str, new: &str) {
        let stage = |label: &str| self.lines[label].source.file.recorded_stage();
        if stage(old).is_some() && stage(old) == stage(new) && !placed_labels(board).contains(old) {
            self.rename(board, new, old);
        }
    }

    /// Gives each box a label whose line has its orientation, and writes the lines into a script.
    pub(super) fn settle(
        mut self,
        board: &mut Board,
        script: &mut Script,
    ) -> Result<(), EditError> {
        let strays = corners(board, |part| !self.suits(&part.label, part));
        for at in strays {
            let part = part_at(board, at).expect("only labels have changed").clone();
            let label = self.label_for(&part, board)?;
            relabel(board, &[at], &label);
        }
        let bases: BTreeMap<String, String> =
            board.parts().map(|part| (self.base(part).to_owned(), part.label.clone())).collect();
        let placed = placed_labels(board);
        for (base, heir) in bases {
            if !placed.contains(&base) && !self.kept.contains(&base) {
                self.rename(board, &heir, &base);
            }
        }
        self.write(&placed_labels(board), script);
        Ok(())
    }

    /// Whether a label's line has a part's orientation, and the label fits its box.
    fn suits(&self, label: &str, part: &Part) -> bool {
        self.lines[label].orientation == part.orientation && fits(label, size_of(part))
    }

    /// The label under which a box is counted.
    fn base<'a>(&self, part: &'a Part) -> &'a str {
        let is_same = |line: &Line| line.source.is(&self.lines[&part.label].source);
        let base = part.base_label();
        if self.lines.get(base).is_some_and(is_same) { base } else { &part.label }
    }

    /// Finds or makes a line for a box that its own line does not suit.
    fn label_for(&mut self, part: &Part, board: &Board) -> Result<String, EditError> {
        let (base, source) = (self.base(part), self.lines[&part.label].source.clone());
        let numbered = || (2..).map(|number| format!("{base}_{number}"));
        let has_room = fits(&format!("{base}_2"), size_of(part));
        let is_fellow = |label: &str| label == base || numbered().take(8).any(|it| it == label);
        let mut alike =
            self.lines.iter().filter(|it| it.1.source.is(&source) && self.suits(it.0, part));
        let is_needed = board.parts().any(|it| it.label == part.label && self.suits(&it.label, it));
        let may_turn =
            !is_needed && !self.kept.contains(&part.label) && fits(&part.label, size_of(part));
        let label = match alike.find(|(label, _)| is_fellow(label) || !has_room && !may_turn) {
            Some((label, _)) => label.clone(),
            None if may_turn => part.label.clone(),
            None => match numbered().find(|label| !self.lines.contains_key(label)) {
                Some(label) if fits(&label, size_of(part)) => label,
                _ => self.fresh(base, part)?,
            },
        };
        self.lines
            .entry(label.clone())
            .or_insert(Line { source, orientation: part.orientation })
            .orientation = part.orientation;
        Ok(label)
    }

    /// A label that no line has, which recalls a name and fits a part's box.
    fn fresh(&self, name: &str, part: &Part) -> Result<String, EditError> {
        let mut taken: Labels = self.lines.keys().cloned().collect();
        taken.fresh(name, size_of(part).width).ok_or(EditError::NoLabel)
    }

    /// Moves a line and its boxes to a label that no box has.
    fn rename(&mut self, board: &mut Board, from: &str, to: &str) {
        self.lines[to] = self.lines[from].clone();
        relabel(board, &corners(board, |part| part.label == from), to);
    }

    /// Changes, drops and adds a script's `part` lines.
    fn write(mut self, placed: &HashSet<String>, script: &mut Script) {
        self.lines.retain(|label, _| placed.contains(label) || self.kept.contains(label));
        script.remove(
            |it| matches!(it, Statement::Part { label, .. } if !self.lines.contains_key(label)),
        );
        let statement = |(label, Line { source, orientation })| Statement::Part {
            label,
            source: source.reference,
            orientation,
        };
        for old in script.statements_mut() {
            if let Statement::Part { label, .. } = old {
                *old =
                    statement(self.lines.shift_remove_entry(label).expect("the others are gone"));
            }
        }
        script.declare(self.lines.into_iter().map(statement));
    }
}

/// The size of a part's box.
fn size_of(part: &Part) -> Size {
    part.orientation.size(part.board.size())
}

/// The part on a cell.
fn part_at(board: &Board, cell: Cell) -> Option<&Part> {
    board.piece_at(cell)?.part()
}

/// The labels that a board's boxes have.
fn placed_labels(board: &Board) -> HashSet<String> {
    board.parts().map(|part| part.label.clone()).collect()
}

/// The corners of some boxes, in reading order.
fn corners(board: &Board, is_wanted: impl Fn(&Part) -> bool) -> Vec<Cell> {
    let boxes = board.pieces().iter().filter(|placed| placed.part().is_some_and(&is_wanted));
    let mut corners: Vec<Cell> = boxes.map(|placed| placed.at).collect();
    corners.sort();
    corners
}

/// Gives a label to the boxes with these corners.
fn relabel(board: &mut Board, corners: &[Cell], label: &str) {
    for &at in corners {
        let Some(part) = part_at(board, at).cloned() else { continue };
        board.remove(at);
        let piece = Piece::Part(Arc::new(Part { label: label.to_owned(), ..part }));
        board.place(at, piece).expect("it takes the same cells");
    }
}
