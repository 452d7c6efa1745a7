//! Finds a value that a propagator of some strength should have removed.

use super::assignment::product;
use crate::Strength;

/// Filling in the holes of a wide domain makes too many assignments to try.
const LARGEST_BOX: u64 = 3_000;

/// A variable's place and a value of it that should not be in `left`, the domains at a fixpoint.
pub(super) fn unsupported(
    strength: Strength,
    left: &[Vec<i64>],
    is_solution: impl Fn(&[i64]) -> bool,
) -> Option<(usize, i64)> {
    let ends = |values: &Vec<i64>| [values[0], values[values.len() - 1]];
    let (candidates, needing_support) = match strength {
        Strength::Value if left.iter().filter(|values| values.len() > 1).count() > 1 => {
            return None;
        }
        Strength::Value | Strength::Domain => (product(left), left.to_vec()),
        Strength::Bounds => {
            let spans = left
                .iter()
                .map(ends)
                .map(|[min, max]| max.abs_diff(min) + 1);
            if spans.fold(1, u64::saturating_mul) > LARGEST_BOX {
                return None;
            }
            let filled = left
                .iter()
                .map(ends)
                .map(|[min, max]| (min..=max).collect());
            let bounds = left.iter().map(|values| ends(values).to_vec());
            (product(&filled.collect::<Vec<_>>()), bounds.collect())
        }
    };
    let solutions: Vec<_> = candidates
        .into_iter()
        .filter(|row| is_solution(row))
        .collect();
    needing_support
        .iter()
        .enumerate()
        .find_map(|(place, values)| {
            let lacks_support = |value: &&i64| solutions.iter().all(|row| row[place] != **value);
            values
                .iter()
                .find(lacks_support)
                .map(|&value| (place, value))
        })
}
