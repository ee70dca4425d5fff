//! Negative numbers and don't-cares, in vectors and in scripted runs.

use relayc_stage::{Stage, codes};

use crate::{parse, play};

const PINS: &str = "inputs = ['s', 'a[8]', 'b[8]']\noutputs = ['out[8]']\n";

fn table(rows: &str) -> Stage {
    parse(&format!("{PINS}vectors = [{rows}]")).unwrap()
}

#[test]
fn a_dont_care_input_stands_for_every_value() {
    let stage = table("{ s = 'X', a = 'x', b = -1, out = -128 }");
    assert_eq!(stage.logic().listed_vectors().unwrap().len(), 512);
    assert_eq!(
        play(&stage, &[[0, 0, 255], [1, 77, 255], [1, 77, 3]]),
        [Some(128), Some(128), None]
    );
    assert_eq!(stage.behaviour()[0], "s=any a=any b=255 -> out=128");
}

#[test]
fn vectors_too_many_to_list_hold_all_the_same() {
    let stage = table("{ s = 0, a = '-', b = '-', out = 0 }, { s = 1, a = 2, b = 3, out = 5 }");
    assert!(stage.logic().listed_vectors().is_none());
    assert_eq!(play(&stage, &[[0, 9, 200], [1, 2, 3], [1, 2, 4]]), [Some(0), Some(5), None]);
}

#[test]
fn rows_may_overlap_only_where_they_agree() {
    let rows = |out| {
        format!("{{ s = 1, a = 'x', b = 0, out = 1 }}, {{ s = 'x', a = 7, b = 0, out = {out} }}")
    };
    for out in ["1", "'x'"] {
        let stage = table(&rows(out));
        assert_eq!(stage.logic().listed_vectors().unwrap().len(), 257);
        assert_eq!(play(&stage, &[[1, 7, 0]]), [Some(1)]);
    }
    let errors = parse(&format!("{PINS}vectors = [{}]", rows("2"))).unwrap_err();
    assert_eq!(errors[0].message, "two vectors overlap, and disagree about `out`");
}

#[test]
fn a_value_out_of_range_is_refused() {
    for row in ["s = -1, a = 0", "s = 0, a = -129", "s = 0, a = 256", "s = 0, a = 'y'"] {
        let errors = parse(&format!("{PINS}vectors = [{{ {row}, b = 0, out = 0 }}]")).unwrap_err();
        assert_eq!(errors[0].code, codes::BAD_VALUE, "{row}");
    }
    let errors = parse(&format!("{PINS}vectors = [{{ a = 00000101 }}]")).unwrap_err();
    assert!(errors[0].notes[0].text.contains("Binary is `0b"));
}

#[test]
fn a_runs_dont_care_keeps_the_value() {
    let runs = "runs = [{ steps = [{ a = -2 }, { a = 'x', b = 1 }] }]";
    let stage = parse(&format!("{PINS}behaviour = 'out = a'\n{runs}")).unwrap();
    let steps = stage.runs()[0].steps.iter().map(|&step| stage.logic().unpack(step));
    assert_eq!(steps.collect::<Vec<_>>(), [[0, 254, 0], [0, 254, 1]]);
}
