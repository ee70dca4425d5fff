//! What a wiring puzzle, or a list of pieces, lets a board have.

use relayc_board::{Board, Cell, Fingerprints, Piece, Placed, Side};

use crate::Setup;
use crate::setup::is_alike;

impl Setup {
    /// The corners of the pieces, other than wire, that the starter has and a board lacks, or the other way round.
    pub(crate) fn changed_pieces(&self, board: &Board) -> Vec<Cell> {
        let mut fingerprints = Fingerprints::default();
        let mut cells = Vec::new();
        for [one, other] in [[&*self.starter, board], [board, &self.starter]] {
            let lane_zero = |it: &Placed| {
                matches!(it.piece, Piece::Split { .. })
                    .then(|| it.piece.orientation().side(Side::North))
            };
            let is_missing = |own: &&Placed| {
                other.piece_at(own.at).is_none_or(|it| {
                    it.rect() != own.rect()
                        || lane_zero(it) != lane_zero(own)
                        || !is_alike(&it.piece, &own.piece, &mut fingerprints)
                })
            };
            cells.extend(
                one.pieces()
                    .iter()
                    .filter(|it| !it.piece.is_wire())
                    .filter(is_missing)
                    .map(|it| it.at),
            );
        }
        cells.sort();
        cells.dedup();
        cells
    }

    /// Finds the relays and parts that count against each entry of the palette, and those that none offers.
    pub(crate) fn pieces_used(&self, board: &Board) -> (Vec<Vec<Cell>>, Vec<Cell>) {
        let (mut uses, mut foreign) = (vec![Vec::new(); self.palette().len()], Vec::new());
        let mut fingerprints = Fingerprints::default();
        for Placed { at, piece } in board.pieces() {
            let entry = match piece {
                Piece::Relay { kind, .. } => {
                    self.palette().iter().position(|it| it.name.starts_with(kind.mark()))
                }
                Piece::Part(own) => self.palette().iter().position(|entry| {
                    let mut named = self.parts.iter().filter(|it| it.label == entry.name);
                    named.any(|it| fingerprints.of(&it.board) == fingerprints.of(&own.board))
                }),
                _ => continue,
            };
            entry.map_or(&mut foreign, |index| &mut uses[index]).push(*at);
        }
        (uses, foreign)
    }
}
