//! The kakuro reader.

#![no_main]

use std::io::BufRead;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    whittle_fuzz::check_entries(whittle_puzzles::kakuro::read(data.lines()));
});
