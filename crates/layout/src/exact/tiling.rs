//! Fills a region with tiles in every way that makes a reduced board, by backtracking over its
//! cells in reading order. See `tile` for what a reduced board is.

use std::ops::ControlFlow;

use relayc_board::{
    Board, Cell, Face, Grid, Piece, Rect, RelayKind, Role, Side, Sides, Size, Width,
};

use super::nets::{Link, Nets, PinCount, Terminals};
use super::tile::Tile;

/// A rectangle to fill, and the faces at which nets leave it.
#[derive(Clone, Debug)]
pub(crate) struct Region {
    pub size: Size,
    /// The nets outside, each with its faces and terminals. One with no known terminals is a pin.
    pub openings: Vec<(Vec<Face>, Option<Terminals>)>,
    /// The most input and output pins that there may be.
    pub pins: PinCount,
}

/// A filled region: the tile of each cell, and the link on each of its sides. The first links are
/// the region's openings, in order.
pub(crate) struct Tiling {
    cells: Vec<(Tile, [Option<Link>; 4])>,
    size: Size,
    pub(super) nets: Nets,
}

/// A relay of a tiling: its kind, and the nets of its coil, `in` and `out`.
pub(super) type TileRelay = (RelayKind, [Option<Link>; 3]);

impl Tiling {
    /// Lists the relays in reading order.
    pub(super) fn relays(&self) -> impl Iterator<Item = TileRelay> {
        self.cells.iter().filter_map(|&(tile, links)| {
            let Tile::Relay { kind, out, coil } = tile else { return None };
            let net = |side: Option<Side>| Some(self.nets.root(links[side? as usize]?));
            Some((kind, [coil, Some(out.opposite()), Some(out)].map(net)))
        })
    }

    /// Puts its pieces on a board, from a corner on.
    pub(crate) fn drawn_on(&self, board: &Board, corner: Cell) -> Board {
        let place = Rect { at: corner, size: self.size };
        let tiles = || place.cells().zip(self.cells.iter().map(|it| it.0));
        let piece = |tile| match tile {
            Tile::Empty | Tile::Relay { coil: None, .. } => None,
            Tile::Wire(sides) => Some(Piece::Wire { width: Width::Single, sides }),
            Tile::Crossing => Some(Piece::crossing(Width::Single, Side::East, Width::Single)),
            Tile::One(_) => Some(Piece::One),
            Tile::Relay { kind, out, coil: Some(coil) } => Some(Piece::relay(kind, out, coil)),
        };
        let pieces: Vec<_> = tiles().map(|(cell, tile)| (cell, piece(tile))).collect();
        let mut board = board.with_replaced(&pieces);
        for (cell, tile) in tiles() {
            if let Tile::Relay { out, coil: None, .. } = tile {
                board.place(cell, diode(&board, cell, out)).expect("its cell was left empty");
            }
        }
        board
    }
}

/// Chooses the piece for a diode. Its coil has to face some way. If that is towards a `1`, it is a
/// `&` that is held closed.
fn diode(board: &Board, cell: Cell, out: Side) -> Piece {
    let faced = |flank: Side| board.end_facing(cell.face(flank)).map(|end| end.terminal.role);
    let one = out.flanks().into_iter().find(|&flank| faced(flank) == Some(Role::One));
    let free = out.flanks().into_iter().find(|&flank| faced(flank).is_none());
    match (one, free) {
        (Some(flank), _) => Piece::relay(RelayKind::DefaultOff, out, flank),
        (None, flank) => Piece::relay(RelayKind::DefaultOn, out, flank.unwrap_or(out.flanks()[0])),
    }
}

/// The backtracking search over tilings.
pub(crate) struct Tiler {
    /// The tiles, indexed by the sides that they use, a bit for each.
    tiles: [Vec<Tile>; 16],
    /// How many tiles have been tried.
    pub work: u64,
}

impl Default for Tiler {
    fn default() -> Self {
        let sides = |bits: usize| {
            Side::ALL.into_iter().filter(|&it| bits >> it as u8 & 1 == 1).collect::<Sides>()
        };
        Self { tiles: std::array::from_fn(|bits| Tile::with_sides(sides(bits))), work: 0 }
    }
}

