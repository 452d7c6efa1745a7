//! The rules of slitherlink.

use whittle_core::prelude::*;

use super::Slitherlink;
use crate::cells::name;

impl Problem for Slitherlink {
    type Vars = Grid<Bool>;
    type Solution = Grid<bool>;

    fn build(&self, model: &mut Model) -> Grid<Bool> {
        let (height, width) = (self.clues.height(), self.clues.width());
        let tops = model.bool_grid(height + 1, width);
        let lefts = model.bool_grid(height, width + 1);
        let edges = [tops.cells(), lefts.cells()].concat();
        model.rule(
            "the single loop",
            single_loop(&Graph::grid(height + 1, width + 1), &edges),
        );

        for cell @ (row, column) in self.clues.positions() {
            if let Some(number) = self.clues[cell] {
                let sides = [
                    tops[cell],
                    tops[(row + 1, column)],
                    lefts[cell],
                    lefts[(row, column + 1)],
                ];
                model.clue(
                    format!("the {number} at {}", name(cell)),
                    sum(sides).eq(number),
                );
            }
        }

        // The loop implies this, but it carries what is known across the grid.
        let inside = model.bool_grid(height, width);
        let is_inside = |row, column| *inside.get(row, column).unwrap_or(&Bool::FALSE);
        let mut crossings = Vec::new();
        for (edges, (up, left), [near, far]) in [
            (&tops, (1, 0), ["top", "bottom"]),
            (&lefts, (0, 1), ["left", "right"]),
        ] {
            for cell @ (row, column) in edges.positions() {
                let before = (row.wrapping_sub(up), column.wrapping_sub(left));
                crossings.push(Cond::odd([
                    !edges[cell],
                    is_inside(row, column),
                    is_inside(before.0, before.1),
                ]));
                let (side, of) = if row < height && column < width {
                    (near, cell)
                } else {
                    (far, before)
                };
                model.name(edges[cell].var(), format!("the {side} of {}", name(of)));
            }
        }
        model.rule("the loop's inside and outside", Cond::all(crossings));

        model.answer(edges.iter().map(|edge| edge.var()));
        model.name_kind("edge");
        model.name_values(|value| if value == 0 { "blank" } else { "drawn" });
        inside
    }

    fn read(&self, inside: &Grid<Bool>, solution: &Solution) -> Grid<bool> {
        solution.value(inside)
    }
}
