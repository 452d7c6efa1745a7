//! `check` on published grid puzzles beside OR-Tools CP-SAT, and `generate` beside qqwing.
//!
//! Whittle's time includes building and compiling each model. CP-SAT's is its solver's alone.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::str::FromStr;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use serde::Deserialize;
use whittle_core::{Grid, Options, Problem, Uniqueness, Workbench};
use whittle_puzzles::{Hitori, Kakuro, Nonogram, ReadError, Slitherlink, StarBattle};

use crate::measure::{Sample, answered, interleave};
use crate::sudokus::read;
use crate::table::{Table, Target};
use crate::{Shared, at_least_one};

/// The limit for the two nonograms that no one expects to finish.
const PATIENCE: Duration = Duration::from_secs(2);

#[derive(Args)]
pub struct Sets {
    /// The folder with webpbn-*.non, knotty.non and faase.non
    nonograms: PathBuf,
    /// The folder assets/data of SmilingWayne/puzzlekit-dataset
    puzzlekit: PathBuf,
    /// A Python that has `ortools`; without it, CP-SAT is left out
    #[arg(long)]
    python: Option<PathBuf>,
    /// Give CP-SAT only every STEP-th puzzle of the large sets, and take the ratio on those
    #[arg(long, default_value_t = 1, value_parser = at_least_one)]
    step: usize,
    /// Run only these sets
    #[arg(long, value_delimiter = ',')]
    only: Vec<Set>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Set {
    Nonogram,
    Slitherlink,
    Kakuro,
    StarBattle,
    Hitori,
    Unfinished,
    Generate,
}

/// A puzzle as published, with a word for each cell of its solution after a header line.
#[derive(Deserialize)]
struct Entry {
    problem: String,
    solution: String,
}

type Entries = BTreeMap<String, Entry>;

struct Run<'a> {
    shared: &'a Shared,
    sets: &'a Sets,
    table: Table,
    remarks: Vec<String>,
}

pub fn run(shared: &Shared, sets: &Sets) -> Result<()> {
    let mut run = Run {
        shared,
        sets,
        table: Table::start(),
        remarks: Vec::new(),
    };
    let published = |name| dataset(&sets.puzzlekit, name);
    for &set in if sets.only.is_empty() {
        Set::value_variants()
    } else {
        &sets.only
    } {
        match set {
            Set::Nonogram => {
                run.check::<Nonogram, _>("nonogram", &survey(&sets.nonograms)?, 1, Some(5.0))
            }
            Set::Slitherlink => run.check::<Slitherlink, _>(
                "slitherlink",
                &published("Slitherlink")?,
                sets.step,
                Some(5.0),
            ),
            Set::Kakuro => {
                run.check::<Kakuro, _>("kakuro", &published("Kakuro")?, sets.step, Some(5.0))
            }
            Set::StarBattle => run.check::<StarBattle, _>(
                "star-battle",
                &published("Starbattle")?,
                sets.step,
                Some(3.0),
            ),
            Set::Hitori => run.check::<Hitori, _>("hitori", &published("Hitori")?, sets.step, None),
            Set::Unfinished => run.unfinished(),
            Set::Generate => run.generate(),
        }?;
    }
    println!();
    run.remarks.iter().for_each(|remark| println!("- {remark}"));
    Ok(())
}

fn dataset(folder: &Path, name: &str) -> Result<Entries> {
    #[derive(Deserialize)]
    struct File {
        data: Entries,
    }
    let text = read(&folder.join(name).join(format!("{name}_dataset.json")))?;
    Ok(serde_json::from_str::<File>(&text)?.data)
}

fn survey(folder: &Path) -> Result<Entries> {
    let mut entries = Entries::new();
    for file in folder
        .read_dir()
        .with_context(|| format!("cannot read {}", folder.display()))?
    {
        let name = file?.file_name().to_string_lossy().into_owned();
        if name.starts_with("webpbn-") {
            let problem = read(&folder.join(&name))?;
            let goal = problem
                .lines()
                .find_map(|line| line.strip_prefix("goal "))
                .unwrap_or("");
            let solution = goal
                .chars()
                .filter(char::is_ascii_digit)
                .flat_map(|cell| ['\n', cell])
                .collect();
            entries.insert(name, Entry { problem, solution });
        }
    }
    ensure!(
        !entries.is_empty(),
        "{} has no webpbn-*.non",
        folder.display()
    );
    Ok(entries)
}

fn check<P: Problem>(puzzle: &P, options: Options) -> Result<(Sample, Option<P::Solution>)> {
    let start = Instant::now();
    let mut bench = Workbench::new(options);
    let (answer, solution) = match bench.check(puzzle)? {
        Uniqueness::NoSolution => ("none", None),
        Uniqueness::Unique(solution) => ("unique", Some(solution)),
        Uniqueness::Multiple { .. } => ("multiple", None),
        Uniqueness::Stopped(_) => ("unknown", None),
    };
    let nodes = Some(bench.stats().nodes);
    drop(bench);
    let seconds = start.elapsed().as_secs_f64();
    Ok((
        Sample {
            seconds,
            answer: answer.to_owned(),
            nodes,
            peak_kb: None,
        },
        solution,
    ))
}

fn total<'a>(samples: impl Iterator<Item = &'a Sample> + Clone) -> Sample {
    Sample {
        seconds: samples.clone().map(|sample| sample.seconds).sum(),
        nodes: samples.map(|sample| sample.nodes).sum(),
        ..Sample::default()
    }
}

fn agrees<T: Copy + Into<u8>>(solution: &Grid<T>, published: &str) -> bool {
    let words = published.lines().skip(1).flat_map(str::split_whitespace);
    let values = words.map(|word| match word {
        "-" => Some(0),
        "x" => Some(1),
        _ => word.parse().ok(),
    });
    // A few entries have notes after the grid.
    values
        .take(solution.cells().len())
        .eq(solution.cells().iter().map(|&cell| Some(cell.into())))
}

