//! `relayc lsp`, through its protocol.
#![cfg(unix)]

use relayc_tests::{Editor, boards, example};
use serde_json::{Value, json};

use crate::sandbox;

const AND: &str = "stage and\nboard\n       (a)\n        |\n  (b)---&>--+---(out)\nend\n";

/// The first line and column of a range, and its last column.
fn place(ranged: &Value) -> [u64; 3] {
    let (start, end) = (&ranged["range"]["start"], &ranged["range"]["end"]);
    [&start["line"], &start["character"], &end["character"]].map(|it| it.as_u64().unwrap())
}

#[test]
fn unsaved_text_gets_errors_and_then_a_verdict() {
    let sandbox = sandbox();
    let mut editor = Editor::new(&sandbox);
    editor.open("b.rg", &AND.replace('&', "!"));
    assert!(editor.diagnostic("b.rg", "E0405")["message"].to_string().contains("expected"));
    assert_eq!(editor.write("b.rg", AND), [] as [Value; 0]);
    let hints = editor.ask("inlayHint", "b.rg", 0, 0);
    assert_eq!(hints[0]["label"], "pass, proved: 2×1, area 2, par 3, 1 relay");
    editor.request("shutdown", Value::Null);
    assert_eq!(editor.exit(), 0);
}

#[test]
fn an_error_in_an_unsaved_part_is_shown_on_the_line_that_names_it() {
    let sandbox = sandbox();
    let mut editor = Editor::new(&sandbox);
    editor.open("not.rg", &example("not"));
    assert!(editor.write("nand.rg", &boards::nand_with("\"./not.rg\"")).is_empty());
    assert_eq!(editor.ask("definition", "nand.rg", 9, 10)["uri"], editor.uri("not.rg"));
    editor.write("not.rg", &example("not").replace("stage not", "stage nut"));
    assert_eq!(place(&editor.diagnostic("nand.rg", "E0004")), [2, 9, 19]);
}

#[test]
fn columns_count_utf16_units() {
    let sandbox = sandbox();
    let mut editor = Editor::new(&sandbox);
    sandbox.write("é😀.rg", example("not"));
    let found = editor.write("b.rg", &boards::nand_with("\"./é😀.rg\" rotate 45"));
    assert_eq!(place(&found[0]), [2, 27, 29]);
}

#[test]
fn hover_names_a_relays_terminals_and_highlight_follows_a_net() {
    let sandbox = sandbox();
    let mut editor = Editor::new(&sandbox);
    editor.open("b.rg", AND);
    let hover = editor.ask("hover", "b.rg", 4, 8)["contents"]["value"].to_string();
    for told in ["coil (north): driven by input `a`", "in (west): driven by input `b`"] {
        assert!(hover.contains(told), "{hover}");
    }
    let net = editor.ask("documentHighlight", "b.rg", 4, 12);
    let net: Vec<_> = net.as_array().unwrap().iter().map(place).collect();
    assert!(net.iter().all(|&[line, start, _]| line == 4 && start > 8), "{net:?}");
    assert_eq!(net.last().unwrap()[2], 21);
}

#[test]
fn stages_parts_and_pins_are_completed() {
    let sandbox = crate::workspace(&["not"]);
    sandbox.run(&["register", "not.rg"]).exits(0);
    let mut editor = Editor::new(&sandbox);
    for (text, offered) in [
        ("stage ha", "half-adder"),
        ("part N = n", "not-2x1"),
        ("part N = \"./", "not.rg"),
        ("stage and\nboard\n  (o", "out"),
    ] {
        editor.write("b.rg", text);
        let (line, last) = text.lines().enumerate().last().unwrap();
        let items = editor.ask("completion", "b.rg", line as u32, last.len() as u32);
        assert!(items.as_array().unwrap().iter().any(|it| it["label"] == offered), "{items}");
    }
}

#[test]
fn formatting_is_fmt_and_a_misspelling_has_a_quick_fix() {
    let sandbox = sandbox();
    let mut editor = Editor::new(&sandbox);
    let untidy = AND.replace("stage and", "STAGE   and");
    editor.open("b.rg", &untidy);
    let formatted = sandbox.pipe(&untidy, &["fmt", "-"]).exits(0).stdout;
    assert_eq!(editor.ask("formatting", "b.rg", 0, 0)[0]["newText"], formatted);

    editor.write("b.rg", &AND.replace("(out)", "(otu)"));
    let fixes = editor.ask("codeAction", "b.rg", 4, 18);
    let edit = &fixes[0]["edit"]["changes"][editor.uri("b.rg")][0];
    assert_eq!((place(edit), &edit["newText"]), ([4, 16, 21], &json!("(out)")));
}

