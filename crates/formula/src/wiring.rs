//! Elaborates a netlist's structural statements: unrolls its loops, and lists its relays, parts,
//! splits and sections.

use relayc_board::{BUS_LANES, Direction, Port, RelayKind};
use relayc_diagnostic::words::{counted, grouped, listed, quoted};
use relayc_diagnostic::{Diagnostic, Span};
use relayc_logic::{Lit, Node, Variable};

use crate::ast::{Expr, Name, Statement, Structural};
use crate::codes;
use crate::evaluate::{Evaluator, MAX_LENGTH, Value};
use crate::number::Number;
use crate::pins::Pins;
use crate::report::{ErrorReport, OrReported, all};
use crate::schematic::{Instance, PartPorts, Relay, StatementSite, Wiring};

/// How deep loops may nest.
const MAX_NESTING: usize = 8;
/// The most relays, parts and splits in one netlist, with loops unrolled.
const MAX_PIECES: usize = 10_000;

/// Declares as a net each output that has no formula.
pub(crate) fn with_output_nets<'a>(
    mut statements: Vec<Statement<'a>>,
    pins: &'a Pins,
) -> Vec<Statement<'a>> {
    let is_defined = |name: &str| {
        statements.iter().any(|it| matches!(it, Statement::Define(it) if it.name.text == name))
    };
    let open = pins.of(Direction::Output).filter(|pin| !is_defined(&pin.signal.name));
    let nets: Vec<Statement> = open
        .map(|pin| Statement::net(Name { text: &pin.signal.name, span: pin.span }, None, None))
        .collect();
    statements.splice(0..0, nets);
    statements
}

/// Checks that each `for` has its `end`, with no definition or section between them.
pub(crate) fn check_nesting(statements: &[Statement], report: &mut ErrorReport) -> OrReported<()> {
    let misplaced = |message: &str, span, label: &str| {
        Diagnostic::new(codes::MISPLACED, message).label(span, label)
    };
    let (mut open, mut broken) = (Vec::new(), Ok(()));
    for statement in statements {
        let error = match statement {
            Statement::Broken(_, why) => {
                broken = Err(*why);
                continue;
            }
            Statement::Structural(structural, span) => match **structural {
                Structural::For { .. } if open.len() == MAX_NESTING => {
                    let message = format!("loops are nested more than {MAX_NESTING} deep");
                    Diagnostic::new(codes::TOO_LARGE, message).label(*span, "one too many")
                }
                Structural::For { .. } => {
                    open.push(*span);
                    continue;
                }
                Structural::End if open.pop().is_none() => {
                    // What did not parse may have been its `for`.
                    broken?;
                    misplaced("this `end` ends nothing", *span, "no `for` is open here")
                }
                Structural::Section(_) if !open.is_empty() => {
                    misplaced("a section cannot start inside a loop", *span, "inside a `for`")
                }
                _ => continue,
            },
            Statement::Define(definition) if !open.is_empty() => misplaced(
                "a name cannot be defined inside a loop",
                definition.name.span,
                "inside a `for`",
            )
            .help("define an array outside it, as in `let x[k < 8] = …`. Or is an `end` missing?"),
            Statement::Define(_) | Statement::Allow(_) => continue,
        };
        return report.fail(error);
    }
    let Some(&span) = open.last() else { return Ok(()) };
    broken?;
    report.fail(misplaced("this `for` has no `end`", span, "opened here"))
}

/// Adds to `wiring` what the structural statements ask for. Every name must be in scope already.
pub(crate) fn lower<'s>(
    statements: &'s [Statement<'s>],
    parts: &[PartPorts],
    evaluator: &mut Evaluator<'s, '_>,
    wiring: &mut Wiring,
) -> OrReported<()> {
    let block = statements.iter().filter_map(|statement| match statement {
        Statement::Structural(structural, span) => Some((&**structural, *span)),
        _ => None,
    });
    Elaborator { parts, evaluator, wiring, within_limit: Ok(()) }
        .elaborate(&block.collect::<Vec<_>>())
}

/// The state of elaboration.
struct Elaborator<'w, 's, 'r> {
    /// The parts that the netlist may use.
    parts: &'w [PartPorts],
    /// Builds the gates for the statements' operands.
    evaluator: &'w mut Evaluator<'s, 'r>,
    /// The pieces so far.
    wiring: &'w mut Wiring,
    /// An error once there are more than [`MAX_PIECES`].
    within_limit: OrReported<()>,
}

