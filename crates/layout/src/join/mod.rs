//! Lays one wire on a board that someone is drawing, and leaves its pieces where they are.

pub(crate) mod anchor;
pub(crate) mod cut;
mod path;
pub(crate) mod rip;

use relayc_board::{Board, Cell, Piece, Size, Width};
use relayc_diagnostic::words::{listed, quoted};

use self::anchor::Anchor;
use self::path::Fragment;
use self::rip::Rerouter;
use crate::{Budget, SearchOptions};

/// The cells of a board that one unit of effort may search.
const CELLS_PER_EFFORT: u64 = 1_000_000;
/// The most paths that one unit of effort may search for.
const PATHS_PER_EFFORT: u64 = 100;

/// An end of the wire, as the user names it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Endpoint {
    /// An index into the board's pins.
    Pin(usize),
    /// What is in a cell, or a terminal of it by name.
    Cell(Cell, Option<String>),
}

/// An end of a wire, with the words that an error is to use for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedEndpoint {
    /// The end.
    pub endpoint: Endpoint,
    /// What the user typed for it. Without that, it is named by its cell.
    pub typed: Option<String>,
}

impl NamedEndpoint {
    /// Its name in an error, given the anchor that it stands for.
    pub(crate) fn name(&self, anchor: Anchor, board: &Board) -> String {
        self.typed.as_deref().map_or_else(|| anchor.name(board), quoted)
    }
}

impl From<Endpoint> for NamedEndpoint {
    fn from(endpoint: Endpoint) -> Self {
        Self { endpoint, typed: None }
    }
}

/// What may happen to the wires that are there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Others {
    /// They stay where they are.
    Fixed,
    /// They still join what they joined, by other ways.
    MayMove,
}

/// A board with a new wire on it.
#[derive(Clone, Debug)]
pub struct Routed {
    /// The board, with the wire.
    pub board: Board,
    /// How many cells the new wire passes through, unless the ends were joined already.
    pub cells: Option<usize>,
    /// How many other wires were moved.
    pub moved: usize,
}

/// Why no wire was laid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unrouted {
    /// An end is not on the board, which has this size.
    #[error("the board is {1}, and {0} is outside it")]
    Outside(Cell, Size),
    /// An end names a piece with several terminals, but none of them.
    #[error("{piece} at {cell} has {}. Name one, as in `{cell}.{}`", listed(names.iter().map(String::as_str)), names[0])]
    Ambiguous {
        /// What the piece is called.
        piece: String,
        /// The cell that was named.
        cell: Cell,
        /// The names of its terminals.
        names: Vec<String>,
    },
    /// An end names a terminal that its piece does not have, or a pin that the board does not.
    #[error("{piece} at {cell} has no terminal {}. It has {}", quoted(name), listed(names.iter().map(String::as_str)))]
    Unknown {
        /// What the piece is called.
        piece: String,
        /// The cell that was named.
        cell: Cell,
        /// The terminal that was asked for.
        name: String,
        /// The names of its terminals.
        names: Vec<String>,
    },
    /// The ends have different widths.
    #[error("{bus} is a bus, and {single} a single lane. A split goes between them")]
    Mismatch {
        /// The end that is a bus.
        bus: String,
        /// The end that is a single lane.
        single: String,
    },
    /// Pieces block every way to this end.
    #[error("{0} is shut in: there is no room for a wire to meet it")]
    ShutIn(String),
    /// No path joins the ends.
    #[error("there is no way from {from} to {to}{}", if *wires_are_in_the_way { " past the other wires. `--rip-up` lets them move" } else { "" })]
    NoWay {
        /// The first end.
        from: String,
        /// The second end.
        to: String,
        /// Whether there would be a path if other wires could move.
        wires_are_in_the_way: bool,
    },
    /// Wires were ripped up, and these two ends could not be joined again.
    #[error("no way was found that also keeps {0} joined to {1}")]
    Tangled(String, String),
}

