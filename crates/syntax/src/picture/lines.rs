//! Gathers the lines of a picture, and the comments among them.

use relayc_diagnostic::Span;

use super::Position;
use crate::PictureComment;
use crate::outline::Line;

/// The most lines in a picture, and columns in a line. The largest board needs half of this.
pub(super) const EXTENT: usize = 4096;

/// The lines between `board` and `end`, with their comments set apart.
#[derive(Default)]
pub(crate) struct PictureLines<'a> {
    /// Each line with something drawn on it, and its row. The first is row 0.
    drawn: Vec<(usize, Line<'a>)>,
    /// The row that the next line will have.
    next_row: usize,
    /// The comments, placed by row and by offset in the line.
    comments: Vec<PictureComment>,
}

impl<'a> PictureLines<'a> {
    /// Adds a line. One with only a comment takes up no row, and nor does a blank one at the top.
    pub(crate) fn push(&mut self, line: Line<'a>) {
        let is_alone = line.code.is_empty();
        if self.drawn.last().is_some_and(|&(row, _)| row >= EXTENT) {
            return;
        }
        if let Some((column, text)) = line.comment {
            let row = self.next_row.min(EXTENT) as i32;
            match self.comments.last_mut() {
                Some(last) if is_alone && last.is_alone && last.line == row => {
                    let further = column.saturating_sub(last.column as usize);
                    last.text.extend(["\n", &" ".repeat(further), text]);
                }
                _ => {
                    let (column, text) = (column as i32, text.to_owned());
                    self.comments.push(PictureComment { line: row, column, is_alone, text });
                }
            }
        }
        if !line.code.is_empty() {
            self.drawn.push((self.next_row, line));
            self.next_row += 1;
        } else if line.comment.is_none() && !self.drawn.is_empty() {
            self.next_row += 1;
        }
    }

    /// The lines with something drawn on them, each after its row.
    pub(super) fn drawn(&self) -> &[(usize, Line<'a>)] {
        &self.drawn
    }

    /// The length of the blanks that every line starts with, be they spaces or tabs.
    pub(super) fn indent(&self) -> usize {
        let indents = self.drawn.iter().map(|(_, line)| &line.code[..line.indent()]);
        let shared = indents.reduce(|shared, other| {
            let same = shared.chars().zip(other.chars()).take_while(|(a, b)| a == b);
            &shared[..same.map(|(blank, _)| blank.len_utf8()).sum()]
        });
        shared.map_or(0, str::len)
    }

    /// The span from the first thing drawn to the last, unless nothing is.
    pub(crate) fn span(&self) -> Option<Span> {
        Some(self.drawn.first()?.1.code_span().to(self.drawn.last()?.1.code_span()))
    }

    /// Returns the comments, with their places counted from the grid's first cell, which is at
    /// `origin`.
    pub(crate) fn into_comments(self, origin: Position) -> Vec<PictureComment> {
        let left = self.indent() as i32 + origin.column;
        let moved = |comment: PictureComment| PictureComment {
            line: comment.line - origin.row,
            column: comment.column - left,
            ..comment
        };
        self.comments.into_iter().map(moved).collect()
    }
}
