//! The `whittle queens` command: counting, and one solution on large boards.

use std::collections::HashSet;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::Shared;
use crate::measure::{Sample, answered, interleave, race};
use crate::peers;
use crate::table::{Table, Target};

/// The plain model: three all-different constraints and no symmetry.
pub fn plain_count(shared: &Shared) -> Result<Command> {
    shared.whittle("queens count 13 --no-symmetry", 1)
}

pub fn symmetric_count(shared: &Shared) -> Result<Command> {
    shared.whittle("queens count 15", 1)
}

pub fn count(shared: &Shared) -> Result<()> {
    let bitmask = |n| shared.this(["peer", "bitmask", n]);
    let contenders = [
        plain_count(shared)?,
        peers::gecode("queens", "13")?,
        bitmask("13")?,
    ];
    let table = Table::start();
    let [ours, gecode, recursion] = race(shared.repeats, contenders)?;
    let work = "count 13 queens, plain model";
    table.row(work, &ours, "Gecode", &gecode, Target::Ratio(25.0));
    table.row(work, &ours, "bitmask recursion", &recursion, Target::None);

    let [ours, recursion] = race(shared.repeats, [symmetric_count(shared)?, bitmask("15")?])?;
    let peer = "bitmask recursion, no symmetry";
    table.row(
        "`queens count 15`",
        &ours,
        peer,
        &recursion,
        Target::Ratio(2.0),
    );
    Ok(())
}

pub fn solve(shared: &Shared, step: usize) -> Result<()> {
    let table = Table::start();
    let mut slowest = (0, Sample::default());
    for n in (4..=1000).rev().step_by(step) {
        let mut sample = solved(shared, n)?;
        if sample.seconds > slowest.1.seconds && sample.seconds > 1.0 {
            // A slow run may be the machine's fault.
            [sample] = interleave(shared.repeats, [&mut || solved(shared, n)])?;
        }
        if sample.seconds > slowest.1.seconds {
            slowest = (n, sample);
        }
    }
    let (n, sample) = slowest;
    let work = format!("`queens solve N`, 4 to 1,000 in steps of {step}: the slowest, {n}");
    table.alone(&work, &sample, Target::Seconds(2.0));
    let sample = solved(shared, 5000)?;
    for target in [Target::Seconds(30.0), Target::Megabytes(2000.0)] {
        table.alone("`queens solve 5000`", &sample, target);
    }
    Ok(())
}

/// One run, whose board is checked here.
fn solved(shared: &Shared, n: i64) -> Result<Sample> {
    let arguments = format!("queens solve {n} --format line --time-limit 60s");
    let run = answered(&mut shared.whittle(&arguments, 1)?)?;
    let columns = run.stdout.split_whitespace().map(str::parse);
    let columns: Vec<i64> = columns.collect::<Result<_, _>>()?;
    let apart = |slope: i64| {
        let lines = columns
            .iter()
            .zip(0..)
            .map(|(column, row)| column + slope * row);
        lines.collect::<HashSet<_>>().len() == columns.len()
    };
    ensure!(
        columns.len() as i64 == n
            && columns.iter().all(|column| (1..=n).contains(column))
            && [-1, 0, 1].into_iter().all(apart),
        "the board for {n} queens is wrong"
    );
    Ok(run.sample())
}
