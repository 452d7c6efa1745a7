//! `whittle sudoku`, with its variants as options.

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::Value;
use whittle_core::{Generated, Grade, Recipe, Workbench};
use whittle_sudoku::{
    BoxShape, Grid, ReadOptions, Reader, Sudoku, SudokuError, Symbols, Symmetry, Variant,
};

use super::{Adapter, Files, Leetcode, Unanswered};
use crate::input::{Fault, Record, Report, harmless, records};
use crate::picture;

/// One wrong cell clashes with its row, its column and its box.
const CLASHES_SHOWN: usize = 3;

#[derive(Args)]
#[command(next_help_heading = "Sudoku")]
pub(crate) struct SudokuOptions {
    /// The rows and columns of a box, such as 2x3
    #[arg(long = "box", global = true, value_name = "RxC")]
    boxes: Option<BoxShape>,
    /// What stands for each value, such as 1-9A-G, 0-F, A-Y or 1-16
    #[arg(long, global = true)]
    symbols: Option<Symbols>,
    /// Each long diagonal holds every value
    #[arg(long, global = true)]
    diagonal: bool,
    /// Each shaded window holds every value
    #[arg(long, global = true)]
    windoku: bool,
    /// Cells a knight's move apart differ
    #[arg(long, global = true)]
    anti_knight: bool,
    /// Cells a king's move apart differ
    #[arg(long, global = true)]
    anti_king: bool,
    /// Cells that share a side do not differ by 1
    #[arg(long, global = true)]
    non_consecutive: bool,
    /// Neighbours without a kropki dot have neither dot's relation
    #[arg(long, global = true)]
    all_dots: bool,
    /// Jigsaw regions in place of boxes: a label for each cell, row by row
    #[arg(long, global = true, value_name = "LABELS", value_parser = placed("regions"))]
    regions: Option<Placed>,
    /// A killer cage, such as 7,r1c1,r1c2; this and those below may be repeated
    #[arg(long, global = true, value_name = "SUM,CELLS", value_parser = placed("cage"))]
    cage: Vec<Placed>,
    /// Values that rise from the first cell to the last
    #[arg(long, global = true, value_name = "CELLS", value_parser = placed("thermometer"))]
    thermometer: Vec<Placed>,
    /// The first cell is the sum of the others
    #[arg(long, global = true, value_name = "CELLS", value_parser = placed("arrow"))]
    arrow: Vec<Placed>,
    /// Two neighbours that differ by 1
    #[arg(long, global = true, value_name = "CELLS", value_parser = placed("white-dot"))]
    white_dot: Vec<Placed>,
    /// Two neighbours of which one is double the other
    #[arg(long, global = true, value_name = "CELLS", value_parser = placed("black-dot"))]
    black_dot: Vec<Placed>,
    /// Cells with even values
    #[arg(long, global = true, value_name = "CELLS", value_parser = placed("even"))]
    even: Vec<Placed>,
    /// Cells with odd values
    #[arg(long, global = true, value_name = "CELLS", value_parser = placed("odd"))]
    odd: Vec<Placed>,
}

/// The variants of one option.
#[derive(Clone)]
struct Placed(Vec<Variant>);

/// An option's value is the statement of the text form, less its first word.
fn placed(name: &'static str) -> impl Fn(&str) -> Result<Placed, SudokuError> + Clone {
    move |text| Variant::parse_all(&format!("{name} {text}")).map(Placed)
}

#[derive(Args)]
pub(crate) struct Wanted {
    /// The number of rows [default: that of --box, --symbols or --regions, or else 9]
    #[arg(long, value_name = "N")]
    size: Option<usize>,
    /// The pattern that the givens keep
    #[arg(long, default_value = "none", value_parser = symmetries())]
    symmetry: Symmetry,
    /// The grade of the hardest step: easy, medium, hard, expert or extreme
    #[arg(long, value_name = "GRADE")]
    difficulty: Option<Grade>,
}

fn symmetries() -> impl TypedValueParser<Value = Symmetry> {
    let names = Symmetry::ALL.iter().map(|symmetry| symmetry.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse())
}

