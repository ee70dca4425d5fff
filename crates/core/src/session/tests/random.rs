//! Property tests: seeded runs of every kind of command, from an empty board.

use std::collections::HashMap;
use std::mem::discriminant;
use std::sync::Arc;

use relayc_board::{Cell, Fingerprints, Side, Size, Width};
use relayc_grade::Rng;

use super::*;
use crate::address::Endpoint;

/// An empty board in a form that the printer would not write.
const START: &str = "// top\r\nINPUT a\r\ninput d[8]\r\noutput q\r\nboard\r\n(a)   .   .   .   .   .   (q) // beside\r\n\r\n      .   .   .   .   .\r\n\r\n      .   .   .   .   .\r\n\r\n(d)   .   .   .   .   .\r\nend\r\n";
const RUNS: u64 = 150;
const COMMANDS: usize = 50;

/// A source of commands that make sense on one board.
struct Chooser<'a, 'b> {
    rng: &'a mut Rng,
    editor: &'a mut Editor<'b>,
}

impl Chooser<'_, '_> {
    fn size(&self) -> Size {
        self.editor.board().size()
    }

    fn cell(&mut self) -> Cell {
        let Size { width, height } = self.size();
        Cell::new(self.rng.below(width), self.rng.below(height))
    }

    fn point(&mut self) -> Point {
        Point::from(self.cell()).toward(self.rng.pick(&Side::ALL), self.rng.below(2) as i32)
    }

    fn piece(&mut self) -> Cell {
        let pieces = self.editor.board().pieces().iter().filter(|it| !it.piece.is_wire());
        let cells: Vec<Cell> = pieces.map(|it| it.at).collect();
        if cells.is_empty() { self.cell() } else { self.rng.pick(&cells) }
    }

    fn rect(&mut self) -> Rect {
        let first = self.piece();
        let second = if self.rng.chance(80) { self.cell() } else { first };
        enclosing(self.editor.board(), Rect::around([first, second]).unwrap())
    }

    fn end(&mut self) -> NamedEndpoint {
        let cell = if self.rng.chance(200) { self.piece() } else { self.cell() };
        let placed = self.editor.board().piece_at(cell);
        let names =
            placed.iter().flat_map(|it| it.terminals().map(|(face, _)| it.terminal_name(face)));
        let mut names: Vec<_> = names.collect();
        self.rng.shuffle(&mut names);
        match names.pop().filter(|_| self.rng.chance(220)) {
            Some(name) => Endpoint::Cell(cell, name).into(),
            None => Endpoint::Pin(self.rng.index(3)).into(),
        }
    }

    fn orientation(&mut self) -> Orientation {
        Orientation::new(self.rng.chance(64), self.rng.pick(&[0, 0, 1, 2, 3]))
    }

    fn block(&mut self) -> Block {
        let name = self.rng.pick(&["&", "&", "!", "!", "1", "x", "wire", "split", NOT, AND, AND]);
        let block = Block::named(name).unwrap_or_else(|| self.editor.part(name));
        block.oriented(self.orientation())
    }

    fn command(&mut self) -> Command {
        let wires = self.rng.pick(&[Wires::Follow, Wires::Follow, Wires::Stay, Wires::GiveWay]);
        let axis = self.rng.pick(&[Axis::Row, Axis::Column]);
        let fit = self.rng.pick(&[Fit::Strict, Fit::OverWires, Fit::OverPieces]);
        match self.rng.below(38) {
            0..3 => {
                let width = self.rng.pick(&[None, None, Some(Width::Single), Some(Width::Bus)]);
                Command::Draw { path: vec![self.point(), self.point()], width }
            }
            3..10 => Command::Connect(vec![[self.end(), self.end()]]),
            10..16 => Command::Place { block: self.block(), corners: vec![self.point()], fit },
            16 => {
                let cells = self.rect();
                let block =
                    Block::copy(&self.editor.compiled.unit, cells).unwrap_or_else(|| self.block());
                Command::Place {
                    corners: block.repeated(self.point(), 2, axis.onward(), 0),
                    block,
                    fit,
                }
            }
            17..22 => Command::Move {
                block: self.rect(),
                by: self.orientation(),
                to: self.point(),
                wires,
            },
            22 => Command::Replace {
                cells: vec![self.piece()],
                piece: self.block(),
                may_turn: self.rng.chance(128),
            },
            23 => Command::Disconnect(vec![self.end()]),
            24 => Command::EraseNets(vec![self.end()]),
            25 => Command::Erase(vec![self.rect()]),
            26 => {
                let faces = Vec::from_iter(self.size().border(self.rng.pick(&Side::ALL)));
                Command::MovePin(self.rng.index(3), self.rng.pick(&faces))
            }
            27 => Command::Insert(axis, axis.line(self.cell()), wires),
            28 => Command::Delete(axis, axis.line(self.cell()), wires),
            29 => Command::Resize(
                axis.resized(self.size(), axis.count(self.size()) + self.rng.below(3) - 1),
            ),
            30 => Command::Trim,
            31 => Command::Orient(self.orientation()),
            32 | 36 | 37 => Command::Reroute,
            33 => Command::Squeeze,
            34 => Command::NameNet(self.end(), self.rng.pick(&["one", "two"]).to_owned()),
            _ => {
                Command::Label(vec![self.piece()], self.rng.pick(&["R", "AND", "MINE"]).to_owned())
            }
        }
    }
}

