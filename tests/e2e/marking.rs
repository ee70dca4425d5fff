//! Marking a class, some of whom cheat.

use relayc_tests::{Sandbox, example};
use serde_json::{Value, json};

use crate::sandbox;

const XOR: &str = "inputs = ['a', 'b']\noutputs = ['out']\nbehaviour = 'out = a xor b'\n";

/// A pack `week`, in which `differ` is drawn freely and `lights-out` is a fill-in.
fn with_pack() -> Sandbox {
    let sandbox = sandbox();
    sandbox.run(&["pack", "new", "week"]).exits(0);
    let manifest = "title = 'Week'\n[[groups]]\ntitle = 'One'\nstages = ['differ', 'lights-out']";
    sandbox.write("week/pack.toml", manifest);
    sandbox.write("week/differ.toml", format!("{XOR}stars.area = [12, 9]"));
    sandbox
}

/// Each student's mark for the first puzzle.
fn marks(sandbox: &Sandbox, folders: &[&str]) -> Vec<Value> {
    let lines = sandbox.run(&[&["mark", "week", "--json"], folders].concat()).exits(0).json();
    lines.iter().map(|student| student["marks"][0].clone()).collect()
}

fn column(marks: &[Value], key: &str) -> Value {
    marks.iter().map(|mark| mark[key].clone()).collect()
}

#[test]
fn a_board_is_graded_against_the_teachers_stage_whatever_it_names() {
    let (sandbox, or) = (with_pack(), example("or"));
    sandbox.write("honest/differ.rg", example("xor").replace("stage xor", "stage \"gone.toml\""));
    sandbox.write("other/differ.rg", &or);
    sandbox.write("own/differ.rg", or.replace("stage or", "stage \"differ.toml\""));
    sandbox.write("own/differ.toml", XOR.replace("xor", "or"));
    sandbox.write("none/differ.rg", or.replace("stage or", "input a\ninput b\noutput out"));
    sandbox.write("idle/notes.txt", "");
    let marks = marks(&sandbox, &["honest", "other", "own", "none", "idle"]);
    assert_eq!(column(&marks, "verdict"), json!(["pass", "fail", "fail", "fail", "missing"]));
    assert_eq!((&marks[0]["stars"], &marks[0]["area"]), (&json!(3), &json!(9)));
    assert!(marks[1]["error"].as_str().unwrap().starts_with("E0405: "));

    sandbox.run(&["check", "own/differ.rg"]).exits(0);
    sandbox.run(&["check", "own/differ.rg", "--stage", "week/differ"]).exits(1);
    sandbox.run(&["check", "honest/differ.rg"]).exits(1);
    sandbox.run(&["check", "honest/differ.rg", "--stage", "week/differ.toml"]).exits(0);
    sandbox.run(&["check", "honest/differ.rg", "--stage", "nothing"]).exits(2);
}

#[test]
fn a_fill_in_is_held_to_the_teachers_starter() {
    let sandbox = with_pack();
    let board = "stage not\nboard\n  1---!>--(lamp)\n      |\n   (switch)\nend\n";
    sandbox.write("ada/lights-out.rg", board).run(&["mark", "week", "ada"]).says("E0901");
}

#[test]
fn files_are_found_by_name_or_by_stage_line_and_the_best_counts() {
    let (sandbox, xor) = (with_pack(), example("xor"));
    sandbox.write("a/Week 1/DIFFER.RG", format!("\u{feff}{}", xor.replace('\n', "\r\n")));
    sandbox.write("b/final (2).rg", xor.replace("stage xor", "stage \"handout/differ.toml\""));
    sandbox.write("c/differ.rg", example("or")).write("c/new/week-differ.rg", &xor);
    sandbox.write("d/.trash/differ.rg", &xor);
    assert_eq!(
        column(&marks(&sandbox, &["a", "b", "c", "d"]), "file"),
        json!(["Week 1/DIFFER.RG", "final (2).rg", "new/week-differ.rg", null])
    );
}

#[test]
fn a_turned_and_stretched_copy_is_noted_unless_most_boards_are_alike() {
    let sandbox = with_pack();
    for seed in ["1", "2", "3"] {
        let built =
            sandbox.run(&["build", "xor", "--effort=1", "--seed", seed, "-o", "-"]).exits(0);
        sandbox.write(&format!("{seed}/differ.rg"), built.stdout);
    }
    sandbox.write("ada/differ.rg", example("xor")).write("bo/differ.rg", example("xor"));
    for edit in [&["rotate", "90"][..], &["mirror"], &["insert", "column", "1"]] {
        sandbox.run(&[&["edit", "bo/differ.rg"], edit].concat()).exits(0);
    }
    let class = marks(&sandbox, &["ada", "bo", "1", "2", "3"]);
    assert_eq!(column(&class[..2], "same_as"), json!([["bo"], ["ada"]]));
    assert_eq!(column(&class[2..], "by_tool"), json!([true, true, true]));
    assert_eq!(column(&marks(&sandbox, &["ada", "bo", "1"]), "same_as"), json!([[], [], []]));
}

