//! Each stated limit: what is at it works, and what is past it is refused.

use relayc_tests::{boards, example};

use crate::sandbox;

fn dots(width: usize, height: usize) -> String {
    format!("board\n{}end\n", format!("{}\n\n", ".   ".repeat(width)).repeat(height))
}

#[test]
fn a_file_may_have_eight_mebibytes() {
    let (sandbox, board) = (sandbox(), example("not"));
    let room = (8 << 20) - board.len();
    let padded = format!("{}{}{board}", "//\n\n".repeat(room / 4), "\n".repeat(room % 4));
    assert_eq!(sandbox.write("b.rg", &padded).check("b.rg")["verdict"], "pass");
    assert_eq!(sandbox.write("b.rg", padded + "\n").codes("b.rg"), ["E0002"]);
}

#[test]
fn a_board_may_be_512_each_way() {
    let sandbox = sandbox();
    assert_eq!(sandbox.write("b.rg", dots(512, 512)).check("b.rg")["area"], 512 * 512);
    for (width, height) in [(513, 1), (1, 513), (100_000, 1), (1, 100_000)] {
        assert_eq!(sandbox.write("b.rg", dots(width, height)).codes("b.rg"), ["E0217"]);
    }
}

#[test]
fn the_largest_board_is_stopped_if_it_never_settles() {
    let sandbox = sandbox();
    // Equal rings repeat a state at once. Unequal ones would go on for a quarter of a million ticks.
    for (lengths, ending) in [([3, 3, 3, 3], "oscillat"), ([101, 103, 107, 109], "gave up")] {
        let rings = lengths.repeat(64).into_iter().map(|it| boards::ring(it, 509 - it));
        sandbox.write("b.rg", format!("board\n{}end\n", Vec::from_iter(rings).join("\n")));
        assert_eq!(sandbox.check("b.rg")["area"], 512 * 512);
        sandbox.run(&["sim", "b.rg"]).exits(1).says(ending);
    }
}

#[test]
fn parts_may_be_64_deep_in_whatever_order_they_are_checked() {
    let sandbox = sandbox();
    boards::nest(&sandbox, 200);
    let files = ["200.rg", "64.rg", "65.rg", "64.rg"];
    let lines = sandbox.run(&[&["check", "--json"], &files[..]].concat()).json();
    let codes: Vec<_> = lines.iter().map(|line| line["diagnostics"][0]["code"].as_str()).collect();
    assert_eq!(codes, [Some("E0007"), None, Some("E0007"), None]);
}

#[test]
fn a_part_that_is_reached_in_many_ways_is_read_once() {
    let sandbox = sandbox();
    sandbox.write("0.rg", "board\n +\nend");
    for level in 1..=60 {
        let line = |label| format!("part {label} = \"{}.rg\"\n", level - 1);
        sandbox
            .write(&format!("{level}.rg"), format!("{}{}board\n [A]\nend", line('A'), line('B')));
    }
    assert_eq!(sandbox.check("60.rg")["verdict"], "pass");
}

#[test]
fn fifty_diagnostics_are_shown() {
    let sandbox = sandbox();
    for mistakes in ["*   ", "+- -", "(a) ", "[ ] ", "+===", "&>  "] {
        let row = format!("{}+\n\n", mistakes.repeat(400));
        sandbox.write("b.rg", format!("board\n{}end", row.repeat(3)));
        assert_eq!(sandbox.codes("b.rg").len(), 50, "{mistakes}");
        let report = sandbox.run(&["check", "b.rg"]).says("only the first 50").stdout;
        assert_eq!(report.matches("╭─[").count(), 50);
        assert!(report.lines().all(|line| line.chars().count() < 160), "{report}");
    }
}

#[cfg(unix)]
#[test]
fn a_device_or_a_link_to_itself_is_refused() {
    let sandbox = sandbox();
    sandbox.shell("mkfifo pipe.rg && ln -s self.rg self.rg && ln -s b.rg alias.rg").exits(0);
    for (part, code) in [("pipe.rg", "E0003"), ("self.rg", "E0003"), ("alias.rg", "E0006")] {
        sandbox.write("b.rg", format!("part A = \"{part}\"\nboard\n [A]\nend"));
        assert_eq!(sandbox.codes("b.rg"), [code]);
    }
}
