//! A lit picture as lines of text.

use anstyle::{AnsiColor, Style};
use relayc_play::{Glyph, LitPicture, Tone};
use relayc_sim::{Engine, Level};

use super::style::{ERROR, FAINT, WARNING, paint};

pub(crate) fn picture(picture: &LitPicture, engine: &Engine) -> String {
    let line = |glyphs: Vec<Glyph>| {
        let end = glyphs.iter().rposition(|glyph| glyph.symbol != ' ').map_or(0, |last| last + 1);
        let runs = glyphs[..end].chunk_by(|a, b| a.tone == b.tone);
        let runs = runs.map(|run| {
            paint(style(run[0].tone), String::from_iter(run.iter().map(|it| it.symbol)))
        });
        runs.collect::<String>() + "\n"
    };
    picture.lines(engine).map(line).collect()
}

fn style(tone: Tone) -> Style {
    match tone {
        Tone::Plain => Style::new(),
        Tone::Faint | Tone::Lit(Level::Undriven | Level::ZeroOrUndriven) => FAINT,
        Tone::Lit(Level::One) => WARNING,
        Tone::Lit(Level::Zero) => AnsiColor::Cyan.on_default(),
        Tone::Lit(Level::Short) => ERROR,
        Tone::Lit(Level::Unknown | Level::OneOrUndriven) => AnsiColor::Magenta.on_default(),
    }
}
