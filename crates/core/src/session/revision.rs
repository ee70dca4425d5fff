//! Works out the board and the statements that a command leads to.

use relayc_board::{
    Axis, Board, Cell, MAX_SIDE, Obstacle, Orientation, Piece, Placed, Rect, Side, Size, Width,
};
use relayc_layout::Rearranged;
use relayc_layout::editing::{self, Refusal, Room, Stroke};
use relayc_puzzle::Setup;
use relayc_syntax::Script;

use super::labels::PartLines;
use super::{Block, Command, Fit, Point, Wires, names};
use crate::{EditError, Unit};

type Result<T = ()> = std::result::Result<T, EditError>;

/// The largest area of a board that is squeezed again until nothing more comes of it.
const SQUEEZED_AGAIN: u64 = 256;

/// A board's next version, before it is printed.
pub(super) struct Revision {
    pub(super) board: Board,
    pub(super) script: Script,
    /// See [`Edited::shift`](super::Edited::shift).
    pub(super) shift: Point,
    /// See [`Edited::block`](super::Edited::block).
    pub(super) block: Option<Rect>,
    /// Where the cells went at each step so far.
    motions: Vec<Box<dyn Fn(Cell) -> Cell>>,
}

impl Revision {
    /// Carries out a command on a unit's board.
    pub(super) fn after(unit: &Unit, setup: Option<&Setup>, command: &Command) -> Result<Self> {
        Self::by(unit, setup.is_some(), |new, lines| new.run(command, lines, setup))
    }

    /// Makes a change to a unit's board, and then brings its labels and names into step.
    pub(super) fn by(
        unit: &Unit,
        keeps_lines: bool,
        change: impl FnOnce(&mut Self, &mut PartLines) -> Result,
    ) -> Result<Self> {
        let old = unit.board().ok_or(EditError::NoBoard)?;
        let mut lines = PartLines::of(unit, old, keeps_lines);
        let mut new = Self {
            board: Board::clone(old),
            script: unit.script.clone(),
            shift: Point::default(),
            block: None,
            motions: Vec::new(),
        };
        change(&mut new, &mut lines)?;
        lines.settle(&mut new.board, &mut new.script)?;
        let moved = |cell| new.motions.iter().fold(cell, |cell, motion| motion(cell));
        names::follow(old, &new.board, moved, &mut new.script);
        Ok(new)
    }