/// Whether a command promises to keep the circuit.
fn keeps_circuit(command: &Command, board: &Board) -> bool {
    match *command {
        Command::Move { wires, .. } => wires == Wires::Follow,
        Command::MovePin(pin, _) => board.pins()[pin].face.is_some_and(|it| board.is_linked(it)),
        Command::Insert(..) | Command::Delete(..) | Command::Resize(_) | Command::Trim => true,
        Command::Orient(_) | Command::Reroute | Command::Squeeze | Command::Label(..) => true,
        _ => false,
    }
}

#[test]
fn any_run_reads_back_keeps_its_promises_and_is_undone_to_the_byte() {
    let (files, mut done, mut compared) = (files(), HashMap::new(), 0);
    for seed in 0..RUNS {
        let (rng, editor) = (&mut Rng::new(seed), &mut Editor::new(&files, START));
        let mut texts = vec![START.to_owned()];
        for _ in 0..COMMANDS {
            let (command, old) = (Chooser { rng, editor }.command(), editor.compiled.clone());
            let Ok(meant) = Revision::after(&old.unit, None, &command) else { continue };
            let result = editor.apply(&command);
            let (before, after) = (texts.last().unwrap(), editor.session.text());
            let case = || {
                let meant = reprint(&old.unit, &meant.script, &meant.board).unwrap();
                format!("seed {seed}: {command:?}\n{before}\n{meant}")
            };
            match result {
                Err(EditError::Unprintable) if relayc_sim::lower(&meant.board).is_err() => continue,
                result => result.unwrap_or_else(|why| panic!("{why:?}, {}", case())),
            }
            let boards = [&Arc::new(meant.board.clone()), editor.board()];
            let [wanted, read] = boards.map(|it| Fingerprints::default().of(it));
            assert!(wanted == read, "it reads back as another board, {}", case());
            assert!(after.contains("// top\r\n") && after.contains("// beside\r\n"), "{}", case());
            let mut found = editor.compiled.diagnostics.iter();
            assert!(found.all(|it| it.code != crate::codes::UNUSABLE_NAME), "{}", case());
            if let Some(netlist) = &old.netlist
                && keeps_circuit(&command, old.unit.board().unwrap())
            {
                let new = editor.compiled.netlist.as_ref();
                let is_same = new.is_some_and(|new| relayc_diff::is_same_circuit([netlist, new]));
                assert!(is_same, "the circuit has changed, {}", case());
                compared += usize::from(matches!(command, Command::Move { .. }));
            }
            if after != before {
                *done.entry(discriminant(&command)).or_insert(0) += 1;
                texts.push(after.to_owned());
            }
        }
        for text in texts.iter().rev().skip(1) {
            assert!(editor.session.undo() && editor.session.text() == text, "seed {seed}");
        }
        assert!(!editor.session.undo() && !editor.session.is_unsaved());
        while editor.session.redo() {}
        assert_eq!(editor.session.text(), texts.last().unwrap());
    }
    assert!(done.len() == 18 && done.values().all(|&count| count > 10), "{done:?}");
    assert!(compared > 100, "{compared}");
}