impl<'s> Elaborator<'_, 's, '_> {
    /// Elaborates a sequence of statements, and goes on after a mistake.
    fn elaborate(&mut self, mut block: &[(&'s Structural<'s>, Span)]) -> OrReported<()> {
        let mut outcome = Ok(());
        while let Some((&(structural, span), rest)) = block.split_first() {
            self.within_limit?;
            block = rest;
            let first_gate = self.evaluator.graph.node_count();
            if self.wiring.origins.last().is_some_and(|&(first, _)| first == first_gate) {
                self.wiring.origins.pop();
            }
            self.wiring.origins.push((first_gate, span));
            outcome = outcome.and(match structural {
                Structural::Relay { input, output, coil } => {
                    self.relays(input, output, coil.as_ref(), span)
                }
                Structural::Part { label, pins } => self.part(*label, pins, span),
                Structural::For { index, count } => {
                    let body;
                    (body, block) = block.split_at(length_of_body(block));
                    self.repeat(*index, count, body)
                }
                Structural::Section(title) => {
                    self.wiring.sections.push((span, title.clone()));
                    Ok(())
                }
                Structural::Split(buses) => all(buses.iter().map(|bus| self.split(bus))).map(drop),
                Structural::Join(nets) => self.join(nets),
                Structural::End => Ok(()),
            });
            self.check_piece_limit(span);
        }
        outcome.and(self.within_limit)
    }

    /// Unrolls a `for` loop. It stops at the first mistake, which every other round would only
    /// repeat.
    fn repeat(
        &mut self,
        index: Name<'s>,
        count: &Expr,
        body: &[(&'s Structural<'s>, Span)],
    ) -> OrReported<()> {
        let count =
            self.evaluator.bounded_constant(count, "the count of a loop", 0..=MAX_LENGTH)?;
        let hidden = self.evaluator.scope.remove(index.text);
        let outcome = (0..count).try_for_each(|round| {
            self.evaluator.check_limits(0, index.span)?;
            self.evaluator
                .scope
                .insert(index.text, Ok(Value::Number(Number::constant(round as i128))));
            self.elaborate(body)
        });
        self.evaluator.scope.remove(index.text);
        self.evaluator.scope.extend(hidden.map(|value| (index.text, value)));
        outcome
    }

    /// Adds the relays of one `->` statement, one for each bit. An operand of one bit serves them
    /// all.
    fn relays(
        &mut self,
        input: &Expr,
        output: &Expr,
        coil: Option<&(RelayKind, Expr)>,
        origin: Span,
    ) -> OrReported<()> {
        let coils = coil.map_or(Ok(vec![Lit::ZERO]), |(_, coil)| self.lanes(coil));
        let (inputs, outputs) = (self.lanes(input), self.nets(output));
        let operands = [inputs?, outputs?, coils?];
        let count = operands.iter().map(Vec::len).max().unwrap_or(1);
        if operands.iter().any(|bits| ![1, count].contains(&bits.len())) {
            let written = [input, output].into_iter().chain(coil.map(|(_, coil)| coil));
            let error = Diagnostic::new(codes::WIDTHS_DISAGREE, "these relays' widths disagree")
                .help("give all of them one width. A single bit goes with any");
            let label = |error: Diagnostic, (expr, bits): (&Expr, &Vec<Lit>)| {
                error.label(expr.span, counted(bits.len(), "bit"))
            };
            return self.evaluator.report.fail(written.zip(&operands).fold(error, label));
        }
        let kind = coil.map_or(RelayKind::DefaultOn, |&(kind, _)| kind);
        let origin = self.site(origin);
        self.wiring.relays.extend((0..count).map(|lane| {
            let [input, output, coil] = operands.each_ref().map(|bits| bits[lane % bits.len()]);
            Relay { kind, coil, input, output, origin }
        }));
        Ok(())
    }

    /// Adds an instance of a part. Every input must be joined to something, and no pin twice.
    fn part(&mut self, label: Name, given: &[(Name, Expr)], origin: Span) -> OrReported<()> {
        let Some(part) = self.parts.iter().position(|part| part.label == label.text) else {
            let error = Diagnostic::new(
                codes::UNKNOWN_NAME,
                format!("there is no part {}", quoted(label.text)),
            )
            .label(label.span, "no `part` line declares this")
            .suggest(label.text, self.parts.iter().map(|part| part.label.as_str()));
            return self.evaluator.report.fail(error);
        };
        let ports = &self.parts[part].ports;
        let mut pins = vec![None; ports.len()];
        all(given.iter().map(|(name, value)| {
            let index = self.pin(ports, label, *name)?;
            match pins[index].replace(self.connection(&ports[index], value)?) {
                None => Ok(()),
                Some(_) => self.evaluator.report.fail(
                    Diagnostic::new(
                        codes::DEFINED_TWICE,
                        format!("pin {} is joined twice", quoted(name.text)),
                    )
                    .label(name.span, "again here"),
                ),
            }
        }))?;
        let mut open = ports.iter().zip(&pins).filter(|(_, lanes)| lanes.is_none());
        if let Some((port, _)) = open.find(|(port, _)| port.direction == Direction::Input) {
            let message = format!("nothing is joined to input `{}` of `{}`", port.name, label.text);
            let error = Diagnostic::new(codes::MISPLACED, message).label(origin, "placed here");
            return self
                .evaluator
                .report
                .fail(error.help(format!("to leave it open, write `{} = 0`", port.name)));
        }
        self.wiring.parts.push(Instance { part, pins, origin: self.site(origin) });
        Ok(())
    }

