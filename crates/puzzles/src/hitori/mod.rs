//! Hitori: shade cells so that no number shows twice in a row or a column. Shaded cells share no
//! side, and the others are connected.

mod text;

pub use text::read;

use crate::Board;

/// A hitori. Its solution says of each cell whether it is shaded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hitori {
    numbers: Board<u16>,
}

impl Hitori {
    /// The puzzle with these numbers.
    pub fn new(numbers: Board<u16>) -> Self {
        Self { numbers }
    }

    /// The number in each cell.
    pub fn numbers(&self) -> &Board<u16> {
        &self.numbers
    }
}
