//! The devices of a panel that take several lines: a digit, and a world.

use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Span, Text};
use relayc_core::is_unprintable;
use relayc_core::player::WorldView;
use relayc_stage::panel::Colour;

/// The nearest colour that every terminal has.
pub(super) fn colour(colour: Colour) -> Color {
    match colour {
        Colour::Red => Color::Red,
        Colour::Amber => Color::Indexed(208),
        Colour::Green => Color::Green,
        Colour::Blue => Color::LightBlue,
        Colour::White => Color::White,
        _ => Color::Yellow,
    }
}

/// Draws seven segments, of which `a` is the highest bit.
pub(super) fn digit(segments: u32) -> Text<'static> {
    let segment = |name: char| {
        let stroke = if "adg".contains(name) { "_" } else { "|" };
        let is_lit = name != ' ' && segments >> (u32::from(b'g') - u32::from(name)) & 1 == 1;
        if is_lit { stroke.red().bold() } else { " ".into() }
    };
    Text::from_iter([" a    ", "fgb", "edc"].map(|line| Line::from_iter(line.chars().map(segment))))
}

/// Draws a world, with two columns for each square.
pub(super) fn world(WorldView { world, sprites, .. }: &WorldView) -> Text<'static> {
    let padded = |mark: char| {
        let span = Span::from(if is_unprintable(mark) { ' ' } else { mark }.to_string());
        if span.width() < 2 { format!("{span} ") } else { span.to_string() }
    };
    let square =
        |at: [u32; 2], ground: char| match (sprites.iter().rfind(|it| it.at == Some(at)), ground) {
            (Some(sprite), _) => padded(sprite.mark).fg(colour(sprite.colour)).bold(),
            (None, '#') => "▒▒".dim(),
            (None, '.') => "· ".dim(),
            (None, mark) => padded(mark).into(),
        };
    let line = |(y, row): (u32, &String)| {
        let ground = row.chars().chain(std::iter::repeat(' '));
        Line::from_iter((0..world.size().width).zip(ground).map(|(x, it)| square([x, y], it)))
    };
    (0..).zip(world.ground()).map(line).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_highest_bit_is_the_top_segment() {
        let lines = |segments| {
            Vec::from_iter(
                super::digit(segments).lines.iter().map(|it| it.to_string().trim_end().to_owned()),
            )
        };
        assert_eq!(lines(0b110_1101), [" _", " _|", "|_"]);
    }
}
