//! Puts a board's pieces in new places, and keeps its circuit. A link stays where both its ends
//! still meet. Any other is cut back to a junction, and its net is routed again.

use std::collections::BTreeSet;

use relayc_board::{
    Board, Cell, End, Face, Grid, Obstacle, Orientation, Owner, Piece, Placed, Role, Size,
};

use super::{Refusal, seat_idle_pin};
use crate::conductor::Conductor;
use crate::join::anchor::{Anchor, is_unfinished};
use crate::join::cut::retract;
use crate::join::rip::{Net, Rerouter};
use crate::place::rewire::{self, Junction};
use crate::{Others, Rearranged, Unrouted};

/// How many paths may be searched for, beyond [`PATHS_PER_CUT`] for each link that was cut.
const SPARE_PATHS: u64 = 40;
const PATHS_PER_CUT: u64 = 6;

/// Where a piece goes.
pub(super) enum Destination {
    /// It is mirrored and turned, with its north-west cell here.
    Moved(Cell, Orientation),
    /// Another piece takes over its wires, by the names of their terminals.
    Replaced(Placed),
    /// It is wire that has no place any more.
    Dropped,
}

impl Destination {
    /// The destination of a piece that keeps its orientation.
    pub(super) fn shifted(to: Cell) -> Self {
        Self::Moved(to, Orientation::default())
    }

    /// The piece as it will be.
    fn placed(&self, old: &Placed) -> Option<Placed> {
        match self {
            &Self::Moved(at, by) => Some(Placed { at, piece: old.piece.oriented(by) }),
            Self::Replaced(new) => Some(new.clone()),
            Self::Dropped => None,
        }
    }

    /// Where a terminal of the old piece will be.
    fn face(&self, old: &Placed, face: Face) -> Option<Face> {
        match self {
            &Self::Moved(at, by) => {
                let inner = by.face(old.rect().inner(face.cell)?.face(face.side), old.rect().size);
                Some(Cell::new(at.x + inner.cell.x, at.y + inner.cell.y).face(inner.side))
            }
            Self::Replaced(new) => {
                let to = new.terminal_named(&old.terminal_name(face)?)?;
                (new.terminal(to)?.width == old.terminal(face)?.width).then_some(to)
            }
            Self::Dropped => None,
        }
    }
}

/// A new arrangement of a board.
pub(super) struct Arrangement<'a> {
    pub size: Size,
    /// The destination of each piece. Where wires collide, one that moved wins.
    pub pieces: &'a dyn Fn(&Placed) -> Destination,
    /// The face that each pin should have, by its index and its old face. It is moved onto the
    /// border.
    pub pins: &'a dyn Fn(usize, Face) -> Face,
    /// A pin that must stay on the face that it is given.
    pub fixed_pin: Option<usize>,
    /// New pieces with no terminals, which wires must go round.
    pub blockers: &'a [Placed],
}

/// A board whose pieces have moved, before its wires have followed.
struct Unjoined {
    board: Board,
    /// The anchors of each net.
    nets: Vec<Net>,
    /// The pins that could not keep their faces, each with the one that it wanted.
    lifted: Vec<(usize, Face)>,
    /// How many links were cut.
    cuts: u64,
}

