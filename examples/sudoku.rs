//! Sudoku twice: modelled from its rules, and with `whittle-sudoku`, which adds files and variants.

use whittle_core::prelude::*;
use whittle_core::{Generated, Recipe};
use whittle_sudoku::{Grid, Sudoku};

const PUZZLE: &str =
    "8......635....6......4.27.8.58.47....3.....7....83.51.6.42.8......1....232......7";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut model = Model::new();
    let cells = model.grid(9, 9, 1..=9);
    for house in cells
        .rows()
        .chain(cells.columns())
        .chain(cells.blocks(3, 3))
    {
        model.require(all_different(house));
    }
    for (cell, symbol) in cells.cells().iter().zip(PUZZLE.chars()) {
        if let Some(given) = symbol.to_digit(10) {
            model.require(cell.eq(given));
        }
    }
    let solution = model.solve()?.ok_or("no solution")?;
    println!("{}", solution.value(&cells));

    // The crate reads the same text, and a workbench answers questions about it.
    let sudoku: Sudoku = PUZZLE.parse()?;
    let mut bench = Workbench::default();
    if let Some(hint) = bench.hints(&sudoku)?.next() {
        println!("\nFirst step: {hint}\n");
    }

    // Variants combine with each other, and with rules of your own.
    let blank = Sudoku::builder(Grid::blank(6)?)
        .diagonal()
        .cage(7, [(0, 0), (0, 1), (1, 0)])
        .rule("the corners", |cells| (cells[(0, 5)] + cells[(5, 0)]).eq(7))
        .build()?;
    if let Generated::Puzzle(puzzle) = bench.generate(&blank, Recipe::new(1))? {
        print!("{}", puzzle.rows(puzzle.givens()));
    }
    Ok(())
}
