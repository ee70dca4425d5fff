//! Whether two subjects agree. A row is one step from power-on, which is not all that a board can
//! do, so the grader decides whenever no row differs and a subject is a board.

use relayc_board::{Cell, Direction, Port};
use relayc_diagnostic::{Diagnostic, NoteKind};
use relayc_grade::{
    Algorithm, Comparison, Effort, Equivalence, GradeError, GradeOptions, Line, Never, Verdict,
    compare, try_grade,
};
use relayc_sim::{Driver, NetId, Netlist};
use relayc_stage::Stage;

use super::Subject;
use crate::check::findings::{self, Annotate};
use crate::describe_steps;

/// The result of comparing two subjects.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Agreement {
    /// Neither is a board, and they give the same outputs for every input.
    Equivalent,
    /// Neither is a board, and they agree wherever both specify an output.
    WhereSpecified,
    /// It is proved that they agree after any allowed steps.
    Proved,
    /// It is proved that the board reaches the goal of the stage's world.
    ReachesGoal,
    /// The board passed a sample, which the stage accepts through `allow_sampled`.
    Sampled,
    /// No row differs. The board has an input that the stage lacks, so it cannot be graded.
    RowsOnly,
    /// No row differs, and the grader found neither a proof nor a counterexample.
    Unproved,
    /// This many rows differ, or have a fault.
    RowsDiffer(usize),
    /// No row differs, but the grader found a counterexample, which this describes.
    Counterexample(String),
}

impl Agreement {
    /// Whether the comparison counts as a success.
    pub fn is_success(&self) -> bool {
        !matches!(self, Self::Unproved | Self::RowsDiffer(_) | Self::Counterexample(_))
    }
}

impl Subject {
    /// Compares this subject with `other`, given the `table` that [`Self::tabulate`] made of them.
    /// `on_progress` is called as each algorithm starts to grade a board against a stage.
    pub fn check_agreement(
        &self,
        other: &Self,
        table: &Comparison,
        on_progress: &(dyn Fn(Algorithm) + Sync),
    ) -> Result<Agreement, GradeError> {
        let differing_row_count = table.lines.iter().filter(|line| !line.agrees()).count();
        if differing_row_count > 0 {
            return Ok(Agreement::RowsDiffer(differing_row_count));
        }
        match (self, other) {
            (Self::Board(first, first_stage), Self::Board(second, second_stage)) => {
                let stages = first_stage.as_deref().zip(second_stage.as_deref());
                let shared_stage = stages.filter(|(first, second)| {
                    first.ports() == second.ports() && first.behaviour() == second.behaviour()
                });
                compare_boards([first, second], shared_stage.map(|(stage, _)| stage), &table.ports)
            }
            (Self::Board(netlist, _), Self::Formula(stage) | Self::Stage(stage))
            | (Self::Formula(stage) | Self::Stage(stage), Self::Board(netlist, _)) => grade_board(
                netlist,
                stage,
                &GradeOptions { on_progress, ..GradeOptions::new(Effort::Full, &Never) },
            ),
            _ if is_fully_specified(table) => Ok(Agreement::Equivalent),
            _ => Ok(Agreement::WhereSpecified),
        }
    }
}

/// Whether `table` has a row for every input vector, and no output in it is a don't-care.
fn is_fully_specified(table: &Comparison) -> bool {
    let has_dont_care = |line: &Line| {
        let answers = std::iter::once(&line.given).chain(&line.wanted);
        answers.flatten().flatten().any(Option::is_none)
    };
    let inputs = table.ports.iter().filter(|port| port.direction == Direction::Input);
    let input_bit_count: usize = inputs.map(|port| port.width.lanes()).sum();
    table.lines.len().is_power_of_two()
        && table.lines.len().ilog2() as usize == input_bit_count
        && !table.lines.iter().any(has_dont_care)
}

/// Grades the behaviour of `netlist` against `stage`, as `check` does.
fn grade_board(
    netlist: &Netlist,
    stage: &Stage,
    options: &GradeOptions,
) -> Result<Agreement, GradeError> {
    let Some(netlist) = remap_ports(netlist, stage.ports()) else { return Ok(Agreement::RowsOnly) };
    let netlist = netlist.with_groups(stage.groups());
    Ok(match try_grade(&netlist, stage, options)? {
        Verdict::Pass(coverage) if !coverage.is_proved() => Agreement::Sampled,
        Verdict::Pass(_) if stage.world().is_some() => Agreement::ReachesGoal,
        Verdict::Pass(_) => Agreement::Proved,
        Verdict::Unproved(_) => Agreement::Unproved,
        Verdict::Fail(counterexample) => {
            let error = findings::failure(&Unlabelled(stage), &netlist, &counterexample);
            let context = error.notes.first().filter(|note| note.kind == NoteKind::Fact);
            let context = context.map(|note| format!(" ({})", note.text)).unwrap_or_default();
            Agreement::Counterexample(format!("{}{context}", error.message))
        }
    })
}

