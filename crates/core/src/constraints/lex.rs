//! Lexicographic order between two lists.
//!
//! Domain consistent where no variable occurs twice. A run costs at most the length of the lists,
//! and skips the prefix that is known to be equal. From Frisch, Hnich, Kiziltan, Miguel and Walsh,
//! "Global constraints for lexicographic orderings" (CP 2002).

use std::cmp::Ordering;
use std::hash::Hasher;

use crate::expr::exprs;
use crate::{Atom, Cond, Conflict, Domains, Expr, On, Outcome, Propagator, Reason, Scope, Var};

/// `xs` comes before `ys` in dictionary order. A proper prefix comes before the longer list.
///
/// ```
/// use whittle_core::{Model, lex_less};
///
/// let mut model = Model::new();
/// let (xs, ys) = (model.vars(2, 0..2), model.vars(2, 0..2));
/// model.require(lex_less(&xs, &ys));
/// assert_eq!(model.count().unwrap(), 6);
/// ```
pub fn lex_less(
    xs: impl IntoIterator<Item: Into<Expr>>,
    ys: impl IntoIterator<Item: Into<Expr>>,
) -> Cond {
    lex("lex_less", [exprs(xs), exprs(ys)], true)
}

/// `xs` equals `ys`, or comes before it as in [`lex_less`].
///
/// ```
/// use whittle_core::{Model, lex_less_eq};
///
/// let mut model = Model::new();
/// let (xs, ys) = (model.vars(2, 0..2), model.vars(2, 0..2));
/// model.require(lex_less_eq(&xs, &ys));
/// assert_eq!(model.count().unwrap(), 10);
/// ```
pub fn lex_less_eq(
    xs: impl IntoIterator<Item: Into<Expr>>,
    ys: impl IntoIterator<Item: Into<Expr>>,
) -> Cond {
    lex("lex_less_eq", [exprs(xs), exprs(ys)], false)
}

fn lex(name: &'static str, lists: [Vec<Expr>; 2], strict: bool) -> Cond {
    Cond::global(name, lists, move |_, [xs, ys]| {
        let strict = match xs.len().cmp(&ys.len()) {
            Ordering::Less => false,
            Ordering::Equal => strict,
            Ordering::Greater => true,
        };
        // Symmetry breaking often compares a variable with itself, which decides nothing.
        let pairs: Vec<_> = xs.into_iter().zip(ys).filter(|(x, y)| x != y).collect();
        Ok(if pairs.is_empty() {
            Cond::from(!strict)
        } else {
            Lex { pairs, strict }.into()
        })
    })
}

struct Lex {
    pairs: Vec<(Var, Var)>,
    strict: bool,
}

/// The reversible word that counts the leading pairs that are fixed and equal.
const EQUAL_PREFIX: usize = 0;

impl Lex {
    /// Whether the lists can still be in order, if they are equal before `from`.
    fn can_hold_from(&self, from: usize, d: &Domains) -> bool {
        let mut best = self.pairs[from..]
            .iter()
            .map(|&(x, y)| d.min(x).cmp(&d.max(y)));
        best.find(|order| order.is_ne())
            .map_or(!self.strict, Ordering::is_lt)
    }
}

impl Propagator for Lex {
    fn scope(&self, scope: &mut Scope) {
        scope.watch(self.pairs.iter().map(|pair| pair.0), On::Min);
        scope.watch(self.pairs.iter().map(|pair| pair.1), On::Max);
        scope.state([0]);
    }

    fn propagate(&self, d: &mut Domains) -> Outcome {
        for at in d.load(EQUAL_PREFIX) as usize..self.pairs.len() {
            let (x, y) = self.pairs[at];
            let open = d.min(x) < d.max(y);
            let gap = i64::from(open && !self.can_hold_from(at + 1, d));
            d.set_max(x, d.max(y) - gap)?;
            d.set_min(y, d.min(x) + gap)?;
            if open {
                if d.max(x) < d.min(y) {
                    d.retire();
                }
                return Ok(());
            }
            d.store(EQUAL_PREFIX, at as u64 + 1);
        }
        if self.strict { Err(Conflict) } else { Ok(()) }
    }

    fn explain(&self, past: &Domains, reason: &mut Reason) {
        for &(x, y) in &self.pairs {
            let (least, most) = (past.min(x), past.max(y));
            reason.max(y);
            if least > most {
                return reason.push(Atom::ge(x, most + 1));
            }
            reason.min(x);
        }
    }

    fn fingerprint(&self, hasher: &mut dyn Hasher) {
        hasher.write_i64(self.strict.into());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Kit, Strength};

    #[test]
    fn agrees_with_brute_force() {
        Kit::new().strength(Strength::Domain).check(|case| {
            let (m, n, strict) = (case.length(0..=3), case.length(0..=3), case.flag());
            let (xs, ys) = (case.vars(m), case.vars(n));
            let constraint = if strict {
                lex_less(&xs, &ys)
            } else {
                lex_less_eq(&xs, &ys)
            };
            case.claim(constraint, move |v| {
                let (xs, ys) = (v.values(&xs), v.values(&ys));
                if strict { xs < ys } else { xs <= ys }
            })
        });
    }
}
