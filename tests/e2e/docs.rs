//! Runs the examples in the README, the manual and the pages of the codes, and checks the links.
//!
//! Each page gets its own folder, with a copy of `examples`. A fence's words say what it holds:
//! `rg` is a board that passes, `net` a netlist that builds, `asm` a program that assembles and
//! `toml` a stage that parses, unless `wrong` follows; a file name saves it for later examples; and
//! `console` is commands with their output, in which a line of `…` stands for any lines. A page
//! with Verilog is skipped if there is no Yosys.
#![cfg(unix)]

use std::path::{Path, PathBuf};

use relayc_tests::{Sandbox, repository};

use crate::sandbox;

/// The words on each opening fence, and the text inside.
fn fences(page: &str) -> impl Iterator<Item = (Vec<&str>, &str)> {
    let blocks = page.split("\n```").skip(1).step_by(2);
    blocks
        .map(|block| block.split_once('\n').unwrap_or((block, "")))
        .map(|(words, text)| (words.split_whitespace().collect(), text))
}

/// Returns how many examples were run. On a code's page, what is wrong must give that code.
fn run_page(title: &str, page: &str, code: Option<&str>) -> usize {
    let sandbox = sandbox();
    if page.contains("```verilog") && !sandbox.has("yosys") {
        return 0;
    }
    sandbox.copy(&repository("examples"), "examples");
    let mut count = 0;
    for (words, text) in fences(page) {
        let (command, default_name) = match words[..] {
            ["toml" | "rg", "fragment", name] | ["csv" | "verilog", name] => {
                sandbox.write(name, format!("{text}\n"));
                continue;
            }
            ["rg", ..] => (&["check"][..], "example.rg"),
            ["net", ..] => (&["build", "--effort", "1"][..], "example.net"),
            ["asm", ..] => (&["asm"][..], "example.asm"),
            ["toml", "fragment"] | ["text" | "sh" | "json" | "ebnf" | "lua"] => continue,
            ["toml", ..] => (&["stages"][..], "example.toml"),
            ["console"] => {
                count += run_console(&sandbox, title, text);
                continue;
            }
            _ => panic!("{title}: a fence of unknown kind {words:?}"),
        };
        let name = words.iter().find(|word| word.contains('.')).unwrap_or(&default_name);
        let ran = sandbox.write(name, format!("{text}\n")).run(&[command, &[name]].concat());
        let output = format!("{}{}", ran.stdout, ran.stderr);
        let is_as_said = match (words.contains(&"wrong"), code) {
            (true, Some(code)) => output.contains(&format!("[{code}]")),
            (true, None) => ran.exit == 1,
            (false, _) => ran.exit == 0 && !output.contains("warning["),
        };
        assert!(is_as_said, "{title}:\n{text}\n{output}");
        count += 1;
    }
    count
}

fn run_console(sandbox: &Sandbox, title: &str, text: &str) -> usize {
    let text = format!("\n{text}");
    let commands = text.split("\n$ ").skip(1).inspect(|part| {
        let (command, shown) = part.split_once('\n').unwrap_or((part, ""));
        let output = sandbox.shell(command).stdout;
        let (shown, actual) =
            (Vec::from_iter(shown.trim_end().lines()), Vec::from_iter(output.trim_end().lines()));
        assert!(matches(&shown, &actual), "{title}: `{command}` prints:\n{output}");
    });
    commands.fold(0, |count, _| count + 1)
}

fn matches(shown: &[&str], actual: &[&str]) -> bool {
    match shown {
        [] => actual.is_empty(),
        ["…", rest @ ..] => (0..=actual.len()).any(|skipped| matches(rest, &actual[skipped..])),
        [line, rest @ ..] => actual.first() == Some(line) && matches(rest, &actual[1..]),
    }
}

/// The Markdown files in a folder and in those below it.
fn pages_under(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let all = paths.flat_map(|path| if path.is_dir() { pages_under(&path) } else { vec![path] });
    all.filter(|path| path.extension().is_some_and(|it| it == "md")).collect()
}

/// Every page of the manual, and the README.
fn manual() -> impl Iterator<Item = PathBuf> {
    pages_under(&repository("docs")).into_iter().chain([repository("README.md")])
}

/// A page's text without its fenced examples.
fn prose(page: &Path) -> String {
    std::fs::read_to_string(page).unwrap().split("\n```").step_by(2).collect()
}

/// The targets of a page's relative links, each as a path and an anchor, which may be empty.
fn links(page: &Path) -> Vec<(PathBuf, String)> {
    let text = prose(page);
    let targets = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
    let resolve = |target: &str| {
        let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
        let path = if file.is_empty() { page.to_owned() } else { page.with_file_name(file) };
        (path, anchor.to_owned())
    };
    targets.filter(|target| !target.contains("://")).map(resolve).collect()
}

/// The anchor that GitHub gives a line, if it is a heading.
fn anchor_of(line: &str) -> Option<String> {
    let title = line.strip_prefix('#')?.trim_start_matches('#').trim().to_lowercase();
    let kept = title.chars().filter(|&c| c.is_alphanumeric() || " -_".contains(c));
    Some(kept.collect::<String>().replace(' ', "-"))
}

#[test]
fn every_relative_link_and_anchor_resolves() {
    for page in manual() {
        for (path, anchor) in links(&page) {
            assert!(path.exists(), "{page:?} links to {path:?}");
            let is_found = anchor.is_empty()
                || prose(&path).lines().filter_map(anchor_of).any(|it| it == anchor);
            assert!(is_found, "{page:?} links to #{anchor} in {path:?}");
        }
    }
}

#[test]
fn the_index_lists_every_page() {
    let index = repository("docs/README.md");
    let listed = links(&index);
    for page in pages_under(&repository("docs")) {
        assert!(page == index || listed.iter().any(|(path, _)| *path == page), "{page:?}");
    }
}

#[test]
fn the_manual_is_true() {
    let run = |path: PathBuf| {
        run_page(path.to_str().unwrap(), &std::fs::read_to_string(&path).unwrap(), None)
    };
    assert!(manual().map(run).sum::<usize>() > 15);
}

#[test]
fn the_page_of_each_code_is_true() {
    let codes = relayc_workspace::codes::every();
    let run = |code: &relayc_diagnostic::Code| {
        assert!(code.page().starts_with(&format!("# {code}: ")), "{code}");
        run_page(code.id(), code.page(), Some(code.id()))
    };
    assert!(codes.iter().map(run).sum::<usize>() > codes.len());
}
