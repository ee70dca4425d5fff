//! Toggle coverage of the gates of a cycle.
//!
//! A fault such as a wrong priority at a terminal count shows in one state only, and with other inputs
//! than those that led there. Some gate, here the comparison with that count, first toggles in that state.

use relayc_logic::{Aig, Cone, Lit, Step, Variable};

/// The gates of a cycle, and the values that they have not had yet.
pub(super) struct GateCoverage {
    aig: Aig,
    cycle: Step,
    /// The literals that have never been 1.
    uncovered: Vec<Lit>,
    /// The gates of the cycle. The roots are those of a [`Step`], and then whether any of `watched` is 1.
    pub cycle_gates: Cone,
    /// The literals that were uncovered when `cycle_gates` was compiled, and a cone with those as roots.
    watched: (Vec<Lit>, Cone),
    scratch: Vec<u64>,
}

impl GateCoverage {
    /// Takes the gates of a `cycle`, with the roots of a [`Step`]. No gate is watched unless `is_enabled`.
    pub(super) fn new(cycle: &Cone, is_enabled: bool) -> Self {
        let mut aig = Aig::default();
        let cycle = Step::from_roots(&cycle.copy_with_renaming(&mut aig, |variable| variable));
        let nodes = (1..aig.node_count()).map(Lit::of_node).filter(|_| is_enabled);
        let uncovered = nodes.flat_map(|node| [node, !node]).collect();
        let empty = Cone::new(&aig, []);
        let watched = (Vec::new(), empty.clone());
        let mut coverage =
            Self { aig, cycle, uncovered, cycle_gates: empty, watched, scratch: Vec::new() };
        coverage.compile();
        coverage
    }

    /// Stops watching the literals that have been covered. Returns the work.
    pub(super) fn refresh(&mut self) -> u64 {
        if self.uncovered.len() == self.watched.0.len() {
            return 0;
        }
        self.compile();
        100 * self.cycle_gates.gate_count() as u64
    }

    fn compile(&mut self) {
        let mut aig = self.aig.clone();
        let is_new = aig.any(self.uncovered.iter().copied());
        let Step { next_state, is_enabled, is_bad } = self.cycle.clone();
        let roots = [is_enabled, is_bad].into_iter().chain(next_state).chain([is_new]);
        self.cycle_gates = Cone::new(&aig, roots).precompile();
        self.watched =
            (self.uncovered.clone(), Cone::new(&aig, self.uncovered.clone()).precompile());
    }

    /// Covers the literals that are 1 in any of `runs`. Returns one such run for each.
    pub(super) fn cover(&mut self, runs: u64, read_variable: impl FnMut(Variable) -> u64) -> u64 {
        let (literals, cone) = &self.watched;
        let mut discoverers = 0;
        for (literal, values) in literals.iter().zip(cone.run(&mut self.scratch, read_variable)) {
            if values & runs != 0
                && let Ok(index) = self.uncovered.binary_search(literal)
            {
                self.uncovered.remove(index);
                discoverers |= (values & runs).isolate_lowest_one();
            }
        }
        discoverers
    }
}