#[test]
fn a_bad_or_huge_submission_stops_no_other() {
    let sandbox = with_pack();
    sandbox.write("a/differ.rg", [0xff, 0, 0xc3, 7]).write("b/differ.rg", vec![b'-'; 9 << 20]);
    sandbox.write("c/differ.rg", "part A = \"differ.rg\"\nboard\n[ A ]\nend\n");
    sandbox.write("d/differ.rg", example("xor"));
    let verdicts = column(&marks(&sandbox, &["a", "b", "c", "d"]), "verdict");
    assert_eq!(verdicts, json!(["error", "error", "error", "pass"]));
    sandbox.run(&["mark", "week", "absent", "d"]).exits(2).says("3★");
}

#[cfg(unix)]
#[test]
fn nothing_outside_a_students_folder_is_read() {
    let sandbox = with_pack();
    let around = |path| format!("part X = \"{path}\"\nboard\n(a)---[ X ]---(out)\nend\n");
    sandbox.write("ada/differ.rg", example("xor")).write("secret.rg", "the answers");
    sandbox.write("bo/differ.rg", around("../ada/differ.rg"));
    sandbox.write("cy/differ.rg", around("../secret.rg"));
    sandbox.shell("mkdir di ed fay && ln -s ../ada/differ.rg di && ln -s ../ada ed/in && mkfifo fay/differ.rg");
    let marks = marks(&sandbox, &["bo", "cy", "di", "ed", "fay"]);
    assert!(marks.iter().all(|mark| mark["verdict"] != "pass"), "{marks:?}");
    for mark in &marks[..2] {
        assert!(mark["error"].as_str().unwrap().contains("not in the student's folder"), "{mark}");
    }
}

#[cfg(unix)]
#[test]
fn names_stay_text() {
    let (sandbox, names) = (with_pack(), ["=1+1", "007", "Li, \"Bo\"", "red\u{1b}[31m"]);
    names.iter().for_each(|name| _ = sandbox.write(&format!("{name}/notes.txt"), ""));
    let mark = |flags: &[&str]| sandbox.run(&[&["mark", "week"], flags, &names].concat()).exits(0);
    mark(&["--csv"])
        .says("\n'=1+1,")
        .says("\n'007,")
        .says("\n\"Li, \"\"Bo\"\"\",")
        .never_says("\u{1b}");
    mark(&[]).never_says("\u{1b}");
}

#[test]
fn work_on_a_handout_is_marked_with_the_packs_own_parts() {
    let sandbox = with_pack();
    sandbox.write(
        "week/parts/xor.rg",
        format!("// Laid out by: relayc build xor\n{}", example("xor")),
    );
    let edits = "relayc new week/differ x.rg --size 7x7 && relayc edit x.rg place week/parts/xor.rg 2,2 --label X \
        && relayc edit x.rg connect a X.a b X.b X.out out";
    sandbox.shell(edits).exits(0);
    sandbox
        .run(&["pack", "make", "x.rg", "--kind", "wiring", "-o", "week/differ.toml", "--force"])
        .exits(0);
    // One student keeps the handout in their folder, and one has it elsewhere.
    for (student, handout) in [("ada", "ada/handout"), ("bo", "downloads")] {
        sandbox.run(&["pack", "handout", "week", "-o", handout]).exits(0);
        let part = if student == "ada" { "handout" } else { "../downloads" };
        sandbox.write(&format!("{student}/differ.rg"), sandbox.read("x.rg").replace("week", part));
    }
    let marks = marks(&sandbox, &["ada", "bo"]);
    assert_eq!(column(&marks, "verdict"), json!(["pass", "pass"]));
    assert_eq!(column(&marks, "by_tool"), json!([false, false]));
}

#[test]
fn no_work_is_passed_over_in_silence() {
    let (sandbox, done) =
        (with_pack(), example("xor").replace("stage xor", "stage \"differ.toml\""));
    sandbox.write("class/a/differ.rg", example("or")).write("class/a/differ (1).rg", &done);
    sandbox.write("class/b/differ.rg.txt", &done);
    sandbox.write("class/c/jo.rg", format!("Name: Jo\n{done}"));
    let marks = marks(&sandbox, &["class/a", "class/b", "class/c"]);
    assert_eq!(column(&marks, "verdict"), json!(["pass", "pass", "error"]));

    sandbox.write("d/work.zip", "");
    (0..17).for_each(|draft| {
        _ = sandbox.write(&format!("d/{draft}.rg"), format!("// {draft}\n{done}"))
    });
    sandbox.run(&["mark", "week", "d"]).says("not marked: work.zip").says("only 16 of 17 files");
    sandbox.run(&["mark", "week", "class"]).says("name class/*");
}
