//! The back end from FlatZinc in to MiniZinc's protocol out.

mod brute_force;
mod definitions;
mod protocol;
mod random;
mod refusals;

use whittle_flatzinc::{Error, FlatZinc, Settings};

/// What the solver prints, and what it logs.
fn try_solve(source: &str, settings: &Settings) -> Result<(String, String), Error> {
    let (mut out, mut log) = (Vec::new(), Vec::new());
    source
        .parse::<FlatZinc>()?
        .solve(settings, &mut out, &mut log)?;
    Ok((
        String::from_utf8(out).unwrap(),
        String::from_utf8(log).unwrap(),
    ))
}

fn solve(source: &str, settings: &Settings) -> String {
    try_solve(source, settings)
        .unwrap_or_else(|error| panic!("{error}\n{source}"))
        .0
}

fn with(change: impl FnOnce(&mut Settings)) -> Settings {
    let mut settings = Settings::default();
    change(&mut settings);
    settings
}