#[test]
fn what_makes_no_sense_is_refused_and_the_server_goes_on() {
    let sandbox = sandbox();
    let mut editor = Editor::new(&sandbox);
    assert_eq!(editor.request("no/such", json!({}))["error"]["code"], -32601);
    assert_eq!(editor.request("textDocument/hover", json!({}))["error"]["code"], -32602);
    editor.open("b.rg", AND);
    for feature in ["hover", "definition", "completion", "documentHighlight"] {
        assert_eq!(editor.ask(feature, "b.rg", 999, 999), Value::Null);
        assert_eq!(editor.ask(feature, "closed.rg", 0, 0), Value::Null);
    }
    assert_eq!(editor.exit(), 1);
}

#[test]
fn a_broken_rule_of_a_puzzle_is_shown_while_a_slot_is_empty() {
    let sandbox = sandbox();
    let starter = sandbox.run(&["new", "learn/both", "-o", "-"]).exits(0).stdout;
    let found = Editor::new(&sandbox).write("b.rg", &starter.replace("    1---", "1-------"));
    assert!(format!("{found:?}").contains("E0901"), "{found:?}");
}

#[test]
fn a_uri_with_unescaped_characters_is_served_as_it_is_spelt() {
    let sandbox = sandbox();
    let mut editor = Editor::new(&sandbox);
    let (board, part) = ("[1]^|/b.rg", "[1]^|/not.rg");
    sandbox.write(part, example("not"));
    assert!(editor.write(board, &boards::nand_with("\"./not.rg\"")).is_empty());
    let escaped = editor.uri("%5B1%5D%5E%7C/not.rg");
    assert_eq!(editor.ask("definition", board, 9, 10)["uri"], escaped);
    editor.open(part, &example("not"));
    assert_eq!(editor.ask("definition", board, 9, 10)["uri"], editor.uri(part));

    editor.open(board, &AND.replace("(out)", "(otu)"));
    let found = editor.wait(|it| it["params"]["diagnostics"][0].is_object())["params"].take();
    assert_eq!(found["uri"], editor.uri(board));
    // An editor sends the diagnostics back, with the URIs in them.
    let params = json!({
        "textDocument": { "uri": found["uri"] },
        "range": { "start": { "line": 0, "character": 0 }, "end": { "line": 9, "character": 0 } },
        "context": { "diagnostics": found["diagnostics"] },
    });
    let fixes = editor.request("textDocument/codeAction", params);
    assert_eq!(fixes["result"][0]["edit"]["changes"][editor.uri(board)][0]["newText"], "(out)");
}

#[test]
fn two_documents_of_one_file_keep_their_own_texts() {
    let sandbox = sandbox();
    let untidy = |note| format!("// {note}\n{}", AND.replace("stage and", "STAGE   and"));
    sandbox.write("b.rg", untidy("saved")).shell("ln -s b.rg link.rg");
    let mut editor = Editor::new(&sandbox);
    let old_version = editor.uri("b.rg?HEAD").replace("file://", "git:");
    for other in ["link.rg", "%62.rg", &old_version] {
        editor.write("b.rg", &untidy("unsaved"));
        editor.open(other, &untidy("saved"));
        for (name, note) in [("b.rg", "// unsaved"), (other, "// saved")] {
            let edit = editor.ask("formatting", name, 0, 0)[0].take();
            assert!(edit["newText"].as_str().unwrap().starts_with(note), "{name}: {edit}");
        }
    }
}

#[test]
fn a_part_that_is_open_twice_is_read_from_where_it_was_changed_last() {
    let sandbox = sandbox();
    let (good, bad) = (example("not"), example("not").replace("stage not", "stage nut"));
    sandbox.write("not.rg", &good).shell("ln -s not.rg link.rg");
    let mut editor = Editor::new(&sandbox);
    let is_sound =
        |editor: &mut Editor| editor.write("b.rg", &boards::nand_with("\"./not.rg\"")).is_empty();
    editor.open("not.rg", &good);
    editor.write("not.rg", &bad);
    editor.open("link.rg", &good);
    editor.write(&editor.uri("not.rg").replace("file://", "git:"), &good);
    assert!(!is_sound(&mut editor));
    editor.write("link.rg", &good);
    assert!(is_sound(&mut editor));
    let params = json!({ "textDocument": { "uri": editor.uri("link.rg") } });
    editor.send(json!({ "method": "textDocument/didClose", "params": params }));
    assert!(!is_sound(&mut editor));
}

