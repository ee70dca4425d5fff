//! Commands on small boards, one at a time and in seeded random runs.

mod examples;
mod random;

use std::path::Path;

use relayc_board::{Orientation, Rect};

use super::*;
use crate::address::{NamedEndpoint, parse_block, parse_ends, parse_pairs};
use crate::{MemoryFiles, Reference, samples};

/// A part that is one cell high, so that it is too narrow for its label when it is turned.
const NOT: &str = "not.rg";
/// A part of 2×2 cells.
const AND: &str = "and.rg";
const AND_TEXT: &str =
    "stage and\nboard\n       (a)\n        |\n  (b)---&>--+---(out)\n\n        .   .\nend\n";
/// A smaller board for the same stage.
const SMALL_AND_TEXT: &str =
    "stage and\nboard\n       (a)\n        |\n  (b)---&>--+---(out)\nend\n";

fn files() -> MemoryFiles {
    MemoryFiles::from_iter([
        (NOT, samples::INVERTER),
        (AND, AND_TEXT),
        ("small.rg", SMALL_AND_TEXT),
    ])
}

/// A session with its compiler, and its text compiled.
struct Editor<'a> {
    compiler: Compiler<'a>,
    compiled: Compiled,
    session: Session,
}

impl<'a> Editor<'a> {
    fn new(files: &'a MemoryFiles, text: &str) -> Self {
        let mut compiler = Compiler::new(files, "/");
        compiler.supply(Path::new("b.rg"), text);
        let compiled = compiler.compile(Path::new("b.rg")).unwrap();
        let session = Session::open(&compiled.unit, compiler.sources());
        Self { compiler, compiled, session }
    }

    fn apply(&mut self, command: &Command) -> Result<(), EditError> {
        self.compiled = self.session.apply(&mut self.compiler, &self.compiled, command)?.compiled;
        Ok(())
    }

    fn board(&self) -> &std::sync::Arc<Board> {
        self.compiled.unit.board().unwrap()
    }

    fn part(&mut self, file: &str) -> Block {
        let (part, name) =
            (self.compiler.load(file.as_ref()).unwrap(), Reference::Path(file.to_owned()));
        Block::part(&self.compiled.unit, part, name, Orientation::default(), None).unwrap()
    }

    fn ends(&self, text: &str) -> Vec<NamedEndpoint> {
        parse_ends(text, &self.compiled.unit, self.compiler.sources()).unwrap()
    }

    fn block(&self, text: &str) -> Rect {
        parse_block(text, &self.compiled.unit, self.compiler.sources()).unwrap()
    }

    fn connect(&mut self, from: &str, to: &str) -> Result<(), EditError> {
        let pairs = parse_pairs([from, to], &self.compiled.unit, self.compiler.sources())?;
        self.apply(&Command::Connect(pairs))
    }
}
