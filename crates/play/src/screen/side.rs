//! The column beside the board: its pins, and a program's memory.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Borders, Padding, Widget};
use relayc_core::Computer;
use relayc_core::player::reading;
use relayc_sim::{Level, PortNets};

use super::style;
use crate::{Player, Tone};

const BYTES_IN_A_ROW: usize = 8;
const LONGEST_NAME: usize = 16;

impl Player<'_> {
    /// The columns that the pins and the memory need.
    pub(super) fn side_width(&self) -> u16 {
        let memory = self.model.now().computer.as_ref().map_or(0, |_| 4 * (BYTES_IN_A_ROW + 1));
        2 + memory.max(self.name_width() + "> 1  255 0xff".len()) as u16
    }

    /// Draws the pins and the memory, and records where each input is.
    pub(super) fn draw_side(&mut self, area: Rect, buffer: &mut Buffer) {
        let block = Block::new().borders(Borders::LEFT).padding(Padding::left(1)).dim();
        let inner = block.inner(area);
        block.render(Rect { width: 2, ..area }, buffer);

        let (now, chosen) = (self.model.now(), self.chosen);
        let inputs = self.model.netlist().inputs().zip(&now.inputs).enumerate();
        let inputs = inputs.map(|(index, (pin, &value))| {
            let key = if index < 9 { (index + 1).to_string() } else { " ".to_owned() };
            let mark = if index == chosen { '>' } else { ' ' };
            let levels = (0..pin.nets.len()).map(|lane| Level::from(value >> lane & 1 == 1));
            (self.pin_line(format!("{mark} {key} "), pin, levels.collect()), Some(index))
        });
        let outputs = self.model.netlist().outputs().map(|pin| {
            let levels = pin.nets.iter().map(|&net| now.engine.level(net));
            (self.pin_line("  → ".to_owned(), pin, levels.collect()), None)
        });
        let memory = now.computer.iter().flat_map(|it| memory(it, self.first_byte));
        let hidden = (chosen + 1).saturating_sub(inner.height.into());
        let lines = inputs.chain(outputs).chain(memory.map(|line| (line, None))).skip(hidden);
        let buttons = inner.rows().zip(lines).filter_map(|(row, (line, input))| {
            line.render(row, buffer);
            Some((row, input?))
        });
        self.buttons = buttons.collect();
    }

    fn name_width(&self) -> usize {
        let lengths = self.model.netlist().ports().iter().map(|pin| pin.port.name.len());
        lengths.max().unwrap_or(0).min(LONGEST_NAME)
    }

    /// Formats a pin's name and value.
    fn pin_line(&self, start: String, pin: &PortNets, levels: Vec<Level>) -> Line<'static> {
        let (width, level) = (self.name_width(), Level::of_bus(levels.iter().copied()));
        let more = match (Level::number(levels.iter().copied()), levels.len()) {
            _ if level == Level::Undriven => " (Z)".to_owned(),
            (Some(value), 2..) => format!(" {value:#04x}"),
            _ => String::new(),
        };
        Line::from_iter([
            start.dim(),
            format!("{:<width$.width$} ", pin.port.name).into(),
            Span::styled(format!("{:>3}", reading(levels)), style(Tone::Lit(level)).not_dim()),
            more.dim(),
        ])
    }
}

/// The cycle, the instruction at the program counter, and the bytes from `first` round to it.
fn memory(computer: &Computer, first: u8) -> impl Iterator<Item = Line<'static>> {
    let next = relayc_asm::describe(computer.program()[usize::from(computer.pc())]);
    let heading = format!("cycle {}; at {}: {next}", computer.cycles(), computer.pc());
    let rows = (0..256).step_by(BYTES_IN_A_ROW).map(move |offset| {
        let start = (usize::from(first) + offset) % 256;
        let bytes = (start..start + BYTES_IN_A_ROW).flat_map(|address| {
            let byte = match Span::from(format!("{:>3}", computer.memory()[address])) {
                byte if address == usize::from(computer.address()) => byte.reversed(),
                byte if computer.memory()[address] == 0 => byte.dim(),
                byte => byte,
            };
            [" ".into(), byte]
        });
        [format!("{start:>3}:").dim()].into_iter().chain(bytes).collect()
    });
    [Line::default(), heading.bold().into()].into_iter().chain(rows)
}
