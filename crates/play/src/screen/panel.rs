//! A stage's panel. Its widgets run from left to right, and wrap as words do.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget as _;
use relayc_core::player::{Choice, Control};
use relayc_core::printable;
use relayc_stage::panel::{Look, Panel, PinFormula, Widget, WidgetKind};

use super::devices;
use crate::Player;
use crate::panel::{Keyed, WORLD_KEY, keyed};

/// A piece of a panel's text, and the control that a click on it works.
type Item = (Text<'static>, Option<Control>);

/// A panel's items, each with its place counted from the panel's corner.
pub(super) struct PanelLayout(Vec<(Rect, Item)>);

impl PanelLayout {
    /// The rows that the panel takes, with a blank line after it.
    pub(super) fn height(&self) -> u16 {
        self.0.iter().map(|(place, _)| place.bottom() + 1).max().unwrap_or(0)
    }
}

impl Player<'_> {
    /// Places the panel's items in rows of a given width.
    pub(super) fn lay_out_panel(&self, width: u16) -> PanelLayout {
        let Some(panel) = self.model.panel() else { return PanelLayout(Vec::new()) };
        let (mut placed, mut y) = (Vec::new(), 1);
        for row in self.items(panel) {
            let (mut x, mut tallest) = (1, 1);
            for item in row {
                let length = item.0.width().min(width.into()) as u16;
                if x > 1 && x + length > width {
                    (x, y, tallest) = (1, y + tallest, 1);
                }
                let height = item.0.height() as u16;
                tallest = tallest.max(height);
                placed.push((Rect::new(x, y, length, height), item));
                x += length;
            }
            y += tallest + u16::from(!self.model.shows_board());
        }
        PanelLayout(placed)
    }

    /// Draws the panel, and records where each control is.
    pub(super) fn draw_panel(&mut self, layout: PanelLayout, area: Rect, buffer: &mut Buffer) {
        for (place, (line, control)) in layout.0 {
            let place =
                Rect { x: area.x + place.x, y: area.y + place.y, ..place }.intersection(area);
            line.render(place, buffer);
            self.controls.extend(control.map(|control| (place, control)));
        }
    }

    fn items(&self, panel: &Panel) -> Vec<Vec<Item>> {
        let lanes = self.model.lanes();
        let row =
            |row: Vec<Keyed>| row.into_iter().flat_map(|it| self.widget(it, &lanes)).collect();
        let word = |word: &str| (format!("{word} ").bold().into(), None);
        let status =
            panel.status_line(&lanes).map(|line| line.split_whitespace().map(word).collect());
        let world = self.model.world().map(|view| {
            let button = Line::from(vec![format!("   {WORLD_KEY} ").dim(), "[Run]  ".into()]);
            vec![
                (devices::world(&view), None),
                (button.into(), Some(Control::World)),
                (printable(&view.caption).to_string().bold().into(), None),
            ]
        });
        let widgets = self.model.compiled().unit.stage.iter().flat_map(|stage| keyed(stage));
        world.into_iter().chain(widgets.map(row)).chain(status).collect()
    }

    /// Formats one widget.
    fn widget(&self, (Widget { label, kind }, look, key): Keyed, lanes: &[bool]) -> Vec<Item> {
        let name = || Span::from(format!("{label} "));
        let (spans, control) = match *kind {
            WidgetKind::Choice { ref values, ref is_masked, .. } => {
                return self.chooser(name(), values, is_masked.holds(lanes), lanes);
            }
            WidgetKind::Number { ref value, .. } if look == Look::Digit => {
                return vec![(name().into(), None), (devices::digit(value.read(lanes)), None)];
            }
            WidgetKind::Button { input, pulses } => {
                let is_on = self.model.now().inputs[input] == 1;
                let state = if pulses {
                    ""
                } else if is_on {
                    ": on"
                } else {
                    ": off"
                };
                let cap = Span::from(if look == Look::Sensor {
                    format!("<{label}{state}>")
                } else {
                    format!("[{label}{state}]")
                });
                let key = key.map(|key| format!("{key} ")).unwrap_or_default().dim();
                (
                    vec![key, if is_on { cap.reversed() } else { cap }],
                    Some(Control::Button { input, pulses }),
                )
            }
            WidgetKind::Lamp(ref lit) if lit.holds(lanes) => {
                let colour = if let Look::Lamp(colour) = look {
                    devices::colour(colour)
                } else {
                    Color::Yellow
                };
                (vec!["● ".fg(colour).bold(), label.clone().bold()], None)
            }
            WidgetKind::Lamp(_) => (vec!["○ ".dim(), label.clone().into()], None),
            WidgetKind::Number { ref value, is_covered } => {
                let shown = match is_covered && !self.model.is_uncovered() {
                    true => "▒▒ v shows it".dim(),
                    false => format!("{:<2}", value.read(lanes)).bold(),
                };
                (vec![name(), shown], is_covered.then_some(Control::Cover))
            }
        };
        vec![(Line::from_iter(spans.into_iter().chain(["   ".into()])).into(), control)]
    }

    /// Formats a row of values to choose from.
    fn chooser(
        &self,
        name: Span<'static>,
        values: &[(u8, PinFormula)],
        is_masked: bool,
        lanes: &[bool],
    ) -> Vec<Item> {
        let (chosen, typed) = match self.model.choice() {
            Choice::None => (None, String::new()),
            // Not even how many digits there are.
            Choice::Typed(_) if is_masked => (None, " typed: ••".to_owned()),
            Choice::Typed(typed) => (typed.parse().ok(), format!(" typed: {typed}")),
            Choice::Pointed(value) => (Some(*value), String::new()),
        };
        let values = values.iter().map(|&(value, ref offered)| {
            let text = if offered.holds(lanes) { value.to_string() } else { "·".to_owned() };
            let span = match chosen == Some(value) {
                true => format!("[{text:>2}]").reversed().bold(),
                false => Span::from(format!(" {text:>2} ")),
            };
            (span.into(), offered.holds(lanes).then_some(Control::Value(value)))
        });
        [(name.into(), None)]
            .into_iter()
            .chain(values)
            .chain([(format!("{typed:<12}").bold().into(), None)])
            .collect()
    }
}
