//! A constraint given as a closure: it returns true for the values of the terms.
//!
//! Where the terms have at most 65,536 combinations the closure is run on each, once, and it
//! becomes a table, at domain strength. Otherwise it is forward checking (Haralick and Elliott,
//! "Increasing tree search efficiency for constraint satisfaction problems", 1980): the last
//! variable that is not fixed loses the values that fail, at one call a value, and the values of
//! the others are the explanation.

use std::sync::Arc;

use super::table::{Source, Table};
use crate::{Cond, Conflict, Domains, Expr, On, Outcome, Propagator, Reason, Scope, Var};

const MOST_TABULATED: u64 = 1 << 16;
/// The most values tried for the last variable. A larger domain is tried from its two ends.
const MOST_TRIED: u64 = 4096;

type Test = Arc<dyn Fn(&[i64]) -> bool + Send + Sync>;

/// The closure returns true for the values of the terms, which it gets in their order.
///
/// It must depend on those values alone, and may be called on any combination within the domains.
///
/// ```
/// use whittle_core::prelude::*;
///
/// let mut model = Model::new();
/// let (a, b) = (model.var(0..8), model.var(0..8));
/// model.require(predicate([a, b], |v| (v[0] ^ v[1]).count_ones() == 1));
/// assert_eq!(model.count(), Ok(24));
/// ```
pub fn predicate(
    terms: impl IntoIterator<Item: Into<Expr>>,
    holds: impl Fn(&[i64]) -> bool + Send + Sync + 'static,
) -> Cond {
    let terms = terms.into_iter().map(Into::into).collect();
    let holds: Test = Arc::new(holds);
    Cond::global("predicate", [terms], move |model, [arguments]| {
        let (table, sources) = Table::over(model, &arguments);
        let predicate = Predicate {
            vars: table.vars().to_vec(),
            sources,
            holds: holds.clone(),
        };
        if table.combinations() > MOST_TABULATED {
            return Ok(predicate.into());
        }
        let mut values = Vec::new();
        let accepted = table.tabulate(|row| predicate.accepts(row, &mut values));
        Ok(accepted.allow())
    })
}

struct Predicate {
    /// Each variable once, and how the closure's arguments follow from them.
    vars: Vec<Var>,
    sources: Vec<Source>,
    holds: Test,
}

impl Predicate {
    fn accepts(&self, row: &[i64], arguments: &mut Vec<i64>) -> bool {
        arguments.clear();
        arguments.extend(self.sources.iter().map(|source| source.value(row)));
        (self.holds)(arguments)
    }
}

impl Propagator for Predicate {
    fn scope(&self, scope: &mut Scope) {
        scope.watch(&self.vars, On::Fixed);
    }

    fn propagate(&self, d: &mut Domains) -> Outcome {
        let mut open = (0..self.vars.len()).filter(|&index| !d.is_fixed(self.vars[index]));
        let (last, None) = (open.next(), open.next()) else {
            return Ok(());
        };
        d.with_scratch(|d, (row, arguments): &mut (Vec<i64>, Vec<i64>)| {
            row.clear();
            row.extend(self.vars.iter().map(|&x| d.min(x)));
            let Some(last) = last else {
                return if self.accepts(row, arguments) {
                    Ok(())
                } else {
                    Err(Conflict)
                };
            };
            let x = self.vars[last];
            let mut accepts = |value| {
                row[last] = value;
                self.accepts(row, arguments)
            };
            if d.size(x) > MOST_TRIED {
                for end in [Domains::min, Domains::max] {
                    for _ in 0..MOST_TRIED / 2 {
                        let value = end(d, x);
                        if accepts(value) {
                            break;
                        }
                        d.remove(x, value)?;
                    }
                }
                return Ok(());
            }
            let mut from = d.min(x);
            while let Some(value) = d.next_value(x, from) {
                if !accepts(value) {
                    d.remove(x, value)?;
                }
                from = value + 1;
            }
            d.retire();
            Ok(())
        })
    }

    /// Every variable is fixed in the past of a removal, so nothing less than all of them will do.
    fn explain(&self, _: &Domains, reason: &mut Reason) {
        self.vars.iter().for_each(|&x| reason.domain(x));
    }
}