    fn run(&mut self, command: &Command, lines: &mut PartLines, setup: Option<&Setup>) -> Result {
        match *command {
            Command::Draw { ref path, width } => self.draw(path, width)?,
            Command::Connect(ref pairs) => {
                let room = if setup.is_none_or(Setup::is_free_form) {
                    Room::Flexible
                } else {
                    Room::Fixed
                };
                self.rearrange(editing::connect(&self.board, pairs, room)?);
            }
            Command::Disconnect(ref ends) => {
                for end in ends {
                    self.board = editing::disconnect(&self.board, end)?;
                }
            }
            Command::EraseNets(ref ends) => {
                for end in ends {
                    self.board = editing::erase_net(&self.board, end)?;
                }
            }
            Command::Erase(ref blocks) => {
                blocks.iter().try_for_each(|&it| self.erase(it, setup))?
            }
            Command::Place { ref block, ref corners, fit } => {
                self.place(&lines.adopt(block)?, corners, fit)?;
            }
            Command::Move { block, by, to, wires } => self.move_block(block, by, to, wires)?,
            Command::Replace { ref cells, ref piece, may_turn } => {
                self.replace(cells, piece, may_turn, lines)?;
            }
            Command::MovePin(pin, _) if pin >= self.board.pins().len() => {
                return Err(EditError::NoPin(pin));
            }
            Command::MovePin(pin, face) => self.board = editing::move_pin(&self.board, pin, face)?,
            Command::Insert(axis, index, wires) => self.insert(axis, index, wires)?,
            Command::Delete(axis, index, wires) => self.delete(axis, index, wires)?,
            Command::Resize(size) => self.board = editing::resize(&self.board, size)?,
            Command::Trim => {
                let corner = Point::from(self.board.used().map(|it| it.at).unwrap_or_default());
                self.renumber(self.board.trimmed()?, Point::new(-corner.x, -corner.y));
            }
            Command::Orient(by) => {
                let size = self.board.size();
                self.board = self.board.oriented(by);
                self.motions.push(Box::new(move |cell| by.cell(cell, size)));
                lines.orient(by);
            }
            Command::Reroute => self.board = editing::rerouted(&self.board),
            Command::Squeeze => {
                // A fresh start may free another line, and on a small board it costs little.
                while let Some(smaller) = editing::squeezed(&self.board) {
                    self.rearrange(smaller);
                    if self.board.size().area() > SQUEEZED_AGAIN {
                        break;
                    }
                }
            }
            Command::CycleSlot(slot) => {
                let cycled = setup.and_then(|setup| setup.cycled(&self.board, slot));
                self.board = cycled.ok_or(EditError::NoSlot(slot))?;
            }
            Command::FillSlot(slot, index) => {
                let piece =
                    setup.and_then(|setup| setup.choices(&self.board, slot).into_iter().nth(index));
                self.board = self
                    .board
                    .with_replaced(&[(slot, Some(piece.ok_or(EditError::NoSlot(slot))?))]);
            }
            Command::NameNet(ref end, ref name) => {
                names::name_net(&self.board, &mut self.script, end, name)?;
            }
            Command::Label(_, ref label) if !relayc_syntax::is_label(label) => {
                return Err(EditError::InvalidLabel(label.clone()));
            }
            Command::Label(ref cells, ref label) => lines.label(&mut self.board, cells, label)?,
        }
        Ok(())
    }

    /// Takes a board on which every cell has moved by the same amount.
    fn renumber(&mut self, board: Board, by: Point) {
        (self.board, self.shift) = (board, self.shift + by);
        self.script.shift_comments(0, by.y);
        self.motions.push(Box::new(move |cell| (Point::from(cell) + by).cell().unwrap_or(cell)));
    }

    /// Takes a board on which the pieces have moved.
    pub(super) fn rearrange(&mut self, new: Rearranged) {
        (self.board, self.shift) = (new.board.clone(), self.shift + new.origin.into());
        self.script.shift_comments(0, new.origin.y as i32);
        let corners = self.block.map(|it| [it.at, it.last()].map(|cell| new.moved(cell)));
        self.block = corners.and_then(Rect::around).map(|it| editing::enclosing(&self.board, it));
        self.motions.push(Box::new(move |cell| new.moved(cell)));
    }

    /// Grows the board to hold some points, and returns their cells on the larger board.
    fn grow_to(&mut self, points: &[Point]) -> Result<Vec<Cell>> {
        let last = Point::from(Rect { at: Cell::default(), size: self.board.size() }.last());
        let most = |beyond: &dyn Fn(Point) -> i32| {
            points.iter().map(|&point| beyond(point).max(0) as u32).max().unwrap_or(0)
        };
        let margin @ [north, _, _, west] = [
            most(&|it| it.y.saturating_neg()),
            most(&|it| it.x.saturating_sub(last.x)),
            most(&|it| it.y.saturating_sub(last.y)),
            most(&|it| it.x.saturating_neg()),
        ];
        let by = Point::from(Cell::new(west, north));
        if margin != [0; 4] {
            self.renumber(self.board.with_margin(margin)?, by);
        }
        Ok(points.iter().filter_map(|&point| (point + by).cell()).collect())
    }

    /// Grows the board north and west to hold some corners. The edit itself grows it the other ways.
    fn grow_before(&mut self, corners: &[Point]) -> Result<Vec<Cell>> {
        let before = self.shift;
        self.grow_to(&Vec::from_iter(
            corners.iter().map(|it| Point::new(it.x.min(0), it.y.min(0))),
        ))?;
        let by = Point::new(self.shift.x - before.x, self.shift.y - before.y);
        Ok(corners.iter().filter_map(|&corner| (corner + by).cell()).collect())
    }

