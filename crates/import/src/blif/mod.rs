//! Reads the Berkeley Logic Interchange Format, and flattens its first model.

mod flip_flop;
mod model;

use std::collections::HashMap;

use relayc_diagnostic::words::quoted;
use relayc_diagnostic::{Diagnostic, FileId, Span};

use self::flip_flop::FlipFlop;
use self::model::{Command, Model};
use crate::circuit::too_many_gates;
use crate::network::{Control, Cover, Driver, Memory, NetId, Network, Wire};
use crate::{inexpressible, unreadable};

/// How deep models may nest.
const MAX_DEPTH: usize = 64;
/// The most commands, pins and literals of all instances together.
const MAX_SIZE: usize = 4_000_000;

/// The net behind each name in one instance of a model.
type Scope<'a> = HashMap<&'a str, NetId>;

/// Reads a file.
pub(crate) fn read(file: FileId, text: &str) -> Result<Network, Diagnostic> {
    let all = model::parse(file, text)?;
    let models = all.iter().rev().map(|model| (model.name, model)).collect();
    let (mut flattener, top) =
        (Flattener { models, network: Network::default(), size: 0 }, &all[0]);
    let mut scope = Scope::new();
    for &(name, span) in &top.inputs {
        // A clock may be listed as an input too.
        if !scope.contains_key(name) {
            let net = flattener.net(&mut scope, name, span)?;
            flattener.network.drive(net, Driver::Input, Some(span))?;
        }
    }
    let mut dont_cares = scope.clone();
    flattener.instantiate(&top.commands, &mut scope, 0)?;
    flattener.instantiate(top.dont_cares.as_deref().unwrap_or_default(), &mut dont_cares, 0)?;
    for &(name, span) in &top.outputs {
        let net = flattener.net(&mut scope, name, span)?;
        let dont_care = dont_cares
            .get(name)
            .copied()
            .filter(|&it| it != net && flattener.network.is_driven(it));
        flattener.network.outputs.push((name.to_owned(), net.into(), dont_care));
    }
    Ok(flattener.network)
}

struct Flattener<'a> {
    models: HashMap<&'a str, &'a Model<'a>>,
    network: Network,
    /// How much has been copied, which counts toward [`MAX_SIZE`].
    size: usize,
}

impl<'a> Flattener<'a> {
    fn net(
        &mut self,
        scope: &mut Scope<'a>,
        name: &'a str,
        span: Span,
    ) -> Result<NetId, Diagnostic> {
        let net =
            scope.get(name).copied().map_or_else(|| self.network.add_net(name, Some(span)), Ok)?;
        scope.insert(name, net);
        Ok(net)
    }

    /// Adds what some commands make.
    fn instantiate(
        &mut self,
        commands: &'a [(Command<'a>, Span)],
        scope: &mut Scope<'a>,
        depth: usize,
    ) -> Result<(), Diagnostic> {
        for &(ref command, span) in commands {
            self.size += match command {
                Command::Names { nets, cubes, .. } => nets.len() * (1 + cubes.len()),
                Command::Latch { .. } => 1,
                Command::Instance { pins, .. } => 1 + pins.len(),
            };
            if self.size > MAX_SIZE {
                return Err(too_many_gates(Some(span)));
            }
            let mut net = |name| self.net(scope, name, span);
            let (output, driver) = match *command {
                Command::Names { ref nets, ref cubes, value } => {
                    let mut inputs =
                        nets.iter().copied().map(net).collect::<Result<Vec<_>, _>>()?;
                    let output = inputs.pop().expect("a `.names` has an output");
                    (
                        output,
                        Driver::Cover(Cover { inputs, cubes: cubes.clone(), is_inverted: !value }),
                    )
                }
                Command::Latch { data, output, control, initial } => {
                    let control = match control {
                        None => Control::Implicit,
                        Some([kind, name]) => latch_control(kind, net(name)?, span)?,
                    };
                    let memory = Memory { data: net(data)?.into(), control, initial, reset: None };
                    (net(output)?, Driver::Memory(memory))
                }
                Command::Instance { model, ref pins } => {
                    let inner = pins.iter().map(|&(pin, name)| Ok((pin, net(name)?)));
                    let inner = inner.collect::<Result<_, Diagnostic>>()?;
                    self.instance(model, inner, span, depth)?;
                    continue;
                }
            };
            self.network.drive(output, driver, Some(span))?;
        }
        Ok(())
    }

    /// Adds a copy of a model, or a flip-flop, with these nets on its pins.
    fn instance(
        &mut self,
        name: &str,
        mut pins: Scope<'a>,
        span: Span,
        depth: usize,
    ) -> Result<(), Diagnostic> {
        if let Some(&model) = self.models.get(name) {
            if depth == MAX_DEPTH {
                let message = format!(
                    "{} is inside itself, or more than {MAX_DEPTH} models deep",
                    quoted(name)
                );
                return Err(inexpressible(message, span));
            }
            return self.instantiate(&model.commands, &mut pins, depth + 1);
        }
        let flip_flop = FlipFlop::named(name).ok_or_else(|| {
            let output =
                ["Q", "Y"].iter().find_map(|pin| pins.get(pin)).map(|&net| self.network.name(net));
            let place = output
                .map(|net| format!("{} is ", quoted(net)))
                .unwrap_or_else(|| "this is ".to_owned());
            let what = match name.strip_prefix("$_").and_then(|it| it.split('_').next()) {
                Some("TBUF") => "a tri-state pin",
                Some("DFFSR" | "DFFSRE") => {
                    "a flip-flop with both an asynchronous set and an asynchronous reset"
                }
                Some("ALDFF" | "ALDFFE") => "a flip-flop with an asynchronous load, or one that starts at other than its reset value",
                Some("SR" | "DLATCH" | "DLATCHSR") => "a latch with a set or a reset",
                _ => return inexpressible(format!("the file has no model {}", quoted(name)), span),
            };
            inexpressible(format!("{place}{what}, which a stage cannot have"), span)
        })?;
        let pin = |pin: &str| {
            pins.get(pin)
                .copied()
                .ok_or_else(|| unreadable(format!("pin `{pin}` is missing"), span))
        };
        flip_flop.add(&mut self.network, pin, span)
    }
}

