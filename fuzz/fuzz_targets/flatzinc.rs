//! FlatZinc in both forms: reading, translating, and a few steps of search.

#![no_main]

use std::io::sink;
use std::time::Duration;

use whittle_flatzinc::{FlatZinc, Settings};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut settings = Settings::default();
    settings.all_solutions = true;
    settings.options.node_limit = Some(50);
    settings.options.time_limit = Some(Duration::from_millis(20));
    let solve = |model: FlatZinc| model.solve(&settings, sink(), sink());
    if let Err(error) = FlatZinc::read(data).and_then(solve) {
        assert!(!error.to_string().contains(char::is_control), "{error:?}");
    }
});
