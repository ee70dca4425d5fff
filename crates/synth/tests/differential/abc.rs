//! Checks the circuit that `export aiger` writes, as ABC's `pdr` decides it, against the oracle.

use std::io::Write;
use std::process::Command;

use relayc_generator::Definition;
use relayc_grade::{GradeError, tick_circuit};

use crate::cases::Case;
use crate::report::{Report, measure_time};

const PROGRAM: &str = "berkeley-abc";
/// The limit is on frames and not on time, so that the results are reproducible.
const PDR_COMMAND: &str = "pdr -F 24";
/// Printed after each job.
const SEPARATOR: &str = "end-of-job";

pub(crate) struct Job {
    aiger: Vec<u8>,
    is_right: bool,
    description: String,
}

impl Job {
    /// `None` for a stage with a world, which cannot be exported.
    pub(crate) fn from_case(case: Case, is_right: bool) -> Option<Self> {
        let circuit = tick_circuit(case.boards[0], &case.generated.stage);
        if matches!(case.generated.specification.definition, Definition::World(_)) {
            assert_eq!(circuit.err(), Some(GradeError::WorldNotExportable));
            return None;
        }
        Some(Self { aiger: circuit.unwrap().to_aiger(), is_right, description: case.to_string() })
    }
}

/// Whether ABC can be run. If not, this says that its checks are skipped, or panics in CI.
pub(crate) fn is_installed() -> bool {
    let is_installed = Command::new(PROGRAM).args(["-c", "quit"]).output().is_ok();
    if !is_installed {
        assert!(std::env::var_os("CI").is_none(), "CI is set, and `{PROGRAM}` is not installed");
        // `eprintln!` would be captured by the test harness.
        let message = format!("skipped: part of this test needs `{PROGRAM}`\n");
        std::io::stderr().write_all(message.as_bytes()).unwrap();
    }
    is_installed
}

/// Runs all `jobs` in one process.
pub(crate) fn check_batch(jobs: &[Job], report: &mut Report) {
    let (directory, mut script) = (tempfile::tempdir().unwrap(), String::new());
    for (index, job) in jobs.iter().enumerate() {
        std::fs::write(directory.path().join(format!("{index}.aig")), &job.aiger).unwrap();
        script += &format!("read {index}.aig; {PDR_COMMAND}; echo {SEPARATOR}\n");
    }
    std::fs::write(directory.path().join("script"), script).unwrap();
    let (output, duration) = measure_time(|| {
        Command::new(PROGRAM).args(["-s", "-f", "script"]).current_dir(&directory).output().unwrap()
    });
    report.record_outcome("ABC", "processes", duration);
    let stdout = String::from_utf8_lossy(&output.stdout);
    let mut logs = stdout.split(SEPARATOR);
    for job in jobs {
        let log = logs.next().unwrap_or_default();
        let (expected_text, outcome) = if job.is_right {
            ("Property proved", "proved")
        } else {
            ("was asserted in frame", "failed")
        };
        if log.contains(expected_text) {
            report.record_outcome("ABC", outcome, Default::default());
        } else if log.contains("Property UNDECIDED") {
            report.record_outcome("ABC", "undecided", Default::default());
        } else {
            let error =
                format!("the oracle has is_right = {}, and ABC prints {log:?}", job.is_right);
            report.add_disagreement("ABC", &error, &job.description);
        }
    }
}
