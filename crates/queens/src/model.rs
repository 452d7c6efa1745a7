//! The model: a variable for each row, whose value is the column of its queen.

use whittle_core::{
    Atom, Branching, Case, Generate, Model, ModelError, Pick, Problem, Rng, Select, Solution,
    Solved, Var, Workbench, all_different,
};

use crate::board::{Board, Square};
use crate::puzzle::Queens;
use crate::symmetry::borders;

/// An empty board above this size has too many solutions ever to be counted.
const COUNTABLE: usize = 32;

impl Problem for Queens {
    type Vars = Vec<Var>;
    type Solution = Board;

    fn build(&self, model: &mut Model) -> Vec<Var> {
        let n = self.size;
        let queens = model.vars(n, 0..n);
        let slanted = |slope: i64| queens.iter().zip(0..).map(move |(&q, row)| q + slope * row);
        model.rule("the columns", all_different(&queens));
        model.rule("the rising diagonals", all_different(slanted(1)));
        model.rule("the falling diagonals", all_different(slanted(-1)));

        model.answer(&queens);
        for (&queen, row) in queens.iter().zip(1..) {
            model.name(queen, format!("the queen of row {row}"));
        }
        model.name_kind("queen");
        model.name_values(|column| format!("in column {}", column + 1));

        // The default search counts fastest, but finds no solution of a large
        // board. Central squares attack the most, so they are best used first.
        if n > COUNTABLE {
            let mut rows: Vec<usize> = (0..n).collect();
            rows.sort_by_key(|row| (2 * row).abs_diff(n - 1));
            let outwards = Branching::new(rows.into_iter().map(|row| queens[row]));
            model.branch(outwards.select(Select::SmallestDomain).pick(Pick::Middle));
        }
        queens
    }

    fn read(&self, queens: &Vec<Var>, solution: &Solution) -> Board {
        let columns = queens.iter().map(|&queen| solution.value(queen) as usize);
        Board {
            columns: columns.collect(),
        }
    }

    fn shares_model(&self, queens: &Vec<Var>) -> bool {
        queens.len() == self.size
    }

    fn givens(&self, queens: &Vec<Var>, givens: &mut Vec<Atom>) {
        givens.extend(self.placed.iter().map(|square| taken(queens, square)));
    }

    fn cases(&self, queens: &Vec<Var>) -> Vec<Case> {
        if !self.symmetry || !self.placed.is_empty() || self.size > COUNTABLE {
            return Vec::new();
        }
        let cases = borders(self.size).into_iter().map(|border| {
            let full = border.queens.iter().map(|square| taken(queens, square));
            let empty = border.empty.iter().map(|square| !taken(queens, square));
            Case::new(border.images, full.chain(empty))
        });
        cases.collect()
    }
}

fn taken(queens: &[Var], square: &Square) -> Atom {
    Atom::eq(queens[square.row], square.column as i64)
}

/// Generates boards whose placed queens have exactly one completion.
impl Generate for Queens {
    fn draw(&self, bench: &mut Workbench<Self>, rng: &mut Rng) -> Result<Option<Self>, ModelError> {
        let Solved::Solution(board) = bench.random_solution(self, rng)? else {
            return Ok(None);
        };
        Ok(Some(Self {
            placed: board.squares().collect(),
            ..*self
        }))
    }

    fn keep(mut self, kept: &[bool]) -> Self {
        let mut kept = kept.iter();
        self.placed.retain(|_| kept.next() == Some(&true));
        self
    }
}
