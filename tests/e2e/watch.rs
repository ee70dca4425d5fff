//! `relayc watch`. Each save has its own area, so a grading too many or too few shows in the next.

use std::fs;

use relayc_tests::{Sandbox, Watching, example};

use crate::sandbox;

/// A NOT gate that is `area` cells long.
fn not(area: usize) -> String {
    example("not").replace("---1", &format!("{}---1", "----".repeat(area - 2)))
}

fn watching(sandbox: &Sandbox, folder: &str, file: &str) -> Watching {
    let watching = Watching::new(sandbox, folder, file);
    assert_eq!(watching.grading()["verdict"], "pass");
    watching
}

#[test]
fn each_way_of_saving_is_graded_once() {
    let sandbox = sandbox();
    let rename = |from, to| fs::rename(sandbox.path(from), sandbox.path(to)).unwrap();
    let watch = watching(sandbox.write("b.rg", not(2)), ".", "b.rg");

    sandbox.write("b.rg", not(3));
    assert_eq!(watch.grading()["area"], 3);

    sandbox.write("b.tmp", not(4));
    rename("b.tmp", "b.rg");
    assert_eq!(watch.grading()["area"], 4);

    rename("b.rg", "b.rg~");
    sandbox.write("b.rg", not(5));
    fs::remove_file(sandbox.path("b.rg~")).unwrap();
    assert_eq!(watch.grading()["area"], 5);

    sandbox.write("b.rg", not(5)).write("other.rg", not(9)).write("b.rg", not(6));
    assert_eq!(watch.grading(), sandbox.check("b.rg"));
}

#[test]
fn parts_and_the_stage_file_count_even_while_they_are_missing() {
    let sandbox = sandbox();
    let board = "stage \"s.toml\"\npart N = \"lib/deep/n.rg\"\nboard\n\
        \x20     (a)\n       |\n(out)-[N    ]\nend";
    let stage =
        |formula| format!("inputs = [\"a\"]\noutputs = [\"out\"]\nbehaviour = \"out = {formula}\"");
    sandbox.write("b.rg", board).write("s.toml", stage("not a"));
    let watch = Watching::new(&sandbox, ".", "b.rg");
    assert_eq!(watch.grading()["diagnostics"][0]["code"], "E0003");

    sandbox.write("lib/deep/n.rg", not(2));
    assert_eq!(watch.grading()["verdict"], "pass");
    sandbox.write("s.toml", stage("a"));
    assert_eq!(watch.grading()["verdict"], "fail");
    sandbox.write("lib/deep/n.rg", not(2).replace('!', "&"));
    assert_eq!(watch.grading()["verdict"], "pass");
}

#[test]
fn it_outlives_its_file_and_its_folder() {
    let sandbox = sandbox();
    let watch = watching(sandbox.write("work/b.rg", not(2)), "work", "b.rg");

    fs::remove_dir_all(sandbox.path("work")).unwrap();
    assert_eq!(watch.grading()["diagnostics"][0]["code"], "E0003");
    sandbox.write("work/b.rg", not(3));
    assert_eq!(watch.grading()["area"], 3);

    sandbox.write("next/b.rg", not(4));
    fs::rename(sandbox.path("work"), sandbox.path("old")).unwrap();
    fs::rename(sandbox.path("next"), sandbox.path("work")).unwrap();
    assert_eq!(watch.grading()["area"], 4);
    sandbox.write("work/b.rg", not(5));
    assert_eq!(watch.grading()["area"], 5);
}

#[cfg(unix)]
#[test]
fn it_follows_a_link_and_sees_it_change() {
    let sandbox = sandbox();
    sandbox.write("one/b.rg", not(2)).write("two/b.rg", not(4)).shell("ln -s one/b.rg b.rg");
    let watch = watching(&sandbox, ".", "b.rg");
    sandbox.write("one/b.rg", not(3));
    assert_eq!(watch.grading()["area"], 3);
    sandbox.shell("ln -sf two/b.rg b.rg");
    assert_eq!(watch.grading()["area"], 4);
}

