//! A hash of a board's layout: of what its picture records, and of nothing else.
//!
//! Fingerprints are stored in users' files, so the text that is hashed must never change.

use std::collections::HashMap;
use std::fmt::{self, Write};
use std::sync::Arc;

use sha2::{Digest, Sha256};

use crate::{Board, Direction, Piece, Placed, Role, Side};

/// The hash of a layout: the first 128 bits of a SHA-256.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fingerprint(pub [u8; 16]);

impl Fingerprint {
    /// Hashes a text.
    fn of(text: &str) -> Self {
        Self(*Sha256::digest(text).first_chunk().expect("a SHA-256 has 32 bytes"))
    }

    /// A fingerprint of this and of something more.
    #[must_use]
    pub fn with(self, more: &str) -> Self {
        Self::of(&format!("{self} {more}"))
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", u128::from_be_bytes(self.0))
    }
}

/// A cache that works out each board's fingerprint once, however many others hold it.
#[derive(Debug, Default)]
pub struct Fingerprints {
    /// The boards seen so far, by address. Holding the board keeps its address from being used
    /// again.
    known: HashMap<usize, (Arc<Board>, Fingerprint)>,
}

impl Fingerprints {
    /// A board's fingerprint. Labels, the order of pins and pieces, and terminals that meet nothing
    /// do not count.
    pub fn of(&mut self, board: &Arc<Board>) -> Fingerprint {
        let address = Arc::as_ptr(board).addr();
        if let Some(&(_, known)) = self.known.get(&address) {
            return known;
        }
        let mut text = format!("{} {}\n", board.size().width, board.size().height);
        self.describe(board, &mut text).expect("writing to a string does not fail");
        let fingerprint = Fingerprint::of(&text);
        self.known.insert(address, (Arc::clone(board), fingerprint));
        fingerprint
    }

    /// Writes the canonical text that is hashed: the pins by name, then the pieces in reading
    /// order.
    fn describe(&mut self, board: &Board, text: &mut String) -> fmt::Result {
        let mut pins: Vec<_> = board.pins().iter().collect();
        pins.sort_by_key(|pin| &pin.port.name);
        for pin in pins {
            let (name, lanes) = (&pin.port.name, pin.port.width.lanes());
            write!(
                text,
                "pin {name} {} {lanes}",
                u8::from(pin.port.direction == Direction::Input)
            )?;
            if let Some(face) = pin.face {
                write!(text, " {}{}", letter(face.side), face.index())?;
            }
            text.push('\n');
        }
        let mut pieces: Vec<_> = board.pieces().iter().collect();
        pieces.sort_by_key(|placed| placed.at);
        pieces.into_iter().try_for_each(|placed| self.describe_piece(board, placed, text))
    }

    /// Writes a piece's line of that text: its cell, its kind, and the terminals that are linked.
    fn describe_piece(&mut self, board: &Board, placed: &Placed, text: &mut String) -> fmt::Result {
        let turned = placed.piece.orientation();
        let [north, east] = [Side::North, Side::East].map(|side| letter(turned.side(side)));
        write!(text, "{} {} ", placed.at.x, placed.at.y)?;
        match &placed.piece {
            Piece::Wire { width, .. } => write!(text, "wire {}", width.lanes()),
            Piece::Crossing { .. } => write!(text, "crossing"),
            Piece::One => write!(text, "one"),
            Piece::Slot(slot) => write!(text, "slot {}", slot.size),
            Piece::Relay { kind, .. } => write!(text, "relay {}{east}", kind.mark()),
            Piece::Split { .. } => write!(text, "split {north}"),
            Piece::Part(part) => write!(text, "part {} {north}{east}", self.of(&part.board)),
        }?;
        for (face, terminal) in placed.terminals().filter(|&(face, _)| board.is_linked(face)) {
            if !matches!(terminal.role, Role::Pin(_)) {
                write!(text, " {}{}/{}", letter(face.side), face.index(), terminal.width.lanes())?;
            }
        }
        text.write_char('\n')
    }
}

/// The letter for a side in the hashed text.
fn letter(side: Side) -> char {
    ['n', 'e', 's', 'w'][side as usize]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Cell, RelayKind, Size};

    fn row(pieces: impl IntoIterator<Item = (u32, Piece)>) -> Fingerprint {
        let mut board = Board::new(Size::new(2, 1));
        for (x, piece) in pieces {
            board.place(Cell::new(x, 0), piece).unwrap();
        }
        Fingerprints::default().of(&Arc::new(board))
    }

    #[test]
    fn the_hashed_text_is_fixed() {
        let expected = Fingerprint::of("2 1\n0 0 one e0/1\n1 0 one w0/1\n");
        assert_eq!(row([(1, Piece::One), (0, Piece::One)]), expected);
    }

    #[test]
    fn a_relays_kind_counts_but_not_the_side_of_an_unconnected_coil() {
        let relay = |kind, coil| row([(0, Piece::relay(kind, Side::East, coil))]);
        let first = relay(RelayKind::DefaultOn, Side::North);
        assert_eq!(first, relay(RelayKind::DefaultOn, Side::South));
        assert_ne!(first, relay(RelayKind::DefaultOff, Side::North));
    }
}
