//! Edits of a whole board. Each gives a new board, or says what is in the way.
//!
//! Trimming, turning, inserting and deleting never change the circuit. Moving and placing can:
//! links to what is left behind are cut, and terminals that come to touch are connected.

mod plan;

use plan::EditPlan;

use std::collections::HashSet;

use crate::{Axis, Board, Cell, MAX_SIDE, Orientation, Piece, Placed, Rect, Size};

/// Why an edit cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Obstacle {
    /// The piece with this name, at this cell, is in the way.
    #[error("{0} at {1} is in the way")]
    Piece(String, Cell),
    /// The wire at this cell runs along the line that would be deleted.
    #[error("the wire at {0} runs along that {1}")]
    Wire(Cell, Axis),
    /// The terminals on either side of this cell would become connected.
    #[error("the terminals on either side of {0} would touch, and so be connected")]
    WouldTouch(Cell),
    /// The piece with this name, at this cell, is only partly in the block.
    #[error("{0} at {1} is only partly in the block")]
    Straddles(String, Cell),
    /// The place is outside a board of this size.
    #[error("the board is {0}, and that is outside it")]
    Outside(Size),
    /// The board would have no cells.
    #[error("there would be no cells left")]
    NothingLeft,
    /// A side would be longer than [`MAX_SIDE`].
    #[error("the board would be over {MAX_SIDE}×{MAX_SIDE}")]
    TooLarge,
    /// The pin with this name would have no free face.
    #[error("there would be no free face for pin `{0}`")]
    NoFace(String),
}

impl Obstacle {
    /// The obstacle of a piece that is in the way.
    fn piece(placed: &Placed) -> Self {
        Self::Piece(placed.piece.name(), placed.at)
    }
}

impl Board {
    /// This board without the empty rows and columns around its pieces.
    pub fn trimmed(&self) -> Result<Self, Obstacle> {
        let Rect { at, size } = self.used().ok_or(Obstacle::NothingLeft)?;
        let mut plan = EditPlan::of(self);
        plan.shift(|cell| Cell::new(cell.x.saturating_sub(at.x), cell.y.saturating_sub(at.y)));
        plan.build(size)
    }

    /// This board with empty lines added on each side, clockwise from north. Leads are stretched.
    pub fn with_margin(&self, margin: [u32; 4]) -> Result<Self, Obstacle> {
        let [north, east, south, west] = margin.map(|lines| lines.min(MAX_SIDE));
        let mut plan = EditPlan::of(self);
        plan.shift(|cell| Cell::new(cell.x + west, cell.y + north));
        plan.build(Size::new(west + self.size().width + east, north + self.size().height + south))
    }

    /// This board mirrored and turned, with its pins.
    #[must_use]
    pub fn oriented(&self, by: Orientation) -> Self {
        let mut board = Self::new(by.size(self.size()));
        for placed in self.pieces() {
            let corners = [placed.at, placed.rect().last()].map(|cell| by.cell(cell, self.size()));
            let rect = Rect::around(corners).expect("there are two corners");
            board.place(rect.at, placed.piece.oriented(by)).expect("turning keeps pieces apart");
        }
        for pin in self.pins() {
            let face = pin.face.map(|face| by.face(face, self.size()));
            board.add_pin(pin.port.clone(), face).expect("turning keeps pins apart");
        }
        board
    }

    /// This board with a new line before line `index`, which may be one past the last. Links are
    /// stretched.
    pub fn with_line(&self, axis: Axis, index: u32) -> Result<Self, Obstacle> {
        let (count, length) = (axis.count(self.size()), axis.other().count(self.size()));
        if index > count {
            return Err(Obstacle::Outside(self.size()));
        }
        let mut plan = EditPlan::of(self);
        plan.shift(|cell| {
            let line = axis.line(cell);
            axis.cell(line + u32::from(line >= index), axis.other().line(cell))
        });
        for along in (0..length).filter(|_| (1..count).contains(&index)) {
            let face = axis.cell(index - 1, along).face(axis.onward());
            let placed = self.piece_at(face.cell);
            if let Some(placed) = placed.filter(|it| axis.line(it.rect().last()) >= index) {
                return Err(Obstacle::piece(placed));
            }
            if let Some(end) = self.end_at(face).filter(|_| self.is_linked(face)) {
                plan.add(axis.cell(index, along), Piece::straight(end.terminal.width, face.side));
            }
        }
        plan.build(axis.resized(self.size(), count + 1))
    }

    /// This board without a line that holds only wire running through it.
    pub fn without_line(&self, axis: Axis, index: u32) -> Result<Self, Obstacle> {
        let (count, length) = (axis.count(self.size()), axis.other().count(self.size()));
        if index >= count {
            return Err(Obstacle::Outside(self.size()));
        }
        let cells = (0..length).map(|along| axis.cell(index, along));
        for (cell, placed) in cells.clone().filter_map(|cell| Some((cell, self.piece_at(cell)?))) {
            if !placed.piece.is_wire() {
                return Err(Obstacle::piece(placed));
            }
            if axis.onward().flanks().into_iter().any(|side| self.is_linked(cell.face(side))) {
                return Err(Obstacle::Wire(cell, axis));
            }
        }
        let is_through = |cell: Cell| {
            [axis.onward(), axis.onward().opposite()]
                .iter()
                .all(|&side| self.is_linked(cell.face(side)))
        };
        let mut plan = EditPlan::of(self);
        plan.remove(|cell| axis.line(cell) == index, is_through);
        plan.shift(|cell| {
            let line = axis.line(cell);
            axis.cell(line - u32::from(line > index), axis.other().line(cell))
        });
        let board = plan.build(axis.resized(self.size(), count - 1))?;
        let seam = |cell: Cell| match index.checked_sub(1) {
            Some(before) => axis.cell(before, axis.other().line(cell)).face(axis.onward()),
            None => cell.face(axis.onward().opposite()),
        };
        match cells.into_iter().find(|&cell| board.is_linked(seam(cell)) && !is_through(cell)) {
            Some(cell) => Err(Obstacle::WouldTouch(cell)),
            None => Ok(board),
        }
    }

