//! The rules of nonograms.

use std::iter::repeat_n;

use whittle_core::prelude::*;

use super::{Nonogram, spell};
use crate::cells::answer_grid;

impl Problem for Nonogram {
    type Vars = Grid<Bool>;
    type Solution = Grid<bool>;

    fn build(&self, model: &mut Model) -> Grid<Bool> {
        let filled = answer_grid(
            model,
            self.rows.len(),
            self.columns.len(),
            ["empty", "filled"],
        );
        for (number, (cells, blocks)) in (1..).zip(filled.rows().zip(&self.rows)) {
            model.clue(
                format!("row {number} ({})", spell(blocks, " ")),
                shows(&cells, blocks),
            );
        }
        for (number, (cells, blocks)) in (1..).zip(filled.columns().zip(&self.columns)) {
            model.clue(
                format!("column {number} ({})", spell(blocks, " ")),
                shows(&cells, blocks),
            );
        }
        filled
    }

    fn read(&self, filled: &Grid<Bool>, solution: &Solution) -> Grid<bool> {
        solution.value(filled)
    }
}

/// The cells show the blocks. A state is a place in the tightest layout, and gaps may stretch.
fn shows(cells: &[Bool], blocks: &[usize]) -> Cond {
    let layout = blocks
        .iter()
        .flat_map(|&length| repeat_n(1, length).chain([0]));
    let layout: Vec<i64> = [0]
        .into_iter()
        .chain(layout)
        .take(cells.len() + 3)
        .collect();
    if layout.len() > cells.len() + 2 {
        return Cond::FALSE;
    }
    let last = layout.len() - 1;
    let advance = (0..last).map(|state| (state, layout[state + 1], state + 1));
    let stretch = (0..=last)
        .filter(|&state| layout[state] == 0)
        .map(|state| (state, 0, state));
    regular(
        cells,
        &Automaton::new(0, advance.chain(stretch), [last.saturating_sub(1), last]),
    )
}
