//! What a user waits for while editing and playing.

use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{Event, KeyCode};
use ratatui::layout::Rect;
use relayc_play::{Player, Settings};
use relayc_tests::{Editor, Watching, example, repository};
use relayc_workspace::{Compiler, Computer, Disk};

use crate::measure::{median, peak_so_far, sandbox};
use crate::scaling::random_board;

pub(crate) fn run() {
    compile();
    frame();
    key_to_error();
    for name in ["not", "full-adder", "register-bit", "alu8", "cpu8"] {
        save_to_verdict(name);
    }
    many_saves();
}

/// Reading, parsing, resolving and lowering.
fn compile() {
    let sandbox = random_board(128);
    let compile = || Compiler::new(&Disk, sandbox.path("")).compile("board.rg".as_ref()).unwrap();
    let relays = compile().netlist.expect("it compiles").relays().len();
    println!("compile 128×128, {relays} relays: {:.1?}", median(31, |_| drop(compile())));
}

/// Drawing a frame of the CPU on a large terminal, while a program runs on it.
fn frame() {
    let compiled =
        Compiler::new(&Disk, repository("examples")).compile("cpu8.rg".as_ref()).unwrap();
    let computer = Computer::new(compiled.unit.stage.as_ref().unwrap(), &[]);
    let mut player = Player::new(&compiled, computer, Settings::default()).unwrap();
    player.handle(&Event::Key(KeyCode::Char('w').into()));
    let time = median(501, |_| {
        player.advance();
        player.draw(&mut Buffer::empty(Rect::new(0, 0, 240, 70)));
    });
    println!("a frame of the CPU, 240×70: {time:.1?}");
}

/// From sending a text with a new mistake to reading its diagnostic.
fn key_to_error() {
    let (sandbox, board) = (sandbox(), example("cpu8"));
    let mut editor = Editor::new(&sandbox);
    let time = median(51, |run| {
        assert!(!editor.write("b.rg", &board.replace("(clk)", &format!("(c{run:02})"))).is_empty());
    });
    println!("key to error, on the CPU: {time:.1?}");
}

/// From writing the file to reading the line from `watch --json`.
fn save_to_verdict(name: &str) {
    let (sandbox, board) = (sandbox(), example(name));
    let watch = Watching::new(sandbox.write("b.rg", &board), ".", "b.rg");
    watch.grading();
    let time = median(21, |run| {
        sandbox.write("b.rg", format!("// {run}\n{board}"));
        assert_eq!(watch.grading()["verdict"], "pass");
    });
    println!("save to verdict, {name}: {time:.1?}");
}

/// The memory of `watch`, through saves that are each graded, and then through a burst.
fn many_saves() {
    let (sandbox, board) = (sandbox(), example("add8"));
    let watch = Watching::new(sandbox.write("b.rg", &board), ".", "b.rg");
    let save = |number: usize| sandbox.write("b.rg", format!("// {number}\n{board}"));
    for saves in 1..=1000 {
        watch.grading();
        save(saves);
        if [100, 1000].contains(&saves) {
            println!("watch, after {saves} saves: {}", peak_so_far(watch.process_id()));
        }
    }
    (0..1000).for_each(|number| _ = save(number));
    sandbox.write("b.rg", example("not"));
    while watch.grading()["stage"] != "not" {}
    println!("watch, after a burst of 1000 more: {}", peak_so_far(watch.process_id()));
}
