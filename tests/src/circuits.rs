//! Seeded random netlists, for the layout engine.

use crate::random::Random;

/// Relays with no loop and no short, whose answers are known without relayc.
pub struct Combinational {
    pub inputs: usize,
    pub text: String,
    /// For each vector of inputs, the outputs.
    answers: Vec<Vec<bool>>,
}

impl Combinational {
    pub fn new(random: &mut Random, inputs: usize, nets: usize) -> Self {
        let outputs = 1 + random.below(nets.min(3));
        let name = |net: usize| match net.checked_sub(inputs) {
            None => format!("i{net}"),
            Some(inner) if inner < nets - outputs => format!("n{inner}"),
            Some(inner) => format!("o{}", inner + outputs - nets),
        };
        let keyword = |net: usize| match name(net).as_bytes()[0] {
            b'i' => "input",
            b'o' => "output",
            _ => "net",
        };
        let mut order: Vec<usize> = (0..inputs + nets).collect();
        order.sort_by_key(|&net| keyword(net) == "net");
        let mut lines: Vec<String> =
            order.into_iter().map(|net| format!("{} {}", keyword(net), name(net))).collect();

        let vector = |bits: usize| (0..inputs).map(|input| bits >> input & 1 == 1).collect();
        let mut values: Vec<Vec<bool>> = (0..1 << inputs).map(vector).collect();
        let mut weak: Vec<Option<usize>> = vec![None];
        for net in inputs..inputs + nets {
            // Relays are joined only where none can pass a strong 0.
            let sources = match random.below(3) {
                0 => vec![random.pick(&weak), random.pick(&weak)],
                _ => vec![random.below(net + 1).checked_sub(1)],
            };
            values.iter_mut().for_each(|row| row.push(false));
            for &source in &sources {
                let (coil, closes_on) = (random.below(net), random.below(2) == 1);
                let (from, word) =
                    (source.map_or("1".into(), name), if closes_on { "when" } else { "unless" });
                lines.push(format!("{from} -> {} {word} {}", name(net), name(coil)));
                for row in &mut values {
                    row[net] |= source.is_none_or(|it| row[it]) && row[coil] == closes_on;
                }
            }
            if sources.iter().all(|source| weak.contains(source)) {
                weak.push(Some(net));
            }
        }
        let answers = values.iter().map(|row| row[row.len() - outputs..].to_vec()).collect();
        Self { inputs, text: lines.join("\n") + "\n", answers }
    }

    /// A stage that asks for just what it does.
    pub fn stage(&self) -> String {
        let pins = |prefix: char, count: usize| {
            format!("{:?}", Vec::from_iter((0..count).map(|index| format!("{prefix}{index}"))))
        };
        let row = |(vector, outputs): (usize, &Vec<bool>)| {
            let inputs = (0..self.inputs).map(|it| format!("i{it} = {}", vector >> it & 1));
            let outputs = (0..).zip(outputs).map(|(it, &bit)| format!("o{it} = {}", u8::from(bit)));
            format!("{{ {} }},\n", Vec::from_iter(inputs.chain(outputs)).join(", "))
        };
        let rows: String = self.answers.iter().enumerate().map(row).collect();
        let (inputs, outputs) = (pins('i', self.inputs), pins('o', self.answers[0].len()));
        format!("inputs = {inputs}\noutputs = {outputs}\nvectors = [\n{rows}]\n")
    }
}
