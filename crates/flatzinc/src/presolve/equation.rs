//! Comparisons and short linear constraints in one normal form, over the roots of their classes.

use whittle_core::{MAX_VALUE, Relation};

use super::{Classes, Operand, Test};
use crate::predicate::{Comparison, Predicate};
use crate::syntax::{Constraint, FlatZinc, Value};

/// `a*x + b*y` compared with a constant.
pub(super) struct Equation {
    /// Coefficient and root. Only the first `len` are in use.
    terms: [(i128, usize); 2],
    len: usize,
    comparison: Comparison,
    constant: i128,
}

impl Equation {
    /// `None` if the constraint is not linear, or has more than two free variables.
    pub fn of(model: &FlatZinc, constraint: &Constraint, classes: &mut Classes) -> Option<Self> {
        let comparison = match constraint.predicate {
            Predicate::Compare(how) | Predicate::CompareBooleans(how) | Predicate::Linear(how) => {
                how
            }
            Predicate::Plus => Comparison::Eq,
            _ => return None,
        };
        let mut equation = Equation {
            terms: [(0, 0); 2],
            len: 0,
            comparison,
            constant: 0,
        };
        let (right, left) = model.slice(constraint.arguments).split_last()?;
        if let Predicate::Linear(_) = constraint.predicate {
            let (coefficients, terms) = (model.elements(&left[0]), model.elements(&left[1]));
            if coefficients.len() != terms.len() {
                return None;
            }
            for (coefficient, &term) in coefficients.iter().zip(terms) {
                equation.add(coefficient.constant(), term, classes)?;
            }
        } else {
            for &term in left {
                equation.add(1, term, classes)?;
            }
        }
        equation.add(-1, *right, classes)?;
        // Leaves room for the rounding in `as_test`.
        (equation.constant.unsigned_abs() < 1 << 126).then_some(equation)
    }

    fn add(&mut self, coefficient: i64, term: Value, classes: &mut Classes) -> Option<()> {
        let coefficient = i128::from(coefficient);
        let offset = match classes.operand(term) {
            Operand::Fixed(value) => value,
            Operand::View(view) => {
                let known = self.terms[..self.len].iter().position(|t| t.1 == view.root);
                let slot = known.unwrap_or(self.len);
                let sum = self.terms.get(slot)?.0 + coefficient * i128::from(view.sign);
                self.terms[slot] = (sum, view.root);
                self.len = self.len.max(slot + 1);
                view.offset
            }
        };
        self.constant = self
            .constant
            .checked_sub(coefficient * i128::from(offset))?;
        Some(())
    }

    /// `(x, sign, y, offset)`, if this says that `x = sign * y + offset`.
    pub fn as_view(&self) -> Option<(usize, i64, usize, i128)> {
        let [(a, x), (b, y)] = self.terms;
        let fits = self.comparison == Comparison::Eq && a != 0 && a.abs() == b.abs();
        (fits && self.constant % a == 0).then(|| (x, (-b / a) as i64, y, self.constant / a))
    }

    /// The same constraint as a test of its only variable.
    pub fn as_test(&self) -> Option<Test> {
        let [(a, root), (0, _)] = self.terms else {
            return None;
        };
        if a == 0 {
            return None;
        }
        let c = self.constant;
        let at_most = |a: i128, c: i128| match a > 0 {
            true => (Relation::Le, c.div_euclid(a)),
            false => (Relation::Ge, -c.div_euclid(-a)),
        };
        let (relation, value) = match self.comparison {
            Comparison::Eq | Comparison::Ne if c % a != 0 => return None,
            Comparison::Eq => (Relation::Eq, c / a),
            Comparison::Ne => (Relation::Ne, c / a),
            Comparison::Le => at_most(a, c),
            Comparison::Lt => at_most(a, c - 1),
            Comparison::Ge => at_most(-a, -c),
            Comparison::Gt => at_most(-a, -c - 1),
        };
        (value.abs() <= i128::from(MAX_VALUE)).then_some(Test {
            root,
            relation,
            value: value as i64,
        })
    }
}
