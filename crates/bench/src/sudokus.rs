//! The `whittle sudoku` command on the benchmark sets.

use std::io::Write;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use crate::Shared;
use crate::measure::race;
use crate::peers;
use crate::table::{Table, Target};

pub const HARDEST: &str = "hardest-375.txt";
pub const FEWEST_CLUES: &str = "17-clue.txt";
pub const LARGE: &str = "25x25-hard.txt";

pub fn command(shared: &Shared, verb: &str, file: &Path, threads: usize) -> Result<Command> {
    let mut command = shared.whittle(&format!("sudoku {verb} --format line"), threads)?;
    command.arg(file);
    Ok(command)
}

pub fn read(file: &Path) -> Result<String> {
    std::fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))
}

pub fn check(shared: &Shared, sets: &Path, tdoku: Option<&Path>) -> Result<()> {
    let table = Table::start();
    for name in [HARDEST, FEWEST_CLUES] {
        let file = sets.join(name);
        let work = format!("`sudoku check` {name}");
        let ours = || command(shared, "check", &file, 1);
        let mut native = shared.this(["peer", "sudoku"])?;
        native.arg(&file);
        let contenders = [ours()?, peers::gecode("sudoku", &file)?, native];
        let [whittle, gecode, native] = race(shared.repeats, contenders)?;
        table.row(&work, &whittle, "Gecode", &gecode, Target::Ratio(20.0));
        table.row(
            &work,
            &whittle,
            "`sudoku` crate",
            &native,
            Target::Ratio(0.5),
        );
        if name == FEWEST_CLUES {
            table.alone(&work, &whittle, Target::Megabytes(20.0));
        }
        if let Some(library) = tdoku {
            let contenders = [ours()?, peers::tdoku(library, &file)?];
            let [whittle, tdoku] = race(shared.repeats, contenders)?;
            table.row(&work, &whittle, "tdoku (guesses)", &tdoku, Target::None);
        }
    }
    Ok(())
}

pub fn large(shared: &Shared, sets: &Path) -> Result<()> {
    let table = Table::start();
    let solve = |file: &Path| race(shared.repeats, [command(shared, "solve", file, 1)?]);
    let all = sets.join(LARGE);
    for (line, number) in read(&all)?.lines().zip(1..) {
        let mut one = tempfile::NamedTempFile::new()?;
        writeln!(one, "{line}")?;
        let [sample] = solve(one.path())?;
        let work = format!("`sudoku solve` {LARGE}, puzzle {number}");
        table.alone(&work, &sample, Target::Seconds(1.0));
    }
    let [sample] = solve(&all)?;
    table.alone(
        &format!("`sudoku solve` {LARGE}"),
        &sample,
        Target::Seconds(2.5),
    );
    Ok(())
}
