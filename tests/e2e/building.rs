//! The actions of `relayc edit` that build a board, and `undo`.

use relayc_tests::{Ran, Sandbox, example, repository};

use crate::{sandbox, workspace};

fn edit(sandbox: &Sandbox, words: &str) -> Ran {
    sandbox.run(&["edit", "b.rg"].into_iter().chain(words.split(' ')).collect::<Vec<_>>())
}

fn started(stage: &str, edits: &[&str]) -> Sandbox {
    let sandbox = sandbox();
    sandbox.copy(&repository("examples/from-parts"), ".").run(&["new", stage, "b.rg"]).exits(0);
    edits.iter().for_each(|words| _ = edit(&sandbox, words).exits(0));
    sandbox
}

fn half_adder() -> Sandbox {
    let wires = "connect a XOR.a b XOR.b a A.a b A.b s XOR.out c A.out";
    started("half-adder", &["place xor.rg 2,2", "place and.rg 8,3", wires])
}

#[test]
fn relays_are_placed_and_connected_and_a_pin_goes_where_it_is_needed() {
    let sandbox = started("not", &["place !> 1,0", "place 1 0,0"]);
    edit(&sandbox, "connect a 1,0.coil 1,0.out out").exits(0).says("pass");
    edit(&sandbox, "pin a north 1").exits(0).says("same circuit");
    edit(&sandbox, "pin out east 0").exits(0).says("same circuit");
    edit(&sandbox, "squeeze").exits(0).says("→ 2×1");
    edit(&sandbox, "replace 1,0 &>").exits(0).says("pass → fail");
}

#[test]
fn wires_follow_whatever_moves() {
    let sandbox = half_adder();
    for words in [
        "move XOR 3,8 --follow",
        "turn XOR",
        "turn A --mirror",
        "resize 14x14",
        "reroute",
        "squeeze",
    ] {
        edit(&sandbox, words).exits(0).says("same circuit");
        assert_eq!(sandbox.check("b.rg")["verdict"], "pass", "{words}");
    }
    edit(&sandbox, "move A 12,12").exits(0).says("With --follow");
}

#[test]
fn a_part_is_swapped_for_one_of_another_shape() {
    let sandbox = half_adder();
    sandbox.run(&["edit", "xor.rg", "insert", "column", "1"]).exits(0);
    sandbox.write("wide.rg", sandbox.read("xor.rg")).write("xor.rg", example("xor"));
    edit(&sandbox, "replace XOR wide.rg").exits(0).says("same circuit");
    assert!(sandbox.read("b.rg").contains("part XOR = \"wide.rg\""));
    edit(&sandbox, "replace XOR not.rg").exits(1).says("`b` is wired");
}

#[test]
fn undo_restores_each_version_to_the_byte_and_never_loses_typing() {
    let sandbox = half_adder();
    let untidy = format!(
        "\u{feff}{}",
        sandbox.read("b.rg").replace("stage", "STAGE ").replace('\n', "\r\n")
    );
    let mut versions = vec![untidy.clone()];
    sandbox.write("b.rg", untidy);
    for words in
        ["disconnect A.a", "erase --net b", "erase A", "copy XOR 12,0 --count 2", "draw 0,14 3,16"]
    {
        edit(&sandbox, words).exits(0);
        assert!(!versions.contains(&sandbox.read("b.rg")), "{words}");
        versions.push(sandbox.read("b.rg"));
    }
    for version in versions.iter().rev().skip(1) {
        edit(&sandbox, "undo").exits(0);
        assert_eq!(&sandbox.read("b.rg"), version);
    }
    edit(&sandbox, "undo").exits(1).says("changed since the last edit");
    edit(&started("not", &[]), "undo").exits(1).says("no edit to undo");
}

