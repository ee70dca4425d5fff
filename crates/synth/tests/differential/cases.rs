//! Generates the cases of one seed, and runs each check on them.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use relayc_board::RelayKind;
use relayc_generator::{Definition, GeneratedStage, generate_stage};
use relayc_grade::{Never, Problem, Rng, Verdict};
use relayc_sim::Netlist;
use relayc_synth::{ONE, Optimisation, synthesise, synthesise_with};

use crate::automaton::Automaton;
use crate::designs::{compile_design, generate_design};
use crate::mutation::mutate_board;
use crate::report::{Report, measure_time};
use crate::schedule::Schedule;
use crate::{abc, comparison, grading};

const DESIGNS_PER_SEED: usize = 3;
const BOARDS_PER_SEED: usize = 9;
const PAIRS_PER_SEED: usize = 3;
pub(crate) const CASES_PER_SEED: usize = BOARDS_PER_SEED + PAIRS_PER_SEED;
/// A larger design than this has no mutants, unless it is the first, since they are slow to prove.
const MAX_PARENT_RELAY_COUNT: usize = 40;
/// ABC gets one in this many of the boards that have at most [`MAX_ABC_RELAY_COUNT`] relays.
const BOARDS_PER_ABC_JOB: u32 = 24;
const MAX_ABC_RELAY_COUNT: usize = 24;

/// One board or two, with a stage.
#[derive(Clone, Copy)]
pub(crate) struct Case<'a> {
    pub seed: u64,
    /// The index among the cases of `seed`.
    pub index: usize,
    pub generated: &'a GeneratedStage,
    pub automaton: &'a Automaton,
    pub boards: &'a [&'a Netlist],
}

impl Case<'_> {
    /// Returns a seed that no other case has.
    pub(crate) fn get_unique_seed(&self) -> u64 {
        self.seed.wrapping_mul(CASES_PER_SEED as u64).wrapping_add(self.index as u64)
    }
}

impl fmt::Display for Case<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(formatter, "seed {}, case {}\n{}", self.seed, self.index, self.generated.text)?;
        for board in self.boards {
            writeln!(formatter, "// A board, in which n{} is the constant 1.", ONE.index())?;
            for pin in board.ports() {
                let nets = Vec::from_iter(pin.nets.iter().map(|net| format!("n{}", net.index())));
                writeln!(formatter, "// {} is {}", pin.port.name, nets.join(", "))?;
            }
            for relay in board.relays() {
                let [coil, input, output] = relay.nets().map(|net| net.index());
                let keyword = if relay.kind == RelayKind::DefaultOn { "unless" } else { "when" };
                writeln!(formatter, "n{input} -> n{output} {keyword} n{coil}")?;
            }
        }
        Ok(())
    }
}

/// Draws stages until one has few enough transitions for the oracle.
pub(crate) fn generate_small_stage(rng: &mut Rng) -> (GeneratedStage, Automaton) {
    loop {
        let generated = generate_stage(rng);
        if let Some(automaton) = Automaton::from_specification(&generated.specification) {
            return (generated, automaton);
        }
    }
}

/// Checks the cases of `seed`, and returns those that ABC is to check too.
pub(crate) fn run_seed(seed: u64, schedule: &Schedule, report: &mut Report) -> Vec<abc::Job> {
    catch_unwind(AssertUnwindSafe(|| run_cases(seed, schedule, report))).unwrap_or_else(|_| {
        report.add_disagreement("panic", "its message is above", &format!("seed {seed}"));
        Vec::new()
    })
}

