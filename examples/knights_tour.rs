//! A closed knight's tour. Each square's variable is the square that the knight visits next.

use whittle_core::prelude::*;

const SIZE: usize = 6;
const MOVES: [(isize, isize); 8] = [
    (-2, -1),
    (-2, 1),
    (-1, -2),
    (-1, 2),
    (1, -2),
    (1, 2),
    (2, -1),
    (2, 1),
];

fn main() -> Result<(), ModelError> {
    let mut model = Model::new();
    let squares = Grid::from_fn(SIZE, SIZE, |row, column| row * SIZE + column);
    let next = Grid::from_fn(SIZE, SIZE, |row, column| {
        model.var(squares.reachable(row, column, MOVES))
    });
    model.require(circuit(&next));

    // Plain search in reading order finds the first tour in that order.
    model.branch(Branching::new(&next).select(Select::InputOrder));
    let mut solver = model.compile_with(Options::default().search(Search::Dfs))?;
    let Solved::Solution(solution) = solver.solve() else {
        println!("There is no closed tour.");
        return Ok(());
    };

    let successors = solution.values(&next);
    let mut visited = [0; SIZE * SIZE];
    let mut square = 0;
    for step in 1..=SIZE * SIZE {
        visited[square] = step;
        square = successors[square] as usize;
    }
    println!("{}", squares.map(|&square| visited[square]));
    Ok(())
}
