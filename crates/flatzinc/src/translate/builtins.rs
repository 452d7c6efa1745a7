//! FlatZinc's integer and Boolean builtins, as conditions.

use whittle_core::{Atom, Cond, Expr, Strength, element, max, min, weighted_sum};

use super::{Translated, Translator, same_length};
use crate::predicate::{Comparison, Predicate};
use crate::syntax::{Constraint, Value};

impl Translator<'_> {
    pub(super) fn condition(&mut self, constraint: &Constraint) -> Translated {
        let source = self.source;
        let args = source.slice(constraint.arguments);
        let strength = constraint.strength;
        Ok(match constraint.predicate {
            Predicate::Compare(how) => compare(self.term(args[0]), how, self.term(args[1]), None),
            Predicate::CompareBooleans(how) => {
                let (a, b) = (self.literal(args[0]), self.literal(args[1]));
                match how {
                    Comparison::Eq => a.iff(b),
                    Comparison::Ne => a.iff(!b),
                    Comparison::Lt => Cond::all([!a, b]),
                    Comparison::Le => Cond::any([!a, b]),
                    Comparison::Gt => Cond::all([a, !b]),
                    Comparison::Ge => Cond::any([a, !b]),
                }
            }
            Predicate::Linear(how) => {
                let (coefficients, terms) = (source.elements(&args[0]), source.elements(&args[1]));
                same_length(coefficients.len(), terms.len())?;
                let coefficients = coefficients.iter().map(|value| value.constant());
                let sum = weighted_sum(coefficients, terms.iter().map(|&x| self.term(x)));
                compare(sum, how, self.term(args[2]), strength)
            }
            Predicate::Plus => {
                let sum = self.term(args[0]) + self.term(args[1]);
                compare(sum, Comparison::Eq, self.term(args[2]), strength)
            }
            Predicate::Times | Predicate::Min if self.are_bits(args) => self
                .literal(args[2])
                .iff(Cond::all(self.literals(&args[..2]))),
            Predicate::Max if self.are_bits(args) => self
                .literal(args[2])
                .iff(Cond::any(self.literals(&args[..2]))),
            Predicate::Times => self.function(args, |x, y| x * y),
            Predicate::Divide => self.function(args, |x, y| x / y),
            Predicate::Remainder => self.function(args, |x, y| x % y),
            Predicate::Power => self.function(args, |x, y| x.pow(y)),
            Predicate::Min => self.function(args, |x, y| min([x, y])),
            Predicate::Max => self.function(args, |x, y| max([x, y])),
            Predicate::Abs => self.var(args[1]).eq(self.var(args[0]).abs()),
            Predicate::Minimum => self.var(args[0]).eq(min(self.vars(args[1]))),
            Predicate::Maximum => self.var(args[0]).eq(max(self.vars(args[1]))),
            Predicate::Element => {
                let chosen = element(self.vars(args[1]), self.var(args[0]) - 1);
                self.var(args[2]).eq(chosen)
            }
            Predicate::Member => self.var(args[0]).is_in(source.set(args[1]).clone()),
            Predicate::And => Cond::all(self.literals(args)),
            Predicate::Or => Cond::any(self.literals(args)),
            Predicate::Odd => Cond::odd(self.literals(args)),
            Predicate::Clause => {
                let mut clause = self.literals(&args[..1]);
                clause.extend(self.literals(&args[1..]).into_iter().map(|atom| !atom));
                Cond::any(clause)
            }
            Predicate::Global(global) => self.global(global, args, strength)?,
        })
    }

    /// The third argument is a function of the first two.
    fn function(&mut self, args: &[Value], apply: impl Fn(Expr, Expr) -> Expr) -> Cond {
        let result = apply(self.var(args[0]).into(), self.var(args[1]).into());
        self.var(args[2]).eq(result)
    }

    fn are_bits(&mut self, values: &[Value]) -> bool {
        values
            .iter()
            .all(|&x| matches!(self.bounds(x), (0..=1, 0..=1)))
    }

    /// The Booleans among some arguments and in their arrays.
    fn literals(&mut self, args: &[Value]) -> Vec<Atom> {
        let source = self.source;
        let booleans = args.iter().flat_map(|value| source.elements(value));
        booleans.map(|&value| self.literal(value)).collect()
    }
}

fn compare(left: Expr, how: Comparison, right: Expr, strength: Option<Strength>) -> Cond {
    match how {
        Comparison::Eq if strength == Some(Strength::Domain) => left.eq_domain(right),
        Comparison::Eq => left.eq(right),
        Comparison::Ne => left.ne(right),
        Comparison::Lt => left.lt(right),
        Comparison::Le => left.le(right),
        Comparison::Gt => left.gt(right),
        Comparison::Ge => left.ge(right),
    }
}
