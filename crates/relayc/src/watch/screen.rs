//! What `watch` shows: one screen, with the verdict at the top and as much else as fits.

use std::io::{self, IsTerminal};
use std::path::Path;

use relayc_core::report::GradingReport;
use relayc_core::{Checked, News, Outcome};
use relayc_diagnostic::{MAX_SHOWN, Sources};
use relayc_workspace::GradingProgress;
use terminal_size::{Height, Width};

use crate::show::grading_meter::{GradingMeter, format_progress};
use crate::show::style::{ERROR, FAINT, GOOD, paint, sanitize};
use crate::show::{self, diagnostic, json, progress, verdict};
use crate::terminal;

/// The state of `watch`'s display.
pub(crate) struct Screen {
    as_json: bool,
    gradings: usize,
    /// Whether the screen shows the progress of a grading that `gradings` does not count yet.
    shows_progress: bool,
    /// What the two areas were measured against.
    stage: Option<String>,
    last_area: Option<u64>,
    /// The smallest that has passed since `watch` began.
    best_area: Option<u64>,
    /// The lines that open the screen.
    top: String,
    /// The grading that is shown under them, kept so that it can be laid out for another size.
    graded: Option<(Box<Checked>, Sources)>,
    /// Shows progress on stderr when there is no screen to draw it on.
    meter: GradingMeter,
}

/// A part of the screen, and something shorter to show if there is no room for it.
struct Block {
    full: String,
    brief: String,
}

impl Screen {
    pub(crate) fn new(as_json: bool) -> Self {
        Self {
            as_json,
            gradings: 0,
            shows_progress: false,
            stage: None,
            last_area: None,
            best_area: None,
            top: String::new(),
            graded: None,
            meter: GradingMeter::new(!as_json),
        }
    }

    /// Shows the `progress` of a slow grading of `path`, in place of the stale verdict.
    pub(crate) fn show_progress(
        &mut self,
        path: &Path,
        progress: GradingProgress,
    ) -> io::Result<()> {
        let subject = path.to_string_lossy();
        if self.as_json || !io::stdout().is_terminal() {
            self.meter.show_progress(&subject, progress);
            return Ok(());
        }
        (self.top, self.graded) = (format_progress(&subject, progress) + "\n", None);
        self.shows_progress = true;
        self.draw()
    }

    /// Counts a grading, and ends the display of its progress.
    fn finish_grading(&mut self) {
        (self.gradings, self.shows_progress) = (self.gradings + 1, false);
        self.meter.clear_line();
    }

    pub(crate) fn show(
        &mut self,
        checked: Box<Checked>,
        sources: &Sources,
        news: impl FnOnce(&Checked) -> Option<News>,
    ) -> io::Result<()> {
        self.finish_grading();
        if self.as_json {
            show::data(&json::line(&GradingReport::new(&checked, sources)))?;
            return news(&checked).map_or(Ok(()), |news| show::err(&progress::news(&news)));
        }
        self.top = verdict::summary(&checked) + &self.area_change(&checked);
        self.graded = Some((checked, sources.clone()));
        self.draw()?;
        let news = self.graded.as_ref().and_then(|(checked, _)| news(checked));
        match news.map(|news| progress::news(&news)) {
            Some(news) if io::stdout().is_terminal() => {
                self.top += &news;
                self.draw()
            }
            Some(news) => show::out(&news),
            None => Ok(()),
        }
    }

    /// Shows that the board cannot be read.
    pub(crate) fn show_unreadable(&mut self, path: &Path, error: &io::Error) -> io::Result<()> {
        self.finish_grading();
        if self.as_json {
            return show::data(&json::line(&GradingReport::unreadable(path, error)));
        }
        let problem = sanitize(&format!("cannot read {}: {error}", path.display()));
        (self.top, self.graded) = (format!("{} {problem}\n", paint(ERROR, "error")), None);
        self.draw()
    }

