//! `relayc edit`, and `fmt --snap`.

use relayc_board::{Axis, Board, Orientation};
use relayc_diff::is_same_circuit;
use relayc_sim::{Engine, lower};
use relayc_tests::random::Random;
use relayc_tests::{Ran, Sandbox, example};

use crate::{sandbox, workspace};

fn edit(sandbox: &Sandbox, words: &str) -> Ran {
    sandbox.run(&["edit", "b.rg"].into_iter().chain(words.split(' ')).collect::<Vec<_>>())
}

fn commented_xor() -> String {
    let xor =
        example("xor").replace("--+\n    |   |   |\n    +", "--+  // middle\n    |   |   |\n    +");
    format!("// top\n{xor}// bottom\n")
}

/// What a board gives for some seeded steps, up to its first fault.
fn trace(board: &Board, seed: u64) -> Vec<Option<Vec<u8>>> {
    let (netlist, mut random) = (lower(board).unwrap(), Random::new(seed));
    let (mut engine, mut trace) = (Engine::new(&netlist), Vec::new());
    while trace.len() < 8 && trace.last() != Some(&None) {
        let inputs = netlist.inputs().map(|it| random.below(256) as u8 & it.port.width.max_value());
        trace.push(engine.step(&inputs.collect::<Vec<u8>>()).ok().map(|_| engine.outputs()));
    }
    trace
}

#[test]
fn trimming_turning_inserting_and_deleting_keep_the_circuit() {
    let mut made = [0; 4];
    for seed in 0..1500 {
        let mut random = Random::new(seed);
        let size = random.size(6);
        let board = random.project(size, 1).board;
        let (axis, index) = (random.pick(&[Axis::Row, Axis::Column]), random.below(5) as u32);
        let edits = [
            board.trimmed(),
            Ok(board.oriented(random.pick(&Vec::from_iter(Orientation::all())))),
            board.with_line(axis, index),
            board.without_line(axis, index),
        ];
        for (kind, edited) in edits.iter().enumerate() {
            let Ok(edited) = edited else { continue };
            made[kind] += 1;
            assert_eq!(trace(edited, seed), trace(&board, seed), "seed {seed}, edit {kind}");
            let netlists = [lower(&board).unwrap(), lower(edited).unwrap()];
            assert!(is_same_circuit(netlists.each_ref()), "seed {seed}, edit {kind}");
        }
    }
    assert!(made.iter().all(|&count| count > 50), "{made:?}");
}

#[test]
fn edits_undo_each_other_and_comments_survive() {
    let sandbox = sandbox();
    for (there, back) in [
        ("insert row 1", "delete row 1"),
        ("insert column 2,0", "delete column 2"),
        ("insert row 0", "delete row 0"),
        ("rotate", "rotate 270"),
        ("mirror", "mirror"),
        ("move 0,0 2,2 1,0", "trim"),
    ] {
        sandbox.write("b.rg", commented_xor()).run(&["fmt", "b.rg"]).exits(0);
        let before = sandbox.read("b.rg");
        edit(&sandbox, there).exits(0).says("same circuit");
        assert!(["top", "middle", "bottom"].iter().all(|word| sandbox.read("b.rg").contains(word)));
        edit(&sandbox, back).exits(0);
        let words = |text: &str| text.split_whitespace().map(str::to_owned).collect::<Vec<_>>();
        assert_eq!(words(&sandbox.read("b.rg")), words(&before), "{there}");
    }
}

#[test]
fn a_cell_may_be_named_by_the_editors_line_and_column() {
    let sandbox = sandbox();
    sandbox.write("b.rg", example("xor"));
    let result = |words| edit(&sandbox, words).exits(0).stdout;
    assert_eq!(result("insert column 8:9 --dry-run"), result("insert column 1 --dry-run"));
    assert_eq!(result("insert row 10:13 --dry-run"), result("insert row 2,2 --dry-run"));
    edit(&sandbox, "insert row 1:1").exits(2).says("not on the grid");
}

#[test]
fn a_refusal_gives_its_reason_and_leaves_the_file() {
    let sandbox = sandbox();
    sandbox.write("b.rg", example("xor")).write("not.rg", example("not"));
    for (words, reason) in [
        ("delete column 1", "a relay at 1,0 is in the way"),
        ("delete row 7", "outside"),
        ("move 0,0 1,1", "a crossing at 1,1 is in the way"),
        ("move 0,0 4294967295,0", "over 512×512"),
        ("place not.rg 2,2", "is in the way"),
        ("place b.rg 5,5", "contains itself"),
    ] {
        edit(&sandbox, words).exits(1).says(reason);
        assert_eq!(sandbox.read("b.rg"), example("xor"));
    }
}

#[test]
fn a_placed_part_gets_its_line_and_its_links() {
    let sandbox = workspace(&["not"]);
    sandbox.run(&["register", "not.rg"]).exits(0);
    sandbox.write("b.rg", "stage not\nboard\n         (a)\n\n  (out)   .\nend\n");
    edit(&sandbox, "place not-2x1 0,0").exits(0);
    assert!(sandbox.read("b.rg").contains("part NOT = not-2x1\n"));
    sandbox.run(&["edit", "parts/not-2x1.rg", "mirror"]).exits(1).says("a snapshot never changes");
    assert_eq!(sandbox.check("b.rg")["area"], 2);
}

#[test]
fn snap_mends_a_mark_or_a_line_that_is_a_column_off() {
    let sandbox = sandbox();
    sandbox.write("b.rg", commented_xor()).run(&["fmt", "b.rg"]).exits(0);
    let right = sandbox.read("b.rg");
    for (from, to) in
        [("--x---", "---x--"), ("+---+   !^", "+---+    !^"), ("+--<!---+", "+---<!--+")]
    {
        sandbox.write("b.rg", right.replace(from, to)).run(&["fmt", "b.rg"]).exits(1);
        sandbox.run(&["fmt", "--snap", "b.rg"]).exits(0);
        assert_eq!(sandbox.read("b.rg"), right);
    }
    let halfway = right.replace("!^--x---+", "!^----x-+");
    sandbox.write("b.rg", &halfway).run(&["fmt", "--snap", "b.rg"]).exits(1);
    assert_eq!(sandbox.read("b.rg"), halfway);
}

#[test]
fn snap_refuses_relays_that_touch() {
    for relays in ["&>&>", "<&<&", "&><&"] {
        let text = format!("board\n.   .   .\n\n {relays}\nend\n");
        sandbox().write("b.rg", text).run(&["fmt", "--snap", "b.rg"]).exits(1);
    }
}
