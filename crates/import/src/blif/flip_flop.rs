//! The flip-flops of Yosys that `.latch` cannot say, which it writes as `.subckt $_DFFE_PN0P_ …`.
//!
//! After the family come letters: the clock's polarity, then any reset's polarity and value, and then
//! any enable's polarity.

use relayc_diagnostic::{Diagnostic, Span};

use crate::network::{Control, Cover, Driver, Memory, NetId, Network, Wire};

/// How a reset acts.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reset {
    AtOnce,
    OnEdge,
    OnEnabledEdge,
}

/// A type of flip-flop. Each polarity is whether its pin is active at 0.
pub(super) struct FlipFlop {
    clock: bool,
    /// The kind of reset, its polarity, and the value that it gives.
    reset: Option<(Reset, bool, bool)>,
    enable: Option<bool>,
}

impl FlipFlop {
    /// The type that a cell's name stands for, if it is one of these.
    pub(super) fn named(name: &str) -> Option<Self> {
        let (family, letters) = name.strip_prefix("$_")?.strip_suffix('_')?.split_once('_')?;
        let (kind, has_enable) = match family {
            "DFF" => (Reset::AtOnce, false),
            "DFFE" => (Reset::AtOnce, true),
            "SDFF" => (Reset::OnEdge, false),
            "SDFFE" => (Reset::OnEdge, true),
            "SDFFCE" => (Reset::OnEnabledEdge, true),
            _ => return None,
        };
        let polarity = |letter: u8| matches!(letter, b'P' | b'N').then_some(letter == b'N');
        let (&clock, mut rest) = letters.as_bytes().split_first()?;
        let enable = if has_enable { Some(polarity(*rest.split_off_last()?)?) } else { None };
        let reset = match *rest {
            [] => None,
            [letter, value @ (b'0' | b'1')] => Some((kind, polarity(letter)?, value == b'1')),
            _ => return None,
        };
        Some(Self { clock: polarity(clock)?, reset, enable })
    }

    /// Adds one to a network. `pin` gives the net on each of its pins, by name.
    pub(super) fn add(
        &self,
        network: &mut Network,
        pin: impl Fn(&str) -> Result<NetId, Diagnostic>,
        span: Span,
    ) -> Result<(), Diagnostic> {
        let (output, mut data) = (pin("Q")?, pin("D")?);
        let mut gate = |inputs: &[NetId], cubes: &[&[Option<bool>]], is_inverted| {
            let net = network.add_net("", Some(span))?;
            let cover = Cover {
                inputs: inputs.to_vec(),
                cubes: cubes.iter().map(|it| it.to_vec()).collect(),
                is_inverted,
            };
            network.drive(net, Driver::Cover(cover), Some(span)).map(|()| net)
        };
        for turn in [Reset::OnEnabledEdge, Reset::OnEdge] {
            if let Some((_, is_low, value)) = self.reset.filter(|reset| reset.0 == turn) {
                data = gate(&[pin("R")?, data], &[&[Some(is_low), Some(!value)]], value)?;
            }
            if let Some(is_low) = self.enable.filter(|_| turn == Reset::OnEnabledEdge) {
                let cubes: [&[_]; 2] =
                    [&[Some(!is_low), Some(true), None], &[Some(is_low), None, Some(true)]];
                data = gate(&[pin("E")?, data, output], &cubes, false)?;
            }
        }
        let at_once = self.reset.filter(|reset| reset.0 == Reset::AtOnce);
        let memory = Memory {
            data: data.into(),
            control: Control::Edge(Wire { net: pin("C")?, is_inverted: self.clock }),
            initial: at_once.map(|(_, _, value)| value),
            reset: at_once
                .map(|(_, is_inverted, _)| pin("R").map(|net| Wire { net, is_inverted }))
                .transpose()?,
        };
        network.drive(output, Driver::Memory(memory), Some(span))
    }
}
