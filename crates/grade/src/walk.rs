//! Seeded random steps, leaning towards those that find mistakes.

use relayc_board::Width;
use relayc_sim::Word;
use relayc_stage::schematic::Edge;
use relayc_stage::{Field, Logic, Stage, Vector, Weight};

use crate::Rng;
use crate::grader::Grader;
use crate::sampling::{Episode, Request, Stimulus};

/// How many episodes there are of each length. Short ones come first, so that a mistake which a
/// few steps can show is found in a few; the long ones reach what takes time to build up.
const FULL: [(usize, usize); 10] = [
    (32, 1),
    (64, 2),
    (64, 4),
    (32, 8),
    (32, 16),
    (16, 32),
    (8, 64),
    (4, 128),
    (2, 256),
    (1, 1024),
];

const QUICK_RUNS: usize = 25;
const QUICK_STEPS: usize = 40;

/// Where carries run far, signs turn, and neighbouring lanes differ.
const CORNERS: [u8; 16] =
    [0, 0, 0, 0xff, 0xff, 0xff, 1, 2, 0xfe, 0x7f, 0x80, 0x81, 0x0f, 0xf0, 0x55, 0xaa];

/// Out of 256, how often a run changes an input. Each run draws one for each input, so some hold a
/// control line still while the data moves, and some do the opposite.
const CHANGE_RATES: [u32; 8] = [256, 256, 256, 192, 128, 64, 16, 0];

/// After so many refusals, a run falls back on a step that is all but sure to be allowed.
const ATTEMPTS: u32 = 8;

/// The steps of a long run: 4,096 clocks, and some steps to spare at each end.
const LONG_STEPS: usize = 2 * 4096 + 4 * BURST;
/// How many steps in a row a long run takes at random, where it otherwise holds its inputs.
const BURST: usize = 24;

/// The stimulus of seeded random walks.
pub(crate) struct Walks<'a> {
    logic: &'a Logic,
    /// The inputs that are not clocks.
    data: Vec<(Field, &'a [Weight])>,
    runs: usize,
    /// How many steps each episode has.
    lengths: Vec<usize>,
    /// The steps with which every run begins.
    prefix: &'a [Vector],
    /// Whether most runs only pulse a clock for most of their steps.
    is_holding: bool,
}

impl<'a> Walks<'a> {
    pub(crate) fn full(grader: &Grader<'a>) -> Self {
        let lengths = FULL.iter().flat_map(|&(count, length)| std::iter::repeat_n(length, count));
        Self::new(grader.miter.logic, grader.stage, lengths.collect())
    }

    pub(crate) fn quick(grader: &Grader<'a>) -> Self {
        Self { runs: QUICK_RUNS, ..Self::after(grader, &[], QUICK_STEPS) }
    }

    /// Runs that hold, idle and count for thousands of clocks.
    pub(crate) fn long(grader: &Grader<'a>) -> Self {
        Self { is_holding: true, ..Self::after(grader, &[], LONG_STEPS) }
    }

    /// One episode, whose runs take some given steps and then so many of their own.
    pub(crate) fn after(grader: &Grader<'a>, prefix: &'a [Vector], steps: usize) -> Self {
        Self { prefix, ..Self::new(grader.miter.logic, grader.stage, vec![prefix.len() + steps]) }
    }

    fn new(logic: &'a Logic, stage: Option<&'a Stage>, lengths: Vec<usize>) -> Self {
        let weights = |input: usize| stage.map_or(&[][..], |stage| &stage.weights()[input]);
        let inputs = (0..).zip(logic.inputs()).map(|(index, &field)| (field, weights(index)));
        let data = inputs.filter(|(field, _)| !logic.clocks().contains(field)).collect();
        Self { logic, data, runs: Word::RUNS, lengths, prefix: &[], is_holding: false }
    }
}

impl Stimulus for Walks<'_> {
    fn episodes(&self) -> usize {
        self.lengths.len()
    }

    fn episode(&self, number: usize) -> impl Episode {
        let mut rng = Rng::new(number as u64);
        let change_rates = (0..self.runs * self.data.len()).map(|_| rng.pick(&CHANGE_RATES));
        let change_rates = change_rates.collect();
        Walk { stimulus: self, steps: self.lengths[number], change_rates, rng }
    }
}

/// One episode of random walks.
struct Walk<'a> {
    stimulus: &'a Walks<'a>,
    steps: usize,
    /// How often each run changes each input that is not a clock, out of 256.
    change_rates: Vec<u32>,
    rng: Rng,
}

impl Episode for Walk<'_> {
    fn runs(&self) -> Word {
        Word::from_fn(|run| run < self.stimulus.runs)
    }

    fn steps(&self) -> usize {
        self.steps
    }

    fn propose(&mut self, request: Request) -> Option<Vector> {
        let (Request { run, step, previous, refusals }, logic) = (request, self.stimulus.logic);
        if refusals == 0
            && let Some(given) =
                self.stimulus.prefix.get(step).copied().or_else(|| self.hold(request))
        {
            return Some(given);
        }
        match (refusals, logic.listed_vectors(), previous) {
            (..ATTEMPTS, Some(listed), _) => Some(self.rng.pick(listed)),
            (..ATTEMPTS, None, None) => Some(self.change_data(Vector::default(), None)),
            (..ATTEMPTS, None, Some(previous)) => {
                // A run that holds an input still may be refused for that very reason.
                Some(self.follow(previous, (refusals == 0).then_some(run)))
            }
            (ATTEMPTS, ..) => Some(previous.unwrap_or(logic.first_step())),
            _ => None,
        }
    }
}

