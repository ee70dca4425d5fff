//! Cuts a table into cells, and finds its row of names.

use relayc_diagnostic::words::{grouped, parse_number};
use relayc_diagnostic::{Diagnostic, FileId, Span};

use super::Dialect;
use super::column::is_dont_care;
use crate::{inexpressible, unreadable};

/// The most rows that have anything in them, and the most columns.
const MAX_ROWS: usize = 4200;
const MAX_COLUMNS: usize = 400;

/// One row, without the empty cells at its end.
#[derive(Clone)]
pub(super) struct Row {
    cells: Vec<String>,
    pub span: Span,
}

impl Row {
    pub(super) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell)
    }

    pub(super) fn width(&self) -> usize {
        self.cells.len()
    }

    fn filled(&self) -> impl Iterator<Item = &String> + Clone {
        self.cells.iter().filter(|cell| !cell.is_empty())
    }

    /// Whether it has two cells or more, of which most are values and one at least is a number.
    fn is_data(&self) -> bool {
        let is_number = |cell: &&String| {
            let digits = cell.trim_matches(['-', '+', '\'']);
            parse_number(digits).is_some()
                || digits.len() > 1
                    && digits.contains(['0', '1'])
                    && !digits.starts_with(['x', 'X'])
                    && digits.chars().all(|it| "01xX-".contains(it))
                || ["true", "false"].iter().any(|word| word.eq_ignore_ascii_case(cell))
        };
        let values = self.filled().filter(|cell| is_number(cell) || is_dont_care(cell)).count();
        values >= 2
            && 2 * values > self.filled().count()
            && self.filled().any(|cell| is_number(&cell))
    }
}

/// A table, in its parts.
pub(super) struct Grid {
    /// The rows above the names, such as a title.
    pub above: Vec<Row>,
    pub names: Row,
    pub rows: Vec<Row>,
    /// The lines among or after the rows that are only remarks.
    pub remarks: usize,
}

/// Reads a table, with whichever separator gives the most rows of values.
pub(super) fn read(file: FileId, text: &str, dialect: Dialect) -> Result<Grid, Diagnostic> {
    let separators: &[u8] = if dialect == Dialect::Nand2tetris { b"|" } else { b"|\t;," };
    let tables = separators.iter().map(|&separator| rows(file, text, separator));
    let mut above = tables
        .max_by_key(|rows| rows.iter().filter(|row| row.is_data()).count())
        .unwrap_or_default();
    if let Some(row) = above.get(MAX_ROWS).or(above.iter().find(|row| row.width() > MAX_COLUMNS)) {
        let message =
            format!("a table may have {} rows and {MAX_COLUMNS} columns at most", grouped(4096));
        return Err(inexpressible(message, row.span));
    }
    let Some(first) = above.iter().position(Row::is_data) else {
        let error = unreadable("no rows of values were found", file.span(0..0));
        return Err(error.help(
            "cells are separated by commas, semicolons or tabs, and hold numbers, TRUE, FALSE, or x for any",
        ));
    };
    // A row with a number in it is no row of names, though it has a cell that cannot be read.
    let has_number = |row: &Row| row.filled().any(|cell| parse_number(cell).is_some());
    let first = above[..first].iter().rposition(|row| !has_number(row)).map_or(first, |it| it + 1);
    let mut rows = above.split_off(first);
    let missing = || unreadable("the table needs a row of names above this", rows[0].span);
    let names = above.pop().filter(|names| names.filled().count() > 1).ok_or_else(missing)?;
    let count = rows.len();
    let is_remark = |row: &Row| {
        row.filled().count() == 1 && row.filled().all(|cell| cell.contains(char::is_alphabetic))
    };
    rows.retain(|row| !is_remark(row) && row.cells != names.cells);
    Ok(Grid { above, names, remarks: count - rows.len(), rows })
}

/// The rows that have anything in them, up to one past the limit.
fn rows(file: FileId, text: &str, separator: u8) -> Vec<Row> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All)
        .from_reader(text.as_bytes());
    let (mut rows, mut record, mut start) = (Vec::new(), csv::StringRecord::new(), 0);
    while rows.len() <= MAX_ROWS && reader.read_record(&mut record).unwrap_or(false) {
        let end = text.ceil_char_boundary(reader.position().byte() as usize);
        let line = text[start..end].trim_end();
        let span = file.span(start + line.len() - line.trim_start().len()..start + line.len());
        let width = record
            .iter()
            .enumerate()
            .filter(|(_, cell)| !cell.is_empty())
            .last()
            .map_or(0, |it| it.0 + 1);
        let cells =
            Vec::from_iter(record.iter().take(width.min(MAX_COLUMNS + 1)).map(without_point));
        // Such a row is a rule under the names, as in Markdown.
        let is_rule = cells.iter().all(|cell| {
            cell.is_empty() || cell.contains("--") && cell.chars().all(|it| "-:+".contains(it))
        });
        rows.extend((!is_rule).then_some(Row { cells, span }));
        start = end;
    }
    rows
}

/// A cell's text, less the `.0` that some programs put after a whole number.
fn without_point(cell: &str) -> String {
    let whole = cell.strip_suffix(".0").filter(|it| it.parse::<i64>().is_ok());
    whole.unwrap_or(cell).to_owned()
}
