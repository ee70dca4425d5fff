//! A teacher's own pack, and the tools for its author.

use relayc_tests::Sandbox;

use crate::{sandbox, workspace};

const STAGE: &str = "inputs = ['a', 'b']\noutputs = ['out']\nbehaviour = 'out = a and not b'\n";
const PICTURE: &str = "board\n     (a) (b)\n      |   |\n  1---&>--!>--(out)\nend\n";

fn with_pack(sandbox: Sandbox) -> Sandbox {
    let manifest = "title = 'Mine'\n[[groups]]\ntitle = 'One'\nstages = ['fill', 'mend', 'draw']";
    sandbox.write("my pack/pack.toml", manifest);
    for (id, keys, starter) in [
        ("fill", "palette = { '&' = 2, '!' = 1, '1' = 1 }", PICTURE.replace("&>--!>", "?---?-")),
        ("mend", "changes = 1", PICTURE.replace('!', "&")),
        ("draw", "stars.relays = [3, 2]", PICTURE.replace('!', "&")),
    ] {
        let boards = format!("starter = '{id}-start.rg'\nreference = '{id}-done.rg'");
        sandbox.write(&format!("my pack/{id}.toml"), format!("{STAGE}{boards}\n{keys}\n"));
        sandbox.write(&format!("my pack/{id}-start.rg"), format!("stage \"{id}.toml\"\n{starter}"));
        sandbox.write(&format!("my pack/{id}-done.rg"), format!("stage \"{id}.toml\"\n{PICTURE}"));
    }
    sandbox
}

#[test]
fn the_built_in_packs_are_sound_and_have_no_twins() {
    sandbox().run(&["pack", "check", "--strict"]).exits(0).says("✓ cpu8").says("✓ computer");
}

#[test]
fn a_folder_is_played_as_a_built_in_pack_is() {
    let sandbox = with_pack(workspace(&[]));
    sandbox.run(&["stages", "my pack"]).exits(0).says("fill-in").says("relayc new 'my pack/ID'");
    sandbox.run(&["stages", "my pack/mend"]).exits(0).says("at most 1 cell");
    sandbox.run(&["status", "my pack"]).exits(0).says("0 of 3 stages cleared, and 0 of 3 stars");
    for (id, old, new) in
        [("fill", "?---?-", "&>--!>"), ("mend", "&>--(", "!>--("), ("draw", "&>--(", "!>--(")]
    {
        let file = format!("{id}.rg");
        sandbox.run(&["status", "my pack"]).says(&format!("relayc new 'my pack/{id}'"));
        sandbox.run(&["new", "my pack"]).exits(0).says(&file);
        sandbox.write(&file, sandbox.read(&file).replace(old, new)).run(&["check", &file]).exits(0);
    }
    sandbox.run(&["status", "my pack/pack.toml"]).says("3 of 3 stages cleared, and 3 of 3 stars");
    sandbox.run(&["status", "yours"]).exits(2).says("`learn`");
}

#[test]
fn pack_check_finds_each_kind_of_flaw() {
    with_pack(sandbox()).run(&["pack", "check", "my pack"]).exits(0).says("3 of 3 stages sound");
    for (file, old, new, flaw) in [
        ("mend-done.rg", "!", "&", "its reference does not pass"),
        ("mend-start.rg", "&>--(", "!>--(", "its starter already passes"),
        ("mend-start.rg", "1---&>", "1---!>", "E0903"),
        ("mend-start.rg", "1---&>", "1---?-", "it has no palette"),
        ("mend-done.rg", "mend.toml", "draw.toml", "does not name this stage"),
        ("mend.toml", "reference", "title", "it has no `reference`"),
        ("draw.toml", "[3, 2]", "[3, 1]", "three stars need 1 relay, and its reference has 2"),
        ("fill.toml", "'!' = 1, ", "", "E0902"),
        ("fill.toml", "'1'", "H", "no line `part H`"),
        ("fill.toml", "fill-start", "fill-done", "no `?` to fill"),
        ("fill.toml", "fill-start", "gone", "cannot be read"),
    ] {
        let (sandbox, file) = (with_pack(sandbox()), format!("my pack/{file}"));
        sandbox.write(&file, sandbox.read(&file).replace(old, new));
        sandbox.run(&["pack", "check", "my pack"]).exits(1).says(flaw).says("2 of 3 stages sound");
    }
}

#[test]
fn the_monkey_counts_all_where_they_are_few_and_samples_where_not() {
    let sandbox = with_pack(sandbox());
    // Each slot takes a `1`, or a relay of either kind either way round: 25 in all. Of those, four
    // have two `!` and one has two `1`.
    let ran = sandbox.run(&["pack", "monkey", "my pack"]).exits(0);
    ran.says("all 20         1   1 in 20").says("`1` is never needed").says("1 of `&` would do");
    let sampled =
        |seed| sandbox.run(&["pack", "monkey", "my pack", "--tries", "9", "--seed", seed]);
    assert_eq!(sampled("3").never_says("all ").stdout, sampled("3").stdout);
}

#[test]
fn a_pack_does_not_skip_a_stage_whose_id_another_has_taken() {
    let sandbox = sandbox();
    sandbox.run(&["new", "half-adder", "first-relay.rg"]).exits(0);
    sandbox.run(&["new", "learn"]).exits(0);
    assert_eq!(sandbox.check("learn-first-relay.rg")["stage"], "learn/first-relay");
}

#[test]
fn a_built_in_part_can_be_shown() {
    sandbox()
        .run(&["parts", "show", "learn/parts/half-adder"])
        .exits(0)
        .says("= learn/parts/half-adder");
}

#[test]
fn no_search_is_begun_for_a_fill_in() {
    for command in ["build", "solve"] {
        sandbox().run(&[command, "learn/both"]).exits(1).says("a board or a map to finish");
    }
}
