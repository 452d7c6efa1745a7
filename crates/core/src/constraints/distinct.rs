//! All-different at value strength: a fixed variable's value leaves the others.
//!
//! It costs one pass over the scope for each variable that becomes fixed.

use crate::propagator::{On, Propagator, Scope};
use crate::store::{Domains, Outcome};
use crate::var::Var;

pub(crate) struct Distinct {
    pub vars: Vec<Var>,
    /// Whether the compiler may add hidden singles.
    pub hidden_singles: bool,
}

impl Distinct {
    pub fn new(vars: impl IntoIterator<Item: Into<Var>>) -> Self {
        Self {
            vars: vars.into_iter().map(Into::into).collect(),
            hidden_singles: true,
        }
    }

    pub fn values_only(vars: impl IntoIterator<Item: Into<Var>>) -> Self {
        Self {
            hidden_singles: false,
            ..Self::new(vars)
        }
    }
}

impl Propagator for Distinct {
    fn scope(&self, scope: &mut Scope) {
        for (index, &var) in self.vars.iter().enumerate() {
            scope.advise(var, On::Fixed, index);
        }
    }

    fn propagate(&self, domains: &mut Domains) -> Outcome {
        (0..self.vars.len()).try_for_each(|index| self.advise(index, domains))
    }

    fn advise(&self, index: usize, domains: &mut Domains) -> Outcome {
        let Some(value) = domains.value(self.vars[index]) else {
            return Ok(());
        };
        domains.because_fixed(self.vars[index]);
        for others in [&self.vars[..index], &self.vars[index + 1..]] {
            others
                .iter()
                .try_for_each(|&other| domains.remove(other, value))?;
        }
        domains.spend(self.vars.len() / 2)
    }

    fn name(&self) -> &str {
        "all_different"
    }
}
