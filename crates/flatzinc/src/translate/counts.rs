//! Counts of values in an array, which MiniZinc models often spell out as sums.
//!
//! Where several values are counted in one array, the counts add up to no more than its length.
//! No single count can see that, so it is posted too.

use std::collections::BTreeMap;

use foldhash::HashMap;
use whittle_core::{Domain, Relation, Var, occurrences, sum};

use super::{Reading, Translator};
use crate::predicate::{Comparison, Global, Predicate};
use crate::syntax::{Constraint, Value};

/// `total` of the `terms` equal `value`.
pub(super) struct Count {
    terms: Vec<Var>,
    value: i64,
    total: Var,
}

/// By array, its rank among the arrays, which keeps the order of posting the same in every run,
/// and the total of each counted value.
pub(super) type Tallies = HashMap<Vec<Var>, (usize, BTreeMap<i64, Var>)>;

impl Translator<'_> {
    /// The constraint as a count of a fixed value, if it is one.
    pub(super) fn as_count(&mut self, constraint: &Constraint) -> Option<Count> {
        let args = self.source.slice(constraint.arguments);
        match constraint.predicate {
            Predicate::Global(Global::Count) => Some(Count {
                value: self.fixed(args[1])?,
                terms: self.vars(args[0]),
                total: self.var(args[2]),
            }),
            Predicate::Linear(Comparison::Eq) => self.sum_as_count(args),
            _ => None,
        }
    }

    fn fixed(&mut self, value: Value) -> Option<i64> {
        let (min, max) = self.bounds(value);
        (min == max).then_some(min)
    }

    /// Recognises `±([x1 = v] + [x2 = v] + ...) ± y = c`.
    fn sum_as_count(&mut self, args: &[Value]) -> Option<Count> {
        let source = self.source;
        let (coefficients, summands) = (source.elements(&args[0]), source.elements(&args[1]));
        if coefficients.len() != summands.len() {
            return None;
        }
        let coefficients = coefficients.iter().map(|value| value.constant());
        let (mut terms, mut counted, mut other) = (Vec::new(), None, None);
        for (coefficient, &summand) in coefficients.zip(summands) {
            match self.reading(summand) {
                _ if coefficient.abs() != 1 => return None,
                Reading::Atom(atom, 0) if atom.relation() == Relation::Eq => {
                    let kind = (coefficient, atom.value());
                    if *counted.get_or_insert(kind) != kind {
                        return None;
                    }
                    terms.push(atom.var());
                }
                Reading::Var(y) if other.is_none() => {
                    other = Some(if coefficient > 0 { y } else { -y });
                }
                _ => return None,
            }
        }
        // A small constant keeps the view of the total in range.
        let constant = i32::try_from(self.fixed(args[2])?).ok()?;
        let ((sign, value), rest) = (counted?, -other? + constant);
        let total = if sign > 0 { rest } else { -rest };
        Some(Count {
            terms,
            value,
            total,
        })
    }

    pub(super) fn post_count(&mut self, count: Count) {
        self.model
            .require(occurrences(&count.terms, count.value, count.total));
        let rank = self.tallies.len();
        let (_, totals) = self
            .tallies
            .entry(count.terms)
            .or_insert((rank, BTreeMap::new()));
        totals.insert(count.value, count.total);
    }

    /// Posts what the counts imply together. Call it after the last constraint.
    pub fn add_up_counts(&mut self) {
        let mut tallies: Vec<_> = self.tallies.drain().collect();
        tallies.retain(|(_, (_, totals))| totals.len() > 1);
        tallies.sort_unstable_by_key(|(_, (rank, _))| *rank);
        for (terms, (_, totals)) in tallies {
            let counted: Domain = totals.keys().collect();
            let (mut must, mut can) = (0, 0);
            for domain in terms.iter().map(|&x| self.model.domain(x)) {
                let overlap = domain.intersection(&counted);
                must += i64::from(overlap == domain);
                can += i64::from(!overlap.is_empty());
            }
            let all = sum(totals.values());
            self.model.require(match must == can {
                true => all.eq(can),
                false => all.ge(must) & all.le(can),
            });
        }
    }
}
