//! `import` and `export game`.

use std::collections::{BTreeMap, BTreeSet};

use relayc_tests::{Sandbox, example, repository};
use serde_json::{Value, json};

use crate::conformance::{assert_conforms, cases, with_files};
use crate::workspace;

pub(crate) fn sample() -> Value {
    let text = std::fs::read_to_string(repository("tests/fixtures/sample.save.json")).unwrap();
    serde_json::from_str(&text).unwrap()
}

fn imported(save: &Value) -> Sandbox {
    let sandbox = workspace(&[]);
    sandbox.pipe(&save.to_string(), &["import", "-"]).exits(0);
    sandbox
}

fn export(sandbox: &Sandbox, files: &[&str]) -> Value {
    let ran = sandbox.run(&[&["export", "game"], files].concat());
    ran.exits(0).says("replaces everything").json_document()
}

/// The file of the part that holds all the others.
fn outermost(sandbox: &Sandbox, id: &Value) -> String {
    let line = format!("meta id {id}");
    sandbox.contents().into_iter().find(|(_, text)| text.contains(&line)).unwrap().0
}

#[test]
fn the_sample_comes_in_as_readable_files() {
    let sandbox = workspace(&[]);
    let ran = sandbox.pipe(&sample().to_string(), &["import", "-"]).exits(0);
    let files = sandbox.contents().into_iter().map(|(name, text)| format!("=== {name}\n{text}"));
    insta::assert_snapshot!(ran.stdout + &files.collect::<String>());
    sandbox
        .run(&["check"])
        .exits(0)
        .says("flagged parts/zero8-2x9-2.rg")
        .says("draft drafts/inc8.rg");
    sandbox.run(&["status"]).says("4 of 28 stages cleared");
}

#[test]
fn importing_twice_adds_nothing_even_after_edits() {
    let sandbox = imported(&sample());
    sandbox.run(&["parts", "rename", "xor-3x3", "mine"]).exits(0);
    sandbox.run(&["edit", "drafts/or.rg", "rotate"]).exits(0);
    let before = sandbox.contents();
    sandbox.pipe(&sample().to_string(), &["import", "-"]).says("Imported 0 parts and 0 drafts");
    assert_eq!(sandbox.contents(), before);
}

#[test]
fn importing_overwrites_nothing() {
    let sandbox = workspace(&[]);
    sandbox.write("parts/xor-3x3.rg", "mine").write("drafts/or.rg", "mine too");
    sandbox
        .pipe(&sample().to_string(), &["import", "-"])
        .exits(0)
        .says("xor-3x3-2")
        .says("or-2.rg");
    assert_eq!(
        [sandbox.read("parts/xor-3x3.rg"), sandbox.read("drafts/or.rg")],
        ["mine", "mine too"]
    );
}

#[test]
fn the_sample_makes_the_round_trip() {
    let (first, original) = (imported(&sample()), sample());
    let exported = export(&first, &[]);
    let outline = |design: &Value| {
        let pins = design["pins"].as_array().unwrap().iter().map(Value::to_string);
        json!([design["width"], design["height"], BTreeSet::from_iter(pins)])
    };
    let facts = |save: &Value| -> BTreeMap<String, Value> {
        let facts = |it: &Value| json!([it["name"], it["stageId"], it["createdAt"], outline(it)]);
        let components = save["components"].as_array().unwrap().iter();
        components.map(|it| (it["id"].to_string(), facts(it))).collect()
    };
    assert_eq!(facts(&exported), facts(&original));
    assert_eq!(exported["best"], original["best"]);
    assert_eq!(exported["achievements"], original["achievements"]);
    for (stage, draft) in original["drafts"].as_object().unwrap() {
        assert_eq!(outline(&exported["drafts"][stage]), outline(draft), "{stage}");
    }
    assert_eq!(imported(&exported).contents(), first.contents());
}

#[test]
fn every_conformance_board_survives_export_and_import() {
    for case in cases() {
        let save = export(&with_files(&case), &["board.rg"]);
        let board = save["components"].as_array().unwrap().last().unwrap();
        assert_eq!(board["stageId"], "");
        let sandbox = imported(&save);
        assert_conforms(&sandbox, &outermost(&sandbox, &board["id"]), &case);
    }
}

