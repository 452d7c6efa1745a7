//! `result = array[index]` for an array of variables.
//!
//! Domain strength on the index. The result, and the chosen entry once the index is fixed, get
//! domain strength when they fit in a word and exact bounds until then. A run takes time linear
//! in the number of values of the index.

use super::lookup::filter_index;
use super::overlap::{confine, explain_absent, explain_disjoint, overlap, window};
use crate::{Atom, Domains, On, Outcome, Propagator, Reason, Scope, Var};

pub(crate) struct Element {
    index: Var,
    array: Vec<Var>,
    result: Var,
}

const INDEX: u32 = 0;
const RESULT: u32 = 1;
const ENTRY: u32 = 2;

impl Element {
    /// The index must be declared within the array.
    pub(crate) fn new(index: Var, array: Vec<Var>, result: Var) -> Self {
        Self {
            index,
            array,
            result,
        }
    }

    /// Each position is either lost to the index, or has an entry that misses the result.
    fn explain_result(&self, past: &Domains, reason: &mut Reason) {
        let (min, max) = past.bounds(self.result);
        let mut lost = Vec::new();
        reason.domain(self.result);
        for (position, &entry) in (0..).zip(&self.array) {
            let (floor, ceiling) = past.root_bounds(entry);
            if past.contains(self.index, position) || ceiling < min || floor > max {
                explain_disjoint(past, self.result, entry, reason);
            } else {
                lost.push(position);
            }
        }
        explain_absent(past, self.index, lost, reason);
    }
}

impl Propagator for Element {
    fn scope(&self, scope: &mut Scope) {
        scope.watch([self.index, self.result], On::Any);
        scope.watch(&self.array, On::Any);
    }

    fn propagate(&self, d: &mut Domains) -> Outcome {
        let Self { index, result, .. } = *self;
        if !d.is_fixed(index) {
            d.tag(INDEX);
            if let Some((base, values)) = window(d, result) {
                let mut supported = 0;
                filter_index(d, index, |d, position| {
                    let shared = d.mask(self.array[position], base) & values;
                    supported |= shared;
                    shared != 0
                })?;
                d.tag(RESULT);
                d.keep_mask(result, base, supported)?;
            } else {
                let (mut min, mut max) = (i64::MAX, i64::MIN);
                filter_index(d, index, |d, position| {
                    let entry = self.array[position];
                    let possible = overlap(d, entry, result);
                    if possible {
                        let (floor, ceiling) = d.bounds(entry);
                        (min, max) = (min.min(floor), max.max(ceiling));
                    }
                    possible
                })?;
                d.tag(RESULT);
                d.set_min(result, min)?;
                d.set_max(result, max)?;
            }
        }
        if let Some(position) = d.value(index) {
            let entry = self.array[position as usize];
            d.tag(RESULT);
            confine(d, result, entry)?;
            d.tag(ENTRY);
            confine(d, entry, result)?;
            if d.is_fixed(result) && d.value(entry) == d.value(result) {
                d.retire();
            }
        }
        Ok(())
    }

    fn explain(&self, past: &Domains, reason: &mut Reason) {
        let tag = past.current_tag();
        match past.value(self.index) {
            Some(position) => {
                let entry = self.array[position as usize];
                reason.push(Atom::eq(self.index, position));
                if tag == ENTRY || (tag == INDEX && past.size(entry) < past.size(self.result)) {
                    explain_disjoint(past, entry, self.result, reason);
                } else {
                    explain_disjoint(past, self.result, entry, reason);
                }
            }
            None if tag == RESULT => self.explain_result(past, reason),
            None => {
                reason.domain(self.index);
                for position in past.values(self.index) {
                    explain_disjoint(past, self.result, self.array[position as usize], reason);
                }
            }
        }
    }

    fn name(&self) -> &str {
        "element"
    }
}
