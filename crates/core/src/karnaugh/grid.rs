//! A map laid out in Gray code order, with the letters of the groups on its cells.

use std::fmt;

use relayc_puzzle::gray_codes;
use serde::Serialize;

use super::{Cover, LETTERS};

/// A map as it is shown.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Grid {
    /// The inputs that change from line to line, and those that change from column to column.
    pub inputs: [String; 2],
    /// Their values on each line, and in each column.
    pub headings: [Vec<String>; 2],
    /// The cells, line by line.
    pub cells: Vec<Vec<GridCell>>,
}

/// One cell of a map.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GridCell {
    /// The number of its row in the truth table.
    pub row: usize,
    /// `0`, `1`, or `-` where either will do.
    pub value: char,
    /// The letter of each group that holds it.
    pub groups: String,
}

impl Cover {
    /// Lays out the map.
    pub fn grid(&self) -> Grid {
        let (down, across) = self.map.inputs.split_at(self.map.inputs.len() / 2);
        let cell = |row: usize| GridCell {
            row,
            value: self.map.rows[row].map_or('-', |bit| if bit { '1' } else { '0' }),
            groups: LETTERS
                .chars()
                .zip(&self.groups)
                .filter(|it| it.1.holds(row))
                .map(|it| it.0)
                .collect(),
        };
        let line = |high: usize| {
            gray_codes(across.len()).map(|low| cell(high << across.len() | low)).collect()
        };
        Grid {
            inputs: [down, across].map(|names| names.join(" ")),
            headings: [down.len(), across.len()]
                .map(|bits| gray_codes(bits).map(|code| format!("{code:0bits$b}")).collect()),
            cells: gray_codes(down.len()).map(line).collect(),
        }
    }
}

impl Grid {
    /// The columns of text before the first cell, and those of each cell.
    pub fn widths(&self) -> [usize; 2] {
        let letters = self.cells.iter().flatten().map(|cell| cell.groups.len()).max().unwrap_or(0);
        [self.inputs[0].len().max(2) + 5, 4 + letters]
    }
}

/// Two lines of headings, and then a line for each line of cells.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [margin, width] = self.widths();
        let mut line = |left: &str, cells: &mut dyn Iterator<Item = String>| {
            let cells = String::from_iter(cells.map(|cell| format!("{cell:width$}")));
            writeln!(f, "{left:>0$} | {1}", margin - 3, cells.trim_end())
        };
        line("", &mut [self.inputs[1].clone()].into_iter())?;
        line(&self.inputs[0], &mut self.headings[1].iter().cloned())?;
        let mut lines = self.headings[0].iter().zip(&self.cells);
        lines.try_for_each(|(heading, cells)| {
            line(heading, &mut cells.iter().map(|it| format!("{} {}", it.value, it.groups)))
        })
    }
}
