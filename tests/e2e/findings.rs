//! Finding a mistake: shorts, loose ends, names, and netlists that are checked as boards are.

use relayc_tests::{Sandbox, Watching, example, repository};

use crate::{sandbox, workspace};

fn cases() -> Sandbox {
    let sandbox = sandbox();
    sandbox.copy(&repository("tests/fixtures/editing"), ".");
    sandbox
}

#[test]
fn a_short_shows_its_wire_and_junctions_and_no_label_parts_the_rows() {
    let report = cases().run(&["check", "joined-wires.rg"]).exits(1);
    let report = report.says("line 15, + at column 138: joins four wires").says("━━━x━━━").stdout;
    let numbers =
        report.lines().map(|line| line.split_once(" │").and_then(|it| it.0.trim().parse().ok()));
    let rows: Vec<Option<u32>> = numbers.skip_while(Option::is_none).take(14).collect();
    assert_eq!(rows, Vec::from_iter((5..19).map(Some)));
}

#[test]
fn a_loose_pin_gets_a_warning_and_is_marked_for_the_output_that_it_feeds() {
    let sandbox = cases();
    assert_eq!(sandbox.codes("loose-pin.rg"), ["E0405", "W0006"]);
    let ran = sandbox.run(&["check", "loose-pin.rg"]);
    ran.says("pin `b` of `O` is connected to nothing").says("nothing drives `O.b`");
}

#[test]
fn a_wire_that_stops_is_marked_only_if_the_wrong_output_needs_it() {
    let board = "stage and\nboard\n  (a)   +   +---+\n        |\n  (b)---&>--+---+---(out)\nend\n";
    let report = sandbox().write("b.rg", board).run(&["check", "b.rg"]).exits(1).stdout;
    assert_eq!(report.matches("this wire stops here").count(), 1, "{report}");
    assert!(report.contains("+ at column 9: this wire stops here"), "{report}");
}

#[test]
fn route_rips_up_what_is_in_the_way_and_moves_a_pin_that_is_shut_in() {
    let sandbox = cases();
    sandbox.run(&["route", "rip-up.rg", "0,1.c", "5,5.a", "--rip-up"]).exits(0).says("joined");
    let board =
        "stage not\nboard\n  (a)  [0   1   2   3   4   5   6   7]  (out)\n\n        .   .\nend\n";
    sandbox.write("b.rg", board).run(&["route", "b.rg", "a", "0,1", "-o", "b.rg"]).exits(0);
    assert_eq!(sandbox.board("b.rg").pins()[0].face.unwrap().cell.y, 1);
}

#[test]
fn a_name_in_a_box_never_stands_beside_another_pin() {
    let sandbox = sandbox();
    let shown = sandbox
        .write("p.rg", example("not"))
        .run(&["parts", "show", "p.rg", "--label", "N"])
        .exits(0);
    assert!(shown.stdout.contains("[  N  ]"), "{}", shown.stdout);
    sandbox
        .write("p.rg", example("xor"))
        .run(&["parts", "show", "p.rg"])
        .says("[out")
        .says("a   b]");
}

#[test]
fn a_netlist_is_checked_watched_and_run_with_its_statements_marked() {
    let (sandbox, right) =
        (sandbox(), "stage or\nnet x, y\n1 -> x when a\n1 -> y when b\njoin x, y, out\n");
    let line = sandbox.write("n.net", right).check("n.net");
    assert_eq!((&line["coverage"], &line["relays"]), (&"proved".into(), &2.into()));
    sandbox.run(&["build", "n.net", "--effort", "1"]).exits(0).says("2 relays");
    let watch = Watching::new(&sandbox, ".", "n.net");
    assert_eq!(watch.grading()["verdict"], "pass");
    sandbox.write("n.net", right.replace("1 -> y when b", "b -> y"));
    let short = &watch.grading()["diagnostics"][0];
    assert_eq!((&short["code"], &short["line"]), (&"E0401".into(), &3.into()));
    sandbox.run(&["sim", "n.net", "a=1"]).exits(1).says("drives 0").says("b -> y");
    sandbox
        .write("n.net", right.replace("when b", "unless b"))
        .run(&["check", "n.net"])
        .exits(1)
        .says("drives `out`");
    sandbox
        .write("n.net", "stage neg8\njoin a, n\n")
        .run(&["check", "n.net"])
        .exits(1)
        .says("widths disagree");
}

#[test]
fn a_net_of_a_netlist_can_be_probed() {
    let adder = repository("examples/add8.net");
    let sim = |probe| {
        sandbox().run(&["sim", adder.to_str().unwrap(), "a=12 b=10", "--json", "--probe", probe])
    };
    assert_eq!(sim("differ").exits(0).json()[0]["probes"]["differ"], 6);
    assert_eq!(sim("differ[2]").exits(0).json()[0]["probes"]["differ[2]"], 1);
    sim("diff").exits(2).says("no net `diff`");
}

#[test]
fn status_keeps_a_tools_best_apart_from_ones_own() {
    let sandbox = workspace(&["xor"]);
    sandbox.run(&["edit", "xor.rg", "insert", "row", "1"]).exits(0);
    sandbox.run(&["shrink", "xor.rg", "--effort", "1", "-o", "small.rg"]).exits(0);
    sandbox.run(&["register", "small.rg"]).exits(0);
    let status = sandbox.run(&["status"]).exits(0).stdout;
    let lines = Vec::from_iter(status.lines().skip_while(|it| !it.contains("✓ xor")).take(2));
    let words =
        Vec::from_iter(lines.iter().map(|it| Vec::from_iter(it.split_whitespace()).join(" ")));
    assert_eq!(words[0], "✓ xor par 12 best known 9 best 12 on par xor.rg");
    assert!(
        words[1].starts_with("best 9 under par parts/") && words[1].ends_with(", by a tool"),
        "{status}"
    );
}
