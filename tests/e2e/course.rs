//! The course's acts, and its gates, wiring puzzles, maps, hazards and worlds.

use relayc_stage::builtin;
use relayc_tests::{Sandbox, course};

use crate::{sandbox, workspace};

fn start(sandbox: &Sandbox, id: &str) -> String {
    sandbox.run(&["new", &format!("learn/{id}")]).exits(0);
    format!("{id}.rg")
}

fn solve(sandbox: &Sandbox, id: &str) -> String {
    let file = format!("{id}.rg");
    sandbox.write(&file, course::answer(id).unwrap());
    file
}

#[test]
fn each_of_over_300_puzzles_has_its_own_task_and_a_hint() {
    let stages =
        Vec::from_iter(course::ids().map(|id| builtin::stage(&format!("learn/{id}")).unwrap()));
    let tasks = std::collections::HashSet::<_>::from_iter(stages.iter().map(|it| it.task()));
    assert!(stages.len() >= 300 && tasks.len() == stages.len());
    assert!(stages.iter().all(|it| !it.puzzle().hints.is_empty()));
}

#[test]
fn stars_open_the_next_act_but_any_puzzle_can_be_named() {
    let sandbox = workspace(&[]);
    sandbox.run(&["new", "learn"]).exits(0).says("You have inherited a workshop");
    while sandbox.run(&["new", "learn"]).exit == 0 {}
    sandbox.run(&["new", "learn"]).exits(1).says("Wires that meet").says("10 stars");
    start(&sandbox, "computer");
    course::ids().take(9).for_each(|id| _ = solve(&sandbox, id));
    sandbox.run(&["new", "learn"]).exits(1);
    solve(&sandbox, course::ids().nth(9).unwrap());
    sandbox.run(&["new", "learn"]).exits(0).says("blows a fuse").says("two-bells.rg");
}

#[test]
fn a_wiring_puzzle_takes_any_wire_and_no_other_change() {
    let sandbox = sandbox();
    let file = start(&sandbox, "first-wire");
    sandbox.run(&["check", &file]).exits(1);
    solve(&sandbox, "first-wire");
    sandbox.run(&["check", &file]).exits(0);
    sandbox.write(&file, sandbox.read(&file).replace("&>", "!>"));
    assert_eq!(sandbox.codes(&file), ["E0901"]);
}

#[test]
fn a_list_of_pieces_allows_no_other() {
    let sandbox = sandbox();
    let file = solve(&sandbox, "only-nand");
    sandbox.run(&["check", &file]).exits(0);
    start(&sandbox, "only-nor");
    sandbox.run(&["edit", "only-nor.rg", "place", "NOR", "1,1"]).exits(0);
    sandbox.write(&file, relayc_tests::example("or").replace("stage or", "stage learn/only-nand"));
    assert_eq!(sandbox.codes(&file), ["E0902"]);
}

#[test]
fn a_hazard_is_right_once_settled_and_still_fails() {
    let sandbox = sandbox();
    assert!(sandbox.codes(&start(&sandbox, "too-early")).contains(&"E0407".to_owned()));
}

#[test]
fn a_world_says_what_went_wrong_in_it() {
    let sandbox = sandbox();
    let file = solve(&sandbox, "lift");
    sandbox.run(&["check", &file]).exits(0).says("proved");
    sandbox.write(&file, sandbox.read(&file).replacen("&>", "!>", 1));
    sandbox.run(&["check", &file]).exits(1).says("E0410").says("moves with its door open");
}

#[test]
fn every_command_answers_or_refuses_on_a_map_and_in_a_world() {
    for id in ["map-overlap", "lift"] {
        let sandbox = workspace(&[]);
        let (file, stage) = (format!("{id}.rg"), format!("learn/{id}"));
        let answer = course::answer(id).unwrap_or(format!("stage {stage}\ngroup a\ngroup not b\n"));
        for line in [
            "check",
            "check F",
            "fmt F",
            "sim F",
            "table F",
            "table S",
            "diff F F",
            "hint F",
            "stages S",
            "status",
            "register F",
            "shrink F --effort 1",
            "build S --effort 1",
            "build S --netlist",
            "solve S",
            "edit F insert row 1",
            "route F 0,0 1,1",
            "export svg F",
            "export verilog F",
            "export netlist F",
            "export aiger F --ascii",
            "export game",
            "pack make F",
            "mark learn .",
        ] {
            let words = line.split(' ').map(|it| match it {
                "F" => &file,
                "S" => &stage,
                _ => it,
            });
            let ran = sandbox.write(&file, &answer).run(&Vec::from_iter(words));
            assert!(ran.exit <= 2, "{line} on {id}: {}", ran.stderr);
            ran.never_says("Usage:").never_says("E0409");
        }
        sandbox.run(&["export", "game"]).exits(0);
        sandbox.run(&["export", "aiger", &file, "--ascii"]).exits(i32::from(id == "lift"));
    }
}

#[cfg(unix)]
#[test]
fn play_makes_a_group_of_the_cells_that_are_picked() {
    let sandbox = sandbox();
    let file = start(&sandbox, "map-pair");
    let Some(tmux) = relayc_tests::Tmux::new(&sandbox, "relayc play map-pair.rg") else { return };
    tmux.shows("is in no group")
        .keys(&["Enter"])
        .shows("takes in the 0")
        .keys(&["x"])
        .shows("is in no group");
    tmux.keys(&["Down", "Space", "Right", "Space", "Enter"]).shows("pass:");
    assert!(sandbox.read(&file).ends_with("\ngroup a\n"));
}

#[cfg(unix)]
#[test]
fn play_runs_a_world() {
    let sandbox = sandbox();
    solve(&sandbox, "lift");
    let Some(tmux) = relayc_tests::Tmux::new(&sandbox, "relayc play lift.rg") else { return };
    tmux.shows("Take the lift").shows("pass lift.rg").keys(&["g"]).shows("It reaches the goal.");
}
