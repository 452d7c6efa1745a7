//! Sudokus in the versioned text form.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| whittle_fuzz::read_sudokus("whittle-sudoku 1\n", data));
