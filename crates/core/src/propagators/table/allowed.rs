//! Allowed rows: a value stays while a row that holds it is left.
//!
//! Domain strength, at O(values × rows / 64) a pass. From Demeulenaere et al., "Compact-table:
//! efficiently filtering table constraints with reversible sparse bit-sets" (2016). The explanation
//! is minimal: it names a lost value only if some row is ruled out by nothing else that it names.

use std::hash::Hasher;

use super::column::{Columns, Scratch};
use crate::propagators::{Propagator, Scope, members};
use crate::store::{Conflict, Domains, Outcome, Reason};

pub(crate) struct Allowed {
    table: Columns,
    is_small: bool,
}

impl Allowed {
    pub fn new(table: Columns) -> Self {
        let is_small = table.is_small();
        Self { table, is_small }
    }

    /// The same pass where every set is one word, which needs no buffers and no residues.
    fn propagate_small(&self, d: &mut Domains) -> Outcome {
        let mut rows = d.load(0);
        for column in &self.table.columns {
            let values = column.alphabet.windows()[0].read(d, column.var);
            let lost = d.load(column.state) & !values;
            if lost != 0 {
                d.store(column.state, values);
                column
                    .small_supports(lost)
                    .for_each(|(_, held)| rows &= !held);
            }
        }
        if rows == 0 {
            return Err(Conflict);
        } else if rows != d.load(0) {
            d.store(0, rows);
        }
        for column in &self.table.columns {
            if d.is_fixed(column.var) {
                continue;
            }
            let values = d.load(column.state);
            let supports = column.small_supports(values);
            let unused: u64 = supports
                .map(|(bit, held)| u64::from(held & rows == 0) << bit)
                .sum();
            if unused != 0 {
                d.store(column.state, values & !unused);
                d.remove_mask(column.var, column.alphabet.windows()[0].base, unused)?;
            }
        }
        Ok(())
    }
}

impl Propagator for Allowed {
    fn scope(&self, scope: &mut Scope) {
        self.table.scope(scope);
    }

    fn propagate(&self, d: &mut Domains) -> Outcome {
        if self.is_small {
            return self.propagate_small(d);
        }
        d.with_scratch(|d, scratch: &mut Scratch| {
            self.table.update(d, scratch);
            let Scratch {
                rows,
                values,
                buffers,
                ..
            } = scratch;
            if rows.is_empty() {
                return Err(Conflict);
            }
            for column in &self.table.columns {
                if d.is_fixed(column.var) {
                    continue;
                }
                let windows = column.alphabet.windows();
                values.clear();
                values.extend((0..windows.len()).map(|index| d.load(column.state + index)));
                column.keep_used(rows, values, buffers);
                if windows.len() > 1 {
                    // On a wide domain, moving a bound is one event and each hole is another.
                    let mut used = members(values).map(|member| column.value(member));
                    let least = used.next().ok_or(Conflict)?;
                    d.set_min(column.var, least)?;
                    d.set_max(column.var, used.last().unwrap_or(least))?;
                }
                for ((window, &used), at) in windows.iter().zip(&*values).zip(column.state..) {
                    let unused = d.load(at) & !used;
                    if unused != 0 {
                        d.store(at, used);
                        d.remove_mask(column.var, window.base, unused)?;
                    }
                }
            }
            Ok(())
        })
    }

    fn explain(&self, past: &Domains, reason: &mut Reason) {
        let Columns { columns, all_rows } = &self.table;
        past.read_scratch(|scratch: &mut Scratch| {
            self.table.save_prefixes(past, scratch);
            let Scratch {
                rows,
                other_rows: critical,
                values,
                saved,
                buffers,
            } = scratch;
            rows.assign(all_rows.iter().copied());
            for (column, earlier) in columns.iter().zip(saved.chunks(all_rows.len())).rev() {
                critical.assign(
                    rows.words
                        .iter()
                        .zip(earlier)
                        .map(|(later, earlier)| later & earlier),
                );
                values.clear();
                values.extend(column.read_lost(past));
                column.keep_used(critical, values, buffers);
                for (window, needed) in column.alphabet.windows().iter().zip(values.iter_mut()) {
                    if *needed != 0 {
                        reason.without(column.var, window.base, *needed);
                    }
                    *needed |= window.mask & !past.root_mask(column.var, window.base);
                }
                column.select(rows, values, false, buffers);
            }
        });
    }

    fn name(&self) -> &str {
        "table"
    }

    fn fingerprint(&self, hasher: &mut dyn Hasher) {
        self.table.fingerprint(hasher);
    }
}
