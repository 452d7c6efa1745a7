//! `whittle queens`, whose input is its arguments.

use std::path::Path;

use clap::Args;
use serde_json::{Value, json};
use whittle_core::{Generated, Recipe, Workbench};
use whittle_queens::{Board, Queens, QueensError, Square};

use super::{Adapter, Input, Leetcode, Unanswered};
use crate::input::{Place, Record, Report};
use crate::picture;

#[derive(Args)]
pub(crate) struct QueensOptions {
    /// Count without using the board's rotations and reflections
    #[arg(long, global = true)]
    no_symmetry: bool,
}

#[derive(Args)]
pub(crate) struct Size {
    /// The number of rows, of columns and of queens
    #[arg(allow_negative_numbers = true)]
    n: i64,
}

#[derive(Args)]
pub(crate) struct Position {
    #[command(flatten)]
    size: Size,
    /// Place a queen, counting from 1; may be repeated
    #[arg(long, value_name = "ROW,COL", value_parser = square, allow_hyphen_values = true)]
    place: Vec<Square>,
}

impl Input for Position {}

fn square(text: &str) -> Result<Square, &'static str> {
    let line = |number: &str| number.trim().parse::<usize>().ok()?.checked_sub(1);
    let square = || {
        let (row, column) = text.split_once(',')?;
        Some(Square::new(line(row)?, line(column)?))
    };
    square().ok_or("expected a row and a column of the board, counted from 1, such as 2,5")
}

impl QueensOptions {
    fn puzzle(&self, size: &Size, placed: &[Square]) -> Result<Queens, QueensError> {
        let size = usize::try_from(size.n.max(0)).unwrap_or(usize::MAX);
        let empty = Queens::new(size)?.symmetry(!self.no_symmetry);
        placed.iter().copied().try_fold(empty, Queens::place)
    }
}

fn queens(puzzle: &Queens, board: Option<&Board>) -> Vec<Square> {
    board.map_or_else(
        || puzzle.placed().to_vec(),
        |board| board.squares().collect(),
    )
}

impl Adapter for QueensOptions {
    type Puzzle = Queens;
    type Input = Position;
    type Recipe = Size;

    const NAME: &'static str = "queens";
    const LEETCODE: Option<Leetcode> = Some(Leetcode::All);
    const READS_LINES: bool = true;

    fn read(&self, input: Position) -> impl Iterator<Item = Result<Record<Queens>, Report>> + Send {
        let place = Place::file(Path::new(&format!("{} queens", input.size.n)));
        std::iter::once(match self.puzzle(&input.size, &input.place) {
            Ok(puzzle) => Ok(Record {
                place,
                puzzle,
                note: None,
            }),
            Err(error) => Err(Report::new(place, error)),
        })
    }

    fn grid(puzzle: &Queens, board: Option<&Board>) -> String {
        let empty_row = format!("{}.\n", ". ".repeat(puzzle.size() - 1));
        let mut text = empty_row.repeat(puzzle.size());
        for Square { row, column } in queens(puzzle, board) {
            let at = row * empty_row.len() + 2 * column;
            text.replace_range(at..=at, "Q");
        }
        text
    }

    fn line(puzzle: &Queens, board: Option<&Board>) -> String {
        let Some(board) = board else {
            return Self::file(puzzle);
        };
        let columns = board
            .columns()
            .iter()
            .map(|column| (column + 1).to_string());
        columns.collect::<Vec<_>>().join(" ")
    }

    fn json(puzzle: &Queens, board: Option<&Board>) -> Value {
        if let Some(board) = board {
            return board.columns().iter().map(|column| column + 1).collect();
        }
        let placed = puzzle.placed().iter().map(|q| [q.row + 1, q.column + 1]);
        json!({ "size": puzzle.size(), "placed": placed.collect::<Vec<_>>() })
    }

    fn svg(puzzle: &Queens, board: Option<&Board>) -> String {
        let pair = |square: &Square| (square.row, square.column);
        let placed: Vec<_> = puzzle.placed().iter().map(pair).collect();
        picture::queens(
            puzzle.size(),
            queens(puzzle, board).iter().map(pair),
            &placed,
        )
    }

    fn leetcode(_: &Queens, board: &Board) -> Value {
        board.rows().collect()
    }

    /// The arguments that pose this puzzle.
    fn file(puzzle: &Queens) -> String {
        let placed = puzzle.placed().iter();
        let options = placed.map(|q| format!(" --place {},{}", q.row + 1, q.column + 1));
        format!("{}{}", puzzle.size(), options.collect::<String>())
    }

    fn clash(puzzle: &Queens) -> Option<String> {
        let (first, second) = puzzle.attack()?;
        Some(format!(
            "the queens at {first} and {second} attack each other"
        ))
    }

    fn value(_: &Queens, column: i64) -> String {
        Self::number(column).to_string()
    }

    fn number(column: i64) -> i64 {
        column + 1
    }

    fn generate(
        &self,
        size: &Size,
        bench: &mut Workbench<Queens>,
        recipe: Recipe,
    ) -> Result<Generated<Queens>, Unanswered> {
        if matches!(size.n, 2 | 3) {
            let cause = "boards of size 2 and 3 have no solution";
            return Err(Unanswered::Refused(cause.into()));
        }
        let blank = self.puzzle(size, &[]);
        let blank = blank.map_err(|error| Unanswered::Refused(error.to_string()))?;
        Ok(bench.generate(&blank, recipe)?)
    }
}