fn run_cases(seed: u64, schedule: &Schedule, report: &mut Report) -> Vec<abc::Job> {
    let rng = &mut Rng::new(seed);
    let ((generated, automaton), duration) = measure_time(|| generate_small_stage(rng));
    report.record_outcome("setup", "stage", duration);
    let empty_case =
        Case { seed, index: 0, generated: &generated, automaton: &automaton, boards: &[] };
    let registers = generated.specification.behaviour.iter_registers();
    let clock_names = Vec::from_iter(registers.map(|register| &*register.edge.clock.name));

    let mut boards = generate_designs(rng, empty_case, report);
    let (mut parent_indices, mut abc_jobs) = (Vec::new(), Vec::new());
    for index in 0..BOARDS_PER_SEED {
        if index >= DESIGNS_PER_SEED {
            let parent = if parent_indices.is_empty() {
                rng.index(index)
            } else {
                rng.pick(&parent_indices)
            };
            boards.push(mutate_board(rng, &boards[parent], &clock_names));
        }
        let case = Case { index, boards: &[&boards[index]], ..empty_case };
        let is_right = grading::check_board(case, schedule, report);
        let relay_count = boards[index].relays().len();
        if is_right == Some(true)
            && index < DESIGNS_PER_SEED
            && (index == 0 || relay_count <= MAX_PARENT_RELAY_COUNT)
        {
            parent_indices.push(index);
        }
        if rng.below(BOARDS_PER_ABC_JOB) == 0 && relay_count <= MAX_ABC_RELAY_COUNT {
            abc_jobs.extend(is_right.and_then(|is_right| abc::Job::from_case(case, is_right)));
        }
    }
    for index in BOARDS_PER_SEED..CASES_PER_SEED {
        // A board and its own mutant often share a fault, or differ only in a glitch.
        let left = &boards[rng.index(BOARDS_PER_SEED)];
        let right = match rng.chance(64) {
            true => boards[rng.index(BOARDS_PER_SEED)].clone(),
            false => mutate_board(rng, left, &clock_names),
        };
        let mut pair = [left, &right];
        rng.shuffle(&mut pair);
        // With no stage to limit its steps, a bus has too many states for the oracle.
        let uses_stage =
            rng.chance(220) || generated.specification.behaviour.count_input_lanes() >= 8;
        comparison::check_pair(
            Case { index, boards: &pair, ..empty_case },
            uses_stage,
            schedule,
            report,
        );
    }
    abc_jobs
}

/// Returns [`DESIGNS_PER_SEED`] boards that are meant to be right.
fn generate_designs(rng: &mut Rng, case: Case, report: &mut Report) -> Vec<Netlist> {
    let GeneratedStage { specification, stage, .. } = case.generated;
    let mut designs = Vec::new();
    if matches!(specification.definition, Definition::Formulas | Definition::Vectors(_)) {
        designs.push(check_synthesis(rng, case, report));
        if rng.chance(160) {
            designs.push(synthesise(stage.schematic(), &[], None, &Never).unwrap().0.to_netlist());
        }
    }
    while designs.len() < DESIGNS_PER_SEED {
        let text = generate_design(rng, &specification.behaviour, !designs.is_empty());
        let (design, duration) = measure_time(|| compile_design(&text, stage));
        report.record_outcome("setup", "design", duration);
        designs.push(design);
    }
    designs
}

/// Synthesises the stage's own formulas, and checks the verdict against the circuit that comes with it.
fn check_synthesis(rng: &mut Rng, case: Case, report: &mut Report) -> Netlist {
    let stage = &case.generated.stage;
    let optimisation = Optimisation { effort: rng.chance(8).into(), seed: case.seed, stop: &Never };
    let (result, duration) =
        measure_time(|| synthesise_with(stage.schematic(), &[], Some(stage), optimisation, &Never));
    let (circuit, verdict) = result.unwrap();
    let (board, verdict) = (circuit.to_netlist(), verdict.expect("nothing cancels it"));
    let case = Case { boards: &[&board], ..case };
    if let Verdict::Fail(counterexample) = &verdict
        && !matches!(counterexample.problem, Problem::Glitch(_))
    {
        report.add_note(format!("synthesis gives a wrong board; {case}{counterexample:?}"));
    }
    if let Some(is_right) = grading::run_oracle(case) {
        grading::check_verdict(
            case,
            is_right,
            grading::Caller::Synthesis,
            (Ok(verdict), duration),
            report,
        );
    }
    board
}
