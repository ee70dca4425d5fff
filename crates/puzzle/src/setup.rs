//! Works out what may go in each slot of a puzzle's starter board.

use std::sync::Arc;

use relayc_board::{Board, Cell, Face, Fingerprints, Part, Piece, Placed, RelayKind, Side, Width};
use relayc_stage::puzzle::{PaletteEntry, Restriction, Task};

/// A puzzle's starter board and task, with the pieces that fit each slot.
#[derive(Clone, Debug)]
pub struct Setup {
    pub(crate) starter: Arc<Board>,
    pub(crate) task: Task,
    /// The slots, in reading order. There are some exactly when the task is to fill them.
    pub(crate) slots: Vec<SlotChoices>,
    pub(crate) restriction: Option<Restriction>,
    /// The parts that the starter declares.
    pub(crate) parts: Vec<Part>,
}

/// A slot of the starter, and what may be put in it.
#[derive(Clone, Debug)]
pub(crate) struct SlotChoices {
    pub slot: Placed,
    /// The pieces that fit. There is at least one.
    pub fillings: Vec<Filling>,
}

/// A piece from the palette, turned to fit a slot.
#[derive(Clone, Debug)]
pub(crate) struct Filling {
    /// An index into the palette.
    pub stock: usize,
    pub piece: Piece,
}

/// Why a starter does not suit its puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unsound {
    /// There is a palette, but no slot to fill from it.
    NoSlots,
    /// There is a slot here, but no palette to fill it from.
    StraySlot(Cell),
    /// No entry of the palette fits the slot here.
    NothingFits(Cell),
    /// This entry of the palette names a part that the starter does not declare.
    UnknownPart(PaletteEntry),
}

impl Setup {
    /// Checks a starter against its task, and finds what fits each slot. `parts` are those that the
    /// starter declares, whether or not it places them.
    pub fn new(starter: Arc<Board>, task: &Task, parts: &[Part]) -> Result<Self, Unsound> {
        Self::restricted(starter, task, None, parts)
    }

    /// Does what [`Self::new`] does, for a puzzle that may have a restriction in place of a task.
    pub fn restricted(
        starter: Arc<Board>,
        task: &Task,
        restriction: Option<&Restriction>,
        parts: &[Part],
    ) -> Result<Self, Unsound> {
        let (task, restriction) = (task.clone(), restriction.cloned());
        let mut setup =
            Self { starter, task, slots: Vec::new(), restriction, parts: parts.to_vec() };
        let is_fill_in = matches!(setup.task, Task::Fill(_));
        let is_known = |stock: &&PaletteEntry| {
            PaletteEntry::MARKS.contains(&&*stock.name)
                || parts.iter().any(|it| it.label == stock.name)
        };
        if let Some(stock) = setup.palette().iter().find(|stock| !is_known(stock)) {
            return Err(Unsound::UnknownPart(stock.clone()));
        }
        let mut slots: Vec<&Placed> = setup.starter.slots().collect();
        slots.sort_by_key(|slot| slot.at);
        let open = |slot: &Placed| match setup.fillings(slot, parts) {
            _ if !is_fill_in => Err(Unsound::StraySlot(slot.at)),
            fillings if fillings.is_empty() => Err(Unsound::NothingFits(slot.at)),
            fillings => Ok(SlotChoices { slot: slot.clone(), fillings }),
        };
        setup.slots = slots.into_iter().map(open).collect::<Result<_, _>>()?;
        if setup.slots.is_empty() && is_fill_in {
            return Err(Unsound::NoSlots);
        }
        Ok(setup)
    }

    /// The board that the player is given.
    pub fn starter(&self) -> &Arc<Board> {
        &self.starter
    }

    /// The pieces that slots may be filled with, or that a board may be made of. It is empty for a repair.
    pub fn palette(&self) -> &[PaletteEntry] {
        match (&self.task, &self.restriction) {
            (Task::Fill(palette), _) | (_, Some(Restriction::Pieces(palette))) => palette,
            _ => &[],
        }
    }

    /// Whether pieces may go anywhere on a board of any size, so that only their kinds are restricted.
    pub fn is_free_form(&self) -> bool {
        matches!(self.restriction, Some(Restriction::Pieces(_)))
    }

    /// Whether only wires may change.
    pub fn is_wiring(&self) -> bool {
        self.restriction == Some(Restriction::Wiring)
    }

    /// The corner of each of the starter's slots, in reading order.
    pub fn slots(&self) -> impl Iterator<Item = Cell> + Clone {
        self.slots.iter().map(|choices| choices.slot.at)
    }

    /// The corner of the slot that covers a cell of the starter.
    pub fn slot_at(&self, cell: Cell) -> Option<Cell> {
        let placed = self.starter.size().contains(cell).then(|| self.starter.piece_at(cell))??;
        placed.piece.is_slot().then_some(placed.at)
    }

    /// The board with the next piece in a slot, of those that the palette has left. After the last
    /// the slot is empty again. `None` if the board does not have the slot where the starter does.
    pub fn cycled(&self, board: &Board, slot: Cell) -> Option<Board> {
        let (choices, left) = self.left_for(board, slot)?;
        let present = choices.filled_with(board, &mut Fingerprints::default());
        let next = left.into_iter().find(|&index| Some(index) > present);
        let piece = next.map_or(&choices.slot.piece, |index| &choices.fillings[index].piece);
        Some(board.with_replaced(&[(slot, Some(piece.clone()))]))
    }

