//! Reads the list `runs`. Each is played on the stage's own model, which shows that its steps are
//! allowed and settles what the memories feed. A board that is right sees exactly the same.

use relayc_board::Direction;
use relayc_diagnostic::words::{grouped, quoted};
use relayc_diagnostic::{Diagnostic, Span};
use relayc_formula::Pins;
use relayc_formula::report::{ErrorReport, OrReported, all};

use super::item::Item;
use super::pattern::Pattern;
use crate::schematic::Edge;
use crate::{Field, Logic, Memory, Model, Run, Testbench, Vector, codes};

/// The most runs in one stage.
const MAX_RUNS: usize = 256;
/// The most steps in all of a stage's runs.
const MAX_STEPS: usize = 30_000;
/// The most gates to evaluate in playing them all, which lowers the limit on steps for a very large
/// stage.
const MAX_WORK: usize = 200_000_000;

/// A run as it is written, before it is played.
pub(super) struct WrittenRun {
    /// Its name, for messages.
    name: Option<String>,
    /// What it does.
    action: Action,
}

/// The ways in which a run can give its steps.
enum Action {
    /// `steps`: each step in turn, with its place in the file.
    Steps(Vec<(Vector, Span)>),
    /// `pulses`: steps, with a pulse of the clock after each.
    Pulses(Vec<(Vector, Span)>),
    /// `cycles`: so many cycles of a [`Testbench`], with what each memory starts out holding.
    Cycles { count: u32, contents: Vec<Vec<u8>>, span: Span },
}

/// Reads every run, without playing any.
pub(super) fn read(
    list: Option<Item>,
    pins: &Pins,
    memories: OrReported<&[Memory]>,
    report: &mut ErrorReport,
) -> OrReported<Vec<WrittenRun>> {
    let items = list.map_or(Ok(Vec::new()), |list| list.list(report))?;
    if let Some(extra) = items.get(MAX_RUNS) {
        let message = format!("a stage may have {MAX_RUNS} runs at most");
        return report
            .fail(Diagnostic::new(codes::TOO_LARGE, message).label(extra.span, "one too many"));
    }
    all(items.into_iter().map(|item| {
        let run = item.record(&["name", "steps", "pulses", "cycles", "load"], report)?;
        let name = run.optional("name", |name| name.string(report).map(str::to_owned));
        let listing = if run.get("pulses")?.is_some() { "pulses" } else { "steps" };
        let length = run.either([listing, "cycles"], "[{ a = 1 }, { a = 0 }]", report)?;
        let action = if length.key == listing {
            for other in ["steps", "load"].into_iter().filter(|&other| other != listing) {
                run.either([listing, other], "", report)?;
            }
            let action = if listing == "steps" { Action::Steps } else { Action::Pulses };
            action(read_steps(length, pins, report)?)
        } else {
            let count = length.integer(1..=MAX_STEPS as u32 / Testbench::STEPS_IN_A_CYCLE, report);
            let contents = read_contents(run.get("load")?, memories?, report);
            Action::Cycles { count: count?, contents: contents?, span: length.span }
        };
        Ok(WrittenRun { name: name?, action })
    }))
}

/// Reads a list of steps. An input that a step leaves out, or gives a don't-care, keeps its value,
/// which starts as 0.
fn read_steps(
    list: Item,
    pins: &Pins,
    report: &mut ErrorReport,
) -> OrReported<Vec<(Vector, Span)>> {
    let mut vector = Vector::default();
    let steps = list.list(report)?;
    if steps.is_empty() {
        return Err(list.wrong("at least one step", report));
    }
    all(steps.into_iter().map(|step| {
        all(step.entries(report)?.into_iter().map(|entry| {
            let pin = pins.require(Direction::Input, entry.key, entry.key_span, report)?;
            let value = Pattern::read(entry, &pin.signal, report)?;
            vector = value.set(&pin.signal, pins.fields_of(pin), vector);
            Ok(())
        }))?;
        Ok((vector, step.span))
    }))
}

/// Reads a run's `load` table, and returns what each memory starts out holding.
fn read_contents(
    load: Option<Item>,
    memories: &[Memory],
    report: &mut ErrorReport,
) -> OrReported<Vec<Vec<u8>>> {
    let names: Vec<&str> = memories.iter().map(|memory| &*memory.name).collect();
    let load = load.map(|load| load.record(&names, report)).transpose()?;
    all(memories.iter().map(|memory| {
        let mut contents = memory.blank.clone();
        let Some(list) = load.as_ref().map_or(Ok(None), |load| load.get(&memory.name))? else {
            return Ok(contents);
        };
        let width = memory.feeds.width();
        let values = all(list.list(report)?.into_iter().map(|value| value.byte(width, report)))?;
        if values.len() > contents.len() {
            return Err(list.wrong(&format!("{} values at most", contents.len()), report));
        }
        contents[..values.len()].copy_from_slice(&values);
        Ok(contents)
    }))
}

