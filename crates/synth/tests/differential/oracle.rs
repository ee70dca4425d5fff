//! Decides a case by breadth-first search of every reachable state, and replays counterexamples.

use indexmap::IndexSet;
use relayc_generator::{Behaviour, EpisodeEnd, Pattern, World};
use relayc_grade::InputTrace;
use relayc_sim::Netlist;
use rustc_hash::FxBuildHasher;

use crate::automaton::Automaton;
use crate::simulator::{Response, Simulator, StepFault};

/// The search gives up after this many steps, and the case is skipped.
const MAX_STEP_COUNT: usize = 20_000;

/// What is wrong in a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Violation {
    Fault(StepFault),
    /// An output is wrong or glitches. The response has only the glitches that count.
    Outputs(Response, Pattern),
    /// A world's run ends in a crash or runs out of turns.
    MissedGoal(EpisodeEnd),
    /// Two boards respond differently.
    Difference,
}

/// Why no step can follow a step.
enum RunEnd {
    Violation(Violation),
    /// Two boards have the same fault.
    SameFault,
}

fn check_response(
    result: Result<Response, StepFault>,
    expected: Pattern,
) -> Result<u32, Violation> {
    let Response { outputs, glitch_mask } = result.map_err(Violation::Fault)?;
    let glitch_mask = glitch_mask & expected.care_mask;
    if expected.matches(outputs) && glitch_mask == 0 {
        return Ok(outputs);
    }
    Err(Violation::Outputs(Response { outputs, glitch_mask }, expected))
}

/// Steps one board against `expected`, or two boards against each other.
fn check_step(simulators: &mut [Simulator], inputs: u32, expected: Pattern) -> Result<(), RunEnd> {
    match simulators {
        [board] => {
            check_response(board.take_step(inputs), expected).map(drop).map_err(RunEnd::Violation)
        }
        [left, right] => match (left.take_step(inputs), right.take_step(inputs)) {
            (Ok(left), Ok(right)) if left == right => Ok(()),
            (Err(left), Err(right))
                if (left == StepFault::Short) == (right == StepFault::Short) =>
            {
                Err(RunEnd::SameFault)
            }
            _ => Err(RunEnd::Violation(Violation::Difference)),
        },
        _ => unreachable!("a case has one board or two"),
    }
}

fn create_simulators<'a>(automaton: &Automaton, boards: &[&'a Netlist]) -> Vec<Simulator<'a>> {
    boards.iter().map(|board| Simulator::new(board, &automaton.steady_ports)).collect()
}

/// Returns whether no allowed sequence of steps has a violation, or `None` if there are too many states.
pub(crate) fn search_states(automaton: &Automaton, boards: &[&Netlist]) -> Option<bool> {
    let mut simulators = create_simulators(automaton, boards);
    let mut levels = vec![0; boards.iter().map(|board| board.net_count()).sum()];
    let mut board_states = IndexSet::<_, FxBuildHasher>::from_iter([levels.clone()]);
    let mut states = IndexSet::<_, FxBuildHasher>::from_iter([(0, 0)]);
    let (mut visited_count, mut step_count) = (0, 0);
    while let Some(&(stage_state, board_state)) = states.get_index(visited_count) {
        visited_count += 1;
        for transition in &automaton.transitions[stage_state] {
            let mut saved_levels = &board_states[board_state][..];
            for simulator in &mut simulators {
                let (head, tail) = saved_levels.split_at(simulator.levels.len());
                simulator.levels.copy_from_slice(head);
                saved_levels = tail;
            }
            match check_step(&mut simulators, transition.inputs, transition.expected) {
                Err(RunEnd::Violation(_)) => return Some(false),
                Err(RunEnd::SameFault) => continue,
                Ok(()) => levels.clear(),
            }
            simulators.iter().for_each(|simulator| levels.extend_from_slice(&simulator.levels));
            let next_board_state = board_states
                .get_index_of(&levels)
                .unwrap_or_else(|| board_states.insert_full(levels.clone()).0);
            states.insert((transition.next_state, next_board_state));
        }
        step_count += automaton.transitions[stage_state].len();
        if step_count > MAX_STEP_COUNT {
            return None;
        }
    }
    Some(true)
}

/// Returns the input lanes of each step of `trace`.
pub(crate) fn pack_trace(board: &Netlist, trace: &InputTrace) -> Vec<u32> {
    let widths = Vec::from_iter(board.inputs().map(|pin| pin.nets.len()));
    trace.iter().map(|values| pack_ports(&widths, values.iter().copied())).collect()
}

/// Concatenates the `values` of ports that have these `widths`, with the first port lowest.
pub(crate) fn pack_ports(widths: &[usize], values: impl Iterator<Item = u8>) -> u32 {
    let append = |(lanes, offset), (width, value): (&usize, u8)| {
        (lanes | u32::from(value) << offset, offset + width)
    };
    widths.iter().zip(values).fold((0, 0), append).0
}

/// Returns the violation in the last of `steps`, or else says why they are no counterexample.
pub(crate) fn replay_steps(
    automaton: &Automaton,
    boards: &[&Netlist],
    steps: &[u32],
) -> Result<Violation, String> {
    let (mut simulators, mut state) = (create_simulators(automaton, boards), 0);
    for (index, &inputs) in steps.iter().enumerate() {
        let transition =
            automaton.transitions[state].iter().find(|transition| transition.inputs == inputs);
        let transition = transition.ok_or_else(|| format!("step {index} is not allowed"))?;
        match check_step(&mut simulators, inputs, transition.expected) {
            Ok(()) => state = transition.next_state,
            Err(RunEnd::Violation(violation)) if index + 1 == steps.len() => return Ok(violation),
            Err(_) => return Err(format!("the run ends at step {index}, of {}", steps.len())),
        }
    }
    Err("no step has a violation".to_owned())
}

/// Returns the steps and the violation of each run in `world` that does not reach the goal.
pub(crate) fn list_failed_episodes(
    world: &World,
    pins: &Behaviour,
    steady_ports: &[(usize, u32)],
    board: &Netlist,
) -> Vec<(Vec<u32>, Violation)> {
    let run_start = |start_index| {
        let (mut simulator, mut steps) = (Simulator::new(board, steady_ports), Vec::new());
        let episode = world.run_episode(pins, start_index, |inputs| {
            steps.push(inputs);
            let result = simulator.take_step(inputs);
            // Any value is right, and every glitch counts.
            let value = result.map_or(0, |response| response.outputs);
            check_response(result, Pattern { value, care_mask: u32::MAX })
        });
        match episode {
            Ok((EpisodeEnd::Goal, _)) => None,
            Ok((end, _)) => Some((steps, Violation::MissedGoal(end))),
            Err(violation) => Some((steps, violation)),
        }
    };
    (0..world.count_starts()).filter_map(run_start).collect()
}
