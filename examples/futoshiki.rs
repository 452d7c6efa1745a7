//! Futoshiki is not bundled. Its rules are all it takes to generate, check and explain one.

use whittle_core::prelude::*;

/// A Latin square, whose clues may be digits, or signs between neighbours.
fn futoshiki(size: usize) -> Model {
    let mut model = Model::new();
    let grid = model.grid(size, size, 1..=size);
    for i in 0..size {
        model.rule(format!("row {}", i + 1), all_different(grid.row(i)));
        model.rule(format!("column {}", i + 1), all_different(grid.column(i)));
    }
    model.name_cells(&grid);
    for (row, column) in grid.positions() {
        let cell = grid[(row, column)];
        let name = model.name_of(cell);
        for other in grid.neighbours(row, column) {
            model.possible_clue(format!("{name} < {}", model.name_of(other)), cell.lt(other));
        }
        for digit in 1..=size {
            model.possible_clue(format!("{name} = {digit}"), cell.eq(digit));
        }
    }
    model
}

fn main() -> Result<(), ModelError> {
    let mut bench = Workbench::default();
    let Generated::Puzzle(puzzle) = bench.generate(&futoshiki(4), Recipe::new(1))? else {
        unreachable!("there are no limits, and a full grid is unique");
    };
    println!("Clues: {}", puzzle.clues().collect::<Vec<_>>().join(", "));

    let unique = matches!(bench.check(&puzzle)?, Uniqueness::Unique(_));
    println!("Unique: {unique}");

    let mut hints = bench.hints(&puzzle)?;
    for hint in &mut hints {
        println!("{hint}");
    }
    println!("Grade: {}", hints.grade());
    Ok(())
}