/// Each case also has its board as the game stores it, which our own export had no hand in.
#[test]
fn every_conformance_design_imports_with_its_trace() {
    for case in cases() {
        let component = |id: &Value, design: &Value| {
            json!({ "id": id, "name": "", "stageId": "", "createdAt": "", "design": design,
                "width": design["width"], "height": design["height"], "pins": design["pins"] })
        };
        let parts = case["components"].as_array().into_iter().flatten();
        let parts = parts.map(|part| component(&part["id"], &part["design"]));
        let components: Value = parts.chain([component(&json!("top"), &case["design"])]).collect();
        let sandbox =
            imported(&json!({ "version": 1, "components": components, "drafts": {}, "best": {} }));
        assert_conforms(&sandbox, &outermost(&sandbox, &json!("top")), &case);
    }
}

#[test]
fn a_passing_file_is_a_component_and_any_other_a_draft() {
    let (sandbox, wrong) = (crate::sandbox(), example("and").replace('&', "!"));
    sandbox.write("xor.rg", example("xor")).write("a.rg", &wrong).write("b.rg", &wrong);
    let save = export(&sandbox, &["xor.rg", "a.rg"]);
    assert_eq!(save["components"][0]["name"], "XOR 3×3");
    assert_eq!(save["best"], json!({ "xor": 9 }));
    assert_eq!(Vec::from_iter(save["drafts"].as_object().unwrap().keys()), ["and"]);

    sandbox.write("moved.rg", format!("// a note\n{}", example("xor")));
    assert_eq!(export(&sandbox, &["moved.rg"])["components"], save["components"]);
    let refused = sandbox.run(&["export", "game", "a.rg", "b.rg"]).exits(1).says("a.rg and b.rg");
    assert_eq!(refused.stdout, "");
}

#[test]
fn a_damaged_save_is_refused_with_its_place_and_changes_nothing() {
    let sandbox = workspace(&[]);
    let before = sandbox.contents();
    let own_id = sample()["components"][3]["id"].clone();
    for (pointer, value, place) in [
        ("/version", json!(2), "version"),
        ("/components/2/design/width", json!(0), "components[2].design"),
        ("/components/2/design/width", json!(1u64 << 40), "components[2].design"),
        ("/components/2/design/placements/0/x", json!(99), "components[2].design.placements[0]"),
        ("/components/2/design/placements/1/rotation", json!(4), "placements[1]"),
        ("/components/2/design/placements/0/componentId", json!("gone"), "placements[0]"),
        ("/components/3/design/placements/0/componentId", own_id, "components[3]"),
        ("/components/5/design/pins/0/side", json!("up"), "components[5].design.pins[0]"),
        ("/drafts/xor/cells", json!({ "1;1": { "kind": "cross" } }), "drafts.xor.cells"),
        ("/best/not", json!(-1), "best.not"),
    ] {
        let mut save = sample();
        *save.pointer_mut(pointer).unwrap() = value;
        sandbox.pipe(&save.to_string(), &["import", "-"]).exits(1).says("E0701").says(place);
    }
    sandbox.pipe(&sample().to_string()[..900], &["import", "-"]).exits(1).says("E0701");
    assert_eq!(sandbox.contents(), before);
}

fn fixture(name: &str) -> String {
    std::fs::read_to_string(repository(&format!("tests/fixtures/saves/{name}.json"))).unwrap()
}

#[test]
fn a_save_may_lack_its_lists() {
    let missing = fixture("missing-keys");
    for save in [missing.replace("{\"version\":1,", "{\"version\":1,\"best\":null,"), missing] {
        let ran = workspace(&[]).pipe(&save, &["import", "-"]).exits(0);
        ran.says("Imported 1 part and 0 drafts").never_says("warning");
    }
}

#[test]
fn half_a_character_in_a_name_is_replaced_and_named() {
    let sandbox = workspace(&[]);
    let ran = sandbox.pipe(&fixture("lone-surrogate"), &["import", "-"]).exits(0);
    ran.says(r"warning: in `ab\ud83d`");
    assert_eq!(export(&sandbox, &[])["components"][0]["name"], "ab�");
}

#[test]
fn a_name_is_cut_only_if_no_statement_can_hold_it() {
    for (length, kept) in [(4084, 4084), (4085, 200)] {
        let save = fixture("missing-keys").replace("not 2×1", &"n".repeat(length));
        let sandbox = workspace(&[]);
        let ran = sandbox.pipe(&save, &["import", "-"]).exits(0);
        assert_eq!(ran.stderr.contains("is cut"), kept < length);
        assert_eq!(export(&sandbox, &[])["components"][0]["name"], "n".repeat(kept));
    }
}

