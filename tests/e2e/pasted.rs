//! Text that was pasted from elsewhere, and files that are given to the wrong command.

use relayc_tests::{Sandbox, repository};

use crate::{sandbox, workspace};

const NOT: &str = "stage not\n\nboard\n       (a)\n        |\n    1---!>--(out)\nend\n";
const STAGE: &str = "inputs = [\"a\"]\noutputs = [\"q\"]\nbehaviour = \"q = not a\"\n";
const PACK: &str = "title = \"Mine\"\n\n[[groups]]\ntitle = \"One\"\nstages = [\"x\"]\n";
const SAVE: &str = "{\"version\": 1, \"components\": [], \"drafts\": {}, \"best\": {}}\n";

/// A sound file of each kind: its name, its text, the command that reads it, and what it is called.
const FILES: [(&str, &str, &str, &str); 8] = [
    ("x.rg", NOT, "check", "a board"),
    ("x.net", "stage not\n\n1 -> out unless a\n", "build", "a netlist"),
    ("x.toml", STAGE, "stages", "a stage file"),
    ("pack.toml", PACK, "stages", "a pack's manifest"),
    ("save.json", SAVE, "import", "a save of the browser game"),
    ("x.steps", "a=1\na=0\n", "sim not.rg --steps", "a list of steps"),
    ("x.asm", "top:\n  D = D - 1\n  jump top\n", "asm", "a program in assembly"),
    ("bytes.json", "[5, 177]\n", "asm -d", "a list of bytes"),
];

fn with_files() -> Sandbox {
    let sandbox = workspace(&["not"]);
    for (name, text, ..) in FILES {
        sandbox.write(name, text);
    }
    sandbox
}

fn words<'a>(command: &'a str, name: &'a str) -> Vec<&'a str> {
    command.split(' ').chain([name]).collect()
}

#[test]
fn check_names_what_was_pasted_and_snap_repairs_it() {
    let sandbox = sandbox();
    sandbox.copy(&repository("tests/fixtures/pasted"), ".");
    let tidy = sandbox.pipe(NOT, &["fmt", "-"]).exits(0).stdout;
    for (name, cause) in [
        ("fenced.rg", "a code fence"),
        ("box-drawing.rg", "a box-drawing character (U+2502)"),
        ("no-break-space.rg", "a no-break space (U+00A0)"),
    ] {
        let ran = sandbox.run(&["check", name]).exits(1).says(cause);
        ran.says(&format!("`relayc fmt --snap {name}`"));
        sandbox.run(&["fmt", name]).exits(1);
        sandbox.run(&["fmt", "--snap", name]).exits(0);
        assert_eq!(sandbox.read(name), tidy, "{name}");
    }
    sandbox.run(&["table", "curly-quotes.toml"]).exits(1).says("a curly quote (U+201C)");
}

#[test]
fn markup_around_a_board_is_named_and_repaired() {
    let quoted = |text: &str| text.lines().map(|line| format!("> {line}\n")).collect::<String>();
    let chat = format!("Here's my board:\n\n```\n{NOT}```\nDoes it work?\n");
    let commented = format!("// Here's my board:\n\n{NOT}// Does it work?\n");
    for (pasted, cause, clean) in [
        (chat.clone(), "a code fence", &*commented),
        (quoted(&chat), "a `>` quote marker", &commented),
        (quoted(NOT), "a `>` quote marker", NOT),
        (NOT.replace('>', "&gt;"), "an HTML entity", NOT),
        (format!("~~~rg\n{NOT}~~~\n"), "a code fence", NOT),
    ] {
        let sandbox = sandbox();
        let ran = sandbox.write("b.rg", pasted).run(&["check", "b.rg"]).exits(1);
        ran.says(cause).says("`relayc fmt --snap b.rg`");
        sandbox.run(&["fmt", "--snap", "b.rg"]).exits(0);
        assert_eq!(sandbox.read("b.rg"), sandbox.pipe(clean, &["fmt", "-"]).exits(0).stdout);
    }
}

#[test]
fn snap_never_advises_itself() {
    let (sandbox, text) = (sandbox(), format!("```\n{}```\n", NOT.replace('!', "%")));
    let ran = sandbox.write("b.rg", &text).run(&["fmt", "--snap", "b.rg"]).exits(1);
    ran.says("a code fence").never_says("--snap");
    assert_eq!(sandbox.read("b.rg"), text);
}

#[test]
fn snap_keeps_comments_paths_and_line_endings() {
    let sandbox = sandbox();
    let clean = "// “a”\u{a0}─ b\r\nstage \"./Bo’s–1.toml\"\r\nboard\r\n   (a)\r\n    |\r\n1---!>--(q)\r\nend\r\n";
    let pasted =
        clean.replace("\"./", "“./").replace("toml\"", "toml”").replace("---", "–\u{200b}––");
    sandbox.write("Bo’s–1.toml", STAGE).write("b.rg", format!("```rg\r\n{pasted}```"));
    sandbox.run(&["fmt", "--snap", "b.rg"]).exits(0);
    assert_eq!(sandbox.read("b.rg"), sandbox.pipe(clean, &["fmt", "-"]).exits(0).stdout);
}

#[test]
fn snap_does_not_choose_between_a_joint_and_a_crossing() {
    let (sandbox, text) = (sandbox(), "board\n    +\n    |\n+---┼---+\n    |\n    +\nend\n");
    let ran = sandbox.write("b.rg", text).run(&["fmt", "--snap", "b.rg"]).exits(1);
    ran.says("`x` where they cross");
    assert_eq!(sandbox.read("b.rg"), text);
}

