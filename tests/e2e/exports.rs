//! `export svg`, `export verilog` and `export netlist`.

use relayc_board::{Direction, Width};
use relayc_tests::{Ran, Sandbox, example, repository};
use serde_json::{Value, json};

use crate::conformance::{cases, with_files};
use crate::sandbox;

/// A Verilog module that takes a case's steps, and prints a line of JSON for each tick.
fn bench(sandbox: &Sandbox, case: &Value) -> String {
    let (mut pins, mut wires, mut formats, mut values) =
        (String::new(), String::new(), vec![], vec![]);
    for port in sandbox.board("board.rg").pins().iter().map(|pin| &pin.port) {
        let (name, lanes) = (&port.name, if port.width == Width::Bus { "[7:0]" } else { "" });
        if port.direction == Direction::Input {
            pins += &format!("reg {lanes} in_{name} = 0;\n");
            wires += &format!(", .in_{name}(in_{name})");
        } else {
            formats.push(format!("\\\"{name}\\\":%0d"));
            values.push(format!(", board.out_{name}"));
        }
    }
    let steps = case["steps"].as_array().unwrap().iter().map(|step| {
        let settings = step.as_object().unwrap().iter();
        settings.map(|(pin, value)| format!("in_{pin} = {value}; ")).collect::<String>() + "step;\n"
    });
    let (steps, formats, values) = (steps.collect::<String>(), formats.join(","), values.concat());
    format!(
        r#"module bench;
        reg tick = 0, still; integer ticks;
        {pins}
        board_board board(.tick(tick), .reset(1'b0){wires});
        task step; begin
            still = 0;
            for (ticks = 1; !still; ticks = ticks + 1) begin
                #1 still = board.settled; tick = 1; #1 tick = 0;
                if (board.shorted || ticks > 2000) begin
                    $display("{{\"shorted\":%0d}}", board.shorted); $finish;
                end
                $display("{{\"tick\":%0d,\"outputs\":{{{formats}}}}}", ticks{values});
            end
        end endtask
        initial begin {steps} end
        endmodule"#
    )
}

#[test]
fn the_verilog_of_each_conformance_case_follows_it_tick_for_tick() {
    if !sandbox().has("iverilog") {
        return;
    }
    for case in cases().iter().filter(|case| case["expect"].is_array()) {
        let sandbox = with_files(case);
        sandbox.run(&["export", "verilog", "board.rg", "-o", "board.v"]).exits(0);
        sandbox.write("bench.v", bench(&sandbox, case));
        let [_, ran] =
            [&["iverilog", "-g2005", "board.v", "bench.v"][..], &["vvp", "a.out"]].map(|line| {
                let mut command = sandbox.program(line[0]);
                command.args(&line[1..]);
                Ran::from(command, "").exits(0)
            });
        let lines = ran.stdout.lines().filter(|line| line.starts_with('{'));
        let theirs: Vec<Value> = lines.map(|line| serde_json::from_str(line).unwrap()).collect();

        let sim = ["sim", "board.rg", "--json", "--ticks", "--steps", "-"];
        let ours = sandbox.pipe(&crate::conformance::steps(case), &sim).json();
        for (at, line) in ours.iter().enumerate() {
            let expected = match line["fault"].as_str() {
                None => (&theirs[at], json!({ "tick": line["tick"], "outputs": line["outputs"] })),
                Some("short") => (&theirs[at], json!({ "shorted": 1 })),
                Some(_) => (theirs.last().unwrap(), json!({ "shorted": 0 })),
            };
            assert_eq!(*expected.0, expected.1, "{}", case["name"]);
        }
        let ends = ours.iter().filter(|line| line["settled"] == true || line["fault"].is_string());
        assert_eq!(ends.count(), case["expect"].as_array().unwrap().len());
    }
}

#[test]
fn an_exported_netlist_builds_a_board_that_passes() {
    for name in ["xor", "dff", "neg8", "zero8"] {
        let sandbox = sandbox();
        sandbox
            .write("b.rg", example(name))
            .run(&["export", "netlist", "b.rg", "-o", "b.net"])
            .exits(0);
        sandbox.run(&["build", "b.net", "--effort", "1", "-o", "again.rg"]).exits(0);
        assert_eq!(sandbox.check("again.rg")["verdict"], "pass");
    }
}

#[test]
fn a_schematic_is_lit_only_by_steps_and_a_files_name_stays_text() {
    let (sandbox, name) = (sandbox(), "a&b]]>.rg");
    sandbox.write(name, example("and"));
    let plain = sandbox.run(&["export", "svg", name]).exits(0).says("a&amp;b]]&gt;");
    plain.never_says("class=\"one\"").never_says("out=");
    sandbox.run(&["export", "svg", name, "a=1 b=1"]).exits(0).says("class=\"one\"").says("out=1");
    sandbox.run(&["export", "verilog", name]).exits(0).says("module board_a_b___ (");
}

#[test]
fn the_readmes_picture_is_what_export_draws() {
    let drawn = sandbox().write("xor.rg", example("xor")).run(&["export", "svg", "xor.rg", "a=1"]);
    assert_eq!(drawn.stdout, std::fs::read_to_string(repository("docs/xor.svg")).unwrap());
}

#[test]
fn an_export_overwrites_only_when_asked() {
    let sandbox = sandbox();
    sandbox.write("b.rg", example("and")).write("kept", "mine");
    for kind in ["svg", "verilog", "netlist"] {
        sandbox.run(&["export", kind, "b.rg", "-o", "kept"]).exits(2).says("--force");
    }
    sandbox.run(&["sim", "b.rg", "--vcd", "kept"]).exits(2).says("--force");
    assert_eq!(sandbox.read("kept"), "mine");
    sandbox.run(&["export", "svg", "b.rg", "-o", "kept", "--force"]).exits(0);
    assert!(sandbox.read("kept").starts_with("<svg"));
}
