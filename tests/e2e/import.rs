//! `import` of tables and circuits, and of the files that Yosys and ABC write.

use relayc_tests::{Ran, Sandbox, example, repository};

/// What `alu.v` does.
const ALU: &str = "inputs = ['a[4]', 'b[4]', 'op[2]']\noutputs = ['y[5]']\n\
    behaviour = 'y = [a + b, (a - b)[4:0], a < b, a xor b][op]'";

/// What `counter.v` does.
const COUNTER: &str = "inputs = ['clk', 'load', 'up', 'from[3]']\noutputs = ['count[3]', 'zero']\n\
    behaviour = '''\ncount = kept xor 5\nzero = count == 0\nregister kept[3] = 5 xor \
    (if load then from else if up then count + 1 else count - 1)[2:0] on rising clk'''";

fn sandbox() -> Sandbox {
    let sandbox = crate::sandbox();
    sandbox.copy(&repository("tests/fixtures/import"), ".");
    sandbox
}

/// Imports a file, and proves that relays made for `stage` pass the result.
fn assert_imports_as(sandbox: &Sandbox, file: &str, stage: &str) {
    sandbox.run(&["import", file, "-o", "got.toml", "--force"]).exits(0);
    let derived = sandbox.write("want.toml", stage).run(&[
        "build",
        "want.toml",
        "--netlist",
        "--effort",
        "1",
    ]);
    let line = sandbox
        .write("b.net", derived.exits(0).stdout.replace("want.toml", "got.toml"))
        .check("b.net");
    assert_eq!([&line["verdict"], &line["coverage"]], ["pass", "proved"], "{file}: {line}");
}

#[test]
fn a_spreadsheet_says_what_was_assumed_and_overwrites_nothing() {
    let sandbox = sandbox();
    let import = ["import", "digits.csv", "-o", "digits.toml"];
    sandbox.run(&import).exits(0).says("b1 b0 → top middle").says("taken to be `top` and `middle`");
    sandbox.run(&import).exits(2).says("--force");
    let table = sandbox.run(&["table", "digits.toml", "--csv"]).exits(0).stdout;
    assert_eq!(table, "b1,b0,top,middle\n0,0,1,0\n0,1,0,0\n1,0,1,1\n1,1,x,1\n");
    sandbox
        .run(&["import", "digits.csv", "--outputs", "bottom"])
        .exits(1)
        .says("no column `bottom`");
}

#[test]
fn a_table_that_relayc_writes_comes_back_the_same() {
    let sandbox = sandbox();
    let tens = "inputs = ['a']\noutputs = ['y[4]']\nbehaviour = 'y = 10 + a'";
    sandbox.write("tens.toml", tens).run(&["table", "tens.toml", "--csv"]).says("0,1010\n1,1011");
    let table = sandbox.write("alu.toml", ALU).run(&["table", "alu.toml", "--csv"]).exits(0).stdout;
    sandbox
        .write("t.csv", table)
        .run(&["import", "t.csv", "--outputs", "y", "-o", "t.toml"])
        .exits(0);
    sandbox.run(&["table", "t.toml", "alu.toml"]).exits(0).says("equivalent");
}

#[test]
fn a_register_passes_the_steps_of_nand2tetris_and_a_latch_does_not() {
    let sandbox = sandbox();
    sandbox.run(&["import", "bit.cmp", "-o", "bit.toml"]).exits(0).says("in load clk → out");
    sandbox.run(&["build", "bit.toml"]).exits(1).says("netlist");
    for (storage, verdict) in [
        ("register out = in on rising clk when load", "pass"),
        ("latch out = in while load", "fail"),
    ] {
        sandbox.write("b.net", format!("stage \"bit.toml\"\n{storage}\n"));
        assert_eq!(sandbox.check("b.net")["verdict"], verdict);
    }
}

