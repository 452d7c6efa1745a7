//! A rectangle of cells.

use std::fmt;
use std::ops::{Index, IndexMut};

/// A place on a board, counted from 0. It prints counted from 1, as `r2c5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The row, from the top.
    pub row: usize,
    /// The column, from the left.
    pub column: usize,
}

impl Cell {
    /// The cell in this row and column.
    pub fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row + 1, self.column + 1)
    }
}

/// A value for each cell of a rectangle: a puzzle's clues, its variables or its solution.
///
/// ```
/// use whittle_puzzles::{Board, Cell};
///
/// let board = Board::from_fn(2, 3, |cell| cell.row * 10 + cell.column);
/// assert_eq!(board[Cell::new(1, 2)], 12);
/// assert_eq!(board.row(0), [0, 1, 2]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board<T> {
    height: usize,
    width: usize,
    values: Vec<T>,
}

impl<T> Board<T> {
    /// A board filled row by row.
    pub fn from_fn(height: usize, width: usize, value: impl FnMut(Cell) -> T) -> Self {
        Self {
            height,
            width,
            values: cells(height, width).map(value).collect(),
        }
    }

    pub(crate) fn from_values(height: usize, width: usize, values: Vec<T>) -> Self {
        assert_eq!(values.len(), height * width);
        Self {
            height,
            width,
            values,
        }
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The value at `cell`, if the board has that cell.
    pub fn get(&self, cell: Cell) -> Option<&T> {
        (cell.row < self.height && cell.column < self.width).then(|| &self[cell])
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<T> {
        cells(self.height, self.width)
    }

    /// Every value, row by row.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// Every cell with its value, row by row.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, &T)> {
        self.cells().zip(&self.values)
    }

    /// The values of one row.
    pub fn row(&self, row: usize) -> &[T] {
        &self.values[row * self.width..][..self.width]
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        (0..self.height).map(|row| self.row(row))
    }

    /// The values of one column.
    pub fn column(&self, column: usize) -> impl Iterator<Item = &T> {
        (0..self.height).map(move |row| &self[Cell::new(row, column)])
    }

    /// The cells that share a side with `cell`.
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<T> {
        let (Cell { row, column }, height, width) = (cell, self.height, self.width);
        [
            Cell::new(row.wrapping_sub(1), column),
            Cell::new(row, column.wrapping_sub(1)),
            Cell::new(row, column + 1),
            Cell::new(row + 1, column),
        ]
        .into_iter()
        .filter(move |cell| cell.row < height && cell.column < width)
    }

    /// A board of the same shape.
    pub fn map<U>(&self, value: impl FnMut(&T) -> U) -> Board<U> {
        Board::from_values(
            self.height,
            self.width,
            self.values.iter().map(value).collect(),
        )
    }

    fn position(&self, cell: Cell) -> usize {
        assert!(cell.column < self.width, "{cell} is off the board");
        cell.row * self.width + cell.column
    }
}

fn cells(height: usize, width: usize) -> impl Iterator<Item = Cell> {
    (0..height).flat_map(move |row| (0..width).map(move |column| Cell::new(row, column)))
}

impl<T> Index<Cell> for Board<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.values[self.position(cell)]
    }
}

impl<T> IndexMut<Cell> for Board<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        let position = self.position(cell);
        &mut self.values[position]
    }
}
