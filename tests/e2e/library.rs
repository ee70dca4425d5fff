//! `init`, `register` and `parts`.

use relayc_tests::boards::nand_with;
use relayc_tests::{Ran, Sandbox, example};

use crate::{sandbox, workspace};

/// With `not-2x1` in the library, and `nand.rg` using it.
fn with_a_part() -> Sandbox {
    let sandbox = workspace(&["not"]);
    sandbox.run(&["register", "not.rg"]).exits(0).says("Registered not-2x1");
    sandbox.write("nand.rg", nand_with("not-2x1"));
    sandbox
}

#[test]
fn init_twice_is_harmless_and_keeps_the_users_attributes() {
    let sandbox = sandbox();
    sandbox.write(".gitattributes", "*.png binary").run(&["init"]).exits(0);
    let before = (sandbox.contents(), sandbox.read(".gitattributes"));
    sandbox.run(&["init"]).exits(0).says("already");
    assert_eq!(before, (sandbox.contents(), sandbox.read(".gitattributes")));
    assert_eq!(before.1, "*.png binary\n*.rg text diff=relayc\n");
}

#[test]
fn commands_find_the_workspace_from_a_subfolder() {
    let sandbox = with_a_part();
    sandbox.write("deep/down/nand.rg", nand_with("not-2x1"));
    let mut command = sandbox.command(&["register", "nand.rg"]);
    command.current_dir(sandbox.path("deep/down"));
    Ran::from(command, "").exits(0);
    assert!(sandbox.path("parts/nand-2x2.rg").exists());
}

#[test]
fn a_newer_or_conflicted_manifest_is_refused_with_its_cause() {
    let sandbox = with_a_part();
    sandbox.write("relayc.toml", "format = 2\n").run(&["status"]).exits(2).says("upgrade relayc");
    sandbox.write("relayc.toml", "<<<<<<< HEAD\n").run(&["parts"]).exits(2).says("merge conflict");
}

#[test]
fn only_a_board_that_passes_is_registered() {
    let sandbox = workspace(&[]);
    sandbox.write("not.rg", example("not").replace('!', "&"));
    let before = sandbox.contents();
    sandbox.run(&["register", "not.rg"]).exits(1).says("E0405");
    assert_eq!(sandbox.contents(), before);
}

#[test]
fn a_taken_name_gains_a_number_and_an_unsafe_one_is_refused() {
    let sandbox = with_a_part();
    sandbox.run(&["register", "not.rg"]).exits(0).says("Registered not-2x1-2");
    sandbox.run(&["register", "not.rg", "--name", "NOT-2x1"]).says("Registered NOT-2x1-3");
    for name in ["../out", "a/b", "", ".hidden", "two words"] {
        sandbox.run(&["register", "not.rg", "--name", name]).exits(2).says("is not a name");
    }
}

#[test]
fn live_parts_are_frozen_with_the_board() {
    let sandbox = workspace(&["not"]);
    sandbox.write("nand.rg", nand_with("\"./not.rg\""));
    sandbox.run(&["register", "nand.rg"]).exits(0).says("Froze not.rg as not-2x1");
    sandbox.write("not.rg", "broken");
    assert_eq!(sandbox.check("parts/nand-2x2.rg")["verdict"], "pass");
}

/// Users' libraries hold these, so they can never change.
#[test]
fn hashes_are_those_of_the_first_release() {
    let sandbox = with_a_part();
    sandbox.write("zero8.rg", example("zero8"));
    for file in ["nand.rg", "zero8.rg"] {
        sandbox.run(&["register", file]).exits(0);
    }
    let hash = |name: &str| {
        sandbox.read(&format!("parts/{name}.rg")).split_once("meta hash \"").unwrap().1[..32]
            .to_owned()
    };
    assert_eq!(
        ["not-2x1", "nand-2x2", "zero8-2x9"].map(hash),
        [
            "d7c7652d38a86d643c2148fdce8dccdb",
            "da6f13d52aae608be161655f32ae3400",
            "dd64c6d94cc1c883b8fbc5b3b7fb78cc"
        ]
    );
}

