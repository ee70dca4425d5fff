//! Draws a frame: a title, any panel, the board with its pins beside it, waveforms, and lines of status.

mod devices;
mod editor;
mod panel;
mod side;
mod status;
mod toolbar;
mod waves;

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Text};
use ratatui::widgets::{Paragraph, Widget, Wrap};
use relayc_core::printable;
use relayc_sim::Level;

use crate::controls::KEYS;
use crate::editor::{ACTIONS, TOOLS};
use crate::player::Mode;
use crate::{Glyph, LitPicture, Player, Tone};

/// The fewest columns and rows in which a frame can be drawn.
const SMALLEST: (u16, u16) = (40, 10);

impl Player<'_> {
    /// Draws a frame into a blank buffer.
    pub fn draw(&mut self, buffer: &mut Buffer) {
        let area = buffer.area;
        self.buttons.clear();
        self.controls.clear();
        self.key_buttons.clear();
        self.menu_rows.clear();
        if area.width < SMALLEST.0 || area.height < SMALLEST.1 {
            let text = format!("This needs {}×{} at least. q quits.", SMALLEST.0, SMALLEST.1);
            return wrapped(text).render(area, buffer);
        }
        if self.mode == Mode::Help {
            return help(self.editor.is_on).render(area, buffer);
        }
        let traces = (self.model.traces().len() as u16).min(area.height / 3);
        let layout = self.lay_out_panel(area.width);
        let lines = self.task_lines(area);
        let rows = [Length(1), Length(lines.height() as u16), Fill(1), Length(2), Length(1)];
        let [title, task, body, message, keys] = Layout::vertical(rows).areas(area);
        self.draw_title(title, buffer);
        lines.render(task, buffer);
        wrapped(self.message()).render(message, buffer);
        if self.editor.is_on {
            return self.draw_editing(body, keys, buffer);
        }
        self.draw_key_hints(keys, buffer);
        if !self.model.shows_board() {
            return self.draw_panel(layout, body, buffer);
        }

        let rows =
            [Length(layout.height().min(body.height / 2)), Fill(1), Length(traces), Length(2)];
        let [panel, main, waves, pointed] = Layout::vertical(rows).areas(body);
        let side_width = self.side_width().min(area.width / 2);
        let [board, side] = Layout::horizontal([Fill(1), Length(side_width)]).areas(main);
        self.draw_panel(layout, panel, buffer);
        self.draw_board(board, buffer);
        self.draw_side(side, buffer);
        self.draw_waves(waves, buffer);
        wrapped(self.pointed()).render(pointed, buffer);
    }

    /// A puzzle's task, in up to an eighth of the screen's rows.
    fn task_lines(&self, area: Rect) -> Text<'static> {
        let puzzle = self.model.compiled().unit.stage.iter().filter(|it| it.kind().is_some());
        let task = String::from_iter(puzzle.map(|it| printable(it.task()).to_string()));
        let lines = textwrap::wrap(&task, usize::from(area.width));
        let lines = lines.iter().filter(|it| !it.is_empty()).take(usize::from(area.height / 8));
        lines.map(|it| Line::from(it.to_string()).italic()).collect()
    }

    /// Draws what lies between the title and the message while the board is edited, and the last line.
    fn draw_editing(&mut self, body: Rect, keys: Rect, buffer: &mut Buffer) {
        let rows = [Length(1), Fill(1), Length(1), Length(1)];
        let [tools, main, cursor, pointed] = Layout::vertical(rows).areas(body);
        let side_width = self.side_width().min(body.width / 2);
        let [board, side] = Layout::horizontal([Fill(1), Length(side_width)]).areas(main);
        self.draw_buttons(&TOOLS, tools, buffer);
        match (&self.mode, &self.editor.prompt) {
            (Mode::Typing(_), _) | (_, Some(_)) => self.draw_key_hints(keys, buffer),
            _ => self.draw_buttons(&ACTIONS, keys, buffer),
        }
        self.draw_board(board, buffer);
        self.draw_editor(board, buffer);
        self.draw_side(side, buffer);
        self.draw_menu(main, buffer);
        self.cursor_line().render(cursor, buffer);
        self.pointed().render(pointed, buffer);
    }

    /// Draws the lit board, with the pointer and its net marked.
    fn draw_board(&mut self, area: Rect, buffer: &mut Buffer) {
        self.view.fit(area, self.editor.is_on.then_some(self.editor.cursor));
        let (view, engine) = (&self.view, &self.model.now().engine);
        let pointed = view.navigator.pointer().map(|it| it.strands(view.map())).unwrap_or_default();
        let pointer = view.navigator.pointed_cell().filter(|_| !self.editor.is_on);
        let pointer = pointer.map(|cell| view.picture.position(cell));
        for (at, place) in area.positions().filter_map(|at| Some((at, view.unscrolled(at)?))) {
            let mark = view.picture.mark(place);
            let Glyph { symbol, tone } = view.picture.glyph(mark, engine);
            let style = match style(tone) {
                style if pointer == Some(place) => style.reversed(),
                style if view.picture.strands(mark).any(|lane| pointed.contains(&lane)) => {
                    style.underlined()
                }
                style => style,
            };
            buffer[at].set_char(symbol).set_style(style);
        }
    }
}

fn style(tone: Tone) -> Style {
    match tone {
        Tone::Plain => Style::new(),
        Tone::Faint | Tone::Lit(Level::Undriven | Level::ZeroOrUndriven) => Style::new().dim(),
        Tone::Lit(Level::One) => Style::new().fg(Color::Yellow).bold(),
        Tone::Lit(Level::Zero) => Style::new().fg(Color::Cyan),
        Tone::Lit(Level::Short) => Style::new().fg(Color::Red).bold(),
        Tone::Lit(Level::Unknown | Level::OneOrUndriven) => Style::new().fg(Color::Magenta),
    }
}

fn wrapped<'a>(text: impl Into<Text<'a>>) -> Paragraph<'a> {
    Paragraph::new(text).wrap(Wrap { trim: true })
}

fn help(is_editing: bool) -> Text<'static> {
    let keys = if is_editing { &crate::editor::KEYS[..] } else { &KEYS }
        .iter()
        .map(|(key, does)| Line::from_iter([format!("{key:<16}").bold(), (*does).into()]));
    let legend = ["", LitPicture::LEGEND, "Any key goes back."].map(Line::from);
    keys.chain(legend).collect()
}
