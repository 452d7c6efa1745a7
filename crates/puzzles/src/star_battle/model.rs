//! The rules of star battle.

use whittle_core::prelude::*;

use super::StarBattle;
use crate::cells::{answer_grid, group, name};

impl Problem for StarBattle {
    type Vars = Grid<Bool>;
    type Solution = Grid<bool>;

    fn build(&self, model: &mut Model) -> Grid<Bool> {
        let (height, width) = (self.regions.height(), self.regions.width());
        let stars = answer_grid(model, height, width, ["empty", "a star"]);

        for (number, row) in (1..).zip(stars.rows()) {
            model.rule(format!("row {number}"), sum(row).eq(self.stars));
        }
        for (number, column) in (1..).zip(stars.columns()) {
            model.rule(format!("column {number}"), sum(column).eq(self.stars));
        }
        for (label, cells) in group(self.regions.cells().iter().zip(stars.cells())) {
            match label {
                Some(label) => model.clue(format!("region {label}"), sum(cells).eq(self.stars)),
                None => model.clue("the blocked area", sum(cells).eq(0)),
            }
        }
        for cell @ (row, column) in stars.positions() {
            let touching = Cond::any(stars.surrounding(row, column));
            model.rule(
                format!("the space around {}", name(cell)),
                stars[cell].implies(!touching),
            );
        }
        stars
    }

    fn read(&self, stars: &Grid<Bool>, solution: &Solution) -> Grid<bool> {
        solution.value(stars)
    }
}
