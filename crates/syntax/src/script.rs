//! All that a file says besides its board. A script and a board are enough to print the file.

use crate::Statement;
use crate::picture::LINES_APART;

/// The statements and comments of a file: everything in it but the board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Script {
    /// The lines outside the picture, in order. The picture belongs after the item that is
    /// [`Statement::Board`].
    pub items: Vec<Item>,
    /// The comments inside the picture, in order.
    pub remarks: Vec<PictureComment>,
}

/// A statement, or a run of comments and blank lines, outside the picture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    /// Whole lines, each a comment or blank, and each ending in a newline.
    Prose(String),
    /// A statement, and the comment after it with its `//`.
    Statement(Statement, Option<String>),
}

/// A comment inside the picture. Its place is counted from the grid's first cell, so it moves
/// with the grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PictureComment {
    /// The line of the picture, which is 0 for the first row of cells.
    pub line: i32,
    /// The column of the `//`, which is 0 for the first column of cells.
    pub column: i32,
    /// Whether it stands alone before that line, and not at its end.
    pub is_alone: bool,
    /// The comment, with its `//`. One that stands alone may run to several lines.
    pub text: String,
}

impl Script {
    /// A script of these items, a blank line, and the picture.
    pub fn new(items: impl IntoIterator<Item = Item>) -> Self {
        let picture = [Item::Prose("\n".into()), Statement::Board.into(), Statement::End.into()];
        Self { items: items.into_iter().chain(picture).collect(), remarks: Vec::new() }
    }

    /// The statements in order, to be changed in place.
    pub fn statements_mut(&mut self) -> impl Iterator<Item = &mut Statement> {
        self.items.iter_mut().filter_map(|item| match item {
            Item::Statement(statement, _) => Some(statement),
            Item::Prose(_) => None,
        })
    }

    /// Takes out statements, but leaves their comments.
    pub fn remove(&mut self, is_unwanted: impl Fn(&Statement) -> bool) {
        let kept = std::mem::take(&mut self.items).into_iter().filter_map(|item| match item {
            Item::Statement(statement, comment) if is_unwanted(&statement) => {
                comment.map(|comment| Item::Prose(comment + "\n"))
            }
            item => Some(item),
        });
        self.items = kept.collect();
    }

    /// Adds statements after the last one that is above the picture.
    pub fn declare(&mut self, statements: impl IntoIterator<Item = Statement>) {
        let mut above =
            self.items.iter().take_while(|it| !matches!(it, Item::Statement(Statement::Board, _)));
        let last =
            above.by_ref().enumerate().filter(|(_, it)| matches!(it, Item::Statement(..))).last();
        let at = last.map_or(0, |(index, _)| index + 1);
        self.items.splice(at..at, statements.into_iter().map(Item::from));
    }

    /// Keeps the comments beside their rows when `rows` are added above row `first`, or removed.
    pub fn shift_comments(&mut self, first: u32, rows: i32) {
        let from = LINES_APART * first as i32;
        for remark in self.remarks.iter_mut().filter(|remark| remark.line >= from) {
            remark.line = (remark.line + LINES_APART * rows).max(from);
        }
    }

    /// Adds a comment or a blank line. Blank lines in a row count as one.
    pub(crate) fn push_comment_line(&mut self, line: &str) {
        if !matches!(self.items.last(), Some(Item::Prose(_))) {
            self.items.push(Item::Prose(String::new()));
        }
        if let Some(Item::Prose(prose)) = self.items.last_mut()
            && !(line.is_empty() && (prose == "\n" || prose.ends_with("\n\n")))
        {
            prose.extend([line, "\n"]);
        }
    }
}

impl Item {
    /// Any text, as comment lines.
    pub fn comment(text: &str) -> Self {
        let line = |(_, line)| format!("// {line}").trim_end().to_owned() + "\n";
        Self::Prose(relayc_diagnostic::lines(text).map(line).collect())
    }
}

impl From<Statement> for Item {
    fn from(statement: Statement) -> Self {
        Self::Statement(statement, None)
    }
}
