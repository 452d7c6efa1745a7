//! Finds the variables that need not exist.
//!
//! MiniZinc names every subexpression. Many of the names are views of another variable
//! (`bool2int`, `bool_not`, `x = y + 1`), and many Booleans are just atoms (`b <-> x = 3`).
//! The constraints that say so are absorbed here, and never posted.

mod classes;
mod equation;

pub(crate) use classes::{Classes, Operand, View};
use equation::Equation;
use whittle_core::{MAX_VALUE, MIN_VALUE, Relation};

use crate::predicate::{Form, Predicate};
use crate::syntax::{Constraint, FlatZinc};

/// A comparison of a root with a constant.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Test {
    pub root: usize,
    pub relation: Relation,
    pub value: i64,
}

/// Says that a root with two values takes the greater when a test has a certain outcome.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Definition {
    pub test: Test,
    pub outcome: bool,
}

pub(crate) struct Presolved {
    pub classes: Classes,
    /// By root. A tested root has a span of more than two, so it has no definition itself.
    pub definitions: Vec<Option<Definition>>,
    /// By constraint.
    pub absorbed: Vec<bool>,
}

impl Presolved {
    pub fn new(model: &FlatZinc) -> Self {
        let mut presolved = Presolved {
            classes: Classes::new(model),
            definitions: vec![None; model.variables.len()],
            absorbed: vec![false; model.constraints.len()],
        };
        // Definitions speak of roots, so they wait until the classes are final.
        for absorb in [Self::alias, Self::define] {
            for (index, constraint) in model.constraints.iter().enumerate() {
                if !presolved.absorbed[index] {
                    presolved.absorbed[index] = absorb(&mut presolved, model, constraint).is_some();
                }
            }
        }
        presolved
    }

    /// Turns a constraint into a smaller domain or a larger class, if it can.
    fn alias(&mut self, model: &FlatZinc, constraint: &Constraint) -> Option<()> {
        let classes = &mut self.classes;
        match classes.operand(constraint.control) {
            Operand::Fixed(1) if constraint.predicate == Predicate::Member => {
                let arguments = model.slice(constraint.arguments);
                let Operand::View(view) = classes.operand(arguments[0]) else {
                    return None;
                };
                classes.restrict(view, model.set(arguments[1]));
                Some(())
            }
            Operand::Fixed(1) => {
                let equation = Equation::of(model, constraint, classes)?;
                if let Some((x, sign, y, offset)) = equation.as_view() {
                    return classes.merge(x, sign, y, offset).then_some(());
                }
                let test = equation.as_test()?;
                let allowed = match test.relation {
                    Relation::Eq => test.value..=test.value,
                    Relation::Le => MIN_VALUE..=test.value,
                    Relation::Ge => test.value..=MAX_VALUE,
                    Relation::Ne => return None,
                };
                let view = classes.find(test.root);
                classes.restrict(view, &allowed.into());
                Some(())
            }
            Operand::View(control) if constraint.form == Form::Reified => {
                let test = Equation::of(model, constraint, classes)?.as_test()?;
                let (low, high) = classes.bounds(test.root);
                let outcome = test.holds_for(high);
                if high != low + 1 || test.holds_for(low) == outcome || test.root == control.root {
                    return None;
                }
                // Both have two values, so either one is a view of the other.
                let (sign, zero_at) = if outcome { (1, low) } else { (-1, high) };
                let offset = -i128::from(sign * zero_at) - i128::from(control.offset);
                let (sign, offset) = (sign * control.sign, offset * i128::from(control.sign));
                classes
                    .merge(control.root, sign, test.root, offset)
                    .then_some(())
            }
            _ => None,
        }
    }

    /// Turns a reified comparison with a constant into the definition of its Boolean.
    fn define(&mut self, model: &FlatZinc, constraint: &Constraint) -> Option<()> {
        let Operand::View(control) = self.classes.operand(constraint.control) else {
            return None;
        };
        if constraint.form != Form::Reified || self.definitions[control.root].is_some() {
            return None;
        }
        let test = Equation::of(model, constraint, &mut self.classes)?.as_test()?;
        let (low, high) = self.classes.bounds(test.root);
        (high > low + 1).then(|| {
            let outcome = control.sign > 0;
            self.definitions[control.root] = Some(Definition { test, outcome });
        })
    }
}

impl Test {
    fn holds_for(self, value: i64) -> bool {
        match self.relation {
            Relation::Eq => value == self.value,
            Relation::Ne => value != self.value,
            Relation::Le => value <= self.value,
            Relation::Ge => value >= self.value,
        }
    }
}
