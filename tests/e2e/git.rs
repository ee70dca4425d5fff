//! A player's repository, with real git.
#![cfg(unix)]

use relayc_tests::boards::nand_with;
use relayc_tests::{Sandbox, example};

use crate::sandbox;

fn repository() -> Option<Sandbox> {
    let sandbox = Some(sandbox()).filter(|sandbox| sandbox.has("git"))?;
    sandbox.run(&["init", "--git"]).exits(0);
    sandbox.shell("git config user.name test && git config user.email test@example.org").exits(0);
    Some(sandbox)
}

fn commit(sandbox: &Sandbox, subject: &str) {
    sandbox.shell(&format!("git add -A && git commit -qm '{subject}'")).exits(0);
}

#[test]
fn from_init_through_building_on_a_part_to_a_diff() {
    let Some(sandbox) = repository() else { return };
    sandbox.run(&["new", "not"]).exits(0);
    sandbox.run(&["register", "not.rg"]).exits(1);
    sandbox.write("not.rg", example("not")).run(&["register", "not.rg"]).exits(0);
    sandbox.write("nand.rg", nand_with("not-2x1"));
    sandbox.run(&["edit", "nand.rg", "insert", "row", "1"]).exits(0);
    commit(&sandbox, "Solve NAND");

    sandbox.run(&["check", "nand.rg"]).exits(0).says("new best for nand");
    assert_eq!(sandbox.shell("git status --porcelain").stdout, "");

    // The old version names a part that is no longer on the disk.
    sandbox.run(&["parts", "rename", "not-2x1", "inverter"]).exits(0);
    sandbox.run(&["edit", "nand.rg", "delete", "row", "1"]).exits(0);
    let summary = "2×3 → 2×2, area 6 → 4; row 1 removed; same circuit";
    sandbox.shell("git diff nand.rg").exits(0).says(summary).says("+part N = inverter");
    sandbox.shell("git difftool -y nand.rg").exits(0).says(summary);
    commit(&sandbox, "Shrink NAND");
    sandbox.shell("git diff HEAD~").exits(0).says(summary).says("not-2x1.rg → parts/inverter.rg");

    sandbox.shell("git mv nand.rg 'my nand.rg'").exits(0);
    commit(&sandbox, "Move NAND");
    let log = sandbox.run(&["log", "my nand.rg"]).exits(0).stdout;
    let undated: Vec<&str> = log.lines().map(|line| &line[20..]).collect();
    insta::assert_snapshot!("log", undated.join("\n"));

    let status = sandbox.run(&["status"]).stdout;
    let clone = "git -c core.autocrlf=true clone -q . copy && cd copy";
    sandbox.shell(&format!("{clone} && relayc check")).exits(0).says("3 of 3 boards pass");
    assert!(sandbox.read("copy/parts/inverter.rg").contains("\r\n"));
    assert_eq!(sandbox.shell("cd copy && relayc status").stdout, status);
}

#[test]
fn added_deleted_and_oddly_named_files_are_shown() {
    let Some(sandbox) = repository() else { return };
    commit(sandbox.write("-x $y.rg", example("xor")), "Solve XOR");
    sandbox.write("sub/and.rg", example("and")).shell("rm -- -x*; git add -A").exits(0);
    let ran = sandbox.shell("cd sub && git diff --cached").exits(0);
    ran.says("deleted: 3×3, area 9; pass").says("added: 1×1, area 1; pass");
}

#[test]
fn a_merge_conflict_has_its_own_error() {
    let Some(sandbox) = repository() else { return };
    commit(sandbox.write("xor.rg", example("xor")), "Solve XOR");
    sandbox.shell("git checkout -qb other && relayc edit xor.rg rotate").exits(0);
    commit(&sandbox, "Turn it");
    sandbox.shell("git checkout -q - && relayc edit xor.rg mirror").exits(0);
    commit(&sandbox, "Mirror it");
    sandbox.shell("git merge other").exits(1);
    sandbox.run(&["check", "xor.rg"]).exits(1).says("merge conflict");
    assert_eq!(sandbox.codes("xor.rg").len(), 1);
    sandbox.shell("git diff HEAD").exits(0).says("merge conflict");
}

/// The lines of `relayc log`, without their ids and dates, and with single spaces.
fn log(sandbox: &Sandbox, file: &str) -> Vec<String> {
    let log = sandbox.run(&["log", file]).exits(0).stdout;
    log.lines().map(|line| Vec::from_iter(line.split_whitespace().skip(2)).join(" ")).collect()
}

fn subjects(sandbox: &Sandbox, file: &str) -> Vec<String> {
    log(sandbox, file).iter().map(|line| line.rsplit(' ').next().unwrap().to_owned()).collect()
}

/// A NOT that does not invert.
fn wrong_not() -> String {
    example("not").replace('!', "&")
}

