//! Diagnostics for a grading with no proof: the reason, the remedies, and what its sample omitted.

use relayc_diagnostic::Diagnostic;
use relayc_diagnostic::words::{counted, listed};
use relayc_grade::{Coverage, Gaps, Unproved};
use relayc_stage::Stage;
use relayc_stage::schematic::Variable;

use super::Annotate;
use crate::{Compiled, Unit, codes};

/// The maximum number of relays that are marked as storing an unmatched value.
const MAX_MARKED_RELAYS: usize = 6;

/// Describes why a grading has no proof, as a clause about the board.
pub fn describe_unproved(reason: Unproved) -> &'static str {
    match reason {
        Unproved::NotTried => "a quick grading tries no proof",
        Unproved::NotInductive => "its state could not be related to the stage's within the budget",
        Unproved::TooLarge => "its steps take too much work to analyse within the budget",
        Unproved::NoOutputChecked => "no allowed sequence of steps makes the stage check an output",
        _ => "its logic is too hard to compare with the stage within the budget",
    }
}

/// Returns the change to the board, the stage or the command that is most likely to give a proof.
fn suggest_remedy(reason: Unproved) -> &'static str {
    match reason {
        Unproved::NotTried => "grade it without `--quick`",
        Unproved::NotInductive => {
            "look for a fault that takes many clocks to show. If there is none, store the same bits as the stage does, inverted or not, and remove any other loop"
        }
        Unproved::TooLarge => "use fewer relays, or shorten the longest chain of them",
        Unproved::NoOutputChecked => {
            "the fault is in the stage: correct its `when`, `allow` or `reset`, so that an output counts"
        }
        _ => "compute the same intermediate values as the stage's formulas, in the same order",
    }
}

/// Returns the error for the verdict `unproved`, or `None` if `coverage` is a proof.
pub(crate) fn explain_unproved(compiled: &Compiled, coverage: &Coverage) -> Option<Diagnostic> {
    let reason = coverage.unproved()?;
    let stage = compiled.unit.stage.as_deref()?;
    let message = format!("no proof was found: {}", describe_unproved(reason));
    let error = Diagnostic::new(codes::NO_PROOF, message)
        .fact(format!("tried without finding a failure: {coverage}"));
    let error = add_gaps(error, &compiled.unit, coverage);
    let mut error = mark_unmatched_state(error, compiled, coverage).help(suggest_remedy(reason));
    if !matches!(reason, Unproved::NotTried | Unproved::NoOutputChecked) {
        error = error.help("`relayc export aiger` writes the problem for another model checker");
    }
    Some(match stage.allows_sampled() {
        true => error.fact("the stage accepts a sample, but a proof was required"),
        false => error.help(
            "to accept a sample, use `--allow-sampled`, or put `allow_sampled = true` in the stage",
        ),
    })
}

/// Returns the warnings about a pass. A quick grading gets none for being a sample.
pub(crate) fn explain_sampled(compiled: &Compiled, coverage: &Coverage) -> Vec<Diagnostic> {
    // The warning about a weak pass already says that no output was checked.
    let reason = coverage
        .unproved()
        .filter(|reason| !matches!(reason, Unproved::NotTried | Unproved::NoOutputChecked));
    let no_proof = reason.map(|reason| {
        let message = format!("this pass has no proof: {}", describe_unproved(reason));
        mark_unmatched_state(Diagnostic::new(codes::UNPROVED_PASS, message), compiled, coverage)
            .help(suggest_remedy(reason))
    });
    explain_weak_pass(&compiled.unit, coverage).into_iter().chain(no_proof).collect()
}

/// Marks the relays that store what the proof could not match, or else the `stage` line.
fn mark_unmatched_state(
    diagnostic: Diagnostic,
    Compiled { unit, netlist, .. }: &Compiled,
    coverage: &Coverage,
) -> Diagnostic {
    let relays = netlist.as_ref().map_or(&[][..], |netlist| netlist.relays());
    // A relay that feeds its own net is the one that holds the value.
    let holders = Vec::from_iter(coverage.unexplained().iter().filter_map(|&net| {
        let drivers = relays.iter().filter(|relay| relay.output == net);
        drivers.max_by_key(|relay| relay.input == net || relay.coil == net)
    }));
    let mut diagnostic = holders
        .iter()
        .take(MAX_MARKED_RELAYS)
        .fold(diagnostic, |marked, relay| unit.mark_cell(marked, relay.cell, "stores a value"));
    // The bits of a netlist's register share one statement.
    diagnostic.labels.sort_by_key(|label| label.span.range().start);
    diagnostic.labels.dedup_by_key(|label| label.span);
    if !holders.is_empty() {
        let nets = counted(holders.len(), "storing net");
        diagnostic = diagnostic
            .fact(format!("{nets} could not be matched with any bit that the stage stores"));
    }
    match unit.header.stage.as_ref().filter(|_| diagnostic.span().is_none()) {
        Some(stage_line) => diagnostic.label(stage_line.span, "graded against this"),
        None => diagnostic,
    }
}

/// Returns the warning for a pass that tried too little.
fn explain_weak_pass(unit: &Unit, coverage: &Coverage) -> Option<Diagnostic> {
    let line = unit.header.stage.as_ref().filter(|_| coverage.is_weak())?;
    let message = format!("this pass says little: {coverage}");
    let warning =
        Diagnostic::new(codes::WEAK_PASS, message).label(line.span, "graded against this");
    Some(add_gaps(warning, unit, coverage))
}

/// Adds a note to `diagnostic` for each kind of gap in `coverage`.
fn add_gaps(diagnostic: Diagnostic, unit: &Unit, coverage: &Coverage) -> Diagnostic {
    let gaps =
        unit.stage.as_deref().zip(coverage.gaps()).map(|(stage, gaps)| describe(stage, gaps));
    gaps.into_iter().flatten().fold(diagnostic, Diagnostic::fact)
}

/// A sentence for each kind of thing that a sample never tried.
fn describe(stage: &Stage, gaps: &Gaps) -> Vec<String> {
    let outputs = &stage.ports()[stage.logic().inputs().len()..];
    let lanes =
        outputs.iter().flat_map(|port| (0..port.width.lanes()).map(|it| port.lane_name(it)));
    let lanes = lanes.enumerate().filter(|(at, _)| gaps.unchanged_outputs.contains(at));
    let (mut aig, names) = (stage.schematic().graph.clone(), &stage.schematic().wiring.names);
    let stored = gaps.unchanged_storage.iter().map(|&bit| {
        let name = names.get(&aig.variable(Variable::Stored(bit as u32)));
        name.cloned().unwrap_or_else(|| format!("bit {bit}"))
    });
    let kinds: [(&str, Vec<String>); 2] = [
        ("outputs", lanes.map(|it| it.1).collect()),
        ("stored bits of the stage", stored.collect()),
    ];
    let unchanged = kinds.iter().filter(|(_, names)| !names.is_empty()).map(|(kind, names)| {
        format!(
            "these {kind} never changed in the seeded steps (the long runs are not counted): {}",
            listed(names.iter().map(String::as_str))
        )
    });
    let few = "the stage's `allow` rules refused most of the random steps";
    unchanged.chain(gaps.has_few_steps.then(|| few.to_owned())).collect()
}