impl Arrangement<'_> {
    /// The arrangement in which nothing moves.
    pub(super) fn of(board: &Board) -> Self {
        Self {
            size: board.size(),
            pieces: &|placed| Destination::shifted(placed.at),
            pins: &|_, face| face,
            fixed_pin: None,
            blockers: &[],
        }
    }

    /// Makes the board.
    pub(super) fn apply(&self, old: &Board) -> Result<Board, Refusal> {
        self.route(self.unrouted(old)?)
    }

    /// Makes the board, with more rows and columns if its wires cannot do without.
    pub(super) fn apply_making_room(&self, old: &Board) -> Option<Rearranged> {
        let Unjoined { board, nets, .. } = self.unrouted(old).ok()?;
        let pairs = nets.iter().flat_map(|net| net.windows(2));
        let joins = pairs
            .map(|pair| Some([Junction::at(&board, pair[0])?, Junction::at(&board, pair[1])?]));
        rewire::make_room(&board, &joins.collect::<Option<Vec<_>>>()?)
    }

    /// Puts the pieces and pins in their places, and cuts the links that no longer hold.
    fn unrouted(&self, old: &Board) -> Result<Unjoined, Refusal> {
        let destinations: Vec<Destination> = old.pieces().iter().map(self.pieces).collect();
        let (mut board, is_placed) = self.place_pieces(old, &destinations)?;
        let before = Nets::of(old);
        let carried = |face: Face| {
            let id = old.owner(face.cell).filter(|id| is_placed[id.index()])?;
            destinations[id.index()].face(&old[id], face)
        };
        let mut nets = Nets::unlabelled(board.size(), before.pins.clone());
        for (face, _) in old.pieces().iter().flat_map(Placed::terminals) {
            if let Some(new) = carried(face) {
                nets.faces[new.cell][new.side as usize] =
                    before.faces[face.cell][face.side as usize];
            }
        }
        for net in &before.anchors {
            let carry = |&anchor: &Anchor| match anchor {
                Anchor::Pin(_) => Some(Ok(anchor)),
                Anchor::Cell(cell) => {
                    let id = old.owner(cell).filter(|id| is_placed[id.index()])?;
                    Some(Ok(Anchor::Cell(destinations[id.index()].placed(&old[id])?.at)))
                }
                Anchor::Terminal(face) => {
                    let name = || old.piece_at(face.cell).and_then(|it| it.terminal_name(face));
                    let lost = || Refusal::LostTerminal(name().unwrap_or_default());
                    Some(carried(face).map(Anchor::Terminal).ok_or_else(lost))
                }
            };
            nets.anchors.push(net.iter().filter_map(carry).collect::<Result<_, _>>()?);
        }

        let lifted = self.place_pins(old, &mut board, &nets);
        let cuts = nets.cut_wrong_links(&mut board)?;
        Ok(Unjoined { board, nets: nets.anchors, lifted, cuts })
    }

    /// Joins each net again, on a board of the same size.
    fn route(
        &self,
        Unjoined { board, mut nets, lifted, cuts }: Unjoined,
    ) -> Result<Board, Refusal> {
        let mut router = Rerouter::new(board, 0, SPARE_PATHS + PATHS_PER_CUT * cuts);
        for (pin, face) in router.board.pins().iter().map(|it| it.face).enumerate() {
            let has_link = face.is_some_and(|face| router.board.is_linked(face));
            router.movable[pin] = !has_link && self.fixed_pin != Some(pin);
        }
        router.spare_open_terminals();
        nets.sort_by_key(Vec::len);
        router.route(nets, Others::MayMove).map_err(|apart| {
            let [from, to] = apart.map(|anchor| anchor.name(&router.board));
            Unrouted::Tangled(from, to)
        })?;
        router.shorten_evicted();
        for (pin, near) in lifted {
            if router.board.pins()[pin].face.is_none() {
                seat_idle_pin(&mut router.board, pin, near)?;
            }
        }
        Ok(router.board)
    }

    /// Makes a board with the pieces in their new places, and tells which of them found room.
    fn place_pieces(
        &self,
        old: &Board,
        destinations: &[Destination],
    ) -> Result<(Board, Vec<bool>), Obstacle> {
        let is_wire = |placed: &Placed| match placed.piece {
            Piece::Crossing { .. } => !is_unfinished(old, placed.at),
            _ => matches!(placed.piece, Piece::Wire { .. }),
        };
        let mut order: Vec<(usize, Placed)> = (old.pieces().iter().zip(destinations).enumerate())
            .filter_map(|(index, (placed, to))| Some((index, to.placed(placed)?)))
            .collect();
        // A piece that stays is placed first, so that it is the one said to be in the way.
        order.sort_by_key(|(index, new)| {
            let own = &old.pieces()[*index];
            (is_wire(own), is_wire(own) == (own == new))
        });
        let (mut board, mut is_placed) = (Board::new(self.size), vec![false; destinations.len()]);
        let (mut loose, mut blockers) = (Vec::new(), self.blockers.iter());
        for (index, new) in order {
            let own = &old.pieces()[index];
            if is_wire(own) {
                blockers.by_ref().try_for_each(|blocker| place(&mut board, blocker))?;
                is_placed[index] = board.place(new.at, new.piece).is_ok();
            } else {
                place(&mut board, &new)?;
                is_placed[index] = true;
                loose.extend(old.is_loose(own).then_some(new.at));
            }
        }
        blockers.try_for_each(|blocker| place(&mut board, blocker))?;
        let loose = loose.into_iter().filter_map(|at| board.remove(at)).collect();
        board.place_loose(loose);
        Ok((board, is_placed))
    }

    /// Adds the pins. Returns those that could not have their faces, each with the one it wanted.
    fn place_pins(&self, old: &Board, board: &mut Board, nets: &Nets) -> Vec<(usize, Face)> {
        for pin in old.pins() {
            board.add_pin(pin.port.clone(), None).expect("an unplaced pin needs no room");
        }
        let faces = old.pins().iter().enumerate().filter_map(|(pin, it)| {
            let face = (self.pins)(pin, it.face?);
            let last = self.size.border(face.side).count() as u32 - 1;
            Some((pin, self.size.border_face(face.side, face.index().min(last))))
        });
        let mut faces: Vec<(usize, Face)> = faces.collect();
        faces.sort_by_key(|&(pin, _)| self.fixed_pin != Some(pin));
        faces.retain(|&(pin, face)| {
            let meets_another = board.end_at(face).is_some_and(|end| {
                let is_own = nets.pins[pin].is_some() && nets.at(end) == nets.pins[pin];
                is_solid(end) && !is_own && self.fixed_pin != Some(pin)
            });
            meets_another || board.move_pin(pin, Some(face)).is_err()
        });
        faces
    }
}