    /// This board with a block's north-west cell moved to `to`. It grows east and south to hold the
    /// block.
    pub fn with_block_moved(&self, block: Rect, to: Cell) -> Result<Self, Obstacle> {
        self.require_whole_pieces(block)?;
        let is_inside = |cell| block.inner(cell).is_some();
        let (target, size) = self.room_for(to, block.size)?;
        let filled = block.cells().filter(|&cell| self.piece_at(cell).is_some());
        let landing = filled.filter_map(|cell| Some(target.outer(block.inner(cell)?)));
        self.require_empty(landing.filter(|&cell| !is_inside(cell)))?;
        let mut plan = EditPlan::of(self);
        plan.shift(|cell| block.inner(cell).map_or(cell, |inner| target.outer(inner)));
        plan.build(size)
    }

    /// This board with one more piece. It grows east and south to hold the piece.
    pub fn with_piece(&self, at: Cell, piece: Piece) -> Result<Self, Obstacle> {
        let (target, size) = self.room_for(at, piece.size())?;
        self.require_empty(target.cells())?;
        let mut plan = EditPlan::of(self);
        plan.add(at, piece);
        plan.build(size)
    }

    /// This board with the piece at each given cell removed, and replaced if a new one is given.
    /// Unlike the other edits, it may make and break links.
    ///
    /// # Panics
    /// Unless each piece fits in the place of the one that it replaces.
    #[must_use]
    pub fn with_replaced(&self, changes: &[(Cell, Option<Piece>)]) -> Self {
        let mut board = Self::new(self.size());
        let gone: HashSet<Cell> = changes.iter().map(|&(at, _)| at).collect();
        let kept = self.pieces().iter().filter(|placed| !gone.contains(&placed.at));
        let kept = kept.map(|placed| (placed.at, &placed.piece));
        let added = changes.iter().filter_map(|(at, piece)| Some((*at, piece.as_ref()?)));
        for (at, piece) in kept.chain(added) {
            board.place(at, piece.clone()).expect("a piece fits where the other was");
        }
        for pin in self.pins() {
            board.add_pin(pin.port.clone(), pin.face).expect("the border is as it was");
        }
        board
    }

    /// Fails if a block reaches off the board, or holds only some of a piece.
    #[doc(hidden)]
    pub fn require_whole_pieces(&self, block: Rect) -> Result<(), Obstacle> {
        if !self.size().contains(block.last()) {
            return Err(Obstacle::Outside(self.size()));
        }
        let is_inside = |cell| block.inner(cell).is_some();
        let mut pieces = block.cells().filter_map(|cell| self.piece_at(cell));
        let partial = pieces.find(|it| !is_inside(it.at) || !is_inside(it.rect().last()));
        partial.map_or(Ok(()), |it| Err(Obstacle::Straddles(it.piece.name(), it.at)))
    }

    /// Fails if a piece covers any of these cells. Those outside the board count as empty.
    #[doc(hidden)]
    pub fn require_empty(&self, cells: impl Iterator<Item = Cell>) -> Result<(), Obstacle> {
        let mut cells = cells.filter(|&cell| self.size().contains(cell));
        cells.find_map(|cell| self.piece_at(cell)).map(Obstacle::piece).map_or(Ok(()), Err)
    }

    /// Returns the rectangle of this size at `at`, and the size that the board needs to hold it.
    #[doc(hidden)]
    pub fn room_for(&self, at: Cell, size: Size) -> Result<(Rect, Size), Obstacle> {
        if at.x.max(at.y) >= MAX_SIDE {
            return Err(Obstacle::TooLarge);
        }
        let Size { width, height } = self.size();
        Ok((
            Rect { at, size },
            Size::new(width.max(at.x + size.width), height.max(at.y + size.height)),
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{RelayKind, Side};

    /// A relay that is fed by a 1 on its west.
    fn fed_relay() -> Board {
        let mut board = Board::new(Size::new(2, 1));
        board.place(Cell::new(0, 0), Piece::One).unwrap();
        let relay = Piece::relay(RelayKind::DefaultOn, Side::East, Side::North);
        board.place(Cell::new(1, 0), relay).unwrap();
        board
    }

    #[test]
    fn an_inserted_line_stretches_links_and_can_be_deleted() {
        let print = |board| crate::Fingerprints::default().of(&std::sync::Arc::new(board));
        let wider = fed_relay().with_line(Axis::Column, 1).unwrap();
        assert_eq!((wider.size(), wider.contacts().count()), (Size::new(3, 1), 2));
        assert_eq!(print(wider.without_line(Axis::Column, 1).unwrap()), print(fed_relay()));
    }

    #[test]
    fn an_edit_that_would_lose_a_piece_is_refused() {
        assert!(matches!(fed_relay().without_line(Axis::Column, 0), Err(Obstacle::Piece(..))));
        assert_eq!(Board::new(Size::new(2, 2)).trimmed(), Err(Obstacle::NothingLeft));
    }
}