#[test]
fn a_pla_keeps_its_dont_cares_and_a_blif_its_edge() {
    let sandbox = sandbox();
    let digits = "inputs = ['n[4]']\noutputs = ['prime', 'odd']\n\
        behaviour = '{prime, odd} = {n == 2 or n == 3 or n == 5 or n == 7 or n > 9, n[0]}'";
    assert_imports_as(&sandbox, "prime.pla", digits);
    let toggle = "inputs = ['clk', 't']\noutputs = ['q']\n\
        behaviour = '''\nq = not off\nregister off = q on falling clk when t'''";
    assert_imports_as(&sandbox, "toggle.blif", toggle);
}

#[cfg(unix)]
#[test]
fn what_yosys_and_abc_write_is_the_circuit_that_they_were_given() {
    let sandbox = sandbox();
    if !sandbox.has("yosys") || !sandbox.has("berkeley-abc") {
        return;
    }
    for (name, stage) in [("alu", ALU), ("counter", COUNTER)] {
        let script = format!(
            "read_verilog {name}.v; synth -flatten -auto-top; write_blif cells.blif; dffunmap; \
            write_blif y.blif; aigmap; write_aiger -symbols y.aig; write_aiger -symbols -ascii y.aag"
        );
        sandbox.shell(&format!("yosys -q -p '{script}'")).exits(0);
        let script = "read y.blif; strash; write_blif a.blif; write_aiger -s a.aig; collapse; write_pla a.pla";
        sandbox.shell(&format!("berkeley-abc -c '{script}'")).exits(0);
        let verilog = format!("{name}.v");
        let mut files = vec![&*verilog, "cells.blif", "y.blif", "y.aig", "y.aag", "a.blif"];
        // These two forms of ABC's lose what a register starts at.
        files.extend(["a.aig", "a.pla"].iter().filter(|_| name == "alu"));
        files.into_iter().for_each(|file| assert_imports_as(&sandbox, file, stage));
    }
}

#[test]
fn what_verilog_has_that_a_stage_cannot_is_named() {
    let sandbox = sandbox();
    if !sandbox.has("yosys") {
        return;
    }
    for (body, why) in [
        ("assign y = a ? b : 1'bz;", "tri-state"),
        ("reg r; always @(posedge (a & b)) r <= !r; assign y = r;", "is not an input"),
        (
            "reg r; always @(posedge a, posedge y) if (y) r <= 0; else r <= b; assign y = r;",
            "what it stores",
        ),
        ("assign y = a &;", "syntax error"),
        ("assign y = !(y & a);", "loop"),
    ] {
        sandbox.write("m.v", format!("module m(input a, input b, output y);\n{body}\nendmodule\n"));
        sandbox.run(&["import", "m.v", "-o", "m.toml"]).exits(1).says(why);
        assert!(!sandbox.path("m.toml").exists());
    }
    sandbox.run(&["import", "alu.v", "--top", "half"]).exits(0).says("minus");
}

#[test]
fn a_port_is_a_number_however_its_range_runs() {
    let sandbox = sandbox();
    if sandbox.has("yosys") {
        sandbox
            .write("m.v", "module m(input [0:3] a, output [4:1] y); assign y = a + 1; endmodule");
        let stage = "inputs = ['a[4]']\noutputs = ['y[4]']\nbehaviour = 'y = (a + 1)[3:0]'";
        assert_imports_as(&sandbox, "m.v", stage);
    }
}

#[test]
fn verilog_without_yosys_says_what_to_install() {
    let sandbox = sandbox();
    let mut command = sandbox.command(&["import", "alu.v"]);
    command.env("PATH", sandbox.path("nothing"));
    Ran::from(command, "").exits(2).says("needs Yosys");
}

#[test]
fn a_file_of_another_kind_is_refused() {
    let sandbox = sandbox();
    sandbox.write("t.xlsx", "PK").run(&["import", "t.xlsx"]).exits(2).says("as CSV");
    sandbox.write("b.csv", example("xor")).run(&["import", "b.csv"]).exits(1).says("E0702");
    sandbox.run(&["import", "prime.pla", "--outputs", "odd"]).exits(2).says("for a table");
}
