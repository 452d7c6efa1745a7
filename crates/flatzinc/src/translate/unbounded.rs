//! Variables that were declared without bounds, and have been given artificial ones.

use whittle_core::{Atom, Brancher, Branching, Node, Select, Var};

use super::{Strategy, Translator};
use crate::limits::UNBOUNDED;
use crate::syntax::Value;

/// A bound this large is taken to come from [`UNBOUNDED`], and not from the model.
pub(crate) const HUGE: i64 = UNBOUNDED / 2;

impl<'a> Translator<'a> {
    /// The names of the variables that still depend on an artificial bound. They are searched
    /// last, and from zero outward.
    pub fn search_unbounded(&mut self, strategy: &mut Strategy) -> Vec<&'a str> {
        let (mut names, mut vars) = (Vec::new(), Vec::new());
        for (index, name) in &self.source.unbounded {
            let (min, max) = self.bounds(Value::Var(*index));
            if min <= -HUGE || max >= HUGE {
                names.push(name.as_str());
                vars.push(self.var(Value::Var(*index)));
            }
        }
        if !vars.is_empty() {
            let all = self.vars.iter().flatten().copied();
            let bounded: Vec<_> = all.filter(|&x| !is_vast(self.model.bounds(x))).collect();
            let select = Select::DomOverWeightedDegree;
            self.model.branch(Branching::new(bounded).select(select));
            // The searches that do without branchers start from zero too.
            strategy
                .warm_start
                .splice(..0, vars.iter().map(|&x| (x, 0)));
            self.model.branch(Outward(vars));
        }
        names
    }
}

fn is_vast((min, max): (i64, i64)) -> bool {
    max.abs_diff(min) >= 1 << 32
}

/// Tries small values first, so that an answer does not sit on an artificial bound. It doubles its
/// reach each time, and so gets to any value in a number of steps that is logarithmic in its size.
struct Outward(Vec<Var>);

impl Brancher for Outward {
    fn choose(&self, node: &mut Node) -> Option<Atom> {
        let free = self.0.iter().filter(|&&x| !node.is_fixed(x));
        let x = *free.min_by_key(|&&x| node.size(x))?;
        if node.min(x) < 0 && node.max(x) >= 0 {
            return Some(Atom::ge(x, 0));
        }
        let x = if node.min(x) < 0 { -x } else { x };
        let (near, far) = (node.min(x), node.max(x));
        Some(Atom::le(x, near + near.min((far - near) / 2)))
    }
}
