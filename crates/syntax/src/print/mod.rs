//! From a board back to text. There is one printer, and what it prints is the canonical form.

mod grid;
mod page;
mod pins;
#[cfg(test)]
mod tests;

use relayc_board::{Board, Cell};

use crate::{Item, PictureComment, Script, Statement};
pub(crate) use grid::stroke;
use page::Page;

/// A box is too narrow for its part's label.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the label `{0}` does not fit in its box")]
pub struct LabelTooLong(pub String);

/// A board's picture by itself.
pub struct Picture(Page);

impl Picture {
    /// Draws a board in the standard layout.
    pub fn new(board: &Board) -> Result<Self, LabelTooLong> {
        let mut page = Page::new(board);
        grid::draw(&mut page, board)?;
        pins::draw(&mut page, board);
        Ok(Self(page))
    }

    /// Each line with its number, which is 0 for the first row of cells. All are ASCII.
    pub fn lines(&self) -> impl Iterator<Item = (i32, &str)> {
        self.0.lines()
    }

    /// The number of a cell's line, and its offset in that line.
    pub fn place(&self, cell: Cell) -> (i32, usize) {
        let position = Page::position(cell);
        (position.row, (self.0.margin() + position.column) as usize)
    }
}

/// Prints a whole file in the standard layout. The script must declare the board's pins and labels.
pub fn print(script: &Script, board: &Board) -> Result<String, LabelTooLong> {
    let mut text = String::new();
    for item in &script.items {
        match item {
            Item::Prose(prose) => text.push_str(prose),
            Item::Statement(statement, None) => text.push_str(&format!("{statement}\n")),
            Item::Statement(statement, Some(comment)) => {
                text.push_str(&format!("{statement}  {comment}\n"));
            }
        }
        if matches!(item, Item::Statement(Statement::Board, _)) {
            write_picture(&mut text, &Picture::new(board)?.0, &script.remarks);
        }
    }
    Ok(format!("{}\n", text.trim_matches('\n')))
}

/// Appends a picture's lines, with its comments in their places.
fn write_picture(text: &mut String, page: &Page, comments: &[PictureComment]) {
    let column = |comment: &PictureComment| (page.margin() + comment.column).max(0) as usize;
    let write_alone = |text: &mut String, comment: &PictureComment| {
        for line in comment.text.split('\n') {
            text.extend([&" ".repeat(column(comment)), line, "\n"]);
        }
    };
    let mut comments = comments.iter().peekable();
    for (row, line) in page.lines() {
        // A comment after a blank line would stop it from counting as a line.
        let goes_before = |comment: &&PictureComment| {
            comment.line < row || comment.line == row && (comment.is_alone || line.is_empty())
        };
        while let Some(comment) = comments.next_if(goes_before) {
            write_alone(text, comment);
        }
        text.push_str(line);
        if let Some(comment) = comments.next_if(|comment| comment.line == row) {
            let gap = column(comment).saturating_sub(line.len()).max(2);
            text.extend([&" ".repeat(gap), &*comment.text]);
        }
        text.push('\n');
    }
    comments.for_each(|comment| write_alone(text, comment));
}