impl Run<'_> {
    /// With no `ratio` to reach there is no peer, and the slowest puzzle has a second.
    fn check<P, T>(
        &mut self,
        kind: &str,
        entries: &Entries,
        step: usize,
        ratio: Option<f64>,
    ) -> Result<()>
    where
        P: Problem<Solution = Grid<T>> + FromStr<Err = ReadError> + Display,
        T: Copy + Into<u8>,
    {
        let mut checked = Vec::new();
        let (mut agreed, mut unpublished) = (0, 0);
        for (name, entry) in entries {
            let puzzle: P = entry
                .problem
                .parse()
                .with_context(|| format!("{kind} {name}"))?;
            let mut found = None;
            let [sample] = interleave(
                self.shared.repeats,
                [&mut || {
                    let (sample, solution) = check(&puzzle, Options::default())?;
                    found = solution;
                    Ok(sample)
                }],
            )?;
            match found {
                None => self
                    .remarks
                    .push(format!("{kind} {name}: {}", sample.answer)),
                Some(_) if entry.solution.trim().is_empty() => unpublished += 1,
                Some(solution) if agrees(&solution, &entry.solution) => agreed += 1,
                Some(_) => self
                    .remarks
                    .push(format!("{kind} {name}: unique, but not as published")),
            }
            checked.push((name, puzzle, sample));
        }
        let count = checked.len();
        self.remarks.push(format!(
            "{kind}: of {count}, {agreed} are unique and as published, and {unpublished} unique with no published solution"
        ));

        let all = total(checked.iter().map(|(.., sample)| sample));
        self.table
            .alone(&format!("`{kind} check`, all {count}"), &all, Target::None);
        if let Some((name, _, slowest)) = checked
            .iter()
            .max_by(|a, b| a.2.seconds.total_cmp(&b.2.seconds))
        {
            let target = if ratio.is_some() {
                Target::None
            } else {
                Target::Seconds(1.0)
            };
            self.table.alone(
                &format!("`{kind} check`, the slowest ({name})"),
                slowest,
                target,
            );
        }

        let (Some(python), Some(ratio)) = (&self.sets.python, ratio) else {
            return Ok(());
        };
        let shared: Vec<_> = checked.iter().step_by(step).collect();
        let theirs = cp_sat(
            python,
            kind,
            shared
                .iter()
                .map(|(_, puzzle, _)| puzzle.to_string())
                .collect(),
        )?;
        for ((name, _, ours), theirs) in shared.iter().zip(&theirs) {
            ensure!(
                ours.answer == theirs.answer,
                "{kind} {name}: {}, but CP-SAT says {}",
                ours.answer,
                theirs.answer
            );
        }
        let ours = total(shared.iter().map(|(.., sample)| sample));
        let work = format!("`{kind} check`, {} of {count}", shared.len());
        self.table.row(
            &work,
            &ours,
            "CP-SAT",
            &total(theirs.iter()),
            Target::Ratio(ratio),
        );
        Ok(())
    }

    fn unfinished(&self) -> Result<()> {
        for name in ["knotty.non", "faase.non"] {
            let puzzle: Nonogram = read(&self.sets.nonograms.join(name))?.parse()?;
            let (sample, _) = check(&puzzle, Options::default().time_limit(PATIENCE))?;
            let work = format!(
                "`nonogram check` {name}, limit {PATIENCE:?}: {}",
                sample.answer
            );
            self.table.alone(
                &work,
                &sample,
                Target::Seconds(PATIENCE.as_secs_f64() + 0.25),
            );
        }
        Ok(())
    }

    fn generate(&self) -> Result<()> {
        let ours = self
            .shared
            .whittle("sudoku generate --count 200 --seed 1 --format line", 1)?;
        let mut theirs = Command::new("qqwing");
        theirs.args(["--generate", "200", "--one-line"]);
        let mut runs = [ours, theirs].map(|mut program| {
            move || {
                let finished = answered(&mut program)?;
                let answer = format!("{} puzzles", finished.stdout.lines().count());
                Ok(Sample {
                    answer,
                    ..finished.sample()
                })
            }
        });
        let [ours, theirs] = interleave(self.shared.repeats, runs.each_mut().map(|run| run as _))?;
        self.table.row(
            "`sudoku generate`, 200 minimal",
            &ours,
            "qqwing",
            &theirs,
            Target::Ratio(5.0),
        );
        Ok(())
    }
}

/// CP-SAT's verdict and time on each puzzle. It is slow enough to be run only once.
fn cp_sat(python: &Path, kind: &str, puzzles: Vec<String>) -> Result<Vec<Sample>> {
    let file = tempfile::NamedTempFile::new()?;
    std::fs::write(&file, serde_json::to_string(&puzzles)?)?;
    let mut command = Command::new(python);
    command
        .args(["-c", include_str!("../peers/cp_sat.py"), kind])
        .arg(file.path());
    let output = command
        .output()
        .with_context(|| format!("cannot run {}", python.display()))?;
    ensure!(
        output.status.success(),
        "the CP-SAT driver failed: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    let sample = |line: &str| {
        let (answer, seconds) = line.split_once(' ').context("no time after the verdict")?;
        Ok(Sample {
            seconds: seconds.parse()?,
            answer: answer.to_owned(),
            ..Sample::default()
        })
    };
    let samples: Vec<_> = String::from_utf8(output.stdout)?
        .lines()
        .map(sample)
        .collect::<Result<_>>()?;
    ensure!(
        samples.len() == puzzles.len(),
        "the CP-SAT driver left puzzles out"
    );
    Ok(samples)
}