/// Compares two boards over every sequence of steps, or over those that `stage` allows.
///
/// `ports` has the inputs of both boards, and the outputs of the first.
fn compare_boards(
    netlists: [&Netlist; 2],
    stage: Option<&Stage>,
    ports: &[Port],
) -> Result<Agreement, GradeError> {
    let [first, second] = netlists.map(|netlist| {
        let remapped = remap_ports(netlist, ports).expect("`ports` has the inputs of both boards");
        remapped.with_groups(netlist.groups())
    });
    Ok(match compare([&first, &second], stage, Effort::Full, &Never)? {
        Equivalence::Proved => Agreement::Proved,
        Equivalence::Differs(trace) => {
            Agreement::Counterexample(format!("they differ {}", describe_steps(&first, &trace)))
        }
        _ => Agreement::Unproved,
    })
}

/// Copies `netlist` so that it has exactly `ports`, paired as in a table: by name, except for a
/// single output. An input that it lacks is left unconnected.
///
/// Returns `None` if `netlist` has an input that is not in `ports`.
fn remap_ports(netlist: &Netlist, ports: &[Port]) -> Option<Netlist> {
    if !netlist.inputs().all(|input| ports.contains(&input.port)) {
        return None;
    }
    let mut copy = Netlist::default();
    (0..netlist.net_count()).for_each(|_| _ = copy.add_net());
    netlist.relays().iter().for_each(|&relay| _ = copy.add_relay(relay));
    netlist.constants().iter().for_each(|&constant| copy.add_constant(constant));
    for port in ports {
        let nets = match netlist.ports().iter().find(|pin| pin.port == *port) {
            Some(pin) => pin.nets.clone(),
            None if port.direction == Direction::Output => netlist.outputs().next()?.nets.clone(),
            None => (0..port.width.lanes()).map(|_| copy.add_net()).collect(),
        };
        copy.add_port(port.clone(), nets);
    }
    Some(copy)
}

/// The source of a remapped netlist, which has no text to put labels on.
struct Unlabelled<'a>(&'a Stage);

impl Annotate for Unlabelled<'_> {
    fn stage(&self) -> Option<&Stage> {
        Some(self.0)
    }

    fn mark_cell(&self, diagnostic: Diagnostic, _: Cell, _: &str) -> Diagnostic {
        diagnostic
    }

    fn mark_pin(&self, diagnostic: Diagnostic, _: usize, _: &str) -> Diagnostic {
        diagnostic
    }

    fn mark_whole(&self, diagnostic: Diagnostic) -> Diagnostic {
        diagnostic
    }

    fn mark_net(
        &self,
        diagnostic: Diagnostic,
        _: &Netlist,
        _: NetId,
        _: [Driver; 2],
    ) -> Diagnostic {
        diagnostic
    }

    fn mark_causes(&self, diagnostic: Diagnostic, _: &Netlist, _: &[NetId]) -> Diagnostic {
        diagnostic
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Compiler, MemoryFiles};

    #[test]
    fn grading_without_proof_succeeds_only_if_stage_allows_sampled() {
        let grade_with_keys = |keys: &str| {
            let stage = format!(
                "inputs = ['a', 'clk']\noutputs = ['out']\n{keys}\n\
                 behaviour = \"register r = r on rising clk\\nout = a when r\""
            );
            let board = "stage \"s.toml\"\nboard\n(a)---+---(out)\n\n(clk) .\nend\n";
            let files = MemoryFiles::from_iter([("/s.toml", &*stage), ("/b.rg", board)]);
            let compiled = Compiler::new(&files, "/").compile("b.rg".as_ref()).unwrap();
            let stage = compiled.unit.stage.as_ref().unwrap();
            let options = GradeOptions::new(Effort::Full, &Never);
            let agreement =
                grade_board(compiled.netlist.as_ref().unwrap(), stage, &options).unwrap();
            (agreement.is_success(), agreement)
        };
        assert_eq!(grade_with_keys(""), (false, Agreement::Unproved));
        assert_eq!(grade_with_keys("allow_sampled = true"), (true, Agreement::Sampled));
    }
}
