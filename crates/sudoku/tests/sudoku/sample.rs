//! Puzzles made by shuffling a pattern, so that they owe nothing to the solver or the reader.

use std::io::BufRead;

use whittle_sudoku::{BoxShape, Grid, ReadError, ReadOptions, Reader, Sudoku};

pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }

    fn order(&mut self, length: usize) -> Vec<usize> {
        let mut order: Vec<_> = (0..length).collect();
        (1..length).for_each(|i| order.swap(i, self.below(i + 1)));
        order
    }

    /// An order of lines that keeps the groups of `length` together.
    fn grouped(&mut self, groups: usize, length: usize) -> Vec<usize> {
        let groups = self.order(groups);
        groups
            .into_iter()
            .flat_map(|group| {
                self.order(length)
                    .into_iter()
                    .map(move |i| group * length + i)
            })
            .collect()
    }
}

#[derive(Clone, Debug)]
pub struct Sample {
    pub boxes: BoxShape,
    pub givens: Grid,
    pub solution: Grid,
}

impl Sample {
    /// About two cells in five are given, and among them every value and some blank.
    pub fn new(rows: usize, columns: usize, seed: u64) -> Self {
        let (size, mut dice) = (rows * columns, Dice(seed));
        let (down, across, values) = (
            dice.grouped(columns, rows),
            dice.grouped(rows, columns),
            dice.order(size),
        );
        let value =
            |r: usize, c: usize| values[(r % rows * columns + r / rows + c) % size] as u8 + 1;
        let full: Vec<Vec<u8>> = down
            .iter()
            .map(|&r| across.iter().map(|&c| value(r, c)).collect())
            .collect();
        let givens = loop {
            let mut hide = |row: &Vec<u8>| {
                row.iter()
                    .map(|&v| if dice.below(5) < 2 { v } else { 0 })
                    .collect()
            };
            let givens: Vec<Vec<u8>> = full.iter().map(&mut hide).collect();
            let all = givens.concat();
            if (0..=size as u8).all(|value| all.contains(&value)) {
                break givens;
            }
        };
        let grid = |rows| Grid::from_rows(rows).unwrap();
        Self {
            boxes: BoxShape::new(rows, columns).unwrap(),
            givens: grid(givens),
            solution: grid(full),
        }
    }

    pub fn classic(seed: u64) -> Self {
        Self::new(3, 3, seed)
    }

    /// The givens as digits and dots, a string for each row.
    pub fn rows(&self) -> Vec<String> {
        self.givens.rows().map(digits).collect()
    }

    pub fn line(&self) -> String {
        digits(self.givens.values())
    }
}

pub fn digits(values: &[u8]) -> String {
    let digit = |&value: &u8| {
        if value == 0 {
            '.'
        } else {
            char::from_digit(value.into(), 36).unwrap()
        }
    };
    values.iter().map(digit).collect::<String>().to_uppercase()
}

pub fn read_with(text: &str, options: ReadOptions) -> Vec<Result<Sudoku, ReadError>> {
    Reader::with_options(text.as_bytes().lines(), options).collect()
}

pub fn read(text: &str) -> Vec<Result<Sudoku, ReadError>> {
    read_with(text, ReadOptions::default())
}

/// Each puzzle as a line, or its error.
pub fn outline(text: &str) -> Vec<String> {
    let show = |found: Result<Sudoku, ReadError>| match found {
        Ok(sudoku) => digits(sudoku.givens().values()),
        Err(error) => error.to_string(),
    };
    read(text).into_iter().map(show).collect()
}