    /// Adds a split on a bus.
    fn split(&mut self, bus: &Expr) -> OrReported<()> {
        let lanes = self.lanes(bus)?;
        let (code, label) = match lanes.len() {
            BUS_LANES if self.are_nets(&lanes) => {
                self.wiring.splits.push(lanes);
                return Ok(());
            }
            BUS_LANES => (codes::MISPLACED, "this has its value from a formula".to_owned()),
            count => (codes::WIDTHS_DISAGREE, counted(count, "bit")),
        };
        let error = Diagnostic::new(code, "only a net or a pin of 8 bits can be split");
        self.evaluator.report.fail(error.label(bus.span, label))
    }

    /// Joins nets of one width, lane by lane.
    fn join(&mut self, operands: &[Expr]) -> OrReported<()> {
        let nets: Vec<Vec<Lit>> = all(operands.iter().map(|operand| {
            let lanes = self.lanes(operand)?;
            if self.are_nets(&lanes) {
                return Ok(lanes);
            }
            let error = Diagnostic::new(codes::MISPLACED, "only nets and pins can be joined")
                .label(operand.span, "this has its value from a formula")
                .help("to drive a net with it, write `1 -> x when …`");
            self.evaluator.report.fail(error)
        }))?;
        if nets.iter().any(|lanes| lanes.len() != nets[0].len()) {
            let error = Diagnostic::new(codes::WIDTHS_DISAGREE, "these nets' widths disagree");
            let label = |error: Diagnostic, (expr, lanes): (&Expr, &Vec<Lit>)| {
                error.label(expr.span, counted(lanes.len(), "bit"))
            };
            return self.evaluator.report.fail(operands.iter().zip(&nets).fold(error, label));
        }
        let pairs = nets.windows(2).flat_map(|pair| pair[0].iter().zip(&pair[1]));
        self.wiring.joins.extend(pairs.map(|(&a, &b)| [a, b]));
        Ok(())
    }

    /// Records the statement at `span` as the origin of a piece.
    fn site(&self, span: Span) -> StatementSite {
        StatementSite { span, splits_before: self.wiring.splits.len() }
    }

    /// Finds the index of a part's pin by its name.
    fn pin(&mut self, ports: &[Port], label: Name, name: Name) -> OrReported<usize> {
        let names = || ports.iter().map(|port| port.name.as_str());
        names().position(|known| known == name.text).ok_or_else(|| {
            let message = format!("`{}` has no pin {}", label.text, quoted(name.text));
            let error = Diagnostic::new(codes::UNKNOWN_NAME, message)
                .label(name.span, "not one of its pins")
                .fact(format!("its pins are {}", listed(names())));
            self.evaluator.report.add(error.suggest(name.text, names()))
        })
    }

    /// Evaluates what a part's pin is joined to: any value that fits an input, and nets for an
    /// output.
    fn connection(&mut self, port: &Port, value: &Expr) -> OrReported<Vec<Lit>> {
        let lanes = port.width.lanes();
        if port.direction == Direction::Input {
            return Ok(self.evaluator.fitted(value, lanes, &port.name)?.low_bits(lanes));
        }
        let nets = self.nets(value)?;
        if nets.len() == lanes {
            return Ok(nets);
        }
        let message = format!("pin `{}` has {}", port.name, counted(lanes, "bit"));
        let error = Diagnostic::new(codes::WIDTHS_DISAGREE, message);
        self.evaluator.report.fail(error.label(value.span, counted(nets.len(), "bit")))
    }

    /// Evaluates an operand to its bits. A plain 0 or 1 counts as one bit.
    fn lanes(&mut self, expr: &Expr) -> OrReported<Vec<Lit>> {
        let number = self.evaluator.number(expr)?;
        match number.width {
            None if number.fits(1) => Ok(vec![number.bit(0)]),
            _ => self.evaluator.bits(expr, "a relay"),
        }
    }