#[test]
fn after_a_burst_of_saves_it_ends_on_the_last() {
    let sandbox = sandbox();
    let watch = watching(sandbox.write("b.rg", not(2)), ".", "b.rg");
    for save in 0..1000 {
        sandbox.write("b.rg", not(2 + save % 5));
    }
    sandbox.write("b.rg", not(10));
    while watch.grading()["area"] != 10 {}
    sandbox.write("b.rg", not(11));
    assert_eq!(watch.grading()["area"], 11);
}

/// Gives a board a second name in another folder. A save by that name raises no event in the first.
fn with_silent_saves(sandbox: &Sandbox) -> &Sandbox {
    sandbox.write("work/b.rg", not(2)).write("far/other", "");
    fs::hard_link(sandbox.path("work/b.rg"), sandbox.path("far/b.rg")).unwrap();
    sandbox
}

#[test]
fn polling_sees_a_save_that_raises_no_event() {
    let sandbox = sandbox();
    let command = with_silent_saves(&sandbox).command(&["watch", "--json", "--poll", "work/b.rg"]);
    let watch = Watching::of(command);
    assert_eq!(watch.grading()["verdict"], "pass");
    sandbox.write("far/b.rg", not(2).replace('!', "&"));
    assert_eq!(watch.grading()["verdict"], "fail");
    fs::remove_file(sandbox.path("work/b.rg")).unwrap();
    assert_eq!(watch.grading()["diagnostics"][0]["code"], "E0003");
    sandbox.write("work/b.rg", not(3));
    assert_eq!(watch.grading()["area"], 3);
}

#[cfg(unix)]
#[test]
fn play_polls_too() {
    let sandbox = sandbox();
    let command = "relayc play --poll work/b.rg";
    let Some(tmux) = relayc_tests::Tmux::new(with_silent_saves(&sandbox), command) else { return };
    tmux.shows("2×1");
    sandbox.write("far/b.rg", not(3));
    tmux.shows("3×1");
}

#[cfg(target_os = "linux")]
#[test]
fn it_polls_when_watches_cannot_be_set() {
    let sandbox = sandbox();
    // With one descriptor to spare, a file can be read but no notifier made.
    let mut runners = vec![vec!["sh", "-c", r#"ulimit -n 4 && exec "$@""#, "sh"]];
    // In a user namespace of its own, a process can be allowed no watches.
    let script = r#"echo 0 >/proc/sys/user/max_inotify_watches && exec "$@""#;
    let unwatched = vec!["unshare", "-Ur", "sh", "-c", script, "sh"];
    let trial = sandbox.program("env").args(&unwatched).arg("true").output();
    if trial.is_ok_and(|ran| ran.status.success()) {
        runners.push(unwatched);
    } else {
        let skipped = b"skipped: half of this test needs user namespaces\n";
        std::io::Write::write_all(&mut std::io::stderr(), skipped).unwrap();
    }
    for runner in runners {
        let mut command = sandbox.write("b.rg", not(2)).program("env");
        command.args(runner).arg(sandbox.command(&[]).get_program());
        command.args(["watch", "--json", "b.rg"]);
        let watch = Watching::of(command);
        assert_eq!(watch.grading()["area"], 2);
        sandbox.write("b.rg", not(3));
        assert_eq!(watch.grading()["area"], 3);
    }
}

#[cfg(unix)]
#[test]
fn a_resize_lays_the_same_grading_out_again() {
    let sandbox = sandbox();
    sandbox.write("b.rg", not(2).replace('!', "&"));
    let Some(tmux) = relayc_tests::Tmux::new(&sandbox, "relayc watch b.rg") else { return };
    let cut = "`relayc check` shows the rest";
    let whole = tmux.shows("grading 1").screen();
    assert!(!whole.contains(cut), "{whole}");
    tmux.send(&["resize-window", "-y", "6"]);
    tmux.shows(cut).shows("fail").shows("grading 1");
    // The last two lines wrap here, and must not push the verdict off the top.
    tmux.send(&["resize-window", "-x", "28", "-y", "9"]);
    tmux.until("verdict", |screen| screen.starts_with("fail") && screen.contains("grading 1"));
    tmux.send(&["resize-window", "-x", "80", "-y", "24"]);
    tmux.until("first screen", |screen| screen == whole);
}
