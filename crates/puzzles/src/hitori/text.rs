//! Hitoris as text.

use std::fmt;

use super::Hitori;
use crate::text::number;
use crate::text::plain::{Plain, readers, write_rows};
use crate::{Board, Cell};

readers!(Hitori);

impl Plain for Hitori {
    type Cell = u16;

    const CELLS: &str = "a number from 0 to 999";
    const COMPACT: bool = true;

    fn cell(text: &str) -> Option<u16> {
        number(text)
            .filter(|&number| number <= 999)
            .map(|number| number as u16)
    }

    fn assemble(_: &[usize], cells: Board<u16>) -> Result<Self, (Cell, String)> {
        Ok(Self::new(cells))
    }
}

/// The form that [`read`] reads.
impl fmt::Display for Hitori {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} {}", self.numbers.height(), self.numbers.width())?;
        write_rows(f, &self.numbers.map(u16::to_string))
    }
}
