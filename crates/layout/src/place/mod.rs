//! Places and routes a circuit in as little area as its budget allows, by simulated annealing.
//!
//! The circuit becomes a `problem`: instances (relays and splits) and their nets. A `chain` starts
//! from a `coarse` placement, or from a board that it `read`s. It anneals a `layout`, in which
//! every net is routed all the time, by `change`s that are `propose`d at random. A `portfolio`
//! shares the budget among many chains.
//!
//! Parts that are kept whole are instances too, each with a `footprint`, and a chain with any starts
//! from a `floorplan`. To `rewire` a board that someone has drawn, a chain moves only its wires.

mod chain;
mod change;
mod coarse;
mod draw;
mod floorplan;
mod footprint;
mod layout;
mod portfolio;
mod pose;
mod problem;
mod problem_builder;
mod problem_from_board;
mod propose;
mod quadratic;
mod read;
mod resize;
pub(crate) mod rewire;
mod rough;
mod schedule;

use relayc_board::{Board, Cell, Orientation, Part, Size};
use relayc_stage::Stage;

use self::portfolio::Portfolio;
pub(crate) use self::problem::PlacementProblem;
use self::problem_from_board::Mobility;
use crate::{Circuit, Pins, PlacedBoard, Rearranged, SearchOptions, Unplaced};

/// The orientation that swaps a board's rows and columns.
const TRANSPOSED: Orientation = Orientation::new(true, 3);

/// Places and routes a circuit, within its stage's limit. Relays that no output depends on are
/// left out.
pub fn build_with(
    circuit: &Circuit,
    stage: Option<&Stage>,
    options: &SearchOptions,
) -> Result<PlacedBoard, Unplaced> {
    build_with_parts(circuit, &[], stage, options)
}

/// Does what [`build_with`] does, but places parts as boxes. `parts` has one for each of the
/// circuit's part instances, or else is empty.
///
/// A box keeps its label however it is turned, and the relays inside it are not listed.
pub fn build_with_parts(
    circuit: &Circuit,
    parts: &[Part],
    stage: Option<&Stage>,
    options: &SearchOptions,
) -> Result<PlacedBoard, Unplaced> {
    place(&PlacementProblem::new(circuit, parts, stage), None, options)
}

/// Looks for a smaller layout of a board's own pieces, with its parts kept whole. It gives the
/// board as it is if it finds none, or if a bus meets a single lane.
pub fn shrink_with_parts(
    board: &Board,
    stage: Option<&Stage>,
    pins: Pins,
    options: &SearchOptions,
) -> Rearranged {
    let smaller = PlacementProblem::of_board(board, &[], Mobility::Free).and_then(|mut problem| {
        problem.limit = stage.map_or(problem.limit, Stage::limit);
        if pins == Pins::Kept {
            problem.keep_pins(board);
        }
        let (design, layout) = Portfolio::new(&problem, options).run(Some(board))?.best?;
        let (size, moved) = (design.board.size(), layout.rearranged(design.board));
        let rank = |size: Size| (!size.fits_in(problem.limit), size.area());
        let moved = if size.fits_in(problem.limit) { moved } else { moved.oriented(TRANSPOSED) };
        (rank(moved.board.size()) < rank(board.size())).then_some(moved)
    });
    smaller.unwrap_or_else(|| Rearranged::shifted(board.clone(), Cell::default()))
}

/// Solves a placement problem, with a board that fits its limit. `start` is a board with the
/// problem's circuit, to work from.
pub(crate) fn place(
    problem: &PlacementProblem,
    start: Option<&Board>,
    options: &SearchOptions,
) -> Result<PlacedBoard, Unplaced> {
    let limit = problem.limit;
    if problem.solid_area() > limit.area() {
        return Err(Unplaced::TooMany { cells: problem.solid_area(), limit });
    }
    let winner = Portfolio::new(problem, options).run(start);
    match winner.map(|chain| (chain.best, chain.layout)) {
        Some((Some((design, _)), _)) if design.board.size().fits_in(limit) => Ok(design),
        Some((Some((design, _)), _)) => Ok(design.oriented(TRANSPOSED)),
        _ if options.is_cancelled() => Err(Unplaced::Cancelled),
        Some((None, layout)) => Err(Unplaced::Tangled { nets: layout.congested_nets(), limit }),
        None => Err(Unplaced::TooMany { cells: problem.solid_area(), limit }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{circuit, options, passes, stage};

    #[test]
    fn a_placed_board_passes_and_says_where_its_relays_are() {
        for (seed, id) in (0..).zip(["not", "xor", "half-adder", "d-latch"]) {
            let stage = stage(id);
            let placed = build_with(&circuit(&stage), Some(&stage), &options(seed)).unwrap();
            assert!(
                passes(&placed.board, &stage) && placed.board.size().fits_in(stage.limit()),
                "{id}"
            );
            let netlist = relayc_sim::lower(&placed.board).unwrap();
            assert_eq!(netlist.relays().len(), placed.relays.len());
            assert!(
                netlist
                    .relays()
                    .iter()
                    .all(|relay| placed.relays.iter().any(|it| it.0 == relay.cell))
            );
        }
    }

    #[test]
    fn a_seed_gives_one_board() {
        let circuit = circuit(&stage("xor"));
        let [a, b] = [(); 2].map(|()| build_with(&circuit, None, &options(7)).unwrap().board);
        assert_eq!(a, b);
    }

    #[test]
    fn a_closure_cancels_the_search() {
        let options = SearchOptions { cancel: &|| true, ..options(0) };
        let result = build_with(&circuit(&stage("full-adder")), None, &options);
        assert_eq!(result.unwrap_err(), Unplaced::Cancelled);
    }
}
