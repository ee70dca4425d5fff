//! What a user of the editor waits for, from a key to the next frame.

use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{Event, KeyCode};
use ratatui::layout::Rect;
use relayc_board::{Orientation, Piece, Side};
use relayc_core::session::{self, Command, Point, Wires};
use relayc_play::{Player, Request, Settings};
use relayc_tests::repository;
use relayc_workspace::{Compiled, Compiler, Disk};

use crate::measure::median;

/// The screen, which is that of a large terminal.
const SCREEN: Rect = Rect::new(0, 0, 240, 70);

pub(crate) fn run() {
    for name in ["cpu8.rg", "from-parts/cpu8.rg"] {
        // As in `play`, one compiler keeps the parts loaded from edit to edit.
        let loaded = &mut compiler();
        let board = loaded.compile(name.as_ref()).unwrap();
        let compile = median(31, |_| drop(compiler().compile(name.as_ref())));
        let report = |what: &str, time: Duration| {
            println!(
                "{name}, {what}: {time:.1?}, {:.1}× compiling it",
                time.div_duration_f64(compile)
            );
        };
        report("moving the cursor", cursor(&board));
        report("drawing a wire", median(31, |_| keys(loaded, &board, "wJL jjll ")));
        let (mut times, refused) = moves(loaded, &board);
        times.sort();
        report(
            &format!("median of {} moves ({refused} more refused)", times.len()),
            times[times.len() / 2],
        );
        report("slowest move", times[times.len() - 1]);
    }
}

fn compiler() -> Compiler<'static> {
    Compiler::new(&Disk, repository("examples"))
}

fn editor(board: &Compiled) -> Player<'_> {
    let mut player = Player::new(board, None, Settings::default()).unwrap();
    player.start_editing();
    player
}

fn cursor(board: &Compiled) -> Duration {
    let mut player = editor(board);
    median(101, |run| {
        player.handle(&Event::Key([KeyCode::Right, KeyCode::Left][run % 2].into()));
        player.draw(&mut Buffer::empty(SCREEN));
    })
}

/// Types keys of which the last asks for a command, and shows its result.
fn keys(compiler: &mut Compiler, board: &Compiled, typed: &str) {
    let mut player = editor(board);
    typed.chars().for_each(|key| _ = player.handle(&Event::Key(KeyCode::Char(key).into())));
    let Some(Request::Apply(command)) = player.take_request() else {
        panic!("{typed} edits nothing")
    };
    assert!(show(compiler, board, &command));
}

/// Does what `play` does between a command and the next frame. Returns whether it was carried out.
fn show(compiler: &mut Compiler, board: &Compiled, command: &Command) -> bool {
    let Ok(edited) = session::apply(compiler, board, command) else { return false };
    editor(&edited.compiled.despite_errors()).draw(&mut Buffer::empty(SCREEN));
    true
}

/// Moves each box, or else each tenth relay, a cell each way. Returns the time of each move that was
/// made, and how many were refused.
fn moves(compiler: &mut Compiler, compiled: &Compiled) -> (Vec<Duration>, usize) {
    let board = compiled.unit.board().unwrap();
    let has_boxes = board.parts().next().is_some();
    let pieces = board.pieces().iter().filter(|it| {
        if has_boxes { it.part().is_some() } else { matches!(it.piece, Piece::Relay { .. }) }
    });
    let blocks = pieces.step_by(if has_boxes { 1 } else { 10 }).map(|placed| placed.rect());
    let attempts = blocks
        .flat_map(|block| Side::ALL.map(|side| (block, Point::from(block.at).toward(side, 1))));
    let times = attempts.map(|(block, to)| {
        let start = Instant::now();
        show(
            compiler,
            compiled,
            &Command::Move { block, by: Orientation::default(), to, wires: Wires::Follow },
        )
        .then(|| start.elapsed())
    });
    let times: Vec<Option<Duration>> = times.collect();
    (times.iter().flatten().copied().collect(), times.iter().filter(|it| it.is_none()).count())
}
