//! `relayc solve`

use relayc_tests::Sandbox;
use relayc_tests::circuits::Combinational;
use relayc_tests::random::Random;

use crate::build::{build, passing_area};
use crate::sandbox;

fn minimum(sandbox: &Sandbox, stage: &str) -> u64 {
    sandbox.run(&["solve", stage, "-o", "least.rg", "--force"]).exits(0).says("is minimal");
    passing_area(sandbox, "least.rg")
}

#[test]
fn it_finds_each_minimum_that_is_known() {
    let stages = ["not", "nand", "and", "or", "xor", "selector", "switch", "half-adder"];
    assert_eq!(stages.map(|stage| minimum(&sandbox(), stage)), [2, 4, 1, 5, 9, 4, 4, 9]);
    let stages = ["sr-latch", "d-latch", "neg8"];
    assert_eq!(stages.map(|stage| minimum(&sandbox(), stage)), [8, 9, 8]);
}

#[test]
fn no_random_board_is_smaller_than_the_minimum_for_what_it_does() {
    let (sandbox, mut compared) = (sandbox(), 0);
    for seed in 0..24 {
        let circuit = Combinational::new(&mut Random::new(200 + seed), 2 + seed as usize % 2, 2);
        let area = build(sandbox.write("random.net", &circuit.text), "random.net");
        if area <= 8 {
            sandbox.write("stage.toml", circuit.stage());
            let ran = sandbox.run(&["solve", "stage.toml"]).exits(0);
            let least = passing_area(sandbox.write("least.rg", ran.stdout), "least.rg");
            assert!(least <= area, "seed {seed}");
            compared += 1;
        }
    }
    assert!(compared >= 12, "{compared}");
}

#[test]
fn a_search_that_is_cut_short_gives_its_bound_and_never_says_minimal() {
    let sandbox = sandbox();
    let ran = sandbox.run(&["solve", "full-adder", "--effort", "1"]).exits(0);
    sandbox.write("b.rg", ran.never_says("minimal").says("stopped at a bound of").stdout);
    passing_area(&sandbox, "b.rg");
}

#[test]
fn pins_that_reach_nothing_still_need_room() {
    let stage = "inputs = ['a', 'b', 'c', 'd']\noutputs = ['s']\nbehaviour = 's = a and b'";
    let sandbox = sandbox();
    assert_eq!(minimum(sandbox.write("s.toml", stage), "s.toml"), 2);
    sandbox.run(&["check", "least.rg"]).never_says("trim");
}

#[test]
fn a_limit_that_no_board_fits_is_exhausted() {
    let stage = "inputs = ['a', 'b']\noutputs = ['s']\nbehaviour = 's = a xor b'\nlimit = '2x3'";
    let ran = sandbox().write("x.toml", stage).run(&["solve", "x.toml"]).exits(1);
    assert_eq!(ran.says("Every size within 2×3 was exhausted").stdout, "");
}
