//! The names of the boxes on a board: `ALU` if there is one with that label, or else `FA.0`,
//! `FA.1` and so on, in reading order.
//!
//! A label stands for one orientation, so a box that is turned another way is labelled `FA_2`. It
//! is counted with the boxes labelled `FA`.

use crate::{Board, Cell, Face, Part, Piece, Placed};

impl Part {
    /// Its label without any ending such as `_2`.
    pub fn base_label(&self) -> &str {
        let is_number = |text: &str| text.parse::<u32>().is_ok_and(|number| number > 1);
        self.label.rsplit_once('_').filter(|it| is_number(it.1)).map_or(&self.label, |it| it.0)
    }
}

impl Placed {
    /// The part, if the piece is one.
    pub fn part(&self) -> Option<&Part> {
        match &self.piece {
            Piece::Part(part) => Some(part),
            _ => None,
        }
    }
}

impl Board {
    /// The boxes that are counted under a label, in reading order.
    pub fn instances(&self, label: &str) -> Vec<&Placed> {
        let Some(first) = self.parts().find(|part| part.label == label) else { return Vec::new() };
        let is_counted = |part: &Part| {
            part.label == label
                || part.base_label() == label
                    && part.orientation != first.orientation
                    && part.board == first.board
        };
        let boxes = self.pieces().iter().filter(|placed| placed.part().is_some_and(is_counted));
        let mut boxes = Vec::from_iter(boxes);
        boxes.sort_by_key(|placed| placed.at);
        boxes
    }

    /// The label under which the box on a cell is counted, all such boxes, and its index there.
    pub fn instance_at(&self, cell: Cell) -> Option<(&str, Vec<&Placed>, usize)> {
        let placed = self.size().contains(cell).then(|| self.piece_at(cell))??;
        let part = placed.part()?;
        [part.base_label(), &part.label].into_iter().find_map(|label| {
            let boxes = self.instances(label);
            let index = boxes.iter().position(|other| other.at == placed.at)?;
            Some((label, boxes, index))
        })
    }

    /// The name of the box on a cell, such as `ALU` or `FA.3`.
    pub fn instance_name(&self, cell: Cell) -> Option<String> {
        let (label, boxes, index) = self.instance_at(cell)?;
        Some(if boxes.len() == 1 { label.to_owned() } else { format!("{label}.{index}") })
    }

    /// What a user would type for the terminal on a face, such as `FA.3.co` or `2,1.coil`.
    pub fn terminal_address(&self, face: Face) -> String {
        let name = self.piece_at(face.cell).and_then(|placed| placed.terminal_name(face));
        let place = self.instance_name(face.cell).unwrap_or_else(|| face.cell.to_string());
        format!("{place}.{}", name.unwrap_or_else(|| face.side.to_string()))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::{Orientation, Size};

    #[test]
    fn boxes_are_counted_in_reading_order_with_their_turned_forms() {
        let (inner, mut board) =
            (Arc::new(Board::new(Size::new(1, 1))), Board::new(Size::new(5, 1)));
        let boxes = [(3, "FA", 0), (0, "FA_2", 1), (1, "FA", 0), (2, "FA_3", 0), (4, "R_2", 0)];
        for (x, label, quarters) in boxes {
            let orientation = Orientation::new(false, quarters);
            let part = Part { label: label.to_owned(), board: Arc::clone(&inner), orientation };
            board.place(Cell::new(x, 0), Piece::Part(Arc::new(part))).unwrap();
        }
        let names = board.size().cells().map(|cell| board.instance_name(cell).unwrap());
        assert_eq!(Vec::from_iter(names), ["FA.0", "FA.1", "FA_3", "FA.2", "R_2"]);
    }
}
