//! `relayc new` and `relayc stages`.

use relayc_stage::builtin;

use crate::sandbox;

#[test]
fn every_stage_has_a_lesson_and_a_starter_that_compiles_and_fails() {
    let sandbox = sandbox();
    let list = sandbox.run(&["stages"]).exits(0).stdout;
    assert_eq!(builtin::pack().ids().count(), 28);
    for id in builtin::pack().ids() {
        assert!(list.contains(&format!("  {id} ")));
        let first_word = builtin::stage(id).unwrap().lesson().split(' ').next().unwrap().to_owned();
        sandbox.run(&["stages", id]).exits(0).says(&first_word);

        let file = format!("{id}.rg");
        sandbox.run(&["new", id]).exits(0).says(&format!("relayc watch {file}"));
        assert!(sandbox.read(&file).contains("overwrite mode"));
        sandbox.run(&["fmt", "--check", &file]).exits(0);
        assert_eq!(sandbox.codes(&file)[0], "E0405", "{id}");
    }
}

#[test]
fn it_overwrites_only_when_asked() {
    let sandbox = sandbox();
    sandbox.write("xor.rg", "mine").run(&["new", "XOR"]).exits(2).says("--force");
    assert_eq!(sandbox.read("xor.rg"), "mine");
    sandbox.run(&["new", "xor", "--force"]).exits(0);
    assert_eq!(sandbox.read("xor.rg"), sandbox.run(&["new", "xor", "-"]).stdout);
}

#[test]
fn the_size_is_as_asked_if_the_stage_and_its_pins_allow() {
    let sandbox = sandbox();
    for (size, area) in [("1x1", 1), ("7X2", 14), ("16×16", 256)] {
        sandbox.run(&["new", "selector", "b.rg", "--size", size, "--force"]).exits(0);
        assert_eq!(sandbox.check("b.rg")["area"], area);
    }
    sandbox.run(&["new", "not", "--size", "17x1"]).exits(2).says("16×16");
    sandbox.run(&["new", "not", "--size", "0x1"]).exits(2);
    sandbox.run(&["new", "cpu8", "--size", "1x1"]).exits(2).says("7 pins");
}

#[test]
fn a_stage_file_is_named_from_where_the_board_is() {
    let sandbox = sandbox();
    let stage =
        "task = \"Copy a.\\nend\"\ninputs = [\"a\"]\noutputs = [\"q\"]\nbehaviour = \"q = a\"";
    sandbox.write("my stages/copy.toml", stage).write("boards/keep", "");
    sandbox.run(&["new", "my stages/copy.toml", "boards/b.rg"]).exits(0);
    let line = sandbox.check("boards/b.rg");
    assert_eq!(
        (&line["stage"], &line["verdict"]),
        (&"../my stages/copy.toml".into(), &"fail".into())
    );
}

#[test]
fn an_unknown_stage_gets_a_near_name() {
    for command in ["new", "stages"] {
        sandbox().run(&[command, "fulladder"]).exits(2).says("`full-adder`");
    }
}
