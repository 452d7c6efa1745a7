//! The chosen edges of a graph form one loop, or one path.
//!
//! Each node keeps to degree 0 or 2, and no chain of chosen edges may close while another exists
//! (Caseau and Laburthe, "Solving small TSPs with constraints", 1997). Each is linear in the graph.
//! Domain strength would be NP-hard. A path is a loop with one more edge, between its ends.

use std::hash::Hasher;

use super::connected::Connected;
use super::degree::Degree;
use super::{Graph, choices, indicators};
use crate::{Bool, Cond, Conflict, Cost, Domains, On, Outcome, Propagator, Reason, Scope};

/// The chosen edges form one loop, which meets no node twice and may leave nodes out.
///
/// A loop has no direction and no start, so each counts once. It fails when no edge is chosen.
/// An edge from a node to itself is a loop, and so are two edges between the same nodes.
///
/// ```
/// use whittle_core::prelude::*;
///
/// let dots = Graph::grid(3, 3);
/// let mut model = Model::new();
/// let edges = model.bools(dots.edges().len());
/// model.require(single_loop(&dots, &edges));
/// assert_eq!(model.count()?, 13);
/// # Ok::<(), ModelError>(())
/// ```
pub fn single_loop(graph: &Graph, edges: impl IntoIterator<Item: Into<Cond>>) -> Cond {
    const NAME: &str = "single_loop";
    let graph = graph.clone();
    Cond::global(NAME, [indicators(edges)], move |_, [edges]| {
        graph.check_ends(NAME)?;
        Ok(closed(
            graph.clone(),
            choices(NAME, edges, graph.edges.len())?,
        ))
    })
}

/// The chosen edges form one path between the nodes `from` and `to`, which meets no node twice.
///
/// No edge is chosen exactly when `from` and `to` are the same node.
///
/// ```
/// use whittle_core::prelude::*;
///
/// let dots = Graph::grid(3, 3);
/// let mut model = Model::new();
/// let edges = model.bools(dots.edges().len());
/// model.require(path(&dots, &edges, 0, 8));
/// assert_eq!(model.count()?, 12);
/// # Ok::<(), ModelError>(())
/// ```
pub fn path(
    graph: &Graph,
    edges: impl IntoIterator<Item: Into<Cond>>,
    from: usize,
    to: usize,
) -> Cond {
    const NAME: &str = "path";
    let graph = graph.clone();
    Cond::global(NAME, [indicators(edges)], move |_, [edges]| {
        graph.check_ends(NAME)?;
        graph.check_node(NAME, from.max(to))?;
        let mut edges = choices(NAME, edges, graph.edges.len())?;
        edges.push(Bool::TRUE);
        Ok(closed(
            Graph::new(graph.nodes, graph.edges.iter().copied().chain([(from, to)])),
            edges,
        ))
    })
}

fn closed(graph: Graph, edges: Vec<Bool>) -> Cond {
    let mut at_node = vec![Vec::new(); graph.nodes];
    for (&edge, &(a, b)) in edges.iter().zip(graph.edges()) {
        at_node[a].push(edge);
        at_node[b].push(edge);
    }
    let piece = Connected::of_edges(&graph, edges.clone());
    Cond::all(at_node.into_iter().map(Degree)) & SingleLoop { graph, edges } & piece
}

/// The whole constraint, though it prunes only edges that would close a chain too soon.
struct SingleLoop {
    graph: Graph,
    edges: Vec<Bool>,
}

/// The chains that the chosen edges form.
#[derive(Default)]
struct Chains {
    nodes: Vec<Node>,
    chosen: Vec<u32>,
    open: Vec<u32>,
    /// The edges of the chain that a reason is about.
    marked: Vec<bool>,
}

#[derive(Clone, Copy)]
struct Node {
    degree: u32,
    edges: [u32; 2],
    /// The chain's other end, and its number of edges. Kept up only at its ends.
    far_end: u32,
    length: u32,
}

impl SingleLoop {
    fn ends(&self, edge: u32) -> [usize; 2] {
        self.graph.edges[edge as usize].into()
    }

