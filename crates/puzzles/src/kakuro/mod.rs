//! Kakuro: fill the white squares with digits from 1 to 9. The digits of a run, across or down,
//! all differ, and add up to the number at its head.

mod text;

pub use text::read;

use crate::{Board, Cell};

/// One square of a kakuro.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Square {
    /// A square that takes a digit, which may be given.
    White(Option<u8>),
    /// A square that takes none.
    Black {
        /// The sum of the run below.
        down: Option<u8>,
        /// The sum of the run to the right.
        across: Option<u8>,
    },
}

impl Square {
    const PLAIN_BLACK: Self = Self::Black {
        down: None,
        across: None,
    };
}

/// A kakuro. Its solution has the digit of each white square.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kakuro {
    squares: Board<Square>,
}

impl Kakuro {
    /// The puzzle with these squares. The digits of a run that has no sum only have to differ.
    pub fn new(squares: Board<Square>) -> Self {
        Self { squares }
    }

    /// The squares.
    pub fn squares(&self) -> &Board<Square> {
        &self.squares
    }

    fn is_white(&self, cell: Cell) -> bool {
        matches!(self.squares.get(cell), Some(Square::White(_)))
    }
}
