//! Finds puzzles that are one puzzle under other names.

use std::ops::Range;

use relayc_board::{Direction, Signal};
use relayc_grade::Rng;
use relayc_stage::{Model, Stage};

/// The most inputs whose every order is tried. With more pins, groups move as a whole.
const MOST_PERMUTED: usize = 6;

/// The most bits of input for which every vector is tried.
const MOST_COUNTED: usize = 12;

/// The random steps that are tried otherwise, and how many of them follow one power-on.
const STEPS: usize = 1 << 13;
const RUN: usize = 1 << 10;

/// Whether two stages are of one kind, offer the same pieces, and ask for the same function in some order of
/// their inputs and outputs. With state, or with many inputs, they are only compared on seeded steps.
pub fn are_twins(one: &Stage, other: &Stage) -> bool {
    let outputs = |it: &Stage| it.ports().len() - it.logic().inputs().len();
    let shape = |it: &Stage| {
        (it.kind(), it.logic().input_lanes(), it.logic().has_state(), outputs(it), pieces(it))
    };
    if shape(one) != shape(other) {
        return false;
    }
    if one.world().is_some() || other.world().is_some() {
        return format!("{:?}", one.world()) == format!("{:?}", other.world());
    }
    let (own, mut theirs) = (units(one), units(other));
    let is_permuted = own.len() <= MOST_PERMUTED;
    let mut agree = |theirs: &[Range<usize>]| {
        let is_alike = own.iter().map(Range::len).eq(theirs.iter().map(Range::len));
        is_alike && agree([one, other], &Vec::from_iter(theirs.iter().cloned().flatten()))
    };
    if is_permuted { any_order(&mut theirs, 0, &mut agree) } else { agree(&theirs) }
}

/// The names of the pieces to which a stage restricts a board. To make XOR of NANDs is not to make it of NORs.
fn pieces(stage: &Stage) -> Vec<String> {
    let Some(relayc_stage::puzzle::Restriction::Pieces(pieces)) = stage.restriction() else {
        return Vec::new();
    };
    let mut names = Vec::from_iter(pieces.iter().map(|it| it.name.clone()));
    names.sort();
    names
}

/// The lanes of each input that may change places with another.
fn units(stage: &Stage) -> Vec<Range<usize>> {
    let pins = stage.logic().inputs();
    if pins.len() <= MOST_PERMUTED {
        return pins.iter().map(|pin| pin.lanes()).collect();
    }
    let signals = stage.signals(Direction::Input);
    Signal::share(&signals, pins)
        .map(|(_, own)| own[0].lanes().start..own[own.len() - 1].lanes().end)
        .collect()
}

/// Whether something holds for any order of some items, of which the first `fixed` stay where they are.
fn any_order<T>(items: &mut [T], fixed: usize, holds: &mut impl FnMut(&[T]) -> bool) -> bool {
    fixed == items.len() && holds(items)
        || (fixed..items.len()).any(|next| {
            items.swap(fixed, next);
            let is_found = any_order(items, fixed + 1, holds);
            items.swap(fixed, next);
            is_found
        })
}

/// Whether two stages allow the same steps and give the same outputs, if each input lane of the first is
/// the lane of the second that `order` gives.
fn agree(stages: [&Stage; 2], order: &[usize]) -> bool {
    let fresh = || stages.map(|stage| Model::<bool>::new(stage.logic()));
    let is_counted = !stages[0].logic().has_state() && order.len() <= MOST_COUNTED;
    let (mut models, mut rng, mut inputs) = (fresh(), Rng::new(1), vec![false; order.len()]);
    // The history of each output lane, as a hash, since any order of those will do.
    let mut histories = [Vec::<u64>::new(), Vec::new()];
    for step in 0..if is_counted { 1 << order.len() } else { STEPS } {
        if step % RUN == 0 {
            (models, inputs) = (fresh(), vec![false; order.len()]);
        }
        let mut own = inputs.clone();
        if is_counted {
            own.iter_mut().enumerate().for_each(|(lane, it)| *it = step >> lane & 1 == 1);
        } else if let Some(lane) = own.get_mut(rng.index(order.len() + 1)) {
            // Some steps change nothing, since a clock must be 0 in the first.
            *lane ^= true;
        }
        let mut theirs = own.clone();
        order.iter().zip(&own).for_each(|(&lane, &value)| theirs[lane] = value);
        match (models[0].allows(&own), models[1].allows(&theirs)) {
            (true, true) => {}
            (false, false) => continue,
            _ => return false,
        }
        for ((model, lanes), history) in models.iter_mut().zip([&own, &theirs]).zip(&mut histories)
        {
            let values = Vec::from_iter(
                model.step(lanes).map(|it| if it.matters { 1 + u64::from(it.value) } else { 3 }),
            );
            history.resize(values.len(), 0);
            history.iter_mut().zip(values).for_each(|(hash, value)| {
                *hash = (*hash ^ value).wrapping_mul(0x100_0000_01b3).rotate_left(7)
            });
        }
        let [mut first, mut second] = histories.clone();
        first.sort_unstable();
        second.sort_unstable();
        if first != second {
            return false;
        }
        inputs = own;
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stage(inputs: &str, outputs: &str, rest: &str) -> Stage {
        let [inputs, outputs] = [inputs, outputs].map(|it| Vec::from_iter(it.split(' ')));
        Stage::parse(
            Default::default(),
            &format!("inputs = {inputs:?}\noutputs = {outputs:?}\n{rest}"),
        )
        .unwrap()
    }

    #[test]
    fn names_and_their_order_make_no_difference_but_the_kind_does() {
        let first = stage("a b", "x y", "behaviour = '{x, y} = {a and not b, a}'");
        let second = "behaviour = '{u, v} = {q, q and not p}'";
        assert!(are_twins(&first, &stage("p q", "u v", second)));
        assert!(!are_twins(&first, &stage("p q", "u v", &second.replace("{q,", "{p,"))));
        assert!(!are_twins(
            &first,
            &stage("p q", "u v", &format!("{second}\nstars.area = [9, 8]"))
        ));
    }

    #[test]
    fn stages_with_state_are_compared_over_time() {
        let register = |pins, next| {
            stage(pins, "q", &format!("behaviour = 'register q = {next} on rising clk'"))
        };
        assert!(are_twins(&register("d clk", "d"), &register("clk e", "e")));
        assert!(!are_twins(&register("d clk", "d"), &register("d clk", "d xor q")));
        assert!(!are_twins(&register("clk", "1"), &register("clk", "not q")));
    }
}
