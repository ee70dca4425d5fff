//! `relayc play`, through a terminal.
#![cfg(unix)]

use std::time::Duration;

use relayc_tests::{Sandbox, Tmux, boards, example, repository};

use crate::sandbox;

fn play<'a>(sandbox: &'a Sandbox, board: &str) -> Option<Tmux<'a>> {
    let tmux = Tmux::new(sandbox.write("b.rg", board), "relayc play b.rg")?;
    tmux.shows("settled");
    Some(tmux)
}

#[test]
fn keys_and_clicks_toggle_inputs_and_a_save_keeps_them() {
    let sandbox = sandbox();
    let Some(tmux) = play(&sandbox, &example("xor")) else { return };
    tmux.shows("pass b.rg").keys(&["1"]).shows("out   1").shows("━━━");
    tmux.click("(b)").shows("out   0");
    sandbox.write("b.rg", example("and"));
    tmux.shows("1×1").shows("out   1");
    sandbox.write("b.rg", "stage nut\n");
    tmux.shows("the last save is not shown").shows("1×1");
}

#[test]
fn time_can_be_taken_a_tick_at_a_time_in_both_directions() {
    let sandbox = sandbox();
    let Some(tmux) = play(&sandbox, &example("not")) else { return };
    tmux.keys(&["p", "1", "."]).shows("step 2, tick 1: moving, paused").shows("out   1");
    tmux.keys(&["."]).shows("tick 2").shows("out   0 (Z)");
    tmux.keys(&[","]).shows("tick 1").shows("out   1").keys(&["s"]).shows("settled");
}

#[test]
fn a_bus_is_typed_and_bumped_and_the_clock_is_pulsed() {
    let sandbox = sandbox();
    let Some(tmux) = play(&sandbox, &example("register8")) else { return };
    tmux.keys(&["x", "x", "1", "41", "Enter", "+", "2", "w", "c"]).shows("q    42 0x2a");
    tmux.shows("▁▀");
}

#[test]
fn a_part_can_be_opened_and_a_net_pointed_at() {
    let sandbox = sandbox();
    sandbox.write("not.rg", example("not"));
    let Some(tmux) = play(&sandbox, &boards::nand_with("\"./not.rg\"")) else { return };
    tmux.click("N  ]").shows("b.rg › N").keys(&["Down"]).shows("gives 1");
    tmux.keys(&["BSpace"]).shows("b.rg 2×2");
}

#[test]
fn one_key_loads_the_counterexample() {
    let sandbox = sandbox();
    let shorted = "stage or\nboard\n      (out)\n        |\n  (a)---+---(b)\nend\n";
    let Some(tmux) = play(&sandbox, shorted) else { return };
    tmux.shows("Press e").keys(&["e"]).shows("tick 1: short").shows("╳╳╳╳");
}

#[test]
fn a_program_runs_to_its_halt() {
    let sandbox = sandbox();
    sandbox.copy(&repository("examples"), ".");
    let command = "relayc play cpu8.rg --program programs/multiply.asm";
    let Some(tmux) = Tmux::new(&sandbox, command) else { return };
    tmux.shows("moving").keys(&["z", "s"]).shows("halted").shows("cycle 186").shows(" 143 ");
}

#[test]
fn idle_it_draws_nothing_and_it_follows_a_resize() {
    let sandbox = sandbox();
    let Some(tmux) = play(&sandbox, &example("xor")) else { return };
    let copy = format!("cat >> '{}'", sandbox.write("drawn", "").path("drawn").display());
    tmux.shows("pass b.rg").send(&["pipe-pane", &copy]);
    std::thread::sleep(Duration::from_millis(500));
    assert_eq!(sandbox.read("drawn"), "");
    tmux.send(&["resize-window", "-x", "30", "-y", "8"]);
    tmux.shows("needs 40×10").send(&["resize-window", "-x", "120", "-y", "40"]);
    tmux.shows("(out)").until("a copy of the drawing", |_| !sandbox.read("drawn").is_empty());
}

#[test]
fn every_way_out_restores_the_terminal() {
    let command = "stty -g > before; sh -c 'echo $$ > pid; exec relayc play b.rg'; \
                   stty -g | cmp - before && echo \"restored $?\"";
    for way in ["q", "C-c", "TERM", "HUP"] {
        let sandbox = sandbox();
        let Some(tmux) = Tmux::new(sandbox.write("b.rg", example("not")), command) else { return };
        let modes =
            || tmux.send(&["display", "-p", "#{alternate_on}#{mouse_any_flag}#{cursor_flag}"]);
        tmux.shows("settled");
        assert_eq!(modes(), "110\n");
        match way {
            "q" | "C-c" => _ = tmux.keys(&[way]),
            signal => _ = sandbox.shell(&format!("kill -{signal} $(cat pid)")).exits(0),
        }
        tmux.shows("restored 0");
        assert_eq!(modes(), "001\n", "{way}");
    }
}

#[test]
fn with_no_terminal_it_says_what_to_use() {
    sandbox().write("b.rg", example("not")).run(&["play", "b.rg"]).exits(2).says("sim --show");
}
