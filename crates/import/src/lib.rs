//! Makes a stage file of a truth table or a circuit from another tool.
//!
//! ```text
//! CSV, .cmp ──table──────────────────────────────▶ rows ─────┐
//!       PLA ──pla──────────────────┐                         ├─draft─▶ TOML
//! BLIF, AIGER ──blif, aiger─▶ Network ─▶ Circuit ─▶ formulas ┘
//! ```
//!
//! Verilog comes in as the BLIF that Yosys writes with [`yosys::script`]. Every stage is read back
//! before it is returned.

#![warn(missing_docs)]

mod aiger;
mod blif;
mod circuit;
pub mod codes;
mod draft;
mod formulas;
mod names;
mod network;
mod pla;
mod table;
#[cfg(test)]
mod testing;
pub mod yosys;

use relayc_diagnostic::{Diagnostic, FileId, Span};
use relayc_stage::Stage;

/// A stage file that was made from another format.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Imported {
    /// The file's text.
    pub text: String,
    /// That text, read back.
    pub stage: Stage,
    /// A sentence for each thing that was assumed, renamed or left out.
    pub notes: Vec<String>,
}

/// Which columns of a table mean what.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TableOptions {
    /// The names of the inputs. If there are none, every column that is no output is one.
    pub inputs: Vec<String>,
    /// The names of the outputs. If neither list has any, they are guessed.
    pub outputs: Vec<String>,
    /// Whether the rows are steps in order, and not a truth table.
    pub is_sequence: bool,
}

/// A file to import, which is in the sources already.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Import<'a> {
    /// The file that errors point into.
    pub file: FileId,
    /// The title to give the stage.
    pub title: &'a str,
}

impl<'a> Import<'a> {
    /// Prepares to import a file.
    pub fn new(file: FileId, title: &'a str) -> Self {
        Self { file, title }
    }

    /// Reads a table whose cells are separated by commas, semicolons or tabs.
    pub fn spreadsheet(self, text: &str, options: &TableOptions) -> Result<Imported, Diagnostic> {
        table::read(self.file, text, table::Dialect::Spreadsheet, options)?.finish(self)
    }

    /// Reads a `.cmp` table of nand2tetris.
    pub fn cmp(self, text: &str, options: &TableOptions) -> Result<Imported, Diagnostic> {
        table::read(self.file, text, table::Dialect::Nand2tetris, options)?.finish(self)
    }

    /// Reads an Espresso PLA.
    pub fn pla(self, text: &str) -> Result<Imported, Diagnostic> {
        formulas::write(&pla::read(self.file, text)?).finish(self)
    }

    /// Reads the first model of a BLIF file.
    pub fn blif(self, text: &str) -> Result<Imported, Diagnostic> {
        formulas::write(&blif::read(self.file, text)?.into_circuit()?).finish(self)
    }

    /// Reads the BLIF that Yosys wrote of some Verilog with [`yosys::script`], as a stage named for its
    /// module. Its errors have no place in the sources.
    pub fn verilog(self, verilog: &str, blif: &str) -> Result<Imported, Diagnostic> {
        let Some(module) = yosys::module(blif) else {
            return Err(unreadable("the file has no module with anything in it", None));
        };
        let circuit = blif::read(self.file, blif).and_then(network::Network::into_circuit);
        let draft = circuit.map(|circuit| formulas::write(&yosys::adjusted(circuit, verilog)));
        draft.and_then(|draft| draft.finish(Import::new(self.file, module))).map_err(|mut error| {
            error.labels.clear();
            error.fact(format!(
                "the module is {}. `--top` names another",
                relayc_diagnostic::words::quoted(module)
            ))
        })
    }

    /// Reads AIGER, as text or in binary. Its errors have no place in the sources.
    pub fn aiger(self, bytes: &[u8]) -> Result<Imported, Diagnostic> {
        formulas::write(&aiger::read(bytes)?.into_circuit()?).finish(self)
    }
}

/// The error for a part of a file that does not follow its format.
fn unreadable(message: impl Into<String>, span: impl Into<Option<Span>>) -> Diagnostic {
    at(Diagnostic::new(codes::UNREADABLE, message), span.into())
}

/// The error for a part of a file that a stage cannot say.
fn inexpressible(message: impl Into<String>, span: impl Into<Option<Span>>) -> Diagnostic {
    at(Diagnostic::new(codes::INEXPRESSIBLE, message), span.into())
}

fn at(error: Diagnostic, span: Option<Span>) -> Diagnostic {
    span.into_iter().fold(error, |error, span| error.label(span, "here"))
}