    /// The pieces that fit a slot, of those that the palette has left for it.
    pub fn choices(&self, board: &Board, slot: Cell) -> Vec<Piece> {
        let Some((choices, left)) = self.left_for(board, slot) else { return Vec::new() };
        left.into_iter().map(|index| choices.fillings[index].piece.clone()).collect()
    }

    /// A slot, with the indices of those of its fillings that the other slots have not used up.
    fn left_for(&self, board: &Board, slot: Cell) -> Option<(&SlotChoices, Vec<usize>)> {
        let choices = self.slots.iter().find(|choices| choices.slot.at == slot)?;
        let present = (board.size() == self.starter.size()).then(|| board.piece_at(slot))??;
        if present.rect() != choices.slot.rect() {
            return None;
        }
        let mut fingerprints = Fingerprints::default();
        let mut left: Vec<u32> = self.palette().iter().map(|stock| stock.count).collect();
        for other in self.slots.iter().filter(|other| other.slot.at != slot) {
            if let Some(index) = other.filled_with(board, &mut fingerprints) {
                let stock = other.fillings[index].stock;
                left[stock] = left[stock].saturating_sub(1);
            }
        }
        let indices =
            (0..choices.fillings.len()).filter(|&index| left[choices.fillings[index].stock] > 0);
        Some((choices, indices.collect()))
    }

    /// Lists the distinct pieces of the palette that fit a slot.
    fn fillings(&self, slot: &Placed, parts: &[Part]) -> Vec<Filling> {
        let (mut fillings, mut fingerprints) = (Vec::<Filling>::new(), Fingerprints::default());
        for (stock, PaletteEntry { name, .. }) in self.palette().iter().enumerate() {
            for piece in pieces(name, slot, parts) {
                let placed = Placed { at: slot.at, piece };
                let is_new = !fillings
                    .iter()
                    .any(|it| is_alike(&it.piece, &placed.piece, &mut fingerprints));
                if is_new && self.fits(slot, &placed) {
                    fillings.push(Filling { stock, piece: placed.piece });
                }
            }
        }
        fillings
    }

    /// Whether a piece meets every link that the slot does, and nothing else.
    fn fits(&self, slot: &Placed, placed: &Placed) -> bool {
        let suits = |face: Face| match (slot.terminal(face), placed.terminal(face)) {
            (Some(socket), own) => own.is_some_and(|own| own.width == socket.width),
            (None, own) => own.is_none() || self.starter.end_facing(face).is_none(),
        };
        placed.rect() == slot.rect() && border(slot).all(suits)
    }
}

impl SlotChoices {
    /// Which of its fillings a board of the starter's size has there.
    pub(crate) fn filled_with(
        &self,
        board: &Board,
        fingerprints: &mut Fingerprints,
    ) -> Option<usize> {
        let placed = board.piece_at(self.slot.at).filter(|it| it.rect() == self.slot.rect())?;
        self.fillings
            .iter()
            .position(|filling| is_alike(&filling.piece, &placed.piece, fingerprints))
    }
}

/// Lists the faces around a piece.
pub(crate) fn border(placed: &Placed) -> impl Iterator<Item = Face> {
    let rect = placed.rect();
    Side::ALL.into_iter().flat_map(move |side| rect.border(side))
}

/// Every relay of a kind, with those that point east first.
pub(crate) fn relays(kind: RelayKind) -> impl Iterator<Item = Piece> {
    let outs = Side::ALL.map(|side| side.turned(1));
    outs.into_iter().flat_map(move |out| out.flanks().map(|coil| Piece::relay(kind, out, coil)))
}

/// The ways in which an entry of a palette could lie in a slot.
fn pieces(name: &str, slot: &Placed, parts: &[Part]) -> Vec<Piece> {
    let width = |sides: &[Side]| {
        let mut sockets = slot.terminals().filter(|(face, _)| sides.contains(&face.side));
        sockets.next().map_or(Width::Single, |(_, socket)| socket.width)
    };
    match name {
        "&" => relays(RelayKind::DefaultOff).collect(),
        "!" => relays(RelayKind::DefaultOn).collect(),
        "1" => vec![Piece::One],
        "+" => {
            let sides = slot.terminals().map(|(face, _)| face.side).collect();
            vec![Piece::Wire { width: width(&Side::ALL), sides }]
        }
        "x" => {
            let [across, down] = [Side::North, Side::East].map(|side| width(&side.flanks()));
            vec![Piece::Crossing { across, down }]
        }
        label => {
            let named = parts.iter().filter(|part| part.label == label);
            named.map(|part| Piece::Part(Arc::new(part.clone()))).collect()
        }
    }
}

/// Whether two pieces with the same links are the same.
pub(crate) fn is_alike(a: &Piece, b: &Piece, fingerprints: &mut Fingerprints) -> bool {
    let out = |piece: &Piece| piece.orientation().side(Side::East);
    match (a, b) {
        (Piece::Relay { kind, .. }, Piece::Relay { kind: other, .. }) => {
            kind == other && out(a) == out(b)
        }
        (Piece::Part(a), Piece::Part(b)) => {
            a.orientation == b.orientation && fingerprints.of(&a.board) == fingerprints.of(&b.board)
        }
        _ => std::mem::discriminant(a) == std::mem::discriminant(b),
    }
}
