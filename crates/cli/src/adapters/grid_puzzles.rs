//! `whittle nonogram`, `slitherlink`, `kakuro`, `star-battle` and `hitori`, which differ only in
//! what [`GridPuzzle`] asks of them.

use std::fmt::Display;
use std::marker::PhantomData;

use clap::Args;
use serde_json::Value;
use whittle_core::{Generate, Generated, Grid, Problem, Recipe, Workbench};
use whittle_puzzles::{Hitori, Kakuro, Nonogram, ReadError, Slitherlink, StarBattle};
use whittle_puzzles::{hitori, kakuro, nonogram, slitherlink, star_battle};

use super::{Adapter, Files, Unanswered};
use crate::input::{Fault, Lines, Record, Report, harmless, records};
use crate::picture;

/// The largest side that `generate` takes. Its time grows much faster than the grid.
const MAX_GENERATED_SIDE: usize = 50;

/// A puzzle whose solution is a value for each cell.
pub(crate) trait GridPuzzle:
    Generate + Problem<Vars: Send, Solution = Grid<Self::Cell>> + Display + Send + Sync + 'static
{
    type Cell: Copy + Into<u8> + Send;
    type Recipe: Args + Sync;

    const NAME: &'static str;
    const SHOW: fn(&Self, &Grid<Self::Cell>) -> String;
    const PICTURE: fn(&Self, Option<&Grid<Self::Cell>>) -> String;

    fn entries(lines: Lines) -> impl Iterator<Item = Result<(usize, Self), ReadError>> + Send;

    fn blank_for(wanted: &Self::Recipe) -> Result<Self, String>;

    /// The width of the grid, if every cell is an answer variable.
    fn answer_width(&self) -> Option<usize> {
        None
    }
}

#[derive(Args)]
pub(crate) struct GridOptions<P: GridPuzzle> {
    #[arg(skip)]
    puzzle: PhantomData<P>,
}

impl<P: GridPuzzle> Adapter for GridOptions<P> {
    type Puzzle = P;
    type Input = Files;
    type Recipe = P::Recipe;

    const NAME: &'static str = P::NAME;

    fn read(&self, input: Files) -> impl Iterator<Item = Result<Record<P>, Report>> + Send {
        records(input.files, |lines| {
            P::entries(lines)
                .map(|entry| entry.map_err(|error| Fault::at(error.line(), error.cause())))
        })
    }

    fn grid(puzzle: &P, solution: Option<&Grid<P::Cell>>) -> String {
        match solution {
            Some(solution) => P::SHOW(puzzle, solution),
            None => puzzle
                .to_string()
                .lines()
                .map(|line| harmless(line).into_owned() + "\n")
                .collect(),
        }
    }

    fn line(puzzle: &P, solution: Option<&Grid<P::Cell>>) -> String {
        let digits = |row: Vec<P::Cell>| {
            row.into_iter()
                .map(|cell| cell.into().to_string())
                .collect()
        };
        let rows: Vec<String> = match solution {
            Some(solution) => solution.rows().map(digits).collect(),
            None => Self::grid(puzzle, None)
                .lines()
                .map(str::to_owned)
                .collect(),
        };
        rows.join("/")
    }

    fn json(puzzle: &P, solution: Option<&Grid<P::Cell>>) -> Value {
        match solution {
            Some(solution) => solution
                .rows()
                .map(|row| row.into_iter().map(Into::<u8>::into).collect::<Value>())
                .collect(),
            None => Self::grid(puzzle, None).into(),
        }
    }

    fn svg(puzzle: &P, solution: Option<&Grid<P::Cell>>) -> String {
        P::PICTURE(puzzle, solution)
    }

    fn columns(puzzle: &P) -> Option<usize> {
        puzzle.answer_width()
    }

    fn generate(
        &self,
        wanted: &P::Recipe,
        bench: &mut Workbench<P>,
        recipe: Recipe,
    ) -> Result<Generated<P>, Unanswered> {
        let blank = P::blank_for(wanted).map_err(Unanswered::Refused)?;
        Ok(bench.generate(&blank, recipe)?)
    }
}

#[derive(Args)]
pub(crate) struct Size {
    /// The rows and columns, such as 8x12, or one number for a square
    #[arg(long, default_value = "10", value_name = "ROWSxCOLUMNS", value_parser = size)]
    size: (usize, usize),
}

fn size(text: &str) -> Result<(usize, usize), String> {
    let side = |text: &str| {
        text.trim()
            .parse()
            .ok()
            .filter(|side| (1..=MAX_GENERATED_SIDE).contains(side))
    };
    let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    (side(rows).zip(side(columns))).ok_or_else(|| {
        format!("expected a size such as 10 or 8x12, with sides from 1 to {MAX_GENERATED_SIDE}")
    })
}

