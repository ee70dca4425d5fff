//! `relayc sim`

use relayc_tests::{boards, example, repository};
use serde_json::json;

use crate::sandbox;

const THROUGH: &str = "input a[8]\noutput q[8]\nboard\n(a)=#=(q)\nend";

#[test]
fn inputs_start_at_zero_and_keep_their_values() {
    let sandbox = sandbox();
    sandbox.write("b.rg", example("half-adder"));
    let table = sandbox.run(&["sim", "b.rg", "a=1", "b=1", "", "a=0 b=0"]).exits(0).stdout;
    assert_eq!(table, "  a b │ s c\n  1 0 │ 1 0\n  1 1 │ 0 1\n  1 1 │ 0 1\n  0 0 │ 0 0\n");
    let alone = sandbox.run(&["sim", "b.rg", "--json"]).exits(0).stdout;
    assert_eq!(alone, "{\"outputs\":{\"s\":0,\"c\":0}}\n");
}

#[test]
fn steps_come_from_arguments_and_then_a_file() {
    let sandbox = sandbox();
    sandbox
        .write("b.rg", THROUGH)
        .write("s", "\u{feff}a=0x2F\r\n\r\n// note\r\n a = 0b101 // five\r\n");
    let lines = sandbox.run(&["sim", "b.rg", "a=255", "--steps", "s", "--json"]).exits(0).json();
    assert_eq!(lines, [255, 47, 5].map(|q| json!({ "outputs": { "q": q } })));
}

#[test]
fn a_bad_step_stops_it_before_anything_runs() {
    let sandbox = sandbox();
    sandbox.write("b.rg", THROUGH);
    for step in [
        "a=256", "a=-129", "a=--1", "a=x a=1", "a=", "a", "=1", "A=1", "q=1", "a=1 a=2", "a=0x",
        "a==1",
    ] {
        let ran = sandbox.run(&["sim", "b.rg", "a=1", step]).exits(2).says("E0601");
        assert_eq!(ran.stdout, "", "{step}");
    }
}

#[test]
fn warnings_and_errors_go_to_stderr() {
    let sandbox = sandbox();
    sandbox.write("b.rg", THROUGH.replace("=(q)", " (q)"));
    let ran = sandbox.run(&["sim", "b.rg", "--json", "a=1"]).exits(0);
    assert!(ran.stderr.contains("W0001") && ran.json().len() == 1);
    sandbox.write("b.rg", THROUGH.replace('#', "+"));
    let ran = sandbox.run(&["sim", "b.rg", "--json", "a=1"]).exits(1);
    assert!(ran.stderr.contains("E0301") && ran.stdout.is_empty());
}

#[cfg(unix)]
#[test]
fn a_closed_pipe_ends_it_quietly() {
    let sandbox = sandbox();
    sandbox.write("b.rg", THROUGH).write("s", "a=1\n".repeat(100_000));
    let ran = sandbox.shell("relayc sim b.rg --json --steps s | head -n 1");
    assert_eq!(ran.stdout, "{\"outputs\":{\"q\":1}}\n");
}

#[test]
fn unknown_shows_which_steps_bring_a_memory_to_a_known_value() {
    let args = ["sim", "b.rg", "--unknown", "--json", "d=1", "clk=1"];
    let lines = sandbox().write("b.rg", example("dff")).run(&args).exits(0).json();
    assert_eq!(lines, [json!(null), json!(1)].map(|q| json!({ "outputs": { "q": q } })));
}

#[cfg(unix)]
#[test]
fn gtkwaves_tools_read_the_waveforms_with_a_scope_for_each_part() {
    let sandbox = sandbox();
    sandbox.write("not.rg", example("not")).write("b.rg", boards::nand_with("\"./not.rg\""));
    sandbox.run(&["sim", "b.rg", "a=0", "a=1 b=1", "--vcd", "b.vcd"]).exits(0);
    if !sandbox.has("vcd2fst") {
        return;
    }
    let again = sandbox.shell("vcd2fst b.vcd b.fst && fst2vcd b.fst").exits(0);
    let text = again.says("$scope module N_x0y1 $end").stdout;
    let declared = text.lines().find(|line| line.ends_with(" out $end")).unwrap();
    let code = declared.split(' ').nth(3).unwrap();
    let levels = text.lines().filter_map(|line| line.strip_suffix(code));
    assert_eq!(levels.filter(|level| level.len() == 1).collect::<String>(), "z1z");
}

