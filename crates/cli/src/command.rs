//! The command's first word: a puzzle, or a tool.

use std::path::PathBuf;

use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;
use whittle_puzzles::{Hitori, Kakuro, Nonogram, Slitherlink, StarBattle};

use crate::adapters::grid_puzzles::GridOptions;
use crate::adapters::queens::QueensOptions;
use crate::adapters::sudoku::SudokuOptions;
use crate::console::Console;
use crate::status::Status;
use crate::verbs::{self, PuzzleArgs};

const EPILOGUE: &str = "\
Examples:
  whittle queens solve 8
  whittle sudoku check puzzles.txt
  whittle sudoku generate --count 10 --seed 1

Exit status:
  0    answered
  1    no solution (solve, all), or not unique (check)
  2    wrong usage or unreadable input
  3    a limit was reached first
  130  interrupted";

/// Solve, count, check, explain and generate puzzles
#[derive(Parser)]
#[command(name = "whittle", bin_name = "whittle", version, after_help = EPILOGUE)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Place N queens so that none attacks another
    Queens(PuzzleArgs<QueensOptions>),
    /// Fill a grid so that each row, column and box holds every value
    Sudoku(Box<PuzzleArgs<SudokuOptions>>),
    /// Fill cells to match the blocks of each row and column
    Nonogram(PuzzleArgs<GridOptions<Nonogram>>),
    /// Draw one loop that fits the numbers
    Slitherlink(PuzzleArgs<GridOptions<Slitherlink>>),
    /// Fill runs with different digits that make their sums
    Kakuro(PuzzleArgs<GridOptions<Kakuro>>),
    /// Place stars that do not touch in each row, column and region
    StarBattle(PuzzleArgs<GridOptions<StarBattle>>),
    /// Shade cells so that no number repeats in a line
    Hitori(PuzzleArgs<GridOptions<Hitori>>),
    /// Add up the results of `count --shard`
    Merge {
        /// Files of shard results; `-` is standard input
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Make Whittle a MiniZinc solver
    Minizinc(crate::minizinc::MiniZincArgs),
    /// Print a shell's completion script
    Completions {
        /// The shell
        shell: Shell,
    },
}

pub(crate) fn run() -> Status {
    match Cli::parse().command {
        Command::Queens(args) => verbs::run(args),
        Command::Sudoku(args) => verbs::run(*args),
        Command::Nonogram(args) => verbs::run(args),
        Command::Slitherlink(args) => verbs::run(args),
        Command::Kakuro(args) => verbs::run(args),
        Command::StarBattle(args) => verbs::run(args),
        Command::Hitori(args) => verbs::run(args),
        Command::Merge { files } => Console::run(|console| crate::shards::merge(&files, console)),
        Command::Minizinc(args) => crate::minizinc::run(args),
        Command::Completions { shell } => Console::run(|console| {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "whittle", &mut script);
            console.write(&String::from_utf8_lossy(&script));
        }),
    }
}

#[test]
fn the_arguments_are_consistent() {
    Cli::command().debug_assert();
}
