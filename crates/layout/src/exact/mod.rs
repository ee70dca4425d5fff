//! Exact search: finds the smallest board of a stage by trying every board of each area in turn.
//!
//! `tiling` fills a region by backtracking, with the tiles of `tile` and the pruning rules of
//! `nets`. `enumerator` does that for every choice of pin faces on a board of one size, `pins`
//! assigns the ports to those faces, and `counterexamples` grades each circuit.

#[cfg(test)]
mod brute_force;
mod counterexamples;
mod enumerator;
mod key;
mod nets;
mod pins;
mod requirements;
mod tile;
mod tiling;

use relayc_board::{BUS_LANES, Board, Orientation, Size, Width};
use relayc_grade::Verdict;
use relayc_stage::Stage;

pub(crate) use self::counterexamples::{CounterexampleCache, Outcome};
use self::enumerator::{Enumerator, SearchResult};
pub(crate) use self::key::{Key, Openings};
pub(crate) use self::nets::Terminals;
use self::requirements::Requirements;
pub(crate) use self::tiling::{Region, Tiler, Tiling, Visitor};
use crate::{Budget, Progress, SearchOptions, build_with};

/// The largest area that is searched. Past it, a search would not end in anyone's time.
const LARGEST_AREA: u32 = 24;
/// The most pins of a stage that is searched.
const MAX_PINS: usize = 8;
/// The most relays for which the first board is built briefly, and the search gets the budget.
const FEW_RELAYS: usize = 16;

/// The result of an exact search. The board is minimal if its area is the bound.
#[derive(Clone, Debug)]
pub struct Solution {
    /// The smallest passing board that was found.
    pub board: Option<Board>,
    /// A proved lower bound on the area. No board of a smaller area than this passes.
    pub bound: u64,
}

/// Builds a first board from the stage's formulas, and then tries every smaller one, by area.
pub fn solve_with(stage: &Stage, options: &SearchOptions) -> Solution {
    let first = first_board(stage, options);
    let end = first.as_ref().map_or(u64::MAX, |it| it.size().area());
    let Solution { board, bound } = search_below(end, stage, options);
    Solution { board: board.or(first), bound }
}

/// Searches each area in turn, short of `end`, and stops at the first board that passes.
pub(crate) fn search_below(end: u64, stage: &Stage, options: &SearchOptions) -> Solution {
    let (requirements, limit, pins) = (Requirements::of(stage), stage.limit(), stage.ports().len());
    if pins > MAX_PINS || stage.ports().iter().any(|port| port.width == Width::Bus) {
        return Solution {
            board: None,
            bound: if requirements.has_split { BUS_LANES as u64 } else { 1 },
        };
    }
    let (mut enumerator, end) =
        (Enumerator::new(stage, requirements, options), end.min(limit.area() + 1));
    let is_possible = |size: &Size| {
        2 * (size.width + size.height) as usize >= pins
            && (size.fits_in(limit) || size.transposed().fits_in(limit))
    };
    let (mut bound, mut is_inconclusive) = (1, false);
    for area in (1..=LARGEST_AREA).take_while(|&area| u64::from(area) < end) {
        let widths = (1..=area.isqrt()).rev().filter(|it| area % it == 0);
        for size in widths.map(|it| Size::new(it, area / it)).filter(is_possible) {
            match enumerator.search(size) {
                SearchResult::Board(found) => {
                    (options.report)(Progress::Found(size));
                    let turned = Orientation::new(false, u8::from(!size.fits_in(limit)));
                    return Solution { board: Some(found.oriented(turned)), bound };
                }
                SearchResult::OutOfBudget => return Solution { board: None, bound },
                SearchResult::Inconclusive => is_inconclusive = true,
                SearchResult::Nothing => {}
            }
        }
        if !is_inconclusive {
            (options.report)(Progress::Exhausted(bound));
            bound += 1;
        }
    }
    Solution { board: None, bound }
}

/// Synthesises and places the stage's own formulas, which gives an upper bound on the area.
fn first_board(stage: &Stage, options: &SearchOptions) -> Option<Board> {
    let (circuit, verdict) =
        relayc_synth::synthesise(stage.schematic(), &[], Some(stage), options.cancel).ok()?;
    let report = |progress| {
        if matches!(progress, Progress::Found(_)) {
            (options.report)(progress);
        }
    };
    let brief = SearchOptions { budget: Budget::Effort(1), report: &report, ..*options };
    let options = if circuit.relay_count() <= FEW_RELAYS { &brief } else { options };
    matches!(verdict?, Verdict::Pass(_) | Verdict::Unproved(_))
        .then(|| build_with(&circuit, Some(stage), options).ok())?
        .map(|it| it.board)
}
