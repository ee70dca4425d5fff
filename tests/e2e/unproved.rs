//! The verdict `unproved` in every command, and the ways to ask for a sampled pass.

use relayc_tests::{Editor, Sandbox, Watching, example, repository};
use serde_json::json;

use crate::{sandbox, workspace};

/// A stage that never checks its output, so that every board is unproved at once.
const VACUOUS_STAGE: &str = r#"inputs = ["a", "clk"]
outputs = ["out"]
reference = "reference.rg"
stars.area = [4, 2]
behaviour = """
register r = r on rising clk
out = a when r
"""
"#;
const REASON: &str = "no allowed sequence of steps makes the stage check an output";
const SAMPLED_KEY: &str = "allow_sampled = true\n";

/// Returns a board of area 2 that passes `a` to `out`, on the stage at `stage_path`.
fn format_board(stage_path: &str) -> String {
    format!("stage \"{stage_path}\"\n\nboard\n    (a)---+---(out)\n\n  (clk)---+\nend\n")
}

/// Creates a workspace with the pack `pack`, whose stage `idle` opens with `stage_prefix`, and a
/// board `idle.rg` on that stage.
fn create_workspace(stage_prefix: &str) -> Sandbox {
    let sandbox = workspace(&[]);
    let manifest = r#"title = "Vacuous"
[[groups]]
title = "First"
stages = ["idle"]
[[groups]]
title = "Second"
stars = 1
stages = ["later"]
"#;
    let later_stage = "inputs = ['a']\noutputs = ['out']\nbehaviour = 'out = a'\n";
    sandbox
        .write("pack/pack.toml", manifest)
        .write("pack/idle.toml", format!("{stage_prefix}{VACUOUS_STAGE}"))
        .write("pack/later.toml", later_stage)
        .write("pack/reference.rg", format_board("./idle.toml"))
        .write("idle.rg", format_board("./pack/idle.toml"));
    sandbox
}

#[test]
fn check_reports_unproved_in_every_format() {
    let sandbox = create_workspace("");
    sandbox
        .run(&["check", "idle.rg"])
        .exits(1)
        .says(&format!("error[E0408]: no proof was found: {REASON}"))
        .says("tried without finding a failure: ")
        .says("`--allow-sampled`")
        .says("`allow_sampled = true`")
        .says("\nunproved idle.rg: ")
        .never_says("★");
    let short = sandbox.run(&["check", "--format", "short", "idle.rg"]).exits(1).stdout;
    let expected_line = format!("idle.rg:1:7: error: no proof was found: {REASON} [E0408]");
    assert_eq!(short.lines().next(), Some(&*expected_line));
    let report = sandbox.check("idle.rg");
    assert_eq!((&report["verdict"], &report["coverage"]), (&json!("unproved"), &json!(null)));
    assert_eq!(report.get("stars"), None);

    sandbox.write("not.rg", example("not"));
    let command_output = sandbox.run(&["check", "idle.rg", "not.rg"]);
    command_output.exits(1).says("\n1 of 2 boards pass, and 1 is unproved\n");
}

#[test]
fn netlist_error_marks_each_storing_statement_once() {
    let netlist = "stage register8\nregister r[8] = d on rising clk when st\n\
        register n[32] = (n + 1)[31:0] on rising clk\nq = if n == 0xffffffff then 0 else r\n";
    let command_output = sandbox().write("late.net", netlist).run(&["check", "late.net"]).exits(1);
    let report = command_output.says("unproved late.net").says("`relayc export aiger`").stdout;
    assert_eq!(report.matches("stores a value").count(), 1, "{report}");
}

#[test]
fn flags_give_sampled_pass_that_earns_no_progress() {
    let sandbox = create_workspace("");
    sandbox.write("not.rg", example("not"));
    for flag in ["--allow-sampled", "--quick"] {
        let command_output = sandbox.run(&["check", flag, "idle.rg"]).exits(0).never_says("E0408");
        command_output.says("pass idle.rg").says("sampled: ").says("this pass is not recorded");
        let report = sandbox.run(&["check", flag, "--json", "idle.rg"]).json_document();
        assert_eq!((&report["verdict"], &report["coverage"]), (&json!("pass"), &json!("sampled")));
    }
    let command_output = sandbox.run(&["check", "--allow-sampled", "idle.rg", "not.rg"]);
    command_output.exits(0).says("\n2 of 2 boards pass (1 sampled)\n");
    sandbox.run(&["status", "pack"]).says("0 of 2 stages cleared");
    sandbox.run(&["check", "--allow-sampled", "--require-proof", "idle.rg"]).exits(2);
}

