//! Squares and finished boards.

use std::fmt;

/// A square of the board. It is displayed counting from 1, as `r1c3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// From 0, at the top.
    pub row: usize,
    /// From 0, at the left.
    pub column: usize,
}

impl Square {
    /// The square in this row and column, both from 0.
    pub fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }

    /// Whether queens on two different squares attack each other.
    pub(crate) fn attacks(self, other: Self) -> bool {
        let rows = self.row.abs_diff(other.row);
        let columns = self.column.abs_diff(other.column);
        rows == 0 || columns == 0 || rows == columns
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "r{}c{}", self.row as u128 + 1, self.column as u128 + 1)
    }
}

/// The first two of these distinct squares that attack each other.
pub(crate) fn first_attack(squares: &[Square]) -> Option<(Square, Square)> {
    squares.iter().enumerate().find_map(|(index, &later)| {
        let earlier = squares[..index].iter().find(|other| other.attacks(later))?;
        Some((*earlier, later))
    })
}

/// A solution: a queen in every row. It is displayed as its [`rows`](Self::rows).
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board {
    pub(crate) columns: Vec<usize>,
}

impl Board {
    /// The column of each row's queen, from 0.
    pub fn columns(&self) -> &[usize] {
        &self.columns
    }

    /// The queens' squares, from the top row down.
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        let columns = self.columns.iter().enumerate();
        columns.map(|(row, &column)| Square::new(row, column))
    }

    /// Each row in LeetCode's form, such as `.Q..`.
    pub fn rows(&self) -> impl Iterator<Item = String> {
        self.columns.iter().map(|&column| {
            let mut row = ".".repeat(self.columns.len());
            row.replace_range(column..=column, "Q");
            row
        })
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.rows().try_for_each(|row| writeln!(f, "{row}"))
    }
}
