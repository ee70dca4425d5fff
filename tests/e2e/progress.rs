//! `status`, what `check` and `watch` announce, and `check` with no file.

use relayc_tests::example;

use crate::{sandbox, workspace};

#[test]
fn status_is_worked_out_from_the_boards() {
    let sandbox = workspace(&["not", "nand", "xor"]);
    sandbox.run(&["register", "xor.rg"]).exits(0);
    sandbox.write("xor.rg", "broken").write("and.rg", example("and").replace('&', "!"));
    let status = sandbox.run(&["status"]).exits(0).stdout;
    insta::assert_snapshot!(status);

    let clone = crate::sandbox();
    sandbox.contents().iter().for_each(|(name, text)| _ = clone.write(name, text));
    assert_eq!(clone.run(&["status"]).stdout, status);
}

#[test]
fn a_best_is_announced_once_and_no_tracked_file_is_written() {
    let sandbox = workspace(&["not"]);
    sandbox.run(&["edit", "not.rg", "insert", "column", "1"]).exits(0);
    let before = sandbox.contents();
    sandbox.run(&["check", "not.rg"]).says("new best for not: area 3").says("First light");
    sandbox.run(&["check", "not.rg"]).never_says("new best");
    assert_eq!((sandbox.contents(), &*sandbox.read(".relayc/.gitignore")), (before, "*\n"));

    sandbox.write("not.rg", example("not"));
    let ran = sandbox.run(&["check", "--json", "not.rg"]).says("down from 3").says("On par");
    assert_eq!(ran.never_says("First light").json().len(), 1);
}

#[test]
fn a_board_is_not_credited_with_what_another_earned() {
    let sandbox = workspace(&["not", "xor"]);
    sandbox.run(&["check", "xor.rg"]).says("new best for xor").never_says("First light");
    sandbox.run(&["check", "not.rg"]).says("First light");
}

#[test]
fn a_lone_file_announces_nothing_and_leaves_nothing() {
    let sandbox = sandbox();
    sandbox.write("not.rg", example("not")).run(&["check", "not.rg"]).never_says("new best");
    assert!(!sandbox.path(".relayc").exists());
    sandbox.run(&["check"]).exits(2).says("relayc init");
}

#[test]
fn the_whole_workspace_fails_for_a_live_board_but_not_for_a_draft() {
    let (sandbox, wrong) = (workspace(&["not"]), example("and").replace('&', "!"));
    sandbox.write("drafts/and.rg", &wrong).run(&["check"]).exits(0).says("draft drafts/and.rg");
    sandbox.write("and.rg", &wrong).run(&["check"]).exits(1).says("1 of 2 boards pass");
}