    /// Draws the screen again, if there is anything on it yet.
    pub(crate) fn redraw(&self) -> io::Result<()> {
        if self.top.is_empty() { Ok(()) } else { self.draw() }
    }

    /// Records the board's area, and describes how it has changed.
    fn area_change(&mut self, checked: &Checked) -> String {
        let Some(area) = checked.compiled.unit.board().map(|board| board.size().area()) else {
            return String::new();
        };
        let stage = checked.compiled.unit.stage_name();
        if stage != self.stage {
            (self.stage, self.last_area, self.best_area) = (stage, None, None);
        }
        let change = match self.last_area.replace(area) {
            Some(last) if area < last => {
                Some(paint(GOOD, format!("area {last} → {area} (−{})", last - area)))
            }
            Some(last) if area > last => Some(format!("area {last} → {area} (+{})", area - last)),
            _ => None,
        };
        let best = self.best_area.filter(|&best| best < area);
        if best.is_none() && matches!(checked.outcome, Outcome::Pass(_)) {
            self.best_area = Some(area);
        }
        let best = best.map(|best| format!("an earlier save passed at area {best}"));
        change.into_iter().chain(best).map(|line| format!("     {line}\n")).collect()
    }

    fn draw(&self) -> io::Result<()> {
        let top = &self.top;
        let blocks: Vec<Block> =
            self.graded.iter().flat_map(|(checked, sources)| blocks(checked, sources)).collect();
        let Some((Width(columns), Height(rows))) = terminal_size::terminal_size_of(io::stdout())
        else {
            let rest: String = blocks.iter().map(|block| &*block.full).collect();
            return show::out(&format!("{top}{rest}\n"));
        };
        let grading_number = self.gradings + usize::from(self.shows_progress);
        let footer =
            paint(FAINT, format!("grading {grading_number} · watching for saves · Ctrl-C stops"));
        let rows = usize::from(rows).saturating_sub(height(&footer, columns.into()));
        let lines = fit(top, &blocks, columns.into(), rows) + &footer;
        terminal::clear()?;
        show::out(&lines)
    }
}

/// What goes under the verdict, most pressing first, at the terminal's present width.
fn blocks(checked: &Checked, sources: &Sources) -> Vec<Block> {
    let block = |found| Block {
        full: format!("\n{}", diagnostic::full(found, sources, show::width())),
        brief: diagnostic::brief(found, sources),
    };
    let shown = checked.compiled.diagnostics.iter().take(MAX_SHOWN);
    let (errors, warnings): (Vec<_>, Vec<_>) = shown.partition(|found| found.is_error());
    let table = verdict::table(checked)
        .map(|table| Block { full: format!("\n{table}"), brief: String::new() });
    errors.into_iter().map(block).chain(table).chain(warnings.into_iter().map(block)).collect()
}

/// Lays the blocks out in a screen. The first is shown in full, as far as it goes. Each of the
/// others is too, if that leaves room for the brief forms of the rest.
fn fit(top: &str, blocks: &[Block], columns: usize, rows: usize) -> String {
    let height = |text: &str| height(text, columns);
    let mut text = top.to_owned();
    for (index, block) in blocks.iter().enumerate() {
        let rest: usize = blocks[index + 1..].iter().map(|block| height(&block.brief)).sum();
        let fits = height(&text) + height(&block.full) + rest <= rows;
        text += if index == 0 || fits { &block.full } else { &block.brief };
    }
    if height(&text) <= rows {
        return text;
    }
    let notice = paint(FAINT, "… `relayc check` shows the rest") + "\n";
    let mut room = rows.saturating_sub(height(&notice));
    let kept = text
        .split_inclusive('\n')
        .take_while(|line| room.checked_sub(height(line)).map(|left| room = left).is_some());
    kept.collect::<String>() + &notice
}

/// The rows that a text takes up, once the terminal has wrapped it.
fn height(text: &str, columns: usize) -> usize {
    text.lines().map(|line| textwrap::core::display_width(line).div_ceil(columns).max(1)).sum()
}
