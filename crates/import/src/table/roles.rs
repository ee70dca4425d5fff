//! Decides which columns of a table are inputs and which are outputs.

use std::collections::HashSet;

use relayc_diagnostic::Diagnostic;
use relayc_diagnostic::words::{listed, parse_number, quoted};

use super::column::is_dont_care;
use super::grid::Grid;
use crate::names::indexed;
use crate::{TableOptions, unreadable};

/// The columns that make the pins, by index and in the file's order.
pub(super) struct Roles {
    pub inputs: Vec<usize>,
    pub outputs: Vec<usize>,
}

/// Assigns the columns, but for the one of `time`. What it assumes is added to `notes`.
pub(super) fn assign(
    grid: &Grid,
    time: Option<usize>,
    options: &TableOptions,
    notes: &mut Vec<String>,
) -> Result<Roles, Diagnostic> {
    let width = grid.rows.iter().map(|row| row.width()).fold(grid.names.width(), usize::max);
    let all = Vec::from_iter((0..width).filter(|&it| Some(it) != time && !is_blank(grid, it)));
    let (inputs, outputs) =
        (named(grid, &all, &options.inputs)?, named(grid, &all, &options.outputs)?);
    if let Some(&both) = inputs.iter().find(|it| outputs.contains(it)) {
        let message =
            format!("{} cannot be both an input and an output", quoted(grid.names.cell(both)));
        return Err(unreadable(message, grid.names.span));
    }
    let mut rest = all;
    rest.retain(|it| !inputs.contains(it) && !outputs.contains(it));
    let is_wanted = inputs.is_empty() || outputs.is_empty();
    let spare = Vec::from_iter(
        rest.iter()
            .copied()
            .filter(|&it| !is_wanted || is_remark(grid, it) || is_row_number(grid, it)),
    );
    rest.retain(|it| !spare.contains(it));
    if is_wanted && !spare.is_empty() {
        notes.push(format!(
            "Left out, as remarks or as the rows' numbers: {}.",
            names(grid, &spare)
        ));
    }
    Ok(match (inputs.is_empty(), outputs.is_empty()) {
        (false, false) => Roles { inputs, outputs },
        (false, true) => Roles { inputs, outputs: rest },
        (true, false) => Roles { inputs: rest, outputs },
        (true, true) => {
            let (count, why) = guess(grid, &rest, time.is_some() || options.is_sequence);
            let outputs = rest.split_off(count);
            notes.push(format!(
                "The outputs were taken to be {}, {why}. `--outputs` names others.",
                names(grid, &outputs)
            ));
            Roles { inputs: rest, outputs }
        }
    })
}

fn names(grid: &Grid, columns: &[usize]) -> String {
    listed(columns.iter().map(|&column| grid.names.cell(column)))
}

/// The columns that some names mean. A name may leave off a width or a bit's number, and may be in
/// another letter case if none matches as it is.
fn named(grid: &Grid, all: &[usize], wanted: &[String]) -> Result<Vec<usize>, Diagnostic> {
    let mut columns = Vec::new();
    for name in wanted.iter().map(|name| name.trim()) {
        let find = |is_same: fn(&str, &str) -> bool| {
            let matches = |heading: &str| {
                is_same(heading, name)
                    || heading.split_once('[').is_some_and(|it| is_same(it.0.trim_end(), name))
            };
            Some(Vec::from_iter(all.iter().copied().filter(|&it| matches(grid.names.cell(it)))))
                .filter(|it| !it.is_empty())
        };
        columns.extend(
            find(|a, b| a == b).or_else(|| find(str::eq_ignore_ascii_case)).ok_or_else(|| {
                unreadable(format!("there is no column {}", quoted(name)), grid.names.span)
                    .fact(format!("the columns are {}", names(grid, all)))
            })?,
        );
    }
    columns.sort_unstable();
    columns.dedup();
    Ok(columns)
}

