//! Finding a part by the name that a user gives, and drawing its box for them to paste.

use std::path::Path;
use std::sync::Arc;

use relayc_board::{Board, Cell, Labels, Orientation, Part, Piece};
use relayc_syntax::{LabelTooLong, Picture, Reference, Statement};

use crate::{Compiler, Error, Unit, WorkspaceRoot, library};

/// Finds a built-in part, a part in the workspace's library, or else a board's file.
///
/// Returns it with the way that the board in the file `user` would refer to it. A part that has
/// errors is refused.
pub fn find(
    compiler: &mut Compiler<'_>,
    workspace: Option<&WorkspaceRoot>,
    name: &str,
    user: &Path,
) -> Result<(Arc<Unit>, Reference), Error> {
    if let Some(unit) = compiler.built_in_part(name) {
        return Ok((unit, Reference::Name(name.to_owned())));
    }
    let (unit, source) = match workspace.filter(|_| library::is_name(name)) {
        Some(workspace) => {
            (library::entry(workspace, compiler, name)?.unit, Reference::Name(name.to_owned()))
        }
        None => {
            let path = Path::new(name);
            (compiler.load(path).map_err(Error::io("read", path))?, compiler.reference(path, user)?)
        }
    };
    let errors: Vec<_> = unit.errors().cloned().collect();
    if errors.is_empty() {
        Ok((unit, source))
    } else {
        Err(Error::Diagnosed(format!("{name} has errors"), errors))
    }
}

/// Why a part's box cannot be drawn.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SnippetError {
    /// The part's picture could not be read.
    #[error("the part has errors")]
    HasErrors,
    /// The label does not fit in the box.
    #[error(transparent)]
    LabelTooLong(#[from] LabelTooLong),
}

/// Writes a part's `part` line and its box, ready to paste into a board.
///
/// With no label, one is chosen. Comments below the box say where each pin is, since not every
/// name fits in it.
pub fn snippet(
    unit: &Unit,
    source: Reference,
    orientation: Orientation,
    label: Option<String>,
) -> Result<String, SnippetError> {
    let label = label.or_else(|| unit.label_among(Labels::default(), orientation));
    let (label, board) = label.zip(unit.board().cloned()).ok_or(SnippetError::HasErrors)?;
    let part = Part { label: label.clone(), board, orientation };
    let places: String = part.pin_places().map(|place| format!("// {place}\n")).collect();

    let piece = Piece::Part(Arc::new(part));
    let mut alone = Board::new(piece.size());
    alone.place(Cell::default(), piece).expect("it is the board's size");
    let picture = Picture::new(&alone)?;
    let lines: String = picture.lines().map(|(_, line)| format!("{line}\n")).collect();
    Ok(format!("{}\n\n{lines}\n{places}", Statement::Part { label, source, orientation }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{MemoryFiles, samples};

    #[test]
    fn a_file_is_found_and_drawn_and_a_broken_one_is_refused() {
        let files =
            MemoryFiles::from_iter([("/inv.rg", samples::INVERTER), ("/bad.rg", "board\n%")]);
        let mut compiler = Compiler::new(&files, "/");
        let mut named = |name| find(&mut compiler, None, name, Path::new("top.rg"));
        assert!(matches!(named("bad.rg"), Err(Error::Diagnosed(..))));
        assert!(matches!(named("gone.rg"), Err(Error::Io { .. })));
        let (unit, source) = named("inv.rg").unwrap();
        let draw = |label: &str| {
            snippet(&unit, source.clone(), Orientation::default(), Some(label.into()))
        };
        assert_eq!(
            draw("N").unwrap(),
            "part N = \"inv.rg\"\n\n  [  N  ]\n\n\
             // `a` north, cell 2 of 2\n// `out` east, cell 1 of 1\n"
        );
        assert!(matches!(draw(&"N".repeat(30)), Err(SnippetError::LabelTooLong(_))));
    }
}
