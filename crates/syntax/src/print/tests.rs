//! Tests the printer against the reader.

use std::sync::Arc;

use relayc_board::{
    Board, Direction, Fingerprints, Orientation, Piece, Port, RelayKind, Side, Size, Width,
};
use relayc_diagnostic::FileId;

use crate::{Context, Script, Statement, parse, print};

/// The script and the board of a file that has no stage and no parts.
fn read(text: &str) -> (Script, Arc<Board>) {
    let parsed = parse(FileId::default(), text);
    let resolved = parsed.resolve(&Context::default());
    let errors = (parsed.diagnostics, resolved.diagnostics);
    let drawing = resolved.drawing.unwrap_or_else(|| panic!("{text}\n{errors:?}"));
    (parsed.script, drawing.board)
}

/// A board of wires, crossings, constants and relays, with one pin. The seed decides it.
fn random_board(mut seed: u64) -> Board {
    // Knuth's linear congruential generator.
    let mut random_below = |limit: u32| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (seed >> 33) as u32 % limit
    };
    let size = Size::new(1 + random_below(5), 1 + random_below(5));
    let mut board = Board::new(size);
    for cell in size.cells() {
        let orientation = Orientation::new(random_below(2) == 0, random_below(4) as u8);
        let piece = match random_below(7) {
            0 => continue,
            1 => Piece::One,
            2 => Piece::Crossing { across: Width::Single, down: Width::Single },
            3 => Piece::Relay { kind: RelayKind::DefaultOn, orientation },
            4 => Piece::Relay { kind: RelayKind::DefaultOff, orientation },
            _ => {
                let sides = Side::ALL.into_iter().filter(|_| random_below(3) > 0).collect();
                Piece::Wire { width: Width::Single, sides }
            }
        };
        board.place(cell, piece).unwrap();
    }
    let face = size.border_face(Side::ALL[random_below(4) as usize], 0);
    board.add_pin(Port::new("a", Direction::Input, Width::Single), Some(face)).unwrap();
    board
}

#[test]
fn a_printed_board_reads_back_with_the_same_layout_and_text() {
    let mut fingerprints = Fingerprints::default();
    for seed in 0..500 {
        let board = Arc::new(random_board(seed));
        let script = Script::new([Statement::Port(board.pins()[0].port.clone()).into()]);
        let text = print(&script, &board).unwrap();
        let (script, again) = read(&text);
        assert_eq!(fingerprints.of(&again), fingerprints.of(&board), "{text}");
        assert_eq!(print(&script, &again).unwrap(), text);
    }
}

#[test]
fn comments_are_kept_and_line_endings_do_not_matter() {
    let text = "// a\noutput q // b\nboard\n// c\n1---+--(q) // d\nend\n// e\n";
    let format = |text: &str| {
        let (script, board) = read(text);
        print(&script, &board).unwrap()
    };
    let printed = format(text);
    let comments: String = printed.lines().filter_map(|line| line.split("// ").nth(1)).collect();
    assert_eq!(comments, "abcde");
    assert_eq!(format(&printed), printed);
    assert_eq!(format(&text.replace('\n', "\r\n")), printed);
}

#[test]
fn one_bad_character_in_a_picture_gives_one_error() {
    let text = "board\n1---+---+\n    |   |\n    +---+\nend\n";
    for (at, _) in text.match_indices(['1', '+', '-', '|']) {
        let broken = format!("{}%{}", &text[..at], &text[at + 1..]);
        let parsed = parse(FileId::default(), &broken);
        let later = parsed.resolve(&Context::default()).diagnostics;
        assert_eq!(parsed.diagnostics.len() + later.len(), 1, "{broken}");
    }
}
