//! Matches the rows and the columns of one board with those of another.
//!
//! Columns can be compared only once rows are matched, and the reverse. So each is aligned in turn
//! given the other, starting from a few guesses, and the best result is kept.

use relayc_board::{Axis, Grid};

/// A row or column of the old board, and its partner on the new. One with no partner was removed or
/// added.
pub type Pair = [Option<u32>; 2];

/// How far the alignment may stray beyond what the difference in size demands.
const SLACK: u32 = 3;
/// The cost of a cell that differs. An unmatched line costs that for each of its pieces, and 1.
const CELL: u32 = 2;

/// Aligns two grids, and returns the pairs of columns and of rows. Each cell is a number for what
/// is in it, with 0 for nothing.
pub(crate) fn align(cells: [&Grid<u64>; 2]) -> [Vec<Pair>; 2] {
    let attempt = |(first, is_flush_with_end): (Axis, bool)| {
        let counts = cells.map(|grid| first.other().count(grid.size()));
        let shared = counts[0].min(counts[1]);
        let pair =
            |at| counts.map(|count| Some(if is_flush_with_end { at + count - shared } else { at }));
        let mut lines = [Vec::new(), (0..shared).map(pair).collect()];
        let mut cost = 0;
        for axis in [first, first.other(), first, first.other()] {
            let (aligned, paid) = align_lines(cells, axis, &lines[1]);
            cost = paid + unmatched_cost(cells, axis.other(), &lines[1]);
            lines = [std::mem::take(&mut lines[1]), aligned];
        }
        if first == Axis::Row {
            lines.reverse();
        }
        (cost, lines)
    };
    let guesses =
        [(Axis::Column, false), (Axis::Column, true), (Axis::Row, false), (Axis::Row, true)];
    guesses.into_iter().map(attempt).min_by_key(|&(cost, _)| cost).expect("there are guesses").1
}

/// The cost of leaving a line unmatched, counting only some of its cells.
fn line_cost(grid: &Grid<u64>, axis: Axis, line: u32, along: impl Iterator<Item = u32>) -> u32 {
    1 + CELL * along.filter(|&along| grid[axis.cell(line, along)] != 0).count() as u32
}

/// The cost of all the lines of an alignment that have no partner.
fn unmatched_cost(cells: [&Grid<u64>; 2], axis: Axis, pairs: &[Pair]) -> u32 {
    let cost =
        |grid: &Grid<u64>, line| line_cost(grid, axis, line, 0..axis.other().count(grid.size()));
    let each = pairs.iter().map(|pair| match *pair {
        [Some(old), None] => cost(cells[0], old),
        [None, Some(new)] => cost(cells[1], new),
        _ => 0,
    });
    each.sum()
}

/// Finds the cheapest edit from one board's lines to the other's, by banded Needleman–Wunsch
/// alignment. Cells are compared in the matched `across` lines.
fn align_lines(cells: [&Grid<u64>; 2], axis: Axis, across: &[Pair]) -> (Vec<Pair>, u32) {
    let matched: Vec<[u32; 2]> =
        across.iter().filter_map(|&[old, new]| Some([old?, new?])).collect();
    let [olds, news] = cells.map(|grid| axis.count(grid.size()));
    let alone = [0, 1].map(|side| {
        let cost = |line| line_cost(cells[side], axis, line, matched.iter().map(|pair| pair[side]));
        (0..axis.count(cells[side].size())).map(cost).collect::<Vec<_>>()
    });
    let together = |old, new| {
        let differs =
            |at: &&[u32; 2]| cells[0][axis.cell(old, at[0])] != cells[1][axis.cell(new, at[1])];
        CELL * matched.iter().filter(differs).count() as u32
    };

    // The cost of aligning what is left from each pair of lines on, and the best next pair.
    let index = |old: u32, new: u32| (old * (news + 1) + new) as usize;
    let mut best: Vec<Option<(u32, Pair)>> = vec![None; index(olds, news) + 1];
    best[index(olds, news)] = Some((0, [None, None]));
    for old in (0..=olds).rev() {
        let first = old.saturating_sub(olds.saturating_sub(news) + SLACK);
        let last = (old + news.saturating_sub(olds) + SLACK).min(news);
        for new in (first..=last).rev().filter(|&new| (old, new) != (olds, news)) {
            let moves = [[Some(old), Some(new)], [Some(old), None], [None, Some(new)]];
            let costed = moves.into_iter().filter_map(|pair: Pair| {
                let [to_old, to_new] =
                    [old + u32::from(pair[0].is_some()), new + u32::from(pair[1].is_some())];
                let (rest, _) =
                    (to_old <= olds && to_new <= news).then(|| best[index(to_old, to_new)])??;
                let own = match pair {
                    [Some(_), Some(_)] => together(old, new),
                    [Some(_), None] => alone[0][old as usize],
                    _ => alone[1][new as usize],
                };
                Some((rest + own, pair))
            });
            best[index(old, new)] = costed.min_by_key(|&(cost, _)| cost);
        }
    }

    let (mut old, mut new, mut pairs) = (0, 0, Vec::new());
    while let Some((_, pair)) = best[index(old, new)].filter(|&(_, pair)| pair != [None, None]) {
        (old, new) = (old + u32::from(pair[0].is_some()), new + u32::from(pair[1].is_some()));
        pairs.push(pair);
    }
    (pairs, best[0].map_or(0, |(cost, _)| cost))
}

#[cfg(test)]
mod tests {
    use relayc_board::Size;

    use super::*;

    #[test]
    fn a_removed_column_is_found_wherever_it_was() {
        let grid = |width, gone| {
            Grid::from_fn(Size::new(width, 3), |at| {
                u64::from(1 + at.x + u32::from(at.x >= gone) + 10 * at.y)
            })
        };
        for gone in 0..6 {
            let [columns, rows] = align([&grid(6, 6), &grid(5, gone)]);
            let alone: Vec<Pair> =
                columns.into_iter().chain(rows).filter(|it| it.contains(&None)).collect();
            assert_eq!(alone, [[Some(gone), None]]);
        }
    }
}
