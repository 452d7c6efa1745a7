//! What the verbs need to know of a puzzle beyond its model: how it is read,
//! printed and generated. Each puzzle has a module here.

pub(crate) mod grid_puzzles;
pub(crate) mod queens;
pub(crate) mod sudoku;

use std::path::PathBuf;

use clap::Args;
use serde_json::Value;
use whittle_core::{Generated, ModelError, Problem, Recipe, Stop, Workbench};

use crate::input::{Record, Report};

/// The solution type of an adapter's puzzle.
pub(crate) type SolutionOf<A> = <<A as Adapter>::Puzzle as Problem>::Solution;

/// Implemented by the struct of a puzzle's own options, which are all `global`.
///
/// The printers show the unsolved puzzle when they get no solution. Their text
/// may end in a newline or not.
pub(crate) trait Adapter: Args + Send + Sync + 'static {
    type Puzzle: Problem<Vars: Send, Solution: Send> + Send + Sync + 'static;
    /// The arguments that say which puzzles to answer.
    type Input: Input;
    /// The arguments of `generate`.
    type Recipe: Args + Sync;

    const NAME: &'static str;
    const LEETCODE: Option<Leetcode> = None;
    /// Whether [`read`](Self::read) reads what [`line`](Self::line) prints.
    const READS_LINES: bool = false;

    fn read(
        &self,
        input: Self::Input,
    ) -> impl Iterator<Item = Result<Record<Self::Puzzle>, Report>> + Send;

    /// For people.
    fn grid(puzzle: &Self::Puzzle, solution: Option<&SolutionOf<Self>>) -> String;

    fn line(puzzle: &Self::Puzzle, solution: Option<&SolutionOf<Self>>) -> String;

    fn json(puzzle: &Self::Puzzle, solution: Option<&SolutionOf<Self>>) -> Value;

    fn svg(puzzle: &Self::Puzzle, solution: Option<&SolutionOf<Self>>) -> String;

    fn leetcode(puzzle: &Self::Puzzle, solution: &SolutionOf<Self>) -> Value {
        Self::json(puzzle, Some(solution))
    }

    /// The puzzle in a form that [`read`](Self::read) reads.
    fn file(puzzle: &Self::Puzzle) -> String {
        Self::grid(puzzle, None)
    }

    /// An obvious reason why a puzzle has no solution.
    fn clash(_puzzle: &Self::Puzzle) -> Option<String> {
        None
    }

    /// The width of the grid, if the answer variables are its cells row by row.
    fn columns(_puzzle: &Self::Puzzle) -> Option<usize> {
        None
    }

    /// A short symbol for a value of an answer variable.
    fn value(_puzzle: &Self::Puzzle, value: i64) -> String {
        value.to_string()
    }

    /// The number that JSON gives for a value of an answer variable.
    fn number(value: i64) -> i64 {
        value
    }

    /// One new puzzle.
    fn generate(
        &self,
        wanted: &Self::Recipe,
        bench: &mut Workbench<Self::Puzzle>,
        recipe: Recipe,
    ) -> Result<Generated<Self::Puzzle>, Unanswered>;
}

/// The verb that has a LeetCode form.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Leetcode {
    Solve,
    All,
}

/// Why a question got no answer.
pub(crate) enum Unanswered {
    Refused(String),
    Stopped(Stop),
}

impl From<ModelError> for Unanswered {
    fn from(error: ModelError) -> Self {
        Self::Refused(error.to_string())
    }
}

impl From<Stop> for Unanswered {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

pub(crate) trait Input: Args + Send + 'static {
    /// The files to be read, whose length tells how far a batch has come.
    fn files(&self) -> &[PathBuf] {
        &[]
    }
}

#[derive(Args)]
pub(crate) struct Files {
    /// Files of puzzles; with none, or `-`, standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
}

impl Input for Files {
    fn files(&self) -> &[PathBuf] {
        &self.files
    }
}
