//! `relayc shrink`

use relayc_board::Side;
use relayc_tests::circuits::Combinational;
use relayc_tests::random::Random;
use relayc_tests::{Sandbox, example};

use crate::build::{build, give_stage, passing_area};
use crate::sandbox;

fn shrink(sandbox: &Sandbox, flags: &[&str]) {
    let args = [&["shrink", "board.rg", "--effort", "1", "-o", "board.rg"], flags].concat();
    sandbox.run(&args).exits(0);
}

/// The names of the pins along each side.
fn pins(sandbox: &Sandbox) -> [Vec<String>; 4] {
    let board = sandbox.board("board.rg");
    let name = |face| board.pins().iter().find(|pin| pin.face == Some(face));
    Side::ALL.map(|side| {
        board.size().border(side).filter_map(name).map(|pin| pin.port.name.clone()).collect()
    })
}

#[test]
fn a_random_board_keeps_its_answers_and_if_asked_its_pins() {
    let sandbox = sandbox();
    for seed in 0..12 {
        let circuit = Combinational::new(&mut Random::new(100 + seed), 3, 5);
        let area = build(sandbox.write("random.net", &circuit.text), "random.net");
        let (has_stage, keeps_pins) = (seed % 2 == 0, seed % 4 < 2);
        if has_stage {
            give_stage(&sandbox, &circuit.stage());
        }
        sandbox.run(&["edit", "board.rg", "insert", "row", "1"]).exits(0);
        let before = pins(&sandbox);
        shrink(&sandbox, if keeps_pins { &["--keep-pins"] } else { &[] });
        assert!(!keeps_pins || pins(&sandbox) == before, "seed {seed}");
        give_stage(&sandbox, &circuit.stage());
        assert!(passing_area(&sandbox, "board.rg") <= area, "seed {seed}");
    }
}

const PADDED: &str = "\
// Mine.
stage and
part N = \"not.rg\"

board
             (a)
              |
  (b)-----+---&v  .
              |
          +--[N    ]
          |
      1---!>--+   .
              |
            (out)
end
";

#[test]
fn it_flattens_parts_and_keeps_comments() {
    let sandbox = sandbox();
    sandbox.write("not.rg", example("not"));
    sandbox.write("board.rg", PADDED);
    assert_eq!(passing_area(&sandbox, "board.rg"), 12);
    shrink(&sandbox, &[]);
    assert_eq!(passing_area(&sandbox, "board.rg"), 1);
    let text = sandbox.read("board.rg");
    assert!(
        text.starts_with("// Mine.\n// Laid out by: relayc shrink board.rg --seed 1"),
        "{text}"
    );
    assert!(text.contains("\nstage and\n\nboard\n"));
}

#[test]
fn it_takes_out_relays_that_the_stage_does_not_need() {
    let sandbox = sandbox();
    let netlist = "stage and\nnet both, late\na -> both when b\nboth -> late\nlate -> out when a\n";
    assert!(build(sandbox.write("and.net", netlist), "and.net") > 1);
    shrink(&sandbox, &[]);
    assert_eq!(passing_area(&sandbox, "board.rg"), 1);
}

#[test]
fn a_board_that_cannot_be_smaller_comes_back_as_it_is() {
    let sandbox = sandbox();
    sandbox.write("xor.rg", example("xor")).run(&["fmt", "xor.rg"]).exits(0);
    let ran = sandbox.run(&["shrink", "xor.rg", "--effort", "1"]).exits(0);
    assert_eq!(ran.says("No smaller board").stdout, sandbox.read("xor.rg"));
}

#[test]
fn a_board_that_does_not_pass_is_refused() {
    let wrong = example("xor").replace("stage xor", "stage or");
    let ran = sandbox().write("or.rg", wrong).run(&["shrink", "or.rg"]).exits(1);
    assert_eq!(ran.says("it does not pass").says("E0405").stdout, "");
}
