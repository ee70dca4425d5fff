//! A truth table as data, with a column for each number: the JSON and the CSV of `table`.

use std::fmt;

use indexmap::IndexMap;
use relayc_board::{Direction, Signal};
use relayc_grade::{Answer, Comparison};
use serde::Serialize;

use super::table::Agreement;

/// A truth table, beside that of any second subject.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TableData {
    /// The width of each input, by name.
    pub inputs: IndexMap<String, usize>,
    /// The width of each output.
    pub outputs: IndexMap<String, usize>,
    /// The rows, counting up.
    pub rows: Vec<TableRow>,
    /// The result of the comparison: `agree`, `differ`, `unproved`, `sampled` or `rows-only`. The
    /// key is left out if there is no second subject.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verdict: Option<&'static str>,
    /// A difference that no row shows. The key is left out if none was found.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counterexample: Option<String>,
}

/// One row of a table.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TableRow {
    /// The value of each input.
    pub inputs: IndexMap<String, Cell>,
    /// The value of each output.
    pub outputs: IndexMap<String, Cell>,
    /// What a second subject has for each. The key is left out if there is none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected: Option<IndexMap<String, Cell>>,
    /// Whether there is no fault, and the subjects agree in this row, from power-on.
    pub agrees: bool,
}

/// One value in a table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Cell {
    /// A number.
    Number(u32),
    /// Any value will do.
    Any,
    /// The bits of a group of which only some are given, such as `1x0`.
    Partial(String),
    /// The name of the fault that a board has in place of its outputs.
    Fault(&'static str),
}

impl Cell {
    /// The value on one signal's pins, with `None` for each that may be anything.
    pub fn of(pins: &[Option<u8>]) -> Self {
        match pins.iter().flatten().count() {
            0 => Self::Any,
            given if given == pins.len() => {
                Self::Number(Signal::number(pins.iter().flatten().copied()))
            }
            _ => Self::Partial(
                pins.iter().map(|pin| pin.map_or('x', |bit| char::from(b'0' + bit))).collect(),
            ),
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Any => f.write_str("x"),
            Self::Partial(bits) => f.write_str(bits),
            Self::Fault(name) => f.write_str(name),
        }
    }
}

impl TableData {
    /// Reads the pins of a table as numbers, where they make up any of `groups`.
    pub fn new(table: &Comparison, groups: &[Signal]) -> Self {
        let [inputs, outputs] = [Direction::Input, Direction::Output]
            .map(|way| Signal::on(table.ports.iter().filter(|port| port.direction == way), groups));
        let cells = |signals: &[Signal], answer: &Answer| match answer {
            Ok(pins) => Signal::share(signals, pins)
                .map(|(it, own)| (it.name.clone(), Cell::of(own)))
                .collect(),
            Err(fault) => {
                signals.iter().map(|it| (it.name.clone(), Cell::Fault(fault.name()))).collect()
            }
        };
        let rows = table.lines.iter().map(|line| TableRow {
            inputs: cells(&inputs, &Ok(line.inputs.iter().copied().map(Some).collect())),
            outputs: cells(&outputs, &line.given),
            expected: line.wanted.as_ref().map(|wanted| cells(&outputs, wanted)),
            agrees: line.agrees(),
        });
        let widths =
            |signals: &[Signal]| signals.iter().map(|it| (it.name.clone(), it.bits)).collect();
        Self {
            rows: rows.collect(),
            inputs: widths(&inputs),
            outputs: widths(&outputs),
            verdict: None,
            counterexample: None,
        }
    }

    /// Adds the result of comparing the table's two subjects.
    #[must_use]
    pub fn with_agreement(self, agreement: &Agreement) -> Self {
        let (verdict, counterexample) = match agreement {
            Agreement::Equivalent
            | Agreement::WhereSpecified
            | Agreement::Proved
            | Agreement::ReachesGoal => ("agree", None),
            Agreement::Sampled => ("sampled", None),
            Agreement::RowsOnly => ("rows-only", None),
            Agreement::Unproved => ("unproved", None),
            Agreement::RowsDiffer(_) => ("differ", None),
            Agreement::Counterexample(description) => ("differ", Some(description.clone())),
        };
        Self { verdict: Some(verdict), counterexample, ..self }
    }

    /// The table as CSV. Names and values are letters, digits, `_` and brackets, so none needs quotes,
    /// and none is a formula to a spreadsheet.
    pub fn to_csv(&self) -> String {
        let declared = |(name, &bits): (&String, &usize)| {
            Signal::new(name, Direction::Input, bits).to_string()
        };
        let has_second = self.rows.iter().any(|row| row.expected.is_some());
        let expected = self
            .outputs
            .iter()
            .filter(|_| has_second)
            .map(|it| format!("expected {}", declared(it)));
        let heading =
            self.inputs.iter().chain(&self.outputs).map(declared).chain(expected).collect();
        let cells = |row: &TableRow| {
            let parts = [&row.inputs, &row.outputs].into_iter().chain(&row.expected);
            Vec::from_iter(parts.flat_map(IndexMap::values).cloned())
        };
        let rows = Vec::from_iter(self.rows.iter().map(cells));
        let widths = self.inputs.values().chain(self.outputs.values().cycle());
        // A column that would be taken for binary is written so.
        let padding = |(column, &bits): (usize, &usize)| {
            let cells = || rows.iter().map(|row| &row[column]);
            let is_binary = cells().any(|it| matches!(it, Cell::Partial(_)))
                || cells().all(|it| !it.to_string().contains(|digit| ('2'..='9').contains(&digit)));
            is_binary.then_some(bits)
        };
        let columns = rows.first().map_or(0, Vec::len);
        let paddings = Vec::from_iter(widths.take(columns).enumerate().map(padding));
        let write = |(cell, padding): (&Cell, &Option<usize>)| match (cell, *padding) {
            (Cell::Number(number), Some(bits)) => format!("{number:0bits$b}"),
            _ => cell.to_string(),
        };
        let rows = rows.iter().map(|row| row.iter().zip(&paddings).map(write).collect());
        std::iter::once(heading)
            .chain(rows)
            .map(|cells: Vec<String>| cells.join(",") + "\n")
            .collect()
    }
}
