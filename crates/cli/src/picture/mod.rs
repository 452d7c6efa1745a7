//! Puzzles as SVG documents, unsolved or solved, sized to fit a sheet of paper.

mod canvas;
mod grids;
mod nonogram;
mod queens;
mod sudoku;
#[cfg(test)]
mod tests;

pub(crate) use grids::{hitori, kakuro, slitherlink, star_battle};
pub(crate) use nonogram::nonogram;
pub(crate) use queens::queens;
pub(crate) use sudoku::sudoku;
