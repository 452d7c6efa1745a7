//! Sudokus as JSON.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| whittle_fuzz::read_sudokus("[\n", data));
