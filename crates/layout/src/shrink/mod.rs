//! Makes a board smaller, in four passes: cutting idle lines, placing it again, solving small
//! windows exactly, and solving a tiny board whole. A result stands only if it is smaller, and
//! still passes.

mod window;

use relayc_board::{Axis, Board, Cell, Face};
use relayc_grade::parallel;
use relayc_grade::{
    Effort, Equivalence, Never, Verdict, compare, is_proved, prove_briefly, unless_cancelled,
};
use relayc_sim::{Netlist, lower};
use relayc_stage::Stage;
use rustc_hash::FxHashMap;

use self::window::Window;
use crate::exact::{CounterexampleCache, search_below};
use crate::place::{PlacementProblem, place};
use crate::{Budget, Circuit, MAX_RELAYS, Origin, PlacedBoard, Progress, SearchOptions};

/// The work that one unit of effort gives to windows.
const WINDOW_WORK: u64 = 10_000_000;
/// How many windows are solved in parallel.
const BATCH_SIZE: usize = 8;
/// The largest area below which every board is tried.
const LARGEST_WHOLE: u64 = 8;

/// Whether shrinking may move a board's pins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pins {
    /// Each may go anywhere on the border.
    Free,
    /// Each stays on its side, and in its order there.
    Kept,
}

/// Looks for a smaller board that does the same. The origin of each relay is its cell on the old
/// board. A board with no stage keeps its circuit, less what no output depends on.
pub fn shrink_with(
    board: &Board,
    stage: Option<&Stage>,
    pins: Pins,
    options: &SearchOptions,
) -> Result<PlacedBoard, ShrinkError> {
    let netlist = lower(board).map_err(|_| ShrinkError::WidthMismatch)?;
    let ports = netlist.inputs().chain(netlist.outputs()).map(|it| &it.port);
    if stage.is_some_and(|stage| ports.ne(stage.ports())) {
        return Err(ShrinkError::PortsDiffer);
    }
    Ok(run_passes(board, stage, pins, options))
}

/// Why a board cannot be shrunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShrinkError {
    /// A bus meets a single lane.
    #[error("a bus meets a single lane")]
    WidthMismatch,
    /// The board and the stage have different pins.
    #[error("its pins are not those of the stage")]
    PortsDiffer,
}

/// Runs each shrinking pass in turn, on a board that is known to be well formed.
pub(crate) fn run_passes(
    board: &Board,
    stage: Option<&Stage>,
    pins: Pins,
    options: &SearchOptions,
) -> PlacedBoard {
    let best = design(board.clone(), Origin::Cell);
    let mut shrinker = Shrinker { best, stage, pins, options };
    (options.report)(Progress::Found(board.size()));
    shrinker.cut_slack();
    shrinker.lay_out_again();
    if let Some(stage) = stage {
        shrinker.solve_windows(stage);
        shrinker.solve_whole(stage);
    }
    shrinker.best
}

/// The best board so far, and the passes that try to better it.
struct Shrinker<'a> {
    best: PlacedBoard,
    stage: Option<&'a Stage>,
    pins: Pins,
    options: &'a SearchOptions<'a>,
}

