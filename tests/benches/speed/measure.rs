//! Time and memory.

use std::fmt;
use std::process::Stdio;
use std::time::{Duration, Instant};

use relayc_tests::Sandbox;

pub(crate) const RELAYC: &str = env!("CARGO_BIN_EXE_relayc-under-test");

pub(crate) fn sandbox() -> Sandbox {
    Sandbox::new(RELAYC)
}

pub(crate) fn median(runs: usize, mut work: impl FnMut(usize)) -> Duration {
    let time = |run| {
        let start = Instant::now();
        work(run);
        start.elapsed()
    };
    let mut times: Vec<Duration> = (0..runs).map(time).collect();
    times.sort();
    times[runs / 2]
}

/// The most memory that a running process has held. Only Linux tells.
pub(crate) fn peak_so_far(process_id: u32) -> String {
    let status = std::fs::read_to_string(format!("/proc/{process_id}/status")).unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    peak.unwrap_or("unknown").trim().to_owned()
}

/// Of a whole process.
#[derive(Clone, Copy)]
pub(crate) struct Cost {
    pub time: Duration,
    pub peak_mib: f64,
}

impl Cost {
    /// Of a relayc command that succeeds, under GNU time.
    pub(crate) fn of(sandbox: &Sandbox, args: &[&str]) -> Self {
        Self::measure_program(sandbox, RELAYC, args, 0)
    }

    /// Runs `program` under GNU time. It must exit with `exit_code`.
    pub(crate) fn measure_program(
        sandbox: &Sandbox,
        program: &str,
        args: &[&str],
        exit_code: i32,
    ) -> Self {
        let mut command = sandbox.program("time");
        command
            .args(["--format=%M", "--quiet", "--output=.peak", program])
            .args(args)
            .stdout(Stdio::null());
        let time = median(1, |_| {
            let ran = command.output().unwrap();
            assert_eq!(
                ran.status.code(),
                Some(exit_code),
                "{args:?}: {}",
                String::from_utf8_lossy(&ran.stderr)
            );
        });
        Self { time, peak_mib: sandbox.read(".peak").trim().parse::<f64>().unwrap() / 1024.0 }
    }

    /// The median of each of some jobs. They take turns, so that a busy spell slows them alike.
    pub(crate) fn medians<const N: usize>(mut jobs: impl FnMut() -> [Self; N]) -> [Self; N] {
        let mut rounds: Vec<[Self; N]> = (0..11).map(|_| jobs()).collect();
        std::array::from_fn(|job| {
            rounds.sort_by_key(|round| round[job].time);
            rounds[rounds.len() / 2][job]
        })
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:>7.1?} {:>4.0} MiB", self.time, self.peak_mib)
    }
}
