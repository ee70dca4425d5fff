//! Chooses a flank for each loose piece, by looking only at its neighbours. A piece is loose if it
//! is a relay whose coil has no link, or a split with no link at all, so that it could face either
//! way.

use std::collections::HashSet;

use crate::{Board, Face, Grid, Piece, Placed, Role, Side};

/// The two ways in which a piece could face.
type Options = [Placed; 2];

/// What a terminal would meet, from best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Meeting {
    /// No terminal.
    Nothing,
    /// A loose piece that can still turn away.
    Undecided,
    /// Another unconnected terminal. Neither is ever driven, so joining them changes nothing.
    Unconnected,
    /// A terminal that cannot turn away, so the two would be connected.
    Terminal,
}

impl Board {
    /// Places relays and splits whose flanks are not connected, each facing the way in which it
    /// touches least. Returns the faces of the terminals that were so chosen.
    ///
    /// # Panics
    /// If a piece cannot be placed.
    pub fn place_loose(&mut self, pieces: Vec<Placed>) -> HashSet<Face> {
        let pieces: Vec<Options> = pieces.into_iter().map(options).collect();
        let chosen = Chooser::new(self, &pieces).choose();
        let mut faces = HashSet::new();
        for (options, option) in pieces.iter().zip(chosen) {
            faces.extend(own_faces(options, option));
            let Placed { at, piece } = options[option].clone();
            self.place(at, piece).expect("a loose piece has room");
        }
        faces
    }

    /// Whether a piece is a relay or a split that could face the other way without losing a link.
    pub fn is_loose(&self, placed: &Placed) -> bool {
        let mut flank =
            placed.terminals().filter(|(_, at)| !matches!(at.role, Role::In | Role::Out));
        matches!(placed.piece, Piece::Relay { .. } | Piece::Split { .. })
            && flank.all(|(face, _)| self.end_facing(face).is_none())
    }
}

/// The two ways in which a piece could face. North or west comes first, so that the choice does not
/// depend on how the piece was given.
fn options(Placed { at, piece }: Placed) -> Options {
    let turned = piece.orientation();
    let (north, east) = (turned.side(Side::North), turned.side(Side::East));
    match piece {
        Piece::Relay { kind, .. } => east.flanks().map(|coil| Piece::relay(kind, east, coil)),
        Piece::Split { .. } => north.flanks().map(|lanes| Piece::split(north, lanes)),
        _ => [piece.clone(), piece],
    }
    .map(|piece| Placed { at, piece })
}

/// The faces that have a terminal in this option, and not in the other.
fn own_faces(options: &Options, option: usize) -> impl Iterator<Item = Face> {
    let faces = options[option].terminals().map(|(face, _)| face);
    faces.filter(move |&face| options[1 - option].terminal(face).is_none())
}

/// A greedy choice among the options of all the unconnected pieces.
struct Chooser<'a> {
    /// The board, with every piece but the loose ones.
    board: &'a Board,
    /// The options of each loose piece.
    pieces: &'a [Options],
    /// The index of the loose piece that covers each cell.
    owners: Grid<Option<u32>>,
    /// The option that each piece takes, once that is decided.
    chosen: Vec<Option<usize>>,
}

impl<'a> Chooser<'a> {
    /// Starts with nothing decided.
    fn new(board: &'a Board, pieces: &'a [Options]) -> Self {
        let mut owners = Grid::from_fn(board.size(), |_| None);
        for (index, [placed, _]) in (0..).zip(pieces) {
            placed.rect().cells().for_each(|cell| owners[cell] = Some(index));
        }
        Self { board, pieces, owners, chosen: vec![None; pieces.len()] }
    }

    /// Decides every piece, and returns the index of the option that each takes.
    fn choose(mut self) -> Vec<usize> {
        // Those with no choice go first, so that the others can turn away from them.
        for only_forced in [true, false] {
            for index in 0..self.pieces.len() {
                if self.chosen[index].is_none() {
                    let [first, second] = [0, 1].map(|option| self.worst(index, option));
                    if !only_forced || first.max(second) == Meeting::Terminal {
                        self.chosen[index] = Some(usize::from(second < first));
                    }
                }
            }
        }
        self.chosen.into_iter().flatten().collect()
    }

    /// The worst thing that an option's own terminals would meet.
    fn worst(&self, index: usize, option: usize) -> Meeting {
        let meetings = own_faces(&self.pieces[index], option).map(|face| self.meeting(face));
        meetings.max().unwrap_or(Meeting::Nothing)
    }

    /// What a terminal on this face would meet, given the choices so far.
    fn meeting(&self, face: Face) -> Meeting {
        let facing = self.board.size().facing(face);
        let Some((facing, index)) =
            facing.and_then(|at| Some((at, self.owners[at.cell]? as usize)))
        else {
            return self.board.end_facing(face).map_or(Meeting::Nothing, |_| Meeting::Terminal);
        };
        let is_there =
            self.pieces[index].each_ref().map(|option| option.terminal(facing).is_some());
        match (is_there, self.chosen[index]) {
            ([true, true], _) => Meeting::Terminal,
            ([false, false], _) => Meeting::Nothing,
            (_, None) => Meeting::Undecided,
            (_, Some(option)) if is_there[option] => Meeting::Unconnected,
            (_, Some(_)) => Meeting::Nothing,
        }
    }
}
