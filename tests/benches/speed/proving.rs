//! `check` on boards with state, beside ABC's model checkers on the same question.

use std::process::Stdio;
use std::time::{Duration, Instant};

use relayc_tests::{Sandbox, files_in, repository};

use crate::measure::{Cost, RELAYC, sandbox};

const ABC_TIMEOUT: Duration = Duration::from_secs(60);

/// The four large stages with state.
pub(crate) fn run() {
    compare_with_abc(
        "examples",
        &["register8.rg", "counter8.rg", "ram4.rg", "cpu8.rg"].map(String::from),
    );
}

/// Designs that encode their state otherwise than their stages.
pub(crate) fn run_textbook() {
    let directory = "tests/fixtures/proof/textbook";
    compare_with_abc(directory, &list_netlists(directory));
}

/// Wider designs, late faults, and boards that use up every budget.
pub(crate) fn run_limits() {
    for (name, exit_code) in [("wide", 0), ("late", 1), ("hard", 1)] {
        let (sandbox, directory) = (sandbox(), format!("tests/fixtures/proof/{name}"));
        if !sandbox.has("time") {
            return;
        }
        sandbox.copy(&repository(&directory), ".");
        for file in list_netlists(&directory) {
            let measure = |_| Cost::measure_program(&sandbox, RELAYC, &["check", &file], exit_code);
            let mut costs = [(); 3].map(measure);
            costs.sort_by_key(|cost| cost.time);
            println!("{name} {file:<18}{}", costs[1]);
        }
    }
}

fn list_netlists(directory: &str) -> Vec<String> {
    let paths = files_in(directory, "net");
    paths.iter().map(|path| path.file_name().unwrap().to_string_lossy().into_owned()).collect()
}

/// Prints the times for each of `files`, and the geometric mean of their ratios. A run of ABC that
/// does not decide counts as its timeout.
fn compare_with_abc(directory: &str, files: &[String]) {
    let sandbox = sandbox();
    if !sandbox.has("time") || !sandbox.has("berkeley-abc") {
        return;
    }
    sandbox.copy(&repository(directory), ".");
    let mut log_ratio_sum = 0.0;
    for file in files {
        let [ours] = Cost::medians(|| [Cost::of(&sandbox, &["check", file])]);
        sandbox.run(&["export", "aiger", file, "-o", "miter.aig", "--force"]).exits(0);
        let pdr = time_abc(&sandbox, "pdr", "Property proved", ABC_TIMEOUT);
        // Only the better time counts, so `dprove` is stopped once it is slower.
        let dprove =
            time_abc(&sandbox, "dprove", "Networks are equivalent", pdr.unwrap_or(ABC_TIMEOUT));
        let best = [pdr, dprove].into_iter().flatten().min();
        let ratio = best.unwrap_or(ABC_TIMEOUT).div_duration_f64(ours.time);
        log_ratio_sum += ratio.ln();
        let bound = if best.is_none() { "over " } else { "" };
        let [pdr, dprove] = [pdr, dprove]
            .map(|time| time.map_or("stopped".to_owned(), |time| format!("{time:.2?}")));
        println!("{file:<16}{ours}   pdr {pdr:<11} dprove {dprove:<11} {bound}{ratio:.0}×");
    }
    println!("geometric mean: {:.0}×", (log_ratio_sum / files.len() as f64).exp());
}

/// How long ABC's `command` takes to print `proof_message`, if it does so within `timeout`.
fn time_abc(
    sandbox: &Sandbox,
    command: &str,
    proof_message: &str,
    timeout: Duration,
) -> Option<Duration> {
    let mut run = sandbox.program("timeout");
    run.arg(timeout.as_secs_f64().to_string()).args(["berkeley-abc", "-c"]);
    run.arg(format!("read miter.aig; {command}")).stdin(Stdio::null());
    let start = Instant::now();
    let output = run.output().unwrap();
    String::from_utf8_lossy(&output.stdout).contains(proof_message).then(|| start.elapsed())
}
