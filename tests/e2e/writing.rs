//! No command loses what a user saved, writes where it should not, or changes more than it says.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::os::unix::fs::symlink;
use std::process::{Child, Stdio};

use relayc_tests::boards::nand_with;
use relayc_tests::{Sandbox, example};

use crate::{sandbox, workspace};

const ROOMY: &str = "stage not\n\nboard\n         (a)\n          |\n      1---!>--+---(out)\nend\n";

fn start(sandbox: &Sandbox, args: &[&str]) -> Child {
    sandbox.command(args).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn a_save_during_a_search_is_kept_and_so_is_the_result() {
    let sandbox = workspace(&[]);
    sandbox.write("not.rg", ROOMY).write("not.result.rg", "taken");
    // The search ends only once it has the lock, and it clears this file just before it asks.
    let lock = File::create(sandbox.path(".relayc/lock")).unwrap();
    lock.lock().unwrap();
    sandbox.write(".relayc-dead00.tmp", "");
    let mut child = start(&sandbox, &["shrink", "not.rg", "-o", "not.rg"]);
    while sandbox.path(".relayc-dead00.tmp").exists() && child.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    sandbox.write("not.rg", format!("// saved\n{ROOMY}"));
    drop(lock);

    let said: Vec<_> =
        BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap).collect();
    assert_eq!(child.wait().unwrap().code(), Some(2), "{said:?}");
    assert!(said.last().unwrap().ends_with("The result is in not.result-2.rg"), "{said:?}");
    assert_eq!(sandbox.read("not.rg"), format!("// saved\n{ROOMY}"));
    assert_eq!(sandbox.read("not.result.rg"), "taken");
    sandbox.run(&["check", "not.result-2.rg"]).exits(0).says("area 2");
}

#[test]
fn edits_that_run_at_once_take_turns() {
    for sandbox in [sandbox(), workspace(&[])] {
        sandbox.write("not.rg", ROOMY);
        let edit = ["edit", "not.rg", "insert", "column", "2"];
        let children: Vec<Child> = (0..10).map(|_| start(&sandbox, &edit)).collect();
        assert!(children.into_iter().all(|mut child| child.wait().unwrap().success()));
        assert_eq!(sandbox.board("not.rg").size().width, 13);
        assert!(!sandbox.path(".relayc-lock.tmp").exists());
    }
}

#[test]
fn relaycs_own_files_are_not_written_through_a_link() {
    let outside = sandbox();
    outside.write("precious", "format = 1\n").write("folder/kept.rg", "kept");
    let before = outside.contents();
    let cases: [(&str, &str, &[&str], i32); 7] = [
        (".relayc/announced.toml", "precious", &["check", "not.rg"], 0),
        (".relayc/hints.toml", "precious", &["hint", "both.rg"], 2),
        (".relayc/lock", "absent", &["register", "not.rg"], 2),
        (".relayc", "folder", &["check"], 1),
        (".gitattributes", "precious", &["init"], 2),
        ("parts", "folder", &["register", "not.rg"], 2),
        ("parts", "folder", &["parts", "remove", "kept"], 2),
    ];
    for (link, target, command, exit) in cases {
        let sandbox = workspace(&["not"]);
        sandbox.run(&["new", "learn/both"]).exits(0);
        let link = sandbox.path(link);
        let _ = fs::remove_dir_all(&link).or_else(|_| fs::remove_file(&link));
        symlink(outside.path(target), link).unwrap();
        let ran = sandbox.run(command).exits(exit);
        if exit == 2 {
            ran.says("symbolic link");
        }
        assert_eq!(outside.contents(), before, "{command:?}");
        assert!(!outside.path("folder/.gitignore").exists());
    }
}

#[test]
fn a_local_file_is_not_written_through_a_link_to_a_board() {
    let sandbox = workspace(&["not", "and"]);
    symlink("../and.rg", sandbox.path(".relayc/announced.toml")).unwrap();
    sandbox.run(&["check", "not.rg"]).exits(0);
    assert_eq!(sandbox.read("and.rg"), example("and"));
}

#[test]
fn a_link_within_the_workspace_is_followed() {
    let sandbox = workspace(&["not"]);
    fs::rename(sandbox.path("parts"), sandbox.path("library")).unwrap();
    symlink("library", sandbox.path("parts")).unwrap();
    sandbox.run(&["register", "not.rg"]).exits(0);
    assert!(sandbox.path("library/not-2x1.rg").exists());
}

#[test]
fn shrink_keeps_meta_lines_but_for_the_seal_of_a_snapshot() {
    let sandbox = workspace(&[]);
    sandbox.write("not.rg", format!("meta author \"me\"\n{ROOMY}"));
    sandbox.run(&["register", "not.rg"]).exits(0);
    sandbox.run(&["shrink", "not.rg"]).exits(0).says("meta author \"me\"").says("area 2");

    let part = "parts/not-3x1.rg";
    sandbox.write(part, format!("meta name \"Mine\"\n{}", sandbox.read(part)));
    sandbox.run(&["shrink", part]).exits(0).says("meta name \"Mine\"").never_says("meta hash");
    sandbox.run(&["shrink", part, "-o", part]).exits(2).says("snapshot");
}

