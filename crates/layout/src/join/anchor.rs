//! Resolves the ends that a user names to pins, terminals or cells, and finds where a wire can meet
//! them.

use relayc_board::{Board, Cell, End, Face, Owner, Piece, Placed, Role, Side, Width};

use super::{Endpoint, Unrouted, Variant};
use crate::conductor::Conductor;

/// What an end of a wire is fastened to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Anchor {
    Pin(usize),
    Terminal(Face),
    /// A cell that is empty, or holds a wire or a `1`.
    Cell(Cell),
}

impl Anchor {
    /// The anchor at a terminal or a pin.
    pub(crate) fn of(end: End) -> Self {
        match (end.owner, end.terminal.role) {
            (_, Role::One | Role::Wire) => Self::Cell(end.face.cell),
            (Owner::Board, Role::Pin(pin)) => Self::Pin(pin as usize),
            _ => Self::Terminal(end.face),
        }
    }

    /// Lists a conductor's terminals, and the places where its wire stops short.
    pub(crate) fn all_of(wire: &Conductor, board: &Board) -> Vec<Self> {
        let unfinished = wire.tracks().filter(|face| is_unfinished(board, face.cell));
        let unfinished = unfinished.map(|face| match wire.wires.contains(&face.cell) {
            true => Self::Cell(face.cell),
            false => Self::Terminal(face),
        });
        wire.ends.iter().map(|&end| Self::of(end)).chain(unfinished).collect()
    }

    /// Its cell, unless it is a pin.
    pub(crate) fn cell(self) -> Option<Cell> {
        match self {
            Self::Cell(cell) | Self::Terminal(Face { cell, .. }) => Some(cell),
            Self::Pin(_) => None,
        }
    }

    /// The wire that is joined to it already. An empty cell counts as wire.
    pub(crate) fn conductor(self, board: &Board) -> Conductor {
        let end = match self {
            Self::Pin(pin) => board.pins()[pin].face.and_then(|face| board.end_facing(face)),
            Self::Terminal(face) => board.end_at(face),
            Self::Cell(cell) => return Conductor::of_cell(board, cell),
        };
        Conductor::through_constants(board, end)
    }

    /// The faces by which a new wire could meet the terminals of a conductor that have no link.
    pub(super) fn access_faces(conductor: &Conductor, board: &Board) -> Vec<Face> {
        let size = board.size();
        let crossings = conductor.crossings.iter().flat_map(|&(cell, is_across)| {
            Side::ALL
                .into_iter()
                .filter(move |side| side.is_across() == is_across)
                .map(move |it| cell.face(it))
        });
        let ends = conductor.ends.iter().map(|end| (end.face, end.owner == Owner::Board));
        let open =
            ends.chain(crossings.map(|face| (face, false))).filter(|it| !board.is_linked(it.0));
        open.filter_map(|(face, is_pin)| if is_pin { Some(face) } else { size.facing(face) })
            .collect()
    }

    /// Whether pieces block every face by which a wire could meet it.
    pub(super) fn is_shut_in(self, board: &Board) -> bool {
        let conductor = self.conductor(board);
        let is_solid =
            |face: &Face| board.piece_at(face.cell).is_some_and(|it| !it.piece.is_wire());
        let is_unplaced = matches!(self, Self::Pin(pin) if board.pins()[pin].face.is_none());
        !is_unplaced
            && conductor.wires.is_empty()
            && Self::access_faces(&conductor, board).iter().all(is_solid)
    }

    /// Its width, unless it is an empty cell.
    pub(super) fn width(self, board: &Board) -> Option<Width> {
        match self {
            Self::Pin(pin) => Some(board.pins()[pin].port.width),
            Self::Terminal(face) => board.end_at(face).map(|end| end.terminal.width),
            Self::Cell(cell) => board.piece_at(cell).map(|placed| match placed.piece {
                Piece::Wire { width, .. } => width,
                _ => Width::Single,
            }),
        }
    }

    /// Its name, as it would be typed.
    pub(crate) fn name(self, board: &Board) -> String {
        match self {
            Self::Pin(pin) => format!("`{}`", board.pins()[pin].port.name),
            Self::Terminal(face) => format!("`{}`", board.terminal_address(face)),
            Self::Cell(cell) => format!("`{cell}`"),
        }
    }
}

/// Whether a cell holds a wire that stops short, or a crossing with an open side. That is someone's
/// work in hand, so it stays when other wire moves.
pub(crate) fn is_unfinished(board: &Board, cell: Cell) -> bool {
    let links = Side::ALL.iter().filter(|&&side| board.is_linked(cell.face(side))).count();
    match board.piece_at(cell).map(|placed| &placed.piece) {
        Some(Piece::Wire { .. }) => links < 2,
        Some(Piece::Crossing { .. }) => links < 4,
        _ => false,
    }
}

