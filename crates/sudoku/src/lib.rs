//! Sudoku, its variants and its file formats, as a Whittle model.
