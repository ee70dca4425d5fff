//! Results as data for serde: the JSON that `check`, `watch`, `sim` and `run` print.
//!
//! Scripts rely on these. A key, once released, keeps its name and meaning.

use std::io;
use std::path::Path;

use indexmap::IndexMap;
use relayc_board::{Direction, Signal};
use relayc_diagnostic::{Diagnostic, MAX_SHOWN, NoteKind, Sources};
use relayc_grade::Coverage;
use relayc_sim::{Engine, Fault, Level, Motion};
use serde::Serialize;

use crate::{Checked, Computer, Outcome, codes};

/// The verdict on one board, with its measures and diagnostics.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct GradingReport {
    /// The board's path, as it was given.
    pub file: String,
    /// The stage that the board names.
    pub stage: Option<String>,
    /// Whether it passes.
    pub verdict: Verdict,
    /// The board's width in cells, if its picture could be read.
    pub width: Option<u32>,
    /// The board's height in cells.
    pub height: Option<u32>,
    /// The board's width times its height.
    pub area: Option<u64>,
    /// The area to aim for, if the stage has one.
    pub par: Option<u32>,
    /// The number of relays, with those inside parts, if the board compiles.
    pub relays: Option<usize>,
    /// How thoroughly a board that passes its stage was tested: `proved` or `sampled`.
    pub coverage: Option<&'static str>,
    /// The stars earned. The key is left out unless the board passes a stage with stars.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stars: Option<usize>,
    /// The errors and warnings, up to the limit on how many are shown.
    pub diagnostics: Vec<Finding>,
}

/// The outcome of grading, in one word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// The board does what its stage asks, or compiles and has no stage.
    Pass,
    /// The grader found neither a proof nor a counterexample.
    Unproved,
    /// The board compiles, but does not do what its stage asks.
    Fail,
    /// The board cannot be read or compiled.
    #[default]
    Error,
}

/// A diagnostic, reduced to its message and its first place.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// Its code, such as `E0401`.
    pub code: &'static str,
    /// `error` or `warning`.
    pub severity: String,
    /// Its message, followed by any command that replays the failure.
    pub message: String,
    /// The file that it is in.
    pub file: String,
    /// The line, counted from 1.
    pub line: usize,
    /// The column, in characters from 1. For a cell of the board, see [`crate::Unit::position`].
    pub column: usize,
}

/// The outputs of a board at the end of a step, or at one tick of it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct StepReport<'a> {
    /// Which tick this is, when every tick is reported.
    #[serde(flatten)]
    pub tick: Option<Tick>,
    /// What the board gives.
    #[serde(flatten)]
    pub reading: Reading<'a>,
    /// The value of each net that was probed, by the name that it was asked for. It is left out if
    /// none was.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub probes: IndexMap<&'a str, Option<u8>>,
    /// The number on each group of output pins, or `None` if that is unknown. It is left out if there
    /// is no such group.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub groups: IndexMap<String, Option<u32>>,
}

/// The place of a tick within its step.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Tick {
    /// The ticks since the step began.
    pub tick: u32,
    /// Whether the step ends here.
    pub settled: bool,
}

/// A board's outputs, or the fault that it has in their place.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Reading<'a> {
    /// Each output's value by name, in the order of the pins. An unknown value is `None`.
    Outputs(IndexMap<&'a str, Option<u8>>),
    /// The name of the fault.
    Fault(&'static str),
}

/// What one cycle of a program did.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CycleReport {
    /// The cycle's number, counted from 1.
    pub cycle: u64,
    /// The address of its instruction.
    pub pc: u8,
    /// The instruction's byte.
    pub byte: u8,
    /// The instruction in assembly.
    pub instruction: String,
    /// The memory address that was selected.
    pub address: u8,
    /// The byte at that address before the cycle.
    pub before: u8,
    /// The byte at that address after the cycle.
    pub after: u8,
}

/// The state in which a program's run ended.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ProgramReport<'a> {
    /// The program counter.
    pub pc: u8,
    /// The number of cycles that were run.
    pub cycles: u64,
    /// Whether the program halted.
    pub halted: bool,
    /// The whole of the memory.
    pub memory: &'a [u8],
}

impl<'a> ProgramReport<'a> {
    /// Reports a computer's present state.
    pub fn new(computer: &'a Computer) -> Self {
        let (pc, cycles) = (computer.pc(), computer.cycles());
        Self { pc, cycles, halted: computer.is_halted(), memory: computer.memory() }
    }
}

impl<'a> StepReport<'a> {
    /// Reports the tick that an engine has just run, which gave `motion`. A step that ran out of
    /// budget has no report: it was given up before its end was known, which is no fault of the board.
    pub fn new(
        engine: &Engine<'a>,
        motion: &Result<Motion, Fault>,
        with_tick: bool,
    ) -> Option<Self> {
        let reading = match motion {
            Ok(_) => Reading::Outputs(output_values(engine).collect()),
            Err(Fault::OverBudget { .. }) => return None,
            Err(fault) => Reading::Fault(fault.name()),
        };
        let settled = *motion == Ok(Motion::Settled);
        Some(Self {
            tick: with_tick.then(|| Tick { tick: engine.ticks(), settled }),
            groups: if motion.is_ok() { group_values(engine) } else { IndexMap::new() },
            reading,
            probes: IndexMap::new(),
        })
    }
}

