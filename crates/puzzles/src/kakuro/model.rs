//! The rules of kakuro.

use whittle_core::prelude::*;

use super::{Kakuro, Square};
use crate::cells::name;

impl Problem for Kakuro {
    type Vars = Grid<Var>;
    type Solution = Grid<u8>;

    fn build(&self, model: &mut Model) -> Grid<Var> {
        let digits = Grid::from_fn(
            self.squares.height(),
            self.squares.width(),
            |row, column| match self.squares[(row, column)] {
                Square::White(_) => model.named_var(name((row, column)), 1..=9),
                Square::Black { .. } => Var::constant(0),
            },
        );
        model.answer(
            digits
                .positions()
                .filter(|&cell| self.is_white(cell))
                .map(|cell| digits[cell]),
        );

        for run in self.runs() {
            let place = format!(
                "{} from {}",
                if run.is_down { "down" } else { "across" },
                name(run.head)
            );
            let digits = run.cells.iter().map(|&cell| digits[cell]);
            match run.sum {
                Some(sum) => model.clue(format!("the {sum} {place}"), distinct_sum(digits, sum)),
                None => model.rule(format!("the run {place}"), all_different(digits)),
            }
        }
        digits
    }

    fn givens(&self, digits: &Grid<Var>, givens: &mut Vec<Atom>) {
        for cell in digits.positions() {
            if let Square::White(Some(digit)) = self.squares[cell] {
                givens.push(Atom::eq(digits[cell], digit.into()));
            }
        }
    }

    fn read(&self, digits: &Grid<Var>, solution: &Solution) -> Grid<u8> {
        digits.map(|&digit| solution.value(digit) as u8)
    }
}
