//! From FlatZinc to a [`Model`].

mod builtins;
mod counts;
mod globals;
mod search;
mod unbounded;

pub(crate) use search::Strategy;
pub(crate) use unbounded::HUGE;
use whittle_core::{Atom, Cond, Expr, Model, Relation, Solution, Var};

use crate::Error;
use crate::predicate::Form;
use crate::presolve::{Definition, Operand, Presolved, View};
use crate::syntax::{Constraint, FlatZinc, Value};

pub(crate) struct Translator<'a> {
    pub model: Model,
    source: &'a FlatZinc,
    presolved: Presolved,
    /// By root. A root that is defined as an atom gets a variable only when something needs one.
    vars: Vec<Option<Var>>,
    tallies: counts::Tallies,
    unbounded: unbounded::Unbounded<'a>,
}

/// Where a solution holds the value of a FlatZinc variable.
#[derive(Clone, Copy)]
pub(crate) enum Reading {
    Var(Var),
    /// The atom's truth, added to a constant.
    Atom(Atom, i64),
}

impl Reading {
    pub fn value(self, solution: &Solution) -> i64 {
        match self {
            Reading::Var(x) => solution.value(x),
            Reading::Atom(atom, low) => low + i64::from(solution.value(atom)),
        }
    }
}

impl<'a> Translator<'a> {
    /// Makes the variables; the constraints follow with [`Translator::post`].
    pub fn new(source: &'a FlatZinc) -> Self {
        let presolved = Presolved::new(source);
        let classes = &presolved.classes;
        let mut model = Model::new();
        let var = |root| {
            let (min, max) = classes.bounds(root);
            let needed = classes.is_root(root) && presolved.definitions[root].is_none();
            (needed && min < max).then(|| model.var(classes.domain(root).clone()))
        };
        let vars = (0..source.variables.len()).map(var).collect();
        if classes.contradictory {
            model.require(false);
        }
        let mut translator = Translator {
            model,
            source,
            presolved,
            vars,
            tallies: counts::Tallies::default(),
            unbounded: unbounded::Unbounded::default(),
        };
        translator.find_unbounded();
        translator
    }

    /// Posts the constraint with this index, unless presolving has absorbed it.
    pub fn post(&mut self, index: usize) -> Result<(), Error> {
        if self.presolved.absorbed[index] {
            return Ok(());
        }
        let constraint: &Constraint = &self.source.constraints[index];
        let control = constraint.control;
        let required = matches!(self.presolved.classes.operand(control), Operand::Fixed(1));
        if required && let Some(count) = self.as_count(constraint) {
            self.post_count(count);
        } else {
            let holds = self.condition(constraint);
            let holds = holds.map_err(|cause| constraint.place.fault(cause))?;
            let tied = match constraint.form {
                _ if required => holds,
                Form::HalfReified => self.literal(control).implies(holds),
                _ => self.literal(control).iff(holds),
            };
            self.model.require(tied);
        }
        match self.model.error() {
            Some(error) => Err(constraint.place.fault(error)),
            None => Ok(()),
        }
    }

    pub fn reading(&mut self, value: Value) -> Reading {
        let view = match self.presolved.classes.operand(value) {
            Operand::Fixed(value) => return Reading::Var(Var::constant(value)),
            Operand::View(view) => view,
        };
        match self.presolved.definitions[view.root] {
            Some(definition) => {
                let atom = self.atom(definition);
                let atom = if view.sign > 0 { atom } else { !atom };
                Reading::Atom(atom, self.bounds(value).0)
            }
            None => Reading::Var(self.view(view)),
        }
    }

    fn atom(&mut self, Definition { test, outcome }: Definition) -> Atom {
        let x = self.root(test.root);
        let atom = match test.relation {
            Relation::Eq => Atom::eq(x, test.value),
            Relation::Ne => Atom::ne(x, test.value),
            Relation::Le => Atom::le(x, test.value),
            Relation::Ge => Atom::ge(x, test.value),
        };
        if outcome { atom } else { !atom }
    }

    fn root(&mut self, root: usize) -> Var {
        if let Some(x) = self.vars[root] {
            return x;
        }
        let definition = self.presolved.definitions[root].expect("other roots have variables");
        let atom = self.atom(definition);
        let x = self.model.reify(atom).var() + self.presolved.classes.bounds(root).0;
        *self.vars[root].insert(x)
    }

    fn view(&mut self, view: View) -> Var {
        let x = self.root(view.root);
        (if view.sign > 0 { x } else { -x }) + view.offset
    }

    fn bounds(&mut self, value: Value) -> (i64, i64) {
        match self.presolved.classes.operand(value) {
            Operand::Fixed(value) => (value, value),
            Operand::View(View { root, sign, offset }) => {
                let (min, max) = self.presolved.classes.bounds(root);
                let (a, b) = (sign * min + offset, sign * max + offset);
                (a.min(b), a.max(b))
            }
        }
    }

    pub fn var(&mut self, value: Value) -> Var {
        match self.presolved.classes.operand(value) {
            Operand::Fixed(value) => Var::constant(value),
            Operand::View(view) => self.view(view),
        }
    }

    fn vars(&mut self, array: Value) -> Vec<Var> {
        let elements = self.source.elements(&array);
        elements.iter().map(|&value| self.var(value)).collect()
    }

    /// The atom that a value of 0 or 1 is 1.
    fn literal(&mut self, value: Value) -> Atom {
        match self.presolved.classes.operand(value) {
            Operand::Fixed(0) => Atom::FALSE,
            Operand::Fixed(_) => Atom::TRUE,
            Operand::View(_) => match self.reading(value) {
                Reading::Var(x) => Atom::ge(x, 1),
                Reading::Atom(atom, _) => atom,
            },
        }
    }

    /// A value as a term of a sum, where an atom can stand without a variable.
    fn term(&mut self, value: Value) -> Expr {
        match self.reading(value) {
            Reading::Var(x) => x.into(),
            Reading::Atom(atom, 0) => atom.into(),
            Reading::Atom(atom, low) => Expr::from(atom) + low,
        }
    }

    fn constants(&self, array: Value) -> Vec<i64> {
        let elements = self.source.elements(&array);
        elements.iter().map(|value| value.constant()).collect()
    }
}

/// A constraint's meaning, or what is wrong with its arguments.
type Translated = Result<Cond, String>;

fn same_length(left: usize, right: usize) -> Result<(), String> {
    if left == right {
        return Ok(());
    }
    Err(format!(
        "the arrays have unequal lengths, {left} and {right}"
    ))
}