    /// Links the chosen edges up, and returns a node on a chain that has closed.
    fn link(&self, d: &mut Domains, chains: &mut Chains) -> Result<Option<usize>, Conflict> {
        let Chains {
            nodes,
            chosen,
            open,
            ..
        } = chains;
        nodes.clear();
        nodes.extend((0..self.graph.nodes as u32).map(|far_end| Node {
            degree: 0,
            edges: [0; 2],
            far_end,
            length: 0,
        }));
        chosen.clear();
        open.clear();
        for (edge, &choice) in (0..).zip(&self.edges) {
            match d.truth(choice) {
                Some(true) => chosen.push(edge),
                Some(false) => {}
                None => open.push(edge),
            }
        }
        let mut closed = None;
        for &edge in &*chosen {
            let [a, b] = self.ends(edge);
            for end in [a, b] {
                let node = &mut nodes[end];
                if node.degree == 2 {
                    let fork = [node.edges[0], node.edges[1], edge];
                    d.because(|_, reason| {
                        fork.iter()
                            .for_each(|&edge| reason.push(self.edges[edge as usize]))
                    });
                    return Err(Conflict);
                }
                node.edges[node.degree as usize] = edge;
                node.degree += 1;
            }
            let (first, last) = (nodes[a].far_end, nodes[b].far_end);
            if first as usize == b {
                nodes[a].length += 1;
                closed = Some(a);
            } else {
                let length = nodes[a].length + nodes[b].length + 1;
                for (end, far_end) in [(first, last), (last, first)] {
                    nodes[end as usize].far_end = far_end;
                    nodes[end as usize].length = length;
                }
            }
        }
        Ok(closed)
    }

    /// Cites the chain that starts at `node`, and one chosen edge off it if there is any.
    fn cite(&self, chains: &mut Chains, mut node: usize, reason: &mut Reason) {
        let Chains {
            nodes,
            chosen,
            marked,
            ..
        } = chains;
        marked.clear();
        marked.resize(self.edges.len(), false);
        while let Some(&edge) = nodes[node].edges[..nodes[node].degree as usize]
            .iter()
            .find(|&&edge| !marked[edge as usize])
        {
            marked[edge as usize] = true;
            reason.push(self.edges[edge as usize]);
            let [a, b] = self.ends(edge);
            node = a + b - node;
        }
        if let Some(&other) = chosen.iter().find(|&&edge| !marked[edge as usize]) {
            reason.push(self.edges[other as usize]);
        }
    }

    fn prune(&self, d: &mut Domains, chains: &mut Chains) -> Outcome {
        let closed = self.link(d, chains)?;
        let total = chains.chosen.len() as u32;
        if let Some(node) = closed {
            d.because(|_, reason| self.cite(chains, node, reason));
            if chains.nodes[node].length < total {
                return Err(Conflict);
            }
            return chains
                .open
                .iter()
                .try_for_each(|&edge| d.enforce(!self.edges[edge as usize]));
        }
        let mut left = chains.open.len();
        for position in 0..left {
            let edge = chains.open[position];
            let [a, b] = self.ends(edge);
            let node = chains.nodes[a];
            if node.degree < 2 && node.far_end as usize == b && node.length < total {
                d.because(|_, reason| self.cite(chains, a, reason));
                d.enforce(!self.edges[edge as usize])?;
                left -= 1;
            }
        }
        if left == 0 {
            d.because(|_, reason| reason.scope());
            return Err(Conflict);
        }
        Ok(())
    }
}

impl Propagator for SingleLoop {
    fn scope(&self, scope: &mut Scope) {
        scope.watch(&self.edges, On::Fixed);
        scope.cost(Cost::Costly);
        scope.idempotent();
    }

    fn propagate(&self, d: &mut Domains) -> Outcome {
        d.spend(self.edges.len())?;
        d.with_scratch(|d, chains| self.prune(d, chains))
    }

    fn name(&self) -> &str {
        "single_loop"
    }

    fn fingerprint(&self, hasher: &mut dyn Hasher) {
        for &(a, b) in self.graph.edges() {
            hasher.write_i64(a as i64);
            hasher.write_i64(b as i64);
        }
    }
}