#[test]
fn allow_sampled_flag_does_not_pass_failing_board() {
    let sandbox = sandbox();
    sandbox.write("wrong.rg", example("not").replace('!', "&"));
    sandbox.run(&["check", "--allow-sampled", "wrong.rg"]).exits(1).says("fail wrong.rg");
}

#[test]
fn stage_key_gives_sampled_pass_unless_proof_is_required() {
    let sandbox = create_workspace(SAMPLED_KEY);
    let command_output = sandbox.run(&["check", "idle.rg"]).exits(0);
    command_output.says("sampled: ").says("★★★").says("W0004").never_says("not recorded");
    let command_output = sandbox.run(&["check", "--require-proof", "idle.rg"]).exits(1);
    command_output
        .says("unproved idle.rg")
        .says("E0408")
        .never_says("W0004")
        .never_says("--allow-sampled");
    sandbox.run(&["status", "pack"]).says("1 of 2 stages cleared").never_says("unproved");
    sandbox.run(&["stages", "pack/idle"]).says("A board with no proof passes");
    sandbox.run(&["pack", "check", "pack"]).exits(0).says("the reference passes on a sample");
    sandbox.run(&["new", "pack"]).exits(0).says("later");
}

#[test]
fn unproved_board_earns_no_stars_and_opens_no_act() {
    let sandbox = create_workspace("");
    let command_output = sandbox.run(&["status", "pack"]).exits(0);
    let command_output =
        command_output.says("0 of 2 stages cleared, and 0 of").says("Second opens at 1 star");
    let command_output =
        command_output.says("Next: idle is unproved. `relayc check idle.rg` says why.");
    let row = command_output.stdout.lines().find(|line| line.contains("? idle")).unwrap();
    assert!(row.split_whitespace().eq(["?", "idle", "economy", "unproved", "idle.rg"]), "{row}");
    sandbox.run(&["new", "pack"]).exits(1).says("you have 0. idle is unproved.");
}

#[test]
fn pack_check_rejects_unproved_reference_and_formulas() {
    let sandbox = create_workspace("");
    sandbox.run(&["pack", "check", "pack"]).exits(1).says("its reference is unproved").says(REASON);
    let is_kept = |line: &&str| !line.starts_with("reference") && !line.starts_with("stars");
    let stage = String::from_iter(VACUOUS_STAGE.split_inclusive('\n').filter(is_kept));
    let command_output = sandbox.write("pack/idle.toml", stage).run(&["pack", "check", "pack"]);
    command_output.exits(1).says("the circuit made from its formulas is unproved");
}

#[test]
fn mark_separates_unproved_sampled_and_proved() {
    let sandbox = create_workspace("");
    sandbox
        .write("class/ada/idle.rg", format_board("idle.toml"))
        .write("class/ada/later.rg", "stage later\nboard\n  (a)---+---(out)\nend\n");
    let run_mark = |flags: &[&str]| sandbox.run(&[&["mark", "pack", "class/ada"], flags].concat());
    let get_row =
        |table: &str| table.lines().nth(1).unwrap().split_whitespace().collect::<String>();

    let table = run_mark(&[]).exits(0).says("? unproved").says("idle: E0408: no proof").stdout;
    assert_eq!(get_row(&table), "ada?1★11");
    run_mark(&["--csv"]).says("ada,idle,unproved,0,2,E0408");
    let student = run_mark(&["--json"]).json_document();
    assert_eq!((&student["passed"], &student["stars"]), (&json!(1), &json!(1)));
    assert_eq!(student["marks"][0]["verdict"], "unproved");
    assert_eq!(student["marks"][1]["coverage"], "proved");

    let table = run_mark(&["--allow-sampled"]).says("idle: sampled: this pass has no proof").stdout;
    assert_eq!(get_row(&table), "ada*3★1★24");
    run_mark(&["--allow-sampled", "--csv"]).says("ada,idle,pass,3,2,,sampled: ");
    sandbox.write("pack/idle.toml", format!("{SAMPLED_KEY}{VACUOUS_STAGE}"));
    assert_eq!(run_mark(&["--json"]).json_document()["marks"][0]["coverage"], "sampled");
}

