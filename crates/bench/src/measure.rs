//! Timing of programs and closures, and the comparison of their answers.

use std::process::{Command, ExitStatus};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

/// One run of one contender.
#[derive(Clone, Default)]
pub struct Sample {
    /// Wall-clock time.
    pub seconds: f64,
    /// What contenders must agree on.
    pub answer: String,
    pub nodes: Option<u64>,
    /// The largest resident set, in KiB.
    pub peak_kb: Option<u64>,
}

/// Times work in this process. It returns its answer and its node count.
pub fn timed(work: impl FnOnce() -> Result<(String, Option<u64>)>) -> Result<Sample> {
    let start = Instant::now();
    let (answer, nodes) = work()?;
    Ok(Sample {
        seconds: start.elapsed().as_secs_f64(),
        answer,
        nodes,
        peak_kb: None,
    })
}

/// A program that has run to its end.
pub struct Finished {
    pub seconds: f64,
    pub peak_kb: Option<u64>,
    pub stdout: String,
    pub stderr: String,
    pub status: ExitStatus,
}

/// Runs a program with no standard input, start-up included in its time.
pub fn process(command: &mut Command) -> Result<Finished> {
    // A child's peak memory starts at its parent's, so the parent must be small.
    let report = tempfile::NamedTempFile::new()?;
    let mut timer = Command::new("time");
    timer.args(["--quiet", "--format=%M", "--output"]);
    timer.arg(report.path());
    timer.arg(command.get_program()).args(command.get_args());
    timer.envs(command.get_envs().filter_map(|(k, v)| Some((k, v?))));
    if let Some(dir) = command.get_current_dir() {
        timer.current_dir(dir);
    }
    let start = Instant::now();
    let output = timer.output().context("cannot run GNU time")?;
    Ok(Finished {
        seconds: start.elapsed().as_secs_f64(),
        peak_kb: std::fs::read_to_string(report)?.trim().parse().ok(),
        stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
        stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        status: output.status,
    })
}

impl Finished {
    /// The first word of each line is the answer; `nodes: N` is a statistic.
    pub fn sample(&self) -> Sample {
        let words = self
            .stdout
            .lines()
            .filter_map(|line| line.split([' ', ':']).next());
        let nodes = self
            .stderr
            .lines()
            .find_map(|line| line.strip_prefix("nodes:"));
        Sample {
            seconds: self.seconds,
            answer: words.collect::<Vec<_>>().join("\n"),
            nodes: nodes.and_then(|count| count.trim().parse().ok()),
            peak_kb: self.peak_kb,
        }
    }
}

/// Runs a program that must answer: status 1, "not unique", is an answer too.
pub fn answered(command: &mut Command) -> Result<Finished> {
    let finished = process(command)?;
    ensure!(
        matches!(finished.status.code(), Some(0 | 1)) && !finished.stdout.is_empty(),
        "{command:?} gave no answer ({}): {}",
        finished.status,
        finished.stderr
    );
    Ok(finished)
}

/// Runs the contenders in turn, so that a busy spell on the machine hits them
/// alike, and keeps the fastest run of each. Fails if any two answers differ.
pub fn interleave<const N: usize>(
    repeats: usize,
    mut contenders: [&mut dyn FnMut() -> Result<Sample>; N],
) -> Result<[Sample; N]> {
    let mut best: [Sample; N] = std::array::from_fn(|_| Sample::default());
    for round in 0..repeats {
        for (index, contender) in contenders.iter_mut().enumerate() {
            let sample = contender()?;
            ensure!(
                round + index == 0 || sample.answer == best[0].answer,
                "contender {} answers {:.60}, but the first answers {:.60}",
                index + 1,
                sample.answer,
                best[0].answer
            );
            if round == 0 || sample.seconds < best[index].seconds {
                best[index] = sample;
            }
        }
    }
    Ok(best)
}

/// [`interleave`] for programs.
pub fn race<const N: usize>(repeats: usize, programs: [Command; N]) -> Result<[Sample; N]> {
    let mut runs = programs.map(|mut program| move || Ok(answered(&mut program)?.sample()));
    interleave(repeats, runs.each_mut().map(|run| run as _))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample(seconds: f64, answer: &str) -> Result<Sample> {
        Ok(Sample {
            seconds,
            answer: answer.into(),
            ..Sample::default()
        })
    }

    #[test]
    fn keeps_the_fastest_run() {
        let mut times = [3.0, 1.0, 2.0].into_iter();
        let mut contender = || sample(times.next().unwrap(), "92");
        let [best] = interleave(3, [&mut contender]).unwrap();
        assert_eq!(best.seconds, 1.0);
    }

    #[test]
    fn refuses_answers_that_differ() {
        assert!(interleave(1, [&mut || sample(1.0, "92"), &mut || sample(1.0, "91")]).is_err());
    }
}
