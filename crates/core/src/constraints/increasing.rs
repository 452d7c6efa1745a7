//! Each term of a list is at least, or more than, the one before it.
//!
//! Domain consistent where no variable occurs twice, since the comparisons form a chain. A change
//! to a bound costs constant time, and the first run is one pass in each direction.

use std::hash::Hasher;

use crate::expr::exprs;
use crate::{Atom, Cond, Domains, Expr, On, Outcome, Propagator, Reason, Scope, Var};

/// No term is less than the one before it.
///
/// ```
/// use whittle_core::{Model, increasing};
///
/// let mut model = Model::new();
/// let xs = model.vars(2, 1..=3);
/// model.require(increasing(&xs));
/// assert_eq!(model.count().unwrap(), 6);
/// ```
pub fn increasing(list: impl IntoIterator<Item: Into<Expr>>) -> Cond {
    chain("increasing", exprs(list), 0)
}

/// Each term is greater than the one before it.
///
/// ```
/// use whittle_core::{Model, strictly_increasing};
///
/// let mut model = Model::new();
/// let xs = model.vars(2, 1..=3);
/// model.require(strictly_increasing(&xs));
/// assert_eq!(model.count().unwrap(), 3);
/// ```
pub fn strictly_increasing(list: impl IntoIterator<Item: Into<Expr>>) -> Cond {
    chain("strictly_increasing", exprs(list), 1)
}

fn chain(name: &'static str, list: Vec<Expr>, gap: i64) -> Cond {
    Cond::global(name, [list], move |_, [xs]| {
        Ok(if xs.len() < 2 {
            Cond::from(true)
        } else {
            Increasing { xs, gap }.into()
        })
    })
}

/// Link `i` is `xs[i] + gap <= xs[i + 1]`, and its number is the tag of what it prunes.
struct Increasing {
    xs: Vec<Var>,
    gap: i64,
}

impl Increasing {
    fn raise(&self, link: usize, d: &mut Domains) -> Outcome {
        d.tag(link as u32);
        d.set_min(self.xs[link + 1], d.min(self.xs[link]) + self.gap)
    }

    fn lower(&self, link: usize, d: &mut Domains) -> Outcome {
        d.tag(link as u32);
        d.set_max(self.xs[link], d.max(self.xs[link + 1]) - self.gap)
    }
}

impl Propagator for Increasing {
    fn scope(&self, scope: &mut Scope) {
        for (link, pair) in self.xs.windows(2).enumerate() {
            scope.advise(pair[0], On::Min, 2 * link);
            scope.advise(pair[1], On::Max, 2 * link + 1);
        }
    }

    fn propagate(&self, d: &mut Domains) -> Outcome {
        let links = 0..self.xs.len() - 1;
        links.clone().try_for_each(|link| self.raise(link, d))?;
        links.rev().try_for_each(|link| self.lower(link, d))
    }

    fn advise(&self, index: usize, d: &mut Domains) -> Outcome {
        if index.is_multiple_of(2) {
            self.raise(index / 2, d)
        } else {
            self.lower(index / 2, d)
        }
    }

    fn explain(&self, past: &Domains, reason: &mut Reason) {
        let link = past.current_tag() as usize;
        let (x, y) = (self.xs[link], self.xs[link + 1]);
        reason.push(Atom::ge(x, past.max(y) + 1 - self.gap));
        reason.max(y);
    }

    fn fingerprint(&self, hasher: &mut dyn Hasher) {
        hasher.write_i64(self.gap);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Kit, Strength};

    #[test]
    fn agrees_with_brute_force() {
        Kit::new().strength(Strength::Domain).check(|case| {
            let (n, strict) = (case.length(0..=4), case.flag());
            let xs = case.vars(n);
            let constraint = if strict {
                strictly_increasing(&xs)
            } else {
                increasing(&xs)
            };
            case.claim(constraint, move |v| {
                v.values(&xs)
                    .is_sorted_by(|a, b| if strict { a < b } else { a <= b })
            })
        });
    }
}