#[test]
fn editing_a_snapshot_is_caught_but_its_spelling_is_free() {
    let sandbox = with_a_part();
    sandbox.run(&["register", "nand.rg"]).exits(0);
    let text = sandbox.read("parts/not-2x1.rg");
    let respelled =
        format!("\u{feff}// a note\n{}", text.replace("<!", " !<").replace("- !<-", "--!<"));
    sandbox.write("parts/not-2x1.rg", respelled.replace('\n', "\r\n"));
    sandbox.run(&["check"]).exits(0);
    sandbox.run(&["fmt", "parts/not-2x1.rg"]).exits(0);
    sandbox.run(&["check"]).exits(0);

    for edited in [text.replace('!', "&"), text.replace("proved", "sampled")] {
        sandbox.write("parts/not-2x1.rg", edited);
        assert_eq!(sandbox.codes("parts/nand-2x2.rg"), ["E0008"]);
        sandbox.run(&["parts"]).exits(0).says("changed").never_says("smallest");
    }
}

#[test]
fn swapping_the_part_inside_a_snapshot_is_caught() {
    let sandbox = with_a_part();
    sandbox.run(&["register", "nand.rg"]).exits(0);
    let other = example("not").replace("stage not", "input a\noutput out").replace('!', "&");
    sandbox.write("other.rg", other).run(&["register", "other.rg"]).exits(0);
    let swapped = sandbox.read("parts/nand-2x2.rg").replace("not-2x1", "other-2x1");
    assert_eq!(sandbox.write("parts/nand-2x2.rg", swapped).codes("parts/nand-2x2.rg"), ["E0008"]);
}

#[test]
fn the_list_is_by_stage_and_area_and_marks_the_smallest() {
    let sandbox = with_a_part();
    sandbox.run(&["register", "nand.rg"]).exits(0);
    sandbox.run(&["edit", "not.rg", "insert", "column", "1"]).exits(0);
    sandbox.run(&["register", "not.rg", "--name", "big"]).exits(0);
    insta::assert_snapshot!(sandbox.run(&["parts"]).exits(0).stdout);
}

#[test]
fn rename_updates_every_user_and_nothing_else() {
    let sandbox = with_a_part();
    sandbox.run(&["register", "nand.rg"]).exits(0);
    let by_path =
        nand_with("\"../parts/not-2x1.rg\"").replace("mine", "not-2x1").replace('\n', "\r\n");
    sandbox.write("sub/by-path.rg", &by_path);
    sandbox.run(&["parts", "rename", "not-2x1", "inverter"]).exits(0).says("parts/nand-2x2.rg");
    assert_eq!(sandbox.read("nand.rg"), nand_with("inverter"));
    assert_eq!(sandbox.read("sub/by-path.rg"), by_path.replace("not-2x1.rg", "inverter.rg"));
    sandbox.run(&["check"]).exits(0).says("5 of 5 boards pass");
    sandbox.run(&["parts", "rename", "inverter", "nand-2x2"]).exits(1).says("already");
}

#[test]
fn remove_names_the_boards_that_are_in_the_way() {
    let sandbox = with_a_part();
    sandbox.run(&["parts", "remove", "not-2x1"]).exits(1).says("used by nand.rg");
    sandbox.write("nand.rg", example("nand")).run(&["parts", "remove", "not-2x1"]).exits(0);
    sandbox.run(&["parts", "remove", "not-2x1"]).exits(2).says("there is no part");
}

#[test]
fn a_shown_box_can_be_pasted_in_every_orientation() {
    let sandbox = workspace(&["full-adder"]);
    sandbox.run(&["register", "full-adder.rg", "--name", "adder"]).exits(0);
    for (part, mirror) in [("adder", ""), ("full-adder.rg", "mirror")] {
        for angle in ["0", "90", "180", "270"] {
            let words = ["parts", "show", part, mirror, "rotate", angle];
            let words: Vec<&str> = words.into_iter().filter(|word| !word.is_empty()).collect();
            let shown = sandbox.run(&words).exits(0).says("`ci`").stdout;
            let (line, picture) = shown.split_once('\n').unwrap();
            sandbox.write("b.rg", format!("{line}\nboard{picture}end\n"));
            assert_eq!(sandbox.check("b.rg")["area"], sandbox.check("full-adder.rg")["area"]);
        }
    }
}
