//! Runs a board in its stage's world, in closed loop. Both are deterministic, so one run from each start is
//! all that can happen.

use relayc_sim::{Engine, Fault, Netlist};
use relayc_stage::Stage;
use relayc_stage::world::{State, World};

use crate::grader::{Finding, Grader, REPLAY_BUDGET};
use crate::replay::Failure;
use crate::response::run_step;
use crate::verdict::Extent;
use crate::{Glitch, Problem};

/// The most work in one run. A board that needs more is over its budget.
const MOST_WORK: u64 = 50_000_000;

/// A board's run in a world, from one start.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Episode {
    /// The steps that the board was given, from power-on.
    pub steps: Vec<Vec<u8>>,
    /// Each state that the world was in, with the number of steps that came before it.
    pub states: Vec<(usize, State)>,
    /// How it ended.
    pub ending: Ending,
    /// The work that the plain engine did.
    work: u64,
}

/// The way in which a run in a world ends.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The world reached its goal.
    Goal,
    /// One of the world's crashes happened. This is its text.
    Crash(String),
    /// The turns ran out, or the budget of work did.
    OutOfTurns,
    /// The board shorted, or did not settle.
    Fault(Fault),
    /// A steady output changed more than once in a step.
    Glitch(Glitch),
}

impl Episode {
    /// Runs a board that has its stage's pins from `start`. `None` if `stage` has no world.
    pub fn run(netlist: &Netlist, stage: &Stage, start: &State) -> Option<Self> {
        let mut episode = Self {
            steps: Vec::new(),
            states: vec![(0, start.clone())],
            ending: Ending::Goal,
            work: 0,
        };
        let (world, steady) = (stage.world()?, stage.logic().steady_outputs());
        let mut engine = Engine::new(netlist);
        episode.ending = episode.play(&mut engine, world, steady, start.clone());
        episode.work = engine.work();
        Some(episode)
    }

    /// The runs from each start of the world of `stage`, in order.
    pub fn all<'a>(netlist: &'a Netlist, stage: &'a Stage) -> impl Iterator<Item = Self> + 'a {
        let starts = stage.world().map_or(&[][..], World::starts);
        starts.iter().filter_map(|start| Self::run(netlist, stage, start))
    }

    /// Says in a sentence how it ended.
    pub fn outcome(&self) -> String {
        match &self.ending {
            Ending::Goal => "It reaches the goal.".to_owned(),
            Ending::Crash(text) => text.clone(),
            Ending::OutOfTurns => "It does not reach the goal in time.".to_owned(),
            Ending::Fault(_) => "The board breaks down.".to_owned(),
            Ending::Glitch(_) => "An output that must be steady glitches.".to_owned(),
        }
    }

    fn play(
        &mut self,
        engine: &mut Engine,
        world: &World,
        steady: &[usize],
        mut state: State,
    ) -> Ending {
        while !world.is_goal(&state) {
            if self.states.len() > world.turns() || engine.work() > MOST_WORK {
                return Ending::OutOfTurns;
            }
            for step in world.steps(&state) {
                let result = run_step(engine, &step, steady);
                self.steps.push(step);
                match result.map(|glitches| glitches.into_iter().next()) {
                    Err(fault) => return Ending::Fault(fault),
                    Ok(Some(glitch)) => return Ending::Glitch(glitch),
                    Ok(None) => {}
                }
            }
            state = match world.after(&state, &engine.outputs()) {
                Ok(next) => next,
                Err(text) => return Ending::Crash(text.to_owned()),
            };
            self.states.push((self.steps.len(), state.clone()));
        }
        Ending::Goal
    }
}

/// Runs a board from each of a world's starts.
pub(crate) fn grade(grader: &Grader, netlist: &Netlist, stage: &Stage) -> Result<Extent, Finding> {
    let (mut start_count, mut step_count, mut total_work) = (0, 0, 0);
    for episode in Episode::all(netlist, stage).take_while(|_| !grader.cancel.is_cancelled()) {
        let episode_work = episode.work;
        total_work += episode_work;
        if episode.ending == Ending::Goal && total_work > REPLAY_BUDGET {
            return Err(Finding::TooLongToReplay);
        }
        let steps = episode.steps.iter().map(|step| stage.logic().pack(step)).collect();
        let problem = match episode.ending {
            Ending::Goal => {
                (start_count, step_count) = (start_count + 1, step_count + episode.steps.len());
                continue;
            }
            Ending::Fault(fault) => Problem::Fault(fault),
            Ending::Glitch(glitch) => Problem::Glitch(glitch),
            Ending::Crash(_) | Ending::OutOfTurns => Problem::MissedGoal(Box::new(episode)),
        };
        return Err(Finding::Failure(Failure { steps, problem, work: episode_work }));
    }
    Ok(Extent::World { starts: start_count, steps: step_count })
}