    /// Evaluates an operand that is to be driven, which must be made of nets.
    fn nets(&mut self, expr: &Expr) -> OrReported<Vec<Lit>> {
        let lanes = self.lanes(expr)?;
        if self.are_nets(&lanes) {
            return Ok(lanes);
        }
        let error = Diagnostic::new(codes::MISPLACED, "only a net can be driven")
            .label(expr.span, "this has its value from a formula")
            .help("declare a `net`, or drive an output that has no formula");
        self.evaluator.report.fail(error)
    }

    /// Whether every bit is a net or an input as it stands, with no gate or inversion.
    fn are_nets(&self, lanes: &[Lit]) -> bool {
        lanes.iter().all(|&bit| {
            let node = self.evaluator.graph.node(bit);
            !bit.is_inverted()
                && matches!(node, Node::Variable(Variable::Net(_) | Variable::Input(_)))
        })
    }

    /// Reports, only once, that there are too many pieces.
    fn check_piece_limit(&mut self, span: Span) {
        let Wiring { relays, parts, splits, joins, .. } = &self.wiring;
        if self.within_limit.is_ok()
            && relays.len() + parts.len() + splits.len() + joins.len() > MAX_PIECES
        {
            let message = format!(
                "a netlist may place {} relays, parts, splits and joins at most",
                grouped(MAX_PIECES)
            );
            let error = Diagnostic::new(codes::TOO_LARGE, message);
            self.within_limit =
                self.evaluator.report.fail(error.label(span, "the limit is passed here"));
        }
    }
}

/// How many of the statements after a `for` come before its `end`.
fn length_of_body(block: &[(&Structural, Span)]) -> usize {
    let mut depth = 1;
    let end = block.iter().position(|(structural, _)| {
        depth += i32::from(matches!(structural, Structural::For { .. }))
            - i32::from(matches!(structural, Structural::End));
        depth == 0
    });
    end.expect("the nesting has been checked")
}

#[cfg(test)]
mod tests {
    use relayc_diagnostic::FileId;

    use super::*;
    use crate::schematic::Schematic;
    use crate::testing::{located, ports};

    /// Compiles a netlist's body, which may use a part `P` with an input `i` and an output `o`.
    fn parse(text: &str) -> Result<Schematic, Vec<Diagnostic>> {
        let part = ports("i", "o").into_iter().map(|(port, _)| port).collect();
        let parts = [PartPorts { label: "P".to_owned(), ports: part }];
        Schematic::parse(FileId::default(), text, 0, &ports("a[8] s", "out[8]"), &parts)
    }

    #[test]
    fn a_bus_and_a_loop_each_give_a_relay_for_every_lane() {
        for text in ["a -> out when s", "for k < 8\n  a[k] -> out[k] when s\nend"] {
            let Wiring { relays, names, .. } = parse(text).unwrap().wiring;
            let ends = relays
                .iter()
                .map(|it| [it.input, it.output, it.coil].map(|bit| &*names[&bit]).join(" "));
            let expected = (0..8).map(|lane| format!("a[{lane}] out[{lane}] s"));
            assert_eq!(Vec::from_iter(ends), Vec::from_iter(expected), "{text}");
            assert!(relays.iter().all(|relay| relay.kind == RelayKind::DefaultOff));
        }
    }

    #[test]
    fn a_piece_knows_which_splits_came_before_it() {
        let wiring = parse("s -> out[0]\nsplit out\nP(i = s, o = out[1])").unwrap().wiring;
        let before = [wiring.relays[0].origin, wiring.parts[0].origin].map(|it| it.splits_before);
        assert_eq!(before, [0, 1]);
    }

    #[test]
    fn one_slip_gives_one_error_at_its_place() {
        for (text, expected) in [
            ("for k < 2\ns -> out[k]", "E0515 for k < 2"),
            ("end", "E0515 end"),
            ("for k < 2\nnet x\nend", "E0515 x"),
            ("s -> not s", "E0515 not s"),
            ("a[1:0] -> out", "E0513 a[1:0]"),
            ("split s", "E0513 s"),
            ("Q(i = s)", "E0508 Q"),
            ("P(j = s)", "E0508 j"),
            ("P(i = s, i = s)", "E0509 i"),
            ("P(o = out[0])", "E0515 P(o = out[0])"),
            ("for j < 256\nfor k < 256\na -> out\nend\nend", "E0516 a -> out"),
        ] {
            assert_eq!(located(text, parse(text).err()), [expected], "{text}");
        }
    }
}
