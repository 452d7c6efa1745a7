//! Puzzles as SVG documents, unsolved or solved, sized to fit a sheet of paper.

mod canvas;
mod queens;

pub(crate) use queens::queens;
