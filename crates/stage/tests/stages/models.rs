//! Each built-in stage in plain Rust, written from the puzzle's rules rather than from its file.

#[derive(Default)]
pub(crate) struct Reference {
    previous: Option<Vec<u8>>,
    /// Whatever the stage stores. For the CPU: A, D and PC.
    cells: [u8; 4],
}

impl Reference {
    /// The outputs, or `None` if the step is not allowed.
    pub(crate) fn step(&mut self, id: &str, inputs: &[u8]) -> Option<Vec<Option<u8>>> {
        let clocked =
            ["dff", "register-bit", "register8", "counter8", "ram4", "cpu8"].contains(&id);
        let last = inputs.len() - 1;
        let rises =
            clocked && inputs[last] == 1 && self.previous.as_ref().is_none_or(|it| it[last] == 0);
        let allowed = match (id, self.previous.as_deref()) {
            (_, previous) if rises => previous.is_some_and(|it| it[..last] == inputs[..last]),
            ("sr-latch", _) => inputs != [1, 1],
            ("d-latch", Some(&[d, 1])) => inputs != [1 - d, 0],
            _ => true,
        };
        if !allowed {
            return None;
        }
        self.previous = Some(inputs.to_vec());
        self.store(id, inputs, rises);
        let mut outputs: Vec<_> = self.outputs(id, inputs).into_iter().map(Some).collect();
        if id == "cpu8" && outputs[2] == Some(0) {
            outputs[3] = None;
        }
        Some(outputs)
    }

    fn store(&mut self, id: &str, inputs: &[u8], rises: bool) {
        let cells = &mut self.cells;
        match (id, inputs, rises) {
            ("sr-latch", [1, _], _) => cells[0] = 1,
            ("sr-latch", [_, 1], _) => cells[0] = 0,
            ("d-latch", &[d, 1], _) | ("dff", &[d, _], true) => cells[0] = d,
            ("register-bit" | "register8" | "counter8", &[d, 1, _], true) => cells[0] = d,
            ("counter8", _, true) => cells[0] = cells[0].wrapping_add(1),
            ("ram4", &[byte, a1, a0, 1, _], true) => cells[usize::from(2 * a1 + a0)] = byte,
            ("cpu8", &[i, m, _], true) => execute(cells, i, m),
            _ => {}
        }
    }

    fn outputs(&self, id: &str, inputs: &[u8]) -> Vec<u8> {
        let cells = self.cells;
        match (id, inputs) {
            ("not", [a]) => vec![1 - a],
            ("nand", [a, b]) => vec![1 - a * b],
            ("and", [a, b]) => vec![a * b],
            ("or", &[a, b]) => vec![a.max(b)],
            ("xor", [a, b]) => vec![(a != b).into()],
            ("selector" | "selector8", &[0, a, _] | &[1, _, a]) => vec![a],
            ("switch", &[0, input]) => vec![input, 0],
            ("switch", &[1, input]) => vec![0, input],
            ("half-adder" | "full-adder", bits) => {
                let sum: u8 = bits.iter().sum();
                vec![sum % 2, sum / 2]
            }
            ("neg8", &[a]) => vec![a.cast_signed().is_negative().into()],
            ("zero8", &[a]) => vec![(a == 0).into()],
            ("add8", bytes) => {
                bytes.iter().map(|&it| u16::from(it)).sum::<u16>().to_le_bytes().into()
            }
            ("inc8", [a]) => vec![a.wrapping_add(1)],
            ("sub8", &[a, b]) => vec![a.wrapping_sub(b)],
            ("arith8", &[x, y, op1, op0]) => vec![alu(x, y, 2 * op1 + op0)],
            ("logic8", &[x, y, op1, op0]) => vec![alu(x, y, 4 + 2 * op1 + op0)],
            ("alu8", &[mut x, mut y, u, op1, op0, zx, sw]) => {
                x *= 1 - zx;
                if sw == 1 {
                    std::mem::swap(&mut x, &mut y);
                }
                vec![alu(x, y, 4 * u + 2 * op1 + op0)]
            }
            ("cond8", &[x, lt, eq, gt]) => vec![condition(x, [lt, eq, gt])],
            ("ram4", [_, a1, a0, _, _]) => vec![cells[usize::from(2 * a1 + a0)]],
            ("control8", [0x00..0x80]) => vec![1, 1, 0, 0, 0, 0],
            ("control8", [i @ 0x80..0xc0]) => vec![0, 1 - i % 2, i % 2, 0, 0, 0],
            ("control8", [0xc0..0xe0]) => vec![0, 0, 0, 0, 1, 0],
            ("control8", [0xe0..0xf0]) => vec![0, 0, 0, 1, 0, 0],
            ("control8", _) => vec![0, 0, 0, 0, 0, 1],
            ("cpu8", [i, ..]) => vec![cells[2], cells[0], (i / 16 == 0xe).into(), cells[1]],
            ("sr-latch" | "d-latch" | "dff" | "register-bit" | "register8" | "counter8", _) => {
                vec![cells[0]]
            }
            _ => panic!("no model for {id} with {inputs:?}"),
        }
    }
}

fn alu(x: u8, y: u8, function: u8) -> u8 {
    match function {
        0 => x.wrapping_add(y),
        1 => x.wrapping_add(1),
        2 => x.wrapping_sub(y),
        3 => x.wrapping_sub(1),
        4 => x & y,
        5 => x | y,
        6 => x ^ y,
        _ => !x,
    }
}

fn condition(x: u8, [lt, eq, gt]: [u8; 3]) -> u8 {
    match x {
        0 => eq,
        1..128 => gt,
        _ => lt,
    }
}

fn execute([a, d, pc, _]: &mut [u8; 4], i: u8, m: u8) {
    let bit = |at: u8| i >> at & 1;
    let mut next = pc.wrapping_add(1);
    match i {
        0x00..0x80 => *a = i,
        0x80..0xc0 => {
            let (x, y) = [(*a, *d), (*a, m), (*d, *a), (0, m)][usize::from(i >> 4 & 3)];
            *(if bit(0) == 0 { a } else { d }) = alu(x, y, i >> 1 & 7);
        }
        0xc0..0xe0 if condition(if bit(1) == 0 { *d } else { m }, [4, 3, 2].map(bit)) == 1 => {
            next = *a
        }
        0xf0.. => next = *pc,
        _ => {}
    }
    *pc = next;
}
