//! Star battles as text.

use std::fmt;

use super::StarBattle;
use crate::text::number;
use crate::text::plain::{Plain, is_blank, readers, write_rows};
use crate::{Board, Cell};

readers!(StarBattle);

impl Plain for StarBattle {
    type Cell = Option<String>;

    const HEADER: &[&str] = &["rows", "columns", "stars"];
    const CELLS: &str = "a region's label (up to three letters or digits) or \"#\"";

    fn cell(text: &str) -> Option<Option<String>> {
        if matches!(text, "#" | "@") || is_blank(text) {
            return Some(None);
        }
        let is_label = text.len() <= 3 && text.bytes().all(|byte| byte.is_ascii_alphanumeric());
        // 07 and 7 are one region.
        is_label.then(|| Some(number(text).map_or_else(|| text.to_owned(), |n| n.to_string())))
    }

    fn assemble(header: &[usize], cells: Board<Option<String>>) -> Result<Self, (Cell, String)> {
        Ok(Self::new(header[2], cells))
    }
}

/// The form that [`read`] reads.
impl fmt::Display for StarBattle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "{} {} {}",
            self.regions.height(),
            self.regions.width(),
            self.stars
        )?;
        write_rows(
            f,
            &self
                .regions
                .map(|label| label.as_deref().unwrap_or("#").to_owned()),
        )
    }
}