/// Commits `sub/nand.rg` and its part `sub/not.rg`, and then adds a row to the board.
fn with_changed_nand() -> Option<Sandbox> {
    let sandbox = repository()?;
    sandbox.write("sub/not.rg", example("not")).write("sub/nand.rg", nand_with("\"not.rg\""));
    commit(&sandbox, "first");
    sandbox.run(&["edit", "sub/nand.rg", "insert", "row", "1"]).exits(0);
    Some(sandbox)
}

/// What `with_changed_nand` did, when both sides have the right part.
const SAME: &str = "row 1 added; same circuit\n";

#[test]
fn log_does_not_follow_a_starter_into_another() {
    let Some(sandbox) = repository() else { return };
    for (line, file) in [
        ("relayc new and", "and.rg"),
        ("relayc new or", "or.rg"),
        ("cp or.rg copy.rg", "copy.rg"),
        ("rm and.rg && relayc new xor", "xor.rg"),
    ] {
        sandbox.shell(line).exits(0);
        commit(&sandbox, file);
        assert_eq!(subjects(&sandbox, file), [file]);
    }
    sandbox.shell("git show --name-status").says("and.rg\txor.rg");
}

#[test]
fn log_does_not_follow_a_renamed_board_into_the_last_holder_of_its_name() {
    let Some(sandbox) = repository() else { return };
    commit(sandbox.write("best.rg", example("and")), "other");
    sandbox.shell("rm best.rg").exits(0);
    commit(sandbox.write("xor.rg", example("xor")), "solve");
    sandbox.shell("git mv xor.rg best.rg").exits(0);
    commit(&sandbox, "move");
    assert_eq!(subjects(&sandbox, "best.rg"), ["move", "solve"]);
}

#[test]
fn log_shows_a_merge_and_measures_each_commit_against_its_parent() {
    let Some(sandbox) = repository() else { return };
    commit(sandbox.write("xor.rg", example("xor")), "solve");
    sandbox.shell("git checkout -qb other && relayc edit xor.rg insert row 1").exits(0);
    commit(&sandbox, "taller");
    sandbox.shell("git checkout -q - && relayc edit xor.rg insert column 1").exits(0);
    commit(&sandbox, "wider");
    sandbox.shell("git merge other").exits(1);
    sandbox.shell("git checkout --ours xor.rg && relayc edit xor.rg insert row 1").exits(0);
    commit(&sandbox, "merge");
    let mut lines = log(&sandbox, "xor.rg");
    lines[1..3].sort();
    let expected = [
        "pass 4×4 area 16 +4 merge",
        "pass 3×4 area 12 +3 taller",
        "pass 4×3 area 12 +3 wider",
        "pass 3×3 area 9 solve",
    ];
    assert_eq!(lines, expected);
}

#[test]
fn log_follows_a_board_that_one_branch_renamed_and_another_changed() {
    let Some(sandbox) = repository() else { return };
    commit(sandbox.write("xor.rg", example("xor")), "solve");
    sandbox.shell("git checkout -qb other && git mv xor.rg new.rg").exits(0);
    commit(&sandbox, "move");
    sandbox.shell("git checkout -q - && echo '// mine' >> xor.rg").exits(0);
    commit(&sandbox, "sign");
    sandbox.shell("git merge -m merge other").exits(0);
    let mut subjects = subjects(&sandbox, "new.rg");
    subjects[1..3].sort();
    assert_eq!(subjects, ["merge", "move", "sign", "solve"]);
}

#[test]
fn log_is_the_same_whatever_git_log_is_set_to_show() {
    let Some(sandbox) = repository() else { return };
    sandbox.write("xor.rg", example("xor")).run(&["log", "xor.rg"]).exits(2).says("does not know");
    commit(&sandbox, "résolu");
    sandbox.shell("git config log.showRoot false && git config color.ui always").exits(0);
    sandbox.shell("git config i18n.logOutputEncoding latin1").exits(0);
    assert_eq!(log(&sandbox, "xor.rg"), ["pass 3×3 area 9 résolu"]);
}

#[test]
fn log_reads_a_part_through_the_links_of_each_commit() {
    let Some(sandbox) = repository() else { return };
    sandbox.write("v1/not.rg", example("not")).write("v2/not.rg", wrong_not());
    sandbox.shell("mkdir lib && ln -s ../now/not.rg lib/not.rg").exits(0);
    for target in ["v1", "v2", "now"] {
        sandbox.shell(&format!("ln -sfn {target} now")).exits(0);
        let text = format!("// {target}\n{}", nand_with("\"lib/not.rg\""));
        commit(sandbox.write("nand.rg", text), target);
    }
    let expected = ["error now", "fail 2×2 area 4 v2", "pass 2×2 area 4 v1"];
    assert_eq!(log(&sandbox, "nand.rg"), expected);
}

