//! Shows that loops have come to rest, which ends the unrolling of a step.

use std::collections::BTreeMap;

use relayc_logic::Lit;
use relayc_sim::NetId;
use rustc_hash::FxHashSet;

use super::unroll::{Rails, any_change};
use super::{Context, Feedback, OutOfWork};

/// Takes out the changes to loops whose new gates always equal their old ones. `moving_loops` has the
/// loops that changed on the last tick, and is brought up to date. Where `oscillates`
/// is 1, later ticks do not matter.
///
/// Keeping a change is always right. So a loop that has only begun to change is kept as soon as any
/// loop is shown to move: most then rest by themselves, and a memory would cost a question for each word.
pub(super) fn drop_resting_loops(
    cx: &mut Context,
    feedback: &Feedback,
    nets: &[Rails],
    changes: &mut Vec<(NetId, Rails)>,
    moving_loops: &mut FxHashSet<u32>,
    oscillates: Lit,
) -> Result<(), OutOfWork> {
    let mut loops: BTreeMap<u32, Vec<(NetId, Rails)>> = BTreeMap::new();
    changes.retain(|&change| match feedback.component[change.0.index()] {
        Some(number) => {
            loops.entry(number).or_default().push(change);
            false
        }
        None => true,
    });
    let previously_moving = std::mem::take(moving_loops);
    let undecided = loops
        .into_iter()
        .map(|(number, changes)| (number, any_change(&mut cx.aig, nets, &changes), changes));
    let mut undecided: Vec<(u32, Lit, _)> = undecided.collect();
    // One solution usually shows that many loops move.
    while !undecided.is_empty() {
        let any = cx.aig.any(undecided.iter().map(|&(_, moves, _)| moves));
        if !cx.can_be(&[any, !oscillates])? {
            break;
        }
        let solution = cx.solution();
        let is_kept = |(number, moves, _): &mut (u32, Lit, _)| {
            solution.get(*moves) || !previously_moving.contains(number)
        };
        for (number, _, loop_changes) in undecided.extract_if(.., is_kept) {
            moving_loops.insert(number);
            changes.extend(loop_changes);
        }
    }
    Ok(())
}