#[test]
fn register_stores_unproved_board_only_with_flag() {
    let sandbox = create_workspace("");
    let command_output = sandbox.run(&["register", "idle.rg", "--name", "idle"]).exits(1);
    command_output.says("idle.rg is unproved, so it was not registered").says("--allow-sampled");
    assert!(!sandbox.path("parts/idle.rg").exists());
    sandbox.run(&["register", "idle.rg", "--name", "idle", "--allow-sampled"]).exits(0);
    assert!(sandbox.read("parts/idle.rg").contains("meta verdict \"sampled\""));
    sandbox.run(&["parts"]).says("sampled");
    sandbox.run(&["status", "pack"]).says("0 of 2 stages cleared");
}

#[test]
fn frozen_live_part_is_listed_as_unproved() {
    let sandbox = create_workspace("");
    sandbox.write("outer.rg", "board\n  .\nend\n");
    sandbox.run(&["edit", "outer.rg", "place", "idle.rg", "0,0"]).exits(0);
    sandbox.run(&["register", "outer.rg"]).exits(0).says("Froze idle.rg");
    sandbox.run(&["parts"]).says(&format!("unproved: no proof was found: {REASON}\n"));
}

#[test]
fn layout_commands_write_unproved_board_and_say_so() {
    let sandbox = create_workspace("");
    let command_output =
        sandbox.run(&["build", "pack/idle.toml", "--effort", "1", "-o", "built.rg"]);
    command_output.exits(0).says("unproved built.rg").says(REASON).never_says("pass built.rg");
    assert_eq!(sandbox.check("built.rg")["verdict"], "unproved");

    let command_output = sandbox.run(&["build", "pack/idle.toml", "--netlist", "-o", "built.net"]);
    command_output.exits(0).says(&format!("unproved: {REASON}")).never_says("sampled");
    assert_eq!(sandbox.check("built.net")["verdict"], "unproved");
    sandbox.run(&["build", "built.net", "--effort", "1"]).exits(0).says("unproved ");

    let command_output = sandbox.run(&["shrink", "idle.rg", "--effort", "1", "-o", "small.rg"]);
    command_output.exits(0).says("unproved small.rg");
    sandbox.run(&["edit", "idle.rg", "mirror"]).exits(0).says("still unproved");
}

#[test]
fn diff_and_log_name_unproved_verdict() {
    let sandbox = create_workspace("");
    let checked_stage = "inputs = ['a', 'clk']\noutputs = ['out']\nbehaviour = 'out = a'\n";
    sandbox.write("checked.toml", checked_stage).write("old.rg", format_board("./checked.toml"));
    sandbox.run(&["diff", "old.rg", "idle.rg"]).says("verdict pass → unproved");
    if !sandbox.has("git") {
        return;
    }
    let run_git = |args: &[&str]| {
        let identity = ["-c", "user.name=Ada", "-c", "user.email=ada@example.com"];
        assert!(
            sandbox.program("git").args(identity).args(args).output().unwrap().status.success()
        );
    };
    run_git(&["init"]);
    for (source, subject) in [("old.rg", "first"), ("idle.rg", "second")] {
        sandbox.write("logged.rg", sandbox.read(source));
        run_git(&["add", "."]);
        run_git(&["commit", "-m", subject]);
    }
    let log = sandbox.run(&["log", "logged.rg"]).exits(0).stdout;
    let rows = Vec::from_iter(log.lines().map(|line| &line[20..]));
    assert!(rows[0].starts_with("unproved ") && rows[1].starts_with("pass "), "{log}");
    assert_eq!(rows[0].find("area"), rows[1].find("area"), "{log}");
}

