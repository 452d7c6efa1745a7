//! End-to-end tests of the programs. `whittle-cli` builds this as its test
//! `command`, because only that package is told where its programs are.

mod fzn_whittle;
mod minizinc;
mod queens;
mod grid_puzzles;
mod run;
mod shards;
mod usage;
mod sudoku;
