use proptest::prelude::*;
use relayc_stage::{builtin, codes};

use crate::{file, parse, seeded};

/// Each error as its code and the text that it points at.
fn errors(text: &str) -> Vec<String> {
    let errors = parse(text).err().unwrap_or_default();
    errors.iter().map(|it| format!("{} {}", it.code, &text[it.span().unwrap().range()])).collect()
}

#[test]
fn every_page_has_an_example_that_gives_its_code_and_one_that_is_sound() {
    for code in codes::ALL {
        let example = |fence| code.page().split(fence).nth(1).unwrap().split("```").next().unwrap();
        let found: Vec<_> =
            parse(example("```toml wrong\n")).unwrap_err().iter().map(|it| it.code).collect();
        assert_eq!(found, [*code]);
        assert_eq!(errors(example("```toml\n")), [""; 0], "{code}");
    }
}

#[test]
fn a_behaviour_that_checks_nothing_is_refused_at_its_cause() {
    for (behaviour, expected) in [
        ("out = a when s\nallow not s", "E0517 out"),
        ("out = a\nallow changes(s) and not s", "E0517 changes(s) and not s"),
        ("register out = a on rising clk\nallow clk", "E0517 clk"),
    ] {
        assert_eq!(
            errors(&file("a[8] b[8] s clk", "out[8]", behaviour)),
            [expected],
            "{behaviour}"
        );
    }
}

#[test]
fn independent_mistakes_are_all_reported_in_the_order_of_the_file() {
    let text = r#"
        titel = "Sum"
        par = -1
        inputs = ["a[8]", "b"]
        outputs = ["x", "y", "z", "w"]
        behaviour = """
        x = a
        y = b b
        z = c
        """
        weights.b = { 2 = 1 }
        memories.rom = { address = "a", feeds = "a" }
        runs = [{ steps = [{ b = 2 }] }]
    "#;
    let expected = [
        "E0503 titel",
        "E0505 -1",
        "E0510 \"w\"",
        "E0512 a",
        "E0507 b",
        "E0508 c",
        "E0505 2",
        "E0508 \"a\"",
        "E0505 2",
    ];
    assert_eq!(errors(text), expected);
}

#[test]
fn one_slip_in_the_rest_of_a_file_gives_one_error() {
    let pins = "inputs = ['a']\noutputs = ['out']\n";
    let sound = "behaviour = 'out = a'\n";
    for (text, expected) in [
        (format!("{pins}behavior = 'out = a'"), "E0503 behavior"),
        (format!("{pins}{sound}vectors = []"), "E0509 vectors"),
        (format!("{pins}vectors = []"), "E0517 []"),
        (format!("{pins}vectors = [{{ a = 1 }}]"), "E0517 'out'"),
        (format!("{pins}vectors = [{{ out = 1 }}]"), "E0504 { out = 1 }"),
        (format!("{pins}vectors = [{{ A = 1, out = 1 }}]"), "E0503 A"),
        (format!("{pins}vectors = [{{ a = 1, out = 1 }}, {{ a = 1 }}]"), "E0509 { a = 1 }"),
        (format!("{pins}{sound}runs = [{{ cycles = 3 }}]"), "E0518 3"),
        (format!("{pins}{sound}runs = [{{ cycles = 9000 }}, {{ cycles = 9001 }}]"), "E0516 9001"),
        (format!("{pins}{sound}runs = [{{ steps = [] }}]"), "E0505 []"),
        (format!("format = 2\n{pins}shiny = true"), "E0502 2"),
        (format!("inputs = ['a', 'a']\noutputs = ['out']\n{sound}"), "E0509 'a'"),
        (format!("inputs = ['NOT']\noutputs = ['out']\n{sound}"), "E0506 'NOT'"),
        ("inputs = []\noutputs = []\nbehaviour = ''".to_owned(), "E0517 outputs"),
    ] {
        assert_eq!(errors(&text), [expected], "{text}");
    }
}

#[test]
fn places_are_right_in_every_kind_of_toml_string() {
    for string in [
        r#"'out = a or oops'"#,
        r##""# é\u00e9 \" \U0001F600\nout\t=\x20a or oops""##,
        "\"\"\"\r\n# é\r\nout = \\\r\n\r\n   a or oops\r\n\"\"\"",
        "'''\n# \\u \\\nout = a or oops'''",
    ] {
        let text = format!("inputs = ['a']\noutputs = ['out']\nbehaviour = {string}");
        assert_eq!(errors(&text), ["E0508 oops"], "{string}");
    }
}

const SCRAPS: [&str; 24] = [
    "",
    "(",
    ")",
    "[",
    "]",
    "{",
    "\"",
    "'''",
    "\\",
    "\n",
    "\n ",
    "\r",
    "é",
    "=",
    " not ",
    " - ",
    " * ",
    "0",
    "99",
    "[0]",
    " i ",
    " A ",
    " before(D) ",
    "\nallow ",
];

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_mangled_file_gives_errors_that_point_into_it(
        id in prop::sample::select(builtin::pack().ids().collect::<Vec<_>>()),
        edits in prop::collection::vec((any::<usize>(), 0..6_usize, prop::sample::select(&SCRAPS)), 1..4),
    ) {
        let (head, rest) = relayc_stages::stage(id).unwrap().split_once("lesson").unwrap();
        let mut text = format!("{head}behaviour ={}", rest.split_once("behaviour =").unwrap().1);
        for (place, length, scrap) in edits {
            let start = text.floor_char_boundary(place % text.len().min(1500));
            text.replace_range(start..text.ceil_char_boundary(start + length), scrap);
        }
        if let Err(errors) = parse(&text) {
            prop_assert!(errors.iter().all(|error| error.span().is_some()) && !errors.is_empty());
            let mut labels = errors.iter().flat_map(|error| &error.labels);
            prop_assert!(labels.all(|label| text.get(label.span.range()).is_some()));
        }
    }
}