    fn draw(&mut self, path: &[Point], mut width: Option<Width>) -> Result {
        if path.iter().any(|it| it.x.unsigned_abs().max(it.y.unsigned_abs()) > MAX_SIDE) {
            return Err(Obstacle::TooLarge.into());
        }
        let ways = path.windows(2).flat_map(|pair| pair[0].way_to(pair[1]));
        let mut points: Vec<Point> = path.first().copied().into_iter().chain(ways).collect();
        let (size, mut leads) = (self.board.size(), [None; 2]);
        // The end is looked at first, and after two reversals the path runs as it did.
        for lead in leads.iter_mut().rev() {
            if let [.., inner, outer] = points[..]
                && let Some(face) =
                    outer.border_face(size).filter(|it| Point::from(it.cell) == inner)
                && let Some(pin) = self.board.pin_terminal(face)
            {
                (*lead, width) = (Some(face.side), width.or(Some(pin.width)));
                points.pop();
            }
            points.reverse();
        }
        let cells = self.grow_to(&points)?;
        self.board = editing::draw(&self.board, &Stroke { cells, leads, width });
        Ok(())
    }

    fn erase(&mut self, block: Rect, setup: Option<&Setup>) -> Result {
        let size = self.board.size();
        if !size.contains(block.at) {
            return Err(Obstacle::Outside(size).into());
        }
        let last = Point::from(block.at) + Cell::new(block.size.width, block.size.height).into();
        let last = Cell::new(size.width.min(last.x as u32) - 1, size.height.min(last.y as u32) - 1);
        self.board =
            editing::erase(&self.board, Rect::around([block.at, last]).expect("it has corners"));
        for slot in setup.iter().flat_map(|setup| setup.starter().slots()) {
            // One that is still filled has no room.
            _ = self.board.place(slot.at, slot.piece.clone());
        }
        Ok(())
    }

    fn place(&mut self, block: &Board, corners: &[Point], fit: Fit) -> Result {
        let corners = self.grow_before(corners)?;
        for &at in &corners {
            let (rect, _) = self.board.room_for(at, block.size())?;
            let under = self.board.size().contains(at).then(|| self.board.piece_at(at)).flatten();
            let same = under.filter(|it| it.rect() == rect && !it.piece.is_wire());
            let is_slot = same.is_some_and(|it| it.piece.is_slot());
            if fit == Fit::OverPieces && same.is_some() && !is_slot {
                self.board.remove(at);
            }
            self.board = match (fit, block.pieces()) {
                (Fit::Strict, [only]) if !is_slot => {
                    self.board.with_piece(at, only.piece.clone())?
                }
                (_, [only]) if is_slot => self.filled(at, &only.piece),
                _ => editing::stamp(&self.board, block, &[at])?,
            };
        }
        let far = |&at: &Cell| [at, Rect { at, size: block.size() }.last()];
        self.block = Rect::around(corners.iter().flat_map(far));
        Ok(())
    }

    /// The board with a piece in a slot. A relay's coil goes on the flank that has a link.
    fn filled(&self, at: Cell, piece: &Piece) -> Board {
        let slot = self.board.piece_at(at).expect("a slot is there");
        let met = |piece: &Piece| {
            let placed = Placed { at, piece: piece.clone() };
            slot.terminals().filter(|(face, _)| placed.terminal(*face).is_some()).count()
        };
        let width = |sides: [Side; 2]| {
            sides.into_iter().find_map(|side| slot.terminal(at.face(side))).map(|it| it.width)
        };
        let [across, down] = [Side::North, Side::East].map(|side| width(side.flanks()));
        let piece = match piece {
            &Piece::Wire { width, .. } => Piece::Wire {
                width: across.or(down).unwrap_or(width),
                sides: slot.terminals().map(|(face, _)| face.side).collect(),
            },
            Piece::Crossing { .. } => Piece::Crossing {
                across: across.unwrap_or(Width::Single),
                down: down.unwrap_or(Width::Single),
            },
            _ => std::cmp::max_by_key(piece.flipped(), piece.clone(), met),
        };
        self.board.with_replaced(&[(at, Some(piece))])
    }

