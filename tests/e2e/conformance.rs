//! Boards with the answers that the browser game's rules give.

use relayc_tests::{Sandbox, boards, repository};
use serde_json::{Value, json};

use crate::sandbox;

pub(crate) fn cases() -> Vec<Value> {
    let text = std::fs::read_to_string(repository("tests/fixtures/conformance.json")).unwrap();
    let cases: Vec<Value> = serde_json::from_str(&text).unwrap();
    assert_eq!(cases.len(), 98);
    cases
}

pub(crate) fn with_files(case: &Value) -> Sandbox {
    let sandbox = sandbox();
    for (name, text) in case["files"].as_object().unwrap() {
        sandbox.write(name, text.as_str().unwrap());
    }
    sandbox
}

/// As `sim` reads them.
pub(crate) fn steps(case: &Value) -> String {
    let step = |step: &Value| {
        let settings =
            step.as_object().unwrap().iter().map(|(pin, value)| format!("{pin}={value} "));
        settings.collect::<String>() + "\n"
    };
    case["steps"].as_array().unwrap().iter().map(step).collect()
}

/// Holds a board to a case's answer.
pub(crate) fn assert_conforms(sandbox: &Sandbox, file: &str, case: &Value) {
    let name = &case["name"];
    if case["expect"] == "width-mismatch" {
        let codes = sandbox.codes(file);
        assert!(codes.iter().any(|code| code == "E0301"), "{name}: {codes:?}");
        assert!(codes.iter().all(|code| code == "E0301" || code.starts_with('W')), "{name}");
        return;
    }
    let ran = sandbox.pipe(&steps(case), &["sim", file, "--json", "--steps", "-"]);
    assert_eq!(Value::from(ran.json()), case["expect"], "{name}: {}", ran.stderr);
    assert_eq!(ran.exit, i32::from(ran.stdout.contains("fault")), "{name}");
}

#[test]
fn every_case_gives_its_answer_before_and_after_fmt() {
    for case in cases() {
        let sandbox = with_files(&case);
        assert_conforms(&sandbox, "board.rg", &case);
        let files: Vec<&str> =
            case["files"].as_object().unwrap().keys().map(|name| &**name).collect();
        sandbox.run(&[&["fmt"], &files[..]].concat()).exits(0);
        sandbox.run(&[&["fmt", "--check"], &files[..]].concat()).exits(0);
        assert_conforms(&sandbox, "board.rg", &case);
    }
}

/// Rings of 3 and 4 relays repeat together every 24 ticks, within their limit of 46. With a ring
/// of 5 it is every 120, and the limit is 56.
#[test]
fn a_repeat_is_an_oscillation_only_within_the_limit_on_ticks() {
    for (lengths, fault) in [(&[3, 4][..], "oscillation"), (&[3, 4, 5], "too-slow")] {
        let ran =
            sandbox().write("b.rg", boards::rings(lengths, 0)).run(&["sim", "b.rg", "--json"]);
        assert_eq!(ran.exits(1).json(), [json!({ "fault": fault })]);
    }
}

/// Each relay on the board buys two ticks, even one that does nothing, until the repeat is seen.
#[test]
fn idle_relays_raise_the_limit_on_ticks() {
    let fault = |idle: usize| {
        let spare = format!("\n  {}\n\n     (q)", "&>  .   ".repeat(idle));
        let board = boards::rings(&[3, 4, 5], 0).replace("\n     (q)", &spare);
        sandbox().write("b.rg", board).run(&["sim", "b.rg", "--json"]).json()[0]["fault"].clone()
    };
    // Tick 121 is the first to repeat one, and 12 + 33 relays are the fewest to allow it.
    assert_eq!(fault(32), "too-slow");
    assert_eq!(fault(33), "oscillation");
}