#[test]
fn a_part_in_a_submodule_is_read_at_the_recorded_commit() {
    let (Some(sandbox), Some(library)) = (repository(), repository()) else { return };
    commit(library.write("not.rg", example("not")), "right");
    let add = format!("submodule add '{}' lib", library.path("").display());
    sandbox.shell(&format!("git -c protocol.file.allow=always {add}")).exits(0);
    commit(sandbox.write("nand.rg", nand_with("\"lib/not.rg\"")), "first");
    commit(library.write("not.rg", wrong_not()), "wrong");
    sandbox.shell("git -C lib pull -q && echo '// again' >> nand.rg").exits(0);
    sandbox.shell("git difftool -y nand.rg").exits(0).says("verdict pass → fail");
    commit(&sandbox, "second");
    let expected = ["fail 2×2 area 4 second", "pass 2×2 area 4 first"];
    assert_eq!(log(&sandbox, "nand.rg"), expected);
    sandbox.shell("git rm -q lib").exits(0);
    assert_eq!(log(&sandbox, "nand.rg"), expected);
}

#[test]
fn a_staged_board_is_compared_with_its_staged_parts() {
    let Some(sandbox) = with_changed_nand() else { return };
    sandbox.write("sub/not.rg", wrong_not());
    sandbox.shell("git diff sub/nand.rg").exits(0).says("verdict pass → fail");
    sandbox.shell("git add sub/nand.rg").exits(0);
    let commands = ["git diff --cached", "git difftool -y --cached", "git difftool -d --cached"];
    for command in commands {
        sandbox.shell(command).exits(0).says(SAME).says("new: its parts are as staged");
    }
    sandbox.shell("echo '// more' >> sub/nand.rg").exits(0);
    for command in commands {
        sandbox.shell(command).exits(0).says(SAME).never_says("its parts");
    }
    sandbox.shell("git diff sub/nand.rg").exits(0).says("verdict pass → fail");
}

#[test]
fn a_part_that_was_never_added_is_read_from_the_disk_with_a_note() {
    let Some(sandbox) = with_changed_nand() else { return };
    sandbox.shell("git add -A && git rm -q --cached sub/not.rg").exits(0);
    let ran = sandbox.shell("git diff --cached sub/nand.rg").exits(0);
    ran.says(SAME).says("new: its parts are from the disk");
}

#[test]
fn a_relative_diff_finds_the_parts() {
    let Some(sandbox) = with_changed_nand() else { return };
    let compare = |what: &str| {
        for command in [
            "cd sub && git diff --relative",
            "cd sub && git difftool -y --relative",
            "git diff --relative=sub",
        ] {
            let ran = sandbox.shell(&format!("{command} {what}")).exits(0);
            assert!(ran.says(SAME).stdout.starts_with("nand.rg\n"));
        }
    };
    compare("");
    commit(&sandbox, "second");
    sandbox.write("sub/not.rg", wrong_not()).write("sub/nand.rg", example("nand"));
    commit(sandbox.write("nand.rg", example("nand")), "third");
    compare("HEAD~2 HEAD~");
}

#[test]
fn a_diff_of_folders_shows_each_file_with_the_parts_of_its_side() {
    let Some(sandbox) = with_changed_nand() else { return };
    // The command as the first release wrote it, which repositories still hold.
    let tool = r#"relayc diff --path="$MERGED" -- "$LOCAL" "$REMOTE""#;
    sandbox.shell(&format!("git config difftool.relayc.cmd '{tool}'")).exits(0);
    for command in ["git difftool -d", "cd sub && git difftool -d --no-symlinks"] {
        sandbox.shell(command).exits(0).says("sub/nand.rg\n").says(SAME);
    }
    sandbox.write("and.rg", example("and")).shell("git add -A").exits(0);
    sandbox.write("sub/not.rg", wrong_not());
    let ran = sandbox.shell("git difftool -d HEAD").exits(0).says("added: 1×1").never_says(SAME);
    assert_eq!(ran.stdout.matches("verdict pass → fail").count(), 2, "{}", ran.stdout);
}

#[test]
fn init_leaves_the_difftool_that_git_would_take_from_the_merge_tool() {
    let Some(sandbox) = Some(sandbox()).filter(|sandbox| sandbox.has("git")) else { return };
    sandbox.shell("git config --global merge.tool mine").exits(0);
    sandbox.shell("git config --global mergetool.mine.cmd 'echo my tool'").exits(0);
    sandbox.run(&["init", "--git"]).exits(0);
    sandbox.write("xor.rg", example("xor")).write("notes", "").shell("git add -A").exits(0);
    sandbox.shell("git difftool -y --cached notes").exits(0).says("my tool");
    sandbox.shell("git difftool -d --cached").exits(0).says("my tool");
    sandbox.shell("git difftool -d --cached -t relayc").exits(0).says("added: 3×3");
}
