//! Finds the columns and lines that cells sit on, and reports the marks that are off them.
//!
//! Nothing in the text says where the grid starts, so the marks vote and the minority is wrong.

use relayc_board::{RelayKind, Side, Width};
use relayc_diagnostic::words::counted;
use relayc_diagnostic::{Diagnostic, MAX_SHOWN, Span};

use super::canvas::{Canvas, Glyph, Position};
use super::lines::EXTENT;
use super::{COLUMNS_APART, LINES_APART};
use crate::codes;
use crate::report::PassReport;

/// The places where a cell can be, given by any one of them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lattice(Position);

impl Lattice {
    /// Whether a row of the canvas is a line of cells, and not one between them.
    pub(super) fn has_row(self, row: i32) -> bool {
        (row - self.0.row) % LINES_APART == 0
    }

    /// How far right of a column of cells this is: -1, 0, 1, or 2 for halfway.
    pub(super) fn offset(self, column: i32) -> i32 {
        (column - self.0.column + 1).rem_euclid(COLUMNS_APART) - 1
    }
}

/// Finds the lattice, and reports and poisons whatever is off it.
pub(super) fn align(canvas: &mut Canvas, report: &mut PassReport) -> Lattice {
    let lattice = vote(canvas);
    check_columns(canvas, lattice, report);
    check_rows(canvas, lattice, report);
    lattice
}

/// Picks the lattice that most marks lie on, by a plurality vote for columns and another for rows.
pub(super) fn vote(canvas: &Canvas) -> Lattice {
    // What follows a typo in its line may have been pushed along by it, so it has no vote.
    let sound = |row| canvas.row(row).take_while(|(_, glyph)| !glyph.is_poisoned());
    let column_of = |(position, glyph)| cell_column(position, glyph);
    let columns = (0..canvas.height()).flat_map(sound).filter_map(column_of);
    let rows = canvas.glyphs().filter(|&(position, glyph)| {
        let above = || canvas.get(position.moved(Side::North, 1));
        glyph.is_mark() || glyph == Glyph::BoxOpen && above() != glyph && !above().is_poisoned()
    });
    let column = plurality(columns, COLUMNS_APART).or_else(|| canvas.glyphs().find_map(column_of));
    let row = plurality(rows.map(|(at, _)| at.row), LINES_APART);
    Lattice(Position { row: row.unwrap_or(0), column: column.unwrap_or(0) })
}

/// The column of the cell that a glyph belongs to, if it must line up with one.
pub(super) fn cell_column(position: Position, glyph: Glyph) -> Option<i32> {
    match glyph {
        Glyph::BoxOpen => Some(position.column + 1),
        Glyph::BoxClose => Some(position.column - 1),
        Glyph::Down(_) => Some(position.column),
        _ => glyph.is_mark().then_some(position.column),
    }
}

/// Finds the commonest remainder of some positions, modulo `period`. In a tie, it is the one seen
/// first.
fn plurality(positions: impl Iterator<Item = i32>, period: i32) -> Option<i32> {
    let mut votes: Vec<(i32, usize)> = Vec::new();
    for remainder in positions.map(|position| position.rem_euclid(period)) {
        match votes.iter_mut().find(|(candidate, _)| *candidate == remainder) {
            Some((_, count)) => *count += 1,
            None => votes.push((remainder, 1)),
        }
    }
    votes.iter().rev().max_by_key(|(_, count)| count).map(|&(remainder, _)| remainder)
}

/// A glyph that has to line up with a column of cells.
#[derive(Clone, Copy)]
struct Anchor {
    /// Where it is.
    position: Position,
    /// What it is.
    glyph: Glyph,
    /// The column of its cell.
    column: i32,
    /// How far right of the lattice that column is, as [`Lattice::offset`] gives it.
    offset: i32,
}

/// Glyphs that one typo pushed aside together: along a line, or down a column.
struct Shift {
    /// The glyph to report: the first of them, or the first mark to start a line of them.
    culprit: (Anchor, Span),
    /// How many glyphs moved.
    count: usize,
    /// Whether the typo was itself a bad character, which has had its error.
    is_explained: bool,
}

