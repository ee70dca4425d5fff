//! Reads a table of values: a spreadsheet's, or one of nand2tetris.

mod clock;
mod column;
mod grid;
mod roles;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

use relayc_board::Direction;
use relayc_diagnostic::words::{counted, grouped, listed, quoted};
use relayc_diagnostic::{Diagnostic, FileId, Span};

use self::column::Bits;
use self::grid::Grid;
use crate::circuit::check_pins;
use crate::draft::{Body, Draft};
use crate::names::{Names, Pin, indexed};
use crate::{TableOptions, unreadable};

/// Where a table comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Dialect {
    Spreadsheet,
    Nand2tetris,
}

/// One row, bit by bit.
#[derive(Clone)]
struct Step {
    inputs: Bits,
    outputs: Bits,
    span: Span,
}

/// Reads a file.
pub(crate) fn read(
    file: FileId,
    text: &str,
    dialect: Dialect,
    options: &TableOptions,
) -> Result<Draft, Diagnostic> {
    let (grid, mut notes) = (grid::read(file, text, dialect)?, Vec::new());
    let is_tick = |column| grid.rows.iter().map(move |row| row.cell(column).ends_with('+'));
    let is_time = |&it: &usize| {
        grid.names.cell(it).eq_ignore_ascii_case("time")
            && (dialect == Dialect::Nand2tetris || is_tick(it).any(|it| it))
    };
    let time = (0..grid.names.width()).find(is_time);
    let roles = roles::assign(&grid, time, options, &mut notes)?;
    let mut reader = Reader { grid: &grid, dialect, binary: Vec::new() };
    let (mut input_names, inputs) = reader.side(&roles.inputs, Direction::Input)?;
    let (output_names, outputs) = reader.side(&roles.outputs, Direction::Output)?;
    check_pins([input_names.len(), output_names.len()], Some(grid.names.span))?;
    reader.note_assumptions(&roles.outputs, &mut notes);

    let rows = inputs.into_iter().zip(outputs).zip(&grid.rows);
    let mut steps = Vec::from_iter(rows.map(|((inputs, outputs), row)| Step {
        inputs,
        outputs,
        span: row.span,
    }));
    if let Some(time) = time {
        steps = clock::with_clock(steps, is_tick(time));
        input_names.push("clk".to_owned());
        notes.push(
            "`time` is now the input `clk`, which is 0 at each tick, and rises at each tock."
                .to_owned(),
        );
    }
    let mut names = Names::default();
    let inputs = names.pins(&input_names, Direction::Input, |_| true);
    // A bus is one pin, so it is checked whole or not at all.
    let is_whole = |bits: &[usize], step: &Step| {
        bits.iter().all(|&it| step.outputs[it].is_some() == step.outputs[bits[0]].is_some())
    };
    let outputs = names.pins(&output_names, Direction::Output, |bits| {
        bits.len() != 8 || steps.iter().all(|it| is_whole(bits, it))
    });
    notes.extend(names.note());

    let mut rows = Vec::from_iter(steps.iter().map(|step| {
        let settings = inputs
            .iter()
            .map(|pin| setting(pin, &step.inputs))
            .chain(outputs.iter().map(|pin| setting(pin, &step.outputs)));
        (Vec::from_iter(settings).join(", "), step.span)
    }));
    let body = if time.is_some() || options.is_sequence {
        Body::Steps(rows)
    } else {
        let mut seen = HashSet::new();
        rows.retain(|(row, _)| seen.insert(row.clone()));
        let free = |step: &Step| step.inputs.iter().filter(|bit| bit.is_none()).count();
        let given: u128 = steps.iter().map(|step| 1 << free(step)).sum();
        if given < 1 << input_names.len() {
            notes.push(format!(
                "The rows give {} of the {} values of the inputs. A board may do anything for the rest.",
                grouped(given),
                grouped(1_u128 << input_names.len())
            ));
        }
        Body::Vectors(rows)
    };
    Ok(Draft {
        signals: inputs.into_iter().chain(outputs).map(|pin| pin.signal).collect(),
        body,
        notes,
    })
}