impl SudokuOptions {
    fn variants(&self) -> Vec<Variant> {
        let global = [
            (self.diagonal, Variant::Diagonal),
            (self.windoku, Variant::Windoku),
            (self.anti_knight, Variant::AntiKnight),
            (self.anti_king, Variant::AntiKing),
            (self.non_consecutive, Variant::NonConsecutive),
            (self.all_dots, Variant::AllDots),
        ];
        let global = global
            .into_iter()
            .filter_map(|(is_set, variant)| is_set.then_some(variant));
        let placed = [
            &self.cage,
            &self.thermometer,
            &self.arrow,
            &self.white_dot,
            &self.black_dot,
            &self.even,
            &self.odd,
        ];
        let placed = self.regions.iter().chain(placed.into_iter().flatten());
        global
            .chain(placed.flat_map(|placed| placed.0.clone()))
            .collect()
    }

    fn blank(&self, wanted: &Wanted) -> Result<Sudoku, SudokuError> {
        let options = self.read_options();
        let blank = Grid::blank(wanted.size.or(options.size()).unwrap_or(9))?;
        options.builder(blank).symmetry(wanted.symmetry).build()
    }

    fn read_options(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        options.boxes = self.boxes;
        options.symbols.clone_from(&self.symbols);
        options.variants = self.variants();
        options.prompt = true;
        options
    }
}

impl Adapter for SudokuOptions {
    type Puzzle = Sudoku;
    type Input = Files;
    type Recipe = Wanted;

    const NAME: &'static str = "sudoku";
    const LEETCODE: Option<Leetcode> = Some(Leetcode::Solve);
    const READS_LINES: bool = true;

    fn read(&self, input: Files) -> impl Iterator<Item = Result<Record<Sudoku>, Report>> + Send {
        let records = records(input.files, |lines| {
            let mut reader = Reader::with_options(lines, self.read_options());
            let mut is_noted = false;
            std::iter::from_fn(move || {
                Some(match reader.next()? {
                    Ok(sudoku) => {
                        // Once for a file is enough: a collection would repeat it on every line.
                        let note = reader.note().filter(|_| !is_noted).map(String::from);
                        is_noted |= note.is_some();
                        Ok((reader.line(), (sudoku, note)))
                    }
                    Err(error) => Err(Fault::at(error.line(), error.cause())),
                })
            })
        });
        records.map(|record| {
            let Record {
                place,
                puzzle: (puzzle, note),
                ..
            } = record?;
            Ok(Record {
                place,
                puzzle,
                note,
            })
        })
    }

    fn grid(sudoku: &Sudoku, solution: Option<&Grid>) -> String {
        match solution {
            Some(solution) => sudoku.rows(solution),
            None => sudoku
                .to_string()
                .lines()
                .map(|line| harmless(line) + "\n")
                .collect(),
        }
    }

    fn line(sudoku: &Sudoku, solution: Option<&Grid>) -> String {
        sudoku.line(solution.unwrap_or(sudoku.givens()))
    }

    fn json(sudoku: &Sudoku, solution: Option<&Grid>) -> Value {
        solution.unwrap_or(sudoku.givens()).rows().collect()
    }

    fn svg(sudoku: &Sudoku, solution: Option<&Grid>) -> String {
        picture::sudoku(sudoku, solution)
    }

    fn leetcode(sudoku: &Sudoku, solution: &Grid) -> Value {
        let names =
            |row: &[u8]| Value::from_iter(row.iter().map(|&value| sudoku.symbols().name(value)));
        solution.rows().map(names).collect()
    }

    fn clash(sudoku: &Sudoku) -> Option<String> {
        let clashes = sudoku.clashes();
        let mut shown: Vec<_> = clashes
            .iter()
            .take(CLASHES_SHOWN)
            .map(ToString::to_string)
            .collect();
        if clashes.len() > CLASHES_SHOWN {
            shown.push(format!("and {} more", clashes.len() - CLASHES_SHOWN));
        }
        (!shown.is_empty()).then(|| shown.join("; "))
    }

    fn columns(sudoku: &Sudoku) -> Option<usize> {
        Some(sudoku.size())
    }

    fn value(sudoku: &Sudoku, value: i64) -> String {
        sudoku.symbols().name(value as u8)
    }

    fn generate(
        &self,
        wanted: &Wanted,
        bench: &mut Workbench<Sudoku>,
        recipe: Recipe,
    ) -> Result<Generated<Sudoku>, Unanswered> {
        let blank = self
            .blank(wanted)
            .map_err(|error| Unanswered::Refused(error.to_string()))?;
        Ok(bench.generate(&blank, recipe.grade(wanted.difficulty))?)
    }
}
