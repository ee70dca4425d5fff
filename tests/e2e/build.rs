//! `relayc build`

use relayc_generator::generate_stage;
use relayc_grade::Rng;
use relayc_tests::circuits::Combinational;
use relayc_tests::random::Random;
use relayc_tests::{Sandbox, example};

use crate::sandbox;

/// Builds into `board.rg`, and gives its area.
pub(crate) fn build(sandbox: &Sandbox, source: &str) -> u64 {
    sandbox.run(&["build", source, "--effort", "1", "-o", "board.rg", "--force"]).exits(0);
    passing_area(sandbox, "board.rg")
}

pub(crate) fn passing_area(sandbox: &Sandbox, name: &str) -> u64 {
    let line = sandbox.check(name);
    assert_eq!(line["verdict"], "pass", "{line}\n{}", sandbox.read(name));
    line["area"].as_u64().unwrap()
}

/// Makes `board.rg`, which has no stage, one of `stage.toml`.
pub(crate) fn give_stage(sandbox: &Sandbox, stage: &str) {
    let board = sandbox.read("board.rg");
    let picture = &board[board.find("\nboard\n").unwrap()..];
    sandbox.write("stage.toml", stage).write("board.rg", format!("stage \"stage.toml\"{picture}"));
}

#[test]
fn a_random_netlist_gives_a_board_with_its_answers() {
    let sandbox = sandbox();
    for seed in 0..20 {
        let circuit = Combinational::new(&mut Random::new(seed), 3, 1 + seed as usize % 8);
        build(sandbox.write("random.net", &circuit.text), "random.net");
        give_stage(&sandbox, &circuit.stage());
        passing_area(&sandbox, "board.rg");
    }
}

#[test]
fn a_random_stage_gives_a_board_that_is_proved() {
    let sandbox = sandbox();
    let stages = (0..).map(|seed| (seed, generate_stage(&mut Rng::new(seed))));
    // `build` does not aim for steady outputs.
    let buildable = stages.filter(|(_, generated)| {
        generated.stage.has_gates() && generated.stage.logic().steady_outputs().is_empty()
    });
    for (seed, generated) in buildable.take(16) {
        build(sandbox.write("stage.toml", generated.text_without_metadata), "stage.toml");
        assert_eq!(sandbox.check("board.rg")["coverage"], "proved", "seed {seed}");
    }
}

#[test]
fn a_built_in_stage_needs_only_its_formulas() {
    let sandbox = sandbox();
    for stage in ["full-adder", "sr-latch", "d-latch", "register-bit", "neg8", "register8"] {
        build(&sandbox, stage);
        assert_eq!(sandbox.check("board.rg")["stage"], stage);
    }
}

#[test]
fn a_netlist_with_no_relay_is_only_wire() {
    let sandbox = sandbox();
    for (behaviour, area) in [("out = a", 1), ("out = 0", 1), ("out = 1", 2)] {
        let stage = format!("inputs = ['a']\noutputs = ['out']\nbehaviour = '{behaviour}'");
        assert_eq!(build(sandbox.write("stage.toml", stage), "stage.toml"), area, "{behaviour}");
    }
}

#[test]
fn parts_and_a_stage_are_found_from_the_netlist_and_then_from_the_board() {
    let sandbox = sandbox();
    let stage = "inputs = ['a', 'b', 'c']\noutputs = ['odd']\nbehaviour = 'odd = a xor b xor c'";
    let netlist = "stage \"odd.toml\"\npart X = \"xor.rg\"\nnet half\n\
        X(a = a, b = b, out = half)\nX(a = half, b = c, out = odd)\n";
    sandbox.write("src/odd.toml", stage).write("src/xor.rg", example("xor"));
    build(sandbox.write("src/odd.net", netlist), "src/odd.net");
    assert_eq!(sandbox.check("board.rg")["stage"], "src/odd.toml");
    assert_eq!(sandbox.check("board.rg")["relays"], 6);
}

#[test]
fn sections_are_charted_and_the_chart_follows_a_shrink() {
    let sandbox = sandbox();
    let netlist = "// Adds.\nstage half-adder\nsection Sum, or xor\ns = not a xor not b\n\
        section Carry\nnet both\na -> both when b\nboth -> c when a\n";
    build(sandbox.write("add.net", netlist), "add.net");
    for carries in [2, 1] {
        let (text, line) = (sandbox.read("board.rg"), sandbox.check("board.rg"));
        assert!(text.starts_with("// Adds.\n//\n// Laid out by: relayc build add.net --seed 1"));
        let chart: Vec<&str> = text.lines().filter_map(|it| it.strip_prefix("//   ")).collect();
        assert_eq!(chart[..2], ["S  Sum, or xor", "C  Carry"]);
        let marks = chart[2..].concat();
        assert_eq!(line["area"], marks.len());
        assert_eq!(line["relays"], marks.matches('S').count() + carries);
        assert_eq!(marks.matches('C').count(), carries);
        sandbox.run(&["shrink", "board.rg", "--effort", "1", "-o", "board.rg"]).exits(0);
    }
}

#[test]
fn what_cannot_be_routed_or_placed_is_an_error_that_says_why() {
    let sandbox = sandbox();
    let stage = |limit| {
        format!(
            "inputs = ['a', 'b']\noutputs = ['s']\nbehaviour = 's = a xor b'\nlimit = '{limit}'"
        )
    };
    sandbox.write("narrow.toml", stage("1x9")).write("tiny.toml", stage("1x1"));
    let ran = sandbox.run(&["build", "narrow.toml", "--effort", "1"]).exits(1);
    assert_eq!(ran.says("route these nets within 1×9").says("`a`").stdout, "");
    sandbox.run(&["build", "tiny.toml"]).exits(1).says("alone take 2 cells");
}

#[test]
fn a_stage_is_derived_as_a_netlist_that_passes_and_builds() {
    let sandbox = sandbox();
    sandbox
        .run(&["build", "full-adder", "--netlist", "-o", "a.net"])
        .exits(0)
        .says("6 relays, proved");
    let text = sandbox.read("a.net");
    assert_eq!(text.matches(" -> ").count(), 6, "{text}");
    assert_eq!(sandbox.run(&["build", "full-adder", "--netlist"]).stdout, text);
    sandbox.run(&["check", "a.net"]).exits(0).says("6 relays");
    sandbox.run(&["build", "a.net", "--effort", "1"]).exits(0).says("6 relays");
    sandbox.run(&["build", "a.net", "--netlist"]).exits(2).says("takes a stage");
}
