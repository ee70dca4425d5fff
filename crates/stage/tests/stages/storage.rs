//! Registers, latches and rules, from step to step.

use crate::{file, parse, play};

#[test]
fn registers_all_take_the_values_from_before_the_edge() {
    let behaviour = "register r[k < 3] = if k == 0 then d else r[k - 1] on rising clk
out = {r[2], r[1], r[0]}";
    let stage = parse(&file("d clk", "out[8]", behaviour)).unwrap();
    let steps = [[1, 0], [1, 1], [0, 0], [0, 1], [1, 0], [1, 1]];
    assert_eq!(play(&stage, &steps), [0, 1, 1, 2, 2, 5].map(Some));
}

#[test]
fn a_register_holds_thirty_two_bits() {
    let behaviour = "register r[32] = (r - 1)[31:0] on rising clk\nout = r[31:24]";
    assert_eq!(
        play(&parse(&file("clk", "out[8]", behaviour)).unwrap(), &[[0], [1]]),
        [0, 255].map(Some)
    );
}

#[test]
fn a_latch_sees_what_registers_and_other_latches_do_in_the_same_step() {
    let behaviour = "latch out = middle while open
latch middle = r while 1
register r = not r on rising clk";
    let stage = parse(&file("open clk", "out", behaviour)).unwrap();
    let steps = [[1, 0], [1, 1], [0, 0], [0, 1], [1, 1]];
    assert_eq!(play(&stage, &steps), [0, 1, 1, 1, 0].map(Some));
}

#[test]
fn rules_can_look_at_the_step_before() {
    let behaviour = "out = n\nallow if first() then n == 7 else n == before(n) + 1";
    let stage = parse(&file("n[8]", "out[8]", behaviour)).unwrap();
    assert_eq!(stage.logic().unpack(stage.logic().first_step()), [7]);
    assert_eq!(play(&stage, &[[1], [7], [7], [8]]), [None, Some(7), None, Some(8)]);
}
