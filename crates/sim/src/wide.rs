//! The wide engine: the same rules as the plain one, for a [`Word`] of runs at once.

use relayc_board::RelayKind;

use crate::adjacency::ByNet;
use crate::worklist::Worklist;
use crate::{NetId, Netlist, STEP_BUDGET, Word};

/// A net in every run: where it is 1, and where it is 0. Neither is Z, and both is a short.
type Rails = [Word; 2];

const UNDRIVEN: Rails = [Word::ZERO; 2];

/// A relay as its output net sees it. A pin or a constant is a relay too: always closed, and fed
/// from a slot after the nets.
#[derive(Clone, Copy, Debug)]
struct Feed {
    coil: u32,
    input: u32,
    default_on: bool,
}

/// A bit-parallel simulator for a [`Word`] of runs of one netlist.
#[derive(Clone, Debug)]
pub struct WideEngine {
    feeds: ByNet<Feed>,
    fanout: ByNet<NetId>,
    input_nets: Vec<NetId>,
    output_nets: Vec<NetId>,
    constant_nets: Vec<NetId>,
    net_count: usize,
    tick_limit: u32,
    /// The nets, then a slot for each input lane, then Z, then 1.
    slots: Vec<Rails>,
    stale: Worklist,
    changes: Vec<(NetId, Rails)>,
    faulty: Word,
    shorted: Word,
    unfinished: Word,
    work: u64,
    /// How often a changed net has been read by a relay, which is the plain engine's work.
    reads: u64,
}

impl WideEngine {
    /// An engine at power-on. A clone is cheaper than another `new`.
    pub fn new(netlist: &Netlist) -> Self {
        let net_count = netlist.net_count();
        let input_nets: Vec<NetId> = netlist.inputs().flat_map(|port| port.nets.clone()).collect();
        let constant_nets: Vec<NetId> = netlist.constants().iter().map(|one| one.net).collect();
        let undriven = (net_count + input_nets.len()) as u32;
        let always = |input: u32| Feed { coil: undriven, input, default_on: true };

        let pins = input_nets.iter().zip(net_count as u32..).map(|(&net, at)| (net, always(at)));
        let constants = constant_nets.iter().map(|&net| (net, always(undriven + 1)));
        let relays = netlist.relays().iter().map(|relay| {
            let default_on = relay.kind == RelayKind::DefaultOn;
            (relay.output, Feed { coil: relay.coil.0, input: relay.input.0, default_on })
        });

        let mut slots = vec![UNDRIVEN; undriven as usize + 1];
        slots.push([Word::ONES, Word::ZERO]);
        let mut engine = Self {
            feeds: ByNet::new(net_count, pins.chain(constants).chain(relays)),
            fanout: netlist.fanout(),
            output_nets: netlist.outputs().flat_map(|port| port.nets.clone()).collect(),
            input_nets,
            constant_nets,
            net_count,
            tick_limit: netlist.tick_limit(),
            slots,
            stale: Worklist::new(net_count),
            changes: Vec::new(),
            faulty: Word::ZERO,
            shorted: Word::ZERO,
            unfinished: Word::ZERO,
            work: 0,
            reads: 0,
        };
        engine.power_on();
        engine
    }

    /// Starts every run afresh.
    pub fn power_on(&mut self) {
        self.state_mut().fill(Word::ZERO);
    }

    /// All that the runs remember: two words for each net, where it is 1 and where it is 0.
    pub fn state(&self) -> &[Word] {
        self.slots[..self.net_count].as_flattened()
    }

    /// The state, for putting each run at the end of some step, or at power-on, which is all zeros.
    /// Earlier faults are forgotten.
    pub fn state_mut(&mut self) -> &mut [Word] {
        [self.faulty, self.shorted, self.unfinished] = [Word::ZERO; 3];
        self.stale.clear();
        for net in &self.constant_nets {
            self.stale.add(net.0);
        }
        self.slots[..self.net_count].as_flattened_mut()
    }

    /// Sets every input lane, in the order of [`Netlist::inputs`] and low bit first, and ticks
    /// until no net changes. Returns the runs that have shorted or failed to settle, in this step
    /// or an earlier one; their values mean nothing.
    ///
    /// The runs share one [`STEP_BUDGET`]. Those still moving when it is used up count as faulty,
    /// though each alone might have settled.
    ///
    /// # Panics
    /// Unless there is one word for each input lane.
    pub fn step(&mut self, inputs: &[Word]) -> Word {
        self.step_watched(inputs, &mut |_| {})
    }

    /// Takes a step as [`Self::step`] does, and calls `watch` after each tick that changes a net.
    pub fn step_watched(&mut self, inputs: &[Word], watch: &mut dyn FnMut(&Self)) -> Word {
        assert_eq!(inputs.len(), self.input_nets.len(), "a step needs a word for each input lane");
        for (lane, &bits) in inputs.iter().enumerate() {
            self.slots[self.net_count + lane] = [bits, !bits];
            self.stale.add(self.input_nets[lane].0);
        }
        let (mut moving, work, reads) = (Word::ZERO, self.work, self.reads);
        for _ in 0..self.tick_limit {
            moving = tick(self);
            if !moving.any() {
                break;
            }
            watch(self);
            // Counting both ways, no run settles here that the plain engine would give up on.
            if (self.work - work).max(self.reads - reads) > STEP_BUDGET {
                self.unfinished |= moving;
                break;
            }
        }
        self.faulty |= moving;
        self.faulty
    }

    /// The faulty runs that have shorted.
    pub fn shorted(&self) -> Word {
        self.shorted
    }

    /// The faulty runs that were still moving when a step used up its budget.
    pub fn unfinished(&self) -> Word {
        self.unfinished
    }

    /// Each output lane, in the order of [`Netlist::outputs`] and low bit first.
    pub fn outputs(&self) -> impl ExactSizeIterator<Item = Word> {
        self.output_nets.iter().map(|net| self.slots[net.index()][0])
    }

    /// How many times a driver has been worked out, for all runs at once, since [`Self::new`].
    pub fn work(&self) -> u64 {
        self.work
    }
}

/// Takes one tick, and returns the runs without a fault in which a net changed.
#[multiversion::multiversion(targets = "simd")]
fn tick(engine: &mut WideEngine) -> Word {
    let WideEngine { feeds, fanout, slots, stale, changes, faulty, work, reads, .. } = engine;
    let sound = !*faulty;
    let (mut moving, mut shorted) = (Word::ZERO, Word::ZERO);
    while let Some(net) = stale.pop().map(NetId) {
        let [mut one, mut zero] = UNDRIVEN;
        for feed in &feeds[net] {
            let closed = slots[feed.coil as usize][0] ^ Word::splat(feed.default_on);
            let input = &slots[feed.input as usize];
            one |= closed & input[0];
            zero |= closed & input[1];
        }
        *work += feeds[net].len() as u64;
        let before = &slots[net.index()];
        let changed = ((one ^ before[0]) | (zero ^ before[1])) & sound;
        if changed.any() {
            moving |= changed;
            shorted |= one & zero;
            changes.push((net, [one, zero]));
        }
    }
    for (net, rails) in changes.drain(..) {
        slots[net.index()] = rails;
        *reads += fanout[net].len() as u64;
        for follower in &fanout[net] {
            stale.add(follower.0);
        }
    }
    *faulty |= shorted;
    engine.shorted |= shorted & sound;
    moving
}
