//! The sizes of grids and the shapes of their boxes.

use std::fmt;
use std::str::FromStr;

use crate::{Cell, SudokuError};

/// The side of the smallest grid.
pub const MIN_SIZE: usize = 4;

/// The side of the largest grid.
pub const MAX_SIZE: usize = 64;

pub(crate) fn check_size(size: usize) -> Result<(), SudokuError> {
    if (MIN_SIZE..=MAX_SIZE).contains(&size) {
        Ok(())
    } else {
        Err(SudokuError::Size(size))
    }
}

/// The rows and columns of a box. Their product is the size of the grid.
///
/// ```
/// use whittle_sudoku::BoxShape;
///
/// assert_eq!(BoxShape::usual(12), BoxShape::new(3, 4));
/// assert_eq!("2x6".parse::<BoxShape>()?.size(), 12);
/// # Ok::<(), whittle_sudoku::SudokuError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BoxShape {
    rows: u8,
    columns: u8,
}

impl BoxShape {
    pub(crate) const CLASSIC: Self = Self {
        rows: 3,
        columns: 3,
    };

    /// Boxes of at least 2 rows and 2 columns, and at most [`MAX_SIZE`] cells.
    pub fn new(rows: usize, columns: usize) -> Result<Self, SudokuError> {
        if rows < 2 || columns < 2 {
            let expected = "a box shape: a box has at least 2 rows and 2 columns";
            return Err(SudokuError::syntax(&format!("{rows}x{columns}"), expected));
        }
        check_size(rows.saturating_mul(columns))?;
        Ok(Self {
            rows: rows as u8,
            columns: columns as u8,
        })
    }

    /// The shape nearest to a square, lying on its long side.
    pub fn usual(size: usize) -> Result<Self, SudokuError> {
        check_size(size)?;
        let lying = Self::all(size).filter(|shape| shape.rows <= shape.columns);
        lying.last().ok_or(SudokuError::NoBoxes(size))
    }

    /// Every shape for a size, by rising number of rows.
    pub(crate) fn all(size: usize) -> impl Iterator<Item = Self> {
        let heights = (2..=size / 2).filter(move |&rows| size.is_multiple_of(rows));
        heights.filter_map(move |rows| Self::new(rows, size / rows).ok())
    }

    /// The height of a box.
    pub fn rows(self) -> usize {
        self.rows.into()
    }

    /// The width of a box.
    pub fn columns(self) -> usize {
        self.columns.into()
    }

    /// The side of the grid.
    pub fn size(self) -> usize {
        self.rows() * self.columns()
    }

    /// The number of a cell's box, from 0 in reading order.
    pub(crate) fn box_of(self, cell: Cell) -> usize {
        cell.row / self.rows() * self.rows() + cell.column / self.columns()
    }
}

impl fmt::Display for BoxShape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

impl FromStr for BoxShape {
    type Err = SudokuError;

    fn from_str(text: &str) -> Result<Self, SudokuError> {
        let sides = text.split_once(['x', 'X', '×']);
        match sides.map(|(rows, columns)| (rows.trim().parse(), columns.trim().parse())) {
            Some((Ok(rows), Ok(columns))) => Self::new(rows, columns),
            _ => Err(SudokuError::syntax(
                text,
                "a box's rows and columns, such as 2x3",
            )),
        }
    }
}