#[derive(Args)]
pub(crate) struct StarRecipe {
    #[command(flatten)]
    size: Size,
    /// The stars in each row, column and region [default: 1 up to size 9, then 2]
    #[arg(long, value_parser = clap::value_parser!(u8).range(1..))]
    stars: Option<u8>,
}

impl GridPuzzle for Nonogram {
    type Cell = bool;
    type Recipe = Size;

    const NAME: &'static str = "nonogram";
    const SHOW: fn(&Self, &Grid<bool>) -> String = Self::show;
    const PICTURE: fn(&Self, Option<&Grid<bool>>) -> String = picture::nonogram;

    fn entries(lines: Lines) -> impl Iterator<Item = Result<(usize, Self), ReadError>> + Send {
        nonogram::read(lines)
    }

    fn blank_for(
        &Size {
            size: (rows, columns),
        }: &Size,
    ) -> Result<Self, String> {
        Ok(Self::blank(rows, columns))
    }

    fn answer_width(&self) -> Option<usize> {
        Some(self.columns().len())
    }
}

impl GridPuzzle for Slitherlink {
    type Cell = bool;
    type Recipe = Size;

    const NAME: &'static str = "slitherlink";
    const SHOW: fn(&Self, &Grid<bool>) -> String = Self::show;
    const PICTURE: fn(&Self, Option<&Grid<bool>>) -> String = picture::slitherlink;

    fn entries(lines: Lines) -> impl Iterator<Item = Result<(usize, Self), ReadError>> + Send {
        slitherlink::read(lines)
    }

    fn blank_for(
        &Size {
            size: (rows, columns),
        }: &Size,
    ) -> Result<Self, String> {
        Ok(Self::blank(rows, columns))
    }
}

impl GridPuzzle for Kakuro {
    type Cell = u8;
    type Recipe = Size;

    const NAME: &'static str = "kakuro";
    const SHOW: fn(&Self, &Grid<u8>) -> String = Self::show;
    const PICTURE: fn(&Self, Option<&Grid<u8>>) -> String = picture::kakuro;

    fn entries(lines: Lines) -> impl Iterator<Item = Result<(usize, Self), ReadError>> + Send {
        kakuro::read(lines)
    }

    fn blank_for(
        &Size {
            size: (rows, columns),
        }: &Size,
    ) -> Result<Self, String> {
        if rows.min(columns) < 3 {
            return Err(
                "a kakuro needs at least 3 rows and 3 columns, counting those of its sums"
                    .to_owned(),
            );
        }
        Ok(Self::blank(rows, columns))
    }
}

impl GridPuzzle for StarBattle {
    type Cell = bool;
    type Recipe = StarRecipe;

    const NAME: &'static str = "star-battle";
    const SHOW: fn(&Self, &Grid<bool>) -> String = Self::show;
    const PICTURE: fn(&Self, Option<&Grid<bool>>) -> String = picture::star_battle;

    fn entries(lines: Lines) -> impl Iterator<Item = Result<(usize, Self), ReadError>> + Send {
        star_battle::read(lines)
    }

    fn blank_for(wanted: &StarRecipe) -> Result<Self, String> {
        let (side, columns) = wanted.size.size;
        let stars = wanted
            .stars
            .map_or(if side < 10 { 1 } else { 2 }, usize::from);
        if side != columns {
            return Err("a star battle is square: give --size one number".to_owned());
        }
        // Two rows side by side hold twice the stars, each in a column of its own, with gaps between.
        if side < 4 * stars {
            return Err(format!(
                "--stars {stars} needs a --size of at least {}",
                4 * stars
            ));
        }
        Ok(Self::blank(side, stars))
    }

    fn answer_width(&self) -> Option<usize> {
        Some(self.regions().width())
    }
}

impl GridPuzzle for Hitori {
    type Cell = bool;
    type Recipe = Size;

    const NAME: &'static str = "hitori";
    const SHOW: fn(&Self, &Grid<bool>) -> String = Self::show;
    const PICTURE: fn(&Self, Option<&Grid<bool>>) -> String = picture::hitori;

    fn entries(lines: Lines) -> impl Iterator<Item = Result<(usize, Self), ReadError>> + Send {
        hitori::read(lines)
    }

    fn blank_for(
        &Size {
            size: (rows, columns),
        }: &Size,
    ) -> Result<Self, String> {
        if rows.min(columns) < 2 {
            return Err("a hitori needs at least 2 rows and 2 columns".to_owned());
        }
        Ok(Self::blank(rows, columns))
    }

    fn answer_width(&self) -> Option<usize> {
        Some(self.numbers().width())
    }
}
