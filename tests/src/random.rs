//! Seeded random boards, with every kind of piece in every orientation.

use std::sync::Arc;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use relayc_board::{
    Board, Cell, Direction, Orientation, Part, Piece, Placed, Port, RelayKind, Side, Size, Width,
};
use relayc_syntax::{Item, Reference, Script, Statement};

pub struct Random {
    bits: Xoshiro256PlusPlus,
    /// Whether a bus may meet a single lane.
    pub allows_mismatches: bool,
}

/// A board and its parts, as the files that hold them. The board's own is `board.rg`, and last.
pub struct Project {
    pub board: Arc<Board>,
    pub files: Vec<(String, String)>,
}

impl Random {
    pub fn new(seed: u64) -> Self {
        Self { bits: Xoshiro256PlusPlus::seed_from_u64(seed), allows_mismatches: false }
    }

    pub fn below(&mut self, bound: usize) -> usize {
        (self.bits.next_u64() % bound as u64) as usize
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    pub fn size(&mut self, most: usize) -> Size {
        Size::new(1 + self.below(most) as u32, 1 + self.below(most) as u32)
    }

    /// Each part may hold those before it.
    pub fn project(&mut self, size: Size, parts: usize) -> Project {
        let (mut declared, mut files) = (Vec::<(Part, String)>::new(), Vec::new());
        for index in 0..parts {
            let (size, name) = (self.size(3), format!("part{index}.rg"));
            let (board, text) = self.file(size, &declared);
            files.push((name.clone(), text));
            for _ in 0..2 {
                let label = char::from(b'A' + declared.len() as u8).to_string();
                let orientation = self.orientation();
                declared.push((Part { label, board: board.clone(), orientation }, name.clone()));
            }
        }
        let (board, text) = self.file(size, &declared);
        files.push(("board.rg".to_owned(), text));
        Project { board, files }
    }

    fn file(&mut self, size: Size, declared: &[(Part, String)]) -> (Arc<Board>, String) {
        let parts: Vec<_> = declared.iter().map(|(part, _)| Arc::new(part.clone())).collect();
        let board = self.board(size, &parts);
        let ports = board.pins().iter().map(|pin| Statement::Port(pin.port.clone()));
        let parts = declared.iter().map(|(part, file)| Statement::Part {
            label: part.label.clone(),
            source: Reference::Path(file.clone()),
            orientation: part.orientation,
        });
        let script = Script::new(ports.chain(parts).map(Item::from));
        let text = relayc_syntax::print(&script, &board).unwrap();
        (Arc::new(board), text)
    }

    fn board(&mut self, size: Size, parts: &[Arc<Part>]) -> Board {
        let mut board = Board::new(size);
        let empty_in_ten = self.pick(&[0, 1, 6]);
        for at in size.cells() {
            if self.below(10) >= empty_in_ten {
                (0..3).any(|_| self.try_piece(&mut board, at, parts));
            }
        }
        for index in 0..self.below(9) {
            let side = self.pick(&Side::ALL);
            let face = self.pick(&size.border(side).collect::<Vec<_>>());
            let width = match board.end_at(face) {
                Some(end) if !self.allows_mismatches => end.terminal.width,
                _ => self.width(),
            };
            let name =
                format!("{}{index}", self.pick(&["a", "Q", "in", "carry", "a_very_long_name"]));
            let direction = self.pick(&[Direction::Input, Direction::Output]);
            // The face may be taken.
            let _ = board.add_pin(Port::new(name, direction, width), Some(face));
        }
        board
    }

    fn try_piece(&mut self, board: &mut Board, at: Cell, parts: &[Arc<Part>]) -> bool {
        let placed = Placed { at, piece: self.piece(parts) };
        let is_matched = |board: &Board| {
            placed.terminals().all(|(face, terminal)| {
                board.end_facing(face).is_none_or(|end| end.terminal.width == terminal.width)
            })
        };
        board.size().contains(placed.rect().last())
            && (self.allows_mismatches || is_matched(board))
            && board.place(at, placed.piece).is_ok()
    }

    fn piece(&mut self, parts: &[Arc<Part>]) -> Piece {
        let kind = self.pick(&[RelayKind::DefaultOn, RelayKind::DefaultOff]);
        match self.below(16) {
            0 => Piece::One,
            1 => Piece::Crossing { across: self.width(), down: self.width() },
            2 => Piece::Split { orientation: self.orientation() },
            3 | 4 if !parts.is_empty() => Piece::Part(self.pick(parts)),
            3..=8 => Piece::Relay { kind, orientation: self.orientation() },
            _ => {
                let sides = Side::ALL.into_iter().filter(|_| self.below(3) > 0).collect();
                Piece::Wire { width: self.width(), sides }
            }
        }
    }

    fn width(&mut self) -> Width {
        if self.below(5) == 0 { Width::Bus } else { Width::Single }
    }

    fn orientation(&mut self) -> Orientation {
        Orientation::new(self.below(2) == 1, self.below(4) as u8)
    }
}
