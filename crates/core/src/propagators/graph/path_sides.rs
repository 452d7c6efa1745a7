//! For each path, the two faces beside an edge are on different sides of it just if it takes the edge.
//!
//! This is what clauses would do for each edge and path, but for all the paths of an edge at once,
//! in a few word operations.

use std::hash::Hasher;

use crate::propagators::{On, Propagator, Scope};
use crate::store::{Domains, Outcome, Reason, bits_of};
use crate::values::{Atom, Bool, Rows, Var};

pub(crate) struct PlaneEdge {
    pub is_chosen: Bool,
    pub nodes: [usize; 2],
    pub faces: [usize; 2],
    /// The paths for which the sides are named the other way round in the second face.
    pub swaps: u64,
}

/// A path takes an edge if that is chosen and its nodes have the path's label, from 1. Another
/// constraint must keep the two labels of a chosen edge equal.
///
/// The state has three words for each face, with a bit for each path: the sides that are false,
/// those that are true, and those that were known when its edges were last revised.
pub(crate) struct PathSides {
    labels: Vec<Var>,
    edges: Vec<PlaneEdge>,
    /// By face, and then by path.
    sides: Vec<Bool>,
    paths: usize,
    /// The edges of each node, and then of each face.
    around: Rows<u32>,
}

const WORDS: usize = 3;
const REVISED: usize = 2;

impl PathSides {
    pub const MOST_PATHS: usize = 64;

    /// `sides` has a Boolean for each face, for each path.
    pub fn new(labels: Vec<Var>, edges: Vec<PlaneEdge>, sides: &[&[Bool]]) -> Self {
        let faces = sides.first().map_or(0, |path| path.len());
        let places = (0..).zip(&edges).flat_map(|(index, edge)| {
            let faces = edge.faces.map(|face| labels.len() + face);
            edge.nodes
                .into_iter()
                .chain(faces)
                .map(move |at| (at, index))
        });
        Self {
            around: Rows::grouped(labels.len() + faces, &Vec::from_iter(places)),
            paths: sides.len(),
            sides: Vec::from_iter((0..faces).flat_map(|face| sides.iter().map(move |it| it[face]))),
            labels,
            edges,
        }
    }

    #[inline]
    fn side(&self, face: usize, path: usize) -> Bool {
        self.sides[face * self.paths + path]
    }

    #[inline]
    fn note(d: &mut Domains, face: usize, truth: bool, paths: u64) {
        let word = WORDS * face + usize::from(truth);
        d.store(word, d.load(word) | paths);
    }

    fn cite_sides(&self, edge: &PlaneEdge, path: usize, reason: &mut Reason) {
        (edge.faces.iter()).for_each(|&face| reason.domain(self.side(face, path).var()));
    }