impl Unrouted {
    /// Whether an end was not understood, rather than not reached.
    pub fn is_misnamed(&self) -> bool {
        matches!(self, Self::Outside(..) | Self::Ambiguous { .. } | Self::Unknown { .. })
    }
}

/// Joins the nets of two ends, and no others, through as few cells as it can. A pin that is joined
/// to nothing moves if it cannot be reached where it is.
pub fn route_with(
    board: &Board,
    ends: [Endpoint; 2],
    others: Others,
    options: &SearchOptions,
) -> Result<Routed, Unrouted> {
    route_named(board, &ends.map(NamedEndpoint::from), others, options)
}

/// Does what [`route_with`] does, and calls each end what the user did.
pub fn route_named(
    board: &Board,
    ends: &[NamedEndpoint; 2],
    others: Others,
    options: &SearchOptions,
) -> Result<Routed, Unrouted> {
    let paths = match options.budget {
        Budget::Effort(it) => {
            u64::from(it) * (CELLS_PER_EFFORT / board.size().area()).min(PATHS_PER_EFFORT)
        }
        Budget::Clock(_) => u64::MAX,
    };
    let (board, is_over) = (without_loose_sides(board), || options.is_over());
    let attempt = |movable: Vec<bool>| {
        let fresh = Rerouter::new(board.clone(), options.seed, paths);
        let mut router = Rerouter { movable, is_over: &is_over, ..fresh };
        let cells = router.join(ends, others)?;
        router.shorten_evicted();
        let own = ends.iter().find_map(|end| anchor::resolve(&router.board, &end.endpoint).ok());
        let all: Vec<Anchor> = own.into_iter().chain(router.evicted.iter().copied()).collect();
        let moved = router.fragments(&all).len().saturating_sub(1);
        Ok(Routed { board: router.board, cells, moved })
    };
    let idle = idle_pins(&board, ends);
    match attempt(vec![false; idle.len()]) {
        Err(_) if idle.contains(&true) => attempt(idle),
        routed => routed,
    }
}

/// Tells, for each pin, whether it is among some ends and has no link.
pub(crate) fn idle_pins(board: &Board, ends: &[NamedEndpoint]) -> Vec<bool> {
    let is_named = |pin| ends.iter().any(|end| end.endpoint == Endpoint::Pin(pin));
    let faces = board.pins().iter().map(|pin| pin.face).enumerate();
    faces.map(|(pin, at)| is_named(pin) && at.is_some_and(|at| !board.is_linked(at))).collect()
}

/// Fails if one of two ends is a bus and the other is not.
pub(crate) fn require_one_width(
    board: &Board,
    ends: &[NamedEndpoint; 2],
    anchors: [Anchor; 2],
) -> Result<(), Unrouted> {
    let name = |end: usize| ends[end].name(anchors[end], board);
    match anchors.map(|anchor| anchor.width(board)) {
        [Some(Width::Bus), Some(Width::Single)] => {
            Err(Unrouted::Mismatch { bus: name(0), single: name(1) })
        }
        [Some(Width::Single), Some(Width::Bus)] => {
            Err(Unrouted::Mismatch { bus: name(1), single: name(0) })
        }
        _ => Ok(()),
    }
}