/// What a search reports to. Either method can stop it.
pub(crate) trait Visitor {
    /// What the search returns if it is stopped.
    type Stop;

    /// Takes a complete tiling.
    fn visit(&mut self, tiling: &Tiling) -> ControlFlow<Self::Stop>;

    /// Takes the work so far, now and then.
    fn poll(&mut self, work: u64) -> ControlFlow<Self::Stop>;
}

impl Tiler {
    /// Shows a visitor every tiling of a region, until it stops the search.
    pub(crate) fn search<V: Visitor>(
        &mut self,
        region: &Region,
        visitor: &mut V,
    ) -> ControlFlow<V::Stop> {
        let (mut nets, mut links) =
            (Nets::new(region.pins), Grid::from_fn(region.size, |_| [None; 4]));
        for (faces, meets) in &region.openings {
            let link =
                nets.add(faces.len() as u8, u8::from(meets.is_none()), meets.unwrap_or_default());
            faces.iter().for_each(|face| links[face.cell][face.side as usize] = Some(link));
        }
        let cells = region.size.cells().map(|cell| (Tile::Empty, links[cell])).collect();
        let mut tiling = Tiling { cells, size: region.size, nets };
        lay(&self.tiles, &mut self.work, &mut tiling, 0, &nets, visitor)
    }
}

/// Tries each tile that fits the cell at `index`, and recurses on the cells after it.
fn lay<V: Visitor>(
    tiles: &[Vec<Tile>; 16],
    work: &mut u64,
    tiling: &mut Tiling,
    index: usize,
    nets: &Nets,
    visitor: &mut V,
) -> ControlFlow<V::Stop> {
    if index == tiling.cells.len() {
        tiling.nets = *nets;
        return visitor.visit(tiling);
    }
    let width = tiling.size.width as usize;
    // The sides that are not settled yet, each with the cell beyond.
    let onward = [
        (Side::East, Some(index + 1).filter(|next| next % width != 0)),
        (Side::South, Some(index + width).filter(|&next| next < tiling.cells.len())),
    ];
    let possible = usize::from(onward[0].1.is_some()) | usize::from(onward[1].1.is_some()) << 1;
    for choice in (0..4).filter(|choice| choice & !possible == 0) {
        let mut linked = *nets;
        for (bit, (side, next)) in onward.into_iter().enumerate() {
            let Some(next) = next else { continue };
            let link = (choice >> bit & 1 == 1).then(|| linked.add(2, 0, Terminals::default()));
            tiling.cells[index].1[side as usize] = link;
            tiling.cells[next].1[side.opposite() as usize] = link;
        }
        let links = tiling.cells[index].1;
        for &tile in &tiles[links.iter().rfold(0, |bits, it| bits << 1 | usize::from(it.is_some()))]
        {
            *work += 1;
            if work.is_multiple_of(1 << 12) {
                visitor.poll(*work)?;
            }
            let mut nets = linked;
            if connect(&mut nets, tile, links).is_some() {
                tiling.cells[index].0 = tile;
                lay(tiles, work, tiling, index + 1, &nets, visitor)?;
            }
        }
    }
    ControlFlow::Continue(())
}

/// Joins the links around a cell as its tile does. Gives `None` if that breaks a rule.
fn connect(nets: &mut Nets, tile: Tile, links: [Option<Link>; 4]) -> Option<()> {
    let on = |side: Side| links[side as usize];
    match tile {
        Tile::Empty => Some(()),
        Tile::Wire(_) => nets.join(links.into_iter().flatten(), Terminals::SIGNAL),
        Tile::One(_) => {
            links.into_iter().flatten().try_for_each(|link| nets.join([link], Terminals::ONE))
        }
        Tile::Crossing => [Side::North, Side::East].into_iter().try_for_each(|side| {
            nets.join([on(side)?, on(side.opposite())?], Terminals::default())
        }),
        Tile::Relay { out, coil, .. } => {
            nets.join(on(out), Terminals::OUT)?;
            nets.join(on(out.opposite()), Terminals::READER)?;
            coil.map_or(Some(()), |coil| {
                nets.join(on(coil), Terminals::READER.and(Terminals::SIGNAL))
            })
        }
    }
}
