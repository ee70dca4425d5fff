//! Chooses the outer faces that have pins, and assigns the stage's ports to them.

use std::ops::Range;

use relayc_board::{Board, Cell, Direction, Face, Orientation, Port, Side, Size};
use relayc_sim::{Constant, Netlist, Relay};

use super::MAX_PINS;
use super::nets::{Link, MAX_LINKS, Terminals};
use super::requirements::Requirements;
use super::tiling::{TileRelay, Tiling};
use crate::border::free_faces;

/// Lists each set of so many outer faces, but for those that are another one mirrored or turned.
pub(super) fn face_sets(size: Size, count: usize) -> impl Iterator<Item = Vec<Face>> {
    let faces: Vec<Face> = Side::ALL.into_iter().flat_map(|side| size.border(side)).collect();
    let image = |by: Orientation| -> Vec<usize> {
        faces
            .iter()
            .filter_map(|&face| faces.iter().position(|&it| it == by.face(face, size)))
            .collect()
    };
    let images: Vec<Vec<usize>> =
        Orientation::all().filter(|by| by.size(size) == size).map(image).collect();
    let members = |set: u64| (0..u64::BITS as usize).filter(move |index| set >> index & 1 == 1);
    // Gosper's step, to the next number with as many bits set.
    let next = |&set: &u64| {
        let carried = set + set.isolate_lowest_one();
        (set != 0).then(|| carried | (set ^ carried) >> 2 >> set.trailing_zeros())
    };
    let end = 1 << faces.len();
    std::iter::successors(Some((1 << count) - 1), next)
        .take_while(move |&set| set < end)
        .filter(move |&set| {
            images.iter().all(|to| members(set).map(|it| 1 << to[it]).sum::<u64>() >= set)
        })
        .map(move |set| members(set).map(|index| faces[index]).collect())
}

/// The opening that each port is on, or `None` for a port that reaches nothing.
pub(super) type PinAssignment = [Option<Link>; MAX_PINS];

/// Lists every way to give a tiling's openings to ports that meets the requirements.
pub(super) fn assignments(
    tiling: &Tiling,
    openings: usize,
    ports: &[Port],
    requirements: &Requirements,
) -> Vec<PinAssignment> {
    let mut assigner = PinAssigner {
        tiling,
        ports,
        requirements,
        downstream: downstream(tiling, openings),
        found: Vec::new(),
    };
    assigner.assign(0..openings as Link, PinAssignment::default());
    assigner.found
}

/// A backtracking search for the pin assignments of one tiling.
struct PinAssigner<'a> {
    tiling: &'a Tiling,
    ports: &'a [Port],
    requirements: &'a Requirements,
    /// The nets that each opening can affect, a bit for each.
    downstream: [u64; MAX_PINS],
    found: Vec<PinAssignment>,
}

impl PinAssigner<'_> {
    /// Extends a partial assignment to the remaining openings, in every way.
    fn assign(&mut self, mut openings: Range<Link>, assignment: PinAssignment) {
        let Some(opening) = openings.next() else {
            let mut seats = assignment.iter().zip(&self.requirements.linked);
            let is_whole = seats.all(|(seat, &is_needed)| seat.is_some() || !is_needed);
            return self.found.extend(is_whole.then_some(assignment));
        };
        let nets = &self.tiling.nets;
        let is_input = !nets.meets(opening).is_driven()
            && (0..opening).all(|it| nets.root(it) != nets.root(opening));
        for (port, Port { direction, .. }) in self.ports.iter().enumerate() {
            let own = (port, opening);
            let mut assigned = (0..self.ports.len()).filter_map(|it| Some((it, assignment[it]?)));
            if (*direction == Direction::Input) == is_input
                && assignment[port].is_none()
                && assigned.all(|other| self.is_served(own, other) && self.is_served(other, own))
            {
                let mut assignment = assignment;
                assignment[port] = Some(opening);
                self.assign(openings.clone(), assignment);
            }
        }
    }

    /// Whether one port reaches another, from these openings, if it has to.
    fn is_served(&self, from: (usize, Link), to: (usize, Link)) -> bool {
        self.requirements.affects[from.0] >> to.0 & 1 == 0
            || self.downstream[usize::from(from.1)] >> self.tiling.nets.root(to.1) & 1 == 1
    }
}

/// Finds the nets that each opening can affect, a bit for each.
fn downstream(tiling: &Tiling, openings: usize) -> [u64; MAX_PINS] {
    let bit = |net: Option<Link>| net.map_or(0, |it| 1_u64 << it);
    let mut reached = [0; MAX_PINS];
    let reached_by = &mut reached[..openings];
    (0..).zip(&mut *reached_by).for_each(|(link, nets)| *nets = bit(Some(tiling.nets.root(link))));
    let relays: Vec<TileRelay> = tiling.relays().collect();
    for _ in &relays {
        for &(_, [coil, input, out]) in &relays {
            let fed = reached_by.iter_mut().filter(|nets| **nets & (bit(coil) | bit(input)) != 0);
            fed.for_each(|nets| *nets |= bit(out));
        }
    }
    reached
}

/// Makes the netlist of a tiling with its pins assigned.
pub(super) fn netlist(tiling: &Tiling, assignment: &PinAssignment, ports: &[Port]) -> Netlist {
    let (mut netlist, mut ids, cell) = (Netlist::default(), [None; MAX_LINKS], Cell::default());
    let mut net = |netlist: &mut Netlist, link: Option<Link>| {
        let Some(root) = link.map(|it| tiling.nets.root(it)) else { return netlist.add_net() };
        *ids[usize::from(root)].get_or_insert_with(|| {
            let net = netlist.add_net();
            if tiling.nets.meets(root).any(Terminals::ONE) {
                netlist.add_constant(Constant { net, cell });
            }
            net
        })
    };
    for (kind, links) in tiling.relays() {
        let [coil, input, output] = links.map(|link| net(&mut netlist, link));
        netlist.add_relay(Relay { kind, coil, input, output, cell });
    }
    for (port, &link) in ports.iter().zip(assignment) {
        let nets = vec![net(&mut netlist, link)];
        netlist.add_port(port.clone(), nets);
    }
    netlist
}

/// Draws the board of a tiling with its pins assigned. Gives `None` if there is no free face for a
/// pin that reaches nothing.
pub(super) fn board(
    tiling: &Tiling,
    size: Size,
    faces: &[Face],
    assignment: &PinAssignment,
    ports: &[Port],
) -> Option<Board> {
    let mut board = tiling.drawn_on(&Board::new(size), Cell::default());
    for (port, seat) in ports.iter().zip(assignment) {
        let face =
            seat.map(|link| faces[usize::from(link)]).or_else(|| free_faces(&board).next())?;
        board.add_pin(port.clone(), Some(face)).ok()?;
    }
    Some(board)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn face_sets_leave_out_just_the_mirrored_and_turned_ones() {
        assert_eq!(
            [0, 1, 2, 3, 4].map(|count| face_sets(Size::new(1, 1), count).count()),
            [1, 1, 2, 1, 1]
        );
        assert_eq!(face_sets(Size::new(1, 2), 1).count(), 2);
    }
}
