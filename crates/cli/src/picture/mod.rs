//! Puzzles as SVG documents, unsolved or solved, sized to fit a sheet of paper.

mod canvas;
mod queens;
mod sudoku;

pub(crate) use queens::queens;
pub(crate) use sudoku::sudoku;
