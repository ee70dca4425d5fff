//! The editor in `relayc play`, through a terminal.
#![cfg(unix)]

use relayc_tests::{Sandbox, Tmux, example, repository};

use crate::{sandbox, workspace};

/// Types each character as a key. A space is the space bar.
fn types<'a>(tmux: &'a Tmux<'a>, keys: &str) -> &'a Tmux<'a> {
    tmux.send(&["send-keys", "-l", "--", keys]);
    tmux
}

fn edit<'a>(sandbox: &'a Sandbox, board: &str) -> Option<Tmux<'a>> {
    let tmux = Tmux::new(sandbox.write("b.rg", board), "relayc play b.rg --edit")?;
    tmux.shows("at 0,0");
    Some(tmux)
}

#[test]
fn a_stage_is_started_solved_shrunk_and_registered_by_keys_alone() {
    let sandbox = workspace(&[]);
    let Some(tmux) = Tmux::new(&sandbox, "relayc play not") else { return };
    tmux.shows("fail not.rg 3×3, area 9, par 2");
    types(&tmux, "1 l!").shows("at 1,0").shows("Space places !");
    types(&tmux, " w ll ").shows("not.rg*");
    types(&tmux, "u").shows("3×3");
    types(&tmux, ":connect a 1,0.coil out 1,0.out\r").shows("pass not.rg*");
    types(&tmux, "Z").shows("each marked line could go");
    types(&tmux, ":pin a south 1\rZZ").shows("area 2");
    assert_eq!(sandbox.check("not.rg")["verdict"], "fail");
    types(&tmux, "A").shows("registered as not-2x1").shows("pass not.rg 2×1");
    assert_eq!(sandbox.check("not.rg")["area"], 2);
}

#[test]
fn the_mouse_places_draws_and_drags_with_wires_following() {
    let sandbox = sandbox();
    let empty = "stage and\nboard\n  (a)   .   .   .   (out)\n\n  (b)   .   .   .\nend\n";
    let Some(tmux) = edit(&sandbox, empty) else { return };
    tmux.click("& !")
        .shows("Space places &")
        .click("·   ·   (out)")
        .click("w wire")
        .shows("Space to begin");
    tmux.drag("(a)", 10, 0).shows("(a)───").drag("(out)", -8, 0).shows("┄┄┄(out)");
    tmux.drag("(b)", 10, -2).shows("pass b.rg*").click("v select").shows("moves a piece");
    tmux.drag("&▷", 0, 6).shows("3×4").shows("pass b.rg*").click("(a)").shows("━━━");
    tmux.click("write u").shows("written");
    assert_eq!(sandbox.check("b.rg")["area"], 12);
}

#[test]
fn an_adder_is_built_from_the_palette_with_the_lanes_tool() {
    let sandbox = workspace(&[]);
    sandbox
        .copy(&repository("examples/from-parts"), "gates")
        .run(&["register", "gates/full-adder.rg"])
        .exits(0);
    let Some(tmux) = Tmux::new(&sandbox, "relayc play add8") else { return };
    types(tmux.shows("at 0,0"), "afull").shows("★ smallest");
    types(&tmux, "\rfLj jjjjj ......").shows("18×40");
    types(&tmux, "s:place split 0,8\r:place split 0,24\r:place split 22,16 mirror\r");
    types(&tmux, ":connect a 0,8.bus b 0,24.bus s 22,16.bus ci FUL.0.ci co FUL.7.co\r");
    // From the last adder's corner to the first one's `co`, and on to the second one's `ci`.
    types(&tmux, "CKKKKllllll").shows("FUL.0.co");
    types(&tmux, " jj").shows("FUL.1.ci");
    types(&tmux, " :connect a.0-7 FUL.a b.0-7 FUL.b s.0-7 FUL.s\r").shows("pass add8.rg*");
}

#[test]
fn when_the_file_and_the_editor_both_change_neither_is_lost() {
    let sandbox = sandbox();
    let Some(tmux) = edit(&sandbox, &example("xor")) else { return };
    types(&tmux, "jo").shows("b.rg* 3×4");
    sandbox.write("b.rg", example("and"));
    tmux.shows("b.unsaved.rg").shows("b.rg 1×1");
    assert_eq!(sandbox.check("b.unsaved.rg")["area"], 12);
    types(&tmux, "u").shows("b.rg* 3×4");
    types(&tmux, "o").shows("3×5").keys(&["C-c"]).shows("changes are in b.unsaved-2.rg");
    assert_eq!(
        (sandbox.read("b.rg"), sandbox.check("b.unsaved-2.rg")["area"].clone()),
        (example("and"), 15.into())
    );
}

#[test]
fn a_width_mismatch_can_be_mended_and_quitting_asks_first() {
    let sandbox = sandbox();
    let Some(tmux) = edit(&sandbox, "input a[8]\noutput q\nboard\n  (a)===#===(q)\nend\n") else {
        return;
    };
    types(tmux.shows("bus"), "d").shows("b.rg*");
    types(&tmux, "q").shows("not in the file yet");
    types(&tmux, "q").until("the shell", |screen| !screen.contains("v select"));
    assert_eq!(sandbox.contents().len(), 1);
}

#[test]
fn a_puzzle_refuses_what_it_forbids() {
    let sandbox = sandbox();
    let starter = sandbox.run(&["new", "learn/both", "-o", "-"]).exits(0).stdout;
    let Some(tmux) = edit(&sandbox, &starter) else { return };
    types(&tmux, "d").shows("in this puzzle, only the slots may change");
    types(&tmux, "l& l ").shows("pass b.rg*");
}
