//! The protocol as the page uses it, over files in memory. `tests/page` covers the rest in a browser.

use std::path::Path;

use relayc_core::{Files, InputTrace, MemoryFiles};
use serde_json::{Value, json};

use crate::trace::CompressedTrace;
use crate::{MemoryStore, Service, Store, text_of};

const NOT: &str =
    "// Mine.\nstage not\n\nboard\n         (a)\n          |\n      1---!>--(out)\nend\n";

struct Page {
    store: MemoryStore,
    service: Service,
}

impl Page {
    fn with(files: &[(&str, &str)]) -> Self {
        let files = MemoryFiles::from_iter(files.iter().copied()).into();
        Self { store: MemoryStore { files, ..Default::default() }, service: Service::default() }
    }

    fn ask_as(&self, tab: &str, request: Value) -> Value {
        let envelope = json!({ "tab": tab, "request": request }).to_string();
        serde_json::from_str(&self.service.answer(&self.store, envelope.as_bytes())).unwrap()
    }

    fn ask(&self, request: Value) -> Value {
        self.ask_as("one", request)
    }

    fn act(&self, action: Value) -> Value {
        self.ask(json!({ "type": "board", "path": "not.rg", "action": action }))
    }

    fn edit(&self, gesture: Value) -> Value {
        self.act(json!({ "type": "edit", "gesture": gesture }))
    }

    fn read(&self, path: &str) -> Option<String> {
        text_of(&self.store.read(&self.store.root().join(Path::new(path))).ok()?)
    }

    fn save(&self, path: &str, text: &str) {
        self.store.files.borrow_mut().insert(path, text);
    }
}

fn flip() -> Value {
    json!({ "type": "turnBoard", "isMirror": true })
}

#[test]
fn a_gesture_is_written_at_once_and_a_look_at_the_files_then_finds_nothing_new() {
    let page = Page::with(&[("not.rg", NOT)]);
    let text = page.edit(flip())["ok"]["scene"]["text"].clone();
    assert!(text.as_str().unwrap().contains("(out)--<!---1"), "{text}");
    assert_eq!(page.read("not.rg").unwrap(), text);
    assert_eq!(page.act(json!({ "type": "refresh" }))["ok"]["scene"], Value::Null);
}

#[test]
fn placing_a_part_leaves_nothing_for_a_look_at_the_files_to_find() {
    let page = Page::with(&[("not.rg", NOT), ("relayc.toml", "format = 1\n")]);
    for name in ["first", "second"] {
        assert_eq!(
            page.ask(json!({ "type": "register", "path": "not.rg", "name": name }))["ok"],
            name
        );
    }
    for (name, y) in [("first", 2), ("second", 4)] {
        page.act(json!({ "type": "hold", "name": name }));
        assert!(
            page.edit(json!({ "type": "place", "at": { "x": 0, "y": y } }))["ok"]["scene"]
                .is_object()
        );
        assert_eq!(page.act(json!({ "type": "refresh" }))["ok"]["scene"], Value::Null);
    }
    page.edit(json!({ "type": "erase", "span": [{ "x": 0, "y": 2 }, { "x": 0, "y": 2 }] }));
    assert_eq!(page.act(json!({ "type": "refresh" }))["ok"]["scene"], Value::Null);
}

#[test]
fn a_gesture_on_a_file_that_has_changed_is_not_made() {
    let (page, saved) = (Page::with(&[("not.rg", NOT)]), NOT.replace("Mine", "Saved"));
    page.act(json!({ "type": "open" }));
    page.save("not.rg", &saved);
    let update = &page.edit(flip())["ok"];
    assert!(update["notice"].as_str().unwrap().contains("not done"));
    assert_eq!(update["scene"]["text"], saved);
    assert_eq!(page.read("not.rg").unwrap(), saved);
}

#[test]
fn a_secret_is_in_no_answer() {
    let after_trapping = |chair: &str| {
        let page = Page::with(&[]);
        let path =
            &page.ask(json!({ "type": "start", "stage": "chair/chair", "isSolved": true }))["ok"];
        let action = json!({ "type": "run", "control": { "type": "choose", "typed": chair } });
        page.ask(json!({ "type": "board", "path": path, "action": action }))
    };
    let answer = after_trapping("3");
    assert!(answer["ok"]["frame"]["panel"]["status"].as_str().unwrap().contains("trap is set"));
    assert_eq!(answer, after_trapping("11"));
}

#[test]
fn a_link_that_is_opened_twice_makes_one_copy_until_that_is_changed() {
    let page = Page::with(&[("not.rg", "mine")]);
    let receive =
        || page.ask(json!({ "type": "receive", "board": "not.rg", "files": { "not.rg": NOT } }));
    assert_eq!([&receive()["ok"], &receive()["ok"]], ["shared/not/not.rg"; 2]);
    page.save("shared/not/not.rg", "changed");
    assert_eq!(receive()["ok"], "shared/not-2/not.rg");
    assert_eq!(page.read("not.rg").unwrap(), "mine");
}

#[test]
fn the_board_of_a_game_counts_for_no_progress() {
    let page = Page::with(&[]);
    page.ask(json!({ "type": "start", "stage": "chair/chair", "isSolved": true }));
    let catalog = page.ask(json!({ "type": "catalog" })).to_string();
    assert!(
        catalog.contains("games/chair.rg") && !catalog.contains("\"isCleared\":true"),
        "{catalog}"
    );
}

