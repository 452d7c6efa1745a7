//! `condition → x = y`.
//!
//! The condition becomes false as soon as the domains are disjoint. Once it is true, `x` and `y`
//! share their bounds, and their holes too if they fit in a word. Constant time on such domains.

use std::hash::Hasher;

use super::condition::Condition;
use super::overlap::{confine, explain_disjoint, overlap};
use crate::propagators::{Cost, On, Propagator, Scope};
use crate::store::{Domains, Outcome, Reason};
use crate::values::{Atom, Var};

pub(crate) struct EqualIf {
    condition: Condition,
    sides: [Var; 2],
}

impl EqualIf {
    pub(crate) fn new(condition: Atom, x: Var, y: Var) -> Self {
        Self {
            condition: Condition::new(condition),
            sides: [x, y],
        }
    }
}

impl Propagator for EqualIf {
    fn scope(&self, scope: &mut Scope) {
        scope.watch(self.sides, On::Any);
        self.condition.watch(scope);
        scope.cost(Cost::Cheap);
    }

    fn propagate(&self, d: &mut Domains) -> Outcome {
        let [x, y] = self.sides;
        match self.condition.truth(d) {
            Some(false) => d.retire(),
            None if overlap(d, x, y) => {}
            None => {
                d.tag(u32::from(d.size(y) < d.size(x)));
                self.condition.refute(d)?;
            }
            Some(true) => {
                confine(d, x, y)?;
                d.tag(1);
                confine(d, y, x)?;
            }
        }
        Ok(())
    }

    fn explain(&self, past: &Domains, reason: &mut Reason) {
        let side = past.current_tag() as usize;
        explain_disjoint(past, self.sides[side], self.sides[1 - side], reason);
        self.condition.explain(reason);
    }

    fn name(&self) -> &str {
        "conditional equality"
    }

    fn fingerprint(&self, hasher: &mut dyn Hasher) {
        self.condition.fingerprint(hasher);
    }
}