impl Shrinker<'_> {
    /// Takes out the lines that wires only run through, which changes no circuit and keeps parts.
    fn cut_slack(&mut self) {
        let trimmed = self.best.board.trimmed().ok().filter(|it| self.has_its_pins(it));
        let mut board = trimmed.unwrap_or_else(|| self.best.board.clone());
        loop {
            let before = board.size();
            for axis in [Axis::Column, Axis::Row] {
                for line in (0..axis.count(board.size())).rev() {
                    let cut = board.without_line(axis, line).ok();
                    board = cut.filter(|it| self.has_its_pins(it)).unwrap_or(board);
                    if self.options.is_over() {
                        break;
                    }
                }
            }
            if board.size() == before || self.options.is_over() {
                break;
            }
        }
        if board.size() == self.best.board.size() {
            return;
        }
        // The relays are still in the same reading order.
        self.best.relays.sort_by_key(|it| it.0);
        let (netlist, old) = (netlist(&board), self.best.relays.iter());
        let relays = netlist.relays().iter().zip(old).map(|(new, old)| (new.cell, old.1)).collect();
        self.offer(PlacedBoard { board, relays });
    }

    /// Simplifies the board's circuit, and places and routes it again.
    fn lay_out_again(&mut self) {
        let mut circuit = Circuit::of_netlist(&netlist(&self.best.board));
        if circuit.relay_count() > MAX_RELAYS {
            return;
        }
        circuit.sweep();
        self.stage.into_iter().for_each(|stage| circuit.simplify(stage, self.options.cancel));
        let mut problem = PlacementProblem::new(&circuit, &[], self.stage);
        if self.pins == Pins::Kept {
            problem.keep_pins(&self.best.board);
        }
        // A tenth of the time is kept for the windows.
        let sooner =
            || if let Budget::Clock(gone) = self.options.budget { gone() / 0.9 } else { 0.0 };
        let budget = if let Budget::Clock(_) = self.options.budget {
            Budget::Clock(&sooner)
        } else {
            self.options.budget
        };
        if let Ok(design) =
            place(&problem, Some(&self.best.board), &SearchOptions { budget, ..*self.options })
        {
            self.offer(design.derived_from(&self.best));
        }
    }

    /// Takes out lines by solving windows exactly, the smallest first, until the budget is spent.
    fn solve_windows(&mut self, stage: &Stage) {
        let (cache, options) = (CounterexampleCache::new(stage, self.options.cancel), self.options);
        let mut left = if let Budget::Effort(it) = options.budget {
            u64::from(it) * WINDOW_WORK
        } else {
            u64::MAX
        };
        let mut windows = window::windows(&self.best.board);
        while !windows.is_empty() && left > 0 && !options.is_over() {
            let batch: Vec<Window> = windows.drain(..BATCH_SIZE.min(windows.len())).collect();
            let results: Vec<_> =
                parallel::map(batch, |it| (it, it.solve(&self.best.board, &cache, options)));
            left = left.saturating_sub(results.iter().map(|(_, (_, work))| work).sum());
            let mut solved =
                results.into_iter().filter_map(|(window, (board, _))| Some((window, board?)));
            if solved.any(|it| self.offer(self.renumbered(it))) {
                self.cut_slack();
                windows = window::windows(&self.best.board);
            }
        }
    }

    /// Searches every smaller board, if this one is tiny and its pins are free to move.
    fn solve_whole(&mut self, stage: &Stage) {
        if self.pins == Pins::Kept || self.best.area() > LARGEST_WHOLE || self.options.is_over() {
            return;
        }
        let brief = SearchOptions { budget: Budget::Effort(1), report: &|_| {}, ..*self.options };
        if let Some(board) = search_below(self.best.area(), stage, &brief).board {
            self.offer(design(board, |_| Origin::Unknown));
        }
    }

    /// Carries the relays' origins over to a board that was made from the best through a window.
    fn renumbered(&self, (window, board): (Window, Board)) -> PlacedBoard {
        let old = self.best.relays.iter().map(|&(cell, origin)| (window.moved(cell), origin));
        let origins: FxHashMap<Cell, Origin> = old.collect();
        design(board, |cell| origins.get(&cell).copied().unwrap_or_default())
    }

    /// Keeps a board if it is better than the best and passes. Returns whether it was kept.
    fn offer(&mut self, design: PlacedBoard) -> bool {
        let rank = |it: &PlacedBoard| {
            (self.stage.is_some_and(|stage| !it.board.size().fits_in(stage.limit())), it.area())
        };
        // This grading is not cancelled, since the board may be the best so far that is asked for.
        let passes = |stage| {
            let [old, new] = [&self.best, &design].map(|it| netlist(&it.board));
            // A board that has no proof of its own can still be proved to do what the old one did.
            // The full proof comes last, since it takes seconds on a board that has none.
            matches!(unless_cancelled(prove_briefly(&new, stage, &Never)), Some(Verdict::Pass(_)))
                || unless_cancelled(compare([&old, &new], Some(stage), Effort::Quick, &Never))
                    == Some(Equivalence::Proved)
                || is_proved(&new, stage, &Never)
        };
        let is_better = rank(&design) < rank(&self.best)
            && self.has_its_pins(&design.board)
            && self.stage.is_none_or(passes);
        if is_better {
            (self.options.report)(Progress::Found(design.board.size()));
            self.best = design;
        }
        is_better
    }

    /// Whether a board has its pins on the sides and in the order that they must keep, if any.
    fn has_its_pins(&self, board: &Board) -> bool {
        let arrangement = |board: &Board| {
            let faces =
                board.pins().iter().enumerate().filter_map(|(pin, it)| Some((it.face?, pin)));
            let mut faces: Vec<(Face, usize)> = faces.collect();
            faces.sort_by_key(|(face, _)| (face.side, face.index()));
            faces.into_iter().map(|(face, pin)| (face.side, pin)).collect::<Vec<_>>()
        };
        self.pins == Pins::Free || arrangement(board) == arrangement(&self.best.board)
    }
}

/// Pairs a board with the origin of the relay in each cell.
fn design(board: Board, origin: impl Fn(Cell) -> Origin) -> PlacedBoard {
    let relays = netlist(&board).relays().iter().map(|it| (it.cell, origin(it.cell))).collect();
    PlacedBoard { board, relays }
}

/// Lowers a board that is known to have no width mismatch.
fn netlist(board: &Board) -> Netlist {
    lower(board).expect("a board that is shrunk has no mismatch")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{circuit, options, passes, stage};

    /// The smallest board that is built for a stage, and the same with an idle row and column.
    fn tight_and_loose(stage: &Stage) -> [Board; 2] {
        let tight = crate::build_with(&circuit(stage), Some(stage), &options(0)).unwrap().board;
        let loose = tight.with_line(Axis::Row, 0).unwrap().with_line(Axis::Column, 0).unwrap();
        [tight, loose]
    }

    #[test]
    fn slack_goes_and_the_board_still_passes() {
        for (id, pins) in [("xor", Pins::Kept), ("nand", Pins::Free)] {
            let stage = stage(id);
            let [tight, loose] = tight_and_loose(&stage);
            let shrunk = shrink_with(&loose, Some(&stage), pins, &options(1)).unwrap().board;
            assert!(shrunk.size().area() <= tight.size().area() && passes(&shrunk, &stage), "{id}");
            let sides =
                |it: &Board| it.pins().iter().map(|pin| pin.face.unwrap().side).collect::<Vec<_>>();
            assert!(pins == Pins::Free || sides(&shrunk) == sides(&loose));
        }
    }

    #[test]
    fn the_wrong_stage_is_an_error() {
        let [board, _] = tight_and_loose(&stage("not"));
        let result = shrink_with(&board, Some(&stage("xor")), Pins::Free, &options(0));
        assert_eq!(result.unwrap_err(), ShrinkError::PortsDiffer);
    }
}