/// Writes a pin's value in a row, such as `a = 5` or `a = "1x0"`.
fn setting(Pin { signal, bits }: &Pin, row: &Bits) -> String {
    let own = bits.iter().rev().map(|&bit| row[bit]);
    let value = match own.clone().try_fold(0_u32, |high, bit| Some(high << 1 | u32::from(bit?))) {
        Some(number) => number.to_string(),
        None if own.clone().all(|bit| bit.is_none()) => "\"x\"".to_owned(),
        None => format!(
            "\"{}\"",
            String::from_iter(own.map(|bit| bit.map_or('x', |it| if it { '1' } else { '0' })))
        ),
    };
    format!("{} = {value}", signal.name)
}

struct Reader<'a> {
    grid: &'a Grid,
    dialect: Dialect,
    /// The names of the columns that were read as binary.
    binary: Vec<&'a str>,
}

impl Reader<'_> {
    /// Reads the inputs' columns or the outputs'. Returns the name of each bit, and the bits of each row.
    fn side(
        &mut self,
        columns: &[usize],
        direction: Direction,
    ) -> Result<(Vec<String>, Vec<Bits>), Diagnostic> {
        let Grid { names: heading, rows, .. } = self.grid;
        let (mut names, mut values) = (Vec::new(), vec![Bits::new(); rows.len()]);
        for &index in columns {
            let is_needed =
                |row: &&grid::Row| direction == Direction::Input && row.cell(index).is_empty();
            if heading.cell(index).is_empty() {
                return Err(unreadable(
                    format!("column {} has values, and no name", index + 1),
                    heading.span,
                ));
            } else if let Some(row) = rows.iter().find(is_needed) {
                let error = unreadable(
                    format!("this row has no value for {}", quoted(heading.cell(index))),
                    row.span,
                );
                return Err(error.help("write x if the row holds for any value"));
            }
            let (name, width) =
                declared(heading.cell(index), columns.iter().map(|&it| heading.cell(it)));
            let column = column::read(rows, index, name, width, self.dialect)?;
            self.binary.extend(column.is_binary.then_some(name));
            match column.width {
                1 => names.push(name.to_owned()),
                width => names.extend((0..width).map(|bit| format!("{name}[{bit}]"))),
            }
            values.iter_mut().zip(column.values).for_each(|(row, bits)| row.extend(bits));
        }
        Ok((names, values))
    }

    fn note_assumptions(&self, outputs: &[usize], notes: &mut Vec<String>) {
        if !self.binary.is_empty() && self.dialect == Dialect::Spreadsheet {
            notes.push(format!(
                "Read as binary, having only 0s and 1s: {}.",
                listed(self.binary.iter().copied())
            ));
        }
        let cells = self.grid.rows.iter().flat_map(|row| outputs.iter().map(|&it| row.cell(it)));
        match cells.filter(|cell| cell.is_empty()).count() {
            0 => {}
            empty => notes.push(format!(
                "An empty output may be anything, and is not taken for 0. The table has {}.",
                counted(empty, "such cell")
            )),
        }
        if self.grid.remarks > 0 {
            notes.push(format!("Left out: {} with no values.", counted(self.grid.remarks, "line")));
        }
    }
}

/// The name in a heading, and any width: 4 for `a[3:0]`, `a[3..0]` and `a[4]`. But `a[3]` is one bit if
/// another heading is a bit of `a` too.
fn declared<'a>(heading: &'a str, all: impl Iterator<Item = &'a str>) -> (&'a str, Option<usize>) {
    if let Some((name, number)) = indexed(heading) {
        let is_bit =
            number == 0 || all.filter_map(indexed).filter(|other| other.0 == name).count() > 1;
        return if is_bit { (heading, Some(1)) } else { (name, Some(number)) };
    }
    let range = || {
        let (name, range) = heading.strip_suffix(']')?.rsplit_once('[')?;
        let (high, low) = range.split_once(':').or_else(|| range.split_once(".."))?;
        let [high, low] = [high, low].map(|end| end.trim().parse::<u16>().ok());
        Some((name.trim_end(), Some(1 + usize::from(high?.abs_diff(low?)))))
    };
    range().unwrap_or((heading, None))
}
