//! Boards with state are proved or refuted, and ABC agrees.

use relayc_tests::{Sandbox, example, files_in, repository};

use crate::sandbox;

fn cases() -> Sandbox {
    let sandbox = sandbox();
    sandbox.copy(&repository("tests/fixtures/proof"), ".");
    sandbox
}

#[test]
fn every_example_is_proved() {
    let boards = [files_in("examples", "rg"), files_in("examples/chair", "rg")].concat();
    let boards: Vec<&str> = boards.iter().map(|path| path.to_str().unwrap()).collect();
    let ran = sandbox().run(&[&["check", "--require-proof"], &boards[..]].concat());
    ran.exits(0).says("29 of 29").never_says("sampled");
}

#[test]
fn what_build_makes_for_a_stage_with_state_is_proved() {
    for stage in ["register8", "counter8", "ram4"] {
        sandbox().run(&["build", stage, "--effort", "1"]).exits(0).says("proved: ");
    }
}

#[cfg(unix)]
#[test]
fn a_rare_fault_is_found_and_its_steps_replay() {
    let sandbox = cases();
    for (name, error, last) in [
        ("one-pair", "`q` is 61, expected 60", r#""q":61"#),
        ("one-instruction", "`w` is 1, expected 0", r#""w":1"#),
        ("forgets", "`q` is 0, expected", r#""q":0"#),
        ("cnt16", "`hi` is 0, expected 4", r#""hi":0"#),
        ("rareallow", "`o` is 0, expected", r#""o":0"#),
        ("deep", "`o` is 0, expected 1", r#""o":0"#),
    ] {
        let ran = sandbox.run(&["check", &format!("{name}.rg")]).exits(1).says(error);
        let replay = ran.stdout.lines().find_map(|line| line.split_once("replay: ")).unwrap().1;
        assert!(replay.len() < 250, "{replay}");
        let replayed = sandbox.shell(&format!("{replay} --json")).exits(0).stdout;
        assert!(replayed.lines().last().unwrap().contains(last), "{name}");
    }
    sandbox.run(&["check", "cnt16.rg"]).says(" times (clk=");
}

#[test]
fn check_and_sim_agree_about_the_budget_of_work() {
    let sandbox = cases();
    sandbox.run(&["sim", "many-readers.rg", "a=1"]).exits(1).says("E0404");
    sandbox.run(&["check", "many-readers.rg"]).exits(1).says("E0404");
}

#[test]
fn shrink_keeps_a_board_right_in_a_case_that_no_sample_reaches() {
    let sandbox = cases();
    let shrink = ["shrink", "shrinks-wrong.rg", "--effort", "1", "-o", "small.rg"];
    sandbox.run(&shrink).exits(0).says("proved: ");
    let step: String = (0..30).map(|input| format!("i{input}=1 ")).collect();
    sandbox.run(&["sim", "small.rg", &step]).exits(0).says("│ 0 1");
}

#[test]
fn boards_that_encode_state_otherwise_than_their_stage_are_proved() {
    for directory in ["textbook", "wide"] {
        let netlists = files_in(&format!("tests/fixtures/proof/{directory}"), "net");
        let paths: Vec<&str> = netlists.iter().map(|path| path.to_str().unwrap()).collect();
        let summary = format!("{0} of {0} boards pass", paths.len());
        sandbox()
            .run(&[&["check"], &paths[..]].concat())
            .exits(0)
            .says(&summary)
            .never_says("sampled");
    }
}

#[test]
fn textbook_design_is_still_proved_once_it_is_laid_out() {
    let sandbox = cases();
    sandbox.run(&["build", "textbook/johnson6.net", "--effort", "1", "-o", "johnson.rg"]).exits(0);
    sandbox.run(&["check", "johnson.rg"]).exits(0).says("proved: ").says("PDR");
}

#[test]
fn outputs_count_only_after_reset() {
    let sandbox = cases();
    sandbox.run(&["check", "detector.net"]).exits(0).says("proved: ");
    let (stage, netlist) = (sandbox.read("detector.toml"), sandbox.read("detector.net"));
    sandbox.write("no-reset.net", netlist.replace("s1 = not rst and", "s1 ="));
    sandbox.run(&["check", "no-reset.net"]).exits(1).says("E0405").says("rst=1");
    sandbox.write("detector.toml", stage.replace("reset = \"rst\"", ""));
    sandbox.run(&["check", "detector.net"]).exits(1).says("E0405");
}

#[test]
fn inputs_may_change_with_an_edge_on_which_nothing_loads() {
    let sandbox = cases();
    sandbox
        .run(&["check", "falling-edge.net"])
        .exits(1)
        .says("`q` is 1, expected 0")
        .says("clk=1 d=1");
    sandbox
        .run(&["build", "falling-build.toml", "--effort", "1", "-o", "built.rg"])
        .exits(0)
        .says("proved: ");
    let replay = sandbox.run(&["sim", "built.rg", "a=0 clk=0", "a=1 clk=1", "--json"]).exits(0);
    assert_eq!(replay.json()[1]["outputs"]["y"], 0);
}

#[test]
fn glitch_fails_a_world_and_distinguishes_two_boards() {
    let sandbox = cases();
    sandbox
        .run(&["check", "cart-glitch.net"])
        .exits(1)
        .says("E0407")
        .says("`drive` changes")
        .says(" --ticks");
    let diff = sandbox.run(&["diff", "steady-ok.rg", "steady-glitch.rg"]);
    diff.says("with a glitch").says(" --ticks").never_says("same behaviour");
}

#[test]
fn faults_with_a_rare_trigger_are_found() {
    let sandbox = cases();
    let report = sandbox.run(&["check", "late-short.net"]).exits(1).says("E0401");
    assert!(report.stdout.contains(&format!("k={}", 0x9E37_79B1_u32)), "{}", report.stdout);
    sandbox.run(&["check", "multiplier.net"]).exits(1).says("a=40503 b=31153");
}

#[cfg(unix)]
#[test]
fn late_faults_fail_with_a_short_replay() {
    let sandbox = cases();
    for (name, error, min_repeat_count) in [
        ("timer.rg", "`t` is 0, expected 1", 49_990),
        ("hours.net", "`h` is 24, expected 0", 86_390),
        ("late/priority.net", "`done` is 1, expected 0", 49_990),
        ("rare-duty.net", "E0405", 100),
        ("late/calendar.net", "`d` is 28, expected 0", 870_000),
        ("late/million-en.net", "`q` is 1000000, expected 0", 999_990),
    ] {
        let report = sandbox.run(&["check", name]).exits(1).says(error).stdout;
        let replay = report.lines().find_map(|line| line.split_once("replay: ")).unwrap().1;
        let counts = replay.split("repeat ").skip(1).map(|rest| rest.split_once(':').unwrap().0);
        let repeat_count: u32 = counts.map(|count| count.parse::<u32>().unwrap()).sum();
        assert!(replay.len() < 200 && repeat_count >= min_repeat_count, "{replay}");
        if name == "hours.net" {
            let table = sandbox.shell(replay).exits(0).stdout;
            assert!(table.lines().last().unwrap().contains("24"), "{table}");
        }
    }
}

#[test]
fn unproved_board_has_its_unmatched_state_marked() {
    let sandbox = sandbox();
    let netlist = "stage register8\nregister r[8] = d on rising clk when st\n\
        register n[32] = (n + 1)[31:0] on rising clk\nq = if n == 0xffffffff then 0 else r\n";
    let build = ["build", "odd.net", "--effort", "1", "-o", "odd.rg"];
    sandbox.write("odd.net", netlist).run(&build).exits(0).says("unproved odd.rg");
    sandbox.run(&["check", "odd.rg"]).exits(1).says("E0408").says("stores a value");
    sandbox.write("plain.rg", example("register8"));
    sandbox.run(&["diff", "plain.rg", "odd.rg"]).says("no difference found in");
}

#[test]
fn diff_proves_two_wrong_boards_alike_or_tells_them_apart() {
    let sandbox = cases();
    sandbox.write("right.rg", example("register8"));
    sandbox.run(&["diff", "right.rg", "one-pair.rg"]).says("q=60 → q=61");
    for (name, sum) in [("a", "x + y + 1"), ("b", "1 + y + x")] {
        let netlist = format!("input x[8]\ninput y[8]\noutput s[8]\ns = ({sum})[7:0]\n");
        let build = ["build", "sum.net", "--effort", "1", "-o", &format!("{name}.rg")];
        sandbox.write("sum.net", netlist).run(&build).exits(0);
    }
    sandbox.run(&["diff", "a.rg", "b.rg"]).says("with the same behaviour, proved");
}

#[test]
fn steps_can_be_repeated() {
    let sandbox = sandbox();
    sandbox.write("c.rg", example("counter8"));
    let ran =
        sandbox.run(&["sim", "c.rg", "clk=0", "Repeat 300: clk=1; clk=0;", "--json"]).exits(0);
    assert_eq!(ran.stdout.lines().count(), 601);
    assert!(ran.stdout.lines().last().unwrap().contains(r#""out":44"#));
    sandbox.run(&["sim", "c.rg", "repeat 0: clk=1"]).exits(2).says("a count from 1 to 100,000,000");
    sandbox.run(&["sim", "c.rg", "repeat 2: clk=1; ckl=0"]).exits(2).says("no input `ckl`");
}

#[test]
fn build_names_the_glitch_in_a_stages_own_formulas() {
    let stage = "inputs = ['a', 'b', 'c']\noutputs = ['out']\nsteady = ['out']\n\
                 behaviour = 'out = a xor b xor c'\n";
    let ran = sandbox().write("parity.toml", stage).run(&["build", "parity.toml", "--effort", "1"]);
    ran.says("E0407").says("`out` changes").says("does not aim for steady outputs");
}

#[test]
fn abc_agrees_on_small_boards_that_are_right_and_wrong() {
    let sandbox = sandbox();
    if !sandbox.has("berkeley-abc") {
        return;
    }
    sandbox
        .copy(&repository("tests/fixtures/errors"), ".")
        .copy(&repository("tests/fixtures/proof"), ".");
    let fixtures =
        ["E0401", "E0401-glitch", "E0402", "E0402-after-steps", "E0405-state", "E0407", "one-pair"];
    let mut names: Vec<String> = fixtures.map(|name| format!("{name}.rg")).into();
    for stage in ["xor", "sr-latch", "d-latch", "dff", "register-bit", "register8"] {
        // The board itself, and then with each of its first relays turned into the other kind.
        let text = example(stage);
        let relays = text.match_indices(['&', '!']).take(6);
        let turned = |(at, mark)| {
            [&text[..at], if mark == "&" { "!" } else { "&" }, &text[at + 1..]].concat()
        };
        for (number, board) in [text.clone()].into_iter().chain(relays.map(turned)).enumerate() {
            names.push(format!("{stage}-{number}.rg"));
            sandbox.write(names.last().unwrap(), board);
        }
    }
    let mut counts = [0; 2];
    for name in &names {
        let is_right = sandbox.run(&["check", "--require-proof", name]).exit == 0;
        sandbox.run(&["export", "aiger", name, "-o", "miter.aig", "--force"]).exits(0);
        let abc = sandbox.program("berkeley-abc").args(["-c", "read miter.aig; pdr"]).output();
        let said = String::from_utf8(abc.unwrap().stdout).unwrap();
        let verdict = if is_right { "Property proved" } else { "was asserted in frame" };
        assert!(said.contains(verdict), "{name}: {said}");
        counts[usize::from(is_right)] += 1;
    }
    assert!(counts[0] >= 20 && counts[1] >= 6, "{counts:?}");
}

#[test]
fn aiger_has_a_text_form_and_needs_a_stage() {
    let sandbox = sandbox();
    sandbox
        .write("not.rg", example("not"))
        .run(&["export", "aiger", "not.rg", "-o", "not.aag"])
        .exits(0);
    assert!(
        sandbox.read("not.aag").starts_with("aag ")
            && sandbox.read("not.aag").ends_with("i0 a\no0 wrong\n")
    );
    sandbox.write("bare.rg", example("not").replace("stage not", "input a\noutput out"));
    sandbox.run(&["export", "aiger", "bare.rg"]).exits(1).says("no stage");
}
