//! The player of a Karnaugh puzzle: cells are picked on the map, and made into a group.

use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{
    Event, KeyCode, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::layout::{Position, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Widget, Wrap};
use relayc_core::karnaugh::Cover;
use relayc_core::{Checked, printable};

/// The keys, as the last line shows them.
const KEYS: &str =
    "arrows move   Space or a click picks   Enter makes a group   x removes one   q quits";

/// The line of the screen on which the map's headings start.
const TOP: u16 = 3;

/// What the host is to do after an event.
pub enum MapFlow {
    /// Draw the screen again.
    Stay,
    /// Put this text in the file.
    Write(String),
    /// End.
    Quit,
}

/// A map, the groups that its file gives, and the cells that are picked for the next.
#[derive(Default)]
pub struct MapPlayer {
    /// The latest version of the file, and its text.
    version: Option<(Checked, String)>,
    /// The column and the line of the cursor.
    cursor: [usize; 2],
    /// The rows of the truth table that are picked.
    picked: Vec<usize>,
    /// Where each cell was last drawn, with its column and line.
    places: Vec<(Rect, [usize; 2])>,
    notice: Option<String>,
}

impl MapPlayer {
    /// Takes in a version of the file.
    pub fn show(&mut self, checked: Checked, text: String) {
        (self.version, self.notice) = (Some((checked, text)), None);
    }

    /// Shows a message in place of the verdict, until the next version.
    pub fn show_notice(&mut self, notice: String) {
        self.notice = Some(notice);
    }

    /// Handles a key or a click.
    pub fn handle(&mut self, event: &Event) -> MapFlow {
        let code = match *event {
            Event::Key(key)
                if key.modifiers.contains(KeyModifiers::CONTROL)
                    && key.code == KeyCode::Char('c') =>
            {
                return MapFlow::Quit;
            }
            Event::Key(key) if key.kind != KeyEventKind::Release => key.code,
            Event::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
                let clicked = self
                    .places
                    .iter()
                    .find(|it| it.0.contains(Position::new(mouse.column, mouse.row)));
                let Some(&(_, cell)) = clicked else { return MapFlow::Stay };
                self.cursor = cell;
                KeyCode::Char(' ')
            }
            _ => return MapFlow::Stay,
        };
        if code == KeyCode::Char('q') {
            MapFlow::Quit
        } else {
            self.key(code).map_or(MapFlow::Stay, MapFlow::Write)
        }
    }

    /// Handles a key, and gives any new text.
    fn key(&mut self, code: KeyCode) -> Option<String> {
        let (checked, text) = self.version.as_ref()?;
        let cover = checked.compiled.unit.cover()?;
        let cells = cover.grid().cells;
        let (width, height) = (cells[0].len(), cells.len());
        let [x, y] = [self.cursor[0] % width, self.cursor[1] % height];
        let cell = &cells[y][x];
        match code {
            KeyCode::Left | KeyCode::Char('h') => self.cursor[0] = (x + width - 1) % width,
            KeyCode::Right | KeyCode::Char('l') => self.cursor[0] = (x + 1) % width,
            KeyCode::Up | KeyCode::Char('k') => self.cursor[1] = (y + height - 1) % height,
            KeyCode::Down | KeyCode::Char('j') => self.cursor[1] = (y + 1) % height,
            KeyCode::Char(' ') if self.picked.contains(&cell.row) => {
                self.picked.retain(|&it| it != cell.row)
            }
            KeyCode::Char(' ') => self.picked.push(cell.row),
            KeyCode::Esc => self.picked.clear(),
            KeyCode::Enter if self.picked.is_empty() => return cover.with_group(text, &[cell.row]),
            KeyCode::Enter => return cover.with_group(text, &std::mem::take(&mut self.picked)),
            KeyCode::Char('x') | KeyCode::Backspace | KeyCode::Delete => {
                let terms = cover.terms();
                let is_here = |&index: &usize| cell.groups.contains(terms[index].0);
                let last = (cover.needless().filter(is_here))
                    .or((0..terms.len()).rfind(is_here))
                    .or(terms.len().checked_sub(1));
                return cover.without_group(text, last?);
            }
            _ => {}
        }
        None
    }

    /// Draws the task, the map, the groups, the verdict and the keys.
    pub fn draw(&mut self, buffer: &mut Buffer) {
        let Some((checked, _)) = &self.version else { return };
        let (area, unit) = (buffer.area, &checked.compiled.unit);
        let about = unit
            .stage
            .iter()
            .flat_map(|it| [it.title().unwrap_or_default().to_owned(), it.task().to_owned()]);
        let mut lines = Vec::from_iter(about.map(|it| Line::from(printable(&it).to_string())));
        lines.resize(TOP.into(), Line::default());
        lines[0].style = Style::new().bold();
        lines.extend(unit.cover().iter().flat_map(|it| {
            Vec::from_iter(it.grid().to_string().lines().map(|it| Line::from(it.to_owned())))
        }));
        let below = Rect { y: area.y + lines.len() as u16 + 1, ..area }.intersection(area);
        Paragraph::new(lines).render(area, buffer);

        let terms = unit.cover().map(Cover::terms).unwrap_or_default();
        let mut lines = Vec::from_iter(
            terms.into_iter().map(|(letter, term)| Line::from(format!("{letter}: {term}"))),
        );
        let error = checked.compiled.diagnostics.first().filter(|_| !checked.passes());
        let error = error.map(|diagnostic| diagnostic.message.clone());
        lines.extend([
            Line::default(),
            match self.notice.clone().or(error) {
                Some(reason) if self.notice.is_none() && checked.is_unproved() => {
                    Line::from(format!("unproved: {}", printable(&reason))).magenta()
                }
                Some(why) => Line::from(format!("not yet: {}", printable(&why))).red(),
                None => Line::from(
                    "pass: the groups cover the map, and none could be spared or be larger",
                )
                .green(),
            },
        ]);
        Paragraph::new(lines).wrap(Wrap { trim: false }).render(below, buffer);
        Line::from(KEYS)
            .dim()
            .render(Rect { y: area.bottom().saturating_sub(1), ..area }.intersection(area), buffer);

        self.places.clear();
        let Some(grid) = unit.cover().map(Cover::grid) else { return };
        let [margin, width] = grid.widths();
        for (y, line) in grid.cells.iter().enumerate() {
            for (x, cell) in line.iter().enumerate() {
                let place =
                    Rect::new((margin + x * width) as u16, TOP + 2 + y as u16, width as u16 - 1, 1)
                        .intersection(area);
                let style = if self.picked.contains(&cell.row) {
                    Style::new().yellow().underlined().bold()
                } else {
                    Style::new()
                };
                buffer
                    .set_style(place, if self.cursor == [x, y] { style.reversed() } else { style });
                self.places.push((place, [x, y]));
            }
        }
    }
}
