//! Files as people really save and type them, and the choices that the reader makes.

use relayc_tests::example;
use relayc_tests::random::Random;
use serde_json::json;

use crate::sandbox;

fn each_line(text: &str, change: impl Fn(&str) -> String) -> String {
    text.lines().map(|line| change(line) + "\n").collect()
}

#[test]
fn the_way_a_file_is_saved_changes_nothing() {
    let clean = example("full-adder");
    let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let variants: Vec<Vec<u8>> = vec![
        clean.replace('\n', "\r\n").into(),
        clean.replace('\n', "\r").into(),
        format!("\u{feff}{clean}").into(),
        utf16,
        [b"// caf\xe9\n", clean.as_bytes()].concat(),
        clean.trim_end().into(),
        each_line(&clean, |line| format!("{line} \t")).into(),
        each_line(&clean, |line| format!("\t {line}")).into(),
        each_line(&clean, |line| format!("{line} // 繰り上がり\n// \"")).into(),
        clean.replace("board\n", "\n\nBoard\n\n").replace("end", "\nEND\n\n").into(),
        clean.replace("stage full-adder", "FORMAT 1\nSTAGE Full-Adder").into(),
        clean.replace("--<!--", "---!<-").replace("-<!---", "--!<--").into(),
    ];
    let sandbox = sandbox();
    let expected = sandbox.write("b.rg", &clean).check("b.rg");
    assert_eq!(expected["verdict"], "pass");
    for variant in variants {
        let shown = String::from_utf8_lossy(&variant).into_owned();
        assert_eq!(sandbox.write("b.rg", variant).check("b.rg"), expected, "{shown}");
    }
}

#[test]
fn lines_and_characters_are_counted_from_one_whatever_the_encoding() {
    let text = "\u{feff}// é\r\npart Ω = \"é\"\r\npart A = \"é\" nope\r\nboard\r\n  +\r\nend\r\n";
    let line = sandbox().write("b.rg", text).check("b.rg");
    let places = line["diagnostics"].as_array().unwrap().iter();
    let places: Vec<_> = places.map(|found| json!([found["line"], found["column"]])).collect();
    assert_eq!(places, [json!([2, 6]), json!([3, 14])]);
}

#[test]
fn a_part_is_found_from_the_file_that_names_it() {
    let wrapper = |path: &str| {
        format!("stage not\npart N = \"{path}\"\nboard\n      (a)\n       |\n(out)-[N    ]\nend")
    };
    let sandbox = sandbox();
    sandbox
        .write("lib // ü/not.rg", example("not"))
        .write("mid/inner.rg", wrapper("../lib // ü/not.rg"))
        .write("top/b.rg", wrapper("../mid/inner.rg"));
    assert_eq!(sandbox.check("top/b.rg")["verdict"], "pass");
    sandbox.write("lib // ü/not.rg", example("not").replace("---1", "-- 1"));
    assert_eq!(sandbox.check("top/b.rg")["diagnostics"][0]["file"], "lib / ü/not.rg");
}

#[test]
fn a_broken_part_is_reported_once_however_often_it_is_used() {
    let sandbox = sandbox();
    sandbox.write("p.rg", "board\n  *\nend\n");
    sandbox
        .write("b.rg", "part A = \"p.rg\"\npart B = \"./p.rg\" mirror\nboard\n [A] [B] [A]\nend");
    assert_eq!(sandbox.codes("b.rg"), ["E0201"]);
}

#[test]
fn unconnected_coils_may_face_each_other_but_no_other_terminal() {
    let codes = |row: &str| {
        let codes = sandbox().write("b.rg", format!("board\n{row}\nend\n")).codes("b.rg");
        codes.into_iter().filter(|code| code.starts_with('E')).collect::<Vec<_>>()
    };
    assert!(codes("1   !^  !^  1").is_empty());
    assert!(codes("1   !^  !^  !v  1").is_empty());
    assert_eq!(codes("1   !^  1"), ["E0303"]);
}

/// One key can also be two mistakes, as when it misspells a pin and shifts the line.
#[test]
fn one_wrong_key_nearly_always_gives_one_error() {
    let (sandbox, mut random) = (sandbox(), Random::new(0));
    let mut args = vec!["check".to_owned(), "--json".to_owned(), "--quick".to_owned()];
    for index in 0..1000 {
        let mut text = example(random.pick(&["not", "xor", "dff", "full-adder", "neg8", "zero8"]));
        let (start, end) = (text.find("board\n").unwrap() + 6, text.rfind("\nend").unwrap());
        let at = start + random.below(end - start);
        let (replaced, typed) = (random.below(2), random.pick(&["", "", " ", "-", "|", "+", "&"]));
        if &text[at..=at] != "\n" {
            text.replace_range(at..at + replaced, typed);
        }
        args.push(format!("{index}.rg"));
        sandbox.write(&args[args.len() - 1], text);
    }
    let lines = sandbox.run(&Vec::from_iter(args.iter().map(String::as_str))).json();
    let errors = lines.iter().filter(|line| line["verdict"] == "error").map(|line| {
        line["diagnostics"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|it| it["severity"] == "error")
            .count()
    });
    let (single, several): (Vec<usize>, Vec<usize>) = errors.partition(|&count| count == 1);
    assert!(single.len() > 10 * several.len(), "{} and {}", single.len(), several.len());
}

#[test]
fn a_box_that_is_a_line_off_takes_the_one_above_it_into_doubt() {
    let boxes = format!("{:9}.  [0   1   2   3   4   5   6   7]\n[A{:28}]", "", "");
    assert_eq!(sandbox().write("b.rg", format!("board\n{boxes}\nend")).codes("b.rg").len(), 1);
}