/// Adds a piece, or says what is in its way.
fn place(board: &mut Board, placed: &Placed) -> Result<(), Obstacle> {
    let size = board.size();
    if !size.contains(placed.at) || !size.contains(placed.rect().last()) {
        return Err(Obstacle::Outside(size));
    }
    board.require_empty(placed.rect().cells())?;
    board.place(placed.at, placed.piece.clone()).expect("its cells are free");
    Ok(())
}

/// Whether an end is a pin or a terminal, and not a side of wire.
fn is_solid(end: End) -> bool {
    !matches!(end.terminal.role, Role::Wire | Role::Across | Role::Down)
}

/// The nets of a board that have more than one anchor, and which of them each face and pin is on.
pub(super) struct Nets {
    pub anchors: Vec<Net>,
    faces: Grid<[Option<u32>; 4]>,
    pins: Vec<Option<u32>>,
}

impl Nets {
    /// Nets with no anchors, and no face on any.
    fn unlabelled(size: Size, pins: Vec<Option<u32>>) -> Self {
        Self { anchors: Vec::new(), faces: Grid::from_fn(size, |_| [None; 4]), pins }
    }

    /// Finds the nets of a board. Wire with one anchor or none is labelled, but not listed.
    pub(super) fn of(board: &Board) -> Self {
        let (mut nets, mut count) =
            (Self::unlabelled(board.size(), vec![None; board.pins().len()]), 0);
        for end in board.contacts().map(|contact| contact.0) {
            if nets.at(end).is_some() {
                continue;
            }
            let wire = Conductor::through_constants(board, [end]);
            for &cell in &wire.wires {
                nets.faces[cell] = [Some(count); 4];
            }
            for &(cell, is_across) in &wire.crossings {
                let first = usize::from(is_across);
                [first, first + 2].into_iter().for_each(|it| nets.faces[cell][it] = Some(count));
            }
            for end in &wire.ends {
                *match (end.owner, end.terminal.role) {
                    (Owner::Board, Role::Pin(pin)) => &mut nets.pins[pin as usize],
                    _ => &mut nets.faces[end.face.cell][end.face.side as usize],
                } = Some(count);
            }
            nets.anchors.extend(Some(Anchor::all_of(&wire, board)).filter(|it| it.len() > 1));
            count += 1;
        }
        nets
    }

    /// The net of a terminal, a side of wire or a pin.
    fn at(&self, end: End) -> Option<u32> {
        match (end.owner, end.terminal.role) {
            (Owner::Board, Role::Pin(pin)) => self.pins[pin as usize],
            _ => self.faces[end.face.cell][end.face.side as usize],
        }
    }

    /// Cuts back each side of wire that does not meet its own net, and counts the terminals and
    /// sides that have lost their links. It fails if two terminals meet that must not.
    fn cut_wrong_links(&self, board: &mut Board) -> Result<u64, Refusal> {
        let kept: BTreeSet<Cell> =
            self.anchors.iter().flatten().filter_map(|it| it.cell()).collect();
        let is_fixed = |end: End| {
            // A crossing that is on no net is someone's work in hand.
            let is_kept = kept.contains(&end.face.cell) || self.at(end).is_none();
            is_solid(end) || end.terminal.role != Role::Wire && is_kept
        };
        let (mut wrong, mut count) = (Vec::new(), 0);
        let faces = board.pieces().iter().flat_map(Placed::terminals);
        for end in faces.filter_map(|(face, _)| board.end_at(face)) {
            match board.end_facing(end.face) {
                Some(other) if self.at(end).is_some() && self.at(end) == self.at(other) => continue,
                Some(other) if is_fixed(end) && is_fixed(other) => {
                    let [a, b] = [end, other].map(|it| Anchor::of(it).name(board));
                    return Err(Refusal::WouldTouch(a, b));
                }
                _ if is_fixed(end) => {}
                _ => wrong.push(end.face),
            }
            count += u64::from(self.at(end).is_some());
        }
        wrong.into_iter().for_each(|face| retract(board, face, &kept));
        Ok(count)
    }
}
