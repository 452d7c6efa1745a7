//! What the fuzz targets share.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use whittle_puzzles::ReadError;
use whittle_sudoku::{ReadOptions, Reader, Sudoku, Variant};

/// Reads `head` and then the data as sudokus, under options that the data's length picks. Every
/// error must be one harmless line within the input, and every puzzle must print and read back.
pub fn read_sudokus(head: &str, data: &[u8]) {
    let text = format!("{head}{}", String::from_utf8_lossy(data));
    let mut options = ReadOptions::default();
    options.prompt = data.len() % 2 == 1;
    match data.len() / 2 % 8 {
        0 => options.boxes = "2x2".parse().ok(),
        1 => options.symbols = "0x2é".parse().ok(),
        2 => options.variants = vec![Variant::Regions(b"AAABCABBCCDBCDDD".into())],
        _ => {}
    }
    let count = text.lines().count();
    for found in Reader::with_options(text.lines().map(|line| Ok(line.to_owned())), options) {
        match found {
            Ok(sudoku) => {
                sudoku.clashes();
                assert_eq!(sudoku.to_string().parse::<Sudoku>(), Ok(sudoku));
            }
            Err(error) => {
                assert!((1..=count).contains(&error.line()), "{error}");
                assert!(!error.cause().contains(char::is_control), "{error:?}");
            }
        }
    }
}

/// Every grid puzzle must print and read back, and every error must be safe to print.
pub fn check_entries<P>(entries: impl Iterator<Item = Result<(usize, P), ReadError>>)
where
    P: Debug + Display + PartialEq + FromStr<Err = ReadError>,
{
    for entry in entries {
        match entry {
            Ok((_, puzzle)) => assert_eq!(puzzle.to_string().parse(), Ok(puzzle)),
            Err(error) => assert!(!error.cause().contains(char::is_control), "{error:?}"),
        }
    }
}
