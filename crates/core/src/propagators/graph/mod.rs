//! Constraints on a chosen part of an undirected graph.

mod connected;
mod crossing;
mod degree;
mod degrees;
mod division;
mod halves;
mod island;
mod paced;
mod path_sides;
mod paths;
mod reach;
mod search;
mod seeded;
mod single_loop;
mod visit;
mod walls;

pub(crate) use connected::{Connected, incidences};
pub(crate) use crossing::{Crossing, Crossings};
pub(crate) use degree::Degree;
pub(crate) use degrees::Degrees;
pub(crate) use division::Division;
pub(crate) use halves::Halves;
pub(crate) use island::Island;
pub(crate) use paced::{Paced, Pass};
pub(crate) use path_sides::{PathSides, PlaneEdge};
pub(crate) use paths::{OpenChains, Routes};
pub(crate) use reach::Reach;
pub(crate) use search::{Changed, Incident, Tree};
pub(crate) use seeded::Seeded;
pub(crate) use single_loop::SingleLoop;
pub(crate) use visit::Visit;
pub(crate) use walls::Walls;

use std::hash::Hasher;
use std::sync::Arc;

use crate::values::{ModelError, Rows};

/// An undirected graph, whose nodes and edges are numbered from 0.
///
/// Two nodes may have several edges between them, and an edge may join a node to itself.
///
/// ```
/// use whittle_core::Graph;
///
/// let square = Graph::new(4, [(0, 1), (2, 3), (0, 2), (1, 3)]);
/// assert_eq!(square, Graph::grid(2, 2));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Graph {
    pub(crate) nodes: usize,
    pub(crate) edges: Arc<[(usize, usize)]>,
}

impl Graph {
    /// The graph with these edges. A model that uses it reports any end that is not a node.
    pub fn new(nodes: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> Self {
        Self {
            nodes,
            edges: edges.into_iter().collect(),
        }
    }

    /// A lattice, with its nodes numbered row by row. The horizontal edges come first, row by
    /// row, and then the vertical ones, row by row.
    pub fn grid(height: usize, width: usize) -> Self {
        let nodes = height * width;
        let across = (0..nodes)
            .filter(|node| (node + 1) % width != 0)
            .map(|node| (node, node + 1));
        let down = (width..nodes).map(|node| (node - width, node));
        Self::new(nodes, across.chain(down))
    }

    /// The number of nodes.
    pub fn node_count(&self) -> usize {
        self.nodes
    }

    /// The two ends of each edge.
    pub fn edges(&self) -> &[(usize, usize)] {
        &self.edges
    }

    /// The height and width, if it is a [grid](Self::grid) with a face.
    pub(crate) fn grid_size(&self) -> Option<(usize, usize)> {
        let &(above, below) = self.edges.last()?;
        let width = below.checked_sub(above).filter(|&width| width > 1)?;
        (*self == Self::grid(self.nodes / width, width)).then_some((self.nodes / width, width))
    }

    /// The ends must have been checked.
    pub(crate) fn incident(&self) -> Incident {
        let mut ends = Vec::with_capacity(2 * self.edges.len());
        for (edge, &(a, b)) in (0..).zip(self.edges()) {
            ends.extend([(a, (edge, b as u32)), (b, (edge, a as u32))]);
        }
        Rows::grouped(self.nodes, &ends)
    }

    pub(crate) fn fingerprint(&self, hasher: &mut dyn Hasher) {
        for &(a, b) in self.edges() {
            hasher.write_i64(a as i64);
            hasher.write_i64(b as i64);
        }
    }

    pub(crate) fn check_ends(&self, constraint: &str) -> Result<(), ModelError> {
        self.edges
            .iter()
            .try_for_each(|&(a, b)| self.check_node(constraint, a.max(b)))
    }

    pub(crate) fn check_node(&self, constraint: &str, node: usize) -> Result<(), ModelError> {
        if node < self.nodes {
            return Ok(());
        }
        Err(ModelError::Invalid {
            constraint: constraint.to_owned(),
            cause: format!("node {node} is not in a graph of {} nodes", self.nodes),
        })
    }
}
