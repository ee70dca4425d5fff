//! Times a grading, and reports its progress once it has run for a second.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};
use std::{fmt, thread};

use relayc_core::Algorithm;

/// How long a grading runs before its progress is first reported.
const INITIAL_DELAY: Duration = Duration::from_secs(1);
/// How often the progress is checked for a change after that.
const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// The state of a grading that is still running. It displays as "proving by induction, 3 s".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GradingProgress {
    /// The algorithm that started last, if any has.
    pub algorithm: Option<Algorithm>,
    /// The whole seconds since the grading began.
    pub elapsed_seconds: u64,
}

impl fmt::Display for GradingProgress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let activity = self.algorithm.map_or("preparing", Algorithm::describe);
        write!(f, "{activity}, {} s", self.elapsed_seconds)
    }
}

/// Runs `grade`, giving it the callback for [`relayc_core::GradeOptions::on_progress`].
///
/// After the first second, another thread calls `report` whenever the progress changes. It is never
/// called after this function returns.
pub fn observe_grading<T>(
    mut report: impl FnMut(GradingProgress) + Send,
    grade: impl FnOnce(&(dyn Fn(Algorithm) + Sync)) -> T,
) -> T {
    let (start_time, current_algorithm) = (Instant::now(), Mutex::new(None));
    let lock_algorithm = || current_algorithm.lock().unwrap_or_else(PoisonError::into_inner);
    let (running_sender, running_receiver) = mpsc::channel::<()>();
    let poll_progress = move || {
        let (mut timeout, mut last_progress) = (INITIAL_DELAY, None);
        while running_receiver.recv_timeout(timeout) == Err(RecvTimeoutError::Timeout) {
            let elapsed_seconds = start_time.elapsed().as_secs();
            let progress = GradingProgress { algorithm: *lock_algorithm(), elapsed_seconds };
            if last_progress.replace(progress) != Some(progress) {
                report(progress);
            }
            timeout = POLL_INTERVAL;
        }
    };
    thread::scope(|scope| {
        // If no thread can be started, the grading runs without progress reports.
        drop(thread::Builder::new().spawn_scoped(scope, poll_progress));
        let _running_sender = running_sender;
        grade(&|algorithm| *lock_algorithm() = Some(algorithm))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn running_grading_reports_latest_algorithm_after_initial_delay() {
        let (sender, receiver) = mpsc::channel();
        let progress = observe_grading(
            |progress| _ = sender.send(progress),
            |on_progress| {
                on_progress(Algorithm::StateSearch);
                on_progress(Algorithm::Induction);
                receiver.iter().find(|progress| progress.algorithm == Some(Algorithm::Induction))
            },
        );
        let progress = progress.unwrap();
        assert!(progress.elapsed_seconds >= 1);
        let expected = format!("proving by induction, {} s", progress.elapsed_seconds);
        assert_eq!(progress.to_string(), expected);
    }
}