#[test]
fn a_board_of_an_unknown_stage_comes_in_with_none() {
    let (sandbox, save) = (workspace(&[]), fixture("unknown-stage"));
    let ran = sandbox.pipe(&save, &["import", "-"]).exits(0);
    ran.says("there is no stage `mul8`").says("Imported 1 part and 1 draft");
    sandbox.run(&["sim", "drafts/mul8.rg", "a=0"]).exits(0);
    sandbox.pipe(&save, &["import", "-"]).exits(0).says("Imported 0 parts and 0 drafts");

    let odd = save.replace("mul8", "../up").replace(r#""stageId":"not""#, r#""stageId":"newer""#);
    let ran = workspace(&[]).pipe(&odd, &["import", "-"]).exits(0);
    ran.says("there is no stage `newer`").says("Imported 1 part").says("up-2x1.rg");
}

#[test]
fn parts_with_one_layout_share_labels_when_those_run_out() {
    let sandbox = workspace(&[]);
    let ran = sandbox.pipe(&fixture("many-parts"), &["import", "-"]).exits(0);
    ran.says("Imported 4 parts and 1 draft").says("at `drafts.xor`: parts with the same layout");
    let places = |save: Value| -> BTreeSet<String> {
        let placements = save["drafts"]["xor"]["placements"].as_array().unwrap().iter();
        placements
            .map(|it| json!([it["x"], it["y"], it["rotation"], it["mirror"]]).to_string())
            .collect()
    };
    let original = serde_json::from_str(&fixture("many-parts")).unwrap();
    assert_eq!(places(export(&sandbox, &[])), places(original));
}

#[test]
fn with_too_many_unlike_parts_a_draft_loses_the_last_and_a_component_is_left_out() {
    let mut save: Value = serde_json::from_str(&fixture("many-parts")).unwrap();
    let design = save["drafts"]["xor"].clone();
    let components = save["components"].as_array_mut().unwrap();
    for (turns, component) in components.iter_mut().enumerate() {
        component["design"]["placements"][0]["rotation"] = json!(turns);
    }
    let component = |id: &str, design: &Value| {
        json!({ "id": id, "name": id, "stageId": "xor", "createdAt": "", "design": design,
            "width": 16, "height": 8, "pins": design["pins"] })
    };
    let mut holder = design.clone();
    holder["placements"] =
        json!([{ "componentId": "crowded", "x": 0, "y": 0, "rotation": 0, "mirror": false }]);
    components.extend([component("crowded", &design), component("holder", &holder)]);

    let sandbox = workspace(&[]);
    let ran = sandbox.pipe(&save.to_string(), &["import", "-"]).exits(0);
    ran.says("Imported 4 parts and 1 draft")
        .says("`crowded` is left out")
        .says("`holder` is left out")
        .says("the part at 4,6 is left out");
    assert_eq!(sandbox.board("drafts/xor.rg").parts().count(), 26);
}

#[test]
fn a_drafts_unplaced_pin_is_exported_on_a_face_where_it_touches_nothing() {
    let sandbox = workspace(&[]);
    sandbox.write("xor.rg", "stage xor\nboard\n  (a)---1\nend\n");
    let ran = sandbox.run(&["export", "game"]).exits(0).says("pin `b` unplaced");
    let board = imported(&ran.json_document()).board("drafts/xor.rg");
    let links = board.pins().iter().map(|pin| pin.face.map(|face| board.is_linked(face)));
    assert_eq!(Vec::from_iter(links), [Some(true), Some(false), Some(false)]);
}

#[test]
fn an_export_warns_of_what_the_game_hides_or_fails() {
    let sandbox = workspace(&[]);
    sandbox.write("xor.rg", example("xor")).run(&["export", "game"]).exits(0).never_says("warning");
    sandbox.write("wire.rg", "input a\noutput q\nboard\n  (a)---+---(q)\nend\n");
    let ran = sandbox.run(&["export", "game"]).exits(0).never_says("CPU");
    ran.says("warning: the game hides a component with no stage").says("`wire`");
    sandbox.run(&["new", "cpu8"]).exits(0);
    sandbox.run(&["export", "game"]).exits(0).says("fails every right CPU");
}
