//! Starting a pack, making puzzles for it, and handing it out.

use relayc_tests::{Sandbox, example};

use crate::sandbox;

/// Makes the puzzle `mine/ID` of `answer.rg`, and gives what was said of it.
fn make(sandbox: &Sandbox, id: &str, flags: &[&str]) -> String {
    let file = format!("mine/{id}.toml");
    sandbox.run(&[&["pack", "make", "answer.rg", "-o", &file], flags].concat()).exits(0).stderr
}

/// Writes the manifest of `mine`, with a group for each list of ids.
fn list(sandbox: &Sandbox, groups: &[&[&str]]) {
    let groups = groups.iter().map(|ids| format!("[[groups]]\ntitle = 'G'\nstages = {ids:?}\n"));
    sandbox.write("mine/pack.toml", format!("title = 'Mine'\n{}", String::from_iter(groups)));
}

fn with_answer(stage: &str) -> Sandbox {
    let sandbox = sandbox();
    sandbox.run(&["pack", "new", "mine"]).exits(0);
    sandbox.write("answer.rg", example(stage));
    sandbox
}

#[test]
fn a_new_pack_is_sound_and_is_never_written_over() {
    let sandbox = with_answer("not");
    sandbox.run(&["pack", "check", "mine"]).exits(0).says("1 of 1 stage sound");
    sandbox.run(&["pack", "new", "mine"]).exits(2).says("it has files in it");
    sandbox.run(&["pack", "make", "answer.rg", "-o", "mine/lights-out.toml"]).exits(2);
}

#[test]
fn each_kind_is_made_sound_and_the_same_each_time() {
    let (sandbox, kinds) = (with_answer("full-adder"), ["fill-in", "repair", "wiring"]);
    for kind in kinds {
        make(&sandbox, kind, &["--kind", kind]);
        let again = sandbox.run(&["pack", "make", "answer.rg", "--kind", kind]).stdout;
        assert_eq!(again, sandbox.read(&format!("mine/{kind}.toml")));
    }
    list(&sandbox, &[&kinds]);
    sandbox.run(&["pack", "check", "mine", "--strict"]).exits(0).says("3 of 3 stages sound");
}

#[test]
fn the_odds_are_those_asked_for_and_a_jump_is_flagged_within_a_group() {
    let sandbox = with_answer("full-adder");
    for odds in ["4", "16", "256"] {
        assert!(make(&sandbox, odds, &["--odds", odds]).ends_with(&format!(" 1 in {odds}\n")));
    }
    let monkey = |groups| {
        list(&sandbox, groups);
        sandbox.run(&["pack", "monkey", "mine", "--strict"])
    };
    monkey(&[&["4", "16"], &["256"]]).exits(0).never_says("jump");
    monkey(&[&["16", "256"]]).exits(1).says("256 is 16.0 times harder than 16");
    monkey(&[&["16", "4"]]).exits(1).says("4 is 4.0 times easier than 16");
    sandbox.run(&["pack", "monkey", "mine"]).exits(0).says("jump");
}

#[test]
fn a_board_that_fails_makes_no_puzzle() {
    let sandbox = with_answer("not");
    sandbox.write("answer.rg", example("not").replace('!', "&"));
    sandbox.run(&["pack", "make", "answer.rg"]).exits(1).says("E0405");
}

#[test]
fn twins_are_flagged_unless_one_revisits_the_other() {
    let sandbox = with_answer("not");
    make(&sandbox, "not", &[]);
    list(&sandbox, &[&["lights-out"], &["not"]]);
    sandbox.run(&["pack", "check", "mine"]).exits(0).says("not is of the same kind as lights-out");
    sandbox.run(&["pack", "check", "mine", "--strict"]).exits(1);
    sandbox.write(
        "mine/not.toml",
        format!("revisits = 'lights-out'\n{}", sandbox.read("mine/not.toml")),
    );
    sandbox.run(&["pack", "check", "mine", "--strict"]).exits(0);
}

#[test]
fn a_broken_stage_hides_no_other() {
    let sandbox = with_answer("not");
    sandbox.write("mine/bad.toml", "inputs = [");
    list(&sandbox, &[&["bad", "gone", "lights-out"]]);
    sandbox.run(&["pack", "check", "mine"]).exits(1).says("✗ gone").says("1 of 3 stages sound");
    sandbox.run(&["pack", "monkey", "mine"]).exits(1).says("✗ bad").says("1 in 4");
}

#[test]
fn a_slip_in_an_inline_board_is_shown_at_its_line_of_the_stage_file() {
    let sandbox = with_answer("not");
    let text = sandbox.read("mine/lights-out.toml").replace("!>--(", "!>-%(");
    let line = 1 + text.lines().position(|line| line.contains('%')).unwrap();
    sandbox.write("mine/lights-out.toml", text.replace('\n', "\r\n"));
    sandbox
        .run(&["pack", "check", "mine"])
        .exits(1)
        .says(&format!("lights-out.toml (reference):{line}:"));
}

#[test]
fn a_handout_is_played_and_holds_no_answer() {
    let sandbox = with_answer("not");
    sandbox.write("mine/scratch.rg", example("not"));
    sandbox.run(&["pack", "handout", "mine", "-o", "out"]).exits(0);
    let given = Vec::from_iter(sandbox.contents().into_iter().filter(|it| it.0.starts_with("out")));
    assert!(given.len() == 2 && given.iter().all(|it| !it.1.contains("!>")), "{given:?}");
    sandbox.run(&["pack", "handout", "mine", "-o", "out"]).exits(2);
    sandbox.run(&["pack", "handout", "mine", "-o", "out", "--force"]).exits(0);
    sandbox
        .run(&["pack", "handout", "mine", "-o", "./mine", "--force"])
        .exits(2)
        .says("the pack itself");
    sandbox.run(&["new", "out"]).exits(0);
    let board = sandbox.read("lights-out.rg").replace("1---?-", "1---!>");
    sandbox.write("lights-out.rg", board).run(&["check", "lights-out.rg"]).exits(0);
}

#[test]
fn a_hidden_stage_keeps_its_formulas_out_of_stages() {
    let (sandbox, file) = (with_answer("not"), "mine/lights-out.toml");
    sandbox.run(&["stages", file]).says("lamp = not switch");
    sandbox.write(file, format!("hidden = true\n{}", sandbox.read(file)));
    sandbox.run(&["stages", file]).exits(0).never_says("not switch");
}

#[test]
fn a_wiring_puzzle_loses_its_inner_wires_before_its_clock() {
    let sandbox = with_answer("not");
    sandbox.write("answer.rg", relayc_tests::course::answer("halve").unwrap());
    for seed in ["1", "2", "3"] {
        make(&sandbox, seed, &["--kind", "wiring", "--odds", "4", "--seed", seed]);
        let (stage, file) = (format!("mine/{seed}.toml"), format!("{seed}.rg"));
        sandbox.run(&["new", &stage, &file]).exits(0);
        sandbox.run(&["check", &file]).exits(1).never_says("reaches nothing");
    }
}
