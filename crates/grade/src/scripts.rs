//! A stage's scripted runs, as a stimulus.

use relayc_sim::Word;
use relayc_stage::{Run, Vector};

use crate::sampling::{Episode, Request, Stimulus};

/// Some scripted runs. An episode takes a word of them side by side.
pub(crate) struct Scripts<'a>(pub &'a [Run]);

impl Stimulus for Scripts<'_> {
    fn episodes(&self) -> usize {
        self.0.len().div_ceil(Word::RUNS)
    }

    fn episode(&self, number: usize) -> impl Episode {
        Scripts(self.0.chunks(Word::RUNS).nth(number).unwrap_or_default())
    }
}

impl Episode for Scripts<'_> {
    fn runs(&self) -> Word {
        Word::from_fn(|run| run < self.0.len())
    }

    fn steps(&self) -> usize {
        self.0.iter().map(|run| run.steps.len()).max().unwrap_or(0)
    }

    fn propose(&mut self, request: Request) -> Option<Vector> {
        self.0[request.run].steps.get(request.step).copied().filter(|_| request.refusals == 0)
    }
}