#[test]
fn every_reader_names_a_fence_and_an_invisible_character() {
    for (name, text, command, _) in FILES {
        let mut marked = text.to_owned();
        marked.insert(1, '\u{200b}');
        for (pasted, cause) in
            [(format!("```text\n{text}```\n"), "a code fence"), (marked, "an invisible character")]
        {
            let ran = with_files().write(name, pasted).run(&words(command, name)).says(cause);
            let output = format!("{}{}", ran.stdout, ran.stderr);
            let mut errors = output.lines().filter(|line| line.starts_with("error["));
            assert!(ran.exit != 0 && errors.all(|line| line.contains(cause)), "{name}: {output}");
        }
    }
}

#[test]
fn every_reader_names_a_character_that_looks_like_another() {
    for (name, text, command, cause) in [
        ("x.rg", NOT.replace("not", "“./x.toml”"), "check", "a curly quote"),
        ("x.net", "stage not\n1 –> out unless a".to_owned(), "build", "a typographic dash"),
        ("x.toml", STAGE.replace(" = [", "\u{a0}= ["), "stages", "a no-break space"),
        ("x.toml", format!("{STAGE}task = \"\"\"\nDo it.\n”””\n\n"), "stages", "a curly quote"),
        ("pack.toml", PACK.replace("\"Mine\"", "“Mine”"), "stages", "a curly quote"),
        ("save.json", SAVE.replace("\"best\"", "“best”"), "import", "a curly quote"),
        ("x.asm", "A = ‘K’".to_owned(), "asm", "a curly quote"),
        ("x.asm", "D = D − 1".to_owned(), "asm", "a typographic dash"),
        ("bytes.json", "1,\u{a0}2".to_owned(), "asm -d", "a no-break space"),
    ] {
        with_files().write(name, text).run(&words(command, name)).exits(1).says(cause);
    }
    with_files().run(&["table", "“a and b”"]).exits(2).says("a curly quote");
    with_files().run(&["sim", "not.rg", "“a=1”"]).says("a curly quote");
}

#[test]
fn an_artifact_that_does_no_harm_is_not_blamed() {
    for (name, text, command, error) in [
        ("x.asm", "A\u{a0}= nowhere // “far”".to_owned(), "asm", "no label `nowhere`"),
        ("x.rg", format!("part A = \"Bo’s.rg\"\n{NOT}"), "check", "cannot read part"),
        ("x.toml", format!("titel = \"“A” – B\"\n{STAGE}"), "stages", "`titel`"),
    ] {
        let ran = with_files().write(name, text).run(&words(command, name)).exits(1);
        ran.says(error).never_says("pasted");
    }
    let ran = sandbox().pipe("D = D – 1\nhlat", &["asm", "-"]).exits(1);
    ran.says("a typographic dash").says("`hlat`");
}

#[test]
fn a_file_of_another_kind_is_called_that_with_the_command_that_reads_it() {
    let sandbox = with_files();
    for (name, _, command, noun) in FILES {
        let advice = format!("`relayc {} {name}`", command.replace("not.rg", "BOARD"));
        for other in ["check", "stages", "import", "sim not.rg --steps", "asm", "asm -d"] {
            // `a=1` is an instruction too, and `check` takes a netlist.
            if other != command
                && ![("x.steps", "asm"), ("x.net", "check")].contains(&(name, other))
            {
                let ran = sandbox.run(&words(other, name));
                let ran = ran.says(&format!("this is {noun}, not")).says(&advice);
                assert_ne!(ran.exit, 0);
            }
        }
        sandbox.run(&words(command, name)).exits(0);
    }
    assert_eq!(sandbox.write("net.rg", sandbox.read("x.net")).codes("net.rg"), ["E0009"]);
    sandbox.run(&["table", "x.net"]).exits(2).says("this is a netlist, not a formula");
    sandbox.run(&["build", "x.asm"]).exits(1).says("this is a program in assembly, not a netlist");
    sandbox
        .write("n.rg", sandbox.read("x.net"))
        .run(&["table", "n.rg"])
        .says("`relayc build n.rg`");
}

#[test]
fn a_broken_file_is_not_taken_for_another_kind() {
    let sandbox = sandbox();
    for text in [NOT.replace("board\n", ""), NOT.replace("board", "baord"), String::new()] {
        sandbox.write("b.rg", text).run(&["check", "b.rg"]).exits(1).never_says("E0009");
    }
    sandbox.pipe("D=2\nA=300", &["asm", "-"]).exits(1).never_says("E0009");
    for step in ["a=", "a = 5", "0x1", "1 0\n0 1\n1 1"] {
        with_files().run(&["sim", "not.rg", step]).says("E0601");
    }
    sandbox.run(&["table", "inputs = [a"]).exits(2).never_says("E0009");
}

#[test]
fn a_file_given_as_a_step_points_to_the_flag() {
    let sandbox = with_files();
    sandbox.write("my list.txt", "a=1\n");
    sandbox.run(&["sim", "not.rg", "x.steps"]).exits(2).says("`--steps x.steps`");
    sandbox.run(&["sim", "not.rg", "missing.steps"]).exits(2).says("`--steps missing.steps`");
    sandbox.run(&["sim", "not.rg", "my list.txt"]).exits(2).says("to read the steps from a file");
    sandbox.run(&["sim", "not.rg", "a=5"]).exits(2).never_says("--steps");
    sandbox.write("a=1", "").run(&["sim", "not.rg", "a=1"]).exits(0);
}
