//! Magic squares: the numbers from 1 to n², with the same sum in each row, column and diagonal.

use whittle_core::prelude::*;

fn magic_square(model: &mut Model, n: usize) -> Grid {
    let square = model.grid(n, n, 1..=n * n);
    let total = n * (n * n + 1) / 2;
    model.require(all_different(&square));
    let diagonals = [square.diagonal(), square.anti_diagonal()];
    for line in square.rows().chain(square.columns()).chain(diagonals) {
        model.require(sum(line).eq(total));
    }
    square
}

fn main() -> Result<(), ModelError> {
    let mut model = Model::new();
    magic_square(&mut model, 3);
    println!("There are {} magic squares of order 3.", model.count()?);

    // Dürer's square has the year of its engraving, 1514, in the bottom row.
    let mut model = Model::new();
    let square = magic_square(&mut model, 4);
    for (cell, value) in [
        ((3, 1), 15),
        ((3, 2), 14),
        ((0, 0), 16),
        ((0, 1), 3),
        ((1, 0), 5),
    ] {
        model.require(square[cell].eq(value));
    }
    for solution in model.solutions()? {
        println!("\n{}", solution.value(&square));
    }
    Ok(())
}
