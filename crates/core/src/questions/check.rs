//! Whether a problem has exactly one solution, and if it has more, where two of them differ.

use std::fmt;

use super::workbench::Loaded;
use super::{Problem, Workbench};
use crate::{Model, ModelError, Solution, Stop, Var, Verdict};

/// The answer of [`Workbench::check`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Uniqueness<S = Solution> {
    /// There is no solution.
    NoSolution,
    /// This is the only solution.
    Unique(S),
    /// There are at least two solutions.
    Multiple {
        /// One solution.
        first: S,
        /// Another.
        second: S,
        /// The answer variables on which they differ, in order.
        differences: Vec<Difference>,
    },
    /// A limit was reached first.
    Stopped(Stop),
}

/// An answer variable on which two solutions differ. It displays as "r1c2 is 3 or 5".
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// The variable.
    pub variable: Var,
    /// Its name.
    pub name: String,
    /// Its value in the first solution.
    pub first: i64,
    /// Its value in the second.
    pub second: i64,
    value_names: [String; 2],
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, second] = &self.value_names;
        write!(f, "{} is {first} or {second}", self.name)
    }
}

impl<P: Problem> Workbench<P> {
    /// Finds out whether the problem has no solution, one, or several.
    ///
    /// ```
    /// use whittle_core::{Uniqueness, prelude::*};
    ///
    /// let mut model = Model::new();
    /// let x = model.named_var("x", 1..=2);
    /// let y = model.named_var("y", 1..=3);
    /// model.require((x + 1).lt(y + 1) & y.eq(3));
    ///
    /// let Uniqueness::Multiple { differences, .. } = Workbench::default().check(&model)? else {
    ///     panic!("x is free");
    /// };
    /// assert_eq!(differences[0].to_string(), "x is 1 or 2");
    /// # Ok::<(), ModelError>(())
    /// ```
    pub fn check(&mut self, problem: &P) -> Result<Uniqueness<P::Solution>, ModelError> {
        let Loaded {
            model,
            vars,
            solver,
            ..
        } = self.load(problem)?;
        Ok(match solver.check() {
            Verdict::NoSolution => Uniqueness::NoSolution,
            Verdict::Unique(solution) => Uniqueness::Unique(problem.read(vars, &solution)),
            Verdict::Multiple(first, second) => Uniqueness::Multiple {
                differences: differences(model, &first, &second),
                first: problem.read(vars, &first),
                second: problem.read(vars, &second),
            },
            Verdict::Stopped(stop) => Uniqueness::Stopped(stop),
        })
    }
}

fn differences(model: &Model, first: &Solution, second: &Solution) -> Vec<Difference> {
    (model.answer_vars().into_iter())
        .map(|variable| (variable, first.value(variable), second.value(variable)))
        .filter(|(_, first, second)| first != second)
        .map(|(variable, first, second)| Difference {
            variable,
            name: model.name_of(variable),
            first,
            second,
            value_names: [first, second].map(|value| model.value_name(value)),
        })
        .collect()
}
