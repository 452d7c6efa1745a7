//! Tiles a rectangle with the twelve pentominoes. A Boolean stands for each way to place a piece.

use std::collections::BTreeSet;

use whittle_core::prelude::*;

const HEIGHT: usize = 10;
const WIDTH: usize = 6;
const PIECES: [&str; 12] = [
    ".FF/FF/.F",
    "IIIII",
    "LLLL/L",
    "NN/.NNN",
    "PPP/PP",
    "TTT/.T/.T",
    "U.U/UUU",
    "VVV/V/V",
    "WW/.WW/..W",
    ".X/XXX/.X",
    "YYYY/.Y",
    "ZZ/.Z/.ZZ",
];

type Cells = BTreeSet<(usize, usize)>;

/// Every set of cells that the piece can cover, turned and flipped in any way.
fn placements(piece: &str) -> BTreeSet<Cells> {
    let rows = piece.split('/').enumerate();
    let mut shape: Cells = rows
        .flat_map(|(row, text)| {
            text.match_indices(|c| c != '.')
                .map(move |(at, _)| (row, at))
        })
        .collect();
    let mut found = BTreeSet::new();
    for turn in 0..8 {
        let last = shape.iter().map(|&(row, _)| row).max().unwrap_or(0);
        let reflect = |&(r, c): &(usize, usize)| if turn % 2 == 0 { (c, r) } else { (last - r, c) };
        shape = shape.iter().map(reflect).collect();
        for corner in 0..HEIGHT * WIDTH {
            let moved = shape
                .iter()
                .map(|(r, c)| (r + corner / WIDTH, c + corner % WIDTH));
            if moved
                .clone()
                .all(|(row, column)| row < HEIGHT && column < WIDTH)
            {
                found.insert(moved.collect());
            }
        }
    }
    found
}

fn main() -> Result<(), ModelError> {
    let mut model = Model::new();
    let mut covers = Grid::from_fn(HEIGHT, WIDTH, |_, _| Vec::new());
    for piece in PIECES {
        let letter = piece.chars().find(char::is_ascii_alphabetic).unwrap_or('?');
        let placements = placements(piece);
        let chosen = model.bools(placements.len());
        model.require(sum(&chosen).eq(1));
        for (cells, placed) in placements.into_iter().zip(chosen) {
            cells
                .into_iter()
                .for_each(|cell| covers[cell].push((placed, letter)));
        }
    }
    for cell in &covers {
        model.require(sum(cell.iter().map(|&(placed, _)| placed)).eq(1));
    }

    // Fill the first empty cell each time, as one would by hand.
    let in_reading_order = covers.cells().iter().flatten().map(|&(placed, _)| placed);
    model.branch(
        Branching::new(in_reading_order)
            .select(Select::InputOrder)
            .pick(Pick::Largest),
    );
    let mut solver = model.compile_with(Options::default().search(Search::Dfs))?;
    if let Solved::Solution(solution) = solver.solve() {
        let letter = |&(placed, letter): &(Bool, char)| solution.value(placed).then_some(letter);
        println!(
            "{}",
            covers.map(|cell| cell.iter().find_map(letter).unwrap_or('.'))
        );
    }
    Ok(())
}
