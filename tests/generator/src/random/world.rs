//! Draws a world, with a goal that some formulas usually reach.

use relayc_grade::Rng;

use super::expression::{ADD, BOTH, EITHER, EQUAL, Scope};
use crate::expression::Values;
use crate::{Behaviour, EpisodeEnd, Expression, Variable, World};

pub(super) fn generate_world(rng: &mut Rng, scope: &mut Scope, controller: &Behaviour) -> World {
    let state = vec![scope.allocate("position", 3, None), scope.allocate("flag", 1, None)];
    let (position, flag) = (&state[0], &state[1]);
    let generate_start = |rng: &mut Rng| {
        let mut start = Values::default();
        (start[position.slot], start[flag.slot]) = (rng.below(8) as u8, rng.below(2) as u8);
        start
    };
    let starts = Vec::from_iter((0..1 + rng.below(3)).map(|_| generate_start(rng)));

    scope.constants.clear();
    scope.variables.clone_from(&state);
    let sensed_inputs = controller.inputs.iter().filter(|input| input.name != "clk");
    let senses = sensed_inputs
        .map(|input| (input.clone(), scope.generate_bits(rng, input.width, 1)))
        .collect();

    scope.variables.clone_from(&controller.outputs);
    let stride = Expression::from_arithmetic(
        ADD,
        [scope.generate_bits(rng, 2, 0), Expression::from_number(1)],
    );
    let next_position =
        Expression::from_arithmetic(ADD, [Expression::Variable(position.clone()), stride]);
    let mut moves = vec![(position.clone(), next_position.into_slice(0, position.width))];
    scope.variables.extend(state.iter().cloned());
    moves.extend(rng.chance(200).then(|| (flag.clone(), scope.generate_bits(rng, 1, 1))));

    // With no goal and no crash, each run shows where the controller is once the turns end.
    let (goal, turn_limit) = (Expression::from_number(0), 1 + rng.index(8));
    let mut world = World { state, starts, senses, moves, crashes: Vec::new(), goal, turn_limit };
    let final_states = run_controller(&world, controller).into_iter().map(|(_, values)| values);
    world.goal = final_states
        .map(|values| build_state_test(&world.state, &values))
        .reduce(|left, right| Expression::from_arithmetic(EITHER, [left, right]))
        .expect("a world has a start");
    world.turn_limit += rng.pick(&[0, 0, 1, 4]);
    for _ in 0..rng.below(4) {
        let conditions = [(); 2].map(|()| scope.generate_bits(rng, 1, 1));
        world.crashes.push(Expression::from_arithmetic(BOTH, conditions));
        if run_controller(&world, controller).iter().any(|(end, _)| *end == EpisodeEnd::Crash) {
            world.crashes.pop();
        }
    }
    world
}

/// Builds the condition that each of `numbers` is as in `values`.
fn build_state_test(numbers: &[Variable], values: &Values) -> Expression {
    let build_equality = |number: &Variable| {
        let value = Expression::from_number(values[number.slot].into());
        Expression::from_arithmetic(EQUAL, [Expression::Variable(number.clone()), value])
    };
    let conjunction = numbers
        .iter()
        .map(build_equality)
        .reduce(|left, right| Expression::from_arithmetic(BOTH, [left, right]));
    conjunction.expect("a world has state")
}

/// Runs `controller` from each start, and omits any run with a step that it does not allow.
fn run_controller(world: &World, controller: &Behaviour) -> Vec<(EpisodeEnd, Values)> {
    let run_start = |start_index| {
        let mut state = controller.get_initial_state();
        let episode = world.run_episode(controller, start_index, |inputs| {
            let (next_state, outputs) = controller.take_step(&state, inputs).ok_or(())?;
            state = next_state;
            Ok::<_, ()>(outputs.value)
        });
        episode.ok()
    };
    (0..world.count_starts()).filter_map(run_start).collect()
}
