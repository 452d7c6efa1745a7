//! The calls to `minizinc` and to the FlatZinc solvers.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tempfile::NamedTempFile;

use super::Instance;
use crate::measure::{self, Finished};

/// Has MiniZinc print every decision variable and the objective, as data that it can read back.
const AS_DATA: [&str; 3] = ["--output-mode", "dzn", "--output-objective"];

pub struct Backend {
    pub name: &'static str,
    configuration: PathBuf,
    executable: PathBuf,
    library_changed: SystemTime,
    cache: PathBuf,
}

impl Backend {
    pub fn new(name: &'static str, configuration: &Path, cache: &Path) -> Result<Self> {
        let context = || configuration.display().to_string();
        let configuration = fs::canonicalize(configuration).with_context(context)?;
        let folder = configuration.parent().unwrap_or(&configuration);
        let listing = output(
            minizinc()
                .arg("--solvers-json")
                .env("MZN_SOLVER_PATH", folder),
        )?;
        let solvers: Vec<Value> = serde_json::from_str(&listing)?;
        let path = |solver: &Value, key: &str| solver["extraInfo"][key].as_str().map(PathBuf::from);
        let is_ours = |solver: &&Value| path(solver, "configFile").as_ref() == Some(&configuration);
        let solver = solvers
            .iter()
            .find(is_ours)
            .context("MiniZinc cannot read it");
        let solver = solver.with_context(context)?;
        let mut library_changed = changed(&configuration);
        if let Some(library) = path(solver, "mznlib") {
            for file in fs::read_dir(library)? {
                library_changed = library_changed.max(changed(&file?.path()));
            }
        }
        let cache = cache.join(name);
        fs::create_dir_all(&cache)?;
        Ok(Backend {
            name,
            executable: path(solver, "executable").context(format!("{name} is not built"))?,
            configuration,
            library_changed,
            cache,
        })
    }

    /// Flattens an instance, unless the cache is newer than its files and the solver's library.
    pub fn flatten(&self, instance: &Instance) -> Result<Flattened> {
        let stem = instance.name.replace(['/', ' '], "+");
        let [fzn, ozn] = ["fzn", "ozn"].map(|ending| self.cache.join(format!("{stem}.{ending}")));
        let sources = instance.files.iter().map(|file| changed(file));
        if changed(&ozn) <= sources.fold(self.library_changed, SystemTime::max) {
            let mut command = minizinc();
            command
                .arg("--solver")
                .arg(&self.configuration)
                .args(AS_DATA);
            command
                .args(["--compile", "--fzn"])
                .arg(&fzn)
                .arg("--ozn")
                .arg(&ozn);
            output(command.args(&instance.files))?;
            // MiniZinc 2.6 misspells the call that prints an anonymous enum, and cannot read it back.
            fs::write(&ozn, fs::read_to_string(&ozn)?.replace(r"'\0@", "'_0@"))?;
        }
        Ok(Flattened { fzn, ozn })
    }

    pub fn solve(&self, model: &Flattened, flags: &[&str], seconds: f64) -> Result<Finished> {
        // A solver that overruns its limit by this much is ended, and has failed.
        let patience = seconds * 2.0 + 5.0;
        let mut command = Command::new("timeout");
        command.args(["--signal=KILL", &patience.to_string()]);
        command.arg(&self.executable).args(flags);
        command
            .args(["-t", &format!("{:.0}", seconds * 1000.0)])
            .arg(&model.fzn);
        let run = measure::process(&mut command)?;
        ensure!(
            run.status.success(),
            "{}: {}",
            run.status,
            run.stderr.trim()
        );
        Ok(run)
    }
}

pub struct Flattened {
    fzn: PathBuf,
    ozn: PathBuf,
}

