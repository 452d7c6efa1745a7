//! Eight queens: no two may share a row, a column or a diagonal.

use whittle_core::prelude::*;

fn main() -> Result<(), ModelError> {
    let n = 8;
    let mut model = Model::new();
    // One queen to a row; a variable's value is its queen's column.
    let queens = model.vars(n, 0..n);
    model.require(all_different(&queens));
    model.require(all_different((0..n).map(|row| queens[row] + row)));
    model.require(all_different((0..n).map(|row| queens[row] - row)));

    let mut boards: Vec<_> = model.solutions()?.map(|s| s.values(&queens)).collect();
    boards.sort();
    println!(
        "{n} queens can be placed in {} ways. The first:",
        boards.len()
    );
    for &queen in &boards[0] {
        let squares = (0..n as i64).map(|column| if column == queen { "Q" } else { "." });
        println!("{}", squares.collect::<Vec<_>>().join(" "));
    }
    Ok(())
}
