//! Pieces that are about to be put on a board: one from the palette, or a copy of a selection.

use std::collections::BTreeMap;
use std::sync::Arc;

use relayc_board::{Board, Cell, Orientation, Part, Piece, Rect, RelayKind, Side, Width};
use relayc_layout::editing;
use relayc_syntax::{LabelTooLong, Reference};

use super::Point;
use super::labels::{PartSource, fits};
use crate::{EditError, FormatError, Unit};

/// Some pieces with no place yet, and the files of the parts among them.
#[derive(Clone, Debug)]
pub struct Block {
    /// The pieces, on a board with no pins.
    pub(super) board: Board,
    /// The file that each label stands for.
    pub(super) sources: BTreeMap<String, PartSource>,
    /// Whether the user chose its label.
    pub(super) is_labelled: bool,
}

impl Block {
    /// The words and marks that [`Self::named`] takes, as an error would list them.
    pub const NAMES: &str = "`&>`, `<&`, `&^`, `&v`, the same with `!`, `1`, `x` and `split`";

    /// The piece that a picture draws with this mark, or a `split`, `wire` or `bus`.
    pub fn named(name: &str) -> Option<Self> {
        let relay = |kind, arrow: &str| {
            let arrows = [
                ("^", Side::North),
                (">", Side::East),
                ("", Side::East),
                ("v", Side::South),
                ("<", Side::West),
            ];
            let (_, out) = arrows.into_iter().find(|it| it.0 == arrow)?;
            Some(Piece::relay(kind, out, out.flanks()[0]))
        };
        let wire = |width| Piece::Wire { width, sides: Side::ALL.into_iter().collect() };
        let piece = match &*name.to_lowercase() {
            "1" => Piece::One,
            "x" => Piece::Crossing { across: Width::Single, down: Width::Single },
            "+" | "wire" => wire(Width::Single),
            "#" | "bus" => wire(Width::Bus),
            "split" => Piece::Split { orientation: Orientation::default() },
            mark => [RelayKind::DefaultOff, RelayKind::DefaultOn].into_iter().find_map(|kind| {
                relay(kind, mark.strip_prefix(kind.mark()).or(mark.strip_suffix(kind.mark()))?)
            })?,
        };
        Some(Self::alone(piece))
    }

    /// The part to which one of a board's own `part` lines gives a label, turned as that line says.
    pub fn declared(user: &Unit, label: &str) -> Option<Self> {
        let line = user.header.parts.iter().find(|line| line.label.value == label)?;
        let (file, reference) = (Arc::clone(user.parts.get(label)?), line.source.value.clone());
        Self::part(user, file, reference, line.orientation, Some(label.to_owned())).ok()
    }

    /// Another board, as a part of the board `user`, which names it by `reference`.
    ///
    /// With no label, it takes the one that `user` has for it, or else a new one.
    pub fn part(
        user: &Unit,
        file: Arc<Unit>,
        reference: Reference,
        orientation: Orientation,
        label: Option<String>,
    ) -> Result<Self, EditError> {
        let board = Arc::clone(file.board().ok_or(EditError::NoBoard)?);
        let is_same = |label: &str| user.parts.get(label).is_none_or(|it| it.path == file.path);
        let lines = || user.header.parts.iter();
        let is_labelled = label.is_some();
        let label = match label {
            Some(label) if !is_same(&label) => return Err(EditError::LabelTaken(label)),
            Some(label) if !fits(&label, orientation.size(board.size())) => {
                return Err(FormatError::Label(LabelTooLong(label)).into());
            }
            Some(label) => label,
            None => (lines().filter(|line| is_same(&line.label.value)))
                .min_by_key(|line| line.orientation != orientation)
                .map(|line| line.label.value.clone())
                .or_else(|| {
                    let taken = lines().map(|line| line.label.value.clone()).collect();
                    file.label_among(taken, orientation)
                })
                .ok_or(EditError::NoLabel)?,
        };
        let sources = BTreeMap::from([(label.clone(), PartSource { reference, file })]);
        let piece = Piece::Part(Arc::new(Part { label, board, orientation }));
        Ok(Self { sources, is_labelled, ..Self::alone(piece) })
    }

    /// A copy of the pieces that lie wholly in some cells of a board.
    pub fn copy(unit: &Unit, cells: Rect) -> Option<Self> {
        let board = editing::copy(unit.board()?, cells);
        let mut sources = PartSource::all(unit);
        sources.retain(|label, _| board.parts().any(|part| part.label == *label));
        (!board.pieces().is_empty()).then_some(Self { board, sources, is_labelled: true })
    }

    /// A block of one piece.
    fn alone(piece: Piece) -> Self {
        let mut board = Board::new(piece.size());
        board.place(Cell::default(), piece).expect("the board is its size");
        Self { board, sources: BTreeMap::new(), is_labelled: false }
    }

    /// The pieces, on a board with no pins.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The piece, if one fills the block.
    pub fn piece(&self) -> Option<&Piece> {
        self.board.pieces().first().map(|it| &it.piece).filter(|it| it.size() == self.board.size())
    }

    /// Whether it can be put on another board than the one that it was made for. A path to a part's
    /// file starts from that board's folder.
    pub fn is_portable(&self) -> bool {
        self.sources.values().all(|source| matches!(source.reference, Reference::Name(_)))
    }

    /// The block, mirrored and turned.
    #[must_use]
    pub fn oriented(&self, by: Orientation) -> Self {
        Self { board: self.board.oriented(by), ..self.clone() }
    }

    /// The corners of `count` copies, from `first` towards a side, with `gap` cells between them.
    pub fn repeated(&self, first: Point, count: u32, side: Side, gap: u32) -> Vec<Point> {
        let size = self.board.size();
        let length = if side.is_across() { size.width } else { size.height };
        let pitch = length.saturating_add(gap).min(relayc_board::MAX_SIDE) as i32;
        let corners = std::iter::successors(Some(first), |corner| Some(corner.toward(side, pitch)));
        // One more than could fit on any board is enough to be refused.
        corners.take(count.min(relayc_board::MAX_SIDE + 1) as usize).collect()
    }
}