    fn revise(&self, d: &mut Domains, edge: &PlaneEdge) -> Outcome {
        let words = |face: usize| (d.load(WORDS * face), d.load(WORDS * face + 1));
        let (first, second) = (words(edge.faces[0]), words(edge.faces[1]));
        let known = [first.0 | first.1, second.0 | second.1];
        if known == [0; 2] {
            return Ok(());
        }
        d.tag_near(0, edge.is_chosen.var());
        let unequal = first.1 ^ second.1 ^ edge.swaps;
        let (both, is_chosen) = (known[0] & known[1], d.value(edge.is_chosen.var()));
        let labels = [self.labels[edge.nodes[0]], self.labels[edge.nodes[1]]];
        let allowed = [d.mask(labels[0], 1), d.mask(labels[1], 1)];
        let held_by = |end: usize| allowed[end] * u64::from(d.is_fixed(labels[end]));
        let held = [held_by(0), held_by(1)];
        let has_label = |end: usize, path: usize| Atom::eq(labels[end], path as i64 + 1);
        let holder = |path: usize| has_label(usize::from(held[0] >> path & 1 == 0), path);

        let taken = if is_chosen == Some(1) {
            held[0] & held[1]
        } else {
            0
        };
        for path in bits_of(both & unequal & !taken) {
            d.because(|_, reason| self.cite_sides(edge, path, reason));
            d.enforce(edge.is_chosen)?;
            (0..2).try_for_each(|end| d.enforce(has_label(end, path)))?;
        }
        let (mut barred, mut forced) = (!(allowed[0] & allowed[1]), 0);
        match is_chosen {
            Some(0) => barred = u64::MAX,
            Some(_) => {
                forced = held[0] | held[1];
                for path in bits_of(both & !unequal & (allowed[0] | allowed[1])) {
                    d.because(|_, reason| {
                        self.cite_sides(edge, path, reason);
                        reason.push(edge.is_chosen);
                    });
                    (0..2).try_for_each(|end| d.enforce(!has_label(end, path)))?;
                }
            }
            None => {
                for path in bits_of(both & !unequal & (held[0] | held[1])) {
                    d.because(|_, reason| {
                        self.cite_sides(edge, path, reason);
                        reason.push(holder(path));
                    });
                    d.enforce(!edge.is_chosen)?;
                }
            }
        }
        for (from, trues) in [(0, first.1), (1, second.1)] {
            let (to, paths) = (
                edge.faces[1 - from],
                known[from] & !both & (barred | forced),
            );
            if paths == 0 {
                continue;
            }
            let trues = trues ^ edge.swaps ^ forced;
            Self::note(d, to, true, paths & trues);
            Self::note(d, to, false, paths & !trues);
            for path in bits_of(paths) {
                d.because(|_, reason| {
                    reason.domain(self.side(edge.faces[from], path).var());
                    if forced >> path & 1 == 1 {
                        reason.push(edge.is_chosen);
                        reason.push(holder(path));
                    } else if is_chosen == Some(0) {
                        reason.push(!edge.is_chosen);
                    } else {
                        reason.push(!has_label((allowed[0] >> path & 1) as usize, path));
                    }
                });
                d.fix(self.side(to, path).var(), (trues >> path & 1) as i64)?;
            }
        }
        Ok(())
    }
}

impl Propagator for PathSides {
    fn scope(&self, scope: &mut Scope) {
        for (node, &label) in self.labels.iter().enumerate() {
            scope.advise(label, On::Any, node);
        }
        let choices = self.edges.iter().map(|edge| &edge.is_chosen);
        for (index, &choice) in choices.chain(&self.sides).enumerate() {
            scope.advise(choice, On::Fixed, self.labels.len() + index);
        }
        scope.state(vec![0; WORDS * (self.around.len() - self.labels.len())]);
        scope.counts_own_work = true;
    }

    fn advise(&self, index: usize, d: &mut Domains) -> Outcome {
        let mut place = index;
        if let Some(side) = index.checked_sub(self.labels.len() + self.edges.len()) {
            let (face, path) = (side / self.paths, side % self.paths);
            Self::note(d, face, d.min(self.sides[side].var()) == 1, 1 << path);
            let known = d.load(WORDS * face) | d.load(WORDS * face + 1);
            if known == d.load(WORDS * face + REVISED) {
                return Ok(());
            }
            d.store(WORDS * face + REVISED, known);
            place = self.labels.len() + face;
        } else if let Some(edge) = index.checked_sub(self.labels.len()) {
            return self.revise(d, &self.edges[edge]);
        }
        d.spend(4 * self.around[place].len())?;
        (self.around[place].iter()).try_for_each(|&edge| self.revise(d, &self.edges[edge as usize]))
    }

    fn propagate(&self, d: &mut Domains) -> Outcome {
        d.spend(self.sides.len() + 4 * self.edges.len())?;
        for (index, &side) in self.sides.iter().enumerate() {
            if let Some(truth) = d.truth(side) {
                Self::note(d, index / self.paths, truth, 1 << (index % self.paths));
            }
        }
        self.edges.iter().try_for_each(|edge| self.revise(d, edge))
    }

    fn name(&self) -> &str {
        "disjoint_paths"
    }

    fn fingerprint(&self, hasher: &mut dyn Hasher) {
        self.edges.iter().for_each(|it| hasher.write_u64(it.swaps));
    }
}
