//! Classes of variables that are `±x + c` of one another: a union-find whose links are views.

use whittle_core::{Domain, MAX_VALUE, MIN_VALUE};

use crate::syntax::{FlatZinc, Value};

/// A link's offset is at most this, so that those of a whole path add up without overflow.
const MAX_OFFSET: i128 = 1 << 32;

/// `sign * root + offset`, where `root` is a FlatZinc variable.
#[derive(Clone, Copy, Debug)]
pub(crate) struct View {
    pub root: usize,
    pub sign: i64,
    pub offset: i64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Operand {
    Fixed(i64),
    View(View),
}

pub(crate) struct Classes {
    links: Vec<View>,
    /// Meaningful at roots. Never empty: `contradictory` is set instead.
    domains: Vec<Domain>,
    pub contradictory: bool,
    path: Vec<usize>,
}

impl Classes {
    pub fn new(model: &FlatZinc) -> Self {
        let own = |root| View {
            root,
            sign: 1,
            offset: 0,
        };
        let mut contradictory = model.contradictory;
        let mut domains: Vec<_> = model.variables.iter().map(|x| x.domain.clone()).collect();
        for domain in domains.iter_mut().filter(|domain| domain.is_empty()) {
            *domain = Domain::from([0]);
            contradictory = true;
        }
        Classes {
            links: (0..domains.len()).map(own).collect(),
            domains,
            contradictory,
            path: Vec::new(),
        }
    }

    pub fn is_root(&self, variable: usize) -> bool {
        self.links[variable].root == variable
    }

    pub fn domain(&self, root: usize) -> &Domain {
        &self.domains[root]
    }

    pub fn bounds(&self, root: usize) -> (i64, i64) {
        let domain = &self.domains[root];
        domain.min().zip(domain.max()).unwrap_or_default()
    }

    pub fn find(&mut self, variable: usize) -> View {
        let mut at = variable;
        while !self.is_root(self.links[at].root) {
            self.path.push(at);
            at = self.links[at].root;
        }
        while let Some(at) = self.path.pop() {
            let link = self.links[at];
            let above = self.links[link.root];
            self.links[at] = View {
                root: above.root,
                sign: link.sign * above.sign,
                offset: link.sign * above.offset + link.offset,
            };
        }
        self.links[variable]
    }

    pub fn operand(&mut self, value: Value) -> Operand {
        let Value::Var(variable) = value else {
            return Operand::Fixed(value.constant());
        };
        let view = self.find(variable);
        match self.bounds(view.root) {
            (min, max) if min == max => Operand::Fixed(view.sign * min + view.offset),
            _ => Operand::View(view),
        }
    }

    /// Keeps a view within a set.
    pub fn restrict(&mut self, view: View, allowed: &Domain) {
        let preimage = allowed.ranges().map(|range| {
            let [a, b] = [range.start(), range.end()].map(|end| view.sign * (end - view.offset));
            a.min(b).max(MIN_VALUE)..=a.max(b).min(MAX_VALUE)
        });
        let narrowed = self.domains[view.root].intersection(&Domain::from_ranges(preimage));
        if narrowed.is_empty() {
            self.contradictory = true;
        } else {
            self.domains[view.root] = narrowed;
        }
    }

    /// Records that root `x` is `sign * y + offset`, for another root `y`. Declines a huge offset.
    pub fn merge(&mut self, x: usize, sign: i64, y: usize, offset: i128) -> bool {
        if offset.abs() > MAX_OFFSET {
            return false;
        }
        // The earlier variable stays the root, which keeps the model's order for the search.
        let (later, root, offset) = match x > y {
            true => (x, y, offset as i64),
            false => (y, x, -sign * offset as i64),
        };
        let view = View { root, sign, offset };
        self.restrict(view, &self.domains[later].clone());
        self.links[later] = view;
        true
    }
}
