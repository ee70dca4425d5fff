//! Moving about a board: the path into its parts, and the pointer.

use relayc_board::{Cell, Side};
use relayc_sim::NetMap;

use super::{ActionError, Probe};
use crate::Compiled;

/// Where the user is looking. It refers to no one board, so it can be kept across an edit.
#[derive(Clone, Debug, Default)]
pub struct Bookmark {
    /// A cell of each part that has been opened, outermost first.
    path: Vec<Cell>,
    pointer: Option<Probe>,
}

/// The board or the part that is in view, and a pointer on it.
#[derive(Clone)]
pub struct Navigator {
    outermost: NetMap,
    /// The nets of the board at the end of the path.
    map: NetMap,
    at: Bookmark,
}

impl Navigator {
    /// Opens a board at a bookmark. A path or a pointer that does not fit the board is dropped.
    pub fn new(outermost: NetMap, Bookmark { path, pointer }: Bookmark) -> Self {
        let (map, path) = match open(&outermost, &path) {
            Some(map) => (map, path),
            None => (outermost.clone(), Vec::new()),
        };
        let pointer = pointer.filter(|pointer| pointer.face(&map).is_some());
        Self { outermost, map, at: Bookmark { path, pointer } }
    }

    /// The path and the pointer, with which to open the next version of the board.
    pub fn bookmark(&self) -> Bookmark {
        self.at.clone()
    }

    /// The nets of the board that is in view.
    pub fn map(&self) -> &NetMap {
        &self.map
    }

    /// The nets of the part at the end of a path, if the path still leads to one.
    pub fn map_at(&self, path: &[Cell]) -> Option<NetMap> {
        open(&self.outermost, path)
    }

    /// A cell of each part that has been opened, outermost first.
    pub fn path(&self) -> &[Cell] {
        &self.at.path
    }

    /// What is pointed at.
    pub fn pointer(&self) -> Option<&Probe> {
        self.at.pointer.as_ref()
    }

    /// Points at something, or with `None` puts the pointer away.
    pub fn set_pointer(&mut self, pointer: Option<Probe>) {
        self.at.pointer = pointer;
    }

    /// The cell that is pointed at.
    pub fn pointed_cell(&self) -> Option<Cell> {
        Some(self.pointer()?.face(&self.map)?.cell)
    }

    /// Points at a cell.
    pub fn point_at(&mut self, cell: Cell) {
        self.at.pointer = Some(Probe::at(&self.map, cell));
    }

    /// Moves the pointer, as far as the edge. With no pointer, it points at the first cell.
    pub fn move_pointer(&mut self, side: Side, cells: usize) {
        let size = self.map.board().size();
        let next = |cell: &Cell| Some(size.facing(cell.face(side))?.cell);
        let way = std::iter::successors(self.pointed_cell(), next);
        self.point_at(way.take(cells.saturating_add(1)).last().unwrap_or_default());
    }

    /// Points at the next terminal of the same cell, clockwise.
    pub fn next_terminal(&mut self) {
        if self.pointed_cell().is_some() {
            self.at.pointer = self.pointer().map(|pointer| pointer.next_terminal(&self.map));
        }
    }

    /// The view inside the part that is pointed at, or `None` if the pointer is not on a part.
    pub fn entered(&self) -> Option<Self> {
        let cell = self.pointed_cell().filter(|&it| self.map.board().part_under(it).is_some())?;
        let path = [self.path(), &[cell]].concat();
        Some(Self::new(self.outermost.clone(), Bookmark { path, pointer: None }))
    }

    /// The view of the enclosing board, pointing at this part. `None` on the outermost board.
    pub fn parent(&self) -> Option<Self> {
        let (&cell, path) = self.path().split_last()?;
        let bookmark = Bookmark { path: path.to_vec(), pointer: None };
        let mut parent = Self::new(self.outermost.clone(), bookmark);
        parent.point_at(cell);
        Some(parent)
    }

    /// The corner of the fill-in slot that is pointed at, whether or not it is filled.
    pub fn pointed_slot(&self, compiled: &Compiled) -> Option<Cell> {
        let cell = self.pointed_cell().filter(|_| self.path().is_empty())?;
        compiled.setup.as_ref()?.slot_at(cell)
    }

    /// The corner of the slot after the one that is pointed at, or else of the first.
    pub fn next_slot(&self, compiled: &Compiled) -> Result<Cell, ActionError> {
        let mut slots = compiled.setup.iter().flat_map(|setup| setup.slots());
        let (first, pointed) = (slots.clone().next(), self.pointed_slot(compiled));
        let next = slots.find(|&slot| Some(slot) > pointed).or(first);
        next.filter(|_| self.path().is_empty()).ok_or(ActionError::NoSlots)
    }
}

/// Follows a path into parts, and returns the nets of the last.
fn open(outermost: &NetMap, path: &[Cell]) -> Option<NetMap> {
    path.iter().try_fold(outermost.clone(), |map, &cell| {
        map.board().size().contains(cell).then(|| map.inside(cell)).flatten()
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::samples;

    fn navigator(bookmark: Bookmark) -> Navigator {
        Navigator::new(samples::inverter().net_map().unwrap(), bookmark)
    }

    #[test]
    fn the_pointer_appears_and_then_stops_at_the_edge() {
        let mut navigator = navigator(Bookmark::default());
        navigator.move_pointer(Side::East, 8);
        assert_eq!(navigator.pointed_cell(), Some(Cell::new(0, 0)));
        navigator.move_pointer(Side::East, usize::MAX);
        assert_eq!(navigator.pointed_cell(), Some(Cell::new(1, 0)));
        assert!(navigator.entered().is_none() && navigator.parent().is_none());
        navigator.point_at(Cell::new(9, 9));
        navigator.next_terminal();
        assert_eq!(navigator.pointed_cell(), None);
    }

    #[test]
    fn what_an_edit_removed_is_dropped_from_a_bookmark() {
        let at = |pin: &str| {
            navigator(Bookmark {
                path: vec![Cell::new(7, 7)],
                pointer: Some(Probe::Pin(pin.into())),
            })
        };
        assert!(at("a").path().is_empty());
        assert_eq!(at("a").pointed_cell(), Some(Cell::new(1, 0)));
        assert_eq!(at("gone").pointer(), None);
    }
}
