//! Writes a circuit's gates as formulas. A gate gets a name of its own if it is read twice, or if the
//! formula around it would grow long.

use relayc_board::Direction;
use relayc_logic::{Aig, Lit, Node, Variable};
use relayc_stage::schematic::Edge;

use crate::circuit::{Circuit, Stored};
use crate::draft::{Body, Draft};
use crate::names::{Names, Pin};

/// The most names that a gate's formula may read, and still be written inside another.
const LONGEST_INLINE: usize = 8;

/// Writes a whole circuit.
pub(crate) fn write(circuit: &Circuit) -> Draft {
    let Circuit { graph, outputs, storage, .. } = circuit;
    let mut names = Names::default();
    let is_clock =
        |bit: &usize| storage.iter().any(|it| it.clock.is_some_and(|(clock, _)| clock == *bit));
    let inputs = names.pins(&circuit.inputs, Direction::Input, |bits| !bits.iter().any(is_clock));
    let output_names = Vec::from_iter(outputs.iter().map(|output| output.name.clone()));
    let matter_alike =
        |bits: &[usize]| bits.iter().all(|&bit| outputs[bit].matters == outputs[bits[0]].matters);
    let pins = names.pins(&output_names, Direction::Output, matter_alike);

    let mut bit_names = vec![String::new(); circuit.inputs.len()];
    for Pin { signal, bits } in &inputs {
        bits.iter().enumerate().for_each(|(at, &bit)| bit_names[bit] = signal.bit_name(at));
    }
    let stored =
        Vec::from_iter(storage.iter().map(|it| names.term(&format!("{}_reg", it.name), "state")));
    let mut printer = Printer { graph, names: vec![None; graph.node_count()] };
    let mut lines = Vec::new();
    let mut terms = 1..;
    for (index, is_named) in named_nodes(circuit, &pins).into_iter().enumerate() {
        let lit = Lit::of_node(index);
        printer.names[index] = match graph.node(lit) {
            Node::Variable(Variable::Input(bit)) => Some((lit, bit_names[bit as usize].clone())),
            Node::Variable(Variable::Stored(bit)) => Some((lit, stored[bit as usize].clone())),
            node if is_named => {
                let is_or = matches!(node, Node::And([a, b]) if a.is_inverted() && b.is_inverted());
                let (lit, number) = (lit.inverted_if(is_or), terms.next().unwrap_or_default());
                let name = names.term(&format!("t{number}"), "t");
                lines.push(format!("let {name} = {}", printer.formula(lit).0));
                Some((lit, name))
            }
            _ => None,
        };
    }
    let when = |lit| {
        if lit == Lit::ONE { String::new() } else { format!(" when {}", printer.formula(lit).0) }
    };
    for (&Stored { clock, condition, value, .. }, name) in storage.iter().zip(&stored) {
        let value = printer.formula(value).0;
        lines.push(match clock {
            None => format!("latch {name} = {value} while {}", printer.formula(condition).0),
            Some((clock, edge)) => {
                let edge = if edge == Edge::Rising { "rising" } else { "falling" };
                format!(
                    "register {name} = {value} on {edge} {}{}",
                    bit_names[clock],
                    when(condition)
                )
            }
        });
    }
    for Pin { signal, bits } in &pins {
        let value =
            Vec::from_iter(bits.iter().rev().map(|&bit| printer.formula(outputs[bit].value).0))
                .join(", ");
        let value = if bits.len() > 1 { format!("{{{value}}}") } else { value };
        lines.push(format!("{} = {value}{}", signal.name, when(outputs[bits[0]].matters)));
    }
    Draft {
        signals: inputs.into_iter().chain(pins).map(|pin| pin.signal).collect(),
        body: Body::Formulas(lines),
        notes: circuit.notes.iter().cloned().chain(names.note()).collect(),
    }
}

/// Tells, for each node, whether it is a gate that gets a `let`.
fn named_nodes(Circuit { graph, outputs, storage, .. }: &Circuit, pins: &[Pin]) -> Vec<bool> {
    let mut readers = vec![0; graph.node_count()];
    for Pin { bits, .. } in pins {
        // The bits of a number are named, so that the line that joins them stays short.
        bits.iter().for_each(|&bit| readers[outputs[bit].value.node()] += bits.len());
        readers[outputs[bits[0]].matters.node()] += 1;
    }
    storage.iter().flat_map(|it| [it.condition, it.value]).for_each(|lit| readers[lit.node()] += 1);
    let node = |index| graph.node(Lit::of_node(index));
    for index in (0..readers.len()).rev() {
        if readers[index] > 0 {
            node(index).operands().iter().for_each(|lit| readers[lit.node()] += 1);
        }
    }
    let mut lengths = vec![1; readers.len()];
    let is_named = |index: usize| {
        let length: usize = node(index).operands().iter().map(|lit| lengths[lit.node()]).sum();
        let is_named =
            length > 0 && (readers[index] > 1 || readers[index] == 1 && length > LONGEST_INLINE);
        lengths[index] = if is_named || readers[index] == 0 { 1 } else { length.max(1) };
        is_named
    };
    (0..readers.len()).map(is_named).collect()
}

/// The outermost operator of a formula.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Operator {
    None,
    And,
    Or,
    Xor,
    If,
}

struct Printer<'a> {
    graph: &'a Aig,
    /// The name of each node that has one, and the literal of it that the name stands for.
    names: Vec<Option<(Lit, String)>>,
}

impl Printer<'_> {
    fn formula(&self, lit: Lit) -> (String, Operator) {
        if let Some((named, name)) = &self.names[lit.node()] {
            return (format!("{}{name}", if *named == lit { "" } else { "not " }), Operator::None);
        }
        let flipped = |operand: Lit| operand.inverted_if(lit.is_inverted());
        let chain = |operator, word, operands: [Lit; 2]| {
            (operands.map(|it| self.operand(it, operator)).join(word), operator)
        };
        match self.graph.node(lit) {
            Node::Zero | Node::Variable(_) => (lit.is_inverted().to_string(), Operator::None),
            Node::And([a, b]) if lit.is_inverted() => chain(Operator::Or, " or ", [!a, !b]),
            Node::And(operands) => chain(Operator::And, " and ", operands),
            Node::Xor([a, b]) => chain(Operator::Xor, " xor ", [a, flipped(b)]),
            Node::Select([by, a, b]) => {
                let [by, a, b] =
                    [by, flipped(a), flipped(b)].map(|it| self.operand(it, Operator::None));
                (format!("if {by} then {a} else {b}"), Operator::If)
            }
        }
    }

    /// A formula in brackets, unless it is a name or goes on a run of the same operator.
    fn operand(&self, lit: Lit, within: Operator) -> String {
        let (text, operator) = self.formula(lit);
        if [Operator::None, within].contains(&operator) { text } else { format!("({text})") }
    }
}