#[test]
fn an_unreadable_message_gets_an_error_and_the_server_goes_on() {
    let sandbox = sandbox();
    let mut editor = Editor::new(&sandbox);
    editor.open("b.rg", AND);
    for (content, id, code) in [
        (&b"{\"id\":"[..], Value::Null, -32700),
        (b"", Value::Null, -32700),
        (b"[]", Value::Null, -32600),
        (b"{\"id\":77,\"method\":5}", json!(77), -32600),
        (b"{\"id\":\"x\",\"method\":\"m\",\"params\":{\"a\":\"\xff\"}}", json!("x"), -32700),
    ] {
        editor.send_bytes(content);
        let response = editor.wait(|it| it["error"].is_object());
        assert_eq!((response.get("id"), &response["error"]["code"]), (Some(&id), &json!(code)));
        assert!(editor.ask("hover", "b.rg", 4, 8).is_object());
    }
}

#[test]
fn after_a_change_that_cannot_be_read_the_old_text_is_not_formatted() {
    let sandbox = sandbox();
    let mut editor = Editor::new(&sandbox);
    let params = json!({ "textDocument": { "uri": editor.uri("b.rg") }, "contentChanges": ["?"] });
    let message = json!({ "method": "textDocument/didChange", "params": params }).to_string();
    let (before, after) = message.split_once("\"?\"").unwrap();
    for change in [
        &br#"{"text":"// \ud83d"}"#[..],
        b"{\"text\":\"// \xe9\"}",
        br#"{"text":"x","range":{"start":{"line":0,"character":0},"end":{"line":0,"character":0}}}"#,
    ] {
        editor.write("b.rg", &AND.replace("stage and", "STAGE   and"));
        assert!(editor.ask("formatting", "b.rg", 0, 0)[0].is_object());
        editor.send_bytes(&[before.as_bytes(), change, after.as_bytes()].concat());
        editor.wait(|it| it["params"]["diagnostics"].to_string().contains("cannot read the text"));
        assert_eq!(editor.ask("formatting", "b.rg", 0, 0), Value::Null);
    }
}

#[test]
fn a_byte_order_mark_is_a_column_of_the_first_line() {
    let sandbox = sandbox();
    let mut editor = Editor::new(&sandbox);
    let marked = |from, to| format!("\u{feff}{}", AND.replace(from, to));
    assert_eq!(place(&editor.write("b.rg", &marked("and", "adn"))[0]), [0, 7, 10]);
    assert_eq!(place(&editor.ask("completion", "b.rg", 0, 9)[0]["textEdit"]), [0, 7, 9]);
    editor.write("b.rg", &marked("(out)", "(otu)"));
    let fixes = editor.ask("codeAction", "b.rg", 4, 18);
    assert_eq!(place(&fixes[0]["edit"]["changes"][editor.uri("b.rg")][0]), [4, 16, 21]);

    editor.write("b.rg", &marked("stage", "STAGE"));
    let edit = editor.ask("formatting", "b.rg", 0, 0)[0].take();
    assert_eq!(place(&edit), [0, 1, 0]);
    assert!(edit["newText"].as_str().unwrap().starts_with("stage and"), "{edit}");

    editor.open("not.rg", &format!("\u{feff}{}", example("not").replace("stage not", "stage nut")));
    let found = editor.write("b.rg", &boards::nand_with("\"./not.rg\""));
    assert_eq!(place(&found[0]["relatedInformation"][0]["location"]), [0, 7, 10]);
}

#[test]
fn the_edits_are_code_actions_whether_or_not_the_editor_resolves_them_later() {
    let sandbox = sandbox();
    let mut editor = Editor::new(&sandbox);
    editor.write("b.rg", "stage not\nboard\n  (a)   .   .   .\n\n        1---!>--+---(out)\nend\n");
    let at = |line: u32, character: u32| json!({ "line": line, "character": character });
    let (document, range) =
        (json!({ "uri": editor.uri("b.rg") }), json!({ "start": at(2, 3), "end": at(4, 13) }));
    let actions = editor
        .request("textDocument/codeAction", json!({ "textDocument": document, "range": range }));
    let connect = &actions["result"][0];
    assert_eq!(connect["title"], "Connect a to 1,1.coil");
    let text = connect["edit"]["changes"][editor.uri("b.rg")][0]["newText"].as_str().unwrap();
    assert_eq!(sandbox.write("new.rg", text).check("new.rg")["verdict"], "pass");

    let later = |title: &str| json!({ "title": title, "data": { "textDocument": document, "range": range } });
    assert_eq!(
        editor.request("codeAction/resolve", later("Connect a to 1,1.coil"))["result"]["edit"],
        connect["edit"]
    );
    assert_eq!(
        editor.request("codeAction/resolve", later("Route every wire again"))["error"]["code"],
        -32803
    );

    let titles = editor.ask("codeAction", "b.rg", 4, 12).to_string();
    assert!(
        ["Move 1,1 north", "Erase 1,1", "Delete row 1"].map(|it| titles.contains(it))
            == [true, true, false],
        "{titles}"
    );
}
