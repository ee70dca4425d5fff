//! The editor's rows of buttons, its palette, and its line about the cursor.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Block, Clear, Widget};
use relayc_core::address::Endpoint;
use relayc_core::printable;

use crate::Player;
use crate::editor::{Gesture, Tool};

impl Player<'_> {
    /// Draws as many buttons as fit in a row, with the present tool's marked.
    pub(super) fn draw_buttons(
        &mut self,
        buttons: &[(char, &str)],
        area: Rect,
        buffer: &mut Buffer,
    ) {
        let present = match &self.editor.tool {
            Tool::Select => 'v',
            Tool::Wire => 'w',
            Tool::Bus => 'b',
            Tool::Connect => 'c',
            Tool::Lanes => 'C',
            Tool::Erase => 'e',
            Tool::Place(block, name)
                if block.piece().is_some() && block.board().parts().next().is_none() =>
            {
                name.chars().next().unwrap_or('a')
            }
            Tool::Place(..) => 'a',
        };
        let mut x = area.x;
        for &(key, name) in buttons {
            let name = if name.is_empty() { " ".to_owned() } else { format!(" {name} ") };
            let line = Line::from_iter([key.bold(), name.dim()]);
            let place = Rect { x, width: line.width() as u16, ..area };
            if place.right() > area.right() + 1 {
                break;
            }
            let place = place.intersection(area);
            line.render(place, buffer);
            if key == present {
                buffer.set_style(
                    Rect { width: place.width - 1, ..place },
                    Style::new().reversed().not_dim(),
                );
            }
            self.key_buttons.push((place, key));
            x += place.width;
        }
    }

    /// Says where the cursor is, and what a press would do there.
    pub(super) fn cursor_line(&self) -> Line<'static> {
        let end = self.cursor_end().filter(|end| !matches!(end.endpoint, Endpoint::Cell(_, None)));
        let cursor = self.editor.cursor.to_string();
        let place = match end.and_then(|end| end.typed) {
            Some(name) if name.starts_with(&format!("{cursor}.")) => name,
            Some(name) => format!("{cursor} {name}"),
            None => cursor,
        };
        let advice = match (&self.editor.gesture, &self.editor.tool) {
            (Some(Gesture::Stroke(_)), _) => "move to draw; Space finishes".to_owned(),
            (Some(Gesture::Span(_)), _) => "move to the other corner; Space finishes".to_owned(),
            (Some(Gesture::Link(from, _)), _) => format!(
                "from {}: Space on the other end",
                from.typed.as_deref().unwrap_or_default()
            ),
            (Some(Gesture::Carry { .. } | Gesture::Pin(_)), _) => "Space puts it down".to_owned(),
            (None, Tool::Place(_, name)) => {
                format!("Space places {}; r turns it, and . repeats", printable(name))
            }
            (None, Tool::Wire | Tool::Bus) => "drag, or Space to begin".to_owned(),
            (None, Tool::Connect) => "click or Space on the first end".to_owned(),
            (None, Tool::Lanes) => {
                "click or Space on the first lane or the first box's pin".to_owned()
            }
            (None, Tool::Erase) => "drag, or Space at two corners".to_owned(),
            (None, Tool::Select) => {
                "drag, or m, moves a piece; Space at two corners selects".to_owned()
            }
        };
        Line::from_iter([format!("at {place}").bold(), format!(" · {advice}").dim()])
    }

    /// Draws the palette over the board, if it is open.
    pub(super) fn draw_menu(&mut self, area: Rect, buffer: &mut Buffer) {
        let Some(menu) = &self.editor.menu else { return };
        let shown = menu.shown();
        let area =
            Rect { width: 76, height: shown.len().max(1) as u16 + 2, ..area }.intersection(area);
        let verb = if menu.replaced.is_empty() { "place" } else { "swap for" };
        let block = Block::bordered()
            .title(format!(" {verb}: {}▏", menu.filter))
            .title_bottom(" type to narrow · ↑ ↓ · Enter · Esc ");
        let inner = block.inner(area);
        Clear.render(area, buffer);
        block.render(area, buffer);
        if shown.is_empty() {
            "nothing matches. `relayc register` adds a board to the library".render(inner, buffer);
        }
        let width = shown.iter().map(|item| item.name.chars().count()).max().unwrap_or(0).min(30);
        let hidden = (menu.chosen + 1).saturating_sub(inner.height.into());
        for (row, (index, item)) in inner.rows().zip(shown.iter().enumerate().skip(hidden)) {
            let (size, mark) =
                (item.block.board().size(), if index == menu.chosen { '>' } else { ' ' });
            let line = Line::from_iter([
                format!("{mark} {:<width$} {size:>7} {:>5}  ", printable(&item.name), size.area())
                    .into(),
                printable(&item.about).to_string().dim(),
                if item.is_smallest { " ★ smallest".yellow() } else { "".into() },
            ]);
            if index == menu.chosen { line.bold() } else { line }.render(row, buffer);
            self.menu_rows.push((row, index));
        }
    }
}
