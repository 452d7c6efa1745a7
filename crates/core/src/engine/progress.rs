//! How much of its tree a learning search has explored, if it keeps to one order.
//!
//! Learning refutes no decision outright: it jumps back, and takes most of them again. So each
//! decision is compared with the last one at its depth, whose subtree is done once it is false.

use crate::store::{Domains, Lit};
use crate::tuning::MEASURED_DEPTH;

#[derive(Clone, Copy)]
struct Choice {
    lit: Lit,
    /// The part of the node that is done, and the part of the rest that is below `lit`.
    done: f64,
    part: f64,
}

#[derive(Default)]
pub(crate) struct Progress {
    /// The latest descent, and below it what is left of earlier ones.
    path: Vec<Choice>,
}

impl Progress {
    /// Notes that `lit` is about to be decided, below `depth` other decisions.
    pub fn decide(&mut self, depth: usize, lit: Lit, domains: &Domains) {
        if depth >= MEASURED_DEPTH || depth > self.path.len() {
            return;
        }
        let mut done = 0.0;
        // A decision that now follows has no siblings left, and its child takes its place.
        let below = self.path.iter().skip(depth);
        let followed = below.take_while(|old| domains.holds(old.lit)).count();
        for old in self.path.drain(depth..depth + followed) {
            done += (1.0 - done) * (1.0 - (1.0 - old.done) * old.part);
        }
        if let Some(old) = self.path.get_mut(depth) {
            done += (1.0 - done) * old.done;
            if (old.lit.head, old.lit.data) == (lit.head, lit.data) {
                old.done = done;
                return;
            } else if domains.fails(old.lit) {
                done += (1.0 - done) * old.part;
            }
        }
        let part = domains.part(lit).into();
        self.path.truncate(depth);
        self.path.push(Choice { lit, done, part });
    }

    pub fn explored(&self) -> f64 {
        let (mut done, mut node) = (0.0, 1.0);
        for choice in &self.path {
            done += node * choice.done;
            node *= (1.0 - choice.done) * choice.part;
        }
        done
    }
}
