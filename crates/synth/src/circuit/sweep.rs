//! Rewrites that need no grading: dead logic removal, constant propagation and buffer removal.

use relayc_board::{Direction, RelayKind};
use relayc_sim::{NetId, Relay};

use super::{Circuit, ONE, OPEN, diode};

impl Circuit {
    /// Takes out relays that no output depends on, and writes each of the others in its plainest
    /// way. In a circuit with no short, every output is the same on every tick.
    pub fn sweep(&mut self) {
        loop {
            let count = self.relays.len();
            self.drop_dead();
            self.drop_unread();
            if self.relays.len() == count {
                break;
            }
        }
        let strong = self.strong_nets();
        for relay in &mut self.relays {
            let Relay { kind: RelayKind::DefaultOff, coil, input, output, cell } = *relay else {
                continue;
            };
            if coil == ONE {
                *relay = diode(input, output, cell);
            } else if input == ONE && !strong[coil.index()] {
                *relay = diode(coil, output, cell);
            }
        }
    }

    /// Removes the buffers whose input is weak, has no other reader, and may go. A buffer is a `&`
    /// that passes a `1`. Its output then changes a tick sooner. Returns what each net has become.
    pub(crate) fn drop_buffers(&mut self, may_go: impl Fn(NetId) -> bool) -> Vec<NetId> {
        let strong = self.strong_nets();
        let reads = self.relays.iter().flat_map(|it| [it.coil, it.input]);
        let readers = self.count(reads.chain(self.lanes(Direction::Output)));
        let is_buffer = |it: &mut Relay| {
            (it.kind, it.input) == (RelayKind::DefaultOff, ONE)
                && !strong[it.coil.index()]
                && readers[it.coil.index()] == 1
                && may_go(it.coil)
        };
        let buffers: Vec<Relay> = self.relays.extract_if(.., is_buffer).collect();
        self.join(buffers.iter().map(|it| (it.coil, it.output)))
    }

    /// Removes the relays that never close, are never fed, or drive a constant.
    fn drop_dead(&mut self) {
        let sources = self.lanes(Direction::Input).chain([ONE]);
        let is_live = self.reach(sources, self.relays.iter().map(|it| (it.input, it.output)));
        self.rename(|net| if is_live[net.index()] { net } else { OPEN });
        self.relays.retain(|it| {
            let never_closes = if it.kind == RelayKind::DefaultOn { ONE } else { OPEN };
            it.coil != never_closes && it.input != OPEN && it.output != ONE
        });
    }

    /// Removes the relays that no output depends on.
    fn drop_unread(&mut self) {
        let backwards =
            self.relays.iter().flat_map(|it| [(it.output, it.coil), (it.output, it.input)]);
        let is_read = self.reach(self.lanes(Direction::Output), backwards);
        self.relays.retain(|it| is_read[it.output.index()]);
    }
}
