//! What it implies that paths on a grid cannot cross.
//!
//! For each path, a Boolean at each corner of the cells says whether the path passes above that
//! corner an odd number of times. For two paths that do not cross, those Booleans at their four ends
//! have a known parity (van Kampen, 1933). Search then learns on which side of an end a path
//! passes, and need not refute each route that leads there.

use std::cmp::Reverse;

use crate::model::{Cond, Grid, Model, Position};
use crate::propagators::{Graph, PathSides, PlaneEdge};
use crate::values::{Bool, Var};

/// The most paths times cells, each of which takes a Boolean.
const MOST_SIDES: usize = 100_000;

/// The ends of paths on a grid.
pub(super) struct GridPaths {
    height: usize,
    width: usize,
    ends: Vec<[Position; 2]>,
}

fn is_one(ends: [Position; 2], test: impl Fn(Position) -> bool) -> bool {
    test(ends[0]) != test(ends[1])
}

impl GridPaths {
    /// `None` unless the graph is a grid, with several paths and not too many.
    pub fn new(graph: &Graph, pairs: &[(usize, usize)]) -> Option<Self> {
        let most = PathSides::MOST_PATHS.min(MOST_SIDES / graph.nodes.max(1));
        let (height, width) = (graph.grid_size()).filter(|_| (2..=most).contains(&pairs.len()))?;
        let cells = |&(a, b): &(usize, usize)| [a, b].map(|node| (node / width, node % width));
        Some(Self {
            height,
            width,
            ends: pairs.iter().map(cells).collect(),
        })
    }

    /// The paths must be required as well, or the helpers would not be functions of them.
    pub fn forbid_crossings(
        &self,
        model: &mut Model,
        graph: &Graph,
        labels: &[Var],
        edges: &[Bool],
    ) {
        let is_above = Vec::from_iter(self.ends.iter().map(|&ends| self.corners(model, ends)));
        let edges = edges.iter().zip(graph.edges());
        model.post_opaque(PathSides::new(
            labels.to_vec(),
            Vec::from_iter(edges.map(|(&edge, &(a, b))| self.plane_edge(edge, [a, b]))),
            &Vec::from_iter(is_above.iter().map(Grid::cells)),
        ));
        // Of two ends in one column the lower counts as left, so that its ray misses the upper.
        let order = |(row, column): Position| (column, Reverse(row));
        for (path, &ends) in self.ends.iter().enumerate() {
            for (other, &others) in self.ends[..path].iter().enumerate() {
                let is_between = |end| is_one(others, |it| order(it) < order(end));
                let passes = [
                    others.map(|end| is_above[path][end]),
                    ends.map(|end| is_above[other][end]),
                ];
                model.require(Cond::odd(passes.concat()).iff(is_one(ends, is_between)));
            }
        }
    }

    /// One path's Booleans, by the cell whose upper left corner they belong to.
    fn corners(&self, model: &mut Model, ends: [Position; 2]) -> Grid<Bool> {
        Grid::from_fn(self.height + 1, self.width + 1, |row, column| {
            if row == 0 || column == 0 || column == self.width {
                Bool::FALSE
            } else if row < self.height {
                Bool::from_var(model.helper(0..=1))
            } else if is_one(ends, |end| end.1 < column) {
                Bool::TRUE
            } else {
                Bool::FALSE
            }
        })
    }

    /// The second node is below the first, or to its right.
    fn plane_edge(&self, is_chosen: Bool, nodes: [usize; 2]) -> PlaneEdge {
        let (row, column) = (nodes[1] / self.width, nodes[1] % self.width);
        let is_down = nodes[0] / self.width < row;
        // Below an end, the path has come down the column without entering it from a side.
        let is_swapped = |&ends| is_down && is_one(ends, |end| end.1 == column && end.0 < row);
        let swaps = self.ends.iter().map(is_swapped).rev();
        let corner = row * (self.width + 1) + column;
        PlaneEdge {
            is_chosen,
            nodes,
            faces: [corner, corner + if is_down { 1 } else { self.width + 1 }],
            swaps: swaps.fold(0, |all, is_swapped| all << 1 | u64::from(is_swapped)),
        }
    }
}
