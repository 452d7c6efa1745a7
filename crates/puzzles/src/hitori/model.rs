//! The rules of hitori.

use whittle_core::prelude::*;

use super::Hitori;
use crate::cells::{answer_grid, beside, group, name};

impl Problem for Hitori {
    type Vars = Grid<Bool>;
    type Solution = Grid<bool>;

    fn build(&self, model: &mut Model) -> Grid<Bool> {
        let (height, width) = (self.numbers.height(), self.numbers.width());
        let shaded = answer_grid(model, height, width, ["clear", "shaded"]);
        let clear = shaded.map(|&shaded| !shaded);

        for kind in ["row", "column"] {
            let line = |(row, column)| if kind == "row" { row + 1 } else { column + 1 };
            let alike = group(
                clear
                    .positions()
                    .map(|cell| ((line(cell), self.numbers[cell]), clear[cell])),
            );
            for ((line, number), cells) in alike.into_iter().filter(|(_, cells)| cells.len() > 1) {
                model.clue(
                    format!("the repeated {number} in {kind} {line}"),
                    sum(cells).le(1),
                );
            }
        }
        for cell in clear.positions() {
            for next in beside(&clear, cell).filter(|&next| next > cell) {
                let rule = format!("the side between {} and {}", name(cell), name(next));
                model.rule(rule, clear[cell] | clear[next]);
            }
        }
        model.rule(
            "the single clear area",
            connected_nodes(&Graph::grid(height, width), clear.cells()),
        );
        shaded
    }

    fn read(&self, shaded: &Grid<Bool>, solution: &Solution) -> Grid<bool> {
        solution.value(shaded)
    }
}
