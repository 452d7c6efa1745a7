//! Slitherlinks as text.

use std::fmt;

use super::Slitherlink;
use crate::text::number;
use crate::text::plain::{Plain, is_blank, readers, write_rows};
use crate::{Board, Cell};

readers!(Slitherlink);

impl Plain for Slitherlink {
    type Cell = Option<u8>;

    const CELLS: &str = "a number from 0 to 4 or \"-\"";
    const COMPACT: bool = true;

    fn cell(text: &str) -> Option<Option<u8>> {
        match number(text) {
            Some(sides @ 0..=4) => Some(Some(sides as u8)),
            _ => is_blank(text).then_some(None),
        }
    }

    fn assemble(_: &[usize], cells: Board<Option<u8>>) -> Result<Self, (Cell, String)> {
        Ok(Self::new(cells))
    }
}

/// The form that [`read`] reads.
impl fmt::Display for Slitherlink {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} {}", self.clues.height(), self.clues.width())?;
        write_rows(
            f,
            &self
                .clues
                .map(|clue| clue.map_or("-".into(), |sides| sides.to_string())),
        )
    }
}
