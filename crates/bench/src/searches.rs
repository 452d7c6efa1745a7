//! `auto` against the better of plain search and learning, on every benchmark.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::measure::{Sample, interleave, process, race};
use crate::table::{Table, Target};
use crate::{Shared, models, queens, sudokus};

pub fn compare(shared: &Shared, sets: &Path) -> Result<()> {
    let table = Table::start();
    // `auto` may cost 5% where plain search is at home, and twofold elsewhere.
    let (at_home, elsewhere) = (Target::Cost(1.05), Target::Cost(2.0));
    let row = |work: &str, target, command: &dyn Fn() -> Result<Command>| {
        let with = |search| -> Result<Command> {
            let mut command = command()?;
            command.args(["--search", search]);
            Ok(command)
        };
        let [auto] = race(1, [with("auto")?])?;
        let mut best: Option<(&str, Sample)> = None;
        for search in ["dfs", "learn"] {
            if let Some(sample) = within(2.0 * auto.seconds + 0.2, &with(search)?)? {
                // Puzzles with several solutions may be solved differently.
                ensure!(
                    work.contains("solve") || sample.answer == auto.answer,
                    "{work}: {search} disagrees"
                );
                if best
                    .as_ref()
                    .is_none_or(|(_, best)| sample.seconds < best.seconds)
                {
                    best = Some((search, sample));
                }
            }
        }
        let Some((search, _)) = best else {
            table.alone(
                &format!("{work} (both others take over twice as long)"),
                &auto,
                Target::None,
            );
            return Ok(());
        };
        let timing = |search| -> Result<Sample> {
            let [sample] = race(1, [with(search)?])?;
            Ok(Sample {
                answer: String::new(),
                ..sample
            })
        };
        let [auto, best] = interleave(
            shared.repeats,
            [&mut || timing("auto"), &mut || timing(search)],
        )?;
        table.row(work, &auto, &format!("`--search {search}`"), &best, target);
        Ok(())
    };

    row("count 13 queens, plain model", at_home, &|| {
        queens::plain_count(shared)
    })?;
    row("`queens count 15`", at_home, &|| {
        queens::symmetric_count(shared)
    })?;
    for (verb, name, target) in [
        ("check", sudokus::HARDEST, at_home),
        ("check", sudokus::FEWEST_CLUES, at_home),
        ("solve", sudokus::LARGE, elsewhere),
    ] {
        let command = || sudokus::command(shared, verb, &sets.join(name), 1);
        row(&format!("`sudoku {verb}` {name}"), target, &command)?;
    }
    for (work, model, size, _) in models::BENCHMARKS {
        row(work, elsewhere, &|| models::command(shared, model, size))?;
    }
    Ok(())
}

/// One run, unless it takes longer than this: the worse search can take hours.
fn within(seconds: f64, command: &Command) -> Result<Option<Sample>> {
    const TIMED_OUT: i32 = 124;
    let mut limited = Command::new("timeout");
    limited
        .arg(seconds.to_string())
        .arg(command.get_program())
        .args(command.get_args());
    let run = process(&mut limited)?;
    Ok((run.status.code() != Some(TIMED_OUT)).then(|| run.sample()))
}
