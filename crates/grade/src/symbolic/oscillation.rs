//! Detects oscillations while a step is unrolled, by Brent's cycle detection on gates.
//!
//! Without it, a loop that oscillates for one rare input is unrolled up to the limit of ticks.

use relayc_logic::Lit;

use super::unroll::{DRIVER_WORK, Rails};
use super::{Context, OutOfWork};

/// Watching starts on this tick, or after a quarter of the limit if that is earlier. Most steps end
/// sooner, and so pay nothing.
const MAX_FIRST_TICK: u32 = 128;
/// The longest period that is detected. Any other oscillation runs into the limit of ticks.
const MAX_PERIOD: u32 = 32;

/// Follows the ticks of one step.
pub(super) struct OscillationWatch {
    /// Whether a state has come back while nets were changing, so that the step never settles.
    pub oscillates: Lit,
    first_tick: u32,
    /// An earlier tick, with the rails of each net after it.
    anchor: Option<(u32, Vec<Rails>)>,
}

impl OscillationWatch {
    pub(super) fn new(tick_limit: u32) -> Self {
        Self { oscillates: Lit::ZERO, first_tick: MAX_FIRST_TICK.min(tick_limit / 4), anchor: None }
    }

    /// Whether `tick` is late enough to be observed.
    pub(super) fn is_active_at(&self, tick: u32) -> bool {
        tick >= self.first_tick
    }

    /// Takes in `nets` after `tick`. `has_changed` is whether this tick changed some net.
    pub(super) fn observe_tick(
        &mut self,
        cx: &mut Context,
        tick: u32,
        nets: &[Rails],
        has_changed: Lit,
    ) -> Result<(), OutOfWork> {
        if let Some((anchor_tick, anchor)) = &self.anchor
            && tick - anchor_tick <= MAX_PERIOD
        {
            let (mut repeats, mut work) = (has_changed, nets.len() as u64 / 8);
            for (old, new) in anchor.iter().zip(nets).filter(|(old, new)| old != new) {
                let differs = old.differs_from(*new, &mut cx.aig);
                (repeats, work) = (cx.aig.and(repeats, !differs), work + DRIVER_WORK);
            }
            self.oscillates = cx.aig.or(self.oscillates, repeats);
            cx.spend(work)?;
        }
        if self.anchor.as_ref().is_none_or(|(anchor_tick, _)| tick >= 2 * anchor_tick) {
            self.anchor = Some((tick, nets.to_vec()));
        }
        Ok(())
    }
}