/// Whether a column has no name and no cells, or only a rule drawn down it.
fn is_blank(grid: &Grid, column: usize) -> bool {
    grid.rows
        .iter()
        .chain([&grid.names])
        .all(|row| ["", "|", "||", "→", "->"].contains(&row.cell(column)))
}

/// Whether a column has words and no number.
fn is_remark(grid: &Grid, column: usize) -> bool {
    let mut cells = grid
        .rows
        .iter()
        .map(|row| row.cell(column))
        .filter(|it| !it.is_empty() && !is_dont_care(it));
    let is_word = |cell: &str| {
        let is_letter = cell.len() == 1 && cell.is_ascii();
        !is_letter
            && cell.contains(|it: char| it.is_alphabetic() && !"xX".contains(it))
            && parse_number(cell).is_none()
            && !["true", "false"].iter().any(|word| word.eq_ignore_ascii_case(cell))
    };
    cells.clone().next().is_some() && cells.all(is_word)
}

/// Whether a column only repeats, in decimal or as a hexadecimal digit, the number that the single bits
/// after it spell. With too few rows to tell, it does not.
fn is_row_number(grid: &Grid, column: usize) -> bool {
    let after =
        Vec::from_iter((column + 1..grid.names.width()).filter(|&it| !is_blank(grid, it)).take(16));
    let spells = |bits: &[usize]| {
        grid.rows.iter().all(|row| {
            let number =
                u32::from_str_radix(&String::from_iter(bits.iter().map(|&it| row.cell(it))), 2)
                    .ok();
            let (label, is_bits) =
                (row.cell(column), bits.iter().all(|&it| row.cell(it).len() == 1));
            let is_same =
                [parse_number(label), u32::from_str_radix(label, 16).ok()].contains(&number);
            is_bits && number.is_some() && (is_same || label.is_empty() || is_dont_care(label))
        })
    };
    let is_bit = indexed(grid.names.cell(column)).is_some()
        || grid.rows.iter().all(|row| {
            ["", "0", "1"].contains(&row.cell(column)) || is_dont_care(row.cell(column))
        });
    // The bits must leave a column to be the output, or they may be what the table is for.
    !is_bit && grid.rows.len() > 2 && (2..after.len()).any(|count| spells(&after[..count]))
}

/// How many of some columns are inputs, and the reason for thinking so.
fn guess(grid: &Grid, columns: &[usize], is_sequence: bool) -> (usize, &'static str) {
    let first = |starts: &dyn Fn(usize) -> bool| (1..columns.len()).find(|&at| starts(at));
    let is_out = |cell: &str| cell.to_ascii_lowercase().starts_with("out");
    let tells_apart = |count: usize| {
        let mut seen = HashSet::new();
        let cells = |row: &super::grid::Row, columns: &[usize]| {
            Vec::from_iter(columns.iter().map(|&it| row.cell(it).to_ascii_lowercase()))
        };
        let distinct =
            HashSet::<Vec<String>>::from_iter(grid.rows.iter().map(|row| cells(row, columns)));
        distinct.iter().all(|row| seen.insert(&row[..count]))
    };
    let stem =
        |at: usize| grid.names.cell(columns[at]).trim_end_matches(|it: char| !it.is_alphabetic());
    let gap = first(&|at| (columns[at - 1]..columns[at]).any(|it| is_blank(grid, it)));
    let reasons = [
        (
            first(&|at| grid.above.last().is_some_and(|row| is_out(row.cell(columns[at])))),
            "as the heading above them says",
        ),
        (first(&|at| is_out(grid.names.cell(columns[at]))), "going by the name of the first"),
        (gap, "since they come after an empty column"),
        (
            first(&|at| !is_sequence && stem(at - 1) != stem(at) && tells_apart(at)),
            "since the columns before them tell the rows apart",
        ),
    ];
    let found = reasons.into_iter().find_map(|(count, why)| Some((count?, why)));
    found.unwrap_or((columns.len().saturating_sub(1), "which is the last column"))
}
