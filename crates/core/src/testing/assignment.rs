//! Full assignments, and the brute force that lists them.

use crate::{Atom, Var};

/// A value for each variable of a case: what a constraint's plain definition reads.
#[derive(Clone, Copy, Debug)]
pub struct Assignment<'a> {
    pub(super) vars: &'a [Var],
    pub(super) values: &'a [i64],
}

impl Assignment<'_> {
    /// The value of a variable of the case, of a view of one, or of a constant.
    ///
    /// # Panics
    ///
    /// If the variable is not from this case.
    pub fn value(&self, x: impl Into<Var>) -> i64 {
        let x = x.into();
        if x.index() == 0 {
            return x.offset();
        }
        let place = self.vars.iter().position(|y| y.same_variable(x));
        let value = self.values[place.expect("a definition reads only the variables of its case")];
        x.offset() + if x.is_negated() { -value } else { value }
    }

    /// The values of several variables.
    pub fn values(&self, xs: impl IntoIterator<Item: Into<Var>>) -> Vec<i64> {
        xs.into_iter().map(|x| self.value(x)).collect()
    }

    /// The value in a type fit for arithmetic: in extreme cases a sum of two overflows `i64`.
    pub fn wide(&self, x: impl Into<Var>) -> i128 {
        self.value(x).into()
    }

    /// Whether an atom or a Boolean is true.
    pub fn holds(&self, atom: impl Into<Atom>) -> bool {
        let atom = atom.into();
        atom.holds_for(self.value(atom.var()))
    }
}

/// Every way to take one value from each list, in lexicographic order.
pub(super) fn product(lists: &[Vec<i64>]) -> Vec<Vec<i64>> {
    lists.iter().fold(vec![Vec::new()], |rows, list| {
        let extend = |row: &Vec<i64>, value: i64| [row.as_slice(), &[value]].concat();
        rows.iter()
            .flat_map(|row| list.iter().map(move |&value| extend(row, value)))
            .collect()
    })
}