/// Lists the boards on which to look for a path. The first is the board as it is. In the others, a
/// coil or a split with no link faces its other flank.
pub(super) fn variants(board: &Board, ends: &[Endpoint; 2]) -> Result<Vec<Variant>, Unrouted> {
    let mut boards = vec![board.clone()];
    for end in ends {
        let &Endpoint::Cell(cell, _) = end else { continue };
        let placed = board.size().contains(cell).then(|| board.piece_at(cell)).flatten();
        if let Some(placed) = placed.filter(|it| board.is_loose(it)) {
            let flip = [(placed.at, Some(placed.piece.flipped()))];
            let others: Vec<Board> = boards.iter().map(|it| it.with_replaced(&flip)).collect();
            boards.extend(others);
        }
    }
    let (mut ways, mut refusal) = (Vec::new(), None);
    for facing in boards {
        match (resolve(&facing, &ends[0]), resolve(&facing, &ends[1])) {
            (Ok(from), Ok(to)) if touches_only(&facing, board, [from, to]) => {
                ways.push((facing, [from, to]))
            }
            (from, to) => refusal = refusal.or(from.and(to).err()),
        }
    }
    refusal.filter(|_| ways.is_empty()).map_or(Ok(ways), Err)
}

/// Whether each link that is new since a piece was flipped is one between the two ends.
fn touches_only(board: &Board, before: &Board, ends: [Anchor; 2]) -> bool {
    let is_wanted = |face| ends.iter().all(|end| end.conductor(board).has(face));
    let cells = ends.iter().filter_map(|end| match *end {
        Anchor::Terminal(face) => board.piece_at(face.cell),
        _ => None,
    });
    let mut linked =
        cells.flat_map(Placed::terminals).map(|it| it.0).filter(|&it| board.is_linked(it));
    linked.all(|face| before.is_linked(face) || is_wanted(face))
}

/// Finds the anchor that an endpoint names.
pub(crate) fn resolve(board: &Board, end: &Endpoint) -> Result<Anchor, Unrouted> {
    let (cell, name) = match end {
        &Endpoint::Cell(cell, _) if !board.size().contains(cell) => {
            return Err(Unrouted::Outside(cell, board.size()));
        }
        &Endpoint::Pin(pin) if pin < board.pins().len() => return Ok(Anchor::Pin(pin)),
        Endpoint::Pin(pin) => {
            return Err(Unrouted::Unknown {
                piece: "the board".to_owned(),
                cell: Cell::default(),
                name: pin.to_string(),
                names: board.pins().iter().map(|it| it.port.name.clone()).collect(),
            });
        }
        Endpoint::Cell(cell, name) => (*cell, name.as_deref()),
    };
    let placed = board.piece_at(cell);
    let all: Vec<(String, Face)> = placed.map(terminals).unwrap_or_default();
    let piece = placed.map_or("the empty cell".to_owned(), |it| it.piece.name());
    let names = || all.iter().map(|it| it.0.clone()).collect();
    let is_plain =
        matches!(placed.map(|it| &it.piece), None | Some(Piece::Wire { .. } | Piece::One));
    let Some(name) = name else {
        let here: Vec<Face> = all.iter().map(|it| it.1).filter(|face| face.cell == cell).collect();
        return match here[..] {
            _ if is_plain => Ok(Anchor::Cell(cell)),
            [only] => Ok(Anchor::Terminal(only)),
            _ if all.is_empty() => Err(Unrouted::ShutIn(format!("`{cell}`"))),
            _ => Err(Unrouted::Ambiguous { piece, cell, names: names() }),
        };
    };
    let exact = all.iter().find(|it| it.0 == name);
    let named =
        exact.or_else(|| all.iter().find(|it| it.0.eq_ignore_ascii_case(name))).map(|it| it.1);
    let side = Side::ALL.into_iter().find(|side| side.to_string().eq_ignore_ascii_case(name));
    match named.or(side.map(|side| cell.face(side))) {
        Some(face) if board.end_at(face).is_some() => Ok(Anchor::Terminal(face)),
        Some(_) if is_plain => Ok(Anchor::Cell(cell)),
        _ => Err(Unrouted::Unknown { piece, cell, name: name.to_owned(), names: names() }),
    }
}

/// Lists a piece's terminals, sorted by the names that a user types.
fn terminals(placed: &Placed) -> Vec<(String, Face)> {
    let named = |(face, _)| Some((placed.terminal_name(face)?, face));
    let mut all: Vec<_> = placed.terminals().filter_map(named).collect();
    all.sort();
    all
}
