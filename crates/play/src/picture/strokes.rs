//! The character for a piece of wire. Its weight gives the level, so that colour is not needed.

use relayc_board::{Sides, Width};
use relayc_sim::Level;

/// The heavy strokes. Each set is indexed by a bit for every side: north 1, east 2, south 4 and
/// west 8.
const HEAVY: &str = "•╹╺┗╻┃┏┣╸┛━┻┓┫┳╋";
const LIGHT: &str = "•╵╶└╷│┌├╴┘─┴┐┤┬┼";
const DASHED: &str = "•╵╶╰╷┆╭├╴╯┄┴╮┤┬┼";
const DOUBLE: &str = "▫║═╚║║╔╠═╝═╩╗╣╦╬";

/// Chooses the character for a wire that leaves by these sides.
pub(crate) fn symbol(sides: Sides, width: Width, level: Level) -> char {
    let set = match (level, width) {
        (Level::Short, _) => return '╳',
        (Level::Unknown | Level::OneOrUndriven, _) => return '?',
        (_, Width::Bus) => DOUBLE,
        (Level::One, _) => HEAVY,
        (Level::Zero, _) => LIGHT,
        (Level::Undriven | Level::ZeroOrUndriven, _) => DASHED,
    };
    let index = sides.iter().map(|side| 1 << side as usize).sum();
    set.chars().nth(index).expect("a set has a character for any sides")
}

#[cfg(test)]
mod tests {
    use relayc_board::Side;

    use super::*;

    #[test]
    fn the_weight_of_a_stroke_gives_its_level() {
        let corner: Sides = [Side::North, Side::East].into_iter().collect();
        let levels = [Level::One, Level::Zero, Level::Undriven, Level::Short];
        assert_eq!(levels.map(|it| symbol(corner, Width::Single, it)), ['┗', '└', '╰', '╳']);
        assert_eq!(symbol(corner, Width::Bus, Level::One), '╚');
        assert!([HEAVY, LIGHT, DASHED, DOUBLE].iter().all(|set| set.chars().count() == 16));
    }
}