#[test]
fn watch_reports_unproved_and_accepts_flag() {
    let sandbox = create_workspace("");
    assert_eq!(Watching::new(&sandbox, "", "idle.rg").grading()["verdict"], "unproved");
    let command = sandbox.command(&["watch", "--json", "--allow-sampled", "idle.rg"]);
    assert_eq!(Watching::of(command).grading()["coverage"], "sampled");
}

#[cfg(unix)]
#[test]
fn play_shows_unproved_and_accepts_flag() {
    let sandbox = create_workspace("");
    let command = "relayc play idle.rg; relayc play idle.rg --allow-sampled";
    let Some(tmux) = relayc_tests::Tmux::new(&sandbox, command) else { return };
    tmux.shows("unproved idle.rg").shows("no proof was found");
    tmux.keys(&["q"]).shows("pass, sampled idle.rg");
}

#[test]
fn language_server_reports_unproved() {
    let sandbox = create_workspace("");
    let mut editor = Editor::new(&sandbox);
    editor.open("idle.rg", &sandbox.read("idle.rg"));
    let diagnostic = editor.diagnostic("idle.rg", "E0408");
    assert!(diagnostic["message"].as_str().unwrap().contains(REASON));
    let range =
        json!({ "start": { "line": 0, "character": 0 }, "end": { "line": 1, "character": 0 } });
    let params = json!({ "textDocument": { "uri": editor.uri("idle.rg") }, "range": range });
    let response = editor.request("textDocument/inlayHint", params);
    assert_eq!(response["result"][0]["label"], "unproved: 1×2, area 2, 0 relays");
}

/// Creates a workspace with a `register8` that was stored as `sampled`. Each grading of that part
/// uses up the whole budget.
fn create_sampled_workspace() -> Sandbox {
    let sandbox = sandbox();
    sandbox.copy(&repository("tests/fixtures/sampled"), ".");
    sandbox
}

#[test]
fn part_stored_as_sampled_opens_and_does_not_fail_workspace_check() {
    let sandbox = create_sampled_workspace();
    let original_contents = sandbox.contents();
    sandbox.run(&["parts"]).exits(0).says("sampled, smallest");
    let command_output =
        sandbox.run(&["check"]).exits(0).says("sampled parts/late.rg: no proof was found");
    let command_output =
        command_output.says("0 of 0 boards pass, leaving aside 1 stored as sampled");
    assert!(
        !command_output.stdout.contains("grading "),
        "progress belongs on stderr: {}",
        command_output.stdout
    );
    assert_eq!(sandbox.contents(), original_contents);

    sandbox.write("outer.rg", "board\n  .\nend\n");
    sandbox.run(&["edit", "outer.rg", "place", "late", "0,0"]).exits(0);
    assert_eq!(sandbox.check("outer.rg")["relays"], 246);
}

#[test]
fn stored_best_stays_and_sampled_part_earns_none() {
    let command_output = create_sampled_workspace().run(&["status"]).exits(0);
    let command_output =
        command_output.says("best 2200").never_says("best 2156").says("1 of 28 stages cleared");
    let row = command_output.stdout.lines().find(|line| line.contains("late.rg")).unwrap();
    assert!(row.split_whitespace().eq(["unproved", "parts/late.rg"]), "{row}");
}

#[test]
fn game_export_drafts_unproved_board_and_import_flags_it() {
    let source = create_sampled_workspace();
    let part = source.read("parts/late.rg");
    let live_lines = part.split_inclusive('\n').filter(|line| !line.starts_with("meta "));
    source.write("live.rg", String::from_iter(live_lines));
    let command_output = source.run(&["export", "game", "live.rg"]).exits(0);
    let save = command_output.says("0 components and 1 draft").json_document();
    assert_eq!(save["best"], json!({}));

    std::fs::remove_file(source.path("live.rg")).unwrap();
    std::fs::remove_file(source.path("progress.toml")).unwrap();
    let save = source.run(&["export", "game"]).says("1 component and 0 drafts").json_document();
    assert_eq!(save["best"], json!({}));
    let target = workspace(&[]);
    target.write("save.json", save.to_string());
    target.run(&["import", "save.json"]).exits(0).says("unproved: no proof was found");
    target.run(&["parts"]).says("unproved: no proof was found");
    target.run(&["status"]).says("? register8").says("0 of 28 stages cleared");
}
