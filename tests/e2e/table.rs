//! `relayc table`.

use relayc_tests::{Ran, Sandbox, example, repository};

use crate::sandbox;

fn table(args: &[&str]) -> Ran {
    sandbox().run(&[&["table"], args].concat())
}

#[test]
fn two_formulas_are_equivalent_or_the_rows_that_differ_are_marked() {
    for (a, b) in [
        ("¬(a ∧ b)", "¬a ∨ ¬b"),
        ("a ⊕ b", "(a or b) and not (a and b)"),
        ("a → b → c", "a ∧ b → c"),
        ("a ∨ b -> c", "(a → c) ∧ (b → c)"),
        ("a or a and b", "a"),
        ("b != a", "xor"),
    ] {
        table(&[a, b]).exits(0).says("They are equivalent");
    }
    table(&["a → b", "b → a"]).exits(1).says("1 0 │   0  ✗ the second gives 1").says("2 of 4 rows");
    table(&["learn/dont-care", "a or b and (c or d)"]).exits(0).says("wherever both say");
}

#[test]
fn a_boards_wrong_cells_are_marked_in_the_table_and_the_map() {
    let sandbox = sandbox();
    sandbox.write("b.rg", example("and").replace('&', "!"));
    sandbox.run(&["table", "b.rg"]).exits(1).says("1 1 │   0  ✗ expected 1");
    sandbox
        .run(&["table", "b.rg", "--karnaugh"])
        .exits(1)
        .says("0 │ 0    1✗")
        .says("out = a and b");
    sandbox.run(&["table", "b.rg", "b and not a"]).exits(0).says("each from power-on");
    sandbox.write("b.rg", "stage or\nboard\n      (out)\n        |\n  (a)---+---(b)\nend\n");
    sandbox.run(&["table", "b.rg", "-k"]).exits(1).says("!✗");
}

#[test]
fn a_printed_cover_is_equivalent_to_its_formula() {
    for formula in
        ["a + b + c + d == 2", "a xor b xor c", "{a, b, c, d} % 3 == 0", "a and not a", "a -> a"]
    {
        let map = table(&[formula, "-k"]).exits(0).stdout;
        table(&[formula, map.rsplit_once("out = ").unwrap().1.trim()]).exits(0);
    }
}

#[test]
fn what_has_no_table_is_refused_with_the_reason() {
    table(&["dff"]).exits(2).says("remembers");
    table(&["alu8"]).exits(2).says("21 bits");
    table(&["neg8", "-k"]).exits(2).says("6 bits");
    table(&["half-adder", "a"]).exits(2).says("do not pair up");
    table(&["neg8", "a"]).exits(2).says("a bus in one");
    table(&["nandd"]).exits(2).says("`nand`");
    table(&["a &"]).exits(2).says("E0507");
}

#[test]
fn a_stage_file_may_be_named_without_its_ending() {
    let stage = "inputs = ['p', 'q']\noutputs = ['out']\nbehaviour = 'out = p and q'";
    sandbox()
        .write("mine.toml", stage)
        .run(&["table", "mine", "q and p"])
        .exits(0)
        .says("equivalent");
}

#[test]
fn a_malformed_formula_is_not_taken_for_a_difference() {
    sandbox().run(&["table", "a and", "a"]).exits(2).says("not a formula");
}

#[test]
fn an_empty_slot_conducts_nothing() {
    let board = "input a\noutput q\nboard\n(a)---?---(q)\nend";
    sandbox().write("b.rg", board).run(&["table", "b.rg", "a and not a"]).exits(0);
}

#[test]
fn true_and_false_are_not_inputs() {
    table(&["p and true", "p or False"]).exits(0).says("  p │ out\n").never_says("differ");
    table(&["true", "1"]).exits(0).says("equivalent");
    table(&["false", "0"]).exits(0).says("equivalent");
}

#[test]
fn a_formula_may_name_its_output() {
    table(&["Y = A·B'", "F = A && !B"]).exits(0).says("  A B │ Y\n").says("equivalent");
    table(&["Q = Q & a"]).exits(0).says("  Q a │ Q_\n");
    table(&["Y ="]).exits(2).says("E0507");
}

#[test]
fn a_plus_that_cannot_add_is_or_and_the_output_says_so() {
    table(&["a + b"]).exits(0).says("is read as OR.").says("1 1 │   1");
    table(&["xor", "a'·b + a·b'"]).exits(0).says("is read as OR in the second.");
    table(&["a + b == 1", "xor"]).exits(0).never_says("OR");
}

#[test]
fn a_law_in_one_formula_is_told_how_to_be_tested() {
    for law in ["A + A*B == A", "A + A == A"] {
        table(&[law]).exits(0).says("`+` is read as addition").says("two formulas, or write `or`");
    }
    table(&["a + b + c >= 2"]).exits(0).never_says("addition");
    table(&["A + A·B = A"]).exits(2).says("two formulas").never_says("==");
}

#[test]
fn a_textbooks_notation_works_or_is_told_what_to_write() {
    table(&["AB + CD"]).exits(0).says("`AB` is one name. For a product, write `A·B`");
    table(&["sel and en"]).exits(0).never_says("one name");
    table(&["F(B,A) = A + B"]).exits(0).says("B A │").says("read as OR");
    table(&["F(B,A) = A·B'", "A and not B"]).exits(0);
    table(&["F(A,A) = A"]).exits(2).says("listed twice");
    table(&["F(A,B) = A + C"]).exits(2).says("`C`");
    table(&["A(B+C)"]).exits(2).says("`A·(…)`");
    for (formula, arrow) in
        [("A => B", "`->`"), ("A ⇒ B", "`->`"), ("A <=> B", "`<->`"), ("A ⇔ B", "`<->`")]
    {
        table(&[formula]).exits(2).says(arrow);
    }
}