#[test]
fn places_and_numbers_far_out_of_range_are_refused_without_a_panic() {
    let page = Page::with(&[("not.rg", NOT)]);
    page.act(json!({ "type": "hold", "name": "split" }));
    for at in [(-32768, -32768), (32767, 32767), (-1, 32767)]
        .map(|(x, y)| json!({ "x": x, "y": y, "side": 200 }))
    {
        let (near, line) = (json!({ "x": 0, "y": 0 }), json!({ "isRow": true, "index": u32::MAX }));
        let fields = json!({ "at": at, "from": near, "to": at, "span": [at, at], "path": [near, at], "line": line,
            "index": usize::MAX, "name": "x", "size": "99999x0", "isBus": false, "isSeries": true, "isMirror": false,
            "wiresFollow": true, "input": usize::MAX, "typed": "999", "pulses": true, "inputs": [1, 2, 3],
            "counterexample": { "stepCount": usize::MAX, "deflated": [1, 2, 3] } });
        let of = |kind: &str| {
            let mut request = fields.clone();
            request["type"] = kind.into();
            request
        };
        let gestures = "draw connect disconnect erase eraseNet place fill move turn movePin replace name insert delete resize";
        for kind in gestures.split(' ') {
            assert!(page.edit(of(kind))["error"].is_string(), "{kind}");
        }
        for kind in ["toggle", "set", "replay", "tryRow", "trace", "press"] {
            assert!(
                page.act(json!({ "type": "run", "control": of(kind) }))["error"].is_string(),
                "{kind}"
            );
        }
        page.act(json!({ "type": "run", "control": of("untrace") }));
        page.act(json!({ "type": "locate", "line": usize::MAX, "column": usize::MAX }));
    }
    assert_eq!(page.read("not.rg").unwrap(), NOT);
}

#[test]
fn each_tab_has_its_own_undo() {
    let page = Page::with(&[("not.rg", NOT)]);
    page.edit(flip());
    let undo = json!({ "type": "board", "path": "not.rg", "action": { "type": "undo" } });
    assert!(
        page.ask_as("two", undo.clone())["ok"]["notice"]
            .as_str()
            .unwrap()
            .contains("nothing to undo")
    );
    page.ask(undo);
    assert_eq!(page.read("not.rg").unwrap(), NOT);
}

#[test]
fn a_waveform_follows_a_pin_through_an_edit_and_leaves_a_cell_that_has_moved() {
    let page = Page::with(&[("not.rg", &NOT.replace("--(out)", "--+---(out)"))]);
    let names = |update: Value| {
        let waves = update["ok"]["frame"]["board"]["waves"].as_array().unwrap().clone();
        Vec::from_iter(waves.iter().map(|it| it["name"].as_str().unwrap().to_owned()))
    };
    let trace = |x: u32| {
        page.act(json!({ "type": "run", "control": { "type": "trace", "at": { "x": x, "y": 0 } } }))
    };
    trace(2);
    assert_eq!(names(trace(0)).len(), 2);
    assert_eq!(names(page.edit(flip())), ["out"]);
}

/// A stage that never checks its output, so that no board can be proved against it.
const VACUOUS_STAGE: &str = "inputs = ['a', 'clk']\noutputs = ['out']\nstars.area = [9, 8]\n\
    behaviour = '''\nregister r = r on rising clk\nout = a when r\n'''\n";
const VACUOUS_BOARD: &str = "stage \"s.toml\"\nboard\n(a)---+---(out)\n\n(clk) .\nend\n";

fn grade_text(page: &Page, text: &str) -> Value {
    page.ask(json!({ "type": "grade", "path": "not.rg", "text": text }))["ok"].clone()
}

#[test]
fn unproved_board_earns_nothing_and_cannot_be_registered() {
    let page = Page::with(&[("not.rg", VACUOUS_BOARD), ("s.toml", VACUOUS_STAGE)]);
    let verdict = grade_text(&page, VACUOUS_BOARD);
    assert_eq!(verdict["outcome"], "unproved", "{verdict}");
    for key in ["stars", "nextStar", "nextStage", "coverage", "counterexample"] {
        assert_eq!(verdict[key], Value::Null, "{key}");
    }
    assert!(page.ask(json!({ "type": "register", "path": "not.rg" }))["error"].is_string());
    assert_eq!(page.ask(json!({ "type": "parts" }))["ok"], json!([]));
}

#[test]
fn pass_without_proof_is_marked_sampled() {
    let stage = format!("allow_sampled = true\n{VACUOUS_STAGE}");
    let page = Page::with(&[("not.rg", VACUOUS_BOARD), ("s.toml", &stage)]);
    let verdict = grade_text(&page, VACUOUS_BOARD);
    assert_eq!((&verdict["outcome"], &verdict["isSampled"]), (&json!("pass"), &json!(true)));
    assert_eq!(grade_text(&page, NOT)["isSampled"], false);
}

#[test]
fn progress_describes_only_the_latest_grading() {
    let page = Page::with(&[("not.rg", NOT)]);
    let get_progress = || page.ask(json!({ "type": "progress" }))["ok"].clone();
    grade_text(&page, NOT);
    assert!(get_progress().is_string());
    page.ask(json!({ "type": "stop", "job": "grade" }));
    assert_eq!(get_progress(), Value::Null);
}

#[test]
fn replay_of_two_million_steps_lands_on_the_last() {
    let page = Page::with(&[("not.rg", NOT)]);
    let trace = InputTrace::from_iter((0..2_000_000u32).map(|index| [(index % 2) as u8]));
    let run = |control: Value| page.act(json!({ "type": "run", "control": control }));
    run(json!({ "type": "replay", "counterexample": CompressedTrace::from_trace(&trace).ok() }));
    let tick = &run(json!({ "type": "settle" }))["ok"]["frame"]["board"];
    assert_eq!((&tick["step"], &tick["inputs"][0]["value"]), (&json!(2_000_000), &json!(1)));
}
