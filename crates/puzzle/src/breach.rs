//! The ways in which a board can break the rules of its puzzle.

use relayc_board::{Board, Cell, Face, Fingerprints};
use relayc_diff::changed_cells;
use relayc_stage::puzzle::Task;

use crate::Setup;
use crate::setup::border;

/// A rule of its puzzle that a board breaks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Breach {
    /// The board is not the size of the starter.
    Resized,
    /// Something that the puzzle fixes has changed.
    Moved {
        /// The pins that differ, by index.
        pins: Vec<usize>,
        /// The cells outside the slots that differ.
        cells: Vec<Cell>,
        /// The faces of slots that have gained or lost a link.
        links: Vec<Face>,
    },
    /// These slots or cells hold something that the palette does not offer.
    NotInPalette(Vec<Cell>),
    /// An entry of the palette is used more often than it may be.
    Overused {
        /// The entry's index.
        stock: usize,
        /// The slots that hold it.
        slots: Vec<Cell>,
    },
    /// A repair changes more cells than it may.
    TooManyChanges {
        /// How many may change.
        most: u32,
        /// The cells that did.
        cells: Vec<Cell>,
    },
}

impl Setup {
    /// Lists the rules that a board breaks. It must have the starter's ports. An empty slot is no
    /// breach.
    pub fn breaches(&self, board: &Board) -> Vec<Breach> {
        let starter = &*self.starter;
        if self.is_free_form() {
            return self.palette_breaches(self.pieces_used(board));
        }
        if board.size() != starter.size() {
            return vec![Breach::Resized];
        }
        let pins = starter.pins().iter().zip(board.pins()).enumerate();
        let pins = pins.filter(|(_, (old, new))| old != new).map(|(index, _)| index).collect();
        let mut cells = changed_cells([starter, board]);
        let mut breaches = Vec::new();
        match self.task {
            Task::Draw if self.is_wiring() => cells = self.changed_pieces(board),
            Task::Draw => return breaches,
            Task::Fill(_) => {
                cells.retain(|&cell| self.slot_at(cell).is_none());
                breaches = self.palette_breaches(self.uses(board));
            }
            Task::Repair(most) => {
                let cells = std::mem::take(&mut cells);
                if cells.len() > most as usize {
                    breaches.push(Breach::TooManyChanges { most, cells });
                }
            }
        }
        let links = self.slots.iter().flat_map(|choices| border(&choices.slot));
        let links = links.filter(|&face| starter.is_linked(face) != board.is_linked(face));
        let moved = Breach::Moved { pins, cells, links: links.collect() };
        if moved != (Breach::Moved { pins: Vec::new(), cells: Vec::new(), links: Vec::new() }) {
            breaches.insert(0, moved);
        }
        breaches
    }

    /// Finds the slots that hold each entry of the palette, and the slots that hold anything else.
    pub(crate) fn uses(&self, board: &Board) -> (Vec<Vec<Cell>>, Vec<Cell>) {
        let (mut uses, mut foreign) = (vec![Vec::new(); self.palette().len()], Vec::new());
        let mut fingerprints = Fingerprints::default();
        for choices in &self.slots {
            let at = choices.slot.at;
            let is_empty = |it: &relayc_board::Placed| it.piece.is_slot();
            match choices.filled_with(board, &mut fingerprints) {
                Some(index) => uses[choices.fillings[index].stock].push(at),
                None if board.piece_at(at).is_some_and(is_empty) => {}
                None => foreign.push(at),
            }
        }
        (uses, foreign)
    }

    /// Lists the breaches of the palette: foreign pieces, and entries used too often.
    fn palette_breaches(&self, (uses, foreign): (Vec<Vec<Cell>>, Vec<Cell>)) -> Vec<Breach> {
        let overused = uses.into_iter().enumerate();
        let overused = overused
            .filter(|(stock, slots)| slots.len() > self.palette()[*stock].count as usize)
            .map(|(stock, slots)| Breach::Overused { stock, slots });
        let foreign = (!foreign.is_empty()).then_some(Breach::NotInPalette(foreign));
        foreign.into_iter().chain(overused).collect()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use relayc_board::{Piece, Size};

    use super::*;

    #[test]
    fn a_repair_may_change_only_so_many_cells() {
        let starter = Arc::new(Board::new(Size::new(3, 1)));
        let setup = Setup::new(Arc::clone(&starter), &Task::Repair(1), &[]).unwrap();
        let cells = [Cell::new(0, 0), Cell::new(2, 0)];
        let edits = cells.map(|cell| (cell, Some(Piece::One)));
        assert_eq!(setup.breaches(&starter.with_replaced(&edits[..1])), []);
        let breach = Breach::TooManyChanges { most: 1, cells: cells.to_vec() };
        assert_eq!(setup.breaches(&starter.with_replaced(&edits)), [breach]);
        assert_eq!(setup.breaches(&Board::new(Size::new(2, 1))), [Breach::Resized]);
    }
}
