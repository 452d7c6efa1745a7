//! Comparing two domains: the reasoning that element and conditional equality share.

use crate::store::{Domains, Outcome, Reason};
use crate::values::{Atom, Var};

/// The minimum of `x` and its values from there on, if they fit in a word.
#[inline]
pub(crate) fn window(d: &Domains, x: Var) -> Option<(i64, u64)> {
    let (min, max) = d.bounds(x);
    (max.abs_diff(min) < 64).then(|| (min, d.mask(x, min)))
}

/// The least value that `x` and `y` have in common.
pub(crate) fn least_shared(d: &Domains, x: Var, y: Var) -> Option<i64> {
    let mut value = d.min(x);
    loop {
        let candidate = d.next_value(y, value)?;
        value = d.next_value(x, candidate)?;
        if value == candidate {
            return Some(value);
        }
    }
}

/// Whether `x` and `y` have a value in common.
#[inline]
pub(crate) fn overlap(d: &Domains, x: Var, y: Var) -> bool {
    match window(d, x) {
        Some((base, values)) => d.mask(y, base) & values != 0,
        None => least_shared(d, x, y).is_some(),
    }
}

/// Leaves `x` only values within the bounds of `y`, and once either fits in a word, only values
/// of `y`.
#[inline]
pub(crate) fn confine(d: &mut Domains, x: Var, y: Var) -> Outcome {
    if d.takes_shortcuts && d.is_small(x.index()) && d.is_small(y.index()) {
        // One event, where the bounds would take two more.
        let base = d.min(x);
        return d.keep_mask(x, base, d.mask(y, base));
    }
    let (min, max) = d.bounds(y);
    d.set_min(x, min)?;
    d.set_max(x, max)?;
    match window(d, x) {
        Some((base, _)) => d.keep_mask(x, base, d.mask(y, base)),
        None => Ok(()),
    }
}

/// Explains why `other` has none of the values of `x`, saying as little of `other` as it can.
pub(crate) fn explain_disjoint(past: &Domains, x: Var, other: Var, reason: &mut Reason) {
    let ((min, max), (other_min, other_max)) = (past.bounds(x), past.bounds(other));
    if other_max < min {
        reason.min(x);
        reason.push(Atom::le(other, min - 1));
    } else if other_min > max {
        reason.max(x);
        reason.push(Atom::ge(other, max + 1));
    } else if let Some((base, mask)) = window(past, x) {
        reason.domain(x);
        reason.without(other, base, mask);
    } else if let Some((base, mask)) = window(past, other) {
        reason.domain(other);
        reason.without(x, base, mask);
    } else {
        reason.domain(x);
        reason.domain(other);
    }
}

/// Explains why `x` has none of these values, with one bound for all those on either side.
pub(crate) fn explain_absent(
    past: &Domains,
    x: Var,
    values: impl IntoIterator<Item = i64>,
    reason: &mut Reason,
) {
    let (min, max) = past.bounds(x);
    let (mut below, mut above) = (None::<i64>, None::<i64>);
    for value in values {
        if value < min {
            below = Some(below.map_or(value, |below| below.max(value)));
        } else if value > max {
            above = Some(above.map_or(value, |above| above.min(value)));
        } else {
            reason.push(Atom::ne(x, value));
        }
    }
    if let Some(below) = below {
        reason.push(Atom::ge(x, below + 1));
    }
    if let Some(above) = above {
        reason.push(Atom::le(x, above - 1));
    }
}
