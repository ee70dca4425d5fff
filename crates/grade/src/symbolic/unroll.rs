//! A board as gates, tick by tick. Each net is two literals: a dual-rail encoding.

use std::ops::Range;

use relayc_board::RelayKind;
use relayc_logic::{Aig, Lit};
use relayc_sim::{ByNet, Driver, NetId, Netlist, Relay, STEP_BUDGET};
use relayc_stage::Expected;
use rustc_hash::FxHashSet;

use super::oscillation::OscillationWatch;
use super::resting::drop_resting_loops;
use super::{Context, Feedback, OutOfWork, suspects};

/// How many times a driver may be worked out, to follow one step. It bounds the memory too.
pub(super) const MOST_UNROLLED: usize = 500_000;
// The plain engine works out a relay at most twice for each time here, so a step that can be
// unrolled is within that engine's budget.
const _: () = assert!(2 * MOST_UNROLLED as u64 <= STEP_BUDGET);
/// The work of making a driver's gates.
pub(super) const DRIVER_WORK: u64 = 12;

/// Whether a net is driven 1, and whether it is driven 0. Neither is Z, and both is a short.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Rails {
    pub one: Lit,
    pub zero: Lit,
}

impl Rails {
    /// Whether either rail differs from that of `other`.
    pub(super) fn differs_from(self, other: Self, aig: &mut Aig) -> Lit {
        let differences = [aig.xor(self.one, other.one), aig.xor(self.zero, other.zero)];
        aig.any(differences)
    }
}

const UNDRIVEN: Rails = Rails { one: Lit::ZERO, zero: Lit::ZERO };

/// Something that drives a net.
#[derive(Clone, Copy)]
pub(super) enum Source {
    /// An input lane.
    Pin(usize),
    One,
    Relay(Relay),
}

/// The kind of state in which a step begins.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Start {
    PowerOn,
    /// One that a tick with the same inputs would not change, and that has no short.
    Settled,
}

/// One board's step, as gates.
pub(crate) struct Unrolled {
    /// The rails of each net at the end.
    pub nets: Vec<Rails>,
    /// Whether any net shorts on any tick.
    pub shorts: Lit,
    /// Whether the nets oscillate, or still change on the last tick that the rules allow.
    pub unsettled: Lit,
    /// For each steady output, whether it changes more than once.
    pub glitches: Vec<Lit>,
}

impl Unrolled {
    /// Each way in which the ticks can break the rules, where the stage expects these outputs.
    pub(crate) fn goes_wrong(
        &self,
        aig: &mut Aig,
        steady: &[Range<usize>],
        expected: &[Expected<Lit>],
    ) -> Vec<Lit> {
        let glitches = self.glitches.iter().zip(steady);
        let glitches = glitches.map(|(&it, lanes)| aig.and(it, expected[lanes.start].matters));
        [self.shorts, self.unsettled].into_iter().chain(glitches).collect()
    }
}

/// Makes the gates for a netlist's ticks.
pub(crate) struct Unroller<'a> {
    pub netlist: &'a Netlist,
    pub(super) sources: ByNet<Source>,
    pub(super) fanout: ByNet<NetId>,
    /// The nets that could be the first to short, in order.
    pub suspects: Vec<NetId>,
}

impl<'a> Unroller<'a> {
    pub(crate) fn new(netlist: &'a Netlist) -> Self {
        let sources = netlist.drivers().enumerate().map(|(index, (driver, net))| match driver {
            Driver::Input { .. } => (net, Source::Pin(index)),
            Driver::Constant(_) => (net, Source::One),
            Driver::Relay(id) => (net, Source::Relay(netlist[id])),
        });
        let sources = ByNet::new(netlist.net_count(), sources);
        let suspects = suspects::suspects(netlist, &sources);
        Self { netlist, sources, fanout: netlist.fanout(), suspects }
    }

    /// The work of making the gates for every net once.
    pub(crate) fn size(&self) -> u64 {
        DRIVER_WORK * self.netlist.relays().len() as u64
    }

    pub(crate) fn at_power_on(&self) -> Vec<Rails> {
        vec![UNDRIVEN; self.netlist.net_count()]
    }

    /// Each output lane, low bit first.
    pub(crate) fn outputs(&self, nets: &[Rails]) -> impl Iterator<Item = Lit> {
        self.netlist.outputs().flat_map(|pin| &pin.nets).map(|net| nets[net.index()].one)
    }

