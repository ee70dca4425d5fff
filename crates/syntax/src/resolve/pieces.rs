//! Turns marks into pieces. A mark shows only some of a piece; its links show the rest.

use relayc_board::{Cell, Face, Piece, Placed, Rect, RelayKind, Side, Width};
use relayc_diagnostic::Diagnostic;

use super::Resolver;
use crate::codes;
use crate::picture::{BoxKind, Link, Mark};

/// Which flank a relay's coil, or a split's lanes, are on.
enum Flank {
    /// A link shows that it is this one.
    Linked(Side),
    /// Neither flank has a link, so either would do.
    Unlinked,
    /// An error leaves it unknown.
    InDoubt,
}

impl Resolver<'_> {
    /// Places all but the parts and the slots. Returns, unplaced, the pieces whose links do not
    /// show which flank their coil or lanes are on. Each is given one of the two for now.
    pub(super) fn place_pieces(&mut self) -> Vec<Placed> {
        let mut undecided = Vec::new();
        for drawn in &self.sketch.boxes {
            let BoxKind::Split { lane_zero } = drawn.kind else { continue };
            let facing =
                |lanes| Placed { at: drawn.rect.at, piece: Piece::split(lane_zero, lanes) };
            match self.lanes_flank(drawn.rect, lane_zero) {
                Flank::Linked(side) => self.place(drawn.rect.at, facing(side).piece),
                Flank::Unlinked => undecided.push(facing(lane_zero.turned(1))),
                Flank::InDoubt => self.mark_in_doubt(drawn.rect),
            }
        }
        for at in self.board.size().cells() {
            let width = |side| self.sketch.link(at.face(side)).width();
            match self.sketch.marks[at] {
                Mark::Empty | Mark::Slot | Mark::Boxed | Mark::InDoubt => {}
                Mark::Wire(wire) => {
                    let sides = Side::ALL.into_iter().filter(|&side| width(side).is_some());
                    self.place(at, Piece::Wire { width: wire, sides: sides.collect() });
                }
                Mark::Crossing => {
                    let axis = |side: Side| {
                        width(side).or(width(side.opposite())).unwrap_or(Width::Single)
                    };
                    let (across, down) = (axis(Side::West), axis(Side::North));
                    self.place(at, Piece::Crossing { across, down });
                }
                Mark::One => self.place(at, Piece::One),
                Mark::Relay { kind, out } => {
                    let facing = |coil| Placed { at, piece: Piece::relay(kind, out, coil) };
                    match self.coil_flank(at, kind, out) {
                        Flank::Linked(side) => self.place(at, facing(side).piece),
                        Flank::Unlinked => undecided.push(facing(out.turned(1))),
                        Flank::InDoubt => self.in_doubt[at] = true,
                    }
                }
            }
        }
        undecided
    }

    /// Puts a piece on the board.
    pub(super) fn place(&mut self, at: Cell, piece: Piece) {
        self.board.place(at, piece).expect("the pieces of a sketch lie inside it, and apart");
    }

    /// Marks some cells as in doubt, so that their links are not checked.
    pub(super) fn mark_in_doubt(&mut self, rect: Rect) {
        rect.cells().for_each(|cell| self.in_doubt[cell] = true);
    }

    /// Finds the flank of a relay's coil from its links, and reports a link on both.
    fn coil_flank(&mut self, at: Cell, kind: RelayKind, out: Side) -> Flank {
        let [first, second] = out.flanks().map(|side| at.face(side));
        match [first, second].map(|face| self.sketch.link(face)) {
            [Link::None, Link::None] => Flank::Unlinked,
            [Link::Drawn(_), Link::Drawn(_)] => {
                let frame = &self.sketch.frame;
                let message = format!("this `{}` has a link on both flanks", kind.mark());
                self.report.add(
                    Diagnostic::new(codes::TWO_COILS, message)
                        .label(frame.cell_span(at), "a relay has one coil")
                        .label(frame.link_span(first), "this link")
                        .label(frame.link_span(second), "or this one must go")
                        .fact("`in` and `out` lie along the arrow, and the coil is on one flank")
                        .help("the other flank is dead, so take a wire around the relay"),
                );
                Flank::InDoubt
            }
            [Link::Drawn(_), _] => Flank::Linked(first.side),
            [_, Link::Drawn(_)] => Flank::Linked(second.side),
            _ => Flank::InDoubt,
        }
    }

    /// The flank that a split's lanes are on. Links to lanes 1 to 7 settle it. At lane 0 a link may
    /// be the bus, so its width decides.
    fn lanes_flank(&self, rect: Rect, lane_zero: Side) -> Flank {
        let zero = rect.border(lane_zero).next().expect("a split has an end").cell;
        let link = |face: Face| self.sketch.link(face);
        // Links to lanes 1 to 7, then hints at lane 0. The pairs compare in that order.
        let evidence = |side: Side| {
            let upper = rect.border(side).filter(|face| face.cell != zero);
            let at_zero = usize::from(link(zero.face(side)) == Link::Drawn(Width::Single))
                + usize::from(link(zero.face(side.opposite())) == Link::Drawn(Width::Bus));
            (upper.filter(|&face| link(face).width().is_some()).count(), at_zero)
        };
        let [first, second] = lane_zero.flanks();
        let mut faces = rect.border(first).chain(rect.border(second));
        match (evidence(first), evidence(second)) {
            ((0, 0), (0, 0)) if faces.any(|face| link(face) == Link::InDoubt) => Flank::InDoubt,
            ((0, 0), (0, 0)) => Flank::Unlinked,
            (for_first, for_second) if for_first >= for_second => Flank::Linked(first),
            _ => Flank::Linked(second),
        }
    }
}
