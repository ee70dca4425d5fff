//! `relayc check`: its exit codes and its JSON.

use relayc_tests::example;
use serde_json::json;

use crate::sandbox;

const MAJORITY: &str = r#"
task = "Make out 1 when two or more inputs are."
inputs = ["a", "b"]
outputs = ["out"]
limit = "4x4"
par = 1
behaviour = "out = a + b == 2"
"#;

#[test]
fn a_pass_has_these_keys_in_this_order() {
    let ran = sandbox().write("x.rg", example("xor")).run(&["check", "x.rg", "--json"]).exits(0);
    let expected = r#"{"file":"x.rg","stage":"xor","verdict":"pass","width":3,"height":3,"area":9,"par":12,"relays":3,"coverage":"proved","diagnostics":[]}"#;
    assert_eq!(ran.stdout, format!("{expected}\n"));
}

#[test]
fn there_is_a_line_for_each_file_and_the_worst_sets_the_exit_code() {
    let sandbox = sandbox();
    sandbox
        .write("pass.rg", example("and"))
        .write("fail.rg", example("and").replace('&', "!"))
        .write("error.rg", example("and").replace("(b)", "(c)"));
    let verdicts = |files: &[&str], exit| {
        let lines = sandbox.run(&[&["check", "--json"], files].concat()).exits(exit).json();
        lines.iter().map(|line| json!([line["file"], line["verdict"]])).collect::<Vec<_>>()
    };
    assert_eq!(
        verdicts(&["fail.rg", "error.rg", "pass.rg"], 1),
        [json!(["fail.rg", "fail"]), json!(["error.rg", "error"]), json!(["pass.rg", "pass"])]
    );
    assert_eq!(
        verdicts(&["gone.rg", "fail.rg"], 2),
        [json!(["gone.rg", "error"]), json!(["fail.rg", "fail"])]
    );
    sandbox.run(&["check", "."]).exits(2).says("folder");
    sandbox.run(&["check", "--nope", "pass.rg"]).exits(2);
}

#[test]
fn a_diagnostic_has_its_place_and_its_replay() {
    let line = sandbox().write("b.rg", example("not").replace('!', "&")).check("b.rg");
    let expected = json!([{
        "code": "E0405",
        "severity": "error",
        "message": "wrong output: `out` is 0, expected 1; replay: relayc sim b.rg \"a=0\"",
        "file": "b.rg",
        "line": 6,
        "column": 3,
    }]);
    assert_eq!((&line["diagnostics"], &line["coverage"]), (&expected, &json!(null)));
}

#[test]
fn a_board_with_no_stage_passes_if_it_compiles() {
    let line = sandbox().write("b.rg", "input a\noutput q\nboard\n(a)-+-(q)\nend").check("b.rg");
    let found =
        json!([line["verdict"], line["stage"], line["par"], line["coverage"], line["area"]]);
    assert_eq!(found, json!(["pass", null, null, null, 1]));
}

#[test]
fn quick_only_samples() {
    let ran = sandbox().write("b.rg", example("dff")).run(&["check", "b.rg", "--quick"]);
    ran.exits(0).says("sampled: ").says("1,000");
}

#[test]
fn a_pass_says_what_trimming_would_give() {
    let board = example("not").replace("---1", "---1   .");
    let ran = sandbox().write("b.rg", board).run(&["check", "b.rg"]).exits(0);
    ran.says("3×1, area 3, par 2").says("it would be 2×1, area 2");
}

#[test]
fn a_users_stage_file_grades_like_a_built_in_one() {
    let sandbox = sandbox();
    let board = example("and").replace("stage and", "stage \"../stages/both.toml\"");
    sandbox.write("stages/both.toml", MAJORITY).write("boards/b.rg", &board);
    let line = sandbox.check("boards/b.rg");
    let found = json!([line["verdict"], line["stage"], line["par"], line["coverage"]]);
    assert_eq!(found, json!(["pass", "../stages/both.toml", 1, "proved"]));

    sandbox.write("stages/both.toml", MAJORITY.replace("== 2", "== 1"));
    assert_eq!(sandbox.check("boards/b.rg")["verdict"], "fail");

    sandbox.write("stages/both.toml", MAJORITY.replace("a + b", "a + c"));
    let line = sandbox.check("boards/b.rg");
    let error = &line["diagnostics"][0];
    let found = json!([line["verdict"], error["file"], error["line"], error["column"]]);
    assert_eq!(found, json!(["error", "stages/both.toml", 7, 24]));
}

#[test]
fn the_short_format_is_a_line_for_each_diagnostic() {
    let sandbox = sandbox();
    sandbox.write("b.rg", example("and").replace("stage and", "stage   andd"));
    let printed = sandbox.run(&["check", "--format", "short", "b.rg"]).exits(1).stdout;
    assert_eq!(printed, "b.rg:1:9: error: there is no stage `andd` [E0004]\n");
}

#[cfg(unix)]
#[test]
fn bash_completes_a_command() {
    let sandbox = sandbox();
    if sandbox.has("bash") {
        let script = "source <(relayc completions bash); COMP_WORDS=(relayc shr); COMP_CWORD=1; \
                      _relayc relayc shr relayc; echo $COMPREPLY";
        assert_eq!(sandbox.shell(&format!("bash -c '{script}'")).stdout, "shrink\n");
    }
}