/// Reports and poisons the glyphs that are off the columns of cells, with one error for each
/// [`Shift`].
fn check_columns(canvas: &mut Canvas, lattice: Lattice, report: &mut PassReport) {
    let mut shifts: Vec<Shift> = Vec::new();
    // For each column, the last row in which it had a shifted glyph, and the shift.
    let mut above: Vec<Option<(i32, usize)>> = vec![None; EXTENT];
    for row in 0..canvas.height() {
        let anchors = canvas.row(row).filter_map(|(position, glyph)| {
            let column = cell_column(position, glyph)?;
            Some(Anchor { position, glyph, column, offset: lattice.offset(column) })
        });
        let anchors: Vec<Anchor> = anchors.collect();
        // Where the last glyph that is in its place stands. The typo lies after it.
        let mut sound_to = 0;
        for run in anchors.chunk_by(|a, b| (a.offset == 0) == (b.offset == 0)) {
            let (first, last) = (run[0], run[run.len() - 1]);
            if first.offset == 0 {
                sound_to = last.position.column;
                continue;
            }
            let continued = run
                .iter()
                .find_map(|at| above[at.position.column as usize].filter(|&(at, _)| at == row - 1));
            let index = continued.map_or(shifts.len(), |(_, shift)| shift);
            let culprit = (first, canvas.span_at(first.position));
            if index == shifts.len() {
                let mut before = sound_to..=first.position.column;
                let is_explained =
                    before.any(|column| canvas.get(Position { row, column }).is_poisoned());
                shifts.push(Shift { culprit, count: 0, is_explained });
            } else if first.glyph.is_mark() && !shifts[index].culprit.0.glyph.is_mark() {
                shifts[index].culprit = culprit;
            }
            shifts[index].count += run.len();
            run.iter().for_each(|at| above[at.position.column as usize] = Some((row, index)));
            poison_run(canvas, lattice, sound_to, run);
        }
        if shifts.iter().filter(|shift| !shift.is_explained).count() > MAX_SHOWN {
            break;
        }
    }
    shifts
        .iter()
        .filter(|shift| !shift.is_explained)
        .for_each(|shift| report.add(off_column(shift)));
}

/// Poisons a shifted run with the links on either side, and the strokes that lead up to it.
fn poison_run(canvas: &mut Canvas, lattice: Lattice, sound_to: i32, run: &[Anchor]) {
    let row = run[0].position.row;
    let meant = |at: &Anchor| if at.offset == 2 { at.column } else { at.column - at.offset };
    for position in (sound_to..run[0].position.column).map(|column| Position { row, column }) {
        if matches!(canvas.get(position), Glyph::Across(_)) {
            canvas.set(position, Glyph::Poisoned);
        }
    }
    let reach = COLUMNS_APART - 1;
    canvas.poison(row..=row, meant(&run[0]) - reach..=meant(&run[run.len() - 1]) + reach);
    for at in run.iter().filter(|at| at.glyph.is_mark() && at.offset != 2 && lattice.has_row(row)) {
        canvas.set(Position { row, column: meant(at) }, Glyph::PoisonedMark);
    }
}

/// The error for glyphs that are off their columns.
fn off_column(shift: &Shift) -> Diagnostic {
    let &Shift { culprit: (Anchor { glyph, offset, .. }, span), count, .. } = shift;
    let (problem, advice) = match offset {
        1 => ("one column too far right", "move it one column left"),
        -1 => ("one column too far left", "move it one column right"),
        _ => ("halfway between two columns of cells", "move it two columns"),
    };
    let advice = match count - 1 {
        0 => advice.to_owned(),
        others => format!("{advice}, with the {} that moved with it", counted(others, "other")),
    };
    Diagnostic::new(codes::OFF_GRID, format!("this {} is {problem}", name(glyph)))
        .label(span, advice)
        .help(match glyph {
            Glyph::BoxClose => {
                "a box has 1, 5, 9, … columns inside, and its label must fit in them"
            }
            _ => "cells sit 4 columns apart. Overwrite mode keeps a line in place as you type",
        })
}

/// Reports and poisons the marks that are between two lines of cells.
fn check_rows(canvas: &mut Canvas, lattice: Lattice, report: &mut PassReport) {
    let mut is_shifted = false;
    for row in 0..canvas.height() {
        let mut marks = canvas.row(row).filter(|(_, glyph)| glyph.is_mark());
        let Some((first, glyph)) = marks.next() else { continue };
        let last = marks.last().map_or(first, |(position, _)| position);
        if lattice.has_row(row) {
            is_shifted = false;
            continue;
        }
        // A line too many or too few shifts all the lines after it.
        if !std::mem::replace(&mut is_shifted, true) && glyph != Glyph::PoisonedMark {
            let message = format!("this {} is between two lines of cells", name(glyph));
            report.add(
                Diagnostic::new(codes::OFF_GRID, message)
                    .label(canvas.span_at(first), "one line too high or too low")
                    .help(
                        "cells sit 2 lines apart, with one line for links between, even if blank",
                    ),
            );
        }
        let reach = COLUMNS_APART - 1;
        canvas.poison(row - 1..=row + 1, first.column - reach..=last.column + reach);
    }
}

/// What a message calls a glyph.
fn name(glyph: Glyph) -> &'static str {
    match glyph {
        Glyph::Dot => "`.`",
        Glyph::Joint(Width::Single) => "`+`",
        Glyph::Joint(Width::Bus) => "`#`",
        Glyph::Crossing => "`x`",
        Glyph::One => "`1`",
        Glyph::Slot => "`?`",
        Glyph::Relay(RelayKind::DefaultOn, _) => "`!`",
        Glyph::Relay(RelayKind::DefaultOff, _) => "`&`",
        Glyph::Down(Width::Single) => "`|`",
        Glyph::Down(Width::Bus) => "`H`",
        Glyph::BoxOpen => "`[`",
        Glyph::BoxClose => "`]`",
        _ => "mark",
    }
}
