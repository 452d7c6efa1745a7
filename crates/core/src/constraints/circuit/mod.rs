//! Circuit and subcircuit: `next[i]` is the node after node `i`, and the arcs form one cycle.
//!
//! Full consistency is NP-hard. Three propagators share the work: all-different at value strength;
//! [`chains`], which checks and prevents short cycles in one walk along the fixed arcs; and
//! [`connected`], which reasons about strong connection in one search of the arcs, and a pass over
//! them for each subtree of its root. The algorithms and their explanations follow Francis and
//! Stuckey, "Explaining circuit propagation" (Constraints, 2014).

mod chains;
mod connected;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::Distinct;
use crate::expr::exprs;
use crate::{Atom, Cond, Domain, Domains, Expr, Reason, Var};
use chains::Chains;
use connected::Connected;

/// Following `next` from any node visits every node and returns. Nodes count from 0.
///
/// As in MiniZinc no node is its own successor, so there is no circuit on a single node.
///
/// ```
/// use whittle_core::{Model, circuit};
///
/// let mut model = Model::new();
/// let next = model.vars(4, 0..4);
/// model.require(circuit(&next));
/// assert_eq!(model.count().unwrap(), 6);
/// ```
pub fn circuit(next: impl IntoIterator<Item: Into<Expr>>) -> Cond {
    tour("circuit", exprs(next), false)
}

/// Like [`circuit`], but a node with `next[i] = i` is left out. Every node may be left out.
///
/// ```
/// use whittle_core::{Model, subcircuit};
///
/// let mut model = Model::new();
/// let next = model.vars(3, 0..3);
/// model.require(subcircuit(&next));
/// assert_eq!(model.count().unwrap(), 6); // none, three pairs, two triangles
/// ```
pub fn subcircuit(next: impl IntoIterator<Item: Into<Expr>>) -> Cond {
    tour("subcircuit", exprs(next), true)
}

fn tour(name: &'static str, next: Vec<Expr>, optional: bool) -> Cond {
    Cond::global(name, [next], move |_, [next]| {
        if next.is_empty() {
            return Ok(Cond::from(true));
        }
        let graph = Graph {
            next: next.into(),
            optional,
        };
        Ok(
            Cond::from(Chains(graph.clone())).with_required_form(move |model| {
                let nodes = Domain::from(0..graph.next.len());
                for &next in graph.next.iter() {
                    model.restrict(next, &nodes);
                }
                model.post(Distinct::new(graph.next.to_vec()));
                model.post(Chains(graph.clone()));
                model.post(Connected(graph.clone()));
            }),
        )
    })
}

#[derive(Clone)]
struct Graph {
    next: Arc<[Var]>,
    /// Whether a node may be left out.
    optional: bool,
}

impl Graph {
    fn left_out(&self, node: usize) -> Atom {
        Atom::eq(self.next[node], node as i64)
    }

    /// Whether the cycle must visit the node.
    fn is_required(&self, node: usize, d: &Domains) -> bool {
        !self.optional || !d.contains(self.next[node], node as i64)
    }

    fn explain_required(&self, node: usize, reason: &mut Reason) {
        if self.optional {
            reason.push(!self.left_out(node));
        }
    }
}
