//! The plain engine: one run, event-driven, able to say why a step went wrong.

use std::sync::Arc;

use relayc_board::RelayKind;
use rustc_hash::FxHashMap;

use crate::adjacency::ByNet;
use crate::level::Drive;
use crate::worklist::Worklist;
use crate::{Driver, Fault, Level, NetId, Netlist, RelayId, STEP_BUDGET, loops};

/// Whether a step goes on after a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    /// Some net changed, so there is another tick.
    Moving,
    /// No net changed, so the step is over.
    Settled,
}

/// What the engine knows of one net.
#[derive(Clone, Copy, Debug, Default)]
struct NetState {
    drive: Drive,
    level: Level,
    changed_at: u64,
}

/// What one relay puts on its `out`, and since when.
#[derive(Clone, Copy, Debug, Default)]
struct RelayState {
    passing: Level,
    changed_at: u64,
}

/// A relay as a net that it reads lists it, with all that working it out needs in one place.
#[derive(Clone, Copy, Debug)]
struct Reader {
    id: RelayId,
    kind: RelayKind,
    /// The nets at its coil, `in` and `out`.
    nets: [NetId; 3],
}

/// The step that is under way.
#[derive(Clone, Debug, Default)]
struct Step {
    ticks: u32,
    work_limit: u64,
    /// The hash of the state that each of the first ticks left. Most steps have no others, and to
    /// search so few is quicker than a table.
    early_hashes: [u64; EARLY_TICK_COUNT],
    /// The later tick that left each state, by its hash.
    seen_at: FxHashMap<u64, u32>,
}

const EARLY_TICK_COUNT: usize = 16;

impl Step {
    /// Records the `hash` of the state after the last tick. Returns an earlier tick with the same.
    fn record_state(&mut self, hash: u64) -> Option<u32> {
        let index = self.ticks as usize - 1;
        let recorded_hashes = &self.early_hashes[..index.min(EARLY_TICK_COUNT)];
        let early_match =
            recorded_hashes.iter().rposition(|&other| other == hash).map(|index| index as u32 + 1);
        match self.early_hashes.get_mut(index) {
            Some(slot) => {
                *slot = hash;
                early_match
            }
            None => self.seen_at.insert(hash, self.ticks).or(early_match),
        }
    }
}

/// An event-driven simulator for one run of a netlist.
#[derive(Clone, Debug)]
pub struct Engine<'a> {
    netlist: &'a Netlist,
    readers: Arc<ByNet<Reader>>,
    nets: Vec<NetState>,
    relays: Vec<RelayState>,
    /// Each input lane, with what it drives.
    pins: Vec<(NetId, Level)>,
    stale_nets: Worklist,
    /// The nets that the last tick changed.
    changed: Vec<NetId>,
    step: Step,
    /// A Zobrist hash of every net's level, which is kept up as they change.
    hash: u64,
    /// Ticks since power-on.
    now: u64,
    work: u64,
}

impl<'a> Engine<'a> {
    /// An engine at power-on, where every net is Z.
    pub fn new(netlist: &'a Netlist) -> Self {
        let reads = |id: RelayId| {
            let reader = Reader { id, kind: netlist[id].kind, nets: netlist[id].nets() };
            [(netlist[id].coil, reader), (netlist[id].input, reader)]
        };
        let pins = netlist.drivers().take_while(|(it, _)| matches!(it, Driver::Input { .. }));
        let mut engine = Self {
            netlist,
            readers: Arc::new(ByNet::new(netlist.net_count(), netlist.relay_ids().flat_map(reads))),
            nets: vec![NetState::default(); netlist.net_count()],
            relays: vec![RelayState::default(); netlist.relays().len()],
            pins: pins.map(|(_, net)| (net, Level::Undriven)).collect(),
            stale_nets: Worklist::new(netlist.net_count()),
            changed: Vec::new(),
            step: Step::default(),
            hash: 0,
            now: 0,
            work: 0,
        };
        for constant in netlist.constants() {
            engine.drive(constant.net, Level::Undriven, Level::One);
        }
        engine
    }

    /// An engine that stands for every state at once, by ternary simulation.
    ///
    /// A level that it gives for certain is the one that each state leads to, unless that state
    /// shorts. It may fail to see that a level is certain.
    pub fn unknown(netlist: &'a Netlist) -> Self {
        let mut engine = Self::new(netlist);
        for net in netlist.net_ids() {
            engine.set_level(net, Level::Unknown);
            engine.stale_nets.add(net.0);
        }
        engine
    }

    /// Sets every input, in the order of [`Netlist::inputs`], and ticks until no net changes.
    /// Returns the number of ticks, the unchanged one included. After a fault, the engine's
    /// further steps mean nothing.
    ///
    /// # Panics
    /// Unless there is one value for each input.
    pub fn step(&mut self, inputs: &[u8]) -> Result<u32, Fault> {
        self.begin_step(inputs);
        while self.tick()? == Motion::Moving {}
        Ok(self.step.ticks)
    }

    /// Sets every input as [`Self::step`] does, and leaves the ticks to the caller.
    pub fn begin_step(&mut self, values: &[u8]) {
        let inputs = self.netlist.inputs();
        assert_eq!(values.len(), inputs.clone().count(), "a step needs a value for each input");
        let bits = inputs.zip(values).flat_map(|(input, &value)| {
            (0..input.nets.len()).map(move |lane| value >> lane & 1 == 1)
        });
        for (pin, level) in bits.map(Level::from).enumerate() {
            let before = std::mem::replace(&mut self.pins[pin].1, level);
            if before != level {
                self.drive(self.pins[pin].0, before, level);
            }
        }
        (self.step.ticks, self.step.work_limit) = (0, self.work + STEP_BUDGET);
        self.step.seen_at.clear();
    }

