//! How each stage is solved.

use relayc_sim::NetId;

use super::circuit::{Bus, Circuit};

/// The stage's outputs, in order.
pub(super) fn build(id: &str, c: &mut Circuit) -> Vec<Bus> {
    let single = |nets: &[NetId]| nets.iter().map(|&net| vec![net]).collect();
    match id {
        "not" => single(&[c.not(c.pin("a"))]),
        "and" => single(&[c.and(c.pin("a"), c.pin("b"))]),
        "or" => single(&[c.or(c.pin("a"), c.pin("b"))]),
        "xor" => single(&[c.xor(c.pin("a"), c.pin("b"))]),
        "nand" => {
            let both = c.and(c.pin("a"), c.pin("b"));
            single(&[c.not(both)])
        }
        "selector" | "selector8" => vec![c.select_bus(c.pin("s"), &c.bus("a"), &c.bus("b"))],
        "switch" => {
            let (s, input) = (c.pin("s"), c.pin("in"));
            single(&[c.select(s, input, c.nothing), c.select(s, c.nothing, input)])
        }
        "half-adder" | "full-adder" | "add8" => {
            let carry = if id == "half-adder" { c.nothing } else { c.pin("ci") };
            let (sum, carry) = c.add(&c.bus("a"), &c.bus("b"), carry);
            vec![sum, vec![carry]]
        }
        "sr-latch" => {
            let q = c.net();
            c.select_into(c.pin("r"), q, c.nothing, q);
            c.select_into(c.pin("s"), c.nothing, c.one, q);
            single(&[q])
        }
        "d-latch" => {
            let q = c.net();
            c.select_into(c.pin("st"), q, c.pin("d"), q);
            single(&[q])
        }
        "dff" | "register-bit" | "register8" => {
            let enable = if id == "dff" { c.one } else { c.pin("st") };
            let q = c.nets(c.bus("d").len());
            c.register(&q, &c.bus("d"), enable, c.pin("clk"));
            vec![q]
        }
        "neg8" => single(&c.bus("a")[7..]),
        "zero8" => single(&[c.equals(&c.bus("a"), 0)]),
        "inc8" => vec![c.increment(&c.bus("a"))],
        "sub8" => vec![arithmetic(c, &c.bus("a"), &c.bus("b"), [c.one, c.nothing])],
        "counter8" => {
            let count = c.nets(8);
            let more = c.increment(&count);
            let next = c.select_bus(c.pin("st"), &more, &c.bus("in"));
            c.register(&count, &next, c.one, c.pin("clk"));
            vec![count]
        }
        "logic8" => vec![logic(c, &c.bus("x"), &c.bus("y"), [c.pin("op1"), c.pin("op0")])],
        "arith8" => vec![arithmetic(c, &c.bus("x"), &c.bus("y"), [c.pin("op1"), c.pin("op0")])],
        "alu8" => {
            let (x, y) = (c.select_bus(c.pin("zx"), &c.bus("x"), &[c.nothing; 8]), c.bus("y"));
            let (left, right) =
                (c.select_bus(c.pin("sw"), &x, &y), c.select_bus(c.pin("sw"), &y, &x));
            vec![alu(c, &left, &right, c.pin("u"), [c.pin("op1"), c.pin("op0")])]
        }
        "cond8" => single(&[condition(c, &c.bus("x"), [c.pin("lt"), c.pin("eq"), c.pin("gt")])]),
        "ram4" => {
            let words = [0, 1, 2, 3].map(|address| {
                let (word, chosen) = (c.nets(8), c.equals(&[c.pin("a0"), c.pin("a1")], address));
                let enable = c.and(chosen, c.pin("st"));
                c.register(&word, &c.bus("in"), enable, c.pin("clk"));
                word
            });
            vec![c.select_of_four([c.pin("a1"), c.pin("a0")], words.each_ref().map(Vec::as_slice))]
        }
        "control8" => single(&control(c, &c.bus("i"))),
        "cpu8" => cpu(c),
        _ => panic!("no design for {id}"),
    }
}

fn arithmetic(c: &mut Circuit, x: &[NetId], y: &[NetId], [subtract, by_one]: [NetId; 2]) -> Bus {
    let mut one = [c.nothing; 8];
    one[0] = c.one;
    let other = c.select_bus(by_one, y, &one);
    let other: Bus = other.into_iter().map(|lane| c.xor(subtract, lane)).collect();
    c.add(x, &other, subtract).0
}

fn logic(c: &mut Circuit, x: &[NetId], y: &[NetId], op: [NetId; 2]) -> Bus {
    let lanes = x.iter().zip(y).flat_map(|(&x, &y)| {
        let results = [[c.and(x, y)], [c.or(x, y)], [c.xor(x, y)], [c.not(x)]];
        c.select_of_four(op, results.each_ref().map(|result| &result[..]))
    });
    lanes.collect()
}

fn alu(c: &mut Circuit, x: &[NetId], y: &[NetId], unit: NetId, op: [NetId; 2]) -> Bus {
    let (sum, bits) = (arithmetic(c, x, y, op), logic(c, x, y, op));
    c.select_bus(unit, &sum, &bits)
}

fn condition(c: &mut Circuit, x: &[NetId], [lt, eq, gt]: [NetId; 3]) -> NetId {
    let zero = c.equals(x, 0);
    let not_negative = c.select(zero, gt, eq);
    c.select(x[7], not_negative, lt)
}

fn control(c: &mut Circuit, i: &[NetId]) -> [NetId; 6] {
    let (load, calculate) = (c.not(i[7]), c.equals(&i[6..], 0b10));
    let into_a = c.select(i[0], calculate, c.nothing);
    let (wa, wd) = (c.or(load, into_a), c.and(i[0], calculate));
    [load, wa, wd, c.equals(&i[4..], 0b1110), c.equals(&i[5..], 0b110), c.equals(&i[4..], 0b1111)]
}

fn cpu(c: &mut Circuit) -> Vec<Bus> {
    let (i, m, clock) = (c.bus("i"), c.bus("m"), c.pin("clk"));
    let [a, d, pc] = [(); 3].map(|()| c.nets(8));
    let [load, wa, wd, write, jump, halt] = control(c, &i);

    let x = c.select_of_four([i[5], i[4]], [&a, &a, &d, &[c.nothing; 8]]);
    let y = c.select_of_four([i[5], i[4]], [&d, &m, &a, &m]);
    let result = alu(c, &x, &y, i[3], [i[2], i[1]]);
    let next_a = c.select_bus(load, &result, &i);
    c.register(&a, &next_a, wa, clock);
    c.register(&d, &result, wd, clock);

    let tested = c.select_bus(i[1], &d, &m);
    let holds = condition(c, &tested, [i[4], i[3], i[2]]);
    let (taken, following, running) = (c.and(jump, holds), c.increment(&pc), c.not(halt));
    let next_pc = c.select_bus(taken, &following, &a);
    c.register(&pc, &next_pc, running, clock);
    vec![pc, a, vec![write], d]
}
