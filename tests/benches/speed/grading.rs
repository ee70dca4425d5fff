//! `check`, on the solved stages.

use relayc_tests::{files_in, repository};

use crate::measure::{Cost, RELAYC, sandbox};

pub(crate) fn run() {
    let sandbox = sandbox();
    if !sandbox.has("time") {
        return;
    }
    sandbox.copy(&repository("examples"), ".");
    let files = files_in("examples", "rg");
    let names: Vec<&str> =
        files.iter().map(|it| it.file_name().unwrap().to_str().unwrap()).collect();
    let check =
        |names: &[&str]| Cost::medians(|| [Cost::of(&sandbox, &[&["check"], names].concat())])[0];
    for name in &names {
        println!("{name:<16}{}", check(&[name]));
    }
    println!("{:<16}{}", "all together", check(&names));

    // Another build of relayc to compare with, such as the last release.
    let Ok(baseline) = std::env::var("RELAYC_BASELINE") else { return };
    for (label, files) in [("all together", &names[..]), ("cpu8.rg", &["cpu8.rg"])] {
        let args = [&["check"], files].concat();
        let [ours, theirs] = Cost::medians(|| {
            [RELAYC, &baseline].map(|program| Cost::measure_program(&sandbox, program, &args, 0))
        });
        let ratio = ours.time.div_duration_f64(theirs.time);
        println!("{label:<16}{ours}   baseline {theirs}   {ratio:.2} of its time");
    }
}
