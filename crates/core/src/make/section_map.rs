//! A comment that shows which section of a netlist each relay of its board came from.

use std::collections::HashSet;

use relayc_board::{Cell, Grid, Piece, Size};
use relayc_diagnostic::Span;
use relayc_layout::{Origin, PlacedBoard};
use relayc_stage::schematic::StatementSite;
use relayc_syntax::{Item, Script};

/// The comment's first line, by which it is found again.
const HEADING: &str = "// Where the relays are, with a mark for each cell (# is a split):";
const INDENT: &str = "//   ";
/// The mark of a relay that is in no section.
const UNSORTED: char = '*';
const SPLIT: char = '#';
const BLANK: char = '.';

/// A picture with one character for each cell, and a legend of the section that each stands for.
pub(super) struct SectionMap {
    legend: Vec<(char, String)>,
    marks: Grid<char>,
}

impl SectionMap {
    /// Maps a new board by the sections of its netlist. `None` if there are no sections.
    pub(super) fn of_sections(sections: &[(Span, String)], design: &PlacedBoard) -> Option<Self> {
        let mut legend: Vec<(char, String)> = Vec::new();
        let mut mark_for = |title: &String| {
            let known = legend.iter().find(|(_, known)| known == title).map(|it| it.0);
            known.unwrap_or_else(|| {
                legend.push((fresh_mark(title, &legend), title.clone()));
                legend[legend.len() - 1].0
            })
        };
        let marks: Vec<char> = sections.iter().map(|(_, title)| mark_for(title)).collect();
        let mark = |origin| {
            let Origin::Text(StatementSite { span, .. }) = origin else { return None };
            Some(marks[sections.partition_point(|it| it.0 <= span).checked_sub(1)?])
        };
        (!sections.is_empty()).then(|| Self { legend, marks: chart(design, mark) })
    }

    /// Brings a script's section map up to date, for a design that was made from a board of this size.
    pub(super) fn redraw(script: &mut Script, old: Size, design: &PlacedBoard) {
        for item in &mut script.items {
            let Item::Prose(prose) = item else { continue };
            let Some(start) = prose.find(HEADING) else { continue };
            let Some((map, length)) = Self::read(&prose[start..], old) else { continue };
            let mark = |origin| match origin {
                Origin::Cell(cell) => Some(map.marks[cell]),
                _ => None,
            };
            // The board has been edited since it was charted.
            if design.relays.iter().any(|it| matches!(mark(it.1), Some(SPLIT | BLANK))) {
                continue;
            }
            let redrawn = Self { marks: chart(design, mark), legend: map.legend };
            prose.replace_range(start..start + length, &redrawn.text());
        }
    }

    /// The map as a comment for the board's file.
    pub(super) fn comment(&self) -> Item {
        Item::Prose(format!("//\n{}", self.text()))
    }

    /// The comment's lines: the heading, the legend and the picture.
    fn text(&self) -> String {
        let Size { width, height } = self.marks.size();
        let legend = self.legend.iter().map(|(mark, title)| format!("{mark}  {title}"));
        let row = |y| (0..width).map(|x| self.marks[Cell::new(x, y)]).collect::<String>();
        let lines = legend.chain((0..height).map(row)).map(|line| format!("{INDENT}{line}\n"));
        format!("{HEADING}\n{}", lines.collect::<String>())
    }

    /// The section map that a text opens with, and its length, if it is of this size.
    fn read(text: &str, size: Size) -> Option<(Self, usize)> {
        let lines: Vec<&str> =
            text.lines().skip(1).map_while(|it| it.strip_prefix(INDENT)).collect();
        let (legend, rows) = lines.split_at(lines.len().checked_sub(size.height as usize)?);
        let entry = |line: &&str| {
            let (mark, title) = line.split_once("  ")?;
            Some((mark.parse().ok()?, title.to_owned()))
        };
        let legend = legend.iter().map(entry).collect::<Option<_>>()?;
        rows.iter().all(|row| row.is_ascii() && row.len() == size.width as usize).then(|| {
            let marks =
                Grid::from_fn(size, |at| rows[at.y as usize].as_bytes()[at.x as usize].into());
            let length = text.split_inclusive('\n').take(1 + lines.len()).map(str::len).sum();
            (Self { legend, marks }, length)
        })
    }
}

/// Draws a board's splits and relays, with the mark that `mark` gives for each relay's origin.
fn chart(design: &PlacedBoard, mark: impl Fn(Origin) -> Option<char>) -> Grid<char> {
    let mut marks = Grid::from_fn(design.board.size(), |cell| {
        match design.board.piece_at(cell).map(|placed| &placed.piece) {
            Some(Piece::Split { .. }) => SPLIT,
            _ => BLANK,
        }
    });
    design.relays.iter().for_each(|&(cell, origin)| marks[cell] = mark(origin).unwrap_or(UNSORTED));
    marks
}

/// Chooses an unused mark for a section: one of its title's capitals or letters, if possible.
fn fresh_mark(title: &str, legend: &[(char, String)]) -> char {
    let taken: HashSet<char> = legend.iter().map(|it| it.0).collect();
    let own = title.chars().filter(char::is_ascii_uppercase).chain(title.chars());
    let mut options = own.chain('A'..='Z').chain('a'..='z').chain('0'..='9');
    options.find(|it| it.is_ascii_alphanumeric() && !taken.contains(it)).unwrap_or(UNSORTED)
}
