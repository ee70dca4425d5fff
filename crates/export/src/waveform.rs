//! Writes waveforms in the Value Change Dump format, with a scope for each part.

use std::collections::HashMap;
use std::io::{self, Write};

use relayc_board::{Piece, Role};
use relayc_sim::{Engine, Level, NetMap, Strand};
use vcd::{IdCode, ReferenceIndex, SimulationCommand, TimescaleUnit, Value, VarType};

/// A function that lists the named signals of a board or a part, each with its lanes.
pub type Names<'a> = dyn Fn(Option<&NetMap>) -> Vec<(String, Vec<Strand>)> + 'a;

/// Records a running board's signals as a VCD file, in which one tick is a nanosecond.
pub struct Vcd<W: Write> {
    /// The output.
    writer: vcd::Writer<W>,
    /// The identifier and lanes of each signal, with a strand for each bit, lowest first. A signal
    /// that has several names is here once.
    signals: Vec<(IdCode, Vec<Strand>)>,
    /// The signals that each net is a lane of, by the net's index.
    signals_by_net: Vec<Vec<usize>>,
    /// The identifier of the signal that has these lanes.
    codes: HashMap<Vec<Strand>, IdCode>,
}

impl<W: Write> Vcd<W> {
    /// Declares the pins and relays of the board and its parts, and gives their present values.
    pub fn new(out: W, map: &NetMap, engine: &Engine) -> io::Result<Self> {
        Self::with_names(out, Some(map), engine, &|_| Vec::new())
    }

    /// Does what [`Self::new`] does, and declares more signals too. `names` lists those of the board
    /// and of each part within it. With no map, it is asked once, for all that there are.
    pub fn with_names(
        out: W,
        map: Option<&NetMap>,
        engine: &Engine,
        names: &Names<'_>,
    ) -> io::Result<Self> {
        let mut vcd = Self {
            writer: vcd::Writer::new(out),
            signals: Vec::new(),
            signals_by_net: vec![Vec::new(); engine.netlist().net_count()],
            codes: HashMap::new(),
        };
        vcd.writer.version("relayc")?;
        vcd.writer.timescale(1, TimescaleUnit::NS)?;
        vcd.scope("board", map, names)?;
        vcd.writer.enddefinitions()?;
        vcd.writer.timestamp(engine.now())?;
        vcd.writer.begin(SimulationCommand::Dumpvars)?;
        (0..vcd.signals.len()).try_for_each(|signal| vcd.write(signal, engine))?;
        vcd.writer.end()?;
        Ok(vcd)
    }

    /// Writes the signals that the last tick changed. Call it after every tick.
    pub fn record(&mut self, engine: &Engine) -> io::Result<()> {
        let changed = engine.changed().iter().flat_map(|net| &self.signals_by_net[net.index()]);
        let mut changed: Vec<usize> = changed.copied().collect();
        changed.sort_unstable();
        changed.dedup();
        self.writer.timestamp(engine.now())?;
        changed.into_iter().try_for_each(|signal| self.write(signal, engine))
    }

    /// Ends the dump with one more tick, without which a viewer would give the last values no
    /// width.
    pub fn finish(mut self, engine: &Engine) -> io::Result<()> {
        self.writer.timestamp(engine.now() + 1)
    }

    /// Declares a board's pins and relays in a scope, with a scope inside it for each part.
    fn scope(&mut self, name: &str, map: Option<&NetMap>, names: &Names<'_>) -> io::Result<()> {
        self.writer.add_module(name)?;
        for (name, lanes) in names(map) {
            self.declare(&name.replace(|it: char| !it.is_ascii_alphanumeric(), "_"), lanes)?;
        }
        let Some(map) = map else { return self.writer.upscope() };
        for (index, pin) in map.board().pins().iter().enumerate() {
            self.declare(&pin.port.name, map.pin_strands(index).collect())?;
        }
        let mut pieces: Vec<_> = map.board().pieces().iter().collect();
        pieces.sort_by_key(|placed| placed.at);
        for placed in pieces {
            // No pin's name has a `$`, so none of these can clash with one.
            let at = format!("x{}y{}", placed.at.x, placed.at.y);
            match (&placed.piece, map.inside(placed.at)) {
                (Piece::Part(part), Some(inside)) => {
                    self.scope(&format!("{}_{at}", part.label), Some(&inside), names)?;
                }
                (Piece::Relay { .. }, _) => {
                    for (face, terminal) in placed.terminals() {
                        let role = match terminal.role {
                            Role::Coil => "coil",
                            Role::In => "in",
                            _ => "out",
                        };
                        self.declare(&format!("{at}${role}"), map.strands_at(face).collect())?;
                    }
                }
                _ => {}
            }
        }
        self.writer.upscope()
    }

    /// Declares a name for some lanes. Names for the same lanes share one signal.
    fn declare(&mut self, name: &str, lanes: Vec<Strand>) -> io::Result<()> {
        let width = lanes.len() as u32;
        let code = *self.codes.entry(lanes).or_insert_with_key(|lanes| {
            for net in lanes.iter().filter_map(|lane| lane.net()) {
                self.signals_by_net[net.index()].push(self.signals.len());
            }
            let code = self.signals.last().map_or(IdCode::FIRST, |(last, _)| last.next());
            self.signals.push((code, lanes.clone()));
            code
        });
        let range = (width > 1).then(|| ReferenceIndex::Range(width as i32 - 1, 0));
        self.writer.var_def(VarType::Wire, width, code, name, range)
    }

    /// Writes a signal's present value: `z` for an undriven lane, and `x` for a short or an
    /// unknown.
    fn write(&mut self, signal: usize, engine: &Engine) -> io::Result<()> {
        let value = |lane: &Strand| match lane.level(engine) {
            Level::Zero => Value::V0,
            Level::One => Value::V1,
            Level::Undriven => Value::Z,
            _ => Value::X,
        };
        match &self.signals[signal] {
            (code, lanes) if lanes.len() == 1 => self.writer.change_scalar(*code, value(&lanes[0])),
            (code, lanes) => self.writer.change_vector(*code, lanes.iter().rev().map(value)),
        }
    }
}

#[cfg(test)]
mod tests {
    use relayc_sim::Motion;
    use vcd::{Command, Parser};

    use super::*;
    use crate::testing::inverter;

    #[test]
    fn a_dump_has_each_change_and_one_signal_for_each_net() {
        let ((map, netlist), mut dump) = (inverter(), Vec::new());
        let mut engine = Engine::new(&netlist);
        let mut vcd = Vcd::new(&mut dump, &map, &engine).unwrap();
        for input in [0, 1] {
            engine.begin_step(&[input]);
            while engine.tick().unwrap() != Motion::Settled {
                vcd.record(&engine).unwrap();
            }
        }
        vcd.finish(&engine).unwrap();

        let mut parser = Parser::new(&dump[..]);
        let header = parser.parse_header().unwrap();
        let code = |name| header.find_var(&["board", name]).unwrap().code;
        assert_eq!([code("a"), code("q")], [code("x1y0$coil"), code("x1y0$out")]);
        let values = parser.filter_map(|command| match command.unwrap() {
            Command::ChangeScalar(changed, value) if changed == code("q") => Some(value),
            _ => None,
        });
        assert_eq!(Vec::from_iter(values), [Value::Z, Value::V1, Value::Z]);
    }
}
