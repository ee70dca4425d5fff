//! The lines of words above and below the board.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::Widget;
use relayc_core::address::NetNames;
use relayc_core::player::Speed;
use relayc_core::{Checked, Computer, Outcome, explain_fault};

use crate::player::Mode;
use crate::{LitPicture, Player};

impl Player<'_> {
    /// Draws the top line: the verdict, the board's name and size, and the time.
    pub(super) fn draw_title(&self, area: Rect, buffer: &mut Buffer) {
        let now = self.model.now();
        let state = match &now.motion {
            Err(fault) => fault.name().red().bold(),
            Ok(_) if self.model.is_busy() => "moving".into(),
            Ok(_) if now.computer.is_some() => "halted".into(),
            Ok(_) => "settled".into(),
        };
        let speed = match self.model.settings().speed {
            _ if self.model.settings().is_paused => ", paused",
            Speed::Normal => "",
            Speed::Fast => ", ×4",
            Speed::AtOnce => ", at once",
        };
        let place = format!(" step {}, tick {}: ", now.step, now.engine.ticks());
        let time = match self.model.shows_board() {
            true => Line::from_iter([place.into(), state, speed.bold()]),
            false => Line::default(),
        };

        let verdict = match self.model.verdict().map(|checked| &checked.outcome) {
            _ if self.model.compiled().unit.stage.is_none() => "".into(),
            Some(Outcome::Pass(Some(coverage))) if !coverage.is_proved() => {
                "pass, sampled ".green().bold()
            }
            Some(Outcome::Pass(_)) => "pass ".green().bold(),
            Some(Outcome::Unproved(_)) => "unproved ".magenta().bold(),
            Some(Outcome::Fail | Outcome::Error) => "fail ".red().bold(),
            None => "…    ".dim(),
        };
        let path: Vec<&str> = [&*self.model.compiled().name]
            .into_iter()
            .chain(self.view.map().instance_names())
            .collect();
        let size = self.view.map().board().size();
        let unwritten = if self.is_unwritten { "*" } else { "" };
        let stage = self.model.compiled().unit.stage.as_ref().filter(|_| self.editor.is_on);
        let par =
            stage.and_then(|it| it.par()).map(|par| format!(", par {par}")).unwrap_or_default();
        let measures = format!("{unwritten} {size}, area {}{par}", size.area());
        let name = [verdict, path.join(" › ").bold(), measures.into()];
        let [left, right] = Layout::horizontal([Fill(1), Length(time.width() as u16)]).areas(area);
        Line::from_iter(name).render(left, buffer);
        time.render(right, buffer);
    }

    /// Describes what is pointed at, or else gives the legend.
    pub(super) fn pointed(&self) -> Line<'static> {
        match self.view.navigator.pointer() {
            Some(pointer) => {
                let (map, engine) = (self.view.map(), &self.model.now().engine);
                let name =
                    NetNames::of(&self.model.compiled().unit, map).name(&pointer.strands(map));
                let name = name.map(|name| format!("net `{name}` at ")).unwrap_or_default();
                (name + &pointer.describe(map, engine)).into()
            }
            None => LitPicture::LEGEND.dim().into(),
        }
    }

    /// The most pressing thing that there is to say.
    pub(super) fn message(&self) -> Line<'static> {
        let now = self.model.now();
        if let Mode::Typing(typed) = &self.mode {
            let name = &self.model.inputs()[self.chosen].name;
            return Line::from_iter([format!("{name} = {typed}").bold(), "▏".into()]);
        }
        if let Some(line) = &self.editor.prompt {
            return Line::from_iter([format!(":{line}").bold(), "▏".into()]);
        }
        if self.mode == Mode::Quitting {
            let what = if self.has_slots() { "slots" } else { "changes" };
            return format!(
                "the {what} are not in the file yet. W writes them, and q again leaves"
            )
            .bold()
            .into();
        }
        // An answer to an edit must not be hidden by a fault of the board that is being mended.
        if let Some(notice) = self.notice.as_ref().filter(|_| self.editor.is_on) {
            return notice.clone().bold().into();
        }
        let problem = self.problem.as_ref().map(|it| format!("the last save is not shown: {it}"));
        let fault = now.motion.as_ref().err();
        let fault = fault
            .map(|it| explain_fault(&self.model.compiled().unit, self.model.netlist(), it).message);
        let departure =
            now.computer.as_ref().and_then(Computer::departure).map(ToString::to_string);
        let failed = self.model.verdict().filter(|checked| !checked.passes());
        let failure = failed.and_then(|checked| {
            let can_be_seen = !checked.failing_steps.is_empty() && self.model.shows_board();
            let advice = match (can_be_seen, self.editor.is_on) {
                (true, false) => ". Press e to see it",
                (true, true) => ". Press E and then e to see it",
                (false, _) => "",
            };
            let message = &checked.compiled.diagnostics.first()?.message;
            Some(format!("{}{advice}", message.trim_end_matches('.')))
        });
        let progress = self.grading_progress.as_ref().filter(|_| self.model.verdict().is_none());
        let can_register = self.model.verdict().is_some_and(|it| it.coverage().is_some());
        match (problem.or(fault).or(departure), &self.notice, failure) {
            (Some(wrong), ..) => wrong.red().bold().into(),
            (None, Some(notice), _) => notice.clone().bold().into(),
            (None, None, None) if let Some(progress) = progress => {
                format!("grading: {progress}").dim().into()
            }
            (None, None, Some(reason)) if failed.is_some_and(Checked::is_unproved) => {
                reason.magenta().into()
            }
            (None, None, None) if can_register && self.editor.is_on => {
                "It passes. W writes the file, and A adds it to your library as a part"
                    .green()
                    .into()
            }
            (None, None, failure) => failure.unwrap_or_default().red().into(),
        }
    }

    /// Draws the line that lists the most useful keys. The one that starts the editor is a button.
    pub(super) fn draw_key_hints(&mut self, area: Rect, buffer: &mut Buffer) {
        let hints = match self.mode {
            Mode::Typing(_) => "42, 0x2a or 0b101010 · Enter sets it · Esc leaves it",
            _ if self.editor.prompt.is_some() => {
                "place · connect · move · replace · pin · name · resize · … as for `relayc edit`"
            }
            _ if !self.model.shows_board() && self.model.has_chooser() => {
                "type or ← → to choose · Backspace clears · Enter confirms · b board · q quit"
            }
            _ if self.model.has_chooser() => {
                "E edit · ? keys · q quit · digits choose · Enter confirms · c clock · b board"
            }
            _ if !self.model.shows_board() => "b board · c clock · q quit",
            _ if self.has_slots() => {
                "E edit · ? keys · q quit · 1-9 input · f fill a slot · F next slot · W write"
            }
            _ => "E edit · ? keys · q quit · 1-9 input · c clock · p pause · . , tick · z zoom",
        };
        hints.dim().render(area, buffer);
        if hints.starts_with("E edit") {
            self.key_buttons.push((Rect { width: "E edit".len() as u16, ..area }, 'E'));
        }
    }
}