    /// Unrolls a step until no net can change. `steady` gives the output lanes of some outputs.
    ///
    /// Equal gates are made once, so logic without a loop comes to rest by itself: a tick makes no
    /// new gate. A loop makes new gates for ever, and the solver has to show that it is at rest.
    pub(crate) fn step(
        &self,
        cx: &mut Context,
        (start, nets): (Start, &[Rails]),
        inputs: &[Lit],
        feedback: Option<&Feedback>,
        steady: &[Range<usize>],
    ) -> Result<Unrolled, OutOfWork> {
        let mut stale: Vec<NetId> = match start {
            Start::PowerOn => self.netlist.net_ids().collect(),
            Start::Settled => self.netlist.inputs().flat_map(|pin| pin.nets.clone()).collect(),
        };
        let (mut nets, mut shorts, mut unsettled) = (nets.to_vec(), Lit::ZERO, Lit::ZERO);
        let mut watch = GlitchWatch::new(steady, self.outputs(&nets).collect());
        let (mut left, mut moving_loops) = (MOST_UNROLLED, FxHashSet::default());
        let mut cycles = OscillationWatch::new(self.netlist.tick_limit());
        for tick in 1..=self.netlist.tick_limit() {
            stale.sort_unstable();
            stale.dedup();
            let drivers: usize = stale.iter().map(|&net| self.sources[net].len()).sum();
            left = left.checked_sub(drivers).ok_or(OutOfWork)?;
            cx.spend(DRIVER_WORK * drivers as u64)?;
            let next =
                stale.drain(..).map(|net| (net, self.drive(&mut cx.aig, net, inputs, &nets)));
            let mut changes: Vec<_> = next.filter(|&(net, it)| it != nets[net.index()]).collect();
            if let Some(feedback) = feedback {
                drop_resting_loops(
                    cx,
                    feedback,
                    &nets,
                    &mut changes,
                    &mut moving_loops,
                    cycles.oscillates,
                )?;
            }
            if changes.is_empty() {
                break;
            }
            let is_last = tick == self.netlist.tick_limit();
            let may_oscillate = !moving_loops.is_empty() && cycles.is_active_at(tick);
            let has_changed =
                (is_last || may_oscillate).then(|| any_change(&mut cx.aig, &nets, &changes));
            unsettled = has_changed.filter(|_| is_last).unwrap_or(Lit::ZERO);
            for (net, rails) in changes {
                nets[net.index()] = rails;
                stale.extend(&self.fanout[net]);
                if self.suspects.binary_search(&net).is_ok() {
                    let both = cx.aig.all([rails.one, rails.zero, !cycles.oscillates]);
                    shorts = cx.aig.or(shorts, both);
                }
            }
            if let Some(has_changed) = has_changed {
                cycles.observe_tick(cx, tick, &nets, has_changed)?;
            }
            if !steady.is_empty() {
                watch.tick(&mut cx.aig, self.outputs(&nets).collect());
            }
        }
        let unsettled = cx.aig.or(unsettled, cycles.oscillates);
        Ok(Unrolled { nets, shorts, unsettled, glitches: watch.glitches })
    }

    /// A net, on the tick after the others were as given.
    pub(crate) fn drive(&self, aig: &mut Aig, net: NetId, inputs: &[Lit], nets: &[Rails]) -> Rails {
        self.sources[net].iter().fold(UNDRIVEN, |all, source| {
            let Rails { one, zero } = match *source {
                Source::Pin(lane) => Rails { one: inputs[lane], zero: !inputs[lane] },
                Source::One => Rails { one: Lit::ONE, zero: Lit::ZERO },
                Source::Relay(Relay { kind, coil, input, .. }) => {
                    let closed = nets[coil.index()].one.inverted_if(kind == RelayKind::DefaultOn);
                    let Rails { one, zero } = nets[input.index()];
                    Rails { one: aig.and(closed, one), zero: aig.and(closed, zero) }
                }
            };
            Rails { one: aig.or(all.one, one), zero: aig.or(all.zero, zero) }
        })
    }
}

/// Whether any of some new rails differs from the old.
pub(super) fn any_change(aig: &mut Aig, nets: &[Rails], changes: &[(NetId, Rails)]) -> Lit {
    changes.iter().fold(Lit::ZERO, |any, &(net, new)| {
        let differs = nets[net.index()].differs_from(new, aig);
        aig.or(differs, any)
    })
}

/// Follows some outputs through a step, to tell whether each changes twice.
struct GlitchWatch<'a> {
    steady: &'a [Range<usize>],
    /// Every output lane, on the last tick.
    lanes: Vec<Lit>,
    has_changed: Vec<Lit>,
    glitches: Vec<Lit>,
}

impl<'a> GlitchWatch<'a> {
    fn new(steady: &'a [Range<usize>], lanes: Vec<Lit>) -> Self {
        let none = vec![Lit::ZERO; steady.len()];
        Self { steady, lanes, has_changed: none.clone(), glitches: none }
    }

    fn tick(&mut self, aig: &mut Aig, lanes: Vec<Lit>) {
        for (index, own) in self.steady.iter().enumerate() {
            let differ: Vec<Lit> =
                own.clone().map(|it| aig.xor(self.lanes[it], lanes[it])).collect();
            let changes = aig.any(differ);
            let again = aig.and(changes, self.has_changed[index]);
            self.glitches[index] = aig.or(self.glitches[index], again);
            self.has_changed[index] = aig.or(self.has_changed[index], changes);
        }
        self.lanes = lanes;
    }
}
