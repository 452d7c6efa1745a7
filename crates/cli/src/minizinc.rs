//! `whittle minizinc install`: makes Whittle known to MiniZinc.

use std::env;
use std::path::PathBuf;

use clap::{Args, Subcommand};

use crate::console::Console;
use crate::status::Status;

#[derive(Args)]
pub(crate) struct MiniZincArgs {
    #[command(subcommand)]
    verb: Verb,
}

#[derive(Subcommand)]
enum Verb {
    /// Write the solver configuration and library, so that `minizinc --solver whittle` works
    Install {
        /// Where to write them [default: your MiniZinc solvers folder]
        #[arg(long)]
        dir: Option<PathBuf>,
    },
}

pub(crate) fn run(args: MiniZincArgs) -> Status {
    let Verb::Install { dir } = args.verb;
    Console::run(|console| match install(dir) {
        Ok(note) => console.note(&note),
        Err(cause) => console.error(&cause),
    })
}

/// Returns what to tell the user.
fn install(dir: Option<PathBuf>) -> Result<String, String> {
    let usual = solvers_folder();
    let folder = dir.or(usual.clone());
    let folder = folder.ok_or("there is no home folder: name a folder with --dir")?;
    let configuration = whittle_flatzinc::install(&folder, &solver()?)
        .map_err(|error| format!("cannot install into {}: {error}", folder.display()))?;
    let mut note = format!("wrote {}", configuration.display());
    if Some(folder) != usual {
        note += ": MiniZinc finds it if its folder is in MZN_SOLVER_PATH";
    }
    Ok(note)
}

/// The folder that `minizinc --config-dirs` calls `userSolverConfigDir`.
fn solvers_folder() -> Option<PathBuf> {
    let (variable, settings) = match cfg!(windows) {
        true => ("APPDATA", "MiniZinc"),
        false => ("HOME", ".minizinc"),
    };
    let base = env::var_os(variable).filter(|base| !base.is_empty())?;
    Some(PathBuf::from(base).join(settings).join("solvers"))
}

/// `fzn-whittle`, which is built and installed beside this program.
fn solver() -> Result<PathBuf, String> {
    let this = env::current_exe().map_err(|error| format!("cannot find this program: {error}"))?;
    let solver = this.with_file_name(format!("fzn-whittle{}", env::consts::EXE_SUFFIX));
    if !solver.is_file() {
        return Err(format!(
            "{} is missing: build or install it beside this program",
            solver.display()
        ));
    }
    Ok(solver)
}