impl Rerouter<'_> {
    /// Joins two ends. Returns how many cells the wire passes through, unless they were joined
    /// already.
    pub(crate) fn join(
        &mut self,
        ends: &[NamedEndpoint; 2],
        others: Others,
    ) -> Result<Option<usize>, Unrouted> {
        let ways = anchor::variants(&self.board, &ends.clone().map(|end| end.endpoint))?;
        let (first, anchors) = &ways[0];
        let name = |end: usize| ends[end].name(anchors[end], first);
        require_one_width(first, ends, *anchors)?;
        let mut cheapest = |others| {
            let paths = ways.iter().filter_map(|way @ (board, anchors)| {
                let mut pair = anchors.map(|it| Fragment::new(board, it, &self.movable));
                pair.sort_by_key(|it| it.free_pin.is_none());
                Some((self.pathfinder.find(board, &pair[0], &pair[1..], others)?, way))
            });
            paths.min_by_key(|(path, _)| path.cost)
        };
        if let Some((path, (facing, _))) = cheapest(Others::Fixed) {
            let cells = (!path.is_empty() || *facing != self.board).then_some(path.cells);
            self.board = facing.clone();
            path.lay(&mut self.board);
            return Ok(cells);
        }
        match (cheapest(Others::MayMove), others) {
            (Some((_, (facing, own))), Others::MayMove) => {
                self.board = facing.clone();
                self.route(vec![own.to_vec()], others).map(Some).map_err(|apart| {
                    let [from, to] = apart.map(|anchor| {
                        let end = own.iter().position(|&it| it == anchor);
                        end.map_or_else(|| anchor.name(&self.board), name)
                    });
                    Unrouted::Tangled(from, to)
                })
            }
            (path, _) => {
                let is_shut_in = |&end: &usize| {
                    !matches!(anchors[end], Anchor::Pin(pin) if self.movable[pin])
                        && ways.iter().all(|way| way.1[end].is_shut_in(&way.0))
                };
                let wires_are_in_the_way = path.is_some();
                Err(match (0..2).find(is_shut_in) {
                    Some(end) if path.is_none() => Unrouted::ShutIn(name(end)),
                    _ => Unrouted::NoWay { from: name(0), to: name(1), wires_are_in_the_way },
                })
            }
        }
    }
}

/// Removes each side of a wire that meets nothing, since it would join whatever came to lie beside
/// it.
fn without_loose_sides(board: &Board) -> Board {
    let pruned = board.pieces().iter().filter_map(|placed| {
        let Piece::Wire { width, sides } = placed.piece else { return None };
        let linked = sides.iter().filter(|&side| board.is_linked(placed.at.face(side))).collect();
        (linked != sides).then_some((placed.at, Some(Piece::Wire { width, sides: linked })))
    });
    board.with_replaced(&Vec::from_iter(pruned))
}

/// A board to route on, and the two ends on it.
type Variant = (Board, [Anchor; 2]);

#[cfg(test)]
mod tests {
    use relayc_board::{Direction, Port, Side};

    use super::*;
    use crate::testing::options;

    #[test]
    fn two_wires_cross_without_joining() {
        let mut board = Board::new(Size::new(5, 3));
        for (name, side) in ["n", "e", "s", "w"].into_iter().zip(Side::ALL) {
            let port = Port::new(name, Direction::Input, Width::Single);
            board.add_pin(port, Some(board.size().border_face(side, 1))).unwrap();
        }
        for (ends, cells) in [([0, 2], Some(3)), ([1, 3], Some(5)), ([3, 1], None)] {
            let routed =
                route_with(&board, ends.map(Endpoint::Pin), Others::Fixed, &options(0)).unwrap();
            assert_eq!((routed.cells, routed.moved), (cells, 0));
            board = routed.board;
        }
        let netlist = relayc_sim::lower(&board).unwrap();
        let [n, e, s, w] = [0, 1, 2, 3].map(|pin| netlist.ports()[pin].nets[0]);
        assert!(n == s && e == w && n != e);
    }

    #[test]
    fn a_pin_that_the_board_lacks_is_an_error() {
        let bare = Board::new(Size::new(2, 1));
        let mut pinned = bare.clone();
        pinned.add_pin(Port::new("a", Direction::Input, Width::Single), None).unwrap();
        for (board, pin) in [(&bare, 0), (&pinned, 1), (&pinned, usize::MAX)] {
            let (pin, cell) = (Endpoint::Pin(pin), Endpoint::Cell(Cell::default(), None));
            for ends in [[pin.clone(), cell.clone()], [cell, pin]] {
                let error = route_with(board, ends, Others::MayMove, &options(0)).unwrap_err();
                assert!(error.is_misnamed() && error.to_string().contains("no terminal"));
            }
        }
    }
}
