//! Chooses the inputs that a long run holds.

use relayc_stage::{Logic, Vector};

use super::pattern::HeldInputs;
use crate::Rng;

/// A seeded source of held inputs.
pub(super) struct InputSource<'a> {
    logic: &'a Logic,
    /// The input lanes that are not clocks: single pins first, since those tend to be controls.
    data_lanes: Vec<usize>,
    is_alternating: bool,
    pub rng: Rng,
}

impl<'a> InputSource<'a> {
    pub(super) fn new(logic: &'a Logic, is_alternating: bool) -> Self {
        let mut fields = logic.inputs().to_vec();
        fields.retain(|field| !logic.clocks().contains(field));
        fields.sort_by_key(|field| field.lanes().len());
        let data_lanes = fields.iter().flat_map(|field| field.lanes()).collect();
        Self { logic, data_lanes, is_alternating, rng: Rng::new(0) }
    }

    /// The inputs of run `index` at power-on. The simplest come first: all 0, then one lane set, and
    /// one lane clear, in turns.
    pub(super) fn choose_first(&mut self, index: usize) -> HeldInputs {
        let lane = index.checked_sub(2).and_then(|index| self.data_lanes.get(index / 2));
        let lane_mask = lane.map_or(0, |lane| 1 << lane);
        let background = if index.is_multiple_of(2) { 0 } else { self.get_data_mask() };
        match lane {
            None if index >= 2 => self.mutate(HeldInputs::default()),
            _ if self.is_alternating => HeldInputs {
                resting: Vector(background),
                alternate: Vector(background ^ lane_mask),
            },
            _ => HeldInputs { resting: Vector(background ^ lane_mask), ..HeldInputs::default() },
        }
    }

    /// New inputs for a run that held `previous`.
    pub(super) fn mutate(&mut self, previous: HeldInputs) -> HeldInputs {
        let resting = self.mutate_vector(previous.resting);
        let alternate = if self.is_alternating { self.mutate_vector(resting) } else { Vector(0) };
        HeldInputs { resting, alternate }
    }

    fn mutate_vector(&mut self, previous: Vector) -> Vector {
        if self.data_lanes.is_empty() {
            return previous;
        }
        // The smaller of two draws favours the controls.
        let lane_count = self.data_lanes.len();
        let lane_mask =
            1 << self.data_lanes[self.rng.index(lane_count).min(self.rng.index(lane_count))];
        let bits = match self.rng.below(8) {
            0..3 => previous.0 ^ lane_mask,
            3 => lane_mask,
            4 => !lane_mask,
            5 => previous.with(self.rng.pick(self.logic.inputs()), self.rng.byte()).0,
            _ => self.rng.word(),
        };
        Vector(bits & self.get_data_mask())
    }

    fn get_data_mask(&self) -> u64 {
        self.data_lanes.iter().map(|lane| 1 << lane).sum()
    }
}
