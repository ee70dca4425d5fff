//! Going to a part's file, or to the stage file.

use ls_types::{Position, Range};
use relayc_syntax::Reference;
use serde_json::{Value, json};

use super::nets::Target;
use crate::analysis::Analysis;
use crate::buffers::Buffers;

/// Finds the file that is named at a position.
pub(super) fn definition(analysis: &Analysis, at: Position) -> Option<Value> {
    let (unit, source) = (analysis.unit(), analysis.source());
    let offset = analysis.offset(at);
    let is_here = |span| analysis.is_on_line_of(offset, span);

    let declared = unit.header.parts.iter().find(|line| is_here(line.label.span));
    let boxed = || match Target::at(analysis, offset)?.0 {
        Target::Cell(cell) => Some(&*unit.board()?.part_under(cell)?.0.label),
        _ => None,
    };
    // A picture with errors has no cells, but its labels can still be read.
    let label = declared
        .map(|line| &*line.label.value)
        .or_else(boxed)
        .unwrap_or_else(|| word_at(&source.text, offset));
    let path =
        match unit.header.stage.as_ref().filter(|stage| is_here(stage.span)).map(|it| &it.value) {
            Some(Reference::Path(written)) => {
                Buffers::name(&unit.path.with_file_name("").join(written))
            }
            // A built-in part has no file to go to.
            _ => Some(unit.parts.get(label)?.path.clone()).filter(|path| path.is_absolute())?,
        };
    Some(json!({ "uri": analysis.uri_of(&path)?, "range": Range::default() }))
}

/// The word around a byte offset.
fn word_at(text: &str, offset: usize) -> &str {
    let is_letter = |it: char| it.is_ascii_alphanumeric() || it == '_';
    let start = text[..offset].trim_end_matches(is_letter).len();
    let end = text.len() - text[offset..].trim_start_matches(is_letter).len();
    &text[start..end]
}
