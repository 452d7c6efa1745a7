//! `result = table[index]` for a table of constants.
//!
//! Domain strength on the index, and on the result once it has at most 256 values; until then the
//! result's bounds are exact. A run takes time linear in the table.

use std::collections::BTreeMap;
use std::hash::Hasher;

use super::overlap::{explain_absent, window};
use crate::propagators::{On, Propagator, Scope};
use crate::store::{Domains, Outcome, Reason};
use crate::values::Var;

/// The most values of the result that are checked one by one.
const CHECKED_VALUES: u64 = 256;

pub(crate) struct Lookup {
    index: Var,
    table: Vec<i64>,
    result: Var,
    /// Each entry with its positions, if those fit in a word and most entries are repeats.
    positions: Vec<(i64, u64)>,
}

const INDEX: u32 = 0;
const RESULT: u32 = 1;

impl Lookup {
    /// The index must be declared within the table.
    pub(crate) fn new(index: Var, table: Vec<i64>, result: Var) -> Self {
        let mut positions = BTreeMap::new();
        if table.len() <= 64 {
            for (position, &entry) in table.iter().enumerate() {
                *positions.entry(entry).or_default() |= 1 << position;
            }
        }
        if 2 * positions.len() > table.len() {
            positions.clear();
        }
        Self {
            index,
            table,
            result,
            positions: positions.into_iter().collect(),
        }
    }

    /// Prunes both, given the `values` of the result from `base` on.
    fn prune_values(&self, d: &mut Domains, base: i64, values: u64) -> Outcome {
        let bit_of = |entry: i64| match entry.wrapping_sub(base) as u64 {
            offset @ ..64 => (1 << offset) & values,
            _ => 0,
        };
        let mut supported = 0;
        if self.positions.is_empty() {
            filter_index(d, self.index, |_, position| {
                let bit = bit_of(self.table[position]);
                supported |= bit;
                bit != 0
            })?;
        } else {
            let (open, mut rejected) = (d.mask(self.index, 0), 0);
            for &(entry, positions) in &self.positions {
                let (bit, positions) = (bit_of(entry), positions & open);
                supported |= if positions == 0 { 0 } else { bit };
                rejected |= if bit == 0 { positions } else { 0 };
            }
            if rejected != 0 {
                d.remove_mask(self.index, 0, rejected)?;
            }
        }
        d.tag(RESULT);
        d.keep_mask(self.result, base, supported)?;
        if d.takes_shortcuts
            && supported.is_power_of_two()
            && self.index.index() != self.result.index()
        {
            d.retire();
        }
        Ok(())
    }

    fn entries<'a>(&'a self, d: &'a Domains) -> impl Iterator<Item = i64> + 'a {
        d.values(self.index)
            .map(|position| self.table[position as usize])
    }

    fn prune_large_result(&self, d: &mut Domains) -> Outcome {
        d.with_scratch(|d, entries: &mut Vec<i64>| {
            entries.clear();
            entries.extend(self.entries(d));
            entries.sort_unstable();
            let mut next = Some(entries[0]);
            while let Some(value) = next {
                if entries.binary_search(&value).is_err() {
                    d.remove(self.result, value)?;
                }
                next = d.next_value(self.result, value + 1);
            }
            Ok(())
        })
    }
}

/// Removes the values of an index that `keep` rejects, a word at a time.
#[inline]
pub(super) fn filter_index(
    d: &mut Domains,
    index: Var,
    mut keep: impl FnMut(&Domains, usize) -> bool,
) -> Outcome {
    let mut next = Some(d.min(index));
    while let Some(base) = next {
        let (mut left, mut rejected) = (d.mask(index, base), 0);
        while left != 0 {
            let bit = left.trailing_zeros();
            left &= left - 1;
            rejected |= u64::from(!keep(d, base as usize + bit as usize)) << bit;
        }
        if rejected != 0 {
            d.remove_mask(index, base, rejected)?;
        }
        next = d.next_value(index, base + 64);
    }
    Ok(())
}

impl Propagator for Lookup {
    fn scope(&self, scope: &mut Scope) {
        scope.watch([self.index, self.result], On::Any);
        scope.idempotent();
    }

    fn propagate(&self, d: &mut Domains) -> Outcome {
        let result = self.result;
        d.tag(INDEX);
        if let Some((base, values)) = window(d, result) {
            return self.prune_values(d, base, values);
        }
        let (mut min, mut max) = (i64::MAX, i64::MIN);
        filter_index(d, self.index, |d, position| {
            let entry = self.table[position];
            let possible = d.contains(result, entry);
            if possible {
                (min, max) = (min.min(entry), max.max(entry));
            }
            possible
        })?;
        d.tag(RESULT);
        d.set_min(result, min)?;
        d.set_max(result, max)?;
        if (3..=CHECKED_VALUES).contains(&d.size(result)) {
            self.prune_large_result(d)?;
        }
        Ok(())
    }

    fn explain(&self, past: &Domains, reason: &mut Reason) {
        if past.current_tag() == INDEX {
            reason.domain(self.index);
            return explain_absent(past, self.result, self.entries(past), reason);
        }
        reason.domain(self.result);
        let entries = (0..).zip(&self.table);
        let wanted = entries.filter(|&(_, &entry)| past.contains(self.result, entry));
        explain_absent(
            past,
            self.index,
            wanted.map(|(position, _)| position),
            reason,
        );
    }

    fn name(&self) -> &str {
        "element of constants"
    }

    fn fingerprint(&self, hasher: &mut dyn Hasher) {
        self.table.iter().for_each(|&entry| hasher.write_i64(entry));
    }
}
