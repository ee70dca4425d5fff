//! The progress of a search, on stderr: one line that is redrawn in a terminal, or else a line
//! for each piece of news, at most once a second.

use std::io::{self, IsTerminal};
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use relayc_board::Size;
use relayc_core::make::SearchProgress;

use super::style::{FAINT, paint};

/// The least time between two drawings of the line in a terminal.
const REDRAW: Duration = Duration::from_millis(100);

/// A display of a search's progress.
pub(crate) struct ProgressMeter {
    start: Instant,
    is_live: bool,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    percent: u32,
    best: Option<Size>,
    exhausted: Option<u64>,
    has_news: bool,
    shown_at: Option<Instant>,
    /// Of the line that is on the screen.
    length: usize,
}

impl ProgressMeter {
    pub(crate) fn new() -> Self {
        Self { start: Instant::now(), is_live: io::stderr().is_terminal(), state: Mutex::default() }
    }

    /// Runs a search, and keeps the line's clock going while that has nothing to report.
    pub(crate) fn while_running<T>(&self, search: impl FnOnce() -> T) -> T {
        let (running, ended) = mpsc::channel::<()>();
        let found = std::thread::scope(|scope| {
            scope.spawn(move || {
                while ended.recv_timeout(REDRAW) == Err(RecvTimeoutError::Timeout) {
                    self.draw(&mut self.state.lock().expect("reporting does not panic"));
                }
            });
            let _running = running;
            search()
        });
        self.clear();
        found
    }

    /// Shows progress. A failure to write is ignored, so that the search goes on.
    pub(crate) fn report(&self, progress: SearchProgress) {
        let mut state = self.state.lock().expect("reporting does not panic");
        match progress {
            SearchProgress::Spent(percent) => state.percent = percent,
            SearchProgress::Found(size)
                if state.best.is_some_and(|it| it.area() <= size.area()) =>
            {
                return;
            }
            SearchProgress::Found(size) => (state.best, state.has_news) = (Some(size), true),
            SearchProgress::Exhausted(area) => {
                (state.exhausted, state.has_news) = (Some(area), true)
            }
        }
        self.draw(&mut state);
    }

    /// Writes the line, unless it is too soon or a pipe has had the news.
    fn draw(&self, state: &mut State) {
        let pause = if self.is_live { REDRAW } else { Duration::from_secs(1) };
        if state.shown_at.is_some_and(|at| at.elapsed() < pause) || !self.is_live && !state.has_news
        {
            return;
        }
        let line = self.line(state);
        let _ = super::err(&match self.is_live {
            true => format!("\r{}", paint(FAINT, format!("{line:0$}", state.length))),
            false => format!("{line}\n"),
        });
        (state.shown_at, state.has_news, state.length) = (Some(Instant::now()), false, line.len());
    }

    /// Takes the line off the screen, with any `^C` that was echoed after it.
    fn clear(&self) {
        let state = self.state.lock().expect("reporting does not panic");
        if self.is_live && state.shown_at.is_some() {
            let _ = super::err(&format!("\r{:1$}\r", "", state.length + 2));
        }
    }

    fn line(&self, state: &State) -> String {
        let best = match state.best {
            Some(size) => format!("best {size}, area {}", size.area()),
            None => "no board yet".to_owned(),
        };
        let bound =
            state.exhausted.map(|area| format!("; none up to area {area}")).unwrap_or_default();
        format!("{:3}% {:6.1} s  {best}{bound}", state.percent, self.start.elapsed().as_secs_f64())
    }
}
