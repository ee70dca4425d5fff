//! Writes a circuit in AIGER, the format that hardware model checkers read.

use crate::{Aig, Lit, Node};

/// A synchronous circuit: gates, and latches that all start at 0 and share one clock.
#[derive(Clone, Debug)]
pub struct Sequential {
    /// The gates. A variable that is neither an input nor a latch counts as 0.
    pub aig: Aig,
    /// The variable of each input, and its name.
    pub inputs: Vec<(Lit, String)>,
    /// The variable of each latch, and its value in the next cycle.
    pub latches: Vec<(Lit, Lit)>,
    /// Each output, and its name.
    pub outputs: Vec<(Lit, String)>,
}

/// A circuit with AIGER's numbering, in which a literal is twice its variable, plus 1 if inverted.
struct Numbered {
    /// The literal of each node of the graph.
    literals: Vec<u32>,
    /// The operands of each AND gate, the greater first.
    ands: Vec<[u32; 2]>,
    /// How many inputs and latches there are. The gates' variables follow theirs.
    leaves: u32,
}

impl Sequential {
    /// The bytes of a binary `.aig` file.
    pub fn to_aiger(&self) -> Vec<u8> {
        let numbered = Numbered::new(self);
        let mut bytes = self.head("aig", &numbered, false).into_bytes();
        for (own, [high, low]) in numbered.gates() {
            for mut delta in [own - high, high - low] {
                while delta >= 0x80 {
                    bytes.push(delta as u8 | 0x80);
                    delta >>= 7;
                }
                bytes.push(delta as u8);
            }
        }
        bytes.extend(self.symbols().bytes());
        bytes
    }

    /// The text of an ASCII `.aag` file.
    pub fn to_ascii_aiger(&self) -> String {
        let numbered = Numbered::new(self);
        let gates = numbered.gates().map(|(own, [high, low])| format!("{own} {high} {low}\n"));
        self.head("aag", &numbered, true) + &gates.collect::<String>() + &self.symbols()
    }

    /// All that comes before the gates. The binary form leaves out what the numbering implies.
    fn head(&self, tag: &str, numbered: &Numbered, is_explicit: bool) -> String {
        let (inputs, latches, ands) = (self.inputs.len(), self.latches.len(), numbered.ands.len());
        let mut lines = vec![format!(
            "{tag} {} {inputs} {latches} {} {ands}",
            inputs + latches + ands,
            self.outputs.len()
        )];
        let of = |lit: Lit| numbered.literal(lit);
        lines.extend(self.inputs.iter().filter(|_| is_explicit).map(|it| of(it.0).to_string()));
        lines.extend(self.latches.iter().map(|&(own, next)| match is_explicit {
            true => format!("{} {}", of(own), of(next)),
            false => of(next).to_string(),
        }));
        lines.extend(self.outputs.iter().map(|it| of(it.0).to_string()));
        lines.join("\n") + "\n"
    }

    fn symbols(&self) -> String {
        let lines =
            [('i', &self.inputs), ('o', &self.outputs)].into_iter().flat_map(|(kind, all)| {
                let names = all.iter().map(|(_, name)| name.replace(char::is_control, " "));
                names.enumerate().map(move |(index, name)| format!("{kind}{index} {name}\n"))
            });
        lines.collect()
    }
}

impl Numbered {
    fn new(circuit: &Sequential) -> Self {
        let Sequential { aig, inputs, latches, outputs } = circuit;
        let mut is_needed = vec![false; aig.node_count()];
        let roots = latches.iter().map(|it| it.1).chain(outputs.iter().map(|it| it.0));
        roots.for_each(|root| is_needed[root.node()] = true);
        for index in (0..aig.node_count()).rev() {
            if is_needed[index] {
                let node = aig.node(Lit::of_node(index));
                node.operands().iter().for_each(|it| is_needed[it.node()] = true);
            }
        }

        let mut own = Self { literals: vec![0; aig.node_count()], ands: Vec::new(), leaves: 0 };
        for leaf in inputs.iter().map(|it| it.0).chain(latches.iter().map(|it| it.0)) {
            own.leaves += 1;
            own.literals[leaf.node()] = 2 * own.leaves;
        }
        for index in (0..aig.node_count()).filter(|&it| is_needed[it]) {
            own.literals[index] = match aig.node(Lit::of_node(index)) {
                Node::Zero | Node::Variable(_) => continue,
                Node::And([a, b]) => own.and(own.literal(a), own.literal(b)),
                Node::Xor([a, b]) => own.select([a, !b, b]),
                Node::Select(operands) => own.select(operands),
            };
        }
        own
    }

    fn literal(&self, lit: Lit) -> u32 {
        self.literals[lit.node()] ^ u32::from(lit.is_inverted())
    }

    fn and(&mut self, a: u32, b: u32) -> u32 {
        self.ands.push([a.max(b), a.min(b)]);
        2 * (self.leaves + self.ands.len() as u32)
    }

    fn select(&mut self, operands: [Lit; 3]) -> u32 {
        let [by, then, otherwise] = operands.map(|it| self.literal(it));
        let (when, unless) = (self.and(by, then), self.and(by ^ 1, otherwise));
        self.and(when ^ 1, unless ^ 1) ^ 1
    }

    /// Each AND gate's own literal, and its operands.
    fn gates(&self) -> impl Iterator<Item = (u32, [u32; 2])> {
        (self.leaves + 1..).map(|it| 2 * it).zip(self.ands.iter().copied())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Variable;

    #[test]
    fn a_latch_that_toggles_is_written_in_both_forms() {
        let mut aig = Aig::default();
        let [input, latch] =
            [Variable::Input(0), Variable::StoredBefore(0)].map(|it| aig.variable(it));
        let next = aig.and(input, !latch);
        let circuit = Sequential {
            aig,
            inputs: vec![(input, "go".to_owned())],
            latches: vec![(latch, next)],
            outputs: vec![(!latch, "low".to_owned())],
        };
        assert_eq!(circuit.to_ascii_aiger(), "aag 3 1 1 1 1\n2\n4 6\n5\n6 5 2\ni0 go\no0 low\n");
        assert_eq!(circuit.to_aiger(), b"aig 3 1 1 1 1\n6\n5\n\x01\x03i0 go\no0 low\n");
    }
}