/// The meaning of a `.latch`'s type.
fn latch_control(kind: &str, net: NetId, span: Span) -> Result<Control, Diagnostic> {
    let wire = Wire { net, is_inverted: matches!(kind, "fe" | "al") };
    match kind {
        "re" | "fe" => Ok(Control::Edge(wire)),
        "ah" | "al" => Ok(Control::Level(wire)),
        "as" => Err(inexpressible(
            "an asynchronous latch, of type `as`, has no clock and no gate",
            span,
        )),
        _ => Err(unreadable(
            format!("a latch's type is re, fe, ah or al, not {}", quoted(kind)),
            span,
        )),
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::{import, outputs, pins, refusal, table};

    #[test]
    fn covers_come_in_any_order_and_may_give_the_zeros() {
        let text = ".model m\n.inputs a \\\r\n b # two\n.outputs y one none\n.names t y\n0 1\n.names a b t\n11 0\n.names one\n1\n.names none\n.end";
        let stage = import().blif(text).unwrap();
        assert_eq!(
            (pins(&stage), table(&stage)),
            ("a b -> y one none".into(), "010 010 010 110".into())
        );
    }

    #[test]
    fn a_model_is_copied_for_each_instance() {
        let top = ".inputs a b c\n.outputs y\n.subckt x p=a q=b r=t\n.subckt x p=t q=c r=y\n.end\n";
        let inner =
            ".model x\n.inputs p q\n.outputs r\n.names p q t\n10 1\n01 1\n.names t r\n1 1\n";
        let stage = import().blif(&format!("{top}{inner}")).unwrap();
        assert_eq!(table(&stage), "0 1 1 0 1 0 0 1");
        assert!(stage.text.contains("xor"), "{}", stage.text);
    }

    #[test]
    fn external_dont_cares_free_an_output() {
        let text = ".inputs a b\n.outputs y z\n.names a y\n1 1\n.names b z\n1 1\n.exdc\n.inputs a b\n.outputs y\n.names a b y\n11 1\n";
        assert_eq!(table(&import().blif(text).unwrap()), "00 01 10 x1");
    }

    #[test]
    fn each_type_of_latch_takes_its_value_at_its_own_time() {
        let steps: [&[u8]; 6] = [&[0, 0], &[1, 0], &[1, 1], &[1, 0], &[0, 0], &[0, 1]];
        for (latch, expected) in [
            ("re c 0", "0 0 1 1 1 0"),
            ("fe c 0", "0 0 0 1 1 1"),
            ("ah c 1", "1 1 1 1 1 0"),
            ("al c 2", "0 1 1 1 0 0"),
        ] {
            let stage =
                import().blif(&format!(".inputs d c\n.outputs q\n.latch d q {latch}\n")).unwrap();
            assert_eq!(outputs(&stage, &steps), expected, "{latch}");
        }
    }

    #[test]
    fn an_asynchronous_reset_acts_with_no_clock_and_is_remembered() {
        let stage = import()
            .blif(".inputs d c r\n.outputs q\n.subckt $_DFF_PP0_ C=c D=d Q=q R=r\n")
            .unwrap();
        let steps: [&[u8]; 9] = [
            &[1, 0, 0],
            &[1, 1, 0],
            &[1, 1, 1],
            &[1, 0, 0],
            &[1, 0, 1],
            &[1, 1, 1],
            &[1, 1, 0],
            &[1, 0, 0],
            &[1, 1, 0],
        ];
        assert_eq!(outputs(&stage, &steps), "0 1 0 0 0 0 0 0 1");
    }

    #[test]
    fn what_is_wrong_is_named() {
        let doubling =
            (0..40).map(|it| format!(".model m{it}\n.subckt m{0}\n.subckt m{0}\n.end\n", it + 1));
        let doubling = format!(".subckt m0\n.end\n{}.model m40\n", String::from_iter(doubling));
        for (text, why) in [
            (".names a y\n1 1\n0 0", "all end in 1"),
            (".names a y\n11 1", "each of 1 inputs"),
            (".names b y\n1 1", "nothing drives `b`"),
            (".names y y\n0 1", "`y` is in a loop"),
            (".names y\n.names y", "driven twice"),
            (".names a y g\n11 1\n.latch a y re g 0", "clocked by `g`"),
            (".gate nand2 a=a O=y", "`.gate`"),
            (".subckt $_TBUF_ A=a E=a Y=y", "`y` is a tri-state"),
            (".subckt m a=a", "inside itself"),
            (&doubling, "more than 100,000 gates"),
        ] {
            let found =
                refusal(import().blif(&format!(".model m\n.inputs a\n.outputs y\n{text}\n")));
            assert!(found.contains(why), "{text}: {found}");
        }
    }
}