#[test]
fn a_rewrite_keeps_the_encoding() {
    let sandbox = workspace(&["not"]);
    sandbox.run(&["register", "not.rg"]).exits(0);
    let part = format!("\u{feff}{}", sandbox.read("parts/not-2x1.rg"));
    sandbox.write("parts/not-2x1.rg", &part).write("nand.rg", utf16(&nand_with("not-2x1")));
    sandbox.run(&["parts", "rename", "not-2x1", "inverter"]).exits(0);
    assert_eq!(sandbox.read("parts/inverter.rg"), part);
    assert_eq!(fs::read(sandbox.path("nand.rg")).unwrap(), utf16(&nand_with("inverter")));

    let commands: [&[&str]; 2] = [&["edit", "a.rg", "mirror"], &["shrink", "a.rg", "-o", "a.rg"]];
    for command in commands {
        sandbox.write("a.rg", ROOMY).run(command).exits(0);
        let plain = sandbox.read("a.rg");
        sandbox.write("a.rg", utf16(ROOMY)).run(command).exits(0);
        assert_eq!(fs::read(sandbox.path("a.rg")).unwrap(), utf16(&plain));
    }
}

#[test]
fn the_next_command_clears_what_a_killed_one_left() {
    let sandbox = sandbox();
    sandbox.write("not.rg", ROOMY).write("steps", "a=1\na=0\n".repeat(500_000));
    let count = || fs::read_dir(sandbox.path("")).unwrap().count();
    let mut child = start(&sandbox, &["sim", "not.rg", "--steps", "steps", "--vcd", "not.vcd"]);
    while count() == 2 && child.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let _ = fs::remove_file(sandbox.path("not.vcd"));
    sandbox.run(&["edit", "not.rg", "mirror"]).exits(0);
    fs::remove_dir_all(sandbox.path(".relayc")).unwrap();
    assert_eq!(count(), 2);
}

#[test]
fn escapes_reach_no_new_board_and_no_preview() {
    let sandbox = sandbox();
    let stage = "inputs = [\"a\"]\noutputs = [\"out\"]\nbehaviour = \"out = not a\"\n";
    sandbox.write("plain.toml", format!("task = \"Be \\u001b[2J bold\"\n{stage}"));
    sandbox.write("given.toml", format!("starter = \"given.rg\"\n{stage}"));
    let board = ROOMY.replace("stage not", "// Be \x1b[2J bold\nstage \"given.toml\"");
    sandbox.write("given.rg", &board);
    sandbox.write("not.net", "// Be \x1b[2J bold\nstage not\nout = not a\n");
    let commands: [&[&str]; 4] = [
        &["new", "plain.toml", "-o", "-"],
        &["new", "given.toml", "-o", "-"],
        &["edit", "given.rg", "mirror", "--dry-run"],
        &["build", "not.net"],
    ];
    for command in commands {
        sandbox.run(command).exits(0).says("Be �[2J bold").never_says("\x1b");
    }
    // What goes back to an editor is the user's own text.
    sandbox.pipe(&board, &["fmt", "-"]).exits(0).says("Be \x1b[2J bold");
}

#[test]
fn a_new_part_cannot_have_the_name_of_a_windows_device() {
    let sandbox = workspace(&["not"]);
    sandbox.run(&["register", "not.rg", "--name", "Con"]).exits(2).says("device on Windows");
    sandbox.run(&["register", "not.rg", "--name", "com10"]).exits(0);
    sandbox.run(&["parts", "rename", "com10", "lpt1"]).exits(2).says("device on Windows");

    fs::rename(sandbox.path("parts/com10.rg"), sandbox.path("parts/aux.rg")).unwrap();
    sandbox.write("nand.rg", nand_with("aux")).run(&["check", "nand.rg"]).exits(0);
    sandbox.run(&["parts", "rename", "aux", "inverter"]).exits(0);
}

#[test]
fn a_file_that_a_pack_names_is_not_shown_unless_it_is_of_the_kind() {
    let sandbox = sandbox();
    let stage = "inputs = [\"a\"]\noutputs = [\"out\"]\nbehaviour = \"out = not a\"\n";
    sandbox.write("private", "hunter2 is: the password\n");
    sandbox
        .write("pack/pack.toml", "title = \"P\"\n[[groups]]\ntitle = \"G\"\nstages = [\"one\"]\n");
    for (key, command) in [("starter", "new pack/one"), ("reference", "pack check pack")] {
        sandbox.write("pack/one.toml", format!("{key} = \"../private\"\n{stage}"));
        let command: Vec<&str> = command.split(' ').collect();
        sandbox.run(&command).says("it is not a board").never_says("hunter2");
    }
    for (line, kind) in [("part P = ", "a board"), ("stage ", "a stage file")] {
        sandbox.write("a.rg", format!("{line}\"private\"\nboard\n  .\nend\n"));
        let said = format!("it is not {kind}");
        sandbox.run(&["check", "a.rg"]).exits(1).says(&said).never_says("hunter2");
    }
}