impl Walk<'_> {
    /// The next vector of a long run, if it is holding its inputs. It turns over one clock, or on a
    /// stage with no clock one lane.
    fn hold(&self, Request { run, step, previous, .. }: Request) -> Option<Vector> {
        let Walks { logic, is_holding, .. } = self.stimulus;
        let is_at_an_end = step <= run / 4 % BURST || step + BURST >= self.steps;
        let is_free = match run % 4 {
            0 | 1 => is_at_an_end,
            2 => is_at_an_end || step % 512 < BURST,
            _ => true,
        };
        let previous = previous.filter(|_| *is_holding && !is_free)?;
        let lane = match logic.clocks() {
            [] => (run / 4).checked_rem(logic.input_lanes())?,
            clocks => clocks[run / 4 % clocks.len()].lanes().start,
        };
        Some(Vector(previous.0 ^ 1 << lane))
    }

    /// Draws the next vector. It mostly moves a clock, but also changes the data while clocks are
    /// high, low or falling.
    fn follow(&mut self, previous: Vector, rates_of: Option<usize>) -> Vector {
        let clocks = self.stimulus.logic.clocks();
        if clocks.is_empty() {
            return self.change_data(previous, rates_of);
        }
        let clock = self.rng.pick(clocks);
        if previous.get(clock) == 0 && self.rng.chance(192) {
            return previous.with(clock, 1);
        }
        let falls_alone = |clock| self.stimulus.logic.loads_on(clock, Edge::Falling);
        if previous.get(clock) == 1 && falls_alone(clock) && self.rng.chance(192) {
            return previous.with(clock, 0);
        }
        let mut next = previous;
        for &clock in clocks {
            if !falls_alone(clock) && self.rng.chance(192) {
                next = next.with(clock, 0);
            }
        }
        self.change_data(next, rates_of)
    }

    /// Draws new values for inputs: at the rates of one run, or with `None` for all of them.
    fn change_data(&mut self, mut vector: Vector, rates_of: Option<usize>) -> Vector {
        let data = &self.stimulus.data;
        for (index, &(field, weights)) in data.iter().enumerate() {
            let odds = rates_of.map(|run| self.change_rates[run * data.len() + index]);
            if odds.is_none_or(|odds| self.rng.chance(odds)) {
                let value = match (weights, field.width()) {
                    ([_, ..], _) => self.rng.weighted(weights),
                    ([], Width::Single) => self.rng.byte(),
                    ([], Width::Bus) => self.bus_value(vector, field),
                };
                vector = vector.with(field, value);
            }
        }
        vector
    }

    /// Draws a byte: any, a corner value, one near the last, or one related to another input.
    fn bus_value(&mut self, vector: Vector, field: Field) -> u8 {
        let (own, any) = (vector.get(field), self.rng.byte());
        let other = vector.get(self.rng.pick(&self.stimulus.data).0);
        let (corner, one_bit) = (CORNERS[usize::from(any) % CORNERS.len()], 1 << (any % 8));
        let near = if any < 128 { own.wrapping_add(1) } else { own.wrapping_sub(1) };
        let related = [other, !other, other.wrapping_neg(), other ^ 0x80][usize::from(any) % 4];
        self.rng.pick(&[any, any, any, any, corner, corner, corner, own ^ one_bit, near, related])
    }
}

impl Rng {
    fn weighted(&mut self, weights: &[Weight]) -> u8 {
        let mut ticket = self.below(weights.iter().map(|weight| weight.share).sum());
        let mut weights = weights.iter();
        let winner = weights.find(|weight| {
            let wins = ticket < weight.share;
            ticket = ticket.wrapping_sub(weight.share);
            wins
        });
        let values = &winner.expect("a ticket is below the sum of the shares").values;
        values.start() + self.below(values.len() as u32) as u8
    }
}

#[cfg(test)]
mod tests {
    use relayc_diagnostic::FileId;

    use super::*;

    #[test]
    fn weights_decide_which_values_are_drawn_and_how_often() {
        let text = r#"
            inputs = ["pick[8]"]
            outputs = ["out"]
            behaviour = "out = pick[0]"
            weights.pick = { 1-12 = 9, 200 = 1 }
        "#;
        let stage = Stage::parse(FileId::default(), text).unwrap();
        let stimulus = Walks::new(stage.logic(), Some(&stage), vec![1]);
        let mut episode = stimulus.episode(0);
        let mut counts = [0; 256];
        for _ in 0..10_000 {
            counts[episode.propose(Request::default()).unwrap().0 as usize] += 1;
        }
        assert!(counts[1..=12].iter().all(|count| (650..850).contains(count)), "{counts:?}");
        assert_eq!(counts[1..=12].iter().sum::<i32>() + counts[200], 10_000);
    }
}