/// Lists each output's name and value, which is `None` if it is unknown.
pub fn output_values<'a>(engine: &Engine<'a>) -> impl Iterator<Item = (&'a str, Option<u8>)> {
    engine.netlist().outputs().map(|output| {
        (&*output.port.name, Level::number(output.nets.iter().map(|&net| engine.level(net))))
    })
}

/// Gives the number on each group of output pins.
fn group_values(engine: &Engine) -> IndexMap<String, Option<u32>> {
    if engine.netlist().groups().is_empty() {
        return IndexMap::new();
    }
    let signals = engine.netlist().signals(Direction::Output);
    let values = Vec::from_iter(output_values(engine).map(|(_, value)| value));
    let groups = Signal::share(&signals, &values).filter(|(signal, _)| signal.is_group());
    let number =
        |own: &[Option<u8>]| own.iter().copied().collect::<Option<Vec<_>>>().map(Signal::number);
    groups.map(|(group, own)| (group.name.clone(), number(own))).collect()
}

impl GradingReport {
    /// Reports a graded board. `sources` are those of the compiler that compiled it.
    pub fn new(checked: &Checked, sources: &Sources) -> Self {
        let Checked { compiled, outcome, .. } = checked;
        let stars = compiled.unit.stage.as_ref().and_then(|stage| stage.puzzle().stars);
        let size = compiled.unit.board().map(|board| board.size());
        let (verdict, coverage) = match outcome {
            Outcome::Pass(coverage) => (Verdict::Pass, coverage.as_ref()),
            Outcome::Unproved(_) => (Verdict::Unproved, None),
            Outcome::Fail => (Verdict::Fail, None),
            Outcome::Error => (Verdict::Error, None),
        };
        let shown = compiled.diagnostics.iter().take(MAX_SHOWN);
        Self {
            file: compiled.name.clone(),
            stage: compiled.unit.stage_name(),
            verdict,
            width: size.map(|size| size.width),
            height: size.map(|size| size.height),
            area: size.map(|size| size.area()),
            par: compiled.unit.stage.as_ref().and_then(|stage| stage.par()),
            relays: compiled.netlist.as_ref().map(|netlist| netlist.relays().len()),
            coverage: coverage.map(Coverage::word),
            stars: stars.zip(checked.cost()).map(|(stars, cost)| stars.earned(cost)),
            diagnostics: shown.map(|found| Finding::new(found, sources, &compiled.name)).collect(),
        }
    }

    /// Reports a file that cannot be read, so that there is still one report for each file.
    pub fn unreadable(path: &Path, error: &io::Error) -> Self {
        let file = path.to_string_lossy().into_owned();
        let found = Diagnostic::new(codes::UNREADABLE_FILE, format!("cannot read {file}: {error}"));
        let diagnostics = vec![Finding::new(&found, &Sources::default(), &file)];
        Self { file, diagnostics, ..Self::default() }
    }
}

impl Finding {
    /// Reduces a diagnostic. One with no label is placed at the start of the board.
    fn new(diagnostic: &Diagnostic, sources: &Sources, board: &str) -> Self {
        let place =
            diagnostic.span().map(|span| (&*sources[span.file].name, sources.location(span)));
        let (file, line, column) =
            place.map_or((board, 1, 1), |(file, at)| (file, at.line, at.column));
        let replays = diagnostic.notes.iter().filter(|note| note.kind == NoteKind::Replay);
        let replay: String = replays.map(|note| format!("; replay: {}", note.text)).collect();
        Self {
            code: diagnostic.code.id(),
            severity: diagnostic.code.severity().to_string(),
            message: format!("{}{replay}", diagnostic.message),
            file: file.to_owned(),
            line,
            column,
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::to_string;

    use super::*;
    use crate::samples;

    #[test]
    fn an_unreadable_file_has_every_key_but_stars() {
        let report = GradingReport::unreadable(Path::new("x.rg"), &io::Error::other("gone"));
        let keys = r#"{"file":"x.rg","stage":null,"verdict":"error","width":null,"height":null,"area":null,"par":null,"relays":null,"coverage":null,"diagnostics":[{"#;
        assert!(to_string(&report).unwrap().starts_with(keys));
        assert_eq!(report.diagnostics[0].message, "cannot read x.rg: gone");
    }

    #[test]
    fn a_board_that_passes_is_measured() {
        let (sources, compiled) = samples::compile(samples::INVERTER);
        let report = GradingReport::new(&compiled.check(relayc_grade::Effort::Full), &sources);
        assert_eq!((report.verdict, report.area, report.relays), (Verdict::Pass, Some(2), Some(1)));
    }

    #[test]
    fn a_step_is_flat_and_has_its_tick_only_if_asked() {
        let compiled = samples::inverter();
        let mut engine = Engine::new(compiled.netlist.as_ref().unwrap());
        engine.step(&[0]).unwrap();
        let json = |it| to_string(&StepReport::new(&engine, &Ok(Motion::Settled), it)).unwrap();
        assert_eq!(json(false), r#"{"outputs":{"out":1}}"#);
        let ticks = engine.ticks();
        assert_eq!(
            json(true),
            format!(r#"{{"tick":{ticks},"settled":true,"outputs":{{"out":1}}}}"#)
        );
    }
}
