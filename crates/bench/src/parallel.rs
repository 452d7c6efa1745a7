//! What threads gain, and what shards cost.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::measure::{Sample, answered, race};
use crate::table::{Table, Target};
use crate::{Shared, sudokus};

pub fn threads(shared: &Shared, sets: &Path) -> Result<()> {
    // One copy of the set takes too little time to show more than start-up.
    const COPIES: usize = 10;
    let mut batch = tempfile::NamedTempFile::new()?;
    batch.write_all(
        sudokus::read(&sets.join(sudokus::HARDEST))?
            .repeat(COPIES)
            .as_bytes(),
    )?;

    let table = Table::start();
    let compare = |work: &str, command: &dyn Fn(usize) -> Result<_>| -> Result<()> {
        let [two, one] = race(shared.repeats, [command(2)?, command(1)?])?;
        let work = format!("{work}, two threads");
        table.row(&work, &two, "one thread", &one, Target::Ratio(1.8));
        Ok(())
    };
    compare("`queens count 16`", &|threads| {
        shared.whittle("queens count 16", threads)
    })?;
    compare(
        &format!("`sudoku check` {COPIES} × {}", sudokus::HARDEST),
        &|threads| sudokus::command(shared, "check", batch.path(), threads),
    )
}

/// Runs each shard once, one after the other, and then the whole count.
pub fn shards(shared: &Shared, queens: u32, shards: u32) -> Result<()> {
    let count = format!("queens count {queens}");
    let mut results = tempfile::NamedTempFile::new()?;
    let (mut together, mut slowest) = (Sample::default(), Sample::default());
    for shard in 1..=shards {
        let run = answered(&mut shared.whittle(&format!("{count} --shard {shard}/{shards}"), 1)?)?;
        results.write_all(run.stdout.as_bytes())?;
        let sample = run.sample();
        together.seconds += sample.seconds;
        *together.nodes.get_or_insert(0) += sample.nodes.unwrap_or(0);
        if sample.seconds > slowest.seconds {
            slowest = sample;
        }
    }
    let merged = answered(shared.program("whittle")?.arg("merge").arg(results.path()))?.sample();
    let whole = answered(&mut shared.whittle(&count, 1)?)?.sample();
    ensure!(
        merged.answer == whole.answer,
        "the shards add up to {}, but the count is {}",
        merged.answer,
        whole.answer
    );
    let mean = Sample {
        seconds: together.seconds / f64::from(shards),
        nodes: together.nodes.map(|nodes| nodes / u64::from(shards)),
        ..Sample::default()
    };
    let table = Table::start();
    let work = format!("`{count}` ({}), {shards} shards", whole.answer);
    table.row(
        &format!("{work}: the slowest"),
        &slowest,
        "the mean",
        &mean,
        Target::Cost(1.3),
    );
    table.row(
        &format!("{work}: together"),
        &together,
        "unsharded",
        &whole,
        Target::Cost(1.1),
    );
    Ok(())
}
