//! Commands that are killed, or that run at once.

use std::process::{Child, Stdio};
use std::time::Duration;

use relayc_tests::Sandbox;
use relayc_tests::boards::nand_with;

use crate::saves::sample;
use crate::workspace;

fn start(sandbox: &Sandbox, args: &[&str]) -> Child {
    sandbox.command(args).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
}

/// Kills it as soon as a file is seen to have changed, so that it has more to write.
fn kill_when(mut child: Child, has_begun: impl Fn() -> bool) {
    while !has_begun() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_micros(50));
    }
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn a_killed_import_leaves_a_whole_workspace_and_can_be_finished() {
    let whole = workspace(&[]);
    whole.write("save.json", sample().to_string()).run(&["import", "save.json"]).exits(0);
    for first in ["parts/not-2x1.rg", "parts/xor-3x3.rg", "drafts/inc8.rg"] {
        let sandbox = workspace(&[]);
        sandbox.write("save.json", sample().to_string());
        kill_when(start(&sandbox, &["import", "save.json"]), || sandbox.path(first).exists());
        sandbox.run(&["check"]).exits(0);
        sandbox.run(&["import", "save.json"]).exits(0);
        assert_eq!(sandbox.contents(), whole.contents());
    }
}

#[test]
fn a_killed_rename_leaves_every_board_passing_and_can_be_finished() {
    let sandbox = workspace(&["not"]);
    sandbox.run(&["register", "not.rg"]).exits(0);
    (100..300).for_each(|number| _ = sandbox.write(&format!("{number}.rg"), nand_with("not-2x1")));
    let rename = ["parts", "rename", "not-2x1", "inverter"];
    kill_when(start(&sandbox, &rename), || sandbox.read("110.rg").contains("inverter"));
    sandbox.run(&["check"]).exits(0);
    if sandbox.path("parts/not-2x1.rg").exists() {
        sandbox.run(&rename).exits(0);
    }
    assert!(sandbox.contents().values().all(|text| !text.contains("not-2x1")));
    sandbox.run(&["check"]).exits(0).says("202 of 202");
}

#[test]
fn commands_that_run_at_once_lose_nothing() {
    let sandbox = workspace(&["and"]);
    sandbox.write("save.json", sample().to_string());
    let commands = [["register", "and.rg"], ["import", "save.json"]].repeat(4);
    let children: Vec<Child> = commands.iter().map(|args| start(&sandbox, args)).collect();
    assert!(children.into_iter().all(|mut child| child.wait().unwrap().success()));
    let parts = sandbox.contents().into_keys().filter(|name| name.starts_with("parts/"));
    assert_eq!(parts.count(), 4 + 6);
    sandbox.run(&["check"]).exits(0);
}
