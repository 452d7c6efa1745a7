//! Slitherlinks as text.

use std::fmt;

use whittle_core::Grid;

use super::Slitherlink;
use crate::cells::Cell;
use crate::text::number;
use crate::text::plain::{Plain, align, is_blank, readers};
use crate::text::walls::walls;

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

    fn assemble(_: &[usize], cells: Grid<Option<u8>>) -> Result<Self, (Cell, String)> {
        Ok(Self::new(cells))
    }
}

/// The form that [`read`] reads.
impl fmt::Display for Slitherlink {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} {}", self.clues.height(), self.clues.width())?;
        f.write_str(&align(
            &self
                .clues
                .map(|clue| clue.map_or("-".into(), |sides| sides.to_string())),
        ))
    }
}

impl Slitherlink {
    /// The numbers with a solution's loop around them, for people.
    pub fn show(&self, inside: &Grid<bool>) -> String {
        let marks = self.clues.map(|clue| {
            clue.and_then(|sides| char::from_digit(sides.into(), 10))
                .unwrap_or(' ')
        });
        walls(&marks, |row, column| inside.get(row, column) == Some(&true))
    }
}