/// Plays each run on the stage's model, to turn it into a list of allowed steps.
pub(super) fn play(
    scripts: Vec<WrittenRun>,
    logic: &Logic,
    pins: &Pins,
    memories: &[Memory],
    report: &mut ErrorReport,
) -> OrReported<Vec<Run>> {
    let limit = MAX_STEPS.min(MAX_WORK / logic.gate_count());
    let mut spans = scripts.iter().flat_map(|script| match &script.action {
        Action::Steps(steps) => steps.iter().map(|&(_, span)| span).collect(),
        Action::Pulses(steps) => steps.iter().flat_map(|&(_, span)| [span; 3]).collect(),
        Action::Cycles { count, span, .. } => {
            vec![*span; (Testbench::STEPS_IN_A_CYCLE * count) as usize]
        }
    });
    if let Some(span) = spans.nth(limit) {
        let message = format!("this stage's runs may take {} steps in all", grouped(limit));
        return report
            .fail(Diagnostic::new(codes::TOO_LARGE, message).label(span, "this goes over"));
    }

    all(scripts.into_iter().map(|WrittenRun { name, action }| {
        let mut recorder = Recorder {
            logic,
            pins,
            model: Model::new(logic),
            steps: Vec::new(),
            outputs: Vec::new(),
        };
        let played = match action {
            Action::Steps(steps) => {
                steps.into_iter().try_for_each(|(step, span)| recorder.step(step, span))
            }
            Action::Pulses(steps) => {
                steps.into_iter().try_for_each(|(step, span)| recorder.pulse(step, span))
            }
            Action::Cycles { count, contents, span } => {
                recorder.cycles(count, memories, contents, span)
            }
        };
        played.map_err(|error| report.add(error))?;
        Ok(Run { name, steps: recorder.steps })
    }))
}

/// What an input does to make registers load, such as "rises". `None` if it is no clock.
pub(super) fn edges_in_words(logic: &Logic, input: Field) -> Option<&'static str> {
    match [Edge::Rising, Edge::Falling].map(|edge| logic.loads_on(input, edge)) {
        [true, true] => Some("rises or falls"),
        [true, false] => Some("rises"),
        [false, true] => Some("falls"),
        [false, false] => None,
    }
}

/// Plays one run from power-on, and records its steps.
struct Recorder<'a> {
    /// The stage's behaviour.
    logic: &'a Logic,
    /// The stage's pins, for messages.
    pins: &'a Pins,
    /// The state that the steps so far have led to.
    model: Model<'a, bool>,
    /// The steps so far.
    steps: Vec<Vector>,
    /// The outputs after the last step, with `None` for a don't-care.
    outputs: Vec<Option<u8>>,
}

impl Recorder<'_> {
    /// Takes one step, or fails if the stage does not allow it.
    fn step(&mut self, vector: Vector, span: Span) -> Result<(), Diagnostic> {
        self.outputs = self.model.try_step(vector).ok_or_else(|| {
            let message =
                format!("the stage does not allow step {} of this run", self.steps.len() + 1);
            let error = Diagnostic::new(codes::IMPOSSIBLE_RUN, message).label(span, "not allowed");
            match self.logic.clocks().first().and_then(|&it| edges_in_words(self.logic, it)) {
                None => error,
                Some(edges) => error.fact(format!(
                    "a clock is 0 in the first step, and {edges} only while nothing else changes"
                )),
            }
        })?;
        self.steps.push(vector);
        Ok(())
    }

    /// Takes three steps with these inputs: with the clock at 0, at 1, and at 0 again.
    fn pulse(&mut self, vector: Vector, span: Span) -> Result<(), Diagnostic> {
        let &[clock] = self.logic.clocks() else {
            let why = "`pulses` needs a stage whose registers all share one clock";
            return Err(Diagnostic::new(codes::IMPOSSIBLE_RUN, why).label(span, "this is one"));
        };
        [0, 1, 0].into_iter().try_for_each(|level| self.step(vector.with(clock, level), span))
    }

    /// Runs a testbench for `count` cycles.
    fn cycles(
        &mut self,
        count: u32,
        memories: &[Memory],
        contents: Vec<Vec<u8>>,
        span: Span,
    ) -> Result<(), Diagnostic> {
        let mut testbench = Testbench::try_new(self.logic, memories).map_err(|why| {
            Diagnostic::new(codes::IMPOSSIBLE_RUN, why.message())
                .label(span, "counts pulses of the clock")
                .help("list the run's `steps` instead")
        })?;
        for (memory, bytes) in contents.iter().enumerate() {
            testbench.try_load(memory, bytes).expect("each memory has its own contents");
        }
        self.outputs = Model::outputs_at_rest(self.logic);
        for _ in 0..count * Testbench::STEPS_IN_A_CYCLE {
            let step = testbench.next_step(|index| self.output(index, span))?;
            self.step(step, span)?;
        }
        Ok(())
    }

    /// Reads an output for a memory, or fails if it is a don't-care.
    fn output(&self, index: usize, span: Span) -> Result<u8, Diagnostic> {
        self.outputs[index].ok_or_else(|| {
            let name = quoted(&self.pins.ports()[self.pins.fields().len() + index].name);
            let message = format!("a memory needs {name} where the stage lets it be anything");
            Diagnostic::new(codes::IMPOSSIBLE_RUN, message).label(
                span,
                format!("in cycle {}", self.steps.len() as u32 / Testbench::STEPS_IN_A_CYCLE + 1),
            )
        })
    }
}
