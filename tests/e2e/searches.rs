//! What `route`, `build`, `shrink` and `solve` have in common.

use std::io::{BufRead, BufReader, Read};
use std::process::Stdio;

use relayc_tests::{Ran, example};

use crate::build::passing_area;
use crate::sandbox;

#[test]
fn a_seed_and_an_effort_give_the_same_board_on_any_number_of_cores() {
    let sandbox = sandbox();
    sandbox.write("dff.rg", example("dff")).run(&["edit", "dff.rg", "insert", "row", "1"]).exits(0);
    let board = |[command, subject]: [&str; 2], seed, cores| {
        let mut command = sandbox.command(&[command, subject, "--effort", "1", "--seed", seed]);
        command.env("RAYON_NUM_THREADS", cores);
        let text = Ran::from(command, "").exits(0).stdout;
        text[text.find("\nboard\n").unwrap()..].to_owned()
    };
    let build = ["build", "control8"];
    for search in [build, ["shrink", "dff.rg"], ["solve", "xor"]] {
        assert_eq!(board(search, "7", "1"), board(search, "7", "5"), "{search:?}");
    }
    assert_ne!(board(build, "7", "2"), board(build, "8", "2"));
}

#[cfg(unix)]
#[test]
fn ctrl_c_gives_the_best_so_far() {
    let sandbox = sandbox();
    sandbox.write("adder.rg", example("full-adder"));
    for search in [["build", "full-adder"], ["shrink", "adder.rg"], ["solve", "full-adder"]] {
        let mut command = sandbox.command(&[&search[..], &["--effort", "1000000"]].concat());
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut progress = BufReader::new(child.stderr.take().unwrap()).lines();
        assert!(progress.any(|line| line.unwrap().contains("best ")));
        sandbox.shell(&format!("kill -INT {}", child.id())).exits(0);
        let mut board = String::new();
        child.stdout.take().unwrap().read_to_string(&mut board).unwrap();
        assert!(child.wait().unwrap().success(), "{search:?}");
        assert_eq!(board.contains("(stopped early)"), search[0] != "shrink");
        passing_area(sandbox.write("best.rg", board), "best.rg");
    }
}

#[test]
fn a_time_is_a_budget_too() {
    let sandbox = sandbox();
    sandbox.run(&["build", "xor", "--time", "0.3", "-o", "xor.rg"]).exits(0);
    assert!(sandbox.read("xor.rg").contains("relayc build xor --seed 1 --time 0.3"));
    passing_area(&sandbox, "xor.rg");
    for flags in [["--time", "0"], ["--time", "nan"], ["--effort", "0"]] {
        sandbox.run(&[&["build", "xor"], &flags[..]].concat()).exits(2);
    }
    sandbox.run(&["build", "xor", "--time", "1", "--effort", "1"]).exits(2);
}

#[test]
fn another_file_is_overwritten_only_when_asked() {
    let sandbox = sandbox();
    sandbox.write("mine.rg", "mine").write("not.rg", example("not"));
    for search in [&["build", "not"][..], &["solve", "not"], &["shrink", "not.rg"]] {
        sandbox.run(&[search, &["-o", "mine.rg"]].concat()).exits(2).says("--force");
        sandbox.run(&[search, &["-o", "nowhere/new.rg"]].concat()).exits(2);
    }
    assert_eq!(sandbox.read("mine.rg"), "mine");
    sandbox.run(&["solve", "not", "-o", "mine.rg", "--force"]).exits(0);
    assert_eq!(passing_area(&sandbox, "mine.rg"), 2);
}
