//! Each fixture in `fixtures/errors` is named for its code, and has a snapshot of its report.

use std::collections::BTreeSet;

use relayc_tests::{Ran, Sandbox, boards, files_in, repository};

use crate::sandbox;

/// Fixtures that are too large to keep.
fn generated(sandbox: &Sandbox) -> [&'static str; 5] {
    boards::nest(sandbox, 65);
    let parts: String = (0..10_001).map(|index| format!("input a{index}\n")).collect();
    sandbox
        .write("E0002.rg", "/".repeat((8 << 20) + 1))
        .write("E0007.rg", sandbox.read("65.rg"))
        .write("E0107.rg", parts)
        .write("E0806.asm", "A = 200\n".repeat(129) + &"\n".repeat(2000))
        .write("E0404.rg", boards::rings(&[1, 1, 1, 1, 1, 1, 1, 1, 2, 3, 5, 7, 11, 13], 490));
    ["E0002.rg", "E0007.rg", "E0107.rg", "E0404.rg", "E0806.asm"]
}

fn report(sandbox: &Sandbox, name: &str) -> Ran {
    match name.rsplit_once('.').unwrap() {
        (_, "toml") => sandbox.run(&["stages", name]),
        (_, "json") => crate::workspace(&[]).write(name, sandbox.read(name)).run(&["import", name]),
        (_, "csv" | "blif") => sandbox.run(&["import", name]),
        (_, "asm") => sandbox.run(&["asm", name]),
        ("W0601", _) => sandbox.run(&["sim", "parts/bus.rg", "--steps", name]),
        (_, "steps") => sandbox.run(&["sim", "parts/xor.rg", "--steps", name]),
        ("E0404", _) => {
            let ran = sandbox.run(&["sim", name]);
            Ran { stderr: ran.stderr[ran.stderr.find("error[").unwrap()..].to_owned(), ..ran }
        }
        _ => sandbox.run(&["check", name]),
    }
}

#[test]
fn every_code_has_a_fixture_and_one_slip_gives_one_error() {
    let sandbox = sandbox();
    sandbox.copy(&repository("tests/fixtures/errors"), ".");
    let kept = ["rg", "toml", "steps", "json", "asm", "csv", "blif"]
        .map(|kind| files_in("tests/fixtures/errors", kind))
        .concat();
    let kept = kept.iter().map(|path| path.file_name().unwrap().to_str().unwrap());

    let mut covered = BTreeSet::new();
    for name in kept.chain(generated(&sandbox)) {
        let ran = report(&sandbox, name);
        let output = format!("{}{}", ran.stderr, ran.stdout);
        let source =
            String::from_utf8_lossy(&std::fs::read(sandbox.path(name)).unwrap()).into_owned();
        let is_printable = source.len() < 2000 && !source.contains(['\0', '\x1b']);
        let source = if is_printable { &source } else { "(not shown)\n" };
        let stem = name.rsplit_once('.').unwrap().0;
        insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(stem, format!("{source}\n----- exit {} -----\n{output}", ran.exit));
        });

        let Some(code) = stem.get(..5) else { continue };
        let heading = if code.starts_with('W') { "warning[" } else { "error[" };
        let codes = output.lines().filter_map(|line| Some(&line.strip_prefix(heading)?[..5]));
        let codes: Vec<&str> = codes.collect();
        assert!(!codes.is_empty() && codes.iter().all(|&found| found == code), "{name}: {codes:?}");
        assert!(codes.len() == 1 || !name.ends_with(".rg"), "{name}: {codes:?}");
        covered.insert(code.to_owned());
    }
    // Only a fault in relayc gives this one, so it has a unit test in place of a fixture.
    covered.insert("E0409".to_owned());
    let all = relayc_workspace::codes::every();
    assert_eq!(Vec::from_iter(covered), Vec::from_iter(all.iter().map(|code| code.id())));
}

#[cfg(unix)]
#[test]
fn a_replay_command_shows_the_same_failure() {
    let sandbox = sandbox();
    sandbox.copy(&repository("tests/fixtures/errors"), ".");
    for (fixture, shown) in [
        ("E0401-in-part", "error[E0401]"),
        ("E0402-after-steps", "error[E0402]"),
        ("E0403", "error[E0403]"),
        ("E0405", "1 1 │   0"),
    ] {
        let name = format!("-it's $HOME `x` {fixture}.rg");
        sandbox.write(&name, sandbox.read(&format!("{fixture}.rg")));
        let report = sandbox.run(&["check", "--", &name]).exits(1).stdout;
        let replay = report.lines().find_map(|line| line.split_once("replay: ")).unwrap().1;
        sandbox.shell(replay).says(shown);
    }
}

#[test]
fn explain_prints_a_page_for_a_code_in_any_case() {
    sandbox().run(&["explain", "e0401"]).exits(0).says("E0401: short circuit");
    sandbox().run(&["explain"]).exits(0).says("W0002  a relay can do nothing");
    sandbox().run(&["explain", "E9999"]).exits(2);
}

#[test]
fn colour_is_for_terminals_and_gives_way_to_no_color() {
    let sandbox = sandbox();
    sandbox.write("b.rg", "stage nor\n");
    let is_coloured = |variables: &[(&str, &str)]| {
        let mut command = sandbox.command(&["check", "b.rg"]);
        command.envs(variables.iter().copied());
        Ran::from(command, "").stdout.contains('\x1b')
    };
    assert!(!is_coloured(&[]));
    assert!(is_coloured(&[("CLICOLOR_FORCE", "1")]));
    assert!(!is_coloured(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[cfg(unix)]
#[test]
fn a_users_text_never_reaches_the_terminal_as_a_command() {
    let (sandbox, name) = (sandbox(), "\x1b]0;title\x07.rg");
    sandbox
        .write(name, "stage \x1b]0;x\x07\npart A = \"\x1b]8\"\nboard\n  \x1b]1 // \x1b]2\nend\n");
    let mut command = sandbox.command(&["check", name, "\x1b]3.rg"]);
    command.env("CLICOLOR_FORCE", "1");
    let ran = Ran::from(command, "").says("E0102").says("E0003").says("E0201").says("cannot read");
    assert!(!format!("{}{}", ran.stdout, ran.stderr).contains("\x1b]"));
}
