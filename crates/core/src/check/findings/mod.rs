//! Shows on the picture what the simulator and the grader found in the netlist.

mod annotate;
mod breach;
mod fault;
mod goal;
mod idle;
mod loose;
mod output;
mod unproved;
mod wire;

pub(crate) use annotate::Annotate;
pub(crate) use breach::breaches;
pub use fault::explain_fault;
pub(crate) use idle::idle;
pub(crate) use loose::loose_pins;
use relayc_diagnostic::{Diagnostic, Note, NoteKind};
use relayc_grade::{Counterexample, InputTrace, Problem};
use relayc_sim::Netlist;
pub use unproved::describe_unproved;
pub(crate) use unproved::{explain_sampled, explain_unproved};

use crate::run::spell::{describe_steps, replay_command};
use crate::{Compiled, Unit, codes};

/// The error for a board that fails, with the command that replays the failure.
pub(crate) fn counterexample(
    compiled: &Compiled,
    netlist: &Netlist,
    found: &Counterexample,
) -> Diagnostic {
    let mut replay = replay_command(&compiled.name, netlist, &found.steps);
    if matches!(found.problem, Problem::Glitch(_)) {
        replay += " --ticks";
    }
    failure(&*compiled.unit, netlist, found).note(NoteKind::Replay, replay)
}

/// The error that tells what went wrong, where, and after which steps.
pub(crate) fn failure(
    source: &impl Annotate,
    netlist: &Netlist,
    found: &Counterexample,
) -> Diagnostic {
    let mut failure = match &found.problem {
        Problem::Fault(fault) => fault::explain(source, netlist, fault),
        Problem::Glitch(glitch) => output::glitch(source, netlist, glitch),
        Problem::WrongOutput { expected, actual, undriven } => {
            let inputs = found.steps.last().unwrap_or_default();
            output::wrong_output(source, netlist, inputs, expected, (actual, undriven))
        }
        Problem::MissedGoal(episode) => {
            let world = source.stage().and_then(|stage| stage.world());
            return source
                .mark_whole(goal::missed(episode, world.expect("only a world has a goal")));
        }
    };
    let when = describe_steps(netlist, &found.steps);
    failure.notes.insert(0, Note { kind: NoteKind::Fact, text: when });
    if failure.span().is_some() { failure } else { source.mark_whole(failure) }
}

/// The error for a board that is larger than its stage allows, if it is.
pub(crate) fn over_size(unit: &Unit) -> Option<Diagnostic> {
    let (board, limit) = (unit.board()?, unit.stage.as_ref()?.limit());
    let size = board.size();
    if size.fits_in(limit) {
        return None;
    }
    let message = format!("the board is {size}, and its stage allows {limit}");
    let error = Diagnostic::new(codes::OVER_SIZE, message)
        .label(unit.header.stage.as_ref()?.span, format!("at most {limit}"));
    Some(match board.used().map(|used| used.size) {
        Some(used) if used.fits_in(limit) => {
            error.help(format!("it would be {used} without the dots around it"))
        }
        _ if size.transposed().fits_in(limit) => error.help("it would fit if it were turned"),
        _ => error,
    })
}

/// The error for steps that the grader took for a counterexample, and that do not go wrong.
pub(crate) fn internal_error(
    compiled: &Compiled,
    netlist: &Netlist,
    steps: &InputTrace,
) -> Diagnostic {
    let message = "internal error: the grader found steps that should go wrong, and they do not";
    compiled
        .unit
        .mark_whole(Diagnostic::new(codes::INTERNAL, message))
        .fact("this is a fault in relayc, so the board has no verdict")
        .note(NoteKind::Replay, replay_command(&compiled.name, netlist, steps))
}

#[cfg(test)]
mod tests {
    use crate::{Compiler, MemoryFiles};

    #[test]
    fn steps_that_do_not_replay_are_an_error_that_shows_them() {
        let text = "stage not\nboard\n         (a)\n          |\n  (out)--<!---1\nend\n";
        let files = MemoryFiles::from_iter([("not.rg", text)]);
        let compiled = Compiler::new(&files, "/").compile("not.rg".as_ref()).unwrap();
        let error = super::internal_error(
            &compiled,
            compiled.netlist.as_ref().unwrap(),
            &[[1]].into_iter().collect(),
        );
        assert!(error.is_error() && error.message.starts_with("internal error"));
        assert_eq!(error.notes.last().unwrap().text, "relayc sim not.rg \"a=1\"");
    }
}
