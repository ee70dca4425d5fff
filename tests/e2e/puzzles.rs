//! Fill-ins, repairs, stars and hints, as a player meets them.

use relayc_stage::builtin;
use relayc_tests::{Ran, Sandbox, course, repository};

use crate::{sandbox, workspace};

/// Starts a puzzle of the `learn` pack, and types over some of its picture.
fn attempt(sandbox: &Sandbox, id: &str, edits: &[(&str, &str)]) -> String {
    let text = sandbox.run(&["new", &format!("learn/{id}"), "-"]).exits(0).stdout;
    let (heading, picture) = text.split_once("\nboard\n").unwrap();
    let picture = edits.iter().fold(picture.to_owned(), |picture, (old, new)| {
        assert!(picture.contains(old), "no {old} in\n{picture}");
        picture.replace(old, new)
    });
    let file = format!("{id}.rg");
    sandbox.write(&file, format!("{heading}\nboard\n{picture}"));
    file
}

fn reference(id: &str) -> String {
    course::answer(id).unwrap()
}

#[test]
fn every_puzzle_starts_with_its_lesson_and_within_its_rules() {
    let sandbox = sandbox();
    for id in course::ids() {
        let stage = builtin::stage(&format!("learn/{id}")).unwrap();
        let text = sandbox.run(&["new", &format!("learn/{id}"), "-"]).exits(0).stdout;
        assert!(stage.lesson().lines().all(|line| text.contains(line)), "{text}");
        sandbox.write(&format!("{id}.rg"), text);
    }
    sandbox.shell("relayc fmt --check *.rg").exits(0);
    let checked = sandbox.shell("relayc check --json *.rg").says("E0218");
    ["E0901", "E0902", "E0903", "E0904", "E0905"].into_iter().fold(checked, Ran::never_says);
    sandbox.run(&["new", "learn"]).exits(2).says("every stage");
}

#[test]
fn a_fill_in_passes_once_its_slots_are_right() {
    let sandbox = sandbox();
    assert_eq!(sandbox.codes(&attempt(&sandbox, "both", &[])), ["E0218"]);
    assert_eq!(sandbox.codes(&attempt(&sandbox, "both", &[("1---?-", "1---&>")])), ["E0218"]);
    assert_eq!(sandbox.codes(&attempt(&sandbox, "both", &[("?---?-", "&>--!>")])), ["E0405"]);
    let file = attempt(&sandbox, "both", &[("?-", "&>")]);
    sandbox.run(&["check", &file]).exits(0).says("relayc new learn/unless");
}

#[test]
fn a_change_outside_the_slots_is_shown_even_while_one_is_empty() {
    let sandbox = sandbox();
    let file = attempt(&sandbox, "both", &[("1---", "+---")]);
    sandbox.run(&["check", &file]).exits(1).says("was a `1`").says("2 slots are still empty");
}

#[test]
fn a_box_takes_a_part_of_the_palette_however_it_is_named() {
    let sandbox = workspace(&[]);
    let file = attempt(&sandbox, "two-halves", &[("?-", "&>"), ("?", "H")]);
    assert_eq!(sandbox.codes(&file), [""; 0]);
    sandbox.run(&["register", &file]).exits(0);
    sandbox.run(&["check"]).exits(0);
    assert_eq!(
        sandbox.codes(&attempt(&sandbox, "two-halves", &[("?-", "&>"), ("?", "S")])),
        ["E0902"]
    );

    let file = attempt(&sandbox, "two-halves", &[("?-", "&>"), ("?", "H")]);
    let half = std::fs::read_to_string(repository("stages/learn/parts/half-adder.rg")).unwrap();
    sandbox.write(&file, sandbox.read(&file).replace("learn/parts/half-adder", "\"mine.rg\""));
    assert_eq!(sandbox.write("mine.rg", &half).codes(&file), [""; 0]);
    assert_eq!(sandbox.write("mine.rg", half.replace('!', "&")).codes(&file), ["E0902"]);
}

#[test]
fn a_repair_may_be_made_in_any_way_within_its_budget() {
    let sandbox = sandbox();
    assert_eq!(sandbox.codes(&attempt(&sandbox, "stuck-lane", &[("!^", "| ")])), [""; 0]);
    assert_eq!(sandbox.codes(&attempt(&sandbox, "stuck-lane", &[("!^", "!v")])), [""; 0]);
    assert_eq!(sandbox.codes(&attempt(&sandbox, "stuck-lane", &[("!v  !^", "|   | ")])), ["E0903"]);
}

#[test]
fn stars_are_earned_totalled_and_suggested() {
    let sandbox = workspace(&[]);
    sandbox.write("b.rg", reference("first-board"));
    for stars in [3, 2, 2, 1] {
        assert_eq!(sandbox.check("b.rg")["stars"], stars);
        sandbox.run(&["edit", "b.rg", "insert", "column", "1"]).exits(0);
    }
    sandbox.run(&["check", "b.rg"]).says("★☆☆ for area 6: area 4 earns another");
    sandbox.write("fewest.rg", reference("fewest"));
    attempt(&sandbox, "first-relay", &[("?-", "&>")]);
    attempt(&sandbox, "both", &[]);
    insta::assert_snapshot!(sandbox.run(&["status"]).exits(0).stdout);
    sandbox.run(&["export", "game"]).exits(0).never_says("learn");
}

#[test]
fn hints_come_one_at_a_time() {
    let sandbox = sandbox();
    let file = attempt(&sandbox, "both", &[("1---", "1--")]);
    sandbox.run(&["hint", &file]).exits(0).says("Hint 1 of 2").never_says("Both are");
    sandbox.run(&["hint", &attempt(&sandbox, "unless", &[])]).says("Hint 1 of 2");
    sandbox.run(&["hint", &file]).says("Both are `&>`").says("the last");
    sandbox.run(&["hint", &file]).says("Hint 2 of 2");
    sandbox.run(&["hint", &file, "1"]).says("Hint 1 of 2");
    sandbox.run(&["hint", &file, "3"]).exits(2);
}

#[cfg(unix)]
#[test]
fn play_cycles_a_slot_and_writes_only_when_asked() {
    let sandbox = sandbox();
    let file = attempt(&sandbox, "other-relay", &[]);
    let before = sandbox.read(&file);
    let Some(tmux) = relayc_tests::Tmux::new(&sandbox, "relayc play other-relay.rg") else {
        return;
    };
    tmux.shows("a slot is still empty").keys(&["f"]).shows("wrong output");
    tmux.keys(&["f", "f"]).shows("pass other-relay.rg*").keys(&["q"]).shows("W writes them");
    assert_eq!(sandbox.read(&file), before);
    tmux.keys(&["W"]).shows("pass other-relay.rg 2×1");
    assert_eq!(sandbox.read(&file), before.replace("1---?-", "1---!>"));
}

#[cfg(unix)]
#[test]
fn play_shows_a_stages_panel_above_any_board() {
    let sandbox = sandbox();
    sandbox.write("b.rg", reference("door-alarm"));
    let Some(tmux) = relayc_tests::Tmux::new(&sandbox, "relayc play b.rg") else { return };
    tmux.shows("The alarm is off.").shows("(siren)").keys(&["a"]).shows("All is quiet.");
    tmux.click("Door open")
        .shows("● Siren")
        .keys(&["d"])
        .shows("[Door open: off]")
        .shows("● Siren");
}
