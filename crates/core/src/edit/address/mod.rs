//! How a user names a place on a board.
//!
//! | Name | Place |
//! |---|---|
//! | `2,1`, or `9:14` in the text | a cell |
//! | `2,1.coil`, `2,1.0-7` | a terminal of the piece there, or some lanes of a split |
//! | `a`, `carry` | a pin, or a net that a `net` line names |
//! | `FA`, `FA.3`, `FA.0-6` | all the boxes with a label, one of them, or several |
//! | `FA.a`, `FA.3.co` | a pin of each of those boxes |
//! | `a.3`, `a.0-7`, `R.q.7-0` | lanes of a bus, on the split that is joined to it |

mod cell;
mod ends;
mod error;
mod nets;
#[cfg(test)]
mod tests;

use relayc_board::{Board, Placed, Rect, Size};
use relayc_diagnostic::Sources;
pub use relayc_layout::{Endpoint, NamedEndpoint};

pub use self::cell::{CellAddress, ParseCellError};
pub(crate) use self::ends::Scope;
pub use self::ends::{end_near, matched, pair_up, pin_end, series_from};
pub use self::error::AddressError;
pub(crate) use self::nets::unresolved_names;
pub use self::nets::{NetNames, parse_net};
use crate::Unit;

/// Reads one end of a wire.
pub fn parse_endpoint(
    text: &str,
    unit: &Unit,
    sources: &Sources,
) -> Result<Endpoint, AddressError> {
    Ok(only(text, parse_ends(text, unit, sources)?)?.endpoint)
}

/// Reads one end of a wire or several, such as `FA.0-7.a`. Each is named as the user would type it.
pub fn parse_ends(
    text: &str,
    unit: &Unit,
    sources: &Sources,
) -> Result<Vec<NamedEndpoint>, AddressError> {
    with_scope(unit, sources, |scope| scope.ends(text))
}

/// Reads the two sides of a connection, and pairs their ends in order. A single end is paired with
/// each of the others.
pub fn parse_pairs(
    texts: [&str; 2],
    unit: &Unit,
    sources: &Sources,
) -> Result<Vec<[NamedEndpoint; 2]>, AddressError> {
    let [from, to] = texts.map(|text| parse_ends(text, unit, sources));
    let (from, to) = (from?, to?);
    if from.len() != to.len() && from.len().min(to.len()) > 1 {
        return Err(AddressError::Unpaired(texts.map(str::to_owned), [from.len(), to.len()]));
    }
    Ok(pair_up(from, to))
}

/// Reads a cell, or the smallest block around some boxes.
pub fn parse_block(text: &str, unit: &Unit, sources: &Sources) -> Result<Rect, AddressError> {
    let blocks = parse_blocks(text, unit, sources)?;
    let corners = blocks.iter().flat_map(|block| [block.at, block.last()]);
    Ok(Rect::around(corners).expect("a name stands for at least one place"))
}

/// Reads a cell, or some boxes, and gives the cells of each.
pub fn parse_blocks(text: &str, unit: &Unit, sources: &Sources) -> Result<Vec<Rect>, AddressError> {
    with_scope(unit, sources, |scope| {
        if text.starts_with(|first: char| !first.is_ascii_alphabetic()) {
            return Ok(vec![Rect { at: scope.cell(text, text)?, size: Size::new(1, 1) }]);
        }
        let (label, numbers) = text.split_once('.').map_or((text, None), |it| (it.0, Some(it.1)));
        let boxes = scope.boxes(label).ok_or_else(|| AddressError::UnknownName {
            name: label.to_owned(),
            known: scope.labels(),
        })?;
        let Some(numbers) = numbers else {
            return Ok(boxes.into_iter().map(Placed::rect).collect());
        };
        let numbers = ends::range(numbers, boxes.len(), text)?;
        let numbers = numbers.ok_or_else(|| AddressError::NoBoxes(text.to_owned()))?;
        Ok(numbers.into_iter().map(|index| boxes[index].rect()).collect())
    })
}

/// Looks names up in a unit. One whose picture could not be read has none.
fn with_scope<T>(unit: &Unit, sources: &Sources, look_up: impl FnOnce(&Scope<'_>) -> T) -> T {
    let empty = Board::new(Size::new(1, 1));
    let board = unit.board().map_or(&empty, |board| board);
    look_up(&Scope { board, nets: &unit.header.nets, text: Some((unit, sources)) })
}

/// The one place that a text names.
fn only<T>(text: &str, places: Vec<T>) -> Result<T, AddressError> {
    let [place] = <[T; 1]>::try_from(places)
        .map_err(|places| AddressError::Several(text.to_owned(), places.len()))?;
    Ok(place)
}
