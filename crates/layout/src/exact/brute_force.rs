//! Holds the exact search to a brute force that shares none of its pruning.
//!
//! Every tile goes in every cell of every board up to area 4, and the pins on every outer face.
//! That gives the least area of each function of two inputs. A circuit is skipped only where the
//! same one, with its nets and relays numbered another way, was tried already.

use relayc_board::{Cell, Direction, Port, RelayKind, Size, Width};
use relayc_diagnostic::Sources;
use relayc_grade::is_as_expected;
use relayc_sim::{Constant, Engine, NetId, Netlist, Relay};
use relayc_stage::Stage;
use rustc_hash::FxHashSet;

use super::{search_below, solve_with};
use crate::testing::{options, passes};

/// More than the edges of any board here, each of which starts as a net of its own.
const EDGES: usize = 16;

/// What a cell holds. Sides are numbered clockwise from the north.
#[derive(Clone, Copy)]
enum Tile {
    /// With a bit for each side. With none, the cell is empty.
    Wire(u8),
    Crossing,
    One,
    /// Whether it is closed by default, and the sides of its coil, `in` and `out`.
    Relay(bool, [usize; 3]),
}

/// The circuit of a board that has no pins yet.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Unpinned {
    relays: Vec<(bool, [u8; 3])>,
    /// For each net, whether a `1` drives it, and how many of the three pins it has faces for.
    nets: Vec<(bool, u8)>,
}

impl Unpinned {
    /// Joins the edges of a board's cells, which are given in reading order.
    fn of(size: Size, tiles: &[Tile]) -> Self {
        let (width, height) = (size.width as usize, size.height as usize);
        let edges = |cell: usize| {
            let west = width * (height + 1) + cell + cell / width;
            [cell, west + 1, cell + width, west]
        };
        let mut net: [u8; EDGES] = std::array::from_fn(|edge| edge as u8);
        let mut join = |a: usize, b: usize| {
            let (kept, gone) = (net[a], net[b]);
            net = net.map(|it| if it == gone { kept } else { it });
        };
        for (cell, tile) in tiles.iter().enumerate() {
            let groups = match *tile {
                Tile::Wire(sides) => [sides, 0],
                Tile::Crossing => [0b0101, 0b1010],
                Tile::One => [0b1111, 0],
                Tile::Relay(..) => [0, 0],
            };
            for group in groups {
                for side in (0..4).filter(|side| group >> side & 1 == 1) {
                    join(edges(cell)[group.trailing_zeros() as usize], edges(cell)[side]);
                }
            }
        }
        let mut circuit = Self { relays: Vec::new(), nets: vec![(false, 0); EDGES] };
        for (cell, tile) in tiles.iter().enumerate() {
            let (nets, x, y) = (edges(cell).map(|edge| net[edge]), cell % width, cell / width);
            match *tile {
                Tile::One => circuit.nets[usize::from(nets[0])].0 = true,
                Tile::Relay(is_on, sides) => circuit.relays.push((is_on, sides.map(|it| nets[it]))),
                _ => {}
            }
            for (net, is_outer) in
                nets.into_iter().zip([y == 0, x + 1 == width, y + 1 == height, x == 0])
            {
                let faces = &mut circuit.nets[usize::from(net)].1;
                *faces = (*faces + u8::from(is_outer)).min(3);
            }
        }
        circuit.renumbered()
    }

    /// Numbers the nets as the relays meet them. Of the others, three pins can use three alike.
    fn renumbered(&self) -> Self {
        let mut order = Vec::new();
        let mut number = |net: u8| {
            order.iter().position(|&it| it == net).unwrap_or_else(|| {
                order.push(net);
                order.len() - 1
            }) as u8
        };
        let relays = self.relays.iter().map(|it| (it.0, it.1.map(&mut number))).collect();
        let rest = (0..).zip(&self.nets).filter(|(net, it)| it.1 > 0 && !order.contains(net));
        let mut rest: Vec<(bool, u8)> = rest.map(|it| *it.1).collect();
        rest.sort();
        let rest = rest.chunk_by(PartialEq::eq).flat_map(|alike| alike.iter().take(3));
        let nets = order.iter().map(|&net| &self.nets[usize::from(net)]).chain(rest);
        Self { relays, nets: nets.copied().collect() }
    }

    /// The least numbering, over every order of the relays from `first` on.
    fn canonical(&self, first: usize) -> Self {
        let orders = (first..self.relays.len()).map(|other| {
            let mut swapped = self.clone();
            swapped.relays.swap(first, other);
            swapped.canonical(first + 1)
        });
        orders.min().unwrap_or_else(|| self.renumbered())
    }

