//! Pins and relays that cannot take part in what a board does.
//!
//! Each is judged by its own nets alone, so one loose end does not condemn all that follows it.

use relayc_board::{Direction, RelayKind};

use crate::{NetId, Netlist, Relay, RelayId};

/// A pin or a relay that cannot affect what a board does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Idle {
    /// One of [`Netlist::ports`]: an input that nothing reads, or an output that nothing drives.
    Port(usize),
    /// A relay, and the reason.
    Relay(RelayId, IdleRelay),
}

/// Why a relay cannot affect what a board does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IdleRelay {
    /// It is default-off, and nothing drives its coil.
    NeverEnergised,
    /// It is default-on, and a constant drives its coil.
    AlwaysEnergised,
    /// Nothing drives its `in`.
    Unfed,
    /// Nothing reads its `out`.
    Unread,
}

/// What is attached to a net.
#[derive(Clone, Copy, Default)]
struct Uses {
    driven: bool,
    constant: bool,
    read: bool,
}

impl Netlist {
    /// The pins and relays that cannot affect what the board does.
    pub fn idle(&self) -> Vec<Idle> {
        let uses = self.uses();
        let of = |net: NetId| uses[net.index()];
        let why_idle = |relay: &Relay| match (relay.kind, of(relay.coil)) {
            (RelayKind::DefaultOff, Uses { driven: false, .. }) => Some(IdleRelay::NeverEnergised),
            (RelayKind::DefaultOn, Uses { constant: true, .. }) => Some(IdleRelay::AlwaysEnergised),
            _ if !of(relay.input).driven => Some(IdleRelay::Unfed),
            _ if !of(relay.output).read => Some(IdleRelay::Unread),
            _ => None,
        };
        let ports = self.ports().iter().enumerate().filter(|(_, port)| {
            !port.nets.iter().any(|&net| match port.port.direction {
                Direction::Input => of(net).read,
                Direction::Output => of(net).driven,
            })
        });
        let relays = self.relay_ids().filter_map(|id| Some(Idle::Relay(id, why_idle(&self[id])?)));
        ports.map(|(index, _)| Idle::Port(index)).chain(relays).collect()
    }

    fn uses(&self) -> Vec<Uses> {
        let mut uses = vec![Uses::default(); self.net_count()];
        for net in self.inputs().flat_map(|input| &input.nets) {
            uses[net.index()].driven = true;
        }
        for net in self.outputs().flat_map(|output| &output.nets) {
            uses[net.index()].read = true;
        }
        for constant in self.constants() {
            let net = &mut uses[constant.net.index()];
            (net.driven, net.constant) = (true, true);
        }
        for relay in self.relays() {
            uses[relay.coil.index()].read = true;
            uses[relay.input.index()].read = true;
            uses[relay.output.index()].driven = true;
        }
        uses
    }
}
