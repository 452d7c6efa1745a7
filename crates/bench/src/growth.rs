//! How costs grow: with the size of a model, and with the length of a search.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use whittle_core::{Model, Optimum, Options, Search, all_different};

use crate::measure::{Sample, interleave, timed};
use crate::table::{Table, Target};
use crate::{Shared, models};

pub fn building(shared: &Shared) -> Result<()> {
    let [small, large] = interleave(
        shared.repeats,
        [&mut || build(100_000), &mut || build(1_000_000)],
    )?;
    let table = Table::start();
    table.alone(
        "build and compile 100,000 variables and constraints",
        &small,
        Target::Seconds(1.0),
    );
    let linear = Sample {
        seconds: 10.0 * small.seconds,
        ..small
    };
    table.row(
        "the same with 1,000,000",
        &large,
        "ten times the above",
        &linear,
        Target::None,
    );
    Ok(())
}

fn build(size: usize) -> Result<Sample> {
    timed(|| {
        let mut model = Model::new();
        let x = model.vars(size, 0..10);
        for i in 0..size {
            let (a, b, c) = (x[i], x[(i + 1) % size], x[(i + 7) % size]);
            match i % 4 {
                0 => model.require(a.ne(b + 1)),
                1 => model.require((a + 2 * b).le(c + 12)),
                2 => model.require(a.lt(5) | b.gt(c)),
                _ => model.require(all_different([a, b, c])),
            }
        }
        model.compile()?;
        Ok((String::new(), None))
    })
}

/// Reports the peak memory so far, ten times during a search that cannot finish.
pub fn memory(seconds: u64, search: Search) -> Result<()> {
    const MARKS: usize = 16;
    let limit = Duration::from_secs(seconds);
    let options = Options::default().search(search).time_limit(limit);
    let mut solver = models::golomb(MARKS).compile_with(options)?;
    let table = Table::start();
    let searching = std::thread::spawn(move || (solver.optimize(), solver.stats().nodes));
    let report = |tenths: u32, nodes| -> Result<()> {
        let sample = Sample {
            seconds: (limit * tenths / 10).as_secs_f64(),
            nodes,
            peak_kb: Some(peak_kb()?),
            ..Sample::default()
        };
        table.alone(
            &format!("Golomb ruler of {MARKS} marks, {search:?}"),
            &sample,
            Target::Megabytes(500.0),
        );
        Ok(())
    };
    for tenths in 1..10 {
        std::thread::sleep(limit / 10);
        report(tenths, None)?;
    }
    let (outcome, nodes) = searching.join().ok().context("the search panicked")?;
    ensure!(
        matches!(outcome, Optimum::BestSoFar(..) | Optimum::Stopped(_)),
        "the search ended early"
    );
    report(10, Some(nodes))
}

fn peak_kb() -> Result<u64> {
    let status = std::fs::read_to_string("/proc/self/status")?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    Ok(line
        .context("no VmHWM in /proc/self/status")?
        .trim_end_matches("kB")
        .trim()
        .parse()?)
}
