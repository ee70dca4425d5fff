//! Takes out a line that only a few cells stand in the way of, by solving a window around them
//! exactly, one line thinner.

use std::ops::ControlFlow::{self, Break, Continue};

use relayc_board::{
    Axis, Board, Cell, Direction, End, Face, Owner, Piece, Rect, Role, Side, Width,
};
use rustc_hash::FxHashSet;

use crate::SearchOptions;
use crate::conductor::Conductor;
use crate::exact::{
    CounterexampleCache, Key, Openings, Outcome, Region, Terminals, Tiler, Tiling, Visitor,
};

/// The most cells of a window, once it is thinner.
const LARGEST: u64 = 8;
/// The most work for one window.
const MAX_WORK: u64 = 3_000_000;

/// A line to take out, and a block that holds all of its obstacles and some of the lines beside it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    axis: Axis,
    line: u32,
    block: Rect,
}

/// Lists the windows of a board that are small enough to solve, the smallest first.
pub(super) fn windows(board: &Board) -> Vec<Window> {
    let mut windows = Vec::new();
    for axis in [Axis::Column, Axis::Row] {
        let (count, length) = (axis.count(board.size()), axis.other().count(board.size()));
        for line in 0..count {
            let is_obstacle = |&along: &u32| {
                let cell = axis.cell(line, along);
                let is_wire = matches!(piece(board, cell), None | Some(Piece::Wire { .. }));
                !is_wire
                    || axis.onward().flanks().iter().any(|&side| board.is_linked(cell.face(side)))
            };
            let mut obstacles = (0..length).filter(is_obstacle);
            let Some(first) = obstacles.next() else { continue };
            let last = obstacles.next_back().unwrap_or(first);
            for margins in 0..81_u32 {
                let [above, below, before, after] = [1, 3, 9, 27].map(|digit| margins / digit % 3);
                let (Some(top), Some(start)) = (line.checked_sub(above), first.checked_sub(before))
                else {
                    continue;
                };
                let corners = [axis.cell(top, start), axis.cell(line + below, last + after)];
                let block = Rect::around(corners).expect("there are two corners");
                let window = Window { axis, line, block };
                if board.size().contains(block.last())
                    && (1..=LARGEST).contains(&window.region().size.area())
                {
                    windows.push(window);
                }
            }
        }
    }
    windows.sort_by_key(|it| it.region().size.area());
    windows
}

impl Window {
    /// Where the block is, once the line is gone.
    fn region(self) -> Rect {
        Rect {
            size: self.axis.resized(self.block.size, self.axis.count(self.block.size) - 1),
            ..self.block
        }
    }

    /// Where a cell is, once the line is gone.
    pub(super) fn moved(self, cell: Cell) -> Cell {
        let (axis, line) = (self.axis, self.axis.line(cell));
        axis.cell(line - u32::from(line > self.line), axis.other().line(cell))
    }

    /// Looks for a filling of the window with which the board, less the line, passes. Returns the
    /// work done too.
    pub(super) fn solve(
        self,
        board: &Board,
        cache: &CounterexampleCache,
        options: &SearchOptions,
    ) -> (Option<Board>, u64) {
        let Some((rest, region)) = self.cleared(board) else { return (None, board.size().area()) };
        let (mut tiler, corner) = (Tiler::default(), self.block.at);
        let (openings, cache, seen) = (region.openings.len(), cache.clone(), FxHashSet::default());
        let mut search = WindowSearch { rest: &rest, corner, openings, cache, seen, options };
        let found = tiler.search(&region, &mut search).break_value().flatten();
        (found, tiler.work + search.cache.work)
    }

