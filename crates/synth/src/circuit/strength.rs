//! Drive strength analysis: which nets the strong 0 of an input can reach. A net that none can
//! reach is *weak*: it is only ever 1 or Z.

use relayc_board::{Direction, RelayKind};
use relayc_sim::{NetId, Relay};

use super::{Circuit, ONE};

impl Circuit {
    /// Tells, for each net, whether a strong 0 can reach it.
    pub(crate) fn strong_nets(&self) -> Vec<bool> {
        self.reach(self.lanes(Direction::Input), self.relays.iter().map(|it| (it.input, it.output)))
    }

    /// Tells, for each relay, whether its coil and `in` can change places, whichever others do so
    /// too. A `&` gives 1 on the same ticks either way, so all that matters is that no short is
    /// made.
    pub fn symmetric_relays(&self, outputs_may_be_joined: bool) -> Vec<bool> {
        let is_and = |it: &Relay| it.kind == RelayKind::DefaultOff && it.input != ONE;
        let outputs = self.relays.iter().map(|it| it.output);
        let drivers = self.count(outputs.chain(self.lanes(Direction::Input)).chain([ONE]));
        let shared = (0..).map(NetId::new).zip(drivers).filter(|it| it.1 > 1).map(|it| it.0);
        let shared = shared.chain(self.lanes(Direction::Output).filter(|_| outputs_may_be_joined));
        let backwards = self.relays.iter().flat_map(|it| {
            [Some(it.input), is_and(it).then_some(it.coil)].map(|from| Some((it.output, from?)))
        });
        let may_short = self.reach(shared, backwards.flatten());
        let is_safe = |it: &Relay| is_and(it) && !may_short[it.output.index()];

        let forwards = self.relays.iter().flat_map(|it| {
            [Some(it.input), is_safe(it).then_some(it.coil)].map(|from| Some((from?, it.output)))
        });
        let strong = self.reach(self.lanes(Direction::Input), forwards.flatten());
        // With a weak coil, the swap only turns a 0 into Z.
        let is_weak = |it: &Relay| {
            !(strong[it.coil.index()] || outputs_may_be_joined && strong[it.input.index()])
        };
        self.relays.iter().map(|it| is_safe(it) || is_and(it) && is_weak(it)).collect()
    }
}
