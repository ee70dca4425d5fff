//! Output that cannot be written.
#![cfg(target_os = "linux")]

use std::fs::{self, File, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;

use relayc_tests::{Sandbox, example};

use crate::workspace;

const PRINTERS: [&str; 24] = [
    "stages",
    "new not -",
    "watch xor.rg",
    "watch --json xor.rg",
    "check xor.rg",
    "check --json xor.rg",
    "hint xor.rg",
    "explain E0401",
    "sim xor.rg a=1",
    "table xor",
    "run cpu8.rg p.asm",
    "asm p.asm",
    "fmt --check untidy.rg",
    "edit xor.rg mirror --dry-run",
    "build not --effort 1",
    "solve not",
    "init",
    "status",
    "parts",
    "diff xor.rg untidy.rg",
    "export game",
    "export svg xor.rg",
    "pack monkey learn --tries 1",
    "completions bash",
];

const WRITERS: [&str; 8] = [
    "new not",
    "new xor --force",
    "fmt untidy.rg",
    "edit xor.rg mirror",
    "register xor.rg",
    "sim xor.rg --vcd xor.vcd",
    "export svg xor.rg -o p.asm --force",
    "build xor --effort 1 -o xor.rg --force",
];

fn files() -> Sandbox {
    let sandbox = workspace(&["xor", "cpu8"]);
    sandbox.write("untidy.rg", format!("\n\n{}", example("xor"))).write("p.asm", "halt\n");
    sandbox
}

/// Each command's exit code and stderr.
fn printing_to(stdout: impl Fn() -> Stdio) -> [(Option<i32>, String, &'static str); 24] {
    let sandbox = files();
    PRINTERS.map(|line| {
        let mut command = sandbox.command(&Vec::from_iter(line.split(' ')));
        let output = command.stdout(stdout()).output().unwrap();
        (output.status.code(), String::from_utf8(output.stderr).unwrap(), line)
    })
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    for (exit, stderr, line) in printing_to(|| std::io::pipe().unwrap().1.into()) {
        assert!(exit == Some(2) && !stderr.contains("error"), "{line}: {exit:?} {stderr}");
    }
}

#[test]
fn stdout_on_a_full_disk_is_an_error() {
    let full = || File::options().write(true).open("/dev/full").unwrap().into();
    for (exit, stderr, line) in printing_to(full) {
        assert!(exit == Some(2) && stderr.contains("No space left"), "{line}: {exit:?} {stderr}");
    }
}

/// `setup` goes before each command, in a shell.
fn assert_nothing_is_lost(sandbox: &Sandbox, setup: &str, cause: &str) {
    let listing = || (sandbox.contents(), sandbox.shell("find . -name '.relayc-*'").stdout);
    let before = listing();
    for line in WRITERS {
        sandbox.shell(&format!("{setup} relayc {line}")).exits(2).says(cause);
        assert_eq!(listing(), before, "{line}");
    }
}

#[test]
fn a_write_that_runs_out_of_room_loses_nothing() {
    assert_nothing_is_lost(&files(), "trap '' XFSZ; ulimit -f 0;", "File too large");
}

#[test]
fn a_read_only_folder_can_be_graded_and_is_left_as_it_is() {
    let sandbox = files();
    let set_mode = |mode| fs::set_permissions(sandbox.path(""), Permissions::from_mode(mode));
    sandbox.shell("rm -r .relayc; rmdir parts");
    set_mode(0o555).unwrap();
    // Root writes anywhere, until it gives up that power.
    let is_root = sandbox.shell("touch probe && rm probe").exit == 0;
    if !is_root || sandbox.has("setpriv") {
        let setup = if is_root { "setpriv --bounding-set -dac_override" } else { "" };
        assert_nothing_is_lost(&sandbox, setup, "ermission denied");
        for line in ["check xor.rg", "check", "status", "parts", "export game"] {
            sandbox.shell(&format!("{setup} relayc {line}")).exits(0);
        }
    }
    set_mode(0o755).unwrap();
}

#[test]
fn links_that_loop_or_dangle_are_neither_followed_for_ever_nor_replaced() {
    let sandbox = files();
    sandbox.shell("ln -s . again && ln -s gone/not.rg not.rg && ln -s or.rg or.rg").exits(0);
    sandbox.run(&["status"]).exits(0).says("2 of 28");
    for stage in ["not", "or"] {
        sandbox.run(&["new", stage]).exits(2);
        sandbox.run(&["check", &format!("{stage}.rg")]).exits(2);
        assert!(sandbox.path(&format!("{stage}.rg")).is_symlink());
    }
}
