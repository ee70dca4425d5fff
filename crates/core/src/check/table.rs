//! Truth tables of formulas, stages and boards, and comparisons between two of them.

mod agreement;

use std::path::Path;
use std::sync::Arc;

use relayc_board::{Direction, Signal};
use relayc_diagnostic::Diagnostic;
use relayc_grade::{Comparison, Source, Untabulable, tabulate};
use relayc_sim::Netlist;
use relayc_stage::{Stage, builtin};

pub use self::agreement::Agreement;
pub use super::table_data::{Cell, TableData, TableRow};
use crate::{Compiler, Error, has_extension};

/// Something that has a truth table.
pub enum Subject {
    /// A formula that was typed, compiled as a stage.
    Formula(Arc<Stage>),
    /// A stage, built in or from a file.
    Stage(Arc<Stage>),
    /// A board, with its own stage if it names one.
    Board(Netlist, Option<Arc<Stage>>),
}

/// Why a text names no [`Subject`].
#[derive(Debug, thiserror::Error)]
pub enum SubjectError {
    /// It was taken for a formula, and has these errors.
    #[error("that is not a formula, a stage or a board")]
    Formula(Vec<Diagnostic>),
    /// It was taken for a stage or a board, which cannot be loaded.
    #[error(transparent)]
    Load(#[from] Error),
}

impl Subject {
    /// Reads the path of a board, the name of a stage, or else a formula.
    pub fn read(compiler: &mut Compiler<'_>, text: &str) -> Result<Self, SubjectError> {
        let path = Path::new(text);
        if has_extension(path, "rg") {
            let compiled = compiler.compile(path).map_err(Error::io("read", path))?.despite_slots();
            let Some(netlist) = compiled.netlist else {
                let problem = format!("cannot tabulate {}: it has errors", compiled.name);
                return Err(Error::Diagnosed(problem, compiled.diagnostics).into());
            };
            return Ok(Self::Board(netlist, compiled.unit.stage.clone()));
        }
        // A long word that is nearly a stage's name is a slip, and no formula of one input.
        let is_word = text.chars().all(|it| it.is_alphanumeric() || "_-/.".contains(it));
        let is_slip = text.len() > 3 && is_word && builtin::nearest(text).is_some();
        if is_slip || compiler.means_stage(text) {
            return Ok(Self::Stage(compiler.named_stage(text)?.stage()));
        }
        Ok(Self::Formula(Arc::new(compiler.formula(text).map_err(SubjectError::Formula)?)))
    }

    /// A board's own stage, which is what it is compared with by default.
    pub fn own_stage(&self) -> Option<Self> {
        let Self::Board(_, stage) = self else { return None };
        stage.clone().map(Self::Stage)
    }

    /// Makes its truth table, beside that of any other subject.
    pub fn tabulate(&self, other: Option<&Self>) -> Result<Comparison, Untabulable> {
        tabulate(self.source(), other.map(Self::source))
    }

    /// The names of its inputs.
    pub fn inputs(&self) -> Vec<&str> {
        match self {
            Self::Formula(stage) | Self::Stage(stage) => {
                let inputs = stage.ports().iter().filter(|it| it.direction == Direction::Input);
                inputs.map(|port| &*port.name).collect()
            }
            Self::Board(netlist, _) => netlist.inputs().map(|input| &*input.port.name).collect(),
        }
    }

    /// The groups of its pins that each stand for one number.
    pub fn groups(&self) -> &[Signal] {
        match self {
            Self::Formula(stage) | Self::Stage(stage) => stage.groups(),
            Self::Board(netlist, _) => netlist.groups(),
        }
    }

    /// Whether it is a formula in which `+` between bits was read as OR.
    pub fn reads_plus_as_or(&self) -> bool {
        matches!(self, Self::Formula(stage) if stage.reads_plus_as_or())
    }

    fn source(&self) -> Source<'_> {
        match self {
            Self::Formula(stage) | Self::Stage(stage) => Source::Stage(stage),
            Self::Board(netlist, _) => Source::Board(netlist),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{MemoryFiles, samples};

    #[test]
    fn formulas_stages_and_boards_are_compared() {
        let files = MemoryFiles::from_iter([("/b.rg", samples::INVERTER)]);
        let read = |text| Subject::read(&mut Compiler::new(&files, "/"), text);
        let compare = |first, second| {
            let (first, second) = (read(first).unwrap(), read(second).unwrap());
            first
                .check_agreement(&second, &first.tabulate(Some(&second)).unwrap(), &|_| {})
                .unwrap()
        };
        assert_eq!(compare("not (a or b)", "not a and not b"), Agreement::Equivalent);
        assert_eq!(compare("a or b", "xor"), Agreement::RowsDiffer(1));
        assert_eq!(compare("b.rg", "not a"), Agreement::Proved);
        assert!(matches!(read("a and"), Err(SubjectError::Formula(_))));
    }
}
