//! The strip of waveforms: a row for each pinned net, and a column for each of the last ticks.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use relayc_core::address::NetNames;
use relayc_core::player::reading;
use relayc_sim::{Level, Strand};

use super::style;
use crate::{Player, Tone};

/// The columns for a waveform's label.
const LABEL: usize = 14;

impl Player<'_> {
    /// Draws a waveform for each traced net.
    pub(super) fn draw_waves(&self, area: Rect, buffer: &mut Buffer) {
        let traces = self.model.traces().iter().filter_map(|(path, probe)| {
            let map = self.view.navigator.map_at(path)?;
            let (lanes, names) =
                (probe.strands(&map), NetNames::of(&self.model.compiled().unit, &map));
            Some((names.name(&lanes).unwrap_or_else(|| probe.label(&map)), lanes))
        });
        let traces: Vec<(String, Vec<Strand>)> = traces.collect();
        if traces.is_empty() {
            return;
        }
        let mut histories = vec![Vec::new(); traces.len()];
        self.model.replay(u64::from(area.width).saturating_sub(LABEL as u64 + 1), &mut |engine| {
            for ((_, lanes), history) in traces.iter().zip(&mut histories) {
                history.push(lanes.iter().map(|lane| lane.level(engine)).collect::<Vec<_>>());
            }
        });
        // With no room for all, the latest are shown.
        for (row, ((label, _), history)) in
            area.rows().rev().zip(traces.iter().zip(histories).rev())
        {
            let stretches =
                history.chunk_by(|a, b| a == b).map(|same| stretch(&same[0], same.len()));
            let label = format!("{label:>LABEL$.LABEL$} ").dim();
            [label].into_iter().chain(stretches).collect::<Line>().render(row, buffer);
        }
    }
}

/// Draws a run of ticks with one value. A bus has the value written in, if there is room.
fn stretch(lanes: &[Level], ticks: usize) -> Span<'static> {
    let text = match lanes {
        [Level::One] => "▀".repeat(ticks),
        [Level::Zero] => "▁".repeat(ticks),
        [Level::Short] => "╳".repeat(ticks),
        [_] | [] => "┄".repeat(ticks),
        _ => {
            let value = Some(reading(lanes.iter().copied())).filter(|value| value.len() < ticks);
            format!("╞{:═<1$}", value.unwrap_or_default(), ticks - 1)
        }
    };
    Span::styled(text, style(Tone::Lit(Level::of_bus(lanes.iter().copied()))))
}
