//! The language that `build` reads.

use relayc_board::Piece;

use crate::build::build;
use crate::sandbox;

const SELECTOR: &str = "stage selector\n\nnet low\na -> low unless s\nlow -> out unless s\n";
const MENDED: &str = "stage selector\n\na -> out unless s  // or\nb -> out when s\n";

#[test]
fn a_file_as_people_save_it_gives_the_same_board() {
    let sandbox = sandbox();
    let board = |text: &[u8]| {
        sandbox.write("s.net", text).run(&["build", "s.net", "--effort", "1"]).exits(0).stdout
    };
    let clean = board(MENDED.as_bytes());
    let wide: Vec<u8> =
        format!("\u{feff}{MENDED}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(board(&wide), clean);
    for text in [
        MENDED.replace('\n', "\r\n"),
        format!("\u{feff}\n\n{MENDED}\n\n"),
        MENDED.replace("when", "WHEN").replace("stage", "Stage"),
        MENDED.replace(" -> ", "\t->").trim_end().to_owned(),
    ] {
        assert_eq!(board(text.as_bytes()), clean, "{text:?}");
    }
}

#[test]
fn relays_that_do_not_pass_are_reported_before_any_layout() {
    let ran = sandbox().write("s.net", SELECTOR).run(&["build", "s.net", "--effort", "1000000"]);
    assert_eq!(ran.exits(1).says("error[E0405]").says("its relays do not pass").stdout, "");
}

#[test]
fn a_short_marks_the_statements_of_both_drivers() {
    let netlist = "stage or\na -> out\nb -> out\n";
    let ran = sandbox().write("or.net", netlist).run(&["build", "or.net"]).exits(1);
    insta::assert_snapshot!(ran.stderr);
}

#[test]
fn every_mistake_is_reported_at_its_place() {
    let netlist = "stage selector8\nnet low[4]\nlet t = not s\n\
        a -> low when s\nb -> t\nb -> ot when s\nX(a = s)\nsplit low, a xor b\n";
    let ran = sandbox().write("s.net", netlist).run(&["build", "s.net"]).exits(1);
    insta::assert_snapshot!(ran.stderr);
}

#[test]
fn loops_buses_and_formulas_mix() {
    let netlist = "stage zero8\nnet any\nlet low = a[3:0] != 0\n1 -> any when low\n\
        for k < 2\n  for j < 2\n    1 -> any when a[4 + 2 * k + j]\n  end\nend\nz = not any\n";
    build(sandbox().write("z.net", netlist), "z.net");
}

#[test]
fn a_bus_may_have_any_number_of_splits() {
    let sandbox = sandbox();
    let stage = "inputs = ['a[8]', 's']\noutputs = ['x[8]', 'y[8]', 'top']\nbehaviour = '''\n\
        x = if s then {a[3:0], 0[3:0]} else a and 15\ny = x\ntop = x[7]\n'''";
    sandbox.write("s.toml", stage);
    for (before, between, splits) in [
        ("", "", 2),
        ("split a", "", 2),
        ("", "split a", 3),
        ("split x", "split a, x", 5),
        ("split {x[3:0], a[3:0]}", "", 4),
    ] {
        let netlist = format!(
            "stage \"s.toml\"\ny = x\ntop = x[7]\n{before}\n\
            a[3:0] -> x[3:0] unless s\n{between}\na[3:0] -> x[7:4] when s\n"
        );
        build(sandbox.write("s.net", netlist), "s.net");
        let board = sandbox.board("board.rg");
        let found = board.pieces().iter().filter(|it| matches!(it.piece, Piece::Split { .. }));
        assert_eq!(found.count(), splits, "{before}; {between}");
    }
}

#[test]
fn a_netlist_that_does_nothing_is_not_built_in_silence() {
    sandbox().write("empty.net", "").run(&["build", "empty.net"]).exits(1).says("no `output`");
    let unfed = "input a\noutput q\nnet t\nt -> q when a\n";
    sandbox().write("t.net", unfed).run(&["build", "t.net"]).exits(0).says("2 warnings");
}

#[test]
fn a_netlist_past_a_limit_is_refused() {
    let loops = |depth, count| {
        let opening: String = (0..depth).map(|it| format!("for k{it} < {count}\n")).collect();
        format!("stage not\n{opening}1 -> out unless a\n{}", "end\n".repeat(depth))
    };
    for (netlist, why) in [(loops(9, 1), "more than 8 deep"), (loops(8, 256), "10,000 relays")] {
        sandbox().write("big.net", netlist).run(&["build", "big.net"]).exits(1).says(why);
    }
    let idle = loops(8, 256).replace("1 -> out unless a\n", "");
    sandbox().write("idle.net", idle).run(&["build", "idle.net"]).exits(1).says("E0516");
}

#[test]
fn a_netlist_takes_every_spelling_of_a_formula() {
    let netlist = "stage xor\nfor true < 1\nend\n(a <-> b') && true -> out when a nand b\n";
    build(sandbox().write("x.net", netlist), "x.net");
}
