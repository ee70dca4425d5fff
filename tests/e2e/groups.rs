//! Stages whose pins are numbers of any width.

use relayc_tests::Sandbox;
use serde_json::json;

const ADDER: &str =
    "inputs = ['a[2]', 'b[2]']\noutputs = ['s[2]', 'co']\nbehaviour = '{co, s} = a + b'";

/// A sandbox with `add.toml`, and a board for it.
fn adder() -> Sandbox {
    let sandbox = crate::sandbox();
    sandbox
        .write("add.toml", ADDER)
        .run(&["build", "add.toml", "--effort", "1", "-o", "add.rg"])
        .exits(0)
        .says("proved");
    sandbox
}

#[test]
fn a_group_is_single_pins_on_the_board_and_one_number_in_steps() {
    let sandbox = adder();
    assert!(["(a1)", "(a0)", "(s1)"].iter().all(|pin| sandbox.read("add.rg").contains(pin)));
    let lines = sandbox.run(&["sim", "add.rg", "--json", "a=3 b=2", "a0=0"]).exits(0).json();
    assert_eq!(lines[0], json!({"outputs": {"s1": 0, "s0": 1, "co": 1}, "groups": {"s": 1}}));
    assert_eq!(lines[1]["groups"]["s"], 0);
    sandbox.run(&["sim", "add.rg", "a=4"]).exits(2);
}

#[test]
fn a_failure_and_a_table_show_numbers() {
    let sandbox = adder();
    let table = sandbox.run(&["table", "add.rg", "--json"]).exits(0).json_document();
    assert_eq!(
        (&table["inputs"], &table["rows"][14]["outputs"]),
        (&json!({"a": 2, "b": 2}), &json!({"s": 1, "co": 1}))
    );
    sandbox.write("add.toml", ADDER.replace("a + b", "if a == 3 and b == 2 then 7 else a + b"));
    sandbox.run(&["check", "add.rg"]).exits(1).says("a=3 b=2");
}

#[test]
fn each_output_of_six_inputs_gets_a_map() {
    let sandbox = crate::sandbox();
    sandbox.write("s.toml", "inputs = ['a[3]', 'b[3]']\noutputs = ['less', 'both']\nbehaviour = '{less, both} = {a < b, a[0] and b[0]}'");
    sandbox
        .run(&["table", "s.toml", "--karnaugh"])
        .exits(0)
        .says("less = ")
        .says("both = a0 and b0");
    sandbox.run(&["table", "a and b and c and d and e and f and g", "--karnaugh"]).says("6");
}

#[test]
fn a_register_loads_as_its_clock_falls() {
    let sandbox = crate::sandbox();
    sandbox.write(
        "s.toml",
        "inputs = ['d[2]', 'clk']\noutputs = ['q[2]']\nbehaviour = 'register q = d on falling clk'",
    );
    sandbox.run(&["build", "s.toml", "--effort", "1", "-o", "b.rg"]).exits(0).says("proved");
    let lines = sandbox.run(&["sim", "b.rg", "--json", "d=2", "clk=1", "clk=0", "d=1"]).json();
    assert_eq!(Vec::from_iter(lines.iter().map(|line| &line["groups"]["q"])), [0, 0, 2, 2]);
    sandbox.write("s.toml", sandbox.read("s.toml").replace("falling", "rising"));
    assert_eq!(sandbox.check("b.rg")["verdict"], "fail");
}