#[test]
fn steps_are_read_as_people_type_them() {
    let sandbox = sandbox();
    sandbox.copy(&repository("tests/fixtures/typed"), ".").write("b.rg", example("add8"));
    for (steps, s, co, warnings) in [
        ("negative.steps", 1, 1, 0),
        ("no-break-space.steps", 3, 0, 0),
        ("leading-zeros.steps", 112, 0, 2),
    ] {
        let ran = sandbox.run(&["sim", "b.rg", "--json", "--steps", steps]).exits(0);
        assert_eq!(ran.json(), [json!({ "outputs": { "s": s, "co": co } })], "{steps}");
        assert_eq!(ran.stderr.matches("warning[W0601]").count(), warnings, "{steps}");
    }
}

#[test]
fn only_a_number_that_looks_binary_gets_advice() {
    let sandbox = sandbox();
    sandbox.write("b.rg", THROUGH);
    let sim = |step| sandbox.run(&["sim", "b.rg", step]);
    sim("a=0000_0101").exits(0).says("so it is 101").says("`0b0000_0101`, which is 5");
    sim("a=10100101").exits(2).says("`0b10100101`, which is 165");
    for step in ["a=101", "a=001", "a=00", "a=042", "a=0b0101", "a=0x01"] {
        assert_eq!(sim(step).exits(0).stderr, "", "{step}");
    }
}

#[test]
fn an_input_that_does_not_matter_keeps_its_value() {
    let args = ["sim", "b.rg", "--json", "a=x", "a=-0x80", "a=X", "a=-"];
    let lines = sandbox().write("b.rg", THROUGH).run(&args).exits(0).json();
    assert_eq!(lines, [0, 128, 128, 128].map(|q| json!({ "outputs": { "q": q } })));
}

#[test]
fn table_elides_middle_of_long_repeat() {
    let sandbox = sandbox();
    sandbox.write("b.rg", example("counter8"));
    let steps = ["clk=0", "repeat 49999: clk=1; clk=0", "repeat 1001: clk=0", "clk=1"];
    let output = sandbox.run(&[&["sim", "b.rg"], &steps[..]].concat()).exits(0).stdout;
    let lines = Vec::from_iter(output.lines().map(str::trim));
    assert_eq!(lines.len(), 1 + 1 + 13 + 13 + 1, "{output}");
    assert_eq!([lines[8], lines[21]], ["… 99,986 steps left out", "… 989 steps left out"]);
    assert_eq!(lines[28].rsplit(' ').next(), Some(&*(50_000 % 256).to_string()));
    let output = sandbox.run(&["sim", "b.rg", "repeat 500: clk=0; clk=1"]).exits(0).stdout;
    assert_eq!(output.lines().count(), 1001);
}

#[test]
fn json_ticks_and_waveforms_keep_every_step_of_long_repeat() {
    let sandbox = sandbox();
    sandbox.write("b.rg", THROUGH);
    let run_sim = |flags: &[&str]| {
        sandbox.run(&[&["sim", "b.rg", "repeat 600: a=1; a=2"], flags].concat()).exits(0)
    };
    assert_eq!(run_sim(&["--json"]).json().len(), 1200);
    assert_eq!(run_sim(&["--ticks", "--vcd", "all.vcd"]).stdout.matches("settled").count(), 1200);
    run_sim(&["--vcd", "elided.vcd"]).says("1,188 steps left out");
    assert_eq!(sandbox.read("elided.vcd"), sandbox.read("all.vcd"));
}

#[test]
fn fault_in_elided_steps_is_shown_after_their_count() {
    let sandbox = sandbox();
    let netlist = "input clk\noutput q\nregister n[5] = (n + 1)[4:0] on rising clk\nq = n[4]\n";
    sandbox.write("b.net", format!("{netlist}1 -> clk when q\n"));
    let output = sandbox.run(&["sim", "b.net", "repeat 100000000: clk=0; clk=1"]).exits(1).stdout;
    assert!(output.ends_with("  … 26 steps left out\n    0 │ short\n"), "{output}");
    sandbox.run(&["sim", "b.net", "repeat 100000001: clk=1"]).exits(2).says("1 to 100,000,000");
}
