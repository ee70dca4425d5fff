//! `relayc diff`, between two files.

use relayc_board::Size;
use relayc_tests::example;
use relayc_tests::random::Random;

use crate::sandbox;

fn diff(old: &str, new: &str) -> String {
    sandbox()
        .write("old.rg", old)
        .write("new.rg", new)
        .run(&["diff", "old.rg", "new.rg"])
        .exits(0)
        .stdout
}

fn edited(text: &str, edit: &str) -> String {
    let args: Vec<&str> =
        ["edit", "b.rg", "--dry-run"].into_iter().chain(edit.split(' ')).collect();
    sandbox().write("b.rg", text).run(&args).exits(0).stdout
}

#[test]
fn each_kind_of_change_is_named_and_marked() {
    let xor = example("xor");
    let shown = [
        diff(&edited(&xor, "insert column 2"), &xor),
        diff(&xor, &edited(&xor, "rotate")),
        diff(&xor, &xor.replacen("!^", "&^", 1)),
        diff(&xor, &format!("// a note\n{}", xor.replace('\n', "\r\n"))),
        diff(&xor, &xor.replace("<!", "<%")),
        diff(&example("and"), &example("not")),
    ];
    insta::assert_snapshot!(shown.concat());
}

#[cfg(unix)]
#[test]
fn the_steps_that_it_gives_tell_the_two_apart() {
    let sandbox = sandbox();
    let board = example("register-bit");
    for (at, _) in board.match_indices("&") {
        sandbox
            .write("old.rg", &board)
            .write("new.rg", format!("{}!{}", &board[..at], &board[at + 1..]));
        let shown = sandbox.run(&["diff", "old.rg", "new.rg"]).says("behaviour changed").stdout;
        let replay = shown.lines().find_map(|line| line.strip_prefix("replay: ")).unwrap();
        assert_ne!(
            sandbox.shell(replay).stdout,
            sandbox.shell(&replay.replace("new", "old")).stdout
        );
    }
}

#[test]
fn a_large_board_is_cropped_to_the_change() {
    let project = Random::new(3).project(Size::new(100, 100), 0);
    let old = &project.files[0].1;
    let at = old.len() / 2 + old[old.len() / 2..].find('&').unwrap();
    let shown = diff(old, &format!("{}!{}", &old[..at], &old[at + 1..]));
    let picture: Vec<&str> = shown.lines().filter(|line| line.contains('│')).collect();
    assert!(
        picture.len() < 20 && picture.iter().all(|line| line.chars().count() <= 100),
        "{shown}"
    );
    assert_eq!(shown.matches('*').count(), 2, "{shown}");
}
