//! Paths that share no node.

use super::crossings::GridPaths;
use super::graph::{choices, indicators, same_length};
use crate::model::{Cond, Expr};
use crate::propagators::{Graph, OpenChains, Paced, Routes, Visit};
use crate::values::Atom;

/// The chosen edges form a path between each of the `pairs` of nodes, and nothing else. No two paths
/// share a node.
///
/// A node's label is 1 if it is on the first pair's path, 2 on the second's, and so on, or 0 if it is
/// on none. So labels that cannot be 0 make the paths fill the graph. A pair may be one node twice,
/// for a path without edges. Required outright on the graph of a grid, it also knows that paths
/// cannot cross.
///
/// ```
/// use whittle_core::prelude::*;
///
/// // Join the top corners of a 3×3 grid, and the bottom ones.
/// let mut model = Model::new();
/// let (labels, line) = (model.grid(3, 3, 0..=2), model.edges(3, 3));
/// model.require(disjoint_paths(&line.graph(), &labels, &line, [(0, 2), (6, 8)]));
/// assert_eq!(model.count()?, 7);
/// # Ok::<(), ModelError>(())
/// ```
pub fn disjoint_paths(
    graph: &Graph,
    labels: impl IntoIterator<Item: Into<Expr>>,
    edges: impl IntoIterator<Item: Into<Cond>>,
    pairs: impl IntoIterator<Item = (usize, usize)>,
) -> Cond {
    const NAME: &str = "disjoint_paths";
    let (graph, pairs) = (graph.clone(), Vec::from_iter(pairs));
    let labels = labels.into_iter().map(Into::into).collect();
    Cond::global(
        NAME,
        [labels, indicators(edges)],
        move |_, [labels, edges]| {
            graph.check_ends(NAME)?;
            same_length(NAME, graph.nodes, labels.len())?;
            let edges = choices(NAME, edges, graph.edges.len())?;
            let mut parts = Vec::new();
            let mut end_degrees = vec![None; graph.nodes];
            for (label, &(a, b)) in (1..).zip(&pairs) {
                graph.check_node(NAME, a.max(b))?;
                for end in [a, b] {
                    end_degrees[end] = Some(usize::from(a != b));
                    parts.push(Atom::eq(labels[end], label).into());
                }
            }
            let incident = graph.incident();
            for (node, degree) in end_degrees.into_iter().enumerate() {
                let edges = incident[node].iter().map(|at| edges[at.0 as usize]);
                parts.push(match degree {
                    Some(degree) => Cond::count(edges).eq(degree),
                    None => Cond::from(Visit {
                        visited: Atom::ne(labels[node], 0),
                        edges: edges.collect(),
                    }),
                });
            }
            for (edge, &(a, b)) in edges.iter().zip(graph.edges()) {
                parts.push(edge.implies(labels[a].eq(labels[b])));
            }
            let chains = OpenChains {
                graph: graph.clone(),
                edges: edges.clone(),
                incident: incident.clone(),
            };
            let whole = Cond::all(parts) & chains;
            let (graph, pairs) = (graph.clone(), pairs.clone());
            Ok(whole.clone().with_required_form(move |model| {
                model.require(&whole);
                match GridPaths::new(&graph, &pairs).filter(|_| !model.statements.for_hints) {
                    Some(grid) => grid.forbid_crossings(model, &graph, &labels, &edges),
                    None => model.require(Paced::implied(Routes {
                        labels: labels.clone(),
                        edges: edges.clone(),
                        starts: pairs.iter().map(|pair| pair.0).collect(),
                        incident: incident.clone(),
                    })),
                }
            }))
        },
    )
}
