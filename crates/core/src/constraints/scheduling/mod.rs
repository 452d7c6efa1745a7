//! Constraints on tasks in time and rectangles in the plane, and the intervals they are made of.

mod apart;
mod cumulative;
mod disjunctive;
mod edge_finding;
mod orders;
mod rectangles;
mod time_table;

pub use cumulative::cumulative;
pub use disjunctive::{disjunctive, disjunctive_strict};
pub use rectangles::{non_overlapping, non_overlapping_strict};

use crate::{Atom, Domains, Model, ModelError, Outcome, Reason, Var};

/// The positions from `start` up to, but not including, `start + size`.
#[derive(Clone, Copy)]
struct Interval {
    start: Var,
    size: Var,
}

impl Interval {
    fn list(starts: &[Var], sizes: &[Var]) -> Vec<Self> {
        starts
            .iter()
            .zip(sizes)
            .map(|(&start, &size)| Self { start, size })
            .collect()
    }

    #[inline]
    fn earliest_end(self, d: &Domains) -> i64 {
        d.min(self.start) + d.min(self.size)
    }

    #[inline]
    fn can_precede(self, other: Self, d: &Domains) -> bool {
        self.earliest_end(d) <= d.max(other.start)
    }

    /// Makes this interval end by the time that `other` starts.
    #[inline]
    fn precede(self, other: Self, d: &mut Domains) -> Outcome {
        let (earliest, size, deadline) = (d.min(self.start), d.min(self.size), d.max(other.start));
        d.set_min(other.start, earliest + size)?;
        d.set_max(self.start, deadline - size)?;
        d.set_max(self.size, deadline - earliest)
    }

    /// Why [`can_precede`](Self::can_precede) is false, in bounds that just suffice.
    fn explain_cannot_precede(self, other: Self, past: &Domains, reason: &mut Reason) {
        let slack = self.earliest_end(past) - past.max(other.start) - 1;
        reason.push(Atom::ge(self.start, past.min(self.start) - slack / 2));
        reason.push(Atom::le(
            other.start,
            past.max(other.start) + (slack - slack / 2),
        ));
        reason.min(self.size);
    }
}

/// With every position, and the sum of each list of sizes, within this, `i64` arithmetic is safe.
const LIMIT: u128 = 1 << 60;

/// Refuses lists of unequal lengths, and values that the propagators could overflow on.
fn validate(
    name: &str,
    model: &Model,
    positions: &[&[Var]],
    sizes: &[&[Var]],
) -> Result<(), ModelError> {
    let left = positions[0].len();
    let mut lengths = positions.iter().chain(sizes).map(|list| list.len());
    if let Some(right) = lengths.find(|&length| length != left) {
        return Err(ModelError::UnequalLengths {
            constraint: name.into(),
            left,
            right,
        });
    }
    let magnitude = |&x: &Var| {
        let (min, max) = model.bounds(x);
        u128::from(min.unsigned_abs().max(max.unsigned_abs()))
    };
    let totals = sizes.iter().map(|list| list.iter().map(magnitude).sum());
    if positions
        .iter()
        .copied()
        .flatten()
        .map(magnitude)
        .chain(totals)
        .any(|most| most > LIMIT)
    {
        return Err(ModelError::Overflow {
            constraint: name.into(),
        });
    }
    Ok(())
}