#[test]
fn inputs_that_differ_are_named_first() {
    let said = table(&["A and b", "a and b"]).exits(1).says("case counts: `A` is not `a`").stdout;
    assert!(
        said.starts_with("Their inputs differ: only the first has `A`; only the second has `a`.")
    );
    table(&["PQ", "P and Q"]).exits(1).says("`PQ` is one name. For a product, write `P and Q`");
    table(&["a and b", "b and a"]).exits(0).never_says("inputs differ");
}

#[test]
fn vectors_take_negative_numbers_and_dont_cares() {
    let sandbox = sandbox();
    sandbox.copy(&repository("tests/fixtures/typed"), ".");
    let rows = |file| sandbox.run(&["table", file]).exits(0).stdout;
    assert_eq!(rows("negative.toml"), "    a │ n\n    2 │ 0\n  254 │ 1\n");
    assert_eq!(
        rows("dont-care.toml"),
        "  en d │ q\n   0 0 │ 0\n   0 1 │ 0\n   1 0 │ -\n   1 1 │ 1\n"
    );
}

#[test]
fn a_board_is_graded_on_every_value_of_a_dont_care() {
    let sandbox = sandbox();
    let stage = "inputs = ['a[8]', 'b[8]', 'c[8]']\noutputs = ['q[8]']\n\
        vectors = [{ a = -2, b = 'x', c = 'x', q = 254 }]";
    let board = |q: &str, [x, y]: [&str; 2]| {
        format!("stage \"s.toml\"\nboard\n({q})===#===(q)\n\n({x})   .\n\n({y})   .\nend\n")
    };
    sandbox.write("s.toml", stage).write("b.rg", board("a", ["b", "c"]));
    sandbox.run(&["check", "b.rg"]).exits(0).says("proved");
    sandbox.write("b.rg", board("b", ["a", "c"]));
    sandbox.run(&["check", "b.rg"]).exits(1).says("E0405").says("a=254");
}

/// Asserts that `check` fails `board`, and that each format of `table` says so with `reason`.
fn assert_table_rejects(sandbox: &Sandbox, board: &str, reason: &str) {
    sandbox.run(&["check", board]).exits(1).says(reason);
    for flags in [&[][..], &["--karnaugh"], &["--csv"]] {
        let output = sandbox.run(&[&["table", board], flags].concat()).exits(1);
        output.says("no row shows it").says(reason).never_says("They agree");
    }
    let document = sandbox.run(&["table", board, "--json"]).exits(1).json_document();
    assert_eq!(document["verdict"], "differ");
    assert!(document["counterexample"].as_str().unwrap().contains(reason), "{document}");
}

fn create_agreement_sandbox() -> Sandbox {
    let sandbox = sandbox();
    sandbox.copy(&repository("tests/fixtures/table"), ".");
    sandbox
}

#[test]
fn world_decides_agreement_in_place_of_rows() {
    let sandbox = create_agreement_sandbox();
    assert_table_rejects(&sandbox, "cart-inverted.rg", "the goal is not reached");
    sandbox.run(&["table", "cart.toml", "cart-inverted.rg"]).exits(1).says("goal is not reached");
    sandbox.run(&["table", "steady-ok.rg", "cart.toml"]).exits(0).says("reaches the goal");
    sandbox.run(&["table", "cart.toml", "wall"]).exits(2).says("has no rows to compare");
}

#[test]
fn glitch_on_steady_output_is_a_difference() {
    let sandbox = create_agreement_sandbox();
    assert_table_rejects(&sandbox, "steady-glitch.rg", "glitch: `drive` changes");
    sandbox.run(&["table", "steady-ok.rg"]).exits(0).says("after any allowed steps");
    sandbox.run(&["table", "steady-ok.rg", "steady-glitch.rg"]).exits(1).says("they differ after");
    sandbox.run(&["table", "steady-glitch.rg", "not wall"]).exits(0).says("They agree");
}

#[test]
fn state_that_no_row_shows_is_a_difference() {
    let sandbox = create_agreement_sandbox();
    assert_table_rejects(&sandbox, "latch.rg", "`out` is 1, expected 0");
    for subjects in [["latch.rg", "Y = a"], ["F(b,a) = a", "latch.rg"], ["wire.rg", "latch.rg"]] {
        sandbox.run(&[&["table"], &subjects[..]].concat()).exits(1).says("no row shows it");
    }
    sandbox.run(&["table", "wire.rg", "F(b,a) = a"]).exits(0).says("They agree");
    sandbox.run(&["table", "latch.rg", "latch.rg"]).exits(0).says("They agree");
}

#[test]
fn only_allowed_steps_count_against_a_board() {
    let sandbox = create_agreement_sandbox();
    let header = "inputs = ['a']\noutputs = ['out']\nbehaviour = \"out = a\\n";
    sandbox.write("buffer.toml", format!("{header}allow a\""));
    sandbox.run(&["table", "latch.rg"]).exits(0).says("They agree in all 1 row,");
}

#[test]
fn board_that_cannot_be_graded_is_compared_by_rows_only() {
    let sandbox = create_agreement_sandbox();
    let get_verdict = |arguments: &[&str]| {
        let output = sandbox.run(&[&["table", "--json"], arguments].concat()).exits(0);
        output.json_document()["verdict"].clone()
    };
    assert_eq!(get_verdict(&["wire.rg"]), "agree");
    sandbox.write("and.rg", example("and"));
    sandbox.write(
        "partial.toml",
        "inputs = ['a']\noutputs = ['out']\nbehaviour = 'out = a when not a'",
    );
    assert_eq!(get_verdict(&["and.rg", "partial.toml"]), "rows-only");
}
