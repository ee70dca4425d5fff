//! A value for every cell.

use std::ops::{Index, IndexMut};

use crate::{Cell, Size};

/// A two-dimensional array, indexed by [`Cell`]. Indexing outside it panics.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<T> {
    /// The width and height.
    size: Size,
    /// The values, in reading order.
    values: Vec<T>,
}

impl<T> Grid<T> {
    /// Fills a grid by calling `value` for each cell in reading order.
    pub fn from_fn(size: Size, value: impl FnMut(Cell) -> T) -> Self {
        let mut values = Vec::with_capacity(size.area() as usize);
        values.extend(size.cells().map(value));
        Self { size, values }
    }

    /// The width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The index of a cell's value.
    fn offset(&self, cell: Cell) -> usize {
        assert!(self.size.contains(cell), "cell {cell} is outside a {} grid", self.size);
        cell.y as usize * self.size.width as usize + cell.x as usize
    }
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.values[self.offset(cell)]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        let offset = self.offset(cell);
        &mut self.values[offset]
    }
}