#[test]
fn a_board_grows_inside_when_its_lanes_need_room() {
    let places = [
        "place full-adder.rg 4,0 --count 8 --gap 1 --label FA",
        "place split 0,8",
        "place split 0,24",
    ];
    let sandbox = started("add8", &places);
    edit(&sandbox, "connect a 0,8.bus b 0,24.bus FA.0-6.co FA.1-7.ci").exits(0);
    edit(&sandbox, "connect a.0-7 FA.a b.0-7 FA.b").exits(0);
    let probes = ["sim", "b.rg", "a=200 b=100", "--json", "--probe", "FA.s", "--probe", "FA.7.co"];
    assert_eq!(
        sandbox.run(&probes).exits(0).json()[0]["probes"],
        serde_json::json!({ "FA.s": 44, "FA.7.co": 1 })
    );
}

#[test]
fn errors_use_the_names_that_were_typed() {
    let sandbox =
        started("add8", &["place full-adder.rg 2,1 --count 2 --label FA", "place split 0,0"]);
    let before = sandbox.read("b.rg");
    for (words, exit, said) in [
        ("connect b FA.1.b", 1, "`b` is a bus, and `FA.1.b` a single lane"),
        ("connect a.0-7 FA.a", 2, "`a.0-7` names 8 ends and `FA.a` names 2"),
        ("connect b.0 FA.0.b", 2, "no split is joined to `b`"),
        ("connect ci FA.0.cin", 2, "`FA.0.cin` names no pin"),
        ("connect ci FB.0.ci", 2, "Did you mean `FA`?"),
        ("connect ci FA.0.ci co", 2, "in pairs"),
        ("place &&> 0,9", 2, "`&&>` is no piece"),
        ("place split 0,0 --count 4000000000", 1, "in the way"),
        ("pin ci north 4294967295", 1, "outside"),
        ("erase 0,0 4294967295,4294967295", 2, "far outside"),
        ("name FA.0 low", 2, "cannot be a label"),
    ] {
        edit(&sandbox, words).exits(exit).says(said);
    }
    assert_eq!(sandbox.read("b.rg"), before);
}

#[test]
fn names_reach_probes_waveforms_and_the_library() {
    let sandbox = workspace(&[]);
    sandbox
        .copy(&repository("examples/from-parts"), ".")
        .write("b.rg", sandbox.read("full-adder.rg"));
    edit(&sandbox, "name SEL.s differ").exits(0);
    edit(&sandbox, "name SEL CARRY").exits(0);
    edit(&sandbox, "rotate").exits(0);
    sandbox.run(&["register", "b.rg", "--name", "named"]).exits(0);
    sandbox.run(&["new", "add8", "b.rg", "--force"]).exits(0);
    edit(&sandbox, "place named 1,1 --label FA").exits(0);
    edit(&sandbox, "connect ci FA.a").exits(0);
    let ran =
        sandbox.run(&["sim", "b.rg", "ci=1", "--json", "--probe", "FA.differ", "--vcd", "b.vcd"]);
    assert_eq!(ran.exits(0).json()[0]["probes"]["FA.differ"], 1);
    assert!(sandbox.read("b.vcd").contains(" differ $end"));
}

#[test]
fn a_puzzle_allows_only_what_its_rules_do() {
    let sandbox = started("learn/both", &[]);
    edit(&sandbox, "erase 0,0").exits(1).says("in this puzzle, only the slots may change");
    edit(&sandbox, "place &> 1,0 --count 2 --toward east").exits(0).says("pass");
    edit(&sandbox, "mirror").exits(0).says("warning: in this puzzle");
}

#[test]
fn a_tight_board_makes_room_for_a_box_that_turns_and_keeps_an_unwired_crossing() {
    let sandbox = started("not", &[]);
    sandbox.write("b.rg", sandbox.read("full-adder.rg"));
    for words in ["place x 12,1", "turn XOR.0 --mirror", "turn SEL", "turn XOR.1 --rotate 180"] {
        edit(&sandbox, words).exits(0);
        assert_eq!(sandbox.check("b.rg")["verdict"], "pass", "{words}");
    }
    let board = sandbox.board("b.rg");
    let is_unwired =
        |it: &&relayc_board::Placed| it.terminals().all(|(face, _)| !board.is_linked(face));
    assert_eq!(board.pieces().iter().filter(is_unwired).count(), 1);
}
