//! Marking a class, and the progress through the whole course. Each figure is of a whole process.

use relayc_puzzle::Map;
use relayc_stage::builtin;
use relayc_tests::{course, example};

use crate::measure::{Cost, sandbox};

pub(crate) fn run() {
    if sandbox().has("time") {
        marking();
        status();
    }
}

/// 100 students, who have all solved the first 20 stages of `core`.
fn marking() {
    let sandbox = sandbox();
    let students = Vec::from_iter((0..100).map(|number| format!("student-{number}")));
    let mut files = Vec::new();
    for entry in builtin::entries().iter().filter(|entry| entry.pack == "core").take(20) {
        for student in &students {
            let file = format!("{student}/{}.rg", entry.id);
            sandbox.write(&file, example(entry.id));
            files.push(file);
        }
    }
    let [mark, check] =
        [(&["mark", "core"][..], &students), (&["check"], &files)].map(|(words, paths)| {
            Vec::from_iter(words.iter().copied().chain(paths.iter().map(|it| &**it)))
        });
    assert_eq!(
        sandbox.run(&[&mark[..], &["--csv"]].concat()).stdout.matches(",pass,").count(),
        2000
    );
    compare(
        "mark, and check of the same files",
        Cost::medians(|| [&mark, &check].map(|it| Cost::of(&sandbox, it))),
    );
}

fn status() {
    let sandbox = sandbox();
    sandbox.run(&["init"]).exits(0);
    for id in course::ids() {
        sandbox.write(&format!("{id}.rg"), course::answer(id).unwrap_or_else(|| groups(id)));
    }
    let count = course::ids().count();
    sandbox.run(&["status"]).says(&format!("{count} of {count} stages cleared"));
    compare(
        "status, and check of the same files",
        Cost::medians(|| ["status", "check"].map(|it| Cost::of(&sandbox, &[it]))),
    );
}

/// The answer to a map puzzle.
fn groups(id: &str) -> String {
    let map = Map::of(&builtin::stage(&format!("learn/{id}")).unwrap()).unwrap();
    let lines = map.solution().iter().map(|group| format!("group {}\n", group.term(&map.inputs)));
    format!("stage learn/{id}\n{}", String::from_iter(lines))
}

fn compare(heading: &str, [own, other]: [Cost; 2]) {
    println!("  {heading:<38}{own}   {other}   ×{:.2}", own.time.div_duration_f64(other.time));
}
