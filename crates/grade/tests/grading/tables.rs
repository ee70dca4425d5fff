use relayc_grade::{Line, Source, tabulate};

use crate::parse;
use crate::testbench::{circuit, stage};

#[test]
fn a_board_of_sixteen_inputs_has_a_table() {
    let (netlist, stage) = (circuit("sub8").netlist(), stage("sub8"));
    let table = tabulate(Source::Board(&netlist), Some(Source::Stage(&stage))).unwrap();
    assert!(table.lines.len() == 1 << 16 && table.lines.iter().all(Line::agrees));
}

#[test]
fn listed_vectors_are_paired_with_other_inputs_by_name() {
    let formula = parse("inputs = ['a', 'b']\noutputs = ['out']\nbehaviour = 'out = a'");
    let listed =
        parse("inputs = ['b', 'a']\noutputs = ['out']\nvectors = [{ a = 1, b = 0, out = 1 }]");
    let table = tabulate(Source::Stage(&formula), Some(Source::Stage(&listed))).unwrap();
    assert_eq!(Vec::from_iter(table.lines.iter().map(|line| &line.inputs)), [&[1, 0]]);
}