    fn move_block(&mut self, block: Rect, by: Orientation, to: Point, wires: Wires) -> Result {
        self.board.require_whole_pieces(block)?;
        let [at, to] = self.grow_before(&[block.at.into(), to])?[..] else {
            return Err(Obstacle::TooLarge.into());
        };
        let (block, board) = (Rect { at, ..block }, &self.board);
        let (target, _) = board.room_for(to, by.size(block.size))?;
        self.motions.push(Box::new(move |cell| {
            block.inner(cell).map_or(cell, |inner| target.outer(by.cell(inner, block.size)))
        }));
        self.block = Some(target);
        match wires {
            Wires::Follow => self.rearrange(editing::move_block(board, block, by, to)?),
            Wires::Stay if by == Orientation::default() => {
                self.board = board.with_block_moved(block, to)?
            }
            Wires::Stay | Wires::GiveWay => {
                let turned = editing::copy(board, block).oriented(by);
                self.board = editing::stamp(&editing::erase(board, block), &turned, &[to])?;
            }
        }
        Ok(())
    }

    fn replace(
        &mut self,
        cells: &[Cell],
        block: &Block,
        may_turn: bool,
        lines: &mut PartLines,
    ) -> Result {
        let adopted = lines.adopt(block)?;
        let [new] = adopted.pieces() else { return Err(EditError::NotOnePiece) };
        let turns = Orientation::all().take(if may_turn { 8 } else { 1 });
        let mut choices: Vec<Piece> = turns.map(|by| new.piece.oriented(by)).collect();
        if !may_turn && matches!(new.piece, Piece::Relay { .. }) {
            choices.push(new.piece.flipped());
        }
        let mut old_label = None;
        for &cell in cells {
            let cell = self.motions.iter().fold(cell, |cell, motion| motion(cell));
            let under = self.board.size().contains(cell).then(|| self.board.piece_at(cell));
            let old = under.flatten().ok_or(Refusal::NoPiece(cell))?.rect();
            old_label = old_label.or(self.board.instance_at(cell).map(|it| it.0.to_owned()));
            let (new, at) = editing::replace(&self.board, cell, &choices)?;
            self.motions.push(Box::new(move |cell| old.inner(cell).map_or(cell, |_| at)));
            self.block = Some(Rect { at, size: Size::new(1, 1) });
            self.rearrange(new);
        }
        if let Some((old, new)) = old_label.zip(new.part()).filter(|_| !block.is_labelled) {
            lines.hand_down(&mut self.board, &old, &new.label);
        }
        Ok(())
    }

    fn insert(&mut self, axis: Axis, index: u32, wires: Wires) -> Result {
        self.board = match wires {
            Wires::Follow => editing::insert_line(&self.board, axis, index)?,
            Wires::Stay | Wires::GiveWay => self.board.with_line(axis, index)?,
        };
        self.shift_lines(axis, index, 1);
        Ok(())
    }

    fn delete(&mut self, axis: Axis, index: u32, wires: Wires) -> Result {
        self.board = match wires {
            Wires::Follow => editing::delete_line(&self.board, axis, index)?,
            Wires::Stay | Wires::GiveWay => self.board.without_line(axis, index)?,
        };
        self.shift_lines(axis, index, -1);
        Ok(())
    }

    /// Records that lines were added before the one at `index`, or taken away there.
    fn shift_lines(&mut self, axis: Axis, index: u32, by: i32) {
        self.script.shift_comments(index, if axis == Axis::Row { by } else { 0 });
        self.motions.push(Box::new(move |cell| match axis.line(cell) {
            line if line < index => cell,
            line => axis.cell(line.saturating_add_signed(by).max(index), axis.other().line(cell)),
        }));
    }
}
