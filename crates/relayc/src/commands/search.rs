//! What `route`, `build`, `shrink` and `solve` share: a budget, Ctrl-C, and where the board goes.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use relayc_core::make::{Budget, Made, Request, SearchOptions};
use relayc_core::{Unit, shell_word};
use relayc_diagnostic::words::counted;

use super::output::{Destination, Output};
use crate::exit::{CliError, Exit, Result};
use crate::show::meter::ProgressMeter;
use crate::show::{self, verdict};

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// How long a search may go on past `--time`, for the sake of a first board.
const GRACE: Duration = Duration::from_millis(500);

#[derive(clap::Args)]
pub(super) struct Search {
    #[command(flatten)]
    output: Output,
    /// Another seed makes other choices
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How much work to do. The result is the same on every machine
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    effort: u32,
    /// Work for this long instead
    #[arg(long, value_name = "SECS", conflicts_with = "effort", value_parser = seconds)]
    time: Option<Duration>,
}

/// Parses a duration in seconds.
fn seconds(text: &str) -> std::result::Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|it| Duration::try_from_secs_f64(it).ok());
    time.filter(|time| !time.is_zero()).ok_or("it is a number of seconds, more than 0")
}

/// What a search starts from.
#[derive(Clone, Copy)]
pub(super) enum Subject<'a> {
    /// A board, which the result may replace.
    Board(&'a Path, &'a Unit),
    /// A netlist or a stage.
    Source(&'a str),
}

impl Search {
    /// Runs a search, which gives a board's text and what to say of it, and delivers both. `verb`
    /// is the command's name, with any flags of its own.
    pub(super) fn run(
        &self,
        verb: &str,
        subject: Subject,
        search: impl FnOnce(&Request) -> Result<(String, String)>,
    ) -> Result {
        let output = self.output.file();
        let destination = output.map(|path| self.claim(path, subject)).transpose()?;
        let (file, command) = match subject {
            Subject::Board(path, _) => (path, self.command(verb, &path.to_string_lossy())),
            Subject::Source(name) => (Path::new("<stdout>"), self.command(verb, name)),
        };
        ctrlc::set_handler(interrupt).map_err(CliError::new)?;

        let (start, meter) = (Instant::now(), ProgressMeter::new());
        let gone = || self.time.map_or(0.0, |time| start.elapsed().div_duration_f64(time));
        let budget =
            if self.time.is_some() { Budget::Clock(&gone) } else { Budget::Effort(self.effort) };
        let report = |progress| meter.report(progress);
        let is_late = || self.time.is_some_and(|time| start.elapsed().saturating_sub(time) > GRACE);
        let cancel = || IS_INTERRUPTED.load(Ordering::Relaxed) || is_late();
        let options = SearchOptions { seed: self.seed, budget, cancel: &cancel, report: &report };
        let request = Request { file: output.unwrap_or(file), command: &command, search: options };
        let found = meter.while_running(|| search(&request));
        if found.is_err() && is_late() {
            show::err("The time ran out. Give it more with `--time`.\n")?;
        }
        let (text, summary) = found?;
        match destination {
            None => show::data(&text)?,
            Some(destination) => destination.write_or_keep(&text)?,
        }
        show::err(&summary)?;
        Ok(Exit::Success)
    }

    /// Reserves the output file. The board that was read may be replaced without `--force`.
    fn claim<'a>(&self, path: &'a Path, subject: Subject) -> Result<Destination<'a>> {
        match subject {
            Subject::Board(_, unit) if path.canonicalize().is_ok_and(|it| it == unit.path) => {
                if unit.is_snapshot() {
                    let why = "it is a snapshot, which never changes. Name another file";
                    return Err(CliError::file("write", path, why));
                }
                Ok(Destination::over(path, unit.original().clone()))
            }
            _ => Destination::claim(path, self.output.force),
        }
    }

    /// Formats the command line that repeats this search, as typed in the folder of what it names.
    fn command(&self, verb: &str, name: &str) -> String {
        let name = Path::new(name).file_name().unwrap_or_default().to_string_lossy();
        let budget = match self.time {
            Some(time) => format!("--time {}", time.as_secs_f64()),
            None => format!("--effort {}", self.effort),
        };
        format!("relayc {verb} {} --seed {} {budget}", shell_word(&name), self.seed)
    }
}

/// Handles Ctrl-C. The first asks for the best result so far, and the second does not wait for it.
fn interrupt() {
    if IS_INTERRUPTED.swap(true, Ordering::Relaxed) {
        std::process::exit(130);
    }
}

/// A board's text, and its verdict with any further line.
pub(super) fn graded(made: Made, more: Option<String>) -> (String, String) {
    let diagnostics = &made.checked.compiled.diagnostics;
    let reason = diagnostics.first().filter(|_| made.checked.is_unproved());
    let reason = reason.map(|error| format!("{}. `relayc check` says what to try.", error.message));
    let count = diagnostics.iter().filter(|diagnostic| !diagnostic.is_error()).count();
    let warnings =
        (count > 0).then(|| format!("`relayc check` has {} for it.", counted(count, "warning")));
    let more: String = reason
        .into_iter()
        .chain(more)
        .chain(warnings)
        .map(|line| format!("     {line}\n"))
        .collect();
    (made.text, verdict::summary(&made.checked) + &more)
}
