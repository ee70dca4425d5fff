//! Joins many ends by the router, and shortens the wires that are there.

use relayc_board::{Board, Cell};

use super::margin::with_margin;
use super::{NamedEndpoint, Refusal};
use crate::join::anchor::{self, Anchor};
use crate::join::rip::Rerouter;
use crate::join::{idle_pins, require_one_width};
use crate::place::rewire::{self, Junction};
use crate::{Endpoint, Others, Rearranged, Unrouted};

/// The most paths that are searched for to join one pair of ends.
const PATHS_PER_PAIR: u64 = 150;
/// The most cells that those searches may cover between them.
const CELLS_PER_PAIR: u64 = 4_000_000;
/// The margins that are tried first, clockwise from north. The first renumbers no cell.
const NARROW_MARGINS: [[u32; 4]; 2] = [[0, 1, 1, 0], [1; 4]];
/// The margin that is tried last, for ends that only the router of single wires can join.
const WIDE_MARGIN: [u32; 4] = [9; 4];

/// Whether a board may change its outline to make room for a wire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Room {
    /// Its size and its pins stay as they are.
    Fixed,
    /// A pin with no link moves to where it is needed, and the board grows if there is no other way.
    Flexible,
}

/// Joins each pair of ends. Other wires move if they are in the way.
pub fn connect(
    board: &Board,
    pairs: &[[NamedEndpoint; 2]],
    room: Room,
) -> Result<Rearranged, Refusal> {
    let first = match join_all(board.clone(), pairs, Cell::default(), room) {
        Ok(board) => return Ok(Rearranged::shifted(board, Cell::default())),
        Err(why) if why.is_misnamed() || matches!(why, Unrouted::Mismatch { .. }) => {
            return Err(why.into());
        }
        Err(why) if room == Room::Fixed => return Err(why.into()),
        Err(why) => why,
    };
    // A mistake in a later pair is worth more than the lack of room for an earlier one.
    let junctions =
        pairs.iter().map(|pair| junctions(board, pair)).collect::<Result<Vec<_>, _>>()?;
    let grown = |margin| {
        with_margin(board, margin, |board, origin| join_all(board, pairs, origin, room).ok())
    };
    let rewired = || rewire::make_room(board, &junctions.into_iter().collect::<Option<Vec<_>>>()?);
    let joined =
        NARROW_MARGINS.into_iter().find_map(grown).or_else(rewired).or_else(|| grown(WIDE_MARGIN));
    joined.ok_or(first.into())
}

/// The terminals or pins that two ends name, unless one is an empty cell. It
/// fails if an end is not understood, or their widths differ.
fn junctions(board: &Board, pair: &[NamedEndpoint; 2]) -> Result<Option<[Junction; 2]>, Unrouted> {
    let anchors =
        [anchor::resolve(board, &pair[0].endpoint)?, anchor::resolve(board, &pair[1].endpoint)?];
    require_one_width(board, pair, anchors)?;
    let [from, to] = anchors.map(|anchor| Junction::at(board, anchor));
    Ok(from.zip(to).map(Into::into))
}

/// Takes out every row and column that the wires can do without. `None` if there is none.
pub fn squeezed(board: &Board) -> Option<Rearranged> {
    rewire::squeeze(board)
}

/// Joins each pair on a board whose cell 0,0 has moved to `origin`.
fn join_all(
    board: Board,
    pairs: &[[NamedEndpoint; 2]],
    origin: Cell,
    room: Room,
) -> Result<Board, Unrouted> {
    let paths = PATHS_PER_PAIR.min(CELLS_PER_PAIR / board.size().area());
    let mut router = Rerouter::new(board, 0, 0);
    if room == Room::Flexible {
        router.movable = idle_pins(&router.board, pairs.as_flattened());
    }
    router.spare_open_terminals();
    for pair in pairs {
        let mut pair = pair.clone();
        for end in &mut pair {
            if let Endpoint::Cell(Cell { x, y }, _) = &mut end.endpoint {
                (*x, *y) = (x.saturating_add(origin.x), y.saturating_add(origin.y));
            }
        }
        router.paths_left = paths;
        router.join(&pair, Others::MayMove)?;
    }
    router.shorten_evicted();
    Ok(router.board)
}

/// Routes each net again while the pieces and pins stay, until none gets any shorter.
pub fn rerouted(board: &Board) -> Board {
    let nets = super::rearrange::Nets::of(board).anchors;
    let anchors: Vec<Anchor> = nets.iter().filter_map(|net| net.first().copied()).collect();
    let mut router = Rerouter::new(board.clone(), 0, 0);
    while anchors.iter().filter(|&&anchor| router.shorten(anchor)).count() > 0 {}
    router.board
}
