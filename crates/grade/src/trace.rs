//! A sequence of steps from power-on, stored compactly since it may have millions.

use std::ops::Index;

/// Steps from power-on, each with a value for every input pin.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct InputTrace {
    step_count: usize,
    input_count: usize,
    /// The values of all steps, one step after another.
    values: Vec<u8>,
}

impl InputTrace {
    /// The number of steps.
    pub fn len(&self) -> usize {
        self.step_count
    }

    /// Whether there are no steps.
    pub fn is_empty(&self) -> bool {
        self.step_count == 0
    }

    /// Appends a step.
    ///
    /// # Panics
    /// If `step` has a different number of inputs than the earlier steps.
    pub fn push(&mut self, step: impl IntoIterator<Item = u8>) {
        self.values.extend(step);
        self.step_count += 1;
        if self.step_count == 1 {
            self.input_count = self.values.len();
        }
        assert_eq!(self.values.len(), self.step_count * self.input_count, "steps differ in length");
    }

    /// The input values of each step, in order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &[u8]> + ExactSizeIterator + Clone {
        (0..self.step_count).map(|index| &self[index])
    }

    /// The input values of the last step.
    pub fn last(&self) -> Option<&[u8]> {
        self.iter().next_back()
    }

    /// Copies each step into a vector of its own.
    pub fn to_vec(&self) -> Vec<Vec<u8>> {
        self.iter().map(<[u8]>::to_vec).collect()
    }
}

impl Index<usize> for InputTrace {
    type Output = [u8];

    fn index(&self, index: usize) -> &[u8] {
        &self.values[index * self.input_count..][..self.input_count]
    }
}

impl<S: AsRef<[u8]>> FromIterator<S> for InputTrace {
    fn from_iter<I: IntoIterator<Item = S>>(steps: I) -> Self {
        let mut trace = Self::default();
        steps.into_iter().for_each(|step| trace.push(step.as_ref().iter().copied()));
        trace
    }
}