    /// The netlist with `a`, `b` and any number of outputs on these nets.
    fn netlist(&self, inputs: [usize; 2], outputs: &[usize]) -> Netlist {
        let (mut netlist, cell) = (Netlist::default(), Cell::default());
        for &(is_one, _) in &self.nets {
            let net = netlist.add_net();
            if is_one {
                netlist.add_constant(Constant { net, cell });
            }
        }
        for &(is_on, nets) in &self.relays {
            let kind = if is_on { RelayKind::DefaultOn } else { RelayKind::DefaultOff };
            let [coil, input, output] = nets.map(|it| NetId::new(it.into()));
            netlist.add_relay(Relay { kind, coil, input, output, cell });
        }
        let inputs = ["a", "b"].into_iter().zip(inputs).map(|it| (it, Direction::Input));
        for ((name, net), way) in
            inputs.chain(outputs.iter().map(|&it| (("y", it), Direction::Output)))
        {
            netlist.add_port(Port::new(name, way, Width::Single), vec![NetId::new(net as u32)]);
        }
        netlist
    }

    /// Calls back with each placing of `a`, `b` and `y`, and the truth table that one run shows.
    fn for_each_table(&self, mut found: impl FnMut(usize, [usize; 2], usize)) {
        let count = self.nets.len();
        let has_faces = |pins: &[usize]| {
            pins.iter()
                .all(|&net| pins.iter().filter(|&&it| it == net).count() <= self.nets[net].1.into())
        };
        for [a, b] in
            (0..count).flat_map(|a| (a..count).map(move |b| [a, b])).filter(|it| has_faces(it))
        {
            let outputs: Vec<usize> = (0..count).filter(|&y| has_faces(&[a, b, y])).collect();
            let netlist = self.netlist([a, b], &outputs);
            let (mut engine, mut tables) = (Engine::new(&netlist), vec![0; outputs.len()]);
            let settles = (0..4).all(|row| {
                let is_settled = engine.step(&[row & 1, row >> 1]).is_ok();
                for (table, value) in tables.iter_mut().zip(engine.outputs()) {
                    *table |= usize::from(is_as_expected(&[Some(1)], &[value])) << row;
                }
                is_settled
            });
            for (&y, table) in outputs.iter().zip(tables).filter(|_| settles) {
                found(table, [a, b], y);
                found(table & 0b1001 | (table & 2) << 1 | (table & 4) >> 1, [b, a], y);
            }
        }
    }
}

/// The stage of a truth table, which has a bit for each row.
fn stage_of(table: usize) -> Stage {
    let rows = ["!a & !b", "a & !b", "!a & b", "a & b"].into_iter().enumerate();
    let terms: String =
        rows.filter(|it| table >> it.0 & 1 == 1).map(|it| format!(" | ({})", it.1)).collect();
    let text = format!("y = (a & !a & b){terms}");
    Stage::of_formula(Sources::default().add("table", &*text), &text).unwrap()
}

#[test]
fn solve_agrees_with_brute_force_on_every_function_of_two_inputs() {
    let mut tiles: Vec<Tile> = (0..16).map(Tile::Wire).chain([Tile::Crossing, Tile::One]).collect();
    for (out, turn) in (0..4).flat_map(|out| [(out, 1), (out, 3)]) {
        tiles.extend(
            [false, true].map(|it| Tile::Relay(it, [(out + turn) % 4, (out + 2) % 4, out])),
        );
    }
    let stages: Vec<Stage> = (0..16).map(stage_of).collect();
    let (mut least, mut seen, mut tried) = ([None; 16], FxHashSet::default(), FxHashSet::default());
    // The other sizes are these, turned.
    for size in [(1, 1), (2, 1), (3, 1), (4, 1), (2, 2)].map(|(x, y)| Size::new(x, y)) {
        let area = size.area() as u32;
        for number in 0..tiles.len().pow(area) {
            let cells = (0..area).map(|cell| tiles[number / tiles.len().pow(cell) % tiles.len()]);
            let circuit = Unpinned::of(size, &cells.collect::<Vec<_>>());
            if seen.insert(circuit.clone()) && tried.insert(circuit.canonical(0)) {
                circuit.for_each_table(|table, inputs, y| {
                    if least[table].is_none()
                        && relayc_grade::passes(&circuit.netlist(inputs, &[y]), &stages[table])
                    {
                        least[table] = Some(size.area());
                    }
                });
            }
        }
    }
    assert_eq!(least[0b1000], Some(1), "an AND is one relay");
    assert!(least.iter().any(|&it| it > Some(2)), "{least:?}");
    for (table, (stage, least)) in stages.iter().zip(least).enumerate() {
        let solution = match least {
            Some(_) => solve_with(stage, &options(0)),
            None => search_below(5, stage, &options(0)),
        };
        assert_eq!(solution.board.as_ref().map(|it| it.size().area()), least, "{table:04b}");
        // A lone `1` is the right circuit for "always 1", but leaves no face for the unused inputs.
        // The search does not rule such a size out, so it does not call the next one minimal.
        let bound = if table == 0b1111 { 1 } else { least.unwrap_or(5) };
        assert_eq!(solution.bound, bound, "{table:04b}");
        assert!(solution.board.is_none_or(|board| passes(&board, stage)));
    }
}
