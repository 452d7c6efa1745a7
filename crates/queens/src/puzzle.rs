//! The puzzle as it is posed: a size, and the queens that are already placed.

use crate::board::{Square, first_attack};

/// The largest board.
pub const MAX_SIZE: usize = 10_000;

/// Why a puzzle cannot be posed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum QueensError {
    /// The size is zero.
    #[error("the board's size must be at least 1")]
    TooSmall,
    /// The size is above [`MAX_SIZE`].
    #[error("the board's size must be at most {MAX_SIZE}")]
    TooLarge,
    /// A queen was placed outside the board.
    #[error("the queen at {square} is off the {size}×{size} board")]
    OffBoard {
        /// Where it was placed.
        square: Square,
        /// The board's size.
        size: usize,
    },
}

/// An n-queens puzzle, perhaps with some queens placed.
///
/// ```
/// use whittle_queens::{Queens, Square};
///
/// let (a, b) = (Square::new(0, 0), Square::new(3, 3));
/// let puzzle = Queens::new(8)?.place(a)?.place(b)?;
/// assert_eq!(puzzle.attack(), Some((a, b)));
/// # Ok::<(), whittle_queens::QueensError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Queens {
    pub(crate) size: usize,
    /// Sorted and distinct.
    pub(crate) placed: Vec<Square>,
    pub(crate) symmetry: bool,
}

impl Queens {
    /// An empty board of this size.
    pub fn new(size: usize) -> Result<Self, QueensError> {
        match size {
            0 => Err(QueensError::TooSmall),
            1..=MAX_SIZE => Ok(Self {
                size,
                placed: Vec::new(),
                symmetry: true,
            }),
            _ => Err(QueensError::TooLarge),
        }
    }

    /// Places a queen. Queens that attack each other leave no solution.
    pub fn place(mut self, square: Square) -> Result<Self, QueensError> {
        let size = self.size;
        if square.row >= size || square.column >= size {
            return Err(QueensError::OffBoard { square, size });
        }
        if let Err(index) = self.placed.binary_search(&square) {
            self.placed.insert(index, square);
        }
        Ok(self)
    }

    /// Whether counting an empty board uses its rotations and reflections, as
    /// it does by default. The count is the same either way.
    pub fn symmetry(mut self, symmetry: bool) -> Self {
        self.symmetry = symmetry;
        self
    }

    /// The number of rows, of columns and of queens.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The placed queens, from the top row down.
    pub fn placed(&self) -> &[Square] {
        &self.placed
    }

    /// Two placed queens that attack each other, if any do.
    pub fn attack(&self) -> Option<(Square, Square)> {
        first_attack(&self.placed)
    }
}
