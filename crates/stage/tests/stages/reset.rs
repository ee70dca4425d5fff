//! The key `reset`.

use crate::{file, parse, play};

fn write_stage(reset: &str, inputs: &str, behaviour: &str) -> String {
    format!("reset = '{reset}'\n{}", file(inputs, "out", behaviour))
}

const TOGGLE: &str = "register out = not rst and not out on rising clk";

#[test]
fn outputs_count_from_the_first_edge_with_reset_asserted() {
    let stage = parse(&write_stage("rst", "rst clk", TOGGLE)).unwrap();
    let steps = [[0, 0], [0, 1], [1, 1], [1, 0], [1, 1], [0, 0], [0, 1]];
    assert_eq!(play(&stage, &steps), [None, None, None, None, Some(0), Some(0), Some(1)]);
}

#[test]
fn reset_may_be_active_low() {
    for reset in ["not rst", "NOT  rst", "!rst", " ~rst "] {
        let stage = parse(&write_stage(reset, "rst clk", TOGGLE)).unwrap();
        assert_eq!(play(&stage, &[[1, 0], [1, 1], [0, 0], [0, 1]]), [None, None, None, Some(1)]);
    }
}

#[test]
fn reset_must_stay_asserted_across_each_loading_edge() {
    let behaviour = "register r = rst on rising a\nregister out = r on falling b";
    let stage = parse(&write_stage("rst", "rst a b", behaviour)).unwrap();
    let interrupted = [[1, 0, 0], [1, 1, 0], [0, 1, 1], [1, 1, 1], [1, 1, 0]];
    assert_eq!(play(&stage, &interrupted), [None; 5]);
    let held = [[1, 0, 0], [1, 1, 0], [1, 1, 1], [1, 1, 0]];
    assert_eq!(play(&stage, &held), [None, None, None, Some(1)]);
}

#[test]
fn invalid_reset_is_rejected_with_its_cause() {
    for (text, expected) in [
        (write_stage("rts", "rst clk", TOGGLE), "no input `rts`"),
        (write_stage("clk", "rst clk", TOGGLE), "not a clock"),
        (write_stage("rst or clk", "rst clk", TOGGLE), "an input's name"),
        (write_stage("bus", "rst bus[8] clk", TOGGLE), "one bit"),
        (write_stage("rst", "rst", "out = rst"), "with a register"),
        (
            "reset = 'a'\ninputs = ['a']\noutputs = ['q']\nsteps = [{ q = 0 }]".to_owned(),
            "with a register",
        ),
    ] {
        let errors = parse(&text).unwrap_err();
        assert!(errors.len() == 1 && errors[0].message.contains(expected), "{text}: {errors:?}");
    }
}
