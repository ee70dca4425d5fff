//! Takes the steps that a [`Stimulus`] chooses, and counts them.
//!
//! An episode is a word of runs that power on together and take some steps. It depends on its
//! number alone, so episodes can be spread over the cores.

use std::ops::Add;

use relayc_sim::Word;
use relayc_stage::Vector;

use crate::grader::{Finding, Grader};
use crate::lockstep::Lockstep;
use crate::rows::Rows;
use crate::schedule::in_order;

/// The work that one stimulus may take.
const BUDGET: u64 = 160_000_000;
const EPISODE_BUDGET: u64 = BUDGET / 2;
/// How many of the runs that the wide engine suspects in a step are followed up.
const SUSPECTS_REPLAYED: usize = 4;

/// A source of steps, as numbered episodes.
pub(crate) trait Stimulus: Sync {
    fn episodes(&self) -> usize;

    fn episode(&self, number: usize) -> impl Episode;
}

/// The steps of a word of runs, from power-on.
pub(crate) trait Episode {
    /// The runs that take part.
    fn runs(&self) -> Word;

    fn steps(&self) -> usize;

    /// A vector for a run's next step, or `None` to end the run. While the stage does not allow the
    /// vector, this is asked again.
    fn propose(&mut self, request: Request) -> Option<Vector>;
}

/// The step for which an episode is asked for a vector.
#[derive(Clone, Copy, Default)]
pub(crate) struct Request {
    pub run: usize,
    /// How many steps the run has taken.
    pub step: usize,
    /// The last of them.
    pub previous: Option<Vector>,
    /// How many vectors the stage has refused for this step.
    pub refusals: u32,
}

/// How much was tried without a failure.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    /// How many runs passed at least one step.
    pub power_ons: u64,
    pub steps: u64,
    /// How many vectors were proposed that the stage did not allow.
    pub refusals: u64,
    pub checked_outputs: bool,
    /// Whether steps were left out for the sake of a budget.
    pub cut_short: bool,
    /// For each output lane and then each stored bit of the stage, whether it was ever 0, and 1.
    pub values_seen: Vec<[bool; 2]>,
}

impl Tally {
    /// Notes the values that the stage had in some runs, after a step.
    fn note_values(&mut self, lockstep: &Lockstep, live: Word) {
        let (outputs, model) = (lockstep.expected(), lockstep.model());
        let stored = &model.state()[1 + model.inputs().len()..];
        self.values_seen.resize(outputs.len() + stored.len(), [false; 2]);
        let outputs = outputs.iter().map(|it| (it.value, it.matters & live));
        let values = outputs.chain(stored.iter().map(|&it| (it, live)));
        for (seen, (value, runs)) in self.values_seen.iter_mut().zip(values) {
            *seen = [seen[0] || (!value & runs).any(), seen[1] || (value & runs).any()];
        }
    }
}

impl Add for Tally {
    type Output = Self;

    fn add(mut self, other: Self) -> Self {
        self.values_seen.resize(self.values_seen.len().max(other.values_seen.len()), [false; 2]);
        for (own, other) in self.values_seen.iter_mut().zip(other.values_seen) {
            *own = [own[0] || other[0], own[1] || other[1]];
        }
        Self {
            power_ons: self.power_ons + other.power_ons,
            steps: self.steps + other.steps,
            refusals: self.refusals + other.refusals,
            checked_outputs: self.checked_outputs || other.checked_outputs,
            cut_short: self.cut_short || other.cut_short,
            values_seen: self.values_seen,
        }
    }
}

/// Looks at the runs that are still going after each step, and says whether to take another.
type Observer<'a> = dyn FnMut(&Lockstep, Word) -> bool + 'a;

/// Plays a stimulus's episodes, for as long as the budget lasts.
pub(crate) fn sample(grader: &Grader, stimulus: &impl Stimulus) -> Result<Tally, Finding> {
    let count = stimulus.episodes();
    let job = |lockstep: &mut Lockstep, number| {
        let before = lockstep.work();
        let tally = play(grader, lockstep, stimulus.episode(number), &mut |_, _| true);
        (tally, lockstep.work() - before)
    };
    let (tallies, _) =
        in_order(&grader.lockstep, grader.cancel, count, grader.scale_wide_budget(BUDGET), job)?;
    let start = Tally { cut_short: tallies.len() < count, ..Tally::default() };
    Ok(tallies.into_iter().fold(start, Add::add))
}

/// Plays a stimulus's first episode, for as long as an observer wants.
pub(crate) fn watch(
    grader: &Grader,
    stimulus: &impl Stimulus,
    observe: &mut Observer,
) -> Result<Tally, Finding> {
    play(grader, &mut grader.lockstep.clone(), stimulus.episode(0), observe)
}

/// Plays one episode.
fn play(
    grader: &Grader,
    lockstep: &mut Lockstep,
    mut episode: impl Episode,
    observe: &mut Observer,
) -> Result<Tally, Finding> {
    let work_limit = lockstep.work() + grader.scale_wide_budget(EPISODE_BUDGET);
    let (mut tally, mut live) = (Tally::default(), episode.runs());
    let mut trail: Vec<Rows> = Vec::new();
    lockstep.power_on();
    while trail.len() < episode.steps() && live.any() {
        if tally.cut_short || lockstep.work() > work_limit || grader.cancel.is_cancelled() {
            return Ok(Tally { cut_short: true, ..tally });
        }
        let (vectors, refusals) = choose(lockstep, &mut episode, &trail, &mut live);
        trail.push(vectors);
        let outcome = lockstep.step(live);

        live &= !outcome.suspects;
        let sure = (outcome.suspects & !outcome.unfinished).runs();
        for run in
            sure.chain((outcome.suspects & outcome.unfinished).runs()).take(SUSPECTS_REPLAYED)
        {
            match grader.confirm(trail.iter().map(|rows| Vector(rows.get(run))).collect()) {
                // The run is right after all: the wide engine ran out of budget, and cannot go on.
                Finding::Spurious(_) if outcome.unfinished.get(run) => live.set(run, true),
                finding => return Err(finding),
            }
            tally.cut_short = true;
        }
        tally.power_ons = tally.power_ons.max(live.count().into());
        tally.steps += u64::from(live.count());
        tally.refusals += refusals;
        tally.checked_outputs |= outcome.checked_outputs;
        tally.note_values(lockstep, live);
        live &= !outcome.ended;
        if !observe(lockstep, live & !outcome.unfinished) {
            break;
        }
    }
    Ok(tally)
}

/// Draws an allowed vector for each `live` run, and ends the runs that have none. Also gives how
/// many vectors the stage refused.
fn choose(
    lockstep: &mut Lockstep,
    episode: &mut impl Episode,
    trail: &[Rows],
    live: &mut Word,
) -> (Rows, u64) {
    let (mut vectors, mut waiting, mut refusals, mut refused) = (Rows::ZERO, *live, 0, 0);
    while waiting.any() {
        for run in waiting.runs() {
            let previous = trail.last().map(|rows| Vector(rows.get(run)));
            match episode.propose(Request { run, step: trail.len(), previous, refusals }) {
                Some(vector) => vectors.set(run, vector.0),
                None => live.set(run, false),
            }
        }
        waiting = *live & !lockstep.propose(&vectors);
        refusals += 1;
        refused += u64::from(waiting.count());
    }
    (vectors, refused)
}
