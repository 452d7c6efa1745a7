//! Sudoku, its variants and its file formats, as a Whittle model.

mod builder;
mod cell;
mod clash;
mod error;
mod grid;
mod houses;
mod print;
mod read;
mod shape;
mod sudoku;
mod symbols;
mod variant;

pub use builder::Builder;
pub use cell::Cell;
pub use clash::Clash;
pub use error::SudokuError;
pub use grid::Grid;
pub use read::{MAX_NESTING, MAX_RECORD_BYTES, ReadError, ReadOptions, Reader};
pub use shape::{BoxShape, MAX_SIZE, MIN_SIZE};
pub use sudoku::Sudoku;
pub use symbols::Symbols;
pub use variant::{MAX_VARIANTS, Variant};