impl Flattened {
    /// 1 when maximising, -1 when minimising, and 0 otherwise.
    pub fn direction(&self) -> Result<i64> {
        let text = fs::read_to_string(&self.fzn)?;
        Ok(match text.split_whitespace().nth_back(1) {
            Some("maximize") => 1,
            Some("minimize") => -1,
            _ => 0,
        })
    }

    /// The solutions in a solver's output, as data for the original model.
    pub fn solutions(&self, printed: &str) -> Result<Vec<String>> {
        let printed = temporary(printed, ".txt")?;
        let mut command = minizinc();
        command.arg("--ozn-file").arg(&self.ozn);
        let data = output(command.stdin(File::open(&printed)?))?;
        let mut blocks: Vec<_> = data.split("----------\n").map(String::from).collect();
        blocks.pop();
        Ok(blocks)
    }
}

/// Hands a solution back to MiniZinc, which evaluates the model with its own decompositions.
/// Gecode fills in whatever variables those introduce.
pub struct Checker {
    configuration: PathBuf,
}

impl Checker {
    pub fn new(cache: &Path) -> Result<Self> {
        let configuration = cache.join("checker.msc");
        let text = r#"{"id": "checker", "name": "", "version": "1", "executable": "fzn-gecode"}"#;
        fs::write(&configuration, text)?;
        Ok(Checker { configuration })
    }

    /// Returns the objective, if there is one.
    pub fn check(&self, instance: &Instance, solution: &str) -> Result<Option<i64>> {
        let items = solution.split(';').map(str::trim);
        let assignments = items.filter_map(|item| item.split_once(" ="));
        let (mut data, mut constraints) = (String::new(), String::new());
        for (name, value) in assignments.filter(|&(name, _)| name != "_objective") {
            data += &format!("{name} = {value};\n");
            constraints += &match value.contains('[') {
                true => format!("constraint array1d({name}) = array1d({value});\n"),
                false => format!("constraint {name} = {value};\n"),
            };
        }
        // Data is far quicker to check. But it is refused if the model outputs parameters, and it
        // changes a model that takes domains from the bounds of other variables.
        let real = self.evaluate(instance, temporary(&data, ".dzn")?);
        let real = real.or_else(|_| self.evaluate(instance, temporary(&constraints, ".mzn")?))?;
        let claimed = objective(solution);
        ensure!(
            claimed == real,
            "its objective is {real:?}, not {claimed:?}"
        );
        Ok(real)
    }

    fn evaluate(&self, instance: &Instance, solution: NamedTempFile) -> Result<Option<i64>> {
        let mut command = minizinc();
        command
            .arg("--solver")
            .arg(&self.configuration)
            .args(AS_DATA);
        command.args(["--time-limit", "120000"]);
        let verdict = output(command.args(&instance.files).arg(solution.path()))?;
        ensure!(
            !verdict.contains("=====UNKNOWN====="),
            "Gecode cannot check its solution in time"
        );
        ensure!(
            verdict.contains("----------"),
            "MiniZinc rejects its solution: {verdict}"
        );
        Ok(objective(&verdict))
    }
}

fn objective(solution: &str) -> Option<i64> {
    let value = solution
        .lines()
        .find_map(|line| line.strip_prefix("_objective = "))?;
    value.trim_end_matches(';').parse().ok()
}

fn minizinc() -> Command {
    Command::new("minizinc")
}

fn output(command: &mut Command) -> Result<String> {
    let output = command.output().context("cannot run minizinc")?;
    let messages = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "minizinc: {}", messages.trim());
    Ok(String::from_utf8(output.stdout)?)
}

fn temporary(text: &str, suffix: &str) -> Result<NamedTempFile> {
    let mut file = NamedTempFile::with_suffix(suffix)?;
    file.write_all(text.as_bytes())?;
    Ok(file)
}

/// When a file last changed; a missing one is older than all.
fn changed(path: &Path) -> SystemTime {
    let time = fs::metadata(path).and_then(|file| file.modified());
    time.unwrap_or(SystemTime::UNIX_EPOCH)
}
