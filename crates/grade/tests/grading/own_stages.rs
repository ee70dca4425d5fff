//! What only a user's own stage asks of the grader.

use relayc_grade::{Effort, Verdict, truth_table};

use crate::testbench::Circuit;
use crate::{fails, parse, passes, verdict};

#[test]
fn only_listed_vectors_are_tried_however_wide_the_inputs() {
    let stage = parse(
        r#"
        inputs = ["a[8]", "b[8]", "c[8]", "d[8]", "e[8]"]
        outputs = ["out[8]"]
        vectors = [
            { a = 7, b = 1, c = 2, d = 3, e = 7, out = 7 },
            { a = 9, b = 0, c = 0, d = 200, e = 8, out = 9 },
            { a = 5, b = 0, c = 0, d = 0, e = 0 },
        ]
        "#,
    );
    let mut circuit = Circuit::new(&stage);
    circuit.outputs = vec![circuit.bus("a")];
    assert!(passes(&circuit, &stage).is_proved());
    circuit.outputs = vec![circuit.bus("e")];
    assert_eq!(fails(&circuit, &stage).steps.to_vec(), [[9, 0, 0, 200, 8]]);
    assert!(matches!(verdict(&circuit, &stage, Effort::Quick), Verdict::Fail(_)));

    let outputs: Vec<_> =
        truth_table(&stage).unwrap().rows.iter().map(|row| row.outputs[0]).collect();
    assert_eq!(outputs, [None, Some(7), Some(9)]);
}

#[test]
fn steps_that_are_not_allowed_are_never_taken() {
    let stage = parse(
        r#"
        inputs = ["a[8]", "b[8]"]
        outputs = ["out[8]"]
        behaviour = """
        out = b
        allow a == b and a != 0
        """
        "#,
    );
    let mut circuit = Circuit::new(&stage);
    circuit.outputs = vec![circuit.bus("a")];
    assert_eq!(passes(&circuit, &stage).steps(), 255);
    let when = circuit.equals(&circuit.bus("a"), 0x6d);
    circuit.outputs[0][0] = circuit.xor(when, circuit.outputs[0][0]);
    assert_eq!(fails(&circuit, &stage).steps.to_vec(), [[0x6d, 0x6d]]);
}

#[test]
fn the_solver_finds_what_chance_cannot() {
    let stage = parse(
        r#"
        inputs = ["a[8]", "b[8]", "c[8]", "d[8]", "e[8]"]
        outputs = ["open"]
        behaviour = "open = {a, b, c, d} == 0x3b9d6e47 and e == 0xa3"
    "#,
    );
    let mut never_opens = Circuit::new(&stage).looped();
    never_opens.outputs = vec![vec![never_opens.nothing]];
    assert_eq!(fails(&never_opens, &stage).steps.to_vec(), [[0x3b, 0x9d, 0x6e, 0x47, 0xa3]]);
}

#[test]
fn a_scripted_run_finds_what_lies_too_deep_for_the_solver() {
    let text = r#"
        inputs = ["a[8]", "b[8]", "clk"]
        outputs = ["open"]
        behaviour = """
        register n[13] = if {a, b} == (n * 251 + 7)[15:0] then (n + 1)[12:0] else 0 on rising clk
        open = n == 5000
        """
    "#;
    let mut never_opens = Circuit::new(&parse(text));
    never_opens.outputs = vec![vec![never_opens.nothing]];
    let coverage = crate::expect_unproved(&never_opens, &parse(text));
    assert!(!coverage.is_proved() && coverage.gaps().unwrap().unchanged_outputs == [0]);

    let keys = (0..5000).map(|n| (n * 251 + 7) & 0xffff);
    let steps = keys
        .map(|key| format!("{{ a = {}, b = {}, clk = 0 }}, {{ clk = 1 }},", key >> 8, key & 255));
    let run = format!("runs = [{{ steps = [{}] }}]", String::from_iter(steps));
    assert_eq!(fails(&never_opens, &parse(&format!("{text}\n{run}"))).steps.len(), 10_000);
}

#[test]
fn eight_input_bits_with_state_are_proved() {
    let stage = parse(
        r#"
        inputs = ["a", "b", "c", "d", "e", "f", "st", "clk"]
        outputs = ["q[8]"]
        behaviour = "register q = {a, b, c, d, e, f} on rising clk when st"
        "#,
    );
    let mut circuit = Circuit::new(&stage);
    let (q, next) = (circuit.nets(8), ["f", "e", "d", "c", "b", "a"].map(|pin| circuit.pin(pin)));
    circuit.register(&q, &next, circuit.pin("st"), circuit.pin("clk"));
    circuit.outputs = vec![q];
    assert!(passes(&circuit, &stage).is_proved());
}

#[test]
fn a_stage_without_inputs_is_graded() {
    let stage = parse("inputs = []\noutputs = ['out']\nbehaviour = 'out = 1'");
    let mut circuit = Circuit::new(&stage);
    circuit.outputs = vec![vec![circuit.one]];
    assert!(passes(&circuit, &stage).is_proved());
    circuit.outputs = vec![vec![circuit.nothing]];
    assert_eq!(fails(&circuit, &stage).steps.len(), 1);
    assert!(matches!(verdict(&circuit, &stage, Effort::Quick), Verdict::Fail(_)));
}

#[test]
fn nothing_is_proved_if_no_output_was_ever_checked() {
    let stage = parse(
        r#"
        inputs = ["clk"]
        outputs = ["out"]
        behaviour = """
        register armed = armed on rising clk
        out = 1 when armed
        """
        "#,
    );
    let mut circuit = Circuit::new(&stage);
    circuit.outputs = vec![vec![circuit.nothing]];
    let coverage = crate::expect_unproved(&circuit, &stage);
    assert!(!coverage.is_proved());
    assert!(coverage.to_string().ends_with("never asked for any output"));
}