    /// Makes the board without the line and with the window empty, and the region to be filled.
    /// Gives `None` if the window holds a bus or a part, or a link or a pin would be lost.
    fn cleared(self, board: &Board) -> Option<(Board, Region)> {
        let (Self { axis, line, block }, place) = (self, self.region());
        let is_plain = |cell| match piece(board, cell) {
            Some(Piece::Split { .. } | Piece::Part(_) | Piece::Wire { width: Width::Bus, .. }) => {
                false
            }
            Some(&Piece::Crossing { across, down }) => across.max(down) == Width::Single,
            _ => true,
        };
        block.cells().all(is_plain).then_some(())?;
        let moved = |cell| self.moved(cell);
        let face_in_region = |face: Face| match face.side {
            side if side == axis.onward() => {
                Some(axis.cell(axis.line(place.last()), axis.other().line(face.cell)).face(side))
            }
            side if side != axis.onward().opposite() && axis.line(face.cell) == line => None,
            side => Some(moved(face.cell).face(side)),
        };

        let mut rest = Board::new(axis.resized(board.size(), axis.count(board.size()) - 1));
        let mut outside = board
            .pieces()
            .iter()
            .filter(|it| block.inner(it.at).is_none() && axis.line(it.at) != line);
        outside.try_for_each(|it| rest.place(moved(it.at), it.piece.clone()).ok().map(drop))?;
        for pin in board.pins() {
            let face = pin.face?;
            let last = axis.count(rest.size()) - 1;
            let is_lost =
                axis.line(face.cell) == line && face.side.is_across() != axis.onward().is_across();
            let cell =
                axis.cell(axis.line(moved(face.cell)).min(last), axis.other().line(face.cell));
            rest.add_pin(pin.port.clone(), Some((!is_lost).then_some(cell.face(face.side))?))
                .ok()?;
        }

        let mut nets: Vec<(Conductor, Vec<Face>)> = Vec::new();
        for face in Side::ALL
            .into_iter()
            .flat_map(|side| block.border(side))
            .filter(|&it| board.is_linked(it))
        {
            let face = face_in_region(face)?;
            let outer = Conductor::around(&rest, [rest.end_facing(face)?]);
            let inner = place.inner(face.cell)?.face(face.side);
            match nets.iter_mut().find(|(known, _)| known.overlaps(&outer)) {
                Some((_, faces)) => faces.push(inner),
                None => nets.push((outer, vec![inner])),
            }
        }
        let meets = |net: &Conductor| {
            net.ends.iter().fold(Terminals::default(), |all, end| all.and(meeting(&rest, end)))
        };
        let openings = nets.into_iter().map(|(net, faces)| (faces, Some(meets(&net)))).collect();
        Some((rest, Region { size: place.size, openings, pins: [0, 0] }))
    }
}

/// The piece that covers a cell.
fn piece(board: &Board, cell: Cell) -> Option<&Piece> {
    board.piece_at(cell).map(|placed| &placed.piece)
}

/// The kind of terminal that an end is, for the exact search.
fn meeting(board: &Board, end: &End) -> Terminals {
    match (end.owner, end.terminal.role) {
        (Owner::Board, Role::Pin(pin)) => match board.pins()[pin as usize].port.direction {
            Direction::Input => Terminals::SOURCE,
            Direction::Output => Terminals::READER,
        },
        (_, Role::One) => Terminals::SOURCE,
        (_, Role::Out) => Terminals::OUT,
        (_, Role::Coil | Role::In) => Terminals::READER,
        _ => Terminals::UNKNOWN,
    }
}

/// The search of one window, which draws each new tiling on the rest of the board and grades it.
struct WindowSearch<'a> {
    rest: &'a Board,
    corner: Cell,
    openings: usize,
    cache: CounterexampleCache<'a>,
    seen: FxHashSet<Key>,
    options: &'a SearchOptions<'a>,
}

impl Visitor for WindowSearch<'_> {
    type Stop = Option<Board>;

    fn visit(&mut self, tiling: &Tiling) -> ControlFlow<Option<Board>> {
        if self.seen.insert(tiling.key(Openings::Distinct(self.openings))) {
            let board = tiling.drawn_on(self.rest, self.corner);
            self.cache.work += 20 * board.size().area();
            if relayc_sim::lower(&board).is_ok_and(|it| self.cache.check(&it) == Outcome::Passes) {
                return Break(Some(board));
            }
        }
        self.poll(0)
    }

    fn poll(&mut self, work: u64) -> ControlFlow<Option<Board>> {
        if work + self.cache.work > MAX_WORK || self.options.is_over() {
            Break(None)
        } else {
            Continue(())
        }
    }
}
