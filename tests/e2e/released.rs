//! A workspace and a pack that release 0.1.0 wrote open whole, and mean what they did.

use std::fs;

use relayc_tests::{Ran, Sandbox, repository};

/// The line with which `status` begins the course.
const COURSE: &str = "\nThe two relays\n";

/// A sandbox with the folders `workspace` and `class`, as the release left them.
fn released() -> Sandbox {
    let sandbox = crate::sandbox();
    sandbox.copy(&repository("tests/fixtures/released"), ".");
    let rename = |from, to| fs::rename(sandbox.path(from), sandbox.path(to)).unwrap();
    rename("local/gitignore", "local/.gitignore");
    rename("local", "workspace/.relayc");
    sandbox
}

/// Runs a line of arguments in the workspace.
fn run(sandbox: &Sandbox, line: &str) -> Ran {
    let mut command = sandbox.command(&Vec::from_iter(line.split(' ')));
    command.current_dir(sandbox.path("workspace"));
    Ran::from(command, "")
}

/// The words of each line, without the best known areas, which the release did not show. Nor did it
/// say which boards a tool laid out. The course has grown, so its list is left out.
fn words(text: &str) -> Vec<Vec<&str>> {
    let text = text.split(COURSE).next().unwrap();
    let is_added = |line: &&str| line.contains("the best known");
    let lines = text.lines().filter(|line| !is_added(line)).map(|line| {
        let mut words: Vec<&str> = line.split_whitespace().collect();
        if let Some(at) = words.windows(2).position(|pair| pair == ["best", "known"]) {
            words.drain(at..at + 3);
        }
        words
    });
    lines.collect()
}

#[test]
fn each_command_answers_as_the_release_did_and_rewrites_nothing() {
    let sandbox = released();
    let (before, transcript) = (sandbox.contents(), sandbox.read("transcript.txt"));
    let entries: Vec<&str> = transcript.split("$ relayc ").skip(1).collect();
    assert_eq!(entries.len(), 12);
    for entry in entries {
        let (line, expected) = entry.split_once('\n').unwrap();
        let Ran { exit, stdout, stderr } = run(&sandbox, line);
        let present = format!("{stdout}exit {exit}\n");
        assert_eq!(
            words(&present.replace(", by a tool", "")),
            words(expected),
            "relayc {line}\n{stderr}"
        );
    }
    assert_eq!(sandbox.contents(), before);
}

#[test]
fn the_library_can_still_be_changed() {
    let sandbox = released();
    run(&sandbox, "parts remove my-nand").exits(1).says("and-of-parts");
    run(&sandbox, "parts rename my-nand inner").exits(0);
    assert!(sandbox.read("workspace/parts/and-of-parts.rg").contains("part MYN = inner\n"));
    run(&sandbox, "check").exits(0).says("13 of 13 boards pass");
}

#[test]
fn the_course_keeps_each_puzzle_of_the_release() {
    let sandbox = released();
    let (transcript, listed) =
        (sandbox.read("transcript.txt"), run(&sandbox, "stages learn").stdout);
    let course = transcript.split(COURSE).nth(1).unwrap().split("\n\n").next().unwrap();
    let puzzles = Vec::from_iter(course.lines().filter_map(|line| line.strip_prefix("  · ")));
    assert_eq!(puzzles.len(), 37);
    for puzzle in puzzles {
        assert!(
            listed
                .lines()
                .any(|line| line.split_whitespace().take(2).eq(puzzle.split_whitespace())),
            "{puzzle}"
        );
    }
}