    /// Takes the next tick of the step that was begun.
    pub fn tick(&mut self) -> Result<Motion, Fault> {
        self.step.ticks += 1;
        let tick = self.step.ticks;
        if let Some(net) = self.propagate() {
            return Err(self.short(tick, net));
        }
        if self.changed.is_empty() {
            return Ok(Motion::Settled);
        }
        if let Some(earlier) = self.step.record_state(self.hash) {
            let period = tick - earlier;
            // The first change of the period may be left over from before the cycle began.
            Err(Fault::Oscillation { tick, period, ring: self.restless(period - 1) })
        } else if self.work > self.step.work_limit {
            Err(Fault::OverBudget { tick, restless: self.restless(tick.div_ceil(2)) })
        } else if tick >= self.netlist.tick_limit() {
            Err(Fault::TooSlow { tick, restless: self.restless(tick / 2) })
        } else {
            Ok(Motion::Moving)
        }
    }

    /// The netlist that it runs.
    pub fn netlist(&self) -> &'a Netlist {
        self.netlist
    }

    /// How many times a relay has been worked out since power-on.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// How many ticks there have been since power-on.
    pub fn now(&self) -> u64 {
        self.now
    }

    /// How many ticks there have been since the step was begun.
    pub fn ticks(&self) -> u32 {
        self.step.ticks
    }

    /// The level of a net after the last tick.
    pub fn level(&self, net: NetId) -> Level {
        self.nets[net.index()].level
    }

    /// The nets that the last tick changed, in no order.
    pub fn changed(&self) -> &[NetId] {
        &self.changed
    }

    /// Everything that could drive a net, with what it gave on the last tick.
    pub fn drivers(&self, net: NetId) -> impl Iterator<Item = (Driver, Level)> {
        let all = self.netlist.drivers().enumerate();
        all.filter(move |&(_, (_, on))| on == net).map(|(index, (driver, _))| match driver {
            Driver::Input { .. } => (driver, self.pins[index].1),
            Driver::Constant(_) => (driver, Level::One),
            Driver::Relay(id) => (driver, self.relays[id.index()].passing),
        })
    }

    /// The value of each of [`Netlist::outputs`]. A lane reads as 0 unless it is surely 1.
    pub fn outputs(&self) -> Vec<u8> {
        let value = |nets: &[NetId]| {
            nets.iter().rfold(0, |value, &net| value << 1 | u8::from(self.level(net) == Level::One))
        };
        self.netlist.outputs().map(|output| value(&output.nets)).collect()
    }

    /// Notes that one driver of a net went from one level to another.
    fn drive(&mut self, net: NetId, before: Level, after: Level) {
        self.nets[net.index()].drive.change(before, after);
        self.stale_nets.add(net.0);
    }

    /// Works out every net anew, and gives the first that is shorted.
    fn propagate(&mut self) -> Option<NetId> {
        self.now += 1;
        // Every relay reads before any net is written, which is what gives a relay its delay.
        let Self { readers, nets, relays, stale_nets, changed, now, work, .. } = self;
        let (readers, nets, relays, now) = (&**readers, &mut nets[..], &mut relays[..], *now);
        for net in changed.drain(..) {
            *work += readers[net].len() as u64;
            for &Reader { id, kind, nets: [coil, input, output] } in &readers[net] {
                let passing =
                    Level::through(kind, nets[coil.index()].level, nets[input.index()].level);
                let state = &mut relays[id.index()];
                if passing != state.passing {
                    nets[output.index()].drive.change(state.passing, passing);
                    stale_nets.add(output.0);
                    *state = RelayState { passing, changed_at: now };
                }
            }
        }
        let mut shorted = None::<NetId>;
        while let Some(net) = self.stale_nets.pop().map(NetId) {
            let level = self.nets[net.index()].drive.level();
            if level == Level::Short {
                shorted = Some(shorted.map_or(net, |other| other.min(net)));
            }
            self.set_level(net, level);
        }
        shorted
    }

    #[inline]
    fn set_level(&mut self, id: NetId, level: Level) {
        let net = &mut self.nets[id.index()];
        if net.level != level {
            self.hash ^= zobrist(id, net.level) ^ zobrist(id, level);
            (net.level, net.changed_at) = (level, self.now);
            self.changed.push(id);
        }
    }

    fn short(&self, tick: u32, net: NetId) -> Fault {
        let driver_of = |level: Level| {
            let found =
                self.drivers(net).find(|&(_, gives)| [level, Level::Short].contains(&gives));
            found.expect("a shorted net has a driver of each level").0
        };
        Fault::Short { tick, net, one: driver_of(Level::One), zero: driver_of(Level::Zero) }
    }

    /// The loop that kept things moving over the last `ticks`, or else the last relays to switch.
    fn restless(&self, ticks: u32) -> Vec<RelayId> {
        let since = self.now - u64::from(ticks);
        let switched_at = |id: RelayId| self.relays[id.index()].changed_at;
        let moving = |net: NetId| self.nets[net.index()].changed_at > since;
        loops::driving_loop(self.netlist, moving, |id| switched_at(id) > since).unwrap_or_else(
            || self.netlist.relay_ids().filter(|&id| switched_at(id) == self.now).collect(),
        )
    }
}

/// A net's share of the state's hash: the SplitMix64 finaliser, which is one-to-one.
fn zobrist(net: NetId, level: Level) -> u64 {
    let mut bits = (u64::from(net.0) * 8 + level as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hash_gives_the_published_values_of_splitmix64() {
        assert_eq!(zobrist(NetId(0), Level::Undriven), 0xe220_a839_7b1d_cdaf);
        assert_eq!(zobrist(NetId(0), Level::Zero), 0x6e78_9e6a_a1b9_65f4);
    }
}
